//! Runs a plan whose steps have times.
//!
//! Each start and end of a step, and each timed literal, is an *event*. The events of one time make a *happening*: all
//! their conditions are tested in the state before it, and they must not interfere. The invariants of the running steps
//! are tested after every happening, since nothing changes between two.

use std::collections::BTreeMap;

use super::changes::{Changes, swap_bindings};
use super::interference::{Conflict, find_conflict};
use super::state::State;
use super::{PlanFault, Simulation};
use crate::pddl::model::{Action, Durative, Effect};
use crate::pddl::reads::Reads;
use crate::pddl::{Cost, ObjectId, Plan, Relation};

/// Events this close are one happening. This and the next are what VAL does with a tolerance of 0.001.
const SIMULTANEOUS: f64 = 1e-4;

/// How far a step's duration may be from what its action asks for, since planners round what they print.
const DURATION_TOLERANCE: f64 = 1e-3;

/// With the place of a step in the plan, or of a timed literal in the task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Start(usize),
    End(usize),
    Timed(usize),
}

impl Event {
    fn step(self) -> Option<usize> {
        match self {
            Self::Start(step) | Self::End(step) => Some(step),
            Self::Timed(_) => None,
        }
    }
}

/// A durative step that has started and not ended.
struct Running<'a> {
    action: &'a Action,
    durative: &'a Durative,
    bindings: Vec<ObjectId>,
    /// For each delayed effect: the values of its variables that have met its conditions so far.
    delayed: Vec<Relation>,
}

struct Timeline<'a, 'p> {
    plan: &'p Plan,
    /// By step.
    running: BTreeMap<usize, Running<'a>>,
    now: f64,
}

impl<'a> Simulation<'a> {
    /// Takes all the steps of a plan, which may have times, and lets all timed literals happen.
    ///
    /// `observe` is called after each step, or each happening, with the index of the latest step that took part in it.
    pub(crate) fn run<E: From<PlanFault>>(
        &mut self,
        plan: &Plan,
        mut observe: impl FnMut(&Self, Option<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        if plan.times.len() != plan.steps.len() {
            for (index, step) in plan.steps.iter().enumerate() {
                if self.state.watch.tick() {
                    break;
                }
                self.apply(step)?;
                observe(self, Some(index))?;
            }
            return Ok(());
        }
        let mut timeline = Timeline {
            plan,
            running: BTreeMap::new(),
            now: 0.0,
        };
        let events = timeline.events(&self.state)?;
        let mut rest = &events[..];
        while let Some(&(now, _)) = rest.first()
            && !self.state.watch.tick()
        {
            let count = rest.partition_point(|&(time, _)| time <= now + SIMULTANEOUS);
            let happening: Vec<Event> = rest[..count].iter().map(|&(_, event)| event).collect();
            rest = &rest[count..];
            timeline.now = now;
            timeline.happen(self, &happening)?;
            observe(
                self,
                happening.iter().filter_map(|event| event.step()).max(),
            )?;
        }
        self.state.total_time = if self.state.task.is_temporal() {
            plan.makespan()
        } else {
            plan.steps.len() as f64
        };
        Ok(())
    }
}

impl<'a> Timeline<'a, '_> {
    /// In order of time, with a step's start before its end.
    fn events(&self, state: &State) -> Result<Vec<(f64, Event)>, PlanFault> {
        let timed = state.task.timed.iter().enumerate();
        let mut events: Vec<_> = timed
            .map(|(index, timed)| (timed.time, Event::Timed(index)))
            .collect();
        for (index, (step, timing)) in self.plan.steps.iter().zip(&self.plan.times).enumerate() {
            if !(timing.start >= 0.0 && timing.duration >= 0.0 && timing.end().is_finite()) {
                return Err(self.fault(
                    state,
                    Event::Start(index),
                    "its time or duration is negative or too large",
                ));
            }
            events.push((timing.start, Event::Start(index)));
            if state.task.domain().is_durative(step.action) {
                events.push((timing.end(), Event::End(index)));
            }
        }
        events.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        Ok(events)
    }

