//! Between a walk and how often it uses each edge.

use super::network::{Leg, Network, Pending};

/// How often each edge is walked. Two uses of an edge that has three or more can always be dropped.
pub(super) fn times(network: &Network, walk: &[Leg]) -> Vec<u8> {
    let mut times = vec![0; network.edges.len()];
    walk.iter()
        .for_each(|leg| times[leg.edge()] = times[leg.edge()] % 2 + 1);
    times
}

/// Hierholzer's algorithm. It goes first where there is something left to do, since a walk may be cut short.
pub(super) fn walk(network: &Network, mut times: Vec<u8>) -> Vec<Leg> {
    let mut pending = Pending::new(network);
    let (mut trail, mut walk) = (Vec::new(), Vec::new());
    loop {
        let here = trail.last().map_or(network.start, |&leg| network.head(leg));
        let open = network
            .legs(here)
            .iter()
            .copied()
            .filter(|leg| times[leg.edge()] > 0);
        let is_useful = |leg| pending.has_edge(leg) || pending.has_node(network.head(leg));
        if let Some(leg) = open.min_by_key(|&leg| {
            (
                !is_useful(leg),
                network.cost(leg).is_none(),
                times[leg.edge()] == 1,
            )
        }) {
            times[leg.edge()] -= 1;
            pending.pass(network, leg);
            trail.push(leg);
        } else if let Some(leg) = trail.pop() {
            walk.push(leg);
        } else {
            break;
        }
    }
    walk.reverse();
    trimmed(network, walk)
}

/// The walk up to its last requirement.
pub(super) fn trimmed(network: &Network, mut walk: Vec<Leg>) -> Vec<Leg> {
    let mut pending = Pending::new(network);
    walk.retain(|&leg| {
        let is_needed = pending.left() > 0;
        pending.pass(network, leg);
        is_needed
    });
    walk
}
