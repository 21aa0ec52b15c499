//! Tours with side conditions: ghosts that block, capsules that let pass, timers, turns, a place to end at.
//!
//! The task becomes a state [`machine`] over a [`graph`] of places, which a [`walker`] follows. A search over
//! the few [`events`] finds a first plan, or proves that there is none, as the mover's [`range`] may too. Then
//! local search shortens it.
//!
//! ```text
//! restarts: orders the events anew, and routes the rest
//!     trails: chooses among routes over the same edges                 refills: adds detours for fuel
//!   anneal: improves one walk, with a penalty for breaking the rules
//!     moves: cuts the walk at gaps and joins the pieces by paths     route: judges the change
//! ```
//!
//! Local search proves nothing, so the bound is that of the routing problem. Only a tiny task is searched exactly.
//! A task that does not fit the machine may still get a [`guide`] for general search.

mod anneal;
mod effort;
mod events;
mod graph;
mod guide;
mod machine;
mod moves;
mod paths;
mod projection;
mod range;
mod refills;
mod restarts;
mod route;
mod survey;
mod trails;
mod walker;

pub(super) use effort::Effort;
pub(crate) use guide::{Guide, Stop};
pub(crate) use paths::Paths;

use super::demands::Demands;
use super::mover::Mover;
use super::routing::Leg;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::GroundTask;
use crate::solver::ids::OperatorId;
use anneal::{Annealer, Candidate};
use effort::Allowance;
use events::{EventSearch, Failure};
use graph::Graph;
use machine::Machine;
use moves::Mutator;
use restarts::Restarts;
use route::Route;
use walker::{Step, Walker};

/// The cheapest plan is sought first if there are no more pairs of a place and a set of goals.
const TINY_TASK: u64 = 2048;
/// With fewer goals general search is quick.
const MANY_GOALS: usize = 32;
/// A best walk that is still this many times as long as that of the routing problem may have much to gain.
const FAR_FROM_BOUND: f32 = 1.15;
/// On a map with no more places, the optimum is within reach.
const SMALL_MAP: usize = 128;

pub(super) enum Ending {
    /// It is proved that there is no plan.
    NoPlan,
    /// No plan costs less than this.
    Bounded(u64),
    Open,
}

#[derive(Clone, Copy)]
pub(super) struct SideProblem<'a> {
    pub task: &'a GroundTask,
    pub mover: &'a Mover,
    pub demands: &'a Demands,
    /// A good walk of the routing problem.
    pub walk: &'a [Leg],
    /// No walk of the routing problem costs less.
    pub walk_bound: i64,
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

