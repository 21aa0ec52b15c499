//! The limits of a run, which every long loop polls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::{Options, Outcome};

/// Work between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1 << 15;

/// Within this, states and literals can be numbered in 32 bits.
const MAX_BYTES: u64 = 16 << 30;

/// The limit that ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exhausted {
    Work,
    Time,
    Memory,
}

impl From<Exhausted> for Outcome {
    fn from(limit: Exhausted) -> Self {
        match limit {
            Exhausted::Work => Self::GaveUp,
            Exhausted::Time => Self::TimedOut,
            Exhausted::Memory => Self::OutOfMemory,
        }
    }
}

/// Counts work and memory. Memory is what the solver's own tables hold, so that runs on other threads do not count.
#[derive(Debug)]
pub(crate) struct Budget {
    work: u64,
    next_poll: u64,
    work_limit: u64,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    free_bytes: u64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(options: &Options) -> Self {
        Self {
            work: 0,
            next_poll: 0,
            work_limit: options.work_limit.unwrap_or(u64::MAX),
            deadline: options
                .time_limit
                .and_then(|limit| Instant::now().checked_add(limit)),
            stop: options.stop.clone(),
            free_bytes: options.memory_limit.min(MAX_BYTES),
        }
    }

    /// The work spent so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts steps of an inner loop. Cheap enough to call for each one. Once it has failed, it always fails.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.work += work as u64;
        if self.work < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Exhausted> {
        if self.work > self.work_limit {
            return Err(Exhausted::Work);
        }
        let stopped = self
            .stop
            .as_ref()
            .is_some_and(|stop| stop.load(Ordering::Relaxed));
        if stopped
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Exhausted::Time);
        }
        self.next_poll = (self.work + POLL_INTERVAL).min(self.work_limit);
        Ok(())
    }

    /// Checks that `bytes` fit beside what is held.
    #[inline]
    pub fn fits(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes as u64 <= self.free_bytes {
            Ok(())
        } else {
            Err(Exhausted::Memory)
        }
    }

    /// Takes `bytes` for the rest of the run.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.fits(bytes)?;
        self.free_bytes -= bytes as u64;
        Ok(())
    }
}
