//! Contraction of corridors: each chain of nodes with two edges becomes one link between two junctions.
//!
//! Inside a chain every degree must be even, and every used edge connected to a junction. That leaves only
//! a few traversals, of which the rest of the graph sees just the cost and the multiplicities at the ends:
//!
//! ```text
//! A . * * . . . * . B     a chain with three required nodes
//! -------------------     cross once
//! ===================     cross twice
//! =======       =====     go in and out from each end, and leave out a gap with no requirement
//! -------       =====     the same, but the walk ends inside
//! ```
//!
//! Invariant: for each walk of the network there is a choice of traversals that costs no more, and each
//! connected choice with the right degrees is a walk. So both problems have the same optimum.

use arrayvec::ArrayVec;

use super::network::{Leg, Network};
use crate::dice::Dice;
use crate::solver::rows::Rows;

/// Two that cross, and one for each pair of multiplicities at the ends but `[1, 1]`.
pub(super) const MAX_TRAVERSALS: usize = 10;

pub(super) type Traversals = ArrayVec<Traversal, MAX_TRAVERSALS>;

/// One way to use a link. Pairs are for its two ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traversal {
    pub cost: i64,
    /// Of walks that cost the same, the sweep takes the one whose traversals have the least of this.
    pub noise: u8,
    /// How often the walk goes all the way through: 0, 1 or 2.
    pub crossings: u8,
    /// How often the edges at each end are walked.
    pub at_ends: [u8; 2],
    /// If it does not cross, the range of the chain's edges that it leaves out.
    gap: [u32; 2],
}

impl Traversal {
    /// A connection that exists already, outside the graph.
    pub const GIVEN: Self = Self {
        cost: 0,
        noise: 0,
        crossings: 2,
        at_ends: [2, 2],
        gap: [0, 0],
    };

    /// Whether it changes the parity of the degree at one end.
    pub fn flips(&self, end: usize) -> bool {
        self.at_ends[end] == 1
    }

    /// Whether the walk stops inside the link.
    pub fn stops(&self) -> bool {
        self.flips(0) != self.flips(1)
    }
}

/// A chain of edges between two junctions, which may be the same.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub ends: [usize; 2],
    /// Those that stop inside come last.
    pub traversals: Traversals,
}

impl Link {
    /// The traversal that leaves it alone, if it may be.
    pub fn unused(&self) -> Option<Traversal> {
        let mut traversals = self.traversals.iter().copied();
        traversals.find(|traversal| traversal.at_ends == [0, 0])
    }
}

/// A node that is not inside a chain: a crossing, a dead end or the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Junction {
    pub required: bool,
    /// Its degree is to be odd, as the start's is, unless the walk ends here.
    pub odd: bool,
}

/// The contracted problem: choose a traversal of each link, so that the required and the used junctions
/// are connected and their degrees are right.
#[derive(Clone, Debug, Default)]
pub(super) struct LinkGraph {
    pub junctions: Vec<Junction>,
    pub links: Vec<Link>,
}

impl LinkGraph {
    /// The links at each node, each with the node at its other end.
    pub fn incidence(&self) -> Rows<(usize, usize)> {
        let ends = self.links.iter().enumerate().flat_map(|(index, link)| {
            let [one, other] = link.ends;
            let distinct_ends = if one == other { 1 } else { 2 };
            [(one, (index, other)), (other, (index, one))]
                .into_iter()
                .take(distinct_ends)
        });
        Rows::grouped(self.junctions.len(), ends)
    }

    /// The only link to a dead end must be crossed, since those with no requirement were pruned.
    fn cross_dead_ends(&mut self) {
        let mut degrees = vec![0; self.junctions.len()];
        // The exclusive or of the links that each junction has left, which is the link itself once there is one.
        let mut last_links = vec![0; self.junctions.len()];
        for (index, link) in self.links.iter().enumerate() {
            for end in link.ends {
                degrees[end] += 1;
                last_links[end] ^= index;
            }
        }
        for mut tip in 0..self.junctions.len() {
            while degrees[tip] == 1 && !self.junctions[tip].odd {
                let index = last_links[tip];
                let link = &mut self.links[index];
                link.traversals.retain(|traversal| traversal.crossings > 0);
                degrees[tip] = 0;
                tip = link.ends[usize::from(link.ends[0] == tip)];
                degrees[tip] -= 1;
                last_links[tip] ^= index;
            }
        }
    }
}

/// A network's link graph, and the way back from it.
pub(super) struct Contraction {
    pub graph: LinkGraph,
    /// The legs of each link, from its first end.
    pub chains: Rows<Leg>,
    /// The cost of each edge of the network.
    pub costs: Vec<i64>,
}

impl Contraction {
    pub fn new(network: &Network) -> Self {
        Self::with_ties(network, None)
    }

