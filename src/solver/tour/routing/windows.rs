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
use super::network::Leg;
use super::sweep::Sweep;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// Windows that need a wider frontier are passed over.
const MAX_SLOTS: usize = 11;
/// The states that a window's sweep keeps at each link.
const BEAM: usize = 100;
/// Connections that lie further out than this many nodes are not relied on.
const HALO: usize = 3000;

/// The work of setting up a window, for each link at one of its junctions.
const WORK_PER_LINK: usize = 100;
const WORK_PER_HALO_NODE: usize = 8;

pub(super) struct Windows<'a> {
    contraction: &'a Contraction,
    incidence: Rows<(usize, usize)>,
    pub multiplicities: Vec<u8>,
    /// Whether the walk goes all the way through each link.
    is_crossed: Vec<bool>,
    /// Scratch space: the window's node from which each node was reached.
    reached: Vec<Option<usize>>,
    /// Passes go over the graph forwards and backwards in turn, so that their windows differ.
    goes_backwards: bool,
}

impl<'a> Windows<'a> {
    pub fn new(contraction: &'a Contraction, multiplicities: Vec<u8>) -> Self {
        let graph = &contraction.graph;
        Self {
            contraction,
            incidence: graph.incidence(),
            is_crossed: (0..graph.links.len())
                .map(|link| contraction.is_crossed(link, &multiplicities))
                .collect(),
            multiplicities,
            reached: vec![None; graph.junctions.len()],
            goes_backwards: false,
        }
    }

    /// Covers each link whose chain is `chosen` with a window of `size` junctions, until the work reaches a limit.
    pub fn pass(
        &mut self,
        size: usize,
        chosen: impl Fn(&[Leg], &[u8]) -> bool,
        work_limit: u64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Contraction { graph, chains, .. } = self.contraction;
        let mut is_covered = vec![false; graph.junctions.len()];
        for index in 0..chains.len() {
            let link = if self.goes_backwards {
                chains.len() - 1 - index
            } else {
                index
            };
            let centre = graph.links[link].ends[usize::from(self.goes_backwards)];
            if budget.work() >= work_limit {
                break;
            }
            budget.spend(chains[link].len())?;
            if !is_covered[centre] && chosen(&chains[link], &self.multiplicities) {
                let nodes = self.around(centre, size);
                nodes
                    .iter()
                    .take(size / 2)
                    .for_each(|&node| is_covered[node] = true);
                self.solve(&nodes, budget)?;
            }
        }
        self.goes_backwards ^= true;
        Ok(())
    }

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
            budget.spend(WORK_PER_LINK * self.incidence[node].len())?;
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
        let given = |ends| Link {
            ends,
            traversals: [Traversal::GIVEN].into_iter().collect(),
        };
        graph
            .links
            .extend(self.joined_outside(nodes, budget)?.into_iter().map(given));
        let Some(mut sweep) = Sweep::new(&graph, MAX_SLOTS, usize::MAX, budget)? else {
            return Ok(());
        };
        sweep.beat(cost);
        for (&link, traversal) in inside
            .iter()
            .zip(&sweep.run(BEAM, budget)?.unwrap_or_default())
        {
            self.contraction
                .set_multiplicities(link, traversal, &mut self.multiplicities);
            self.is_crossed[link] = traversal.crossings > 0;
        }
        Ok(())
    }

    /// Pairs of the window's nodes that the walk joins outside it, with no pair that the others imply.
    fn joined_outside(
        &mut self,
        nodes: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<[usize; 2]>, Exhausted> {
        let mut group: Vec<usize> = (0..nodes.len()).collect();
        let mut queue = nodes.to_vec();
        let mut pairs = Vec::new();
        // How many nodes of each group are still in the queue. One group alone has nothing left to meet.
        let mut waiting = vec![1; nodes.len()];
        let mut growing = nodes.len();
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
                if !self.is_crossed[link] || index < nodes.len() && nodes.contains(&other) {
                    continue;
                }
                match self.reached[other] {
                    None => {
                        self.reached[other] = Some(origin);
                        queue.push(other);
                        waiting[group[origin]] += 1;
                    }
                    Some(met) if group[met] != group[origin] => {
                        let old = group[met];
                        let new = group[origin];
                        group
                            .iter_mut()
                            .filter(|member| **member == old)
                            .for_each(|member| *member = new);
                        pairs.push([origin, met]);
                        growing -= usize::from(waiting[old] > 0);
                        waiting[new] += std::mem::take(&mut waiting[old]);
                    }
                    Some(_) => {}
                }
            }
            waiting[group[origin]] -= 1;
            growing -= usize::from(waiting[group[origin]] == 0);
            if growing <= 1 {
                break;
            }
        }
        queue.iter().for_each(|&node| self.reached[node] = None);
        budget.spend(WORK_PER_HALO_NODE * queue.len())?;
        Ok(pairs)
    }
}
