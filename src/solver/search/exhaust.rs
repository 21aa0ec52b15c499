//! The best plan under a metric that is no sum of fixed costs, such as a score.
//!
//! A step may gain as well as cost, so nothing is pruned: every state is visited, the best so far
//! first, and again whenever a better way to it turns up. Only an empty queue proves a plan best.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::pool::{Pool, StateId};
use super::{Context, Progress, Search};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId, Packed, id};

id!(
    /// One way to a state. A cycle that gains would tie a loop in a table with one way for each state.
    PathId
);

/// What it takes to price a successor, look it up and queue it.
const QUEUE_WORK: usize = 40;

/// Sums that differ by less than this part are equal: the same charges in another order.
const NOISE: f64 = 1e-13;

#[derive(PartialEq)]
struct Entry {
    cost: f64,
    state: StateId,
    /// `NONE` for the empty path.
    path: Packed<PathId>,
}

impl Eq for Entry {}

impl Ord for Entry {
    /// Among equal costs, the newest state comes first.
    fn cmp(&self, other: &Self) -> Ordering {
        self.cost
            .total_cmp(&other.cost)
            .then(other.state.cmp(&self.state))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn is_less(cost: f64, than: f64) -> bool {
    cost + NOISE * cost.abs() < than
}

pub(super) struct Exhaustive {
    pool: Pool,
    costs: IdVec<StateId, f64>,
    /// Each path is a shorter one and a step.
    paths: IdVec<PathId, (Packed<PathId>, OperatorId)>,
    queue: BinaryHeap<Reverse<Entry>>,
    best: f64,
    state: Vec<u64>,
    next: Vec<u64>,
    operators: Vec<OperatorId>,
}

impl Exhaustive {
    /// Looks for plans that are better than `known`.
    pub fn new(context: &mut Context, known: &[OperatorId]) -> Self {
        let space = &mut context.space;
        let mut state = space.initial.clone();
        let mut pool = Pool::new(state.len());
        let (start, _) = pool.insert(&state, None);
        let mut best = 0.0;
        for &operator in known {
            best += space.charge(&state, operator);
            space.advance(&mut state, operator);
        }
        Self {
            pool,
            costs: vec![0.0].into(),
            paths: IdVec::default(),
            queue: BinaryHeap::from([Reverse(Entry {
                cost: 0.0,
                state: start,
                path: Packed::NONE,
            })]),
            best: best + space.final_cost(&state),
            next: state.clone(),
            state,
            operators: Vec::new(),
        }
    }

    fn plan(&self, last: Packed<PathId>) -> Vec<OperatorId> {
        let paths = std::iter::successors(last.get(), |&path| self.paths[path].0.get());
        let mut operators: Vec<OperatorId> = paths.map(|path| self.paths[path].1).collect();
        operators.reverse();
        operators
    }
}

impl Search for Exhaustive {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let Some(Reverse(entry)) = self.queue.pop() else {
            return Ok(Progress::NoPlan);
        };
        context.budget.spend(QUEUE_WORK)?;
        if entry.cost != self.costs[entry.state] {
            return Ok(Progress::Searching);
        }
        self.state.copy_from_slice(self.pool.state(entry.state));
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        context.has_room(self.operators.len(), 0)?;
        for &operator in &self.operators {
            context.budget.spend(context.space.step_work + QUEUE_WORK)?;
            let cost = entry.cost + context.space.charge(&self.state, operator);
            context.space.apply(&self.state, operator, &mut self.next);
            let (state, is_new) = self.pool.insert(&self.next, None);
            if is_new {
                self.costs.push(f64::INFINITY);
            }
            if is_less(cost, self.costs[state]) {
                self.costs[state] = cost;
                self.queue.push(Reverse(Entry {
                    cost,
                    state,
                    path: self.paths.next_id().into(),
                }));
                self.paths.push((entry.path, operator));
            }
        }
        if context.space.is_goal(&self.state) {
            let total = entry.cost + context.space.final_cost(&self.state);
            if is_less(total, self.best) {
                self.best = total;
                let plan = self.plan(entry.path);
                // The caller replays the plan.
                context
                    .budget
                    .spend(plan.len() * (context.space.step_work + QUEUE_WORK))?;
                return Ok(Progress::Plan(plan));
            }
        }
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        self.pool.bytes()
            + self.costs.bytes()
            + self.paths.bytes()
            + self.queue.len() * size_of::<Entry>()
    }
}
