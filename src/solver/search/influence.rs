//! Relevance through numbers: an operator may help if it changes a variable that matters.

use crate::solver::ground::numeric::{ExpressionId, Numeric, VariableId, variables};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::rows::Rows;

pub(super) struct Influence<'a> {
    task: &'a GroundTask,
    numeric: &'a Numeric,
    writers: Rows<OperatorId, VariableId>,
    matters: IdVec<VariableId, bool>,
    /// The helpful operators whose numeric effects have been followed.
    is_followed: IdVec<OperatorId, bool>,
    operators: Vec<OperatorId>,
}

impl<'a> Influence<'a> {
    pub fn new(
        task: &'a GroundTask,
        numeric: &'a Numeric,
        usable: &IdVec<OperatorId, bool>,
    ) -> Self {
        let usable = task.operators().filter(|&operator| usable[operator]);
        let writes = usable.clone().flat_map(|operator| {
            numeric.assignments[operator]
                .iter()
                .map(move |assignment| (assignment.target, operator))
        });
        // Under a general metric, any step with a charge may be worth taking for that alone.
        let rewarding = usable.filter(|&operator| {
            numeric.final_cost.is_some() && !numeric.charges[operator].is_empty()
        });
        let mut influence = Self {
            task,
            numeric,
            writers: Rows::grouped(numeric.initial.len(), writes),
            matters: IdVec::filled(numeric.initial.len(), false),
            is_followed: IdVec::filled(task.operator_count(), false),
            operators: rewarding.collect(),
        };
        if let Some(final_cost) = numeric.final_cost {
            influence.read(final_cost);
        }
        influence
    }

    fn mark(&mut self, variable: VariableId) {
        if !std::mem::replace(&mut self.matters[variable], true) {
            self.operators.extend(&self.writers[variable]);
        }
    }

    fn read(&mut self, expression: ExpressionId) {
        variables(&self.numeric.expressions[expression]).for_each(|variable| self.mark(variable));
    }

    /// Marks the operators that the relevant comparisons and the helpful operators depend on, and
    /// lists the literals that those need. Returns whether it found anything new.
    pub fn spread(
        &mut self,
        relevant: &IdVec<Literal, bool>,
        helpful: &mut IdVec<OperatorId, bool>,
        pending: &mut Vec<Literal>,
    ) -> bool {
        let Self { task, numeric, .. } = *self;
        for comparison in &numeric.comparisons {
            let literal = Literal::new(comparison.fact, true);
            if relevant[literal] || relevant[!literal] {
                self.read(comparison.difference);
            }
        }
        self.operators.extend(
            task.operators()
                .filter(|&operator| helpful[operator] && !self.is_followed[operator]),
        );
        while let Some(operator) = self.operators.pop() {
            if std::mem::replace(&mut self.is_followed[operator], true) {
                continue;
            }
            helpful[operator] = true;
            pending.extend(&task.preconditions[operator]);
            let assignments = &numeric.assignments[operator];
            let effects = assignments
                .iter()
                .map(|assignment| (assignment.condition, assignment.value));
            let charges = numeric.charges[operator]
                .iter()
                .map(|charge| (charge.condition, charge.value));
            for (condition, value) in effects.chain(charges) {
                let literals = task.condition(condition);
                pending.extend(literals.iter().flat_map(|&literal| [literal, !literal]));
                self.read(value);
            }
            if numeric.may_fail(operator) {
                assignments
                    .iter()
                    .for_each(|assignment| self.mark(assignment.target));
            }
        }
        !pending.is_empty()
    }
}
