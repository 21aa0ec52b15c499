//! Looks for the shortest walk on which one model, the leader, does better than another, the follower.
//!
//! A model may have several ways to make one walk, so this is language inclusion between weighted automata. The
//! search pairs one state of the leader with all the states that the follower can be in after the same moves. A
//! pair is dropped if an earlier one left the follower no better off, since whatever tells the models apart from
//! here does so from there too. That is the antichain method, and it keeps an optional capsule from doubling the
//! pairs at each visit.

use std::collections::{BTreeMap, VecDeque};

use super::graph::{Graph, START, TOLERANCE};
use super::lockstep::keeps_step;
use crate::maze::Point;

/// How the follower falls short on a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shortfall {
    /// It cannot make the last move.
    Move,
    /// Its goal does not hold at the end.
    Goal,
    /// It reaches its goal, but at a higher cost.
    Cost,
}

/// The search reached its limit.
pub(super) struct OutOfWork;

/// The follower's states, each with what it has paid more than the leader.
type Followers = BTreeMap<usize, f64>;

struct Pair {
    leader: usize,
    followers: Followers,
    moves: usize,
    /// The last of its moves, as an index into the trail.
    last_move: Option<usize>,
}

struct Search<'a> {
    leader: &'a Graph,
    follower: &'a Graph,
    /// By the leader's state.
    seen: Vec<Vec<Followers>>,
    /// Each move, with the one before it.
    trail: Vec<(Point, Option<usize>)>,
    work_left: usize,
}

/// Tries the walks of up to `moves` moves, which both graphs must cover.
pub(super) fn shortest_shortfall(
    leader: &Graph,
    follower: &Graph,
    moves: usize,
    work: usize,
) -> Result<Option<(Shortfall, Vec<Point>)>, OutOfWork> {
    if keeps_step(leader, follower, moves) {
        return Ok(None);
    }
    let mut search = Search {
        leader,
        follower,
        seen: vec![Vec::new(); leader.nodes.len()],
        trail: Vec::new(),
        work_left: work,
    };
    let start = Pair {
        leader: START,
        followers: search.with_bookkeeping(Followers::from([(START, 0.0)]))?,
        moves: 0,
        last_move: None,
    };
    // Bookkeeping goes to the front and moves to the back, so shorter walks come first.
    let mut queue = VecDeque::from([start]);
    while let Some(pair) = queue.pop_front() {
        if search.is_subsumed(&pair)? {
            continue;
        }
        if let Some(shortfall) = search.shortfall(&pair) {
            return Ok(Some((shortfall, search.walk(pair.last_move))));
        }
        for edge in leader.edges(pair.leader) {
            search.spend(1 + pair.followers.len())?;
            let mut next = Pair {
                leader: edge.to,
                followers: Followers::new(),
                ..pair
            };
            match edge.arrival {
                None => {
                    let paid = |(&node, &extra): (&usize, &f64)| (node, extra - edge.cost);
                    next.followers = pair.followers.iter().map(paid).collect();
                    queue.push_front(next);
                }
                // If the follower has dropped out, this move only shows that the last one was not fatal.
                Some(_) if pair.followers.is_empty() => {
                    return Ok(Some((Shortfall::Move, search.walk(pair.last_move))));
                }
                Some(point) if pair.moves < moves => {
                    next.followers = search.after_move(&pair.followers, point, edge.cost)?;
                    next.moves += 1;
                    next.last_move = Some(search.trail.len());
                    search.trail.push((point, pair.last_move));
                    queue.push_back(next);
                }
                Some(_) => {}
            }
        }
        search.seen[pair.leader].push(pair.followers);
    }
    Ok(None)
}

impl Search<'_> {
    fn spend(&mut self, work: usize) -> Result<(), OutOfWork> {
        self.work_left = self.work_left.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }

    fn is_subsumed(&mut self, pair: &Pair) -> Result<bool, OutOfWork> {
        self.spend(self.seen[pair.leader].len())?;
        let is_matched = |(node, earlier): (&usize, &f64)| {
            let now = pair.followers.get(node);
            now.is_some_and(|now| *now <= earlier + TOLERANCE)
        };
        let mut earlier = self.seen[pair.leader].iter();
        Ok(earlier.any(|followers| followers.iter().all(is_matched)))
    }

    /// A move after which the leader can neither go on nor be at its goal is no shortfall: a model in which a
    /// ghost ends the game has the same plans as one that forbids the move.
    fn shortfall(&self, pair: &Pair) -> Option<Shortfall> {
        if !self.leader.nodes[pair.leader].is_goal {
            return None;
        }
        if pair.followers.is_empty() {
            return Some(Shortfall::Move);
        }
        let at_goal =
            |(&node, &extra): (&usize, &f64)| self.follower.nodes[node].is_goal.then_some(extra);
        match pair.followers.iter().filter_map(at_goal).reduce(f64::min) {
            None => Some(Shortfall::Goal),
            Some(extra) => (extra > TOLERANCE).then_some(Shortfall::Cost),
        }
    }

    fn after_move(
        &mut self,
        followers: &Followers,
        point: Point,
        leader_cost: f64,
    ) -> Result<Followers, OutOfWork> {
        let mut moved = Followers::new();
        for (&node, &extra) in followers {
            let edges = self.follower.edges(node);
            self.spend(edges.len())?;
            for edge in edges.iter().filter(|edge| edge.arrival == Some(point)) {
                improve(&mut moved, edge.to, extra + edge.cost - leader_cost);
            }
        }
        self.with_bookkeeping(moved)
    }

    fn with_bookkeeping(&mut self, mut followers: Followers) -> Result<Followers, OutOfWork> {
        let mut pending: Vec<usize> = followers.keys().copied().collect();
        while let Some(node) = pending.pop() {
            let edges = self.follower.edges(node);
            self.spend(edges.len())?;
            let extra = followers[&node];
            for edge in edges.iter().filter(|edge| edge.arrival.is_none()) {
                if improve(&mut followers, edge.to, extra + edge.cost) {
                    pending.push(edge.to);
                }
            }
        }
        Ok(followers)
    }

    fn walk(&self, last_move: Option<usize>) -> Vec<Point> {
        let backwards = std::iter::successors(last_move, |&index| self.trail[index].1);
        let mut walk: Vec<Point> = backwards.map(|index| self.trail[index].0).collect();
        walk.reverse();
        walk
    }
}

/// Whether the state is new, or cheaper than it was.
fn improve(followers: &mut Followers, node: usize, extra: f64) -> bool {
    let known = followers.entry(node).or_insert(f64::INFINITY);
    let is_better = extra < *known - TOLERANCE;
    if is_better {
        *known = extra;
    }
    is_better
}
