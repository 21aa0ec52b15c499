//! Searches add whole numbers, so costs are scaled by a power of ten.
//!
//! Where no scale makes them all whole, they are rounded down, which keeps every lower bound true.
//! A plan may then cost more than it seemed to. Its cost shows which digits matter, and the task is
//! solved again on a finer scale.

use super::Grounding;
use super::metric::Objective;
use crate::pddl::model::MAX_COST;
use crate::pddl::numeric::Metric;
use crate::pddl::{Cost, Task, validate};
use crate::solver::ids::OperatorId;
use crate::solver::{Aim, GroundPlan, Outcome};

/// A sum of costs is printed to this relative precision, so plans that differ by less are equal.
const PRINTED_PRECISION: f64 = 1e-13;

/// The default search is not run again for less than this part of a plan's cost.
const SATISFICING_PRECISION: f64 = 1e-3;

/// On a finer scale, the known plan costs up to this.
const MAX_REFINED_COST: f64 = 1e17;

/// The relative error of a decimal fraction in binary, with room for a few sums.
const NOISE: f64 = 1e-14;

const MAX_SCALE: f64 = 1e300;

fn nearest_whole(cost: f64) -> Option<u64> {
    // A signed number is converted in one instruction, and an unsigned one in several.
    let whole = (cost + 0.5) as i64;
    ((cost - whole as f64).abs() <= cost * NOISE).then_some(whole as u64)
}

pub(super) fn scaled(cost: f64, scale: f64) -> u64 {
    nearest_whole(cost * scale).unwrap_or((cost * scale) as u64)
}

/// The least power of ten that makes every cost whole, or else the greatest that keeps `dearest` within `limit`.
fn scale_within(costs: &[f64], dearest: f64, limit: f64) -> f64 {
    let mut scale = 1.0;
    for cost in costs {
        while nearest_whole(cost * scale).is_none()
            && scale < MAX_SCALE
            && dearest * scale * 10.0 <= limit
        {
            scale *= 10.0;
        }
    }
    scale
}

pub(super) fn first_scale(costs: &[f64]) -> f64 {
    scale_within(costs, costs.iter().copied().fold(0.0, f64::max), MAX_COST)
}

impl Grounding {
    fn metric_value(&self, task: &Task, operators: &[OperatorId]) -> Cost {
        validate(task, &self.plan(operators)).unwrap_or(Cost(f64::NAN))
    }

    /// A number that is less for a better plan. For action costs it is the very sum that validation
    /// makes, so that the two compare equal.
    pub fn true_cost(&self, task: &Task, operators: &[OperatorId]) -> f64 {
        if self.task.has_general_metric() {
            let Cost(value) = self.metric_value(task, operators);
            return if matches!(task.metric, Metric::Maximize(_)) {
                -value
            } else {
                value
            };
        }
        operators
            .iter()
            .fold(0.0, |sum, &operator| sum + self.true_costs[operator])
    }

    /// Moves to a finer scale if rounding hides too much of this plan's cost. Returns whether it did.
    pub fn refine_costs(&mut self, task: &Task, operators: &[OperatorId], aim: Aim) -> bool {
        if self.task.has_general_metric() {
            return false;
        }
        let cost = self.true_cost(task, operators);
        let precision = if aim == Aim::Satisficing {
            SATISFICING_PRECISION
        } else {
            PRINTED_PRECISION
        };
        if self.is_exact(operators, cost, precision) {
            return false;
        }
        // An operator that costs more than the plan is of no use, whatever its exact cost.
        let capped = self.true_costs.iter().map(|own| own.min(2.0 * cost));
        let costs: Vec<f64> = capped.collect();
        let scale = scale_within(&costs, cost, MAX_REFINED_COST);
        if scale <= self.scale {
            return false;
        }
        self.scale = scale;
        self.task.costs = costs.iter().map(|&cost| scaled(cost, scale)).collect();
        true
    }

    /// Whether a plan's scaled cost is its true `cost`, but for `precision` and the error of adding floats.
    fn is_exact(&self, operators: &[OperatorId], cost: f64, precision: f64) -> bool {
        let seeming = self.task.plan_cost(operators) as f64 / self.scale;
        cost - seeming <= cost * (precision + operators.len() as f64 * f64::EPSILON)
    }

    /// The plan and its bound in the terms of the task as written.
    pub fn solved(&self, task: &Task, found: &GroundPlan) -> Outcome {
        let operators = &found.operators;
        let is_proved = if self.task.has_general_metric() {
            found.lower_bound == u64::MAX
        } else {
            found.lower_bound >= self.task.plan_cost(operators)
                && self.is_exact(
                    operators,
                    self.true_cost(task, operators),
                    PRINTED_PRECISION,
                )
        };
        let bound = found.lower_bound as f64 / self.scale;
        let lower_bound = match (&self.objective, &task.metric) {
            (None, _) if is_proved => Cost::rounded(self.true_cost(task, operators)),
            (None, _) => Cost::rounded(bound),
            _ if is_proved => self.metric_value(task, operators),
            (Some(Objective::Sum { offset, .. }), Metric::Minimize(_)) => {
                Cost::rounded(offset + bound)
            }
            _ => Cost(f64::NEG_INFINITY),
        };
        Outcome::Solved {
            plan: self.plan(operators),
            lower_bound,
        }
    }
}
