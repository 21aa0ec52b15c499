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
use super::{GroundPlan, Options, Statistics};
use astar::AStar;
use ff::Ff;
use landmarks::Landmarks;
use lazy::Lazy;
use lmcut::LandmarkCut;
use relaxed::Relaxed;
use shorten::shorten;
use space::Space;
use width::{Ties, WidthSearch};

fn knob(index: usize, default: usize) -> usize {
    static KNOBS: std::sync::LazyLock<[Option<usize>; 16]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|i| std::env::var(format!("K{i}")).ok().and_then(|v| v.parse().ok()))
    });
    KNOBS[index].unwrap_or(default)
}

/// No state, operator or proposition.
const NONE: u32 = u32::MAX;

/// The work of one turn.
const TURN: u64 = 1 << 14;

/// What the searches of one run share.
struct Context<'a> {
    space: Space<'a>,
    budget: &'a mut Budget,
    statistics: &'a mut Statistics,
    /// No plan costs less.
    lower_bound: u64,
    /// The cost of the best plan so far.
    upper_bound: u64,
}

impl Context<'_> {
    /// Appends the operators that apply in a state.
    fn expand(&mut self, state: &[u64], operators: &mut Vec<u32>) -> Result<(), Exhausted> {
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
    Plan(Vec<u32>),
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
    method: &'static str,
    search: Box<dyn Search + 'a>,
    /// Its part of the work, against the others'.
    share: u64,
    spent: u64,
}

impl<'a> Runner<'a> {
    fn new(method: &'static str, share: u64, search: impl Search + 'a) -> Self {
        Self { method, search: Box::new(search), share, spent: 0 }
    }
}

/// Lets searches take turns until one has an answer, or `work` is spent. When memory runs out, the largest is dropped.
fn race(context: &mut Context, runners: &mut Vec<Runner>, work: u64) -> Result<Progress, Exhausted> {
    let end = context.budget.work().saturating_add(work);
    while context.budget.work() < end {
        // The complete searches never give up, so only lack of memory leaves none.
        let turn = (0..runners.len()).min_by_key(|&index| runners[index].spent / runners[index].share);
        let index = turn.ok_or(Exhausted::Memory)?;
        let (runner, start) = (&mut runners[index], context.budget.work());
        context.statistics.method = runner.method;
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
        if context.budget.fits(runners.iter().map(|runner| runner.search.bytes()).sum()).is_err()
            && let Some(largest) = (0..runners.len()).max_by_key(|&index| runners[index].search.bytes())
        {
            runners.remove(largest);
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
    statistics.method = "simplification";
    budget.fits(2 * task.bytes())?;
    budget.spend(task.bytes() / 2)?;
    let Some(small) = simplify::simplify(task, vec![true; task.operator_count()]) else { return Ok(None) };
    budget.spend(small.task.bytes() / 2)?;
    let space = Space::new(&small.task);
    budget.hold(small.task.bytes() + space.bytes())?;
    let mut context = Context { space, budget, statistics, lower_bound: 0, upper_bound: u64::MAX };
    let known = known.map(|known| {
        // A step that simplification has dropped was no help.
        let kept = known.operators.iter().flat_map(|operator| small.origins.binary_search(operator));
        let plan: Vec<u32> = kept.map(|operator| operator as u32).collect();
        (context.lower_bound, context.upper_bound) = (known.lower_bound, small.task.plan_cost(&plan));
        plan
    });
    let plan = if options.optimal {
        let plan = cheapest(&mut context)?.or(known);
        context.lower_bound = plan.as_ref().map_or(0, |plan| small.task.plan_cost(plan));
        plan
    } else {
        good_plan(&mut context, known, options.anytime)?
    };
    Ok(plan.map(|plan| GroundPlan {
        operators: plan.iter().map(|&operator| small.origins[operator as usize]).collect(),
        lower_bound: context.lower_bound,
    }))
}

fn blind<'a>(context: &Context) -> Runner<'a> {
    Runner::new("uniform-cost search", 1, AStar::new(context, true, |_, _| Ok(Some(0))))
}

fn informed<'a>(context: &Context, graph: &'a Relaxed) -> Runner<'a> {
    let mut heuristic = LandmarkCut::new(graph, &context.space.task.costs);
    let search = AStar::new(context, true, move |state, context| {
        context.statistics.evaluated += 1;
        heuristic.estimate(state, context.budget)
    });
    Runner::new("A* with LM-cut", 4, search)
}

fn into_plan(progress: Progress) -> Option<Vec<u32>> {
    if let Progress::Plan(plan) = progress { Some(plan) } else { None }
}

