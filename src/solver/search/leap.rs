//! Runs as much of a numeric relaxed plan as applies, to reach a distant state with one evaluation
//! (the lookahead of Vidal 2004). Numeric plans repeat a few operators hundreds of times.

use super::Context;
use super::repeats::Repeats;
use crate::solver::budget::Exhausted;
use crate::solver::ids::OperatorId;

/// A leap has at most this many steps.
const MAX_STEPS: usize = 1 << 14;

/// What it takes to find that an operator does not apply.
const TEST_WORK: usize = 2;

/// How much of the relaxed plan a leap runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// All of it, which solves many tasks at once.
    Long,
    /// The part for its nearest operator that does not apply yet. Where the whole plan pulls a
    /// vehicle toward many places at once, this takes it to one.
    Short,
}

impl Reach {
    /// How many leaps in a row may bring the estimate to no new low. There might be no end to them.
    pub fn patience(self) -> u32 {
        match self {
            Self::Long => 2,
            Self::Short => 16,
        }
    }
}

/// Moves `state` on, and returns the steps. The nearest operators come first, and the plan is gone
/// through again while any of it applies.
pub(super) fn leap(
    context: &mut Context,
    plan: &mut Repeats,
    state: &mut Vec<u64>,
) -> Result<Vec<OperatorId>, Exhausted> {
    plan.members.sort_unstable();
    let mut steps = Vec::new();
    loop {
        let before = steps.len();
        for member in &plan.members {
            let operator = member.operator;
            context.budget.spend(TEST_WORK)?;
            while plan.counts[operator] > 0 && context.space.is_applicable(state, operator) {
                context.budget.spend(context.space.step_work)?;
                context.space.advance(state, operator);
                plan.counts[operator] -= 1;
                steps.push(operator);
                if steps.len() == MAX_STEPS || context.space.is_goal(state) {
                    return Ok(steps);
                }
            }
        }
        if steps.len() == before {
            return Ok(steps);
        }
    }
}
