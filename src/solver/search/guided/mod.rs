//! Search with a tour as its [`Guide`], for mazes that do not fit the tour solver.
//!
//! The search [`follow`]s the goals in the order of the shortest route with no ghosts. Detours and dodges leave that
//! order out of date. So the plan is then straightened: it is cut at some step, the routing code orders the goals
//! that are open there, and the search follows the new order. The cheaper plan stays.
//!
//! ```text
//! | the best plan so far | urgent goals | the shortest route through all else |
//! ```
//!
//! A goal is *urgent* if a search has been stuck before it. What it needed may have been used up by then. The task
//! with no goals but the urgent ones is tiny, since the other pills no longer matter. If that has no plan, there is none.

mod follow;

use super::bits::holds;
use super::blind;
use super::race::{Context, Progress, race};
use super::simplify::simplify;
use crate::dice::Dice;
use crate::solver::Statistics;
use crate::solver::budget::Exhausted;
use crate::solver::ground::GroundTask;
use crate::solver::ids::OperatorId;
use crate::solver::method::Method;
use crate::solver::stages::Report;
use crate::solver::tour::{Guide, Stop};
use follow::{Ending, Follower, Order};

/// Before there is a plan, a step ahead is taken to cost as much as this many of the dearest operators.
const FIRST_PRICE: f64 = 16.0;
/// Afterwards it costs what a step of the route has cost in the best plan, times one of these.
const MARKUPS: [f64; 3] = [1.1, 1.5, 3.0];
/// How often a search for a first plan may be stuck.
const FIRST_TRIES: usize = 12;
/// The work for a first plan, for each byte of the task and each place.
const FIRST_WORK_PER_BYTE: u64 = 100;
const FIRST_WORK_PER_PLACE: u64 = 200_000;
/// A search for the urgent goals alone gets one part in this many of that.
const URGENT_SHARE: u64 = 4;
/// The work of straightening, for each place and at most: a few frames on a maze of the usual size.
const WORK_PER_PLACE: u64 = 16_000;
const MAX_WORK: u64 = 100_000_000;
/// A plan that travels at most this many times as far as the route gets one part in `STRAIGHT_SHARE` of that.
const NEARLY_STRAIGHT: f64 = 1.02;
const STRAIGHT_SHARE: u64 = 4;
/// One new ending gets at most one part in this many of the work of straightening.
const ENDING_SHARE: u64 = 4;

/// Gives up if the task has no guide, or if following it fails.
pub(super) fn plan(context: &mut Context, report: Report) -> Result<Progress, Exhausted> {
    let task = context.space.task;
    let Some(guide) = Guide::new(task, context.budget)? else {
        return Ok(Progress::GaveUp);
    };
    context.statistics.method = Method::Guided.label();
    let mut search = Guided {
        guide: &guide,
        follower: Follower::new(context, &guide),
        dice: Dice::new(0),
        urgent: Vec::new(),
        route_length: 0.0,
    };
    let mut progress = search.first_plan(context)?;
    if let Progress::Plan(plan) = &mut progress {
        report(plan);
        // From here on, a limit only ends the improvement.
        let _ = search.straighten(context, plan);
    }
    Ok(progress)
}

struct Guided<'a> {
    guide: &'a Guide,
    follower: Follower<'a>,
    dice: Dice,
    urgent: Vec<Stop>,
    /// That of the longest route so far, in usual steps.
    route_length: f64,
}

