//! A lower bound on what the remaining links will cost, in halves of a unit.
//!
//! Its core is exact for the degrees and ignores whether the walk hangs together: a table over the
//! parities of the frontier, filled backwards. Part of what it ignores comes back through prices: a
//! required node must be reached and left, so it pays its price twice, and links are that much cheaper.

use super::frontier::{END, Frontier, bit};
use super::links::{Link, Puzzle, Way};
use super::schedule::{MAX_SLOTS, Stage};

/// Anything from here up is impossible. All costs together stay below it.
pub(super) const IMPOSSIBLE: i32 = 1 << 29;

/// What is known after one stage.
#[derive(Default)]
struct Outlook {
    table_start: usize,
    /// The prices that nodes not yet in the frontier will pay.
    unopened: i32,
    has_unopened: bool,
    prices: [i32; MAX_SLOTS],
    /// How many slots need a look: none if all prices are 0.
    priced_slots: usize,
}

pub(super) struct Estimate {
    tables: Vec<i32>,
    outlooks: Vec<Outlook>,
}

/// The parity bits that a way changes.
pub(super) fn flips(way: &Way, slots: [usize; 2]) -> u16 {
    let at = |end: usize| if way.flips(end) { bit(slots[end]) } else { 0 };
    at(0) ^ at(1) ^ if way.stops() { END } else { 0 }
}

impl Estimate {
    /// How many entries the tables have.
    pub fn size(stages: &[Stage]) -> usize {
        stages.iter().map(|stage| 2 << stage.width).sum()
    }

    pub fn new(puzzle: &Puzzle, stages: &[Stage]) -> Self {
        let prices = prices(puzzle);
        let mut estimate = Self {
            tables: Vec::with_capacity(Self::size(stages)),
            outlooks: Vec::new(),
        };
        let (mut unopened, mut has_unopened, mut seated) = (0, false, [0; MAX_SLOTS]);
        // The cost from just before the next stage, by parity.
        let (mut later, mut closed) = (vec![0], Vec::new());
        for stage in stages.iter().rev() {
            later.resize(2 << stage.width, IMPOSSIBLE);
            let priced_slots = seated
                .iter()
                .rposition(|&price| price > 0)
                .map_or(0, |_| stage.width);
            estimate.outlooks.push(Outlook {
                table_start: estimate.tables.len(),
                unopened,
                has_unopened,
                prices: seated,
                priced_slots,
            });
            estimate.tables.extend(&later);

            for seat in &stage.closes {
                seated[seat.slot] = prices[seat.node];
                let wrong = usize::from(bit(seat.slot));
                for parity in (0..later.len()).filter(|parity| parity & wrong != 0) {
                    let can_end =
                        puzzle.nodes[seat.node].required && parity & usize::from(END) != 0;
                    later[parity] = if can_end {
                        later[parity ^ wrong ^ usize::from(END)] - prices[seat.node]
                    } else {
                        IMPOSSIBLE
                    };
                }
            }
            std::mem::swap(&mut later, &mut closed);
            cross(
                &puzzle.links[stage.link],
                stage.slots,
                &prices,
                &closed,
                &mut later,
            );
            for seat in &stage.opens {
                let node = puzzle.nodes[seat.node];
                unopened += prices[seat.node] * if node.odd { 1 } else { 2 };
                (has_unopened, seated[seat.slot]) = (has_unopened || node.required, 0);
                let wrong = usize::from(bit(seat.slot));
                for parity in (0..later.len()).filter(|parity| node.odd && parity & wrong == 0) {
                    later[parity] = later[parity | wrong];
                }
            }
        }
        estimate.outlooks.reverse();
        estimate
    }

    /// The bound for a frontier that has come through `stage`.
    pub fn after(&self, stage: usize, frontier: Frontier) -> i32 {
        let outlook = &self.outlooks[stage];
        let mut total =
            self.tables[outlook.table_start + usize::from(frontier.parity)] + outlook.unopened;
        if outlook.priced_slots == 0 {
            return total;
        }
        // A component whose degrees are all right must still be reached and left.
        let mut cheapest = [0; MAX_SLOTS + 1];
        let mut components = 0;
        for slot in 0..outlook.priced_slots {
            let (label, price) = (frontier.label(slot) as usize, outlook.prices[slot]);
            let is_wrong = frontier.parity & bit(slot) != 0;
            total += if is_wrong { price } else { 0 };
            let own = if is_wrong { 0 } else { price };
            cheapest[label] = if label == slot + 1 {
                own
            } else {
                cheapest[label].min(own)
            };
            components += usize::from(label == slot + 1);
        }
        if components > 1 || outlook.has_unopened {
            total + 2 * cheapest[1..].iter().sum::<i32>()
        } else {
            total
        }
    }
}

/// Fills `before` with the best way through a link to each parity of `after`.
fn cross(link: &Link, slots: [usize; 2], prices: &[i32], after: &[i32], before: &mut Vec<i32>) {
    before.clear();
    before.resize(after.len(), IMPOSSIBLE);
    let mut best: arrayvec::ArrayVec<(u16, i32), 4> = arrayvec::ArrayVec::new();
    for way in &link.ways {
        let crossings = if slots[0] == slots[1] {
            0
        } else {
            i32::from(way.crossings)
        };
        let rebate = |end: usize| {
            prices[link.ends[end]]
                * if way.stops() && way.flips(end) {
                    1
                } else {
                    crossings
                }
        };
        let (flips, cost) = (
            flips(way, slots),
            2 * way.cost as i32 - rebate(0) - rebate(1),
        );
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
                (*placed, *unplaced) = (
                    (*placed).min(next[0] + cost),
                    (*unplaced).min(next[1] + cost),
                );
            } else {
                *unplaced = (*unplaced).min(next[0] + cost);
            }
        }
    }
}

/// The highest prices under which crossing a link is still no cheaper than not crossing it.
fn prices(puzzle: &Puzzle) -> Vec<i32> {
    // A lone required node need not be reached from anywhere.
    let is_priced = puzzle.nodes.iter().filter(|node| node.required).count() > 1;
    let mut prices: Vec<i32> = puzzle
        .nodes
        .iter()
        .map(|node| {
            if is_priced && node.required {
                IMPOSSIBLE
            } else {
                0
            }
        })
        .collect();
    for link in puzzle
        .links
        .iter()
        .filter(|link| link.ends[0] != link.ends[1])
    {
        let least = link
            .ways
            .iter()
            .filter(|way| !way.stops())
            .map(|way| way.cost)
            .min()
            .unwrap_or(0);
        let crossing = link.ways.iter().filter(|way| way.crossings > 0);
        let spare = crossing
            .map(|way| 2 * (way.cost - least) / i64::from(way.crossings))
            .min()
            .unwrap_or(0);
        let payers = link
            .ends
            .iter()
            .filter(|&&end| puzzle.nodes[end].required)
            .count()
            .max(1);
        link.ends
            .iter()
            .for_each(|&end| prices[end] = prices[end].min(spare as i32 / payers as i32));
    }
    prices
}
