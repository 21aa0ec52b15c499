//! Looks for the rules under which the paper's three agents come closest to its Table I.
//!
//! Three things are asked, and each miss is measured against its tolerance: the means, the standard
//! deviations, and that avoiding ghosts pays. The search is a (1 + 1) evolution strategy over a grid.

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::dice::Dice;
use pacplan::experiment::{PAPER_TABLE, Play};
use pacplan::game::{Rules, World};
use rayon::prelude::*;
use statrs::statistics::Statistics;

/// Search for the rules that come closest to the paper's Table I
#[derive(clap::Args)]
pub struct Args {
    /// The first seed. Figures are reported on others.
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// Games for each agent under each set of rules
    #[arg(long, default_value_t = 2000)]
    games: u64,
    /// How many sets of rules to try
    #[arg(long, default_value_t = 2000)]
    tries: usize,
}

/// A mean may be off by this share, and a standard deviation by this factor.
const MEAN_TOLERANCE: f64 = 0.10;
const SD_TOLERANCE: f64 = 1.5;
/// With no avoidance, A* must lose at least this share of its score.
const AVOIDANCE_GAIN: f64 = 0.2;

/// The best of many short trials is mostly luck, so short trials only pick the rules for a full one.
/// Each is its games, and by how much it may be worse than the best so far.
const SHORT_TRIALS: [(u64, f64); 2] = [(40, 1.0), (160, 0.3)];

/// The values that are tried for each open constant. Ghosts that are less random would fit better, but
/// only because most games would then be the same game.
#[rustfmt::skip]
const GRID: [(&str, &[&str]); 10] = [
    ("ghost_speed", &["101", "102", "103", "105", "107", "110", "115"]),
    ("frightened_speed", &["25", "30", "35", "40", "45", "50", "55", "60", "70"]),
    ("blinky_boost", &["1", "2", "3", "5", "10", "15", "20"]),
    ("blinky_fast_after", &["20", "30", "40", "50", "60", "70", "80", "90"]),
    ("random_move", &["0.02", "0.05", "0.1", "0.15", "0.2", "0.25"]),
    ("fright_ticks", &["40", "45", "50", "55", "60", "65", "70", "75", "80"]),
    ("nest_ticks", &["10", "20", "30", "40", "50", "60", "75", "90", "120"]),
    ("release_ticks", &["0", "2", "5", "10", "15", "20", "30", "40"]),
    ("inky_near", &["2", "3", "5", "8", "12"]),
    ("threat_shape", &["path", "box"]),
];

/// An index into each row of the grid.
type Point = [usize; GRID.len()];

fn rules(point: Point) -> Rules {
    let mut rules = Rules::paper();
    for ((key, values), index) in GRID.into_iter().zip(point) {
        let value = values[index];
        match key {
            "blinky_boost" => {
                rules.blinky_fast_speed = rules.ghost_speed + value.parse::<u16>().unwrap();
            }
            _ => rules.set(key, value).unwrap(),
        }
    }
    rules
}

#[derive(Debug)]
struct Fit {
    means: [f64; 3],
    deviations: [f64; 3],
    /// A*'s mean with no avoidance.
    unguarded: f64,
}

impl Fit {
    fn measure(world: &World, first_seed: u64, games: u64) -> Self {
        let scores = |routing, layer| -> Vec<f64> {
            let recipe = Recipe { routing, layer };
            let score = |seed| Play::new(world, &recipe, seed).finish().record().score as f64;
            let seeds = first_seed..first_seed + games;
            seeds.into_par_iter().map(score).collect()
        };
        let table = Routing::PAPER.map(|routing| scores(routing, Layer::Paper));
        Self {
            means: table.each_ref().map(|scores| scores.mean()),
            deviations: table.each_ref().map(|scores| scores.std_dev()),
            unguarded: scores(Routing::GreedyLookahead, Layer::None).mean(),
        }
    }

    /// The 4-norm of the misses, each 1 at its tolerance. The worst counts most.
    fn loss(&self) -> f64 {
        let share_kept = self.unguarded / self.means[2];
        let mut misses = vec![share_kept.powi(4) / (1.0 - AVOIDANCE_GAIN).powi(4)];
        for (index, (_, row)) in PAPER_TABLE[..3].iter().enumerate() {
            misses.push((self.means[index] / row.mean - 1.0).abs() / MEAN_TOLERANCE);
            misses.push((self.deviations[index] / row.sd).ln().abs() / SD_TOLERANCE.ln());
        }
        misses
            .iter()
            .map(|miss| miss.powi(4))
            .sum::<f64>()
            .powf(0.25)
    }
}

/// Moves a few values, mostly to a neighbour on the grid.
fn mutate(mut point: Point, dice: &mut Dice) -> Point {
    for _ in 0..=dice.below(4) {
        let row = dice.below(GRID.len());
        let count = GRID[row].1.len();
        point[row] = match dice.below(3) {
            0 => point[row].saturating_sub(1),
            1 => (point[row] + 1).min(count - 1),
            _ => dice.below(count),
        };
    }
    point
}

pub fn run(args: Args) {
    let paper = World::paper();
    let fit = Fit::measure(&paper, args.seed, args.games);
    println!("the defaults: loss {:.2}, {fit:.0?}", fit.loss());
    let mut dice = Dice::new(args.seed);
    let mut best: Point = [0; GRID.len()];
    let mut least_loss = f64::INFINITY;
    for attempt in 0..args.tries {
        // The first quarter of the tries roam.
        let point = if attempt < args.tries / 4 {
            GRID.map(|(_, values)| dice.below(values.len()))
        } else {
            mutate(best, &mut dice)
        };
        let world = paper.with_rules(rules(point)).unwrap();
        let is_hopeless = |&(games, luck): &(u64, f64)| {
            Fit::measure(&world, args.seed, games).loss() > least_loss + luck
        };
        if point == best || SHORT_TRIALS.iter().any(is_hopeless) {
            continue;
        }
        let fit = Fit::measure(&world, args.seed, args.games);
        if fit.loss() < least_loss {
            best = point;
            least_loss = fit.loss();
            println!(
                "try {attempt}: loss {least_loss:.2}, {fit:.0?}, with {:?}",
                world.rules()
            );
        }
    }
}
