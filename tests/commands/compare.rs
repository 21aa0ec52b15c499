//! `compare` and `merge`: the same results however the games are split up, and none of them lost.

use std::process::{Command, Stdio};

use pacplan::dice::Dice;
use serde_json::{Value, json};

use crate::SMALL_MAZE;
use crate::common::{Run, Scratch, project, soon};

const EXPERIMENT: &str = "compare --agent random,greedy-lookahead,planner --games 30 --seed 5";

/// The rows of a result file without the columns that depend on the machine.
fn rows(scratch: &Scratch, name: &str) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_path(scratch.path(name)).unwrap();
    let kept: Vec<bool> = reader
        .headers()
        .unwrap()
        .iter()
        .map(|column| !column.starts_with("plan_ms"))
        .collect();
    let cells = |row: csv::StringRecord| {
        row.iter()
            .zip(&kept)
            .filter(|cell| *cell.1)
            .map(|cell| cell.0.into())
            .collect()
    };
    reader.records().map(|row| cells(row.unwrap())).collect()
}

fn lines(scratch: &Scratch, name: &str) -> usize {
    std::fs::read(scratch.path(name))
        .unwrap_or_default()
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}

#[test]
fn with_no_flags_each_difference_changes_one_thing() {
    let report = Scratch::new().json("compare --json");
    let agents = report["agents"].as_array().unwrap();
    let row = |agent: &Value| {
        let against = |kind: &str| json!([agent[kind]["against"], agent[kind]["due_to"]]);
        json!([
            agent["name"],
            agent["avoid"],
            agent["games"],
            against("difference"),
            against("layer_difference")
        ])
    };
    let (lookahead, none) = ("greedy-lookahead", json!([null, null]));
    let pursuer = "greedy-lookahead+pursuit";
    assert_eq!(
        agents.iter().map(row).collect::<Vec<_>>(),
        [
            json!(["random", "paper", 50, [lookahead, "route"], none]),
            json!(["greedy-random", "paper", 50, [lookahead, "route"], none]),
            json!([lookahead, "paper", 50, none, none]),
            json!(["planner", "paper", 50, [lookahead, "route"], none]),
            json!([pursuer, "pursuit", 50, none, [lookahead, "layer"]]),
            json!([
                "planner+pursuit",
                "pursuit",
                50,
                [pursuer, "route"],
                ["planner", "layer"]
            ]),
        ]
    );
    let mean = |value: &Value| value["mean"].as_f64().unwrap();
    let gap = mean(&agents[5]) - mean(&agents[4]);
    assert!((mean(&agents[5]["difference"]) - gap).abs() < 1e-6);
    assert_eq!(agents[2]["paper"]["mean"], 7826.4);
    assert_eq!(agents[4]["paper"], Value::Null);
    assert!(agents[0]["difference"]["p_value"].as_f64() < Some(1e-4));
    assert!(agents[3]["plan_share"].as_f64() > Some(0.2));
    assert_eq!(
        Scratch::new().json("compare --agent random --levels 2 --json")["agents"][0]["paper"],
        Value::Null
    );
}

#[test]
fn a_named_baseline_serves_for_all_and_few_games_are_called_few() {
    let scratch = Scratch::new();
    let words = "compare --agent random,greedy-lookahead --avoid paper,none --baseline random+none";
    let report = scratch.json(&format!("{words} --games 3 --json"));
    let causes = [0, 1, 2, 3].map(|index| report["agents"][index]["difference"]["due_to"].clone());
    assert_eq!(json!(causes), json!(["layer", null, "mixed", "route"]));
    assert!(
        scratch
            .ok(&format!("{words} --games 29"))
            .contains("Too few games")
    );
    assert!(
        !scratch
            .ok(&format!("{words} --games 30"))
            .contains("Too few games")
    );
}

#[test]
fn varied_values_are_crossed_and_each_game_is_that_of_its_rules() {
    let scratch = Scratch::new();
    let agents = "compare --agent random,greedy-lookahead --games 4";
    let words = format!("{agents} --vary ghost_speed=80,95 --vary ghosts=1,2,4 --csv rows.csv");
    let report = scratch.json(&format!("{words} --html page.html --json"));
    scratch.write("rules.toml", "ghost_speed = 95\nghost_count = 2");
    let alone = scratch.json(&format!("{agents} --rules rules.toml --json"));
    let varied = &report["agents"][8];
    assert_eq!(varied["name"], "random ghost_speed=95 ghosts=2");
    assert_eq!(varied["mean"], alone["agents"][0]["mean"]);
    assert_eq!(
        varied["difference"]["against"],
        "greedy-lookahead ghost_speed=95 ghosts=2"
    );
    assert_eq!(
        varied["difference"]["mean"],
        alone["agents"][0]["difference"]["mean"]
    );

    // Two agents, at three numbers of ghosts in one chart and at two speeds in the other.
    assert_eq!(
        scratch
            .read("page.html")
            .matches("class=\"series\"")
            .count(),
        2 * 3 + 2 * 2
    );
    let text = scratch.read("rows.csv");
    assert!(text.contains(",ghost_speed,ghosts,entrant,") && text.contains(",95,2,8,12,"));
    scratch.fails(&words, 0, &["48 of 48 games"]);
    assert_eq!(scratch.read("rows.csv"), text);
    assert_eq!(scratch.json("merge rows.csv --json"), report);

    scratch.fails(
        "compare --vary ghost_sped=1",
        2,
        &["did you mean `ghost_speed`"],
    );
    scratch.fails("compare --vary lives=1,0", 2, &["`lives` cannot be 0"]);
    scratch.fails("compare --vary lives=1 --vary lives=2", 2, &["twice"]);
}

