//! Reads a domain file.

use super::formula::{Reader, Symbols, Undeclared, check_arity};
use super::model::{
    Action, ActionId, Condition, Junctor, Predicate, PredicateId, Role, Rule, TypeId,
};
use super::names::Names;
use super::syntax::{Document, Expr, Items};
use super::types::{Universe, typed_list};
use crate::diagnostic::Diagnostic;
use crate::files::Source;

/// In the order in which they are read, whatever their order in the file.
const SECTIONS: [&str; 7] = [
    ":requirements",
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":derived",
    ":action",
];

/// A checked PDDL domain. Every name in it is lower case.
#[derive(Debug)]
pub struct Domain {
    name: String,
    pub(super) source: Source,
    pub(super) universe: Universe,
    pub(super) undeclared: Undeclared,
    pub(super) symbols: Symbols,
    pub(super) action_names: Names,
    pub(crate) actions: Vec<Action>,
    /// Sorted by layer.
    pub(crate) rules: Vec<Rule>,
    /// By derived predicate: each rule that mentions it, and whether it does so positively.
    pub(super) readers: Vec<Vec<(usize, bool)>>,
}

/// Sorts the sections of a file by the place of their keyword in `known`.
pub(super) fn sections<'a, const N: usize>(
    items: Items<'a>,
    known: [&str; N],
) -> Result<[Vec<Items<'a>>; N], Diagnostic> {
    let mut sorted = std::array::from_fn(|_| Vec::new());
    for item in items {
        let (head, body) = item.call("a section such as `(:init ...)` or `(:action ...)`")?;
        let Some(place) = known.iter().position(|&keyword| keyword == head.text()) else {
            return Err(match head.text() {
                ":durative-action" => head.unsupported("durative actions"),
                ":process" | ":event" => head.unsupported("processes and events"),
                ":constraints" => head.unsupported("trajectory constraints and preferences"),
                ":task" | ":method" | ":htn" => head.unsupported("hierarchical tasks"),
                _ => head.unknown(
                    "section",
                    known,
                    &format!("expected one of {}", known.join(" ")),
                ),
            });
        };
        Vec::push(&mut sorted[place], body);
    }
    Ok(sorted)
}

