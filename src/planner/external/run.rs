//! One run of a planner on one compiled task.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::command::Launcher;
use super::harvest::Harvest;
use crate::compile::Compiled;
use crate::diagnostic::Diagnostic;
use crate::planner::description::Meaning;
use crate::planner::keep::{DOMAIN_FILE, PROBLEM_FILE, Trace};
use crate::planner::process::{self, Ending, Finished, Limits};
use crate::planner::template::Placeholder;
use crate::planner::{Call, Found, Job, Outcome};

/// What a planner did, before any of its claims is believed.
pub(super) struct Run {
    /// Its cheapest valid plan, however the run ended.
    pub plan: Option<Found>,
    /// What the ending means if that plan does not count.
    pub otherwise: Outcome,
    /// It ended by itself and with success.
    pub is_complete: bool,
    /// It counted its plan's cost as we do, and within its arithmetic.
    pub counts_right: bool,
}

impl From<Outcome> for Run {
    fn from(otherwise: Outcome) -> Self {
        Self {
            plan: None,
            otherwise,
            is_complete: false,
            counts_right: false,
        }
    }
}

impl Launcher {
    pub fn run(
        &self,
        job: &Job,
        call: &Call,
        compiled: &Compiled,
        deadline: Option<Instant>,
    ) -> Result<(Run, Trace), Diagnostic> {
        let folder = tempfile::Builder::new().prefix("pacplan-").tempdir();
        let folder = folder
            .map_err(|cause| Diagnostic::io("make a folder in", &std::env::temp_dir(), cause))?;
        for (name, source) in [
            (DOMAIN_FILE, &compiled.domain),
            (PROBLEM_FILE, &compiled.problem),
        ] {
            let file = folder.path().join(name);
            fs::write(&file, &source.text)
                .map_err(|cause| Diagnostic::io("write", &file, cause))?;
        }
        let (mut command, line) = self.command(call.seed.unwrap_or(self.settings.seed));
        // A killed planner cannot remove temporary files of its own, so they go where we remove them.
        command
            .current_dir(&folder)
            .env(process::TEMP_VARIABLE, folder.path());
        let limits = Limits {
            deadline,
            // A planner that is told the limit keeps it in its own way: Java does not start under the system's.
            memory: (!self.has(Placeholder::MemoryMb)).then_some(self.settings.memory_limit),
            latest: call.deadline,
        };
        let places = &self.description.plan;
        let mut harvest = Harvest::new(job, call, compiled, places, folder.path());
        let mut goes_on = || {
            harvest.look_now_and_then();
            !call.is_stopped()
        };
        let finished = process::run(command, limits, Some(folder.path()), &mut goes_on)
            .map_err(|cause| Diagnostic::io("run", Path::new(&self.programs.first[0]), cause))?;
        let plans = harvest.finish(&finished.log, self.has(Placeholder::Plan))?;

        let has_plan = harvest.best.is_some();
        let run = Run {
            otherwise: self.meaning(&finished, has_plan, harvest.fault),
            is_complete: finished.succeeded(),
            counts_right: harvest.best.as_ref().is_some_and(|best| {
                let reported = places.reported_cost(&best.text, &finished.log);
                best.own_cost
                    .is_some_and(|own| self.is_exact(own.0, reported))
            }),
            plan: harvest.best.map(|best| best.found),
        };
        let trace = Trace {
            command: line,
            log: finished.log,
            files: [compiled.domain.text.clone(), compiled.problem.text.clone()],
            plans,
        };
        Ok((run, trace))
    }

    fn is_exact(&self, cost: f64, reported: Option<f64>) -> bool {
        // Planners print fractions to a few digits.
        const PRINTED_PRECISION: f64 = 1e-5;
        let tolerance = if cost.fract() == 0.0 {
            0.0
        } else {
            PRINTED_PRECISION * cost.max(1.0)
        };
        cost <= self.trusted.max_cost
            && reported.is_none_or(|reported| (reported - cost).abs() <= tolerance)
    }

    /// What the planner's file says of an ending. `fault` is what is wrong with its last plan.
    fn meaning(&self, finished: &Finished, has_plan: bool, fault: Option<String>) -> Outcome {
        let status = match finished.ending {
            Ending::Interrupted => return Outcome::Interrupted,
            Ending::TimedOut => return Outcome::TimedOut,
            Ending::Exited(status) => status,
        };
        let mut rules = self.configuration.endings.iter();
        let rule = rules.find(|rule| rule.matches(status.code(), &finished.log));
        let name = self.label();
        match (rule.map(|rule| rule.means), fault) {
            (Some(Meaning::GaveUp), _) => Outcome::GaveUp,
            (Some(Meaning::Unsolvable), _) if has_plan => Outcome::GaveUp,
            (Some(Meaning::Unsolvable), _) => Outcome::Unsolvable,
            (Some(Meaning::TimedOut), _) => Outcome::TimedOut,
            (Some(Meaning::OutOfMemory), _) => Outcome::OutOfMemory,
            (Some(Meaning::Unsupported), _) => Outcome::Unsupported(
                finished.explain(format!("{name} rejected the task or the search")),
            ),
            (None, _) if has_plan && status.success() => Outcome::GaveUp,
            (None, Some(fault)) if status.success() => {
                Outcome::InvalidPlan(finished.explain(fault))
            }
            (Some(Meaning::Crashed) | None, _) => {
                let lacking = match has_plan {
                    true => "no proof that its plan is optimal",
                    false => "no plan that is valid",
                };
                Outcome::Crashed(
                    finished.explain(format!("{name} ended with {status}, and {lacking}")),
                )
            }
        }
    }
}
