//! Berkeley's rules and ghosts, against games recorded from that engine and against their description.

use std::path::PathBuf;

use pacplan::dice::Dice;
use pacplan::files::Source;
use pacplan::game::{Ending, Game, GhostSnapshot, Move, Rules, Snapshot, World};
use pacplan::maze::{Cell, Maze, Point};
use serde::Deserialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::{game, ghost_at, play, step};

fn berkeley(ghosts: &str) -> Rules {
    let mut rules = Rules::berkeley();
    rules.set("ghosts", ghosts).unwrap();
    rules
}

fn position(game: &Game, index: usize) -> (f64, f64) {
    game.state().ghosts()[index].position(game.board().maze)
}

fn outcome(game: &Game) -> (i64, Option<Ending>) {
    (game.state().score(), game.state().ending())
}

#[test]
fn moves_cost_and_the_last_pill_wins_with_a_power_pill_left() {
    let mut game = game(&["oP. ."], Rules::berkeley());
    play(&mut game, ".RR");
    assert_eq!(outcome(&game), (7, None));
    play(&mut game, "R");
    assert_eq!(outcome(&game), (516, Some(Ending::Won)));
}

#[test]
fn being_caught_loses_500_unless_the_move_ate_the_last_pill() {
    let mut caught = game(&[".P G"], Rules::berkeley());
    play(&mut caught, "R");
    assert_eq!(outcome(&caught), (-501, Some(Ending::Lost)));
    let mut saved = game(&["P.G"], Rules::berkeley());
    play(&mut saved, ".R");
    assert_eq!(outcome(&saved), (508, Some(Ending::Won)));
}

#[test]
fn a_frightened_ghost_moves_by_halves_and_is_home_at_once_when_eaten() {
    let mut game = game(&[".Po   G"], Rules::berkeley());
    play(&mut game, "RR");
    assert_eq!(position(&game, 0), (5.0, 0.0));
    assert_eq!(play(&mut game, "R").ghosts_eaten, 1);
    assert_eq!(
        (position(&game, 0), game.state().score()),
        ((6.0, 0.0), 197)
    );
    assert!(game.state().ghosts()[0].is_dangerous());
}

#[test]
fn a_ghost_between_tiles_snaps_right_when_it_recovers() {
    let rules = Rules {
        fright_ticks: 3,
        ..Rules::berkeley()
    };
    for (row, start, snapped) in [(".Po      G", 9.0, 8.0), ("G      Po.", 0.0, 2.0)] {
        let mut game = game(&[row], rules.clone());
        play(&mut game, "R");
        assert_eq!((position(&game, 0).0 - start).abs(), 0.5);
        let mut game = Game::from_json(&Source::new("state", game.to_json())).unwrap();
        play(&mut game, "..");
        assert_eq!(position(&game, 0), (snapped, 0.0));
    }
}

#[test]
fn ghosts_are_numbered_by_digit_then_from_the_left_then_from_the_bottom() {
    let game = game(&["2G.G", "PG.."], Rules::berkeley());
    let places = [0, 1, 2, 3].map(|index| ghost_at(&game, index));
    assert_eq!(places, [(1, 1), (1, 0), (3, 0), (0, 0)]);
}

/// The probability of counts at least this far from what was expected.
fn fit(counts: &[f64], expected: &[f64]) -> f64 {
    let term = |(count, expected): (&f64, &f64)| (count - expected).powi(2) / expected;
    let statistic = counts.iter().zip(expected).map(term).sum();
    ChiSquared::new(counts.len() as f64 - 1.0)
        .unwrap()
        .sf(statistic)
}

#[test]
fn ghosts_choose_with_the_engines_probabilities() {
    const GAMES: u64 = 20_000;
    // The shares of up, left, down and right, where Pac-Man is up and to the left.
    for (ghosts, first_row, shares) in [
        ("random", "P  .%", [0.25, 0.25, 0.25, 0.25]),
        ("directional", "P  .%", [0.45, 0.45, 0.05, 0.05]),
        ("directional", "Po .%", [0.05, 0.05, 0.45, 0.45]),
        ("directional", "%%P .", [0.85, 0.05, 0.05, 0.05]),
    ] {
        let start = game(&[first_row, "%    %", "%  G %", "%    %"], berkeley(ghosts));
        let mut counts = [0.0; 4];
        for seed in 0..GAMES {
            let mut game = start.reseeded(seed);
            play(&mut game, "R");
            counts[game.state().ghosts()[0].heading().unwrap() as usize] += 1.0;
        }
        let expected = shares.map(|share| share * GAMES as f64);
        assert!(fit(&counts, &expected) > 0.001, "{ghosts}: {counts:?}");
    }
}

