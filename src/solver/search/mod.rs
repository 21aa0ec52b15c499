//! General search over a ground task. Several searches take turns, measured in work, so a run is reproducible.

mod astar;
mod bits;
mod ff;
mod landmarks;
mod lazy;
mod lmcut;
mod novelty;
mod pool;
mod relaxed;
mod shorten;
mod simplify;
mod space;
#[cfg(test)]
mod tests;
mod width;

use super::budget::{Budget, Exhausted};
use super::ground::GroundTask;
use super::ids::{Id, IdVec, OperatorId};
use super::method::Method;
use super::{Aim, GroundPlan, Options, Statistics};
use astar::AStar;
use ff::Ff;
use landmarks::Landmarks;
use lazy::Lazy;
use lmcut::LandmarkCut;
use relaxed::Relaxed;
use shorten::shorten;
use space::Space;
use width::{Ties, WidthSearch};

/// The work of one turn.
const TURN: u64 = 1 << 14;

/// Shortening the first plan gets a quarter of the work that found it, within these bounds: about 1 ms to 0.1 s.
const SHORTENING: std::ops::RangeInclusive<u64> = 1 << 18..=1 << 25;

/// The shares of the work that A* with LM-cut and weighted A* get, where uniform-cost search gets 1.
const LANDMARK_CUT_SHARE: u64 = 8;
const WEIGHTED_SHARE: u64 = 16;

/// The work that uniform-cost search does alone, for each byte of the task.
const HEAD_START: u64 = 16;

/// The weight on FF with which weighted A* starts.
const FIRST_GREED: f64 = 5.0;

/// How many different costs FF tells apart.
const WEIGHT_STEPS: u64 = 32;

/// What the searches of one run share.
struct Context<'a> {
    space: Space<'a>,
    budget: &'a mut Budget,
    statistics: &'a mut Statistics,
    /// No plan costs less.
    lower_bound: u64,
    /// The cost of the best plan so far.
    upper_bound: u64,
    /// What the searches that are waiting for their turn hold.
    search_bytes: usize,
}

impl<'a> Context<'a> {
    fn new(task: &'a GroundTask, budget: &'a mut Budget, statistics: &'a mut Statistics) -> Self {
        Self {
            space: Space::new(task),
            budget,
            statistics,
            lower_bound: 0,
            upper_bound: u64::MAX,
            search_bytes: 0,
        }
    }

    /// Appends the operators that apply in a state.
    fn expand(&mut self, state: &[u64], operators: &mut Vec<OperatorId>) -> Result<(), Exhausted> {
        let before = operators.len();
        let work = self.space.applicable(state, operators);
        self.statistics.expanded += 1;
        self.statistics.generated += (operators.len() - before) as u64;
        self.budget.spend(work)
    }

    /// Builds the relaxed task, counting the heuristics' own tables with it.
    fn relaxed(&mut self) -> Result<Relaxed, Exhausted> {
        self.budget.fits(3 * self.space.task.bytes())?;
        let graph = Relaxed::new(self.space.task);
        self.budget.hold(2 * graph.bytes())?;
        self.budget.spend(graph.bytes() / 2)?;
        Ok(graph)
    }
}

enum Progress {
    Searching,
    Plan(Vec<OperatorId>),
    /// It is proved that no plan costs less than the upper bound.
    NoPlan,
    /// An incomplete search has run out of states.
    GaveUp,
}

trait Search {
    /// Deals with one state.
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted>;

    fn bytes(&self) -> usize;
}

struct Runner<'a> {
    method: Method,
    search: Box<dyn Search + 'a>,
    /// Its part of the work, against the others'.
    share: u64,
    spent: u64,
}

impl<'a> Runner<'a> {
    fn new(method: Method, share: u64, search: impl Search + 'a) -> Self {
        Self {
            method,
            search: Box::new(search),
            share,
            spent: 0,
        }
    }
}

