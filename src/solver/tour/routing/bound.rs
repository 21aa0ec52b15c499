//! Lower bounds that take about linear time, for graphs that no sweep settles.

use super::links::{Link, Puzzle};
use super::network::{Edge, Explorer, Network};

pub(super) fn lower_bound(network: &Network, puzzle: &Puzzle) -> i64 {
    spanning_bound(network).max(parity_bound(puzzle))
}

/// A walk holds the required edges, and a tree that joins everything required.
fn spanning_bound(network: &Network) -> i64 {
    let mut terminals = network.required.clone();
    terminals[network.start] = true;
    let mut total = 0;
    for edge in network.edges.iter().filter(|edge| edge.required) {
        edge.ends
            .iter()
            .for_each(|&end| terminals[end as usize] = true);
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
fn parity_bound(puzzle: &Puzzle) -> i64 {
    let mut odd: Vec<bool> = puzzle.nodes.iter().map(|node| node.odd).collect();
    let (mut total, mut saved_by_stopping, mut changes) = (0, 0, Vec::new());
    for Link { ends, ways } in &puzzle.links {
        let cheapest = |flips: &[[bool; 2]]| {
            ways.iter()
                .filter(|way| flips.contains(&[way.flips(0), way.flips(1)]))
                .map(|way| way.cost)
                .min()
        };
        let (once, even) = (
            cheapest(&[[true, true]]).unwrap_or(0),
            cheapest(&[[false, false]]).unwrap_or(0),
        );
        ends.iter().for_each(|&end| odd[end] ^= once < even);
        total += once.min(even);
        saved_by_stopping = saved_by_stopping
            .max(cheapest(&[[true, false], [false, true]]).map_or(0, |cost| once.min(even) - cost));
        changes.push((ends.map(|end| end as u32), (once - even).abs()));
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
    edges: impl Iterator<Item = ([u32; 2], i64)>,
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
    let mut explorer = Explorer::new(&network);
    explorer.search(
        (0..network.node_count()).filter(|&node| network.required[node]),
        |node, arrival| {
            nearest[node] = arrival.map_or(Some(node), |leg| nearest[network.tail(leg)]);
            false
        },
    );
    let bridge = |edge: &Edge| {
        let [one, other] = edge.ends.map(|end| end as usize);
        let ends = [nearest[one]?, nearest[other]?];
        (ends[0] != ends[1]).then(|| {
            (
                explorer.distance(one) + edge.cost() + explorer.distance(other),
                ends,
            )
        })
    };
    network.edges.iter().filter_map(bridge).collect()
}
