//! Turns the mover's places into a network, and each goal into a node to visit or an edge to walk.
//!
//! A goal that can be reached in several spots is left out, which keeps the network a relaxation. If the task
//! must end at one place, a required node hangs from that by an edge too dear to walk twice.

use super::mover::{Move, MoveId, Mover, PlaceId, START};
use super::roles::GoalId;
use super::routing::{Edge, Leg, Network, NodeId};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::GroundTask;
use crate::solver::ids::{Id, IdVec};
use crate::solver::rows::Rows;

/// Sums of costs stay far from overflow below this.
const MAX_TOTAL_COST: u64 = 1 << 44;
const WORK_PER_MOVE: usize = 16;

/// Where the walk has to go for a goal.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Node(PlaceId),
    Edge,
}

/// Tells apart the moves between two places, such as two corridors. Each label is an edge of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    /// The first goal that the move reaches as an edge.
    Serves(GoalId),
    #[default]
    Plain,
}

/// A move, after the higher of its two places and its label.
type Travel = ((PlaceId, Label), MoveId);

pub(super) struct Demands {
    pub network: Network,
    place_count: usize,
    by_goal: IdVec<GoalId, Option<Demand>>,
    move_labels: IdVec<MoveId, Label>,
    edge_labels: Vec<Label>,
    /// The moves from one place to another, in order, by the lower of the two.
    travels: Rows<Travel, PlaceId>,
    /// What each move costs beyond the cheapest that is the same to the network.
    extras: IdVec<MoveId, u64>,
    /// The task's cost for one unit of the network's.
    unit: u64,
    /// The cost of the edge that marks the end, if there is one.
    end_cost: i64,
    /// What the goals cost beyond the walk, at the least.
    surcharge: u64,
}

impl Demands {
    /// `None` if most goals are not tied to one node or one edge.
    pub fn new(
        task: &GroundTask,
        mover: &Mover,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        budget.spend(WORK_PER_MOVE * mover.moves.len() + mover.goals.items().len())?;
        Ok(Self::of(task, mover))
    }