/// A small state space is searched sooner than a heuristic is computed on it, so the search with none starts alone.
fn cheapest(context: &mut Context) -> Result<Option<Vec<u32>>, Exhausted> {
    let graph;
    let mut runners = vec![blind(context)];
    let progress = match race(context, &mut runners, 16 * context.space.task.bytes() as u64) {
        Ok(Progress::Searching) | Err(Exhausted::Memory) => {
            graph = context.relaxed()?;
            runners.push(informed(context, &graph));
            race(context, &mut runners, u64::MAX)?
        }
        other => other?,
    };
    Ok(into_plan(progress))
}

/// Operator costs squeezed into `1..=steps + 1` for FF, and the cost that one step stands for.
fn weights(costs: &[u64], steps: u64) -> (Vec<u8>, f64) {
    let (least, most) = (costs.iter().copied().min().unwrap_or(0), costs.iter().copied().max().unwrap_or(0));
    if least == most {
        return (vec![1; costs.len()], most as f64);
    }
    let steps = steps.min(most);
    let weight =
        |&cost: &u64| (u64::from(least == 0 || steps < most) + (cost * steps + most / 2) / most) as u8;
    (costs.iter().map(weight).collect(), most as f64 / steps as f64)
}

fn first_plan(context: &mut Context, graph: &Relaxed) -> Result<Option<Vec<u32>>, Exhausted> {
    let landmarks = Landmarks::new(graph, &context.space.initial, context.budget)?;
    let (weights, _) = weights(&context.space.task.costs, knob(4, 0) as u64);
    let goals = Landmarks::goals(graph);
    let ff = || Ff::new(graph, &weights);
    let mut runners = vec![
        Runner::new("greedy search", knob(5, 1) as u64, Lazy::new(context, ff(), &landmarks)),
        Runner::new("width search", knob(6, 1) as u64, WidthSearch::new(context, ff(), &goals, Ties::Advanced)),
        Runner::new("landmark width search", knob(2, 1) as u64, WidthSearch::new(context, ff(), &landmarks, if knob(3,0)==0 {Ties::Shallow} else {Ties::Advanced})),
    ];
    runners.retain(|runner| runner.share > 0);
    race(context, &mut runners, u64::MAX).map(into_plan)
}

fn good_plan(
    context: &mut Context,
    known: Option<Vec<u32>>,
    anytime: bool,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let graph = context.relaxed()?;
    let first = if known.is_some() { known } else { first_plan(context, &graph)? };
    let Some(mut plan) = first else { return Ok(None) };
    // From here on, a limit only ends the improvement.
    let work = (context.budget.work() / knob(8, 4) as u64).clamp(knob(9, 20) as u64 * 10_000, 1 << 25);
    let _ = shorten(context, &mut plan, work);
    if anytime {
        let _ = improve(context, &graph, &mut plan, work);
        context.statistics.method = "anytime search";
    }
    Ok(Some(plan))
}

/// Runs until the plan is proved cheapest. Each round is longer, and its weighted A* trusts FF less.
fn improve(
    context: &mut Context,
    graph: &Relaxed,
    plan: &mut Vec<u32>,
    mut work: u64,
) -> Result<(), Exhausted> {
    let task = context.space.task;
    let (weights, unit) = weights(&task.costs, 32);
    let mut provers = vec![blind(context), informed(context, graph)];
    let mut greed = 5.0;
    let mut weighted = Vec::new();
    while task.plan_cost(plan) > context.lower_bound {
        if weighted.is_empty() {
            let mut ff = Ff::new(graph, &weights);
            let search = AStar::new(context, false, move |state, context| {
                context.statistics.evaluated += 1;
                Ok(ff
                    .estimate(state, context.budget)?
                    .map(|estimate| (f64::from(estimate) * unit * greed) as u64))
            });
            weighted.push(Runner::new("weighted A*", 1, search));
        }
        for (runners, work) in [(&mut provers, work / 2), (&mut weighted, work)] {
            context.upper_bound = task.plan_cost(plan);
            match race(context, runners, work) {
                Ok(Progress::Plan(better)) => {
                    *plan = better;
                    runners.clear();
                    greed = 1.0 + (greed - 1.0) / 2.0;
                }
                Ok(Progress::NoPlan) => context.lower_bound = context.upper_bound,
                Ok(_) => {}
                Err(limit) => return Err(limit),
            }
            if task.plan_cost(plan) <= context.lower_bound {
                return Ok(());
            }
        }
        shorten(context, plan, work)?;
        work += work / 2;
    }
    Ok(())
}
