//! The ways in which a call can end. Each has a name, so that a timeout never counts as a proof.

use std::fmt;

use crate::pddl::{Cost, Plan};

/// A plan that the validator has accepted.
#[derive(Clone, Debug)]
pub struct Found {
    /// The steps.
    pub plan: Plan,
    /// As the validator counts it, whatever the planner said.
    pub cost: Cost,
    /// No plan costs less. It equals the cost when the plan is proved optimal.
    pub lower_bound: Cost,
}

/// How a call ended. The texts give the cause and, for an external planner, the end of its log.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// There is a valid plan.
    Solved(Found),
    /// The planner proved that there is no plan.
    Unsolvable,
    /// The planner stopped with neither a plan nor a proof.
    GaveUp,
    /// The time limit came before any plan.
    TimedOut,
    /// The memory limit came before any plan.
    OutOfMemory,
    /// The planner cannot take this task or this search.
    Unsupported(String),
    /// The planner failed, or ended without saying why.
    Crashed(String),
    /// The planner returned something that is not a plan for the task.
    InvalidPlan(String),
    /// [`stop_all`](super::stop_all) or the call's own stop flag ended it.
    Interrupted,
}

impl Outcome {
    /// A fixed name, for records.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::GaveUp => "gave-up",
            Self::TimedOut => "timed-out",
            Self::OutOfMemory => "out-of-memory",
            Self::Unsupported(_) => "unsupported",
            Self::Crashed(_) => "crashed",
            Self::InvalidPlan(_) => "invalid-plan",
            Self::Interrupted => "interrupted",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Solved(found) => write!(f, "solved at cost {}", found.cost),
            Self::Unsolvable => f.write_str("the task is unsolvable"),
            Self::GaveUp => {
                f.write_str("the planner gave up with no plan, and no proof that there is none")
            }
            Self::TimedOut => f.write_str("the planner timed out: no plan within the time limit"),
            Self::OutOfMemory => {
                f.write_str("the planner ran out of memory: no plan within the memory limit")
            }
            Self::Unsupported(why) => write!(f, "unsupported: {why}"),
            Self::Crashed(why) => write!(f, "the planner crashed: {why}"),
            Self::InvalidPlan(why) => write!(f, "the planner returned an invalid plan: {why}"),
            Self::Interrupted => f.write_str("the planner was interrupted"),
        }
    }
}
