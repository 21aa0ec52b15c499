//! Writes a task with its own actions and their parameters.

mod actions;
mod analysis;
mod conditions;
mod hierarchy;
mod numbers;
mod symbols;
mod time;

use std::collections::{BTreeMap, BTreeSet};

use super::compiled::Compiled;
use super::dialect::{Dialect, Options};
use super::document::Document;
use super::names::{self, Names};
use super::pricing::Pricing;
use crate::pddl::model::{FunctionId, TypeId};
use crate::pddl::numeric::Metric;
use crate::pddl::{ActionId, Feature, Task};
use actions::cost_parts;
use symbols::{Scope, Symbol, Symbols};

struct Writer<'a> {
    task: &'a Task,
    dialect: &'a Dialect,
    pricing: Pricing,
    is_classical: bool,
    symbols: Symbols,
    document: Document,
    /// The static predicates that are added to the task's own: for equality, for types that are not in
    /// the tree, and for where a cost function has a value.
    same: Option<Symbol>,
    guarded_types: BTreeMap<TypeId, String>,
    has_value: BTreeMap<FunctionId, Symbol>,
    /// The functions that the text uses.
    functions: BTreeSet<FunctionId>,
}

/// The error names what only a ground task can say.
pub(super) fn write(
    task: &Task,
    dialect: &Dialect,
    options: &Options,
) -> Result<Compiled, &'static str> {
    let is_classical = super::is_classical(task);
    let pricing = pricing(task, dialect, is_classical);
    if options.cheaper_than.is_some() {
        return Err("a bound on its cost");
    }
    if options.optimal && is_classical && pricing == (Pricing::Steps { exact: false }) {
        return Err("action costs");
    }
    let mut rules = task.domain().rules.iter();
    if is_classical && rules.any(|rule| analysis::recurs_under_forall(task, rule)) {
        return Err("a rule that recurs under `forall`");
    }
    let mut writer = Writer {
        task,
        dialect,
        pricing,
        is_classical,
        symbols: Symbols::new(task, dialect, options),
        document: Document::default(),
        same: None,
        guarded_types: BTreeMap::new(),
        has_value: BTreeMap::new(),
        functions: BTreeSet::new(),
    };
    let goal = writer.condition(&mut Scope::new(&task.goal_slots, false), &task.goal);
    if goal.value() == Some(false) {
        return Ok(super::ground::unsolvable(task));
    }
    writer.document.goals = writer.document.conditions(goal.conjuncts());
    let domain = task.domain();
    domain.rules.iter().for_each(|rule| writer.rule(rule));
    for (action, id) in domain.actions.iter().zip(0..) {
        writer.action(ActionId(id), action)?;
    }
    Ok(writer.finish(options.shuffle))
}

fn pricing(task: &Task, dialect: &Dialect, is_classical: bool) -> Pricing {
    if !matches!(task.metric, Metric::TotalCost) {
        return Pricing::Steps { exact: true };
    }
    // Costs cannot be scaled in a sum, or where their functions may have other uses.
    let unscaled = match dialect.has(Feature::ActionCosts) {
        true => Pricing::AsGiven,
        false => Pricing::Steps { exact: false },
    };
    let mut costs = Vec::new();
    let mut functions = BTreeSet::new();
    for action in &task.domain().actions {
        let (constant, fluents) = cost_parts(action);
        match fluents[..] {
            [] if is_classical => costs.push(constant),
            [fluent] if is_classical && constant == 0.0 => _ = functions.insert(fluent.function),
            _ => return unscaled,
        }
    }
    for function in functions {
        costs.extend(&task.values[function.index()].numbers);
    }
    Pricing::new(dialect, &costs)
}

impl Writer<'_> {
    fn finish(mut self, shuffle: Option<u64>) -> Compiled {
        self.initial_state();
        self.added_predicates();
        self.timed_literals();
        self.metric();
        self.function_values();
        let mut document = self.document;
        document.name = Names::new().claim(self.task.domain().name());
        document.key.keeps_optimum = self.pricing.is_exact();
        let terms = self.symbols.terms;
        let predicates = self.symbols.predicates.iter();
        document.predicates = predicates.map(|symbol| terms.signature(symbol)).collect();
        terms.declare_objects(self.task, &mut document);
        document.finish(shuffle)
    }

    fn initial_state(&mut self) {
        let Symbols {
            terms, predicates, ..
        } = &mut self.symbols;
        for (predicate, rows) in predicates.iter_mut().zip(&self.task.init) {
            let facts = rows.rows().map(|args| terms.fact(predicate, args));
            self.document.init.extend(facts);
        }
    }

    fn added_predicates(&mut self) {
        let Symbols {
            terms, predicates, ..
        } = &mut self.symbols;
        let init = &mut self.document.init;
        if let Some(mut same) = self.same.take() {
            let objects = names::objects(self.task);
            init.extend(objects.map(|object| terms.fact(&mut same, &[object, object])));
            predicates.push(same);
        }
        for (&kind, name) in &self.guarded_types {
            let mut guard = Symbol::untyped(name.clone(), 1);
            let members = self.task.members(kind).list.iter();
            init.extend(members.map(|&object| terms.fact(&mut guard, &[object])));
            predicates.push(guard);
        }
        for (function, mut has_value) in std::mem::take(&mut self.has_value) {
            let defined = &self.task.values[function.index()].defined;
            init.extend(defined.rows().map(|args| terms.fact(&mut has_value, args)));
            predicates.push(has_value);
        }
    }
}
