//! The layers that go beyond the paper.

use pacplan::agent::{Layer, Mode, Planning, Recipe, Routing, export_solvable};
use pacplan::encoding::Encoding;
use pacplan::experiment::{Play, Training, sample_states};
use pacplan::game::{Ending, Game, Rules, World};
use pacplan::{planner, solver};

use crate::{one_level, steady, world};

fn recipe(layer: &str) -> Recipe {
    Recipe {
        routing: Routing::GreedyLookahead,
        layer: Layer::open(layer).unwrap(),
    }
}

#[test]
fn planning_refuses_a_corridor_that_two_ghosts_can_close() {
    let rows = [
        "%%%%%%%%%%%%%%%%%%%%%%%%%",
        "%%%%%%%%%%%%%%%%%%%%%%% %",
        "%             P.......  %",
        "% %%%%%%%%%%%% %%%%%%%% %",
        "% %%%%%%%%%%%% %%%%%%%%2%",
        "% %%%%%%%%%%%% %%%%%%%%%%",
        "% %%%%%%%%%%%% %%%%%%%%%%",
        "% %%%%%%%%%%%% %%%%%%%%%%",
        "%             1%%%%%%%%%%",
        "%%%%%%%%%%%%%%%%%%%%%%%%%",
    ];
    let lives_after_15_ticks = |layer| {
        let mut play = Play::new(&world(&rows, steady()), &recipe(layer), 0);
        (0..15).for_each(|_| _ = play.tick());
        play.game().state().lives()
    };
    assert_eq!(lives_after_15_ticks("paper"), 2);
    assert_eq!(lives_after_15_ticks("planning"), 3);
}

#[test]
fn planning_uses_all_its_states_and_eats_nearly_every_ghost() {
    let (mut play, mut modes) = (
        Play::new(&one_level(Rules::paper()), &recipe("planning"), 0),
        Vec::new(),
    );
    while !play.is_over() {
        let (step, _) = play.tick();
        modes.push((play.agent().mode(), step.is_none()));
    }
    assert!(
        [Mode::Collect, Mode::Evade, Mode::Hunt]
            .iter()
            .all(|&mode| modes.contains(&(mode, false)))
    );
    assert!(
        modes.contains(&(Mode::Lure, true)),
        "it waits beside a power pill"
    );
    assert!(play.record().ending == Some(Ending::Won) && play.record().ghost_points > 10_000);
}

#[test]
fn planning_goes_on_from_a_large_maze_to_a_small_one() {
    let layouts = [
        [
            "%.          .P   %",
            "% %%%%%%%%%%%%%% %",
            "%               G%",
        ],
        ["%P .%", "%%%%%", "%%%%%"],
    ];
    let mazes = layouts.map(|rows| world(&rows, steady()).mazes()[0].clone());
    let world = World::new(mazes.into(), steady(), 2).unwrap();
    let play = Play::new(&world, &recipe("planning"), 0).finish();
    assert_eq!(play.record().ending, Some(Ending::Won));
}

#[test]
fn planning_clears_a_level_before_a_tight_tick_limit() {
    let rules = Rules {
        level_ticks_per_tile: 2,
        ..Rules::default()
    };
    let world = one_level(rules);
    for seed in 0..3 {
        let play = Play::new(&world, &recipe("planning"), seed).finish();
        assert_eq!(play.record().ending, Some(Ending::Won), "seed {seed}");
    }
}

#[test]
fn under_a_tight_tick_limit_a_strategy_that_shows_its_route_still_hunts() {
    let rules = Rules {
        level_ticks_per_tile: 2,
        ..Rules::default()
    };
    let world = one_level(rules);
    let embedded = planner::open(planner::EMBEDDED, &Default::default()).unwrap();
    let recipe = Recipe {
        routing: Routing::Planner(Planning::fitted(embedded, &world).unwrap()),
        ..recipe("planning")
    };
    let ghost_points = |seed| {
        Play::new(&world, &recipe, seed)
            .finish()
            .record()
            .ghost_points
    };
    assert!((0..4).map(ghost_points).sum::<u64>() > 14_000);
}

