//! The mover's moves as a directed graph. An arc stands for all the operators that make the same move,
//! whatever the side state is.

use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;
use crate::solver::tour::demands::{Demands, Label};
use crate::solver::tour::mover::{MoveId, Mover, PlaceId};
use crate::solver::tour::roles::{GoalId, Role};

id!(
    /// An [`Arc`].
    ArcId
);

/// A move from one place to another, or a stay, which is an action at a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub from: PlaceId,
    pub to: PlaceId,
    pub label: Label,
    /// The change of a mark that tells a stay from the others at its place, such as a capsule going.
    pub purpose: Option<Literal>,
    /// The cost of its cheapest operator, in usual steps. For a stay it is 0.
    pub length: f32,
    pub reverse: Packed<ArcId>,
}

impl Arc {
    pub fn is_stay(&self) -> bool {
        self.from == self.to
    }
}

pub(super) struct Graph {
    pub arcs: IdVec<ArcId, Arc>,
    pub operators: Rows<OperatorId, ArcId>,
    /// The goals that each arc may reach.
    pub goals: Rows<GoalId, ArcId>,
    /// The arcs from each place, with its stays.
    pub outgoing: Rows<ArcId, PlaceId>,
    /// The arcs into each place, without its stays.
    pub incoming: Rows<ArcId, PlaceId>,
    pub stays: Rows<ArcId, PlaceId>,
    /// What a usual step costs in the task.
    pub step_cost: f64,
}

impl Graph {
    pub fn new(task: &GroundTask, mover: &Mover, demands: &Demands) -> Self {
        let key = |id: MoveId| {
            let step = mover.moves[id];
            let is_mark = |effect: &&Literal| {
                matches!(mover.roles.of[effect.fact()], Role::Mark | Role::Goal(_))
            };
            let effects = if step.from == step.to {
                &task.effects[step.operator]
            } else {
                &[]
            };
            (
                step.from,
                step.to,
                demands.label(id),
                effects.iter().find(is_mark).copied(),
            )
        };
        let mut moves: Vec<_> = mover.moves.ids().map(|id| (key(id), id)).collect();
        // They are in order of their first place already.
        moves
            .chunk_by_mut(|one, other| one.0.0 == other.0.0)
            .for_each(<[_]>::sort_unstable);
        let groups: Vec<_> = moves.chunk_by(|one, other| one.0 == other.0).collect();

        let mut arcs: IdVec<ArcId, Arc> = IdVec::default();
        let mut operators = Rows::default();
        let mut goals = Rows::default();
        let mut reached = Vec::new();
        for group in &groups {
            let (from, to, label, purpose) = group[0].0;
            let ids = group.iter().map(|&(_, id)| id);
            let cost = ids
                .clone()
                .map(|id| mover.cost(task, id))
                .min()
                .filter(|_| from != to);
            let reverse =
                groups.binary_search_by_key(&(to, from, label, purpose), |other| other[0].0);
            arcs.push(Arc {
                from,
                to,
                label,
                purpose,
                length: cost.unwrap_or(0) as f32,
                reverse: reverse.map_or(Packed::NONE, |index| ArcId(index as u32).into()),
            });
            operators.push(ids.clone().map(|id| mover.moves[id].operator));
            reached.extend(ids.flat_map(|id| mover.goals[id].iter().copied()));
            reached.sort_unstable();
            reached.dedup();
            goals.push(reached.drain(..));
        }

        let mut lengths: Vec<f32> = arcs
            .iter()
            .map(|arc| arc.length)
            .filter(|&length| length > 0.0)
            .collect();
        lengths.sort_unstable_by(f32::total_cmp);
        let median = lengths.get(lengths.len() / 2).copied().unwrap_or(1.0);
        arcs.iter_mut().for_each(|arc| arc.length /= median);
        let places = mover.place_count();
        let by_tail = arcs.ids().map(|id| (arcs[id].from, id));
        let travels = arcs.ids().filter(|&id| !arcs[id].is_stay());
        Self {
            outgoing: Rows::grouped(places, by_tail.clone()),
            incoming: Rows::grouped(places, travels.map(|id| (arcs[id].to, id))),
            stays: Rows::grouped(places, by_tail.filter(|&(_, id)| arcs[id].is_stay())),
            arcs,
            operators,
            goals,
            step_cost: median.into(),
        }
    }

    pub fn place_count(&self) -> usize {
        self.outgoing.len()
    }

    /// The arc that an operator makes from a place.
    pub fn arc_of(&self, place: PlaceId, operator: OperatorId) -> Option<ArcId> {
        self.outgoing[place]
            .iter()
            .copied()
            .find(|&arc| self.operators[arc].contains(&operator))
    }

    /// The arc with a label from one place to another, or else any between them.
    pub fn arc_between(&self, from: PlaceId, to: PlaceId, label: Label) -> Option<ArcId> {
        let arcs = self.outgoing[from]
            .iter()
            .copied()
            .filter(|&arc| self.arcs[arc].to == to);
        arcs.min_by_key(|&arc| self.arcs[arc].label != label)
    }
}
