//! The executor's side of the planner: it starts replans, hands over their routes when they are due,
//! and rests a planner that keeps failing. At most one replan is under way.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::log::{PlanningLog, Reason};
use super::planning::{Delivery, Planning};
use super::replan::{Failure, PlanCache, Planned, Replan, replan};
use crate::dice::Dice;
use crate::game::Board;
use crate::maze::Exits;
use crate::planner::Call;

/// After this many failures in a row the planner rests until the next life or level.
const MAX_FAILURES: u32 = 3;
/// Planners take their seeds as 32-bit integers.
const SEEDS: usize = 1 << 30;

/// A replan on another thread, which has the cache meanwhile.
struct Background {
    thread: JoinHandle<(Replan, PlanCache)>,
    _stop: StopOnDrop,
}

/// Stops a call that nobody waits for any more.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) struct Dispatcher {
    planning: Planning,
    /// The planner's seed, which is the same in all calls of a game.
    seed: Option<u64>,
    cache: PlanCache,
    pending: Option<Background>,
    failures_in_a_row: u32,
    pub log: PlanningLog,
}

impl Dispatcher {
    pub fn new(planning: Planning) -> Self {
        Self {
            planning,
            seed: None,
            cache: PlanCache::default(),
            pending: None,
            failures_in_a_row: 0,
            log: PlanningLog::default(),
        }
    }

    /// Whether a replan can be asked for.
    pub fn is_ready(&self) -> bool {
        self.failures_in_a_row < MAX_FAILURES && self.pending.is_none()
    }

    /// Starts a replan, and gives its plan if that is there at once.
    pub fn request(
        &mut self,
        board: Board,
        closed: Exits,
        reason: Reason,
        dice: &mut Dice,
    ) -> Option<Planned> {
        *self.log.replans.entry(reason).or_default() += 1;
        self.log.last_reason = Some(reason);
        // Drawn whatever the planner, so that the agent's later numbers do not depend on it.
        let seed = *self.seed.get_or_insert_with(|| dice.below(SEEDS) as u64);
        let call = Call {
            seed: Some(seed),
            ..Call::default()
        };
        match self.planning.delivery {
            Delivery::AtOnce => {
                let replan = replan(&self.planning, board, closed, &call, &mut self.cache);
                self.receive(replan)
            }
            Delivery::InBackground => {
                self.pending = Some(self.spawn(board, call));
                None
            }
        }
    }

    /// No way is closed, since Pac-Man will have moved on by the time that the plan comes.
    fn spawn(&mut self, board: Board, mut call: Call) -> Background {
        let stop = Arc::new(AtomicBool::new(false));
        call.stop = Some(stop.clone());
        let planning = self.planning.clone();
        let world = board.world.clone();
        let state = board.state.clone();
        let mut cache = std::mem::take(&mut self.cache);
        let thread = thread::spawn(move || {
            let board = world.board(&state);
            let replan = replan(&planning, board, Exits::NONE, &call, &mut cache);
            (replan, cache)
        });
        Background {
            thread,
            _stop: StopOnDrop(stop),
        }
    }

    /// The plan of an earlier request, if it has now arrived.
    pub fn collect(&mut self) -> Option<Planned> {
        let background = self.pending.take_if(|call| call.thread.is_finished())?;
        let (replan, cache) = background.thread.join().ok()?;
        self.cache = cache;
        self.receive(replan)
    }

    fn receive(&mut self, replan: Replan) -> Option<Planned> {
        self.log.times.push(replan.time);
        self.log.calls += replan.calls;
        self.log.reuses += replan.reuses;
        match replan.result {
            Ok(planned) => {
                self.failures_in_a_row = 0;
                return Some(planned);
            }
            Err(Failure::Interrupted) => {
                self.log.interrupted = true;
                self.failures_in_a_row = MAX_FAILURES;
            }
            Err(Failure::Other(cause)) => {
                self.log.failures += 1;
                self.log.first_failure.get_or_insert(cause);
                self.failures_in_a_row += 1;
            }
        }
        None
    }

    /// Ends the planner's rest.
    pub fn wake(&mut self) {
        self.failures_in_a_row = 0;
    }

    /// Gives up the replan that is under way.
    pub fn cancel(&mut self) {
        self.pending = None;
    }
}