    fn fault(&self, state: &State, event: Event, reason: &str) -> PlanFault {
        let now = Cost::rounded(self.now);
        let Some(index) = event.step() else {
            return PlanFault::Timed {
                reason: format!("at time {now}: {reason}"),
            };
        };
        PlanFault::Step {
            number: index + 1,
            step: state.task.step_text(&self.plan.steps[index]),
            reason: if state.task.is_temporal() {
                format!("at time {now}, {reason}")
            } else {
                reason.to_string()
            },
        }
    }

    fn happen(
        &mut self,
        simulation: &mut Simulation<'a>,
        events: &[Event],
    ) -> Result<(), PlanFault> {
        let mut outcomes = Vec::with_capacity(events.len());
        for &event in events {
            let mut outcome = Outcome::default();
            let result = self.prepare(simulation, event, &mut outcome);
            result.map_err(|reason| self.fault(&simulation.state, event, &reason))?;
            if events.len() > 1 {
                outcome.reads.add_premises(simulation.state.task);
            }
            outcomes.push((outcome.reads, outcome.changes));
        }
        if events.len() > 1
            && let Some(conflict) = find_conflict(simulation.state.task, &outcomes)
        {
            return Err(self.interference(&simulation.state, events, conflict));
        }
        simulation.next.clear();
        for (_, changes) in &outcomes {
            simulation.next.append(changes);
        }
        let result = simulation.commit();
        result.map_err(|reason| self.fault(&simulation.state, events[0], &reason))?;
        self.check_invariants(&mut simulation.state)
    }

    fn interference(&self, state: &State, events: &[Event], conflict: Conflict) -> PlanFault {
        let mut pair = conflict.events.map(|place| events[place]);
        // The later step is blamed, and a step rather than a timed literal.
        pair.sort_by_key(|event| event.step());
        let [other, blamed] = pair;
        let name = match other.step() {
            Some(index) => format!(
                "step {}, {},",
                index + 1,
                state.task.step_text(&self.plan.steps[index])
            ),
            None => "a timed literal".to_string(),
        };
        let reason = format!(
            "{name} happens at the same time, and they interfere over {}",
            conflict.subject
        );
        self.fault(state, blamed, &reason)
    }

    /// Tests the conditions of an event, and works out its effects.
    fn prepare(
        &mut self,
        simulation: &mut Simulation<'a>,
        event: Event,
        outcome: &mut Outcome,
    ) -> Result<(), String> {
        let state = &mut simulation.state;
        let task = state.task;
        match event {
            Event::Timed(index) => outcome.effect(state, &task.timed[index].effect, &mut [])?,
            Event::Start(index) => {
                let step = &self.plan.steps[index];
                let action = &task.domain().actions[step.action.index()];
                state.duration = self.plan.times[index].duration;
                let mut bindings = Vec::new();
                state.bind_arguments(action, &step.args, &mut bindings)?;
                state.require("precondition", &action.precondition, action, &mut bindings)?;
                outcome.reads.condition(&action.precondition, &bindings);
                simulation.cost += state.step_cost(action, &step.args)?;
                for effect in &action.effects {
                    outcome.effect(state, effect, &mut bindings)?;
                }
                if let Some(durative) = &action.durative {
                    let mut running = Running {
                        action,
                        durative,
                        bindings,
                        delayed: Vec::new(),
                    };
                    running.start(state, outcome)?;
                    self.running.insert(index, running);
                }
            }
            Event::End(index) => {
                state.duration = self.plan.times[index].duration;
                let running = self.running.remove(&index);
                running
                    .expect("a step starts before it ends")
                    .end(state, outcome)?;
            }
        }
        Ok(())
    }

