//! The default mode: a first plan as soon as possible, and then a moment to make it cheaper.
//!
//! The cost of a relaxed plan for the initial state says how much there may be to gain, and so how
//! long that moment is.

use super::ff::Ff;
use super::landmarks::Landmarks;
use super::lazy::Lazy;
use super::leap::Reach;
use super::race::{Context, Progress, Runner, race};
use super::relaxed::Relaxed;
use super::shorten::{eliminate, explore, shorten};
use super::weights;
use super::width::{Ties, WidthSearch};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::method::Method;
use crate::solver::stages::Report;

/// In a numeric task, the share of each greedy search, where width search gets 1.
const NUMERIC_GREEDY_SHARE: u64 = 3;

/// Shortening gets a quarter of the work so far, within these bounds: about 1 ms to 0.1 s.
const SHORTENING: std::ops::RangeInclusive<u64> = 1 << 18..=1 << 25;

/// A plan that costs at most this many times as much as the relaxed plan has little to gain, and
/// gets one part in `CLOSE_PARTS` of that work.
const CLOSE_RATIO: f64 = 1.15;
const CLOSE_PARTS: u64 = 8;

/// A plan that costs over this many times as much may be far from the best. A second search then
/// gets a part of the work so far, and at most about 0.2 s.
const DOUBTFUL_RATIO: f64 = 1.75;
const SECOND_SEARCH_PERCENT: u64 = 70;
const MAX_SECOND_SEARCH: u64 = 1 << 26;

pub(super) fn shortening_work(context: &Context) -> u64 {
    (context.budget.work() / 4).clamp(*SHORTENING.start(), *SHORTENING.end())
}

/// Returns `None` if there is no plan. A `known` plan is only made cheaper.
pub(super) fn plan(
    context: &mut Context,
    graph: &Relaxed,
    known: Option<Vec<OperatorId>>,
    report: Report,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let task = context.space.task;
    let (weights, _) = weights(&task.costs);
    let mut ff = Ff::new(graph, &weights);
    context.statistics.method = Method::RelaxedPlan.label();
    context.statistics.evaluated += 1;
    if ff
        .estimate(&context.space.initial, context.budget)?
        .is_none()
    {
        return Ok(None);
    }
    let relaxed_cost = ff.plan_cost(&task.costs) as f64;
    let mut first = known;
    if first.is_none() {
        first = as_real_plan(context, ff.ordered_plan())?;
    }
    drop(ff);
    if first.is_none() {
        first = first_plan(context, graph)?;
    }
    let Some(mut plan) = first else {
        return Ok(None);
    };
    report(&plan);
    context.search_bytes = 0;
    // From here on, a limit only ends the improvement.
    let _ = polish(context, graph, &mut plan, relaxed_cost, report);
    Ok(Some(plan))
}

/// Where steps do not get in each other's way, the relaxed plan is a plan. Search would evaluate a
/// state for each of its steps, which takes the square of the time.
fn as_real_plan(
    context: &mut Context,
    mut steps: Vec<OperatorId>,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let Context { space, budget, .. } = context;
    let mut is_taken = IdVec::filled(space.task.operator_count(), false);
    steps.retain(|&operator| !std::mem::replace(&mut is_taken[operator], true));
    let mut state = space.initial.clone();
    let mut next = state.clone();
    for &operator in &steps {
        if !space.is_applicable(&state, operator) {
            return Ok(None);
        }
        budget.spend(space.step_work)?;
        space.apply(&state, operator, &mut next);
        std::mem::swap(&mut state, &mut next);
    }
    Ok(space.is_goal(&state).then_some(steps))
}

pub(super) fn first_plan(
    context: &mut Context,
    graph: &Relaxed,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let landmarks = Landmarks::new(graph, &context.space.initial, context.budget)?;
    let goals = Landmarks::goals(graph);
    // Counting steps finds a first plan sooner than counting costs.
    let steps = IdVec::filled(context.space.task.operator_count(), 1);
    let ff = || Ff::new(graph, &steps);
    let mut runners = vec![
        Runner::new(Method::Greedy, 1, Lazy::new(context, ff(), &landmarks)),
        Runner::new(
            Method::Width,
            1,
            WidthSearch::new(context, ff(), &goals, Ties::Advanced),
        ),
        Runner::new(
            Method::LandmarkWidth,
            1,
            WidthSearch::new(context, ff(), &landmarks, Ties::Shallow),
        ),
    ];
    if context.space.task.numeric.is_some() {
        let short = Lazy::new(context, ff(), &landmarks).with_leaps(Reach::Short);
        runners[0].share = NUMERIC_GREEDY_SHARE;
        runners[1] = Runner::new(Method::ShortLeaps, NUMERIC_GREEDY_SHARE, short);
    }
    race(context, &mut runners, u64::MAX).map(Progress::into_plan)
}

fn polish(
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
        if let Some(better) = second_plan(context, graph, task.plan_cost(plan), allowed) {
            *plan = better;
            return shorten(context, plan, work / 2);
        }
    }
    explore(context, plan, work)
}

/// Looks for a plan under `cost` by width search on action costs. Each goal is priced at its part of
/// that cost, so the search follows the ways that reach goals more cheaply than the first plan did.
fn second_plan(
    context: &mut Context,
    graph: &Relaxed,
    cost: u64,
    work: u64,
) -> Option<Vec<OperatorId>> {
    let goals = Landmarks::goals(graph);
    let (open, _) = goals.advance(&context.space.initial, &mut goals.start());
    let price = cost as f64 / f64::from(open.max(1));
    let ff = Ff::new(graph, &weights(&context.space.task.costs).0);
    let search = WidthSearch::new(context, ff, &goals, Ties::Cheap { price });
    let first_method = context.statistics.method;
    context.upper_bound = cost;
    let mut runners = vec![Runner::new(Method::CheapWidth, 1, search)];
    let plan = race(context, &mut runners, work)
        .ok()
        .and_then(Progress::into_plan);
    if plan.is_none() {
        context.statistics.method = first_method;
    }
    context.search_bytes = 0;
    plan
}
