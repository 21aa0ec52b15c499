//! Temporal planning: find an order of events in a task with no time, and give each event its earliest time.
//!
//! 1. `untimed` writes each durative action as one instantaneous action, or as its start and its end.
//! 2. The usual stages solve that task, with durations as costs. Most temporal tasks need no more.
//! 3. `schedule` keeps only the orderings that matter, so that the rest of the plan overlaps.
//! 4. `search::timed` schedules as it searches. It shortens the makespan, and finds the plans that must meet a deadline
//!    or fit one action inside another.
//!
//! None of this is complete. A task is called unsolvable only if a goal is out of reach even when time and deletes are
//! ignored.

mod compress;
mod duration;
mod footprint;
mod incumbent;
mod network;
mod schedule;
mod timetable;
mod untimed;

use super::budget::{Budget, Exhausted};
use super::ground::Grounding;
use super::ids::{IdVec, OperatorId};
use super::method::Method;
use super::search::timed::{self, Effort, Scheduler, Window};
use super::{Aim, Options, Outcome, Statistics, numbers, stages};
use crate::pddl::numeric::{Expression, Metric};
use crate::pddl::{Cost, Plan, Task};
use incumbent::Incumbent;
use timetable::{Timetable, windows};
use untimed::{Splitting, Untimed, envelopes, measures_time};

/// The work for step 2 where its plan may not fit into time, or where there may be none: about 0.2 s.
const TRIAL_WORK: u64 = 1 << 26;

/// Durations become costs in steps of a thousandth, or coarser so that the longest is at most this.
const MAX_DURATION_COST: f64 = 1e9;

struct Solver<'a> {
    incumbent: Incumbent<'a>,
    options: &'a Options,
    statistics: &'a mut Statistics,
    has_envelopes: bool,
}

pub(super) fn solve(
    task: &Task,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
    on_plan: Option<&dyn Fn(&Plan)>,
) -> Outcome {
    let mut solver = Solver {
        incumbent: Incumbent {
            task,
            best: None,
            on_plan,
        },
        options,
        statistics,
        has_envelopes: envelopes(task).contains(&true),
    };
    // No plan is ever proved shortest, so only the lack of one can be.
    let ending = if options.aim == Aim::Optimal {
        Ok(())
    } else {
        solver.run(budget)
    };
    if let Err(limit) = ending {
        budget.note(limit);
    }
    match (solver.incumbent.best, ending) {
        (Some((plan, _)), _) => Outcome::Solved {
            plan,
            lower_bound: no_bound(task),
        },
        (None, Err(limit)) => limit.into(),
        (None, Ok(())) => match is_out_of_reach(task, budget) {
            Ok(true) => Outcome::Unsolvable,
            Ok(false) => Outcome::GaveUp,
            Err(limit) => limit.into(),
        },
    }
}

/// The bound that every plan meets.
fn no_bound(task: &Task) -> Cost {
    match task.metric {
        Metric::Minimize(Expression::TotalTime) => Cost(0.0),
        _ => Cost(f64::NEG_INFINITY),
    }
}

fn is_out_of_reach(task: &Task, budget: &mut Budget) -> Result<bool, Exhausted> {
    // The untimed task has only some of the values that such a duration can take.
    if task.domain().actions.iter().any(duration::is_used) {
        return Ok(false);
    }
    let relaxed = Untimed::new(task, Splitting::Relaxed);
    Ok(Grounding::new(&relaxed.task, budget)?.is_none())
}

impl Solver<'_> {
    /// Splits more actions for as long as there is no plan, or a better one is wanted.
    fn run(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        for splitting in [Splitting::Fewest, Splitting::Envelopes, Splitting::All] {
            if splitting == Splitting::Envelopes && !self.has_envelopes {
                continue;
            }
            budget.lend(u64::MAX, |budget| self.attempt(splitting, budget))?;
            if self.incumbent.best.is_some() && self.options.aim == Aim::Satisficing {
                break;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, splitting: Splitting, budget: &mut Budget) -> Result<(), Exhausted> {
        let task = self.incumbent.task;
        let untimed = Untimed::new(task, splitting);
        self.statistics.method = Method::Grounding.label();
        let start = std::time::Instant::now();
        let grounding = Grounding::new(&untimed.task, budget);
        self.statistics.grounding_ms += start.elapsed().as_secs_f64() * 1e3;
        let Some(mut grounding) = grounding? else {
            return Ok(());
        };
        self.statistics.facts = grounding.task.fact_count;
        self.statistics.operators = grounding.task.operator_count();
        self.statistics.axioms = grounding.task.axioms.len();
        let windows = windows(task, &untimed, &grounding, budget)?;
        if measures_time(task) {
            grounding.task.costs = duration_costs(&windows);
        }
        let mut sequence = None;
        if splitting == Splitting::Fewest {
            let is_sure =
                !self.has_envelopes && task.timed.is_empty() && !untimed.has_split_actions();
            sequence = self.sequence(&grounding, is_sure, budget)?;
            if sequence.is_none() && (is_sure || self.has_envelopes) {
                return Ok(());
            }
        }
        let is_tour = self.statistics.method == Method::Tour.label();
        let mut timetable = Timetable::new(&untimed, &grounding, &mut self.incumbent, budget)?;
        let known = match sequence {
            Some(operators)
                if timetable.follow(&operators, budget)? && timetable.offer(budget)? =>
            {
                Some(operators)
            }
            _ if splitting == Splitting::Fewest && self.has_envelopes => return Ok(()),
            _ => None,
        };
        let effort = match self.options.aim {
            // A tour has one mover, so little in it can overlap.
            Aim::Satisficing if is_tour && known.is_some() => Effort::Slight,
            Aim::Satisficing => Effort::Brief,
            _ => Effort::Thorough,
        };
        timed::solve(
            &grounding.task,
            &windows,
            &mut timetable,
            known,
            effort,
            budget,
            self.statistics,
        )
    }

    /// A plan of the untimed task. Unless every such plan `is_sure` to fit into time, this is only a short trial.
    fn sequence(
        &mut self,
        grounding: &Grounding,
        is_sure: bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<OperatorId>>, Exhausted> {
        // A smaller sum of durations need not be a shorter makespan, so time is better spent on step 4.
        let is_timeless = is_sure && !measures_time(self.incumbent.task);
        let aim = if is_timeless {
            self.options.aim
        } else {
            Aim::Satisficing
        };
        let options = Options {
            aim,
            ..self.options.clone()
        };
        let work = if is_sure { u64::MAX } else { TRIAL_WORK };
        let found = budget.lend(work, |budget| {
            numbers::plan(
                &grounding.task,
                &options,
                budget,
                self.statistics,
                &|_| {},
                stages::plan,
            )
        });
        match found {
            Ok(plan) => Ok(plan.map(|plan| plan.operators)),
            Err(limit) if is_sure => Err(limit),
            Err(_) => budget.check().map(|()| None),
        }
    }
}

/// Whole numbers in proportion to the durations, and as small as they can be.
fn duration_costs(windows: &IdVec<OperatorId, Window>) -> IdVec<OperatorId, u64> {
    fn gcd(one: u64, other: u64) -> u64 {
        if other == 0 {
            one
        } else {
            gcd(other, one % other)
        }
    }
    let longest = windows
        .iter()
        .map(|window| window.duration)
        .fold(0.0, f64::max);
    let scale = (MAX_DURATION_COST / longest).min(1e3);
    let costs = windows
        .iter()
        .map(|window| (window.duration * scale).round() as u64);
    let unit = costs.clone().fold(0, gcd).max(1);
    costs.map(|cost| cost / unit).collect()
}
