//! Tours with side conditions: ghosts that block, capsules that let pass, timers, turns, a place to end at.
//!
//! The task becomes a state [`machine`] over a [`graph`] of places, which a [`walker`] follows. A search over
//! the few [`events`] finds a first plan, or proves that there is none. Then local search shortens it.
//!
//! ```text
//! restarts: orders the events anew, and routes the rest
//!   anneal: improves one walk, with a penalty for breaking the rules
//!     moves: cuts the walk at gaps and joins the pieces by paths     route: judges the change
//! ```
//!
//! Nothing here proves a plan optimal. The bound is that of the routing problem.

mod anneal;
mod events;
mod graph;
mod machine;
mod moves;
mod paths;
mod restarts;
mod route;
mod survey;
mod walker;

use super::demands::Demands;
use super::mover::Mover;

use super::routing::Leg;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::GroundTask;
use crate::solver::ids::OperatorId;
use anneal::{Annealer, Candidate};
use events::{EventSearch, Failure};
use graph::Graph;
use machine::Machine;
use moves::Mutator;
use paths::Paths;
use restarts::Restarts;
use route::Route;
use walker::{Step, Walker};

/// The search over events gives up after this multiple of the base work, and more for each move of the task.
const EVENT_PATIENCE: u64 = 8;
const EVENT_WORK_PER_MOVE: u64 = 200;
/// The usual work of local search grows with the square of the goals, as a descent's does, and then no faster than they.
const BASE_WORK_PER_PLACE: u64 = 20_000;
const MAX_BASE_WORK: u64 = 1_000_000;
const WORK_PER_GOAL_PAIR: u64 = 100;
const MAX_WORK_PER_GOAL: u64 = 30_000;
const MAX_WORK: u64 = 200_000_000;
/// A long effort is more by half the number of goals, since general search soon settles a task with few.
const MAX_LONG_FACTOR: u64 = 100;
/// If the best walk is still this many times as long as that of the routing problem, there may be much to gain.
/// On a map with no more places, the optimum is within reach. In both cases the search goes on until it has
/// had this multiple of the base work.
const FAR_FROM_BOUND: f32 = 1.15;
const SMALL_MAP: usize = 128;
const PERSISTENCE: u64 = 5;
/// With no plan at all it goes on to this multiple, which is still little beside general search.
const DESPERATION: u64 = 40;
const MANY_GOALS: usize = 32;

/// How long to anneal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// A frame or two on a full maze of the usual size.
    Usual,
    /// For when a limit or a proof is to end the run.
    Long,
}

impl Effort {
    fn work(self, base_work: u64, goals: u64) -> u64 {
        let work_per_goal = (WORK_PER_GOAL_PAIR * goals).min(MAX_WORK_PER_GOAL);
        let usual_work = (base_work + goals * work_per_goal).min(MAX_WORK);
        match self {
            Self::Usual => usual_work,
            Self::Long => (1 + goals / 2).min(MAX_LONG_FACTOR) * usual_work,
        }
    }
}

pub(super) enum Ending {
    /// It is proved that there is no plan.
    NoPlan,
    Open,
}

#[derive(Clone, Copy)]
pub(super) struct SideProblem<'a> {
    pub task: &'a GroundTask,
    pub mover: &'a Mover,
    pub demands: &'a Demands,
    /// A good walk of the routing problem.
    pub walk: &'a [Leg],
}

/// The best plan so far.
struct Incumbent<'a> {
    task: &'a GroundTask,
    plan: &'a mut Option<Vec<OperatorId>>,
    report: &'a dyn Fn(&[OperatorId]),
}

impl Incumbent<'_> {
    fn cost(&self) -> Option<u64> {
        self.plan.as_ref().map(|plan| self.task.plan_cost(plan))
    }

    fn offer(&mut self, plan: Option<Vec<OperatorId>>) {
        if let Some(plan) = plan
            && self
                .cost()
                .is_none_or(|cost| self.task.plan_cost(&plan) < cost)
        {
            (self.report)(&plan);
            *self.plan = Some(plan);
        }
    }
}

