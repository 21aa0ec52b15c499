//! One configuration of a planner, found on this machine: what to start, and in which dialect to write.

use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;

use crate::compile::Dialect;
use crate::diagnostic::{Diagnostic, Kind};
use crate::planner::description::{Configuration, Description};
use crate::planner::find::Programs;
use crate::planner::keep::{DOMAIN_FILE, PLAN_FILE, PROBLEM_FILE};
use crate::planner::template::{Placeholder, Template};
use crate::planner::{OpenError, Settings, python};

pub(super) struct Launcher {
    pub description: Arc<Description>,
    pub configuration: Configuration,
    pub programs: Programs,
    /// With the configuration's own time limit, if the user gave none.
    pub settings: Settings,
    /// What the planner is given.
    pub accepted: Dialect,
    /// Where its proofs hold.
    pub trusted: Dialect,
    search_words: Vec<String>,
    has_own_packages: bool,
}

impl Launcher {
    pub fn new(
        description: &Arc<Description>,
        configuration: Configuration,
        settings: &Settings,
    ) -> Result<Self, OpenError> {
        let takes_words = configuration.command.has(Placeholder::SearchWords);
        let search = settings.search.as_deref().filter(|_| takes_words);
        let search_words = shlex::split(search.unwrap_or_default()).ok_or_else(|| {
            Diagnostic::new(
                Kind::Syntax,
                "the search string has a quotation mark that is not closed",
            )
        })?;
        let own_limit = configuration.time_limit.map(|seconds| seconds.0);
        let programs = description.programs(&configuration, settings.path.as_deref())?;
        Ok(Self {
            description: Arc::clone(description),
            settings: Settings {
                time_limit: settings.time_limit.or(own_limit),
                ..settings.clone()
            },
            accepted: description.accepted_dialect(&configuration),
            trusted: description.trusted_dialect(&configuration),
            has_own_packages: (programs.program.last())
                .is_some_and(|file| python::is_in_an_environment(file.as_ref())),
            programs,
            configuration,
            search_words,
        })
    }

    /// What selects this configuration.
    pub fn label(&self) -> String {
        self.description.label(&self.configuration)
    }

    pub fn has(&self, placeholder: Placeholder) -> bool {
        let mut variables = self.description.env.values();
        self.configuration.command.has(placeholder) || variables.any(|value| value.has(placeholder))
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
            Placeholder::TimeLimit => {
                let seconds = settings.time_limit.unwrap_or_default().as_secs_f64();
                seconds.ceil().to_string().into()
            }
            Placeholder::MemoryMb => (settings.memory_limit >> 20).to_string().into(),
        }]
    }

    /// The command, and the same as a line for a shell.
    pub fn command(&self, seed: u64) -> (Command, String) {
        let value = |placeholder| self.value(placeholder, seed);
        let arguments = self.configuration.command.0[1..].iter();
        let mut words = self.programs.first.clone();
        words.extend(arguments.flat_map(|argument| argument.arguments(&value)));

        let mut variables: Vec<(&str, OsString)> = Vec::new();
        if self.has_own_packages {
            // Python takes an empty value for none.
            variables.extend(python::FOREIGN_PATHS.map(|name| (name, OsString::new())));
        }
        let own = self.description.env.iter();
        variables.extend(own.map(|(name, template)| (name.as_str(), template.fill(&value))));

        let mut line = Vec::new();
        for (name, value) in &variables {
            line.push(format!("{name}={}", quote(&value.to_string_lossy())));
        }
        line.extend(words.iter().map(|word| quote(&word.to_string_lossy())));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables);
        (command, line.join(" "))
    }

    /// The command with its placeholders, which is the same on every machine.
    pub fn template(&self) -> String {
        let shown = |argument: &Template| match &self.settings.search {
            Some(search) => argument
                .text
                .replace("{search_words}", "{search}")
                .replace("{search}", &quote(search)),
            None => argument.text.clone(),
        };
        let words: Vec<String> = self.configuration.command.0.iter().map(shown).collect();
        words.join(" ")
    }
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
