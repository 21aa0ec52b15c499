//! The best temporal plan so far.

use crate::pddl::{Cost, Plan, Task, validate_within};
use crate::solver::budget::{Budget, Exhausted};

/// About what validating one step takes.
const STEP_WORK: usize = 2000;

pub(super) struct Incumbent<'a> {
    pub task: &'a Task,
    pub best: Option<(Plan, Cost)>,
    pub on_plan: Option<&'a dyn Fn(&Plan)>,
}

impl Incumbent<'_> {
    pub fn makespan(&self) -> Option<f64> {
        self.best.as_ref().map(|(plan, _)| plan.makespan())
    }

    /// Takes a plan if it is valid and no worse: by the metric, and then by its makespan.
    ///
    /// A schedule is not valid where a step is too short to keep its own start and end apart.
    pub fn offer(&mut self, plan: Plan, budget: &mut Budget) -> Result<bool, Exhausted> {
        let verdict = validate_within(self.task, &plan, &budget.cutoff()).ok_or(Exhausted::Time)?;
        let work = STEP_WORK * plan.steps.len();
        let is_taken = verdict.is_ok_and(|cost| self.take(plan, cost));
        budget.spend(work).map(|()| is_taken)
    }

    fn take(&mut self, plan: Plan, cost: Cost) -> bool {
        let order = self.best.as_ref().map(|(best, best_cost)| {
            let by_makespan = plan.makespan().total_cmp(&best.makespan());
            self.task.compare_costs(cost, *best_cost).then(by_makespan)
        });
        if order.is_some_and(|order| order.is_gt()) {
            return false;
        }
        if let Some(on_plan) = self.on_plan
            && order.is_none_or(|order| order.is_lt())
        {
            on_plan(&plan);
        }
        self.best = Some((plan, cost));
        true
    }
}