/// What another engine would show of a game.
fn snapshot(game: &Game) -> Snapshot {
    let board = game.board();
    let (maze, state) = (board.maze, board.state);
    let ghost = |(index, ghost): (usize, &pacplan::game::Ghost)| GhostSnapshot {
        start: maze.point(board.ghost_home(index)),
        position: ghost.position(maze),
        heading: ghost.heading(),
        nest_ticks: ghost.nest_ticks(),
        fright_ticks: u16::from(ghost.is_frightened()) * state.fright_ticks(),
    };
    Snapshot {
        width: maze.width(),
        height: maze.height(),
        walls: maze
            .points()
            .filter(|&at| maze.cell(at) == Cell::Wall)
            .collect(),
        food: board.goal_pills().map(|tile| maze.point(tile)).collect(),
        capsules: board.power_pills().map(|tile| maze.point(tile)).collect(),
        pacman_start: maze.point(maze.start()),
        pacman: maze.point(state.pacman()),
        heading: state.heading(),
        ghosts: state.ghosts().iter().enumerate().map(ghost).collect(),
        score: state.score() as i32,
        ticks: state.ticks() as u32,
    }
}

#[test]
fn a_game_that_is_built_from_a_snapshot_goes_on_alike() {
    let rows = ["Po....o..", ".%%.%%%%.", ".%%G%%%%.", ".......G."];
    let mut halves = 0;
    for seed in 0..100 {
        let mut game = game(&rows, berkeley("directional")).reseeded(seed);
        let mut dice = Dice::new(seed);
        let world = snapshot(&game).world(berkeley("directional")).unwrap();
        while game.state().ending().is_none() {
            let seen = snapshot(&game);
            let state = seen.state(&world).unwrap();
            assert_eq!(world.board(&state).draw(), game.board().draw());
            halves += state
                .ghosts()
                .iter()
                .filter(|ghost| ghost.is_halfway())
                .count();

            let step = dice
                .pick(game.board().moves().collect::<Vec<_>>().into_iter())
                .unwrap();
            let luck = dice.seed();
            let mut copy = seen.game(berkeley("directional"), luck).unwrap();
            game = game.reseeded(luck);
            game.tick(step);
            copy.tick(step);
            assert_eq!(snapshot(&copy), snapshot(&game));
        }
    }
    assert!(halves > 100);
}

#[test]
fn where_contact_comes_before_eating_a_contested_power_pill_is_no_refuge() {
    let shown = |x: f64, fright_ticks: u16| {
        let mut seen = snapshot(&game(&["Po.G"], Rules::berkeley()));
        seen.ghosts[0].position.0 = x;
        seen.ghosts[0].fright_ticks = fright_ticks;
        let seen = seen.with_contact_before_eating();
        (seen.capsules.len(), seen.ghosts[0].position.0)
    };
    assert_eq!(shown(3.0, 0), (1, 3.0));
    assert_eq!(shown(2.0, 0), (1, 1.0));
    assert_eq!(shown(1.0, 0), (0, 1.0));
    assert_eq!(shown(2.0, 5), (1, 2.0));
    assert_eq!(shown(1.0, 5), (1, 1.0));
}

