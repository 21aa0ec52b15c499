//! `pacplan-ff`: the embedded planner with FF's flags, screen output and exit codes, for scripts that start FF.

use std::ffi::OsString;
use std::time::Instant;

use clap::Parser;
use pacplan::diagnostic::{Diagnostic, Kind};
use pacplan::files::Source;
use pacplan::pddl::Feature;
use pacplan::planner::{self, Aim, Found, Job, Outcome, Settings};

use super::{Exit, Failure, output};

/// FF ends with this after an error, and after a goal that needs no search.
const EXIT_WITHOUT_PLAN: u8 = 1;

/// pacplan's planner, with the flags and the screen output of FF
#[derive(Parser)]
#[command(name = "pacplan-ff", version, args_override_self = true)]
#[command(after_help = "Examples:
  pacplan-ff -o domain.pddl -f problem.pddl
  pacplan-ff -p tasks/ -o domain.pddl -f p01.pddl

Exit codes, as FF's: 0 a plan; 1 the goal holds already, there is no plan, or the input is bad.")]
struct Args {
    /// The domain file
    #[arg(short = 'o', value_name = "DOMAIN")]
    domain: OsString,
    /// The problem file
    #[arg(short = 'f', value_name = "PROBLEM")]
    problem: OsString,
    /// Text to put before both file names, such as a folder with its slash
    #[arg(
        short = 'p',
        value_name = "PATH",
        default_value = "",
        hide_default_value = true
    )]
    prefix: OsString,
    /// Find a cheapest plan
    #[arg(short = 'O')]
    optimize: bool,
    /// FF's level of detail, which changes nothing here
    #[arg(short = 'i', value_name = "N")]
    _detail: Option<u32>,
    /// Metric-FF's choice of search, which changes nothing here
    #[arg(short = 's', value_name = "N")]
    _search: Option<u32>,
}

/// Runs a command line and gives its exit code.
pub fn main(words: Vec<OsString>) -> u8 {
    let args = Args::parse_from(words);
    run(&args).unwrap_or_else(|failure| {
        output::note(format_args!("error: {}", failure.message));
        EXIT_WITHOUT_PLAN
    })
}

fn run(args: &Args) -> Result<u8, Failure> {
    let start = Instant::now();
    let read = |name: &OsString| Source::read(OsString::from_iter([&*args.prefix, name]));
    let job = Job::parse(read(&args.domain)?, read(&args.problem)?)?;
    if job.task.is_temporal() {
        let message = "FF's output has no place for times: use `pacplan solve` for a temporal task";
        return Err(Diagnostic::new(Kind::Unsupported, message).into());
    }
    let settings = Settings {
        aim: if args.optimize {
            Aim::Optimal
        } else {
            Aim::Satisficing
        },
        ..Settings::default()
    };
    let (screen, exit) = match planner::open(planner::EMBEDDED, &settings)?.solve(&job) {
        Outcome::Solved(found) if found.plan.steps.is_empty() => {
            let line = "ff: goal can be simplified to TRUE. The empty plan solves it";
            (line.into(), EXIT_WITHOUT_PLAN)
        }
        Outcome::Solved(found) => {
            let seconds = start.elapsed().as_secs_f64();
            let plan = plan_text(&job, &found);
            (
                format!("{plan}\ntime spent: {seconds:7.2} seconds total time"),
                0,
            )
        }
        Outcome::Unsolvable => {
            let lines = "ff: goal can be simplified to FALSE. No plan will solve it\n\nproblem proven unsolvable.";
            (lines.into(), EXIT_WITHOUT_PLAN)
        }
        other => return Err(Failure::new(Exit::Limit, other)),
    };
    output::print(format_args!("\n{screen}\n"))?;
    Ok(exit)
}

fn plan_text(job: &Job, found: &Found) -> String {
    let mut text = String::from("ff: found legal plan as follows\n\n");
    for (number, step) in found.plan.steps.iter().enumerate() {
        let lead = if number == 0 { "step" } else { "" };
        let words = job.task.step_text(step).to_ascii_uppercase();
        text += &format!("{lead:4} {number:4}: {}\n", words.trim_matches(['(', ')']));
    }
    // As Metric-FF prints it.
    if job.task.features().contains(&Feature::ActionCosts) {
        text += &format!("plan cost: {:.6}\n", found.cost.0);
    }
    text
}
