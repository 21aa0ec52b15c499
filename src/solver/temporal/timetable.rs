//! Turns sequences of operators of the untimed task into temporal plans.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::footprint::{Footprint, SubjectId, Subjects};
use super::incumbent::Incumbent;
use super::network::Ticks;
use super::schedule::{Bounds, Interval, Mark, SEPARATION, Schedule, TICKS_PER_UNIT};
use super::untimed::{Origin, Part, Untimed, is_static};
use crate::pddl::model::{Action, Condition, Junctor, values};
use crate::pddl::numeric::{Comparator, Expression};
use crate::pddl::{ObjectId, Plan, PredicateId, Simulation, Step, Task, Timing};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Grounding;
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::search::timed::{Scheduler, Span, Window};

/// What it takes to add an operator to the schedule, and to carry a simulation one step on.
const PUSH_WORK: usize = 60;
const SIMULATION_WORK: usize = 2000;

/// An operator that has been scheduled.
struct Entry<'a> {
    operator: OperatorId,
    before: Mark,
    interval: Interval,
    /// The value of `?duration` that its effects were computed with.
    duration: Option<f64>,
    /// The state after it, if durations depend on the state.
    state: Option<Simulation<'a>>,
}

/// What is known of an operator once it has been tried.
struct Known {
    step: Step,
    footprint: Rc<Footprint>,
}

pub(super) struct Timetable<'a, 'b> {
    temporal: &'a Task,
    untimed: &'a Untimed,
    grounding: &'a Grounding,
    incumbent: &'a mut Incumbent<'b>,
    subjects: Subjects<'a>,
    /// By timed literal.
    timed_subjects: Vec<SubjectId>,
    known: IdVec<OperatorId, Option<Rc<Known>>>,
    initial: Simulation<'a>,
    has_varying_durations: bool,
    schedule: Schedule,
    entries: Vec<Entry<'a>>,
}

fn ticks(time: f64) -> Ticks {
    (time * TICKS_PER_UNIT).round()
}

impl<'a, 'b> Timetable<'a, 'b> {
    pub fn new(
        untimed: &'a Untimed,
        grounding: &'a Grounding,
        incumbent: &'a mut Incumbent<'b>,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let temporal = incumbent.task;
        let mut subjects = Subjects::new(temporal);
        let mut schedule = Schedule::default();
        let mut timed_subjects = Vec::new();
        for timed in temporal.timed.iter().rev() {
            let touch = subjects.of_timed(&timed.effect, budget)?[0];
            schedule.grow(subjects.len());
            schedule.announce(ticks(timed.time), touch);
            timed_subjects.push(touch.subject);
        }
        timed_subjects.reverse();
        let durative = temporal
            .domain()
            .actions
            .iter()
            .flat_map(|action| &action.durative);
        let mut bounds = durative.flat_map(|durative| &durative.duration);
        Ok(Self {
            temporal,
            untimed,
            grounding,
            incumbent,
            subjects,
            timed_subjects,
            known: IdVec::filled(grounding.task.operator_count(), None),
            initial: Simulation::new(&untimed.task),
            has_varying_durations: bounds.any(|bound| !is_static(temporal, &bound.value)),
            schedule,
            entries: Vec::new(),
        })
    }

