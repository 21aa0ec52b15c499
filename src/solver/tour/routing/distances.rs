//! The distances between the ports of [`runs`](super::runs): from each to its nearest, and between all pairs if
//! they are few enough.
//!
//! The table of all pairs is quicker to fill than the lists are to search for. Bellman and Ford's relaxation runs
//! on the link graph for all ports at once, so its inner loop is a vector operation on short numbers. A port's
//! own row then follows from those of the two ends of its link.

use super::contraction::Contraction;
use super::network::{Dijkstra, Network};
use super::runs::{ANYWHERE, Port, Runs};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// An exchange joins a port to one of this many nearest. With a table, nothing needs more.
pub(super) const CANDIDATES: usize = 16;
/// Few ports lie far apart and in clusters, so without a table each needs more neighbours to see beyond its own.
const NEIGHBOURS_IN_ALL: usize = 18_000;
const FEWEST_NEIGHBOURS: usize = 24;
const MOST_NEIGHBOURS: usize = 56;
/// The most entries of a table, with the rows of the junctions.
const MAX_TABLE: usize = 4 << 20;
/// The relaxation is given up after this many passes over the links.
const MAX_PASSES: usize = 64;
const ENTRIES_PER_WORK: usize = 32;
const ENTRIES_READ_PER_WORK: usize = 4;
/// Too far for a table.
const FAR: i16 = i16::MAX;

pub(super) struct Distances {
    /// The free end, and then the nearest ports of other runs, nearest first.
    pub neighbours: Rows<(Port, i64)>,
    pub table: Option<Table>,
}

impl Distances {
    /// Where there is no table, a `thorough` search has more neighbours.
    pub fn new(
        runs: &Runs,
        contraction: &Contraction,
        thorough: bool,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let ports = runs.port_count();
        let table = Table::new(runs, contraction, budget)?;
        let usual = (NEIGHBOURS_IN_ALL / ports).clamp(FEWEST_NEIGHBOURS, MOST_NEIGHBOURS);
        let count = match table {
            Some(_) => CANDIDATES,
            None if thorough => 2 * usual,
            None => usual,
        };
        let table_bytes = table
            .as_ref()
            .map_or(0, |table| size_of_val(&table.entries[..]));
        budget.fits(table_bytes + 2 * ports * count * size_of::<(Port, i64)>())?;
        let neighbours = match &table {
            Some(table) => table.nearest(count, budget)?,
            None => search_nearest(runs, count, budget)?,
        };
        Ok(Self { neighbours, table })
    }
}

fn search_nearest(
    runs: &Runs,
    count: usize,
    budget: &mut Budget,
) -> Result<Rows<(Port, i64)>, Exhausted> {
    let ports_at = runs.ports_by_node();
    let mut dijkstra = Dijkstra::new(runs.network);
    let mut neighbours = Rows::with_capacity(runs.port_count(), runs.port_count() * count);
    let mut found = Vec::new();
    for (port, &node) in (0..).zip(&runs.nodes) {
        if port == ANYWHERE {
            neighbours.push([]);
            continue;
        }
        if port % 2 == 0 || runs.nodes[port as usize - 1] != node {
            found.clear();
            dijkstra.search([node], |node, _| {
                found.extend(ports_at[node].iter().take(count).map(|&near| (near, node)));
                found.len() >= count + 2
            });
            budget.spend(dijkstra.work())?;
        }
        let others = found.iter().filter(|(near, _)| near / 2 != port / 2);
        let measured = others.map(|&(near, node)| (near, dijkstra.distance(node)));
        neighbours.push([(ANYWHERE, 0)].into_iter().chain(measured));
    }
    Ok(neighbours)
}

/// A distance to each port, from each of some places.
pub(super) struct Table {
    ports: usize,
    entries: Vec<i16>,
}

/// A port on a link, or at one of its ends.
#[derive(Clone, Copy, Default)]
struct Post {
    port: Port,
    to_ends: [i16; 2],
}

impl Table {
    /// From each port. `None` if the ports are too many, or too far apart.
    fn new(
        runs: &Runs,
        contraction: &Contraction,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let ports = runs.port_count();
        let graph = &contraction.graph;
        let size = ports * (ports + graph.junctions.len());
        if size > MAX_TABLE || budget.fits(size * size_of::<i16>()).is_err() {
            return Ok(None);
        }
        budget.spend(4 * size / ENTRIES_PER_WORK)?;
        let (posts, lengths) = posts(runs.network, &runs.ports_by_node(), contraction);
        let mut from_junctions = Self::unreached(graph.junctions.len(), ports);
        for (link, posts) in graph.links.iter().zip(posts.iter()) {
            for post in posts {
                for (junction, distance) in link.ends.into_iter().zip(post.to_ends) {
                    from_junctions.lower(junction, post.port, distance);
                }
            }
        }
        if !from_junctions.relax(&graph.incidence(), &lengths, budget)? {
            return Ok(None);
        }

        let mut table = Self::unreached(ports, ports);
        for (link, posts) in graph.links.iter().zip(posts.iter()) {
            for post in posts {
                let from = post.port as usize;
                for (junction, distance) in link.ends.into_iter().zip(post.to_ends) {
                    shorten(table.row_mut(from), from_junctions.row(junction), distance);
                }
                for other in posts {
                    table.lower(from, other.port, (post.to_ends[0] - other.to_ends[0]).abs());
                }
            }
        }
        table.row_mut(ANYWHERE as usize).fill(0);
        (0..ports).for_each(|from| table.lower(from, ANYWHERE, 0));
        let is_exact = table.entries.iter().copied().max() < Some(FAR) && !lengths.contains(&FAR);
        Ok(is_exact.then_some(table))
    }

