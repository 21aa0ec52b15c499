//! Strategies and layers that are defined outside the crate, in games and in batches.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use pacplan::agent::{Avoidance, Caution, Chooser, Joystick, Layer, Recipe, Routing, Strategy};
use pacplan::dice::Dice;
use pacplan::experiment::{Batch, Entrant, Play, Record, Shard};
use pacplan::game::{Board, Move, World};
use pacplan::maze::Direction;

use crate::executor::planning;
use crate::{frozen, pacman_at, world};

struct NearestPill;

impl Strategy for NearestPill {
    fn advise(&mut self, board: Board, caution: Caution, _: &mut Dice) -> Move {
        let here = board.state.pacman();
        let to_pills = board.maze.distances_from(board.state.pills());
        let ways = board.maze.exits(here).preferably_without(caution.fled);
        ways.iter()
            .min_by_key(|&way| to_pills[board.maze.step(here, way).index()])
    }
}

/// Follows the strategy, but in about half of its games breaks down at tick 10.
#[derive(Default)]
struct Brittle {
    panics: bool,
    is_broken: bool,
}

impl Avoidance for Brittle {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        assert!(!self.is_broken, "asked again after its failure");
        self.is_broken = board.state.ticks() == 10 && dice.below(2) == 0;
        assert!(!(self.is_broken && self.panics), "snapped");
        strategy.advise(board, Caution::default(), dice)
    }

    fn failure(&self) -> Option<&str> {
        self.is_broken.then_some("worn out")
    }
}

const GAMES: u64 = 16;

/// Each game's record and failure by its seed, from a batch on two threads.
fn run(recipe: &Recipe) -> BTreeMap<u64, (Record, Option<String>)> {
    let batch = Batch {
        world: World::paper(),
        belief: None,
        sweep: Default::default(),
        entrants: vec![Entrant {
            name: "mine".into(),
            recipe: recipe.clone(),
        }],
        seeds: 0..GAMES,
        shard: Shard::WHOLE,
    };
    let games = Mutex::new(BTreeMap::new());
    let keep = |_, play: &Play, record: &Record| {
        let game = (record.clone(), play.failure().map(String::from));
        games.lock().unwrap().insert(record.seed, game);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    pool.unwrap()
        .install(|| batch.run(&mut batch.empty_results(), keep))
        .unwrap();
    let games = games.into_inner().unwrap();
    assert_eq!(games.len() as u64, GAMES);
    games
}

#[test]
fn a_batch_on_two_threads_plays_the_games_that_an_own_strategy_plays_alone() {
    let threads = Arc::new(Mutex::new(HashSet::new()));
    let seen = threads.clone();
    let both = Barrier::new(2);
    let make = move || {
        // Each thread's first game waits for the other's, so that neither can take them all.
        let is_first = seen.lock().unwrap().insert(thread::current().id());
        if is_first {
            both.wait();
        }
        Ok(NearestPill)
    };
    let under_paper = |routing| Recipe {
        routing,
        layer: Layer::Paper,
    };
    let alone = under_paper(Routing::custom("nearest", || Ok(NearestPill)));
    for (seed, game) in run(&under_paper(Routing::custom("nearest", make))) {
        let record = Play::new(&World::paper(), &alone, seed).finish().record();
        assert!(record.score > 0 && record.ending.is_some());
        assert_eq!(game, (record, None));
    }
    assert_eq!(threads.lock().unwrap().len(), 2);
}

#[test]
fn an_agent_that_fails_or_panics_fails_its_own_game_and_the_rest_go_on() {
    for (panics, cause) in [(false, "worn out"), (true, "the agent panicked: snapped")] {
        let make = move || {
            Ok(Brittle {
                panics,
                ..Brittle::default()
            })
        };
        let games = run(&Recipe {
            routing: Routing::GreedyLookahead,
            layer: Layer::custom("brittle", make),
        });
        let (failed, whole): (Vec<_>, Vec<_>) =
            games.into_values().partition(|game| game.1.is_some());
        assert!(!failed.is_empty() && !whole.is_empty());
        assert!(whole.iter().all(|(record, _)| record.ending.is_some()));
        for (record, failure) in failed {
            assert_eq!((record.ticks, record.ending), (10, None));
            assert_eq!(failure.as_deref(), Some(cause));
        }
    }
}

#[test]
fn a_factory_that_fails_fails_its_games() {
    let recipe = Recipe {
        routing: Routing::custom::<NearestPill>("absent", || Err("no weights".into())),
        layer: Layer::Paper,
    };
    for (record, failure) in run(&recipe).into_values() {
        assert_eq!((record.ticks, failure.as_deref()), (0, Some("no weights")));
    }
}

#[test]
fn a_joystick_takes_an_early_turn_when_it_opens() {
    let joystick = Joystick::default();
    let stick = joystick.clone();
    let recipe = Recipe {
        routing: Routing::custom("human", move || Ok(stick.clone())),
        layer: Layer::None,
    };
    let mut play = Play::new(&world(&["P   .", "%% %%"], frozen()), &recipe, 0);
    let (right, down) = (Some(Direction::Right), Some(Direction::Down));
    let places = [None, right, down, down].map(|wanted| {
        joystick.push(wanted);
        play.tick();
        pacman_at(play.game())
    });
    assert_eq!(places, [(0, 0), (1, 0), (2, 0), (2, 1)]);
}

#[test]
fn each_move_is_credited_to_whoever_chose_it() {
    let world = world(&["P.....G.%", " %%%%%% %", "        %"], frozen());
    let choosers = |routing| {
        let layer = Layer::Paper;
        let mut play = Play::new(&world, &Recipe { routing, layer }, 0);
        [(); 4].map(|()| {
            play.tick();
            play.agent().chooser()
        })
    };
    let three_then_layer = |first| [first, first, first, Chooser::Layer];
    assert_eq!(
        choosers(Routing::Planner(planning("tiles", &world))),
        three_then_layer(Chooser::Plan)
    );
    assert_eq!(
        choosers(Routing::GreedyLookahead),
        three_then_layer(Chooser::Strategy)
    );
}
