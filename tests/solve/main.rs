//! `pacplan solve` and `pacplan validate`, and the limits of the embedded planner.

mod aims;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod grounding;
mod numeric;
#[allow(dead_code, reason = "only its numeric tasks are used here")]
#[path = "../search_tasks/mod.rs"]
mod search_tasks;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use common::Scratch;
use pacplan::files::Source;
use pacplan::pddl::{Cost, Plan, validate};
use pacplan::planner::Job;
use pacplan::solver::{Aim, Limit, Options, Outcome, solve, solve_reporting};

const DOMAIN: &str = include_str!("../data/pddl/vault-domain.pddl");
const PROBLEM: &str = include_str!("../data/pddl/vault-problem.pddl");

fn names(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("o{number}")).collect()
}

/// Each pigeon wants a hole of its own. With too few holes there is no plan, and no quick proof of that.
fn pigeons(pigeons: usize, holes: usize) -> [String; 2] {
    let domain = "(define (domain pigeons) (:types pigeon hole) (:predicates (housed ?p) (taken ?h))
        (:action house :parameters (?p - pigeon ?h - hole) :precondition (not (taken ?h)) :effect (and (housed ?p) (taken ?h))))";
    let names = names(pigeons + holes);
    let objects = format!(
        "{} - pigeon {} - hole",
        names[..pigeons].join(" "),
        names[pigeons..].join(" ")
    );
    [
        domain.into(),
        format!(
            "(define (problem p) (:objects {objects}) (:goal (forall (?p - pigeon) (housed ?p))))"
        ),
    ]
}

fn job([domain, problem]: [String; 2]) -> Job {
    Job::parse(
        Source::new("domain", domain),
        Source::new("problem", problem),
    )
    .unwrap()
}
