//! The FF heuristic (Hoffmann and Nebel 2001): the cost of a relaxed plan, built from the cheapest
//! additive supporters.

mod numeric;

use super::relaxed::{PropositionId, Relaxed, UnitId};
use super::repeats::{EXPRESSION_WORK, Repeats};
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

/// Supporters are told apart by up to this many repeats, which keeps the queue short.
const MAX_TOLD_REPEATS: u32 = 1 << 10;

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
    /// Empty for a classical task.
    operator_weights: IdVec<OperatorId, u8>,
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
    /// For a numeric task: how often the last relaxed plan has each operator.
    pub repeats: Option<Repeats<'a>>,
}

impl<'a> Ff<'a> {
    /// No weight may be 0.
    pub fn new(graph: &'a Relaxed, weights: &IdVec<OperatorId, u8>) -> Self {
        let counts = graph.preconditions.iter().map(|row| row.len() as u32);
        let fresh_counters: IdVec<UnitId, u32> = counts.collect();
        Self {
            graph,
            weights: graph.unit_costs(weights),
            operator_weights: graph
                .rates
                .as_ref()
                .map(|_| weights.clone())
                .unwrap_or_default(),
            counters: fresh_counters.clone(),
            fresh_counters,
            reached: IdVec::filled(graph.proposition_count, Reached::default()),
            queue: Buckets::default(),
            used: IdVec::filled(weights.len(), 0),
            evaluations: 0,
            subgoals: Vec::new(),
            preferred: Vec::new(),
            repeats: graph
                .rates
                .as_ref()
                .map(|rates| Repeats::new(rates, graph.proposition_count)),
        }
    }

    /// Keeps some operators out of every relaxed plan. A dead end is then one for plans without them.
    pub fn bar(&mut self, barred: &IdVec<OperatorId, bool>) {
        for (counter, operator) in self
            .fresh_counters
            .iter_mut()
            .zip(self.graph.operators.iter())
        {
            // One more precondition, which never comes.
            *counter += u32::from(operator.get().is_some_and(|operator| barred[operator]));
        }
    }

    /// `None` proves that the state is a dead end.
    pub fn estimate(
        &mut self,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<u32>, Exhausted> {
        let reset_work = self.counters.len() / 16 + self.reached.len() / 4;
        let work = if self.repeats.is_some() {
            self.explore::<true>(state)
        } else {
            self.explore::<false>(state)
        };
        budget.spend(work + reset_work)?;
        if self.reached[self.graph.goal].distance == UNREACHED {
            return Ok(None);
        }
        self.evaluations += 1;
        self.preferred.clear();
        self.subgoals.clear();
        self.subgoals.push(self.graph.goal);
        let weight = self.follow_supporters(0);
        Ok(Some(self.balance(state).unwrap_or(weight)))
    }

    /// The operators of the last relaxed plan, each after those that lead to it. May have repeats.
    pub fn ordered_plan(&self) -> Vec<OperatorId> {
        // Later subgoals are further from the goal, which settles ties.
        let mut units: Vec<UnitId> = self
            .subgoals
            .iter()
            .rev()
            .map(|&subgoal| self.reached[subgoal].supporter)
            .collect();
        units.sort_by_key(|&unit| self.counters[unit] >> 8);
        units
            .iter()
            .filter_map(|&unit| self.graph.operators[unit].get())
            .collect()
    }

    /// The true cost of the last relaxed plan.
    pub fn plan_cost(&self, costs: &IdVec<OperatorId, u64>) -> u64 {
        let count = |operator| match &self.repeats {
            Some(repeats) => u64::from(repeats.counts[operator]),
            None => u64::from(self.used[operator] == self.evaluations),
        };
        costs.ids().fold(0, |sum, operator| {
            sum.saturating_add(costs[operator].saturating_mul(count(operator)))
        })
    }

    /// Computes the additive heuristic until the goal has a value. Returns the work done.
    fn explore<const NUMERIC: bool>(&mut self, state: &[u64]) -> usize {
        let Self {
            graph,
            weights,
            counters,
            reached,
            queue,
            repeats,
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
        let mut numbers = repeats
            .as_mut()
            .zip(graph.rates.as_ref())
            .filter(|_| NUMERIC);
        // Any resource may run short, so every supplier must be found.
        let mut is_exhaustive = false;
        if let Some((repeats, rates)) = &mut numbers {
            half_work += 2 * repeats.reset(state);
            is_exhaustive = !rates.resources.is_empty();
        }
        while (distance as usize) < queue.heads.len()
            && (is_exhaustive || reached[graph.goal].distance == UNREACHED)
        {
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
                for (&effect, place) in graph.effects[unit].iter().zip(graph.effects.range(unit)) {
                    if total >= reached[effect].distance {
                        continue;
                    }
                    let mut total = total;
                    if let Some((repeats, rates)) = &mut numbers
                        && let Some(operator) = graph.operators[unit].get()
                    {
                        half_work += EXPRESSION_WORK;
                        let Some(steps) =
                            repeats.needed(state, operator, effect, rates.by_effect[place])
                        else {
                            continue;
                        };
                        let more = (steps.min(MAX_TOLD_REPEATS) - 1) * u32::from(weights[unit]);
                        total = (total + more).min(MAX_DISTANCE);
                        if total >= reached[effect].distance {
                            continue;
                        }
                        repeats.steps[effect] = steps;
                    }
                    reached[effect] = Reached {
                        distance: total,
                        supporter: unit,
                    };
                    queue.push(total, effect);
                }
            }
        }
        half_work / 2 + QUEUE_WORK * queue.entries.len() + distance as usize / 2
    }

    /// Follows the supporters back from the subgoals that start at `next`, and returns the weight of their operators.
    fn follow_supporters(&mut self, mut next: usize) -> u32 {
        let graph = self.graph;
        let mut total = 0;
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
            self.require(operator, subgoal);
        }
        total
    }
}
