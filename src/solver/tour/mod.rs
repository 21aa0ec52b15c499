//! Tasks with one mover whose goals stay reached, solved as routing problems.
//!
//! Only the grounded task's structure is used, never a name. The routing problem is a relaxation: it keeps
//! the [`mover`]'s place, and takes any other condition as met. So its bound holds for the task. Its walk is
//! then [`replay`]ed in the real task, and if that costs no more than the bound, the plan is optimal. If
//! ghosts, timers or other [`side`] conditions stand in the way, the walk is a start for local search.
//!
//! ```text
//! task --> roles --> mover --> demands --> routing --> replay --> plan
//!          of facts  places    a network   a walk   \
//!                    and moves             a bound   `-> side --> a plan, or a proof that there is none
//! ```

mod demands;
mod mover;
mod position;
mod replay;
mod roles;
mod routing;
mod side;

use super::GroundPlan;
use super::budget::{Budget, Exhausted};
use super::ground::GroundTask;
use super::ids::OperatorId;
use crate::dice::Dice;
use demands::Demands;
use mover::Mover;
use replay::replay;
use routing::Tour;
use side::{Effort, SideProblem};

pub(super) use mover::PlaceId;
pub(super) use side::{Guide, Paths, Stop};

/// What the tour solver says of a task.
pub(super) enum Verdict {
    Plan(GroundPlan),
    /// It is proved that there is no plan.
    NoPlan,
    Unknown,
}

/// A task that has the shape of a tour.
pub(super) struct TourTask<'a> {
    task: &'a GroundTask,
    mover: Mover,
    demands: Demands,
    /// The best walk of the routing problem so far. One-way moves may leave it without any.
    tour: Option<Tour>,
    /// The walk replays as it is, so a shorter walk is likely to be a cheaper plan.
    is_plain: bool,
    /// A bound that knows of the side conditions too, or else 0.
    side_bound: u64,
}

impl<'a> TourTask<'a> {
    /// Finds the routing problem in a task. `None` if there is none.
    pub fn new(task: &'a GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let Some(mover) = Mover::find(task, budget)? else {
            return Ok(None);
        };
        let demands = Demands::new(task, &mover, budget)?;
        Ok(demands.map(|demands| Self {
            task,
            mover,
            demands,
            tour: None,
            is_plain: false,
            side_bound: 0,
        }))
    }

    /// No plan costs less.
    fn lower_bound(&self) -> u64 {
        let tour = self.tour.as_ref();
        let bound = tour.map_or(0, |tour| self.demands.task_cost(tour.lower_bound));
        bound.max(self.side_bound)
    }

    /// A good plan, soon. A `tie_seed` draws its walk from among those that are equally short. A budget that
    /// runs out ends the improving, not the plan.
    pub fn plan(
        &mut self,
        tie_seed: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Verdict, Exhausted> {
        self.tour = routing::route(&self.demands.network, tie_seed.map(Dice::new), budget)?;
        let Some(side) = self.side() else {
            return Ok(Verdict::Unknown);
        };
        let plan = replay(self.task, &self.mover, &self.demands, side.walk);
        let is_plain = plan.as_ref().is_some_and(|plan| plan.is_faithful);
        let mut plan = plan.map(|plan| plan.operators);
        if !is_plain {
            match side.solve(&mut plan, Effort::Usual, budget, &|_| {}) {
                Ok(side::Ending::NoPlan) => return Ok(Verdict::NoPlan),
                Ok(side::Ending::Bounded(cost)) => self.side_bound = cost,
                // General search may need less memory.
                Err(limit @ (Exhausted::Work | Exhausted::Time)) if plan.is_none() => {
                    return Err(limit);
                }
                _ => {}
            }
        }
        self.is_plain = is_plain;
        let lower_bound = self.lower_bound();
        Ok(plan.map_or(Verdict::Unknown, |operators| {
            Verdict::Plan(GroundPlan {
                operators,
                lower_bound,
            })
        }))
    }

    /// Shortens a plan that was found in another way. A budget that runs out leaves the best so far.
    pub fn straighten(&self, best: &mut GroundPlan, budget: &mut Budget) {
        best.lower_bound = best.lower_bound.max(self.lower_bound());
        // A single goal has no order to improve.
        if self.mover.roles.goals.len() > 1 {
            let _ = self.anneal(best, Effort::Usual, budget, &|_| {});
        }
    }

    /// Works on a plan and its bound for as long as that is more promising than general search.
    pub fn improve(
        &mut self,
        best: &mut GroundPlan,
        budget: &mut Budget,
        report: &dyn Fn(&[OperatorId]),
    ) -> Result<(), Exhausted> {
        let Self {
            task,
            mover,
            demands,
            tour: Some(tour),
            is_plain: true,
            ..
        } = self
        else {
            return self.anneal(best, Effort::Long, budget, report);
        };
        let outcome = routing::prove(&demands.network, tour, budget, &mut |walk| {
            let plan = replay(task, mover, demands, walk).filter(|plan| plan.is_faithful);
            if let Some(plan) = &plan
                && task.plan_cost(&plan.operators) < task.plan_cost(&best.operators)
            {
                best.operators.clone_from(&plan.operators);
                report(&best.operators);
            }
            plan.is_some()
        });
        best.lower_bound = best.lower_bound.max(self.lower_bound());
        outcome
    }

    fn anneal(
        &self,
        best: &mut GroundPlan,
        effort: Effort,
        budget: &mut Budget,
        report: &dyn Fn(&[OperatorId]),
    ) -> Result<(), Exhausted> {
        let Some(side) = self.side() else {
            return Ok(());
        };
        let mut plan = Some(std::mem::take(&mut best.operators));
        let outcome = side.solve(&mut plan, effort, budget, report);
        best.operators = plan.expect("a plan is only ever replaced by a better one");
        outcome.map(drop)
    }

    fn side(&self) -> Option<SideProblem<'_>> {
        self.tour.as_ref().map(|tour| SideProblem {
            task: self.task,
            mover: &self.mover,
            demands: &self.demands,
            walk: &tour.walk,
            walk_bound: tour.lower_bound,
        })
    }
}
