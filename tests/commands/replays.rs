//! `play --record` and `replay`.

use serde_json::Value;

use crate::common::{Run, Scratch};

fn replays_end_as_recorded(flags: &str, seeds: std::ops::Range<u64>) {
    let scratch = Scratch::new();
    for seed in seeds {
        let played = scratch.json(&format!(
            "play {flags} --seed {seed} --record game.json --json"
        ));
        let bare = Run::of(scratch.command("replay game.json --json").env_clear());
        let replayed: Value = serde_json::from_str(&bare.stdout).unwrap();
        for key in ["score", "levels_cleared", "lives_lost", "ticks"] {
            assert_eq!(
                played[key].as_u64().unwrap(),
                replayed[key],
                "{key} of seed {seed}"
            );
        }
    }
}

#[test]
fn a_hundred_replays_end_with_the_recorded_score() {
    replays_end_as_recorded("", 0..60);
    replays_end_as_recorded("--agent random", 60..80);
    replays_end_as_recorded("--agent greedy-lookahead --avoid perceptron", 80..98);
    replays_end_as_recorded("--avoid planning --levels 1", 98..100);
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn replays_of_fast_downward_need_no_planner() {
    replays_end_as_recorded("--planner fast-downward --levels 1", 100..103);
}

#[test]
fn a_damaged_or_diverging_replay_is_reported() {
    let scratch = Scratch::new();
    scratch.ok("play --record game.json");
    let game: Value = serde_json::from_str(&scratch.read("game.json")).unwrap();
    let moves = game["moves"].as_str().unwrap();
    for (key, value, cause) in [
        ("/seed", Value::from(1), "diverges"),
        ("/world/rules/ghost_speed", 90.into(), "diverges"),
        (
            "/moves",
            format!("{}{}", ".".repeat(9), &moves[9..]).into(),
            "between ticks 0 and 100",
        ),
        ("/moves", moves.replacen('L', "x", 1).into(), "damaged"),
        ("/moves", moves[1..].into(), "damaged"),
        ("/score", 1.into(), "damaged"),
    ] {
        let mut edited = game.clone();
        *edited.pointer_mut(key).unwrap() = value;
        scratch.write("edited.json", edited.to_string()).fails(
            "replay edited.json",
            2,
            &["edited.json", cause],
        );
    }
}

#[test]
fn any_tick_of_a_replay_is_exported() {
    let scratch = Scratch::new();
    scratch.ok("play --agent greedy-lookahead --avoid paper --seed 4 --record game.json");
    scratch.ok("export --replay game.json --tick 123 --out replayed");
    scratch.ok("export --seed 4 --tick 123 --out played");
    assert_eq!(
        scratch.read("replayed/state.json"),
        scratch.read("played/state.json")
    );
}

#[test]
fn a_gif_has_a_frame_for_each_tick() {
    let scratch = Scratch::new();
    scratch.ok("play --record game.json");
    scratch.ok("replay game.json --gif game.gif --from 10 --to 30");
    let decoder =
        gif::Decoder::new(std::fs::File::open(scratch.path("game.gif")).unwrap()).unwrap();
    assert!(decoder.width() >= 28 * 8);
    assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 21);
}

fn trace_lines(scratch: &Scratch, file: &str) -> Vec<Value> {
    let text = scratch.read(file);
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_game_goes_on_from_a_state_as_if_it_had_never_stopped() {
    for rules in ["paper", "berkeley"] {
        let scratch = Scratch::new();
        let start = format!("play --rules {rules} --agent greedy-lookahead --levels 1 --seed 3");
        scratch.ok(&format!("{start} --record whole.json --trace whole.jsonl"));
        scratch.ok("export --replay whole.json --tick 10 --out task");
        let rest = scratch
            .json("play --state task/state.json --record rest.json --trace rest.jsonl --json");
        let whole_lines = trace_lines(&scratch, "whole.jsonl");
        let rest_lines = trace_lines(&scratch, "rest.jsonl");
        for key in ["tick", "score", "pacman", "ghosts", "pills"] {
            assert_eq!(rest_lines[0][key], whole_lines[10][key], "{key}");
        }

        let replayed = scratch.json("replay rest.json --gif rest.gif --to 12 --json");
        assert_eq!(
            (&replayed["score"], &replayed["ticks"]),
            (&rest["score"], &rest["ticks"])
        );
        scratch.ok("export --replay rest.json --tick 10 --out again");
        assert_eq!(
            scratch.read("again/state.json"),
            scratch.read("task/state.json")
        );
        scratch.fails(
            "export --replay rest.json --out early",
            2,
            &["begins at tick 10"],
        );
    }
}

#[test]
fn a_trace_adds_up_to_the_result_and_says_who_chose_each_move() {
    let scratch = Scratch::new();
    let result = scratch.json("play --levels 1 --trace ticks.jsonl --json");
    let lines = trace_lines(&scratch, "ticks.jsonl");
    let count = |key: &str, value: Value| lines.iter().filter(|line| line[key] == value).count();
    let rewards = lines.iter().map(|line| line["reward"].as_i64().unwrap());
    assert_eq!(result["ticks"], lines.len());
    assert_eq!(result["score"], rewards.sum::<i64>());
    assert_eq!(result["lives_lost"], count("died", true.into()));
    assert_eq!(result["plan_moves"], count("chooser", "plan".into()));
    assert!(count("chooser", "layer".into()) > 0);
    for pair in lines.windows(2).filter(|pair| pair[0]["chooser"] == "plan") {
        assert!(pair[0]["action"].as_str().unwrap().starts_with("(travel "));
    }
    // The first plan is followed for a while, since no ghost is near.
    let initial = |line: &Value| line["move"].as_str().unwrap()[..1].to_uppercase();
    let next_moves: String = lines[1..5].iter().map(initial).collect();
    assert!(lines[0]["route"].as_str().unwrap().starts_with(&next_moves));
}
