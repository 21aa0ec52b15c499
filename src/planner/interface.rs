//! What every planner is given, and what it returns.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::outcome::Outcome;
use crate::cancel;
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::{Cutoff, Domain, Feature, Plan, Task};
use crate::solver::{self, Aim};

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

    /// Looks for a plan, with the seed and the stop flag of one call. This is the method to write, and
    /// [`ask`] is the way to call it: `ask` validates the plan and counts its cost.
    fn call(&self, job: &Job, call: &Call) -> Answer;

    /// [Asks](ask) for a plan under the planner's own settings.
    fn solve(&self, job: &Job) -> Outcome {
        ask(self, job, &Call::default()).outcome
    }

    /// Why the planner cannot be given a task with these features, if it cannot.
    fn lacks(&self, _features: &[Feature]) -> Option<String> {
        None
    }

    /// The same planner under the same limits, but asked for proved cheapest plans, if it can be.
    fn optimal(&self) -> Option<Arc<dyn Planner>> {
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

    /// Whatever else can change its plans, such as its limits, for records. Games that were played
    /// under different settings are never mixed.
    fn settings_text(&self) -> String {
        String::new()
    }
}

/// Calls a planner and validates its plan. One that is wrong becomes [`Outcome::InvalidPlan`].
pub fn ask(planner: &(impl Planner + ?Sized), job: &Job, call: &Call) -> Answer {
    if call.is_stopped() {
        return Outcome::Interrupted.into();
    }
    let answer = planner.call(job, call);
    let cutoff = Cutoff {
        deadline: call.deadline,
        stop: call.stop.clone(),
    };
    Answer {
        outcome: answer.outcome.validated(&job.task, &cutoff),
        ..answer
    }
}

/// What can differ between the calls of one planner. Fill the rest with `..Call::default()`.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// Takes the place of [`Settings::seed`].
    pub seed: Option<u64>,
    /// Set this to end the call as [`Outcome::Interrupted`]. When the call returns, no process or
    /// temporary folder of it is left. Only calls that share the flag end together.
    pub stop: Option<Arc<AtomicBool>>,
    /// Follows the number in the name of the call's folder under [`Settings::keep`].
    pub label: Option<String>,
    /// Puts the objects, initial facts and goals that an external planner is given in an order that
    /// follows from this seed, so that it breaks ties between plans in another way.
    pub shuffle: Option<u64>,
    /// When the answer is needed, validation included. [`Settings::time_limit`] holds as well.
    pub deadline: Option<Instant>,
    /// Is told of better and better plans while the call runs, so that none is lost if it is stopped.
    /// These are the planner's own claims: [`ask`] validates only the plan that it returns.
    pub on_plan: Option<Observer>,
}

/// A function that is told of plans, on the thread of the call.
#[derive(Clone)]
pub struct Observer(Arc<dyn Fn(&Plan) + Send + Sync>);

impl Observer {
    /// The planner waits for `observe`, and that time counts against its limit.
    pub fn new(observe: impl Fn(&Plan) + Send + Sync + 'static) -> Self {
        Self(Arc::new(observe))
    }

    /// Tells it of a plan.
    pub fn notify(&self, plan: &Plan) {
        self.0(plan);
    }
}

impl std::fmt::Debug for Observer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Observer")
    }
}

impl Call {
    /// How long a search may take under a planner's own limit, if it is to meet [`Call::deadline`].
    pub fn time_to_search(&self, limit: Option<Duration>) -> Option<Duration> {
        /// To stop, and to validate a plan, takes this share of the time, up to a maximum.
        const RESERVED_SHARE: f64 = 0.15;
        const MAX_RESERVE: Duration = Duration::from_millis(500);
        let left = self.deadline.map(|deadline| {
            let left = deadline.saturating_duration_since(Instant::now());
            left - left.mul_f64(RESERVED_SHARE).min(MAX_RESERVE)
        });
        left.into_iter().chain(limit).min()
    }

    /// Whether the stop flag is set, or this thread's [`cancel::scope`] is to end.
    pub fn is_stopped(&self) -> bool {
        (self.stop.as_ref()).is_some_and(|stop| stop.load(Ordering::Relaxed))
            || cancel::is_requested()
    }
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

/// Limits in the words of [`Planner::settings_text`].
pub(super) fn limits_text(time_limit: Option<Duration>, memory_limit: u64) -> String {
    let megabytes = memory_limit as f64 / f64::from(1 << 20);
    match time_limit {
        Some(time) => format!("memory={megabytes}M time={}s", time.as_secs_f64()),
        None => format!("memory={megabytes}M"),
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
