//! The general routing problem, with a free end: the shortest walk from a start through some required
//! nodes and edges. With nodes alone it is the Steiner travelling salesman's path, and with edges alone
//! the rural postman's. It is NP-hard, but easy on a graph that is narrow, as mazes are.
//!
//! ```text
//! network ---> links ---> order of links ---> a traversal of each ---> walk
//!      contraction   sweep::schedule       sweep                 euler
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
//!    on the frontier have the same completions, so only the cheaper is kept.
//! 4. A partial choice is also dropped if its cost plus an admissible heuristic cannot beat the best
//!    walk so far. That loses nothing either.
//! 5. The rest are expanded best first, as in A*. So the least cost plus heuristic among those that are left
//!    is a lower bound. When that reaches the cost of the best walk, the walk is optimal. If that takes too
//!    many states, beams of growing width take over, which bound the optimum by what they drop.
//!
//! # Graphs too wide for that
//!
//! A walk is connected and has the right degrees. Either alone can be had exactly in polynomial time, by
//! [`spanning`] and by [`parity`], and each is a lower bound. The traversals with the right degrees are
//! connected to make a walk. That is improved in the large as an order of [`runs`], by [`lin_kernighan`], and
//! then in [`windows`]. When a proof is wanted, prices on [`cuts`] join the two bounds into one that is nearly
//! tight. With few requirements, or with one-way edges, the walk is found as an order of [`stops`].

mod contraction;
mod cuts;
mod distances;
mod euler;
mod incumbent;
mod lin_kernighan;
mod matching;
mod network;
mod parity;
mod runs;
mod spanning;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

pub(super) use network::{Edge, Leg, Network, NodeId};

use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use contraction::{Contraction, LinkGraph};
use incumbent::Incumbent;
use stops::Stops;
use sweep::{MAX_SLOTS, Sweep};

/// The most states of a best-first search. A graph that needs more gets beams.
const BEST_FIRST_STATES: usize = 30_000;
/// The states that the first of those keeps at each link. Each later one keeps `BEAM_GROWTH` times as many.
const FIRST_BEAM: usize = 25;
const BEAM_GROWTH: usize = 5;
/// The same for a sweep that runs only once.
const ROUGH_BEAM: usize = 16;
/// A graph with no more links is worth a try at a proof, even when none is asked for.
const SMALL_GRAPH: usize = 200;
/// With more edges the simplest walks come first, since they may meet their bound, as in a room full of pills.
const LARGE_NETWORK: usize = 10_000;
/// The most states of one sweep over a small graph.
const SMALL_GRAPH_STATES: usize = 400_000;
/// The most entries of the heuristic's tables: in all, and for each link of a large graph.
const MAX_TABLE: usize = 4 << 20;
const TABLE_PER_LINK: usize = 256;
/// A walk that is over the bound by no more than one part in this many is only polished.
const NEARLY_OPTIMAL: i64 = 200;
/// Within one part in this many, the walk is right in the large, and windows do more for it than a new order.
const WELL_ORDERED: i64 = 33;
/// When there is time: the junctions in a window for each pass over the graph, and how many times the usual
/// work goes into a new order, before the bound and after it.
const THOROUGH_WINDOWS: [usize; 8] = [24, 36, 44, 52, 40, 60, 48, 70];
const REORDER_EFFORTS: [u64; 2] = [5, 100];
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
///
/// With `dice`, it is drawn from among equally short walks, so that a batch of games does not rest on the luck
/// of one. Those may use other edges, which the contraction and the sweep draw, or the same in another order.
pub(super) fn route(
    network: &Network,
    mut dice: Option<Dice>,
    budget: &mut Budget,
) -> Result<Option<Tour>, Exhausted> {
    let mut best = Incumbent::new(network);
    let improved = improve(network, &mut best, dice.as_mut(), budget);
    let Some(mut walk) = best.walk else {
        return improved.map(|()| None);
    };
    if let Some(dice) = &mut dice {
        euler::shuffle(network, &mut walk, dice);
    }
    Ok(Some(Tour {
        walk,
        lower_bound: best.lower_bound.min(best.cost),
    }))
}

