//! FF's relaxed plan for a numeric task, in which an operator may come many times.
//!
//! An operator is repeated as often as its neediest comparison asks (Scala, Saetti, Serina and
//! Gerevini 2020). Then the books are balanced: where the plan uses more of a resource than there
//! is, its cheapest supplier joins the plan, and may in turn use up others.

use super::rates::{MARGIN, Rate, Rates, Resource, ResourceId, direction, margin};
use super::relaxed::{PropositionId, UnitId};
use crate::pddl::numeric::Comparator;
use crate::solver::ground::numeric::{Comparison, evaluate};
use crate::solver::ids::{IdVec, OperatorId};

/// No operator is counted more often than this for one purpose.
const MAX_REPEATS: f64 = 1e5;

/// The steps that are added for a unit that does not help in this state, but may in another.
const DETOUR: f64 = 2.0;

/// What evaluating an expression takes.
pub(super) const EXPRESSION_WORK: usize = 4;

/// An operator of the relaxed plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    /// That of its preconditions, by the additive heuristic.
    pub distance: u32,
    pub operator: OperatorId,
    pub unit: UnitId,
}

#[derive(Clone, Copy)]
struct Balance {
    net: f64,
    floor: Option<f64>,
}

pub(super) struct Repeats<'a> {
    rates: &'a Rates,
    /// For the comparisons that are false in the state.
    differences: IdVec<PropositionId, f64>,
    /// How many steps of its supporter each reached proposition takes.
    pub steps: IdVec<PropositionId, u32>,
    pub members: Vec<Member>,
    /// Is 0 for all but the members.
    pub counts: IdVec<OperatorId, u32>,
    balances: IdVec<ResourceId, Balance>,
}

impl<'a> Repeats<'a> {
    pub fn new(rates: &'a Rates, propositions: usize) -> Self {
        Self {
            rates,
            differences: IdVec::filled(rates.comparisons.len(), 0.0),
            steps: IdVec::filled(propositions, 1),
            members: Vec::new(),
            counts: IdVec::filled(rates.flows.len(), 0),
            balances: IdVec::default(),
        }
    }

    /// Starts on a new state, and returns the work done.
    pub fn reset(&mut self, state: &[u64]) -> usize {
        let rates = self.rates;
        let mut work = rates.resources.len();
        for proposition in rates.comparisons.ids() {
            if let Some(comparison) = rates.comparisons[proposition]
                && !super::bits::get(state, proposition)
            {
                let tokens = &rates.numeric.expressions[comparison.difference];
                self.differences[proposition] =
                    evaluate(tokens, |variable| rates.value(state, variable));
                work += EXPRESSION_WORK;
            }
        }
        self.clear();
        work + rates.comparisons.len() / 4
    }

    /// Empties the plan.
    pub fn clear(&mut self) {
        for member in self.members.drain(..) {
            self.counts[member.operator] = 0;
        }
        self.balances.clear();
        self.balances.resize(
            self.rates.resources.len(),
            Balance {
                net: 0.0,
                floor: None,
            },
        );
    }

    /// How many steps make a false comparison true. `None` if no number of them does.
    #[inline]
    pub fn needed(
        &self,
        state: &[u64],
        operator: OperatorId,
        effect: PropositionId,
        rate: Rate,
    ) -> Option<u32> {
        let (Rate::Fixed(_) | Rate::Varying(_), Some(&Some(comparison))) =
            (rate, self.rates.comparisons.get(effect))
        else {
            return Some(1);
        };
        let difference = self.differences[effect];
        let comparator = comparison.comparator;
        let gap = difference.abs() + margin(comparator);
        let toward = direction(comparator).unwrap_or(-difference.signum());
        let helps =
            |step: f64| step * toward > 0.0 || comparator == Comparator::NotEqual && step != 0.0;
        let steps = match rate {
            // Only an assignment can give a value to what has none, and that is the other case.
            Rate::Fixed(step) if difference.is_nan() || !helps(step) => return None,
            Rate::Fixed(step) => gap / step.abs(),
            _ => {
                let after = self.difference_after(state, operator, rate, comparison);
                if comparator.holds(after, 0.0) {
                    1.0
                } else if helps(after - difference) {
                    gap / (after - difference).abs()
                } else {
                    gap.max(0.0) + DETOUR
                }
            }
        };
        Some(whole(steps))
    }

    fn difference_after(
        &self,
        state: &[u64],
        operator: OperatorId,
        rate: Rate,
        comparison: Comparison,
    ) -> f64 {
        let numeric = &self.rates.numeric;
        let before = |variable| self.rates.value(state, variable);
        let after = |variable| {
            let mut value = before(variable);
            for assignment in &numeric.assignments[operator] {
                if assignment.target == variable
                    && matches!(rate, Rate::Varying(condition) if condition == assignment.condition)
                {
                    let operand = evaluate(&numeric.expressions[assignment.value], before);
                    value = assignment
                        .update
                        .apply(Some(value), operand)
                        .unwrap_or(f64::NAN);
                }
            }
            value
        };
        evaluate(&numeric.expressions[comparison.difference], after)
    }

    /// Makes the plan have an operator at least `count` times.
    pub fn require(&mut self, member: Member, count: u32) {
        let operator = member.operator;
        let more = count.saturating_sub(self.counts[operator]);
        if more == 0 {
            return;
        }
        if self.counts[operator] == 0 {
            self.members.push(member);
        }
        self.counts[operator] = count;
        for flow in &self.rates.flows[operator] {
            let balance = &mut self.balances[flow.resource];
            balance.net += flow.amount * f64::from(more);
            balance.floor = [balance.floor, flow.floor]
                .into_iter()
                .flatten()
                .reduce(f64::min);
        }
    }

    /// How much more of a resource the plan uses than there is.
    pub fn shortfall(&self, state: &[u64], resource: ResourceId) -> Option<f64> {
        let Resource { variable, sign, .. } = self.rates.resources[resource];
        let Balance { net, floor } = self.balances[resource];
        let shortfall = floor? - (sign * self.rates.value(state, variable) + net);
        (shortfall > MARGIN / 2.0).then_some(shortfall)
    }

    /// How often a supplier must come to make up for a shortfall.
    pub fn count_for(&mut self, supplier: OperatorId, resource: ResourceId, shortfall: f64) -> u32 {
        let flows = &self.rates.flows[supplier];
        match flows
            .iter()
            .find(|flow| flow.resource == resource && flow.amount > 0.0)
        {
            Some(flow) => self.counts[supplier].saturating_add(whole(shortfall / flow.amount)),
            None => {
                // A refill, or another effect of no fixed size, is taken to be enough.
                self.balances[resource].net += shortfall;
                self.counts[supplier].saturating_add(1)
            }
        }
    }
}

/// Rounds a number of steps up, but not for the noise of binary fractions.
#[inline]
fn whole(steps: f64) -> u32 {
    (steps.min(MAX_REPEATS) + (1.0 - MARGIN * MARGIN * MAX_REPEATS)).max(1.0) as u32
}
