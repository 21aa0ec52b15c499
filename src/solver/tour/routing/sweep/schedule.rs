//! A path decomposition: an order of the links in which few junctions are half done at any time. Those
//! junctions are the frontier, and each has a slot in it from its first link to its last.
//!
//! ```text
//! a --0-- b      link      0      1      2      3
//! |1      |2     opens     a, b   c      d
//! c --3-- d      closes           a      b      c, d      three slots are enough
//! ```
//!
//! The sweep's time grows exponentially with the number of slots, and the best order is NP-hard to find. So
//! orders are grown greedily from several first junctions, and the one with the fewest estimated states wins.
//! Any order gives the same optimum.

use arrayvec::ArrayVec;

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;
use crate::solver::tour::routing::contraction::LinkGraph;

/// A frontier names its components in four bits, of which 0 means an unused node.
pub const MAX_SLOTS: usize = 15;
/// About how many times more states a frontier has for each further slot.
const GROWTH: f64 = 3.0;
const STATES_BY_WIDTH: [f64; MAX_SLOTS + 1] = {
    let mut states = [1.0; MAX_SLOTS + 1];
    let mut slots = 1;
    while slots <= MAX_SLOTS {
        states[slots] = GROWTH * states[slots - 1];
        slots += 1;
    }
    states
};
/// The most orders that are tried.
const MAX_TRIES: usize = 64;
/// A large graph gets fewer tries: no more than would place this many junctions.
const MAX_PLACEMENTS: usize = 1 << 18;
/// The same while no order has been narrow enough.
const MAX_FRUITLESS_PLACEMENTS: usize = 1 << 10;
/// More junctions beside the frontier mean a hub, where choosing among them would take quadratic time.
const MAX_CANDIDATES: usize = 128;
const WORK_PER_CANDIDATE: usize = 3;
/// Placing one junction in one order takes about as long as this many estimated states of a sweep.
const STATES_PER_PLACEMENT: usize = 256;
/// Steps of this size spread the first junctions evenly, however many are tried.
const GOLDEN_RATIO: f64 = 0.618_034;

/// A junction in its slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occupant {
    pub slot: usize,
    pub node: usize,
}

/// The handling of one link.
#[derive(Debug)]
pub(super) struct Stage {
    pub link: usize,
    pub slots: [usize; 2],
    /// The nodes that have their first link here, and those that have their last.
    pub opens: ArrayVec<Occupant, 2>,
    pub closes: ArrayVec<Occupant, 2>,
    /// A bit for each slot that is taken before this stage.
    pub taken: u16,
}

