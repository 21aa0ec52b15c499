//! The order that the search has in hand.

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

    /// Rearranges the parts between the gaps at four ports, unless two of those are the same gap. Gives the
    /// new gaps, whose lengths are still to be set.
    ///
    /// ```text
    /// A | B | C | D | E   ->   A D C B E
    /// ```
    pub fn double_bridge(&mut self, cuts: [Port; 4]) -> Option<[[Port; 2]; 4]> {
        let mut starts = cuts.map(|port| self.position(port) | 1);
        starts.sort_unstable();
        let [b, c, d, e] = starts;
        if b == c || c == d || d == e {
            return None;
        }
        let joins = [[b, d], [c, e], [d, b], [e, c]];
        let joins = joins.map(|[after, to]| [after - 1, to].map(|at| self.ports[at as usize]));
        self.reverse(&[[b, c - 1], [c, d - 1], [d, e - 1], [b, e - 1]]);
        Some(joins)
    }
}
