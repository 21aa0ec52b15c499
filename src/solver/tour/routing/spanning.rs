//! The cheapest paths that connect some parts of a network, by Mehlhorn's method for Steiner trees (1988).
//!
//! One search from all parts at once gives each node its nearest part. An edge between two such regions is a
//! bridge, and Kruskal's algorithm on the bridges gives a minimum spanning tree of the parts.
//!
//! ```text
//! A a a|b b B        A and B are parts, a and b their regions, and | is a bridge
//! ```
//!
//! A walk leads from each part to another, so it costs no less than that tree.

use super::network::{Dijkstra, Edge, Leg, Network};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::Id;

const WORK_PER_EDGE: usize = 8;

/// Disjoint sets of nodes.
pub(super) struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn leader(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// Says whether the two were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let one = self.leader(one);
        let other = self.leader(other);
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}

/// Connects the start, the required nodes and the edges in use, by edges that it gives multiplicity 2. Returns
/// the length of the spanning tree. One-way edges count as two-way.
pub(super) fn connect(
    network: &Network,
    multiplicities: &mut [u8],
    budget: &mut Budget,
) -> Result<i64, Exhausted> {
    let mut is_terminal = network.required.clone();
    is_terminal[network.start] = true;
    let mut components = Components::new(network.node_count());
    for (_, Edge { ends, .. }) in network
        .edges
        .iter()
        .enumerate()
        .filter(|&(edge, _)| multiplicities[edge] > 0)
    {
        ends.iter().for_each(|end| is_terminal[end.index()] = true);
        components.join(ends[0].index(), ends[1].index());
    }

    // A terminal with only terminals around it has no region to grow, which spares the search most of a full board.
    let mut nearest: Vec<usize> = (0..network.node_count()).collect();
    let borders = |&node: &usize| {
        is_terminal[node]
            && network
                .legs(node)
                .iter()
                .any(|&leg| !is_terminal[network.head(leg)])
    };
    let mut dijkstra = Dijkstra::new(network);
    let cost =
        |leg: Leg| (!is_terminal[network.head(leg)]).then(|| network.edges[leg.edge()].cost());
    dijkstra.search_by(
        cost,
        (0..network.node_count()).filter(borders),
        |node, arrival| {
            if let Some(leg) = arrival {
                nearest[node] = nearest[network.tail(leg)];
            }
            false
        },
    );
    budget.spend(dijkstra.work() + WORK_PER_EDGE * network.edges.len())?;

    let distance = |node: usize| {
        if is_terminal[node] {
            0
        } else {
            dijkstra.distance(node)
        }
    };
    let mut bridges = Vec::new();
    for (index, edge) in network.edges.iter().enumerate() {
        let one = edge.ends[0].index();
        let other = edge.ends[1].index();
        if components.leader(nearest[one]) != components.leader(nearest[other]) {
            bridges.push((distance(one) + edge.cost() + distance(other), index));
        }
    }
    budget.spend(WORK_PER_EDGE * bridges.len())?;
    bridges.sort_unstable();
    let mut cost = 0;

    let mut is_on_path = is_terminal.clone();
    for (length, edge) in bridges {
        let ends = network.edges[edge].ends.map(Id::index);
        if components.join(nearest[ends[0]], nearest[ends[1]]) {
            cost += length;
            multiplicities[edge] = 2;
            for mut node in ends {
                while !std::mem::replace(&mut is_on_path[node], true)
                    && let Some(leg) = dijkstra.arrival(node)
                {
                    multiplicities[leg.edge()] = 2;
                    node = network.tail(leg);
                }
            }
        }
    }
    Ok(cost)
}
