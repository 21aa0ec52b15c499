//! Large neighbourhood search, for a graph too wide to sweep: one small window at a time is solved again by
//! a sweep, with the rest of the walk held fixed.
//!
//! ```text
//!      .....            The walk outside matters to the window in two ways. An edge that comes in
//!   +--a---b--+         makes its junction required (a, b, c), and flips its parity if it is walked
//!   |  window c--..     once. A path outside (a to b) is a link that is already paid for.
//!   +---------+
//! ```
//!
//! Invariant: after each window the multiplicities are still those of a valid walk, which costs no more.

use rustc_hash::FxHashMap;

use super::contraction::{Contraction, Junction, Link, LinkGraph, Traversal};
use super::sweep::Sweep;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// The nodes in a window, for each pass over the graph.
const WINDOW_SIZES: [usize; 4] = [20, 36, 44, 40];
/// Windows that need a wider frontier are passed over.
const MAX_SLOTS: usize = 11;
/// The states that a window's sweep keeps at each link.
const BEAM: usize = 100;
/// Connections that lie further out than this many nodes are not relied on.
const HALO: usize = 3000;

pub(super) fn improve(
    contraction: &Contraction,
    multiplicities: &mut [u8],
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let count = contraction.graph.junctions.len();
    let mut windows = Windows {
        contraction,
        incidence: contraction.graph.incidence(),
        multiplicities,
        reached: vec![None; count],
    };
    for (pass, size) in WINDOW_SIZES.into_iter().enumerate() {
        let mut covered = vec![false; count];
        for centre in (0..count).map(|index| {
            if pass % 2 == 0 {
                index
            } else {
                count - 1 - index
            }
        }) {
            if !covered[centre] {
                let nodes = windows.around(centre, size);
                nodes
                    .iter()
                    .take(size / 2)
                    .for_each(|&node| covered[node] = true);
                windows.solve(&nodes, budget)?;
            }
        }
    }
    Ok(())
}

struct Windows<'a> {
    contraction: &'a Contraction,
    incidence: Rows<(usize, usize)>,
    multiplicities: &'a mut [u8],
    /// Scratch space: the window's node from which each node was reached.
    reached: Vec<Option<usize>>,
}

impl Windows<'_> {
    fn around(&self, centre: usize, size: usize) -> Vec<usize> {
        let mut nodes = vec![centre];
        for index in 0..size {
            for &(_, other) in nodes
                .get(index)
                .map_or(&[][..], |&node| &self.incidence[node])
            {
                if nodes.len() < size && !nodes.contains(&other) {
                    nodes.push(other);
                }
            }
        }
        nodes
    }

    fn is_crossed(&self, link: usize) -> bool {
        self.contraction.chains[link]
            .iter()
            .all(|leg| self.multiplicities[leg.edge()] > 0)
    }

    /// How often the edge of `link` beside `node` is walked.
    fn multiplicity_at(&self, link: usize, node: usize) -> u8 {
        let chain = &self.contraction.chains[link];
        self.multiplicities[chain[if self.contraction.graph.links[link].ends[0] == node {
            0
        } else {
            chain.len() - 1
        }]
        .edge()]
    }

    fn solve(&mut self, nodes: &[usize], budget: &mut Budget) -> Result<(), Exhausted> {
        let whole = &self.contraction.graph;
        let numbers: FxHashMap<usize, usize> = nodes
            .iter()
            .enumerate()
            .map(|(number, &node)| (node, number))
            .collect();
        let mut graph = LinkGraph::default();
        let mut inside = Vec::new();
        let mut cost = 0;
        for &node in nodes {
            let Junction {
                mut required,
                mut odd,
            } = whole.junctions[node];
            for &(link, other) in &self.incidence[node] {
                let Link { ends, traversals } = &whole.links[link];
                if !numbers.contains_key(&other) {
                    required |= self.multiplicity_at(link, node) > 0;
                    odd ^= self.multiplicity_at(link, node) == 1;
                } else if ends[0] == node {
                    graph.links.push(Link {
                        ends: ends.map(|end| numbers[&end]),
                        traversals: traversals.clone(),
                    });
                    inside.push(link);
                    cost += self.contraction.chains[link]
                        .iter()
                        .map(|leg| {
                            i64::from(self.multiplicities[leg.edge()])
                                * self.contraction.costs[leg.edge()]
                        })
                        .sum::<i64>();
                }
            }
            graph.junctions.push(Junction { required, odd });
        }
        // With nothing required here, the walk does not come this way.
        if cost == 0 || graph.junctions.iter().all(|node| !node.required) {
            return Ok(());
        }
        budget.spend(HALO)?;
        graph
            .links
            .extend(self.joined_outside(nodes).into_iter().map(|ends| Link {
                ends,
                traversals: [Traversal::GIVEN].into_iter().collect(),
            }));
        let Some(mut sweep) = Sweep::within(&graph, MAX_SLOTS, budget)? else {
            return Ok(());
        };
        sweep.beat(cost);
        for (&link, traversal) in inside
            .iter()
            .zip(&sweep.run(BEAM, budget)?.unwrap_or_default())
        {
            self.contraction
                .set_multiplicities(link, traversal, self.multiplicities);
        }
        Ok(())
    }

    /// Pairs of the window's nodes that the walk joins outside it, with no pair that the others imply.
    fn joined_outside(&mut self, nodes: &[usize]) -> Vec<[usize; 2]> {
        let mut group: Vec<usize> = (0..nodes.len()).collect();
        let mut queue = nodes.to_vec();
        let mut pairs = Vec::new();
        nodes
            .iter()
            .enumerate()
            .for_each(|(number, &node)| self.reached[node] = Some(number));
        for index in 0..HALO {
            let Some((node, Some(origin))) =
                queue.get(index).map(|&node| (node, self.reached[node]))
            else {
                break;
            };
            for &(link, other) in &self.incidence[node] {
                if !self.is_crossed(link) || index < nodes.len() && nodes.contains(&other) {
                    continue;
                }
                match self.reached[other] {
                    None => {
                        self.reached[other] = Some(origin);
                        queue.push(other);
                    }
                    Some(met) if group[met] != group[origin] => {
                        let old = group[met];
                        let new = group[origin];
                        group
                            .iter_mut()
                            .filter(|member| **member == old)
                            .for_each(|member| *member = new);
                        pairs.push([origin, met]);
                    }
                    Some(_) => {}
                }
            }
        }
        queue.iter().for_each(|&node| self.reached[node] = None);
        pairs
    }
}
