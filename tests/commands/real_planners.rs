//! Whole games on the plans of real planners, and our plans before an independent validator.

use crate::SMALL_MAZE;
use crate::common::{REAL_PLANNERS, Scratch};
use crate::val::{self, Verdict};

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn each_planner_plays_a_maze_through() {
    let scratch = Scratch::new();
    scratch
        .write("small.lay", SMALL_MAZE)
        .write("rules.toml", "lives = 20");
    for planner in REAL_PLANNERS {
        let game = scratch.json(&format!(
            "play --maze small.lay --rules rules.toml --levels 1 --planner {planner} --json"
        ));
        assert!(
            game["ending"] == "won"
                && game["planner_failures"] == 0
                && game["plan_moves"].as_u64() > Some(5),
            "{game}"
        );
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn fast_downward_plays_the_papers_game_on_both_encodings() {
    for domain in ["tiles", "corridors"] {
        let game = Scratch::new().json(&format!(
            "play --planner fast-downward --domain {domain} --json"
        ));
        assert!(
            game["planner_failures"] == 0 && game["plan_moves"].as_u64() > Some(50),
            "{game}"
        );
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn every_classical_encoding_plays_on_every_planner() {
    let scratch = Scratch::new();
    scratch
        .write("small.lay", SMALL_MAZE)
        .write("rules.toml", "lives = 20\nlevel_ticks_per_tile = 1");
    let mut faults = Vec::new();
    for domain in [
        "tiles",
        "corridors",
        "timed",
        "untyped",
        "coordinates",
        "power",
    ] {
        for planner in REAL_PLANNERS {
            let game = scratch.json(&format!(
                "play --maze small.lay --rules rules.toml --levels 1 --planner {planner} --domain {domain} --avoid none --json"
            ));
            if game["planner_failures"] != 0 || game["plan_moves"].as_u64() < Some(5) {
                faults.push(format!("{domain} on {planner}: {game}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn fast_downward_solves_exports_and_val_accepts_our_plans() {
    let scratch = Scratch::new();
    for board in [
        "--maze ms-pacman-1",
        "--maze ms-pacman-2",
        "--seed 1 --tick 77",
        "--seed 2 --tick 203",
    ] {
        for domain in ["tiles", "corridors"] {
            scratch.ok(&format!("export {board} --domain {domain} --out ."));
            let ours =
                scratch.json("solve domain.pddl problem.pddl --plan-file plan --json")["cost"]
                    .as_f64();
            let [domain_text, problem, plan] =
                ["domain.pddl", "problem.pddl", "plan"].map(|name| scratch.read(name));
            let verdict = val::verdict(&domain_text, &problem, &plan);
            assert_eq!(verdict, Verdict::Valid(ours.unwrap()), "{board}, {domain}");
            let theirs = scratch
                .json("solve domain.pddl problem.pddl --planner fast-downward --json")["cost"]
                .as_f64();
            assert!(theirs >= ours, "{board}, {domain}");
        }
    }
}
