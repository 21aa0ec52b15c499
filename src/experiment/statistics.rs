//! Means with intervals that hold for skewed scores, their p-values, and Holm's correction.
//!
//! Scores are often capped, with rare early deaths. A sample may hold none of those, and then an
//! interval from its spread alone, such as Student's, is far too narrow. So each end of ours comes
//! from the Bayesian bootstrap of the sample *with one more game*, as extreme as a game can be on that
//! side. For a score that takes two values, this is Clopper and Pearson's interval. The extra game
//! counts for less as the sample grows.
//!
//! The bootstrap gives the games random Dirichlet weights. The first three moments of the weighted
//! mean are known, so nothing is drawn: its quantiles are those of a gamma distribution with those
//! moments, by Wilson and Hilferty's cube root.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};
use statrs::statistics::Statistics;

/// With fewer games than this, a rare kind of game is easily missed.
pub const ENOUGH_GAMES: usize = 30;

/// Of each end of an interval.
const TAIL: f64 = 0.025;
/// Below this the cube root loses its digits, and the distribution is as good as normal.
const LEAST_SKEW: f64 = 1e-4;

/// A 95% confidence interval for a mean.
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
    /// Two-sided, against a true mean of 0. It is under 0.05 when the interval is clear of 0.
    pub p_value: Option<f64>,
}

/// The interval of the mean of some scores, of which a game that is lost at once gets `worst`.
/// It never leaves the range from there, or from the lowest score, to the highest score.
pub fn score_interval(scores: &[f64], worst: f64) -> Option<Interval> {
    estimate(scores, [worst]).interval
}

/// `extremes` are values that the sample could have held, whether or not it does.
pub(super) fn estimate<const N: usize>(values: &[f64], extremes: [f64; N]) -> Estimate {
    let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
    if values.len() < 2 {
        return Estimate {
            mean,
            sd: None,
            interval: None,
            p_value: None,
        };
    }
    let possible = || values.iter().chain(&extremes);
    let (lowest, highest) = (Statistics::min(possible()), Statistics::max(possible()));
    let pessimistic = Bootstrap::new(values, lowest);
    let optimistic = Bootstrap::new(values, highest);
    let interval = Interval {
        low: pessimistic.quantile(TAIL).clamp(lowest, highest),
        high: optimistic.quantile(1.0 - TAIL).clamp(lowest, highest),
    };
    let one_sided = if mean > 0.0 {
        pessimistic.share_below(0.0)
    } else {
        1.0 - optimistic.share_below(0.0)
    };
    Estimate {
        mean,
        sd: Some(values.std_dev()),
        interval: Some(interval),
        p_value: Some(if mean == 0.0 {
            1.0
        } else {
            (2.0 * one_sided).min(1.0)
        }),
    }
}

/// The distribution of a mean under random weights.
struct Bootstrap {
    mean: f64,
    sd: f64,
    skew: f64,
}

impl Bootstrap {
    fn new(values: &[f64], extra: f64) -> Self {
        let all = || values.iter().copied().chain([extra]);
        let count = (values.len() + 1) as f64;
        let mean = all().sum::<f64>() / count;
        let moment = |power| all().map(|value| (value - mean).powi(power)).sum::<f64>() / count;
        let sd = (moment(2) / (count + 1.0)).sqrt();
        let third_moment = 2.0 * moment(3) / ((count + 1.0) * (count + 2.0));
        let skew = if sd > 0.0 {
            third_moment / sd.powi(3)
        } else {
            0.0
        };
        Self { mean, sd, skew }
    }

    fn quantile(&self, share: f64) -> f64 {
        let Self { mean, sd, skew } = *self;
        let normal = Normal::standard().inverse_cdf(share);
        if skew.abs() < LEAST_SKEW {
            return mean + sd * normal;
        }
        let root = 1.0 + skew * normal / 6.0 - skew * skew / 36.0;
        mean + sd * 2.0 / skew * (root.powi(3) - 1.0)
    }

    /// The inverse of [`Self::quantile`].
    fn share_below(&self, value: f64) -> f64 {
        let Self { mean, sd, skew } = *self;
        let standard = (value - mean) / sd;
        if skew.abs() < LEAST_SKEW {
            return Normal::standard().cdf(standard);
        }
        let root = (1.0 + skew * standard / 2.0).cbrt();
        Normal::standard().cdf((root - 1.0 + skew * skew / 36.0) * 6.0 / skew)
    }
}