impl SideProblem<'_> {
    /// Puts each better plan that it finds into `plan`, where it stays if the budget runs out.
    pub fn solve(
        self,
        plan: &mut Option<Vec<OperatorId>>,
        effort: Effort,
        budget: &mut Budget,
        report: &dyn Fn(&[OperatorId]),
    ) -> Result<Ending, Exhausted> {
        let Self {
            task,
            mover,
            demands,
            walk,
        } = self;
        if !survey::is_suitable(task, mover) {
            return Ok(Ending::Open);
        }
        let mut best = Incumbent { task, plan, report };
        let good_enough = demands.task_cost(demands.network.cost_of(walk).unwrap_or(0));
        let graph = Graph::new(task, mover, demands);
        let mut walker = Walker::new(Machine::new(task, mover, &graph));
        let relaxed = self.steps_of(&graph, walk);
        best.offer(walker.plan_of(&relaxed));
        walker.machine.charge(budget, 0)?;
        if best.cost().is_some_and(|cost| cost <= good_enough) {
            return Ok(Ending::Open);
        }

        let base_work = (BASE_WORK_PER_PLACE * mover.place_count() as u64).min(MAX_BASE_WORK);
        let mut events = EventSearch::new(&walker.machine);
        events.track_trouble(&mut walker, &relaxed);
        events.work_limit = budget.work()
            + EVENT_PATIENCE * base_work
            + EVENT_WORK_PER_MOVE * mover.moves.len() as u64;
        let has_skeleton = match events.first_plan(&mut walker.machine, budget) {
            Ok(()) => true,
            Err(Failure::NoPlan) => return Ok(Ending::NoPlan),
            Err(Failure::Limit(limit)) => return Err(limit),
            Err(Failure::GaveUp | Failure::Refined) => false,
        };
        best.offer(has_skeleton.then(|| events.plan.clone()));

        // With few goals general search is quick, and a search for events that fails is a sign of another kind of task.
        if best.plan.is_none() && mover.roles.goals.len() < MANY_GOALS {
            return Ok(Ending::Open);
        }
        let calm = events.state.now.mode;
        let sights = survey::sights(self, &mut walker, calm);
        let paths = Paths::new(&graph, &sights.is_event, mover.ends.clone());

        let work = effort.work(base_work, mover.roles.goals.len() as u64);
        let start = budget.work();
        let annealer = Annealer {
            walker: &mut walker,
            sights: &sights,
            mutator: Mutator::new(&graph, &sights, paths),
            route: Route::default(),
            best: Candidate {
                steps: Vec::new(),
                cost: f64::INFINITY,
                length: f32::INFINITY,
            },
            good_enough: good_enough as f64 / graph.step_cost,
            work_limit: start,
            settling_work: match effort {
                Effort::Usual => start + base_work,
                Effort::Long => u64::MAX,
            },
            temperature: 0.0,
        };
        let mut restarts = Restarts {
            problem: self,
            annealer,
            events,
            calm,
            turns: 0,
        };
        restarts.run_until(start + work, &relaxed, &mut best, budget)?;
        let relaxed_length: f32 = relaxed.iter().map(|step| graph.arcs[step.arc].length).sum();

        let is_far = restarts.annealer.best.length > FAR_FROM_BOUND * relaxed_length;
        if is_far || mover.place_count() <= SMALL_MAP {
            restarts.run_until(start + PERSISTENCE * base_work, &relaxed, &mut best, budget)?;
        }
        if best.plan.is_none() {
            restarts.run_until(start + DESPERATION * base_work, &relaxed, &mut best, budget)?;
        }
        Ok(Ending::Open)
    }

    fn steps_of(self, graph: &Graph, walk: &[Leg]) -> Vec<Step> {
        let arcs = self
            .demands
            .moves_of(walk)
            .filter_map(|(from, to, label)| graph.arc_between(from, to, label));
        arcs.map(Step::from).collect()
    }
}