impl Guided<'_> {
    fn first_plan(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let task = context.space.task;
        let dearest = task.costs.iter().copied().fold(1, u64::max);
        let work = FIRST_WORK_PER_BYTE * task.bytes() as u64
            + FIRST_WORK_PER_PLACE * self.guide.place_count() as u64;
        let order = Order {
            stops: &[],
            finishes: true,
            price: FIRST_PRICE * dearest as f64,
            bound: u64::MAX,
            work_limit: context.budget.work() + work,
        };
        let mut opening = Vec::new();
        for _ in 0..FIRST_TRIES {
            let stop = match self.complete(context, &opening, &order)? {
                Ending::Arrived(plan) => return Ok(Progress::Plan(plan)),
                Ending::Stuck(stop) => stop,
                Ending::GaveUp => break,
            };
            let is_first = self.urgent.first().is_some_and(|it| it.goal == stop.goal);
            self.urgent.retain(|other| other.goal != stop.goal);
            self.urgent.insert(0, stop);
            opening = match self.solve_urgent(context, work / URGENT_SHARE)? {
                Progress::NoPlan => return Ok(Progress::NoPlan),
                Progress::Plan(plan) => plan,
                _ if is_first => break,
                _ => Vec::new(),
            };
        }
        Ok(Progress::GaveUp)
    }

    /// Searches all of the task that has only the urgent goals, for as long as `work` lasts.
    fn solve_urgent(&self, context: &mut Context, work: u64) -> Result<Progress, Exhausted> {
        let task = context.space.task;
        let urgent = self.urgent.iter().map(|stop| stop.goal);
        let mut goal: Vec<_> = urgent.chain(self.guide.kept.iter().copied()).collect();
        goal.sort_unstable();
        let mut statistics = Statistics::default();
        let outcome = context.budget.lend(work, |budget| {
            budget.hold(3 * task.bytes())?;
            budget.spend(task.bytes())?;
            let part = GroundTask {
                goal,
                ..task.clone()
            };
            let Some(small) = simplify(&part, budget)? else {
                return Ok(Progress::NoPlan);
            };
            let mut context = Context::new(&small.task, budget, &mut statistics)?;
            let mut runners = vec![blind(&context)];
            Ok(match race(&mut context, &mut runners, u64::MAX)? {
                Progress::Plan(plan) => Progress::Plan(small.original(&plan)),
                other => other,
            })
        });
        outcome.or_else(|_: Exhausted| context.budget.check().map(|()| Progress::GaveUp))
    }

    fn straighten(
        &mut self,
        context: &mut Context,
        best: &mut Vec<OperatorId>,
    ) -> Result<(), Exhausted> {
        let task = context.space.task;
        let work = (WORK_PER_PLACE * self.guide.place_count() as u64).min(MAX_WORK);
        let start = context.budget.work();
        let end = start + work;
        let mut travel = self.travel(context, best)?;
        for markup in MARKUPS.into_iter().cycle() {
            let cost = task.plan_cost(best);
            let is_straight = travel <= NEARLY_STRAIGHT * self.route_length;
            let allowed = if is_straight {
                work / STRAIGHT_SHARE
            } else {
                work
            };
            if context.budget.work() >= start + allowed || cost <= context.lower_bound {
                break;
            }
            // Early cuts come first, since each undoes what was gained after it.
            let spent = 1.0 - (end - context.budget.work()) as f64 / work as f64;
            let cut = (spent * self.dice.fraction().sqrt() * best.len() as f64) as usize;
            let order = Order {
                stops: &[],
                finishes: true,
                price: markup * cost as f64 / self.route_length.max(1.0),
                bound: cost,
                work_limit: end.min(context.budget.work() + work / ENDING_SHARE),
            };
            self.dice.shuffle(&mut self.urgent);
            if let Ending::Arrived(plan) = self.complete(context, &best[..cut], &order)? {
                *best = plan;
                travel = self.travel(context, best)?;
            }
        }
        Ok(())
    }

    /// How far a plan takes the mover, in usual steps.
    fn travel(&mut self, context: &mut Context, plan: &[OperatorId]) -> Result<f64, Exhausted> {
        context.budget.spend(plan.len() * context.space.step_work)?;
        let mut state = context.space.initial.clone();
        let mut places = Vec::from_iter(self.follower.place(&state));
        for &operator in plan {
            context.space.advance(&mut state, operator);
            places.extend(self.follower.place(&state));
        }
        let legs = places.array_windows();
        Ok(legs
            .map(|&[from, to]| self.follower.distance(from, to))
            .sum())
    }

    /// A plan that begins with `prefix`, and goes on to the urgent goals and then along a route through the others.
    fn complete(
        &mut self,
        context: &mut Context,
        prefix: &[OperatorId],
        order: &Order,
    ) -> Result<Ending, Exhausted> {
        let mut plan = Vec::new();
        let mut state = context.space.initial.clone();
        let mut steps = prefix.to_vec();
        for finishes in [false, true] {
            context
                .budget
                .spend((1 + steps.len()) * context.space.step_work)?;
            for &operator in &steps {
                context.space.advance(&mut state, operator);
            }
            plan.append(&mut steps);
            let Some(place) = self.follower.place(&state) else {
                return Ok(Ending::GaveUp);
            };
            let mut stops = self.urgent.clone();
            if finishes {
                let is_open = |goal| !holds(&state, goal);
                let dice = Dice::new(self.dice.seed());
                let Some(route) = self.guide.route(place, is_open, dice, context.budget)? else {
                    return Ok(Ending::GaveUp);
                };
                stops = route;
                let length = self.follower.targets(&stops)[0].1;
                self.route_length = self.route_length.max(length);
            }
            let order = Order {
                stops: &stops,
                finishes,
                bound: order
                    .bound
                    .saturating_sub(context.space.task.plan_cost(&plan)),
                ..*order
            };
            match self.follower.follow(context, &state, place, &order)? {
                Ending::Arrived(found) => steps = found,
                failure => return Ok(failure),
            }
        }
        plan.append(&mut steps);
        Ok(Ending::Arrived(plan))
    }
}
