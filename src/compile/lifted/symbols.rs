//! The written names and types of a task's objects, predicates and functions.

use super::hierarchy::{Hierarchy, Node, OBJECT};
use crate::compile::dialect::{Dialect, Options};
use crate::compile::document::Document;
use crate::compile::formula::list;
use crate::compile::names::{self, Names};
use crate::pddl::model::{FunctionId, Term, TypeId, Variable};
use crate::pddl::numeric::Function;
use crate::pddl::{ActionId, ObjectId, Task};

/// The variables of an action, a rule or the goal.
pub(super) struct Scope {
    /// By slot.
    names: Vec<String>,
    types: Vec<Node>,
    /// An object that the domain names is a constant.
    is_in_domain: bool,
}

impl Scope {
    pub fn new(wishes: &[String], is_in_domain: bool) -> Self {
        // A quantifier may hide an outer variable, which planners get wrong.
        let mut names = Names::of_variables();
        let rename = |wish: &String| format!("?{}", names.claim(wish.trim_start_matches('?')));
        Self {
            names: wishes.iter().map(rename).collect(),
            types: vec![OBJECT; wishes.len()],
            is_in_domain,
        }
    }

    pub fn name(&self, variable: &Variable) -> &str {
        &self.names[variable.slot]
    }
}

/// A predicate or a function.
pub(super) struct Symbol {
    pub name: String,
    /// Widened until they fit every use, since some planners check that.
    parameters: Vec<Node>,
}

pub(super) struct Terms {
    pub types: Hierarchy,
    objects: Vec<String>,
    is_constant: Vec<bool>,
}

pub(super) struct Symbols {
    pub names: Names,
    pub terms: Terms,
    pub actions: Vec<String>,
    pub predicates: Vec<Symbol>,
    pub functions: Vec<Symbol>,
}

impl Symbols {
    /// What stands in plans is named first, and so keeps its name most often.
    pub fn new(task: &Task, dialect: &Dialect, options: &Options) -> Self {
        let domain = task.domain();
        let mut names = Names::new();
        let objects = names.of_objects(task, dialect, options);
        let actions = (0..domain.actions.len() as u32)
            .map(|action| names.claim(domain.action_name(ActionId(action))))
            .collect();
        let types = Hierarchy::new(task, &mut names);
        let predicates = (domain.predicate_names().zip(domain.predicates()))
            .map(|(name, predicate)| {
                Symbol::typed(names.claim(name), &predicate.parameters, &types)
            })
            .collect();
        let function = |(function, id): (&Function, u32)| {
            let own = domain.function_name(FunctionId(id));
            // The one reserved word that a function keeps.
            let name = if own == "total-cost" {
                own.into()
            } else {
                names.claim(own)
            };
            Symbol::typed(name, &function.parameters, &types)
        };
        let functions = domain.functions().iter().zip(0..).map(function).collect();
        Self {
            names,
            terms: Terms {
                types,
                is_constant: vec![false; objects.len()],
                objects,
            },
            actions,
            predicates,
            functions,
        }
    }
}

impl Symbol {
    fn typed(name: String, parameters: &[TypeId], types: &Hierarchy) -> Self {
        let nodes = parameters.iter().map(|&kind| types.written(kind).node);
        Self {
            name,
            parameters: nodes.collect(),
        }
    }

    pub fn untyped(name: String, arity: usize) -> Self {
        Self {
            name,
            parameters: vec![OBJECT; arity],
        }
    }
}

impl Terms {
    /// Brings variables into a scope, and gives their declaration.
    pub fn declare(&self, scope: &mut Scope, variables: &[Variable]) -> String {
        let declare = |variable: &Variable| {
            let node = self.types.written(variable.kind).node;
            scope.types[variable.slot] = node;
            self.types.typed(scope.name(variable), node)
        };
        variables.iter().map(declare).collect::<Vec<_>>().join(" ")
    }

    pub fn term(&mut self, scope: &Scope, term: Term) -> String {
        match term {
            Term::Slot(slot) => scope.names[slot as usize].clone(),
            Term::Object(object) => {
                self.is_constant[object.index()] |= scope.is_in_domain;
                self.objects[object.index()].clone()
            }
        }
    }

    /// Text such as `(at ?tile)`.
    pub fn apply(&mut self, symbol: &mut Symbol, scope: &Scope, terms: &[Term]) -> String {
        for (parameter, &term) in symbol.parameters.iter_mut().zip(terms) {
            let used = match term {
                Term::Slot(slot) => scope.types[slot as usize],
                Term::Object(object) => self.types.home(object),
            };
            *parameter = self.types.common(*parameter, used);
        }
        list(
            &symbol.name,
            terms.iter().map(|&term| self.term(scope, term)),
        )
    }

    /// Text such as `(at c1)`, for the initial state.
    pub fn fact(&self, symbol: &mut Symbol, args: &[ObjectId]) -> String {
        for (parameter, &object) in symbol.parameters.iter_mut().zip(args) {
            *parameter = self.types.common(*parameter, self.types.home(object));
        }
        list(
            &symbol.name,
            args.iter().map(|object| &self.objects[object.index()]),
        )
    }

    pub fn signature(&self, symbol: &Symbol) -> String {
        let parameters = (1..).zip(&symbol.parameters);
        let declare = |(number, &node)| self.types.typed(&format!("?x{number}"), node);
        list(&symbol.name, parameters.map(declare))
    }

    /// Declares the types and objects, once it is known which are constants.
    pub fn declare_objects(self, task: &Task, document: &mut Document) {
        document.types = self.types.declarations();
        for (object, name) in names::objects(task).zip(self.objects) {
            let section = match self.is_constant[object.index()] {
                true => &mut document.constants,
                false => &mut document.objects,
            };
            let kind = self.types.name(self.types.home(object));
            section.push((name.clone(), kind.into()));
            document.key.objects.insert(name, object);
        }
    }
}
