//! Runs a plan on the task as it was written.

use super::model::{Condition, values};
use super::state::State;
use super::{Cost, ObjectId, Plan, PredicateId, Step, Task};

/// Why a plan is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanFault {
    /// A step cannot be applied.
    #[error("step {number}, {step}: {reason}")]
    Step {
        /// Counted from 1.
        number: usize,
        /// As it stands in the plan.
        step: String,
        /// The precondition that is false, or another cause.
        reason: String,
    },
    /// Every step applies, but a goal is false at the end.
    #[error("the goal {literal} is false at the end of the plan")]
    Goal {
        /// The part of the goal that is false.
        literal: String,
    },
}

/// Checks every step and the goal, and returns the plan's cost.
pub fn validate(task: &Task, plan: &Plan) -> Result<Cost, PlanFault> {
    let mut simulation = Simulation::new(task);
    plan.steps
        .iter()
        .try_for_each(|step| simulation.apply(step))?;
    simulation.check_goal()?;
    Ok(simulation.cost())
}

/// A list of atoms, with their arguments end to end.
#[derive(Clone, Debug, Default)]
struct Atoms {
    /// Each predicate, and the range of its arguments.
    heads: Vec<(PredicateId, usize, usize)>,
    args: Vec<ObjectId>,
}

impl Atoms {
    fn clear(&mut self) {
        self.heads.clear();
        self.args.clear();
    }

    fn push(&mut self, predicate: PredicateId, args: impl Iterator<Item = ObjectId>) {
        let start = self.args.len();
        self.args.extend(args);
        self.heads.push((predicate, start, self.args.len()));
    }

    fn iter(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.heads
            .iter()
            .map(|&(predicate, start, end)| (predicate, &self.args[start..end]))
    }

    fn retain(&mut self, mut keep: impl FnMut(PredicateId, &[ObjectId]) -> bool) {
        self.heads
            .retain(|&(predicate, start, end)| keep(predicate, &self.args[start..end]));
    }
}

/// The state of a task after some steps.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    state: State<'a>,
    steps: usize,
    cost: f64,
    added: Atoms,
    deleted: Atoms,
    bindings: Vec<ObjectId>,
}

impl<'a> Simulation<'a> {
    /// Starts in the initial state.
    pub fn new(task: &'a Task) -> Self {
        Self {
            state: State::initial(task),
            steps: 0,
            cost: 0.0,
            added: Atoms::default(),
            deleted: Atoms::default(),
            bindings: Vec::new(),
        }
    }

    /// Takes one step. If it does not apply, nothing changes.
    pub fn apply(&mut self, step: &Step) -> Result<(), PlanFault> {
        let task = self.state.task;
        self.cost += self.check(step).map_err(|reason| PlanFault::Step {
            number: self.steps + 1,
            step: task.step_text(step),
            reason,
        })?;
        self.steps += 1;
        let Self {
            state,
            added,
            deleted,
            bindings,
            ..
        } = self;
        added.clear();
        deleted.clear();
        for effect in &task.domain().actions[step.action.index()].effects {
            state.search(
                &effect.variables,
                &effect.condition,
                true,
                bindings,
                &mut |bindings| {
                    for literal in &effect.literals {
                        let changes = if literal.positive {
                            &mut *added
                        } else {
                            &mut *deleted
                        };
                        changes.push(literal.predicate, values(&literal.terms, bindings));
                    }
                    false
                },
            );
        }
        // An add wins over a delete: an atom that comes straight back has not changed.
        deleted.retain(|predicate, args| state.atoms[predicate.index()].to_mut().remove(args));
        added.retain(|predicate, args| state.atoms[predicate.index()].to_mut().insert(args).1);
        if deleted
            .iter()
            .any(|(predicate, args)| state.atoms[predicate.index()].contains(args))
        {
            let removed: rustc_hash::FxHashSet<_> = deleted.iter().collect();
            added.retain(|predicate, args| !removed.contains(&(predicate, args)));
            deleted.retain(|predicate, args| !state.atoms[predicate.index()].contains(args));
        }
        self.derive();
        Ok(())
    }

