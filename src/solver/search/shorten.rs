//! Makes a plan cheaper by action elimination and by searching its neighbourhood (Nakhost and Müller 2010).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Context;
use super::pool::{Edge, Pool, StateId};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{Id, IdVec, OperatorId};
use crate::solver::rows::Rows;

/// What it takes to look a successor up.
const LOOKUP_WORK: usize = 20;

/// The first neighbourhood gets one part in this many of the work.
const FIRST_PART: u64 = 8;

/// The plan's own states are expanded even if that takes this many times more than a neighbourhood's work.
const MAX_OVERRUN: u64 = 16;

/// Spends about `work`. The plan is valid at every moment, so a limit loses nothing.
pub(super) fn shorten(
    context: &mut Context,
    plan: &mut Vec<OperatorId>,
    work: u64,
) -> Result<(), Exhausted> {
    let end = context.budget.work() + work;
    eliminate(context, plan, end)?;
    explore(context, plan, end.saturating_sub(context.budget.work()))
}

/// Searches a small neighbourhood again after each gain, and a larger one when there is none.
pub(super) fn explore(
    context: &mut Context,
    plan: &mut Vec<OperatorId>,
    work: u64,
) -> Result<(), Exhausted> {
    let end = context.budget.work() + work;
    let mut size = work / FIRST_PART;
    while context.budget.work() + size < end {
        let (better, is_whole_space) = search_neighbourhood(context, plan, size)?;
        let task = context.space.task;
        let has_gained = task.plan_cost(&better) < task.plan_cost(plan);
        *plan = better;
        if is_whole_space {
            context.lower_bound = task.plan_cost(plan);
            break;
        } else if has_gained {
            eliminate(context, plan, end)?;
        } else {
            size = 2 * size + 1;
        }
    }
    Ok(())
}

/// Drops each step in turn, with the later ones that then fail, if the rest still reaches the goal.
pub(super) fn eliminate(
    context: &mut Context,
    plan: &mut Vec<OperatorId>,
    end: u64,
) -> Result<(), Exhausted> {
    let Context { space, budget, .. } = context;
    let [mut before, mut state] = [(); 2].map(|()| space.initial.clone());
    let mut kept = Vec::new();
    let mut place = 0;
    while place < plan.len() && budget.work() < end {
        state.copy_from_slice(&before);
        kept.clear();
        for &operator in &plan[place + 1..] {
            if space.is_applicable(&state, operator) {
                space.advance(&mut state, operator);
                kept.push(operator);
            }
        }
        budget.spend(2 * (plan.len() - place) + (kept.len() + 1) * space.step_work)?;
        if space.is_goal(&state) {
            plan.splice(place.., kept.iter().copied());
        } else {
            space.advance(&mut before, plan[place]);
            place += 1;
        }
    }
    Ok(())
}

/// The cheapest plan among the states nearest to a plan's own, and whether those are all the states there are.
fn search_neighbourhood(
    context: &mut Context,
    plan: &[OperatorId],
    work: u64,
) -> Result<(Vec<OperatorId>, bool), Exhausted> {
    let end = context.budget.work() + work;
    let last_end = end + MAX_OVERRUN * work;
    let mut pool = Pool::new(context.space.words());
    let mut state = context.space.initial.clone();
    let mut next = state.clone();
    pool.insert(&state, None);
    context.has_room(plan.len(), 0)?;
    for &operator in plan {
        context.budget.tick(context.space.step_work)?;
        context.space.advance(&mut state, operator);
        pool.insert(&state, None);
    }
    let own_states = pool.len();
    // By state: each operator and the state that it leads to.
    let mut links: Rows<(OperatorId, StateId), StateId> = Rows::default();
    let mut operators = Vec::new();
    while links.len() < pool.len() && (links.len() < own_states || context.budget.work() < end) {
        state.copy_from_slice(pool.state(StateId::new(links.len())));
        operators.clear();
        let work = context.space.applicable(&state, &mut operators)
            + operators.len() * (2 * context.space.step_work + LOOKUP_WORK);
        if context.budget.work() + work as u64 > last_end {
            return Ok((plan.to_vec(), false));
        }
        context.budget.spend(work)?;
        context.has_room(operators.len(), 2 * pool.bytes() + links.bytes())?;
        links.push(operators.iter().map(|&operator| {
            context.space.apply(&state, operator, &mut next);
            (operator, pool.insert(&next, None).0)
        }));
    }

    // Among plans of one cost, the one with the fewest steps wins.
    let mut best = IdVec::filled(pool.len(), (u64::MAX, 0_u32));
    let start = StateId::new(0);
    best[start].0 = 0;
    let mut queue = BinaryHeap::from([Reverse((best[start], start))]);
    while let Some(Reverse((reached @ (cost, steps), parent))) = queue.pop() {
        if context.space.is_goal(pool.state(parent)) {
            return Ok((
                pool.path(pool.edges[parent].get()),
                links.len() == pool.len(),
            ));
        }
        if reached != best[parent] {
            continue;
        }
        for &(operator, child) in &links[parent] {
            let offer = (
                cost.saturating_add(context.space.task.costs[operator]),
                steps + 1,
            );
            if offer < best[child]
                && (child.index() < links.len() || context.space.is_goal(pool.state(child)))
            {
                best[child] = offer;
                pool.edges[child] = Some(Edge { parent, operator }).into();
                queue.push(Reverse((offer, child)));
            }
        }
    }
    Ok((plan.to_vec(), false))
}
