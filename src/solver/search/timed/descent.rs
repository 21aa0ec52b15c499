//! One greedy search from the end of a given sequence, in which every state has a schedule.
//!
//! A step that does not fit into time, or that ends after the best plan does, is not taken. A state is searched again
//! only if it is reached earlier, so the search ends but is not complete.

use super::arrivals::Arrivals;
use super::scheduler::{Scheduler, Span};
use crate::solver::budget::Exhausted;
use crate::solver::ground::Rewritten;
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::search::agenda::{Agenda, POP_WORK, Takes};
use crate::solver::search::bits::holds;
use crate::solver::search::novelty::Novelty;
use crate::solver::search::pool::{Edge, Pool, StateId};
use crate::solver::search::race::Context;

/// Keys count sixteenths of a step, and stay below the two bits for novelty.
const KEY_SCALE: f64 = 16.0;
const MAX_KEY: u32 = (1 << 30) - 1;

pub(super) enum Ending {
    /// The scheduler has taken this plan.
    Plan(Vec<OperatorId>),
    OutOfStates,
    OutOfWork,
}

/// How one search differs from another, beside its heuristic's guesses.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// How many steps of a relaxed plan one unit of time is worth.
    pub haste: f64,
    /// Whether a state that is reached again, earlier, is searched again.
    pub revisits: bool,
    /// Whether a state whose relaxed plan ends after the best plan is dropped.
    pub trusts_estimates: bool,
}

/// The scheduler, as it looks from a simplified task.
pub(super) struct Clock<'a> {
    pub scheduler: &'a mut dyn Scheduler,
    pub small: &'a Rewritten,
    /// Those of the last sequence that fitted.
    pub spans: Vec<Span>,
}

impl Clock<'_> {
    /// The makespan of a sequence, if it fits into time.
    pub fn makespan(
        &mut self,
        operators: &[OperatorId],
        context: &mut Context,
    ) -> Result<Option<f64>, Exhausted> {
        let original = self.small.original(operators);
        context.budget.spend(8 * operators.len())?;
        let fits = self.scheduler.follow(&original, context.budget)?;
        Ok(fits.then(|| self.scheduler.spans(&mut self.spans)))
    }
}

/// The ways that a search has taken. Several may lead to one state.
struct Tree {
    states: Pool,
    /// By state: how early its earliest way is.
    earliness: IdVec<StateId, f64>,
    /// Each way's last step, and its state.
    ways: IdVec<StateId, (Option<Edge>, StateId)>,
}

impl Tree {
    fn extend(&self, path: &mut Vec<OperatorId>, last: Option<Edge>) {
        let start = path.len();
        let edges = std::iter::successors(last, |edge| self.ways[edge.parent].0);
        path.extend(edges.map(|edge| edge.operator));
        path[start..].reverse();
    }
}

/// Searches on from `state`, which `prefix` leads to.
pub(super) fn descend(
    context: &mut Context,
    clock: &mut Clock,
    arrivals: &mut Arrivals,
    (prefix, mut state): (&[OperatorId], Vec<u64>),
    temper: Temper,
    work: u64,
) -> Result<Ending, Exhausted> {
    let end = context.budget.work().saturating_add(work);
    let task = context.space.task;
    let bound = clock.scheduler.best_makespan().unwrap_or(f64::INFINITY);
    let mut tree = Tree {
        states: Pool::new(state.len()),
        earliness: IdVec::default(),
        ways: IdVec::default(),
    };
    let mut agenda = Agenda::new([Takes::Preferred, Takes::All, Takes::All]);
    let mut novelty = Novelty::new(task.fact_count);
    let mut lowest = u32::MAX;
    let mut path = prefix.to_vec();
    let mut preferred = Vec::new();
    let mut is_root = true;
    while context.budget.work() < end {
        let edge = agenda.pop();
        match edge {
            Some(Edge { parent, operator }) => {
                let before = tree.states.state(tree.ways[parent].1);
                context.space.apply(before, operator, &mut state);
            }
            None if is_root => is_root = false,
            None => return Ok(Ending::OutOfStates),
        }
        context.budget.spend(context.space.step_work + POP_WORK)?;
        let (id, _) = tree.states.insert(&state, None);
        tree.earliness.resize(tree.states.len(), f64::INFINITY);
        if tree.earliness[id].is_finite() && !temper.revisits {
            continue;
        }
        path.truncate(prefix.len());
        tree.extend(&mut path, edge);
        let Some(makespan) = clock
            .makespan(&path, context)?
            .filter(|&makespan| makespan <= bound)
        else {
            continue;
        };
        let earliness = arrivals.set_times(&path, &clock.spans);
        if earliness >= tree.earliness[id] {
            continue;
        }
        tree.earliness[id] = earliness;
        if context.space.is_goal(&state) && clock.scheduler.offer(context.budget)? {
            return Ok(Ending::Plan(path));
        }
        context.statistics.evaluated += 1;
        let estimate = arrivals.estimate(&state);
        context.budget.spend(std::mem::take(&mut arrivals.work))?;
        let Some(estimate) =
            estimate.filter(|estimate| !temper.trusts_estimates || estimate.finish <= bound)
        else {
            continue;
        };
        if estimate.steps < lowest {
            lowest = estimate.steps;
            agenda.boost();
        }
        let distance = f64::from(estimate.steps) + temper.haste * estimate.finish.max(makespan);
        let key = ((distance * KEY_SCALE) as u32).min(MAX_KEY);
        let goals_left = task
            .goal
            .iter()
            .filter(|&&goal| !holds(&state, goal))
            .count();
        let (width, novelty_work) = novelty.record(goals_left as u64, &state, None);
        context.budget.spend(novelty_work + task.goal.len())?;
        let way = tree.ways.next_id();
        tree.ways.push((edge, id));
        preferred.clear();
        preferred.extend(arrivals.preferred.iter().map(|&(operator, _)| operator));
        let queued = agenda.expand(
            context,
            way,
            &state,
            &mut preferred,
            [key, key, (width as u32) << 30 | key],
        )?;
        // What would end first is tried first.
        queued.sort_by_key(|operator| {
            let place = arrivals
                .preferred
                .binary_search_by_key(operator, |&(preferred, _)| preferred);
            place.map(|place| arrivals.preferred[place].1.to_bits())
        });
        let tables = tree.states.bytes() + tree.ways.bytes() + tree.earliness.bytes();
        if context
            .budget
            .fits(tables + agenda.bytes() + novelty.bytes())
            .is_err()
        {
            return Err(Exhausted::Memory);
        }
    }
    Ok(Ending::OutOfWork)
}
