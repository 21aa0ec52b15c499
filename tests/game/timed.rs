//! The `timed` domain, in which the plan deals with the ghosts.

use std::sync::Arc;

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::encoding::{Encoding, Export, FILE_NAMES, RouteFault};
use pacplan::experiment::{Play, Record, sample_states};
use pacplan::files::Source;
use pacplan::game::{Board, Ending, Game, Rules, World};
use pacplan::pddl::Plan;
use pacplan::planner::{self, Aim, Outcome, Settings};

use crate::{one_level, steady, world};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
/// The `timed` of pacplan 0.1.0, which stands for the templates that users wrote then.
pub const OLD_TIMED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/data/encodings/timed-0.1.0"
);

/// The shipped encoding, with one edit in one of its files.
fn timed_with(right: &str, wrong: &str) -> Encoding {
    let shipped = Encoding::open("timed").unwrap();
    let texts = shipped.texts();
    assert!(texts.iter().any(|text| text.contains(right)));
    let edited =
        |index: usize| Source::new(FILE_NAMES[index], texts[index].replacen(right, wrong, 1));
    Encoding::from_sources("edited", [0, 1, 2].map(edited)).unwrap()
}

fn cheapest_plan(encoding: &Encoding, board: Board) -> (Export, Plan) {
    let settings = Settings {
        aim: Aim::Optimal,
        ..Settings::default()
    };
    let export = encoding.export(board).unwrap();
    match planner::open("embedded", &settings)
        .unwrap()
        .solve(&export.job)
    {
        Outcome::Solved(found) => (export, found.plan),
        other => panic!("{other}\n{}", export.job.problem.text),
    }
}

fn steps(export: &Export, plan: &Plan) -> Vec<String> {
    let text = |step| export.job.task.step_text(step);
    plan.steps.iter().map(text).collect()
}

fn has_action(encoding: &Encoding, rows: &[&str], action: &str) -> bool {
    let rules = Rules {
        frightened_speed: 0,
        ..steady()
    };
    let (export, plan) = cheapest_plan(encoding, Game::new(world(rows, rules), 0).board());
    steps(&export, &plan)
        .iter()
        .any(|step| step.starts_with(action))
}

fn play(encoding: Encoding, world: &World, work_limit: Option<u64>) -> Record {
    let settings = Settings {
        work_limit,
        ..Settings::default()
    };
    let planner = planner::open("embedded", &settings).unwrap();
    let recipe = Recipe {
        routing: Routing::Planner(Planning::new(planner, Arc::new(encoding), world).unwrap()),
        layer: Layer::None,
    };
    Play::new(world, &recipe, 0).finish().record()
}

#[test]
fn the_plan_plays_and_without_a_planner_the_game_is_much_worse() {
    for rules in [Rules::paper(), Rules::berkeley()] {
        let world = one_level(rules);
        let planned = play(Encoding::open("timed").unwrap(), &world, None);
        assert_eq!(planned.ending, Some(Ending::Won), "{planned:?}");
        assert_eq!(planned.plan_moves, planned.ticks);
        assert!(planned.replans_surprise > 0, "{planned:?}");
        let unplanned = play(Encoding::open("timed").unwrap(), &world, Some(1));
        assert!(
            planned.ghost_points > 2 * unplanned.ghost_points,
            "{unplanned:?}"
        );
    }
}

#[test]
fn a_power_pill_is_eaten_for_near_ghosts_and_kept_for_far_ones() {
    let timed = Encoding::open("timed").unwrap();
    let board = |gap| format!("..{}Po{}GGGG", " ".repeat(40), " ".repeat(gap));
    assert!(has_action(&timed, &[&board(4)], "(eat-ghost blinky"));
    assert!(!has_action(&timed, &[&board(200)], "(eat-power-pill"));
}

#[test]
fn the_prices_alone_decide_whether_he_runs_into_a_ghost() {
    let rows = [&*format!(".{}P......G", " ".repeat(40))];
    let game = Game::new(world(&rows, steady()), 0);
    let is_caught = |encoding: &Encoding| {
        let (export, plan) = cheapest_plan(encoding, game.board());
        let mut game = game.clone();
        export.route(&plan).unwrap().tiles.iter().any(|&tile| {
            let step = game.board().maze.direction(game.state().pacman(), tile);
            game.tick(step).death.is_some()
        })
    };
    assert!(!is_caught(&Encoding::open("timed").unwrap()));
    assert!(is_caught(&timed_with(
        "= 20000, 400, 2000, 600",
        "= 0, 0, 0, 0"
    )));
}

#[test]
fn what_a_plan_says_of_power_pills_and_ghosts_comes_true_when_they_take_no_chances() {
    let timed = Encoding::open("timed").unwrap();
    let mut all_eaten = 0;
    for rules in [Rules::paper(), Rules::berkeley()] {
        let world = World::paper().with_rules(rules).unwrap();
        for mut state in sample_states(&world, 0).take(60) {
            let (export, plan) = cheapest_plan(&timed, world.board(&state));
            let steps = steps(&export, &plan);
            let count = |action| steps.iter().filter(|step| step.starts_with(action)).count();
            let maze = &world.mazes()[state.maze_index()];
            let (mut power_pills, mut eaten) = (0, 0);
            for tile in export.route(&plan).unwrap().tiles {
                let events = state.advance(&world, maze.direction(state.pacman(), tile), None);
                power_pills += usize::from(events.power_pill);
                eaten += usize::from(events.ghosts_eaten);
            }
            assert_eq!(count("(eat-power-pill"), power_pills, "{steps:?}");
            assert_eq!(count("(eat-ghost"), eaten, "{steps:?}");
            all_eaten += eaten;
        }
    }
    assert!(all_eaten > 10);
}

#[test]
fn a_leg_that_does_not_follow_the_last_is_no_move() {
    let leaping = timed_with("{{ leg.previous }} {{ leg.tile }}", "now {{ leg.tile }}");
    let (export, plan) = cheapest_plan(&leaping, Game::new(World::paper(), 0).board());
    assert!(matches!(export.route(&plan), Err(RouteFault::Wall { .. })));
}

#[test]
fn the_timed_template_of_0_1_0_writes_the_same_problem_and_still_plays() {
    let old = Encoding::open(OLD_TIMED).unwrap();
    let state = Source::read(format!("{DATA}/formats/state-1.json")).unwrap();
    let export = old
        .export(Game::from_json(&state).unwrap().board())
        .unwrap();
    let expected = Source::read(format!("{OLD_TIMED}/problem-of-state-1.pddl")).unwrap();
    assert_eq!(export.job.problem.text, expected.text);

    let record = play(old, &one_level(Rules::paper()), None);
    assert!(record.replans_surprise > 0, "{record:?}");
    assert!(100 * record.plan_moves > 95 * record.ticks, "{record:?}");
}
