//! How much work each step of the search gets.

use crate::solver::tour::mover::Mover;

/// The other amounts are multiples of a base, which grows with the map up to a limit.
const BASE_WORK_PER_PLACE: u64 = 20_000;
const MAX_BASE_WORK: u64 = 1_000_000;
/// The search over events gets this multiple, and more for each move of the task.
const EVENT_PATIENCE: u64 = 8;
const EVENT_WORK_PER_MOVE: u64 = 200;
/// Local search has a lower base if the goals are few.
const BASE_WORK_PER_GOAL: u64 = 40_000;
/// Its usual work grows with the square of the goals, as a descent's does, and then no faster than they.
const WORK_PER_GOAL_PAIR: u64 = 100;
const MAX_WORK_PER_GOAL: u64 = 30_000;
const MAX_WORK: u64 = 200_000_000;
/// A long effort is more by half the number of goals, since general search soon settles a task with few.
const MAX_LONG_FACTOR: u64 = 100;
const PERSISTENCE: u64 = 5;
const DESPERATION: u64 = 40;

/// How long to anneal.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver::tour) enum Effort {
    /// A frame or two on a full maze of the usual size.
    Usual,
    /// For when a limit or a proof is to end the run.
    Long,
}

/// The amounts for local search all count from its start.
pub(super) struct Allowance {
    /// For the cheapest plan of a tiny task.
    pub exact: u64,
    /// For a first plan, or a proof that there is none.
    pub events: u64,
    /// After this, a plan that is nearly as cheap as the routing problem's walk will do.
    pub settling: u64,
    pub usual: u64,
    /// While there may be much to gain.
    pub persistent: u64,
    /// While there is no plan at all. It is still little beside general search.
    pub desperate: u64,
}

impl Allowance {
    pub fn new(mover: &Mover, effort: Effort) -> Self {
        let goals = mover.roles.goals.len() as u64;
        let base = (BASE_WORK_PER_PLACE * mover.place_count() as u64).min(MAX_BASE_WORK);
        let local_base = base.min(BASE_WORK_PER_GOAL * (1 + goals));
        let work_per_goal = (WORK_PER_GOAL_PAIR * goals).min(MAX_WORK_PER_GOAL);
        let usual = (local_base + goals * work_per_goal).min(MAX_WORK);
        let (settling, factor) = match effort {
            Effort::Usual => (local_base, 1),
            Effort::Long => (u64::MAX, (1 + goals / 2).min(MAX_LONG_FACTOR)),
        };
        Self {
            exact: base,
            events: EVENT_PATIENCE * base + EVENT_WORK_PER_MOVE * mover.moves.len() as u64,
            settling,
            usual: factor * usual,
            persistent: PERSISTENCE * local_base,
            desperate: DESPERATION * base,
        }
    }
}
