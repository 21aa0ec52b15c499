//! A planner of your own, in a game: `cargo run --release --example custom_planner`.
//!
//! This one is the embedded planner with a stopwatch. Any code that gives a plan's text will do. A planner
//! that is a program of its own needs no Rust: see `docs/planners.md`.

use std::sync::Arc;

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::experiment::Play;
use pacplan::files::Source;
use pacplan::game::World;
use pacplan::pddl::{Cost, Plan, validate};
use pacplan::planner::{Answer, Call, Found, Job, Outcome, Planner};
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

fn check(job: &Job, text: String) -> Result<Found, Box<dyn std::error::Error>> {
    let plan = Plan::parse(&job.task, &Source::new("plan", text))?;
    Ok(Found {
        cost: validate(&job.task, &plan)?,
        lower_bound: Cost::default(),
        plan,
    })
}

impl Planner for Stopwatch {
    fn name(&self) -> &str {
        "stopwatch"
    }

    fn call(&self, job: &Job, _: &Call) -> Answer {
        let checked = |text| {
            check(job, text).map_or_else(
                |fault| Outcome::InvalidPlan(fault.to_string()),
                Outcome::Solved,
            )
        };
        search(job).map_or(Outcome::GaveUp, checked).into()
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
