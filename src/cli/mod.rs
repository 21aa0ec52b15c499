//! Flags in, text out.

mod agent_flags;
mod check_domain;
mod compare;
mod export;
mod failure;
mod game_flags;
mod generate;
mod jobs;
mod merge;
mod new_domain;
mod output;
mod planner_flags;
mod planners;
mod play;
mod replay;
mod report;
mod routes;
mod solve;
mod terminal;
mod train;
mod validate;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::{Exit, Failure};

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
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Replay(replay::Args),
    Export(export::Args),
    Solve(solve::Args),
    Validate(validate::Args),
    Routes(routes::Args),
    Compare(compare::Args),
    Merge(merge::Args),
    Planners(planners::Args),
    NewDomain(new_domain::Args),
    CheckDomain(check_domain::Args),
    Generate(generate::Args),
    Train(train::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  pacplan completions bash > ~/.local/share/bash-completion/completions/pacplan"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Export(args) => export::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Routes(args) => routes::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Planners(args) => planners::run(args),
        Command::NewDomain(args) => new_domain::run(args),
        Command::CheckDomain(args) => check_domain::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Train(args) => train::run(args),
        Command::Completions { shell } => completions(shell),
    };
    planner_flags::finish();
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if !failure.message.is_empty() {
        output::note(format_args!("error: {}", failure.message));
    }
    ExitCode::from(failure.exit as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pacplan", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
