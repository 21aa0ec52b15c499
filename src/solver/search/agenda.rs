//! The open lists of a search with deferred evaluation. They take turns, and those of preferred
//! operators get more while the search makes progress (Richter and Helmert 2009).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::Context;
use super::pool::{Edge, StateId};
use crate::solver::budget::Exhausted;
use crate::solver::ids::OperatorId;

/// How many extra turns the queues of preferred operators get when a heuristic reaches a new low.
const BOOST: i64 = 1000;

/// What it takes to pop an edge and look its state up.
pub(super) const POP_WORK: usize = 20;

/// Which successors a queue takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Preferred,
    All,
    Nothing,
}

/// The successors of one state that a queue has not handed out yet. One entry stands for all, as they share a key.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u32,
    state: StateId,
    next: u32,
    end: u32,
}

struct Queue {
    entries: BinaryHeap<Reverse<Entry>>,
    turns: i64,
    takes: Takes,
}

pub(super) struct Agenda<const QUEUES: usize> {
    /// The applicable operators of every expanded state, end to end, each state's preferred ones first.
    operators: Vec<OperatorId>,
    queues: [Queue; QUEUES],
}

impl<const QUEUES: usize> Agenda<QUEUES> {
    pub fn new(queues: [Takes; QUEUES]) -> Self {
        Self {
            operators: Vec::new(),
            queues: queues.map(|takes| Queue {
                entries: BinaryHeap::new(),
                turns: 0,
                takes,
            }),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Edge> {
        let open = self
            .queues
            .iter_mut()
            .filter(|queue| !queue.entries.is_empty());
        let queue = open.min_by_key(|queue| queue.turns)?;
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

    pub fn boost(&mut self) {
        for queue in &mut self.queues {
            if queue.takes == Takes::Preferred {
                queue.turns -= BOOST;
            }
        }
    }

    /// Queues the successors of a state, under one key for each queue. Returns the preferred ones, which the
    /// caller may put in the order in which they are to be tried.
    pub fn expand(
        &mut self,
        context: &mut Context,
        id: StateId,
        state: &[u64],
        preferred: &mut [OperatorId],
        keys: [u32; QUEUES],
    ) -> Result<&mut [OperatorId], Exhausted> {
        let start = self.operators.len();
        context.expand(state, &mut self.operators)?;
        // Entries count operators in 32 bits.
        let end = u32::try_from(self.operators.len()).map_err(|_| Exhausted::Memory)?;
        preferred.sort_unstable();
        let mut preferred_end = start;
        for place in start..self.operators.len() {
            if preferred.binary_search(&self.operators[place]).is_ok() {
                self.operators.swap(preferred_end, place);
                preferred_end += 1;
            }
        }
        let next = start as u32;
        for (queue, key) in self.queues.iter_mut().zip(keys) {
            let end = match queue.takes {
                Takes::Preferred => preferred_end as u32,
                Takes::All => end,
                Takes::Nothing => next,
            };
            if next < end {
                queue.entries.push(Reverse(Entry {
                    key,
                    state: id,
                    next,
                    end,
                }));
            }
        }
        Ok(&mut self.operators[start..preferred_end])
    }

    pub fn bytes(&self) -> usize {
        let entries: usize = self.queues.iter().map(|queue| queue.entries.len()).sum();
        size_of_val(&self.operators[..]) + entries * size_of::<Entry>()
    }
}
