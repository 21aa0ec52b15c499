//! Turns the mover's places into a network, and each goal into a node to visit or an edge to walk.

use super::mover::{GoalId, Move, MoveId, Mover, PlaceId, START};
use super::routing::{Edge, Leg, Network, NodeId};
use crate::solver::ground::GroundTask;
use crate::solver::ids::{Id, IdVec};
use crate::solver::rows::Rows;

/// Sums of costs stay far from overflow below this.
const MAX_TOTAL_COST: u64 = 1 << 44;

/// Where the walk has to go for a goal.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Node(PlaceId),
    Edge,
}

/// Tells apart the moves between two places, such as two corridors. Each label is an edge of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// The first goal that the move reaches as an edge.
    Serves(GoalId),
    Plain,
}

pub(super) struct Demands {
    pub network: Network,
    move_labels: IdVec<MoveId, Label>,
    edge_labels: Vec<Label>,
    /// The task's cost for one unit of the network's.
    unit: u64,
    /// What the goals cost beyond the walk, at the least.
    surcharge: u64,
}

impl Demands {
    /// `None` if some goal is not tied to one node or one edge.
    pub fn new(task: &GroundTask, mover: &Mover) -> Option<Self> {
        let achievers = mover.goals.inverted(task.goal.len());
        let heads = mover.moves.ids().map(|id| (mover.moves[id].to, id));
        let arrivals = Rows::grouped(mover.place_count(), heads);
        let mut demands = IdVec::default();
        for (goal, literal) in GoalId::range(task.goal.len()).zip(&task.goal) {
            let is_open = task.initial[literal.fact()] != literal.is_positive();
            demands.push(if is_open {
                Some(classify(mover, &achievers[goal], &arrivals)?)
            } else {
                None
            });
        }

        let label = |goals: &[GoalId]| {
            let on_edge = goals
                .iter()
                .filter(|&&goal| demands[goal] == Some(Demand::Edge));
            on_edge
                .min()
                .map_or(Label::Plain, |&goal| Label::Serves(goal))
        };
        let move_labels: IdVec<MoveId, Label> = mover.goals.iter().map(label).collect();
        let mut required = vec![false; mover.place_count()];
        for goal in demands.ids() {
            let differ = |pair: &[MoveId]| move_labels[pair[0]] != move_labels[pair[1]];
            match demands[goal] {
                Some(Demand::Node(place)) => required[place.index()] = true,
                Some(Demand::Edge) if achievers[goal].windows(2).any(differ) => return None,
                _ => {}
            }
        }

        let travels = mover.moves.iter().filter(|step| step.from != step.to);
        let travel_costs = travels.map(|step| task.costs[step.operator]);
        let unit = travel_costs.clone().fold(0, greatest_common_divisor).max(1);
        let total = travel_costs.fold(0, |total: u64, cost| total.saturating_add(cost / unit));
        if total >= MAX_TOTAL_COST {
            return None;
        }
        let (edges, edge_labels) = edges(mover, &move_labels, |id| {
            (mover.cost(task, id) / unit) as i64
        });
        let surcharge = surcharge(task, mover, &demands, &achievers, &move_labels);
        Some(Self {
            network: Network::new(START.index(), required, edges),
            move_labels,
            edge_labels,
            unit,
            surcharge,
        })
    }

    /// Whether a move is the one that a leg stands for, rather than one beside it.
    pub fn is_on(&self, id: MoveId, leg: Leg) -> bool {
        self.move_labels[id] == self.edge_labels[leg.edge()]
    }

