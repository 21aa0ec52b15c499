//! Means with their intervals, paired t-tests, and Holm's correction.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// A 95% confidence interval for a mean, from Student's t distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What one sample says about its mean. Less than two values give no spread.
pub(super) struct Estimate {
    pub mean: f64,
    pub sd: Option<f64>,
    pub interval: Option<Interval>,
    /// Two-sided, against a true mean of 0.
    pub p_value: Option<f64>,
}

pub(super) fn estimate(values: &[f64]) -> Estimate {
    let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
    let Ok(student) = StudentsT::new(0.0, 1.0, values.len() as f64 - 1.0) else {
        return Estimate { mean, sd: None, interval: None, p_value: None };
    };
    let sd = values.std_dev();
    let error = sd / (values.len() as f64).sqrt();
    let margin = student.inverse_cdf(0.975) * error;
    let p_value = if mean == 0.0 { 1.0 } else { 2.0 * student.sf(mean.abs() / error) };
    Estimate {
        mean,
        sd: Some(sd),
        interval: Some(Interval { low: mean - margin, high: mean + margin }),
        p_value: Some(p_value),
    }
}

/// Holm's step-down correction of `p_values` for their number, in the same order.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut ranked: Vec<usize> = (0..p_values.len()).collect();
    ranked.sort_by(|&one, &other| p_values[one].total_cmp(&p_values[other]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0_f64);
    for (rank, index) in ranked.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}

/// The value that a `share` of the `values` lie below, between the two nearest ranks. 0 if there are none.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = share * sorted.len().saturating_sub(1) as f64;
    let at = |rank: f64| sorted.get(rank as usize).copied().unwrap_or(0.0);
    at(rank.floor()) + (at(rank.ceil()) - at(rank.floor())) * rank.fract()
}
