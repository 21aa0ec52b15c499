//! The ways in which a call can end. Each has a name, so that a timeout never counts as a proof.

use std::fmt;
use std::sync::atomic::Ordering;

use crate::pddl::{Cost, Cutoff, Plan, Step, Task, validate_within};

/// A plan. From [`ask`](super::ask), it is one that the validator has accepted.
#[derive(Clone, Debug)]
pub struct Found {
    /// The steps.
    pub plan: Plan,
    /// As the validator counts it, whatever the planner said.
    pub cost: Cost,
    /// No plan costs less. It equals the cost when the plan is proved optimal. It is minus infinity if
    /// nothing is known and the metric is not a sum of action costs.
    pub lower_bound: Cost,
}

const NO_BOUND: Cost = Cost(f64::NEG_INFINITY);

impl Found {
    /// Validates a plan of which nothing more is claimed. The error says what is wrong with it.
    pub fn unproved(task: &Task, plan: Plan) -> Result<Self, String> {
        Self::validated(task, plan, NO_BOUND, &Cutoff::default()).expect("there is no cutoff")
    }

    /// Whether it is proved that no plan is better.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.cost
    }

    /// Checks a plan, whoever made it, and counts its cost. `None` if the cutoff comes first.
    fn validated(
        task: &Task,
        plan: Plan,
        bound: Cost,
        cutoff: &Cutoff,
    ) -> Option<Result<Self, String>> {
        let is_known = |step: &Step| {
            step.action.index() < task.domain().actions.len()
                && (step.args.iter()).all(|object| object.index() < task.object_count())
        };
        if !plan.steps.iter().all(is_known) {
            return Some(Err("its steps are those of another task".into()));
        }
        let cost = match validate_within(task, &plan, cutoff)? {
            Ok(cost) => cost,
            Err(fault) if plan.steps.is_empty() => {
                return Some(Err(format!("it has no steps, and {fault}")));
            }
            Err(fault) => return Some(Err(fault.to_string())),
        };
        let least = match task.metric.expression() {
            Some(_) => NO_BOUND,
            None => Cost(0.0),
        };
        // The plan itself refutes a bound above its cost.
        let lower_bound = if least <= bound && bound <= cost {
            bound
        } else {
            least
        };
        Some(Ok(Self {
            plan,
            cost,
            lower_bound,
        }))
    }
}

/// How a call ended. The texts give the cause and, for an external planner, the end of its log.
#[derive(Clone, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    /// There is a valid plan.
    Solved(Found),
    /// The planner proved that there is no plan.
    Unsolvable,
    /// The planner stopped with neither a plan nor a proof.
    GaveUp,
    /// The time limit came before any plan.
    TimedOut,
    /// The memory limit came before any plan.
    OutOfMemory,
    /// The planner cannot take this task or this search.
    Unsupported(String),
    /// The planner failed, or ended without saying why.
    Crashed(String),
    /// The planner returned something that is not a plan for the task.
    InvalidPlan(String),
    /// The call's stop flag ended it.
    Interrupted,
}

impl Outcome {
    /// A fixed name, for records.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// The same outcome, unless it has a plan that is wrong.
    pub(super) fn validated(self, task: &Task, cutoff: &Cutoff) -> Self {
        let Self::Solved(claim) = self else {
            return self;
        };
        let is_stopped = || cutoff.stop.iter().any(|stop| stop.load(Ordering::Relaxed));
        match Found::validated(task, claim.plan, claim.lower_bound, cutoff) {
            Some(Ok(found)) => Self::Solved(found),
            Some(Err(fault)) => Self::InvalidPlan(fault),
            None if is_stopped() => Self::Interrupted,
            None => Self::TimedOut,
        }
    }
}

/// A plan with no claim about its cost, for [`ask`](super::ask) to validate.
impl From<Plan> for Outcome {
    fn from(plan: Plan) -> Self {
        Self::Solved(Found {
            plan,
            cost: Cost::default(),
            lower_bound: NO_BOUND,
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Solved(found) => write!(f, "solved at cost {}", found.cost),
            Self::Unsolvable => f.write_str("the task is unsolvable"),
            Self::GaveUp => {
                f.write_str("the planner gave up with no plan, and no proof that there is none")
            }
            Self::TimedOut => f.write_str("the planner timed out: no plan within the time limit"),
            Self::OutOfMemory => {
                f.write_str("the planner ran out of memory: no plan within the memory limit")
            }
            Self::Unsupported(why) => write!(f, "unsupported: {why}"),
            Self::Crashed(why) => write!(f, "the planner crashed: {why}"),
            Self::InvalidPlan(why) => write!(f, "the planner returned an invalid plan: {why}"),
            Self::Interrupted => f.write_str("the planner was interrupted"),
        }
    }
}
