//! The sweep's admissible heuristic: a lower bound on what the remaining links will cost, in halves of a unit.
//!
//! It solves a relaxation exactly, as a pattern database does: the degrees must come out right, but the walk
//! need not be connected. That is a T-join, which depends only on the parities of the frontier. So each
//! stage has a table by parity, filled from the last stage backwards. Degrees add up to an even number, so
//! the parities also tell whether the end of the walk is still to be placed.
//!
//! Part of the connectivity comes back through prices on junctions, as in Lagrangian relaxation. Each
//! crossing of a link gets a rebate of the prices at its ends, and each required junction pays its price
//! twice, since a connected walk must reach it and leave it.
//!
//! ```text
//!  (p) ---- cost - p - q ---- (q)      and 2p + 2q are added to the total
//! ```
//!
//! [Moats](super::moats) do the same for whole clusters. The tables hold their rebates, and each state its debt.
//!
//! Invariant: a real walk earns at least the rebates that it is charged for, so the sum never overestimates.

use arrayvec::ArrayVec;

use super::frontier::{END, Frontier, bit, slots};
use super::moats::{Moats, Passes};
use super::schedule::{MAX_SLOTS, Stage};
use super::step::Step;
use crate::solver::tour::routing::contraction::LinkGraph;

/// Anything from here up is impossible. All costs together stay below it.
pub(super) const IMPOSSIBLE: i32 = 1 << 29;
/// Room for this many saves most regrowth.
const USUAL_BYSTANDERS: usize = 128;

/// What is known after one stage.
#[derive(Clone, Copy, Default)]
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
    at_first: i32,
}

/// The entries of the table that holds just before a stage.
fn table_size(stage: &Stage) -> usize {
    1 << stage.taken.bit_width()
}

impl Heuristic {
    /// How many entries the tables have.
    pub fn size(stages: &[Stage]) -> usize {
        stages.iter().map(table_size).sum()
    }

    pub fn new(graph: &LinkGraph, steps: &[Step], moats: &Moats) -> Self {
        let prices = prices(graph, moats);
        let size: usize = steps.iter().map(|step| table_size(&step.stage)).sum();
        let mut tables = Vec::with_capacity(size + 1);
        tables.push(0);
        let mut stage_bounds = Vec::with_capacity(steps.len());
        let mut bound = StageBound::default();
        let mut has_odd_unopened = false;
        let mut bystanders = Bystanders([(); 2].map(|()| Vec::with_capacity(USUAL_BYSTANDERS)));
        for step in steps.iter().rev() {
            stage_bounds.push(bound);
            for occupant in &step.stage.closes {
                bound.prices[occupant.slot] = prices[occupant.node];
                bound.priced |= u64::from(prices[occupant.node] > 0) << (4 * occupant.slot);
            }
            for occupant in &step.stage.opens {
                let node = graph.junctions[occupant.node];
                bound.unopened += prices[occupant.node] * if node.odd { 1 } else { 2 };
                bound.has_unopened |= node.required;
                bound.priced &= !(1 << (4 * occupant.slot));
                has_odd_unopened ^= node.odd;
            }
            let after = std::mem::replace(&mut bound.table_start, tables.len());
            tables.resize(bound.table_start + table_size(&step.stage), IMPOSSIBLE);
            let (later, before) = tables.split_at_mut(bound.table_start);
            bystanders.list(&step.stage);
            let crossing = Crossing::new(graph, step, &prices, moats);
            crossing.fill(before, &later[after..], &bystanders, has_odd_unopened);
        }
        stage_bounds.reverse();
        Self {
            at_first: tables[bound.table_start] + bound.unopened,
            tables,
            stage_bounds,
        }
    }

    /// The bound before the first stage.
    pub fn at_first(&self) -> i32 {
        self.at_first
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tables[..]) + size_of_val(&self.stage_bounds[..])
    }

    /// The part of the bound that the parities alone give, for a frontier that has come through `stage`.
    #[inline]
    pub fn by_parity(&self, stage: usize) -> impl Fn(u16) -> i32 {
        let bound = &self.stage_bounds[stage];
        let table = &self.tables[bound.table_start..];
        let unopened = bound.unopened;
        move |parity| table[entry(parity)] + unopened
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

/// The place of some parities in a table.
fn entry(parity: u16) -> usize {
    usize::from(parity >> 1)
}

/// The parities of the slots that a stage does not touch, as entries: those with an even number wrong, and the rest.
struct Bystanders([Vec<u16>; 2]);

impl Bystanders {
    fn list(&mut self, stage: &Stage) {
        let [even, odd] = &mut self.0;
        even.clear();
        odd.clear();
        even.push(0);
        let mut left = stage.taken & !(1 << stage.slots[0] | 1 << stage.slots[1]);
        while left != 0 {
            let wrong = left.isolate_lowest_one();
            left ^= wrong;
            let evens = even.len();
            even.extend(odd.iter().map(|others| others | wrong));
            odd.extend(even[..evens].iter().map(|others| others | wrong));
        }
    }
}

/// One stage of the relaxation.
struct Crossing<'a> {
    step: &'a Step,
    /// The least cost, after rebates, for each change of parities.
    ways: ArrayVec<(u16, i32), 4>,
    /// For a walk that ends at either junction.
    ending_rebates: [i32; 2],
}

