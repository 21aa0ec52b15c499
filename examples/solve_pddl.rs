//! Solves a PDDL task, with no game: `cargo run --release --example solve_pddl`.

use pacplan::files::Source;
use pacplan::pddl::validate;
use pacplan::planner::Job;
use pacplan::solver::{Aim, Options, Outcome, solve};

const DOMAIN: &str = "
(define (domain lamps)
  (:predicates (lit ?lamp) (wired ?switch ?lamp))
  (:action flip
    :parameters (?switch)
    :effect (forall (?lamp) (when (wired ?switch ?lamp)
              (and (when (lit ?lamp) (not (lit ?lamp))) (when (not (lit ?lamp)) (lit ?lamp)))))))";

const PROBLEM: &str = "
(define (problem hall) (:domain lamps)
  (:objects a b c left middle right)
  (:init (wired a left) (wired a middle) (wired b middle) (wired b right) (wired c middle))
  (:goal (and (lit left) (lit middle) (lit right))))";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `Source::read` takes a path.
    let task = Job::parse(
        Source::new("domain", DOMAIN),
        Source::new("problem", PROBLEM),
    )?
    .task;
    match solve(
        &task,
        &Options {
            aim: Aim::Optimal,
            ..Options::default()
        },
    )
    .outcome
    {
        Outcome::Solved { plan, .. } => println!("{}", plan.to_ipc(&task, validate(&task, &plan)?)),
        other => return Err(format!("no plan: {other:?}").into()),
    }
    Ok(())
}
