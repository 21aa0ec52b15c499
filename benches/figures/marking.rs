//! How well and how fast `check-domain --reference` marks.

#[path = "../../tests/mutation/mod.rs"]
mod mutation;

use std::fs;
use std::time::Duration;

use mutation::tree::{Tree, mutants};
use mutation::{LONGEST_CORRIDOR, MODELS, course_model, data};
use pacplan::game::Rules;

use crate::measure::{pacplan, process};

/// Marks every small change to three course models, beside a brute-force judge, and times a class
#[derive(clap::Args)]
pub struct Args {
    /// The capsule's time in the mutation test
    #[arg(long, default_value_t = 3)]
    fright_ticks: u16,
    /// The size of the class. Half of it is right, and the rest are mutants
    #[arg(long, default_value_t = 200)]
    class: usize,
    /// Leave out the mutation test
    #[arg(long)]
    class_only: bool,
}

pub fn run(args: Args) {
    if !args.class_only {
        mutation_test(args.fright_ticks);
    }
    println!("\n| Model | Capsule time | Seconds | CPU seconds | Marks |\n|---|---|---|---|---|");
    for model in MODELS {
        for fright_ticks in [3, Rules::paper().fright_ticks] {
            time_a_class(model, fright_ticks, args.class);
        }
    }
}

fn mutation_test(fright_ticks: u16) {
    println!(
        "| Model | Mutants | Change behaviour | Caught | Keep it | Passed | Failed for a type |"
    );
    println!("|---|---|---|---|---|---|---|");
    for model in MODELS {
        let tally = mutation::run(model, fright_ticks, 1, LONGEST_CORRIDOR);
        let changed = tally.caught + tally.missed.len();
        println!(
            "| {model} | {} | {changed} | {} | {} | {} | {} |",
            tally.mutants,
            tally.caught,
            tally.mutants - changed,
            tally.passed,
            tally.ill_typed
        );
        for change in &tally.missed {
            eprintln!("missed: {change}");
        }
        for change in &tally.wrongly_failed {
            eprintln!("failed, though the judge saw no change: {change}");
        }
    }
}

fn time_a_class(model: &str, fright_ticks: u16, size: usize) {
    let folder = tempfile::tempdir().unwrap();
    let original = Tree::parse(course_model(model).texts()[0]);
    let wrong = mutants(&original);
    let rules = folder.path().join("rules.toml");
    fs::write(&rules, format!("fright_ticks = {fright_ticks}")).unwrap();
    let mut command = pacplan();
    command.args(["check-domain", "--rules"]).arg(rules);
    command.arg("--reference").arg(data("course").join(model));
    for student in 0..size {
        let path = folder.path().join(format!("{student}.pddl"));
        let domain = match student % 2 {
            0 => &original.reordered(),
            _ => &wrong[student * wrong.len() / size].1,
        };
        fs::write(&path, domain.to_string()).unwrap();
        command.arg(path);
    }
    let run = process(&mut command, Duration::from_secs(900));
    println!(
        "| {model} | {fright_ticks} | {:.1} | {:.1} | {} |",
        run.wall.as_secs_f64(),
        run.cpu.as_secs_f64(),
        run.stderr.trim()
    );
}
