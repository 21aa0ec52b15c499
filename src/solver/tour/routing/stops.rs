//! The asymmetric travelling salesman's path: a tour as an order of stops, joined by shortest paths. Unlike
//! the sweep, this also works where edges are one-way.
//!
//! A few stops are ordered exactly, by Held and Karp's dynamic programme over subsets. More are ordered by
//! iterated local search, with these moves:
//!
//! ```text
//! a [b c] d e  ->  a d [b c] e      Or-opt moves a short run
//! a [b c d] e  ->  a [d c b] e      2-opt reverses a run
//! ```
//!
//! Invariant: a shortest walk meets its requirements in some order, and is a shortest path from each to the
//! next. So the best order is an optimum.

use super::euler;
use super::network::{Dijkstra, Leg, Network, Pending};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};

/// Up to this many requirements, trying every subset is quicker than a sweep.
const FEW_TWO_WAY: usize = 8;
/// With one-way edges it is the only proof that there is.
const FEW_ONE_WAY: usize = 15;
/// Limits on the table of distances, and on the edges read to fill it.
const MAX_STOPS: usize = 400;
const MAX_TABLE_WORK: usize = 20_000_000;
/// The pairs of positions that one local search may look at, over all its restarts.
const SEARCH_WORK: usize = 4_000_000;
const WORK_PER_PAIR: usize = 8;
const MAX_RESTARTS: usize = 200;
const RESTARTS_PER_STOP: usize = 3;
/// The longest run of stops that is moved as one.
const LONGEST_RUN: usize = 3;
const FAR: i64 = Dijkstra::UNREACHED;

pub(super) fn are_few(network: &Network) -> bool {
    Pending::new(network).left()
        <= if network.is_two_way() {
            FEW_TWO_WAY
        } else {
            FEW_ONE_WAY
        }
}

/// Always goes to the nearest requirement. `None` if one-way edges leave it stranded, or it takes more `work`.
pub(super) fn nearest_first(
    network: &Network,
    work: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<Leg>>, Exhausted> {
    let work_limit = budget.work().saturating_add(work);
    let mut pending = Pending::new(network);
    let mut dijkstra = Dijkstra::new(network);
    let mut walk = Vec::new();
    while pending.left() > 0 {
        if budget.work() > work_limit {
            return Ok(None);
        }
        let here = walk.last().map_or(network.start, |&leg| network.head(leg));
        let from = walk.len();
        let pending_leg = |node| {
            network
                .legs(node)
                .iter()
                .copied()
                .find(|&leg| pending.has_edge(leg) && network.cost(leg).is_some())
        };
        let Some(node) = dijkstra.search([here], |node, _| {
            pending.has_node(node) || pending_leg(node).is_some()
        }) else {
            return Ok(None);
        };
        dijkstra.append_path(node, &mut walk);
        walk.extend(pending_leg(node));
        walk[from..]
            .iter()
            .for_each(|&leg| pending.pass(network, leg));
        budget.spend(dijkstra.work())?;
    }
    Ok(Some(walk))
}

/// One way to meet a requirement.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Node(usize),
    Edge(Leg),
}

/// Visits come in pairs, `2 * stop` and `2 * stop + 1`: the two directions of an edge, or a node twice.
/// The first pair is the start.
pub(super) struct Stops<'a> {
    network: &'a Network,
    visits: Vec<Visit>,
    /// The cost from the end of each visit to the end of each other.
    costs: Vec<i64>,
}

impl<'a> Stops<'a> {
    /// `None` if there are too many.
    pub fn new(network: &'a Network, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let pending = Pending::new(network);
        if pending.left() > FEW_ONE_WAY
            && (pending.left() > MAX_STOPS || pending.left() * network.edges.len() > MAX_TABLE_WORK)
        {
            return Ok(None);
        }
        let nodes = [network.start]
            .into_iter()
            .chain((0..network.node_count()).filter(|&node| pending.has_node(node)));
        let legs = (0..network.edges.len())
            .flat_map(|edge| [0, 1].map(|end| Leg::new(edge, end)))
            .filter(|&leg| pending.has_edge(leg));
        let visits: Vec<Visit> = nodes
            .flat_map(|node| [Visit::Node(node); 2])
            .chain(legs.map(Visit::Edge))
            .collect();
        let mut dijkstra = Dijkstra::new(network);
        budget.fits(visits.len().pow(2) * size_of::<i64>())?;
        let mut costs = Vec::with_capacity(visits.len().pow(2));
        for (index, visit) in visits.iter().enumerate() {
            if index % 2 == 0 || matches!(visit, Visit::Edge(_)) {
                dijkstra.search([visit.exit(network)], |_, _| false);
                budget.spend(dijkstra.work())?;
            }
            costs.extend(visits.iter().map(|&next| match next {
                Visit::Node(node) => dijkstra.distance(node),
                Visit::Edge(leg) => network.cost(leg).map_or(FAR, |cost| {
                    FAR.min(dijkstra.distance(network.tail(leg)) + cost)
                }),
            }));
        }
        Ok(Some(Self {
            network,
            visits,
            costs,
        }))
    }

    fn cost(&self, from: usize, to: usize) -> i64 {
        self.costs[from * self.visits.len() + to]
    }

