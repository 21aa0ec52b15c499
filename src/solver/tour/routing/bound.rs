//! Lower bounds that take about linear time, for graphs that no sweep settles.
//!
//! A walk is connected and has even degrees. Each bound keeps one of the two and forgets the other, so no
//! walk costs less than either: a minimum spanning tree of what is required, and a bound on the cheapest
//! T-join, which is a set of paths that pair up the nodes of odd degree.
//!
//! ```text
//! o---o---o        o===o---o
//!     |                |          the spanning tree (left) has four odd nodes;
//!     o                o          walking an edge twice (=) makes two of them even
//! ```

use super::contraction::{Link, LinkGraph};
use super::network::{Dijkstra, Edge, Network, NodeId};
use crate::solver::ids::Id;

pub(super) fn lower_bound(network: &Network, graph: &LinkGraph) -> i64 {
    spanning_bound(network).max(parity_bound(graph))
}

/// A walk holds the required edges, and a tree that joins everything required.
fn spanning_bound(network: &Network) -> i64 {
    let mut terminals = network.required.clone();
    terminals[network.start] = true;
    let mut total = 0;
    for edge in network.edges.iter().filter(|edge| edge.required) {
        edge.ends
            .iter()
            .for_each(|&end| terminals[end.index()] = true);
        total += edge.cost();
    }
    let mut bridges = bridges(
        terminals,
        network
            .edges
            .iter()
            .map(|edge| (edge.ends, if edge.required { 0 } else { edge.cost() })),
    );
    bridges.sort_unstable();
    let mut leaders: Vec<usize> = (0..network.node_count()).collect();
    for (length, ends) in bridges {
        let [one, other] = ends.map(|mut node| {
            while leaders[node] != node {
                leaders[node] = leaders[leaders[node]];
                node = leaders[node];
            }
            node
        });
        total += if one == other { 0 } else { length };
        leaders[one] = other;
    }
    total
}

/// Each link costs at least its cheapest way. The nodes that this leaves odd must be paired up, which
/// takes each at least half way to its nearest fellow; the walk's end can let one of them off.
fn parity_bound(graph: &LinkGraph) -> i64 {
    let mut odd: Vec<bool> = graph.junctions.iter().map(|node| node.odd).collect();
    let mut total = 0;
    let mut saved_by_stopping = 0;
    let mut changes = Vec::new();
    for Link { ends, traversals } in &graph.links {
        let cheapest = |flips: &[[bool; 2]]| {
            traversals
                .iter()
                .filter(|traversal| flips.contains(&[traversal.flips(0), traversal.flips(1)]))
                .map(|traversal| traversal.cost)
                .min()
        };
        let once = cheapest(&[[true, true]]).unwrap_or(0);
        let even = cheapest(&[[false, false]]).unwrap_or(0);
        ends.iter().for_each(|&end| odd[end] ^= once < even);
        total += once.min(even);
        saved_by_stopping = saved_by_stopping
            .max(cheapest(&[[true, false], [false, true]]).map_or(0, |cost| once.min(even) - cost));
        changes.push((ends.map(NodeId::new), (once - even).abs()));
    }
    let mut nearest = vec![None; odd.len()];
    for (length, ends) in bridges(odd, changes.into_iter()) {
        ends.iter().for_each(|&end| {
            nearest[end] = Some(nearest[end].map_or(length, |known: i64| known.min(length)))
        });
    }
    let pairing =
        nearest.iter().flatten().sum::<i64>() - nearest.iter().flatten().max().unwrap_or(&0);
    total + (pairing + 1) / 2 - saved_by_stopping
}

/// The shortest paths between terminals whose regions touch, each as its length and its two terminals.
fn bridges(
    terminals: Vec<bool>,
    edges: impl Iterator<Item = ([NodeId; 2], i64)>,
) -> Vec<(i64, [usize; 2])> {
    let network = Network::new(
        0,
        terminals,
        edges
            .map(|(ends, cost)| Edge {
                ends,
                costs: [Some(cost); 2],
                required: false,
            })
            .collect(),
    );
    let mut nearest = vec![None; network.node_count()];
    let mut dijkstra = Dijkstra::new(&network);
    dijkstra.search(
        (0..network.node_count()).filter(|&node| network.required[node]),
        |node, arrival| {
            nearest[node] = arrival.map_or(Some(node), |leg| nearest[network.tail(leg)]);
            false
        },
    );
    let bridge = |edge: &Edge| {
        let [one, other] = edge.ends.map(NodeId::index);
        let ends = [nearest[one]?, nearest[other]?];
        (ends[0] != ends[1]).then(|| {
            (
                dijkstra.distance(one) + edge.cost() + dijkstra.distance(other),
                ends,
            )
        })
    };
    network.edges.iter().filter_map(bridge).collect()
}
