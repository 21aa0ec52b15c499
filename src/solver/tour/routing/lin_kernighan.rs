//! Chained Lin-Kernighan search (Martin, Otto and Felten, 1991) on an order of [`runs`](super::runs).
//!
//! A move opens one gap, and joins its loose port to a near one, which opens the gap there. Each such
//! exchange reverses a part of the order. The move goes on while it has opened more than it has closed, and
//! is cut back to the exchange after which closing the last gap saves most.
//!
//! ```text
//! ... anchor | loose ... freed | near ...   ->   ... anchor | freed ... loose | near ...
//! ```
//!
//! When no move saves anything, a kick swaps two parts of the order, which no move can undo at once. The
//! result of the moves that follow is kept unless it is longer.

use arrayvec::ArrayVec;

use super::runs::{ANYWHERE, Order, Port};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// How many exchanges are tried at each depth of a move.
const BREADTHS: [usize; 14] = [3, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1];
/// An exchange joins a port to one of this many nearest.
const CANDIDATES: usize = 12;
const WORK_PER_CANDIDATE: usize = 3;
/// Positions that are reversed, and that are copied, for one unit of work.
const REVERSED_PER_WORK: usize = 3;
const COPIED_PER_WORK: usize = 8;
const FAR: i64 = i64::MAX / 4;

#[derive(Clone, Default)]
struct Cycle {
    ports: Vec<Port>,
    positions: Vec<u32>,
    gaps: Vec<i64>,
    /// The gaps together, less what they were at first.
    length: i64,
}

impl Cycle {
    fn position(&self, port: Port) -> u32 {
        self.positions[port as usize]
    }

    /// The port across the gap.
    fn mate(&self, port: Port) -> Port {
        self.ports[self.position(port) as usize ^ 1]
    }

    fn set_gap(&mut self, ports: [Port; 2], length: i64) {
        ports
            .into_iter()
            .for_each(|port| self.gaps[port as usize] = length);
    }

    fn renumber(&mut self, [first, last]: [u32; 2]) {
        for (&port, position) in self.ports[first as usize..=last as usize]
            .iter()
            .zip(first..)
        {
            self.positions[port as usize] = position;
        }
    }

    /// As `clone_from`, which would allocate if it were derived.
    fn copy(&mut self, other: &Self) {
        self.ports.clone_from(&other.ports);
        self.positions.clone_from(&other.positions);
        self.gaps.clone_from(&other.gaps);
        self.length = other.length;
    }
}

/// One step of a move, which is only noted until the move is known to save something.
#[derive(Clone, Copy)]
struct Exchange {
    joined: [Port; 2],
    length: i64,
    freed: Port,
    /// The first and last position that it reverses.
    reversed: [u32; 2],
}

impl Exchange {
    fn moved(&self, position: u32) -> u32 {
        let [first, last] = self.reversed;
        if (first..=last).contains(&position) {
            first + last - position
        } else {
            position
        }
    }
}

pub(super) struct LinKernighan<'a> {
    neighbours: &'a Rows<(Port, i64)>,
    cycle: Cycle,
    /// The ports where a move may begin.
    queue: Vec<Port>,
    is_queued: Vec<bool>,
    exchanges: Vec<Exchange>,
    /// Whether the move has changed the gap at each port.
    is_changed: Vec<bool>,
    /// The distance of each port from the move's anchor, if it is a neighbour.
    to_anchor: Vec<i64>,
    /// What the move saves at best, and after how many exchanges.
    best: (i64, usize),
    work: usize,
}

impl<'a> LinKernighan<'a> {
    pub fn new(neighbours: &'a Rows<(Port, i64)>, Order { ports, gaps }: Order) -> Self {
        let count = ports.len();
        let mut cycle = Cycle {
            ports,
            positions: vec![0; count],
            gaps,
            length: 0,
        };
        cycle.renumber([0, count as u32 - 1]);
        Self {
            neighbours,
            queue: cycle.ports.clone(),
            cycle,
            is_queued: vec![true; count],
            exchanges: Vec::new(),
            is_changed: vec![false; count],
            to_anchor: vec![FAR; count],
            best: (0, 0),
            work: 0,
        }
    }

    /// The best order that `work` can find.
    pub fn search(mut self, work: u64, budget: &mut Budget) -> Result<Vec<Port>, Exhausted> {
        let work_limit = budget.work().saturating_add(work);
        // A later, longer search should not repeat the kicks of the first.
        let mut dice = Dice::new(work);
        self.descend(work_limit, budget)?;
        let mut best = self.cycle.clone();
        while budget.work() < work_limit {
            self.kick(&mut dice);
            self.descend(work_limit, budget)?;
            budget.spend(1 + best.ports.len() / COPIED_PER_WORK)?;
            if self.cycle.length <= best.length {
                best.copy(&self.cycle);
            } else {
                self.cycle.copy(&best);
            }
        }
        Ok(best.ports)
    }

    fn descend(&mut self, work_limit: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        while budget.work() < work_limit
            && let Some(anchor) = self.queue.pop()
        {
            self.is_queued[anchor as usize] = false;
            self.try_move(anchor);
            budget.spend(1 + std::mem::take(&mut self.work))?;
        }
        Ok(())
    }

    fn enqueue(&mut self, ports: impl IntoIterator<Item = Port>) {
        for port in ports {
            if !std::mem::replace(&mut self.is_queued[port as usize], true) {
                self.queue.push(port);
            }
        }
    }

