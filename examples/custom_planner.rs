//! A planner of your own, in a game: `cargo run --release --example custom_planner`.
//!
//! This one is the embedded planner with a stopwatch. Any code that gives a plan's text will do. A planner
//! that is a program of its own needs no Rust: see `docs/planner-files.md`.

use std::sync::Arc;

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::experiment::Play;
use pacplan::files::Source;
use pacplan::game::World;
use pacplan::pddl::Plan;
use pacplan::planner::{Answer, Call, Job, Outcome, Planner};
use pacplan::solver::{self, Options};

struct Stopwatch;

/// Stands for your own search, which would read `job.domain.text` and `job.problem.text`.
fn search(job: &Job) -> Option<String> {
    let solution = solver::solve(&job.task, &Options::default());
    let solver::Outcome::Solved { plan, .. } = solution.outcome else {
        return None;
    };
    println!(
        "{} steps in {:.2} ms",
        plan.steps.len(),
        solution.statistics.search_ms
    );
    Some(
        plan.steps
            .iter()
            .map(|step| job.task.step_text(step) + "\n")
            .collect(),
    )
}

impl Planner for Stopwatch {
    fn name(&self) -> &str {
        "stopwatch"
    }

    /// pacplan validates the plan and counts its cost.
    fn call(&self, job: &Job, _: &Call) -> Answer {
        let Some(text) = search(job) else {
            return Outcome::GaveUp.into();
        };
        match Plan::parse(&job.task, &Source::new("plan", text)) {
            Ok(plan) => Outcome::from(plan).into(),
            Err(fault) => Outcome::InvalidPlan(fault.to_string()).into(),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::paper();
    let recipe = Recipe {
        routing: Routing::Planner(Planning::fitted(Arc::new(Stopwatch), &world)?),
        layer: Layer::Paper,
    };
    let record = Play::new(&world, &recipe, 0).finish().record();
    println!("{} points on {} plans", record.score, record.planner_calls);
    Ok(())
}