/// Lets searches take turns until one has an answer, or `work` is spent. When memory runs out, the largest is dropped.
fn race(
    context: &mut Context,
    runners: &mut Vec<Runner>,
    work: u64,
) -> Result<Progress, Exhausted> {
    let end = context.budget.work().saturating_add(work);
    while context.budget.work() < end {
        // The complete searches never give up, so only lack of memory leaves none.
        let turn =
            (0..runners.len()).min_by_key(|&index| runners[index].spent / runners[index].share);
        let index = turn.ok_or(Exhausted::Memory)?;
        let runner = &mut runners[index];
        let start = context.budget.work();
        context.statistics.method = runner.method.label();
        let mut progress = Progress::Searching;
        while matches!(progress, Progress::Searching) && context.budget.work() < start + TURN {
            progress = runner.search.step(context)?;
        }
        runner.spent += context.budget.work() - start;
        match progress {
            Progress::Searching => {}
            Progress::GaveUp => drop(runners.remove(index)),
            answer => return Ok(answer),
        }
        context.search_bytes = runners.iter().map(|runner| runner.search.bytes()).sum();
        if context.budget.fits(context.search_bytes).is_err()
            && let Some(largest) =
                (0..runners.len()).max_by_key(|&index| runners[index].search.bytes())
        {
            context.search_bytes -= runners.remove(largest).search.bytes();
        }
    }
    Ok(Progress::Searching)
}

/// Returns `None` if there is no plan. A `known` plan is one to beat, or to prove cheapest.
pub(super) fn solve(
    task: &GroundTask,
    known: Option<&GroundPlan>,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
) -> Result<Option<GroundPlan>, Exhausted> {
    statistics.method = Method::Simplification.label();
    budget.fits(2 * task.bytes())?;
    budget.spend(task.bytes() / 2)?;
    let Some(small) = simplify::simplify(task) else {
        return Ok(None);
    };
    budget.spend(small.task.bytes() / 2)?;
    let mut context = Context::new(&small.task, budget, statistics);
    context
        .budget
        .hold(small.task.bytes() + context.space.bytes())?;
    let known = known.map(|known| {
        // A step that simplification has dropped was no help.
        let kept = known
            .operators
            .iter()
            .flat_map(|operator| small.origins.binary_search(operator));
        let plan: Vec<OperatorId> = kept.map(OperatorId::new).collect();
        context.lower_bound = known.lower_bound;
        context.upper_bound = small.task.plan_cost(&plan);
        plan
    });
    let plan = if options.aim == Aim::Optimal {
        let plan = cheapest(&mut context)?.or(known);
        context.lower_bound = plan.as_ref().map_or(0, |plan| small.task.plan_cost(plan));
        plan
    } else {
        good_plan(&mut context, known, options.aim == Aim::Anytime)?
    };
    Ok(plan.map(|plan| GroundPlan {
        operators: plan
            .iter()
            .map(|&operator| small.origins[operator])
            .collect(),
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

fn into_plan(progress: Progress) -> Option<Vec<OperatorId>> {
    if let Progress::Plan(plan) = progress {
        Some(plan)
    } else {
        None
    }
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
    Ok(into_plan(progress))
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

fn first_plan(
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
    race(context, &mut runners, u64::MAX).map(into_plan)
}

fn good_plan(
    context: &mut Context,
    known: Option<Vec<OperatorId>>,
    anytime: bool,
) -> Result<Option<Vec<OperatorId>>, Exhausted> {
    let graph = context.relaxed()?;
    let first = if known.is_some() {
        known
    } else {
        first_plan(context, &graph)?
    };
    let Some(mut plan) = first else {
        return Ok(None);
    };
    context.search_bytes = 0;
    // From here on, a limit only ends the improvement.
    let work = (context.budget.work() / 4).clamp(*SHORTENING.start(), *SHORTENING.end());
    let _ = shorten(context, &mut plan, work);
    if anytime {
        let _ = improve(context, &graph, &mut plan, work);
        context.statistics.method = Method::Anytime.label();
    }
    Ok(Some(plan))
}

/// Runs until the plan is proved cheapest. After each plan that weighted A* finds, it starts again and trusts FF less.
fn improve(
    context: &mut Context,
    graph: &Relaxed,
    plan: &mut Vec<OperatorId>,
    mut work: u64,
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
    let mut runners = vec![
        blind(context),
        informed(context, graph),
        weighted(context, greed),
    ];
    while task.plan_cost(plan) > context.lower_bound {
        context.upper_bound = task.plan_cost(plan);
        match race(context, &mut runners, 2 * work)? {
            Progress::Plan(better) => {
                *plan = better;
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
