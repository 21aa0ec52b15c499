//! Flags in, text out.

mod failure;
mod output;
mod planner_flags;
mod planners;
mod solve;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Exit, Failure};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Validate(validate::Args),
    Planners(planners::Args),
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Planners(args) => planners::run(args),
    };
    planner_flags::finish();
    let Err(failure) = result else { return ExitCode::SUCCESS };
    if !failure.message.is_empty() {
        output::note(format_args!("error: {}", failure.message));
    }
    ExitCode::from(failure.exit as u8)
}
