//! What is declared and not used, and a position that is never given up.

use std::ops::Range;

use super::{Findings, Subject};
use crate::files::Source;
use crate::pddl::model::{Action, Condition, Junctor, Literal, Place, Role};
use crate::pddl::{ActionId, Domain};

/// By predicate: whether some effect makes an atom of it true, and whether one makes an atom of it false.
pub(super) struct Changes {
    pub added: Vec<bool>,
    pub deleted: Vec<bool>,
}

impl Changes {
    pub fn of(subject: Subject) -> Self {
        let count = subject.domain.predicates().len();
        let mut changes = Self {
            added: vec![false; count],
            deleted: vec![false; count],
        };
        let of_actions = subject.domain.actions.iter().flat_map(Action::all_effects);
        let timed = subject.task().into_iter().flat_map(|task| &task.timed);
        let effects = of_actions.chain(timed.map(|timed| &timed.effect));
        for literal in effects.flat_map(|effect| &effect.literals) {
            match literal.positive {
                true => changes.added[literal.predicate.index()] = true,
                false => changes.deleted[literal.predicate.index()] = true,
            }
        }
        for rule in &subject.domain.rules {
            changes.added[rule.head.index()] = true;
        }
        changes
    }
}

pub(super) fn inspect(subject: Subject, findings: &mut Findings) {
    let changes = Changes::of(subject);
    predicates(subject, &changes, findings);
    for (action, index) in subject.domain.actions.iter().zip(0..) {
        let name = subject.domain.action_name(ActionId(index));
        parameters(&subject.domain.source, name, action, findings);
        positions(subject.domain, name, action, findings);
    }
}

fn predicates(subject: Subject, changes: &Changes, findings: &mut Findings) {
    let domain = subject.domain;
    let mut is_read = vec![false; domain.predicates().len()];
    let of_actions = domain.actions.iter().flat_map(Action::all_conditions);
    let of_rules = domain.rules.iter().map(|rule| &rule.body);
    let goal = subject.task().map(|task| &task.goal);
    for condition in of_actions.chain(of_rules).chain(goal) {
        condition.walk(&mut |part| {
            if let Condition::Literal(literal) = part {
                is_read[literal.predicate.index()] = true;
            }
        });
    }
    let named = domain.predicates().iter().zip(domain.predicate_names());
    for (index, (predicate, name)) in named.enumerate() {
        let is_in_init = subject.task().map(|task| task.init[index].len() > 0);
        // Such as `(visited ?place)`, which the goals of other problems may ask for.
        let is_record =
            !predicate.parameters.is_empty() && changes.added[index] && !changes.deleted[index];
        let (fault, hint) = match (is_read[index], is_in_init) {
            (false, Some(false)) if is_record => continue,
            (false, None) if predicate.role == Role::Static => ("is in no action", ""),
            (false, Some(_)) => ("is never read", "no condition or goal has it"),
            (true, Some(false)) if !changes.added[index] => (
                "is never true",
                "it is not in `:init`, and no action adds it",
            ),
            _ => continue,
        };
        let message = format_args!("the predicate `{name}` {fault}");
        findings.warn(&domain.source, predicate.place.bytes(), message, hint);
    }
}

fn parameters(source: &Source, name: &str, action: &Action, findings: &mut Findings) {
    let is_used = action.used_slots();
    for parameter in &action.parameters {
        if !is_used[parameter.slot] && findings.has_room() {
            let variable = &action.slots[parameter.slot];
            let message = format_args!("`{name}` does not use its parameter `{variable}`");
            let bytes = first_use(source, action.place, variable);
            findings.warn(source, bytes, message, "");
        }
    }
}

/// Where a word first stands after a place.
fn first_use(source: &Source, after: Place, word: &str) -> Range<usize> {
    let text = source.text.as_bytes();
    let ends_word = |&byte: &u8| byte.is_ascii_whitespace() || b"()?;".contains(&byte);
    let is_use = |bytes: &Range<usize>| {
        let found = text.get(bytes.clone()).unwrap_or_default();
        found.eq_ignore_ascii_case(word.as_bytes()) && text.get(bytes.end).is_some_and(ends_word)
    };
    let mut places = (after.bytes().end..text.len()).map(|start| start..start + word.len());
    places.find(is_use).unwrap_or(after.bytes())
}

/// An action that needs `(at ?from)` and a static link from `?from` to `?to`, and adds `(at ?to)`, is a
/// move, and a move deletes an `at`.
fn positions(domain: &Domain, name: &str, action: &Action, findings: &mut Findings) {
    let literals = || action.all_effects().flat_map(|effect| &effect.literals);
    let needed = action.precondition.parts(Junctor::All);
    // Generated domains have actions so large that every pair cannot be tried.
    const MOST_PAIRS: usize = 10_000;
    if needed.len() * literals().count() > MOST_PAIRS {
        return;
    }
    for added in literals().filter(|literal| literal.positive) {
        let is_origin =
            |part: &&Condition| matches!(part, Condition::Literal(from) if is_move(from, added));
        let is_deleted = |other: &Literal| other.predicate == added.predicate && !other.positive;
        let origins: Vec<&Condition> = needed.iter().filter(is_origin).collect();
        if let [Condition::Literal(from)] = origins[..]
            && !literals().any(is_deleted)
            && are_linked(domain, action, from, added)
        {
            let predicate = domain.predicate_name(added.predicate);
            let message = format_args!("`{name}` adds a new `{predicate}` and keeps the old one");
            let hint = "if this is a position, delete the one that the precondition names";
            findings.warn(&domain.source, added.place.bytes(), message, hint);
        }
    }
}

/// Whether a static atom of the precondition has both the old and the new value of an argument.
fn are_linked(domain: &Domain, action: &Action, from: &Literal, to: &Literal) -> bool {
    let mut are_linked = false;
    action.precondition.walk(&mut |part| {
        if let Condition::Literal(link) = part
            && domain.role(link.predicate) == Role::Static
        {
            let has = |term| link.terms.contains(term);
            let mut pairs = from.terms.iter().zip(&to.terms);
            are_linked |= pairs.any(|(old, new)| old != new && has(old) && has(new));
        }
    });
    are_linked
}

fn is_move(from: &Literal, to: &Literal) -> bool {
    from.positive && from.predicate == to.predicate && from.terms != to.terms
}
