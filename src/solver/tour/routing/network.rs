//! The graph that a tour walks, and shortest paths on it by Dijkstra's algorithm.
//!
//! An edge joins two nodes, and has a leg for each direction. Both legs exist even if the edge is one-way:
//! the wrong one has no cost. So the same network can be read as directed or as undirected.
//!
//! ```text
//!            leg 2e, costs[0]
//! ends[0]  ------------------->  ends[1]      edge e
//!          <-------------------
//!            leg 2e + 1, costs[1]
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solver::ids::{Id, id};
use crate::solver::rows::Rows;

/// The work of reaching one node in a search.
const WORK_PER_NODE: usize = 8;

id!(
    /// A node of a [`Network`], as an [`Edge`] stores it.
    NodeId
);

/// A connection between two different nodes.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver::tour) struct Edge {
    pub ends: [NodeId; 2],
    /// The cost of leaving each end, where that is possible.
    pub costs: [Option<i64>; 2],
    /// It must be walked, in either direction.
    pub required: bool,
}

impl Edge {
    /// The cost if it were as cheap both ways.
    pub fn cost(&self) -> i64 {
        match self.costs {
            [Some(one), Some(other)] => one.min(other),
            [one, other] => one.or(other).unwrap_or(0),
        }
    }
}

/// An edge in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solver::tour) struct Leg(u32);

impl Leg {
    pub fn new(edge: usize, from_end: usize) -> Self {
        Self((2 * edge + from_end) as u32)
    }

    pub fn edge(self) -> usize {
        self.0 as usize / 2
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn side(self) -> usize {
        self.0 as usize % 2
    }
}

/// Every node can be reached from the start.
#[derive(Debug)]
pub(in crate::solver::tour) struct Network {
    pub start: usize,
    /// Whether each node must be visited.
    pub required: Vec<bool>,
    pub edges: Vec<Edge>,
    /// The legs from each node, with those that go the wrong way along a one-way edge.
    legs: Rows<Leg>,
}

impl Network {
    pub fn new(start: usize, required: Vec<bool>, edges: Vec<Edge>) -> Self {
        let legs = edges.iter().enumerate().flat_map(|(index, edge)| {
            [0, 1].map(|end| (edge.ends[end].index(), Leg::new(index, end)))
        });
        Self {
            start,
            legs: Rows::grouped(required.len(), legs),
            required,
            edges,
        }
    }

    pub fn node_count(&self) -> usize {
        self.required.len()
    }

    pub fn legs(&self, node: usize) -> &[Leg] {
        &self.legs[node]
    }

    /// The node that a leg leaves.
    pub fn tail(&self, leg: Leg) -> usize {
        self.edges[leg.edge()].ends[leg.side()].index()
    }

    /// The node that a leg enters.
    pub fn head(&self, leg: Leg) -> usize {
        self.tail(leg.reversed())
    }

    pub fn cost(&self, leg: Leg) -> Option<i64> {
        self.edges[leg.edge()].costs[leg.side()]
    }

    pub fn cost_of(&self, walk: &[Leg]) -> Option<i64> {
        walk.iter().map(|&leg| self.cost(leg)).sum()
    }

    pub fn is_two_way(&self) -> bool {
        self.edges.iter().all(|edge| edge.costs[0] == edge.costs[1])
    }
}

/// The requirements that a walk has still to meet.
pub(super) struct Pending {
    nodes: Vec<bool>,
    edges: Vec<bool>,
    left: usize,
}

impl Pending {
    pub fn new(network: &Network) -> Self {
        let mut nodes = network.required.clone();
        nodes[network.start] = false;
        let edges: Vec<bool> = network.edges.iter().map(|edge| edge.required).collect();
        Self {
            left: nodes
                .iter()
                .chain(&edges)
                .filter(|&&pending| pending)
                .count(),
            nodes,
            edges,
        }
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn has_node(&self, node: usize) -> bool {
        self.nodes[node]
    }

    pub fn has_edge(&self, leg: Leg) -> bool {
        self.edges[leg.edge()]
    }

    /// Meets the requirements of a leg's edge and of its head.
    pub fn pass(&mut self, network: &Network, leg: Leg) {
        self.left -= usize::from(std::mem::take(&mut self.nodes[network.head(leg)]));
        self.left -= usize::from(std::mem::take(&mut self.edges[leg.edge()]));
    }
}

/// Dijkstra's search, which keeps its space so that a search costs only what it visits.
pub(super) struct Dijkstra<'a> {
    network: &'a Network,
    distances: Vec<i64>,
    arrivals: Vec<Option<Leg>>,
    reached: Vec<usize>,
    queue: BinaryHeap<Reverse<(i64, usize)>>,
}

impl<'a> Dijkstra<'a> {
    pub const UNREACHED: i64 = 1 << 52;

    pub fn new(network: &'a Network) -> Self {
        let count = network.node_count();
        Self {
            network,
            distances: vec![Self::UNREACHED; count],
            arrivals: vec![None; count],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Visits nodes nearest first, each with the leg that reached it, until `is_target` accepts one.
    pub fn search(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        is_target: impl FnMut(usize, Option<Leg>) -> bool,
    ) -> Option<usize> {
        let network = self.network;
        self.search_by(|leg| network.cost(leg), sources, is_target)
    }

    /// As [`Self::search`], with other costs than the network's.
    pub fn search_by(
        &mut self,
        cost_of: impl Fn(Leg) -> Option<i64>,
        sources: impl IntoIterator<Item = usize>,
        mut is_target: impl FnMut(usize, Option<Leg>) -> bool,
    ) -> Option<usize> {
        self.reached
            .drain(..)
            .for_each(|node| self.distances[node] = Self::UNREACHED);
        self.queue.clear();
        sources
            .into_iter()
            .for_each(|source| self.reach(source, 0, None));
        while let Some(Reverse((distance, node))) = self.queue.pop() {
            if distance > self.distances[node] {
                continue;
            }
            if is_target(node, self.arrivals[node]) {
                return Some(node);
            }
            for &leg in self.network.legs(node) {
                if let Some(cost) = cost_of(leg) {
                    self.reach(self.network.head(leg), distance + cost, Some(leg));
                }
            }
        }
        None
    }

    fn reach(&mut self, node: usize, distance: i64, arrival: Option<Leg>) {
        if distance < self.distances[node] {
            self.distances[node] = distance;
            self.arrivals[node] = arrival;
            self.reached.push(node);
            self.queue.push(Reverse((distance, node)));
        }
    }

    pub fn distance(&self, node: usize) -> i64 {
        self.distances[node]
    }

    /// The leg by which the last search came to a node that it reached.
    pub fn arrival(&self, node: usize) -> Option<Leg> {
        self.arrivals[node]
    }

    /// What the last search cost, in units of work.
    pub fn work(&self) -> usize {
        WORK_PER_NODE * self.reached.len()
    }

    /// Appends the last search's path to `node`.
    pub fn append_path(&self, node: usize, walk: &mut Vec<Leg>) {
        let from = walk.len();
        walk.extend(std::iter::successors(self.arrivals[node], |&leg| {
            self.arrivals[self.network.tail(leg)]
        }));
        walk[from..].reverse();
    }
}
