//! A* with reopening, over any heuristic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pool::{Edge, Pool, StateId};
use super::{Context, Progress, Search};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId};

const DEAD_END: u64 = u64::MAX;

/// What it takes to pop a state, and to look a successor up and queue it.
const EXPANSION_WORK: usize = 40;
const QUEUE_WORK: usize = 20;

#[derive(Clone, Copy)]
struct SearchNode {
    cost: u64,
    estimate: u64,
}

impl SearchNode {
    fn total(self) -> u64 {
        self.cost.saturating_add(self.estimate)
    }
}

/// Among equal totals, the state that looks nearest to the goal comes first, and then the newest.
type Entry = Reverse<(u64, u64, Reverse<StateId>)>;

pub(super) struct AStar<H> {
    /// Is given an edge and the state at its end. Returns `None` for a dead end.
    heuristic: H,
    is_admissible: bool,
    pool: Pool,
    nodes: IdVec<StateId, SearchNode>,
    queue: BinaryHeap<Entry>,
    state: Vec<u64>,
    next: Vec<u64>,
    operators: Vec<OperatorId>,
}

impl<H: FnMut(&Pool, Option<Edge>, &[u64], &mut Context) -> Result<Option<u64>, Exhausted>>
    AStar<H>
{
    /// With an admissible heuristic the first plan is a cheapest one, and the search raises the context's lower bound.
    pub fn new(context: &Context, is_admissible: bool, heuristic: H) -> Self {
        let initial = &context.space.initial;
        Self {
            heuristic,
            is_admissible,
            pool: Pool::new(initial.len()),
            nodes: IdVec::default(),
            queue: BinaryHeap::new(),
            state: initial.clone(),
            next: initial.clone(),
            operators: Vec::new(),
        }
    }

    /// Notes that the state in `next` can be reached at this cost.
    #[inline]
    fn offer(
        &mut self,
        context: &mut Context,
        edge: Option<Edge>,
        cost: u64,
    ) -> Result<(), Exhausted> {
        let (id, is_new) = self.pool.insert(&self.next, edge);
        if is_new {
            self.nodes.push(SearchNode {
                cost: u64::MAX,
                estimate: (self.heuristic)(&self.pool, edge, &self.next, context)?
                    .unwrap_or(DEAD_END),
            });
        }
        let node = &mut self.nodes[id];
        if cost < node.cost && node.estimate != DEAD_END {
            node.cost = cost;
            self.pool.edges[id] = edge.into();
            self.queue
                .push(Reverse((node.total(), node.estimate, Reverse(id))));
        }
        Ok(())
    }
}

impl<H: Send + FnMut(&Pool, Option<Edge>, &[u64], &mut Context) -> Result<Option<u64>, Exhausted>>
    Search for AStar<H>
{
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        if self.nodes.is_empty() {
            self.offer(context, None, 0)?;
        }
        let Some(Reverse((total, _, Reverse(parent)))) = self.queue.pop() else {
            return Ok(Progress::NoPlan);
        };
        let node = self.nodes[parent];
        if total != node.total() || node.cost >= context.upper_bound {
            return Ok(Progress::Searching);
        }
        if self.is_admissible {
            if total >= context.upper_bound {
                return Ok(Progress::NoPlan);
            }
            context.lower_bound = context.lower_bound.max(total);
        }
        self.state.copy_from_slice(self.pool.state(parent));
        if context.space.is_goal(&self.state) {
            return Ok(Progress::Plan(
                self.pool.path(self.pool.edges[parent].get()),
            ));
        }
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        context.has_room(self.operators.len(), 0)?;
        context.budget.spend(EXPANSION_WORK)?;
        for place in 0..self.operators.len() {
            context.budget.spend(context.space.step_work + QUEUE_WORK)?;
            let operator = self.operators[place];
            let cost = node.cost.saturating_add(context.space.task.costs[operator]);
            if cost < context.upper_bound {
                context.space.apply(&self.state, operator, &mut self.next);
                self.offer(context, Some(Edge { parent, operator }), cost)?;
            }
        }
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        self.pool.bytes() + self.nodes.bytes() + self.queue.len() * size_of::<Entry>()
    }
}
