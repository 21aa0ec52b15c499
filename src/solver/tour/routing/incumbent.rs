//! The best walk and the best bound so far, and the steps that improve them.

use super::contraction::{Contraction, Traversal};
use super::distances::Distances;
use super::network::{Edge, Leg, Network};
use super::runs::Runs;
use super::stops::{self, Stops};
use super::sweep::Sweep;
use super::windows::Windows;
use super::{cuts, euler, lin_kernighan, parity, spanning};
use crate::solver::budget::{Budget, Exhausted};

/// The work that going to the nearest requirement may take for each edge, if there is another walk.
const NEAREST_WORK_PER_EDGE: u64 = 200;
/// The most work for the paths between ports, for each edge. Round a hub they would take quadratic time.
const PATH_WORK_PER_EDGE: u64 = 2000;
/// The usual work of windows for each link. That of Lin-Kernighan search is the square of the ports.
const WINDOW_WORK_PER_LINK: u64 = 1000;
/// The least work of Lin-Kernighan search. Each port takes some of it away, for the other steps are then longer.
/// So on any board of a maze they all take about two thirds of a frame together.
const LEAST_REORDER_WORK: u64 = 3_000_000;
const OTHER_WORK_PER_PORT: u64 = 2300;
/// Few ports need no more than this each.
const AMPLE_WORK_PER_PORT: u64 = 20_000;
/// The least work of windows, and the most of either.
const LEAST_WINDOW_WORK: u64 = 800_000;
const MOST_WORK: u64 = 100_000_000;
/// The junctions in a window, for each usual pass over the graph. In a maze, small ones find little.
pub(super) const QUICK_WINDOWS: [usize; 5] = [14, 22, 30, 40, 44];
const MAZE_WINDOWS: [usize; 5] = [44, 54, 30, 64, 14];
/// A maze has about 3 links at a junction and a room 4, where a window of the same size is much wider.
const MOST_MAZE_DEGREE: f64 = 3.4;
/// The most work that goes into the prices of cuts, for each link.
const CUT_WORK_PER_LINK: u64 = 100_000;
/// The walk that those prices suggest gets this many times the usual work of Lin-Kernighan search.
const FRESH_EFFORT: u64 = 5;

pub(super) struct Incumbent<'a> {
    network: &'a Network,
    pub walk: Option<Vec<Leg>>,
    pub cost: i64,
    pub lower_bound: i64,
}

