//! How good a plan is.

use std::fmt;

use serde::{Serialize, Serializer};

/// The value of the problem's metric for a plan. With no metric, it is the number of steps, or the makespan of a
/// temporal plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Cost(pub f64);

impl Cost {
    /// Drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3 in any order.
    pub(crate) fn rounded(sum: f64) -> Self {
        Self(if sum.fract() == 0.0 {
            // Makes -0 into 0.
            sum + 0.0
        } else {
            format!("{sum:.12e}").parse().unwrap_or(sum)
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A whole cost is written as an integer.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
