//! Exports and their plans, against brute force and the real game.

use std::collections::{HashSet, VecDeque};

use pacplan::dice::Dice;
use pacplan::encoding::{Encoding, FILE_NAMES};
use pacplan::experiment::{sample_states, shortest_route};
use pacplan::files::Source;
use pacplan::game::{Board, Rules, State, World};
use pacplan::maze::{self, Maze, Tile};
use pacplan::pddl::validate;
use pacplan::solver::{self, Aim, Options, Outcome};

use crate::world;

/// Breadth-first search over Pac-Man's tile and the pills that are left.
fn brute_force(board: Board) -> usize {
    let pills: Vec<Tile> = board.state.pills().collect();
    let bit = |tile| {
        pills
            .iter()
            .position(|&pill| pill == tile)
            .map_or(0, |index| 1_u32 << index)
    };
    let mut queue = VecDeque::from([(board.state.pacman(), (1 << pills.len()) - 1, 0)]);
    let mut seen = HashSet::new();
    loop {
        let (tile, left, moves) = queue.pop_front().unwrap();
        if left == 0 {
            return moves;
        }
        let next = board
            .maze
            .neighbours(tile)
            .map(|(_, next)| (next, left & !bit(next), moves + 1));
        queue.extend(next.filter(|&(tile, left, _)| seen.insert((tile, left))));
    }
}

/// The cost and the moves of a proved plan, which must clear the board in the real game.
fn cheapest(encoding: &Encoding, board: Board) -> (f64, usize) {
    let export = encoding.export(board).unwrap();
    let solution = solver::solve(
        &export.job.task,
        &Options {
            aim: Aim::Optimal,
            ..Options::default()
        },
    );
    let Outcome::Solved { plan, .. } = solution.outcome else {
        panic!("{}", export.job.problem.text)
    };
    assert_eq!(solution.statistics.method, "tour", "{}", encoding.name());
    let (route, mut state) = (export.route(&plan).unwrap(), board.state.without_ghosts());
    let step = |&tile: &Tile| {
        state
            .advance(
                board.world,
                board.maze.direction(state.pacman(), tile),
                None,
            )
            .level_cleared
    };
    assert_eq!(
        route.tiles.iter().position(step),
        Some(route.tiles.len() - 1),
        "{}",
        export.job.problem.text
    );
    (
        validate(&export.job.task, &plan).unwrap().0,
        route.tiles.len(),
    )
}

/// A small maze with rooms, dead ends and rings.
fn scatter(dice: &mut Dice) -> Option<Maze> {
    let mut cells: Vec<u8> = (0..48).map(|_| b"%%%%      .."[dice.below(12)]).collect();
    cells[dice.below(48)] = b'P';
    let rows: Vec<String> = cells
        .chunks(8)
        .map(|row| format!("%{}%", String::from_utf8_lossy(row)))
        .collect();
    Maze::parse(&Source::new("scatter", rows.join("\n")))
        .ok()
        .filter(|maze| maze.pills().len() <= 10)
}

#[test]
fn the_cheapest_plan_of_each_encoding_is_the_shortest_route() {
    let encodings =
        ["tiles", "corridors", "untyped", "coordinates"].map(|name| Encoding::open(name).unwrap());
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let maze = match seed % 3 {
            0 => std::iter::repeat_with(|| scatter(&mut dice))
                .flatten()
                .next()
                .unwrap(),
            1 => maze::generate(14, 13, seed).unwrap(),
            _ => Maze::open(maze::SHIPPED[seed as usize % 2]).unwrap(),
        };
        let world = World::new(vec![maze], Rules::default(), 1).unwrap();
        let sample = sample_states(&world, seed).next().unwrap();
        // Runs of pills leave corridors half eaten.
        let mut runs: Vec<Vec<Tile>> = sample
            .pills()
            .collect::<Vec<_>>()
            .chunks(1 + dice.below(3))
            .map(Vec::from)
            .collect();
        dice.shuffle(&mut runs);
        let kept: Vec<Tile> = runs.concat().into_iter().take(9).collect();
        let state = sample.with_pills(|pill| kept.contains(&pill));
        let (board, optimum) = (world.board(&state), brute_force(world.board(&state)));
        for encoding in &encodings {
            let eating = if encoding.name() == "untyped" {
                kept.len()
            } else {
                0
            };
            assert_eq!(
                cheapest(encoding, board),
                ((optimum + eating) as f64, optimum),
                "{} on seed {seed}",
                encoding.name()
            );
        }
        assert_eq!(shortest_route(board).unwrap().optimum(), Some(optimum));
    }
}

