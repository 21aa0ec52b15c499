//! The general routing problem, with a free end: the shortest walk from a start through some required
//! nodes and edges. With nodes alone it is the Steiner travelling salesman's path, and with edges alone
//! the rural postman's. It is NP-hard, but easy on a graph that is narrow, as mazes are.
//!
//! ```text
//! network ---> links ---> order of links ---> a traversal of each ---> walk
//!      contraction   schedule              sweep                 euler
//!                                    (frontier, heuristic)
//! ```
//!
//! # How an optimum is proved
//!
//! 1. A walk is, in all that matters for its cost, how often it uses each edge: 0, 1 or 2 times. Such
//!    multiplicities come from a walk exactly if the used edges are connected and every node but the two
//!    ends has an even degree ([`euler`]).
//! 2. A corridor can be used in only a few sensible ways, so it becomes one link with a short list of
//!    traversals. No optimum is lost ([`contraction`]).
//! 3. The [`sweep`] chooses a traversal for one link after another. Two partial choices that look the same
//!    on the [`frontier`] have the same completions, so only the cheaper is kept.
//! 4. A partial choice is also dropped if its cost plus an admissible [`heuristic`] cannot beat the best
//!    walk so far. That loses nothing either.
//! 5. Only the beam, which caps the states of a stage, can lose an optimum. So the least cost plus heuristic
//!    among the states that the beam dropped is a lower bound. When that reaches the cost of the best
//!    walk, or nothing was dropped, the walk is optimal. If not, the sweep runs again with a wider beam.
//!
//! # Graphs too wide for that
//!
//! A walk is connected and has the right degrees. Either alone can be had exactly in polynomial time, by
//! [`spanning`] and by [`parity`], and each is a lower bound. The traversals with the right degrees are
//! connected to make a walk, which is then improved in [`windows`]. With few requirements, or with one-way
//! edges, the walk is found as an order of [`stops`].

mod contraction;
mod euler;
mod frontier;
mod heuristic;
mod matching;
mod network;
mod parity;
mod schedule;
mod spanning;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod ties;
mod windows;

pub(super) use network::{Edge, Leg, Network, NodeId};
pub(super) use ties::draw;

use crate::solver::budget::{Budget, Exhausted};
use contraction::{Contraction, LinkGraph};
use schedule::MAX_SLOTS;
use stops::Stops;
use sweep::Sweep;
use windows::Windows;

/// The states that the first, rough sweep keeps at each link. Each later one keeps `BEAM_GROWTH` times more.
const FIRST_BEAM: usize = 16;
const BEAM_GROWTH: usize = 16;
/// The same for the sweeps that seek a proof, which are large already.
const PROOF_BEAM_GROWTH: usize = 4;
/// A graph with no more links is worth a try at a proof, even when none is asked for.
const SMALL_GRAPH: usize = 200;
/// The most states of one sweep over a small graph, and for each link of a large one.
const SMALL_GRAPH_STATES: usize = 400_000;
const STATES_PER_LINK: usize = 16;
/// The most entries of the heuristic's tables: in all, and for each link of a large graph.
const MAX_TABLE: usize = 8 << 20;
const TABLE_PER_LINK: usize = 512;
/// A walk that is over the bound by no more than one part in this many is only polished.
const NEARLY_OPTIMAL: i64 = 200;
/// How often degrees are put right, each time with the links forced that had to be added for connection.
const JOIN_ROUNDS: usize = 2;
/// The work that going to the nearest requirement may take for each edge, if there is another walk.
const NEAREST_WORK_PER_EDGE: u64 = 200;
/// The work that windows get at the least, for each link, and at the most.
const LEAST_WINDOW_WORK: u64 = 1_000_000;
const WINDOW_WORK_PER_LINK: u64 = 1000;
const MAX_WINDOW_WORK: u64 = 100_000_000;
/// The junctions in a window, for each pass over the graph: at first, and when there is time.
const QUICK_WINDOWS: [usize; 5] = [14, 22, 30, 40, 44];
const THOROUGH_WINDOWS: [usize; 8] = [24, 36, 44, 52, 40, 60, 48, 70];
/// The work of contracting a network and of making a walk, for each edge.
const WORK_PER_EDGE: usize = 40;
/// What the contraction, the searches and the walks take for each edge.
const BYTES_PER_EDGE: usize = 600;

/// A walk that meets every requirement.
pub(super) struct Tour {
    pub walk: Vec<Leg>,
    /// No such walk costs less.
    pub lower_bound: i64,
}