    /// The best of all orders, by Held and Karp's recurrence.
    pub fn best_walk(&self, budget: &mut Budget) -> Result<Option<Vec<Leg>>, Exhausted> {
        let count = self.visits.len();
        let choices: Vec<usize> = (2..count)
            .filter(|&visit| visit % 2 == 0 || matches!(self.visits[visit], Visit::Edge(_)))
            .collect();
        let bit = |visit: usize| 1 << (visit / 2 - 1);
        let all = (1usize << (count / 2 - 1)) - 1;
        // The cost still to pay, by the stops that are done and the last visit.
        budget.fits((all + 1) * count * size_of::<i64>())?;
        let mut rest = vec![0; (all + 1) * count];
        let best_next = |rest: &[i64], done: usize, last: usize| {
            let open = choices.iter().filter(|&&next| done & bit(next) == 0);
            open.map(|&next| {
                (
                    self.cost(last, next) + rest[(done | bit(next)) * count + next],
                    next,
                )
            })
            .min()
        };
        for done in (1..all).rev() {
            budget.spend(choices.len().pow(2) / 2)?;
            for &last in choices.iter().filter(|&&last| done & bit(last) != 0) {
                rest[done * count + last] =
                    best_next(&rest, done, last).map_or(0, |(cost, _)| cost);
            }
        }
        let mut order = vec![0];
        let mut done = 0;
        while let Some((_, next)) = best_next(&rest, done, order[order.len() - 1]) {
            order.push(next);
            done |= bit(next);
        }
        Ok(self.walk(&order))
    }

    /// Iterated local search from the order in which `walk` meets the requirements.
    pub fn improved(
        &self,
        walk: &[Leg],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Leg>>, Exhausted> {
        let mut done = vec![false; self.visits.len() / 2];
        let passed = walk
            .iter()
            .flat_map(|&leg| [Visit::Edge(leg), Visit::Node(self.network.head(leg))]);
        let visits = [0]
            .into_iter()
            .chain(passed.filter_map(|visit| self.visits.iter().position(|&known| known == visit)));
        let mut best: Vec<usize> = visits
            .filter(|visit| !std::mem::replace(&mut done[visit / 2], true))
            .collect();
        let total = |order: &[usize]| {
            order
                .windows(2)
                .map(|pair| self.cost(pair[0], pair[1]))
                .sum::<i64>()
        };
        let mut order = best.clone();
        let mut dice = Dice::new(0);
        let mut work = 0;
        for _ in 0..MAX_RESTARTS.min(RESTARTS_PER_STOP * order.len()) {
            loop {
                work += order.len().pow(2);
                budget.spend(order.len().pow(2) * WORK_PER_PAIR)?;
                if !(self.or_opt(&mut order) | self.two_opt(&mut order)) {
                    break;
                }
            }
            if total(&order) <= total(&best) {
                best.clone_from(&order);
            }
            if work > SEARCH_WORK {
                break;
            }
            // Swapping two stretches is a change that the local moves cannot undo in one step.
            let mut cuts = [(); 3].map(|()| 1 + dice.below(best.len()));
            cuts.sort_unstable();
            order.clone_from(&best);
            order[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        }
        Ok(self.walk(&best))
    }

    /// The cost from a visit to the one at `position`. Past the end that is nothing.
    fn onward(&self, from: usize, order: &[usize], position: usize) -> i64 {
        order.get(position).map_or(0, |&to| self.cost(from, to))
    }

    fn or_opt(&self, order: &mut [usize]) -> bool {
        let mut improved = false;
        for (from, to) in (1..order.len())
            .flat_map(|from| (1..=LONGEST_RUN).map(move |length| (from, from + length)))
        {
            let Some(&[before, first, .., last] | &[before, first @ last]) =
                order.get(from - 1..to)
            else {
                continue;
            };
            let saved = self.cost(before, first) + self.onward(last, order, to)
                - self.onward(before, order, to);
            let added = |after: usize| {
                self.cost(order[after], first) + self.onward(last, order, after + 1)
                    - self.onward(order[after], order, after + 1)
            };
            match (0..from - 1)
                .chain(to..order.len())
                .find(|&after| added(after) < saved)
            {
                Some(after) if after < from => order[after + 1..to].rotate_right(to - from),
                Some(after) => order[from..=after].rotate_left(to - from),
                None => continue,
            }
            improved = true;
        }
        improved
    }

    fn two_opt(&self, order: &mut [usize]) -> bool {
        let mut improved = false;
        for first in 1..order.len() {
            // What the inside of the run costs more when it is walked backwards.
            let mut inside = 0;
            for last in first..order.len() {
                if last > first {
                    inside += self.cost(order[last] ^ 1, order[last - 1] ^ 1)
                        - self.cost(order[last - 1], order[last]);
                }
                let old = self.cost(order[first - 1], order[first])
                    + self.onward(order[last], order, last + 1);
                if inside
                    + self.cost(order[first - 1], order[last] ^ 1)
                    + self.onward(order[first] ^ 1, order, last + 1)
                    < old
                {
                    order[first..=last].reverse();
                    order[first..=last].iter_mut().for_each(|visit| *visit ^= 1);
                    improved = true;
                    break;
                }
            }
        }
        improved
    }

    fn walk(&self, order: &[usize]) -> Option<Vec<Leg>> {
        let mut dijkstra = Dijkstra::new(self.network);
        let mut walk = Vec::new();
        for pair in order.windows(2) {
            let (entry, leg) = match self.visits[pair[1]] {
                _ if self.cost(pair[0], pair[1]) >= FAR => return None,
                Visit::Node(node) => (node, None),
                Visit::Edge(leg) => (self.network.tail(leg), Some(leg)),
            };
            dijkstra.search([self.visits[pair[0]].exit(self.network)], |node, _| {
                node == entry
            })?;
            dijkstra.append_path(entry, &mut walk);
            walk.extend(leg);
        }
        Some(euler::trimmed(self.network, walk))
    }
}

impl Visit {
    fn exit(self, network: &Network) -> usize {
        match self {
            Self::Node(node) => node,
            Self::Edge(leg) => network.head(leg),
        }
    }
}
