//! A second search, for a cheaper plan than a doubtful first one. It is of the kind that found that plan, and so suits
//! the task.
//!
//! Greedy search runs again without the landmarks, which hurry to the next goal. Width search runs again on action
//! costs, with each goal priced at its part of the first plan's cost, and follows the ways that beat that price.
//! If it fails, it may be lost in dead ends, so it tries once more with no [risk](risks) that the first plan did not take.
//!
//! Most second searches fail, and those stop making progress early. So each ends when it stalls.

use super::ff::Ff;
use super::landmarks::Landmarks;
use super::lazy::Lazy;
use super::race::{Context, Progress, Runner, race};
use super::relaxed::Relaxed;
use super::weights;
use super::width::{Ties, WidthSearch};
use crate::dice::Dice;
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::method::Method;

/// A search gets at most this many times the work of the first plan, and at most about 0.2 s.
const MAX_FACTOR: u64 = 2;
const MAX_WORK: u64 = 1 << 26;

/// It has stalled at this many times the work of its last progress, plus a part of the work of the first plan.
const STALL_FACTOR: u64 = 3;
const PATIENCE_PERCENT: u64 = 15;

/// A task whose first plan took less work is easy for every search, so the one that found it says little.
const EASY_WORK: u64 = 1 << 21;

/// A width search that has failed tries again with goals priced this much higher, which makes it greedier.
const RETRY_MARKUP: f64 = 1.2;

/// A width search that succeeds runs again from this many points along its plan, if that is likely to take no more than
/// a part of the work of the first plan.
const RESTARTS: usize = 8;
const RESTART_PERCENT: u64 = 40;

/// A cheaper plan than the `first`, which took `first_work`.
pub(super) fn plan(
    context: &mut Context,
    graph: &Relaxed,
    first: &[OperatorId],
    first_work: u64,
) -> Option<Vec<OperatorId>> {
    let task = context.space.task;
    let second = Second {
        graph,
        goals: Landmarks::goals(graph),
        weights: weights(&task.costs).0,
        first_work,
    };
    let cost = task.plan_cost(first);
    let is_classical = task.numeric.is_none();
    if context.statistics.method == Method::Greedy.label() && is_classical {
        return second.greedy(context, cost);
    }
    let goals = &second.goals;
    let (open, _) = goals.advance(&context.space.initial, &mut goals.start());
    let price = cost as f64 / f64::from(open.max(1));
    let found = second.width(context, cost, price, &IdVec::default());
    let found = found.or_else(|| {
        let barred = risks(task, first);
        barred.contains(&true).then_some(())?;
        second.width(context, cost, RETRY_MARKUP * price, &barred)
    });
    let is_easy = is_classical && first_work < EASY_WORK;
    found.or_else(|| is_easy.then(|| second.greedy(context, cost))?)
}

struct Second<'a> {
    graph: &'a Relaxed,
    goals: Landmarks,
    weights: IdVec<OperatorId, u8>,
    first_work: u64,
}

impl Second<'_> {
    fn ff(&self) -> Ff<'_> {
        Ff::new(self.graph, &self.weights)
    }

    fn greedy(&self, context: &mut Context, cost: u64) -> Option<Vec<OperatorId>> {
        let search = Lazy::new(context, self.ff(), &self.goals).on_ff_alone();
        self.beat(context, cost, Runner::new(Method::Greedy, 1, search))
    }

    /// `barred` is empty if no operator is.
    fn width(
        &self,
        context: &mut Context,
        cost: u64,
        price: f64,
        barred: &IdVec<OperatorId, bool>,
    ) -> Option<Vec<OperatorId>> {
        let run = |context: &mut Context, cost: u64, dice: Option<Dice>| {
            let search = WidthSearch::new(context, self.ff(), &self.goals, Ties::Cheap { price });
            let search = search.without(barred.clone()).shuffled(dice);
            self.beat(context, cost, Runner::new(Method::CheapWidth, 1, search))
        };
        let start = context.budget.work();
        let mut best = run(context, cost, None)?;
        let allowed = self.first_work * RESTART_PERCENT / 100;
        // On average a restart has half of the way to go.
        if (context.budget.work() - start) * RESTARTS as u64 / 2 > allowed {
            return Some(best);
        }
        let end = context.budget.work() + allowed;
        for restart in 0..RESTARTS {
            if context.budget.work() >= end {
                break;
            }
            let cut = best.len() * restart / RESTARTS;
            let initial = context.space.initial.clone();
            let mut state = initial.clone();
            for &operator in &best[..cut] {
                context.space.advance(&mut state, operator);
            }
            context.space.initial = state;
            let cost = context.space.task.plan_cost(&best[cut..]);
            if let Some(ending) = run(context, cost, Some(Dice::new(restart as u64))) {
                best.splice(cut.., ending);
            }
            context.space.initial = initial;
        }
        Some(best)
    }

    /// The plan that a search finds before it stalls, if it is under `cost`.
    fn beat(&self, context: &mut Context, cost: u64, runner: Runner) -> Option<Vec<OperatorId>> {
        let first_method = context.statistics.method;
        context.upper_bound = cost;
        let allowed = MAX_WORK.min(MAX_FACTOR * self.first_work);
        let patience = (self.first_work * PATIENCE_PERCENT / 100).min(MAX_WORK / 2);
        let mut runners = vec![runner];
        let mut nearest = u32::MAX;
        let mut end = allowed;
        let mut found = Ok(Progress::Searching);
        while let (Ok(Progress::Searching), [runner]) = (&found, &runners[..]) {
            if runner.nearest() < nearest {
                nearest = runner.nearest();
                end = allowed.min(STALL_FACTOR * runner.spent + patience);
            }
            if runner.spent >= end {
                break;
            }
            found = race(context, &mut runners, 1);
        }
        let plan = found
            .ok()
            .and_then(Progress::into_plan)
            .filter(|plan| context.space.task.plan_cost(plan) < cost);
        if plan.is_none() {
            context.statistics.method = first_method;
        }
        context.search_bytes = 0;
        plan
    }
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