    fn of(task: &GroundTask, mover: &Mover) -> Option<Self> {
        let achievers = mover.goals.inverted(mover.roles.goals.len());
        let heads = mover.moves.ids().map(|id| (mover.moves[id].to, id));
        let arrivals = Rows::grouped(mover.place_count(), heads);
        let demands: IdVec<GoalId, _> = achievers
            .iter()
            .map(|moves| classify(mover, moves, &arrivals))
            .collect();
        if 2 * demands.iter().flatten().count() < demands.len() {
            return None;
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

        let travels = travels(mover, &move_labels);
        let travel_costs = travels.items().iter().map(|&(_, id)| mover.cost(task, id));
        let unit = travel_costs.clone().fold(0, greatest_common_divisor).max(1);
        let total = travel_costs.fold(0, |total: u64, cost| total.saturating_add(cost / unit));
        if total >= MAX_TOTAL_COST {
            return None;
        }
        let mut extras = mover.moves.ids().map(|id| mover.cost(task, id)).collect();
        let (mut edges, mut edge_labels) = edges(mover, &travels, unit, &mut extras);
        let mut end_cost = 0;
        if let [end] = mover.ends[..]
            && mover.place_count() > 1
        {
            end_cost = 1 + edges
                .iter()
                .flat_map(|edge| edge.costs.into_iter().max().flatten())
                .sum::<i64>();
            edges.push(Edge {
                ends: [end.index(), required.len()].map(NodeId::new),
                costs: [Some(end_cost); 2],
                required: false,
            });
            edge_labels.push(Label::Plain);
            required.push(true);
        }
        Some(Self {
            network: Network::new(START.index(), required, edges),
            place_count: mover.place_count(),
            surcharge: surcharge(mover, &demands, &achievers, &extras),
            by_goal: demands,
            move_labels,
            edge_labels,
            travels,
            extras,
            unit,
            end_cost,
        })
    }

    pub fn label(&self, id: MoveId) -> Label {
        self.move_labels[id]
    }

    /// The moves between two places, in both directions.
    pub fn moves_between(&self, one: PlaceId, other: PlaceId) -> impl Iterator<Item = MoveId> {
        let travels = &self.travels[one.min(other)];
        let higher = one.max(other);
        let first = travels.partition_point(|&((place, _), _)| place < higher);
        let between = travels[first..]
            .iter()
            .take_while(move |&&((place, _), _)| place == higher);
        between.map(|&(_, id)| id)
    }

    /// Whether a move costs more than the network says.
    pub fn is_dear(&self, id: MoveId) -> bool {
        self.extras[id] > 0
    }

    /// Whether the network asks for a goal.
    pub fn has_site(&self, goal: GoalId) -> bool {
        self.by_goal[goal].is_some()
    }

    /// The places that each leg of a walk leaves and enters, and its label.
    pub fn moves_of(&self, walk: &[Leg]) -> impl Iterator<Item = (PlaceId, PlaceId, Label)> {
        walk.iter().filter_map(|&leg| {
            let ends = [self.network.tail(leg), self.network.head(leg)];
            let [from, to] = ends.map(PlaceId::new);
            ends.iter().all(|&end| end < self.place_count).then_some((
                from,
                to,
                self.edge_labels[leg.edge()],
            ))
        })
    }

    /// The network for the rest of a plan, with the same edges. Those that are blocked are dearer than any way round.
    pub fn rest(
        &self,
        start: PlaceId,
        is_open: &IdVec<GoalId, bool>,
        is_blocked: &mut dyn FnMut(PlaceId, PlaceId, Label) -> bool,
    ) -> Network {
        let mut required = self.network.required.clone();
        required[..self.place_count].fill(false);
        for goal in is_open.ids().filter(|&goal| is_open[goal]) {
            if let Some(Demand::Node(place)) = self.by_goal[goal] {
                required[place.index()] = true;
            }
        }
        let mut edges = self.network.edges.clone();
        let toll = edges
            .iter()
            .map(Edge::cost)
            .sum::<i64>()
            .min(MAX_TOTAL_COST as i64 / edges.len().max(1) as i64);
        for (edge, &label) in edges.iter_mut().zip(&self.edge_labels) {
            edge.required = matches!(label, Label::Serves(goal) if is_open[goal]);
            let [one, other] = edge.ends.map(|end| PlaceId::new(end.index()));
            if other.index() < self.place_count
                && (is_blocked(one, other, label) || is_blocked(other, one, label))
            {
                edge.costs = edge.costs.map(|cost| Some(cost? + toll));
            }
        }
        Network::new(start.index(), required, edges)
    }

    /// The least that a plan costs whose walk costs `walk_cost`.
    pub fn task_cost(&self, walk_cost: i64) -> u64 {
        ((walk_cost - self.end_cost).max(0) as u64)
            .saturating_mul(self.unit)
            .saturating_add(self.surcharge)
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 || one == 1 || one == other {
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

fn travels(mover: &Mover, labels: &IdVec<MoveId, Label>) -> Rows<Travel, PlaceId> {
    let moves = mover.moves.ids().zip(mover.moves.iter());
    let travels = moves
        .filter(|(_, step)| step.from != step.to)
        .map(|(id, &Move { from, to, .. })| (from.min(to), ((from.max(to), labels[id]), id)));
    let mut travels = Rows::grouped(mover.place_count(), travels);
    for place in mover.places.ids() {
        travels.row_mut(place).sort_unstable();
    }
    travels
}

/// One edge for each pair of places and label, at the cost of its cheapest move in each direction.
/// That cost is taken off `extras`, which begins as the cost of each move.
fn edges(
    mover: &Mover,
    travels: &Rows<Travel, PlaceId>,
    unit: u64,
    extras: &mut IdVec<MoveId, u64>,
) -> (Vec<Edge>, Vec<Label>) {
    // Most edges have a move each way.
    let usual_count = travels.items().len() / 2 + 1;
    let mut edges: Vec<Edge> = Vec::with_capacity(usual_count);
    let mut edge_labels = Vec::with_capacity(usual_count);
    let groups = mover.places.ids().flat_map(|lower| {
        let groups = travels[lower].chunk_by(|one, other| one.0 == other.0);
        groups.map(move |group| (lower, group))
    });
    for (lower, group) in groups {
        let (higher, label) = group[0].0;
        let ends = [lower, higher];
        let cheapest = |end| {
            let leaving = group
                .iter()
                .map(|&(_, id)| id)
                .filter(|&id| mover.moves[id].from == end);
            let cost = leaving.clone().map(|id| extras[id]).min()?;
            leaving.for_each(|id| extras[id] -= cost);
            Some((cost / unit) as i64)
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

/// At each node, the dearest of its goals costs at least the extra of its cheapest achiever. The goals that
/// have no site count as one more node.
fn surcharge(
    mover: &Mover,
    demands: &IdVec<GoalId, Option<Demand>>,
    achievers: &Rows<MoveId, GoalId>,
    extras: &IdVec<MoveId, u64>,
) -> u64 {
    if extras.iter().all(|&extra| extra == 0) {
        return 0;
    }
    // A move that serves two nodes must not be counted for both.
    let has_one_site =
        |goals: &[GoalId]| goals.iter().all(|&goal| demands[goal] == demands[goals[0]]);
    let extras: IdVec<MoveId, u64> = mover
        .goals
        .iter()
        .zip(extras.iter())
        .map(|(goals, &extra)| {
            if extra > 0 && has_one_site(goals) {
                extra
            } else {
                0
            }
        })
        .collect();
    let mut at_nodes = vec![0; mover.place_count() + 1];
    for goal in demands.ids() {
        let node = match demands[goal] {
            Some(Demand::Node(place)) => place.index(),
            Some(Demand::Edge) => continue,
            None => mover.place_count(),
        };
        let cheapest = achievers[goal].iter().map(|&id| extras[id]).min();
        at_nodes[node] = at_nodes[node].max(cheapest.unwrap_or(0));
    }
    at_nodes.into_iter().fold(0, u64::saturating_add)
}
