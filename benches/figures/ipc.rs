//! The embedded planner beside Fast Downward's `lama-first`, on a folder of PDDL tasks.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use crate::measure::{self, Measured, geometric_mean};

/// Solve a folder of tasks with the embedded planner and with Fast Downward, one process at a time
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Run only this comparison
    #[arg(long)]
    part: Option<Part>,
}

/// Some tasks of a folder, and the time for each.
#[derive(clap::Args)]
pub struct Selection {
    /// Has a folder for each domain, as aibasel/downward-benchmarks does. If it has a `tasks.tsv` with the columns
    /// folder, domain, problem and optimum, only those tasks are run
    folder: PathBuf,
    /// Wall time for each planner on each task
    #[arg(long, default_value_t = 10.0)]
    pub seconds: f64,
    /// Only tasks whose FOLDER/PROBLEM contains one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Only the even (0) or the odd (1) domains in alphabetical order. The search was tuned on the even ones
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..2))]
    half: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The default search beside `lama-first`
    Satisficing,
    /// `--optimal` against the listed optima
    Optimal,
    /// `lama-first` through pacplan's writer, beside the same on the original files. It runs only if it is named
    Writer,
}

#[derive(Deserialize)]
pub struct Task {
    folder: String,
    domain: String,
    problem: String,
    #[serde(default)]
    optimum: Option<f64>,
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

/// Pairs each problem with `domain.pddl`, or with a domain file of its own such as `p01-domain.pddl`.
fn discover(root: &Path) -> Vec<Task> {
    let mut tasks = Vec::new();
    for folder in file_names(root)
        .into_iter()
        .filter(|name| root.join(name).is_dir())
    {
        let names = file_names(&root.join(&folder));
        for problem in names
            .iter()
            .filter(|name| name.ends_with(".pddl") && !name.contains("domain"))
        {
            let stem = problem.trim_end_matches(".pddl");
            let number = problem.split(['-', '.']).next().unwrap();
            let candidates = [
                format!("{stem}-domain.pddl"),
                format!("{number}-domain.pddl"),
                format!("domain_{problem}"),
                format!("domain-{problem}"),
                "domain.pddl".into(),
            ];
            let domain = candidates.into_iter().find(|name| names.contains(name));
            let domain = domain.unwrap_or_else(|| panic!("{folder}/{problem} has no domain file"));
            tasks.push(Task {
                folder: folder.clone(),
                domain,
                problem: problem.clone(),
                optimum: None,
            });
        }
    }
    tasks
}

impl Selection {
    pub fn tasks(&self) -> Vec<Task> {
        let list = self.folder.join("tasks.tsv");
        let mut tasks = if list.exists() {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(b'\t')
                .from_path(list)
                .unwrap();
            reader.deserialize().collect::<Result<_, _>>().unwrap()
        } else {
            discover(&self.folder)
        };
        let domains: std::collections::BTreeSet<String> =
            tasks.iter().map(|task| task.folder.clone()).collect();
        tasks.retain(|task| {
            let half = domains
                .iter()
                .position(|domain| *domain == task.folder)
                .map(|place| (place % 2) as u8);
            (self.half.is_none() || self.half == half)
                && (self.only.is_empty() || self.only.iter().any(|part| task.name().contains(part)))
        });
        assert!(!tasks.is_empty(), "no task was selected");
        tasks
    }
}

/// One planner on one task.
struct Attempt {
    run: Measured,
    /// `None` if there was no plan within the limit.
    cost: Option<f64>,
}

impl Attempt {
    fn new(run: Measured, plan: &Path) -> Self {
        let text = fs::read_to_string(plan)
            .ok()
            .filter(|_| run.code == Some(0) && !run.timed_out);
        let cost = text.and_then(|text| {
            text.rsplit_once("; cost = ")?
                .1
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        });
        Self { run, cost }
    }

    fn seconds(&self) -> f64 {
        self.run.wall.as_secs_f64()
    }

    fn megabytes(&self) -> f64 {
        self.run.peak_memory as f64 / f64::from(1 << 20)
    }

