//! One move of Lin and Kernighan: a chain of exchanges.
//!
//! It opens one gap, and joins its loose port to a near one, which opens the gap there. Each such exchange
//! reverses a part of the order. The chain goes on while it has opened more than it has closed, and is cut
//! back to the exchange after which closing the last gap saves most.
//!
//! ```text
//! ... anchor | loose ... freed | near ...   ->   ... anchor | freed ... loose | near ...
//! ```
//!
//! If `near` is on the other side of its gap, the exchange splits the cycle in two. The next must then mend
//! it, and together they move a part elsewhere.

use std::hint::select_unpredictable;

use super::cycle::{Cycle, Part};
use crate::solver::rows::Rows;
use crate::solver::tour::routing::distances::{CANDIDATES, Distances, Table};
use crate::solver::tour::routing::runs::{ANYWHERE, Port};

/// How many first exchanges are tried. Narrow and deep chains find the most for their work.
const FIRST_BREADTH: usize = 2;
const MAX_DEPTH: usize = 25;
/// The first few exchanges may split the cycle.
const SPLIT_DEPTH: usize = 3;
const WORK_PER_CANDIDATE: usize = 3;
const WORK_PER_EXCHANGE: usize = 6;
/// The positions that are reversed for one unit of work.
const POSITIONS_PER_WORK: usize = 2;
/// The key of a neighbour that is not to be tried.
const TAKEN: i64 = i64::MIN;
const FAR: i64 = i64::MAX / 4;

/// A way to go on from a loose port.
#[derive(Clone, Copy)]
struct Exchange {
    /// Where the near port would be by now.
    position: u32,
    /// The gap that it opens, less the one that it closes.
    gain: i64,
}

/// A chain that saves something.
#[derive(Clone, Copy, Default)]
struct Ending {
    saved: i64,
    joins: usize,
    reversals: usize,
    loose: Port,
}

/// The exchanges are only noted, until they are known to save something.
pub(super) struct Chain<'a> {
    neighbours: &'a Rows<(Port, i64)>,
    table: Option<&'a Table>,
    anchor: Port,
    /// The new gaps, with their lengths.
    joins: Vec<([Port; 2], i64)>,
    reversals: Vec<Part>,
    /// Whether the chain has changed the gap at each port.
    is_changed: Vec<bool>,
    /// The distance of each port from the anchor, if it is a neighbour and there is no table.
    to_anchor: Vec<i64>,
    best: Ending,
    /// Work that the budget has not been told of yet.
    pub work: usize,
}

impl<'a> Chain<'a> {
    pub fn new(distances: &'a Distances) -> Self {
        let neighbours = &distances.neighbours;
        Self {
            neighbours,
            table: distances.table.as_ref(),
            anchor: 0,
            joins: Vec::new(),
            reversals: Vec::new(),
            is_changed: vec![false; neighbours.len()],
            to_anchor: vec![FAR; neighbours.len()],
            best: Ending::default(),
            work: 0,
        }
    }

    /// Makes a move from the gap at `anchor`, if one saves anything. Gives the ports whose gaps it changed.
    pub fn improve(&mut self, cycle: &mut Cycle, anchor: Port) -> impl Iterator<Item = Port> {
        let around = match self.table {
            Some(_) => &[],
            None => &self.neighbours[anchor as usize],
        };
        self.work += around.len();
        for &(port, distance) in around {
            self.to_anchor[port as usize] = distance;
        }
        self.anchor = anchor;
        self.best = Ending::default();
        self.joins.clear();
        self.reversals.clear();
        let loose = cycle.mate(anchor);
        self.mark([anchor, loose], true);
        self.extend(cycle, loose, cycle.gap(anchor));
        self.mark([anchor, loose], false);
        if self.best.saved > 0 {
            let loose = self.best.loose;
            self.joins.truncate(self.best.joins);
            self.joins.push(([loose, anchor], self.closing(loose)));
            self.work += cycle.reverse(&self.reversals[..self.best.reversals]) / POSITIONS_PER_WORK;
            for &(ports, length) in &self.joins {
                cycle.set_gap(ports, length);
            }
        }
        for &(port, _) in around {
            self.to_anchor[port as usize] = FAR;
        }
        self.joins.iter().flat_map(|&(ports, _)| ports)
    }

    fn mark(&mut self, ports: [Port; 2], is_changed: bool) {
        for port in ports {
            self.is_changed[port as usize] = is_changed;
        }
    }

    fn closing(&self, port: Port) -> i64 {
        match self.table {
            Some(table) => table.between(self.anchor, port),
            None if self.anchor == ANYWHERE => 0,
            None => self.to_anchor[port as usize],
        }
    }

    /// Where a port would be after the reversals.
    fn position(&self, cycle: &Cycle, port: Port) -> u32 {
        let reversals = self.reversals.iter();
        reversals.fold(cycle.position(port), |position, &[first, last]| {
            let is_inside = position.wrapping_sub(first) <= last - first;
            select_unpredictable(is_inside, (first + last).wrapping_sub(position), position)
        })
    }

