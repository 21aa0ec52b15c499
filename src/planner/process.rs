//! Runs a child in a process group of its own, on our clock, with its output capped.
//! Everything that is particular to Unix is here.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};

/// The folder of a Python environment that holds its programs.
pub(super) const SCRIPTS: &str = "bin";

/// The log keeps its start, where parsers complain, and its end, where plans and verdicts are.
const LOG_HEAD_BYTES: usize = 1 << 20;
const LOG_TAIL_BYTES: usize = 8 << 20;

const POLL: Duration = Duration::from_millis(10);
/// Between SIGTERM and SIGKILL, since some anytime planners write their best plan on the first.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    pub time: Option<Duration>,
    /// Bytes, for each process of the group.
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

/// Runs a command. However it ends, its whole process group has been killed when this returns.
pub(super) fn run(
    mut command: Command,
    limits: Limits,
    is_stopped: &dyn Fn() -> bool,
) -> io::Result<Finished> {
    let (pipe, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    if let Some(bytes) = limits.memory {
        limit_memory(&mut command, bytes);
    }
    let mut output = Output {
        pipe,
        head: Vec::new(),
        tail: VecDeque::new(),
        dropped: 0,
    };
    let start = Instant::now();
    // The command is dropped with this statement, and with it our copies of the pipe's writing end.
    let mut group = Group(
        CommandWrap::from(command)
            .wrap(ProcessGroup::leader())
            .spawn()?,
    );

    let out_of_time = || limits.time.is_some_and(|limit| start.elapsed() >= limit);
    let ending = match group.wait_until(&mut output, || is_stopped() || out_of_time())? {
        Some(status) => Ending::Exited(status),
        None => {
            let ending = if is_stopped() {
                Ending::Interrupted
            } else {
                Ending::TimedOut
            };
            let _ = group.0.signal(libc::SIGTERM);
            output.drain(GRACE);
            ending
        }
    };
    drop(group);
    // The pipe closes when the last process is dead, unless one has left the group.
    output.drain(GRACE);
    Ok(Finished {
        ending,
        log: output.into_text(),
    })
}

/// The limit is on data, not on address space, of which threads and libraries reserve far more than they use.
fn limit_memory(command: &mut Command, bytes: u64) {
    let bytes = libc::rlim_t::try_from(bytes).unwrap_or(libc::RLIM_INFINITY);
    let lower_the_limit = move || {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: both calls get a pointer to a live `rlimit`.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_DATA, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_cur.min(bytes);
                libc::setrlimit(libc::RLIMIT_DATA, &limit);
            }
        }
        Ok(())
    };
    // SAFETY: the closure makes two system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(lower_the_limit) };
}

/// A process group, which is killed when this is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// The leader's status, or `None` if `give_up` says so first.
    fn wait_until(
        &mut self,
        output: &mut Output,
        give_up: impl Fn() -> bool,
    ) -> io::Result<Option<ExitStatus>> {
        // A closed pipe nearly always means that the exit is microseconds away.
        let mut pause = Duration::from_micros(20);
        loop {
            if let Some(status) = self.0.try_wait()? {
                return Ok(Some(status));
            }
            if give_up() {
                return Ok(None);
            }
            if output.drain(POLL) {
                thread::sleep(pause);
                pause = (2 * pause).min(POLL);
            }
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This fails when the group is empty already, which is the usual case.
        let _ = self.0.kill();
    }
}

/// A child's output, read without blocking so that a silent child cannot stop our clock.
struct Output {
    pipe: io::PipeReader,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped: usize,
}

impl Output {
    /// Takes output for a while. True as soon as the pipe is closed.
    fn drain(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        let mut buffer = [0; 1 << 16];
        while let Some(left) = time.checked_sub(start.elapsed()) {
            if !self.wait_for(libc::POLLIN, left) {
                continue;
            }
            let Ok(length @ 1..) = self.pipe.read(&mut buffer) else {
                return true;
            };
            self.push(&buffer[..length]);
            // Planners flush every line, and to wake for each one would be most of a call's overhead.
            if length < buffer.len() / 16 {
                self.wait_for(0, POLL);
            }
        }
        false
    }

    /// Whether one of the `events`, or the closing of the pipe, came within the time.
    fn wait_for(&self, events: libc::c_short, time: Duration) -> bool {
        let mut watched = libc::pollfd {
            fd: self.pipe.as_raw_fd(),
            events,
            revents: 0,
        };
        // SAFETY: the pointer is to one live `pollfd`.
        unsafe { libc::poll(&mut watched, 1, time.as_millis() as libc::c_int + 1) > 0 }
    }

    fn push(&mut self, chunk: &[u8]) {
        let (head, tail) = chunk.split_at(chunk.len().min(LOG_HEAD_BYTES - self.head.len()));
        self.head.extend(head);
        let excess = (self.tail.len() + tail.len()).saturating_sub(LOG_TAIL_BYTES);
        self.tail.drain(..excess);
        self.dropped += excess;
        self.tail.extend(tail);
    }

    fn into_text(mut self) -> String {
        if self.dropped > 0 {
            self.head
                .extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}
