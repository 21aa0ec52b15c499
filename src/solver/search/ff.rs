//! The FF heuristic (Hoffmann and Nebel 2001): the cost of a relaxed plan, built from the cheapest additive supporters.

use super::NONE;
use super::relaxed::Relaxed;
use crate::solver::budget::{Budget, Exhausted};

/// Additive costs can grow exponentially. With this cap, those of a unit's needs sum within 24 bits.
const MAX_DISTANCE: u32 = 0xffff;

#[derive(Clone, Copy)]
struct Reached {
    distance: u32,
    supporter: u32,
}

/// A queue of propositions by distance: a linked list for each distance.
#[derive(Default)]
struct Buckets {
    heads: Vec<u32>,
    /// A proposition, and the next entry of its list.
    entries: Vec<(u32, u32)>,
}

impl Buckets {
    #[inline]
    fn push(&mut self, distance: u32, proposition: u32) {
        if distance as usize >= self.heads.len() {
            self.heads.resize(distance as usize + 1, NONE);
        }
        let next = std::mem::replace(
            &mut self.heads[distance as usize],
            self.entries.len() as u32,
        );
        self.entries.push((proposition, next));
    }

    #[inline]
    fn pop(&mut self, distance: u32) -> Option<u32> {
        let head = &mut self.heads[distance as usize];
        let &(proposition, next) = self.entries.get(*head as usize)?;
        *head = next;
        Some(proposition)
    }
}

pub(super) struct Ff<'a> {
    graph: &'a Relaxed,
    /// By unit.
    weights: Vec<u8>,
    /// By unit: the needs that are still open in the low byte, and the sum of the others' distances above it.
    counters: Vec<u32>,
    fresh_counters: Vec<u32>,
    reached: Vec<Reached>,
    queue: Buckets,
    /// By operator: the last evaluation whose relaxed plan had it.
    used: Vec<u64>,
    evaluations: u64,
    /// The propositions that the last relaxed plan makes true for a purpose.
    pub subgoals: Vec<u32>,
    /// The operators of the last relaxed plan that can start it. May have repeats.
    pub preferred: Vec<u32>,
}

impl<'a> Ff<'a> {
    /// `weights` is by operator, and none is 0.
    pub fn new(graph: &'a Relaxed, weights: &[u8]) -> Self {
        let fresh_counters: Vec<u32> = graph.needs.iter().map(|needs| needs.len() as u32).collect();
        Self {
            graph,
            weights: graph
                .operators
                .iter()
                .map(|&operator| weights.get(operator as usize).copied().unwrap_or(0))
                .collect(),
            counters: fresh_counters.clone(),
            fresh_counters,
            reached: vec![
                Reached {
                    distance: NONE,
                    supporter: NONE
                };
                graph.proposition_count
            ],
            queue: Buckets::default(),
            used: vec![0; weights.len()],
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
        let work = self.explore(state);
        budget.spend(work + self.counters.len() / 16 + self.reached.len() / 4)?;
        Ok((self.reached[self.graph.goal as usize].distance != NONE).then(|| self.relaxed_plan()))
    }

    /// Returns the work done.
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
        reached.fill(Reached {
            distance: NONE,
            supporter: NONE,
        });
        queue.heads.clear();
        queue.entries.clear();
        graph.for_each_true(state, |proposition| {
            reached[proposition as usize].distance = 0;
            queue.push(0, proposition);
        });
        let (mut distance, mut work) = (0, 0);
        while (distance as usize) < queue.heads.len()
            && reached[graph.goal as usize].distance == NONE
        {
            let Some(proposition) = queue.pop(distance) else {
                distance += 1;
                continue;
            };
            if reached[proposition as usize].distance < distance {
                continue;
            }
            let users = &graph.users[proposition as usize];
            work += users.len();
            let step = (distance << 8).wrapping_sub(1);
            for &unit in users {
                let counter = &mut counters[unit as usize];
                *counter = counter.wrapping_add(step);
                if *counter & 0xff != 0 {
                    continue;
                }
                let total = ((*counter >> 8) + u32::from(weights[unit as usize])).min(MAX_DISTANCE);
                work += 4;
                for &given in &graph.gives[unit as usize] {
                    if total < reached[given as usize].distance {
                        reached[given as usize] = Reached {
                            distance: total,
                            supporter: unit,
                        };
                        queue.push(total, given);
                    }
                }
            }
        }
        work / 2 + 4 * queue.entries.len() + distance as usize / 2
    }

    fn relaxed_plan(&mut self) -> u32 {
        let graph = self.graph;
        self.evaluations += 1;
        self.preferred.clear();
        self.subgoals.clear();
        self.subgoals.push(graph.goal);
        let (mut total, mut next) = (0, 0);
        while let Some(&subgoal) = self.subgoals.get(next) {
            next += 1;
            let unit = self.reached[subgoal as usize].supporter as usize;
            let mut is_ready = true;
            for &need in &graph.needs[unit] {
                let Reached { distance, .. } = &mut self.reached[need as usize];
                is_ready &= *distance == 0;
                // `NONE` marks a subgoal that is already listed.
                if *distance != 0 && std::mem::replace(distance, NONE) != NONE {
                    self.subgoals.push(need);
                }
            }
            let Some(used) = self.used.get_mut(graph.operators[unit] as usize) else {
                continue;
            };
            if std::mem::replace(used, self.evaluations) != self.evaluations {
                total += u32::from(self.weights[unit]);
            }
            self.preferred
                .extend(is_ready.then_some(graph.operators[unit]));
        }
        total
    }
}
