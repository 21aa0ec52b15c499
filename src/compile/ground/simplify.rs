//! Takes out facts that never change or that nothing tests, so that less is left to compile.

use super::task::{Propositional, holds};
use crate::solver::ground::Literal;
use crate::solver::ids::IdVec;

/// Each round can make more to take out, but few tasks gain after the first two.
const MAX_ROUNDS: usize = 8;

impl Propositional {
    /// False if the goal turns out to be unreachable.
    pub fn simplify(&mut self) -> bool {
        for _ in 0..MAX_ROUNDS {
            let before = self.size();
            if !self.fold_constants() {
                return false;
            }
            self.drop_untested();
            if self.size() == before {
                break;
            }
        }
        true
    }

    pub fn size(&self) -> usize {
        self.tests().count() + self.changes().count() + self.axioms.len()
    }

    /// Which literals may hold in some state.
    fn possible(&self) -> IdVec<Literal, bool> {
        let mut possible = IdVec::filled(2 * self.facts.len(), false);
        for fact in self.facts.ids() {
            possible[Literal::new(fact, self.facts[fact].is_initial)] = true;
        }
        self.changes().for_each(|effect| possible[effect] = true);
        for axiom in &self.axioms {
            possible[holds(axiom.head)] = true;
            possible[!holds(axiom.head)] &= !axiom.body.is_empty();
        }
        possible
    }

    fn fold_constants(&mut self) -> bool {
        let possible = self.possible();
        let fold = |condition: &mut Vec<Literal>| {
            let can_hold = condition.iter().all(|&literal| possible[literal]);
            condition.retain(|&literal| possible[!literal]);
            can_hold
        };
        self.axioms.retain_mut(|axiom| fold(&mut axiom.body));
        self.operators.retain_mut(|operator| {
            operator
                .conditional
                .retain_mut(|when| fold(&mut when.condition));
            let certain = (operator.conditional).extract_if(.., |when| when.condition.is_empty());
            operator
                .effects
                .extend(certain.flat_map(|when| when.effects));
            let_adds_win(&mut operator.effects);
            fold(&mut operator.precondition)
        });
        fold(&mut self.goal)
    }

    pub fn drop_untested(&mut self) {
        let tested = self.marked(self.tests());
        self.axioms.retain(|axiom| tested[axiom.head]);
        self.operators.retain_mut(|operator| {
            operator.effects.retain(|effect| tested[effect.fact()]);
            operator.conditional.retain_mut(|when| {
                when.effects.retain(|effect| tested[effect.fact()]);
                !when.effects.is_empty()
            });
            let required = |effect: Literal| operator.precondition.contains(&effect);
            !operator.changes().all(required)
        });
    }
}

/// Sorts effects, and drops repeats and the deletes of what is also added.
pub(super) fn let_adds_win(effects: &mut Vec<Literal>) {
    effects.sort_unstable();
    effects.dedup_by_key(|effect| effect.fact());
}
