//! Contracts chains of nodes into links, each with the few ways in which a shortest walk can use it.
//!
//! In a two-way graph a walk is no more than how often each edge is walked: once, twice or never, so that
//! the used edges hang together and every node but the start and the end has an even degree.

use arrayvec::ArrayVec;

use super::network::{Leg, Network};
use crate::solver::rows::Rows;

/// One way to use a link. Pairs are for its two ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way {
    pub cost: i64,
    /// How often the walk goes all the way through: 0, 1 or 2.
    pub crossings: u8,
    /// How often the edges at each end are walked.
    pub at_ends: [u8; 2],
    /// If it does not cross, the range of the chain's edges that it leaves out.
    gap: [u32; 2],
}

impl Way {
    /// A connection that exists already, outside the puzzle.
    pub const GIVEN: Self = Self {
        cost: 0,
        crossings: 2,
        at_ends: [2, 2],
        gap: [0, 0],
    };

    pub fn flips(&self, end: usize) -> bool {
        self.at_ends[end] == 1
    }

    /// Whether the walk stops inside the link.
    pub fn stops(&self) -> bool {
        self.flips(0) != self.flips(1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub ends: [usize; 2],
    pub ways: ArrayVec<Way, 10>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub required: bool,
    /// Its degree is to be odd, as the start's is, unless the walk ends here.
    pub odd: bool,
}

/// Choose a way for each link, so that the required and the used nodes hang together and the degrees are right.
#[derive(Debug, Default)]
pub(super) struct Puzzle {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

impl Puzzle {
    /// The links at each node, each with the node at its other end.
    pub fn incidence(&self) -> Rows<(usize, usize)> {
        let ends = self.links.iter().enumerate().flat_map(
            |(
                index,
                &Link {
                    ends: [one, other], ..
                },
            )| {
                [(one, (index, other)), (other, (index, one))]
                    .into_iter()
                    .take(if one == other { 1 } else { 2 })
            },
        );
        Rows::grouped(self.nodes.len(), ends)
    }
}

pub(super) struct Contraction {
    pub puzzle: Puzzle,
    /// The legs of each link, from its first end.
    pub chains: Vec<Vec<Leg>>,
    /// The cost of each edge of the network.
    pub costs: Vec<i64>,
}

impl Contraction {
    pub fn new(network: &Network) -> Self {
        let (mut used, degrees) = prune_dead_ends(network);
        let mut puzzle = Puzzle::default();
        let mut numbers = vec![None; network.node_count()];
        for node in (0..network.node_count())
            .filter(|&node| node == network.start || !matches!(degrees[node], 0 | 2))
        {
            numbers[node] = Some(puzzle.nodes.len());
            puzzle.nodes.push(Node {
                required: network.required[node] || node == network.start,
                odd: node == network.start,
            });
        }
        let mut chains = Vec::new();
        for (node, number) in numbers
            .iter()
            .enumerate()
            .filter_map(|(node, number)| Some((node, (*number)?)))
        {
            for &first in network.legs(node) {
                let (mut chain, mut next) =
                    (Vec::new(), Some(first).filter(|leg| !used[leg.edge()]));
                while let Some(leg) = next {
                    used[leg.edge()] = true;
                    chain.push(leg);
                    let head = network.head(leg);
                    next = network
                        .legs(head)
                        .iter()
                        .copied()
                        .find(|leg| numbers[head].is_none() && !used[leg.edge()]);
                }
                if let Some(far_end) = chain.last().and_then(|&last| numbers[network.head(last)]) {
                    puzzle.links.push(Link {
                        ends: [number, far_end],
                        ways: ways(network, &chain),
                    });
                    chains.push(chain);
                }
            }
        }
        for link in &puzzle.links {
            for end in [0, 1] {
                puzzle.nodes[link.ends[end]].required |=
                    link.ways.iter().all(|way| way.at_ends[end] > 0);
            }
        }
        for link in &mut puzzle.links {
            drop_dominated(
                &mut link.ways,
                link.ends.map(|end| puzzle.nodes[end].required),
            );
        }
        Self {
            puzzle,
            chains,
            costs: network.edges.iter().map(|edge| edge.cost()).collect(),
        }
    }

    /// How often each edge of the network is walked, given a way for each link.
    pub fn times(&self, ways: &[Way]) -> Vec<u8> {
        let mut times = vec![0; self.costs.len()];
        ways.iter()
            .enumerate()
            .for_each(|(link, way)| self.set_times(link, way, &mut times));
        times
    }

    pub fn set_times(&self, link: usize, way: &Way, times: &mut [u8]) {
        for (index, leg) in (0..).zip(&self.chains[link]) {
            times[leg.edge()] = if index < way.gap[0] {
                way.at_ends[0]
            } else if index < way.gap[1] {
                0
            } else {
                way.at_ends[1]
            };
        }
    }
}

/// Marks the edges of dead ends that hold no requirement, and gives the degrees without them.
fn prune_dead_ends(network: &Network) -> (Vec<bool>, Vec<usize>) {
    let mut pruned = vec![false; network.edges.len()];
    let mut degrees: Vec<usize> = (0..network.node_count())
        .map(|node| network.legs(node).len())
        .collect();
    for tip in 0..network.node_count() {
        let mut node = tip;
        while degrees[node] == 1 && !network.required[node] && node != network.start {
            let is_spare = |leg: &&Leg| !pruned[leg.edge()] && !network.edges[leg.edge()].required;
            let Some(&leg) = network.legs(node).iter().find(is_spare) else {
                break;
            };
            pruned[leg.edge()] = true;
            degrees[node] = 0;
            node = network.head(leg);
            degrees[node] -= 1;
        }
    }
    (pruned, degrees)
}

fn ways(network: &Network, chain: &[Leg]) -> ArrayVec<Way, 10> {
    let cost = |leg: &Leg| network.edges[leg.edge()].cost();
    let length: i64 = chain.iter().map(cost).sum();
    let mut ways: ArrayVec<Way, 10> = [1, 2]
        .map(|crossings| Way {
            cost: i64::from(crossings) * length,
            crossings,
            at_ends: [crossings; 2],
            gap: [0, 0],
        })
        .into_iter()
        .collect();
    // Each longest stretch without a requirement can be left out.
    let (mut from, mut before, mut walked) = (0, 0, 0);
    for (index, leg) in chain.iter().enumerate() {
        walked += cost(leg);
        let (to, is_required) = (index + 1, network.edges[leg.edge()].required);
        let ends_gap = chain.get(to).is_none_or(|next| {
            network.required[network.head(*leg)] || network.edges[next.edge()].required
        });
        if ends_gap && !is_required {
            for times in [[2, 2], [1, 2], [2, 1]] {
                let at_ends = [
                    if from > 0 { times[0] } else { 0 },
                    if to < chain.len() { times[1] } else { 0 },
                ];
                let cost = i64::from(times[0]) * before + i64::from(times[1]) * (length - walked);
                let way = Way {
                    cost,
                    crossings: 0,
                    at_ends,
                    gap: [from as u32, to as u32],
                };
                match ways[2..].iter_mut().find(|known| known.at_ends == at_ends) {
                    Some(known) if known.cost <= cost => {}
                    Some(known) => *known = way,
                    None => ways.push(way),
                }
            }
        }
        if ends_gap || is_required {
            (from, before) = (to, walked);
        }
    }
    ways
}

fn drop_dominated(ways: &mut ArrayVec<Way, 10>, required: [bool; 2]) {
    ways.sort_by_key(|way| (way.cost, way.crossings == 0));
    let dominates = |one: &Way, other: &Way| {
        let asks_no_more = |end: usize| {
            one.flips(end) == other.flips(end)
                && (required[end] || one.at_ends[end] <= other.at_ends[end])
        };
        asks_no_more(0) && asks_no_more(1) && (one.crossings > 0 || other.crossings == 0)
    };
    for way in ways.take() {
        if !ways.iter().any(|kept| dominates(kept, &way)) {
            ways.push(way);
        }
    }
}
