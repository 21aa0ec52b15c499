//! The embedded planner. Knows nothing of Pac-Man.

mod budget;
mod counters;
pub(crate) mod ground;
pub(crate) mod ids;
mod method;
mod numbers;
mod rows;
mod search;
mod stages;
mod temporal;
mod tour;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::pddl::{Cost, Plan, Task};
use budget::Budget;
use ground::Grounding;
use ids::OperatorId;
use method::Method;

/// How good a plan must be. Each aim asks for more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    /// A good plan, soon.
    #[default]
    Satisficing,
    /// Better and better plans, until a limit is reached or one is proved cheapest.
    Anytime,
    /// Only a plan that is proved cheapest.
    Optimal,
}

/// What kind of plan is wanted, and what may be spent on it.
#[derive(Clone, Debug)]
pub struct Options {
    /// How good the plan must be.
    pub aim: Aim,
    /// Wall time for grounding and search together.
    pub time_limit: Option<Duration>,
    /// In bytes, for the tables of the solver itself. It uses 16 GB at most.
    pub memory_limit: u64,
    /// A limit that gives the same result on every machine. A unit is one step of an inner loop, a few nanoseconds.
    pub work_limit: Option<u64>,
    /// Set this from another thread to end the run as the time limit would.
    pub stop: Option<Arc<AtomicBool>>,
    /// Chooses among equally short tours. With none, a task always gets the same plan.
    pub tie_seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            aim: Aim::default(),
            time_limit: None,
            memory_limit: 4 << 30,
            work_limit: None,
            stop: None,
            tie_seed: None,
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A plan was found.
    Solved {
        /// The best one found.
        plan: Plan,
        /// No plan costs less. Equals the plan's cost when that is proved optimal.
        /// It is minus infinity where a numeric metric has no known bound, or is maximised and not proved.
        lower_bound: Cost,
    },
    /// It is proved that there is no plan.
    Unsolvable,
    /// The work limit was reached.
    GaveUp,
    /// The time limit was reached, or the stop flag was set.
    TimedOut,
    /// The memory limit was reached.
    OutOfMemory,
}

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Statistics {
    /// The method that gave the answer, or the last one tried.
    pub method: &'static str,
    /// Atoms that can change.
    pub facts: usize,
    /// Ground actions.
    pub operators: usize,
    /// Ground rules for derived predicates.
    pub axioms: usize,
    /// States whose successors were generated.
    pub expanded: u64,
    /// States that were given a heuristic value.
    pub evaluated: u64,
    /// Successors of the expanded states.
    pub generated: u64,
    /// In the units of [`Options::work_limit`].
    pub work: u64,
    /// Wall time spent on grounding.
    pub grounding_ms: f64,
    /// Wall time spent after grounding.
    pub search_ms: f64,
    /// The limit that ended the run, even if there is a plan.
    pub limit: Option<Limit>,
}

/// One of the limits in [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    /// [`Options::work_limit`].
    Work,
    /// [`Options::time_limit`].
    Time,
    /// [`Options::memory_limit`].
    Memory,
}

impl std::fmt::Display for Statistics {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            method,
            facts,
            operators,
            axioms,
            expanded,
            evaluated,
            generated,
            work,
            ..
        } = self;
        writeln!(
            formatter,
            "grounding: {facts} facts, {operators} operators, {axioms} axioms in {:.1} ms",
            self.grounding_ms
        )?;
        write!(formatter, "{method}: ")?;
        if expanded + evaluated + generated > 0 {
            write!(
                formatter,
                "{expanded} expanded, {evaluated} evaluated, {generated} generated, "
            )?;
        }
        write!(
            formatter,
            "{work} units of work in {:.1} ms",
            self.search_ms
        )?;
        match self.limit {
            Some(limit) => write!(formatter, "\nstopped at the {limit} limit"),
            None => Ok(()),
        }
    }
}

/// The result of [`solve`].
#[derive(Clone, Debug)]
pub struct Solution {
    /// How the run ended.
    pub outcome: Outcome,
    /// What it did.
    pub statistics: Statistics,
}

/// A plan for a ground task.
#[derive(Clone, Debug)]
pub(crate) struct GroundPlan {
    pub operators: Vec<OperatorId>,
    /// No plan costs less, in the units of the operators' costs.
    pub lower_bound: u64,
}

/// Looks for a plan.
pub fn solve(task: &Task, options: &Options) -> Solution {
    solve_reporting(task, options, None)
}

/// As [`solve`], and calls `on_plan` with the first plan and then with each better one, as they are found.
///
/// With [`Aim::Optimal`] these come before their proof. The search waits for each call, whose time
/// counts against the limit.
pub fn solve_reporting(
    task: &Task,
    options: &Options,
    on_plan: Option<&dyn Fn(&Plan)>,
) -> Solution {
    let start = Instant::now();
    let milliseconds = || start.elapsed().as_secs_f64() * 1e3;
    let mut budget = Budget::new(options);
    let mut statistics = Statistics {
        method: Method::Grounding.label(),
        ..Statistics::default()
    };
    let outcome = if task.is_temporal() {
        temporal::solve(task, options, &mut budget, &mut statistics, on_plan)
    } else {
        let grounding = Grounding::new(task, &mut budget);
        statistics.grounding_ms = milliseconds();
        match grounding {
            Err(limit) => limit.into(),
            Ok(None) => Outcome::Unsolvable,
            Ok(Some(grounding)) => stages::solve(
                task,
                grounding,
                options,
                &mut budget,
                &mut statistics,
                on_plan,
            ),
        }
    };
    statistics.limit = match outcome {
        Outcome::OutOfMemory => Some(Limit::Memory),
        _ => budget.reached(),
    };
    statistics.search_ms = milliseconds() - statistics.grounding_ms;
    statistics.work = budget.work();
    Solution {
        outcome,
        statistics,
    }
}
