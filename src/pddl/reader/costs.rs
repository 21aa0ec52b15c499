//! Tells classical action costs from numeric planning.
//!
//! `total-cost` is read as any other fluent. If nothing reads it, and actions only ever add fixed amounts to it, those
//! amounts become the actions' costs. The state then has no numbers, and a classical planner can take the task.

use crate::diagnostic::{Diagnostic, Kind};
use crate::pddl::Domain;
use crate::pddl::model::{Action, Amount, Condition, Effect, MAX_COST, Place};
use crate::pddl::numeric::{Assignment, Expression, Fluent, Operator, Update};

pub(super) fn over_cost_limit() -> String {
    format!("a cost is over the limit of {MAX_COST:e}")
}

impl Domain {
    /// Moves the increases of `total-cost` into the actions' costs, if all are fixed.
    pub(super) fn extract_costs(&mut self) -> Result<(), Diagnostic> {
        let costs: Option<Vec<_>> = self
            .actions
            .iter()
            .map(|action| self.fixed_cost(action))
            .collect();
        let Some(costs) = costs.filter(|_| !self.reads_total_cost()) else {
            return Ok(());
        };
        for (amount, place) in costs.iter().flatten() {
            if matches!(amount, Amount::Number(number) if *number > MAX_COST) {
                let error = self.source.error(place.bytes(), over_cost_limit(), "");
                return Err(error.of_kind(Kind::Limit));
            }
        }
        let total_cost = self.total_cost();
        for (action, cost) in self.actions.iter_mut().zip(costs) {
            action.cost = cost.into_iter().map(|(amount, _)| amount).collect();
            for effect in &mut action.effects {
                effect
                    .assignments
                    .retain(|assignment| assignment.target.function != total_cost);
            }
            action.effects.retain(|effect| !effect.is_empty());
        }
        self.symbols.functions[total_cost.index()].is_static = true;
        self.has_fixed_costs = true;
        Ok(())
    }

    /// Undoes [`Self::extract_costs`], for a problem that needs `total-cost` as a fluent.
    pub(super) fn restore_costs(&mut self) {
        let function = self.total_cost();
        for action in &mut self.actions {
            let increase = |amount| Assignment {
                update: Update::Increase,
                target: Fluent {
                    function,
                    terms: Box::default(),
                },
                value: match amount {
                    Amount::Number(number) => Expression::Number(number),
                    Amount::Function(fluent) => Expression::Fluent(fluent),
                },
                place: Place::default(),
            };
            let assignments: Vec<_> = action.cost.drain(..).map(increase).collect();
            if !assignments.is_empty() {
                action.effects.push(Effect {
                    assignments,
                    ..Effect::EMPTY
                });
                self.symbols.functions[function.index()].is_static = false;
            }
        }
        self.has_fixed_costs = false;
    }

    /// The summands of an action's cost, if each is known before the plan starts and is not negative.
    fn fixed_cost(&self, action: &Action) -> Option<Vec<(Amount, Place)>> {
        if action.durative.is_some() {
            return None;
        }
        let total_cost = self.total_cost();
        let mut amounts = Vec::new();
        for effect in &action.effects {
            for assignment in &effect.assignments {
                if assignment.target.function != total_cost {
                    continue;
                }
                let mut is_fixed =
                    assignment.update == Update::Increase && !effect.is_conditional();
                assignment.value.walk(&mut |part| match part {
                    Expression::Operation(Operator::Add, _) => {}
                    Expression::Number(number) if *number >= 0.0 => {
                        amounts.push((Amount::Number(number.abs()), assignment.place));
                    }
                    Expression::Fluent(fluent)
                        if self.functions()[fluent.function.index()].is_static =>
                    {
                        amounts.push((Amount::Function(fluent.clone()), assignment.place));
                    }
                    _ => is_fixed = false,
                });
                if !is_fixed {
                    return None;
                }
            }
        }
        Some(amounts)
    }

    fn reads_total_cost(&self) -> bool {
        let total_cost = self.total_cost();
        let mut reads = false;
        let effects = self.actions.iter().flat_map(Action::all_effects);
        for assignment in effects.flat_map(|effect| &effect.assignments) {
            assignment
                .value
                .fluents(&mut |fluent| reads |= fluent.function == total_cost);
        }
        let bodies = self.rules.iter().map(|rule| &rule.body);
        let mut conditions = self
            .actions
            .iter()
            .flat_map(Action::all_conditions)
            .chain(bodies);
        reads || conditions.any(|condition| self.is_about_total_cost(condition))
    }

    pub(super) fn is_about_total_cost(&self, condition: &Condition) -> bool {
        let mut reads = false;
        condition.fluents(&mut |fluent| reads |= fluent.function == self.total_cost());
        reads
    }
}
