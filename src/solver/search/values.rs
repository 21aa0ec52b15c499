//! The numeric part of a state: a word for each variable, after the words of the facts.

use super::bits::{self, all_hold};
use crate::solver::ground::GroundTask;
use crate::solver::ground::numeric::{Comparison, ExpressionId, Numeric, VariableId, evaluate};
use crate::solver::ids::{Id, IdVec, OperatorId};
use crate::solver::rows::Rows;

pub(super) struct Values<'a> {
    task: &'a GroundTask,
    numeric: &'a Numeric,
    /// Where the values start.
    first: usize,
    readers: Rows<u32, VariableId>,
    may_fail: IdVec<OperatorId, bool>,
}

impl<'a> Values<'a> {
    pub fn new(task: &'a GroundTask, numeric: &'a Numeric) -> Self {
        Self {
            task,
            numeric,
            first: bits::words_for(task.fact_count),
            readers: numeric.readers(),
            may_fail: task
                .operators()
                .map(|operator| numeric.may_fail(operator))
                .collect(),
        }
    }

    /// Appends the initial values to the initial facts, and sets the comparisons.
    pub fn start(&self, state: &mut Vec<u64>) {
        state.extend(self.numeric.initial.iter().map(|value| value.to_bits()));
        for comparison in &self.numeric.comparisons {
            self.compare(comparison, state);
        }
    }

    /// What the numeric effects of an average operator take.
    pub fn step_work(&self) -> usize {
        let tokens = |place: &u32| {
            self.numeric.expressions[self.numeric.comparisons[*place as usize].difference].len()
        };
        let by_variable = self
            .readers
            .iter()
            .map(|readers| readers.iter().map(tokens).sum());
        let by_variable: IdVec<VariableId, usize> = by_variable.collect();
        let assignments = self.numeric.assignments.items().iter();
        let work = assignments.map(|assignment| {
            by_variable[assignment.target] + 4 * self.numeric.expressions[assignment.value].len()
        });
        work.sum::<usize>() / self.task.operator_count().max(1)
    }

    #[inline]
    fn get(&self, state: &[u64], variable: VariableId) -> f64 {
        f64::from_bits(state[self.first + variable.index()])
    }

    #[inline]
    pub fn evaluate(&self, state: &[u64], expression: ExpressionId) -> f64 {
        let tokens = &self.numeric.expressions[expression];
        evaluate(tokens, |variable| self.get(state, variable))
    }

    #[inline]
    fn compare(&self, comparison: &Comparison, state: &mut [u64]) {
        let difference = self.evaluate(state, comparison.difference);
        bits::put(
            state,
            comparison.fact,
            comparison.comparator.holds(difference, 0.0),
        );
    }

    #[inline]
    fn assign(
        &self,
        state: &[u64],
        operator: OperatorId,
        changed: impl FnMut(VariableId, f64),
    ) -> bool {
        let holds = |condition| all_hold(state, &self.task.conditions[condition]);
        self.numeric.assign(
            operator,
            holds,
            |variable| self.get(state, variable),
            changed,
        )
    }

    /// Whether an operator's numeric effects all have values.
    #[inline]
    pub fn is_defined(&self, state: &[u64], operator: OperatorId) -> bool {
        !self.may_fail[operator]
            || self.assign(state, operator, |_, _| {}) && !self.charge(state, operator).is_nan()
    }

    /// Writes the new values to `next`, and the comparisons that read them.
    pub fn apply(&self, state: &[u64], operator: OperatorId, next: &mut [u64]) {
        self.assign(state, operator, |variable, value| {
            next[self.first + variable.index()] = value.to_bits()
        });
        for assignment in &self.numeric.assignments[operator] {
            let word = self.first + assignment.target.index();
            if next[word] != state[word] {
                for &place in &self.readers[assignment.target] {
                    self.compare(&self.numeric.comparisons[place as usize], next);
                }
            }
        }
    }

    pub fn charge(&self, state: &[u64], operator: OperatorId) -> f64 {
        let holds = |condition| all_hold(state, &self.task.conditions[condition]);
        self.numeric
            .charge(operator, holds, |variable| self.get(state, variable))
    }

    pub fn final_cost(&self, state: &[u64]) -> f64 {
        let value = |cost| self.evaluate(state, cost);
        self.numeric.final_cost.map_or(0.0, value)
    }
}