fn improve(
    network: &Network,
    best: &mut Incumbent,
    dice: Option<&mut Dice>,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    if stops::are_few(network) {
        if let Some(stops) = Stops::new(network, budget)? {
            best.offer(stops.best_walk(budget)?);
        }
        best.lower_bound = best.cost;
        return Ok(());
    }
    // From here one-way edges count as two-way, which gives a bound and a good order of stops.
    budget.spend(WORK_PER_EDGE * network.edges.len())?;
    budget.fits(BYTES_PER_EDGE * network.edges.len())?;
    let is_large = network.edges.len() > LARGE_NETWORK;
    let mut nearest_first = None;
    if is_large {
        nearest_first = best.span(budget)?;
        if best.is_proved() {
            return Ok(());
        }
    }
    let contraction = Contraction::with_ties(network, dice);
    let mut outline = None;
    if let Some(mut sweep) = usual_sweep(&contraction.graph, budget)? {
        if contraction.graph.links.len() <= SMALL_GRAPH {
            let found = sweep.search(BEST_FIRST_STATES, budget)?;
            outline = best.take_from(&sweep, found, &contraction);
        }
        for beam in beams(&contraction.graph) {
            if !sweep.is_settled() {
                let found = sweep.run(beam, budget)?;
                let found = best.take_from(&sweep, found, &contraction);
                outline = found.or(outline);
            }
        }
    }
    if best.is_proved() {
        return Ok(());
    }
    if !is_large {
        nearest_first = best.span(budget)?;
    }
    let mut relaxed = None;
    if !best.is_within(NEARLY_OPTIMAL) {
        relaxed = best.join(&contraction, budget)?;
    }
    if best.is_proved() {
        return Ok(());
    }
    if !network.is_two_way() {
        return best.order_stops([outline, nearest_first], budget);
    }
    if !best.is_within(WELL_ORDERED) {
        best.reorder(&contraction, 1, budget)?;
    }
    best.polish(&contraction, relaxed, budget)
}

/// The beams of the usual sweeps. A large graph gets only one.
fn beams(graph: &LinkGraph) -> impl Iterator<Item = usize> {
    let (first, last) = match graph.links.len() {
        links @ 1..=SMALL_GRAPH => (FIRST_BEAM, SMALL_GRAPH_STATES / links),
        _ => (ROUGH_BEAM, ROUGH_BEAM),
    };
    let wider = std::iter::successors(Some(first), |beam| Some(beam * BEAM_GROWTH));
    wider.take_while(move |&beam| beam <= last)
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
            && let Some(traversals) = sweep.run(ROUGH_BEAM, budget)?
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

/// A step towards a proof.
#[derive(Clone, Copy)]
enum Step {
    Reorder(u64),
    PriceCuts,
    Windows(usize),
    /// One run of the sweep, if the network is narrow enough. Each has a wider beam than the last.
    Sweep,
}

/// Shortens a tour and raises its bound until they meet, or no method is left.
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
    let mut best = Incumbent::new(network);
    best.offer(Some(tour.walk.clone()));
    best.lower_bound = tour.lower_bound;
    let mut sweep = Sweep::new(&contraction.graph, MAX_SLOTS, MAX_TABLE, budget)?;
    let mut beam = ROUGH_BEAM.max(SMALL_GRAPH_STATES / contraction.graph.links.len().max(1));
    let last_steps = match sweep {
        Some(_) => std::iter::repeat_n(Step::Sweep, usize::MAX),
        None => std::iter::repeat_n(Step::Reorder(REORDER_EFFORTS[1]), 1),
    };
    let first_steps = [Step::Reorder(REORDER_EFFORTS[0]), Step::PriceCuts];
    let steps = first_steps
        .into_iter()
        .chain(THOROUGH_WINDOWS.map(Step::Windows));
    for step in steps.chain(last_steps) {
        if best.is_proved() {
            break;
        }
        let known = best.cost;
        let outcome = match (step, &mut sweep) {
            (Step::Reorder(effort), _) => best.reorder(&contraction, effort, budget),
            (Step::PriceCuts, _) => best.price_cuts(&contraction, budget),
            (Step::Windows(size), _) => best.in_windows(&contraction, |windows| {
                windows.pass(size, |_, _| true, u64::MAX, budget)
            }),
            (Step::Sweep, Some(sweep)) if !sweep.is_settled() => {
                sweep.beat(known);
                let found = sweep.run(beam, budget);
                beam = beam.saturating_mul(BEAM_GROWTH);
                found.map(|found| drop(best.take_from(sweep, found, &contraction)))
            }
            (Step::Sweep, _) => break,
        };
        tour.lower_bound = best.lower_bound;
        if let Some(walk) = best.walk.as_ref().filter(|_| best.cost < known) {
            tour.walk.clone_from(walk);
            if !goes_on(walk) {
                break;
            }
        }
        outcome?;
    }
    Ok(())
}
