//! Euler trails: between a walk and its multiplicities, which say how often it uses each edge.
//!
//! By Euler's theorem, edges can be walked in one go, each as often as its multiplicity says, exactly if
//! they are connected and only the start and the end have an odd degree. Taking two from a multiplicity of
//! three or more keeps both conditions, so a shortest walk needs only 0, 1 and 2.
//!
//! ```text
//! S --1-- a --1-- E
//!         |2              the walk S a b a E
//!         b
//! ```

use super::network::{Leg, Network, Pending};
use crate::dice::Dice;

/// A shuffle reverses this many loops, or this many for each crossing if that is fewer.
const REVERSALS: usize = 64;
const REVERSALS_PER_CROSSING: usize = 4;

/// The next leg is chosen among this many, so that a hub does not take quadratic time.
const MAX_CHOICES: usize = 16;

/// How often each edge is walked. Two uses of an edge that has three or more can always be dropped.
pub(super) fn multiplicities(network: &Network, walk: &[Leg]) -> Vec<u8> {
    let mut multiplicities = vec![0; network.edges.len()];
    walk.iter()
        .for_each(|leg| multiplicities[leg.edge()] = multiplicities[leg.edge()] % 2 + 1);
    multiplicities
}

/// Hierholzer's algorithm. It goes first where there is something left to do, since a walk may be cut short.
pub(super) fn walk(network: &Network, mut multiplicities: Vec<u8>) -> Vec<Leg> {
    let mut pending = Pending::new(network);
    let length = multiplicities.iter().map(|&walks| usize::from(walks)).sum();
    let mut trail = Vec::with_capacity(length);
    let mut walk = Vec::with_capacity(length);
    // How many of the first legs at each node have no walks left.
    let mut used_up = vec![0; network.node_count()];
    while walk.len() < length {
        let here = trail.last().map_or(network.start, |&leg| network.head(leg));
        let legs = network.legs(here);
        while legs
            .get(used_up[here])
            .is_some_and(|leg| multiplicities[leg.edge()] == 0)
        {
            used_up[here] += 1;
        }
        let open = legs[used_up[here]..]
            .iter()
            .take(MAX_CHOICES)
            .copied()
            .filter(|leg| multiplicities[leg.edge()] > 0);
        let is_useful = |leg| pending.has_edge(leg) || pending.has_node(network.head(leg));
        let rank = |&leg: &Leg| {
            (
                !is_useful(leg),
                network.cost(leg).is_none(),
                multiplicities[leg.edge()] == 1,
            )
        };
        // In a corridor there is one, which then needs no rank.
        if let Some(leg) = open.reduce(|one, other| std::cmp::min_by_key(one, other, rank)) {
            multiplicities[leg.edge()] -= 1;
            pending.pass(network, leg);
            trail.push(leg);
            if walk.len() + trail.len() == length {
                walk.extend(trail.drain(..).rev());
            }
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

/// Another walk over the same edges, at the same cost, drawn by reversing loops at random. Such reversals
/// lead from any Euler trail to any other with the same ends (Kotzig). A one-way network is left alone.
pub(super) fn shuffle(network: &Network, walk: &mut [Leg], dice: &mut Dice) {
    if !network.is_two_way() {
        return;
    }
    let heads = walk.iter().map(|&leg| network.head(leg));
    // The node after each number of legs.
    let mut nodes: Vec<usize> = [network.start].into_iter().chain(heads).collect();
    let mut visits = vec![0; network.node_count()];
    nodes.iter().for_each(|&node| visits[node] += 1);
    let is_crossing = |&node: &usize| visits[node] > 1 && network.legs(node).len() > 2;
    let crossings: Vec<usize> = (0..network.node_count()).filter(is_crossing).collect();
    for _ in 0..REVERSALS.min(REVERSALS_PER_CROSSING * crossings.len()) {
        let node = crossings[dice.below(crossings.len())];
        let [one, other] = [(); 2].map(|()| dice.below(visits[node]));
        let mut times = (nodes.iter().enumerate()).filter(|&(_, &visited)| visited == node);
        if one != other
            && let Some((from, _)) = times.nth(one.min(other))
            && let Some((to, _)) = times.nth(one.abs_diff(other) - 1)
        {
            nodes[from..=to].reverse();
            walk[from..to].reverse();
            walk[from..to]
                .iter_mut()
                .for_each(|leg| *leg = leg.reversed());
        }
    }
}
