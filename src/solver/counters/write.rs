//! Writes the classical task, once the values and the cases are known.

use super::{CASE_WORK, Case, Change, Compiler};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::numeric::{self, VariableId};
use crate::solver::ground::{
    Axiom, Conditional, GroundTask, Literal, Rewritten, normalise, normalise_effects,
};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId};

impl Compiler<'_> {
    /// The facts for values come after the basic facts, and the derived facts after them.
    fn value_fact(&self, variable: VariableId, place: usize) -> FactId {
        let earlier: usize = self
            .values
            .iter()
            .take(variable.index())
            .map(Vec::len)
            .sum();
        FactId::new(self.task.basic_count + earlier + place)
    }

    /// Renumbers a conjunction that no case settles. `None` if it cannot hold.
    fn by_values(
        &self,
        literals: &[Literal],
        rename: impl Fn(Literal) -> Literal,
    ) -> Option<Vec<Literal>> {
        let mut result = Vec::new();
        for &literal in literals {
            let Some(comparison) = self.comparisons[literal.fact()] else {
                result.push(rename(literal));
                continue;
            };
            let holds = |value: f64| {
                let difference =
                    numeric::evaluate(&self.numeric.expressions[comparison.difference], |_| value);
                comparison.comparator.holds(difference, 0.0) == literal.is_positive()
            };
            let Some(variable) = self.read_by(literal).next() else {
                holds(0.0).then_some(())?;
                continue;
            };
            let values = &self.values[variable];
            let (passing, failing): (Vec<usize>, Vec<usize>) =
                (0..values.len()).partition(|&place| holds(values[place]));
            match passing[..] {
                [only] => result.push(Literal::new(self.value_fact(variable, only), true)),
                _ => result.extend(
                    failing
                        .iter()
                        .map(|&place| Literal::new(self.value_fact(variable, place), false)),
                ),
            }
        }
        normalise(&mut result).then_some(result)
    }

    pub(super) fn write(mut self, budget: &mut Budget) -> Result<Option<Rewritten>, Exhausted> {
        let task = self.task;
        let mut initial = task.initial.clone();
        for values in self.values.iter() {
            initial.extend((0..values.len()).map(|place| place == 0));
        }
        let mut small = GroundTask {
            fact_count: initial.len(),
            basic_count: initial.len(),
            initial,
            ..GroundTask::default()
        };
        let mut numbers: IdVec<FactId, FactId> = task.facts().collect();
        for fact in task
            .facts()
            .skip(task.basic_count)
            .filter(|&fact| self.comparisons[fact].is_none())
        {
            numbers[fact] = FactId::new(small.fact_count);
            small.fact_count += 1;
        }
        let rename =
            |literal: Literal| Literal::new(numbers[literal.fact()], literal.is_positive());
        let Some(goal) = self.by_values(&task.goal, rename) else {
            return Ok(None);
        };
        small.goal = goal;
        for axiom in &task.axioms {
            if let Some(body) = self.by_values(&task.conditions[axiom.body], rename) {
                budget.spend(body.len())?;
                small.axioms.push(Axiom {
                    head: numbers[axiom.head],
                    body: small.conditions.add(body),
                    layer: axiom.layer,
                });
            }
        }
        self.cases.sort_by_key(|case| case.operator);
        let mut draft = Draft::default();
        for case in &self.cases {
            budget.spend(CASE_WORK + task.conditional[case.operator].len())?;
            budget.fits(small.bytes())?;
            self.write_operator(case, rename, &mut draft, &mut small);
        }
        let origins: IdVec<OperatorId, OperatorId> =
            self.cases.iter().map(|case| case.operator).collect();
        budget.hold(small.bytes() + origins.bytes())?;
        Ok(Some(Rewritten {
            task: small,
            origins,
        }))
    }

    fn write_operator(
        &self,
        case: &Case,
        rename: impl Fn(Literal) -> Literal,
        draft: &mut Draft,
        small: &mut GroundTask,
    ) {
        let task = self.task;
        let operator = case.operator;
        let Draft {
            preconditions,
            effects,
            conditional,
        } = draft;
        let is_open = |literal: &&Literal| self.truth(case, **literal).is_none();
        preconditions.extend(
            task.preconditions[operator]
                .iter()
                .filter(is_open)
                .map(|&literal| rename(literal)),
        );
        for (place, &fact) in self.deciding[operator].iter().enumerate() {
            preconditions.push(rename(Literal::new(fact, case.choice >> place & 1 == 1)));
        }
        effects.extend(&task.effects[operator]);
        for &variable in &self.touched[operator] {
            let Change { before, after } = case.changes[variable.index()];
            let old = Literal::new(self.value_fact(variable, before.into()), true);
            preconditions.push(old);
            if after != before {
                effects.extend([
                    !old,
                    Literal::new(self.value_fact(variable, after.into()), true),
                ]);
            }
        }
        for group in
            task.conditional[operator].chunk_by(|one, other| one.condition == other.condition)
        {
            let literals = &task.conditions[group[0].condition];
            if !self.may_hold(case, literals) {
                continue;
            }
            let mut open = literals
                .iter()
                .filter(is_open)
                .map(|&literal| rename(literal))
                .peekable();
            if open.peek().is_none() {
                effects.extend(group.iter().map(|change| change.effect));
            } else {
                let condition = small.conditions.add(open);
                conditional.extend(group.iter().map(|&change| Conditional {
                    condition,
                    ..change
                }));
            }
        }
        preconditions.sort_unstable();
        normalise_effects(effects);
        small.preconditions.push(preconditions.drain(..));
        small.effects.push(effects.drain(..));
        small.conditional.push(conditional.drain(..));
        small.costs.push(task.costs[operator]);
    }
}

/// The parts of the operator that is being written.
#[derive(Default)]
struct Draft {
    preconditions: Vec<Literal>,
    effects: Vec<Literal>,
    conditional: Vec<Conditional>,
}
