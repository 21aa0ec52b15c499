//! The executor's side of the planner: it starts replans, hands over their routes when they are due,
//! and rests a planner that keeps failing. At most one replan is under way.

use std::panic::resume_unwind;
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

/// A replan whose result the executor has not been given yet.
enum Pending {
    /// It is done, and is held back until a tick.
    Held { replan: Box<Replan>, until: u64 },
    /// It runs on another thread, which has the cache meanwhile.
    Running(JoinHandle<(Replan, PlanCache)>, StopOnDrop),
}

impl Pending {
    fn is_due(&self, tick: u64) -> bool {
        match self {
            Self::Held { until, .. } => tick >= *until,
            Self::Running(thread, _) => thread.is_finished(),
        }
    }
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
    /// Names the agent and the game in the labels of calls.
    game: String,
    /// Breaks the planner's ties. It is the same in all calls of a game, so that plans can be reused.
    seed: Option<u64>,
    cache: PlanCache,
    pending: Option<Pending>,
    failures_in_a_row: u32,
    pub log: PlanningLog,
}

impl Dispatcher {
    pub fn new(planning: Planning, game: String) -> Self {
        Self {
            planning,
            game,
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
        dice: &Dice,
    ) -> Option<Planned> {
        *self.log.replans.entry(reason).or_default() += 1;
        self.log.last_reason = Some(reason);
        // Drawn from a copy, so that a planner that never plans leaves the agent's luck as A* has it.
        let draw = || dice.clone().split().below(SEEDS) as u64;
        let seed = *self.seed.get_or_insert_with(draw);
        let tick = board.state.ticks();
        let call = Call {
            seed: Some(seed),
            shuffle: Some(seed),
            label: Some(format!("{}-tick{tick}", self.game)),
            ..Call::default()
        };
        // No way is closed in a late plan, since Pac-Man will have moved on by the time that it comes.
        let mut solve = |closed| replan(&self.planning, board, closed, &call, &mut self.cache);
        self.pending = Some(match self.planning.delivery {
            Delivery::AtOnce => {
                let replan = solve(closed);
                return self.receive(replan);
            }
            Delivery::Delayed(ticks) => {
                let replan = solve(Exits::NONE);
                if matches!(replan.result, Err(Failure::Interrupted)) {
                    return self.receive(replan);
                }
                Pending::Held {
                    replan: Box::new(replan),
                    until: tick + u64::from(ticks),
                }
            }
            Delivery::InBackground => self.spawn(board, call),
        });
        None
    }

    fn spawn(&mut self, board: Board, mut call: Call) -> Pending {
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
        Pending::Running(thread, StopOnDrop(stop))
    }

    /// The plan of an earlier request, if it has arrived by this `tick`.
    pub fn collect(&mut self, tick: u64) -> Option<Planned> {
        let replan = match self.pending.take_if(|pending| pending.is_due(tick))? {
            Pending::Held { replan, .. } => *replan,
            Pending::Running(thread, _stop) => {
                let (replan, cache) = thread.join().unwrap_or_else(|panic| resume_unwind(panic));
                self.cache = cache;
                replan
            }
        };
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
