//! Degenerate tasks and mazes at 1, 10 and 100 times a size. Each must keep its limits.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::measure::{self, Measured};

const SCALES: [usize; 3] = [1, 10, 100];
const MODES: [&[&str]; 3] = [&[], &["--anytime"], &["--optimal"]];

/// A task ten times the size may take this many times as long. A square would take 100 times.
const MAX_GROWTH: f64 = 30.0;

/// Shorter times than this say more about starting a process than about growth.
const LEAST_SECONDS: f64 = 0.02;

/// The limit of the run that measures growth.
const PATIENCE: f64 = 20.0;

/// Run degenerate tasks and mazes under a time and a memory limit, and fail if one is broken
#[derive(clap::Args)]
pub struct Args {
    /// The time limit. A run may take 10% or 0.1 s more
    #[arg(long, default_value_t = 0.5)]
    seconds: f64,
    /// The memory limit, in MiB
    #[arg(long, default_value_t = 100)]
    megabytes: u64,
    /// Only families whose name contains one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Write the tasks into this folder and run nothing
    #[arg(long)]
    write: Option<std::path::PathBuf>,
}

enum Input {
    /// The inside of a domain and of a problem.
    Task(String, String),
    Maze(String),
}

struct Family {
    name: &'static str,
    /// The smallest size.
    size: usize,
    make: fn(usize) -> Input,
    /// Whether an answer takes only about as much work as reading the task.
    is_easy: bool,
}

const fn easy(name: &'static str, size: usize, make: fn(usize) -> Input) -> Family {
    Family {
        name,
        size,
        make,
        is_easy: true,
    }
}

const fn hard(name: &'static str, size: usize, make: fn(usize) -> Input) -> Family {
    Family {
        name,
        size,
        make,
        is_easy: false,
    }
}

const FAMILIES: [Family; 15] = [
    easy("many-goals", 1000, many_goals),
    easy("many-goals-undone", 300, many_goals_undone),
    easy("many-objects", 2000, many_objects),
    easy("many-actions", 200, many_actions),
    easy("long-chain", 300, long_chain),
    easy("long-derivation", 300, long_derivation),
    easy("long-count", 1000, long_count),
    easy("wide-action", 500, wide_action),
    easy("wide-effect", 1000, wide_effect),
    easy("many-parameters", 9, many_parameters),
    easy("open-room", 400, open_room),
    easy("dead-ends", 400, dead_ends),
    hard("every-tuple", 10, every_tuple),
    hard("pigeons", 12, pigeons),
    hard("endless-numbers", 3, endless_numbers),
];

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join("\n")
}

fn objects(count: usize) -> String {
    each(count, |n| format!("o{n}"))
}

fn chain(count: usize) -> String {
    each(count - 1, |n| format!("(next o{n} o{})", n + 1))
}

fn task(domain: impl Into<String>, count: usize, init: &str, goal: &str) -> Input {
    let problem = format!(
        "(:objects {}) (:init {init}) (:goal (and {goal}))",
        objects(count)
    );
    Input::Task(domain.into(), problem)
}

fn many_goals(size: usize) -> Input {
    let domain = "(:predicates (done ?x)) (:action do :parameters (?x) :effect (done ?x))";
    task(domain, size, "", &each(size, |n| format!("(done o{n})")))
}

/// The goals can be undone, so it is no tour.
fn many_goals_undone(size: usize) -> Input {
    let domain = "(:predicates (done ?x)) (:action do :parameters (?x) :effect (done ?x))
        (:action undo :parameters (?x) :precondition (done ?x) :effect (not (done ?x)))";
    task(domain, size, "", &each(size, |n| format!("(done o{n})")))
}

fn many_objects(size: usize) -> Input {
    let domain = "(:predicates (on ?x) (next ?x ?y))
        (:action flip :parameters (?x ?y) :precondition (next ?x ?y) :effect (and (on ?x) (not (on ?y))))";
    task(domain, size, &chain(size), "(on o1) (on o2)")
}

fn many_actions(size: usize) -> Input {
    let action = |n| {
        format!(
            "(:action a{n} :precondition (p{n}) :effect (and (not (p{n})) (p{})))",
            n + 1
        )
    };
    let predicates = each(size + 1, |n| format!("(p{n})"));
    let domain = format!("(:predicates {predicates}) {}", each(size, action));
    task(domain, 0, "(p0)", &format!("(p{size})"))
}

