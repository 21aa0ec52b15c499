//! Following a plan: rejoining, replanning, and carrying on without one.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use pacplan::agent::{
    Avoidance, Caution, Interruption, Layer, Planning, Reason, Recipe, Routing, Strategy,
};
use pacplan::dice::Dice;
use pacplan::encoding::Encoding;
use pacplan::experiment::Play;
use pacplan::game::{Board, Ending, Game, Move, Rules, World};
use pacplan::maze::Direction;
use pacplan::planner::{self, Answer, Call, Job, Outcome, Planner, Settings};

use crate::{frozen, one_level, pacman_at, world};

/// The embedded planner, unless a hook ends the call first.
struct Hooked<F>(F);

impl<F: Fn() -> Option<Outcome> + Send + Sync> Planner for Hooked<F> {
    fn name(&self) -> &str {
        "hooked"
    }

    fn call(&self, job: &Job, call: &Call) -> Answer {
        self.0().map_or_else(|| embedded().call(job, call), Answer::from)
    }
}

fn embedded() -> Arc<dyn Planner> {
    planner::open(planner::EMBEDDED, &Settings::default()).unwrap()
}

pub fn planning(domain: &str, world: &World) -> Planning {
    Planning::new(embedded(), Arc::new(Encoding::open(domain).unwrap()), world).unwrap()
}

fn start(world: &World, planning: Planning, seed: u64) -> Play {
    Play::new(
        world,
        &Recipe {
            routing: Routing::Planner(planning),
            layer: Layer::Pursuit,
        },
        seed,
    )
}

fn without_ghosts() -> World {
    let rows: Vec<String> = World::paper().mazes()[0]
        .rows()
        .iter()
        .map(|row| row.replace(['N', '-'], "%"))
        .collect();
    world(
        &rows.iter().map(String::as_str).collect::<Vec<_>>(),
        Rules::default(),
    )
}

#[test]
fn with_no_ghosts_one_plan_is_played_move_for_move_and_reused_on_the_next_level() {
    let world = World::new(without_ghosts().mazes().to_vec(), Rules::default(), 2).unwrap();
    for domain in ["tiles", "corridors"] {
        let record = start(&world, planning(domain, &world), 0).finish().record();
        assert_eq!(
            (record.ticks, record.plan_moves, record.ending),
            (496, 496, Some(Ending::Won))
        );
        assert_eq!(
            (
                record.replans_new_level,
                record.planner_calls,
                record.plans_reused
            ),
            (2, 1, 1)
        );
    }
}

#[test]
fn every_replan_has_a_reason_and_some_routes_are_rejoined() {
    let world = World::paper();
    let records: Vec<_> = (0..10)
        .map(|seed| {
            start(&world, planning("corridors", &world), seed)
                .finish()
                .record()
        })
        .collect();
    for record in &records {
        let reasons = record.replans_new_level
            + record.replans_death
            + record.replans_escape
            + record.replans_hunt;
        assert_eq!(
            (reasons, record.planner_failures),
            (record.planner_calls + record.plans_reused, 0)
        );
    }
    assert!(records.iter().any(|record| record.rejoins > 0
        && record.replans_death * record.replans_escape * record.replans_hunt > 0));
}

#[test]
fn small_steps_off_the_route_add_up_to_a_replan() {
    let world = world(&["%        P..%"], Rules::default());
    let mut executor = Routing::Planner(planning("tiles", &world)).build();
    let (mut game, mut dice) = (Game::new(world, 0), Game::agent_dice(0));
    let replans = [(); 7].map(|()| {
        executor.advise(game.board(), Caution::default(), &mut dice);
        executor.taken(game.board(), Some(Direction::Left));
        game.tick(Some(Direction::Left));
        executor
            .log()
            .unwrap()
            .replans
            .get(&Reason::Escape)
            .copied()
            .unwrap_or(0)
    });
    assert_eq!(replans, [0, 0, 0, 1, 1, 1, 2]);
}

