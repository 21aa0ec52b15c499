//! `pacplan export`.

use std::path::{Path, PathBuf};

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::Replay;
use pacplan::files::{self, Source};
use pacplan::game::Game;

use super::game_flags::BoardFlags;
use super::{Exit, Failure, output};

/// Write a board as PDDL: domain.pddl, problem.pddl and state.json
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan export --maze ms-pacman-2 --out task
  pacplan export --seed 7 --tick 120 --domain corridors --out task
  pacplan export --replay game.json --tick 300 --out task
  pacplan export --state task/state.json --domain my-domain --out mine")]
pub struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// A recorded game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["state", "maze", "rules", "levels", "seed"])]
    replay: Option<PathBuf>,
    /// The tick of the replay; or else play this many ticks first, with Greedy-Lookahead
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
    let game = match &args.replay {
        Some(path) => replayed(&Replay::from_json(&Source::read(path)?)?, args.tick),
        None => played(args.board.game()?, args.board.seed, args.tick),
    };
    if game.state().ending().is_some() {
        return Err(Failure::new(
            Exit::BadInput,
            format!(
                "this game ends at tick {}: give a --tick before that",
                game.state().ticks()
            ),
        ));
    }
    if game.state().ticks() < args.tick {
        return Err(Failure::new(
            Exit::BadInput,
            format!("this replay has only {} ticks", game.state().ticks()),
        ));
    }
    for warning in write(&game, &encoding, &args.out)? {
        output::note(format_args!("warning: {warning}"));
    }
    output::print(format_args!(
        "Wrote domain.pddl, problem.pddl and state.json in {}: {} pills are left.",
        args.out.display(),
        game.state().pills_left()
    ))
}

fn replayed(replay: &Replay, tick: u64) -> Game {
    let mut frame = replay.start();
    replay.seek(&mut frame, tick);
    frame.game
}

fn played(mut game: Game, seed: u64, ticks: u64) -> Game {
    let mut agent = Recipe {
        routing: Routing::GreedyLookahead,
        layer: Layer::Paper,
    }
    .build(Game::agent_dice(seed));
    let last = game.state().ticks().saturating_add(ticks);
    while game.state().ticks() < last && game.state().ending().is_none() {
        game.tick(agent.decide(game.board()));
    }
    game
}

/// Gives the reader's warnings about the problem.
pub fn write(game: &Game, encoding: &Encoding, folder: &Path) -> Result<Vec<Diagnostic>, Failure> {
    let job = encoding.export(game.board())?.job;
    // A folder with a mapping is somebody's encoding, and its domain is their own work.
    let domain = folder.join("domain.pddl");
    if !folder.join("mapping.toml").exists() {
        files::write(domain, &job.domain.text)?;
    } else if Source::read(&domain)?.text != job.domain.text {
        return Err(Failure::new(
            Exit::BadInput,
            format!(
                "{} belongs to another encoding: choose another --out",
                domain.display()
            ),
        ));
    }
    files::write(folder.join("problem.pddl"), &job.problem.text)?;
    files::write(folder.join("state.json"), game.to_json())?;
    Ok(job.task.warnings().to_vec())
}