impl Domain {
    /// Reads and checks a domain. `:requirements` is ignored: what counts is what the domain uses.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source)?;
        let (name, items) = document.definition("domain")?;
        let [_, types, constants, predicates, functions, derived, actions] =
            sections(items, SECTIONS)?;
        let mut domain = Self {
            name: name.expect_word("a name")?.to_string(),
            source: source.clone(),
            universe: Universe::new(),
            undeclared: Vec::new(),
            symbols: Symbols::default(),
            action_names: Names::default(),
            actions: Vec::new(),
            rules: Vec::new(),
            readers: Vec::new(),
        };
        types
            .into_iter()
            .try_for_each(|items| domain.universe.declare_types(items))?;
        constants
            .into_iter()
            .try_for_each(|items| domain.universe.declare_objects(items, |_| {}))?;
        for item in predicates.into_iter().flatten() {
            domain.declare_predicate(item)?;
        }
        functions
            .into_iter()
            .try_for_each(|items| domain.declare_functions(items))?;
        domain.read_rules(&derived)?;
        actions
            .into_iter()
            .try_for_each(|items| domain.read_action(items))?;
        Ok(domain)
    }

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

    fn reader(&mut self) -> Reader<'_> {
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
        Ok((
            head,
            self.reader()
                .variables(parameters, false)?
                .iter()
                .map(|variable| variable.kind)
                .collect(),
        ))
    }

    fn declare_predicate(&mut self, item: Expr) -> Result<PredicateId, Diagnostic> {
        let (head, parameters) = self.signature(item, "a predicate")?;
        let (id, is_new) = self.symbols.predicate_names.insert(head.text());
        if is_new {
            self.symbols.predicates.push(Predicate {
                parameters,
                role: Role::Static,
            });
        } else {
            check_arity(head, self.arity(PredicateId(id)), parameters.len())?;
        }
        Ok(PredicateId(id))
    }

    fn declare_functions(&mut self, items: Items) -> Result<(), Diagnostic> {
        typed_list(items, |run, kind| {
            if let Some(kind) = kind
                && let Some((_, place)) = kind.names()?.iter().find(|(name, _)| *name != "number")
            {
                return Err(place.unsupported("object fluents"));
            }
            for item in run {
                let (head, parameters) = self.signature(item, "a function")?;
                match self.symbols.function_names.insert(head.text()) {
                    (_, true) => self.symbols.function_arities.push(parameters.len()),
                    (id, false) => check_arity(
                        head,
                        self.symbols.function_arities[id as usize],
                        parameters.len(),
                    )?,
                }
            }
            Ok(())
        })
    }

    fn read_rules(&mut self, sections: &[Items]) -> Result<(), Diagnostic> {
        // All heads come first, since one that is missing from `:predicates` may be used before its rule.
        let mut heads = Vec::new();
        for mut items in sections.iter().copied() {
            let place = items.expect("a predicate")?;
            let head = self.declare_predicate(place)?;
            self.symbols.predicates[head.index()].role = Role::Derived { layer: 0 };
            heads.push((head, place, items.only("one condition")?));
        }
        let mut places = Vec::new();
        for (head, place, body) in heads {
            let mut reader = self.reader();
            let parameters = reader.variables(place.call("a predicate")?.1, true)?;
            let body = reader.condition(body, true)?;
            let slots = reader.slots.len();
            for mut body in body.parts(Junctor::Any) {
                let mut variables = parameters.clone();
                while let Condition::Quantified(Junctor::Any, more, inner) = body {
                    variables.extend(more);
                    body = inner;
                }
                self.rules.push(Rule {
                    head,
                    variables,
                    slots,
                    body: body.clone(),
                });
                places.push(place);
            }
        }
        self.stratify().map_err(|rule| {
            places[rule].error(
                "a derived predicate depends on its own negation",
                "its rules cannot be put in order",
            )
        })
    }

    fn find_readers(&self) -> Vec<Vec<(usize, bool)>> {
        let mut readers = vec![Vec::new(); self.predicates().len()];
        for (index, rule) in self.rules.iter().enumerate() {
            rule.body.walk(&mut |part| {
                if let Condition::Literal(literal) = part
                    && self.layer(literal.predicate).is_some()
                {
                    readers[literal.predicate.index()].push((index, literal.positive));
                }
            });
        }
        readers
    }

    /// Raises each derived predicate above those whose negation it needs, or returns a rule for which that never ends.
    fn stratify(&mut self) -> Result<(), usize> {
        let readers = self.find_readers();
        let negations = readers
            .iter()
            .flatten()
            .filter(|(_, positive)| !positive)
            .count() as u32;
        let mut pending: Vec<PredicateId> = self.rules.iter().rev().map(|rule| rule.head).collect();
        while let Some(used) = pending.pop() {
            for &(rule, positive) in &readers[used.index()] {
                let head = self.rules[rule].head;
                let layer = self.layer(used).unwrap_or(0) + u32::from(!positive);
                if layer > negations {
                    return Err(rule);
                }
                if Some(layer) > self.layer(head) {
                    self.symbols.predicates[head.index()].role = Role::Derived { layer };
                    pending.push(head);
                }
            }
        }
        let mut rules = std::mem::take(&mut self.rules);
        rules.sort_by_key(|rule| self.layer(rule.head));
        self.rules = rules;
        self.readers = self.find_readers();
        Ok(())
    }

    fn read_action(&mut self, mut items: Items) -> Result<(), Diagnostic> {
        const KEYS: [&str; 3] = [":parameters", ":precondition", ":effect"];
        let name = items.expect("the action's name")?;
        if name.expect_word("the action's name")?.starts_with(':') {
            return Err(name.malformed("expected the action's name", ""));
        }
        if !self.action_names.insert(name.text()).1 {
            let message = format_args!("the action `{}` is defined twice", name.text());
            return Err(name.error(message, "a plan could not say which one it means"));
        }
        let mut parts = [None; 3];
        while let Some(key) = items.next() {
            let Some(place) = KEYS.iter().position(|&known| Some(known) == key.word()) else {
                return Err(match key.word() {
                    Some(_) => key.unknown(
                        "part of an action",
                        KEYS,
                        "expected :parameters, :precondition or :effect",
                    ),
                    None => key.malformed(
                        "expected :parameters, :precondition or :effect",
                        "is `and` or a `)` missing?",
                    ),
                });
            };
            if parts[place]
                .replace(items.expect(format_args!("a list after `{}`", key.text()))?)
                .is_some()
            {
                return Err(key.error(format_args!("`{}` is given twice", key.text()), ""));
            }
        }
        let [parameters, precondition, effect] = parts;
        let mut reader = self.reader();
        let parameters = match parameters {
            Some(list) => reader.variables(list.expect_list("parameters")?, true)?,
            None => Vec::new(),
        };
        let precondition =
            precondition.map_or(Ok(Condition::TRUE), |expr| reader.condition(expr, true))?;
        let (effects, cost) = effect
            .map(|expr| reader.effects(expr))
            .transpose()?
            .unwrap_or_default();
        let slots = reader.slots;
        for literal in effects.iter().flat_map(|effect| &effect.literals) {
            self.symbols.predicates[literal.predicate.index()].role = Role::Fluent;
        }
        self.actions.push(Action {
            parameters,
            slots,
            precondition,
            effects,
            cost,
        });
        Ok(())
    }
}
