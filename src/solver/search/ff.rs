//! The FF heuristic (Hoffmann and Nebel 2001): the cost of a relaxed plan, built from the cheapest
//! additive supporters.

use super::relaxed::{PropositionId, Relaxed, UnitId};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::{IdVec, OperatorId};

/// Additive costs can grow exponentially. With this cap, a unit's preconditions sum within 24 bits.
const MAX_DISTANCE: u32 = 0xffff;
const UNREACHED: u32 = u32::MAX;
/// Takes the place of a proposition's distance once the relaxed plan has it as a subgoal.
const LISTED: u32 = u32::MAX;

/// The work of firing one unit, and of queueing one proposition.
const UNIT_WORK: usize = 2;
const QUEUE_WORK: usize = 4;

#[derive(Clone, Copy)]
struct Reached {
    distance: u32,
    /// Has a meaning only if the distance is neither 0 nor [`UNREACHED`].
    supporter: UnitId,
}

impl Default for Reached {
    fn default() -> Self {
        Self {
            distance: UNREACHED,
            supporter: UnitId::default(),
        }
    }
}

/// A queue of propositions by distance: a linked list for each distance.
#[derive(Default)]
struct Buckets {
    heads: Vec<u32>,
    /// A proposition, and the next entry of its list.
    entries: Vec<(PropositionId, u32)>,
}

impl Buckets {
    const END_OF_LIST: u32 = u32::MAX;

    #[inline]
    fn push(&mut self, distance: u32, proposition: PropositionId) {
        if distance as usize >= self.heads.len() {
            self.heads.resize(distance as usize + 1, Self::END_OF_LIST);
        }
        let head = &mut self.heads[distance as usize];
        let next = std::mem::replace(head, self.entries.len() as u32);
        self.entries.push((proposition, next));
    }

    #[inline]
    fn pop(&mut self, distance: u32) -> Option<PropositionId> {
        let head = &mut self.heads[distance as usize];
        let &(proposition, next) = self.entries.get(*head as usize)?;
        *head = next;
        Some(proposition)
    }
}

pub(super) struct Ff<'a> {
    graph: &'a Relaxed,
    weights: IdVec<UnitId, u8>,
    /// The number of open preconditions in the low byte, and above it the others' total distance.
    counters: IdVec<UnitId, u32>,
    fresh_counters: IdVec<UnitId, u32>,
    reached: IdVec<PropositionId, Reached>,
    queue: Buckets,
    /// The last evaluation whose relaxed plan had the operator.
    used: IdVec<OperatorId, u64>,
    evaluations: u64,
    /// The propositions that the last relaxed plan makes true for a purpose.
    pub subgoals: Vec<PropositionId>,
    /// The operators of the last relaxed plan that can start it. May have repeats.
    pub preferred: Vec<OperatorId>,
}

impl<'a> Ff<'a> {
    /// No weight may be 0.
    pub fn new(graph: &'a Relaxed, weights: &IdVec<OperatorId, u8>) -> Self {
        let counts = graph.preconditions.iter().map(|row| row.len() as u32);
        let fresh_counters: IdVec<UnitId, u32> = counts.collect();
        Self {
            graph,
            weights: graph.unit_costs(weights),
            counters: fresh_counters.clone(),
            fresh_counters,
            reached: IdVec::filled(graph.proposition_count, Reached::default()),
            queue: Buckets::default(),
            used: IdVec::filled(weights.len(), 0),
            evaluations: 0,
            subgoals: Vec::new(),
            preferred: Vec::new(),
        }
    }

    /// `None` proves that the state is a dead end.
    pub fn estimate(
        &mut self,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<u32>, Exhausted> {
        let reset_work = self.counters.len() / 16 + self.reached.len() / 4;
        budget.spend(self.explore(state) + reset_work)?;
        let is_reached = self.reached[self.graph.goal].distance != UNREACHED;
        Ok(is_reached.then(|| self.relaxed_plan()))
    }

    /// Computes the additive heuristic until the goal has a value. Returns the work done.
    fn explore(&mut self, state: &[u64]) -> usize {
        let Self {
            graph,
            weights,
            counters,
            reached,
            queue,
            ..
        } = self;
        counters.copy_from_slice(&self.fresh_counters);
        reached.fill(Reached::default());
        queue.heads.clear();
        queue.entries.clear();
        graph.for_each_true(state, |proposition| {
            reached[proposition].distance = 0;
            queue.push(0, proposition);
        });
        let mut distance = 0;
        let mut half_work = 0;
        while (distance as usize) < queue.heads.len() && reached[graph.goal].distance == UNREACHED {
            let Some(proposition) = queue.pop(distance) else {
                distance += 1;
                continue;
            };
            if reached[proposition].distance < distance {
                continue;
            }
            let units = &graph.precondition_of[proposition];
            half_work += units.len();
            // One addition closes a precondition and adds its distance.
            let step = (distance << 8).wrapping_sub(1);
            for &unit in units {
                let counter = &mut counters[unit];
                *counter = counter.wrapping_add(step);
                if *counter & 0xff != 0 {
                    continue;
                }
                let total = ((*counter >> 8) + u32::from(weights[unit])).min(MAX_DISTANCE);
                half_work += 2 * UNIT_WORK;
                for &effect in &graph.effects[unit] {
                    if total < reached[effect].distance {
                        reached[effect] = Reached {
                            distance: total,
                            supporter: unit,
                        };
                        queue.push(total, effect);
                    }
                }
            }
        }
        half_work / 2 + QUEUE_WORK * queue.entries.len() + distance as usize / 2
    }

    /// Follows the supporters back from the goal, and returns the weight of their operators.
    fn relaxed_plan(&mut self) -> u32 {
        let graph = self.graph;
        self.evaluations += 1;
        self.preferred.clear();
        self.subgoals.clear();
        self.subgoals.push(graph.goal);
        let mut total = 0;
        let mut next = 0;
        while let Some(&subgoal) = self.subgoals.get(next) {
            next += 1;
            let unit = self.reached[subgoal].supporter;
            let mut is_applicable = true;
            for &precondition in &graph.preconditions[unit] {
                let distance = &mut self.reached[precondition].distance;
                is_applicable &= *distance == 0;
                if *distance != 0 && *distance != LISTED {
                    *distance = LISTED;
                    self.subgoals.push(precondition);
                }
            }
            let Some(operator) = graph.operators[unit].get() else {
                continue;
            };
            if self.used[operator] != self.evaluations {
                self.used[operator] = self.evaluations;
                total += u32::from(self.weights[unit]);
            }
            if is_applicable {
                self.preferred.push(operator);
            }
        }
        total
    }
}
