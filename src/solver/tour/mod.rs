//! Tasks with one mover whose goals stay reached, solved as routing problems.
//!
//! Only the grounded task's structure is used, never a name. The routing problem is a relaxation: it keeps
//! the facts that go back and forth (the [mover](mover)'s place), and takes any condition on the others as
//! met. So its bound holds for the task. Its walk is then turned into operators in the real task. If that
//! fails, the task is no tour after all; if it costs no more than the bound, the plan is optimal.

mod demands;
mod mover;
mod routing;

use super::budget::{Budget, Exhausted};
use super::ground::{GroundTask, Literal};
use super::ids::{FactId, Id, IdVec, OperatorId};
use super::{Aim, GroundPlan, Options};
use demands::Demands;
use mover::{MoveId, Mover, PlaceId, START};

/// `None` if the task is not a tour. If the options ask for a proof, it is sought until the budget ends.
pub(super) fn solve(
    task: &GroundTask,
    options: &Options,
    budget: &mut Budget,
) -> Result<Option<GroundPlan>, Exhausted> {
    let Some(mover) = Mover::find(task, budget)? else {
        return Ok(None);
    };
    let Some(demands) = Demands::new(task, &mover) else {
        return Ok(None);
    };
    let Some(tour) = routing::route(&demands.network, options.aim != Aim::Satisficing, budget)?
    else {
        return Ok(None);
    };

    let mut replay = Replay {
        task,
        mover: &mover,
        state: task.initial.clone(),
        operators: Vec::new(),
    };
    replay.act_at(START);
    for &leg in &tour.walk {
        let from = PlaceId::new(demands.network.tail(leg));
        let to = PlaceId::new(demands.network.head(leg));
        let rank = |&id: &MoveId| {
            (
                !demands.is_on(id, leg),
                std::cmp::Reverse(replay.gains(id)),
                mover.cost(task, id),
            )
        };
        let Some(best) = mover
            .moves_from(from)
            .filter(|&id| mover.moves[id].to == to && replay.allows(id))
            .min_by_key(rank)
        else {
            return Ok(None);
        };
        replay.apply(best);
        replay.act_at(to);
    }
    Ok(replay.holds(&task.goal).then(|| GroundPlan {
        operators: replay.operators,
        lower_bound: demands.task_cost(tour.lower_bound),
    }))
}

/// A plan in the making, in the real task.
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
        self.mover.goals[id]
            .iter()
            .filter(|&&goal| !self.holds(&[self.task.goal[goal.index()]]))
            .count()
    }

    fn apply(&mut self, id: MoveId) {
        let operator = self.mover.moves[id].operator;
        let fired = self.task.conditional[operator]
            .iter()
            .filter(|effect| self.holds(&self.task.conditions[effect.condition]));
        let fired: Vec<Literal> = fired.map(|conditional| conditional.effect).collect();
        for adds in [false, true] {
            for effect in self.task.effects[operator]
                .iter()
                .chain(&fired)
                .filter(|effect| effect.is_positive() == adds)
            {
                self.state[effect.fact()] = adds;
            }
        }
        self.operators.push(operator);
    }

    /// Takes the actions that reach a goal without leaving `place`, cheapest first.
    fn act_at(&mut self, place: PlaceId) {
        let mover = self.mover;
        let stays = || {
            mover
                .moves_from(place)
                .filter(move |&id| mover.moves[id].to == place)
        };
        // Counted, since a conditional effect may not bring the gain that it promises.
        for _ in stays() {
            let useful = stays().filter(|&id| self.gains(id) > 0 && self.allows(id));
            let Some(best) = useful.min_by_key(|&id| mover.cost(self.task, id)) else {
                break;
            };
            self.apply(best);
        }
    }
}
