//! The effects and rules that would give a literal, and what stops each.

use super::{Explainer, Wanted, Way};
use crate::check::applicability::{conjunction, first_unmatched, place_of, rigid_parts};
use crate::pddl::ObjectId;
use crate::pddl::model::{Action, Condition, Place, Term, Variable, values};

/// For one literal and one action.
const MOST_INSTANCES: usize = 2_000;
/// How many actions are named at the end of the chain.
const MOST_ACHIEVERS_SHOWN: usize = 4;

/// An effect or a rule that would give a wanted literal, with the variables bound that this settles.
pub(super) struct Achiever<'a> {
    name: String,
    action: Option<&'a Action>,
    place: Place,
    slots: &'a [String],
    unbound: Vec<Variable>,
    conditions: Vec<&'a Condition>,
    bindings: Vec<ObjectId>,
}

impl<'a> Explainer<'a> {
    pub(super) fn achievers(&self, ((predicate, args), positive): &Wanted) -> Vec<Achiever<'a>> {
        let domain = self.task.domain();
        let mut achievers = Vec::new();
        for (action, name) in domain.actions.iter().zip(&self.names) {
            for effect in &action.effects {
                for literal in &effect.literals {
                    if (literal.predicate, literal.positive) != (*predicate, *positive) {
                        continue;
                    }
                    let achiever = Achiever {
                        name: name.clone(),
                        action: Some(action),
                        place: action.place,
                        slots: &action.slots,
                        unbound: [&action.parameters[..], &effect.variables].concat(),
                        conditions: vec![&action.precondition, &effect.condition],
                        bindings: vec![ObjectId::UNBOUND; action.slots.len()],
                    };
                    achievers.extend(self.bound(achiever, &literal.terms, args));
                }
            }
        }
        let rules = domain.rules.iter();
        for rule in rules.filter(|rule| *positive && rule.head == *predicate) {
            let slot = |variable: &Variable| Term::Slot(variable.slot as u32);
            let head: Vec<Term> = rule.variables[..args.len()].iter().map(slot).collect();
            let achiever = Achiever {
                name: "its rule".into(),
                action: None,
                place: rule.place,
                slots: &[],
                unbound: rule.variables.clone(),
                conditions: vec![&rule.body],
                bindings: vec![ObjectId::UNBOUND; rule.slots],
            };
            achievers.extend(self.bound(achiever, &head, args));
        }
        achievers
    }

    /// Binds the variables among `terms` so that they are `args`, if they can be.
    fn bound(
        &self,
        mut achiever: Achiever<'a>,
        terms: &[Term],
        args: &[ObjectId],
    ) -> Option<Achiever<'a>> {
        for (&term, &object) in terms.iter().zip(args) {
            let is_term = |variable: &Variable| term == Term::Slot(variable.slot as u32);
            if let Some(index) = achiever.unbound.iter().position(is_term) {
                let variable = achiever.unbound.remove(index);
                self.task
                    .members(variable.kind)
                    .contains(object)
                    .then_some(())?;
                achiever.bindings[variable.slot] = object;
            }
        }
        let fits = values(terms, &achiever.bindings).eq(args.iter().copied());
        fits.then_some(achiever)
    }

    /// The instances of an achiever that `:init` does not rule out.
    pub(super) fn ways(&self, mut achiever: Achiever, wanted: &Wanted) -> Vec<Way> {
        let conditions = achiever.conditions.iter().copied();
        let rigid = conjunction(&rigid_parts(conditions, &self.changes));
        let mut ways = Vec::new();
        let mut found = |bindings: &[ObjectId]| {
            if (achiever.action).is_some_and(|action| undoes(action, bindings, wanted)) {
                return self
                    .tests_left
                    .replace(self.tests_left.get().saturating_sub(1))
                    == 0;
            }
            let mut bindings = bindings.to_vec();
            let mut blockers = Vec::new();
            for condition in &achiever.conditions {
                self.can_hold(condition, &mut bindings, &mut blockers);
            }
            let cost = achiever
                .action
                .map(|action| self.task.step_cost(action, &bindings));
            let other_cause = cost.and_then(Result::err).map(|fluent| {
                let name = self.task.domain().function_name(fluent.function);
                let text = self.task.atom_text(name, values(&fluent.terms, &bindings));
                format!(
                    "its cost {text} has no value ({})",
                    self.line(achiever.place)
                )
            });
            ways.push(Way {
                name: achiever.name.clone(),
                blockers,
                other_cause,
            });
            ways.len() >= MOST_INSTANCES
        };
        (self.query).search(
            &achiever.unbound,
            &rigid,
            &mut achiever.bindings,
            &mut found,
        );
        ways
    }

    /// Why a literal has no way at all.
    pub(super) fn dead_end(&self, wanted: &Wanted) -> Vec<String> {
        let atom = self.text(&(wanted.0.clone(), true));
        let achievers = self.achievers(wanted);
        if achievers.is_empty() {
            return vec![match wanted.1 {
                true => format!("{atom} is not in `:init`, and no action adds it"),
                false => format!("{atom} is in `:init`, and no action deletes it"),
            }];
        }
        let cause = |mut achiever: Achiever| {
            let rigid = rigid_parts(achiever.conditions, &self.changes);
            let bindings = &mut achiever.bindings;
            let part = first_unmatched(&self.query, &achiever.unbound, &rigid, bindings)?;
            let unnamed = vec!["?".to_string(); bindings.len()];
            let slots = if achiever.action.is_some() {
                achiever.slots
            } else {
                &unnamed
            };
            Some(format!(
                "{} would come from {}, which needs {} ({}): `:init` has no match, and no action makes one",
                self.text(wanted),
                achiever.name,
                self.task.condition_text(part, slots, bindings),
                self.line(place_of(part).unwrap_or(achiever.place)),
            ))
        };
        let causes = achievers.into_iter().filter_map(cause);
        causes.take(MOST_ACHIEVERS_SHOWN).collect()
    }
}

/// Whether a step adds the atom that it is wanted to delete. The add wins.
fn undoes(action: &Action, bindings: &[ObjectId], ((predicate, args), positive): &Wanted) -> bool {
    let sure = action.effects.iter().filter(|it| !it.is_conditional());
    let mut literals = sure.flat_map(|effect| &effect.literals);
    !positive
        && literals.any(|literal| {
            let has_args = || values(&literal.terms, bindings).eq(args.iter().copied());
            literal.positive && literal.predicate == *predicate && has_args()
        })
}
