//! The default mode: a first plan as soon as possible, which is then [polished](super::polish).

use super::breakout::Breakout;
use super::ff::Ff;
use super::guided;
use super::landmarks::Landmarks;
use super::lazy::Lazy;
use super::leap::Reach;
use super::polish::{polish, shortening_work};
use super::race::{Context, Progress, Runner, race};
use super::relaxed::Relaxed;
use super::shorten::shorten;
use super::weights;
use super::width::{Ties, WidthSearch};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::method::Method;
use crate::solver::stages::Report;

/// In a numeric task, the share of each greedy search, where each other search gets 1.
const NUMERIC_GREEDY_SHARE: u64 = 3;

/// Width search is the first to end on most easy classical tasks. So it gets a larger share of the early work, which
/// is about 0.1 s. The others then catch up.
const EARLY_WIDTH_SHARE: u64 = 3;
const EARLY_WORK: u64 = 1 << 25;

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
        match guided::plan(context, report) {
            Ok(Progress::Plan(mut plan)) => {
                let _ = shorten(context, &mut plan, shortening_work(context));
                return Ok(Some(plan));
            }
            Ok(Progress::NoPlan) => return Ok(None),
            // The other searches may need less memory.
            Ok(_) | Err(Exhausted::Memory) => {}
            Err(limit) => return Err(limit),
        }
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
    for &operator in &steps {
        if !space.is_applicable(&state, operator) {
            return Ok(None);
        }
        budget.spend(space.step_work)?;
        space.advance(&mut state, operator);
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
        let local = Breakout::new(context);
        runners.extend(local.map(|search| Runner::new(Method::Breakout, 1, search)));
    } else {
        runners[1].share = EARLY_WIDTH_SHARE;
        match race(context, &mut runners, EARLY_WORK)? {
            Progress::Searching => runners.iter_mut().for_each(|runner| runner.share = 1),
            ended => return Ok(ended.into_plan()),
        }
    }
    race(context, &mut runners, u64::MAX).map(Progress::into_plan)
}
