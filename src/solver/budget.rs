//! The limits of a run, which every long loop polls.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Limit, Options, Outcome};
use crate::pddl::Cutoff;

/// Work between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1 << 15;

/// Within this, states and literals can be numbered in 32 bits.
const MAX_BYTES: u64 = 16 << 30;

/// The tables get the memory limit less this part of it, or less this many bytes if that is fewer.
/// The rest is for the program, and for the holes that growing tables leave in the heap: allocators
/// copy a small table when it grows, and remap a large one.
const RESERVE_PERCENT: u64 = 40;
const MAX_RESERVE: u64 = 256 << 20;

/// How fast memory is given back to the system. A run ends early enough to do that in time.
const FREED_PER_MILLISECOND: u64 = 8 << 20;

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
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    work: u64,
    next_poll: u64,
    work_limit: u64,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    usable_bytes: u64,
    free_bytes: u64,
    /// What was last found to fit beside the bytes that are held.
    passing_bytes: Cell<u64>,
    reached: Option<Limit>,
}

impl Budget {
    /// Starts the clock.
    pub fn new(options: &Options) -> Self {
        let limit = options.memory_limit.min(MAX_BYTES);
        let usable_bytes = limit - (limit * RESERVE_PERCENT / 100).min(MAX_RESERVE);
        Self {
            work: 0,
            next_poll: 0,
            work_limit: options.work_limit.unwrap_or(u64::MAX),
            deadline: options
                .time_limit
                .and_then(|limit| Instant::now().checked_add(limit)),
            stop: options.stop.clone(),
            usable_bytes,
            free_bytes: usable_bytes,
            passing_bytes: Cell::new(0),
            reached: None,
        }
    }

    /// The work spent so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn work_left(&self) -> u64 {
        self.work_limit.saturating_sub(self.work)
    }

    pub fn free_bytes(&self) -> usize {
        self.free_bytes as usize
    }

    /// The deadline and the stop flag, for the validator.
    pub fn cutoff(&self) -> Cutoff {
        Cutoff {
            deadline: self.deadline,
            stop: self.stop.clone(),
        }
    }

    /// Runs a part of the job on at most `work`, and takes back the memory that it held.
    pub fn lend<T>(&mut self, work: u64, part: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = self.clone();
        loan.work_limit = self.work_limit.min(self.work.saturating_add(work));
        loan.next_poll = 0;
        let result = part(&mut loan);
        self.work = loan.work;
        self.next_poll = 0;
        if loan.reached != Some(Limit::Work) || self.work > self.work_limit {
            self.reached = loan.reached;
        }
        result
    }

    /// The limit that has ended the run, if any. The stop flag is none.
    pub fn reached(&self) -> Option<Limit> {
        self.reached
    }

    /// Records why the search for a better plan ended. Work and time record themselves.
    pub fn note(&mut self, limit: Exhausted) {
        if limit == Exhausted::Memory {
            self.reached = Some(Limit::Memory);
        }
    }

    /// Counts steps of an inner loop. Cheap enough to call for each one. Once it has failed, it always fails.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.work += work as u64;
        if self.work < self.next_poll {
            Ok(())
        } else {
            self.check()
        }
    }

    /// As [`Self::spend`], for steps whose work is counted elsewhere in one sum.
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.next_poll = self.next_poll.saturating_sub(steps as u64);
        self.spend(0)
    }

    /// Looks at the work, the stop flag and the clock.
    #[cold]
    pub fn check(&mut self) -> Result<(), Exhausted> {
        self.next_poll = 0;
        if self.work > self.work_limit {
            self.reached = Some(Limit::Work);
            return Err(Exhausted::Work);
        }
        let stop = self.stop.as_ref();
        if stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) || crate::cancel::is_requested() {
            return Err(Exhausted::Time);
        }
        if self.reached == Some(Limit::Time)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() + self.time_to_free() >= deadline)
        {
            self.reached = Some(Limit::Time);
            return Err(Exhausted::Time);
        }
        self.next_poll = (self.work + POLL_INTERVAL).min(self.work_limit);
        Ok(())
    }

    fn time_to_free(&self) -> Duration {
        let bytes = self.usable_bytes - self.free_bytes + self.passing_bytes.get();
        Duration::from_millis(bytes / FREED_PER_MILLISECOND)
    }

    /// Checks that `bytes` fit beside what is held.
    #[inline]
    pub fn fits(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes as u64 > self.free_bytes {
            return Err(Exhausted::Memory);
        }
        self.passing_bytes.set(bytes as u64);
        Ok(())
    }

    /// Takes `bytes` for the rest of the run.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.fits(bytes)?;
        self.free_bytes -= self.passing_bytes.take();
        Ok(())
    }
}
