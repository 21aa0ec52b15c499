//! Looks for the rules under which the paper's three agents come closest to its Table I.

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::dice::Dice;
use pacplan::experiment::{PAPER_TABLE, Play};
use pacplan::game::{Rules, ThreatShape, World};
use rayon::prelude::*;

/// Search for the rules that come closest to the paper's Table I
#[derive(clap::Args)]
pub struct Args {
    /// The first seed. Figures are reported on others.
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// Games for each agent under each set of rules
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// How many sets of rules to try
    #[arg(long, default_value_t = 2000)]
    tries: usize,
}

/// The best of many short trials is mostly luck, so short trials only pick the rules for a full one.
const SHORT_TRIAL: u64 = 500;
const LUCK: f64 = 0.02;

/// The values that the paper's words or the arcade make plausible, for each open constant.
const CHOICES: [&[u16]; 10] = [
    &[101, 102, 103, 105, 107, 110],
    &[40, 45, 50, 55, 60, 65],
    &[3, 5, 10],
    &[50, 70, 80, 90],
    &[5, 10, 15, 20, 25],
    &[50, 60, 70, 80, 90, 100, 120],
    &[10, 20, 30, 40, 60],
    &[2, 5, 10, 20, 30],
    &[3, 5, 8],
    &[0, 1],
];

fn rules(values: [u16; 10]) -> Rules {
    let [
        ghost_speed,
        frightened_speed,
        boost,
        blinky_fast_after,
        percent,
        fright_ticks,
        nest_ticks,
        release_ticks,
        inky_near,
        shape,
    ] = values;
    Rules {
        ghost_speed,
        frightened_speed,
        blinky_fast_speed: ghost_speed + boost,
        blinky_fast_after,
        random_move: f64::from(percent) / 100.0,
        fright_ticks,
        nest_ticks,
        release_ticks,
        inky_near,
        threat_shape: [ThreatShape::Path, ThreatShape::Box][usize::from(shape)],
        ..Rules::default()
    }
}

/// The three mean scores, and the largest share by which one of them misses the paper's.
fn trial(world: &World, first_seed: u64, games: u64) -> ([f64; 3], f64) {
    let means = Routing::PAPER.map(|routing| {
        let recipe = Recipe {
            routing,
            layer: Layer::Paper,
        };
        let score = |game| {
            Play::new(world, &recipe, first_seed + game)
                .finish()
                .game()
                .state()
                .score()
        };
        (0..games).into_par_iter().map(score).sum::<i64>() as f64 / games as f64
    });
    let errors = means
        .iter()
        .zip(PAPER_TABLE)
        .map(|(mean, (_, row))| (mean / row.mean - 1.0).abs());
    (means, errors.fold(0.0, f64::max))
}

pub fn run(args: Args) {
    let (paper, mut dice) = (World::paper(), Dice::new(args.seed));
    let (mut best, mut least_error) = (CHOICES.map(|choices| choices[0]), f64::INFINITY);
    for attempt in 0..args.tries {
        // The first quarter of the tries roam; the rest change a few values of the best.
        let odds = if attempt < args.tries / 4 { 1.0 } else { 0.25 };
        let values = std::array::from_fn(|index| {
            if dice.fraction() < odds {
                CHOICES[index][dice.below(CHOICES[index].len())]
            } else {
                best[index]
            }
        });
        let world = paper
            .with_rules(rules(values))
            .expect("the choices are in range");
        if values == best || trial(&world, args.seed, SHORT_TRIAL).1 > least_error + LUCK {
            continue;
        }
        let (means, error) = trial(&world, args.seed, args.games);
        if error < least_error {
            (best, least_error) = (values, error);
            println!(
                "try {attempt}: means {means:.0?}, at worst {:.1}% off, with {:?}",
                100.0 * error,
                world.rules()
            );
        }
    }
}
