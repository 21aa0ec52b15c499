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
//! A graph too wide for that gets a good walk from [`windows`] and a lower bound from [`bound`]. With few
//! requirements, or with one-way edges, the walk is found as an order of [`stops`].

mod bound;
mod contraction;
mod euler;
mod frontier;
mod heuristic;
mod network;
mod schedule;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

pub(super) use network::{Edge, Leg, Network, NodeId};

use crate::solver::budget::{Budget, Exhausted};
use contraction::{Contraction, Traversal};
use stops::Stops;
use sweep::Sweep;

/// The states that the first, rough sweep keeps at each link. Each later one keeps `BEAM_GROWTH` times more.
const FIRST_BEAM: usize = 16;
const BEAM_GROWTH: usize = 16;
/// The same for the sweeps that seek a proof, which are large already.
const PROOF_BEAM_GROWTH: usize = 4;
/// Unless a proof is wanted, no sweep keeps more states than this over all its links.
const USUAL_STATES: usize = 400_000;

/// The work of contracting a network and of making a walk, for each edge.
const WORK_PER_EDGE: usize = 40;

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
        if let Some(mut sweep) = Sweep::new(&contraction.graph, budget)?
            && let Some(traversals) = sweep.run(FIRST_BEAM, budget)?
        {
            return Ok(Some(euler::walk(
                network,
                contraction.multiplicities(&traversals),
            )));
        }
    }
    stops::nearest_first(network, budget)
}

/// Sweeps with ever wider beams until a tour is proved shortest, if the network allows that at all.
/// Each shorter walk is shown to `goes_on`, which may end the search.
pub(super) fn prove(
    network: &Network,
    tour: &mut Tour,
    budget: &mut Budget,
    goes_on: &mut dyn FnMut(&[Leg]) -> bool,
) -> Result<(), Exhausted> {
    let Some(cost) = network.cost_of(&tour.walk).filter(|_| network.is_two_way()) else {
        return Ok(());
    };
    let contraction = Contraction::new(network);
    let Some(mut sweep) = Sweep::new(&contraction.graph, budget)? else {
        return Ok(());
    };
    sweep.beat(cost);
    let mut beam = FIRST_BEAM.max(USUAL_STATES / contraction.graph.links.len().max(1));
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
            self.offer(Stops::new(network, budget)?.and_then(|stops| stops.best_walk()));
            self.lower_bound = self.cost;
            return Ok(());
        }
        // From here one-way edges count as two-way, which gives a bound and a good order of stops.
        let contraction = Contraction::new(network);
        let walk_of = |traversals: Vec<Traversal>| {
            euler::walk(network, contraction.multiplicities(&traversals))
        };
        let mut sweep = Sweep::new(&contraction.graph, budget)?;
        let mut outline = None;
        let mut beam = FIRST_BEAM;
        while let Some(sweep) = &mut sweep
            && !sweep.is_settled()
            && beam * contraction.graph.links.len() <= USUAL_STATES
        {
            if let Some(traversals) = sweep.run(beam, budget)? {
                outline = Some(walk_of(traversals));
                self.offer(outline.clone());
            }
            self.lower_bound = sweep.lower_bound();
            beam *= BEAM_GROWTH;
        }
        if self.is_proved() {
            return Ok(());
        }
        let quick_bound = bound::lower_bound(network, &contraction.graph);
        self.lower_bound = self.lower_bound.max(quick_bound);
        self.search_locally(&contraction, outline, budget)
    }

    /// `outline` is the best walk with one-way edges taken as two-way, if a sweep found one.
    fn search_locally(
        &mut self,
        contraction: &Contraction,
        outline: Option<Vec<Leg>>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let network = self.network;
        let nearest_first = stops::nearest_first(network, budget)?;
        self.offer(nearest_first.clone());
        if !self.is_proved()
            && let Some(stops) = Stops::new(network, budget)?
        {
            for walk in [outline, nearest_first].iter().flatten() {
                self.offer(stops.improved(walk, budget)?);
            }
        }
        if let Some(walk) = self
            .walk
            .as_ref()
            .filter(|_| network.is_two_way() && !self.is_proved())
        {
            let mut multiplicities = euler::multiplicities(network, walk);
            let polished = windows::improve(contraction, &mut multiplicities, budget);
            self.offer(Some(euler::walk(network, multiplicities)));
            polished?;
        }
        Ok(())
    }
}