#[test]
fn pacman_does_not_walk_back_into_the_ghost_that_he_fled() {
    let world = world(&["P.....G.%", " %%%%%% %", "        %"], frozen());
    let mut play = start(&world, planning("tiles", &world), 0);
    let places: Vec<_> = (0..8)
        .map(|_| (play.tick(), pacman_at(play.game())).1)
        .collect();
    assert_eq!(
        places,
        [
            (1, 0),
            (2, 0),
            (3, 0),
            (2, 0),
            (1, 0),
            (0, 0),
            (0, 1),
            (0, 2)
        ]
    );
}

#[test]
fn a_pursued_pacman_makes_for_a_power_pill_whatever_his_strategy() {
    let rows = [
        "%%%%%%%%o",
        "%%%%%%%% %",
        "%%%%%%%% %",
        "%%%%%%%% %",
        "%%%%%%%% %",
        "%%%%%%%% %",
        "%%%%G P  %",
        "%%%%%%.%%",
        "%%%%%%.%%",
    ];
    let world = world(&rows, frozen());
    for routing in [
        Routing::Planner(planning("tiles", &world)),
        Routing::GreedyRandom,
    ] {
        let first_move = |layer| {
            let routing = routing.clone();
            let mut play = Play::new(&world, &Recipe { routing, layer }, 0);
            play.tick();
            pacman_at(play.game())
        };
        assert_eq!(first_move(Layer::Paper), (6, 7));
        assert_eq!(first_move(Layer::Pursuit), (7, 6));
    }
}

#[test]
fn a_planner_that_never_plans_plays_the_games_of_lookahead_under_every_layer() {
    let world = one_level(Rules::paper());
    let settings = Settings {
        work_limit: Some(1),
        ..Settings::default()
    };
    let planner = planner::open(planner::EMBEDDED, &settings).unwrap();
    let helpless = Routing::Planner(Planning::fitted(planner, &world).unwrap());
    for name in ["none", "paper", "pursuit", "perceptron", "planning:1500"] {
        for seed in 0..3 {
            let last_state = |routing: &Routing| {
                let recipe = Recipe {
                    routing: routing.clone(),
                    layer: Layer::open(name).unwrap(),
                };
                Play::new(&world, &recipe, seed)
                    .finish()
                    .game()
                    .state()
                    .clone()
            };
            assert_eq!(
                last_state(&helpless),
                last_state(&Routing::GreedyLookahead),
                "{name}"
            );
        }
    }
}

#[test]
fn a_plan_with_latency_is_taken_up_exactly_that_many_ticks_later() {
    let world = without_ghosts();
    let mut play = start(
        &world,
        planning("tiles", &world).with_latency(7).unwrap(),
        0,
    );
    let calls = [(); 8].map(|()| {
        play.tick();
        play.record().planner_calls
    });
    assert_eq!(calls, [0, 0, 0, 0, 0, 0, 0, 1]);
    let record = play.finish().record();
    assert!(
        record.ending == Some(Ending::Won) && record.plan_moves > 200,
        "{record:?}"
    );
    assert!(planning("timed", &World::paper()).with_latency(1).is_err());
}

#[test]
fn the_seed_chooses_among_equally_short_routes() {
    let world = without_ghosts();
    for domain in ["tiles", "corridors"] {
        let route = |seed| {
            let mut play = start(&world, planning(domain, &world), seed);
            play.tick();
            assert_eq!(play.route().len(), 247);
            play.route().to_vec()
        };
        assert_eq!(route(0), route(0));
        let routes: std::collections::HashSet<_> = (0..8).map(route).collect();
        assert!(routes.len() > 1, "{domain}: {}", routes.len());
    }
}

