//! `pacplan solve`.

use std::path::PathBuf;

use pacplan::files::{self, Source};
use pacplan::pddl::Cost;
use pacplan::planner::{self, Answer, Call, Job, Outcome};
use pacplan::solver::Statistics;
use serde::Serialize;

use super::guard::{Content, Output};
use super::interrupt::exit_interrupted;
use super::planner_flags::PlannerFlags;
use super::{Exit, Failure, output};

/// Find a plan for any classical PDDL task
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan solve domain.pddl problem.pddl
  pacplan solve domain.pddl problem.pddl --optimal --plan-file best.plan
  pacplan solve domain.pddl problem.pddl --anytime --time-limit 10
  pacplan solve domain.pddl problem.pddl --planner fast-downward --json")]
pub struct Args {
    #[command(flatten)]
    files: TaskFiles,
    /// A planner's name, as `pacplan planners` lists them, or the path of a planner file
    #[arg(long, default_value = planner::EMBEDDED)]
    planner: String,
    /// Also write the plan to this file
    #[arg(long, value_name = "FILE", value_parser = Content::Plan.output())]
    plan_file: Option<Output>,
    /// For a planner that draws random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the outcome, the plan and the statistics as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlannerFlags,
}

#[derive(clap::Args)]
pub struct TaskFiles {
    /// The PDDL domain file
    domain: PathBuf,
    /// The PDDL problem file
    problem: PathBuf,
}

impl TaskFiles {
    /// Reads the task and prints its warnings.
    pub fn read(&self) -> Result<Job, Failure> {
        let job = Job::parse(Source::read(&self.domain)?, Source::read(&self.problem)?)?;
        job.task
            .warnings()
            .iter()
            .for_each(|warning| output::note(format_args!("warning: {warning}")));
        Ok(job)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    planner: &'a str,
    outcome: &'static str,
    plan: Option<Vec<String>>,
    cost: Option<Cost>,
    lower_bound: Option<Cost>,
    optimal: bool,
    statistics: Option<&'a Statistics>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let planner = args.flags.open(&args.planner)?;
    let job = args.files.read()?;
    let Answer {
        outcome,
        statistics,
    } = planner::ask(
        &*planner,
        &job,
        &Call {
            seed: args.seed,
            ..Call::default()
        },
    );
    let exit = match outcome {
        Outcome::Solved(_) => Exit::Done,
        Outcome::Unsolvable => Exit::No,
        Outcome::Unsupported(_) => Exit::BadInput,
        Outcome::GaveUp | Outcome::TimedOut | Outcome::OutOfMemory => Exit::Limit,
        Outcome::Crashed(_) | Outcome::InvalidPlan(_) => Exit::Planner,
        Outcome::Interrupted => exit_interrupted(),
    };
    statistics.iter().for_each(output::note);
    let found = if let Outcome::Solved(found) = &outcome {
        Some(found)
    } else {
        None
    };
    let text = found.map(|found| found.plan.to_ipc(&job.task, found.cost));
    // A failed write must not lose the plan, nor a closed pipe the file.
    let saved = args
        .plan_file
        .as_ref()
        .zip(text.as_ref())
        .map_or(Ok(()), |(path, text)| files::write(path, text));
    if let Some(found) = found {
        let proof = match found.lower_bound {
            bound if bound >= found.cost => ", proved optimal".to_string(),
            Cost(0.0) => String::new(),
            bound => format!("; no plan costs less than {bound}"),
        };
        output::note(format_args!(
            "plan: length {}, cost {}{proof}",
            found.plan.steps.len(),
            found.cost
        ));
    }
    if args.json {
        output::print_json(&Report {
            planner: planner.name(),
            outcome: outcome.kind(),
            plan: found.map(|found| {
                found
                    .plan
                    .steps
                    .iter()
                    .map(|step| job.task.step_text(step))
                    .collect()
            }),
            cost: found.map(|found| found.cost),
            lower_bound: found.map(|found| found.lower_bound),
            optimal: found.is_some_and(|found| found.lower_bound >= found.cost),
            statistics: statistics.as_ref(),
        })?;
    } else if let Some(text) = &text {
        output::print(text.trim_end())?;
    }
    saved?;
    if exit == Exit::Done {
        Ok(())
    } else {
        Err(Failure::new(exit, outcome))
    }
}
