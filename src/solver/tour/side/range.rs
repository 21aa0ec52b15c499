//! Proves that the mover runs out of something, such as fuel, before any route is done.
//!
//! Moves lead from mode to mode. If no mode can come twice, the longest path through the modes is the furthest that
//! the mover can travel, wherever he goes and whatever the bits are.

use rustc_hash::FxHashMap;

use super::graph::ArcId;
use super::machine::{Machine, ModeId};
use crate::solver::budget::{Budget, Exhausted};

/// A mode on the path of the depth-first search.
struct Visit {
    mode: ModeId,
    /// How many arcs have been followed from it.
    followed: usize,
    /// The dearest travel from it by those.
    range: u64,
}

/// Whether it is proved that the travel of every plan costs less than `needed`.
pub(super) fn falls_short(
    machine: &mut Machine,
    needed: u64,
    budget: &mut Budget,
) -> Result<bool, Exhausted> {
    let graph = machine.graph;
    // A refill is most often a stay, and ends the search.
    let arcs: Vec<ArcId> = [graph.stays.items(), graph.incoming.items()].concat();
    // `None` for the modes on the path.
    let mut ranges = FxHashMap::default();
    let mut path = Vec::new();
    let mut entered = Some(ModeId::default());
    loop {
        if let Some(mode) = entered.take() {
            ranges.insert(mode, None);
            path.push(Visit {
                mode,
                followed: 0,
                range: 0,
            });
        }
        machine.charge(budget, 0)?;
        let Some(visit) = path.last_mut() else {
            return Ok(machine.is_complete);
        };
        if visit.range >= needed || machine.is_overgrown() {
            return Ok(false);
        }
        let Some(&arc) = arcs.get(visit.followed) else {
            ranges.insert(visit.mode, Some(visit.range));
            path.pop();
            continue;
        };
        let is_stay = graph.arcs[arc].is_stay();
        for case in machine.cases(visit.mode, arc) {
            let case = machine.cases[case];
            let cost = if is_stay { 0 } else { case.cost };
            match ranges.get(&case.next_mode) {
                None => entered = Some(case.next_mode),
                Some(None) if is_stay && case.next_mode == visit.mode => {}
                Some(None) => return Ok(false),
                Some(Some(rest)) => visit.range = visit.range.max(cost.saturating_add(*rest)),
            }
        }
        // An arc to a new mode is followed again once that mode's range is known.
        visit.followed += usize::from(entered.is_none());
    }
}
