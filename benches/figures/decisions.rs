//! How long the planner agent takes over a move, planning included, beside what it scores.

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::experiment::{Interval, Label, Play, Record, Summary, summarise};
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
    /// Play one level of a generated maze of this size, as in 90x97, and not the paper's game
    #[arg(long, value_parser = parse_size)]
    size: Option<(usize, usize)>,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let size = |(width, height): (&str, &str)| width.parse().ok().zip(height.parse().ok());
    text.split_once('x')
        .and_then(size)
        .ok_or("write it as 90x97")
}

pub fn run(args: Args) {
    let mut world = World::paper();
    if let Some((width, height)) = args.size {
        let maze = pacplan::maze::generate(width, height, args.seed).unwrap();
        world = World::new(vec![maze], world.rules().clone(), 1).unwrap();
    }
    let routing = planner_routing(&world, args.domain.as_deref());
    println!("| Layer | Mean score | 95% interval | Levels | Ms a move: mean, p99, most |");
    println!("|---|---|---|---|---|");
    for name in &args.avoid {
        let games = Games::play(&world, &routing, name, args.seed..args.seed + args.games);
        let summary = games.summary();
        println!(
            "| `{name}` | {:.0} | {} | {:.1} | {:.3}, {:.2}, {:.0} |",
            summary.mean,
            interval_text(summary.interval),
            summary.levels_cleared,
            games.mean_time(),
            percentile(&games.times, 99.0),
            percentile(&games.times, 100.0),
        );
    }
}

/// The embedded planner, with a `domain` or with the one that suits it.
pub fn planner_routing(world: &World, domain: Option<&str>) -> Routing {
    let planner = planner::open(planner::EMBEDDED, &Settings::default()).unwrap();
    let planning = match domain {
        Some(name) => Planning::new(planner, Encoding::open(name).unwrap().into(), world),
        None => Planning::fitted(planner, world),
    };
    Routing::Planner(planning.unwrap())
}

pub fn interval_text(interval: Option<Interval>) -> String {
    interval.map_or("-".into(), |Interval { low, high }| {
        format!("{low:.0} to {high:.0}")
    })
}

/// Some games of one agent.
#[derive(Default)]
pub struct Games {
    pub records: Vec<Record>,
    /// The milliseconds of each move.
    pub times: Vec<f64>,
}

impl Games {
    pub fn play(
        world: &World,
        routing: &Routing,
        layer: &str,
        seeds: std::ops::Range<u64>,
    ) -> Self {
        let recipe = Recipe {
            routing: routing.clone(),
            layer: Layer::open(layer).unwrap(),
        };
        let play = |seed| {
            let mut play = Play::new(world, &recipe, seed);
            let mut times = Vec::new();
            while !play.is_over() {
                times.push(timed(|| play.tick()).1);
            }
            (play.record(), times)
        };
        let (records, times): (Vec<_>, Vec<_>) = seeds.into_par_iter().map(play).unzip();
        Self {
            records,
            times: times.concat(),
        }
    }

    pub fn summary(&self) -> Summary {
        summarise(&[(Label::default(), self.records.clone())], 0).remove(0)
    }

    pub fn mean_time(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }
}