    fn origin(&self, step: &Step) -> &'a Origin {
        &self.untimed.origins[step.action.index()]
    }

    fn known(&mut self, operator: OperatorId, budget: &mut Budget) -> Result<Rc<Known>, Exhausted> {
        if let Some(known) = &self.known[operator] {
            return Ok(Rc::clone(known));
        }
        let step = self.grounding.step(operator);
        let footprint = match *self.origin(&step) {
            Origin::Step { action, .. } => self.subjects.of_step(
                &Step {
                    action,
                    args: step.args.clone(),
                },
                budget,
            )?,
            Origin::Timed(_) => Footprint::default(),
        };
        self.schedule.grow(self.subjects.len());
        let known = Rc::new(Known {
            step,
            footprint: Rc::new(footprint),
        });
        self.known[operator] = Some(Rc::clone(&known));
        Ok(known)
    }

    /// The state after the scheduled operators, as far as a duration can tell.
    fn state(&self) -> &Simulation<'a> {
        let last = self.entries.last().and_then(|entry| entry.state.as_ref());
        last.unwrap_or(&self.initial)
    }

    /// Adds an operator at the end. Returns `None` if it does not fit.
    fn push(&mut self, operator: OperatorId, known: &Known) -> Option<Entry<'a>> {
        let Known { step, footprint } = known;
        let before = self.schedule.mark();
        let mut chosen = None;
        let interval = match self.origin(step) {
            Origin::Timed(index) => {
                let event = self.schedule.timed_literal(self.timed_subjects[*index])?;
                Interval {
                    start: event,
                    end: event,
                }
            }
            Origin::Step {
                part: Part::End, ..
            } => {
                let is_start = |known: &Known| {
                    known.step.action.index() + 1 == step.action.index()
                        && known.step.args == step.args
                };
                let mut entries = self.entries.iter();
                let interval = entries
                    .rfind(|entry| self.known[entry.operator].as_deref().is_some_and(is_start))?
                    .interval;
                self.schedule.end(interval, footprint)?;
                interval
            }
            Origin::Step {
                action,
                part,
                duration,
            } => {
                let action = &self.temporal.domain().actions[action.index()];
                if let Some(duration) = duration {
                    chosen = Some(self.state().evaluate(duration, &step.args)?);
                }
                let bounds = match action.durative {
                    Some(_) => Some(bounds(self.state(), action, &step.args, chosen)?),
                    None => None,
                };
                let interval = self.schedule.start(footprint, bounds)?;
                match part {
                    Part::Start => self.schedule.leave_running(interval, footprint)?,
                    _ => self.schedule.end(interval, footprint)?,
                }
                interval
            }
        };
        let mut state = self.has_varying_durations.then(|| self.state().clone());
        if let Some(state) = &mut state {
            state.apply(step).ok()?;
        }
        Some(Entry {
            operator,
            before,
            interval,
            duration: chosen,
            state,
        })
    }

    /// The scheduled steps, without the timed literals, and with each split step once.
    fn steps(&self) -> impl Iterator<Item = (Step, &Entry<'a>)> {
        self.entries.iter().filter_map(|entry| {
            let step = &self.known[entry.operator].as_ref()?.step;
            match *self.origin(step) {
                Origin::Step {
                    action,
                    part: Part::Whole | Part::Start,
                    ..
                } => Some((
                    Step {
                        action,
                        args: step.args.clone(),
                    },
                    entry,
                )),
                _ => None,
            }
        })
    }

    fn plan(&self) -> Plan {
        let time = |event| self.schedule.network.time(event);
        let timed = self.steps().map(|(step, entry)| {
            let Interval { start, end } = entry.interval;
            let length = (time(end) - time(start)) / TICKS_PER_UNIT;
            let timing = Timing {
                start: time(start) / TICKS_PER_UNIT,
                duration: entry.duration.unwrap_or(length),
            };
            (step, timing)
        });
        Plan::timed(timed.collect())
    }
}

/// How long a step may take if it starts in `state`. `None` if no duration is allowed.
fn bounds(
    state: &Simulation,
    action: &Action,
    args: &[ObjectId],
    chosen: Option<f64>,
) -> Option<Bounds> {
    let mut shortest = chosen.map(ticks);
    let mut longest = shortest.unwrap_or(Ticks::INFINITY);
    for bound in &action.durative.as_ref()?.duration {
        let value = ticks(state.evaluate(&bound.value, args)?);
        if !matches!(bound.comparator, Comparator::Less | Comparator::LessOrEqual) {
            shortest = Some(shortest.map_or(value, |other| other.max(value)));
        }
        if !matches!(
            bound.comparator,
            Comparator::Greater | Comparator::GreaterOrEqual
        ) {
            longest = longest.min(value);
        }
    }
    // Where it may, a step takes long enough to keep its own start and end apart.
    let shortest = shortest.unwrap_or(0.0).max(SEPARATION.min(longest));
    (0.0 <= shortest && shortest <= longest).then_some(Bounds { shortest, longest })
}