    fn cells(&self) -> String {
        let cost = self.cost.map_or("-".into(), |cost| cost.to_string());
        format!("{:.3} | {:.0} | {cost}", self.seconds(), self.megabytes())
    }
}

/// What the checks on our answers found.
#[derive(Default)]
struct Checks {
    accepted: usize,
    /// Plans for tasks that VAL cannot read.
    unchecked: Vec<String>,
    faults: Vec<String>,
}

impl Task {
    pub fn name(&self) -> String {
        format!("{}/{}", self.folder, self.problem)
    }

    pub fn files(&self, args: &Selection) -> [PathBuf; 2] {
        [&self.domain, &self.problem].map(|file| args.folder.join(&self.folder).join(file))
    }

    fn ours(&self, args: &Selection, flags: &[&str], checks: &mut Checks) -> Attempt {
        let scratch = tempfile::tempdir().unwrap();
        let [domain, problem] = self.files(args);
        let plan = scratch.path().join("plan");
        let mut command = measure::pacplan();
        command
            .arg("solve")
            .args([&domain, &problem])
            .arg("--plan-file")
            .arg(&plan)
            .args(flags);
        let attempt = Attempt::new(
            measure::process(&mut command, Duration::from_secs_f64(args.seconds)),
            &plan,
        );
        let name = self.name();
        match (
            attempt.cost,
            attempt
                .cost
                .and_then(|_| measure::val(&domain, &problem, &plan)),
        ) {
            (None, _) if attempt.run.timed_out || attempt.run.code == Some(3) => {}
            (None, _) => checks.faults.push(format!(
                "{name}: exit {:?}: {}",
                attempt.run.code, attempt.run.stderr
            )),
            (Some(cost), Some(value)) if (cost - value).abs() <= 1e-5 * cost => {
                checks.accepted += 1
            }
            (Some(_), None) if !val_reads(&domain, &problem) => checks.unchecked.push(name),
            (Some(cost), value) => checks.faults.push(format!(
                "{name}: the cost is {cost}, but VAL says {value:?}"
            )),
        }
        attempt
    }

