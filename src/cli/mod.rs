//! Flags in, text out.

mod agent_flags;
mod check;
mod check_domain;
mod compare;
mod compile;
mod export;
mod failure;
pub mod ff;
mod game_flags;
mod generate;
mod guard;
mod interrupt;
mod jobs;
mod marks;
mod merge;
mod new_domain;
mod output;
mod own_code;
mod planner_flags;
mod planners;
mod play;
mod progress;
mod replay;
mod report;
mod routes;
mod solve;
mod terminal;
mod train;
mod validate;
mod watch;

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use pacplan::cancel;

use failure::{Exit, Failure};
pub use own_code::{Loader, is_python};
pub use report::tables_text;

static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

#[derive(Parser)]
#[command(version, about, max_term_width = 110)]
#[command(after_help = "Examples:
  pacplan play --watch
  pacplan export --out task && pacplan solve task/domain.pddl task/problem.pddl --optimal
  pacplan compare

Exit codes: 0 done, 1 the answer is no, 2 bad input, 3 no answer within the limits,
4 the planner is missing or failed, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Let an output replace a file that pacplan did not write, or that you have edited
    #[arg(long, global = true, help_heading = "Files")]
    force: bool,
}

// Building the flags of every command would take a fifth of the time of a small `solve`.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play one game
    Play(play::Args),
    /// Play a recorded game again; no planner is needed
    Replay(replay::Args),
    /// Write a board as PDDL: domain.pddl, problem.pddl and state.json
    Export(export::Args),
    /// Find a plan for a PDDL task
    Solve(solve::Args),
    /// Check a plan against a PDDL task
    Validate(validate::Args),
    /// Find the slips in a PDDL domain and problem, with no search
    Check(check::Args),
    /// Write a task in the PDDL that a planner supports, or map that planner's plan back
    Compile(compile::Args),
    /// Compare routes without ghosts: the moves that each strategy needs to eat every pill, beside the optimum
    Routes(routes::Args),
    /// Play the same seeds with several agents, and compare their scores
    Compare(compare::Args),
    /// Join the result files of `compare --shard`, and report missing or repeated games
    Merge(merge::Args),
    /// List the planners that are found and what each supports, or install some
    Planners(planners::Args),
    /// Copy a shipped encoding into a folder, as a start for your own
    NewDomain(new_domain::Args),
    /// Check models of Pac-Man against the game, or mark them against a reference
    CheckDomain(check_domain::Args),
    /// Make a maze, or a benchmark set of PDDL problems
    Generate(generate::Args),
    /// Evolve weights for `--avoid perceptron`. With no other flags this gives the shipped weights
    Train(train::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  pacplan completions bash > ~/.local/share/bash-completion/completions/pacplan"
    )]
    Completions { shell: clap_complete::Shell },
}

/// The command line, from the program's name on. Inside Python it is not that of the process.
fn words() -> &'static [OsString] {
    WORDS.get().map_or(&[], Vec::as_slice)
}

/// Runs a command line and gives its exit code. This is the process's whole work: it may exit itself.
pub fn main(words: Vec<OsString>, loader: Option<Loader>) -> u8 {
    let words = WORDS.get_or_init(|| words);
    // Not asked of clap, since a mistake in the flags is a failure too.
    let wants_json = words.iter().any(|word| word == "--json");
    let matches = Cli::command()
        .try_get_matches_from(words)
        .unwrap_or_else(|error| {
            if wants_json && error.use_stderr() {
                let text = error.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                let failure = Failure::new(Exit::BadInput, cause.trim_start_matches("error: "));
                output::print_json_failure(&failure);
            }
            error.exit()
        });
    progress::start(matches.subcommand_name().unwrap_or_default());
    let result = match loader {
        Some(loader) => run_with_own_code(&matches, loader),
        None => run(&matches),
    };
    progress::stop();
    interrupt::finish();
    let Err(failure) = result else {
        return Exit::Done as u8;
    };
    if !failure.message.is_empty() {
        output::note(format_args!("error: {}", failure.message));
        if wants_json {
            output::print_json_failure(&failure);
        }
    }
    failure.exit as u8
}

/// Users' ghosts cancel the command when they fail, since no game would count.
fn run_with_own_code(matches: &ArgMatches, loader: Loader) -> Result<(), Failure> {
    own_code::LOADER.get_or_init(|| loader);
    cancel::scope(|| Ok(()), || run(matches))
        .map_err(|cause| Failure::new(Exit::BadInput, cause))?
}

fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let Cli { command, force } =
        Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    guard::check(matches, force)?;
    match command {
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Export(args) => export::run(args, force),
        Command::Solve(args) => solve::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Compile(args) => compile::run(args, force),
        Command::Check(args) => check::run(args),
        Command::Routes(args) => routes::run(args),
        Command::Compare(args) => compare::run(args, force),
        Command::Merge(args) => merge::run(args, force),
        Command::Planners(args) => planners::run(args),
        Command::NewDomain(args) => new_domain::run(args, force),
        Command::CheckDomain(args) => check_domain::run(args, force),
        Command::Generate(args) => generate::run(args, force),
        Command::Train(args) => train::run(args),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pacplan", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
