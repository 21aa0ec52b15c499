//! PDDL as people write it: what must be read, what it must mean, and what must be refused with its place.

mod against_val;
mod derived;
mod errors;
mod growth;
mod meaning;
mod numeric;
mod plans;
mod reading;
mod scheduling;
mod temporal;
#[path = "../val/mod.rs"]
mod val;

use std::sync::Arc;

use pacplan::diagnostic::{Diagnostic, Kind};
use pacplan::files::Source;
use pacplan::pddl::{Cost, Domain, Feature, Plan, Simulation, Task, validate};
use pacplan::solver::{Aim, Options, Outcome, solve};

const DOMAIN: &str = include_str!("../data/pddl/vault-domain.pddl");
const PROBLEM: &str = include_str!("../data/pddl/vault-problem.pddl");
const PLAN: &str = include_str!("../data/pddl/vault.plan");

fn read(domain: &str, problem: &str) -> Result<Task, Diagnostic> {
    let domain = Arc::new(Domain::parse(&Source::new("domain.pddl", domain))?);
    Task::parse(&domain, &Source::new("problem.pddl", problem))
}

/// A task from its sections alone.
fn small(domain: &str, problem: &str) -> Task {
    read(
        &format!("(define (domain d) {domain})"),
        &format!("(define (problem p) {problem})"),
    )
    .unwrap()
}

/// The vault, with a piece of its domain or problem replaced.
fn edited(from: &str, to: &str) -> Result<Task, Diagnostic> {
    assert!(
        DOMAIN.contains(from) || PROBLEM.contains(from),
        "no {from:?} to replace"
    );
    read(
        &DOMAIN.replacen(from, to, 1),
        &PROBLEM.replacen(from, to, 1),
    )
}

/// The least cost, from a plan that the validator accepts.
fn best(task: &Task) -> Option<f64> {
    match solve(
        task,
        &Options {
            aim: Aim::Optimal,
            ..Options::default()
        },
    )
    .outcome
    {
        Outcome::Solved { plan, .. } => Some(validate(task, &plan).unwrap().0),
        Outcome::Unsolvable => None,
        other => panic!("{other:?}"),
    }
}

fn check(task: &Task, plan: &str) -> Result<Cost, String> {
    let plan = Plan::parse(task, &Source::new("plan", plan)).map_err(|error| error.to_string())?;
    validate(task, &plan).map_err(|fault| fault.to_string())
}
