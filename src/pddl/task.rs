//! A checked domain and problem.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use super::model::{Action, Amount, Condition, Effect, ObjectId, Timed, TypeId, values};
use super::numeric::{Fluent, Metric};
use super::types::{Members, Universe};
use super::{Cost, Domain, Relation, Step};
use crate::diagnostic::Diagnostic;

/// The values of one function.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// The arguments that have a value.
    pub defined: Relation,
    /// By row of `defined`.
    pub numbers: Vec<f64>,
}

impl Values {
    pub fn new(arity: usize) -> Self {
        Self {
            defined: Relation::new(arity),
            numbers: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&self, args: impl Iterator<Item = ObjectId> + Clone) -> Option<f64> {
        Some(self.numbers[self.defined.find(args)? as usize])
    }

    /// Returns the value that was there.
    pub fn set(&mut self, args: &[ObjectId], number: f64) -> Option<f64> {
        let (row, is_new) = self.defined.insert(args);
        if is_new {
            self.numbers.push(number);
            return None;
        }
        Some(std::mem::replace(&mut self.numbers[row as usize], number))
    }
}

/// A checked domain and problem. Every name in it is lower case.
#[derive(Clone, Debug)]
pub struct Task {
    pub(crate) domain: Arc<Domain>,
    pub(super) name: String,
    pub(crate) universe: Universe,
    /// By type, made on first use.
    pub(super) members: Vec<OnceLock<Members>>,
    /// By predicate.
    pub(crate) init: Vec<Relation>,
    /// By function, at the start.
    pub(crate) values: Vec<Values>,
    /// In order of time.
    pub(crate) timed: Vec<Timed>,
    pub(crate) goal: Condition,
    /// The names of the goal's variables.
    pub(crate) goal_slots: Vec<String>,
    pub(crate) metric: Metric,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Task {
    /// The name after `(problem`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The domain that the problem was checked against.
    pub fn domain(&self) -> &Arc<Domain> {
        &self.domain
    }

    /// What was accepted but may be a slip, each with its place.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The object or constant with this lower-case name.
    #[inline]
    pub fn object(&self, name: &str) -> Option<ObjectId> {
        self.universe.objects.get(name).map(ObjectId)
    }

    /// The name of an object.
    #[inline]
    pub fn object_name(&self, object: ObjectId) -> &str {
        self.universe.objects.name(object.0)
    }

    /// How many objects and constants there are.
    pub fn object_count(&self) -> usize {
        self.universe.objects.len()
    }

    /// Whether it has durative actions or timed initial literals, so that its plans need times.
    pub fn is_temporal(&self) -> bool {
        let actions = &self.domain.actions;
        !self.timed.is_empty() || actions.iter().any(|action| action.durative.is_some())
    }

    /// Whether it compares or changes numbers, other than by adding fixed costs to `total-cost`.
    pub fn is_numeric(&self) -> bool {
        let mut measures_fluents = false;
        if let Some(expression) = self.metric.expression() {
            expression.fluents(&mut |_| measures_fluents = true);
            measures_fluents |= !self.is_temporal();
        }
        measures_fluents
            || self
                .all_effects()
                .any(|effect| !effect.assignments.is_empty())
            || self.all_conditions().any(Condition::is_numeric)
    }

    /// Orders the costs of two plans, the better one first. That is the greater one under `maximize`.
    pub fn compare_costs(&self, one: Cost, other: Cost) -> Ordering {
        match self.metric {
            Metric::Maximize(_) => other.0.total_cmp(&one.0),
            _ => one.0.total_cmp(&other.0),
        }
    }

    /// The effects of every action, and the timed ones.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let of_actions = self.domain.actions.iter().flat_map(Action::all_effects);
        of_actions.chain(self.timed.iter().map(|timed| &timed.effect))
    }

    /// The conditions of every action and rule, and the goal.
    pub(crate) fn all_conditions(&self) -> impl Iterator<Item = &Condition> {
        let of_actions = self.domain.actions.iter().flat_map(Action::all_conditions);
        let of_rules = self.domain.rules.iter().map(|rule| &rule.body);
        of_actions.chain(of_rules).chain([&self.goal])
    }

    #[inline]
    pub(crate) fn members(&self, kind: TypeId) -> &Members {
        self.members[kind.index()].get_or_init(|| self.universe.members(kind))
    }

    pub(crate) fn type_name(&self, kind: TypeId) -> &str {
        self.universe.types.name(kind.0)
    }

    /// The value of a fluent at the start.
    #[inline]
    pub(crate) fn initial_value(&self, fluent: &Fluent, bindings: &[ObjectId]) -> Option<f64> {
        self.values[fluent.function.index()].get(values(&fluent.terms, bindings))
    }

    /// What one step costs, or the part of its cost that has no value. It is 1 unless the metric is the sum of the
    /// actions' costs.
    #[inline]
    pub(crate) fn step_cost<'a>(
        &self,
        action: &'a Action,
        args: &[ObjectId],
    ) -> Result<f64, &'a Fluent> {
        let mut total = 0.0;
        for amount in &action.cost {
            total += match amount {
                Amount::Number(number) => *number,
                Amount::Function(fluent) => self.initial_value(fluent, args).ok_or(fluent)?,
            };
        }
        Ok(match self.metric {
            Metric::TotalCost => total,
            _ => 1.0,
        })
    }

    /// Text such as `(move a b)`.
    pub(crate) fn atom_text(&self, name: &str, args: impl IntoIterator<Item = ObjectId>) -> String {
        let mut text = format!("({name}");
        for object in args {
            text.extend([" ", self.object_name(object)]);
        }
        text + ")"
    }

    /// A step as it stands in a plan: `(move a b)`.
    pub fn step_text(&self, step: &Step) -> String {
        let name = self.domain.action_name(step.action);
        self.atom_text(name, step.args.iter().copied())
    }
}
