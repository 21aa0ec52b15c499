//! Planners behind one trait: the embedded one, and any program that reads PDDL.
//!
//! [`open`] finds a planner once; [`Planner::solve`] can then be called from any thread. Whatever a
//! planner returns is validated here, so a [`Found`] plan is always right. A program that catches
//! signals calls [`stop_all`] before it exits.

mod description;
mod embedded;
mod external;
mod find;
mod harvest;
mod install;
mod interrupt;
mod keep;
mod outcome;
mod process;
mod template;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::{Domain, Feature, Task};
use crate::solver;

pub use crate::solver::Aim;
pub use description::{Configuration, Description, shipped_names};
pub use install::{install, own_environment};
pub use interrupt::stop_all;
pub use outcome::{Found, Outcome};
#[cfg(feature = "cli")]
pub use process::on_termination;

/// The name of the planner that is part of this library.
pub const EMBEDDED: &str = "embedded";

/// A task as text, for a planner to read, and as a checked model, to validate its plan.
pub struct Job {
    /// The domain's text.
    pub domain: Arc<Source>,
    /// The problem's text.
    pub problem: Source,
    /// What the two texts say.
    pub task: Task,
}

impl Job {
    /// Reads and checks a domain and a problem.
    pub fn parse(domain: Source, problem: Source) -> Result<Self, Diagnostic> {
        let task = Task::parse(&Arc::new(Domain::parse(&domain)?), &problem)?;
        Ok(Self {
            domain: Arc::new(domain),
            problem,
            task,
        })
    }
}

/// Something that solves PDDL tasks. Only [`Planner::name`] and [`Planner::call`] have to be written.
pub trait Planner: Send + Sync {
    /// The name that selected the planner.
    fn name(&self) -> &str;

    /// Solves a task with the seed and the stop flag of one call.
    fn call(&self, job: &Job, call: &Call) -> Answer;

    /// Solves a task under the planner's own settings.
    fn solve(&self, job: &Job) -> Outcome {
        self.call(job, &Call::default()).outcome
    }

    /// Why the planner does not fit a task with these features, if it does not.
    fn lacks(&self, _features: &[Feature]) -> Option<String> {
        None
    }

    /// Given two models of a problem, whether the planner does better on the one with few actions that have
    /// costs than on plain STRIPS with long plans.
    fn prefers_action_costs(&self) -> bool {
        true
    }

    /// Whether the plan for one problem can differ from seed to seed.
    fn uses_seed(&self) -> bool {
        false
    }

    /// How the planner is run, for records. It is the same on every machine.
    fn command(&self) -> String {
        self.name().into()
    }
}

/// What can differ between the calls of one planner.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// Takes the place of [`Settings::seed`].
    pub seed: Option<u64>,
    /// Set this to end the call as [`Outcome::Interrupted`].
    pub stop: Option<Arc<AtomicBool>>,
}

/// What a call returns.
pub struct Answer {
    /// How the call ended.
    pub outcome: Outcome,
    /// The work done, if the planner is the embedded one.
    pub statistics: Option<solver::Statistics>,
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            statistics: None,
        }
    }
}

/// What the user asks of a planner.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How good the plan must be.
    pub aim: Aim,
    /// Wall time for each call.
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: u64,
    /// A budget that is the same on every machine. Only the embedded planner counts work.
    pub work_limit: Option<u64>,
    /// For a planner that draws random numbers.
    pub seed: u64,
    /// A folder in which each call leaves its files.
    pub keep: Option<PathBuf>,
    /// The planner's program, or a folder that holds it.
    pub path: Option<PathBuf>,
    /// A search in the planner's own words.
    pub search: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            aim: Aim::default(),
            time_limit: None,
            memory_limit: solver::Options::default().memory_limit,
            work_limit: None,
            seed: 0,
            keep: None,
            path: None,
            search: None,
        }
    }
}

/// Why a planner cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum OpenError {
    /// The planner, or something that it needs, is not installed. The message says how to get it.
    #[error("{0}")]
    Missing(String),
    /// An unknown name, a bad planner file, or settings that the planner cannot honour.
    #[error(transparent)]
    Input(#[from] Diagnostic),
}

/// Finds a planner by its name or by the path of its TOML file. `:NAME` after either selects one of
/// its configurations, as in `fast-downward:optimal`.
pub fn open(selector: &str, settings: &Settings) -> Result<Arc<dyn Planner>, OpenError> {
    // A path can have colons of its own.
    let (planner, configuration) = match selector.rsplit_once(':') {
        Some((planner, name)) if !name.contains(['.', '/', '\\']) => (planner, Some(name)),
        _ => (selector, None),
    };
    Ok(if planner == EMBEDDED {
        Arc::new(embedded::Embedded::open(selector, configuration, settings)?)
    } else {
        Arc::new(external::External::open(
            selector,
            Description::load(planner)?,
            configuration,
            settings,
        )?)
    })
}
