//! The weights, and their file.

use serde::{Deserialize, Serialize};

use super::features::FEATURES;
use crate::diagnostic::Diagnostic;
use crate::files::{Format, Source};

const FORMAT: Format = Format {
    name: "pacplan-perceptron",
    version: 1,
};
const HIDDEN: usize = 4;

/// A perceptron with direct connections and one small hidden layer. It only adds and multiplies, so it
/// gives the same result on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// The command that made it.
    #[serde(default)]
    pub trained_by: String,
    /// The direct weights, and then for each hidden unit its inputs, its bias and its output.
    weights: Vec<f32>,
}

impl Network {
    pub(crate) const WEIGHTS: usize = FEATURES + HIDDEN * (FEATURES + 2);

    pub(crate) fn new(weights: [f32; Self::WEIGHTS]) -> Self {
        Self {
            trained_by: String::new(),
            weights: weights.to_vec(),
        }
    }

    /// The weights that come with pacplan.
    pub fn shipped() -> Self {
        Self::from_json(&Source::new(
            "the shipped weights",
            include_str!("weights.json"),
        ))
        .expect("the shipped weights are sound")
    }

    /// Reads what [`Network::to_json`] wrote.
    pub fn from_json(source: &Source) -> Result<Self, Diagnostic> {
        let network: Self = FORMAT.read(source)?;
        if network.weights.len() != Self::WEIGHTS {
            return Err(source.error_at_key(
                "weights",
                format!(
                    "expected {} weights, found {}",
                    Self::WEIGHTS,
                    network.weights.len()
                ),
            ));
        }
        Ok(network)
    }

    /// The network as JSON.
    pub fn to_json(&self) -> String {
        FORMAT.write(self)
    }

    pub(super) fn score(&self, features: &[f32; FEATURES]) -> f32 {
        let weigh = |weights: &[f32]| {
            features
                .iter()
                .zip(weights)
                .map(|(feature, weight)| feature * weight)
                .sum::<f32>()
        };
        let (direct, hidden) = self.weights.split_at(FEATURES);
        let units = hidden
            .as_chunks::<{ FEATURES + 2 }>()
            .0
            .iter()
            .map(|unit| (weigh(unit) + unit[FEATURES]).max(0.0) * unit[FEATURES + 1]);
        weigh(direct) + units.sum::<f32>()
    }
}
