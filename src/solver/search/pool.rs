//! Every state that a search has seen, packed in one array, with the way to each.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::bits::{self, Sets};
use crate::solver::ids::{IdVec, OperatorId, Packed, id};

id!(
    /// A state of one [`Pool`].
    StateId
);

/// The last step on the way to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub parent: StateId,
    pub operator: OperatorId,
}

/// An `Option<Edge>` in eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedEdge(Packed<StateId>, OperatorId);

impl PackedEdge {
    #[inline]
    pub fn get(self) -> Option<Edge> {
        Some(Edge {
            parent: self.0.get()?,
            operator: self.1,
        })
    }
}

impl From<Option<Edge>> for PackedEdge {
    #[inline]
    fn from(edge: Option<Edge>) -> Self {
        match edge {
            Some(Edge { parent, operator }) => Self(parent.into(), operator),
            None => Self(Packed::NONE, OperatorId::default()),
        }
    }
}

/// States are numbered in the order of their arrival.
pub(super) struct Pool {
    states: Sets,
    /// `None` for the initial state.
    pub edges: IdVec<StateId, PackedEdge>,
    /// A state's number and half of its hash, so that growing the table reads no state.
    table: HashTable<(StateId, u32)>,
}

fn spread(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Pool {
    pub fn new(words: usize) -> Self {
        Self {
            states: Sets::new(words),
            edges: IdVec::default(),
            table: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &[u64] {
        self.states.get(id)
    }

    /// The state's number, and whether it is new. Only a new state takes the `edge`.
    #[inline]
    pub fn insert(&mut self, state: &[u64], edge: Option<Edge>) -> (StateId, bool) {
        let half = bits::hash(state.iter().copied()) as u32;
        let same = |&(id, other): &(StateId, u32)| other == half && self.states.get(id) == state;
        match self
            .table
            .entry(spread(half), same, |&(_, half)| spread(half))
        {
            Entry::Occupied(known) => (known.get().0, false),
            Entry::Vacant(slot) => {
                let id = self.edges.next_id();
                slot.insert((id, half));
                self.states.push(state);
                self.edges.push(edge.into());
                (id, true)
            }
        }
    }

    /// The operators from the start to the end of an edge.
    pub fn path(&self, last: Option<Edge>) -> Vec<OperatorId> {
        let edges = std::iter::successors(last, |edge| self.edges[edge.parent].get());
        let mut operators: Vec<OperatorId> = edges.map(|edge| edge.operator).collect();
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
        self.states.bytes() + self.edges.bytes() + tables * self.table.allocation_size()
    }
}
