//! A moment to make a first plan cheaper.
//!
//! The cost of a relaxed plan for the initial state says how much there may be to gain, and so how
//! long that moment is.

use super::ff::Ff;
use super::landmarks::Landmarks;
use super::lazy::Lazy;
use super::race::{Context, Progress, Runner, race};
use super::relaxed::Relaxed;
use super::shorten::{eliminate, explore, shorten};
use super::weights;
use super::width::{Ties, WidthSearch};
use crate::solver::budget::Exhausted;
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::method::Method;
use crate::solver::stages::Report;

/// Shortening gets a quarter of the work so far, within these bounds: about 1 ms to 0.1 s. On a tiny task it gets
/// no more than a few times the work so far.
const SHORTENING: std::ops::RangeInclusive<u64> = 1 << 18..=1 << 25;
const MAX_SHORTENING_FACTOR: u64 = 4;

/// A plan that costs at most this many times as much as the relaxed plan has little to gain, and
/// gets one part in `CLOSE_PARTS` of that work.
const CLOSE_RATIO: f64 = 1.15;
const CLOSE_PARTS: u64 = 8;

/// A plan that costs over this many times as much may be far from the best. A second search then
/// gets a part of the work so far, and at most about 0.2 s.
const DOUBTFUL_RATIO: f64 = 1.75;
const SECOND_SEARCH_PERCENT: u64 = 70;
const MAX_SECOND_SEARCH: u64 = 1 << 26;

/// A second search that has run out of work tries again with goals priced this much higher, which makes it greedier.
const RETRY_MARKUP: f64 = 1.2;

pub(super) fn shortening_work(context: &Context) -> u64 {
    let spent = context.budget.work();
    let usual = (spent / 4).clamp(*SHORTENING.start(), *SHORTENING.end());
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
        let allowed = (first_work * SECOND_SEARCH_PERCENT / 100).min(MAX_SECOND_SEARCH);
        if let Some(better) = second_plan(context, graph, plan, allowed) {
            *plan = better;
            return shorten(context, plan, work / 2);
        }
    }
    explore(context, plan, work)
}

/// Looks for a cheaper plan than the `first`, by the kind of search that found that one and so suits the task.
///
/// Greedy search runs again without the landmarks, which hurry to the next goal. Width search runs again on action
/// costs, with each goal priced at its part of the first plan's cost, and follows the ways that beat that price.
/// If it fails, it may be lost in dead ends, so it tries once more with no [risk](risks) that the first plan did not take.
fn second_plan(
    context: &mut Context,
    graph: &Relaxed,
    first: &[OperatorId],
    work: u64,
) -> Option<Vec<OperatorId>> {
    let task = context.space.task;
    let cost = task.plan_cost(first);
    let goals = Landmarks::goals(graph);
    let ff = || Ff::new(graph, &weights(&task.costs).0);
    if context.statistics.method == Method::Greedy.label() && task.numeric.is_none() {
        let search = Lazy::new(context, ff(), &goals).on_ff_alone();
        return beat(context, cost, Runner::new(Method::Greedy, 1, search), work);
    }
    let (open, _) = goals.advance(&context.space.initial, &mut goals.start());
    let price = cost as f64 / f64::from(open.max(1));
    let search = WidthSearch::new(context, ff(), &goals, Ties::Cheap { price });
    let runner = |search| Runner::new(Method::CheapWidth, 1, search);
    beat(context, cost, runner(search), work).or_else(|| {
        let barred = risks(task, first);
        barred.contains(&true).then_some(())?;
        let price = RETRY_MARKUP * price;
        let search = WidthSearch::new(context, ff(), &goals, Ties::Cheap { price });
        beat(context, cost, runner(search.without(barred)), work)
    })
}

/// The plan that a search finds within some work, if it is under `cost`.
fn beat(context: &mut Context, cost: u64, runner: Runner, work: u64) -> Option<Vec<OperatorId>> {
    let first_method = context.statistics.method;
    context.upper_bound = cost;
    let found = race(context, &mut vec![runner], work).ok();
    let plan = found
        .and_then(Progress::into_plan)
        .filter(|plan| context.space.task.plan_cost(plan) < cost);
    if plan.is_none() {
        context.statistics.method = first_method;
    }
    context.search_bytes = 0;
    plan
}

/// The operators, beside those of a `known` plan, that use something up for good where the goal does not ask for that.
/// They often lead to dead ends that no heuristic sees.
fn risks(task: &GroundTask, known: &[OperatorId]) -> IdVec<OperatorId, bool> {
    let mut is_scarce = IdVec::filled(2 * task.fact_count, false);
    for &needed in task.preconditions.items() {
        is_scarce[needed] = true;
    }
    let conditional = task.conditional.items().iter().map(|change| &change.effect);
    for &made in task.effects.items().iter().chain(conditional) {
        is_scarce[made] = false;
    }
    for &goal in &task.goal {
        is_scarce[!goal] = false;
    }
    let is_risk = |effects: &[Literal]| effects.iter().any(|&effect| is_scarce[!effect]);
    let mut risks: IdVec<OperatorId, bool> = task.effects.iter().map(is_risk).collect();
    for &operator in known {
        risks[operator] = false;
    }
    risks
}
