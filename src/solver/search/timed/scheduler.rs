//! What a search needs to know about time.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::OperatorId;

/// When an operator can happen, as far as is known before the search.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The earliest and the latest time at which it can start.
    pub release: f64,
    pub deadline: f64,
    /// How long it is from its preconditions to its effects.
    pub duration: f64,
}

/// When a scheduled operator happens.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: f64,
    pub end: f64,
}

/// Gives times to sequences of operators, and keeps the best plan.
pub(crate) trait Scheduler {
    /// Schedules a sequence, and returns whether it fits. It is quick for one that begins as the last one did.
    fn follow(&mut self, operators: &[OperatorId], budget: &mut Budget) -> Result<bool, Exhausted>;

    /// Lists the spans of the sequence that was last followed, and returns its makespan.
    fn spans(&self, spans: &mut Vec<Span>) -> f64;

    /// Offers that sequence as a plan, and returns whether it is as good as the best so far.
    fn offer(&mut self, budget: &mut Budget) -> Result<bool, Exhausted>;

    fn best_makespan(&self) -> Option<f64>;
}
