//! The embedded planner beside Kairos and ENHSP, on a folder of numeric tasks.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::ipc::{Selection, Task};
use crate::measure::{self, geometric_mean};

const PLANNERS: [&str; 3] = ["pacplan", "Kairos", "ENHSP"];

/// Solve a folder of numeric tasks with the embedded planner, Kairos and ENHSP, one process at a time
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Run only the embedded planner, and check its plans
    #[arg(long)]
    alone: bool,
}

fn kairos() -> Command {
    Command::new(measure::python().with_file_name("kairos"))
}

fn command(planner: &str, [domain, problem]: [&Path; 2], plan: &Path) -> Command {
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
            command = kairos();
            command.args([domain, problem]);
            command.args(["--no-anytime", "--threads", "1", "--output"]);
        }
        _ => {
            command = Command::new("java");
            command
                .arg("-jar")
                .arg(measure::package("up_enhsp").join("ENHSP/enhsp.jar"));
            command.arg("-o").arg(domain).arg("-f").arg(problem);
            command.args(["-planner", "sat-hmrphj", "-sp"]);
        }
    }
    command.arg(plan);
    command
}

/// The validator that accepts a plan. Kairos is asked only about tasks that VAL cannot read.
fn acceptor([domain, problem]: [&Path; 2], plan: &Path) -> Option<&'static str> {
    if crate::ipc::val_reads(domain, problem) {
        return measure::val(domain, problem, plan).map(|_| "VAL");
    }
    let output = kairos()
        .arg("validate")
        .args([domain, problem, plan])
        .output();
    output
        .unwrap()
        .status
        .success()
        .then_some("kairos validate")
}

/// Each planner's seconds, if it found a plan.
fn attempt(
    args: &Args,
    task: &Task,
    verdicts: &mut Vec<(String, Option<&str>)>,
) -> [Option<f64>; 3] {
    let [domain, problem] = task.files(&args.selection);
    let files = [domain.as_path(), &problem];
    PLANNERS.map(|planner| {
        let is_ours = planner == PLANNERS[0];
        if args.alone && !is_ours {
            return None;
        }
        let scratch = tempfile::tempdir().unwrap();
        let plan = scratch.path().join("plan");
        let limit = Duration::from_secs_f64(args.selection.seconds);
        let run = measure::process(&mut command(planner, files, &plan), limit);
        let is_solved = run.code == Some(0) && !run.timed_out && plan.exists();
        if is_ours && is_solved {
            verdicts.push((task.name(), acceptor(files, &plan)));
        } else if is_ours && !run.timed_out && run.code != Some(3) {
            verdicts.push((format!("{}: {}", task.name(), run.stderr), None));
        }
        is_solved.then_some(run.wall.as_secs_f64())
    })
}

pub fn run(args: Args) {
    let tasks = args.selection.tasks();
    println!("| task | {} |\n|---|---|---|---|", PLANNERS.join(" | "));
    let mut verdicts = Vec::new();
    let mut rows = Vec::new();
    for task in &tasks {
        let row = attempt(&args, task, &mut verdicts);
        let cells =
            row.map(|seconds| seconds.map_or("-".into(), |seconds| format!("{seconds:.3}")));
        println!("| {} | {} |", task.name(), cells.join(" | "));
        rows.push(row);
    }
    println!(
        "\nSolved in {} s, of {} tasks:",
        args.selection.seconds,
        tasks.len()
    );
    for (side, planner) in PLANNERS.iter().enumerate() {
        println!(
            "{planner} {}",
            rows.iter().flat_map(|row| row[side]).count()
        );
    }
    let faster_peer = |row: &[Option<f64>; 3]| row[1..].iter().flatten().copied().reduce(f64::min);
    println!(
        "Kairos and ENHSP together {}",
        rows.iter().flat_map(faster_peer).count()
    );
    let ratios: Vec<f64> = rows
        .iter()
        .filter_map(|row| Some(faster_peer(row)? / row[0]?))
        .collect();
    println!(
        "Speed-up over the faster of them, on the {} in common: {:.1} (geometric mean)",
        ratios.len(),
        geometric_mean(&ratios)
    );
    for validator in ["VAL", "kairos validate"] {
        let accepted = verdicts
            .iter()
            .filter(|verdict| verdict.1 == Some(validator));
        println!("{validator} accepted {} of our plans", accepted.count());
    }
    verdicts.retain(|(_, validator)| validator.is_none());
    assert!(verdicts.is_empty(), "wrong answers: {verdicts:#?}");
}
