//! Runs a child and all that it starts, on our clock, with its output capped.
//!
//! Each system has a file with the same three things: a `Tree` of processes, and two ways to wait on a pipe.

mod log;
#[cfg(unix)]
mod strays;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use log::Log;
use system::Tree;

/// Tells a program where to put its temporary files.
pub(super) const TEMP_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

const POLL: Duration = Duration::from_millis(10);
/// Between SIGTERM and SIGKILL, since some anytime planners write their best plan on the first.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    /// When the child is asked to end.
    pub deadline: Option<Instant>,
    /// When our own caller needs its answer. The child's grace is cut short to leave time for that.
    pub latest: Option<Instant>,
    /// Bytes, for each process.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

pub(super) struct Finished {
    pub ending: Ending,
    /// Stdout and stderr, in the order written.
    pub log: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// The `cause` of a failure, followed by the end of the log.
    pub fn explain(&self, cause: impl std::fmt::Display) -> String {
        const LINES: usize = 15;
        const LINE_BYTES: usize = 300;
        let last_lines = self
            .log
            .lines()
            .rev()
            .filter(|line| !line.trim().is_empty())
            .take(LINES);
        let printable = |line: &str| {
            line[..line.floor_char_boundary(LINE_BYTES)]
                .replace(|letter: char| letter.is_control(), " ")
        };
        let mut lines: Vec<String> = last_lines.map(printable).collect();
        lines.reverse();
        if lines.is_empty() {
            format!("{cause}\nIts log is empty.")
        } else {
            format!("{cause}\nThe end of its log:\n  {}", lines.join("\n  "))
        }
    }
}

/// Runs a command for as long as `goes_on` says so. However it ends, all its processes have been killed
/// when this returns. `folder` is the child's own, to be removed if our process is killed.
pub(super) fn run(
    mut command: Command,
    limits: Limits,
    folder: Option<&Path>,
    goes_on: &mut dyn FnMut() -> bool,
) -> io::Result<Finished> {
    let (pipe, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut log = Log::new(pipe);
    // The command is dropped here, and with it our copies of the pipe's writing end.
    let mut tree = Tree::spawn(command, limits.memory, folder)?;
    let ending = wait(&mut tree, &mut log, limits.deadline, goes_on)?;
    let grace = || match limits.latest {
        Some(latest) => GRACE.min(latest.saturating_duration_since(Instant::now()) * 3 / 4),
        None => GRACE,
    };
    if !matches!(ending, Ending::Exited(_)) && tree.ask_to_end() {
        log.drain(grace());
    }
    drop(tree);
    // The pipe closes when the last process is dead, unless one has escaped.
    log.drain(grace().max(POLL));
    Ok(Finished {
        ending,
        log: log.into_text(),
    })
}

fn wait(
    tree: &mut Tree,
    log: &mut Log,
    deadline: Option<Instant>,
    goes_on: &mut dyn FnMut() -> bool,
) -> io::Result<Ending> {
    // A closed pipe nearly always means that the exit is microseconds away.
    let mut pause = Duration::from_micros(20);
    loop {
        if let Some(status) = tree.try_wait()? {
            return Ok(Ending::Exited(status));
        }
        if !goes_on() {
            return Ok(Ending::Interrupted);
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Ok(Ending::TimedOut);
        }
        if log.drain(POLL) {
            thread::sleep(pause);
            pause = (2 * pause).min(POLL);
        }
    }
}
