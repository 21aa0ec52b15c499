//! Drops the operators that can never apply or never help, and the facts that never change or never matter.

use super::influence::Influence;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::numeric::{Assignment, Charge, Comparison, Numeric};
use crate::solver::ground::{Axiom, Conditional, GroundTask, Literal, Rewritten};
use crate::solver::ids::{ConditionId, FactId, Id, IdVec, OperatorId, Packed};
use crate::solver::rows::Rows;

/// Each pass follows one more link of a chain of operators that enable only each other.
const PASSES: usize = 4;

/// By literal: false only if it can never hold.
struct Possible(IdVec<Literal, bool>);

impl Possible {
    fn new(
        task: &GroundTask,
        usable: &mut IdVec<OperatorId, bool>,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let mut possible = Self(IdVec::filled(2 * task.fact_count, true));
        for _ in 0..PASSES {
            budget.tick(task.bytes())?;
            let mut next = IdVec::filled(2 * task.fact_count, false);
            task.facts().for_each(|fact| {
                next[Literal::new(fact, task.initial.get(fact) == Some(&true))] = true
            });
            for operator in task.operators().filter(|&operator| usable[operator]) {
                task.effects[operator]
                    .iter()
                    .for_each(|&effect| next[effect] = true);
                possible
                    .conditional(task, operator)
                    .for_each(|change| next[change.effect] = true);
            }
            possible
                .axioms(task)
                .for_each(|axiom| next[Literal::new(axiom.head, true)] = true);
            for comparison in task.numeric.iter().flat_map(|numeric| &numeric.comparisons) {
                next[Literal::new(comparison.fact, true)] = true;
            }
            if next == possible.0 {
                break;
            }
            possible.0 = next;
            usable
                .iter_mut()
                .zip(task.preconditions.iter())
                .for_each(|(usable, preconditions)| *usable &= possible.all(preconditions));
        }
        Ok(possible)
    }

    fn all(&self, literals: &[Literal]) -> bool {
        literals.iter().all(|&literal| self.0[literal])
    }

    fn varies(&self, literal: Literal) -> bool {
        self.all(&[literal, !literal])
    }

    fn conditional<'a>(
        &'a self,
        task: &'a GroundTask,
        operator: OperatorId,
    ) -> impl Iterator<Item = &'a Conditional> + Clone {
        task.conditional[operator]
            .iter()
            .filter(|change| self.all(&task.conditions[change.condition]))
    }

    fn axioms<'a>(&'a self, task: &'a GroundTask) -> impl Iterator<Item = &'a Axiom> + Clone {
        task.axioms
            .iter()
            .filter(|axiom| self.all(&task.conditions[axiom.body]))
    }
}

/// What a literal's relevance spreads to.
#[derive(Clone, Copy, Default)]
struct Cause {
    /// An operator that makes it true.
    operator: Packed<OperatorId>,
    /// Conditions that matter either way.
    condition: Packed<ConditionId>,
}

fn causes(
    task: &GroundTask,
    possible: &Possible,
    usable: &IdVec<OperatorId, bool>,
) -> Rows<Cause, Literal> {
    let mut causes = Vec::with_capacity(task.effects.items().len());
    let mut add = |literal, operator, condition| {
        causes.push((
            literal,
            Cause {
                operator,
                condition,
            },
        ))
    };
    for operator in task.operators().filter(|&operator| usable[operator]) {
        for &effect in &task.effects[operator] {
            if task.preconditions[operator].binary_search(&effect).is_err() {
                add(effect, operator.into(), Packed::NONE);
            }
        }
        for &Conditional { condition, effect } in possible.conditional(task, operator) {
            add(effect, operator.into(), condition.into());
            add(!effect, Packed::NONE, condition.into());
        }
    }
    for axiom in possible.axioms(task) {
        for positive in [true, false] {
            add(
                Literal::new(axiom.head, positive),
                Packed::NONE,
                axiom.body.into(),
            );
        }
    }
    Rows::grouped(2 * task.fact_count, causes.iter().copied())
}

/// Which operators can help to reach the goal, and which literals matter to it.
type Relevance = (IdVec<OperatorId, bool>, IdVec<Literal, bool>);

fn relevance(
    task: &GroundTask,
    possible: &Possible,
    usable: &IdVec<OperatorId, bool>,
    budget: &mut Budget,
) -> Result<Relevance, Exhausted> {
    let causes = causes(task, possible, usable);
    let mut helpful = IdVec::filled(usable.len(), false);
    let mut relevant = IdVec::filled(2 * task.fact_count, false);
    let mut pending = task.goal.clone();
    let mut influence = task
        .numeric
        .as_ref()
        .map(|numeric| Influence::new(task, numeric, usable));
    loop {
        let Some(literal) = pending.pop() else {
            budget.tick(helpful.len())?;
            if influence
                .as_mut()
                .is_some_and(|influence| influence.spread(&relevant, &mut helpful, &mut pending))
            {
                continue;
            }
            break;
        };
        if !possible.varies(literal) || std::mem::replace(&mut relevant[literal], true) {
            continue;
        }
        let is_new = |&literal: &Literal| !relevant[literal];
        for &Cause {
            operator,
            condition,
        } in &causes[literal]
        {
            if let Some(operator) = operator.get()
                && !std::mem::replace(&mut helpful[operator], true)
            {
                pending.extend(task.preconditions[operator].iter().copied().filter(is_new));
            }
            if let Some(condition) = condition.get() {
                pending.extend(
                    task.conditions[condition]
                        .iter()
                        .flat_map(|&literal| [literal, !literal])
                        .filter(is_new),
                );
            }
        }
    }
    Ok((helpful, relevant))
}