    /// Brings the derived predicates up to date, and notes their changes.
    fn derive(&mut self) {
        let rules = &self.state.task.domain().rules;
        if rules.is_empty() {
            return;
        }
        let mut heads: Vec<PredicateId> = rules.iter().map(|rule| rule.head).collect();
        heads.sort_unstable();
        heads.dedup();
        let earlier: Vec<_> = heads
            .iter()
            .map(|head| self.state.atoms[head.index()].clone())
            .collect();
        self.state.derive();
        for (&head, before) in heads.iter().zip(&earlier) {
            let after = &self.state.atoms[head.index()];
            for (changes, from, without) in [
                (&mut self.added, after, before),
                (&mut self.deleted, before, after),
            ] {
                from.rows()
                    .filter(|row| !without.contains(row))
                    .for_each(|row| changes.push(head, row.iter().copied()));
            }
        }
    }

    /// Binds the step's arguments and returns its cost, or why it does not apply.
    fn check(&mut self, step: &Step) -> Result<f64, String> {
        let task = self.state.task;
        let action = &task.domain().actions[step.action.index()];
        if step.args.len() != action.parameters.len() {
            return Err(format!(
                "the action takes {} arguments",
                action.parameters.len()
            ));
        }
        for (parameter, &object) in action.parameters.iter().zip(&step.args) {
            if !task.members(parameter.kind).contains(object) {
                let kind = task.universe.types.name(parameter.kind.0);
                return Err(format!(
                    "`{}` is not of type `{kind}`",
                    task.object_name(object)
                ));
            }
        }
        self.bindings.clear();
        self.bindings.extend(&step.args);
        self.bindings.resize(action.slots.len(), ObjectId::UNBOUND);
        if !self.state.holds(&action.precondition, &mut self.bindings) {
            let literal = self
                .state
                .blame(&action.precondition, &action.slots, &mut self.bindings);
            return Err(format!("the precondition {literal} is false"));
        }
        task.step_cost(action, &step.args)
            .map_err(|(function, terms)| {
                let name = task.domain().symbols.function_names.name(function as u32);
                format!(
                    "its cost {} has no value",
                    task.atom_text(name, values(terms, &step.args))
                )
            })
    }

    fn goal(&self) -> (&Condition, Vec<ObjectId>) {
        (
            &self.state.task.goal,
            vec![ObjectId::UNBOUND; self.state.task.goal_slots.len()],
        )
    }

    /// Whether the goal is true now.
    pub fn goal_holds(&self) -> bool {
        let (goal, mut bindings) = self.goal();
        self.state.holds(goal, &mut bindings)
    }

    /// Names a part of the goal that is false now, if there is one.
    pub fn check_goal(&self) -> Result<(), PlanFault> {
        if self.goal_holds() {
            return Ok(());
        }
        let (goal, mut bindings) = self.goal();
        Err(PlanFault::Goal {
            literal: self
                .state
                .blame(goal, &self.state.task.goal_slots, &mut bindings),
        })
    }

    /// The cost of the steps so far.
    pub fn cost(&self) -> Cost {
        Cost::rounded(self.cost)
    }

    /// Whether an atom is true now.
    pub fn holds(&self, predicate: PredicateId, args: &[ObjectId]) -> bool {
        self.state.atoms[predicate.index()].contains(args)
    }

    /// The arguments of every atom of a predicate that is true now.
    pub fn atoms(&self, predicate: PredicateId) -> impl Iterator<Item = &[ObjectId]> {
        self.state.atoms[predicate.index()].rows()
    }

    /// The atoms that were false before the last step and are true now, derived ones included.
    pub fn added(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.added.iter()
    }

    /// The atoms that were true before the last step and are false now, derived ones included.
    pub fn deleted(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.deleted.iter()
    }
}
