//! The types and functions of a task, for writing it out again.
#![allow(dead_code, reason = "the PDDL writer is its only user")]

use super::model::TypeId;
use super::numeric::Metric;
use super::{Relation, Task};

impl Task {
    /// Every type, from `object` on. Those that stand for an `either` are among them.
    pub(crate) fn types(&self) -> impl Iterator<Item = (TypeId, &str)> {
        (0..).map(TypeId).zip(self.universe.types.iter())
    }

    /// The name and the arity of each function.
    pub(crate) fn function_signatures(&self) -> impl Iterator<Item = (&str, usize)> {
        let symbols = &self.domain().symbols;
        let arities = symbols
            .functions
            .iter()
            .map(|function| function.parameters.len());
        symbols.function_names.iter().zip(arities)
    }

    /// The arguments for which a function has a value at the start, and those values.
    pub(crate) fn function_values(&self, function: usize) -> (&Relation, &[f64]) {
        let values = &self.values[function];
        (&values.defined, &values.numbers)
    }

    /// Whether the metric is `total-cost`.
    pub(crate) fn minimizes_total_cost(&self) -> bool {
        matches!(self.metric, Metric::TotalCost)
    }
}
