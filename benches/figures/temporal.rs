//! The embedded planner beside Kairos and LPG, on a folder of temporal tasks.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use pacplan::files::Source;
use pacplan::pddl::Plan;
use pacplan::planner::Job;

use crate::ipc::{Selection, Task};
use crate::measure::{self, geometric_mean};

const PLANNERS: [&str; 3] = ["pacplan", "Kairos", "LPG"];

/// Solve a folder of temporal tasks with the embedded planner, Kairos and LPG, one process at a time
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Run only the embedded planner, and check its plans
    #[arg(long)]
    alone: bool,
}

#[derive(Clone, Copy)]
struct Solved {
    seconds: f64,
    makespan: f64,
}

/// Each planner runs in its default mode, and writes the file `plan` in its working folder.
fn command(planner: &str, [domain, problem]: [&Path; 2]) -> Command {
    let mut command;
    match planner {
        "pacplan" => {
            command = measure::pacplan();
            command
                .arg("solve")
                .args([domain, problem])
                .arg("--plan-file");
        }
        "Kairos" => {
            command = Command::new(measure::python().with_file_name("kairos"));
            command.args([domain, problem]);
            command.args(["--no-anytime", "--threads", "1", "--output"]);
        }
        _ => {
            command = Command::new(measure::package("up_lpg").join("lpg"));
            command.arg("-o").arg(domain).arg("-f").arg(problem);
            command.args(["-n", "1", "-seed", "1", "-out"]);
        }
    }
    command.arg("plan");
    command
}

/// A plan counts only if VAL accepts it.
fn attempt(planner: &str, task: &Task, selection: &Selection) -> Option<Solved> {
    let [domain, problem] = task
        .files(selection)
        .map(|file| file.canonicalize().unwrap());
    let scratch = tempfile::tempdir().unwrap();
    let limit = Duration::from_secs_f64(selection.seconds);
    let run = measure::process(
        command(planner, [&domain, &problem]).current_dir(&scratch),
        limit,
    );
    let path = scratch.path().join("plan");
    let text = Source::read(&path).ok().filter(|_| !run.timed_out)?;
    let job = Job::parse(
        Source::read(&domain).unwrap(),
        Source::read(&problem).unwrap(),
    )
    .unwrap();
    let plan = Plan::parse(&job.task, &text).ok()?;
    // VAL cannot read the stray brackets in LPG's file.
    std::fs::write(&path, plan.to_ipc(&job.task, Default::default())).unwrap();
    let verdict = measure::validator()
        .args(["-t", "0.001"])
        .args([&domain, &problem, &path])
        .output();
    let is_valid = String::from_utf8_lossy(&verdict.unwrap().stdout).contains("Plan valid");
    assert!(
        is_valid || planner != PLANNERS[0],
        "VAL rejects our plan for {}",
        task.name()
    );
    is_valid.then(|| Solved {
        seconds: run.wall.as_secs_f64(),
        makespan: plan.makespan(),
    })
}

pub fn run(args: Args) {
    println!(
        "| task | {} |\n|---|---|---|---|",
        PLANNERS
            .map(|name| format!("{name}: makespan, seconds"))
            .join(" | ")
    );
    let mut rows = Vec::new();
    for task in &args.selection.tasks() {
        let row = PLANNERS.map(|planner| {
            let takes_part = !args.alone || planner == PLANNERS[0];
            takes_part.then(|| attempt(planner, task, &args.selection))?
        });
        let cells = row.map(|solved| match solved {
            Some(Solved { makespan, seconds }) => format!("{makespan:.2}, {seconds:.2}"),
            None => "-".to_string(),
        });
        println!("| {} | {} |", task.name(), cells.join(" | "));
        rows.push(row);
    }
    println!(
        "\nSolved in {} s with a plan that VAL accepts, of {} tasks:",
        args.selection.seconds,
        rows.len()
    );
    for (side, planner) in PLANNERS.iter().enumerate() {
        println!(
            "{planner} {}",
            rows.iter().flat_map(|row| row[side]).count()
        );
    }
    for (side, peer) in PLANNERS.iter().enumerate().skip(1).filter(|_| !args.alone) {
        let pairs: Vec<(Solved, Solved)> = rows
            .iter()
            .filter_map(|row| row[0].zip(row[side]))
            .collect();
        let ratio = |of: fn(Solved) -> f64| {
            let ratios: Vec<f64> = pairs
                .iter()
                .map(|&(ours, theirs)| of(ours) / of(theirs))
                .collect();
            geometric_mean(&ratios)
        };
        println!(
            "Ours over {peer}'s, on the {} in common (geometric means): makespan {:.2}, seconds {:.2}",
            pairs.len(),
            ratio(|solved| solved.makespan),
            ratio(|solved| solved.seconds)
        );
    }
}
