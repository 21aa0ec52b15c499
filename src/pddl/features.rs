//! Which parts of PDDL a task really uses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Task;
use super::model::{Amount, Condition, Effect, Junctor};
use super::numeric::Metric;

/// A part of PDDL, beyond typed STRIPS, that some planners lack.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// A negated atom in a precondition, a goal or another condition.
    #[strum(to_string = "negative conditions")]
    NegativeConditions,
    /// `=` between objects.
    #[strum(to_string = "equality")]
    Equality,
    /// `or`, `imply` or a negated `and`.
    #[strum(to_string = "disjunctive conditions")]
    DisjunctiveConditions,
    /// `exists` or `forall` in a condition.
    #[strum(to_string = "quantifiers")]
    Quantifiers,
    /// `when` or `forall` in an effect.
    #[strum(to_string = "conditional effects")]
    ConditionalEffects,
    /// `:derived` rules.
    #[strum(to_string = "derived predicates")]
    DerivedPredicates,
    /// Actions that increase `total-cost`, or a metric on it.
    #[strum(to_string = "action costs")]
    ActionCosts,
    /// A cost that is not a whole number.
    #[strum(to_string = "fractional costs")]
    FractionalCosts,
    /// A goal with no conditions.
    #[strum(to_string = "an empty goal")]
    EmptyGoal,
    /// Comparisons of numbers, numeric effects or a metric, beyond action costs.
    #[strum(to_string = "numeric fluents")]
    NumericFluents,
    /// `:durative-action`.
    #[strum(to_string = "durative actions")]
    DurativeActions,
    /// `(at TIME ...)` in `:init`.
    #[strum(to_string = "timed initial literals")]
    TimedLiterals,
}

impl Task {
    /// The features in use, whatever `:requirements` says, in order.
    pub fn features(&self) -> Vec<Feature> {
        let domain = self.domain();
        let has_costs = domain.actions.iter().any(|action| !action.cost.is_empty());
        let is_durative = domain
            .actions
            .iter()
            .any(|action| action.durative.is_some());
        let whole_task = [
            (Feature::ConditionalEffects, self.has_conditional_effects()),
            (Feature::DerivedPredicates, !domain.rules.is_empty()),
            (
                Feature::ActionCosts,
                has_costs || matches!(self.metric, Metric::TotalCost),
            ),
            (Feature::FractionalCosts, self.has_fractional_costs()),
            (Feature::EmptyGoal, self.goal.is_true()),
            (Feature::NumericFluents, self.is_numeric()),
            (Feature::DurativeActions, is_durative),
            (Feature::TimedLiterals, !self.timed.is_empty()),
        ];
        let mut features: BTreeSet<Feature> = whole_task
            .into_iter()
            .filter_map(|(feature, used)| used.then_some(feature))
            .collect();
        for condition in self.all_conditions() {
            condition.walk(&mut |part| {
                features.extend(match part {
                    Condition::Literal(literal) if !literal.positive => {
                        Some(Feature::NegativeConditions)
                    }
                    Condition::Equal { .. } => Some(Feature::Equality),
                    Condition::Junction(Junctor::Any, _) => Some(Feature::DisjunctiveConditions),
                    Condition::Quantified(..) => Some(Feature::Quantifiers),
                    _ => None,
                });
            });
        }
        features.into_iter().collect()
    }

    fn has_conditional_effects(&self) -> bool {
        let mut durative = self
            .domain()
            .actions
            .iter()
            .flat_map(|action| &action.durative);
        self.all_effects().any(Effect::is_conditional)
            || durative.any(|durative| !durative.delayed.is_empty())
    }

    fn has_fractional_costs(&self) -> bool {
        let mut amounts = self.domain().actions.iter().flat_map(|action| &action.cost);
        let is_fraction = |number: &f64| number.fract() != 0.0;
        let mut values = self.values.iter().flat_map(|values| &values.numbers);
        amounts.any(|amount| matches!(amount, Amount::Number(number) if is_fraction(number)))
            || self.domain().has_fixed_costs && !self.is_numeric() && values.any(is_fraction)
    }
}
