//! `pacplan export`.

use std::path::PathBuf;

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::files;
use pacplan::game::Game;

use super::game_flags::BoardFlags;
use super::{Exit, Failure, output};

/// Write a board as PDDL: domain.pddl, problem.pddl and state.json
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan export --maze ms-pacman-2 --out task
  pacplan export --seed 7 --tick 120 --domain corridors --out task
  pacplan export --state task/state.json --domain my-domain --out mine")]
pub struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// Play this many ticks first, with Greedy-Lookahead
    #[arg(long, value_name = "T", default_value_t = 0)]
    tick: u64,
    /// The encoding: tiles, corridors, timed or a folder
    #[arg(long, default_value = "tiles")]
    domain: String,
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let encoding = Encoding::open(&args.domain)?;
    let mut game = args.board.game()?;
    let mut agent = Recipe { routing: Routing::GreedyLookahead, layer: Layer::Paper }
        .build(Game::agent_dice(args.board.seed));
    for tick in 1..=args.tick {
        game.tick(agent.decide(game.board()));
        if game.state().ending().is_some() {
            return Err(Failure::new(
                Exit::BadInput,
                format!("this game ends at tick {tick}: give a --tick below that"),
            ));
        }
    }
    write(&game, &encoding, &args.out)?;
    output::print(format_args!(
        "Wrote domain.pddl, problem.pddl and state.json in {}: {} pills are left.",
        args.out.display(),
        game.state().pills_left()
    ))
}

pub fn write(game: &Game, encoding: &Encoding, folder: &std::path::Path) -> Result<(), Failure> {
    let job = encoding.export(game.board())?.job;
    job.task.warnings().iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    // A folder with a mapping is somebody's encoding, and its domain is their own work.
    let domain = folder.join("domain.pddl");
    if !folder.join("mapping.toml").exists() {
        files::write(domain, &job.domain.text)?;
    } else if files::Source::read(&domain)?.text != job.domain.text {
        return Err(Failure::new(
            Exit::BadInput,
            format!("{} belongs to another encoding: choose another --out", domain.display()),
        ));
    }
    files::write(folder.join("problem.pddl"), &job.problem.text)?;
    Ok(files::write(folder.join("state.json"), game.to_json())?)
}