#[test]
fn no_varied_value_undoes_another_choice() {
    let scratch = Scratch::new();
    let words = "compare --agent random --games 1 --vary";
    let report = scratch.json(&format!(
        "{words} blinky_fast_speed=110 --vary ghost_speed=150 --json"
    ));
    let rules: Value = report["agents"][0]["rules"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        [&rules["blinky_fast_speed"], &rules["ghost_speed"]],
        [110, 150]
    );

    scratch.fails(
        &format!("{words} ghosts=1 --vary ghost_count=3"),
        2,
        &["twice"],
    );
    scratch.fails(
        &format!("{words} base=berkeley --ghosts directional"),
        2,
        &["would undo"],
    );
    let report = scratch.json(&format!(
        "{words} ghosts=directional --vary base=berkeley --json"
    ));
    let rules = report["agents"][0]["rules"].as_str().unwrap();
    assert!(
        rules.contains("directional") && rules.contains("berkeley"),
        "{rules}"
    );
}

#[test]
fn only_a_whole_game_of_the_same_world_joins_a_comparison() {
    let scratch = Scratch::new();
    scratch.ok("play --agent random --record whole.json");
    scratch.ok("export --replay whole.json --tick 9 --out task");
    scratch.ok("play --agent random --state task/state.json --record rest.json");
    let words = "compare --agent random --games 1 --replays";
    scratch.ok(&format!("{words} whole.json"));
    scratch.fails(
        &format!("{words} whole.json --levels 1"),
        2,
        &["other mazes, rules or levels"],
    );
    scratch.fails(
        &format!("{words} rest.json"),
        2,
        &["rest.json", "saved state"],
    );
}

#[test]
fn lists_are_crossed_and_each_game_is_that_of_play() {
    let scratch = Scratch::new();
    let report = scratch.json("compare --agent random,planner --domain tiles,corridors --avoid paper,none --games 1 --seed 9 --json");
    let names: Vec<_> = report["agents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|agent| agent["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        names.join(" "),
        "random+paper random+none planner/tiles+paper planner/tiles+none planner/corridors+paper planner/corridors+none"
    );
    assert_eq!(
        report["agents"][2]["max"],
        scratch.json("play --domain tiles --avoid paper --seed 9 --json")["score"]
    );
}

#[test]
fn results_are_the_same_for_any_number_of_jobs_and_in_both_formats() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{EXPERIMENT} --jobs 1 --csv one.csv"));
    scratch.ok(&format!("{EXPERIMENT} --jobs 3 --jsonl three.jsonl"));
    scratch.ok("merge three.jsonl --csv three.csv");
    assert_eq!(rows(&scratch, "one.csv"), rows(&scratch, "three.csv"));
    assert_eq!(rows(&scratch, "one.csv").len(), 90);
}

