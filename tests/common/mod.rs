//! What the test programs share. Most of it runs the real binary in a scratch folder.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use pacplan::pddl::Feature;

/// Far longer than any step should take, and far shorter than a fake planner hangs.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The planners that `tests/run` installs.
pub const REAL_PLANNERS: [&str; 7] = [
    "fast-downward",
    "symk",
    "enhsp",
    "lpg",
    "pyperplan",
    "lapkt",
    "kairos",
];

/// What a task without numbers or time can have beyond typed STRIPS.
pub const CLASSICAL: [Feature; 8] = [
    Feature::NegativeConditions,
    Feature::Equality,
    Feature::DisjunctiveConditions,
    Feature::Quantifiers,
    Feature::ConditionalEffects,
    Feature::DerivedPredicates,
    Feature::ActionCosts,
    Feature::FractionalCosts,
];

/// A scratch folder whose name has a space and an accent, so that every test covers those.
pub struct Scratch(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("pac plané ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        pacplan::files::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `pacplan` with the given words, which are quoted as in a shell.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pacplan"));
        command
            .args(shlex::split(words).unwrap())
            .current_dir(self.0.path());
        with_default_signals(&mut command);
        command
    }

    /// A shell that runs a script with `pacplan` on its PATH.
    pub fn shell(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_pacplan")).parent().unwrap();
        let mut command = Command::new("sh");
        command.env(
            "PATH",
            format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()),
        );
        command.args(["-c", script]).current_dir(self.0.path());
        with_default_signals(&mut command);
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let run = self.run(words);
        assert_eq!(run.code, 0, "pacplan {words}\n{}{}", run.stdout, run.stderr);
        run.stdout
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(words)).unwrap()
    }

    /// The commands that `pacplan --help` lists.
    pub fn command_names(&self) -> Vec<String> {
        let help = self.ok("--help");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        // A description that is wrapped goes on further in.
        let first_lines = listed.filter(|line| !line.starts_with("   "));
        let names = first_lines.map_while(|line| line.split_whitespace().next());
        names
            .filter(|name| *name != "help")
            .map(String::from)
            .collect()
    }

    /// Checks the exit code of a command and that its output has each of the `parts`.
    #[track_caller]
    pub fn fails(&self, words: &str, code: i32, parts: &[&str]) {
        let run = self.run(words);
        let said = run.stdout + &run.stderr;
        assert_eq!(run.code, code, "pacplan {words}\n{said}");
        for part in parts {
            assert!(
                said.contains(part),
                "pacplan {words} did not say {part:?}:\n{said}"
            );
        }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy_owned(output.stdout),
            stderr: String::from_utf8_lossy_owned(output.stderr),
        }
    }
}

/// Tests that run in the background, or under `nohup`, would pass on the signals that they ignore.
#[cfg(unix)]
fn with_default_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    let reset = || {
        for signal in [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP] {
            // SAFETY: the default action runs no code of ours.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(reset) };
}

#[cfg(not(unix))]
fn with_default_signals(_: &mut Command) {}

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of the tasks and mazes that are not ours to ship.
pub fn corpus() -> PathBuf {
    std::env::var_os("PACPLAN_CORPUS")
        .expect("PACPLAN_CORPUS is not set")
        .into()
}

/// How many random cases a property test draws: `PACPLAN_CASES`, or else the `usual` number.
pub fn case_count(usual: usize) -> usize {
    std::env::var("PACPLAN_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Whether something comes true while our [`PATIENCE`] lasts.
pub fn soon(mut is_true: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_true() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