/// A smaller task with the same cheapest plans, or `None` if a goal can never hold.
pub(super) fn simplify(
    task: &GroundTask,
    budget: &mut Budget,
) -> Result<Option<Rewritten>, Exhausted> {
    let mut usable = IdVec::filled(task.operator_count(), true);
    let possible = Possible::new(task, &mut usable, budget)?;
    if !possible.all(&task.goal) {
        return Ok(None);
    }
    let (helpful, relevant) = relevance(task, &possible, &usable, budget)?;
    let mut small = GroundTask::default();
    let mut numbers = IdVec::filled(task.fact_count, Packed::NONE);
    let is_relevant =
        |fact: FactId| relevant[Literal::new(fact, true)] || relevant[Literal::new(fact, false)];
    for fact in task.facts().filter(|&fact| is_relevant(fact)) {
        numbers[fact] = FactId::new(small.fact_count).into();
        small.fact_count += 1;
        small.initial.extend(task.initial.get(fact));
    }
    small.basic_count = small.initial.len();
    let rename = |literal: &Literal| {
        Some(Literal::new(
            numbers[literal.fact()].get()?,
            literal.is_positive(),
        ))
    };
    small.goal = task.goal.iter().filter_map(rename).collect();

    let origins: IdVec<OperatorId, OperatorId> = task
        .operators()
        .filter(|&operator| helpful[operator])
        .collect();
    let mut conditional = Vec::new();
    for &operator in origins.iter() {
        budget.tick(1 + task.effects[operator].len() + task.conditional[operator].len())?;
        let mut stored = None;
        for change in possible.conditional(task, operator) {
            let Some(effect) = rename(&change.effect) else {
                continue;
            };
            if stored.replace(change.condition) != Some(change.condition) {
                small
                    .conditions
                    .push(task.conditions[change.condition].iter().filter_map(rename));
            }
            conditional.push(Conditional {
                condition: ConditionId::new(small.conditions.len() - 1),
                effect,
            });
        }
        // An add that repeats a precondition still overrides a conditional delete.
        let matters = |effect: &&Literal| {
            !conditional.is_empty() || task.preconditions[operator].binary_search(effect).is_err()
        };
        small.effects.push(
            task.effects[operator]
                .iter()
                .filter(matters)
                .filter_map(rename),
        );
        small
            .preconditions
            .push(task.preconditions[operator].iter().filter_map(rename));
        small.conditional.push(conditional.drain(..));
        small.costs.push(task.costs[operator]);
    }
    for axiom in possible.axioms(task) {
        if let Some(head) = numbers[axiom.head].get() {
            let body = task.conditions[axiom.body].iter().filter_map(rename);
            small.axioms.push(Axiom {
                head,
                body: small.conditions.add(body),
                layer: axiom.layer,
            });
        }
    }
    if let Some(numeric) = &task.numeric {
        let mut kept = Numeric {
            initial: numeric.initial.clone(),
            expressions: numeric.expressions.clone(),
            final_cost: numeric.final_cost,
            ..Numeric::default()
        };
        for &comparison in &numeric.comparisons {
            kept.comparisons.extend(
                numbers[comparison.fact]
                    .get()
                    .map(|fact| Comparison { fact, ..comparison }),
            );
        }
        // The new condition of a numeric effect, unless it can never happen.
        let mut copy = |condition: Packed<ConditionId>| match condition.get() {
            None => Some(Packed::NONE),
            Some(condition) => {
                let literals = &task.conditions[condition];
                possible.all(literals).then(|| {
                    small
                        .conditions
                        .add(literals.iter().filter_map(rename))
                        .into()
                })
            }
        };
        for &operator in origins.iter() {
            let assignments = numeric.assignments[operator].iter();
            kept.assignments.push(assignments.filter_map(|&assignment| {
                Some(Assignment {
                    condition: copy(assignment.condition)?,
                    ..assignment
                })
            }));
            let charges = numeric.charges[operator].iter();
            kept.charges.push(charges.filter_map(|&charge| {
                Some(Charge {
                    condition: copy(charge.condition)?,
                    ..charge
                })
            }));
        }
        small.numeric = Some(kept);
    }
    Ok(Some(Rewritten {
        task: small,
        origins,
    }))
}
