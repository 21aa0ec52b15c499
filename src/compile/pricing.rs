//! Turns a task's costs into numbers that a planner can count with.

use super::dialect::Dialect;
use crate::pddl::Feature;

/// A planner must be able to add up at least this many of the dearest action.
const STEPS_OF_ROOM: f64 = 10.0;
/// Where costs have to be rounded, the dearest action gets this one.
const ROUNDED_MAXIMUM: f64 = 10_000.0;
/// Up to here, a float shows beyond doubt whether it is a whole number.
const MAX_WHOLE: f64 = 1e13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pricing {
    /// Every step counts 1, which is `exact` if all actions cost the same.
    Steps {
        exact: bool,
    },
    AsGiven,
    /// Multiplied and rounded, which is `exact` if the rounding changes nothing.
    Scaled {
        factor: f64,
        exact: bool,
    },
}

impl Pricing {
    /// `costs` has every cost that a step can have.
    pub fn new(dialect: &Dialect, costs: &[f64]) -> Self {
        let dearest = costs.iter().copied().fold(0.0, f64::max);
        let limit = dialect.max_cost / STEPS_OF_ROOM;
        if !dialect.has(Feature::ActionCosts) {
            let exact = costs.iter().all(|&cost| cost == dearest);
            Self::Steps { exact }
        } else if dialect.has(Feature::FractionalCosts) && dearest <= limit {
            Self::AsGiven
        } else if let Some(factor) = whole_factor(costs).filter(|factor| dearest * factor <= limit)
        {
            Self::Scaled {
                factor,
                exact: true,
            }
        } else {
            let factor = ROUNDED_MAXIMUM.min(limit) / dearest;
            Self::Scaled {
                factor,
                exact: false,
            }
        }
    }

    pub fn is_exact(self) -> bool {
        match self {
            Self::Steps { exact } | Self::Scaled { exact, .. } => exact,
            Self::AsGiven => true,
        }
    }

    pub fn writes_costs(self) -> bool {
        !matches!(self, Self::Steps { .. })
    }

    pub fn of(self, cost: f64) -> f64 {
        match self {
            Self::Steps { .. } => 1.0,
            Self::AsGiven => cost,
            Self::Scaled { factor, .. } => (cost * factor).round(),
        }
    }
}

/// The least power of ten that makes every cost a whole number.
fn whole_factor(costs: &[f64]) -> Option<f64> {
    const RELATIVE_NOISE: f64 = 4.0 * f64::EPSILON;
    let is_whole = |cost: f64| (cost - cost.round()).abs() <= cost * RELATIVE_NOISE;
    (0..f64::MAX_10_EXP)
        .map(|power| 10_f64.powi(power))
        .take_while(|factor| costs.iter().all(|cost| cost * factor <= MAX_WHOLE))
        .find(|factor| costs.iter().all(|cost| is_whole(cost * factor)))
}

/// The greatest amount of which every cost is a whole multiple.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    factor: f64,
    divisor: u64,
}

impl Unit {
    /// `None` if the costs have too many digits.
    pub fn of(costs: &[f64]) -> Option<Self> {
        let factor = whole_factor(costs)?;
        let whole = costs.iter().map(|cost| (cost * factor).round() as u64);
        let divisor = whole.fold(0, greatest_common_divisor).max(1);
        Some(Self { factor, divisor })
    }

    pub fn count(self, cost: f64) -> u64 {
        ((cost * self.factor).round() as u64).div_ceil(self.divisor)
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    match other {
        0 => one,
        _ => greatest_common_divisor(other, one % other),
    }
}