/// `None` if no order was found that needs at most `max_slots`.
pub(super) fn stages(
    graph: &LinkGraph,
    max_slots: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Stage>>, Exhausted> {
    let incidence = graph.incidence();
    let count = graph.junctions.len();
    let mut best = None;
    let mut best_states = f64::INFINITY;
    for attempt in 0..MAX_TRIES.min(2 * count) {
        // Looking for an order should not take longer than sweeping it.
        if best_states < (attempt * count * STATES_PER_PLACEMENT) as f64
            || attempt * count > MAX_PLACEMENTS
            || best.is_none() && attempt > 1 && attempt * count > MAX_FRUITLESS_PLACEMENTS
        {
            break;
        }

        let first = ((attempt / 2) as f64 * GOLDEN_RATIO).fract() * count as f64;
        if let Some((order, states)) = grow(
            &incidence,
            first as usize,
            attempt % 2 == 1,
            max_slots,
            best_states,
            budget,
        )? {
            best = Some(order);
            best_states = states;
        }
    }
    Ok(best.map(|mut order| {
        put_optional_first(graph, &mut order);
        assign_slots(graph, &incidence, &order)
    }))
}

/// Reverses an order, which leaves it as narrow, if its optional junctions come late. The heuristic falls short
/// mostly there. While they are still to come, many states seem better than they are.
fn put_optional_first(graph: &LinkGraph, order: &mut [usize]) {
    let optional_ends = |link: usize| {
        let ends = graph.links[link].ends.iter();
        ends.filter(|&&end| !graph.junctions[end].required).count()
    };
    let (mut from_first, mut from_last) = (0, 0);
    for (place, &link) in order.iter().enumerate() {
        from_first += optional_ends(link) * place;
        from_last += optional_ends(link) * (order.len() - 1 - place);
    }
    if from_last < from_first {
        order.reverse();
    }
}

/// What is known of a node while an order grows.
#[derive(Default)]
struct Progress {
    links_left: usize,
    is_placed: bool,
    /// It is placed and has one link left.
    is_nearly_done: bool,
    /// Its links to placed nodes, and how many of those are the last links there.
    joined: i64,
    finishes: i64,
}

impl Progress {
    /// How much wider the frontier gets if it is placed, and then how many more links are open. The two are one
    /// number, which is quicker to compare than a pair.
    fn score(&self) -> i64 {
        let ahead = self.links_left as i64 - self.joined;
        ((i64::from(ahead > 0) - self.finishes) << 32) + ahead - self.joined
    }
}

/// Adds nodes one at a time, each time the one that leaves the smallest frontier. Gives the order of the links.
fn grow(
    incidence: &Rows<(usize, usize)>,
    first: usize,
    prefer_recent: bool,
    max_slots: usize,
    to_beat: f64,
    budget: &mut Budget,
) -> Result<Option<(Vec<usize>, f64)>, Exhausted> {
    budget.spend(incidence.len())?;
    let progress = |links: &[_]| Progress {
        links_left: links.len(),
        ..Progress::default()
    };
    let mut nodes: Vec<Progress> = incidence.iter().map(progress).collect();
    let mut candidates = Vec::with_capacity(MAX_CANDIDATES);
    let mut order = Vec::with_capacity(incidence.items().len());
    let mut behind = Vec::new();
    let mut width = 0;
    let mut states = 0.0;
    candidates.push(first);
    while !candidates.is_empty() {
        let score = |&(_, &node): &(usize, &usize)| nodes[node].score();
        let numbered = candidates.iter().enumerate();
        let best = match prefer_recent {
            true => numbered.rev().min_by_key(score),
            false => numbered.min_by_key(score),
        };
        let node = candidates.remove(best.map_or(0, |(index, _)| index));
        budget.spend(WORK_PER_CANDIDATE * (1 + candidates.len()) + incidence[node].len())?;
        nodes[node].is_placed = true;
        width += 1;
        if width > max_slots || states >= to_beat || candidates.len() > MAX_CANDIDATES {
            return Ok(None);
        }
        behind.clear();
        for &(link, other) in &incidence[node] {
            if nodes[other].is_placed {
                behind.push((link, other));
            } else {
                candidates.extend((nodes[other].joined == 0).then_some(other));
                nodes[other].joined += 1;
            }
        }
        // Links that finish a node come first, so that its slot is free sooner.
        behind.sort_by_key(|&(_, other)| nodes[other].links_left);
        for &(link, other) in &behind {
            order.push(link);
            states += STATES_BY_WIDTH[width];
            nodes[node].links_left -= 1;
            nodes[other].links_left -= usize::from(other != node);
            width -= usize::from(other != node && nodes[other].links_left == 0);
        }
        width -= usize::from(nodes[node].links_left == 0);
        for touched in behind.iter().map(|&(_, other)| other).chain([node]) {
            let mut others = incidence[touched].iter().map(|&(_, other)| other);
            if nodes[touched].links_left == 1
                && !std::mem::replace(&mut nodes[touched].is_nearly_done, true)
                && let Some(last) = others.find(|&other| !nodes[other].is_placed)
            {
                nodes[last].finishes += 1;
            }
        }
    }
    Ok((states < to_beat).then_some((order, states)))
}

/// Gives each junction the lowest slot that is free at its first link.
fn assign_slots(
    graph: &LinkGraph,
    incidence: &Rows<(usize, usize)>,
    order: &[usize],
) -> Vec<Stage> {
    let mut links_left: Vec<usize> = (0..incidence.len())
        .map(|node| incidence[node].len())
        .collect();
    let mut slot_of = vec![None; graph.junctions.len()];
    let mut taken = 0_u16;
    let stage = |&link: &usize| {
        let ends = graph.links[link].ends;
        let taken_before = taken;
        let mut opens = ArrayVec::new();
        let mut closes = ArrayVec::new();
        let slots = ends.map(|node| {
            *slot_of[node].get_or_insert_with(|| {
                let slot = taken.trailing_ones() as usize;
                taken |= 1 << slot;
                opens.push(Occupant { slot, node });
                slot
            })
        });
        for (node, slot) in ends
            .into_iter()
            .zip(slots)
            .take(if ends[0] == ends[1] { 1 } else { 2 })
        {
            links_left[node] -= 1;
            if links_left[node] == 0 {
                taken &= !(1 << slot);
                closes.push(Occupant { slot, node });
            }
        }
        Stage {
            link,
            slots,
            opens,
            closes,
            taken: taken_before,
        }
    };
    order.iter().map(stage).collect()
}