/// Each link needs the one before, and nothing moves.
fn long_chain(size: usize) -> Input {
    let domain = "(:predicates (lit ?x) (next ?x ?y))
        (:action light :parameters (?x ?y) :precondition (and (lit ?x) (next ?x ?y)) :effect (lit ?y))";
    task(
        domain,
        size,
        &(chain(size) + "(lit o0)"),
        &format!("(lit o{})", size - 1),
    )
}

fn long_derivation(size: usize) -> Input {
    let domain = "(:predicates (source ?x) (first ?x) (lit ?x) (next ?x ?y))
        (:derived (lit ?y) (or (source ?y) (exists (?x) (and (next ?x ?y) (lit ?x)))))
        (:action light :parameters (?x) :precondition (first ?x) :effect (source ?x))";
    task(
        domain,
        size,
        &(chain(size) + "(first o0)"),
        &format!("(lit o{})", size - 1),
    )
}

fn long_count(size: usize) -> Input {
    let domain = "(:functions (x)) (:action up :effect (increase (x) 1)) (:action down :effect (decrease (x) 1))";
    task(domain, 0, "(= (x) 0)", &format!("(= (x) {size})"))
}

fn wide_action(size: usize) -> Input {
    let atoms = |name: &str| each(size, |n| format!("({name} o{n})"));
    let domain = format!(
        "(:constants {}) (:predicates (p ?x) (q ?x)) (:action first :effect (and {p}))
         (:action second :precondition (and {p}) :effect (and {}))",
        objects(size),
        atoms("q"),
        p = atoms("p")
    );
    task(domain, 0, "", &atoms("q"))
}

fn wide_effect(size: usize) -> Input {
    let domain = "(:predicates (p ?x) (q ?x)) (:action first :effect (forall (?x) (p ?x)))
        (:action second :effect (forall (?x) (when (p ?x) (and (q ?x) (not (p ?x))))))";
    task(domain, size, "", "(forall (?x) (q ?x))")
}

fn many_parameters(size: usize) -> Input {
    let domain = format!(
        "(:predicates (next ?x ?y) (g)) (:action a :parameters ({}) :precondition (and {}) :effect (g))",
        each(size, |n| format!("?x{n}")),
        each(size - 1, |n| format!("(next ?x{n} ?x{})", n + 1))
    );
    task(domain, size, &chain(size), "(g)")
}

fn every_tuple(size: usize) -> Input {
    let domain = "(:predicates (p ?a ?b ?c ?d ?e)) (:action a :parameters (?a ?b ?c ?d ?e) :effect (p ?a ?b ?c ?d ?e))";
    task(domain, size, "", "(p o1 o2 o3 o4 o5) (p o5 o4 o3 o2 o1)")
}

/// One hole too few.
fn pigeons(size: usize) -> Input {
    let domain = "(:predicates (housed ?p) (free ?h))
        (:action house :parameters (?p ?h) :precondition (free ?h) :effect (and (housed ?p) (not (free ?h))))";
    task(
        domain,
        size,
        &each(size - 1, |n| format!("(free o{n})")),
        "(forall (?p) (housed ?p))",
    )
}

/// Even numbers never reach 1.
fn endless_numbers(size: usize) -> Input {
    let domain = "(:functions (x ?o)) (:action up :parameters (?o) :effect (increase (x ?o) 2))
        (:action down :parameters (?o) :effect (decrease (x ?o) 2))";
    task(
        domain,
        size,
        &each(size, |n| format!("(= (x o{n}) 0)")),
        "(forall (?o) (= (x ?o) 1))",
    )
}

/// A square of about `tiles` tiles, with Pac-Man in a corner and a pill wherever `is_floor` says.
fn maze(tiles: usize, is_floor: fn(usize, usize) -> bool) -> Input {
    let side = tiles.isqrt();
    let tile = |x: usize, y: usize| match (x, y) {
        (1, 1) => 'P',
        _ if x.is_multiple_of(side + 1)
            || y.is_multiple_of(side + 1)
            || !is_floor(x - 1, y - 1) =>
        {
            '%'
        }
        _ => '.',
    };
    Input::Maze(each(side + 2, |y| {
        (0..side + 2).map(|x| tile(x, y)).collect()
    }))
}

fn open_room(tiles: usize) -> Input {
    maze(tiles, |_, _| true)
}

