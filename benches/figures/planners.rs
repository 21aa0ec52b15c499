//! Each planner's route and time on the two mazes, and what pacplan adds to a call of Fast Downward.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use pacplan::files::Source;
use pacplan::planner::{self, Job, Settings};

use crate::measure::{self, Measured, median, milliseconds};

const MAZES: [&str; 2] = ["ms-pacman-1", "ms-pacman-2"];
const ENCODINGS: [&str; 2] = ["tiles", "corridors"];
const PLANNERS: &str =
    "embedded,fast-downward,fast-downward:anytime,symk,enhsp,lpg,pyperplan,lapkt,kairos";

/// Route lengths and times of the planners, and our overhead on a call
#[derive(clap::Args)]
pub struct Args {
    /// Planners for the table of routes
    #[arg(long, value_delimiter = ',', default_value = PLANNERS, num_args = 0..)]
    planner: Vec<String>,
    /// Seconds for each call
    #[arg(long, default_value_t = 30)]
    time_limit: u64,
    /// Calls of Fast Downward for each figure of the overhead; 0 leaves that table out
    #[arg(long, default_value_t = 30)]
    runs: usize,
}

struct Export {
    label: String,
    domain: PathBuf,
    problem: PathBuf,
}

pub fn run(args: Args) {
    let folder = tempfile::tempdir().unwrap();
    let pairs = ENCODINGS
        .iter()
        .flat_map(|encoding| MAZES.map(|maze| (encoding, maze)));
    let exports: Vec<Export> = pairs
        .map(|(encoding, maze)| export(folder.path(), encoding, maze))
        .collect();
    routes(&args, &exports, &folder.path().join("ours.plan"));
    if args.runs > 0 {
        overhead(args.runs, &exports, folder.path());
    }
}

fn export(folder: &Path, encoding: &str, maze: &str) -> Export {
    let out = folder.join(format!("{encoding}-{maze}"));
    let mut command = measure::pacplan();
    succeed(
        command
            .args(["export", "--domain", encoding, "--maze", maze, "--out"])
            .arg(&out),
    );
    Export {
        label: format!("{encoding}, {maze}"),
        domain: out.join("domain.pddl"),
        problem: out.join("problem.pddl"),
    }
}

fn succeed(command: &mut Command) -> Measured {
    let run = measure::process(command, Duration::from_secs(60));
    assert_eq!(run.code, Some(0), "{command:?}\n{}", run.stderr);
    run
}

fn solve(planner: &str, export: &Export) -> Command {
    let mut command = measure::pacplan();
    command
        .arg("solve")
        .args([&export.domain, &export.problem])
        .args(["--planner", planner]);
    command.env("PACPLAN_PYTHON", measure::python());
    command
}

fn routes(args: &Args, exports: &[Export], plan: &Path) {
    println!(
        "Moves, as VAL counts them, and wall time of `pacplan solve`; limit {} s\n",
        args.time_limit
    );
    let labels: Vec<&str> = exports.iter().map(|export| export.label.as_str()).collect();
    println!(
        "| Planner | {} |\n|---|{}",
        labels.join(" | "),
        "---|".repeat(exports.len())
    );
    for planner in &args.planner {
        let cell = |export: &Export| {
            let mut command = solve(planner, export);
            command.args(["--time-limit", &args.time_limit.to_string()]);
            let run = measure::process(&mut command, Duration::from_secs(args.time_limit + 10));
            match run.code {
                Some(0) => {
                    std::fs::write(plan, &run.stdout).unwrap();
                    let moves = measure::val(&export.domain, &export.problem, plan)
                        .expect("VAL rejects the plan");
                    format!("{moves} in {:.3} s", run.wall.as_secs_f64())
                }
                Some(2) if run.stderr.contains("does not support") => "unsupported".into(),
                Some(3) => format!("no plan in {:.0} s", run.wall.as_secs_f64()),
                _ => panic!("{command:?}\n{}", run.stderr),
            }
        };
        println!(
            "| {planner} | {} |",
            exports.iter().map(cell).collect::<Vec<_>>().join(" | ")
        );
    }
}

/// The three ways take turns, and are compared within a turn, so that a drifting machine favours none.
fn overhead(runs: usize, exports: &[Export], folder: &Path) {
    println!("\nOverhead on Fast Downward's lama-first: medians of {runs} turns, wall time\n");
    println!(
        "| Task | Alone | A call of the library | `pacplan solve` | Its CPU time |\n|---|---|---|---|---|"
    );
    let environment = measure::python().ancestors().nth(2).map(Path::to_owned);
    let planner = planner::open(
        "fast-downward",
        &Settings {
            path: environment,
            ..Settings::default()
        },
    )
    .unwrap();
    for export in exports {
        let [domain, problem] =
            [&export.domain, &export.problem].map(|file| Source::read(file).unwrap());
        let job = Job::parse(domain, problem).unwrap();
        let turn = |_| {
            let alone = succeed(&mut measure::lama_first(
                folder,
                &export.domain,
                &export.problem,
            ));
            let start = Instant::now();
            assert_eq!(planner.solve(&job).kind(), "solved");
            let call = start.elapsed();
            let whole = succeed(&mut solve("fast-downward", export));
            [
                [alone.wall, call],
                [alone.wall, whole.wall],
                [alone.cpu, whole.cpu],
            ]
            .map(|pair| pair.map(milliseconds))
        };
        let turns: Vec<[[f64; 2]; 3]> = (0..runs).map(turn).collect();
        let over_turns = |column: usize, figure: fn([f64; 2]) -> f64| {
            median(
                &turns
                    .iter()
                    .map(|turn| figure(turn[column]))
                    .collect::<Vec<_>>(),
            )
        };
        let cells = [0, 1, 2].map(|column| {
            let added = over_turns(column, |[alone, ours]| ours - alone);
            format!(
                "{added:+.1} ms ({:+.1}%)",
                over_turns(column, |[alone, ours]| 100.0 * (ours / alone - 1.0))
            )
        });
        println!(
            "| {} | {:.0} ms | {} |",
            export.label,
            over_turns(0, |[alone, _]| alone),
            cells.join(" | ")
        );
    }
}
