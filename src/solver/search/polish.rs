//! A moment to make a first plan cheaper.
//!
//! The cost of a relaxed plan for the initial state says how much there may be to gain, and so how
//! long that moment is.

use super::race::Context;
use super::relaxed::Relaxed;
use super::second;
use super::shorten::{eliminate, explore, shorten};
use crate::solver::budget::Exhausted;
use crate::solver::ids::OperatorId;
use crate::solver::stages::Report;

/// Shortening gets one part in `SHORTENING_PARTS` of the work so far, within these bounds: about 0.5 ms to 0.1 s. On a
/// tiny task it gets no more than a few times the work so far.
const SHORTENING: std::ops::RangeInclusive<u64> = 1 << 17..=1 << 25;
const SHORTENING_PARTS: u64 = 8;
const MAX_SHORTENING_FACTOR: u64 = 4;

/// A plan that costs at most this many times as much as the relaxed plan has little to gain, and
/// gets one part in `CLOSE_PARTS` of that work.
const CLOSE_RATIO: f64 = 1.15;
const CLOSE_PARTS: u64 = 8;

/// A plan that costs over this many times as much may be far from the best. A [second search](super::second)
/// then tries to beat it.
const DOUBTFUL_RATIO: f64 = 1.75;

pub(super) fn shortening_work(context: &Context) -> u64 {
    let spent = context.budget.work();
    let usual = (spent / SHORTENING_PARTS).clamp(*SHORTENING.start(), *SHORTENING.end());
    usual.min(MAX_SHORTENING_FACTOR.saturating_mul(spent))
}

pub(super) fn polish(
    context: &mut Context,
    graph: &Relaxed,
    plan: &mut Vec<OperatorId>,
    relaxed_cost: f64,
    report: Report,
) -> Result<(), Exhausted> {
    let task = context.space.task;
    let ratio = |plan: &[OperatorId]| task.plan_cost(plan) as f64 / relaxed_cost;
    let first_work = context.budget.work();
    let mut work = shortening_work(context);
    if task.plan_cost(plan) == 0 || ratio(plan) <= CLOSE_RATIO {
        return shorten(context, plan, work / CLOSE_PARTS);
    }
    eliminate(context, plan, first_work + work)?;
    work = work.saturating_sub(context.budget.work() - first_work);
    if ratio(plan) > DOUBTFUL_RATIO {
        report(plan);
        if let Some(better) = second::plan(context, graph, plan, first_work) {
            *plan = better;
            return shorten(context, plan, work / 2);
        }
    }
    explore(context, plan, work)
}