#[test]
fn kept_calls_name_their_agent_seed_and_tick() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings {
        keep: Some(folder.path().into()),
        ..Settings::default()
    };
    let world = without_ghosts();
    let planner = planner::open(planner::EMBEDDED, &settings).unwrap();
    start(&world, Planning::fitted(planner, &world).unwrap(), 42).tick();
    assert!(
        folder
            .path()
            .join("0001-planner-pursuit-seed42-tick0")
            .is_dir()
    );
}

#[test]
fn lookahead_carries_on_when_the_planner_fails_and_the_result_says_so() {
    let world = World::new(without_ghosts().mazes().to_vec(), Rules::default(), 2).unwrap();
    let calls = AtomicU32::new(0);
    let planner =
        Hooked(move || (calls.fetch_add(1, Ordering::Relaxed) == 0).then_some(Outcome::TimedOut));
    let play = start(
        &world,
        Planning::fitted(Arc::new(planner), &world).unwrap(),
        0,
    )
    .finish();
    let record = play.record();
    assert_eq!(
        (record.ending, record.planner_failures, record.plan_moves),
        (Some(Ending::Won), 1, 248)
    );
    let log = play.agent().strategy().log().unwrap();
    let cause = log.first_failure.as_ref().unwrap();
    assert!(cause.starts_with(&Outcome::TimedOut.to_string()), "{cause}");
    assert!(
        cause.contains("at tick 0, on this board:") && cause.contains(" P"),
        "{cause}"
    );
}

#[test]
fn in_real_time_lookahead_steers_until_the_late_plan_is_joined() {
    let (world, (release, gate)) = (without_ghosts(), mpsc::channel::<()>());
    let gate = Mutex::new(gate);
    let planner = Hooked(move || gate.lock().unwrap().recv().ok().and(None));
    let mut play = start(
        &world,
        Planning::fitted(Arc::new(planner), &world)
            .unwrap()
            .in_background()
            .unwrap(),
        0,
    );
    (0..20).for_each(|_| _ = play.tick());
    assert!(play.record().score > 100 && play.record().planner_calls == 0);
    drop(release);
    while play.record().planner_calls == 0 && !play.is_over() {
        std::thread::sleep(std::time::Duration::from_millis(100));
        play.tick();
    }
    let record = play.finish().record();
    assert!(
        record.ending == Some(Ending::Won) && record.plan_moves > 100,
        "{record:?}"
    );
}

#[test]
fn a_plan_for_some_of_the_pills_is_played_and_then_made_again() {
    let world = world(&["P..........", ".%%%%%%%%%.", "..........."], frozen());
    let record = start(&world, planning("power", &world), 0)
        .finish()
        .record();
    assert_eq!(
        (record.ending, record.plan_moves),
        (Some(Ending::Won), record.ticks)
    );
    assert!(record.replans_finished >= 2);
}

/// Asks for advice, and then takes any other step if there is one.
struct Contrary;

impl Avoidance for Contrary {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let advice = strategy.advise(board, Caution::default(), dice);
        strategy.interrupt(Interruption::Escape);
        board.moves().find(|&step| step != advice).flatten()
    }
}

#[test]
fn a_long_route_is_not_planned_again_at_once() {
    let rules = Rules {
        ghost_count: Some(0),
        ..Rules::default()
    };
    let maze = pacplan::maze::generate(60, 60, 0).unwrap();
    let world = World::new(vec![maze], rules, 1).unwrap();
    let recipe = Recipe {
        routing: Routing::Planner(planning("corridors", &world)),
        layer: Layer::custom("contrary", || Ok(Contrary)),
    };
    let mut play = Play::new(&world, &recipe, 0);
    let mut replans_after = |ticks| {
        (0..ticks).for_each(|_| _ = play.tick());
        play.agent().strategy().log().unwrap().times.len()
    };
    // The route has over 1,200 moves, so the pause is over 35 ticks.
    assert_eq!(replans_after(35), 1);
    assert!(replans_after(100) > 1);
}
