//! Turns the mover's places into a network, and each goal into a node to visit or an edge to walk.

use super::mover::{Move, Mover};
use super::routing::{Edge, Leg, Network};
use crate::solver::ground::GroundTask;
use crate::solver::rows::Rows;

/// Sums of costs stay far from overflow below this.
const MAX_TOTAL_COST: u64 = 1 << 44;
/// The badge of a move that reaches no edge's goal.
const PLAIN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Node(u32),
    Edge,
}

pub(super) struct Demands {
    pub network: Network,
    /// For each move, the first goal that it reaches as an edge. Between two places, each badge is an edge of its own.
    move_badges: Vec<u32>,
    edge_badges: Vec<u32>,
    /// The task's cost for one unit of the network's.
    unit: u64,
    /// What the goals cost beyond the walk, at the least.
    surcharge: u64,
}

impl Demands {
    /// `None` if some goal is not tied to one node or one edge.
    pub fn new(task: &GroundTask, mover: &Mover) -> Option<Self> {
        let achievers = mover.goals.inverted(task.goal.len());
        let arrivals = Rows::grouped(
            mover.place_count(),
            (0..)
                .zip(&mover.moves)
                .map(|(index, step)| (step.to as usize, index)),
        );
        let is_open =
            |goal: usize| task.initial[task.goal[goal].fact()] != task.goal[goal].is_positive();
        let demand = |goal| {
            if is_open(goal) {
                classify(mover, &achievers[goal], &arrivals).map(Some)
            } else {
                Some(None)
            }
        };
        let demands: Vec<Option<Demand>> =
            (0..task.goal.len()).map(demand).collect::<Option<_>>()?;

        let badge = |goals: &[usize]| {
            goals
                .iter()
                .copied()
                .filter(|&goal| demands[goal] == Some(Demand::Edge))
                .min()
                .map_or(PLAIN, |goal| goal as u32)
        };
        let move_badges: Vec<u32> = mover.goals.iter().map(badge).collect();
        let mut required = vec![false; mover.place_count()];
        for (goal, demand) in demands.iter().enumerate() {
            let badge_of = |index: &usize| move_badges[*index];
            match demand {
                Some(Demand::Node(node)) => required[*node as usize] = true,
                Some(Demand::Edge)
                    if achievers[goal]
                        .windows(2)
                        .any(|pair| badge_of(&pair[0]) != badge_of(&pair[1])) =>
                {
                    return None;
                }
                _ => {}
            }
        }

        let travel_costs = || {
            (0..mover.moves.len())
                .filter(|&index| mover.moves[index].from != mover.moves[index].to)
                .map(|index| mover.cost(task, index))
        };
        let unit = travel_costs().fold(0, greatest_common_divisor).max(1);
        travel_costs().try_fold(0, |total, cost| {
            Some(total + cost / unit).filter(|&total| total < MAX_TOTAL_COST)
        })?;
        let (edges, edge_badges) = edges(mover, &move_badges, |index| {
            (mover.cost(task, index) / unit) as i64
        });
        let surcharge = surcharge(task, mover, &demands, &achievers, &move_badges);
        Some(Self {
            network: Network::new(0, required, edges),
            move_badges,
            edge_badges,
            unit,
            surcharge,
        })
    }

    /// Whether a move is the one that a leg stands for, rather than one beside it.
    pub fn is_on(&self, index: usize, leg: Leg) -> bool {
        self.move_badges[index] == self.edge_badges[leg.edge()]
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
fn classify(mover: &Mover, achievers: &[usize], arrivals: &Rows<usize>) -> Option<Demand> {
    let moves = || achievers.iter().map(|&index| mover.moves[index]);
    let first = moves().next()?;
    let mut touched_by_all = [first.to, first.from]
        .into_iter()
        .filter(|&place| moves().all(|step| step.from == place || step.to == place));
    let node = touched_by_all.next()?;
    if touched_by_all.next().is_none() || first.from == first.to {
        return Some(Demand::Node(node));
    }
    // All lie between two places. If arriving there is enough, a node serves, and contracts better.
    let is_enough = |index: &usize| {
        let arrival = mover.moves[*index];
        arrival.from == node
            || achievers.contains(index)
            || arrival.is_guarded && arrival.from == first.from
    };
    let is_node = node != 0
        && moves().all(|step| step.to == node)
        && arrivals[node as usize].iter().all(is_enough);
    Some(if is_node {
        Demand::Node(node)
    } else {
        Demand::Edge
    })
}

/// One edge for each pair of places and badge, at the cost of its cheapest move in each direction.
fn edges(mover: &Mover, badges: &[u32], cost: impl Fn(usize) -> i64) -> (Vec<Edge>, Vec<u32>) {
    let key = |index: usize| {
        let Move { from, to, .. } = mover.moves[index];
        ([from.min(to), from.max(to)], badges[index])
    };
    let mut travels: Vec<_> = (0..mover.moves.len())
        .map(|index| (key(index), index))
        .filter(|(([low, high], _), _)| low != high)
        .collect();
    travels.sort_unstable();
    let (mut edges, mut edge_badges) = (Vec::<Edge>::new(), Vec::new());
    for group in travels.chunk_by(|one, other| one.0 == other.0) {
        let (ends, badge) = group[0].0;
        let cheapest = |end| {
            group
                .iter()
                .filter(|(_, index)| mover.moves[*index].from == end)
                .map(|&(_, index)| cost(index))
                .min()
        };
        let edge = Edge {
            ends,
            costs: ends.map(cheapest),
            required: badge != PLAIN,
        };
        // A plain move beside a sweeping one of the same cost would only stop the corridor from contracting.
        if edge.required
            || edges
                .last()
                .is_none_or(|beside| (beside.ends, beside.costs) != (ends, edge.costs))
        {
            edges.push(edge);
            edge_badges.push(badge);
        }
    }
    (edges, edge_badges)
}

/// At each node, the dearest of its goals costs at least its cheapest achiever, less the travel in that.
fn surcharge(
    task: &GroundTask,
    mover: &Mover,
    demands: &[Option<Demand>],
    achievers: &Rows<usize>,
    badges: &[u32],
) -> u64 {
    let mut at_nodes = vec![0; mover.place_count()];
    for (goal, &demand) in demands.iter().enumerate() {
        let Some(Demand::Node(node)) = demand else {
            continue;
        };
        let extra = |&index: &usize| {
            let step = mover.moves[index];
            // A move that serves two nodes must not be counted for both.
            if mover.goals[index]
                .iter()
                .any(|&other| demands[other] != demand)
            {
                return 0;
            }
            let alike = mover.moves_from(step.from as usize).filter(|&other| {
                step.from != step.to
                    && (mover.moves[other].to, badges[other]) == (step.to, badges[index])
            });
            mover.cost(task, index)
                - alike
                    .map(|other| mover.cost(task, other))
                    .min()
                    .unwrap_or(0)
        };
        at_nodes[node as usize] =
            at_nodes[node as usize].max(achievers[goal].iter().map(extra).min().unwrap_or(0));
    }
    at_nodes.into_iter().fold(0, u64::saturating_add)
}
