//! Compiles negative conditions away: `(not (at c))` becomes `(not-at c)`, which every effect keeps up to date.

use super::task::{Propositional, holds};
use crate::solver::ground::Literal;
use crate::solver::ids::{FactId, IdVec};

impl Propositional {
    /// There must be no axioms, and no operator that may both add and delete one fact.
    pub fn compile_negation(&mut self) {
        let is_negated = self.marked(self.tests().filter(|literal| !literal.is_positive()));
        let mut complements: IdVec<FactId, Option<FactId>> = IdVec::filled(self.facts.len(), None);
        for fact in is_negated.ids().filter(|&fact| is_negated[fact]) {
            let complement = self.companion("not", fact);
            self.facts[complement].is_initial = !self.facts[fact].is_initial;
            complements[fact] = Some(complement);
        }
        let test_complements = |condition: &mut Vec<Literal>| {
            for literal in condition
                .iter_mut()
                .filter(|literal| !literal.is_positive())
            {
                *literal = complements[literal.fact()].map_or(*literal, holds);
            }
        };
        let change_complements = |effects: &mut Vec<Literal>| {
            let mirror = |effect: &Literal| {
                Some(Literal::new(
                    complements[effect.fact()]?,
                    !effect.is_positive(),
                ))
            };
            let mirrored: Vec<Literal> = effects.iter().filter_map(mirror).collect();
            effects.extend(mirrored);
        };
        test_complements(&mut self.goal);
        for operator in &mut self.operators {
            test_complements(&mut operator.precondition);
            change_complements(&mut operator.effects);
            for when in &mut operator.conditional {
                test_complements(&mut when.condition);
                change_complements(&mut when.effects);
            }
        }
        self.drop_untested();
    }
}
