//! How often the 95% interval holds the true mean, on real score distributions.

use std::path::PathBuf;

use pacplan::dice::Dice;
use pacplan::experiment::{Interval, Results, score_interval};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

const SAMPLE_SIZES: [usize; 3] = [10, 50, 200];
/// The least coverage that passes, at any sample size.
const LEAST_PERCENT: f64 = 93.0;

/// Takes each entrant's games as all there are, and draws smaller samples from them
#[derive(clap::Args)]
pub struct Args {
    /// Files of `compare --csv`, each with many games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, default_value_t = 10_000)]
    trials: u32,
}

pub fn run(args: Args) {
    println!("Coverage of ours, and of Student's interval\n");
    println!(
        "| Scores of | Games | Mean | Samples of 10 | Of 50 | Of 200 |\n|---|---|---|---|---|---|"
    );
    let mut least = f64::INFINITY;
    for file in &args.files {
        for (label, records) in Results::merge(&[file]).unwrap().results.sets {
            let scores: Vec<f64> = records.iter().map(|record| record.score as f64).collect();
            let cells = SAMPLE_SIZES.map(|size| {
                let ours = coverage(&scores, size, args.trials, |sample| {
                    score_interval(sample, label.worst_score()).unwrap()
                });
                least = least.min(ours);
                format!(
                    "{ours:.1}%, {:.1}%",
                    coverage(&scores, size, args.trials, student(size))
                )
            });
            let name = format!("`{}` under `{}`", label.agent, label.avoid);
            let mean = scores.iter().mean();
            println!(
                "| {name} | {} | {mean:.0} | {} |",
                scores.len(),
                cells.join(" | ")
            );
        }
    }
    assert!(
        least >= LEAST_PERCENT,
        "an interval covers only {least:.1}%"
    );
}

/// In percent.
fn coverage(
    scores: &[f64],
    size: usize,
    trials: u32,
    interval: impl Fn(&[f64]) -> Interval,
) -> f64 {
    let truth = scores.mean();
    let mut dice = Dice::new(0);
    let covers = |_: &u32| {
        let sample: Vec<f64> = (0..size)
            .map(|_| scores[dice.below(scores.len())])
            .collect();
        let Interval { low, high } = interval(&sample);
        (low..=high).contains(&truth)
    };
    100.0 * (0..trials).filter(covers).count() as f64 / f64::from(trials)
}

/// The control.
fn student(size: usize) -> impl Fn(&[f64]) -> Interval {
    let distribution = StudentsT::new(0.0, 1.0, size as f64 - 1.0).unwrap();
    let errors = distribution.inverse_cdf(0.975);
    move |sample| {
        let margin = errors * sample.std_dev() / (size as f64).sqrt();
        Interval {
            low: sample.mean() - margin,
            high: sample.mean() + margin,
        }
    }
}
