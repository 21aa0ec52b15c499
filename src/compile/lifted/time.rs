//! Writes durative actions and timed initial literals.

use super::Writer;
use super::symbols::Scope;
use crate::compile::formula::{Formula, Moment, list, signed};
use crate::pddl::Feature;
use crate::pddl::model::{Durative, Junctor};
use crate::pddl::numeric::Comparator;

impl Writer<'_> {
    pub(super) fn duration(&mut self, scope: &Scope, durative: &Durative) -> String {
        let mut bounds = Vec::new();
        for bound in &durative.duration {
            if bound.comparator != Comparator::Equal {
                self.document.requires(":duration-inequalities");
            }
            let value = self.expression(scope, &bound.value);
            let text = list(bound.comparator.into(), ["?duration", &value]);
            bounds.push(match bound.at_end {
                true => list(Moment::End.into(), [text]),
                false => text,
            });
        }
        match &bounds[..] {
            [] => "()".into(),
            [only] => only.clone(),
            _ => list("and", bounds),
        }
    }

    /// The conditions after the start.
    pub(super) fn later_conditions(&mut self, scope: &mut Scope, durative: &Durative) -> Formula {
        let invariant = self
            .condition(scope, &durative.invariant)
            .at(Moment::Throughout);
        let at_end = self
            .condition(scope, &durative.end_condition)
            .at(Moment::End);
        Formula::join(Junctor::All, [invariant, at_end])
    }

    pub(super) fn end_effects(&mut self, scope: &mut Scope, durative: &Durative) -> Vec<String> {
        let mut texts = Vec::new();
        for effect in &durative.end_effects {
            texts.extend(self.effect(scope, effect, Some(Moment::End), &[]));
        }
        for delayed in &durative.delayed {
            let earlier = [
                (Moment::Start, &delayed.at_start),
                (Moment::Throughout, &delayed.throughout),
            ];
            texts.extend(self.effect(scope, &delayed.effect, Some(Moment::End), &earlier));
        }
        texts
    }

    pub(super) fn timed_literals(&mut self) {
        let scope = Scope::new(&[], false);
        for timed in &self.task.timed {
            self.document
                .uses(Feature::TimedLiterals, ":timed-initial-literals");
            self.document.key.changes_by_itself = true;
            let mut changes = Vec::new();
            for literal in &timed.effect.literals {
                changes.push(signed(self.atom(&scope, literal), literal.positive));
            }
            for assignment in &timed.effect.assignments {
                changes.push(self.assignment(&scope, "=", assignment));
            }
            let at_its_time = |change| list("at", [timed.time.to_string(), change]);
            self.document
                .init
                .extend(changes.into_iter().map(at_its_time));
        }
    }
}
