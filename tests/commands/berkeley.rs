//! The commands under Berkeley's rules.

use crate::SMALL_MAZE;
use crate::common::Scratch;

/// The one pill is a move away, and the power pill three more.
const DETOUR: &str = "%%%%%%%%\n%o  P. %\n%%%%%%%%\n";

#[test]
fn a_route_leaves_the_power_pills() {
    let scratch = Scratch::new();
    scratch.write("maze.lay", DETOUR);
    for (rules, moves) in [("paper", 5), ("berkeley", 1)] {
        let report = scratch.json(&format!(
            "routes --maze maze.lay --rules {rules} --agent planner --domain tiles,corridors,untyped,coordinates --json"
        ));
        assert_eq!(report["optimum"], moves);
        for route in report["routes"].as_array().unwrap() {
            assert_eq!(route["moves"], moves, "{route}");
        }
    }
    let game = scratch.json("play --maze maze.lay --rules berkeley --json");
    assert_eq!(
        (&game["score"], &game["ending"]),
        (&509.into(), &"won".into())
    );
}

#[test]
fn every_layer_and_kind_of_ghost_plays_and_replays_under_both_rule_sets() {
    let scratch = Scratch::new();
    scratch.write("maze.lay", SMALL_MAZE);
    for rules in ["paper", "berkeley"] {
        for ghosts in ["paper", "random", "directional"] {
            for layer in ["none", "paper", "pursuit", "perceptron", "planning:500"] {
                let flags = format!("--rules {rules} --ghosts {ghosts} --avoid {layer}");
                let game = scratch.json(&format!(
                    "play --maze maze.lay --levels 1 {flags} --record game.json --json"
                ));
                assert_eq!(game["planner_failures"], 0, "{flags}");
                let replay = scratch.json("replay game.json --json");
                assert_eq!(replay["score"], game["score"], "{flags}");
            }
        }
    }
}

#[test]
fn negative_scores_go_through_result_files_and_reports() {
    let scratch = Scratch::new();
    scratch.write("trap.lay", "%%%%%%\n%P G.%\n%%%%%%\n");
    let flags = "--rules berkeley --maze trap.lay --agent greedy-lookahead --avoid none --games 3";
    let table = scratch.ok(&format!("compare {flags} --csv rows.csv --html page.html"));
    assert!(table.contains("-501"), "{table}");
    assert!(scratch.ok("merge rows.csv").contains("-501"));
    assert!(scratch.read("rows.csv").contains(",-501,"));
}

#[test]
fn a_raid_is_announced_and_a_mistyped_rule_set_is_named() {
    let scratch = Scratch::new();
    scratch.write("flag.lay", "%%%%%%%%\n%1. ..2%\n%3    4%\n%%%%%%%%\n");
    let run = scratch.run("play --maze flag.lay --rules berkeley");
    assert!(run.stderr.contains("played as a raid"), "{}", run.stderr);
    scratch.fails("play --rules berkley", 2, &["did you mean `berkeley`"]);
}
