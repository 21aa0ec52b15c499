//! Reads a domain file.

use super::definition::{definition, sections};
use super::formula::Reader;
use super::symbols::check_arity;
use super::syntax::{Document, Expr, Items};
use super::types::{TypeExpr, typed_list};
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::domain::{Domain, Symbols};
use crate::pddl::model::{Effect, Predicate, PredicateId, Role, TypeId};
use crate::pddl::names::Names;
use crate::pddl::numeric::Function;
use crate::pddl::types::Universe;

/// In the order in which they are read, whatever their order in the file.
const SECTIONS: [&str; 8] = [
    ":requirements",
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":derived",
    ":action",
    ":durative-action",
];

impl Domain {
    /// Reads and checks a domain. `:requirements` is ignored: what counts is what the domain uses.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source)?;
        let (name, items) = definition(&document, "domain")?;
        let [
            _,
            types,
            constants,
            predicates,
            functions,
            derived,
            actions,
            durative_actions,
        ] = sections(items, SECTIONS)?;
        let mut domain = Self {
            name: name.text().to_string(),
            source: source.clone(),
            universe: Universe::new(),
            undeclared: Vec::new(),
            symbols: Symbols::default(),
            action_names: Names::default(),
            actions: Vec::new(),
            rules: Vec::new(),
            has_fixed_costs: false,
        };
        for items in types {
            domain.universe.declare_types(items)?;
        }
        for items in constants {
            domain.universe.declare_objects(items, |_| {})?;
        }
        for item in predicates.into_iter().flatten() {
            domain.declare_predicate(item, None)?;
        }
        for items in functions {
            typed_list(items, |mut run, kind| {
                run.try_for_each(|item| domain.declare_function(item, kind))
            })?;
        }
        domain.add_function("total-cost", Vec::new());
        domain.read_rules(&derived)?;
        for mut items in actions {
            let name = domain.declare_action(&mut items)?;
            let action = domain.reader().action(name, items)?;
            domain.actions.push(action);
        }
        for mut items in durative_actions {
            let name = domain.declare_action(&mut items)?;
            let action = domain.reader().durative_action(name, items)?;
            domain.actions.push(action);
        }
        for effect in domain
            .actions
            .iter()
            .flat_map(|action| action.all_effects())
        {
            domain.symbols.note_changes(effect);
        }
        domain.extract_costs()?;
        Ok(domain)
    }

    pub(super) fn reader(&mut self) -> Reader<'_> {
        Reader::new(
            &self.symbols,
            &mut self.universe,
            Some(&mut self.undeclared),
        )
    }

    fn signature<'a>(
        &mut self,
        item: Expr<'a>,
        what: &str,
    ) -> Result<(Expr<'a>, Vec<TypeId>), Diagnostic> {
        let (head, parameters) = item.call(what)?;
        let variables = self.reader().variables(parameters, false)?;
        Ok((
            head,
            variables.iter().map(|variable| variable.kind).collect(),
        ))
    }

    /// With a type for its `value`, the predicate stands for an object fluent.
    pub(super) fn declare_predicate(
        &mut self,
        item: Expr,
        value: Option<TypeId>,
    ) -> Result<PredicateId, Diagnostic> {
        let (head, mut parameters) = self.signature(item, "a predicate")?;
        parameters.extend(value);
        let is_function = value.is_some();
        let (id, is_new) = self.symbols.predicate_names.insert(head.text());
        if is_new {
            self.symbols.predicates.push(Predicate {
                parameters,
                role: Role::Static,
                is_function,
                place: item.place(),
            });
        } else if self.symbols.predicates[id as usize].is_function != is_function {
            let message =
                format_args!("`{}` is both a predicate and an object fluent", head.text());
            return Err(head.error(message, "rename one of the two"));
        } else {
            check_arity(head, self.arity(PredicateId(id)), parameters.len())?;
        }
        Ok(PredicateId(id))
    }

    fn declare_function(&mut self, item: Expr, kind: Option<TypeExpr>) -> Result<(), Diagnostic> {
        if let Some(kind) = kind
            && !matches!(kind.names()?[..], [("number", _)])
        {
            let value = self.universe.variable_type(Some(kind))?;
            return self.declare_predicate(item, Some(value)).map(drop);
        }
        let (head, parameters) = self.signature(item, "a function")?;
        let arity = parameters.len();
        if head.text() == "total-cost" {
            check_arity(head, 0, arity)?;
        }
        let first = self.add_function(head.text(), parameters);
        check_arity(head, first.parameters.len(), arity)
    }

    /// Returns the first declaration of that name.
    fn add_function(&mut self, name: &str, parameters: Vec<TypeId>) -> &Function {
        let (id, is_new) = self.symbols.function_names.insert(name);
        if is_new {
            self.symbols.functions.push(Function {
                parameters,
                is_static: true,
            });
        }
        &self.symbols.functions[id as usize]
    }

    fn declare_action<'a>(&mut self, items: &mut Items<'a>) -> Result<Expr<'a>, Diagnostic> {
        let name = items.expect("the action's name")?;
        if name.expect_word("the action's name")?.starts_with(':') {
            return Err(name.malformed("expected the action's name", ""));
        }
        if !self.action_names.insert(name.text()).1 {
            let message = format_args!("the action `{}` is defined twice", name.text());
            return Err(name.error(message, "a plan could not say which one it means"));
        }
        Ok(name)
    }
}

impl Symbols {
    /// Marks what an effect changes as not static.
    pub(super) fn note_changes(&mut self, effect: &Effect) {
        for literal in &effect.literals {
            self.predicates[literal.predicate.index()].role = Role::Fluent;
        }
        for assignment in &effect.assignments {
            self.functions[assignment.target.function.index()].is_static = false;
        }
    }
}
