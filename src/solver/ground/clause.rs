//! What a condition needs at the least, in a form that can be joined.

use crate::pddl::Domain;
use crate::pddl::model::{Condition, Junctor, Literal, Role, Term, Variable, with_stack};

/// Past these sizes the rest of a condition is left out, which only lets more candidates through.
const MAX_CLAUSES: usize = 64;
const MAX_WITNESSES: usize = 64;

/// An atom with variables. Relations are numbered as the predicates, and then as the actions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern<'a> {
    pub relation: usize,
    pub terms: &'a [Term],
}

impl<'a> From<&'a Literal> for Pattern<'a> {
    fn from(literal: &'a Literal) -> Self {
        Self {
            relation: literal.predicate.index(),
            terms: &literal.terms,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Test<'a> {
    /// The atom is reachable.
    Present(Pattern<'a>),
    /// The static atom is false.
    Absent(Pattern<'a>),
    Equal(&'a [Term; 2], bool),
}

impl<'a> Test<'a> {
    pub fn terms(self) -> &'a [Term] {
        match self {
            Self::Present(pattern) | Self::Absent(pattern) => pattern.terms,
            Self::Equal(terms, _) => terms,
        }
    }
}

/// A conjunction of tests.
#[derive(Clone, Debug)]
pub(super) struct Clause<'a> {
    /// The first `outputs` are asked for. The others only need to have some value.
    pub variables: Vec<Variable>,
    pub outputs: usize,
    pub tests: Vec<Test<'a>>,
}

impl<'a> Clause<'a> {
    pub fn new(variables: Vec<Variable>, outputs: usize) -> Self {
        Self {
            variables,
            outputs,
            tests: Vec::new(),
        }
    }

    /// Clauses of which one is met wherever `condition` can be `wanted`. The static literals and equalities
    /// of a plain conjunction are always among their tests.
    pub fn requiring(self, domain: &Domain, condition: &'a Condition, wanted: bool) -> Vec<Self> {
        let mut clauses = vec![self];
        refine(domain, &mut clauses, condition, wanted, MAX_CLAUSES);
        clauses
    }
}

fn test<'a>(domain: &Domain, condition: &'a Condition, wanted: bool) -> Option<Test<'a>> {
    match condition {
        Condition::Literal(literal) if literal.positive == wanted => {
            Some(Test::Present(literal.into()))
        }
        Condition::Literal(literal) if domain.role(literal.predicate) == Role::Static => {
            Some(Test::Absent(literal.into()))
        }
        Condition::Equal { terms, positive } => Some(Test::Equal(terms, *positive == wanted)),
        _ => None,
    }
}

fn refine<'a>(
    domain: &Domain,
    clauses: &mut Vec<Clause<'a>>,
    condition: &'a Condition,
    wanted: bool,
    room: usize,
) {
    match condition {
        Condition::Junction(junctor, parts) if junctor.flipped_if(!wanted) == Junctor::All => {
            parts
                .iter()
                .for_each(|part| with_stack(|| refine(domain, clauses, part, wanted, room)));
        }
        Condition::Junction(_, parts) => {
            let is_unconstrained = |part| {
                matches!(part, &Condition::Literal(_)) && test(domain, part, wanted).is_none()
            };
            if clauses.len() * parts.len() > room || parts.iter().any(is_unconstrained) {
                return;
            }
            let before = std::mem::take(clauses);
            for part in parts {
                let mut branch = before.clone();
                with_stack(|| refine(domain, &mut branch, part, wanted, room / parts.len()));
                clauses.append(&mut branch);
            }
        }
        Condition::Quantified(junctor, variables, body) => {
            let has_room = |clause: &Clause| {
                clause.variables.len() - clause.outputs + variables.len() <= MAX_WITNESSES
            };
            if junctor.flipped_if(!wanted) == Junctor::Any && clauses.iter().all(has_room) {
                clauses
                    .iter_mut()
                    .for_each(|clause| clause.variables.extend(variables));
                with_stack(|| refine(domain, clauses, body, wanted, room));
            }
        }
        Condition::Compare(_) => {}
        Condition::Literal(_) | Condition::Equal { .. } => {
            let test = test(domain, condition, wanted);
            clauses
                .iter_mut()
                .for_each(|clause| clause.tests.extend(test));
        }
    }
}
