//! Improves a walk on a graph too wide to sweep, by solving one small region at a time with the rest held fixed.

use rustc_hash::FxHashMap;

use super::links::{Contraction, Link, Node, Puzzle, Way};
use super::sweep::Sweep;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// The nodes in a window, for each pass over the graph.
const WINDOW_SIZES: [usize; 4] = [20, 36, 44, 40];
const MAX_SLOTS: usize = 11;
const BEAM: usize = 100;
/// Connections that lie further out than this many nodes are not relied on.
const HALO: usize = 3000;

pub(super) fn improve(
    contraction: &Contraction,
    times: &mut [u8],
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let count = contraction.puzzle.nodes.len();
    let mut windows = Windows {
        contraction,
        incidence: contraction.puzzle.incidence(),
        times,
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
    times: &'a mut [u8],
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
            .all(|leg| self.times[leg.edge()] > 0)
    }

    /// How often the edge of `link` beside `node` is walked.
    fn times_at(&self, link: usize, node: usize) -> u8 {
        let chain = &self.contraction.chains[link];
        self.times[chain[if self.contraction.puzzle.links[link].ends[0] == node {
            0
        } else {
            chain.len() - 1
        }]
        .edge()]
    }

    fn solve(&mut self, nodes: &[usize], budget: &mut Budget) -> Result<(), Exhausted> {
        let whole = &self.contraction.puzzle;
        let numbers: FxHashMap<usize, usize> = nodes
            .iter()
            .enumerate()
            .map(|(number, &node)| (node, number))
            .collect();
        let (mut puzzle, mut inside, mut cost) = (Puzzle::default(), Vec::new(), 0);
        for &node in nodes {
            let Node {
                mut required,
                mut odd,
            } = whole.nodes[node];
            for &(link, other) in &self.incidence[node] {
                let Link { ends, ways } = &whole.links[link];
                if !numbers.contains_key(&other) {
                    required |= self.times_at(link, node) > 0;
                    odd ^= self.times_at(link, node) == 1;
                } else if ends[0] == node {
                    puzzle.links.push(Link {
                        ends: ends.map(|end| numbers[&end]),
                        ways: ways.clone(),
                    });
                    inside.push(link);
                    cost += self.contraction.chains[link]
                        .iter()
                        .map(|leg| {
                            i64::from(self.times[leg.edge()]) * self.contraction.costs[leg.edge()]
                        })
                        .sum::<i64>();
                }
            }
            puzzle.nodes.push(Node { required, odd });
        }
        // With nothing required here, the walk does not come this way.
        if cost == 0 || puzzle.nodes.iter().all(|node| !node.required) {
            return Ok(());
        }
        budget.spend(HALO)?;
        puzzle
            .links
            .extend(self.joined_outside(nodes).into_iter().map(|ends| Link {
                ends,
                ways: [Way::GIVEN].into_iter().collect(),
            }));
        let Some(mut sweep) = Sweep::within(&puzzle, MAX_SLOTS, budget)? else {
            return Ok(());
        };
        sweep.beat(cost);
        for (&link, way) in inside
            .iter()
            .zip(&sweep.run(BEAM, budget)?.unwrap_or_default())
        {
            self.contraction.set_times(link, way, self.times);
        }
        Ok(())
    }

    /// Pairs of the window's nodes that the walk joins outside it, with no pair that the others imply.
    fn joined_outside(&mut self, nodes: &[usize]) -> Vec<[usize; 2]> {
        let mut group: Vec<usize> = (0..nodes.len()).collect();
        let (mut queue, mut pairs) = (nodes.to_vec(), Vec::new());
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
                        let (old, new) = (group[met], group[origin]);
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
