//! What happens at Ctrl-C, SIGTERM and SIGHUP.
//!
//! Every planner is stopped and its folder removed, the hooks of [`on_interrupt`] run, and the process
//! exits with 130. Calls on other threads meanwhile return `Outcome::Interrupted`: a command should
//! neither count nor print such a call, but return any failure or call [`exit_interrupted`]. `main`
//! calls [`finish`] whichever way a command ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};

use pacplan::pddl::Feature;
use pacplan::planner::{Answer, Call, Job, Planner};

use super::{output, progress};

const EXIT_INTERRUPTED: i32 = 130;

type Hook = Box<dyn FnOnce() + Send>;

/// The work that has a child process or a folder to clean up.
struct Running {
    stop_flags: Vec<Arc<AtomicBool>>,
    /// The process is about to exit, so nothing new may start.
    closed: bool,
}

static RUNNING: Mutex<Running> = Mutex::new(Running {
    stop_flags: Vec::new(),
    closed: false,
});
static CLEANED_UP: Condvar = Condvar::new();
static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());
static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Locks a mutex even after a panic, since what it guards must still be saved or cleaned up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, an interrupt sets its flag, and the process waits for it before it exits.
pub struct Stoppable {
    pub stop: Arc<AtomicBool>,
}

impl Stoppable {
    pub fn new(stop: Arc<AtomicBool>) -> Self {
        catch_interrupts();
        let mut running = lock(&RUNNING);
        if running.closed {
            stop.store(true, Ordering::Relaxed);
        }
        running.stop_flags.push(Arc::clone(&stop));
        Self { stop }
    }
}

impl Drop for Stoppable {
    fn drop(&mut self) {
        let flags = &mut lock(&RUNNING).stop_flags;
        if let Some(own) = flags.iter().position(|flag| Arc::ptr_eq(flag, &self.stop)) {
            flags.swap_remove(own);
        }
        CLEANED_UP.notify_all();
    }
}

/// A planner whose calls end at an interrupt. Programs run in process groups of their own, which the
/// terminal's Ctrl-C does not reach.
pub struct Interruptible(pub Arc<dyn Planner>);

impl Planner for Interruptible {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn call(&self, job: &Job, call: &Call) -> Answer {
        let running = Stoppable::new(call.stop.clone().unwrap_or_default());
        let call = Call {
            stop: Some(Arc::clone(&running.stop)),
            ..call.clone()
        };
        self.0.call(job, &call)
    }

    fn lacks(&self, features: &[Feature]) -> Option<String> {
        self.0.lacks(features)
    }

    fn optimal(&self) -> Option<Arc<dyn Planner>> {
        Some(Arc::new(Self(self.0.optimal()?)))
    }

    fn prefers_action_costs(&self) -> bool {
        self.0.prefers_action_costs()
    }

    fn uses_seed(&self) -> bool {
        self.0.uses_seed()
    }

    fn settings_text(&self) -> String {
        self.0.settings_text()
    }

    fn command(&self) -> String {
        self.0.command()
    }
}

/// Turns on the handling that the top of this file describes.
pub fn catch_interrupts() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        if let Err(error) = keeping_nohup(|| ctrlc::set_handler(|| exit_interrupted())) {
            output::note(format_args!("warning: cannot catch Ctrl-C: {error}"));
        }
    });
}

/// A long experiment under `nohup` must outlive its terminal, whatever handler `install` sets.
#[cfg(unix)]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let under_nohup = ignore_hangups() == libc::SIG_IGN;
    let result = install();
    if under_nohup {
        ignore_hangups();
    }
    result
}

#[cfg(not(unix))]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}

/// Runs `hook` before an interrupt ends the process, as to restore the screen. Later hooks run first.
pub fn on_interrupt(hook: impl FnOnce() + Send + 'static) {
    lock(&HOOKS).push(Box::new(hook));
    catch_interrupts();
}

/// Ends the process as Ctrl-C does: for `Outcome::Interrupted`, and for a terminal in raw mode, where
/// Ctrl-C is a key and not a signal.
pub fn exit_interrupted() -> ! {
    SIGNALLED.store(true, Ordering::SeqCst);
    // Held to the end, so that a second thread cannot exit while the hooks run.
    let mut hooks = lock(&HOOKS);
    stop_running_work();
    progress::stop();
    hooks.drain(..).rev().for_each(|hook| hook());
    std::process::exit(EXIT_INTERRUPTED)
}

/// Stops the planners that background threads still run. After an interrupt it does not return.
pub fn finish() {
    stop_running_work();
    if SIGNALLED.load(Ordering::SeqCst) {
        exit_interrupted();
    }
}

/// When this returns, no planner's process or temporary folder is left.
fn stop_running_work() {
    let mut running = lock(&RUNNING);
    running.closed = true;
    for flag in &running.stop_flags {
        flag.store(true, Ordering::Relaxed);
    }
    drop(CLEANED_UP.wait_while(running, |running| !running.stop_flags.is_empty()));
}