#[test]
fn the_two_mazes_take_248_and_279_moves() {
    for (name, moves) in maze::SHIPPED.into_iter().zip([248, 279]) {
        let world = World::new(vec![Maze::open(name).unwrap()], Rules::default(), 1).unwrap();
        for encoding in
            ["tiles", "corridors", "coordinates"].map(|name| Encoding::open(name).unwrap())
        {
            assert_eq!(
                cheapest(&encoding, world.board(&State::new(&world))),
                (moves as f64, moves)
            );
        }
    }
}

/// `tiles` with some replacements in all of its files.
fn edited_tiles(edits: &[(&str, &str)]) -> Result<Encoding, String> {
    let tiles = Encoding::open("tiles").unwrap();
    let edit = |text: &str| {
        edits
            .iter()
            .fold(text.to_string(), |text, (from, to)| text.replace(from, to))
    };
    let sources =
        std::array::from_fn(|index| Source::new(FILE_NAMES[index], edit(tiles.texts()[index])));
    Encoding::from_sources("edited", sources).map_err(|error| error.to_string())
}

#[test]
fn names_and_the_order_of_facts_do_not_matter() {
    let edits = [
        ("move", "z"),
        ("(at ", "(hier "),
        ("adjacent", "a"),
        ("visited", "at"),
        ("in edges", "in edges | reverse"),
    ];
    let world = World::paper();
    assert_eq!(
        cheapest(
            &edited_tiles(&edits).unwrap(),
            world.board(&State::new(&world))
        )
        .1,
        248
    );
}

#[test]
fn a_mistake_in_a_template_or_mapping_is_told_at_its_line() {
    let world = World::paper();
    for (edit, parts) in [
        (
            ("in pills", "in pils"),
            ["problem.pddl.jinja:16", "`pills`"],
        ),
        (("edge.to", "edge.too"), ["problem.pddl.jinja:12", "`to`"]),
        (
            ("{% for edge in edges %}", "{% for edge edges %}"),
            ["problem.pddl.jinja:11", "expected in"],
        ),
        (
            ("\"(at ?tile)\"", "\"(att ?tile)\""),
            ["mapping.toml:1", "`at`"],
        ),
        (
            ("\"(at ?tile)\"", "\"(at ?who)\""),
            ["mapping.toml:1", "names no place"],
        ),
        (("pill = ", "pil = "), ["mapping.toml:2", "pil"]),
    ] {
        let export = |encoding: Encoding| {
            encoding
                .export(world.board(&State::new(&world)))
                .map(drop)
                .map_err(|error| error.to_string())
        };
        let error = edited_tiles(&[edit]).and_then(export).unwrap_err();
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn no_maze_name_breaks_the_pddl() {
    for name in ["", "7 (up)", "a;b\n(:goal", "é—\"'{{ x }}", "define"] {
        let world = World::new(
            vec![Maze::parse(&Source::new(name, "P..")).unwrap()],
            Rules::default(),
            1,
        )
        .unwrap();
        assert_eq!(
            cheapest(
                &Encoding::open("tiles").unwrap(),
                world.board(&State::new(&world))
            )
            .1,
            2
        );
    }
}

#[test]
fn an_export_draws_the_board_in_a_comment() {
    let world = world(&["%%%%%%", "%P.oG%", "%%%%%%"], Rules::default());
    for encoding in Encoding::shipped().map(|name| Encoding::open(name).unwrap()) {
        let export = encoding.export(world.board(&State::new(&world))).unwrap();
        assert!(
            export.job.problem.text.contains("\n; %%%%%%\n; %P.oG%\n"),
            "{}",
            encoding.name()
        );
    }
}

/// The ghost is five moves from the power pill, and stands before the last pill.
#[test]
fn a_fright_runs_out_in_numbers_and_in_time() {
    for name in ["numeric", "durative"] {
        for (fright_ticks, is_enough) in [(6, true), (4, false)] {
            let rules = Rules {
                fright_ticks,
                release_ticks: 0,
                ..Rules::default()
            };
            let world = world(&["%%%%%%%%%%", "%Po....G.%", "%%%%%%%%%%"], rules);
            let state = State::new(&world);
            let encoding = Encoding::open(name).unwrap();
            let export = encoding.export(world.board(&state)).unwrap();
            match solver::solve(&export.job.task, &Options::default()).outcome {
                Outcome::Solved { plan, .. } if is_enough => {
                    assert_eq!(export.route(&plan).unwrap().tiles.len(), 6, "{name}");
                }
                Outcome::Unsolvable | Outcome::GaveUp if !is_enough => {}
                other => panic!("{name}, {fright_ticks} ticks: {other:?}"),
            }
        }
    }
}
