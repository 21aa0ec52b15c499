//! Which parts of PDDL a task really uses.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Task;
use super::model::{Amount, Condition, Junctor};

/// A part of PDDL, beyond typed STRIPS, that some planners lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// A negated atom in a precondition, a goal or another condition.
    NegativeConditions,
    /// `=` between objects.
    Equality,
    /// `or`, `imply` or a negated `and`.
    DisjunctiveConditions,
    /// `exists` or `forall` in a condition.
    Quantifiers,
    /// `when` or `forall` in an effect.
    ConditionalEffects,
    /// `:derived` rules.
    DerivedPredicates,
    /// Actions that increase `total-cost`, or a metric on it.
    ActionCosts,
    /// A cost that is not a whole number.
    FractionalCosts,
    /// A goal with no conditions.
    EmptyGoal,
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::NegativeConditions => "negative conditions",
            Self::Equality => "equality",
            Self::DisjunctiveConditions => "disjunctive conditions",
            Self::Quantifiers => "quantifiers",
            Self::ConditionalEffects => "conditional effects",
            Self::DerivedPredicates => "derived predicates",
            Self::ActionCosts => "action costs",
            Self::FractionalCosts => "fractional costs",
            Self::EmptyGoal => "an empty goal",
        })
    }
}

impl Task {
    /// The features in use, whatever `:requirements` says, in order.
    pub fn features(&self) -> Vec<Feature> {
        let domain = self.domain();
        let effects = || domain.actions.iter().flat_map(|action| &action.effects);
        let amounts = || domain.actions.iter().flat_map(|action| &action.cost);
        let constants = amounts().filter_map(|amount| {
            if let Amount::Number(number) = amount {
                Some(number)
            } else {
                None
            }
        });
        let mut numbers = constants.chain(self.functions.iter().flat_map(|(_, numbers)| numbers));
        let whole_task = [
            (
                Feature::ConditionalEffects,
                effects().any(|effect| !effect.variables.is_empty() || !effect.condition.is_true()),
            ),
            (Feature::DerivedPredicates, !domain.rules.is_empty()),
            (
                Feature::ActionCosts,
                self.has_metric || amounts().next().is_some(),
            ),
            (
                Feature::FractionalCosts,
                numbers.any(|number| number.fract() != 0.0),
            ),
            (Feature::EmptyGoal, self.goal.is_true()),
        ];
        let mut features: Vec<Feature> = whole_task
            .into_iter()
            .filter(|&(_, used)| used)
            .map(|(feature, _)| feature)
            .collect();
        let conditions = (domain.actions.iter().map(|action| &action.precondition))
            .chain(effects().map(|effect| &effect.condition))
            .chain(domain.rules.iter().map(|rule| &rule.body))
            .chain([&self.goal]);
        for condition in conditions {
            condition.walk(&mut |part| {
                features.extend(match part {
                    Condition::Literal(literal) => {
                        (!literal.positive).then_some(Feature::NegativeConditions)
                    }
                    Condition::Equal { .. } => Some(Feature::Equality),
                    Condition::Junction(junctor, _) => {
                        (*junctor == Junctor::Any).then_some(Feature::DisjunctiveConditions)
                    }
                    Condition::Quantified(..) => Some(Feature::Quantifiers),
                });
            });
        }
        features.sort_unstable();
        features.dedup();
        features
    }
}