    /// The least that a plan costs whose walk costs `walk_cost`.
    pub fn task_cost(&self, walk_cost: i64) -> u64 {
        (walk_cost as u64)
            .saturating_mul(self.unit)
            .saturating_add(self.surcharge)
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 || one == other {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}

/// Where the walk has to go for one of `achievers` to be taken.
fn classify(
    mover: &Mover,
    achievers: &[MoveId],
    arrivals: &Rows<MoveId, PlaceId>,
) -> Option<Demand> {
    let moves = || achievers.iter().map(|&id| mover.moves[id]);
    let first = moves().next()?;
    let mut touched_by_all = [first.to, first.from]
        .into_iter()
        .filter(|&place| moves().all(|step| step.from == place || step.to == place));
    let node = touched_by_all.next()?;
    if touched_by_all.next().is_none() || first.from == first.to {
        return Some(Demand::Node(node));
    }
    // All lie between two places. If arriving there is enough, a node serves, and contracts better.
    let is_enough = |id: &MoveId| {
        let arrival = mover.moves[*id];
        arrival.from == node
            || achievers.binary_search(id).is_ok()
            || arrival.is_guarded && arrival.from == first.from
    };
    let is_node = node != START
        && moves().all(|step| step.to == node)
        && arrivals[node].iter().all(is_enough);
    Some(if is_node {
        Demand::Node(node)
    } else {
        Demand::Edge
    })
}

/// One edge for each pair of places and label, at the cost of its cheapest move in each direction.
fn edges(
    mover: &Mover,
    labels: &IdVec<MoveId, Label>,
    cost: impl Fn(MoveId) -> i64,
) -> (Vec<Edge>, Vec<Label>) {
    let mut travels = Vec::with_capacity(mover.moves.len());
    for (id, &Move { from, to, .. }) in mover.moves.ids().zip(mover.moves.iter()) {
        if from != to {
            travels.push((([from.min(to), from.max(to)], labels[id]), id));
        }
    }
    travels.sort_unstable();
    let mut edges: Vec<Edge> = Vec::new();
    let mut edge_labels = Vec::new();
    for group in travels.chunk_by(|one, other| one.0 == other.0) {
        let (ends, label) = group[0].0;
        let cheapest = |end| {
            let leaving = group.iter().filter(|(_, id)| mover.moves[*id].from == end);
            leaving.map(|&(_, id)| cost(id)).min()
        };
        let edge = Edge {
            ends: ends.map(|end| NodeId::new(end.index())),
            costs: ends.map(cheapest),
            required: label != Label::Plain,
        };
        // A plain move beside a sweeping one of the same cost would only stop the corridor from contracting.
        let is_twin = |beside: &Edge| beside.ends == edge.ends && beside.costs == edge.costs;
        if edge.required || !edges.last().is_some_and(is_twin) {
            edges.push(edge);
            edge_labels.push(label);
        }
    }
    (edges, edge_labels)
}

/// At each node, the dearest of its goals costs at least its cheapest achiever, less the travel in that.
fn surcharge(
    task: &GroundTask,
    mover: &Mover,
    demands: &IdVec<GoalId, Option<Demand>>,
    achievers: &Rows<MoveId, GoalId>,
    labels: &IdVec<MoveId, Label>,
) -> u64 {
    let mut at_nodes = IdVec::filled(mover.place_count(), 0);
    for (goal, &demand) in demands.ids().zip(demands.iter()) {
        let Some(Demand::Node(node)) = demand else {
            continue;
        };
        let extra = |&id: &MoveId| {
            let step = mover.moves[id];
            // A move that serves two nodes must not be counted for both.
            if mover.goals[id]
                .iter()
                .any(|&other| demands[other] != demand)
            {
                return 0;
            }
            if step.from == step.to {
                return mover.cost(task, id);
            }
            let alike = mover
                .moves_from(step.from)
                .filter(|&other| mover.moves[other].to == step.to && labels[other] == labels[id]);
            let travel = alike.map(|other| mover.cost(task, other)).min();
            mover.cost(task, id) - travel.unwrap_or(0)
        };
        let cheapest = achievers[goal].iter().map(extra).min().unwrap_or(0);
        at_nodes[node] = cheapest.max(at_nodes[node]);
    }
    at_nodes.iter().copied().fold(0, u64::saturating_add)
}
