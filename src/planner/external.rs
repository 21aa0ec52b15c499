//! Any program that reads PDDL, as a planner.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::description::{Configuration, Description, Meaning};
use super::find::Programs;
use super::interface::limits_text;
use super::keep::{DOMAIN_FILE, Keep, PLAN_FILE, PROBLEM_FILE, Trace};
use super::process::{self, Ending, Finished, Limits};
use super::template::{Placeholder, Template};
use super::{Aim, Answer, Call, Found, Job, OpenError, Outcome, Planner, Settings, harvest};
use crate::diagnostic::Diagnostic;
use crate::pddl::{Cost, Feature, Plan};

pub(super) struct External {
    name: String,
    description: Description,
    configuration: Configuration,
    programs: Programs,
    settings: Settings,
    search_words: Vec<String>,
    keep: Option<Keep>,
}

impl External {
    pub fn open(
        name: &str,
        description: Description,
        configuration: Option<&str>,
        settings: &Settings,
    ) -> Result<Self, OpenError> {
        let configuration = description.select(configuration, settings)?;
        let search = settings
            .search
            .as_deref()
            .filter(|_| configuration.command.has(Placeholder::SearchWords));
        let search_words = shlex::split(search.unwrap_or_default()).ok_or_else(|| {
            Diagnostic::invalid("--search has a quotation mark that is not closed")
        })?;
        let time_limit = settings
            .time_limit
            .or(configuration.time_limit.map(|seconds| seconds.0));
        Ok(Self {
            name: name.into(),
            programs: description.programs(&configuration, settings.path.as_deref())?,
            keep: settings.keep.as_deref().map(Keep::open).transpose()?,
            settings: Settings {
                time_limit,
                ..settings.clone()
            },
            description,
            configuration,
            search_words,
        })
    }

    fn has(&self, placeholder: Placeholder) -> bool {
        self.configuration.command.has(placeholder)
            || self
                .description
                .env
                .values()
                .any(|value| value.has(placeholder))
    }

    fn value(&self, placeholder: Placeholder, seed: u64) -> Vec<OsString> {
        let settings = &self.settings;
        vec![match placeholder {
            Placeholder::Program => return self.programs.program.clone(),
            Placeholder::SearchWords => {
                return self.search_words.iter().map(OsString::from).collect();
            }
            Placeholder::Search => settings.search.clone().unwrap_or_default().into(),
            Placeholder::Domain => DOMAIN_FILE.into(),
            Placeholder::Problem => PROBLEM_FILE.into(),
            Placeholder::Plan => PLAN_FILE.into(),
            Placeholder::Here => self.description.folder.clone().into(),
            // Planners read a C `int`, and some take 0 to mean the clock.
            Placeholder::Seed => (seed % i32::MAX as u64 + 1).to_string().into(),
            Placeholder::TimeLimit => settings
                .time_limit
                .unwrap_or_default()
                .as_secs_f64()
                .ceil()
                .to_string()
                .into(),
            Placeholder::MemoryMb => (settings.memory_limit >> 20).to_string().into(),
        }]
    }

    /// The command, and the same as a line for a shell.
    fn command_for(&self, seed: u64) -> (Command, String) {
        let value = |placeholder| self.value(placeholder, seed);
        let arguments = self.configuration.command.0[1..]
            .iter()
            .flat_map(|argument| argument.arguments(&value));
        let words: Vec<OsString> = self
            .programs
            .first
            .iter()
            .cloned()
            .chain(arguments)
            .collect();
        let variables = self
            .description
            .env
            .iter()
            .map(|(name, template)| (name, template.fill(&value)));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables.clone());

