//! Two ways to make a planner that only counts steps respect costs.

use super::task::{Operator, Propositional, holds};
use crate::compile::pricing::Unit;
use crate::solver::ground::Literal;

/// The longest wait, in steps, that an operator's cost is turned into.
const MAX_WAIT: u64 = 1000;
/// Where costs cannot be kept exactly, the dearest operator waits this long.
const ROUGH_WAIT: f64 = 10.0;

impl Propositional {
    /// Follows an operator of cost `c` by `c - 1` steps of waiting, so that the shortest plan is the
    /// cheapest. False if an operator is free or too dear for that, so that costs are kept only roughly.
    pub fn turn_costs_into_waiting(&mut self) -> bool {
        let costs = self.costs();
        let exact = Unit::of(&costs)
            .map(|unit| {
                costs
                    .iter()
                    .map(|&cost| unit.count(cost))
                    .collect::<Vec<_>>()
            })
            .filter(|lengths| lengths.iter().all(|length| (1..=MAX_WAIT).contains(length)));
        let is_exact = exact.is_some();
        let dearest = costs.iter().copied().fold(0.0, f64::max);
        let rough = |cost: &f64| 1 + (ROUGH_WAIT * cost / dearest) as u64;
        let lengths = exact.unwrap_or_else(|| costs.iter().map(rough).collect());
        let ready = holds(self.lock("ready"));
        // By the number of steps that are left to wait.
        let mut waits = vec![ready];
        for _ in 1..lengths.iter().copied().max().unwrap_or(1) {
            waits.push(holds(self.numbered("waiting")));
        }
        for (operator, length) in self.operators.iter_mut().zip(lengths) {
            if length > 1 {
                operator
                    .effects
                    .extend([!ready, waits[length as usize - 1]]);
            }
        }
        for pair in waits.windows(2) {
            self.operators
                .push(Operator::helper(vec![pair[1]], vec![!pair[1], pair[0]]));
        }
        is_exact
    }

    /// Keeps only the plans that cost at most `budget` units.
    ///
    /// What is left of the budget is a binary number, with a fact for each bit. An operator makes the
    /// bits of its cost owed. Helpers then pay them from the highest down, and borrow from the next
    /// bit where one is not set. Past the highest bit there is nothing to borrow.
    pub fn limit_cost(&mut self, unit: Unit, budget: u64) {
        self.operators
            .retain(|operator| unit.count(operator.cost) <= budget);
        let paid = holds(self.lock("paid"));
        let is_set = |number: u64, bit: usize| number >> bit & 1 == 1;
        let bits = budget.bit_width() as usize;
        let mut left = Vec::new();
        let mut owed = Vec::new();
        for bit in 0..bits {
            let fact = self.numbered("budget-bit");
            self.facts[fact].is_initial = is_set(budget, bit);
            left.push(holds(fact));
            owed.push(holds(self.companion("owed", fact)));
        }
        for operator in &mut self.operators {
            let cost = unit.count(operator.cost);
            let debts = (0..bits)
                .filter(|&bit| is_set(cost, bit))
                .map(|bit| owed[bit]);
            operator
                .effects
                .extend(debts.chain((cost > 0).then_some(!paid)));
        }
        let none_owed_from = |bit: usize| owed[bit..].iter().map(|&debt| !debt);
        let mut helper = |mut precondition: Vec<Literal>, clear_from: usize, effects| {
            precondition.extend(none_owed_from(clear_from));
            self.operators.push(Operator::helper(precondition, effects));
        };
        for bit in 0..bits {
            helper(
                vec![owed[bit], left[bit]],
                bit + 1,
                vec![!owed[bit], !left[bit]],
            );
            if let Some(&higher) = owed.get(bit + 1) {
                helper(
                    vec![owed[bit], !left[bit]],
                    bit + 1,
                    vec![!owed[bit], left[bit], higher],
                );
            }
        }
        helper(vec![!paid], 0, vec![paid]);
    }
}
