//! Draws one of several equally short walks, so that a batch of games does not rest on the luck of one.
//!
//! Walks tie in two ways. They may use other edges: a little noise is added to each traversal's cost, too
//! little in all to outweigh one unit, and the [sweep](super::sweep) finds the cheapest again. Or they may
//! use the same edges in another order, which [`euler::shuffle`] draws.
//!
//! The noise is on links, not on edges, so two models of one maze draw from the same walks alike.

use super::contraction::Contraction;
use super::{BEAM_GROWTH, FIRST_BEAM, SMALL_GRAPH, SMALL_GRAPH_STATES, WORK_PER_EDGE};
use super::{Leg, Network, euler, stops, usual_sweep};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};

/// The noise on a traversal is below this.
const NOISE: usize = 16;

/// A walk that costs no more than `walk`. If the budget runs out, it has the same edges.
pub(in crate::solver::tour) fn draw(
    network: &Network,
    walk: &[Leg],
    dice: &mut Dice,
    budget: &mut Budget,
) -> Vec<Leg> {
    let other = over_other_edges(network, walk, dice, budget).ok().flatten();
    let mut drawn = other.unwrap_or_else(|| walk.to_vec());
    euler::shuffle(network, &mut drawn, dice);
    drawn
}

fn over_other_edges(
    network: &Network,
    walk: &[Leg],
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<Option<Vec<Leg>>, Exhausted> {
    let Some(cost) = network.cost_of(walk) else {
        return Ok(None);
    };
    if !network.is_two_way() || stops::are_few(network) {
        return Ok(None);
    }
    budget.spend(WORK_PER_EDGE * network.edges.len())?;
    let mut contraction = Contraction::with_ties(network, Some(dice));
    let links = &mut contraction.graph.links;
    let link_count = links.len();
    let unit = (NOISE * link_count) as i64;
    // Larger costs than this are no maze's, and would not fit when scaled.
    if link_count > SMALL_GRAPH || contraction.costs.iter().any(|&cost| cost > u16::MAX.into()) {
        return Ok(None);
    }
    for traversal in links.iter_mut().flat_map(|link| &mut link.traversals) {
        // A link that is left alone stays free, which the sweep relies on.
        if traversal.at_ends != [0, 0] {
            traversal.cost = traversal.cost * unit + dice.below(NOISE) as i64;
        }
    }
    let Some(mut sweep) = usual_sweep(&contraction.graph, budget)? else {
        return Ok(None);
    };
    sweep.beat((cost + 1) * unit);
    let mut beam = FIRST_BEAM;
    while !sweep.is_settled() && beam * link_count <= SMALL_GRAPH_STATES {
        // Any walk within the bound will do, so there is nothing to prove.
        if let Some(traversals) = sweep.run(beam, budget)? {
            return Ok(Some(euler::walk(
                network,
                contraction.multiplicities(&traversals),
            )));
        }
        beam *= BEAM_GROWTH;
    }
    Ok(None)
}
