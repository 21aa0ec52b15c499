//! The runs of one call, and what they prove.
//!
//! A plan needs no trust, since it is validated. "Unsolvable" and "optimal" do, so they count only on
//! a text within the dialect that the planner is known to get right.

use std::time::Instant;

use super::command::Launcher;
use super::run::Run;
use crate::compile::{self, Compiled, Dialect, Refusal};
use crate::pddl::Cost;
use crate::planner::keep::Trace;
use crate::planner::{Aim, Call, Found, Job, Outcome};

pub(super) struct Inquiry<'a> {
    pub planner: &'a Launcher,
    pub job: &'a Job,
    pub call: &'a Call,
    /// For all the runs together.
    pub deadline: Option<Instant>,
    pub traces: &'a mut Vec<Trace>,
}

impl Inquiry<'_> {
    /// The goal must be false at the start.
    pub fn outcome(mut self) -> Outcome {
        let Launcher {
            accepted,
            trusted,
            settings,
            ..
        } = self.planner;
        let dialect = match settings.aim {
            Aim::Optimal => trusted,
            Aim::Satisficing | Aim::Anytime => accepted,
        };
        let compiled = match self.compile(dialect, None) {
            Ok(compiled) => compiled,
            Err(outcome) => return outcome,
        };
        let run = self.run(&compiled);
        let is_doubtful = matches!(
            run.otherwise,
            Outcome::Unsolvable
                | Outcome::Crashed(_)
                | Outcome::InvalidPlan(_)
                | Outcome::Unsupported(_)
        );
        if run.plan.is_some() || !is_doubtful || self.is_trusted(&compiled) {
            return self.conclude(&compiled, run);
        }
        match self.compile(trusted, None) {
            Ok(plainer) => {
                let run = self.run(&plainer);
                self.conclude(&plainer, run)
            }
            Err(Outcome::Unsupported(_)) => self.conclude(&compiled, run),
            Err(outcome) => outcome,
        }
    }

    fn is_trusted(&self, compiled: &Compiled) -> bool {
        compiled.is_stuck() || compiled.beyond(&self.planner.trusted).is_none()
    }

    fn conclude(&mut self, compiled: &Compiled, run: Run) -> Outcome {
        let is_trusted = self.is_trusted(compiled);
        let found = match (run.plan, &run.otherwise) {
            (None, Outcome::Unsolvable) if !is_trusted => return Outcome::GaveUp,
            (None, _) | (_, Outcome::Interrupted) => return run.otherwise,
            (Some(found), _) => found,
        };
        if !(self.planner.configuration.optimal && run.is_complete) {
            return self.unproved(found, run.otherwise);
        }
        let is_additive = self.job.task.metric.expression().is_none();
        if is_trusted && is_additive && compiled.keeps_optimum() && run.counts_right {
            return proved(found);
        }
        match self.planner.settings.aim {
            Aim::Optimal => self.descend(found),
            Aim::Satisficing | Aim::Anytime => Outcome::Solved(found),
        }
    }

    /// For a planner that cannot count these costs: asks for ever cheaper plans, with the bound
    /// written into the task, until it proves that there is none.
    fn descend(&mut self, mut best: Found) -> Outcome {
        loop {
            let bounded = match self.compile(&self.planner.trusted, Some(best.cost)) {
                Ok(bounded) => bounded,
                Err(Outcome::Unsupported(_)) => return Outcome::GaveUp,
                Err(outcome) => return outcome,
            };
            let run = self.run(&bounded);
            match (run.plan, run.otherwise) {
                (Some(cheaper), _) if cheaper.cost < best.cost => best = cheaper,
                (None, Outcome::Unsolvable) => return proved(best),
                (_, outcome) => return outcome,
            }
        }
    }

    /// Under `--optimal`, a plan without the proof is not what was asked for.
    fn unproved(&self, found: Found, otherwise: Outcome) -> Outcome {
        match self.planner.settings.aim {
            Aim::Optimal => otherwise,
            Aim::Satisficing | Aim::Anytime => Outcome::Solved(found),
        }
    }

    fn compile(&self, dialect: &Dialect, cheaper_than: Option<Cost>) -> Result<Compiled, Outcome> {
        let options = compile::Options {
            optimal: self.planner.configuration.optimal,
            cheaper_than,
            shuffle: self.call.shuffle,
            deadline: self.deadline,
            stop: self.call.stop.clone(),
        };
        compile::compile(&self.job.task, dialect, &options).map_err(|refusal| match refusal {
            Refusal::Stopped if self.call.is_stopped() => Outcome::Interrupted,
            Refusal::Stopped => Outcome::TimedOut,
            _ => Outcome::Unsupported(format!(
                "{} cannot be given this task: {refusal}",
                self.planner.label()
            )),
        })
    }

    fn run(&mut self, compiled: &Compiled) -> Run {
        if compiled.is_stuck() {
            return Outcome::Unsolvable.into();
        }
        match self
            .planner
            .run(self.job, self.call, compiled, self.deadline)
        {
            Ok((run, trace)) => {
                self.traces.push(trace);
                run
            }
            Err(error) => Outcome::Crashed(error.to_string()).into(),
        }
    }
}

fn proved(found: Found) -> Outcome {
    Outcome::Solved(Found {
        lower_bound: found.cost,
        ..found
    })
}
