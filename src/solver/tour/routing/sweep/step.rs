//! What one stage does to a frontier, worked out once so that each state takes only a few operations on bits.

use arrayvec::ArrayVec;

use super::frontier::{END, Frontier, bit};
use super::moats::{MoatSet, Moats, Passes};
use super::schedule::Stage;
use crate::solver::tour::routing::contraction::{LinkGraph, MAX_TRAVERSALS, Traversal};

/// A traversal of the stage's link.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cost: i32,
    /// The parity bits that it changes.
    pub flips: u16,
    pub noise: u8,
    uses: [bool; 2],
    joins: bool,
    pub passes: Passes,
}

impl Choice {
    fn new(traversal: &Traversal, slots: [usize; 2], around: [MoatSet; 2]) -> Self {
        let across = around[0] ^ around[1];
        let passes = match traversal.crossings {
            0 if traversal.stops() => Passes::default().and(around[0]),
            0 => Passes::default(),
            1 => Passes::default().and(across),
            _ => Passes::default().and(across).and(across),
        };
        let at = |end: usize| u16::from(traversal.flips(end)) * bit(slots[end]);
        Self {
            cost: traversal.cost as i32,
            flips: at(0) ^ at(1) ^ (u16::from(traversal.stops()) * END),
            noise: traversal.noise,
            uses: traversal.at_ends.map(|walks| walks > 0),
            joins: traversal.crossings > 0,
            passes,
        }
    }
}

pub(super) struct Step {
    pub stage: Stage,
    /// In the order of the link's traversals, so those that end the walk come last.
    pub choices: ArrayVec<Choice, MAX_TRAVERSALS>,
    /// How many of them do not end it.
    passing: usize,
    /// The required junctions that enter the frontier.
    entering: Frontier,
    /// The parity bits of the junctions that leave it, and of those among them where the walk may end.
    leaving: u16,
    endings: u16,
    /// The moats round each end of the link.
    around: [MoatSet; 2],
}

impl Step {
    pub fn new(graph: &LinkGraph, stage: Stage, moats: &Moats) -> Self {
        let mut entering = Frontier::default();
        for occupant in &stage.opens {
            let junction = graph.junctions[occupant.node];
            if junction.required {
                entering.use_node(occupant.slot);
                entering.parity |= u16::from(junction.odd) * bit(occupant.slot);
            }
        }
        let mut leaving = 0;
        let mut endings = 0;
        for occupant in &stage.closes {
            leaving |= bit(occupant.slot);
            endings |= u16::from(graph.junctions[occupant.node].required) * bit(occupant.slot);
        }
        let traversals = graph.links[stage.link].traversals.iter();
        let around = graph.links[stage.link].ends.map(|end| moats.around(end));
        let choice = |traversal| Choice::new(traversal, stage.slots, around);
        Self {
            choices: traversals.clone().map(choice).collect(),
            passing: traversals.filter(|traversal| !traversal.stops()).count(),
            stage,
            entering,
            leaving,
            endings,
            around,
        }
    }

    /// The parities once the new junctions have entered.
    #[inline]
    pub fn enter(&self, parity: u16) -> u16 {
        parity | self.entering.parity
    }

    /// The choices that are open with these parities.
    #[inline]
    pub fn choices(&self, parity: u16) -> &[Choice] {
        match parity & END {
            0 => &self.choices[..self.passing],
            _ => &self.choices,
        }
    }

    /// The parities once the finished junctions have left. The walk may end at one whose degree is wrong.
    /// `None` if it cannot.
    #[inline]
    pub fn leave(&self, parity: u16) -> Option<u16> {
        let wrong = parity & self.leaving;
        if wrong == 0 {
            return Some(parity);
        }
        let is_single = wrong & (wrong - 1) == 0;
        let can_end = is_single & (wrong & self.endings != 0) & (parity & END != 0);
        can_end.then_some(parity ^ wrong ^ END)
    }

    /// The end of the link where the walk has ended, given the parities that [`Self::leave`] has `changed`.
    #[inline]
    pub fn ending(&self, changed: u16) -> Option<usize> {
        (changed != 0).then(|| usize::from(changed & bit(self.stage.slots[0]) == 0))
    }

    /// Some passes, and those that an `ending` counts for.
    #[inline]
    pub fn with_ending(&self, passes: Passes, ending: Option<usize>) -> Passes {
        ending.map_or(passes, |end| passes.and(self.around[end]))
    }

    /// The frontier after a choice that leads to `parity`, and whether a component has left it for good.
    /// `None` if two have.
    #[inline(always)]
    pub fn advance(
        &self,
        from: Frontier,
        choice: &Choice,
        parity: u16,
    ) -> Option<(Frontier, bool)> {
        let Stage { slots, closes, .. } = &self.stage;
        let mut frontier = from.beside(self.entering);
        frontier.parity = parity;
        for (&slot, is_used) in slots.iter().zip(choice.uses) {
            if is_used {
                frontier.use_node(slot);
            }
        }
        if choice.joins {
            frontier.join(*slots);
        }
        let mut finished = 0;
        for occupant in closes {
            finished += u8::from(frontier.vacate(occupant.slot));
        }
        (finished < 2).then_some((frontier, finished == 1))
    }
}
