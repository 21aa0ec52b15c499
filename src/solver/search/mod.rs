//! General search over a ground task. Which searches run for each aim.

mod agenda;
mod astar;
mod bits;
mod breakout;
mod exhaust;
mod ff;
mod first;
mod guided;
mod influence;
mod landmarks;
mod lazy;
mod leap;
mod lmcut;
mod novelty;
mod polish;
mod pool;
mod race;
mod rates;
mod relaxed;
mod repeats;
mod second;
mod shorten;
mod simplify;
mod space;
#[cfg(test)]
mod tests;
pub(super) mod timed;
mod values;
mod width;

use super::budget::{Budget, Exhausted};
use super::ground::GroundTask;
use super::ids::{IdVec, OperatorId};
use super::method::Method;
use super::stages::Report;
use super::{Aim, GroundPlan, Options, Statistics};
use astar::AStar;
use exhaust::Exhaustive;
use ff::Ff;
use lmcut::LandmarkCut;
use race::{Context, Progress, Runner, Search, race};
use relaxed::Relaxed;
use shorten::shorten;

/// The shares of the work that A* with LM-cut and weighted A* get, where uniform-cost search gets 1.
const LANDMARK_CUT_SHARE: u64 = 8;
const WEIGHTED_SHARE: u64 = 16;

/// The work that uniform-cost search does alone, for each byte of the task.
const HEAD_START: u64 = 16;

/// The weight on FF with which weighted A* starts.
const FIRST_GREED: f64 = 5.0;

/// How many different costs FF tells apart.
const WEIGHT_STEPS: u64 = 32;

/// Returns `None` if there is no plan. A `known` plan is one to beat, or to prove cheapest.
pub(super) fn solve(
    task: &GroundTask,
    known: Option<&GroundPlan>,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
    report: Report,
) -> Result<Option<GroundPlan>, Exhausted> {
    statistics.method = Method::Simplification.label();
    budget.fits(2 * task.bytes())?;
    budget.spend(task.bytes() / 2)?;
    let Some(small) = simplify::simplify(task, budget)? else {
        return Ok(None);
    };
    budget.spend(small.task.bytes() / 2)?;
    let mut context = Context::new(&small.task, budget, statistics)?;
    context
        .budget
        .hold(small.task.bytes() + context.space.bytes())?;
    let known = known.map(|known| {
        let plan = small.kept(&known.operators);
        context.lower_bound = known.lower_bound;
        context.upper_bound = small.task.plan_cost(&plan);
        plan
    });
    let report = |plan: &[OperatorId]| report(&small.original(plan));
    let plan = if small.task.has_general_metric() {
        best_by_metric(&mut context, known, options.aim, &report)?
    } else if options.aim == Aim::Optimal {
        let plan = cheapest(&mut context)?.or(known);
        context.lower_bound = plan.as_ref().map_or(0, |plan| small.task.plan_cost(plan));
        plan
    } else {
        good_plan(&mut context, known, options.aim, &report)?
    };
    Ok(plan.map(|plan| GroundPlan {
        operators: small.original(&plan),
        lower_bound: context.lower_bound,
    }))
}

fn blind<'a>(context: &Context) -> Runner<'a> {
    Runner::new(
        Method::UniformCost,
        1,
        AStar::new(context, true, |_, _, _, _| Ok(Some(0))),
    )
}

fn informed<'a>(context: &Context, graph: &'a Relaxed) -> Runner<'a> {
    let mut heuristic = LandmarkCut::new(graph, &context.space.task.costs);
    let search = AStar::new(context, true, move |pool, edge, state, context| {
        context.statistics.evaluated += 1;
        heuristic.estimate(pool, edge, state, context.budget)
    });
    Runner::new(Method::LandmarkCut, LANDMARK_CUT_SHARE, search)
}

/// A small state space is searched sooner than a heuristic is computed on it, so the search with none starts alone.
fn cheapest(context: &mut Context) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let graph;
    let mut runners = vec![blind(context)];
    let progress = match race(
        context,
        &mut runners,
        HEAD_START * context.space.task.bytes() as u64,
    ) {
        Ok(Progress::Searching) | Err(Exhausted::Memory) => {
            graph = context.relaxed()?;
            runners.push(informed(context, &graph));
            race(context, &mut runners, u64::MAX)?
        }
        other => other?,
    };
    Ok(progress.into_plan())
}

