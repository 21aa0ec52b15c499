//! Actions that can never apply.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::usage::Changes;
use super::{Findings, Subject};
use crate::pddl::model::{Action, Condition, Junctor, Literal, Place, Term, Variable};
use crate::pddl::{ActionId, ObjectId, Query, Task};

/// Matching a precondition can be as hard as any search. Past this, the actions are taken to apply.
const MATCHING_TIME: Duration = Duration::from_millis(200);

pub(super) fn inspect(subject: Subject, findings: &mut Findings) {
    let domain = subject.domain;
    let changes = Changes::of(subject);
    let in_problem = subject.task().map(|task| {
        let query = Query::new(task, Instant::now() + MATCHING_TIME);
        (task, query, never_true(task))
    });
    for (action, index) in domain.actions.iter().zip(0..) {
        let cause = contradiction(subject, action).or_else(|| {
            let (task, query, never_true) = in_problem.as_ref()?;
            empty_type(task, action)
                .or_else(|| needs_never_true(task, action, never_true))
                .or_else(|| unmatched(task, query, action, &changes))
        });
        if let Some((place, why)) = cause {
            let name = domain.action_name(ActionId(index));
            let message = format_args!("the action `{name}` can never apply");
            findings.warn(&domain.source, place.bytes(), message, why);
        }
    }
}

fn needed(action: &Action) -> impl Iterator<Item = &Literal> {
    let parts = action.precondition.parts(Junctor::All).iter();
    parts.filter_map(|part| match part {
        Condition::Literal(literal) => Some(literal),
        _ => None,
    })
}

fn contradiction(subject: Subject, action: &Action) -> Option<(Place, String)> {
    let key = |literal: &Literal, positive: bool| {
        let code = |term: &Term| match *term {
            Term::Slot(slot) => Ok(slot),
            Term::Object(object) => Err(object),
        };
        let terms: Vec<_> = literal.terms.iter().map(code).collect();
        (literal.predicate, terms, positive)
    };
    let mut seen = FxHashSet::default();
    let literal = needed(action).find(|literal| {
        seen.insert(key(literal, literal.positive));
        seen.contains(&key(literal, !literal.positive))
    })?;
    let name = subject.domain.predicate_name(literal.predicate);
    let why = format!("it needs this `{name}` to be both true and false");
    Some((literal.place, why))
}

fn empty_type(task: &Task, action: &Action) -> Option<(Place, String)> {
    let mut parameters = action.parameters.iter();
    let empty = parameters.find(|parameter| task.members(parameter.kind).list.is_empty())?;
    let why = format!("no object is of type `{}`", task.type_name(empty.kind));
    Some((action.place, why))
}

/// By predicate: whether no atom of it can become true, even if arguments and deletes are ignored.
fn never_true(task: &Task) -> Vec<bool> {
    let domain = task.domain();
    let actions = &domain.actions;
    let mut never = vec![true; task.init.len()];
    let mut missing = vec![0; actions.len()];
    let mut waiting = vec![Vec::new(); never.len()];
    for (index, action) in actions.iter().enumerate() {
        for literal in needed(action).filter(|literal| literal.positive) {
            missing[index] += 1;
            waiting[literal.predicate.index()].push(index);
        }
    }
    let adds = |action: &Action| -> Vec<usize> {
        let literals = action.all_effects().flat_map(|effect| &effect.literals);
        let added = literals.filter(|literal| literal.positive);
        added.map(|literal| literal.predicate.index()).collect()
    };
    let in_init = (0..never.len()).filter(|&index| task.init[index].len() > 0);
    let mut reached: Vec<usize> = in_init.collect();
    reached.extend(domain.rules.iter().map(|rule| rule.head.index()));
    let timed = task.timed.iter().flat_map(|timed| &timed.effect.literals);
    reached.extend(timed.map(|literal| literal.predicate.index()));
    let unconditional = (0..actions.len()).filter(|&index| missing[index] == 0);
    reached.extend(unconditional.flat_map(|index| adds(&actions[index])));
    while let Some(predicate) = reached.pop() {
        never[predicate] = false;
        for index in std::mem::take(&mut waiting[predicate]) {
            missing[index] -= 1;
            if missing[index] == 0 {
                reached.extend(adds(&actions[index]));
            }
        }
    }
    never
}

fn needs_never_true(task: &Task, action: &Action, never: &[bool]) -> Option<(Place, String)> {
    let is_blocked = |literal: &&Literal| literal.positive && never[literal.predicate.index()];
    let literal = needed(action).find(is_blocked)?;
    let name = task.domain().predicate_name(literal.predicate);
    Some((literal.place, format!("no `{name}` ever becomes true")))
}

fn unmatched(
    task: &Task,
    query: &Query,
    action: &Action,
    changes: &Changes,
) -> Option<(Place, String)> {
    let rigid = rigid_parts([&action.precondition], changes);
    let mut bindings = vec![ObjectId::UNBOUND; action.slots.len()];
    let part = first_unmatched(query, &action.parameters, &rigid, &mut bindings)?;
    let text = task.condition_text(part, &action.slots, &bindings);
    let why = format!("no values of its parameters make {text} true along with the rest");
    Some((place_of(part).unwrap_or(action.place), why))
}

/// The parts of some conditions that can never hold unless they hold at the start.
pub(super) fn rigid_parts<'a>(
    conditions: impl IntoIterator<Item = &'a Condition>,
    changes: &Changes,
) -> Vec<&'a Condition> {
    let is_rigid = |part: &&Condition| {
        let mut is_rigid = true;
        part.walk(&mut |inner| match inner {
            Condition::Literal(literal) => {
                let index = literal.predicate.index();
                // A derived predicate counts as added, and may become false as well.
                is_rigid &= !changes.added[index] && (literal.positive || !changes.deleted[index]);
            }
            Condition::Compare(_) => is_rigid = false,
            _ => {}
        });
        is_rigid
    };
    let parts = (conditions.into_iter()).flat_map(|condition| condition.parts(Junctor::All));
    parts.filter(is_rigid).collect()
}

pub(super) fn conjunction(parts: &[&Condition]) -> Condition {
    Condition::join(Junctor::All, parts.iter().map(|&part| part.clone()))
}

/// If no values of the variables make all the parts true at the start: the first part that none of the values for
/// those before it fit.
pub(super) fn first_unmatched<'a>(
    query: &Query,
    variables: &[Variable],
    parts: &[&'a Condition],
    bindings: &mut [ObjectId],
) -> Option<&'a Condition> {
    let mut may_match = |count: usize| {
        let condition = conjunction(&parts[..count]);
        query.search(variables, &condition, bindings, &mut |_| true) || query.has_expired()
    };
    if may_match(parts.len()) {
        return None;
    }
    let counts: Vec<usize> = (1..=parts.len()).collect();
    let matched = counts.partition_point(|&count| may_match(count));
    parts.get(matched).copied()
}

/// That of a condition's first atom or comparison.
pub(super) fn place_of(condition: &Condition) -> Option<Place> {
    let mut first = None;
    condition.walk(&mut |part| match part {
        Condition::Literal(literal) => _ = first.get_or_insert(literal.place),
        Condition::Compare(comparison) => _ = first.get_or_insert(comparison.place),
        _ => {}
    });
    first
}