        let assignments =
            variables.map(|(name, value)| format!("{name}={}", quote(&value.to_string_lossy())));
        let line: Vec<String> = assignments
            .chain(words.iter().map(|word| quote(&word.to_string_lossy())))
            .collect();
        (command, line.join(" "))
    }

    fn run(&self, job: &Job, call: &Call) -> Result<(Outcome, Trace), Diagnostic> {
        let folder = tempfile::Builder::new().prefix("pacplan-").tempdir();
        let folder = folder
            .map_err(|cause| Diagnostic::io("make a folder in", &std::env::temp_dir(), cause))?;
        for (name, source) in [(DOMAIN_FILE, &*job.domain), (PROBLEM_FILE, &job.problem)] {
            let file = folder.path().join(name);
            fs::write(&file, &source.text)
                .map_err(|cause| Diagnostic::io("write", &file, cause))?;
        }
        let (mut command, line) = self.command_for(call.seed.unwrap_or(self.settings.seed));
        // A killed planner cannot remove temporary files of its own, so they go where we remove them.
        command.current_dir(&folder).env("TMPDIR", folder.path());
        // A planner that is told the limit keeps it in its own way: Java does not start under the system's.
        let memory = (!self.has(Placeholder::MemoryMb)).then_some(self.settings.memory_limit);
        let finished = process::run(
            command,
            Limits {
                time: self.settings.time_limit,
                memory,
            },
            &|| call.is_stopped(),
        )
        .map_err(|cause| Diagnostic::io("run", Path::new(&self.programs.first[0]), cause))?;

        let plans = self.description.plan.gather(
            folder.path(),
            &finished.log,
            self.has(Placeholder::Plan),
        )?;
        let outcome = self.judge(&finished, harvest::best(&job.task, &plans));
        Ok((
            outcome,
            Trace {
                command: line,
                log: finished.log,
                plans,
            },
        ))
    }

    /// A valid plan counts however the run ended. Without one, the planner's file says what the ending means.
    fn judge(&self, finished: &Finished, best: Result<Found, Option<String>>) -> Outcome {
        let has_plan = best.is_ok();
        let (status, fault) = match (finished.ending, best) {
            (Ending::Interrupted, _) => return Outcome::Interrupted,
            (_, Ok(found)) if self.configuration.optimal && finished.succeeded() => {
                return Outcome::Solved(Found {
                    lower_bound: found.cost,
                    ..found
                });
            }
            // Under `--optimal`, a plan without the proof is not what was asked for.
            (_, Ok(found)) if self.settings.aim != Aim::Optimal => return Outcome::Solved(found),
            (Ending::TimedOut, _) => return Outcome::TimedOut,
            (Ending::Exited(status), best) => (status, best.err().flatten()),
        };
        let rule = self
            .configuration
            .endings
            .iter()
            .find(|rule| rule.matches(status.code(), &finished.log));
        match (rule.map(|rule| rule.means), fault) {
            (Some(Meaning::GaveUp), _) => Outcome::GaveUp,
            (Some(Meaning::Unsolvable), _) if has_plan => Outcome::GaveUp,
            (Some(Meaning::Unsolvable), _) => Outcome::Unsolvable,
            (Some(Meaning::TimedOut), _) => Outcome::TimedOut,
            (Some(Meaning::OutOfMemory), _) => Outcome::OutOfMemory,
            (Some(Meaning::Unsupported), _) => Outcome::Unsupported(
                finished.explain(format!("{} rejected the task or the search", self.name)),
            ),
            (None, Some(fault)) if status.success() => {
                Outcome::InvalidPlan(finished.explain(fault))
            }
            (Some(Meaning::Crashed) | None, _) => {
                let lacking = if has_plan {
                    "no proof that its plan is optimal"
                } else {
                    "no plan that is valid"
                };
                Outcome::Crashed(
                    finished.explain(format!("{} ended with {status}, and {lacking}", self.name)),
                )
            }
        }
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
        if let Some(why) = self.lacks(&job.task.features()) {
            return Outcome::Unsupported(why).into();
        }
        // Some planners crash or never end when the goal holds at the start.
        let (outcome, trace) = match Found::validated(&job.task, Plan::default(), Cost(0.0)) {
            Ok(found) => (Outcome::Solved(found), Trace::default()),
            Err(_) => self
                .run(job, call)
                .unwrap_or_else(|error| (Outcome::Crashed(error.to_string()), Trace::default())),
        };
        match &self.keep {
            Some(keep) => keep.save(job, call, &trace, outcome).into(),
            None => outcome.into(),
        }
    }

    fn lacks(&self, features: &[Feature]) -> Option<String> {
        let missing: Vec<String> = self
            .configuration
            .missing(features)
            .iter()
            .map(Feature::to_string)
            .collect();
        if missing.is_empty() {
            return None;
        }
        let fits = |other: &Configuration| {
            other.missing(features).is_empty()
                && !other.takes_search()
                && other.optimal == self.configuration.optimal
        };
        let other = self.description.configurations().into_iter().find(fits);
        let hint = other
            .map(|other| format!("; {} does", self.description.label(&other)))
            .unwrap_or_default();
        Some(format!(
            "{} does not support {}{hint}",
            self.description.label(&self.configuration),
            missing.join(", ")
        ))
    }

    fn prefers_action_costs(&self) -> bool {
        self.description.prefers_action_costs
    }

    fn uses_seed(&self) -> bool {
        self.has(Placeholder::Seed)
    }

    fn settings_text(&self) -> String {
        let limits = limits_text(self.settings.time_limit, self.settings.memory_limit);
        let text = format!("{limits} file={}", self.description.digest);
        match &self.settings.path {
            Some(path) => format!("{text} path={}", path.display()),
            None => text,
        }
    }

    fn command(&self) -> String {
        let shown = |argument: &Template| match &self.settings.search {
            Some(search) => argument
                .text
                .replace("{search_words}", "{search}")
                .replace("{search}", &quote(search)),
            None => argument.text.clone(),
        };
        self.configuration
            .command
            .0
            .iter()
            .map(shown)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
