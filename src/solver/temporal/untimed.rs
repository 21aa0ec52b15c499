//! A task with no time in it, whose plans are orders in which the events of a temporal plan could happen.
//!
//! A durative action is either *whole*, one action, or *split* into its start and its end, with a new atom that is true
//! in between. Only a split action can have others happen inside it. Each timed literal is an action too.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compress::{Regression, compress};
use super::duration::{self, Substitution};
use crate::pddl::model::{
    Action, Amount, Condition, Durative, Effect, FunctionId, Junctor, Literal, Place, Predicate,
    PredicateId, Role, Term, Variable,
};
use crate::pddl::numeric::{Assignment, Expression, Fluent, Function, Metric, Update};
use crate::pddl::reads::{Pattern, Reads, writes};
use crate::pddl::{ActionId, ObjectId, Relation, Task, Values};

/// Which durative actions are split. Those that cannot be written whole always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Splitting {
    Fewest,
    /// Those that make something true only while they run, as a match gives light.
    Envelopes,
    All,
    /// All, with no condition that a temporal plan could do without. If this task has no plan even when deletes are
    /// ignored, nor has the temporal one.
    Relaxed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// An action that is not durative, or all of one that is.
    Whole,
    Start,
    /// It follows its `Start` in the list of actions.
    End,
}

/// What an action of the untimed task stands for.
pub(super) enum Origin {
    Step {
        action: ActionId,
        part: Part,
        /// The value that was chosen for `?duration`, if the action uses it.
        duration: Option<Expression>,
    },
    /// With its place in [`Task::timed`].
    Timed(usize),
}

pub(super) struct Untimed {
    pub task: Task,
    /// By action.
    pub origins: Vec<Origin>,
}

struct Builder<'a> {
    temporal: &'a Task,
    splitting: Splitting,
    untimed: Untimed,
    actions: Vec<Action>,
    goals: Vec<Condition>,
}

/// Whether a plan's metric depends on when its steps happen.
pub(super) fn measures_time(task: &Task) -> bool {
    let mut found = false;
    if let Some(metric) = task.metric.expression() {
        metric.walk(&mut |part| found |= matches!(part, Expression::TotalTime));
    }
    found
}

/// Whether an expression has the same value in every state.
pub(super) fn is_static(task: &Task, expression: &Expression) -> bool {
    let mut is_static = true;
    expression.fluents(&mut |fluent| {
        is_static &= task.domain().functions()[fluent.function.index()].is_static
    });
    is_static
}

/// By action: whether its end undoes an effect of its start that some condition asks for.
pub(super) fn envelopes(task: &Task) -> Vec<bool> {
    let mut wanted = FxHashSet::default();
    let domain = task.domain();
    let mut note = |condition: &Condition, both_ways: bool| {
        condition.walk(&mut |part| {
            if let Condition::Literal(literal) = part {
                wanted.insert((literal.predicate, literal.positive));
                wanted.extend(both_ways.then_some((literal.predicate, !literal.positive)));
            }
        });
    };
    for condition in domain.actions.iter().flat_map(Action::all_conditions) {
        note(condition, false);
    }
    domain.rules.iter().for_each(|rule| note(&rule.body, true));
    let is_envelope = |action: &Action| {
        let later = action.all_effects().skip(action.effects.len());
        let later: Vec<&Literal> = later.flat_map(|effect| &effect.literals).collect();
        let mut earlier = action.effects.iter().flat_map(|effect| &effect.literals);
        earlier.any(|early| {
            let undoes = |late: &&Literal| {
                late.predicate == early.predicate
                    && late.positive != early.positive
                    && late.terms == early.terms
            };
            wanted.contains(&(early.predicate, early.positive)) && later.iter().any(undoes)
        })
    };
    domain.actions.iter().map(is_envelope).collect()
}

fn slots_of(variables: &[Variable]) -> Box<[Term]> {
    variables
        .iter()
        .map(|variable| Term::Slot(variable.slot as u32))
        .collect()
}

fn always(literals: Vec<Literal>) -> Effect {
    Effect {
        literals,
        ..Effect::EMPTY
    }
}

fn opposite(literal: &Literal) -> Literal {
    Literal {
        positive: !literal.positive,
        ..literal.clone()
    }
}

