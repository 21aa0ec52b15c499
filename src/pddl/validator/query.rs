//! Questions about a state that the checks of a model ask.

use std::time::Instant;

use super::state::State;
use super::{Cutoff, Simulation};
use crate::pddl::model::{Condition, Variable};
use crate::pddl::{ObjectId, Task};

/// Matches conditions against `:init`, with no derived atoms.
pub(crate) struct Query<'a>(State<'a>);

impl<'a> Query<'a> {
    pub fn new(task: &'a Task, deadline: Instant) -> Self {
        let cutoff = Cutoff {
            deadline: Some(deadline),
            stop: None,
        };
        Self(State::initial(task, cutoff))
    }

    /// Gives `found` the values of the variables that make a condition true, until it returns true. Returns whether
    /// it did.
    pub fn search(
        &self,
        variables: &[Variable],
        condition: &Condition,
        bindings: &mut [ObjectId],
        found: &mut dyn FnMut(&[ObjectId]) -> bool,
    ) -> bool {
        self.0.search(variables, condition, true, bindings, found)
    }

    /// Whether the deadline has passed, after which no answer means anything.
    pub fn has_expired(&self) -> bool {
        self.0.watch.has_expired()
    }
}

impl Simulation<'_> {
    /// Whether a condition is true now.
    pub(crate) fn satisfies(&self, condition: &Condition, bindings: &mut [ObjectId]) -> bool {
        self.state.holds(condition, bindings)
    }
}