/// The best tour that can be found, if any is. A budget that runs out ends the improving, not the tour.
pub(super) fn route(network: &Network, budget: &mut Budget) -> Result<Option<Tour>, Exhausted> {
    let mut best = Incumbent {
        network,
        walk: None,
        cost: i64::MAX,
        lower_bound: 0,
    };
    let improved = best.improve(budget);
    match best.walk {
        Some(walk) => Ok(Some(Tour {
            walk,
            lower_bound: best.lower_bound.min(best.cost),
        })),
        None => improved.map(|()| None),
    }
}

/// A fair walk, at once: that of the first sweep, or else the nearest requirement first.
pub(super) fn sketch(
    network: &Network,
    budget: &mut Budget,
) -> Result<Option<Vec<Leg>>, Exhausted> {
    budget.spend(WORK_PER_EDGE * network.edges.len())?;
    if network.is_two_way() && !stops::are_few(network) {
        let contraction = Contraction::new(network);
        if let Some(mut sweep) = usual_sweep(&contraction.graph, budget)?
            && let Some(traversals) = sweep.run(FIRST_BEAM, budget)?
        {
            return Ok(Some(euler::walk(
                network,
                contraction.multiplicities(&traversals),
            )));
        }
    }
    stops::nearest_first(network, u64::MAX, budget)
}

/// A sweep, unless its tables would take too long to fill when no proof is asked for.
fn usual_sweep<'a>(
    graph: &'a LinkGraph,
    budget: &mut Budget,
) -> Result<Option<Sweep<'a>>, Exhausted> {
    let links = graph.links.len();
    let max_table = if links <= SMALL_GRAPH {
        MAX_TABLE
    } else {
        MAX_TABLE.min(TABLE_PER_LINK * links)
    };
    Sweep::new(graph, MAX_SLOTS, max_table, budget)
}

/// Goes over a tour in windows, and then sweeps with ever wider beams until it is proved shortest, if the
/// network is narrow enough.
/// Each shorter walk is shown to `goes_on`, which may end the search.
pub(super) fn prove(
    network: &Network,
    tour: &mut Tour,
    budget: &mut Budget,
    goes_on: &mut dyn FnMut(&[Leg]) -> bool,
) -> Result<(), Exhausted> {
    if !network.is_two_way() {
        return Ok(());
    }
    budget.spend(WORK_PER_EDGE * network.edges.len())?;
    let contraction = Contraction::new(network);
    let mut windows = Windows::new(&contraction, euler::multiplicities(network, &tour.walk));
    for size in THOROUGH_WINDOWS {
        let outcome = windows.pass(size, |_, _| true, u64::MAX, budget);
        let walk = euler::walk(network, windows.multiplicities.clone());
        if network.cost_of(&walk) < network.cost_of(&tour.walk) {
            tour.walk = walk;
            if !goes_on(&tour.walk) {
                return Ok(());
            }
        }
        outcome?;
    }
    let Some(mut sweep) = Sweep::new(&contraction.graph, MAX_SLOTS, MAX_TABLE, budget)? else {
        return Ok(());
    };
    sweep.beat(network.cost_of(&tour.walk).unwrap_or(i64::MAX));
    let mut beam = FIRST_BEAM.max(SMALL_GRAPH_STATES / contraction.graph.links.len().max(1));
    while network.cost_of(&tour.walk) > Some(tour.lower_bound) && !sweep.is_settled() {
        let found = sweep.run(beam, budget)?;
        tour.lower_bound = tour.lower_bound.max(sweep.lower_bound());
        if let Some(traversals) = found {
            tour.walk = euler::walk(network, contraction.multiplicities(&traversals));
            if !goes_on(&tour.walk) {
                break;
            }
        }
        beam = beam.saturating_mul(PROOF_BEAM_GROWTH);
    }
    Ok(())
}

/// The best walk so far, and the best lower bound.
struct Incumbent<'a> {
    network: &'a Network,
    walk: Option<Vec<Leg>>,
    cost: i64,
    lower_bound: i64,
}

