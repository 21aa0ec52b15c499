//! Kicks: changes to the order that no one move can undo. Each is a double bridge on four gaps.

use super::cycle::Cycle;
use crate::dice::Dice;
use crate::solver::tour::routing::distances::{Distances, Table};
use crate::solver::tour::routing::runs::{ANYWHERE, Port};

/// A kick is at the longest gap of this many, since there is little to save among short ones.
const DRAWS_PER_KICK: usize = 4;
/// With a table, it cuts other gaps about as far away as this many ports. Narrower kicks are mostly undone.
const KICK_REACH: usize = 30;
/// Without one, it cuts the gaps at some of this many nearest ports.
const KICK_NEIGHBOURS: usize = 24;
/// The kicks that make one upheaval.
const KICKS_PER_UPHEAVAL: usize = 4;

/// Kicks around one place. Gives the ports where moves should be tried again.
pub(super) fn kick(cycle: &mut Cycle, distances: &Distances, dice: &mut Dice) -> Vec<Port> {
    let centre = at_long_gap(cycle, dice);
    let Some(table) = &distances.table else {
        // The first neighbour of every port is the free end.
        let around = distances.neighbours[centre as usize]
            .get(1..)
            .unwrap_or_default();
        return kick_by_way_of(cycle, &around[..KICK_NEIGHBOURS.min(around.len())], dice);
    };
    let count = cycle.ports.len();
    let mut near = || {
        let drawn = (0..=count / KICK_REACH).map(|_| dice.below(count) as Port);
        let drawn = drawn.filter(|&port| port != ANYWHERE);
        let best = drawn.min_by_key(|&port| table.between(centre, port) - cycle.gap(port));
        best.unwrap_or(ANYWHERE)
    };
    let cuts = [centre, near(), near(), near()];
    kick_at(cycle, cuts, table)
}

/// Kicks at long gaps anywhere, to leave an order that is wrong in the large. Gives ports as [`kick`] does.
pub(super) fn upheaval(cycle: &mut Cycle, table: &Table, dice: &mut Dice) -> Vec<Port> {
    let kicks = (0..KICKS_PER_UPHEAVAL).flat_map(|_| {
        let cuts = [(); 4].map(|()| at_long_gap(cycle, dice));
        kick_at(cycle, cuts, table)
    });
    kicks.collect()
}

fn at_long_gap(cycle: &Cycle, dice: &mut Dice) -> Port {
    let drawn = (0..DRAWS_PER_KICK).map(|_| dice.below(cycle.ports.len()) as Port);
    drawn.max_by_key(|&port| cycle.gap(port)).unwrap_or(0)
}

/// Cuts the gaps at four ports.
fn kick_at(cycle: &mut Cycle, cuts: [Port; 4], table: &Table) -> Vec<Port> {
    let Some(joins) = cycle.double_bridge(cuts) else {
        return Vec::new();
    };
    for [from, to] in joins {
        cycle.set_gap([from, to], table.between(from, to));
    }
    joins.as_flattened().to_vec()
}

/// Cuts four of the gaps at the ports `around` one place. The new gaps are measured by way of that place.
fn kick_by_way_of(cycle: &mut Cycle, around: &[(Port, i64)], dice: &mut Dice) -> Vec<Port> {
    if around.is_empty() {
        return Vec::new();
    }
    let cuts = [(); 4].map(|()| around[dice.below(around.len())]);
    let across = cuts.map(|(near, distance)| (cycle.mate(near), distance + cycle.gap(near)));
    // The free end is no place to measure by.
    if across.iter().any(|&(port, _)| port == ANYWHERE) {
        return Vec::new();
    }
    let Some(joins) = cycle.double_bridge(cuts.map(|(near, _)| near)) else {
        return Vec::new();
    };
    for join in joins {
        let ends = cuts
            .iter()
            .chain(&across)
            .filter(|(port, _)| join.contains(port));
        cycle.set_gap(join, ends.map(|(_, distance)| distance).sum());
    }
    joins.map(|[from, _]| from).to_vec()
}
