//! A walk as an order of runs: the stretches of corridor that hold requirements.
//!
//! ```text
//! A . * * * . . . . * * . B     two runs, since the widest gap lies between them
//!     0---1         2-3         each has a port at either end, and is walked from one to the other
//! ```
//!
//! That makes a travelling salesman's problem with far fewer cities than there are pills, for
//! [Lin and Kernighan's search](super::lin_kernighan). It is close to the routing problem but not the same, so
//! it gives walks and no bound.

use super::contraction::Contraction;
use super::network::{Dijkstra, Leg, Network};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// An end of a run. The two ports of a run differ in their lowest bit.
pub(super) type Port = u32;

/// Run 0 closes the walk to a cycle. It leads from the end of the walk, which may be anywhere, to its start.
pub(super) const START: Port = 0;
pub(super) const ANYWHERE: Port = 1;

/// The ports in the order of a walk, from [`START`] to [`ANYWHERE`]. A gap, which is a shortest path,
/// leads from each even position to the next.
pub(super) struct Order {
    pub ports: Vec<Port>,
    /// The length of the gap at each port, or more.
    pub gaps: Vec<i64>,
}

pub(super) struct Runs<'a> {
    pub network: &'a Network,
    /// The legs of each run, from its even port.
    legs: Vec<&'a [Leg]>,
    /// The node of each port.
    pub nodes: Vec<usize>,
}

impl<'a> Runs<'a> {
    pub fn new(network: &'a Network, contraction: &'a Contraction) -> Self {
        let mut runs = Self {
            network,
            legs: vec![&[]],
            nodes: vec![network.start; 2],
        };
        // How many runs end at each node, or one leg short of it.
        let mut runs_beside = vec![0_u32; network.node_count()];
        let mut is_inside = vec![false; network.node_count()];
        for chain in contraction.chains.iter() {
            let inner = chain[1..].iter();
            inner.for_each(|&leg| is_inside[network.tail(leg)] = true);
            for [from, to] in stretches(network, chain) {
                runs_beside[node_at(network, chain, 0)] += u32::from(from <= 1);
                runs_beside[node_at(network, chain, chain.len())] +=
                    u32::from(to + 1 >= chain.len());
                let ends = [from, to].map(|index| node_at(network, chain, index));
                runs.legs.push(&chain[from..to]);
                runs.nodes.extend(ends);
            }
        }
        // A junction between runs is nearly always passed anyway.
        for node in 0..network.node_count() {
            if network.required[node] && !is_inside[node] && runs_beside[node] < 2 {
                runs.legs.push(&[]);
                runs.nodes.extend([node; 2]);
            }
        }
        runs
    }

    pub fn port_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn ports_by_node(&self) -> Rows<Port> {
        let ports = self.nodes.iter().copied().zip(0..);
        let real = ports.filter(|&(_, port)| port != ANYWHERE);
        Rows::grouped(self.network.node_count(), real)
    }

    /// The order in which a walk goes through the runs. One that it never goes all the way through is put
    /// where the walk first touches it.
    pub fn order_of(&self, walk: &[Leg], budget: &mut Budget) -> Result<Order, Exhausted> {
        let ports_at = self.ports_by_node();
        let mut entries: Vec<Option<(bool, usize, Port)>> = vec![None; self.legs.len()];
        let heads = walk.iter().map(|&leg| self.network.head(leg));
        let visits: Vec<usize> = [self.network.start].into_iter().chain(heads).collect();
        for (time, &node) in visits.iter().enumerate() {
            budget.spend(1 + ports_at[node].len())?;
            for &port in &ports_at[node] {
                let run = port as usize / 2;
                let exit = visits.get(time + self.legs[run].len());
                let is_touch = exit != Some(&self.nodes[port as usize ^ 1]);
                let entry = (is_touch, time, port);
                entries[run] = Some(entries[run].map_or(entry, |known| known.min(entry)));
            }
        }
        let mut entries: Vec<_> = entries.into_iter().skip(1).flatten().collect();
        entries.sort_unstable_by_key(|&(_, time, port)| (time, self.legs[port as usize / 2].len()));
        let inner = entries.iter().flat_map(|&(_, _, port)| [port, port ^ 1]);
        let ports: Vec<Port> = [START].into_iter().chain(inner).chain([ANYWHERE]).collect();
        let mut gaps = vec![0; self.port_count()];
        self.for_gaps(&ports, budget, |dijkstra, [from, to]| {
            gaps[to] = dijkstra.distance(self.nodes[to]);
            gaps[from] = gaps[to];
        })?;
        Ok(Order { ports, gaps })
    }

    /// A walk through the runs in the order of `ports`. It may miss a required junction between runs.
    pub fn walk(&self, ports: &[Port], budget: &mut Budget) -> Result<Vec<Leg>, Exhausted> {
        let mut walk = Vec::new();
        self.for_gaps(ports, budget, |dijkstra, [_, to]| {
            dijkstra.append_path(self.nodes[to], &mut walk);
            let legs = self.legs[to / 2].iter();
            if to % 2 == 0 {
                walk.extend(legs);
            } else {
                walk.extend(legs.rev().map(|leg| leg.reversed()));
            }
        })?;
        Ok(walk)
    }

    /// Shows the search across each gap but the last, which is empty, with its two ports.
    fn for_gaps(
        &self,
        ports: &[Port],
        budget: &mut Budget,
        mut visit: impl FnMut(&Dijkstra, [usize; 2]),
    ) -> Result<(), Exhausted> {
        let mut dijkstra = Dijkstra::new(self.network);
        for gap in ports[..ports.len() - 2].as_chunks::<2>().0 {
            let [from, to] = gap.map(|port| port as usize);
            dijkstra.search([self.nodes[from]], |node, _| node == self.nodes[to]);
            budget.spend(dijkstra.work())?;
            visit(&dijkstra, [from, to]);
        }
        Ok(())
    }
}

/// The node that a chain has reached after `legs`.
fn node_at(network: &Network, chain: &[Leg], legs: usize) -> usize {
    match legs {
        0 => network.tail(chain[0]),
        _ => network.head(chain[legs - 1]),
    }
}

/// The runs of a chain, as ranges of its legs: from its first requirement to its last, less the widest gap.
fn stretches(network: &Network, chain: &[Leg]) -> impl Iterator<Item = [usize; 2]> {
    let mut first = None;
    let mut last = 0;
    let mut gap = 0;
    let mut widest = (0, [0, 0]);
    for (index, &leg) in chain.iter().enumerate() {
        let edge = &network.edges[leg.edge()];
        gap += if edge.required { 0 } else { edge.cost() };
        let is_required = index + 1 < chain.len() && network.required[network.head(leg)];
        if edge.required || is_required {
            let from = index + usize::from(!edge.required);
            if gap > widest.0 || first.is_none() {
                widest = (gap, [last, from]);
            }
            first.get_or_insert(from);
            last = index + 1;
            gap = 0;
        }
    }
    let (width, [before, after]) = widest;
    let runs = match first {
        None => [None, None],
        Some(first) if after > first && width > gap => [Some([first, before]), Some([after, last])],
        Some(first) => [Some([first, last]), None],
    };
    runs.into_iter().flatten()
}
