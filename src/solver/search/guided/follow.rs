//! Best-first search along a list of goals: a goal agenda (Koehler and Hoffmann 2000) with a distance heuristic.
//!
//! A state is as far from the end as the way to the first open goal on the list, and on through the rest. States
//! are classed by that goal and by the mover's place. One that gives no fact a value that is new to its class is
//! put off, as in width search. So the steps that ghosts may take between two moves add up, and do not multiply.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solver::budget::Exhausted;
use crate::solver::ids::{FactId, Id, IdVec, OperatorId};
use crate::solver::search::Context;
use crate::solver::search::bits::{self, all_hold, holds};
use crate::solver::search::pool::{Edge, Pool, StateId};
use crate::solver::tour::{Guide, Paths, PlaceId, Stop};

/// What it takes to class and queue a successor, beside its words.
const SUCCESSOR_WORK: usize = 40;
/// The search is stuck after this many expansions for each place without a new goal.
const PATIENCE: usize = 24;

/// A state that brings nothing new counts as further away by this many steps, for each such state of its class.
const STALE_STEPS: f64 = 0.1;

/// What a search is to do.
pub(super) struct Order<'a> {
    pub stops: &'a [Stop],
    /// Whether to go on from the last stop to the task's goal.
    pub finishes: bool,
    /// What each step of the way ahead is taken to cost. The higher, the greedier.
    pub price: f64,
    /// The steps must cost less than this.
    pub bound: u64,
    /// The search ends when the budget's work reaches this.
    pub work_limit: u64,
}

pub(super) enum Ending {
    Arrived(Vec<OperatorId>),
    /// No way to this goal was found.
    Stuck(Stop),
    GaveUp,
}

#[derive(Clone, Copy)]
struct Node {
    /// How many goals at the head of the list are reached.
    passed: usize,
    place: PlaceId,
    cost: u64,
}

/// The values that the facts have had in each class.
#[derive(Default)]
struct Seen {
    /// For each class: where its values start, and how many of its states brought nothing new.
    classes: FxHashMap<(usize, PlaceId), (usize, u32)>,
    /// The hash of each state's class and watched facts.
    states: FxHashSet<u64>,
    /// For each class and word of a state: the facts that were true, and those that were false.
    values: Vec<[u64; 2]>,
}

impl Seen {
    /// How stale a state is: 0 if one of the `watched` facts has a new value, and `None` if they all had these
    /// values together.
    fn record(&mut self, node: Node, state: &[u64], watched: &[u64]) -> Option<u32> {
        let words = state.iter().zip(watched).map(|(word, mask)| word & mask);
        let key = bits::hash(words.chain([node.passed as u64]));
        self.states.insert(key).then_some(())?;
        let class = self.classes.entry((node.passed, node.place));
        let &mut (start, ref mut stale) = class.or_insert((self.values.len(), 0));
        let end = self.values.len().max(start + state.len());
        self.values.resize(end, [0; 2]);
        let mut new = 0;
        for ((seen, word), watched) in self.values[start..].iter_mut().zip(state).zip(watched) {
            new |= watched & (word & !seen[0] | !word & !seen[1]);
            *seen = [seen[0] | word, seen[1] | !word];
        }
        *stale += u32::from(new == 0);
        Some(if new == 0 { *stale } else { 0 })
    }
}

pub(super) struct Follower<'a> {
    guide: &'a Guide,
    paths: Paths<'a>,
    /// The position facts, as a set.
    position: Vec<u64>,
    facts: Vec<FactId>,
}

impl<'a> Follower<'a> {
    pub fn new(context: &Context, guide: &'a Guide) -> Self {
        let mut position = vec![0; context.space.words()];
        for fact in FactId::range(context.space.task.basic_count) {
            bits::put(&mut position, fact, guide.is_position(fact));
        }
        Self {
            guide,
            paths: guide.paths(),
            position,
            facts: Vec::new(),
        }
    }

    /// Where the mover is, if the guide knows the place.
    pub fn place(&mut self, state: &[u64]) -> Option<PlaceId> {
        self.facts.clear();
        let words = state.iter().zip(&self.position);
        bits::for_each(words.map(|(word, mask)| word & mask), |fact| {
            self.facts.push(fact)
        });
        self.guide.place(&self.facts)
    }