    fn theirs(&self, args: &Selection) -> Attempt {
        let scratch = tempfile::tempdir().unwrap();
        let [domain, problem] = self.files(args);
        let mut command = measure::lama_first(scratch.path(), &domain, &problem);
        Attempt::new(
            measure::process(&mut command, Duration::from_secs_f64(args.seconds)),
            &scratch.path().join("plan"),
        )
    }
}

/// Whether VAL gets as far as checking a plan for this task.
pub fn val_reads(domain: &Path, problem: &Path) -> bool {
    let empty_plan = tempfile::NamedTempFile::new().unwrap();
    let output = measure::validator()
        .args([domain, problem, empty_plan.path()])
        .output()
        .unwrap();
    String::from_utf8_lossy(&output.stdout).contains("Checking plan")
}

fn satisficing(args: &Selection, tasks: &[Task], checks: &mut Checks) {
    println!(
        "| task | seconds | MB | cost | lama-first seconds | MB | cost |\n|---|---|---|---|---|---|---|"
    );
    let mut pairs = Vec::new();
    for task in tasks {
        let pair = [task.ours(args, &[], checks), task.theirs(args)];
        println!(
            "| {} | {} | {} |",
            task.name(),
            pair[0].cells(),
            pair[1].cells()
        );
        pairs.push(pair);
    }
    let solved = [0, 1].map(|side| {
        pairs
            .iter()
            .filter(|pair| pair[side].cost.is_some())
            .count()
    });
    println!(
        "\nSolved in {} s, of {} tasks: pacplan {}, lama-first {}",
        args.seconds,
        tasks.len(),
        solved[0],
        solved[1]
    );
    pairs.retain(|pair| pair.iter().all(|attempt| attempt.cost.is_some()));
    for (which, least) in [("both solve", 0.0), ("take lama-first over 1 s", 1.0)] {
        let chosen = pairs.iter().filter(|[_, theirs]| theirs.seconds() > least);
        let ratios: Vec<f64> = chosen
            .map(|[ours, theirs]| theirs.seconds() / ours.seconds())
            .collect();
        println!(
            "Speed-up on the {} that {which}: {:.1} (geometric mean)",
            ratios.len(),
            geometric_mean(&ratios)
        );
    }
    let compare = |what: &str, value: fn(&Attempt) -> f64| {
        let values = pairs.iter().map(|pair| pair.each_ref().map(value));
        let ratios: Vec<f64> = values
            .clone()
            .filter(|pair| !pair.contains(&0.0))
            .map(|[ours, theirs]| ours / theirs)
            .collect();
        let [ours, theirs] = [0, 1]
            .map(|side| values.clone().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
        let [lower, higher] = [0, 1].map(|side| {
            values
                .clone()
                .filter(|pair| pair[side] < pair[1 - side])
                .count()
        });
        println!(
            "{what}: mean {ours:.1} against {theirs:.1}; ratio {:.3} (geometric mean), at most {:.2}; lower on {lower}, higher on {higher}",
            geometric_mean(&ratios),
            ratios.iter().copied().fold(0.0, f64::max)
        );
    };
    compare("Plan cost", |attempt| attempt.cost.unwrap_or(0.0));
    compare("Peak memory in MB", Attempt::megabytes);
}

fn writer(args: &Selection, tasks: &[Task], checks: &mut Checks) {
    println!(
        "| task | written: seconds | MB | cost | original: seconds | MB | cost |\n|---|---|---|---|---|---|---|"
    );
    let environment = measure::python().with_file_name("..");
    let flags = [
        "--planner",
        "fast-downward",
        "--planner-path",
        environment.to_str().unwrap(),
    ];
    let mut written = 0;
    let mut original = 0;
    for task in tasks {
        let ours = task.ours(args, &flags, checks);
        let theirs = task.theirs(args);
        println!(
            "| {} | {} | {} |",
            task.name(),
            ours.cells(),
            theirs.cells()
        );
        written += usize::from(ours.cost.is_some());
        original += usize::from(theirs.cost.is_some());
    }
    println!(
        "\nlama-first in {} s, of {} tasks: {written} through the writer, {original} on the original files",
        args.seconds,
        tasks.len()
    );
}

fn optimal(args: &Selection, tasks: &[Task], checks: &mut Checks) {
    println!("\n| task | --optimal seconds | MB | cost | listed optimum |\n|---|---|---|---|---|");
    let mut listed = 0;
    let mut equal = 0;
    for (task, optimum) in tasks.iter().filter_map(|task| Some((task, task.optimum?))) {
        let attempt = task.ours(args, &["--optimal"], checks);
        println!("| {} | {} | {optimum} |", task.name(), attempt.cells());
        listed += 1;
        match attempt.cost {
            Some(cost) if cost == optimum => equal += 1,
            Some(cost) => checks.faults.push(format!(
                "{}: {cost} is not the optimum, {optimum}",
                task.name()
            )),
            None => {}
        }
    }
    println!(
        "\n--optimal proved {equal} of the {listed} listed optima in {} s each",
        args.seconds
    );
}

pub fn run(args: Args) {
    let Args {
        selection: args,
        part,
    } = args;
    let tasks = args.tasks();
    let mut checks = Checks::default();
    if part == Some(Part::Writer) {
        writer(&args, &tasks, &mut checks);
    }
    if matches!(part, None | Some(Part::Satisficing)) {
        satisficing(&args, &tasks, &mut checks);
    }
    if matches!(part, None | Some(Part::Optimal)) {
        optimal(&args, &tasks, &mut checks);
    }
    println!(
        "VAL accepted {} of our plans at the cost that we gave",
        checks.accepted
    );
    checks.unchecked.iter().for_each(|name| {
        println!("VAL cannot read {name}, so only our own validator checked its plan")
    });
    assert!(
        checks.faults.is_empty(),
        "wrong answers:\n{}",
        checks.faults.join("\n")
    );
}