    /// Tries the best few exchanges from `loose` whose position `fits`, and goes on from each by `then`, which
    /// gets the port that is freed. It stops at the first that saves anything, and leaves that in place.
    fn try_exchanges(
        &mut self,
        cycle: &Cycle,
        (loose, gain): (Port, i64),
        breadth: usize,
        fits: impl Fn(u32) -> bool,
        then: impl Fn(&mut Self, Exchange, Port),
    ) {
        let neighbours = &self.neighbours[loose as usize];
        // For each neighbour, its gain and then its place, so that the greatest is the best and the nearest.
        let mut keys = [TAKEN; CANDIDATES];
        let mut count = 0;
        for (key, &(near, length)) in keys.iter_mut().zip(neighbours) {
            if gain - length <= self.best.saved {
                break;
            }
            let own =
                (cycle.gap(near) - length) * CANDIDATES as i64 + (CANDIDATES - 1 - count) as i64;
            *key = select_unpredictable(self.is_changed[near as usize], TAKEN, own);
            count += 1;
        }
        self.work += WORK_PER_CANDIDATE * count;
        let reversals = self.reversals.len();
        let mut tries_left = breadth;
        while tries_left > 0
            && let Some(key) = keys[..count]
                .iter()
                .copied()
                .max()
                .filter(|&key| key != TAKEN)
        {
            let place = CANDIDATES - 1 - key.rem_euclid(CANDIDATES as i64) as usize;
            keys[place] = TAKEN;
            let (near, length) = neighbours[place];
            // A position takes a pass over the reversals, so only the best are worked out.
            let position = self.position(cycle, near);
            if !fits(position) {
                continue;
            }
            tries_left -= 1;
            let gain = cycle.gap(near) - length;
            let exchange = Exchange { position, gain };
            let freed = cycle.mate(near);
            self.work += WORK_PER_EXCHANGE;
            self.joins.push(([loose, near], length));
            self.mark([near, freed], true);
            then(self, exchange, freed);
            self.mark([near, freed], false);
            if self.best.saved > 0 {
                return;
            }
            self.joins.pop();
            self.reversals.truncate(reversals);
        }
    }

    /// Goes on from a `loose` port, with a `gain` in hand, where closing would make one cycle.
    fn extend(&mut self, cycle: &Cycle, loose: Port, gain: i64) {
        let depth = self.joins.len();
        let saved = gain - self.closing(loose);
        if depth > 0 && saved > self.best.saved {
            self.best = Ending {
                saved,
                joins: depth,
                reversals: self.reversals.len(),
                loose,
            };
        }
        if depth >= MAX_DEPTH {
            return;
        }
        let breadth = if depth == 0 { FIRST_BREADTH } else { 1 };
        let here = self.position(cycle, loose);
        let may_split = depth < SPLIT_DEPTH;
        let fits = |there: u32| may_split || there % 2 == here % 2;
        self.try_exchanges(
            cycle,
            (loose, gain),
            breadth,
            fits,
            |chain, exchange, freed| {
                let there = exchange.position;
                if there % 2 == here % 2 {
                    chain.reversals.push(between(here, there));
                    chain.extend(cycle, freed, gain + exchange.gain);
                } else {
                    chain.mend(cycle, [here, there], freed, gain + exchange.gain);
                }
            },
        );
    }

    /// Goes on after joining two positions has closed a loop, by breaking into that.
    fn mend(&mut self, cycle: &Cycle, [one, other]: [u32; 2], loose: Port, gain: i64) {
        let [first, last] = between(one, other);
        let is_between = |position: u32| (first..=last).contains(&position);
        let fits = |position| is_between(position) == is_between(one);
        self.try_exchanges(cycle, (loose, gain), 1, fits, |chain, exchange, freed| {
            let third = exchange.position;
            chain.rearrange([[one, other], [other ^ 1, third], [third ^ 1, one ^ 1]]);
            chain.extend(cycle, freed, gain + exchange.gain);
        });
    }

    /// Notes the reversals that make three new `joins` of the positions at three gaps.
    fn rearrange(&mut self, joins: [[u32; 2]; 3]) {
        let mut starts = joins.map(|[position, _]| position | 1);
        starts.sort_unstable();
        let [left, right, rest] = starts;
        let are_joined =
            |one, other| joins.contains(&[one, other]) || joins.contains(&[other, one]);
        let swaps = !are_joined(left - 1, right - 1);
        let parts = [
            (!swaps || are_joined(right - 1, rest), [left, right - 1]),
            (!swaps || are_joined(left - 1, right), [right, rest - 1]),
            (swaps, [left, rest - 1]),
        ];
        let needed = parts.into_iter().filter(|&(is_needed, _)| is_needed);
        self.reversals.extend(needed.map(|(_, part)| part));
    }
}

/// The part between the gaps at two positions.
fn between(one: u32, other: u32) -> Part {
    [one.min(other) | 1, one.max(other) & !1]
}
