//! Linux and macOS: a child leads a process group of its own.

use std::io::{self, PipeReader, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::strays;

/// A child and all that it starts. They are killed when this is dropped, and also when our process dies.
pub(super) struct Tree {
    leader: Child,
    warden: Warden,
    /// In the environment of each of the processes.
    mark: String,
}

impl Tree {
    /// `folder` is removed if our process dies first.
    pub fn spawn(
        mut command: Command,
        memory: Option<u64>,
        folder: Option<&Path>,
    ) -> io::Result<Self> {
        let mark = strays::new_mark();
        command.env(strays::MARK_VARIABLE, &mark);
        let warden = Warden::spawn(&mark, folder)?;
        let line_to_warden = warden.line;
        let prepare = move || {
            announce_group(line_to_warden);
            memory.into_iter().for_each(limit_memory);
            Ok(())
        };
        // SAFETY: the closure makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        Ok(Self {
            leader: command.process_group(0).spawn()?,
            warden,
            mark,
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// Asks the processes to end. True if that can be asked on this system.
    pub fn ask_to_end(&self) -> bool {
        self.signal(libc::SIGTERM);
        true
    }

    fn signal(&self, signal: libc::c_int) {
        // SAFETY: it takes no pointers. It fails if the group is empty already, which is the usual case.
        unsafe { libc::killpg(self.leader.id() as libc::pid_t, signal) };
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.signal(libc::SIGKILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        strays::kill(&self.mark, self.warden.shell.id());
    }
}

/// A shell that waits on a pipe from us. Nothing of ours runs after a SIGKILL, but the system closes
/// the pipe, and the shell then cleans up in our place.
struct Warden {
    shell: Child,
    line: RawFd,
}

impl Warden {
    const SCRIPT: &str = r#"
        read -r group && { read -r _; kill -s KILL -- "-$group"; }
        for stray in $(command -p grep -lsF -e "$1" /proc/[0-9]*/environ); do
            stray=${stray#/proc/}
            kill -s KILL "${stray%/environ}"
        done
        [ -z "$2" ] || command -p rm -rf -- "$2""#;

    fn spawn(mark: &str, folder: Option<&Path>) -> io::Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", Self::SCRIPT, "pacplan-warden"])
            .arg(format!("{}={mark}", strays::MARK_VARIABLE))
            .args(folder)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // A signal to our whole group must not take the warden too.
            .process_group(0)
            .spawn()?;
        let line = shell.stdin.as_ref().map_or(-1, AsRawFd::as_raw_fd);
        Ok(Self { shell, line })
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}

/// The child tells the warden itself, so that there is no moment at which it runs unknown.
fn announce_group(line: RawFd) {
    let mut text = io::Cursor::new([0; 16]);
    let _ = writeln!(text, "{}", std::process::id());
    // SAFETY: the pointer is to the bytes that were just written.
    unsafe {
        libc::write(
            line,
            text.get_ref().as_ptr().cast(),
            text.position() as usize,
        )
    };
}

/// The limit is on data, not on address space, of which threads and libraries reserve far more than they use.
fn limit_memory(bytes: u64) {
    let bytes = libc::rlim_t::try_from(bytes).unwrap_or(libc::RLIM_INFINITY);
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
}

/// Whether, within the time, the pipe gets data or is closed.
pub(super) fn wait_until_readable(pipe: &PipeReader, time: Duration) -> bool {
    poll(pipe, libc::POLLIN, time)
}

pub(super) fn pause_unless_closed(pipe: &PipeReader, time: Duration) {
    poll(pipe, libc::POLLHUP, time);
}

fn poll(pipe: &PipeReader, events: libc::c_short, time: Duration) -> bool {
    let mut watched = libc::pollfd {
        fd: pipe.as_raw_fd(),
        events,
        revents: 0,
    };
    // SAFETY: the pointer is to one live `pollfd`.
    unsafe { libc::poll(&mut watched, 1, time.as_millis() as libc::c_int + 1) > 0 }
}
