//! Local search on how far the goal's comparisons are from true, by the breakout method (Morris 1993).
//!
//! Where many comparisons share variables, a step that mends one breaks another, and a relaxed plan sees none of
//! that. This search takes any step that lowers the weighted sum of the squared errors. When there is none, the goals
//! that are still false gain weight until there is. It keeps no states, and is not complete.

use super::{Context, Progress, Search, bits};
use crate::solver::budget::Exhausted;
use crate::solver::ground::Literal;
use crate::solver::ground::numeric::Comparison;
use crate::solver::ids::OperatorId;

/// It gives up after this many local minima in a row that are no better than an earlier one, for each goal.
const PATIENCE: usize = 100;

/// What it takes to work out the error of one goal.
const GOAL_WORK: usize = 2;

struct Goal {
    literal: Literal,
    /// If the goal is that a comparison holds.
    comparison: Option<Comparison>,
    weight: f64,
}

impl Goal {
    /// 0 if it holds. A false goal counts at least 1, so that a strict bound is not left on its edge.
    #[inline]
    fn error(&self, context: &Context, state: &[u64]) -> f64 {
        if bits::holds(state, self.literal) {
            return 0.0;
        }
        let difference = self
            .comparison
            .map(|comparison| context.space.evaluate(state, comparison.difference));
        1.0 + difference
            .filter(|gap| gap.is_finite())
            .unwrap_or(0.0)
            .powi(2)
    }
}

pub(super) struct Breakout {
    goals: Vec<Goal>,
    plan: Vec<OperatorId>,
    /// The least sum of errors, without weights, in a local minimum.
    lowest: f64,
    /// The local minima since then.
    idle: usize,
    state: Vec<u64>,
    next: Vec<u64>,
    operators: Vec<OperatorId>,
}

impl Breakout {
    /// `None` unless the goal has several comparisons.
    pub fn new(context: &Context) -> Option<Self> {
        let task = context.space.task;
        let comparisons = task.numeric.as_ref()?.comparisons_by_fact(task.fact_count);
        let goal = |&literal: &Literal| Goal {
            literal,
            comparison: comparisons[literal.fact()].filter(|_| literal.is_positive()),
            weight: 1.0,
        };
        let goals: Vec<Goal> = task.goal.iter().map(goal).collect();
        let numeric_goals = goals.iter().flat_map(|goal| goal.comparison).count();
        (numeric_goals > 1).then(|| Self {
            goals,
            plan: Vec::new(),
            lowest: f64::INFINITY,
            idle: 0,
            state: context.space.initial.clone(),
            next: context.space.initial.clone(),
            operators: Vec::new(),
        })
    }

    fn penalty(&self, context: &Context, state: &[u64]) -> f64 {
        let weighted = |goal: &Goal| goal.weight * goal.error(context, state);
        self.goals.iter().map(weighted).sum()
    }

    /// Takes the first step that lowers the penalty. Gives up if no step even changes it.
    fn descend(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        // It goes round the operators, so that each is tried once before any is tried again.
        self.operators.sort_unstable();
        let last = self.plan.last();
        let start = self.operators.partition_point(|other| Some(other) < last);
        self.operators.rotate_left(start);
        let penalty = self.penalty(context, &self.state);
        let work = context.space.step_work + GOAL_WORK * self.goals.len();
        let mut is_flat = true;
        for &operator in &self.operators {
            context.budget.spend(work)?;
            context.space.apply(&self.state, operator, &mut self.next);
            let after = self.penalty(context, &self.next);
            if after < penalty {
                self.plan.push(operator);
                std::mem::swap(&mut self.state, &mut self.next);
                return Ok(Progress::Searching);
            }
            is_flat &= after == penalty;
        }
        context.budget.spend(work)?;
        self.break_out(context);
        Ok(match is_flat || self.idle > PATIENCE * self.goals.len() {
            true => Progress::GaveUp,
            false => Progress::Searching,
        })
    }

    fn break_out(&mut self, context: &Context) {
        let mut total = 0.0;
        for goal in &mut self.goals {
            let error = goal.error(context, &self.state);
            goal.weight += f64::from(error > 0.0);
            total += error;
        }
        self.idle = if total < self.lowest {
            0
        } else {
            self.idle + 1
        };
        self.lowest = total.min(self.lowest);
    }
}

impl Search for Breakout {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        if context.space.is_goal(&self.state) {
            return Ok(Progress::Plan(std::mem::take(&mut self.plan)));
        }
        self.descend(context)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.plan[..])
    }
}
