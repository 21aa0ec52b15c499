//! What FF does to a relaxed plan only in a numeric task, where it counts [repeats](crate::solver::search::repeats).

use rustc_hash::FxHashSet;

use super::{Ff, Reached, UNREACHED};
use crate::solver::ids::OperatorId;
use crate::solver::search::relaxed::PropositionId;
use crate::solver::search::repeats::Member;

/// How many times the resources of a numeric relaxed plan are balanced. Each time follows at least one
/// more link of a chain of suppliers.
const BALANCING_ROUNDS: usize = 6;

impl Ff<'_> {
    /// Puts the operator that supports a subgoal into a numeric relaxed plan, as often as the subgoal needs it.
    #[inline]
    pub(super) fn require(&mut self, operator: OperatorId, subgoal: PropositionId) {
        if let Some(repeats) = &mut self.repeats {
            let unit = self.reached[subgoal].supporter;
            let member = Member {
                distance: self.counters[unit] >> 8,
                operator,
                unit,
            };
            repeats.require(member, repeats.steps[subgoal]);
        }
    }

    /// Cuts a numeric relaxed plan down to its nearest operator that does not apply yet, and those that
    /// lead to it.
    pub fn keep_nearest(&mut self) {
        let Some(repeats) = &mut self.repeats else {
            return;
        };
        let waiting = repeats.members.iter().filter(|member| member.distance > 0);
        let Some(&nearest) = waiting.min() else {
            return;
        };
        let count = repeats.counts[nearest.operator];
        repeats.clear();
        repeats.require(nearest, count);
        let mut seen = FxHashSet::default();
        let mut units = vec![nearest.unit];
        while let Some(unit) = units.pop() {
            for &subgoal in &self.graph.preconditions[unit] {
                let Reached {
                    distance,
                    supporter: unit,
                } = self.reached[subgoal];
                if distance == 0 || !seen.insert(subgoal) {
                    continue;
                }
                units.push(unit);
                if let Some(operator) = self.graph.operators[unit].get() {
                    self.require(operator, subgoal);
                }
            }
        }
    }

    /// Adds suppliers to a numeric relaxed plan for what it runs short of, and returns its weight.
    pub(super) fn balance(&mut self, state: &[u64]) -> Option<u32> {
        let rates = self.graph.rates.as_ref()?;
        for _ in 0..BALANCING_ROUNDS {
            let mut is_balanced = true;
            for resource in rates.resources.ids() {
                let repeats = self.repeats.as_mut()?;
                let supply = rates.resources[resource].supply;
                let Reached {
                    distance,
                    supporter,
                } = self.reached[supply];
                let Some(shortfall) = repeats
                    .shortfall(state, resource)
                    .filter(|_| distance != UNREACHED)
                else {
                    continue;
                };
                let operator = self.graph.operators[supporter].get()?;
                repeats.steps[supply] = repeats.count_for(operator, resource, shortfall);
                self.subgoals.push(supply);
                self.follow_supporters(self.subgoals.len() - 1);
                is_balanced = false;
            }
            if is_balanced {
                break;
            }
        }
        let repeats = self.repeats.as_ref()?;
        let weight = |member: &Member| {
            repeats.counts[member.operator]
                .saturating_mul(self.operator_weights[member.operator].into())
        };
        Some(
            repeats
                .members
                .iter()
                .map(weight)
                .fold(0, u32::saturating_add),
        )
    }
}