    /// In usual steps. A place from which no path is known is further than any other.
    pub fn distance(&mut self, from: PlaceId, to: PlaceId) -> f64 {
        self.paths.tidy();
        let distance = self.paths.distance(from, to);
        distance.map_or(self.guide.place_count() as f64, f64::from)
    }

    /// For each stop and then for the end: where it is, and how long the way on from there is.
    pub fn targets(&mut self, stops: &[Stop]) -> Vec<(PlaceId, f64)> {
        let places = stops.iter().map(|stop| stop.place);
        let places = places.chain([self.paths.end()]);
        let mut targets: Vec<_> = places.map(|place| (place, 0.0)).collect();
        for index in (0..stops.len()).rev() {
            let (next, ahead) = targets[index + 1];
            targets[index].1 = ahead + self.distance(stops[index].place, next);
        }
        targets
    }

    /// Searches from `start`, where the mover is at `place`.
    pub fn follow(
        &mut self,
        context: &mut Context,
        start: &[u64],
        place: PlaceId,
        order: &Order,
    ) -> Result<Ending, Exhausted> {
        let stops = order.stops;
        let targets = self.targets(stops);
        let pass = |passed: usize, state: &[u64]| {
            let ahead = stops[passed..].iter();
            passed + ahead.take_while(|stop| holds(state, stop.goal)).count()
        };
        let has_arrived = |context: &Context, passed: usize, state: &[u64]| {
            passed == stops.len() && (!order.finishes || context.space.is_goal(state))
        };
        // Goals that are picked up on the way make no state new.
        let mut watched = vec![u64::MAX; start.len()];
        for stop in stops {
            bits::put(&mut watched, stop.goal.fact(), false);
        }
        let root = Node {
            passed: pass(0, start),
            place,
            cost: 0,
        };
        if has_arrived(context, root.passed, start) {
            return Ok(Ending::Arrived(Vec::new()));
        }
        let mut pool = Pool::new(start.len());
        let mut nodes: IdVec<StateId, Node> = vec![root].into();
        let mut seen = Seen::default();
        seen.record(root, start, &watched);
        let mut queue = BinaryHeap::from([Reverse((0, 0, pool.insert(start, None).0))]);
        let mut next = start.to_vec();
        let mut operators = Vec::new();
        let mut furthest = root.passed;
        let mut idle = 0;
        while let Some(Reverse((_, _, parent))) = queue.pop()
            && idle < PATIENCE * self.guide.place_count()
        {
            if context.budget.work() > order.work_limit {
                return Ok(Ending::GaveUp);
            }
            idle += 1;
            operators.clear();
            context.expand(pool.state(parent), &mut operators)?;
            let bytes = pool.bytes() + nodes.bytes() + size_of_val(&seen.values[..]);
            context.has_room(3 * operators.len(), 2 * bytes + self.paths.bytes())?;
            let before = nodes[parent];
            for &operator in &operators {
                let task = context.space.task;
                let cost = before.cost.saturating_add(task.costs[operator]);
                let work = context.space.step_work + task.conditional[operator].len();
                let work = work + SUCCESSOR_WORK + std::mem::take(&mut self.paths.work);
                context.budget.spend(work + next.len())?;
                context.space.apply(pool.state(parent), operator, &mut next);
                if cost >= order.bound || !all_hold(&next, &self.guide.kept) {
                    continue;
                }
                let node = Node {
                    passed: pass(before.passed, &next),
                    place: self.place(&next).unwrap_or(before.place),
                    cost,
                };
                let edge = Some(Edge { parent, operator });
                if has_arrived(context, node.passed, &next) {
                    return Ok(Ending::Arrived(pool.path(edge)));
                }
                let Some(staleness) = seen.record(node, &next, &watched) else {
                    continue;
                };
                let (id, true) = pool.insert(&next, edge) else {
                    continue;
                };
                nodes.push(node);
                context.statistics.evaluated += 1;
                if node.passed > furthest {
                    furthest = node.passed;
                    idle = 0;
                }
                let (target, beyond) = targets[node.passed];
                let ahead = self.distance(node.place, target) + beyond;
                let ahead = ahead + STALE_STEPS * f64::from(staleness);
                let promised = cost as f64 + order.price * ahead;
                // Floats that are not negative sort as their bits do.
                queue.push(Reverse((promised.to_bits(), stops.len() - node.passed, id)));
            }
        }
        Ok(stops
            .get(furthest)
            .copied()
            .map_or(Ending::GaveUp, Ending::Stuck))
    }
}
