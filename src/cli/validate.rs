//! `pacplan validate`.

use std::path::PathBuf;

use pacplan::files::Source;
use pacplan::pddl::{Plan, PlanFault, validate};
use serde_json::json;

use super::solve::TaskFiles;
use super::{Exit, Failure, output};

#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "Examples:
  pacplan validate domain.pddl problem.pddl sas_plan
  pacplan validate domain.pddl problem.pddl plan_1.SOL --json
  pacplan validate both.pddl ff-output.txt"
)]
pub struct Args {
    /// The PDDL domain file
    domain: PathBuf,
    /// The PDDL problem file, unless the domain file holds the problem too
    problem: Option<PathBuf>,
    /// The plan, as a file or as a planner printed it on the screen
    plan: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let task = TaskFiles::new(args.domain, args.problem).read()?.task;
    let plan = Plan::parse(&task, &Source::read(&args.plan)?)?;
    let verdict = validate(&task, &plan);
    let failed_step = match &verdict {
        Err(PlanFault::Step { number, .. }) => Some(number),
        _ => None,
    };
    let steps = plan.steps.len();
    match &verdict {
        _ if args.json => output::print_json(&json!({
            "valid": verdict.is_ok(),
            "steps": steps,
            "cost": verdict.as_ref().ok(),
            "failed_step": failed_step,
            "reason": verdict.as_ref().err().map(PlanFault::to_string),
        }))?,
        Ok(cost) => output::print(format_args!("valid: length {steps}, cost {cost}"))?,
        Err(fault) => output::print(format_args!("invalid: {fault}"))?,
    }
    if verdict.is_ok() {
        Ok(())
    } else {
        Err(Failure::quiet(Exit::No))
    }
}
