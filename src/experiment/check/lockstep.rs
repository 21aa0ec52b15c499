//! A quick proof that one model, the follower, can do all that another does: it answers each move of the leader with
//! one move of its own, and never pays more in the end. That is a weak simulation, and takes linear time.
//!
//! Where there are several ways to make a move, as with and without swallowing a capsule first, they are matched in
//! order of how much bookkeeping they take. That is only a guess, so failing here proves nothing.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::graph::{Graph, START, TOLERANCE};
use crate::maze::Point;

/// The search gives up after this many pairs for each state of the two graphs.
const PAIRS_FOR_A_STATE: usize = 2;
/// And at a state from which bookkeeping has more outcomes than this.
const MOST_OUTCOMES: usize = 64;

/// Some bookkeeping and then a move.
struct Way {
    arrival: Point,
    to: usize,
    cost: f64,
}

/// What can be done from a state.
#[derive(Default)]
struct Choices {
    ways: Vec<Way>,
    /// The least that it costs to be at the goal with no further move.
    goal_cost: Option<f64>,
}

/// Whether the follower keeps up on all walks of up to `moves` moves, which both graphs must cover.
pub(super) fn keeps_step(leader: &Graph, follower: &Graph, moves: usize) -> bool {
    follow(leader, follower, moves).is_some()
}

/// `None` as soon as the follower has no answer, or a limit is reached.
fn follow(leader: &Graph, follower: &Graph, moves: usize) -> Option<()> {
    let mut pairs_left = PAIRS_FOR_A_STATE * (leader.nodes.len() + follower.nodes.len());
    // By pair of states: the most that the follower has paid over the leader on coming there.
    let mut worst = FxHashMap::from_iter([((START, START), 0.0)]);
    let mut queue = VecDeque::from([(START, START, 0.0, 0)]);
    while let Some((ahead, behind, extra, made)) = queue.pop_front() {
        pairs_left = pairs_left.checked_sub(1)?;
        let led = choices(leader, ahead)?;
        let followed = choices(follower, behind)?;
        if let Some(cost) = led.goal_cost
            && extra + followed.goal_cost? > cost + TOLERANCE
        {
            return None;
        }
        for (index, way) in led.ways.iter().enumerate() {
            let is_alike = |other: &&Way| other.arrival == way.arrival;
            let rank = led.ways[..index].iter().filter(is_alike).count();
            let answer = followed
                .ways
                .iter()
                .filter(is_alike)
                .take(rank + 1)
                .last()?;
            let extra = extra + answer.cost - way.cost;
            let known = worst.entry((way.to, answer.to)).or_insert(f64::MIN);
            if made < moves && extra > *known + TOLERANCE {
                *known = extra;
                queue.push_back((way.to, answer.to, extra, made + 1));
            }
        }
    }
    Some(())
}

/// The ways with less bookkeeping come first. `None` if there are too many.
fn choices(graph: &Graph, node: usize) -> Option<Choices> {
    let mut choices = Choices::default();
    // A state comes again if a cheaper way to it is found.
    let mut outcomes = vec![(node, 0.0)];
    for index in 0..MOST_OUTCOMES {
        let Some(&(node, paid)) = outcomes.get(index) else {
            return Some(choices);
        };
        if graph.nodes[node].is_goal {
            choices.goal_cost = Some(choices.goal_cost.map_or(paid, |known| known.min(paid)));
        }
        for edge in graph.edges(node) {
            let (to, cost) = (edge.to, paid + edge.cost);
            let Some(arrival) = edge.arrival else {
                let is_as_cheap = |&(other, known): &_| other == to && known <= cost + TOLERANCE;
                if !outcomes.iter().any(is_as_cheap) {
                    outcomes.push((to, cost));
                }
                continue;
            };
            match choices.ways.iter_mut().find(|way| way.to == to) {
                Some(known) => known.cost = known.cost.min(cost),
                None => choices.ways.push(Way { arrival, to, cost }),
            }
        }
        if outcomes.len().max(choices.ways.len()) > MOST_OUTCOMES {
            break;
        }
    }
    None
}
