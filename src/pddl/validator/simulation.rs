//! The state of a task as steps are taken.

use rustc_hash::FxHashSet;

use super::changes::Changes;
use super::derivation::Derivation;
use super::state::State;
use super::{Cutoff, PlanFault};
use crate::pddl::model::{Action, Condition};
use crate::pddl::numeric::Expression;
use crate::pddl::{Cost, ObjectId, PredicateId, Step, Task};

/// The state of a task after some steps.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    pub(super) state: State<'a>,
    derivation: Option<Derivation<'a>>,
    steps: usize,
    /// The sum of the steps' costs.
    pub(super) cost: f64,
    /// What the last step changed.
    changes: Changes,
    /// What the next step is to change.
    pub(super) next: Changes,
    bindings: Vec<ObjectId>,
}

impl<'a> Simulation<'a> {
    /// Starts in the initial state.
    pub fn new(task: &'a Task) -> Self {
        Self::within(task, Cutoff::default())
    }

    pub(super) fn within(task: &'a Task, cutoff: Cutoff) -> Self {
        let mut state = State::initial(task, cutoff);
        Self {
            derivation: Derivation::start(&mut state),
            state,
            steps: 0,
            cost: 0.0,
            changes: Changes::default(),
            next: Changes::default(),
            bindings: Vec::new(),
        }
    }

    /// Takes one step of a task that is not temporal. If it does not apply, nothing changes.
    pub fn apply(&mut self, step: &Step) -> Result<(), PlanFault> {
        self.try_step(step).map_err(|reason| PlanFault::Step {
            number: self.steps + 1,
            step: self.state.task.step_text(step),
            reason,
        })?;
        self.steps += 1;
        self.state.total_time += 1.0;
        Ok(())
    }

    fn try_step(&mut self, step: &Step) -> Result<(), String> {
        let state = &self.state;
        let action = &state.task.domain().actions[step.action.index()];
        if action.durative.is_some() || !state.task.timed.is_empty() {
            return Err("in a temporal task, every step needs a time".to_string());
        }
        state.bind_arguments(action, &step.args, &mut self.bindings)?;
        state.require(
            "precondition",
            &action.precondition,
            action,
            &mut self.bindings,
        )?;
        let cost = state.step_cost(action, &step.args)?;
        self.next.clear();
        for effect in &action.effects {
            self.next
                .collect(state, effect, &mut self.bindings, |_| {})?;
        }
        self.commit()?;
        self.cost += cost;
        Ok(())
    }

    /// Makes the changes in `next`, or none of them if a number would be undefined.
    pub(super) fn commit(&mut self) -> Result<(), String> {
        let new_values = self.next.new_values(&self.state)?;
        std::mem::swap(&mut self.changes, &mut self.next);
        let Self {
            state,
            derivation,
            changes,
            ..
        } = self;
        let Changes { added, deleted, .. } = changes;
        for ((function, args), value) in &new_values {
            state.values[function.index()].to_mut().set(args, *value);
        }
        // Deletes come first, since an add wins.
        match derivation {
            None => {
                deleted.retain(|predicate, args| state.tables[predicate.index()].remove(args));
                added.retain(|predicate, args| state.tables[predicate.index()].insert(args));
            }
            Some(derivation) => {
                if !new_values.is_empty() {
                    derivation.note_new_numbers(state);
                }
                deleted.retain(|predicate, args| derivation.set(state, predicate, args, false));
                added.retain(|predicate, args| derivation.set(state, predicate, args, true));
                derivation.settle(state, added, deleted);
            }
        }
        // An atom that came straight back has not changed.
        let is_true = |predicate: PredicateId, args: &[ObjectId]| {
            state.tables[predicate.index()].rows().contains(args)
        };
        if deleted
            .iter()
            .any(|(predicate, args)| is_true(predicate, args))
        {
            let removed: FxHashSet<_> = deleted.iter().collect();
            added.retain(|predicate, args| !removed.contains(&(predicate, args)));
            deleted.retain(|predicate, args| !is_true(predicate, args));
        }
        Ok(())
    }