#[test]
fn kills_at_random_moments_lose_no_finished_game() {
    let (scratch, mut dice) = (Scratch::new(), Dice::new(0));
    let words = "compare --agent greedy-lookahead,planner --games 150 --csv";
    scratch.ok(&format!("{words} whole.csv"));
    let mut cut_short = 0;
    for signal in ["KILL", "INT", "KILL", "TERM"].repeat(4) {
        let before = lines(&scratch, "cut.csv");
        let mut child = scratch
            .command(&format!("{words} cut.csv"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // Some kills come while the file is read and rewritten, and some after new rows.
        let wanted = before + dice.below(2) * dice.below(30);
        assert!(soon(|| lines(&scratch, "cut.csv") >= wanted.min(301)));
        std::thread::sleep(std::time::Duration::from_micros(dice.below(8000) as u64));
        let seen = lines(&scratch, "cut.csv");
        Command::new("kill")
            .args(["-s", signal, &child.id().to_string()])
            .status()
            .unwrap();
        cut_short += u32::from(!child.wait().unwrap().success());
        assert!(lines(&scratch, "cut.csv") >= seen.max(before));
    }
    assert!(cut_short > 0);
    scratch.fails(&format!("{words} cut.csv"), 0, &["Resuming"]);
    assert_eq!(rows(&scratch, "cut.csv"), rows(&scratch, "whole.csv"));
}

#[test]
fn a_row_that_was_cut_short_is_played_again() {
    let scratch = Scratch::new();
    for file in ["--csv rows.csv", "--jsonl rows.jsonl"] {
        let (words, name) = (
            format!("compare --agent random --games 3 {file}"),
            file.split(' ').nth(1).unwrap(),
        );
        scratch.ok(&words);
        let whole = scratch.read(name);
        for lost in [1, 2, 5, 40, 400] {
            scratch.write(name, &whole[..whole.len() - lost]).ok(&words);
            assert_eq!(scratch.read(name), whole, "{name} less {lost} bytes");
        }
    }
}

#[test]
fn other_results_and_other_files_are_left_as_they_are() {
    let scratch = Scratch::new();
    scratch
        .write("maze.lay", SMALL_MAZE)
        .write("notes.csv", "a,b\n1,2\n")
        .write("rules.toml", "lives = 1");
    let words = "compare --agent random --maze maze.lay --csv rows.csv";
    scratch.ok(words);
    let rows = scratch.read("rows.csv");
    for change in [
        "--levels 2",
        "--rules rules.toml",
        "--avoid none",
        "--seed 100",
        "--games 3",
        "--agent-rules rules.toml",
    ] {
        scratch.fails(&format!("{words} {change}"), 2, &["left as it is"]);
    }
    scratch
        .write("maze.lay", SMALL_MAZE.replace('o', "."))
        .fails(words, 2, &["left as it is"]);
    scratch.fails("compare --agent random --csv notes.csv", 2, &["notes.csv"]);
    scratch.fails("merge rows.csv --csv notes.csv", 2, &["notes.csv"]);
    assert_eq!(
        (scratch.read("rows.csv"), scratch.read("notes.csv")),
        (rows, "a,b\n1,2\n".into())
    );
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let scratch = Scratch::new();
    scratch.write("=1+1.lay", SMALL_MAZE);
    let words = "compare --agent random --games 2 --maze =1+1.lay --csv rows.csv";
    scratch.ok(words);
    assert!(
        rows(&scratch, "rows.csv")
            .iter()
            .all(|row| row.contains(&"'=1+1".to_string()))
    );
    scratch.fails(words, 0, &["2 of 2 games"]);
    assert_eq!(
        scratch.json("merge rows.csv --json")["agents"][0]["mazes"],
        "=1+1"
    );
}

#[test]
fn merge_reports_missing_repeated_and_foreign_games() {
    let scratch = Scratch::new();
    for (flags, name) in [
        ("--shard 1/2", "a"),
        ("--shard 2/2", "b"),
        ("--shard 2/2 --levels 1", "other"),
    ] {
        scratch.ok(&format!(
            "compare --agent random --games 4 {flags} --csv {name}.csv"
        ));
    }
    scratch.fails("merge a.csv", 1, &["random: 2 missing (seed 1, 3)"]);
    scratch.fails(
        "merge a.csv b.csv b.csv",
        1,
        &["random: 2 repeated (seed 1, 3)"],
    );
    scratch.fails(
        "merge a.csv other.csv",
        2,
        &["other.csv:2", "another experiment"],
    );
}

#[test]
#[ignore = "needs GNU parallel, which tests/run installs"]
fn shards_of_gnu_parallel_merge_into_the_single_run() {
    let scratch = Scratch::new();
    let mut parallel = Command::new("parallel");
    parallel
        .args(["--will-cite", "--quote", env!("CARGO_BIN_EXE_pacplan")])
        .args(EXPERIMENT.split(' '));
    parallel
        .args("--jobs 1 --shard {}/4 --csv shard-{}.csv ::: 1 2 3 4".split(' '))
        .current_dir(scratch.path(""));
    assert_eq!(Run::of(&mut parallel).code, 0);
    scratch.ok("merge shard-3.csv shard-1.csv shard-4.csv shard-2.csv --csv merged.csv");
    scratch.ok(&format!("{EXPERIMENT} --csv single.csv"));
    assert_eq!(rows(&scratch, "merged.csv"), rows(&scratch, "single.csv"));
}

#[test]
fn the_slurm_script_plays_its_shard_when_submitted_alone() {
    let scratch = Scratch::new();
    let submit = |task: &str, words: &str| {
        let mut script = scratch.shell(&format!("sh \"$0\" {words}"));
        script.arg(project("examples/compare.sbatch"));
        script.envs([
            ("SLURM_ARRAY_TASK_ID", task),
            ("SLURM_ARRAY_TASK_COUNT", "1"),
            ("SLURM_ARRAY_TASK_MIN", task),
        ]);
        Run::of(&mut script).code
    };
    let flags = &EXPERIMENT["compare ".len()..];
    assert_eq!(submit("2", flags), 2);
    for task in ["2", "1"] {
        assert_eq!(submit(task, &format!("2 {flags}")), 0);
        assert_eq!(rows(&scratch, &format!("shard-{task}.csv")).len(), 45);
    }
    assert_eq!(
        scratch.json("merge shard-1.csv shard-2.csv --json")["agents"][2]["games"],
        30
    );
}