impl<'a> Incumbent<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            walk: None,
            cost: i64::MAX,
            lower_bound: 0,
        }
    }

    pub fn is_proved(&self) -> bool {
        self.cost <= self.lower_bound
    }

    /// Whether the walk is over the bound by no more than one part in so many.
    pub fn is_within(&self, parts: i64) -> bool {
        self.cost - self.lower_bound <= self.lower_bound / parts
    }

    /// Keeps `walk` if it can be walked and is the cheapest so far.
    pub fn offer(&mut self, walk: Option<Vec<Leg>>) {
        let cost = walk.as_deref().and_then(|walk| self.network.cost_of(walk));
        if let Some(cost) = cost
            && cost < self.cost
        {
            self.walk = walk;
            self.cost = cost;
        }
    }

    /// Offers edges that have the right degrees, once they are connected.
    fn offer_connected(
        &mut self,
        mut multiplicities: Vec<u8>,
        budget: &mut Budget,
    ) -> Result<i64, Exhausted> {
        let tree = spanning::connect(self.network, &mut multiplicities, budget)?;
        self.offer(Some(euler::walk(self.network, multiplicities)));
        Ok(tree)
    }

    /// Takes a sweep's bound and what it has `found`. Gives that as a walk, which may go the wrong way along
    /// one-way edges.
    pub fn take_from(
        &mut self,
        sweep: &Sweep,
        found: Option<Vec<Traversal>>,
        contraction: &Contraction,
    ) -> Option<Vec<Leg>> {
        let walk = found.map(|found| euler::walk(self.network, contraction.multiplicities(&found)));
        self.offer(walk.clone());
        self.lower_bound = self.lower_bound.max(sweep.lower_bound());
        walk
    }

    /// Takes the bound of a spanning tree, and offers two simple walks: round that tree, and always to the
    /// nearest requirement. Gives the second.
    pub fn span(&mut self, budget: &mut Budget) -> Result<Option<Vec<Leg>>, Exhausted> {
        let network = self.network;
        let edges = network.edges.iter();
        let doubled = edges.clone().map(|edge| 2 * u8::from(edge.required));
        let tree = self.offer_connected(doubled.collect(), budget)?;
        let required: i64 = edges.filter(|edge| edge.required).map(Edge::cost).sum();
        self.lower_bound = self.lower_bound.max(required + tree);
        let work = if network.is_two_way() {
            NEAREST_WORK_PER_EDGE * network.edges.len() as u64
        } else {
            u64::MAX
        };
        let nearest_first = stops::nearest_first(network, work, budget)?;
        self.offer(nearest_first.clone());
        Ok(nearest_first)
    }

    /// Takes the bound of the cheapest traversals with the right degrees, and offers them connected. Gives
    /// their multiplicities.
    pub fn join(
        &mut self,
        contraction: &Contraction,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u8>>, Exhausted> {
        let join = match parity::cheapest_join(&contraction.graph, |_| 0, budget) {
            Ok(Some(join)) => join,
            Ok(None) | Err(Exhausted::Memory) => return Ok(None),
            Err(limit) => return Err(limit),
        };
        self.lower_bound = self.lower_bound.max(join.cost);
        let relaxed = contraction.multiplicities(&join.traversals);
        self.offer_connected(relaxed.clone(), budget)?;
        Ok(Some(relaxed))
    }

    /// Raises the bound by prices on cuts, and makes a new walk from the join that gives it.
    pub fn price_cuts(
        &mut self,
        contraction: &Contraction,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let graph = &contraction.graph;
        let work = CUT_WORK_PER_LINK * graph.links.len() as u64;
        // Some is kept back for the walk.
        let work = work.min(budget.work_left() / 3 * 2);
        let join = cuts::raise(graph, &mut self.lower_bound, self.cost, work, budget)?;
        let Some(traversals) = join.filter(|_| !self.is_proved()) else {
            return Ok(());
        };
        let mut fresh = Self::new(self.network);
        fresh.offer_connected(contraction.multiplicities(&traversals), budget)?;
        let outcome = fresh.reorder(contraction, FRESH_EFFORT, budget);
        let outcome = outcome.and_then(|()| fresh.polish(contraction, None, budget));
        self.offer(fresh.walk);
        outcome
    }

    /// Changes the walk in the large, by Lin-Kernighan search with `effort` times the usual work.
    pub fn reorder(
        &mut self,
        contraction: &Contraction,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Some(walk) = &self.walk else {
            return Ok(());
        };
        let runs = Runs::new(self.network, contraction);
        let ports = runs.port_count() as u64;
        let least = LEAST_REORDER_WORK.saturating_sub(OTHER_WORK_PER_PORT * ports);
        let least = least.min(AMPLE_WORK_PER_PORT * ports);
        let work = ports.pow(2).clamp(least, MOST_WORK);
        // Half is kept back, so that the order can still be made a walk when the budget is short.
        let work = (effort * work).min(budget.work_left() / 2);
        let path_work = PATH_WORK_PER_EDGE * self.network.edges.len() as u64;
        let prepared = within(path_work, budget, |budget| {
            Ok((
                runs.order_of(walk, budget)?,
                Distances::new(&runs, contraction, effort > 1, budget)?,
            ))
        })?;
        let Some((order, distances)) = prepared else {
            return Ok(());
        };
        let ports = lin_kernighan::search(&distances, order, work, budget)?;
        let Some(walk) = within(path_work, budget, |budget| runs.walk(&ports, budget))? else {
            return Ok(());
        };
        self.offer_connected(euler::multiplicities(self.network, &walk), budget)?;
        Ok(())
    }

    /// Solves windows where the walk doubles an edge and departs from the `relaxed` multiplicities. What it
    /// costs beyond the bound is there.
    pub fn polish(
        &mut self,
        contraction: &Contraction,
        relaxed: Option<Vec<u8>>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let is_wasteful = |chain: &[Leg], multiplicities: &[u8]| {
            let mut edges = chain.iter().map(|leg| leg.edge());
            edges.clone().any(|edge| multiplicities[edge] == 2)
                && relaxed
                    .as_ref()
                    .is_none_or(|relaxed| edges.any(|edge| multiplicities[edge] != relaxed[edge]))
        };
        let graph = &contraction.graph;
        let work = WINDOW_WORK_PER_LINK * graph.links.len() as u64;
        let work_limit = budget.work() + work.clamp(LEAST_WINDOW_WORK, MOST_WORK);
        let degree = 2.0 * graph.links.len() as f64 / graph.junctions.len() as f64;
        let sizes = if degree <= MOST_MAZE_DEGREE {
            MAZE_WINDOWS
        } else {
            QUICK_WINDOWS
        };
        self.in_windows(contraction, |windows| {
            let mut sizes = sizes.into_iter();
            sizes.try_for_each(|size| windows.pass(size, is_wasteful, work_limit, budget))
        })
    }

    /// Offers what some passes of windows make of the walk, even if they are cut short.
    pub fn in_windows(
        &mut self,
        contraction: &Contraction,
        passes: impl FnOnce(&mut Windows) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let Some(walk) = &self.walk else {
            return Ok(());
        };
        let mut windows = Windows::new(contraction, euler::multiplicities(self.network, walk));
        let outcome = passes(&mut windows);
        self.offer(Some(euler::walk(self.network, windows.multiplicities)));
        outcome
    }

    /// Improves the order in which each of some walks meets the requirements.
    pub fn order_stops(
        &mut self,
        walks: [Option<Vec<Leg>>; 2],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        if let Some(stops) = Stops::new(self.network, budget)? {
            for walk in walks.iter().flatten() {
                self.offer(stops.improved(walk, budget)?);
            }
        }
        Ok(())
    }
}

/// The result of a step that the tour can do without, unless it takes more `work` or too much memory.
fn within<T>(
    work: u64,
    budget: &mut Budget,
    step: impl FnOnce(&mut Budget) -> Result<T, Exhausted>,
) -> Result<Option<T>, Exhausted> {
    match budget.lend(work, step) {
        Err(Exhausted::Work | Exhausted::Memory) => budget.check().map(|()| None),
        outcome => outcome.map(Some),
    }
}
