//! Measures the figures of `docs/figures.md`: `cargo bench --bench figures -- --help`.

mod berkeley;
mod calibrate;
mod contest;
mod coverage;
mod decisions;
mod features;
mod ipc;
mod limits;
mod marking;
mod measure;
mod models;
mod numeric;
mod planners;
mod route_effect;
mod temporal;
mod tours;

use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    topic: Option<Topic>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Topic {
    Berkeley(berkeley::Args),
    Calibrate(calibrate::Args),
    Coverage(coverage::Args),
    Decisions(decisions::Args),
    Features(features::Args),
    Ipc(ipc::Args),
    Limits(limits::Args),
    Numeric(numeric::Args),
    Marking(marking::Args),
    Models(models::Args),
    Planners(planners::Args),
    RouteEffect(route_effect::Args),
    Temporal(temporal::Args),
    Tours(tours::Args),
}

fn main() {
    match Cli::parse().topic {
        Some(Topic::Berkeley(args)) => berkeley::run(args),
        Some(Topic::Calibrate(args)) => calibrate::run(args),
        Some(Topic::Ipc(args)) => ipc::run(args),
        Some(Topic::Limits(args)) => limits::run(args),
        Some(Topic::Numeric(args)) => numeric::run(args),
        Some(Topic::Marking(args)) => marking::run(args),
        Some(Topic::Models(args)) => models::run(args),
        Some(Topic::Planners(args)) => planners::run(args),
        Some(Topic::Coverage(args)) => coverage::run(args),
        Some(Topic::RouteEffect(args)) => route_effect::run(args),
        Some(Topic::Temporal(args)) => temporal::run(args),
        Some(Topic::Tours(args)) => tours::run(args),
        Some(Topic::Decisions(args)) => decisions::run(args),
        Some(Topic::Features(args)) => features::run(args),
        None => features::run(features::Args::parse_from(["features"])),
    }
}
