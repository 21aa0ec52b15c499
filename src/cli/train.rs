//! `pacplan train`.

use pacplan::experiment::Training;
use pacplan::files;

use super::game_flags::WorldFlags;
use super::guard::{Content, Output};
use super::{Failure, output, progress};

const MAZE_HELP: &str = "ms-pacman-1, ms-pacman-2 or a .lay file; give it again for more [default: both, and 30 generated mazes]";

#[derive(clap::Args)]
#[command(mut_arg("maze", |maze| maze.help(MAZE_HELP)))]
#[command(after_help = "Examples:
  pacplan train --out weights.json
  pacplan train --maze my.lay --generations 40 --out weights.json
  pacplan compare --agent planner --avoid paper,perceptron:weights.json")]
pub struct Args {
    #[command(flatten)]
    world: WorldFlags,
    /// The same seed gives the same weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many generations
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    generations: u32,
    /// Games for each candidate in each generation
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The file to write
    #[arg(long, value_name = "FILE", value_parser = Content::Weights.output())]
    out: Output,
    #[command(flatten)]
    jobs: super::jobs::Jobs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args {
        seed,
        generations,
        games,
        ..
    } = args;
    let training = Training {
        world: args.world.world_or(Training::usual_mazes())?,
        seed,
        generations,
        games,
    };
    let progress = progress::bar(generations.into());
    let mut last_score = 0.0;
    let mut network = args.jobs.install(|| {
        training.run(|score| {
            last_score = score;
            progress.set_message(format!("(the best quarter score {score:.0})"));
            progress.inc(1);
        })
    })?;
    progress.finish_and_clear();
    network.trained_by = format!(
        "pacplan train {}--seed {seed} --generations {generations} --games {games}",
        args.world.as_typed()
    );
    files::write(&args.out, network.to_json())?;
    output::print(format_args!(
        "Wrote {}. The best quarter of the last generation scored {last_score:.0} in their training games.",
        args.out.display()
    ))
}
