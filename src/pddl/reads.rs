//! What a formula reads and an effect changes, for telling which steps can happen at once.

use rustc_hash::FxHashSet;

use super::model::{Condition, Effect, FunctionId, Term, TypeId, Variable, with_stack};
use super::numeric::{Expression, Fluent, Update};
use super::{ObjectId, PredicateId, Task};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Predicate(PredicateId),
    Function(FunctionId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Object(ObjectId),
    /// A quantified variable.
    Any(TypeId),
}

/// Some atoms of one predicate, or some fluents of one function.
pub(crate) type Pattern = (Symbol, Vec<Argument>);

/// The atoms and fluents that one event reads.
#[derive(Default)]
pub(crate) struct Reads {
    pub patterns: Vec<Pattern>,
}

/// What each slot stands for, where `variables` stand for anything.
fn scope(variables: &[Variable], bindings: &[ObjectId]) -> Vec<Argument> {
    let mut scope: Vec<_> = bindings.iter().copied().map(Argument::Object).collect();
    quantify(variables, &mut scope);
    scope
}

fn pattern(symbol: Symbol, terms: &[Term], scope: &[Argument]) -> Pattern {
    let args = terms.iter().map(|&term| match term {
        Term::Slot(slot) => scope[slot as usize],
        Term::Object(object) => Argument::Object(object),
    });
    (symbol, args.collect())
}

fn quantify(variables: &[Variable], scope: &mut [Argument]) {
    for variable in variables {
        scope[variable.slot] = Argument::Any(variable.kind);
    }
}

impl Reads {
    pub fn condition(&mut self, condition: &Condition, bindings: &[ObjectId]) {
        self.for_all(&[], condition, bindings);
    }

    /// Adds what a condition reads for any values of `variables`.
    pub fn for_all(
        &mut self,
        variables: &[Variable],
        condition: &Condition,
        bindings: &[ObjectId],
    ) {
        self.visit(condition, &mut scope(variables, bindings));
    }

    /// Adds all that an effect may read.
    pub fn effect(&mut self, effect: &Effect, bindings: &[ObjectId]) {
        let mut scope = scope(&effect.variables, bindings);
        self.visit(&effect.condition, &mut scope);
        for assignment in &effect.assignments {
            assignment
                .value
                .fluents(&mut |fluent| self.fluent(fluent, &scope));
        }
    }

    pub fn expression(&mut self, expression: &Expression, bindings: &[ObjectId]) {
        let scope = scope(&[], bindings);
        expression.fluents(&mut |fluent| self.fluent(fluent, &scope));
    }

    fn fluent(&mut self, fluent: &Fluent, scope: &[Argument]) {
        self.push(Symbol::Function(fluent.function), &fluent.terms, scope);
    }

    fn push(&mut self, symbol: Symbol, terms: &[Term], scope: &[Argument]) {
        self.patterns.push(pattern(symbol, terms, scope));
    }

    fn visit(&mut self, condition: &Condition, scope: &mut [Argument]) {
        with_stack(|| match condition {
            Condition::Literal(literal) => {
                self.push(Symbol::Predicate(literal.predicate), &literal.terms, scope)
            }
            Condition::Equal { .. } => {}
            Condition::Compare(comparison) => {
                comparison.fluents(&mut |fluent| self.fluent(fluent, scope))
            }
            Condition::Junction(_, parts) => parts.iter().for_each(|part| self.visit(part, scope)),
            Condition::Quantified(_, variables, body) => {
                quantify(variables, scope);
                self.visit(body, scope);
            }
        });
    }

    /// To read a derived atom is to read what its rules read.
    pub fn add_premises(&mut self, task: &Task) {
        let domain = task.domain();
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(pattern) = self.patterns.get(next) {
            next += 1;
            if let (Symbol::Predicate(head), args) = pattern
                && domain.layer(*head).is_some()
                && seen.insert(pattern.clone())
            {
                let head = *head;
                let args = args.clone();
                for rule in domain.rules.iter().filter(|rule| rule.head == head) {
                    let mut scope = args.clone();
                    scope.resize(rule.slots, Argument::Object(ObjectId::UNBOUND));
                    quantify(&rule.variables[args.len()..], &mut scope);
                    self.visit(&rule.body, &mut scope);
                }
            }
        }
    }
}

/// How an event uses an atom or a fluent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Add,
    Delete,
    /// `increase` or `decrease`.
    Additive,
    /// Any other change, or two kinds of use at once.
    Exclusive,
}

impl Access {
    pub fn of(update: Update) -> Self {
        if update.is_additive() {
            Self::Additive
        } else {
            Self::Exclusive
        }
    }

    /// Whether two events that use one thing in these ways can happen at once.
    pub fn goes_with(self, other: Self) -> bool {
        self == other && self != Self::Exclusive
    }
}

/// All that an effect may change.
pub(crate) fn writes(effect: &Effect, bindings: &[ObjectId]) -> Vec<(Pattern, Access)> {
    let scope = scope(&effect.variables, bindings);
    let atoms = effect.literals.iter().map(|literal| {
        let access = if literal.positive {
            Access::Add
        } else {
            Access::Delete
        };
        (
            pattern(Symbol::Predicate(literal.predicate), &literal.terms, &scope),
            access,
        )
    });
    let fluents = effect.assignments.iter().map(|assignment| {
        let Fluent { function, terms } = &assignment.target;
        (
            pattern(Symbol::Function(*function), terms, &scope),
            Access::of(assignment.update),
        )
    });
    atoms.chain(fluents).collect()
}
