//! What can be said of an action or a rule without grounding it.

use rustc_hash::FxHashSet;

use crate::pddl::model::{Action, Condition, Junctor, Literal, Role, Rule, Term};
use crate::pddl::{ObjectId, PredicateId, Relation, Task};

/// Whether one step of the action might add an atom that it also deletes.
pub(super) fn may_add_and_delete(task: &Task, action: &Action) -> bool {
    let changes = || action.effects.iter().flat_map(|effect| &effect.literals);
    let quantified = action.parameters.len() as u32..;
    // The two literals can come from different instances of a `forall`, so its variables match anything.
    let is_free = |term: &Term| matches!(term, Term::Slot(slot) if quantified.contains(slot));
    let can_meet = |add: &Literal, delete: &Literal| {
        let pairs = add.terms.iter().zip(&delete.terms);
        let mut unifier = Unifier::default();
        pairs
            .filter(|(one, other)| !is_free(one) && !is_free(other))
            .all(|(&one, &other)| unifier.unify(one, other))
            && (action.precondition.parts(Junctor::All).iter())
                .all(|part| unifier.allows(task, part))
    };
    changes().filter(|add| add.positive).any(|add| {
        changes()
            .filter(|delete| !delete.positive && delete.predicate == add.predicate)
            .any(|delete| can_meet(add, delete))
    })
}

/// Whether a rule needs its own head, directly or through other rules, under a `forall`. Fast Downward
/// reads `forall` as "not exists not", and then finds a predicate that depends on its own negation.
pub(super) fn recurs_under_forall(task: &Task, rule: &Rule) -> bool {
    let note_predicates = |condition: &Condition, found: &mut Vec<PredicateId>| {
        condition.walk(&mut |part| {
            if let Condition::Literal(literal) = part {
                found.push(literal.predicate);
            }
        });
    };
    let mut open = Vec::new();
    rule.body.walk(&mut |part| {
        if let Condition::Quantified(Junctor::All, _, body) = part {
            note_predicates(body, &mut open);
        }
    });
    let mut needed = FxHashSet::default();
    while let Some(predicate) = open.pop() {
        if needed.insert(predicate) {
            let own_rules = task
                .domain()
                .rules
                .iter()
                .filter(|other| other.head == predicate);
            own_rules.for_each(|other| note_predicates(&other.body, &mut open));
        }
    }
    needed.contains(&rule.head)
}

/// Variables, each with the term that it must equal.
#[derive(Default)]
struct Unifier(Vec<(Term, Term)>);

impl Unifier {
    fn resolve(&self, term: Term) -> Term {
        let step = |term, &(from, to): &(Term, Term)| if term == from { to } else { term };
        self.0.iter().fold(term, step)
    }

    /// False if the terms are different objects.
    fn unify(&mut self, one: Term, other: Term) -> bool {
        match (self.resolve(one), self.resolve(other)) {
            (Term::Object(one), Term::Object(other)) => return one == other,
            (slot @ Term::Slot(_), term) | (term, slot) => self.0.push((slot, term)),
        }
        true
    }

    /// False if a part of the precondition cannot hold under these equalities.
    fn allows(&self, task: &Task, part: &Condition) -> bool {
        match part {
            Condition::Equal {
                terms: [one, other],
                positive: false,
            } => self.resolve(*one) != self.resolve(*other),
            _ => static_fact(task, part).is_none_or(|(terms, rows)| {
                let terms: Vec<Term> = terms.iter().map(|&term| self.resolve(term)).collect();
                rows.rows().any(|row| {
                    let mut pairs = terms.iter().zip(row);
                    pairs.all(|(&term, &object)| value_in(row, &terms, term) == Some(object))
                })
            }),
        }
    }
}

/// Whether a function has a value for these terms wherever the action can apply.
pub(super) fn is_always_defined(
    task: &Task,
    action: &Action,
    terms: &[Term],
    defined: &Relation,
) -> bool {
    let follows_from = |(known, rows): (&[Term], &Relation)| {
        rows.rows().all(|row| {
            let args: Option<Vec<_>> = terms
                .iter()
                .map(|&term| value_in(row, known, term))
                .collect();
            args.is_some_and(|args| defined.contains(&args))
        })
    };
    let parts = action.precondition.parts(Junctor::All).iter();
    parts
        .filter_map(|part| static_fact(task, part))
        .any(follows_from)
        || covers_the_types(task, action, terms, defined)
}

fn covers_the_types(task: &Task, action: &Action, terms: &[Term], defined: &Relation) -> bool {
    let members = |slot: u32| task.members(action.parameters[slot as usize].kind);
    let choices = terms.iter().map(|&term| match term {
        Term::Slot(slot) => members(slot).list.len(),
        Term::Object(_) => 1,
    });
    let fits = |row: &&[ObjectId]| {
        terms.iter().zip(*row).all(|(&term, &object)| match term {
            Term::Slot(slot) => members(slot).contains(object),
            Term::Object(constant) => constant == object,
        })
    };
    choices.fold(1, usize::saturating_mul) == defined.rows().filter(fits).count()
}

/// The terms of a positive static literal, and the rows of which one must match them.
fn static_fact<'a>(task: &'a Task, part: &'a Condition) -> Option<(&'a [Term], &'a Relation)> {
    let Condition::Literal(literal) = part else {
        return None;
    };
    let is_static = task.domain().role(literal.predicate) == Role::Static;
    (is_static && literal.positive)
        .then(|| (&*literal.terms, &task.init[literal.predicate.index()]))
}

/// The object that a term stands for when `row` matches `terms`.
fn value_in(row: &[ObjectId], terms: &[Term], term: Term) -> Option<ObjectId> {
    match term {
        Term::Object(object) => Some(object),
        Term::Slot(_) => Some(row[terms.iter().position(|&other| other == term)?]),
    }
}