impl<'a> Crossing<'a> {
    fn new(graph: &LinkGraph, step: &'a Step, prices: &[i32], moats: &Moats) -> Self {
        let link = &graph.links[step.stage.link];
        let prices = link.ends.map(|end| prices[end]);
        let is_loop = link.ends[0] == link.ends[1];
        let mut ways: ArrayVec<(u16, i32), 4> = ArrayVec::new();
        for (traversal, choice) in link.traversals.iter().zip(&step.choices) {
            let crossings = if is_loop { 0 } else { traversal.crossings };
            let rebate = |end: usize| {
                let leaves_once = traversal.stops() && traversal.flips(end);
                prices[end] * i32::from(if leaves_once { 1 } else { crossings })
            };
            let cost = 2 * choice.cost - rebate(0) - rebate(1) - moats.worth(choice.passes);
            match ways.iter_mut().find(|known| known.0 == choice.flips) {
                Some(known) => known.1 = known.1.min(cost),
                None => ways.push((choice.flips, cost)),
            }
        }
        // A junction where the walk ends is not left again, so half its charge comes back.
        let ending_rebates = [0, 1]
            .map(|end| prices[end] + moats.worth(step.with_ending(Passes::default(), Some(end))));
        Self {
            step,
            ways,
            ending_rebates,
        }
    }

    /// Fills the table `before` the stage from the one `after` it. What the stage does depends only on its own
    /// two slots and on the end, so that is worked out once for all the `bystanders`.
    fn fill(&self, before: &mut [i32], after: &[i32], bystanders: &Bystanders, is_odd: bool) {
        let stage = &self.step.stage;
        let bits = stage.slots.map(bit);
        let own = (bits[0] | bits[1]) & stage.taken << 1;
        let subsets = std::iter::successors(Some(own), |set| Some(set.checked_sub(1)? & own));
        for wrong in subsets {
            let is_odd = is_odd ^ wrong.is_power_of_two();
            for (others, has_end) in bystanders.0.iter().zip([is_odd, !is_odd]) {
                let entered = self.step.enter(wrong | (u16::from(has_end) * END));
                for &(flips, cost) in &self.ways {
                    let crossed = entered ^ flips;
                    let is_open = has_end || flips & END == 0;
                    let Some(left) = self.step.leave(crossed).filter(|_| is_open) else {
                        continue;
                    };
                    let ending = self.step.ending(crossed ^ left);
                    let cost = cost - ending.map_or(0, |end| self.ending_rebates[end]);
                    let before = &mut before[entry(wrong)..];
                    let after = &after[entry(left)..];
                    for other in others.iter().copied().map(usize::from) {
                        before[other] = before[other].min(after[other] + cost);
                    }
                }
            }
        }
    }
}

/// The highest prices under which crossing a link is still no cheaper than not crossing it.
fn prices(graph: &LinkGraph, moats: &Moats) -> Vec<i32> {
    // A lone required node need not be reached from anywhere.
    let is_priced = graph.junctions.iter().filter(|node| node.required).count() > 1;
    // One inside a moat is paid for by that.
    let pays = |node: usize| graph.junctions[node].required && moats.around(node) == 0;
    let most = |node| {
        if is_priced && pays(node) {
            IMPOSSIBLE
        } else {
            0
        }
    };
    let mut prices: Vec<i32> = (0..graph.junctions.len()).map(most).collect();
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
        let across = moats.around(link.ends[0]) ^ moats.around(link.ends[1]);
        let spare = spare - i64::from(moats.worth(Passes::default().and(across)));
        let payers = link.ends.iter().filter(|&&end| pays(end)).count().max(1);
        link.ends
            .iter()
            .for_each(|&end| prices[end] = prices[end].min(spare as i32 / payers as i32));
    }
    prices
}