    fn check_invariants(&mut self, state: &mut State) -> Result<(), PlanFault> {
        let mut broken = None;
        for (&index, running) in &mut self.running {
            state.duration = self.plan.times[index].duration;
            broken = running.go_on(state).err().map(|reason| (index, reason));
            if broken.is_some() || state.watch.tick() {
                break;
            }
        }
        broken.map_or(Ok(()), |(index, reason)| {
            Err(self.fault(state, Event::Start(index), &reason))
        })
    }
}

/// What one event reads and changes.
#[derive(Default)]
struct Outcome {
    reads: Reads,
    changes: Changes,
}

impl Outcome {
    fn effect(
        &mut self,
        state: &State,
        effect: &Effect,
        bindings: &mut [ObjectId],
    ) -> Result<(), String> {
        self.changes.collect(state, effect, bindings, |bindings| {
            self.reads.condition(&effect.condition, bindings);
            for assignment in &effect.assignments {
                self.reads.expression(&assignment.value, bindings);
            }
        })
    }
}

impl Running<'_> {
    fn start(&mut self, state: &State, outcome: &mut Outcome) -> Result<(), String> {
        for delayed in &self.durative.delayed {
            let variables = &delayed.effect.variables;
            let instances = state.instances(variables, &delayed.at_start, &mut self.bindings);
            for instance in instances.rows() {
                let before = swap_bindings(variables, instance, &mut self.bindings);
                outcome.reads.condition(&delayed.at_start, &self.bindings);
                swap_bindings(variables, &before, &mut self.bindings);
            }
            self.delayed.push(instances);
        }
        self.check_duration(state, false, outcome)
    }

    fn go_on(&mut self, state: &State) -> Result<(), String> {
        for (delayed, instances) in self.durative.delayed.iter().zip(&mut self.delayed) {
            let variables = &delayed.effect.variables;
            let mut kept = Relation::new(variables.len());
            for instance in instances.rows() {
                let before = swap_bindings(variables, instance, &mut self.bindings);
                if state.holds(&delayed.throughout, &mut self.bindings) {
                    kept.insert(instance);
                }
                swap_bindings(variables, &before, &mut self.bindings);
            }
            *instances = kept;
        }
        state.require(
            "invariant",
            &self.durative.invariant,
            self.action,
            &mut self.bindings,
        )
    }

    fn end(mut self, state: &State, outcome: &mut Outcome) -> Result<(), String> {
        let condition = &self.durative.end_condition;
        state.require("end condition", condition, self.action, &mut self.bindings)?;
        outcome.reads.condition(condition, &self.bindings);
        self.check_duration(state, true, outcome)?;
        for effect in &self.durative.end_effects {
            outcome.effect(state, effect, &mut self.bindings)?;
        }
        for (delayed, instances) in self.durative.delayed.iter().zip(&self.delayed) {
            let variables = &delayed.effect.variables;
            for instance in instances.rows() {
                let before = swap_bindings(variables, instance, &mut self.bindings);
                outcome.effect(state, &delayed.effect, &mut self.bindings)?;
                swap_bindings(variables, &before, &mut self.bindings);
            }
        }
        Ok(())
    }

    fn check_duration(
        &self,
        state: &State,
        at_end: bool,
        outcome: &mut Outcome,
    ) -> Result<(), String> {
        for bound in self
            .durative
            .duration
            .iter()
            .filter(|bound| bound.at_end == at_end)
        {
            let Some(value) = state.evaluate(&bound.value, &self.bindings) else {
                let cause = state.why_undefined(&bound.value, &self.bindings);
                return Err(format!("its duration is undefined: {cause}"));
            };
            let comparator = bound.comparator;
            let is_met = comparator.holds(state.duration, value)
                || comparator.holds_within(state.duration, value, DURATION_TOLERANCE);
            if !is_met {
                let comparator: &str = comparator.into();
                let duration = state.duration;
                return Err(format!(
                    "its duration of {duration} does not meet ({comparator} ?duration {value})"
                ));
            }
            outcome.reads.expression(&bound.value, &self.bindings);
        }
        Ok(())
    }
}
