//! The state of the sweep: all that the links handled so far mean for the rest.
//!
//! The frontier is the junctions that have some links handled and some not. Later links touch the earlier
//! ones only there, so it is enough to know which of those junctions are used, which are connected already,
//! and whose degree still has the wrong parity.
//!
//! ```text
//!  handled   | slot  label  parity
//!   S--------a   0     1    wrong
//!       +====b   1     2    right
//!       +====c   2     2    right      b and c are one component, which must still meet a's
//!            d   3     0    right      unused so far
//! ```
//!
//! Invariant: a component's label is one more than its lowest slot, so equal situations have equal bits.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// The lowest bit of each four.
const ONES: u64 = 0x1111_1111_1111_1111;

/// In [`Frontier::parity`]: the walk's end is still to be placed.
pub(super) const END: u16 = 1;

/// In [`Frontier::parity`]: the degree of the node in `slot` is still wrong.
pub(super) fn bit(slot: usize) -> u16 {
    2 << slot
}

/// The slots of a set that has four bits for each.
pub(super) fn slots(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = set.lowest_one()? as usize / 4;
        set &= set - 1;
        Some(slot)
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Frontier {
    /// Four bits a slot: 0 if its node is unused, or else one more than the lowest slot of its component.
    labels: u64,
    pub parity: u16,
}

impl Frontier {
    pub fn new(parity: u16) -> Self {
        Self { labels: 0, parity }
    }

    /// This and another, which has other slots.
    pub fn beside(self, other: Self) -> Self {
        Self {
            labels: self.labels | other.labels,
            parity: self.parity | other.parity,
        }
    }

    /// A hash of this and a number.
    pub fn hash(self, salt: u32) -> u64 {
        FxBuildHasher.hash_one((self.labels, u64::from(salt) << 16 | u64::from(self.parity)))
    }

    pub fn is_empty(self) -> bool {
        self.labels == 0
    }

    fn label(self, slot: usize) -> u64 {
        self.labels >> (4 * slot) & 15
    }

    /// A 1 in the lowest bit of each slot that has `label`.
    fn members(self, label: u64) -> u64 {
        let difference = self.labels ^ (label * ONES);
        let folded = difference | difference >> 2;
        !(folded | folded >> 1) & ONES
    }

    /// The components, each as a 1 in the lowest bit of the four of each of its slots.
    pub fn components(self) -> impl Iterator<Item = u64> {
        let mut left = !self.members(0) & ONES;
        std::iter::from_fn(move || {
            let members =
                (left != 0).then(|| self.members(slots(left).next().unwrap_or(0) as u64 + 1))?;
            left ^= members;
            Some(members)
        })
    }

    /// The slots whose degree is wrong, in the same form.
    pub fn wrong(self) -> u64 {
        let bits = u64::from(self.parity >> 1);
        let bytes = (bits | bits << 24) & 0x0000_00ff_0000_00ff;
        let nibbles = (bytes | bytes << 12) & 0x000f_000f_000f_000f;
        let pairs = (nibbles | nibbles << 6) & 0x0303_0303_0303_0303;
        (pairs | pairs << 3) & ONES
    }

    fn relabel(&mut self, from: u64, to: u64) {
        self.labels ^= self.members(from) * (from ^ to);
    }

    pub fn use_node(&mut self, slot: usize) {
        let label = u64::from(self.label(slot) == 0) * (slot as u64 + 1);
        self.labels |= label << (4 * slot);
    }

    /// Joins the components of two used nodes.
    pub fn join(&mut self, [one, other]: [usize; 2]) {
        let (one, other) = (self.label(one), self.label(other));
        self.relabel(one.max(other), one.min(other));
    }

    /// Frees a slot, and says whether its node was the last of a component.
    pub fn vacate(&mut self, slot: usize) -> bool {
        let label = self.label(slot);
        self.labels &= !(15 << (4 * slot));
        if label != slot as u64 + 1 {
            return false;
        }
        let others = self.members(label);
        if others != 0 {
            self.relabel(label, u64::from(others.trailing_zeros()) / 4 + 1);
        }
        others == 0
    }
}
