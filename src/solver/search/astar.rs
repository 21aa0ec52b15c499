//! A* with reopening, over any heuristic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pool::{Edge, Pool};
use super::{Context, Progress, Search};
use crate::solver::budget::Exhausted;

const DEAD_END: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    estimate: u64,
}

impl Node {
    fn total(self) -> u64 {
        self.cost.saturating_add(self.estimate)
    }
}

/// Among equal totals, the state that looks nearest to the goal comes first, and then the newest.
type Entry = Reverse<(u64, u64, Reverse<u32>)>;

pub(super) struct AStar<H> {
    /// Is given an edge and the state at its end. Returns `None` for a dead end.
    heuristic: H,
    is_admissible: bool,
    pool: Pool,
    nodes: Vec<Node>,
    queue: BinaryHeap<Entry>,
    state: Vec<u64>,
    next: Vec<u64>,
    operators: Vec<u32>,
}

impl<H: FnMut(&Pool, Edge, &[u64], &mut Context) -> Result<Option<u64>, Exhausted>> AStar<H> {
    /// With an admissible heuristic the first plan is a cheapest one, and the search raises the context's lower bound.
    pub fn new(context: &Context, is_admissible: bool, heuristic: H) -> Self {
        let initial = &context.space.initial;
        Self {
            heuristic,
            is_admissible,
            pool: Pool::new(initial.len()),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            state: initial.clone(),
            next: initial.clone(),
            operators: Vec::new(),
        }
    }

    /// Notes that the state in `next` can be reached at this cost.
    #[inline]
    fn offer(&mut self, context: &mut Context, edge: Edge, cost: u64) -> Result<(), Exhausted> {
        let (id, is_new) = self.pool.insert(&self.next, edge);
        if is_new {
            self.nodes.push(Node {
                cost: u64::MAX,
                estimate: (self.heuristic)(&self.pool, edge, &self.next, context)?
                    .unwrap_or(DEAD_END),
            });
        }
        let node = &mut self.nodes[id as usize];
        if cost < node.cost && node.estimate != DEAD_END {
            node.cost = cost;
            self.pool.edges[id as usize] = edge;
            self.queue
                .push(Reverse((node.total(), node.estimate, Reverse(id))));
        }
        Ok(())
    }
}

impl<H: FnMut(&Pool, Edge, &[u64], &mut Context) -> Result<Option<u64>, Exhausted>> Search
    for AStar<H>
{
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        if self.nodes.is_empty() {
            self.offer(context, Edge::START, 0)?;
        }
        let Some(Reverse((total, _, Reverse(parent)))) = self.queue.pop() else {
            return Ok(Progress::NoPlan);
        };
        let node = self.nodes[parent as usize];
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
                self.pool.path(self.pool.edges[parent as usize]),
            ));
        }
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        context
            .budget
            .spend(40 + self.operators.len() * (context.space.step_work + 20))?;
        for place in 0..self.operators.len() {
            let operator = self.operators[place];
            let cost = node
                .cost
                .saturating_add(context.space.task.costs[operator as usize]);
            if cost < context.upper_bound {
                context.space.apply(&self.state, operator, &mut self.next);
                self.offer(context, Edge { parent, operator }, cost)?;
            }
        }
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        self.pool.bytes() + size_of_val(&self.nodes[..]) + self.queue.len() * size_of::<Entry>()
    }
}
