//! The sweep's admissible heuristic: a lower bound on what the remaining links will cost, in halves of a unit.
//!
//! It solves a relaxation exactly, as a pattern database does: the degrees must come out right, but the walk
//! need not be connected. That is a T-join, which depends only on the parities of the frontier. So each
//! stage has a table by parity, filled from the last stage backwards.
//!
//! Part of the connectivity comes back through prices on junctions, as in Lagrangian relaxation. Each
//! crossing of a link gets a rebate of the prices at its ends, and each required junction pays its price
//! twice, since a connected walk must reach it and leave it.
//!
//! ```text
//!  (p) ---- cost - p - q ---- (q)      and 2p + 2q are added to the total
//! ```
//!
//! Invariant: a real walk earns at least the rebates that it is charged for, so the sum never overestimates.

use super::contraction::{Link, LinkGraph, Traversal};
use super::frontier::{END, Frontier, bit, slots};
use super::schedule::{MAX_SLOTS, Stage};

/// Anything from here up is impossible. All costs together stay below it.
pub(super) const IMPOSSIBLE: i32 = 1 << 29;

/// What is known after one stage.
#[derive(Default)]
struct StageBound {
    table_start: usize,
    /// The prices that nodes not yet in the frontier will pay.
    unopened: i32,
    has_unopened: bool,
    prices: [i32; MAX_SLOTS + 1],
    /// The slots whose price is not 0, with four bits for each.
    priced: u64,
}

pub(super) struct Heuristic {
    tables: Vec<i32>,
    stage_bounds: Vec<StageBound>,
}

/// The parity bits that a way changes.
pub(super) fn flips(traversal: &Traversal, slots: [usize; 2]) -> u16 {
    let at = |end: usize| {
        if traversal.flips(end) {
            bit(slots[end])
        } else {
            0
        }
    };
    at(0) ^ at(1) ^ if traversal.stops() { END } else { 0 }
}

impl Heuristic {
    /// How many entries the tables have.
    pub fn size(stages: &[Stage]) -> usize {
        stages.iter().map(|stage| 2 << stage.width).sum()
    }

    pub fn new(graph: &LinkGraph, stages: &[Stage]) -> Self {
        let prices = prices(graph);
        let mut heuristic = Self {
            tables: Vec::with_capacity(Self::size(stages)),
            stage_bounds: Vec::new(),
        };
        let mut unopened = 0;
        let mut has_unopened = false;
        let mut slot_prices = [0; MAX_SLOTS + 1];
        let mut priced = 0;
        // The cost from just before the next stage, by parity.
        let mut later = vec![0];
        let mut closed = Vec::new();
        for stage in stages.iter().rev() {
            later.resize(2 << stage.width, IMPOSSIBLE);
            heuristic.stage_bounds.push(StageBound {
                table_start: heuristic.tables.len(),
                unopened,
                has_unopened,
                prices: slot_prices,
                priced,
            });
            heuristic.tables.extend(&later);

            for occupant in &stage.closes {
                slot_prices[occupant.slot] = prices[occupant.node];
                priced |= u64::from(prices[occupant.node] > 0) << (4 * occupant.slot);
                let wrong = usize::from(bit(occupant.slot));
                let can_end = graph.junctions[occupant.node].required;
                for block in later.chunks_exact_mut(2 * wrong) {
                    let (right, wrong) = block.as_chunks_mut::<2>().0.split_at_mut(wrong / 2);
                    for ([placed, _], wrong) in right.iter().zip(wrong) {
                        let ending = placed - prices[occupant.node];
                        *wrong = [IMPOSSIBLE, if can_end { ending } else { IMPOSSIBLE }];
                    }
                }
            }
            std::mem::swap(&mut later, &mut closed);
            cross(
                &graph.links[stage.link],
                stage.slots,
                &prices,
                &closed,
                &mut later,
            );
            for occupant in &stage.opens {
                let node = graph.junctions[occupant.node];
                unopened += prices[occupant.node] * if node.odd { 1 } else { 2 };
                has_unopened |= node.required;
                priced &= !(1 << (4 * occupant.slot));
                let wrong = usize::from(bit(occupant.slot));
                for parity in (0..later.len()).filter(|parity| node.odd && parity & wrong == 0) {
                    later[parity] = later[parity | wrong];
                }
            }
        }
        heuristic.stage_bounds.reverse();
        heuristic
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tables[..]) + size_of_val(&self.stage_bounds[..])
    }

    /// The part of the bound that the parities alone give, for a frontier that has come through `stage`.
    #[inline]
    pub fn by_parity(&self, stage: usize, parity: u16) -> i32 {
        let bound = &self.stage_bounds[stage];
        self.tables[bound.table_start + usize::from(parity)] + bound.unopened
    }

    /// The rest of the bound: the prices that the frontier's junctions will pay.
    #[inline]
    pub fn by_prices(&self, stage: usize, frontier: Frontier) -> i32 {
        let bound = &self.stage_bounds[stage];
        if bound.priced == 0 {
            return 0;
        }
        let prices = |set: u64| slots(set).map(|slot| bound.prices[slot]);
        let wrong = frontier.wrong();
        // A component whose degrees are all right must still be reached and left.
        let mut visits = 0;
        let mut components = 0;
        for members in frontier.components() {
            components += 1;
            if members & (wrong | !bound.priced) == 0 {
                visits += 2 * prices(members).min().unwrap_or(0);
            }
        }
        let is_alone = components <= 1 && !bound.has_unopened;
        prices(wrong & bound.priced).sum::<i32>() + if is_alone { 0 } else { visits }
    }
}

