//! Greedy best-first search with deferred evaluation, in the manner of LAMA. It takes turns among queues ordered by
//! FF, by landmarks and by novelty, and favours preferred operators while they make progress. It is complete.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::bits::Sets;
use super::ff::Ff;
use super::landmarks::Landmarks;
use super::novelty::Novelty;
use super::pool::{Edge, Pool, StateId};
use super::{Context, Progress, Search};
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId};

/// How many extra turns the queues of preferred operators get when a heuristic reaches a new low.
const BOOST: i64 = 1000;

/// What it takes to pop an entry and look its state up.
const POP_WORK: usize = 20;

/// The successors of one state that a queue has not handed out yet. One entry stands for all, as they share a key.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u32,
    state: StateId,
    next: u32,
    end: u32,
}

#[derive(Default)]
struct Queue {
    entries: BinaryHeap<Reverse<Entry>>,
    turns: i64,
    preferred_only: bool,
}

pub(super) struct Lazy<'a> {
    ff: Ff<'a>,
    landmarks: &'a Landmarks,
    novelty: Novelty,
    pool: Pool,
    /// By state: the landmarks' status on the way to it.
    statuses: Sets,
    /// Each state's class for novelty.
    classes: IdVec<StateId, u32>,
    /// The applicable operators of every expanded state, end to end, each state's preferred ones first.
    operators: Vec<OperatorId>,
    /// By FF and by landmarks, each with preferred operators and with all, and by novelty.
    queues: [Queue; 5],
    /// The best values of FF and of the landmark count so far.
    lowest: [u32; 2],
    state: Vec<u64>,
    status: Vec<u64>,
}

impl<'a> Lazy<'a> {
    pub fn new(context: &Context, ff: Ff<'a>, landmarks: &'a Landmarks) -> Self {
        let words = context.space.words();
        let status = landmarks.start();
        Self {
            ff,
            landmarks,
            novelty: Novelty::new(context.space.task.fact_count),
            pool: Pool::new(words),
            statuses: Sets::new(status.len()),
            classes: IdVec::default(),
            operators: Vec::new(),
            queues: [true, false, true, false, false].map(|preferred_only| Queue {
                preferred_only,
                ..Queue::default()
            }),
            lowest: [u32::MAX; 2],
            state: vec![0; words],
            status,
        }
    }

    fn pop(&mut self) -> Option<Edge> {
        let queue = self
            .queues
            .iter_mut()
            .filter(|queue| !queue.entries.is_empty())
            .min_by_key(|queue| queue.turns)?;
        queue.turns += 1;
        let mut top = queue.entries.peek_mut()?;
        let edge = Edge {
            parent: top.0.state,
            operator: self.operators[top.0.next as usize],
        };
        top.0.next += 1;
        if top.0.next == top.0.end {
            PeekMut::pop(top);
        }
        Some(edge)
    }

    fn expand(
        &mut self,
        context: &mut Context,
        id: StateId,
        keys: [u32; 5],
    ) -> Result<(), Exhausted> {
        let start = self.operators.len();
        context.expand(&self.state, &mut self.operators)?;
        // Entries count operators in 32 bits.
        let end = u32::try_from(self.operators.len()).map_err(|_| Exhausted::Memory)?;
        self.ff.preferred.sort_unstable();
        let mut middle = start;
        for place in start..self.operators.len() {
            if self
                .ff
                .preferred
                .binary_search(&self.operators[place])
                .is_ok()
            {
                self.operators.swap(middle, place);
                middle += 1;
            }
        }
        for (queue, key) in self.queues.iter_mut().zip(keys) {
            let end = if queue.preferred_only {
                middle as u32
            } else {
                end
            };
            if (start as u32) < end {
                queue.entries.push(Reverse(Entry {
                    key,
                    state: id,
                    next: start as u32,
                    end,
                }));
            }
        }
        Ok(())
    }
}

impl Search for Lazy<'_> {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let edge = self.pop();
        if edge.is_none() && self.pool.len() > 0 {
            return Ok(Progress::NoPlan);
        }
        context.budget.spend(context.space.step_work + POP_WORK)?;
        context.space.follow(&self.pool, edge, &mut self.state);
        let (id, true) = self.pool.insert(&self.state, edge) else {
            return Ok(Progress::Searching);
        };
        if context.space.is_goal(&self.state) {
            return Ok(Progress::Plan(self.pool.path(edge)));
        }
        if let Some(edge) = edge {
            self.status.copy_from_slice(self.statuses.get(edge.parent));
        }
        let (to_come, landmark_work) = self.landmarks.advance(&self.state, &mut self.status);
        self.statuses.push(&self.status);
        self.classes.push(to_come);
        context.statistics.evaluated += 1;
        let Some(distance) = self.ff.estimate(&self.state, context.budget)? else {
            return Ok(Progress::Searching);
        };

        let parent = edge.map(|edge| edge.parent);
        let parent_in_class = parent.filter(|&parent| self.classes[parent] == to_come);
        let (width, work) = self.novelty.record(
            to_come.into(),
            &self.state,
            parent_in_class.map(|parent| self.pool.state(parent)),
        );
        context.budget.spend(work + landmark_work)?;
        if distance < self.lowest[0] || to_come < self.lowest[1] {
            self.lowest = [distance.min(self.lowest[0]), to_come.min(self.lowest[1])];
            self.queues
                .iter_mut()
                .filter(|queue| queue.preferred_only)
                .for_each(|queue| queue.turns -= BOOST);
        }
        self.expand(
            context,
            id,
            [
                distance,
                distance,
                to_come,
                to_come,
                (width as u32) << 30 | to_come,
            ],
        )?;
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        let entries: usize = self.queues.iter().map(|queue| queue.entries.len()).sum();
        let lists =
            size_of_val(&self.operators[..]) + self.classes.bytes() + entries * size_of::<Entry>();
        self.pool.bytes() + self.statuses.bytes() + self.novelty.bytes() + lists
    }
}