impl Incumbent<'_> {
    fn is_proved(&self) -> bool {
        self.cost <= self.lower_bound
    }

    /// Keeps `walk` if it can be walked and is the cheapest so far.
    fn offer(&mut self, walk: Option<Vec<Leg>>) {
        let cost = walk.as_deref().and_then(|walk| self.network.cost_of(walk));
        if let Some(cost) = cost
            && cost < self.cost
        {
            self.walk = walk;
            self.cost = cost;
        }
    }

    fn improve(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let network = self.network;
        if stops::are_few(network) {
            if let Some(stops) = Stops::new(network, budget)? {
                self.offer(stops.best_walk(budget)?);
            }
            self.lower_bound = self.cost;
            return Ok(());
        }
        // From here one-way edges count as two-way, which gives a bound and a good order of stops.
        budget.spend(WORK_PER_EDGE * network.edges.len())?;
        budget.fits(BYTES_PER_EDGE * network.edges.len())?;
        let contraction = Contraction::new(network);
        let outline = self.sweep(&contraction, budget)?;
        if self.is_proved() {
            return Ok(());
        }
        let nearest_first = self.span(budget)?;
        let mut relaxed = None;
        if self.cost - self.lower_bound > self.lower_bound / NEARLY_OPTIMAL {
            relaxed = self.join(&contraction, budget)?;
        }
        if self.is_proved() {
            Ok(())
        } else if network.is_two_way() {
            self.polish(&contraction, relaxed, budget)
        } else {
            self.order_stops([outline, nearest_first], budget)
        }
    }

    /// Sweeps with wider and wider beams, within the usual effort. Gives the last walk found, which may go the
    /// wrong way along one-way edges.
    fn sweep(
        &mut self,
        contraction: &Contraction,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Leg>>, Exhausted> {
        let Some(mut sweep) = usual_sweep(&contraction.graph, budget)? else {
            return Ok(None);
        };
        let links = contraction.graph.links.len();
        let max_states = if links <= SMALL_GRAPH {
            SMALL_GRAPH_STATES
        } else {
            STATES_PER_LINK * links
        };
        let mut outline = None;
        let mut beam = FIRST_BEAM;
        while !sweep.is_settled() && beam * links <= max_states {
            if let Some(traversals) = sweep.run(beam, budget)? {
                outline = Some(euler::walk(
                    self.network,
                    contraction.multiplicities(&traversals),
                ));
                self.offer(outline.clone());
            }
            self.lower_bound = sweep.lower_bound();
            beam *= BEAM_GROWTH;
        }
        Ok(outline)
    }

    /// Takes the bound of a spanning tree, and offers two simple walks: round that tree, and always to the
    /// nearest requirement. Gives the second.
    fn span(&mut self, budget: &mut Budget) -> Result<Option<Vec<Leg>>, Exhausted> {
        let network = self.network;
        let mut multiplicities: Vec<u8> = network
            .edges
            .iter()
            .map(|edge| 2 * u8::from(edge.required))
            .collect();
        let required: i64 = network
            .edges
            .iter()
            .filter(|edge| edge.required)
            .map(Edge::cost)
            .sum();
        let tree = spanning::connect(network, &mut multiplicities, budget)?;
        self.lower_bound = self.lower_bound.max(required + tree);
        self.offer(Some(euler::walk(network, multiplicities)));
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
    fn join(
        &mut self,
        contraction: &Contraction,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u8>>, Exhausted> {
        let mut forced = vec![false; contraction.graph.links.len()];
        let mut relaxed = None;
        for _ in 0..JOIN_ROUNDS {
            let join = match parity::cheapest_join(&contraction.graph, &forced, budget) {
                Ok(Some(join)) => join,
                Ok(None) | Err(Exhausted::Memory) => break,
                Err(limit) => return Err(limit),
            };
            let mut multiplicities = contraction.multiplicities(&join.traversals);
            if relaxed.is_none() {
                self.lower_bound = self.lower_bound.max(join.cost);
                relaxed = Some(multiplicities.clone());
            }
            spanning::connect(self.network, &mut multiplicities, budget)?;
            for (link, traversal) in join.traversals.iter().enumerate() {
                forced[link] |=
                    traversal.crossings == 0 && contraction.is_crossed(link, &multiplicities);
            }
            self.offer(Some(euler::walk(self.network, multiplicities)));
            if self.is_proved() {
                break;
            }
        }
        Ok(relaxed)
    }

    /// Solves windows where the walk doubles an edge and departs from the `relaxed` multiplicities. What it
    /// costs beyond the bound is there.
    fn polish(
        &mut self,
        contraction: &Contraction,
        relaxed: Option<Vec<u8>>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Some(walk) = &self.walk else {
            return Ok(());
        };
        let is_wasteful = |chain: &[Leg], multiplicities: &[u8]| {
            let mut edges = chain.iter().map(|leg| leg.edge());
            edges.clone().any(|edge| multiplicities[edge] == 2)
                && relaxed
                    .as_ref()
                    .is_none_or(|relaxed| edges.any(|edge| multiplicities[edge] != relaxed[edge]))
        };
        let work =
            LEAST_WINDOW_WORK.max(WINDOW_WORK_PER_LINK * contraction.graph.links.len() as u64);
        let work_limit = budget.work() + work.min(MAX_WINDOW_WORK);
        let mut windows = Windows::new(contraction, euler::multiplicities(self.network, walk));
        let outcome = QUICK_WINDOWS
            .into_iter()
            .try_for_each(|size| windows.pass(size, is_wasteful, work_limit, budget));
        self.offer(Some(euler::walk(self.network, windows.multiplicities)));
        outcome
    }

    /// Improves the order in which each of some walks meets the requirements.
    fn order_stops(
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
