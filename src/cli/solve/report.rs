//! Prints and saves the result of `solve`.

use std::path::PathBuf;

use pacplan::diagnostic::Diagnostic;
use pacplan::files;
use pacplan::pddl::Cost;
use pacplan::planner::{Found, Job, Outcome};
use pacplan::solver::Statistics;
use serde::Serialize;

use crate::cli::{Failure, output};

#[derive(Clone)]
pub struct Reporter {
    pub planner: String,
    pub plan_file: Option<PathBuf>,
    pub json: bool,
    /// Why there is no plan, if that is known.
    pub explanation: Option<Diagnostic>,
}

#[derive(Serialize)]
struct Report<'a> {
    planner: &'a str,
    outcome: &'static str,
    plan: Option<Vec<String>>,
    cost: Option<Cost>,
    lower_bound: Option<Cost>,
    optimal: bool,
    statistics: Option<&'a Statistics>,
    explanation: Option<&'a Diagnostic>,
}

impl Reporter {
    pub fn report(
        &self,
        outcome: &Outcome,
        plan: Option<(&Job, &Found)>,
        statistics: Option<&Statistics>,
    ) -> Result<(), Failure> {
        statistics.iter().for_each(output::note);
        let text = plan.map(|(job, found)| found.plan.to_ipc(&job.task, found.cost));
        // A failed write must not lose the plan.
        let saved = match (&self.plan_file, &text) {
            (Some(path), Some(text)) => files::write(path, text),
            _ => Ok(()),
        };
        let found = plan.map(|(_, found)| found);
        found.map(summary).into_iter().for_each(output::note);
        if self.json {
            output::print_json(&Report {
                planner: &self.planner,
                outcome: outcome.kind(),
                plan: plan.map(|(job, found)| found.plan.lines(&job.task).collect()),
                cost: found.map(|found| found.cost),
                lower_bound: found.map(|found| found.lower_bound),
                optimal: found.is_some_and(Found::is_optimal),
                statistics,
                explanation: self.explanation.as_ref(),
            })?;
        } else if let Some(text) = &text {
            output::print(text.trim_end())?;
        }
        Ok(saved?)
    }
}

fn summary(found: &Found) -> String {
    let proof = match found.lower_bound {
        _ if found.is_optimal() => ", proved optimal".to_string(),
        bound if bound > Cost(0.0) => format!("; no plan costs less than {bound}"),
        _ => String::new(),
    };
    let length = found.plan.steps.len();
    format!("plan: length {length}, cost {}{proof}", found.cost)
}
