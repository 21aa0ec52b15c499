//! Every state that a search has seen, packed in one array, with the way to each.

use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use super::NONE;
use super::bits::Sets;

/// The last step on the way to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub parent: u32,
    pub operator: u32,
}

impl Edge {
    pub const START: Self = Self {
        parent: NONE,
        operator: NONE,
    };
}

/// States are numbered in the order of their arrival.
pub(super) struct Pool {
    states: Sets,
    pub edges: Vec<Edge>,
    /// A state's number and half of its hash, so that growing the table reads no state.
    table: HashTable<(u32, u32)>,
}

fn spread(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Pool {
    pub fn new(words: usize) -> Self {
        Self {
            states: Sets::new(words),
            edges: Vec::new(),
            table: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn state(&self, id: u32) -> &[u64] {
        self.states.get(id)
    }

    /// The state's number, and whether it is new. Only a new state takes the `edge`.
    #[inline]
    pub fn insert(&mut self, state: &[u64], edge: Edge) -> (u32, bool) {
        let mut hasher = FxHasher::default();
        // Folding the high half down keeps sparse words, which differ in a few high bits, apart.
        state.iter().for_each(|&word| {
            hasher.write_u64(word ^ (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32))
        });
        let half = hasher.finish() as u32;
        let same = |&(id, other): &(u32, u32)| other == half && self.states.get(id) == state;
        match self
            .table
            .entry(spread(half), same, |&(_, half)| spread(half))
        {
            Entry::Occupied(known) => (known.get().0, false),
            Entry::Vacant(slot) => {
                let id = self.edges.len() as u32;
                slot.insert((id, half));
                self.states.push(state);
                self.edges.push(edge);
                (id, true)
            }
        }
    }

    /// The operators from the start to the end of an edge.
    pub fn path(&self, last: Edge) -> Vec<u32> {
        let edges = std::iter::successors(Some(last), |edge| {
            self.edges.get(edge.parent as usize).copied()
        });
        let mut operators: Vec<u32> = edges
            .map(|edge| edge.operator)
            .filter(|&operator| operator != NONE)
            .collect();
        operators.reverse();
        operators
    }

    /// A table that is nearly full counts with the larger one that is about to replace it.
    pub fn bytes(&self) -> usize {
        let tables = if self.table.len() * 16 > self.table.capacity() * 15 {
            3
        } else {
            1
        };
        self.states.bytes() + size_of_val(&self.edges[..]) + tables * self.table.allocation_size()
    }
}
