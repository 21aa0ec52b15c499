//! Where the planner's route changes the score, beside A* look-ahead's under the same layer.

use std::path::PathBuf;

use pacplan::experiment::Interval;
use pacplan::{files, view};
use serde_json::Value;

use crate::measure;

/// A look-ahead layer's games cost far more than the others', and spread less.
const PURSUIT: &str = "--avoid pursuit --games 500";
const PLANNING: &str = "--avoid planning --games 60 --levels 1";

/// A row's name, and the flags of its comparison.
#[rustfmt::skip]
const CONDITIONS: [(&str, &str, &str); 18] = [
    ("none", "--avoid none --games 500", ""),
    ("paper", "--avoid paper --games 500", ""),
    ("perceptron", "--avoid perceptron --games 100 --levels 2", ""),
    ("pursuit", PURSUIT, ""),
    ("pursuit, more random ghosts", PURSUIT, "--vary random_move=0.1"),
    ("pursuit, ghost speed 60", PURSUIT, "--vary ghost_speed=60"),
    ("pursuit, ghost speed 120", PURSUIT, "--vary ghost_speed=120"),
    ("pursuit, deadline 2 ticks a tile", PURSUIT, "--vary level_ticks_per_tile=2"),
    ("pursuit, deadline 1 tick a tile", PURSUIT, "--vary level_ticks_per_tile=1"),
    ("pursuit, latency 5 ticks", PURSUIT, "--latency 5"),
    ("pursuit, latency 50 ticks", PURSUIT, "--latency 50"),
    ("planning", PLANNING, ""),
    ("planning, ghost speed 60", PLANNING, "--vary ghost_speed=60"),
    ("planning, ghost speed 120", PLANNING, "--vary ghost_speed=120"),
    ("planning, deadline 2 ticks a tile", PLANNING, "--vary level_ticks_per_tile=2"),
    ("planning, deadline 1 tick a tile", PLANNING, "--vary level_ticks_per_tile=1"),
    ("planning, latency 50 ticks", PLANNING, "--latency 50"),
    ("planning, Berkeley's rules", PLANNING, "--rules berkeley"),
];

/// Compares the two routes in each condition, and draws the differences
#[derive(clap::Args)]
pub struct Args {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The chart to write
    #[arg(long)]
    svg: Option<PathBuf>,
}

pub fn run(args: Args) {
    println!(
        "| Layer and condition | Games | A* | Planner | Difference | Interval |\n|---|---|---|---|---|---|"
    );
    let mut rows = Vec::new();
    for (name, layer, condition) in CONDITIONS {
        let words = format!(
            "compare --agent greedy-lookahead,planner --json --seed {} {layer} {condition}",
            args.seed
        );
        let output = measure::pacplan()
            .args(words.split_whitespace())
            .output()
            .unwrap();
        assert!(output.status.success(), "pacplan {words}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let number = |pointer: &str| report.pointer(pointer).and_then(Value::as_f64).unwrap();
        let (games, lookahead, planner) = (
            number("/agents/0/games"),
            number("/agents/0/mean"),
            number("/agents/1/mean"),
        );
        let [mean, low, high] = ["mean", "interval/low", "interval/high"]
            .map(|key| number(&format!("/agents/1/difference/{key}")));
        println!(
            "| {name} | {games} | {lookahead:.0} | {planner:.0} | {mean:+.0} | {low:.0} to {high:.0} |"
        );
        let percent = |points: f64| 100.0 * points / lookahead.abs();
        rows.push((
            name,
            percent(mean),
            Interval {
                low: percent(low),
                high: percent(high),
            },
        ));
    }
    if let Some(path) = args.svg {
        let title = "The planner's score less A*'s, in percent of A*'s: mean and 95% interval";
        files::write(path, view::ranges_svg(title, &rows)).unwrap();
    }
}
