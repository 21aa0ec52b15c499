//! Ends every call in the process at once, so that none leaves a child or a folder behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

struct Calls {
    refusing: bool,
    stop_flags: Vec<Arc<AtomicBool>>,
    /// How many of the calls have a child or a folder.
    to_clean_up: usize,
}

static CALLS: Mutex<Calls> = Mutex::new(Calls {
    refusing: false,
    stop_flags: Vec::new(),
    to_clean_up: 0,
});
static CLEANED_UP: Condvar = Condvar::new();

fn calls() -> MutexGuard<'static, Calls> {
    CALLS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends all running calls, and all later ones, as [`Interrupted`](super::Outcome::Interrupted).
/// When it returns, no planner's process or temporary folder is left.
pub fn stop_all() {
    let mut calls = calls();
    calls.refusing = true;
    for flag in &calls.stop_flags {
        flag.store(true, Ordering::Relaxed);
    }
    drop(CLEANED_UP.wait_while(calls, |calls| calls.to_clean_up > 0));
}

/// A call that [`stop_all`] knows of. It must outlive the call's child and folder.
pub(super) struct Running {
    pub stop: Arc<AtomicBool>,
    cleans_up: bool,
}

impl Running {
    /// A call that has only memory, so that nobody need wait for it. `None` if it is stopped already.
    pub fn in_process(stop: Option<Arc<AtomicBool>>) -> Option<Self> {
        Self::begin(stop, false)
    }

    /// A call that is about to start a child. `None` if it is stopped already.
    pub fn with_child(stop: Option<Arc<AtomicBool>>) -> Option<Self> {
        Self::begin(stop, true)
    }

    fn begin(stop: Option<Arc<AtomicBool>>, cleans_up: bool) -> Option<Self> {
        let stop = stop.unwrap_or_default();
        let mut calls = calls();
        if calls.refusing || stop.load(Ordering::Relaxed) {
            return None;
        }
        calls.stop_flags.push(Arc::clone(&stop));
        calls.to_clean_up += usize::from(cleans_up);
        Some(Self { stop, cleans_up })
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut calls = calls();
        if let Some(place) = calls
            .stop_flags
            .iter()
            .position(|flag| Arc::ptr_eq(flag, &self.stop))
        {
            calls.stop_flags.swap_remove(place);
        }
        if self.cleans_up {
            calls.to_clean_up -= 1;
            CLEANED_UP.notify_all();
        }
    }
}
