//! Turns a walk of the routing problem into operators of the real task, if nothing stands in the way.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::demands::Demands;
use super::mover::{MoveId, Mover, PlaceId, START};
use super::routing::Leg;
use crate::solver::ground::{GroundTask, Literal, normalise_effects};
use crate::solver::ids::{FactId, IdVec, OperatorId};

/// How often the actions at a place are gone through, since one may be what another waits for.
const PASSES: usize = 4;

pub(super) struct Replayed {
    pub operators: Vec<OperatorId>,
    /// Each move costs what the routing problem took it to.
    pub is_faithful: bool,
}

/// `None` if the walk breaks a rule, or if the task has a side state, which this does not follow.
pub(super) fn replay(
    task: &GroundTask,
    mover: &Mover,
    demands: &Demands,
    walk: &[Leg],
) -> Option<Replayed> {
    if mover.roles.has_side_state() {
        return None;
    }
    let mut replay = Replay {
        task,
        mover,
        state: task.initial.clone(),
        operators: Vec::with_capacity(walk.len()),
    };
    let mut is_idle = IdVec::filled(mover.place_count(), false);
    let mut is_faithful = true;
    replay.act_at(START, &mut is_idle);
    for (from, to, label) in demands.moves_of(walk) {
        let rank = |&id: &MoveId| {
            (
                demands.label(id) != label,
                Reverse(replay.gains(id)),
                mover.cost(task, id),
            )
        };
        let between = demands
            .moves_between(from, to)
            .filter(|&id| mover.moves[id].to == to);
        // Most often there is one, which then needs no rank.
        let better = |one, other| std::cmp::min_by_key(one, other, rank);
        let best = between.filter(|&id| replay.allows(id)).reduce(better)?;
        is_faithful &= !demands.is_dear(best) || replay.gains(best) > 0;
        replay.apply(best);
        replay.act_at(to, &mut is_idle);
    }
    replay.holds(&task.goal).then_some(Replayed {
        operators: replay.operators,
        is_faithful,
    })
}

/// A plan in the making.
struct Replay<'a> {
    task: &'a GroundTask,
    mover: &'a Mover,
    state: IdVec<FactId, bool>,
    operators: Vec<OperatorId>,
}

impl Replay<'_> {
    fn holds(&self, literals: &[Literal]) -> bool {
        literals
            .iter()
            .all(|literal| self.state[literal.fact()] == literal.is_positive())
    }

    fn allows(&self, id: MoveId) -> bool {
        self.holds(&self.task.preconditions[self.mover.moves[id].operator])
    }

    /// How many goals a move may reach that are not reached yet.
    fn gains(&self, id: MoveId) -> usize {
        let goals = self.mover.goals[id].iter();
        goals
            .filter(|&&goal| !self.holds(&[self.mover.roles.goals[goal]]))
            .count()
    }

    fn apply(&mut self, id: MoveId) {
        let operator = self.mover.moves[id].operator;
        let mut effects = Cow::Borrowed(&self.task.effects[operator]);
        for conditional in &self.task.conditional[operator] {
            if self.holds(&self.task.conditions[conditional.condition]) {
                effects.to_mut().push(conditional.effect);
            }
        }
        if let Cow::Owned(effects) = &mut effects {
            normalise_effects(effects);
        }
        for effect in effects.iter() {
            self.state[effect.fact()] = effect.is_positive();
        }
        self.operators.push(operator);
    }

    /// Takes the actions that reach a goal without leaving `place`, cheapest first. A place is idle once it has none left.
    fn act_at(&mut self, place: PlaceId, is_idle: &mut IdVec<PlaceId, bool>) {
        if is_idle[place] {
            return;
        }
        let mover = self.mover;
        let mut stays: Vec<MoveId> = mover
            .moves_from(place)
            .filter(|&id| mover.moves[id].to == place)
            .collect();
        stays.sort_by_key(|&id| mover.cost(self.task, id));
        for _ in 0..PASSES {
            let count = stays.len();
            stays.retain(|&id| {
                if self.gains(id) > 0 && self.allows(id) {
                    self.apply(id);
                }
                self.gains(id) > 0
            });
            if stays.len() == count {
                break;
            }
        }
        is_idle[place] = stays.is_empty();
    }
}
