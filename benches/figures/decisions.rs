//! How long the planner agent takes over a move, planning included, beside what it scores.

use std::sync::Mutex;

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::experiment::{Label, Play, summarise};
use pacplan::game::World;
use pacplan::planner::{self, Settings};
use rayon::prelude::*;

use crate::measure::{percentile, timed};

/// Score and time for each move under some avoidance layers. Each game runs on one core
#[derive(clap::Args)]
pub struct Args {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games for each layer
    #[arg(long, default_value_t = 50)]
    games: u64,
    /// The layers
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "planning:0,planning:1500,planning:6000,planning"
    )]
    avoid: Vec<String>,
    /// The encoding; give `timed` with `--avoid none`
    #[arg(long)]
    domain: Option<String>,
}

pub fn run(args: Args) {
    let world = World::paper();
    let planner = planner::open(planner::EMBEDDED, &Settings::default()).unwrap();
    let planning = match &args.domain {
        Some(name) => Planning::new(planner, Encoding::open(name).unwrap().into(), &world),
        None => Planning::fitted(planner, &world),
    };
    let routing = Routing::Planner(planning.unwrap());
    println!(
        "| Layer | Mean score | 95% interval | Levels | Ms a move: mean, p99, most |\n|---|---|---|---|---|"
    );
    for name in &args.avoid {
        let (recipe, times) = (
            Recipe {
                routing: routing.clone(),
                layer: Layer::open(name).unwrap(),
            },
            Mutex::new(Vec::new()),
        );
        let play = |seed| {
            let (mut play, mut own) = (Play::new(&world, &recipe, seed), Vec::new());
            while !play.is_over() {
                own.push(timed(|| play.tick()).1);
            }
            times.lock().unwrap().extend(own);
            play.record()
        };
        let records = (args.seed..args.seed + args.games)
            .into_par_iter()
            .map(play)
            .collect();
        let (summary, times) = (
            summarise(&[(Label::default(), records)], 0).remove(0),
            times.into_inner().unwrap(),
        );
        println!(
            "| `{name}` | {:.0} | {} | {:.1} | {:.3}, {:.2}, {:.0} |",
            summary.mean,
            summary.interval.map_or("-".into(), |interval| format!(
                "{:.0} to {:.0}",
                interval.low, interval.high
            )),
            summary.levels_cleared,
            times.iter().sum::<f64>() / times.len() as f64,
            percentile(&times, 99.0),
            percentile(&times, 100.0),
        );
    }
}