impl<'a> SideProblem<'a> {
    /// Puts each better plan that it finds into `plan`, where it stays if the budget runs out.
    pub fn solve(
        self,
        plan: &mut Option<Vec<OperatorId>>,
        effort: Effort,
        budget: &mut Budget,
        report: &dyn Fn(&[OperatorId]),
    ) -> Result<Ending, Exhausted> {
        let Self { task, mover, .. } = self;
        if !survey::is_suitable(task, mover) {
            return Ok(Ending::Open);
        }
        let mut best = Incumbent { task, plan, report };
        let graph = Graph::new(task, mover, self.demands);
        let mut walker = Walker::new(Machine::new(task, mover, &graph));
        let relaxed = self.steps_of(&graph, self.walk);
        best.offer(walker.plan_of(&relaxed));
        walker.machine.charge(budget, 0)?;
        if best.cost().is_some_and(|cost| cost <= self.good_enough()) {
            return Ok(Ending::Open);
        }

        let allowance = Allowance::new(mover, effort);
        let goals = mover.roles.goals.len();
        if goals < MANY_GOALS && (mover.place_count() as u64) << goals <= TINY_TASK {
            let mut exact = EventSearch::new(&walker.machine);
            exact.work_limit = budget.work() + allowance.exact;
            match exact.cheapest_plan(&mut walker.machine, budget) {
                Ok(cost) => {
                    best.offer(Some(exact.plan));
                    return Ok(Ending::Bounded(cost));
                }
                Err(Failure::NoPlan) => return Ok(Ending::NoPlan),
                Err(Failure::Limit(limit)) => return Err(limit),
                Err(Failure::GaveUp | Failure::Refined) => {}
            }
        }

        let travel = self.demands.task_cost(self.walk_bound) - self.demands.task_cost(0);
        if best.plan.is_none() && range::falls_short(&mut walker.machine, travel, budget)? {
            return Ok(Ending::NoPlan);
        }

        let mut events = EventSearch::new(&walker.machine);
        let mut paths = Paths::new(&graph, mover.ends.clone());
        let refills = survey::refills(self, &graph);
        if let Some(steps) = refills::insert(&mut walker, &mut paths, &refills, &relaxed, budget)? {
            best.offer(walker.plan_of(&steps));
        } else {
            events.track_trouble(&mut walker, &relaxed);
            events.work_limit = budget.work() + allowance.events;
            match events.first_plan(&mut walker.machine, budget) {
                Ok(()) => best.offer(Some(events.plan.clone())),
                Err(Failure::NoPlan) => return Ok(Ending::NoPlan),
                Err(Failure::Limit(limit)) => return Err(limit),
                Err(Failure::GaveUp | Failure::Refined) => {}
            }
        }
        // With few goals, a search for events that fails is a sign of another kind of task.
        if best.plan.is_some() || goals >= MANY_GOALS {
            self.shorten(walker, events, &relaxed, &allowance, &mut best, budget)?;
        }
        Ok(Ending::Open)
    }

    /// What the walk of the routing problem would cost if nothing stood in its way.
    fn good_enough(self) -> u64 {
        let cost = self.demands.network.cost_of(self.walk);
        self.demands.task_cost(cost.unwrap_or(0))
    }

    /// Local search, from the best plan and from the `relaxed` walk of the routing problem.
    fn shorten(
        self,
        mut walker: Walker<'a>,
        events: EventSearch,
        relaxed: &[Step],
        allowance: &Allowance,
        best: &mut Incumbent,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let graph = walker.graph;
        let calm = events.state.now.mode;
        let sights = survey::sights(self, &mut walker, calm);
        let paths = Paths::new(graph, self.mover.ends.clone()).with_events(sights.is_event.clone());
        let start = budget.work();
        let annealer = Annealer {
            walker: &mut walker,
            sights: &sights,
            mutator: Mutator::new(graph, &sights, paths),
            route: Route::default(),
            best: Candidate {
                steps: Vec::new(),
                cost: f64::INFINITY,
                length: f32::INFINITY,
            },
            good_enough: self.good_enough() as f64 / graph.step_cost,
            work_limit: start,
            settling_work: start.saturating_add(allowance.settling),
            temperature: 0.0,
        };
        let mut restarts = Restarts {
            problem: self,
            annealer,
            events,
            calm,
            refills: survey::refills(self, graph),
            turns: 0,
        };
        restarts.run_until(start + allowance.usual, relaxed, best, budget)?;

        let relaxed_length: f32 = relaxed.iter().map(|step| graph.arcs[step.arc].length).sum();
        let is_far = restarts.annealer.best.length > FAR_FROM_BOUND * relaxed_length;
        if is_far || self.mover.place_count() <= SMALL_MAP {
            restarts.run_until(start + allowance.persistent, relaxed, best, budget)?;
        }
        if best.plan.is_none() {
            restarts.run_until(start + allowance.desperate, relaxed, best, budget)?;
        }
        Ok(())
    }

    fn steps_of(self, graph: &Graph, walk: &[Leg]) -> Vec<Step> {
        let arcs = self
            .demands
            .moves_of(walk)
            .filter_map(|(from, to, label)| graph.arc_between(from, to, label));
        arcs.map(Step::from).collect()
    }
}
