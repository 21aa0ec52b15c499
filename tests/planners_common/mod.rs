//! The ring task, and fake planners that can be seen to be gone.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use crate::common::{PATIENCE, Scratch, project, soon};

/// The shortest plan for the ring task, which costs 12 in the version with costs.
pub const PLAN: &str = "(move c0_0 c1_0)\n(move c1_0 c2_0)\n(eat c2_0)\n";

pub fn recorded(name: &str) -> PathBuf {
    project("tests/data/planner-output").join(name)
}

/// A folder with the ring tasks, and two plans: `short` and, cheaper where there are costs, `cheap`.
pub fn ring() -> Scratch {
    let scratch = Scratch::new();
    for name in [
        "domain",
        "domain-costs",
        "problem",
        "problem-costs",
        "problem-goal-true",
        "problem-unsolvable",
    ] {
        let name = format!("{name}.pddl");
        scratch.write(&name, fs::read(recorded(&name)).unwrap());
    }
    scratch
        .write("short", PLAN)
        .write("cheap", fs::read(recorded("fd-lama/costs.plan.2")).unwrap());
    scratch
}

/// Writes `fake.toml`, with `more` keys, for a shell script in which `$1` is the scratch folder.
pub fn fake(scratch: &Scratch, script: &str, more: &str) {
    let command =
        r#"command = ["sh", "{here}/fake.sh", "{here}", "{domain}", "{problem}", "{plan}"]"#;
    scratch
        .write("fake.toml", format!("{command}\n{more}"))
        .write("fake.sh", script);
}

/// A named pipe that a fake planner and all its children hold open. It ends when the last of them is dead.
pub struct Witness {
    lines: Receiver<String>,
    folders: Vec<String>,
}

impl Witness {
    /// Writes a fake planner that reports its folder and then runs the `script`.
    pub fn of(scratch: &Scratch, script: &str) -> Self {
        let pipe = scratch.path("witness");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        fake(
            scratch,
            &format!("exec 9>\"$1/witness\"\npwd >&9\n{script}"),
            "",
        );
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(File::open(pipe).unwrap())
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self {
            lines,
            folders: Vec::new(),
        }
    }

    /// Waits until one more call has started.
    pub fn await_start(&mut self) {
        self.folders.push(
            self.lines
                .recv_timeout(PATIENCE)
                .expect("the planner did not start"),
        );
    }

    /// For when pacplan could not clean up before it ended.
    #[track_caller]
    pub fn assert_nothing_is_left_soon(self) {
        soon(|| !self.folders.iter().any(|folder| Path::new(folder).exists()));
        self.assert_nothing_is_left();
    }

    #[track_caller]
    pub fn assert_nothing_is_left(mut self) {
        if self.folders.is_empty() {
            self.await_start();
        }
        for folder in &self.folders {
            assert!(!Path::new(folder).exists(), "{folder} is left");
        }
        assert_eq!(
            self.lines.recv_timeout(PATIENCE),
            Err(RecvTimeoutError::Disconnected),
            "a process is left"
        );
    }
}
