//! A parameter that only static preconditions mention is a witness: all its values give the same
//! operator, so one is enough.

use super::clause::Clause;
use crate::pddl::Domain;
use crate::pddl::model::{Action, Amount, Condition, Junctor, Role, Term};

/// Whether the joins settle a part of a precondition, so that operators need not have it.
pub(super) fn is_settled(domain: &Domain, part: &Condition) -> bool {
    match part {
        Condition::Literal(literal) => domain.role(literal.predicate) == Role::Static,
        other => matches!(other, Condition::Equal { .. }),
    }
}

fn slots(terms: &[Term]) -> impl Iterator<Item = usize> {
    terms.iter().filter_map(|term| match *term {
        Term::Slot(slot) => Some(slot as usize),
        Term::Object(_) => None,
    })
}

/// Visits the slot of each variable that a condition reads, with repeats.
pub(super) fn read_slots(condition: &Condition, visit: &mut impl FnMut(usize)) {
    let mut read = |terms: &[Term]| slots(terms).for_each(&mut *visit);
    condition.walk(&mut |part| match part {
        Condition::Literal(literal) => read(&literal.terms),
        Condition::Equal { terms, .. } => read(terms),
        Condition::Compare(comparison) => comparison.fluents(&mut |fluent| read(&fluent.terms)),
        Condition::Junction(..) | Condition::Quantified(..) => {}
    });
}

/// An empty clause over an action's parameters, in which the witnesses are not asked for.
pub(super) fn parameters<'a>(domain: &Domain, action: &Action) -> Clause<'a> {
    let mut matters = vec![false; action.slots.len()];
    let mut mark = |slot: usize| matters[slot] = true;
    let parts = action.precondition.parts(Junctor::All).iter();
    let open = parts.filter(|part| !is_settled(domain, part));
    for condition in open.chain(action.effects.iter().map(|effect| &effect.condition)) {
        read_slots(condition, &mut mark);
    }
    let mut mark = |terms: &[Term]| slots(terms).for_each(&mut mark);
    for effect in &action.effects {
        for literal in &effect.literals {
            mark(&literal.terms);
        }
        for assignment in &effect.assignments {
            mark(&assignment.target.terms);
            assignment.value.fluents(&mut |fluent| mark(&fluent.terms));
        }
    }
    for amount in &action.cost {
        if let Amount::Function(fluent) = amount {
            mark(&fluent.terms);
        }
    }
    let mut variables = action.parameters.clone();
    variables.sort_by_key(|variable| !matters[variable.slot]);
    let outputs = variables.partition_point(|variable| matters[variable.slot]);
    Clause::new(variables, outputs)
}
