//! What each operating system does in its own way: paths, file locks and trees of processes.
//!
//! These tests need no Unix tool, so they also run on Windows, and under Wine with `tests/wine`.

mod common;

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use common::{Scratch, project};

const SOLVE: &str = "solve domain.pddl problem.pddl --planner fake.toml";

/// A script for `sh`, and the same for Windows' `cmd`.
struct Script(&'static str, &'static str);

/// A folder with a small task, its `answer`, and `fake.toml`, a planner that runs the script.
/// The script's first argument is that folder.
fn with_planner(Script(for_sh, for_cmd): Script) -> Scratch {
    let scratch = Scratch::new();
    for name in ["domain.pddl", "problem.pddl"] {
        let recorded = project("tests/data/planner-output").join(name);
        scratch.write(name, fs::read(recorded).unwrap());
    }
    scratch.write("answer", "(move c0_0 c1_0)\n(move c1_0 c2_0)\n(eat c2_0)\n");
    let (program, file, script) = if cfg!(windows) {
        (r#""{here}/fake.bat""#, "fake.bat", for_cmd)
    } else {
        (r#""sh", "{here}/fake.sh""#, "fake.sh", for_sh)
    };
    let command = format!(r#"command = [{program}, "{{here}}", "{{domain}}", "{{problem}}"]"#);
    scratch.write(file, script).write("fake.toml", command);
    scratch
}

#[test]
fn a_game_is_played_recorded_and_replayed() {
    let scratch = Scratch::new();
    let played = scratch.json("play --levels 1 --seed 3 --record 'a game.json' --json");
    assert!(played["score"].as_i64().unwrap() > 0);
    let replayed = scratch.json("replay 'a game.json' --json");
    assert_eq!(replayed["score"], played["score"]);
}

#[test]
fn a_replay_that_was_stored_on_linux_plays_alike() {
    let scratch = Scratch::new();
    let stored = fs::read(project("tests/data/formats/replay-1.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&stored).unwrap();
    let replayed = scratch
        .write("stored.json", stored)
        .json("replay stored.json --json");
    assert!(expected["score"].is_number());
    assert_eq!(replayed["score"], expected["score"]);
}

#[test]
fn a_comparison_holds_its_file_alone_and_resumes_after_a_kill() {
    let scratch = Scratch::new();
    let compare = |games: usize| format!("compare --agent random --jobs 1 --games {games}");
    let rows =
        || fs::read_to_string(scratch.path("rows.csv")).map_or(0, |text| text.lines().count());
    let endless = format!("{} --csv rows.csv", compare(1_000_000));
    let mut child = (scratch.command(&endless).stdout(Stdio::null()).spawn()).unwrap();
    // The run begins by replacing an empty file, which Windows refuses while we have it open.
    let has_begun = || {
        let mut entries = fs::read_dir(scratch.path("")).unwrap().flatten();
        entries.any(|entry| {
            entry.file_name() == "rows.csv" && entry.metadata().is_ok_and(|file| file.len() > 0)
        })
    };
    while !has_begun() || rows() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
    let second = scratch.run(&endless);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second.stderr.contains("another run"), "{}", second.stderr);

    let whole = compare(rows() + 5);
    let resumed = scratch.json(&format!("{whole} --csv rows.csv --json"));
    assert_eq!(resumed, scratch.json(&format!("{whole} --json")));
}

#[test]
fn a_planner_is_run_and_its_plan_is_read() {
    let scratch = with_planner(Script(
        r#"cp "$1/answer" plan"#,
        r#"copy "%~1\answer" plan"#,
    ));
    assert!(scratch.ok(SOLVE).contains("(eat c2_0)"));
}

#[test]
fn a_planner_and_its_child_are_killed_at_the_time_limit() {
    let scratch = with_planner(Script(
        r#"while :; do echo >>"$1/pulse"; done & sleep 600"#,
        "@echo off\r\n\
         if \"%~2\"==\"child\" goto beat\r\n\
         start \"\" /b /wait cmd /c call \"%~f0\" \"%~1\" child\r\n\
         exit /b\r\n\
         :beat\r\n\
         echo.>>\"%~1\\pulse\"\r\n\
         goto beat\r\n",
    ));
    scratch.fails(&format!("{SOLVE} --time-limit 3"), 3, &["time limit"]);
    let beats = scratch.read("pulse").len();
    assert!(beats > 0);
    // A child that lived on would write thousands of beats meanwhile.
    sleep(Duration::from_millis(500));
    assert_eq!(scratch.read("pulse").len(), beats);
}