#[test]
fn under_berkeleys_rules_planning_clears_an_open_room_and_fetches_the_power_pill() {
    let rows = [
        "%%%%%%%%%%%%%%",
        "%P. .. .. .. %",
        "%.. .. .. .. %",
        "%.. .. .. ..G%",
        "%.. .. .. .. %",
        "%.. .. .. ..o%",
        "%%%%%%%%%%%%%%",
    ];
    let mut rules = Rules::berkeley();
    rules.set("ghosts", "directional").unwrap();
    let world = world(&rows, rules);
    let games = [0, 1, 2, 3].map(|seed| {
        Play::new(&world, &recipe("planning"), seed)
            .finish()
            .record()
    });
    assert!(
        games.iter().all(|game| game.ending == Some(Ending::Won)),
        "{games:?}"
    );
    assert!(
        games.iter().any(|game| game.ghost_points == 200),
        "{games:?}"
    );
}

#[test]
fn under_berkeleys_rules_the_greedy_strategies_go_for_pills_and_not_for_power_pills() {
    let world = world(&["%ooo P.%"], Rules::berkeley());
    for routing in [Routing::GreedyRandom, Routing::GreedyLookahead] {
        for layer in ["none", "paper", "pursuit", "perceptron", "planning"] {
            let recipe = Recipe {
                routing: routing.clone(),
                ..recipe(layer)
            };
            assert_eq!(
                Play::new(&world, &recipe, 0).finish().record().score,
                509,
                "{layer}"
            );
        }
    }
}

#[test]
fn the_shipped_perceptron_beats_the_papers_rules_by_half() {
    let total = |layer| {
        (0..20)
            .map(|seed| {
                Play::new(&World::paper(), &recipe(layer), seed)
                    .finish()
                    .record()
                    .score
            })
            .sum::<i64>()
    };
    assert!(2 * total("perceptron") > 3 * total("paper"));
}

#[test]
fn training_improves_and_depends_on_its_seed_alone() {
    let train = |seed, threads| {
        let (training, mut scores) = (
            Training {
                world: one_level(Rules::paper()),
                seed,
                generations: 6,
                games: 2,
            },
            Vec::new(),
        );
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        (
            pool.install(|| training.run(|score| scores.push(score))),
            scores,
        )
    };
    let (network, scores) = train(1, 1);
    assert!(scores[5] > scores[0], "{scores:?}");
    assert_eq!(network, train(1, 2).0);
    assert_ne!(network, train(2, 2).0);
}

#[test]
fn every_layer_decides_on_boards_that_it_did_not_make() {
    let world = World::paper()
        .with_rules(Rules {
            ghost_speed: 400,
            fright_ticks: 10_000,
            ..Rules::default()
        })
        .unwrap();
    for state in sample_states(&world, 0).take(30) {
        for layer in ["planning", "planning:0", "perceptron"] {
            let (board, mut agent) = (
                world.board(&state),
                recipe(layer).build(Game::agent_dice(0)),
            );
            let decision = agent.decide(board);
            assert!(board.moves().any(|step| step == decision));
        }
    }
}

#[test]
fn a_timed_export_has_a_plan_even_with_a_ghost_in_the_way_of_the_pills() {
    let world = world(
        &[
            "%%%%%%%%%%%%%%%%%%%%%%%%",
            "%               P... G %",
            "%%%%%%%%%%%%%%%%%%%%%%%%",
        ],
        steady(),
    );
    let export = export_solvable(
        &Encoding::open(crate::timed::OLD_TIMED).unwrap(),
        Game::new(world, 0).board(),
    )
    .unwrap();
    assert!(matches!(
        solver::solve(&export.job.task, &solver::Options::default()).outcome,
        solver::Outcome::Solved { .. }
    ));
}
