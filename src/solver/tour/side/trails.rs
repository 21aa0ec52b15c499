//! Chooses among the walks that use the same edges.
//!
//! A route is an Euler trail, and most have many others that are as short. They differ in what comes first: one meets
//! the ghost before the capsule, and another after it. Each can be made from any other by walking rounds backwards
//! (Kotzig 1968), so this climbs from trail to trail by such reversals, to fewer faults.
//!
//! ```text
//! start - a - b - c - a - end     ->     start - a - c - b - a - end
//! ```

use super::route::Score;
use super::survey::Sights;
use super::walker::{Step, Walker};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};

/// The climb ends after this many reversals in a row that leave as many faults.
const PATIENCE: usize = 16;

/// Steps from where the walker is, and the score of the whole walk after them.
pub(super) struct Trail {
    pub steps: Vec<Step>,
    pub score: Score,
}

/// A trail over the edges of `walk` with few faults. The walker stays where it is.
pub(super) fn best(
    walker: &mut Walker,
    sights: &Sights,
    mut walk: Vec<Step>,
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<Trail, Exhausted> {
    let mut best = follow(walker, sights, &walk, u32::MAX);
    let mut idle = 0;
    while best.score.faults > walker.state.now.faults && idle < PATIENCE {
        idle += 1;
        walker.machine.charge(budget, 0)?;
        let Some(other) = reverse_round(walker, &walk, dice) else {
            break;
        };
        let trail = follow(walker, sights, &other, best.score.faults);
        if trail.score.faults < best.score.faults {
            idle = 0;
        }
        if trail.score.faults <= best.score.faults {
            best = trail;
            walk = other;
        }
    }
    Ok(best)
}

/// The walk with a random round backwards. `None` if it has no round, or if that one is one-way.
fn reverse_round(walker: &Walker, walk: &[Step], dice: &mut Dice) -> Option<Vec<Step>> {
    let graph = walker.graph;
    walker.machine.count_work(2 * walk.len());
    // A round begins and ends at one junction, or at the start.
    let start = walker.state.now.place;
    let heads = walk.iter().map(|step| graph.arcs[step.arc].to);
    let places = [start].into_iter().chain(heads).zip(0_usize..);
    let mut visits: Vec<_> = places
        .filter(|&(place, _)| place == start || graph.incoming[place].len() > 2)
        .collect();
    visits.sort_unstable();
    let rounds = visits
        .array_windows()
        .filter(|[one, other]| one.0 == other.0);
    let &[(_, from), (_, to)] = dice.pick(rounds)?;
    let mut other = walk.to_vec();
    other[from..to].reverse();
    for step in &mut other[from..to] {
        step.arc = graph.arcs[step.arc].reverse.get()?;
    }
    Some(other)
}

/// Follows a walk until it has more than `max_faults`. On the way it takes the stays that change the mode, such as
/// swallowing a capsule.
fn follow(walker: &mut Walker, sights: &Sights, walk: &[Step], max_faults: u32) -> Trail {
    let graph = walker.graph;
    let start = walker.state.now;
    let planned = walker.plan.len();
    let mut steps = Vec::with_capacity(walk.len());
    for &step in walk {
        for &stay in &graph.stays[walker.state.now.place] {
            if graph.arcs[stay].purpose.is_none() || !sights.is_attraction[stay] {
                continue;
            }
            let before = walker.state.now;
            walker.advance(stay.into());
            let after = walker.state.now;
            if after.faults == before.faults && after.mode != before.mode {
                steps.push(stay.into());
            } else {
                walker.state.rewind(before);
            }
        }
        walker.advance(step);
        steps.push(step);
        if walker.state.now.faults > max_faults {
            break;
        }
    }
    let end = walker.state.now;
    let score = Score::of(walker, end.cost, end.faults + end.open_goals);
    walker.state.rewind(start);
    walker.plan.truncate(planned);
    Trail { steps, score }
}