/// Fills `before` with the best way through a link to each parity of `after`.
fn cross(link: &Link, slots: [usize; 2], prices: &[i32], after: &[i32], before: &mut Vec<i32>) {
    before.clear();
    before.resize(after.len(), IMPOSSIBLE);
    let mut best: arrayvec::ArrayVec<(u16, i32), 4> = arrayvec::ArrayVec::new();
    for traversal in &link.traversals {
        let crossings = if slots[0] == slots[1] {
            0
        } else {
            i32::from(traversal.crossings)
        };
        let rebate = |end: usize| {
            prices[link.ends[end]]
                * if traversal.stops() && traversal.flips(end) {
                    1
                } else {
                    crossings
                }
        };
        let flips = flips(traversal, slots);
        let cost = 2 * traversal.cost as i32 - rebate(0) - rebate(1);
        match best.iter_mut().find(|known| known.0 == flips) {
            Some(known) => known.1 = known.1.min(cost),
            None => best.push((flips, cost)),
        }
    }
    // Entries come in pairs: with the end placed, and with the end still to place.
    let after = after.as_chunks::<2>().0;
    for (flips, cost) in best {
        for (index, [placed, unplaced]) in before.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let next = after[index ^ usize::from(flips >> 1)];
            if flips & END == 0 {
                *placed = (*placed).min(next[0] + cost);
                *unplaced = (*unplaced).min(next[1] + cost);
            } else {
                *unplaced = (*unplaced).min(next[0] + cost);
            }
        }
    }
}

/// The highest prices under which crossing a link is still no cheaper than not crossing it.
fn prices(graph: &LinkGraph) -> Vec<i32> {
    // A lone required node need not be reached from anywhere.
    let is_priced = graph.junctions.iter().filter(|node| node.required).count() > 1;
    let mut prices: Vec<i32> = graph
        .junctions
        .iter()
        .map(|node| {
            if is_priced && node.required {
                IMPOSSIBLE
            } else {
                0
            }
        })
        .collect();
    for link in graph
        .links
        .iter()
        .filter(|link| link.ends[0] != link.ends[1])
    {
        let least = link
            .traversals
            .iter()
            .filter(|traversal| !traversal.stops())
            .map(|traversal| traversal.cost)
            .min()
            .unwrap_or(0);
        let crossing = link
            .traversals
            .iter()
            .filter(|traversal| traversal.crossings > 0);
        let spare = crossing
            .map(|traversal| 2 * (traversal.cost - least) / i64::from(traversal.crossings))
            .min()
            .unwrap_or(0);
        let payers = link
            .ends
            .iter()
            .filter(|&&end| graph.junctions[end].required)
            .count()
            .max(1);
        link.ends
            .iter()
            .for_each(|&end| prices[end] = prices[end].min(spare as i32 / payers as i32));
    }
    prices
}