    fn goal_bindings(&self) -> Vec<ObjectId> {
        vec![ObjectId::UNBOUND; self.state.task.goal_slots.len()]
    }

    /// Whether the goal is true now.
    pub fn goal_holds(&self) -> bool {
        self.state
            .holds(&self.state.task.goal, &mut self.goal_bindings())
    }

    /// Names a part of the goal that is false now, if there is one.
    pub fn check_goal(&self) -> Result<(), PlanFault> {
        if self.goal_holds() {
            return Ok(());
        }
        let task = self.state.task;
        let literal = self
            .state
            .blame(&task.goal, &task.goal_slots, &mut self.goal_bindings());
        Err(PlanFault::Goal { literal })
    }

    pub(super) fn metric_value(&self) -> Result<Cost, PlanFault> {
        let Some(metric) = self.state.task.metric.expression() else {
            return Ok(Cost::rounded(self.cost));
        };
        let value = self.state.evaluate(metric, &[]);
        value.map(Cost::rounded).ok_or_else(|| PlanFault::Metric {
            reason: self.state.why_undefined(metric, &[]),
        })
    }

    /// The cost of the steps so far. It is NaN while the metric reads a fluent that has no value.
    pub fn cost(&self) -> Cost {
        self.metric_value().unwrap_or(Cost(f64::NAN))
    }

    /// The value of an expression now, unless it is undefined.
    pub(crate) fn evaluate(&self, expression: &Expression, args: &[ObjectId]) -> Option<f64> {
        self.state.evaluate(expression, args)
    }

    /// Whether an atom is true now.
    pub fn holds(&self, predicate: PredicateId, args: &[ObjectId]) -> bool {
        self.state.tables[predicate.index()].rows().contains(args)
    }

    /// The arguments of every atom of a predicate that is true now.
    pub fn atoms(&self, predicate: PredicateId) -> impl Iterator<Item = &[ObjectId]> {
        self.state.tables[predicate.index()].rows().rows()
    }

    /// The name, the arguments and the value of every numeric fluent that has a value now.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, &[ObjectId], f64)> {
        let names = self.state.task.domain().symbols.function_names.iter();
        names.zip(&self.state.values).flat_map(|(name, values)| {
            let rows = values.defined.rows().zip(&values.numbers);
            rows.map(move |(args, &number)| (name, args, number))
        })
    }

    /// The atoms that were false before the last step and are true now, derived ones included.
    pub fn added(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.changes.added.iter()
    }

    /// The atoms that were true before the last step and are false now, derived ones included.
    pub fn deleted(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.changes.deleted.iter()
    }
}

/// The checks on a step. Each fails with the reason why the step does not apply.
impl State<'_> {
    /// Makes `bindings` those of a step.
    pub fn bind_arguments(
        &self,
        action: &Action,
        args: &[ObjectId],
        bindings: &mut Vec<ObjectId>,
    ) -> Result<(), String> {
        if args.len() != action.parameters.len() {
            return Err(format!(
                "the action takes {} arguments",
                action.parameters.len()
            ));
        }
        for (parameter, &object) in action.parameters.iter().zip(args) {
            if !self.task.members(parameter.kind).contains(object) {
                let name = self.task.object_name(object);
                let kind = self.task.type_name(parameter.kind);
                return Err(format!("`{name}` is not of type `{kind}`"));
            }
        }
        let value = |slot| args.get(slot).copied().unwrap_or(ObjectId::UNBOUND);
        bindings.clear();
        bindings.extend((0..action.slots.len()).map(value));
        Ok(())
    }

    #[inline]
    pub fn require(
        &self,
        what: &str,
        condition: &Condition,
        action: &Action,
        bindings: &mut [ObjectId],
    ) -> Result<(), String> {
        if self.holds(condition, bindings) {
            return Ok(());
        }
        let literal = self.blame(condition, &action.slots, bindings);
        Err(format!("the {what} {literal} is false"))
    }

    #[inline]
    pub fn step_cost(&self, action: &Action, args: &[ObjectId]) -> Result<f64, String> {
        let cost = self.task.step_cost(action, args);
        cost.map_err(|fluent| format!("its cost {} has no value", self.fluent_text(fluent, args)))
    }
}