/// When each operator can happen, by what is known at the start.
pub(super) fn windows(
    temporal: &Task,
    untimed: &Untimed,
    grounding: &Grounding,
    budget: &mut Budget,
) -> Result<IdVec<OperatorId, Window>, Exhausted> {
    let initial = Simulation::new(&untimed.task);
    let deadlines = deadlines(temporal);
    let window = |operator| {
        budget.spend(PUSH_WORK)?;
        let step = grounding.step(operator);
        let mut window = Window {
            release: 0.0,
            deadline: f64::INFINITY,
            duration: 0.0,
        };
        match &untimed.origins[step.action.index()] {
            Origin::Timed(index) => window.release = temporal.timed[*index].time,
            Origin::Step {
                action,
                part,
                duration,
            } => {
                let action = &temporal.domain().actions[action.index()];
                let value = |duration: &Expression| initial.evaluate(duration, &step.args);
                let bounds = bounds(
                    &initial,
                    action,
                    &step.args,
                    duration.as_ref().and_then(value),
                );
                let length = bounds.map_or(0.0, |bounds| bounds.shortest / TICKS_PER_UNIT);
                window.duration = if *part == Part::Start { 0.0 } else { length };
                let deadline =
                    |condition: &Condition| deadline_of(condition, &step.args, &deadlines);
                let later = action
                    .durative
                    .iter()
                    .flat_map(|durative| [&durative.invariant, &durative.end_condition]);
                window.deadline = later
                    .map(|condition| deadline(condition) - length)
                    .fold(deadline(&action.precondition), f64::min);
            }
        }
        Ok(window)
    };
    grounding.task.operators().map(window).collect()
}

/// For the atoms that no action adds and a timed literal deletes for good: when it does.
type Deadlines = FxHashMap<(PredicateId, Vec<ObjectId>), f64>;

fn deadlines(task: &Task) -> Deadlines {
    let mut is_added = vec![false; task.domain().predicates().len()];
    let effects = task.domain().actions.iter().flat_map(Action::all_effects);
    for literal in effects.flat_map(|effect| &effect.literals) {
        is_added[literal.predicate.index()] |= literal.positive;
    }
    let mut deadlines = Deadlines::default();
    for timed in &task.timed {
        for literal in timed
            .effect
            .literals
            .iter()
            .filter(|literal| !is_added[literal.predicate.index()])
        {
            let deadline = if literal.positive {
                f64::INFINITY
            } else {
                timed.time
            };
            deadlines.insert(
                (literal.predicate, values(&literal.terms, &[]).collect()),
                deadline,
            );
        }
    }
    deadlines
}

fn deadline_of(condition: &Condition, args: &[ObjectId], deadlines: &Deadlines) -> f64 {
    let deadline = |part: &Condition| match part {
        Condition::Literal(literal) if literal.positive && !deadlines.is_empty() => deadlines
            .get(&(literal.predicate, values(&literal.terms, args).collect()))
            .copied(),
        _ => None,
    };
    condition
        .parts(Junctor::All)
        .iter()
        .filter_map(deadline)
        .fold(f64::INFINITY, f64::min)
}

impl Scheduler for Timetable<'_, '_> {
    fn follow(&mut self, operators: &[OperatorId], budget: &mut Budget) -> Result<bool, Exhausted> {
        let pairs = self.entries.iter().zip(operators);
        let shared = pairs
            .take_while(|(entry, operator)| entry.operator == **operator)
            .count();
        if let Some(first_dropped) = self.entries.get(shared) {
            self.schedule.roll_back(first_dropped.before);
            self.entries.truncate(shared);
        }
        for &operator in &operators[shared..] {
            let known = self.known(operator, budget)?;
            let before = self.schedule.mark();
            let entry = self.push(operator, &known);
            let fits = entry.is_some();
            self.entries.extend(entry);
            if !fits {
                self.schedule.roll_back(before);
            }
            let simulation = if self.has_varying_durations {
                SIMULATION_WORK
            } else {
                0
            };
            budget.spend(
                PUSH_WORK + simulation + 4 * std::mem::take(&mut self.schedule.network.work),
            )?;
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn spans(&self, spans: &mut Vec<Span>) -> f64 {
        let time = |event| self.schedule.network.time(event) / TICKS_PER_UNIT;
        let mut makespan: f64 = 0.0;
        spans.clear();
        for entry in &self.entries {
            let mut span = Span {
                start: time(entry.interval.start),
                end: time(entry.interval.end),
            };
            let known = self.known[entry.operator].as_ref();
            if let Some(Origin::Step { part, .. }) = known.map(|known| self.origin(&known.step)) {
                makespan = makespan.max(span.end);
                match part {
                    Part::Start => span.end = span.start,
                    Part::End => span.start = span.end,
                    Part::Whole => {}
                }
            }
            spans.push(span);
        }
        makespan
    }

    fn offer(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        let plan = self.plan();
        self.incumbent.offer(plan, budget)
    }

    fn best_makespan(&self) -> Option<f64> {
        self.incumbent.makespan()
    }
}