#[test]
fn a_snapshot_that_no_game_could_give_is_refused() {
    let sound = snapshot(&game(&["P. G%"], Rules::berkeley()));
    type Spoiler = fn(&mut Snapshot);
    let faults: [(Spoiler, &str); 4] = [
        (
            |seen| seen.ghosts[0].position.0 = 2.5,
            "cannot be at x = 2.5",
        ),
        (|seen| seen.ghosts[0].position.1 = f64::NAN, "cannot be at"),
        (|seen| seen.pacman.x = 4, "not on the floor"),
        (
            |seen| seen.food.push(Point { x: 9, y: 0 }),
            "outside the grid",
        ),
    ];
    for (spoil, cause) in faults {
        let mut seen = sound.clone();
        spoil(&mut seen);
        let error = seen.game(Rules::berkeley(), 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[derive(Deserialize)]
struct RecordedGame {
    layout: String,
    ghosts: String,
    ghost_starts: Vec<(f64, f64)>,
    ending: Ending,
    ticks: Vec<RecordedTick>,
}

/// Pac-Man's move, the ghosts' moves, the score, and each ghost's x, y and fright.
type RecordedTick = (char, String, i64, Vec<(f64, f64, u16)>);

fn recorded_games() -> Vec<(RecordedGame, Game)> {
    let corpus = PathBuf::from(std::env::var_os("PACPLAN_CORPUS").unwrap());
    let lines = std::fs::read_to_string(corpus.join("berkeley-games/games.jsonl")).unwrap();
    let open = |line| {
        let recorded: RecordedGame = serde_json::from_str(line).unwrap();
        let path = corpus.join(format!("layouts/{}.lay", recorded.layout));
        let maze = Maze::open(path.to_str().unwrap()).unwrap();
        let world = World::new(vec![maze], berkeley(&recorded.ghosts), 1).unwrap();
        (recorded, Game::new(world, 0))
    };
    lines.lines().map(open).collect()
}

fn moves(letters: &str) -> Vec<Move> {
    letters.chars().map(step).collect()
}

#[test]
#[ignore = "needs PACPLAN_CORPUS"]
fn corpus_games_replay_tick_for_tick() {
    let games = recorded_games();
    assert_eq!(games.len(), 120);
    for (number, (recorded, mut game)) in games.into_iter().enumerate() {
        let starts = (0..game.state().ghosts().len()).map(|index| position(&game, index));
        assert_eq!(starts.collect::<Vec<_>>(), recorded.ghost_starts);
        for (tick, (pacman, letters, score, ghosts)) in recorded.ticks.iter().enumerate() {
            let place = format!("game {number}, tick {tick}");
            assert_eq!(game.state().ending(), None, "{place}");
            game.tick_steering(step(*pacman), &moves(letters))
                .expect(&place);
            assert_eq!(game.state().score(), *score, "{place}");
            for (index, &(x, y, fright)) in ghosts.iter().enumerate() {
                let state = game.state();
                // Our one timer also runs for a ghost that the end of the game kept from moving.
                let missed = u16::from(index >= letters.len());
                let is_frightened = state.ghosts()[index].is_frightened();
                let timer = u16::from(is_frightened) * (state.fright_ticks() + missed);
                assert_eq!((position(&game, index), timer), ((x, y), fright), "{place}");
            }
        }
        assert_eq!(
            game.state().ending(),
            Some(recorded.ending),
            "game {number}"
        );
    }
}

/// Our controller is sampled at each choice that a recorded first ghost made. The recorded moves are
/// sorted by how likely we take them to be, and each class must be as full as we expect.
#[test]
#[ignore = "needs PACPLAN_CORPUS"]
fn corpus_ghosts_choose_as_ours_do() {
    const SAMPLES: usize = 200;
    let class = |kind: &str, direction: usize, share: f64| match kind {
        "random" => direction,
        _ => [0.25, 0.7].iter().filter(|&&bound| share > bound).count(),
    };
    for (kind, classes) in [("random", 4), ("directional", 3)] {
        let (mut counts, mut expected) = (vec![0.0; classes], vec![0.0; classes]);
        let mut dice = Dice::new(0);
        let games = recorded_games().into_iter();
        for (recorded, mut game) in games.filter(|(recorded, _)| recorded.ghosts == kind) {
            for (pacman, letters, ..) in &recorded.ticks {
                let before = game.clone();
                let events = game.tick_steering(step(*pacman), &moves(letters)).unwrap();
                let has_choice = before.board().ghost_options(0).len() > 1;
                if !has_choice || events.ghosts_eaten > 0 || letters.is_empty() {
                    continue;
                }
                let mut shares = [0.0; 4];
                for _ in 0..SAMPLES {
                    let mut state = before.state().clone();
                    state.advance(game.world(), step(*pacman), Some(&mut dice));
                    if let Some(heading) = state.ghosts()[0].heading() {
                        shares[heading as usize] += 1.0 / SAMPLES as f64;
                    }
                }
                for (direction, &share) in shares.iter().enumerate() {
                    expected[class(kind, direction, share)] += share;
                }
                let taken = moves(letters)[0].unwrap() as usize;
                counts[class(kind, taken, shares[taken])] += 1.0;
            }
        }
        assert!(counts.iter().sum::<f64>() > 500.0);
        let fit = fit(&counts, &expected);
        assert!(fit > 0.001, "{kind}: {counts:?} against {expected:?}");
    }
}
