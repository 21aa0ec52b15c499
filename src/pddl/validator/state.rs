//! A state as sets of atoms and values of fluents, and the meaning of conditions in it.

use std::borrow::Cow;

use super::cutoff::{Cutoff, Watch};
use super::table::Table;
use crate::pddl::model::{Condition, Junctor, Literal, values, with_stack};
use crate::pddl::numeric::{Comparison, Expression};
use crate::pddl::task::Values;
use crate::pddl::{ObjectId, Task};

/// Hides the derived atoms of one layer from some rank on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Horizon {
    pub layer: u32,
    pub rank: u64,
}

#[derive(Clone, Debug)]
pub(super) struct State<'a> {
    pub task: &'a Task,
    /// By predicate.
    pub tables: Vec<Table<'a>>,
    /// By function. The task's own until the first change.
    pub values: Vec<Cow<'a, Values>>,
    /// What `?duration` stands for.
    pub duration: f64,
    /// What `total-time` stands for.
    pub total_time: f64,
    pub horizon: Option<Horizon>,
    pub watch: Watch,
}

impl<'a> State<'a> {
    /// With no derived atoms yet.
    pub fn initial(task: &'a Task, cutoff: Cutoff) -> Self {
        Self {
            task,
            tables: task.init.iter().map(Table::new).collect(),
            values: task.values.iter().map(Cow::Borrowed).collect(),
            duration: 0.0,
            total_time: 0.0,
            horizon: None,
            watch: Watch::new(cutoff),
        }
    }

    #[inline(always)]
    pub fn literal_holds(&self, literal: &Literal, bindings: &[ObjectId]) -> bool {
        let table = &self.tables[literal.predicate.index()];
        let is_hidden = |row: u32| {
            self.horizon.is_some_and(|Horizon { layer, rank }| {
                self.task.domain().layer(literal.predicate) == Some(layer)
                    && table.ranks[row as usize] >= rank
            })
        };
        let row = table.rows().find(values(&literal.terms, bindings));
        row.is_some_and(|row| !is_hidden(row)) == literal.positive
    }

    /// The value of an expression, unless it is undefined.
    pub fn evaluate(&self, expression: &Expression, bindings: &[ObjectId]) -> Option<f64> {
        expression.evaluate(&|leaf| match leaf {
            Expression::Fluent(fluent) => {
                self.values[fluent.function.index()].get(values(&fluent.terms, bindings))
            }
            Expression::Duration => Some(self.duration),
            _ => Some(self.total_time),
        })
    }

    fn comparison_holds(&self, comparison: &Comparison, bindings: &[ObjectId]) -> bool {
        let left = self.evaluate(&comparison.left, bindings);
        let right = self.evaluate(&comparison.right, bindings);
        left.zip(right)
            .is_some_and(|(left, right)| comparison.comparator.holds(left, right))
    }

    /// The slots of quantified variables must be unbound, and are left so.
    pub fn holds(&self, condition: &Condition, bindings: &mut [ObjectId]) -> bool {
        match condition {
            Condition::Literal(literal) => self.literal_holds(literal, bindings),
            Condition::Equal {
                terms: [left, right],
                positive,
            } => (left.value(bindings) == right.value(bindings)) == *positive,
            Condition::Compare(comparison) => self.comparison_holds(comparison, bindings),
            Condition::Junction(junctor, parts) if parts.is_empty() => *junctor == Junctor::All,
            Condition::Junction(Junctor::All, parts) => {
                // Most parts are literals, which need neither a call nor more stack.
                parts.iter().all(|part| match part {
                    Condition::Literal(literal) => self.literal_holds(literal, bindings),
                    _ => with_stack(|| self.holds(part, bindings)),
                })
            }
            Condition::Junction(Junctor::Any, parts) => {
                with_stack(|| parts.iter().any(|part| self.holds(part, bindings)))
            }
            Condition::Quantified(junctor, variables, body) => with_stack(|| {
                // A witness decides `exists`, and a counterexample decides `forall`.
                let exists = *junctor == Junctor::Any;
                self.search(variables, body, exists, bindings, &mut |_| true) == exists
            }),
        }
    }
}
