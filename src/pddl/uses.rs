//! What an action mentions.

use super::model::{Action, Amount, Condition, Place, Term};
use super::numeric::Fluent;

impl Action {
    /// Visits the fluents of its cost, its duration and its assignments, each with a place near it.
    pub(crate) fn fluents_outside_conditions(&self, visit: &mut impl FnMut(&Fluent, Place)) {
        for amount in &self.cost {
            if let Amount::Function(fluent) = amount {
                visit(fluent, self.place);
            }
        }
        for bound in self.durative.iter().flat_map(|durative| &durative.duration) {
            bound.value.fluents(&mut |fluent| visit(fluent, self.place));
        }
        for assignment in self.all_effects().flat_map(|effect| &effect.assignments) {
            visit(&assignment.target, assignment.place);
            (assignment.value).fluents(&mut |fluent| visit(fluent, assignment.place));
        }
    }

    /// By slot: whether anything in the action has that variable.
    pub(crate) fn used_slots(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.slots.len()];
        let mut note = |terms: &[Term]| {
            for term in terms {
                if let Term::Slot(slot) = *term {
                    is_used[slot as usize] = true;
                }
            }
        };
        for condition in self.all_conditions() {
            condition.walk(&mut |part| match part {
                Condition::Literal(literal) => note(&literal.terms),
                Condition::Equal { terms, .. } => note(terms),
                Condition::Compare(comparison) => {
                    comparison.fluents(&mut |fluent| note(&fluent.terms));
                }
                _ => {}
            });
        }
        for literal in self.all_effects().flat_map(|effect| &effect.literals) {
            note(&literal.terms);
        }
        self.fluents_outside_conditions(&mut |fluent, _| note(&fluent.terms));
        is_used
    }
}
