//! Adds detours for fuel to a walk that runs out of it: route first, split second (Beasley 1983).
//!
//! The goals keep their order. A detour leaves the walk after one goal, and joins it again at the next. The detours
//! are chosen by a search for a short path along the walk, in which each stretch is tried in the task.
//!
//! ```text
//! start . . . . . .     . . . . . . .   . . . . end
//!                  \   /             \ /
//!                  refill           refill
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::ArcId;
use super::paths::{Care, Paths};
use super::walker::{Step, Walker};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::tour::mover::{PlaceId, START};

/// The search takes each step that is left to need this much of a detour. The higher, the greedier.
const DETOUR_PER_STEP: f32 = 0.25;
/// The most stretches that are tried.
const MAX_STRETCHES: usize = 400;

/// A point of the walk at which a goal is first reached, or one of its ends.
#[derive(Clone, Copy)]
struct Call {
    /// How many steps come before it.
    position: usize,
    place: PlaceId,
    length: f32,
}

/// The best way found to join the walk at a call.
#[derive(Clone, Default)]
struct Arrival {
    steps: Vec<Step>,
    /// What all its detours add to the length.
    extra: f32,
}

/// The walk with detours to `refills` that leave it without a fault, if any are found.
pub(super) fn insert(
    walker: &mut Walker,
    paths: &mut Paths,
    refills: &[ArcId],
    walk: &[Step],
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Exhausted> {
    if refills.is_empty() {
        return Ok(None);
    }
    let graph = walker.graph;
    let calls = calls(walker, walk);
    let mut arrivals: Vec<Option<Arrival>> = vec![None; calls.len()];
    arrivals[0] = Some(Arrival::default());
    let mut is_settled = vec![false; calls.len()];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut detour = Vec::new();
    let mut stretches = 0;
    while let Some(Reverse((_, first))) = queue.pop()
        && stretches < MAX_STRETCHES
    {
        let Some(Arrival { mut steps, extra }) = arrivals[first].take() else {
            continue;
        };
        is_settled[first] = true;
        stretches += 1;
        paths.tidy();
        walker.restart();
        walker.follows(&steps);
        for next in first + 1..=calls.len() {
            let Some(&to) = calls.get(next) else {
                walker.finish();
                if walker.state.now.faults == 0 {
                    return Ok(Some(steps));
                }
                break;
            };
            let from = calls[next - 1];
            let here = walker.state.now;
            budget.spend(refills.len() + std::mem::take(&mut paths.work))?;
            walker.machine.charge(budget, paths.bytes())?;
            for &refill in refills.iter().filter(|_| !is_settled[next]) {
                let pump = graph.arcs[refill].from;
                let ways = [from.place, to.place].map(|end| paths.distance(end, pump));
                let [Some(there), Some(back)] = ways else {
                    continue;
                };
                let extra = extra + there + back - (to.length - from.length);
                if arrivals[next]
                    .as_ref()
                    .is_some_and(|known| known.extra <= extra)
                {
                    continue;
                }
                detour.clear();
                paths.append(from.place, pump, Care::Any, &mut detour);
                detour.push(refill.into());
                if paths.append(pump, to.place, Care::Any, &mut detour) && walker.follows(&detour) {
                    let steps = [&steps[..], &detour].concat();
                    walker.machine.count_work(steps.len() / 4);
                    arrivals[next] = Some(Arrival { steps, extra });
                    let left = calls[calls.len() - 1].length - to.length;
                    let promised = (extra + DETOUR_PER_STEP * left).max(0.0);
                    // Floats that are not negative sort as their bits do.
                    queue.push(Reverse((promised.to_bits(), next)));
                }
                walker.state.rewind(here);
            }
            let direct = &walk[from.position..to.position];
            if !walker.follows(direct) {
                break;
            }
            steps.extend(direct);
        }
    }
    Ok(None)
}

fn calls(walker: &mut Walker, walk: &[Step]) -> Vec<Call> {
    let mut call = Call {
        position: 0,
        place: START,
        length: 0.0,
    };
    let mut calls = vec![call];
    walker.restart();
    for &step in walk {
        let open_goals = walker.state.now.open_goals;
        walker.advance(step);
        call.position += 1;
        call.place = walker.state.now.place;
        call.length += walker.graph.arcs[step.arc].length;
        if walker.state.now.open_goals < open_goals || call.position == walk.len() {
            calls.push(call);
        }
    }
    calls
}