    fn try_move(&mut self, anchor: Port) {
        let loose = self.cycle.mate(anchor);
        let opened = self.cycle.gaps[anchor as usize];
        if opened == 0 {
            return;
        }
        let around = &self.neighbours[anchor as usize];
        self.work += around.len();
        for &(port, distance) in around {
            self.to_anchor[port as usize] = distance;
        }
        self.best = (0, 0);
        self.mark([anchor, loose], true);
        self.extend(anchor, loose, self.cycle.position(loose), opened);
        self.mark([anchor, loose], false);
        let (saved, depth) = self.best;
        for index in 0..depth {
            let exchange = self.exchanges[index];
            let [first, last] = exchange.reversed;
            self.cycle.ports[first as usize..=last as usize].reverse();
            self.cycle.set_gap(exchange.joined, exchange.length);
            self.work += (last - first) as usize / REVERSED_PER_WORK;
            self.enqueue(exchange.joined);
        }
        if let Some(&Exchange { freed, .. }) = self.exchanges[..depth].last() {
            let ranges = self.exchanges[..depth].iter().map(|done| done.reversed);
            let span = ranges.fold([u32::MAX, 0], |all, one| {
                [all[0].min(one[0]), all[1].max(one[1])]
            });
            self.cycle.renumber(span);
            self.cycle
                .set_gap([anchor, freed], self.closing(anchor, freed));
            self.cycle.length -= saved;
            self.enqueue([freed, anchor]);
        }
        self.exchanges.clear();
        for &(port, _) in around {
            self.to_anchor[port as usize] = FAR;
        }
    }

    fn mark(&mut self, ports: [Port; 2], is_changed: bool) {
        ports
            .into_iter()
            .for_each(|port| self.is_changed[port as usize] = is_changed);
    }

    fn closing(&self, anchor: Port, port: Port) -> i64 {
        if anchor == ANYWHERE {
            0
        } else {
            self.to_anchor[port as usize]
        }
    }

    /// Goes on from the `loose` port, which is now at `position`, with a `gain` in hand. If the move saves
    /// anything, its exchanges are left in place.
    fn extend(&mut self, anchor: Port, loose: Port, position: u32, gain: i64) {
        let Some(&breadth) = BREADTHS.get(self.exchanges.len()) else {
            return;
        };
        let mut choices: ArrayVec<(i64, Port, u32), CANDIDATES> = ArrayVec::new();
        for &(near, length) in self.neighbours[loose as usize].iter().take(CANDIDATES) {
            if gain - length <= self.best.0 {
                break;
            }
            self.work += WORK_PER_CANDIDATE;
            let moved = |position, exchange: &Exchange| exchange.moved(position);
            let there = self.exchanges.iter().fold(self.cycle.position(near), moved);
            // Joining the other side of that gap would split the cycle in two.
            if there % 2 == position % 2 && !self.is_changed[near as usize] {
                choices.push((self.cycle.gaps[near as usize] - length, near, there));
            }
        }
        for _ in 0..breadth {
            let Some(index) = (0..choices.len()).min_by_key(|&index| -choices[index].0) else {
                return;
            };
            let (more, near, there) = choices.swap_remove(index);
            let freed = self.cycle.mate(near);
            let exchange = Exchange {
                joined: [loose, near],
                length: self.cycle.gaps[near as usize] - more,
                freed,
                reversed: [position.min(there) | 1, position.max(there) & !1],
            };
            self.work += 2 * WORK_PER_CANDIDATE;
            self.exchanges.push(exchange);
            let saved = gain + more - self.closing(anchor, freed);
            if saved > self.best.0 {
                self.best = (saved, self.exchanges.len());
            }
            self.mark([near, freed], true);
            self.extend(anchor, freed, exchange.moved(there ^ 1), gain + more);
            self.mark([near, freed], false);
            if self.best.0 > 0 {
                return;
            }
            self.exchanges.pop();
        }
    }

    /// Swaps the parts between three gaps that lie near one port. The new gaps are measured by way of it.
    fn kick(&mut self, dice: &mut Dice) {
        // The first neighbour of every port is the free end, which is no place to measure by.
        let [_, around @ ..] = &self.neighbours[dice.below(self.neighbours.len())] else {
            return;
        };
        if around.is_empty() {
            return;
        }
        let cycle = &mut self.cycle;
        let mut cuts = [(); 3].map(|()| {
            let (near, distance) = around[dice.below(around.len())];
            let position = cycle.position(near);
            let across = distance + cycle.gaps[near as usize];
            let mut ends = [(near, distance), (cycle.mate(near), across)];
            ends.rotate_left(position as usize % 2);
            (position | 1, ends)
        });
        cuts.sort_unstable();
        let [first, middle, last] = cuts.map(|(position, _)| position);
        if first == middle || middle == last || last as usize + 1 == cycle.ports.len() {
            return;
        }
        cycle.ports[first as usize..last as usize].rotate_left((middle - first) as usize);
        cycle.renumber([first, last]);
        self.work += (last - first) as usize / REVERSED_PER_WORK;
        let ends = cuts.map(|(_, ends)| ends);
        cycle.length -= ends
            .iter()
            .map(|[(port, _), _]| cycle.gaps[*port as usize])
            .sum::<i64>();
        for cut in 0..3 {
            let (from, there) = ends[cut][0];
            let (to, back) = ends[(cut + 1) % 3][1];
            self.cycle.set_gap([from, to], there + back);
            self.cycle.length += there + back;
            self.enqueue([from, to]);
        }
    }
}