/// Holm's step-down correction of `p_values` for their number, in the same order.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut ranked: Vec<usize> = (0..p_values.len()).collect();
    ranked.sort_by(|&one, &other| p_values[one].total_cmp(&p_values[other]));
    let mut corrected = vec![0.0; p_values.len()];
    let mut highest = 0.0_f64;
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
    use statrs::distribution::Beta;

    use super::*;
    use crate::dice::Dice;

    const SCORES: [f64; 8] = [7210., 5480., 9930., 6100., 8450., 4720., 7760., 11020.];

    fn uniform(dice: &mut Dice) -> f64 {
        (dice.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    #[test]
    fn two_values_give_clopper_and_pearsons_interval() {
        for wins in [5, 25, 40, 49, 50] {
            let scores: Vec<f64> = (0..50).map(|game| f64::from(game < wins)).collect();
            let low = Beta::new(wins.into(), f64::from(51 - wins))
                .unwrap()
                .inverse_cdf(TAIL);
            let found = score_interval(&scores, 0.0).unwrap();
            assert!(
                (found.low - low).abs() < 0.004,
                "{wins}: {found:?}, not {low}"
            );
            assert!(found.high <= 1.0 && found.high >= f64::from(wins) / 50.0);
        }
    }

    #[test]
    fn the_formula_agrees_with_drawn_weights() {
        let mut dice = Dice::new(1);
        let mut drawn = |extra: f64, share: f64| {
            let weighted_mean = |_| {
                let games = SCORES.into_iter().chain([extra]);
                let weighted = games.map(|score| (score, -uniform(&mut dice).ln()));
                let (sum, weights) = weighted
                    .fold((0.0, 0.0), |(sum, weights), (score, weight)| {
                        (sum + score * weight, weights + weight)
                    });
                sum / weights
            };
            quantile(&(0..40_000).map(weighted_mean).collect::<Vec<_>>(), share)
        };
        let Interval { low, high } = score_interval(&SCORES, 0.0).unwrap();
        assert!((low / drawn(0.0, TAIL) - 1.0).abs() < 0.01, "{low}");
        assert!(
            (high / drawn(11020.0, 1.0 - TAIL) - 1.0).abs() < 0.01,
            "{high}"
        );
    }

    #[test]
    fn it_covers_capped_scores_with_rare_early_deaths() {
        const TRIALS: u32 = 2000;
        let mut dice = Dice::new(2);
        for (games, deaths) in [(10, 0.05), (50, 0.02), (50, 0.05), (50, 0.3), (50, 1.0)] {
            let truth = (1.0 - deaths) * 0.95 + deaths * 0.45;
            let mut covered = 0;
            for _ in 0..TRIALS {
                let score = |_| match uniform(&mut dice) {
                    luck if luck < deaths => 0.9 * uniform(&mut dice),
                    _ => 0.9 + 0.1 * uniform(&mut dice),
                };
                let found =
                    score_interval(&(0..games).map(score).collect::<Vec<_>>(), 0.0).unwrap();
                assert!(0.0 <= found.low && found.high <= 1.0);
                covered += u32::from((found.low..=found.high).contains(&truth));
            }
            assert!(
                covered * 100 >= TRIALS * 95,
                "{games} games, {deaths}: {covered}"
            );
        }
    }

    #[test]
    fn the_p_value_is_one_in_twenty_at_the_ends_of_the_interval() {
        let Interval { low, high } = score_interval(&SCORES, 0.0).unwrap();
        for end in [low, high] {
            let shifted = estimate(&SCORES.map(|score| score - end), [-end]);
            assert!((shifted.p_value.unwrap() - 0.05).abs() < 1e-6);
        }
        assert_eq!(estimate(&[0.0; 5], []).p_value, Some(1.0));
    }

    #[test]
    fn holm_keeps_the_order_and_stops_at_one() {
        assert_eq!(holm(&[0.25, 0.125, 0.75, 0.15625]), [0.5, 0.5, 0.75, 0.5]);
        assert_eq!(holm(&[0.75, 0.875]), [1.0, 1.0]);
    }

    #[test]
    fn quantiles_agree_with_numpy() {
        assert_eq!(
            [0.25, 0.5, 0.99].map(|share| (10.0 * quantile(&SCORES, share)).round()),
            [59450.0, 74850.0, 109437.0]
        );
    }
}
