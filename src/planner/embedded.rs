//! The solver of this library as a planner.

use std::sync::Arc;

use super::interface::limits_text;
use super::keep::{DOMAIN_FILE, Keep, PROBLEM_FILE, Runs};
use super::{Aim, Answer, Call, Found, Job, Outcome, Planner, Settings};
use crate::diagnostic::Diagnostic;
use crate::pddl::{Cost, Feature, Plan, Task, validate};
use crate::solver;

#[derive(Clone)]
pub(super) struct Embedded {
    name: String,
    options: solver::Options,
    keep: Option<Arc<Keep>>,
}

impl Embedded {
    pub fn open(
        name: &str,
        configuration: Option<&str>,
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        let configured = match configuration {
            None | Some("default") => Aim::Satisficing,
            Some("optimal") => Aim::Optimal,
            Some("anytime") => Aim::Anytime,
            Some(unknown) => {
                let known = ["default", "optimal", "anytime"];
                return Err(Diagnostic::unknown("configuration", unknown, known));
            }
        };
        let options = solver::Options {
            aim: settings.aim.max(configured),
            time_limit: settings.time_limit,
            memory_limit: settings.memory_limit,
            work_limit: settings.work_limit,
            ..solver::Options::default()
        };
        Ok(Self {
            name: name.into(),
            options,
            keep: settings
                .keep
                .as_deref()
                .map(Keep::open)
                .transpose()?
                .map(Arc::new),
        })
    }
}

impl Planner for Embedded {
    fn name(&self) -> &str {
        &self.name
    }

    fn call(&self, job: &Job, call: &Call) -> Answer {
        // Only a temporal task can be refused, and listing the features takes a pass over the task.
        if job.task.is_temporal()
            && let Some(why) = self.lacks(&job.task.features())
        {
            return Outcome::Unsupported(why).into();
        }
        let options = solver::Options {
            time_limit: call.time_to_search(self.options.time_limit),
            stop: call.stop.clone(),
            tie_seed: call.shuffle,
            ..self.options.clone()
        };
        // Any other search has one plan to give, and gives it at its end.
        let observer = call
            .on_plan
            .as_ref()
            .filter(|_| options.aim == Aim::Anytime);
        let notify = observer.map(|observer| |plan: &Plan| observer.notify(plan));
        let solver::Solution {
            outcome,
            statistics,
        } = solver::solve_reporting(
            &job.task,
            &options,
            notify.as_ref().map(|notify| notify as _),
        );
        let mut outcome = match outcome {
            _ if call.is_stopped() => Outcome::Interrupted,
            solver::Outcome::Solved { plan, lower_bound } => Outcome::Solved(Found {
                cost: cost_of(&job.task, &plan),
                plan,
                lower_bound,
            }),
            solver::Outcome::Unsolvable => Outcome::Unsolvable,
            solver::Outcome::GaveUp => Outcome::GaveUp,
            solver::Outcome::TimedOut => Outcome::TimedOut,
            solver::Outcome::OutOfMemory => Outcome::OutOfMemory,
        };
        if let Some(keep) = &self.keep {
            let runs = Runs::Embedded {
                command: self.command(),
                log: format!("{statistics}\n"),
            };
            outcome = keep.save(job, call, runs, outcome);
        }
        Answer {
            outcome,
            statistics: Some(statistics),
        }
    }

    fn lacks(&self, features: &[Feature]) -> Option<String> {
        let temporal = [Feature::DurativeActions, Feature::TimedLiterals];
        let is_temporal = features.iter().any(|feature| temporal.contains(feature));
        let why = "the embedded planner cannot prove a temporal plan optimal; an anytime search improves one";
        (is_temporal && self.options.aim == Aim::Optimal).then(|| why.to_string())
    }

    fn optimal(&self) -> Option<Arc<dyn Planner>> {
        let mut planner = self.clone();
        planner.options.aim = Aim::Optimal;
        Some(Arc::new(planner))
    }

    fn settings_text(&self) -> String {
        let limits = limits_text(self.options.time_limit, self.options.memory_limit);
        match self.options.work_limit {
            Some(work) => format!("{limits} work={work}"),
            None => limits,
        }
    }

    fn command(&self) -> String {
        let flags = match self.options.aim {
            Aim::Satisficing => "",
            Aim::Anytime => " --anytime",
            Aim::Optimal => " --optimal",
        };
        format!("pacplan solve {DOMAIN_FILE} {PROBLEM_FILE}{flags}")
    }
}

fn cost_of(task: &Task, plan: &Plan) -> Cost {
    // Only running the plan gives the value of such a metric.
    if task.is_temporal() || task.metric.expression().is_some() {
        return validate(task, plan).unwrap_or_default();
    }
    let actions = &task.domain().actions;
    let steps = plan.steps.iter();
    let costs = steps.flat_map(|step| task.step_cost(&actions[step.action.index()], &step.args));
    Cost::rounded(costs.fold(0.0, |sum, cost| sum + cost))
}
