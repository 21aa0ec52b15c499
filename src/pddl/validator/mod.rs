//! Runs a plan on the task as it was written. It shares no logic with the grounder, so it can catch the solver's
//! mistakes.
//!
//! The meaning of a plan is that of Fox and Long, "PDDL2.1" (JAIR 20, 2003). `simulation` takes one step at a time, and
//! `timeline` takes steps that have times, checking with `interference` those that happen at once.

mod blame;
mod changes;
mod cutoff;
mod derivation;
mod fault;
mod interference;
mod matching;
mod query;
mod simulation;
mod space;
mod state;
mod table;
mod timeline;
mod triggers;

pub use cutoff::Cutoff;
pub use fault::PlanFault;
pub(crate) use query::Query;
pub use simulation::Simulation;
pub(crate) use space::StateSpace;

use super::{Cost, Plan, Task};

/// Checks every step and the goal, and returns the plan's cost.
pub fn validate(task: &Task, plan: &Plan) -> Result<Cost, PlanFault> {
    Simulation::new(task).verdict(plan)
}

/// As [`validate`], but returns `None` if the cutoff comes before the verdict.
pub fn validate_within(
    task: &Task,
    plan: &Plan,
    cutoff: &Cutoff,
) -> Option<Result<Cost, PlanFault>> {
    let mut simulation = Simulation::within(task, cutoff.clone());
    let verdict = simulation.verdict(plan);
    (!simulation.state.watch.has_expired()).then_some(verdict)
}

impl Simulation<'_> {
    fn verdict(&mut self, plan: &Plan) -> Result<Cost, PlanFault> {
        self.run(plan, |_, _| Ok::<(), PlanFault>(()))?;
        self.check_goal()?;
        self.metric_value()
    }
}