    /// Of traversals that are equally good, `dice` choose the one to keep. They also draw the noise, which
    /// is on links and not on edges, so that two models of one maze draw from the same walks alike.
    pub fn with_ties(network: &Network, mut dice: Option<&mut Dice>) -> Self {
        let (mut used, degrees) = prune_dead_ends(network);
        let mut graph = LinkGraph::default();
        let mut numbers = vec![None; network.node_count()];
        for node in (0..network.node_count())
            .filter(|&node| node == network.start || !matches!(degrees[node], 0 | 2))
        {
            numbers[node] = Some(graph.junctions.len());
            graph.junctions.push(Junction {
                required: network.required[node] || node == network.start,
                odd: node == network.start,
            });
        }
        let link_count =
            (graph.junctions.len() + network.edges.len()).saturating_sub(network.node_count());
        graph.links.reserve(link_count);
        let mut chains = Rows::with_capacity(link_count, network.edges.len());
        let mut chain = Vec::new();
        for (node, number) in numbers
            .iter()
            .enumerate()
            .filter_map(|(node, number)| Some((node, (*number)?)))
        {
            for &first in network.legs(node) {
                chain.clear();
                let mut next = Some(first).filter(|leg| !used[leg.edge()]);
                while let Some(leg) = next {
                    used[leg.edge()] = true;
                    chain.push(leg);
                    let head = network.head(leg);
                    let onward = || network.legs(head).iter().find(|leg| !used[leg.edge()]);
                    next = numbers[head].is_none().then(onward).flatten().copied();
                }
                if let Some(far_end) = chain.last().and_then(|&last| numbers[network.head(last)]) {
                    graph.links.push(Link {
                        ends: [number, far_end],
                        traversals: traversals(network, &chain),
                    });
                    chains.push(chain.iter().copied());
                }
            }
        }
        graph.cross_dead_ends();
        for link in &graph.links {
            for end in [0, 1] {
                graph.junctions[link.ends[end]].required |= link
                    .traversals
                    .iter()
                    .all(|traversal| traversal.at_ends[end] > 0);
            }
        }
        for link in &mut graph.links {
            if let Some(dice) = &mut dice {
                let traversals = link.traversals.iter_mut();
                traversals.for_each(|traversal| traversal.noise = dice.seed() as u8);
            }
            drop_dominated(
                &mut link.traversals,
                link.ends.map(|end| graph.junctions[end].required),
            );
        }
        Self {
            graph,
            chains,
            costs: network.edges.iter().map(|edge| edge.cost()).collect(),
        }
    }

    /// How often each edge of the network is walked, given a traversal of each link.
    pub fn multiplicities(&self, traversals: &[Traversal]) -> Vec<u8> {
        let mut multiplicities = vec![0; self.costs.len()];
        traversals.iter().enumerate().for_each(|(link, traversal)| {
            self.set_multiplicities(link, traversal, &mut multiplicities)
        });
        multiplicities
    }

    pub fn is_crossed(&self, link: usize, multiplicities: &[u8]) -> bool {
        self.chains[link]
            .iter()
            .all(|leg| multiplicities[leg.edge()] > 0)
    }

    pub fn set_multiplicities(
        &self,
        link: usize,
        traversal: &Traversal,
        multiplicities: &mut [u8],
    ) {
        for (index, leg) in (0..).zip(&self.chains[link]) {
            multiplicities[leg.edge()] = if index < traversal.gap[0] {
                traversal.at_ends[0]
            } else if index < traversal.gap[1] {
                0
            } else {
                traversal.at_ends[1]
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

fn traversals(network: &Network, chain: &[Leg]) -> Traversals {
    let cost = |leg: &Leg| network.edges[leg.edge()].cost();
    let length: i64 = chain.iter().map(cost).sum();
    let mut traversals = Traversals::new();
    for crossings in [1, 2] {
        traversals.push(Traversal {
            cost: i64::from(crossings) * length,
            noise: 0,
            crossings,
            at_ends: [crossings; 2],
            gap: [0, 0],
        });
    }
    // Each longest stretch without a requirement can be left out.
    let mut from = 0;
    let mut before = 0;
    let mut walked = 0;
    for (index, leg) in chain.iter().enumerate() {
        walked += cost(leg);
        let to = index + 1;
        let is_required = network.edges[leg.edge()].required;
        let ends_gap = chain.get(to).is_none_or(|next| {
            network.required[network.head(*leg)] || network.edges[next.edge()].required
        });
        if ends_gap && !is_required {
            // With nothing to go in for, the three are the same.
            let ways = if from == 0 && to == chain.len() { 1 } else { 3 };
            for multiplicities in &[[2, 2], [1, 2], [2, 1]][..ways] {
                let at_ends = [
                    if from > 0 { multiplicities[0] } else { 0 },
                    if to < chain.len() {
                        multiplicities[1]
                    } else {
                        0
                    },
                ];
                let cost = i64::from(multiplicities[0]) * before
                    + i64::from(multiplicities[1]) * (length - walked);
                let traversal = Traversal {
                    cost,
                    noise: 0,
                    crossings: 0,
                    at_ends,
                    gap: [from as u32, to as u32],
                };
                match traversals[2..]
                    .iter_mut()
                    .find(|known| known.at_ends == at_ends)
                {
                    Some(known) if known.cost <= cost => {}
                    Some(known) => *known = traversal,
                    None => traversals.push(traversal),
                }
            }
        }
        if ends_gap || is_required {
            from = to;
            before = walked;
        }
    }
    traversals
}

/// Drops each traversal for which another, no dearer, has the same parities, connects as much, and uses
/// no junction that the walk could otherwise leave alone.
fn drop_dominated(traversals: &mut Traversals, required: [bool; 2]) {
    traversals.sort_by_key(|traversal| {
        // By these in turn. One number is quicker to compare than a tuple.
        u64::from(traversal.stops()) << 63
            | (traversal.cost as u64) << 9
            | u64::from(traversal.crossings == 0) << 8
            | u64::from(traversal.noise)
    });
    let dominates = |one: &Traversal, other: &Traversal| {
        let asks_no_more = |end: usize| {
            one.flips(end) == other.flips(end)
                && (required[end] || one.at_ends[end] <= other.at_ends[end])
        };
        asks_no_more(0) && asks_no_more(1) && (one.crossings > 0 || other.crossings == 0)
    };
    let mut kept = 0;
    for index in 0..traversals.len() {
        let traversal = traversals[index];
        if !traversals[..kept]
            .iter()
            .any(|one| dominates(one, &traversal))
        {
            traversals[kept] = traversal;
            kept += 1;
        }
    }
    traversals.truncate(kept);
}
