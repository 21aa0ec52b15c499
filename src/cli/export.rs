//! `pacplan export`.

use std::path::{Path, PathBuf};

use pacplan::agent::{Recipe, export_solvable};
use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::Replay;
use pacplan::files::{Generated, Source};
use pacplan::game::Game;

use super::game_flags::BoardFlags;
use super::{Exit, Failure, guard, output};

const STATE_FILE: &str = "state.json";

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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["state", "maze", "rules", "ghosts", "levels", "seed"])]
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

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let state_file = args.out.join(STATE_FILE);
    let is_input = |input: &PathBuf| guard::is_same_file(input, &state_file);
    // A state that is exported as it stands is written back the same.
    if args.tick > 0 && !force && args.board.state.as_ref().is_some_and(is_input) {
        return Err(guard::input_would_be_replaced(&state_file).into());
    }
    let encoding = Encoding::open(&args.domain)?;
    let game = match &args.replay {
        Some(path) => replayed(&Replay::from_json(&Source::read(path)?)?, args.tick)?,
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
    for warning in write(&game, &encoding, &args.out, force)? {
        output::note(format_args!("warning: {warning}"));
    }
    output::print(format_args!(
        "Wrote domain.pddl, problem.pddl and state.json in {}: {} pills are left.",
        args.out.display(),
        game.board().goal_pills_left()
    ))
}

fn replayed(replay: &Replay, tick: u64) -> Result<Game, Failure> {
    if tick < replay.first_tick() {
        let cause = format!(
            "this replay begins at tick {}: give a --tick from there",
            replay.first_tick()
        );
        return Err(Failure::new(Exit::BadInput, cause));
    }
    let mut frame = replay.start();
    replay.seek(&mut frame, tick);
    Ok(frame.game)
}

fn played(mut game: Game, seed: u64, ticks: u64) -> Game {
    let mut agent = Recipe::PAPER_LOOKAHEAD.build(Game::agent_dice(seed));
    let last = game.state().ticks().saturating_add(ticks);
    while game.state().ticks() < last && game.state().ending().is_none() {
        game.tick(agent.decide(game.board()));
    }
    game
}

/// Gives the reader's warnings about the problem.
pub fn write(
    game: &Game,
    encoding: &Encoding,
    folder: &Path,
    force: bool,
) -> Result<Vec<Diagnostic>, Failure> {
    let job = export_solvable(encoding, game.board())?.job;
    Generated::open(folder, "export", force).write(&[
        ("domain.pddl", &job.domain.text),
        ("problem.pddl", &job.problem.text),
        (STATE_FILE, &game.to_json()),
    ])?;
    Ok(job.task.warnings().to_vec())
}
