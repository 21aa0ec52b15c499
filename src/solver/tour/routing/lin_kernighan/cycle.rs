//! The order that the search has in hand, and the kick that shakes it.

use crate::dice::Dice;
use crate::solver::tour::routing::runs::{Order, Port};

/// The first and the last position of a part of the order.
pub(super) type Part = [u32; 2];

#[derive(Clone)]
pub(super) struct Cycle {
    pub ports: Vec<Port>,
    positions: Vec<u32>,
    gaps: Vec<i64>,
    /// The gaps together, less what they were at first. Each is counted at both of its ports.
    pub length: i64,
}

impl Cycle {
    pub fn new(Order { ports, gaps }: Order) -> Self {
        let mut cycle = Self {
            positions: vec![0; ports.len()],
            ports,
            gaps,
            length: 0,
        };
        cycle.renumber([0, cycle.ports.len() as u32 - 1]);
        cycle
    }

    /// As `clone_from`, which would allocate if it were derived.
    pub fn copy(&mut self, other: &Self) {
        self.ports.clone_from(&other.ports);
        self.positions.clone_from(&other.positions);
        self.gaps.clone_from(&other.gaps);
        self.length = other.length;
    }

    pub fn position(&self, port: Port) -> u32 {
        self.positions[port as usize]
    }

    /// The port across the gap.
    pub fn mate(&self, port: Port) -> Port {
        self.ports[self.position(port) as usize ^ 1]
    }

    pub fn gap(&self, port: Port) -> i64 {
        self.gaps[port as usize]
    }

    pub fn set_gap(&mut self, ports: [Port; 2], length: i64) {
        for port in ports {
            self.length += length - std::mem::replace(&mut self.gaps[port as usize], length);
        }
    }

    /// Reverses some parts, one after the other. Gives how many positions that took.
    pub fn reverse(&mut self, parts: &[Part]) -> usize {
        let mut span = [u32::MAX, 0];
        for &[first, last] in parts {
            self.ports[first as usize..=last as usize].reverse();
            span = [span[0].min(first), span[1].max(last)];
        }
        self.renumber(span);
        (span[1] - span[0]) as usize
    }

    fn renumber(&mut self, [first, last]: Part) {
        let ports = &self.ports[first as usize..=last as usize];
        for (&port, position) in ports.iter().zip(first..) {
            self.positions[port as usize] = position;
        }
    }

    /// A double bridge, on four gaps drawn from those at the ports `around` one place. The new gaps are
    /// measured by way of that place. Gives a port of each, unless the gaps will not do.
    ///
    /// ```text
    /// A | B | C | D | E   ->   A D C B E
    /// ```
    pub fn kick(&mut self, around: &[(Port, i64)], dice: &mut Dice) -> Option<[Port; 4]> {
        let mut cuts = [(); 4].map(|()| {
            let (near, distance) = around[dice.below(around.len())];
            let position = self.position(near);
            let across = distance + self.gap(near);
            let mut ends = [(near, distance), (self.mate(near), across)];
            ends.rotate_left(position as usize % 2);
            (position | 1, ends)
        });
        cuts.sort_unstable();
        let [b, c, d, e] = cuts.map(|(position, _)| position);
        // The last gap leads to the free end, which is no place to measure by.
        if b == c || c == d || d == e || e as usize + 1 == self.ports.len() {
            return None;
        }
        self.reverse(&[[b, c - 1], [c, d - 1], [d, e - 1], [b, e - 1]]);
        Some([0, 1, 2, 3].map(|cut| {
            let (from, there) = cuts[cut].1[0];
            let (to, back) = cuts[(cut + 2) % 4].1[1];
            self.set_gap([from, to], there + back);
            from
        }))
    }
}
