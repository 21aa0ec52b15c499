//! Any program that reads PDDL, as a planner.

mod command;
mod harvest;
mod inquiry;
mod run;

use std::sync::Arc;
use std::time::Instant;

use super::description::Description;
use super::interface::limits_text;
use super::keep::{Keep, Runs, Trace};
use super::template::Placeholder;
use super::{Aim, Answer, Call, Found, Job, OpenError, Outcome, Planner, Settings};
use crate::pddl::{Feature, Plan};
use command::Launcher;
use inquiry::Inquiry;

pub(super) struct External {
    name: String,
    chosen: Launcher,
    /// Each is tried if the one before cannot take a task.
    fallbacks: Vec<Launcher>,
    keep: Option<Keep>,
}

impl External {
    pub fn open(
        name: &str,
        description: Description,
        configuration: Option<&str>,
        settings: &Settings,
    ) -> Result<Self, OpenError> {
        let description = Arc::new(description);
        let chosen = description.select(configuration, settings)?;
        let fallbacks = description.fallbacks(&chosen)?.into_iter();
        let launcher = |configuration| Launcher::new(&description, configuration, settings);
        Ok(Self {
            name: name.into(),
            chosen: launcher(chosen)?,
            fallbacks: fallbacks.map(launcher).collect::<Result<_, _>>()?,
            keep: settings.keep.as_deref().map(Keep::open).transpose()?,
        })
    }

    fn outcome(&self, job: &Job, call: &Call, traces: &mut Vec<Trace>) -> Outcome {
        if let Some(why) = self.lacks(&job.task.features()) {
            return Outcome::Unsupported(why);
        }
        let is_additive = job.task.metric.expression().is_none();
        if self.chosen.settings.aim == Aim::Optimal && !is_additive {
            let label = self.chosen.label();
            return Outcome::Unsupported(format!(
                "{label} proves plans optimal only for sums of action costs"
            ));
        }
        // Some planners crash or never end when the goal holds at the start.
        if let Ok(found) = Found::unproved(&job.task, Plan::default()) {
            return Outcome::Solved(found);
        }
        let time = call.time_to_search(self.chosen.settings.time_limit);
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let mut ask = |planner| {
            let inquiry = Inquiry {
                planner,
                job,
                call,
                deadline,
                traces,
            };
            inquiry.outcome()
        };
        let mut outcome = ask(&self.chosen);
        for fallback in &self.fallbacks {
            if matches!(outcome, Outcome::Unsupported(_)) {
                outcome = ask(fallback);
            }
        }
        outcome
    }
}

impl Planner for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn call(&self, job: &Job, call: &Call) -> Answer {
        if call.is_stopped() {
            return Outcome::Interrupted.into();
        }
        let mut traces = Vec::new();
        let outcome = self.outcome(job, call, &mut traces);
        match &self.keep {
            Some(keep) => keep
                .save(job, call, Runs::External(&traces), outcome)
                .into(),
            None => outcome.into(),
        }
    }

    fn lacks(&self, features: &[Feature]) -> Option<String> {
        let lacking = |planner: &Launcher| planner.accepted.cannot_compile(features);
        let feature = lacking(&self.chosen)
            .filter(|_| self.fallbacks.iter().all(|other| lacking(other).is_some()))?;
        Some(format!(
            "{} does not support {feature}",
            self.chosen.label()
        ))
    }

    fn optimal(&self) -> Option<Arc<dyn Planner>> {
        let settings = Settings {
            aim: Aim::Optimal,
            ..self.chosen.settings.clone()
        };
        super::open(&self.name, &settings).ok()
    }

    fn prefers_action_costs(&self) -> bool {
        self.chosen.description.prefers_action_costs
    }

    fn uses_seed(&self) -> bool {
        self.chosen.has(Placeholder::Seed)
    }

    fn settings_text(&self) -> String {
        let Launcher {
            settings,
            description,
            ..
        } = &self.chosen;
        let limits = limits_text(settings.time_limit, settings.memory_limit);
        let text = format!("{limits} file={}", description.digest);
        match &settings.path {
            Some(path) => format!("{text} path={}", path.display()),
            None => text,
        }
    }

    fn command(&self) -> String {
        self.chosen.template()
    }
}