    fn unreached(places: usize, ports: usize) -> Self {
        let entries = vec![FAR; places * ports];
        Self { ports, entries }
    }

    #[inline]
    pub fn between(&self, one: Port, other: Port) -> i64 {
        self.entries[one as usize * self.ports + other as usize].into()
    }

    fn row(&self, place: usize) -> &[i16] {
        &self.entries[place * self.ports..][..self.ports]
    }

    fn row_mut(&mut self, place: usize) -> &mut [i16] {
        &mut self.entries[place * self.ports..][..self.ports]
    }

    fn lower(&mut self, place: usize, port: Port, distance: i16) {
        let known = &mut self.row_mut(place)[port as usize];
        *known = distance.min(*known);
    }

    /// Passes the junctions' rows along the links until none changes. Says whether that came soon enough.
    fn relax(
        &mut self,
        incidence: &Rows<(usize, usize)>,
        lengths: &[i16],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let mut order: Vec<usize> = (0..incidence.len()).collect();
        let mut has_news = vec![true; incidence.len()];
        let mut source = vec![0; self.ports];
        for _ in 0..MAX_PASSES {
            for &junction in &order {
                if std::mem::take(&mut has_news[junction]) {
                    source.copy_from_slice(self.row(junction));
                    for &(link, other) in &incidence[junction] {
                        has_news[other] |= shorten(self.row_mut(other), &source, lengths[link]);
                        budget.spend(1 + self.ports / ENTRIES_PER_WORK)?;
                    }
                }
            }
            if !has_news.contains(&true) {
                return Ok(true);
            }
            // News travels far in one pass only along the order.
            order.reverse();
        }
        Ok(false)
    }

    fn nearest(&self, count: usize, budget: &mut Budget) -> Result<Rows<(Port, i64)>, Exhausted> {
        let mut neighbours = Rows::with_capacity(self.ports, self.ports * (count + 1));
        // The distance and then the port, in one number.
        let mut found = vec![0_u32; self.ports];
        let mut radius = FAR;
        for port in 0..self.ports {
            if port == ANYWHERE as usize {
                neighbours.push([]);
                radius = FAR;
                continue;
            }
            // The nearest of the port before are no further from this one, so only those within need sorting.
            let row = self.row(port);
            radius = radius.saturating_add(row[port.saturating_sub(1)]);
            let mut within = 0;
            for (near, &distance) in (0..).zip(row) {
                found[within] = (distance as u32) << 16 | near;
                within += usize::from((distance <= radius) & (near != ANYWHERE));
            }
            budget.spend(self.ports / ENTRIES_READ_PER_WORK + 2 * within)?;
            let kept = within.min(count + 2);
            found[..within].select_nth_unstable(kept - 1);
            found[..kept].sort_unstable();
            radius = (found[kept - 1] >> 16) as i16;
            let nearest = found[..kept]
                .iter()
                .map(|key| (key & 0xffff, i64::from(key >> 16)));
            let others = nearest.filter(|&(near, _)| near as usize / 2 != port / 2);
            neighbours.push([(ANYWHERE, 0)].into_iter().chain(others));
        }
        Ok(neighbours)
    }
}

/// Lowers each distance to that by way of a place which is a `step` away. Says whether any was lowered.
fn shorten(distances: &mut [i16], onward: &[i16], step: i16) -> bool {
    let mut changes = 0;
    for (distance, onward) in distances.iter_mut().zip(onward) {
        let least = onward.saturating_add(step).min(*distance);
        changes |= least ^ *distance;
        *distance = least;
    }
    changes != 0
}

/// The ports on each link, and the length of each.
fn posts(
    network: &Network,
    ports_at: &Rows<Port>,
    contraction: &Contraction,
) -> (Rows<Post>, Vec<i16>) {
    let short = |distance: i64| i16::try_from(distance).unwrap_or(FAR);
    let mut posts = Rows::default();
    let mut lengths = Vec::new();
    for chain in contraction.chains.iter() {
        let steps = chain
            .iter()
            .map(|&leg| (network.head(leg), contraction.costs[leg.edge()]));
        let length: i64 = steps.clone().map(|(_, cost)| cost).sum();
        let mut walked = 0;
        let nodes = [(network.tail(chain[0]), 0)].into_iter().chain(steps);
        posts.push(nodes.flat_map(|(node, cost)| {
            walked += cost;
            let to_ends = [walked, length - walked].map(short);
            ports_at[node]
                .iter()
                .map(move |&port| Post { port, to_ends })
        }));
        lengths.push(short(length));
    }
    (posts, lengths)
}