/// Operator costs squeezed into `1..=33` for FF, and the cost that a weight of 1 stands for.
fn weights(costs: &[u64]) -> (IdVec<OperatorId, u8>, f64) {
    let least = costs.iter().copied().min().unwrap_or(0);
    let most = costs.iter().copied().max().unwrap_or(0);
    if least == most {
        return (IdVec::filled(costs.len(), 1), most as f64);
    }
    let steps = most.min(WEIGHT_STEPS);
    let weight = |&cost: &u64| {
        (u64::from(least == 0 || steps < most) + (cost * steps + most / 2) / most) as u8
    };
    (
        costs.iter().map(weight).collect(),
        most as f64 / steps as f64,
    )
}

fn good_plan(
    context: &mut Context,
    known: Option<Vec<OperatorId>>,
    aim: Aim,
    report: Report,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let graph = context.relaxed()?;
    let Some(mut plan) = first::plan(context, &graph, known, report)? else {
        return Ok(None);
    };
    if aim == Aim::Anytime {
        if let Err(limit) = improve(context, &graph, &mut plan, report) {
            context.budget.note(limit);
        }
        context.statistics.method = Method::Anytime.label();
    }
    Ok(Some(plan))
}

/// For a metric that is no sum of the operators' costs. The lower bound ends as `u64::MAX` if the
/// plan is proved best, and as 0 if not.
fn best_by_metric(
    context: &mut Context,
    known: Option<Vec<OperatorId>>,
    aim: Aim,
    report: Report,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let first = match known {
        Some(_) => known,
        None => good_plan(context, None, Aim::Satisficing, report)?,
    };
    context.lower_bound = 0;
    let Some(mut plan) = first else {
        return Ok(None);
    };
    if aim == Aim::Satisficing {
        return Ok(Some(plan));
    }
    let search = Exhaustive::new(context, &plan);
    let mut runners = vec![Runner::new(Method::Exhaustive, 1, search)];
    loop {
        report(&plan);
        match race(context, &mut runners, u64::MAX) {
            Ok(Progress::Plan(better)) => plan = better,
            Ok(_) => {
                context.lower_bound = u64::MAX;
                return Ok(Some(plan));
            }
            Err(limit) if aim == Aim::Anytime => {
                context.budget.note(limit);
                return Ok(Some(plan));
            }
            Err(limit) => return Err(limit),
        }
    }
}

/// Runs until the plan is proved cheapest. After each plan that weighted A* finds, it starts again and trusts FF less.
fn improve(
    context: &mut Context,
    graph: &Relaxed,
    plan: &mut Vec<OperatorId>,
    report: Report,
) -> Result<(), Exhausted> {
    let task = context.space.task;
    let (weights, unit) = weights(&task.costs);
    let weighted = |context: &Context, greed: f64| {
        let mut ff = Ff::new(graph, &weights);
        let search = AStar::new(context, false, move |_, _, state, context| {
            context.statistics.evaluated += 1;
            Ok(ff
                .estimate(state, context.budget)?
                .map(|estimate| (f64::from(estimate) * unit * greed) as u64))
        });
        Runner::new(Method::WeightedAStar, WEIGHTED_SHARE, search)
    };
    let mut greed = FIRST_GREED;
    let mut work = polish::shortening_work(context);
    let mut runners = vec![
        blind(context),
        informed(context, graph),
        weighted(context, greed),
    ];
    while task.plan_cost(plan) > context.lower_bound {
        report(plan);
        context.upper_bound = task.plan_cost(plan);
        match race(context, &mut runners, 2 * work)? {
            Progress::Plan(better) => {
                *plan = better;
                report(plan);
                greed = 1.0 + (greed - 1.0) / 2.0;
                runners.retain(|runner| runner.method != Method::WeightedAStar);
                runners.iter_mut().for_each(|runner| runner.spent = 0);
                runners.push(weighted(context, greed));
            }
            Progress::NoPlan => context.lower_bound = context.upper_bound,
            Progress::Searching | Progress::GaveUp => work += work / 2,
        }
        // Lack of memory for a wider neighbourhood need not stop the searches.
        if task.plan_cost(plan) > context.lower_bound
            && let Err(limit @ (Exhausted::Time | Exhausted::Work)) = shorten(context, plan, work)
        {
            return Err(limit);
        }
    }
    Ok(())
}
