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
        return Estimate {
            mean,
            sd: None,
            interval: None,
            p_value: None,
        };
    };
    let sd = values.std_dev();
    let error = sd / (values.len() as f64).sqrt();
    let margin = student.inverse_cdf(0.975) * error;
    let p_value = if mean == 0.0 {
        1.0
    } else {
        2.0 * student.sf(mean.abs() / error)
    };
    Estimate {
        mean,
        sd: Some(sd),
        interval: Some(Interval {
            low: mean - margin,
            high: mean + margin,
        }),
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

#[cfg(test)]
mod tests {
    use super::super::{Label, Play, Record, summarise};
    use super::*;
    use crate::game::World;

    const BASELINE: [i64; 8] = [7210, 5480, 9930, 6100, 8450, 4720, 7760, 11020];
    /// Scores, and from SciPy 1.17.1 their mean, SD and `t.interval`, and the interval and p-value of `ttest_rel`.
    #[rustfmt::skip]
    const SAMPLES: [([i64; 8], [f64; 7]); 3] = [
        ([8120, 5300, 11480, 7010, 8380, 6240, 9150, 10900],
         [8322.5, 2155.966803349, 6520.066646061, 10124.933353939, 107.814278448, 1369.685721552, 0.027746357181]),
        ([6900, 5810, 9400, 6350, 8500, 4100, 8020, 10700],
         [7472.5, 2111.632746749, 5707.130844919, 9237.869155081, -428.228032125, 205.728032125, 0.433974463431]),
        ([2100, 1480, 3900, 880, 2750, 3010, 1200, 2440],
         [2220.0, 1012.338170489, 1373.664109707, 3066.335890293, -7024.617135246, -3702.882864754, 0.000122507576]),
    ];

    #[test]
    fn summaries_agree_with_scipy() {
        let blank = Play::steered(&World::paper(), 0).record();
        let set = |scores: [i64; 8]| {
            (
                Label::default(),
                (0..)
                    .zip(scores)
                    .map(|(seed, score)| Record {
                        seed,
                        score,
                        ..blank.clone()
                    })
                    .collect(),
            )
        };
        let sets: Vec<_> = SAMPLES
            .iter()
            .map(|sample| sample.0)
            .chain([BASELINE])
            .map(set)
            .collect();
        // Holm multiplies the least p-value by 3 and the next by 2.
        for ((summary, (_, expected)), holm) in summarise(&sets, 3)
            .into_iter()
            .zip(SAMPLES)
            .zip([2.0, 1.0, 3.0])
        {
            let (own, difference) = (summary.interval.unwrap(), summary.difference.unwrap());
            let (paired, p_value) = (
                difference.interval.unwrap(),
                difference.p_value.unwrap() / holm,
            );
            let found = [
                summary.mean,
                summary.sd.unwrap(),
                own.low,
                own.high,
                paired.low,
                paired.high,
                p_value,
            ];
            assert!(
                found
                    .iter()
                    .zip(expected)
                    .all(|(found, expected)| (found / expected - 1.0).abs() < 1e-7),
                "{found:?}"
            );
        }
    }

    #[test]
    fn holm_keeps_the_order_and_stops_at_one() {
        assert_eq!(holm(&[0.25, 0.125, 0.75, 0.15625]), [0.5, 0.5, 0.75, 0.5]);
        assert_eq!(holm(&[0.75, 0.875]), [1.0, 1.0]);
    }

    #[test]
    fn quantiles_agree_with_numpy() {
        let values = BASELINE.map(|score| score as f64);
        assert_eq!(
            [0.25, 0.5, 0.99].map(|share| (10.0 * quantile(&values, share)).round()),
            [59450.0, 74850.0, 109437.0]
        );
    }
}