/// A comb whose teeth have teeth.
fn dead_ends(tiles: usize) -> Input {
    maze(tiles, |x, y| {
        x == 0 || y % 3 == 0 || y % 3 == 1 && x % 2 == 0
    })
}

/// Writes `domain.pddl` and `problem.pddl`.
fn write(input: Input, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    match input {
        Input::Task(domain, problem) => {
            fs::write(
                folder.join("domain.pddl"),
                format!("(define (domain d) {domain})"),
            )
            .unwrap();
            fs::write(
                folder.join("problem.pddl"),
                format!("(define (problem p) (:domain d) {problem})"),
            )
            .unwrap();
        }
        Input::Maze(layout) => {
            fs::write(folder.join("maze.lay"), layout).unwrap();
            let mut command = measure::pacplan();
            command.args(["export", "--maze", "maze.lay", "--out", "."]);
            let output = command.current_dir(folder).output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
    }
}

fn solve(folder: &Path, seconds: f64, flags: &[&str]) -> Measured {
    let mut command = measure::pacplan();
    command
        .args(["solve", "domain.pddl", "problem.pddl"])
        .current_dir(folder);
    command
        .args(["--time-limit", &seconds.to_string()])
        .args(flags);
    measure::process(
        &mut command,
        Duration::from_secs_f64(2.0 * seconds + PATIENCE),
    )
}

fn megabytes(run: &Measured) -> f64 {
    run.peak_memory as f64 / f64::from(1 << 20)
}

/// Returns the table's cells for the three modes.
fn check_limits(args: &Args, folder: &Path, name: &str, faults: &mut Vec<String>) -> [String; 3] {
    let memory = ["--memory-limit".to_string(), format!("{}M", args.megabytes)];
    MODES.map(|mode| {
        let run = solve(
            folder,
            args.seconds,
            &[mode, &[&memory[0], &memory[1]]].concat(),
        );
        let seconds = run.wall.as_secs_f64();
        let cell = format!(
            "{seconds:.2} s, {:.0} MB, exit {}",
            megabytes(&run),
            run.code.unwrap_or(-1)
        );
        let is_late = seconds > args.seconds + f64::max(0.1, args.seconds / 10.0);
        let is_named = run.code != Some(3)
            || ["time", "memory"]
                .iter()
                .any(|limit| run.stderr.contains(limit));
        if is_late
            || megabytes(&run) > args.megabytes as f64
            || !matches!(run.code, Some(0 | 1 | 3))
            || !is_named
        {
            faults.push(format!("{name} {}: {cell}", mode.concat()));
        }
        cell
    })
}

pub fn run(args: Args) {
    println!(
        "| Family | Size | Default | `--anytime` | `--optimal` | CPU seconds to an answer |\n|---|---|---|---|---|---|"
    );
    let mut faults = Vec::new();
    let is_chosen = |family: &&Family| {
        args.only.is_empty() || args.only.iter().any(|part| family.name.contains(part))
    };
    for family in FAMILIES.iter().filter(is_chosen) {
        let mut smaller: Option<f64> = None;
        for size in SCALES.map(|scale| scale * family.size) {
            let name = format!("{}-{size}", family.name);
            if let Some(folder) = &args.write {
                write((family.make)(size), &folder.join(name));
                continue;
            }
            let scratch = tempfile::tempdir().unwrap();
            write((family.make)(size), scratch.path());
            let cells = check_limits(&args, scratch.path(), &name, &mut faults);
            let mut answer = String::new();
            if family.is_easy {
                let run = solve(scratch.path(), PATIENCE, &[]);
                let seconds = run.cpu.as_secs_f64();
                answer = format!("{seconds:.3}");
                if run.code != Some(0) {
                    faults.push(format!("{name}: no plan in {PATIENCE} s: {}", run.stderr));
                } else if let Some(before) = smaller.replace(seconds)
                    && seconds > MAX_GROWTH * before.max(LEAST_SECONDS)
                {
                    faults.push(format!(
                        "{name}: {seconds:.3} s, after {before:.3} s for a tenth of it"
                    ));
                }
            }
            println!(
                "| {} | {size} | {} | {answer} |",
                family.name,
                cells.join(" | ")
            );
        }
    }
    assert!(
        faults.is_empty(),
        "limits were broken:\n{}",
        faults.join("\n")
    );
}
