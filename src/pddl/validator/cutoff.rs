//! Ends a validation that takes too long. One quantifier can take longer than any limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use crate::cancel;

/// When to give up. The default is never.
#[derive(Clone, Debug, Default)]
pub struct Cutoff {
    /// Give up at this time.
    pub deadline: Option<Instant>,
    /// Give up once another thread sets this, or this thread's [`cancel::scope`] is to end.
    pub stop: Option<Arc<AtomicBool>>,
}

/// Polls a cutoff. Once it has expired every loop ends at once, and the answers mean nothing.
#[derive(Debug, Default)]
pub(super) struct Watch {
    cutoff: Cutoff,
    // Atomic only so that a simulation can be shared between threads.
    ticks: AtomicU32,
    expired: AtomicBool,
}

impl Clone for Watch {
    fn clone(&self) -> Self {
        Self::new(self.cutoff.clone())
    }
}

impl Watch {
    /// Ticks between two looks at the clock. A validation that needs fewer always ends with its verdict.
    const POLL_INTERVAL: u32 = 1024;

    pub fn new(cutoff: Cutoff) -> Self {
        Self {
            cutoff,
            ..Self::default()
        }
    }

    /// Counts a turn of a loop, and says whether to end the loop.
    #[inline]
    pub fn tick(&self) -> bool {
        let ticks = self.ticks.load(Relaxed).wrapping_add(1);
        self.ticks.store(ticks, Relaxed);
        if ticks.is_multiple_of(Self::POLL_INTERVAL) {
            self.poll();
        }
        self.has_expired()
    }

    pub fn has_expired(&self) -> bool {
        self.expired.load(Relaxed)
    }

    #[cold]
    fn poll(&self) {
        let Cutoff { deadline, stop } = &self.cutoff;
        let is_stopped =
            (stop.as_ref()).is_some_and(|stop| stop.load(Relaxed) || cancel::is_requested());
        if is_stopped || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.expired.store(true, Relaxed);
        }
    }
}
