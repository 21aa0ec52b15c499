//! The verdict on a plan that is not valid.

/// Why a plan is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanFault {
    /// A step cannot be applied.
    #[error("step {number}, {step}: {reason}")]
    Step {
        /// Counted from 1.
        number: usize,
        /// As it stands in the plan.
        step: String,
        /// The precondition that is false, or another cause.
        reason: String,
    },
    /// Every step applies, but a goal is false at the end.
    #[error("the goal {literal} is false at the end of the plan")]
    Goal {
        /// The part of the goal that is false.
        literal: String,
    },
    /// The plan reaches the goal, but has no cost.
    #[error("the metric is undefined at the end of the plan: {reason}")]
    Metric {
        /// The fluent that has no value, or the division by zero.
        reason: String,
    },
    /// The problem's own timed literals contradict each other.
    #[error("timed initial literals interfere {reason}")]
    Timed {
        /// When, and over what.
        reason: String,
    },
}