impl Untimed {
    pub fn new(temporal: &Task, splitting: Splitting) -> Self {
        let mut task = temporal.clone();
        task.timed.clear();
        if measures_time(temporal) {
            task.metric = Metric::Steps;
        }
        let mut builder = Builder {
            temporal,
            splitting,
            untimed: Self {
                task,
                origins: Vec::new(),
            },
            actions: Vec::new(),
            goals: vec![temporal.goal.clone()],
        };
        for (index, is_envelope) in envelopes(temporal).into_iter().enumerate() {
            builder.add_action(ActionId(index as u32), is_envelope);
        }
        builder.add_timed_literals();
        let Builder {
            mut untimed,
            actions,
            goals,
            ..
        } = builder;
        untimed.task.goal = Condition::join(Junctor::All, goals);
        let domain = Arc::make_mut(&mut untimed.task.domain);
        domain.action_names = Default::default();
        for number in 0..actions.len() {
            domain.action_names.insert(&number.to_string());
        }
        domain.actions = actions;
        untimed
    }

    pub fn has_split_actions(&self) -> bool {
        self.origins.iter().any(|origin| {
            matches!(
                origin,
                Origin::Step {
                    part: Part::Start,
                    ..
                }
            )
        })
    }
}

impl Builder<'_> {
    /// An atom of a new predicate. Its name has a space, so no task has it.
    fn new_atom(&mut self, variables: &[Variable]) -> Literal {
        let task = &mut self.untimed.task;
        let symbols = &mut Arc::make_mut(&mut task.domain).symbols;
        let (id, _) = symbols
            .predicate_names
            .insert(&format!("helper {}", task.init.len()));
        symbols.predicates.push(Predicate {
            parameters: variables.iter().map(|variable| variable.kind).collect(),
            role: Role::Fluent,
            is_function: false,
            place: Place::default(),
        });
        task.init.push(Relation::new(variables.len()));
        Literal {
            predicate: PredicateId(id),
            terms: slots_of(variables),
            positive: true,
            place: Place::default(),
        }
    }

    fn new_fluent(&mut self, variables: &[Variable]) -> Fluent {
        let task = &mut self.untimed.task;
        let symbols = &mut Arc::make_mut(&mut task.domain).symbols;
        let (id, _) = symbols
            .function_names
            .insert(&format!("helper {}", task.values.len()));
        symbols.functions.push(Function {
            parameters: variables.iter().map(|variable| variable.kind).collect(),
            is_static: false,
        });
        task.values.push(Values::new(variables.len()));
        Fluent {
            function: FunctionId(id),
            terms: slots_of(variables),
        }
    }

    fn add_action(&mut self, id: ActionId, is_envelope: bool) {
        let domain = self.temporal.domain();
        let action = &domain.actions[id.index()];
        let Some(durative) = &action.durative else {
            return self.push(
                id,
                Part::Whole,
                None,
                (action.precondition.clone(), action.effects.clone()),
            );
        };
        // An end could not know what a delayed effect has seen since the start.
        let can_split = durative.delayed.is_empty() || self.splitting == Splitting::Relaxed;
        let wants_split = match self.splitting {
            Splitting::Fewest => false,
            Splitting::Envelopes => is_envelope,
            Splitting::All | Splitting::Relaxed => true,
        };
        let durations = if duration::is_used(action) {
            duration::choices(durative).into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        for duration in durations {
            match compress(domain, action, durative) {
                Some(whole) if !(wants_split && can_split) => {
                    self.push(id, Part::Whole, duration, whole)
                }
                _ if can_split => self.add_split(id, action, durative, duration),
                _ => {}
            }
        }
    }

    fn add_split(
        &mut self,
        id: ActionId,
        action: &Action,
        durative: &Durative,
        duration: Option<Expression>,
    ) {
        let running = self.new_atom(&action.parameters);
        let mut start_conditions = vec![action.precondition.clone()];
        let mut end_conditions = vec![
            Condition::Literal(running.clone()),
            durative.end_condition.clone(),
        ];
        if self.splitting != Splitting::Relaxed {
            start_conditions.push(Condition::Literal(opposite(&running)));
            // The schedule lets nothing change what the invariant reads, so one test is enough. An early one prunes.
            let regression = Regression::new(self.temporal.domain(), &action.effects);
            match regression.condition(&durative.invariant) {
                Some(invariant) => start_conditions.push(invariant),
                None => end_conditions.push(durative.invariant.clone()),
            }
            self.require_ended(&running, &action.parameters);
        } else if duration::is_never_zero(durative) {
            end_conditions.push(durative.invariant.clone());
        }
        let mut start_effects = action.effects.clone();
        start_effects.push(always(vec![running.clone()]));
        let mut end_effects: Vec<Effect> = action
            .all_effects()
            .skip(action.effects.len())
            .cloned()
            .collect();
        end_effects.push(always(vec![opposite(&running)]));
        let mut at_end = duration.clone();
        if let Some(value) = at_end.take_if(|value| !is_static(self.temporal, value)) {
            let target = self.new_fluent(&action.parameters);
            at_end = Some(Expression::Fluent(target.clone()));
            let remember = Assignment {
                update: Update::Assign,
                target,
                value,
                place: Place::default(),
            };
            start_effects.push(Effect {
                assignments: vec![remember],
                ..Effect::EMPTY
            });
        }
        self.push(
            id,
            Part::Start,
            duration,
            (
                Condition::join(Junctor::All, start_conditions),
                start_effects,
            ),
        );
        self.push(
            id,
            Part::End,
            at_end,
            (Condition::join(Junctor::All, end_conditions), end_effects),
        );
    }

    /// Adds the goal that no step of an action is still running.
    fn require_ended(&mut self, running: &Literal, parameters: &[Variable]) {
        let slots = &mut self.untimed.task.goal_slots;
        let in_goal = |parameter: &Variable| Variable {
            slot: slots.len() + parameter.slot,
            ..*parameter
        };
        let variables: Vec<Variable> = parameters.iter().map(in_goal).collect();
        slots.resize(slots.len() + variables.len(), "?".to_string());
        let ended = Condition::Literal(Literal {
            terms: slots_of(&variables),
            ..opposite(running)
        });
        self.goals
            .push(Condition::quantify(Junctor::All, variables, ended));
    }

    fn push(
        &mut self,
        id: ActionId,
        part: Part,
        duration: Option<Expression>,
        (mut precondition, mut effects): (Condition, Vec<Effect>),
    ) {
        let domain = self.temporal.domain();
        let action = &domain.actions[id.index()];
        if let Some(value) = &duration {
            Substitution(value).in_step(&mut precondition, &mut effects);
        }
        // The grounder drops a step whose cost has no value, and so also one whose duration has none.
        let mut cost = Vec::new();
        for bound in action
            .durative
            .iter()
            .flat_map(|durative| &durative.duration)
        {
            bound.value.fluents(&mut |fluent| {
                let is_static = domain.functions()[fluent.function.index()].is_static;
                cost.extend(is_static.then(|| Amount::Function(fluent.clone())));
            });
        }
        self.actions.push(Action {
            parameters: action.parameters.clone(),
            slots: action.slots.clone(),
            precondition,
            effects,
            cost,
            durative: None,
            place: action.place,
        });
        self.untimed.origins.push(Origin::Step {
            action: id,
            part,
            duration,
        });
    }

    /// The timed literals of one atom happen in turn. The goal is tested after all of them, so those that it may read
    /// are goals themselves. The others can be left for after the plan.
    fn add_timed_literals(&mut self) {
        let mut goal_reads = Reads::default();
        goal_reads.condition(
            &self.temporal.goal,
            &vec![ObjectId::UNBOUND; self.temporal.goal_slots.len()],
        );
        goal_reads.add_premises(self.temporal);
        let in_goal: FxHashSet<_> = goal_reads
            .patterns
            .iter()
            .map(|(symbol, _)| *symbol)
            .collect();
        let mut last: FxHashMap<Pattern, Literal> = FxHashMap::default();
        for (index, timed) in self.temporal.timed.iter().enumerate() {
            let done = self.new_atom(&[]);
            let mut conditions = vec![Condition::Literal(opposite(&done))];
            for (subject, _) in writes(&timed.effect, &[]) {
                if in_goal.contains(&subject.0) {
                    self.goals.push(Condition::Literal(done.clone()));
                }
                conditions.extend(last.insert(subject, done.clone()).map(Condition::Literal));
            }
            self.actions.push(Action {
                parameters: Vec::new(),
                slots: Vec::new(),
                precondition: Condition::join(Junctor::All, conditions),
                effects: vec![timed.effect.clone(), always(vec![done])],
                cost: Vec::new(),
                durative: None,
                place: Place::default(),
            });
            self.untimed.origins.push(Origin::Timed(index));
        }
    }
}
