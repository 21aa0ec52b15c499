//! Drops the operators that can never apply or never help, and the facts that never change or never matter.

use super::NONE;
use crate::solver::ground::{Axiom, Conditional, GroundTask, Literal};
use crate::solver::rows::Rows;

/// Each pass follows one more link of a chain of operators that enable only each other.
const PASSES: usize = 4;

/// A smaller task with the same cheapest plans.
pub(super) struct Simplified {
    pub task: GroundTask,
    /// By operator: its number in the larger task.
    pub origins: Vec<u32>,
}

/// By literal: false only if it can never hold.
struct Possible(Vec<bool>);

impl Possible {
    fn new(task: &GroundTask, usable: &mut [bool]) -> Self {
        let mut possible = Self(vec![true; 2 * task.fact_count]);
        for _ in 0..PASSES {
            let mut next = vec![false; 2 * task.fact_count];
            (0..task.fact_count).for_each(|fact| {
                next[Literal::new(fact, task.initial.get(fact) == Some(&true)).index()] = true
            });
            for operator in (0..usable.len()).filter(|&operator| usable[operator]) {
                task.effects[operator]
                    .iter()
                    .for_each(|effect| next[effect.index()] = true);
                possible
                    .conditional(task, operator)
                    .for_each(|change| next[change.effect.index()] = true);
            }
            possible
                .axioms(task)
                .for_each(|axiom| next[Literal::new(axiom.head as usize, true).index()] = true);
            if next == possible.0 {
                break;
            }
            possible.0 = next;
            usable
                .iter_mut()
                .zip(task.preconditions.iter())
                .for_each(|(usable, needs)| *usable &= possible.all(needs));
        }
        possible
    }

    fn all(&self, literals: &[Literal]) -> bool {
        literals.iter().all(|literal| self.0[literal.index()])
    }

    fn varies(&self, literal: Literal) -> bool {
        self.all(&[literal, !literal])
    }

    fn conditional<'a>(
        &'a self,
        task: &'a GroundTask,
        operator: usize,
    ) -> impl Iterator<Item = &'a Conditional> + Clone {
        task.conditional[operator]
            .iter()
            .filter(|change| self.all(&task.conditions[change.condition as usize]))
    }

    fn axioms<'a>(&'a self, task: &'a GroundTask) -> impl Iterator<Item = &'a Axiom> + Clone {
        task.axioms
            .iter()
            .filter(|axiom| self.all(&task.conditions[axiom.body as usize]))
    }
}

/// What a literal's relevance spreads to.
#[derive(Clone, Copy, Default)]
struct Cause {
    /// An operator that makes it true, or `NONE`.
    operator: u32,
    /// A row of conditions that matter either way, or `NONE`.
    condition: u32,
}

/// Which operators can help to reach the goal, and which literals matter to it.
fn relevance(task: &GroundTask, possible: &Possible, usable: &[bool]) -> (Vec<bool>, Vec<bool>) {
    let mut causes = Vec::with_capacity(task.effects.items().len());
    for index in (0..usable.len()).filter(|&operator| usable[operator]) {
        let operator = index as u32;
        let changes = task.effects[index]
            .iter()
            .filter(|effect| task.preconditions[index].binary_search(effect).is_err());
        causes.extend(changes.map(|effect| {
            (
                effect.index(),
                Cause {
                    operator,
                    condition: NONE,
                },
            )
        }));
        for &Conditional { condition, effect } in possible.conditional(task, index) {
            causes.push((
                effect.index(),
                Cause {
                    operator,
                    condition,
                },
            ));
            causes.push((
                (!effect).index(),
                Cause {
                    operator: NONE,
                    condition,
                },
            ));
        }
    }
    for axiom in possible.axioms(task) {
        let heads = [true, false].map(|positive| Literal::new(axiom.head as usize, positive));
        causes.extend(heads.map(|head| {
            (
                head.index(),
                Cause {
                    operator: NONE,
                    condition: axiom.body,
                },
            )
        }));
    }
    let causes = Rows::grouped(2 * task.fact_count, causes.iter().copied());
    let (mut helpful, mut relevant) = (vec![false; usable.len()], vec![false; 2 * task.fact_count]);
    let mut pending = task.goal.clone();
    while let Some(literal) = pending.pop() {
        if !possible.varies(literal) || std::mem::replace(&mut relevant[literal.index()], true) {
            continue;
        }
        let is_new = |literal: &Literal| !relevant[literal.index()];
        for &Cause {
            operator,
            condition,
        } in &causes[literal.index()]
        {
            if operator != NONE && !std::mem::replace(&mut helpful[operator as usize], true) {
                pending.extend(
                    task.preconditions[operator as usize]
                        .iter()
                        .copied()
                        .filter(is_new),
                );
            }
            if condition != NONE {
                pending.extend(
                    task.conditions[condition as usize]
                        .iter()
                        .flat_map(|&literal| [literal, !literal])
                        .filter(is_new),
                );
            }
        }
    }
    (helpful, relevant)
}

/// Returns `None` if a goal can never hold.
pub(super) fn simplify(task: &GroundTask) -> Option<Simplified> {
    let mut usable = vec![true; task.operator_count()];
    let possible = Possible::new(task, &mut usable);
    if !possible.all(&task.goal) {
        return None;
    }
    let (helpful, relevant) = relevance(task, &possible, &usable);
    let mut small = GroundTask::default();
    let mut numbers = vec![NONE; task.fact_count];
    for fact in (0..task.fact_count).filter(|&fact| relevant[2 * fact] || relevant[2 * fact + 1]) {
        numbers[fact] = small.fact_count as u32;
        small.fact_count += 1;
        small.initial.extend(task.initial.get(fact));
    }
    small.basic_count = small.initial.len();
    let rename = |literal: &Literal| {
        let number = numbers[literal.fact()];
        (number != NONE).then(|| Literal::new(number as usize, literal.is_positive()))
    };
    small.goal = task.goal.iter().filter_map(rename).collect();

    let origins: Vec<u32> = (0..helpful.len() as u32)
        .filter(|&operator| helpful[operator as usize])
        .collect();
    let mut conditional = Vec::new();
    for operator in origins.iter().map(|&operator| operator as usize) {
        let mut stored = None;
        for change in possible.conditional(task, operator) {
            let Some(effect) = rename(&change.effect) else {
                continue;
            };
            if stored.replace(change.condition) != Some(change.condition) {
                small.conditions.push(
                    task.conditions[change.condition as usize]
                        .iter()
                        .filter_map(rename),
                );
            }
            conditional.push(Conditional {
                condition: small.conditions.len() as u32 - 1,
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
    for axiom in possible
        .axioms(task)
        .filter(|axiom| numbers[axiom.head as usize] != NONE)
    {
        small.axioms.push(Axiom {
            head: numbers[axiom.head as usize],
            body: small.conditions.len() as u32,
            layer: axiom.layer,
        });
        small.conditions.push(
            task.conditions[axiom.body as usize]
                .iter()
                .filter_map(rename),
        );
    }
    Some(Simplified {
        task: small,
        origins,
    })
}
