//! A checked domain.

use super::model::{
    Action, ActionId, FunctionId, ObjectId, Place, Predicate, PredicateId, Role, Rule,
};
use super::names::Names;
use super::numeric::Function;
use super::types::Universe;
use crate::files::Source;

/// The predicates and functions of a domain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    pub predicate_names: Names,
    pub predicates: Vec<Predicate>,
    /// `total-cost` is always one of them.
    pub function_names: Names,
    pub functions: Vec<Function>,
}

/// A checked PDDL domain. Every name in it is lower case.
#[derive(Clone, Debug)]
pub struct Domain {
    pub(super) name: String,
    pub(crate) source: Source,
    pub(crate) universe: Universe,
    /// Objects that it uses but leaves to the problem to declare, each with its first use.
    pub(crate) undeclared: Vec<(ObjectId, Place)>,
    pub(crate) symbols: Symbols,
    pub(crate) action_names: Names,
    pub(crate) actions: Vec<Action>,
    /// Sorted by layer.
    pub(crate) rules: Vec<Rule>,
    /// Whether `total-cost` is only the sum of each step's [`Action::cost`], and no fluent of the state.
    pub(super) has_fixed_costs: bool,
}

impl Domain {
    /// The name after `(domain`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The predicate with this lower-case name.
    pub fn predicate(&self, name: &str) -> Option<PredicateId> {
        self.symbols.predicate_names.get(name).map(PredicateId)
    }

    /// The name of a predicate.
    pub fn predicate_name(&self, predicate: PredicateId) -> &str {
        self.symbols.predicate_names.name(predicate.0)
    }

    /// The names of all predicates, in the order of their declaration.
    pub fn predicate_names(&self) -> impl Iterator<Item = &str> {
        self.symbols.predicate_names.iter()
    }

    /// How many arguments a predicate takes.
    pub fn arity(&self, predicate: PredicateId) -> usize {
        self.symbols.predicates[predicate.index()].parameters.len()
    }

    /// The name of an action.
    pub fn action_name(&self, action: ActionId) -> &str {
        self.action_names.name(action.0)
    }

    pub(crate) fn predicates(&self) -> &[Predicate] {
        &self.symbols.predicates
    }

    pub(crate) fn role(&self, predicate: PredicateId) -> Role {
        self.symbols.predicates[predicate.index()].role
    }

    /// The layer of a derived predicate.
    pub(crate) fn layer(&self, predicate: PredicateId) -> Option<u32> {
        if let Role::Derived { layer } = self.role(predicate) {
            Some(layer)
        } else {
            None
        }
    }

    pub(crate) fn functions(&self) -> &[Function] {
        &self.symbols.functions
    }

    pub(crate) fn function_name(&self, function: FunctionId) -> &str {
        self.symbols.function_names.name(function.0)
    }

    pub(crate) fn total_cost(&self) -> FunctionId {
        let id = self.symbols.function_names.get("total-cost");
        FunctionId(id.expect("the reader declares it"))
    }

    /// Whether an action takes time.
    pub fn is_durative(&self, action: ActionId) -> bool {
        self.actions[action.index()].durative.is_some()
    }
}
