//! `pacplan solve`.

mod best;
mod report;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pacplan::check;
use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::STACK_BYTES;
use pacplan::files::Source;
use pacplan::planner::{self, Aim, Answer, Call, Job, Observer, Outcome, Settings};
use pacplan::solver::Options;

use super::guard::{self, Content, Output};
use super::planner_flags::PlannerFlags;
use super::{Exit, Failure, interrupt, output};
use best::Best;
use report::Reporter;

/// The command may pass its time limit by this share of it, or by [`MIN_OVERRUN`] if that is more.
const OVERRUN_SHARE: f64 = 0.08;
const MIN_OVERRUN: Duration = Duration::from_millis(80);
/// The rest is for printing the answer.
const PLANNER_SHARE_OF_OVERRUN: f64 = 0.75;
/// Saying why there is no plan may take this many times the work of the proof, or
/// [`MIN_EXPLANATION_WORK`] if that is more.
const EXPLANATION_FACTOR: u64 = 3;
const MIN_EXPLANATION_WORK: u64 = 40_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan solve domain.pddl problem.pddl
  pacplan solve domain.pddl problem.pddl --optimal --plan-file best.plan
  pacplan solve domain.pddl problem.pddl --anytime --time-limit 10
  pacplan solve domain.pddl problem.pddl --planner fast-downward --json")]
pub struct Args {
    #[command(flatten)]
    files: TaskFiles,
    /// A planner's name, as `pacplan planners` lists them, or the path of a planner file
    #[arg(long, default_value = planner::EMBEDDED)]
    planner: String,
    /// Also write the plan to this file
    #[arg(long, value_name = "FILE", value_parser = Content::Plan.output())]
    plan_file: Option<Output>,
    /// For a planner that draws random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the outcome, the plan and the statistics as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlannerFlags,
}

#[derive(Clone, clap::Args)]
pub struct TaskFiles {
    /// The PDDL domain file
    domain: PathBuf,
    /// The PDDL problem file, unless the domain file holds the problem too
    problem: Option<PathBuf>,
}

impl TaskFiles {
    pub fn new(domain: PathBuf, problem: Option<PathBuf>) -> Self {
        Self { domain, problem }
    }

    /// Whether a path leads to one of the files.
    pub fn includes(&self, path: &Path) -> bool {
        std::iter::once(&self.domain)
            .chain(&self.problem)
            .any(|file| guard::is_same_file(file, path))
    }

    /// Reads the task and prints the reader's warnings.
    pub fn read(&self) -> Result<Job, Failure> {
        self.read_and_warn(|job| job.task.warnings().to_vec())
    }

    fn read_and_warn(&self, warnings: fn(&Job) -> Vec<Diagnostic>) -> Result<Job, Failure> {
        let domain = Source::read(&self.domain)?;
        let problem = match &self.problem {
            Some(path) => Source::read(path)?,
            None => domain.clone(),
        };
        let job = Job::parse(domain, problem)?;
        for warning in warnings(&job) {
            output::note(format_args!("warning: {warning}"));
        }
        Ok(job)
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let start = Instant::now();
    let settings = args.flags.settings();
    let planner = args.flags.open(&args.planner)?;
    let mut reporter = Reporter {
        planner: planner.name().into(),
        plan_file: args.plan_file.as_deref().map(Path::to_owned),
        json: args.json,
        explanation: None,
    };
    let best = Arc::new(Best::saving_to(reporter.plan_file.clone()));
    let is_anytime = settings.aim == Aim::Anytime || args.planner.ends_with(":anytime");
    if is_anytime {
        report_at_interrupt(Arc::clone(&best), reporter.clone());
    }
    let wants_each_plan = is_anytime || args.plan_file.is_some() && settings.aim != Aim::Optimal;
    let keeper = wants_each_plan.then(|| Arc::clone(&best));

    let limit_with = |share: f64| {
        let limit = settings.time_limit?;
        let overrun = limit.mul_f64(OVERRUN_SHARE).max(MIN_OVERRUN);
        Some(start + limit + overrun.mul_f64(share))
    };
    let deadline = limit_with(PLANNER_SHARE_OF_OVERRUN);
    let latest = limit_with(1.0);
    let files = args.files.clone();
    let work = move || -> Result<(Arc<Job>, Answer), Failure> {
        let job = Arc::new(files.read_and_warn(|job| check::warnings(&job.task, &job.problem))?);
        let observer = |best: Arc<Best>| {
            let job = Arc::clone(&job);
            Observer::new(move |plan| best.offer(&job, plan))
        };
        let call = Call {
            seed: args.seed,
            deadline,
            on_plan: keeper.map(observer),
            ..Call::default()
        };
        let answer = planner::ask(&*planner, &job, &call);
        Ok((job, answer))
    };

    let (job, answer) = match finish_by(latest, work).transpose()? {
        Some((job, answer)) => (Some(job), answer),
        None => (None, Outcome::TimedOut.into()),
    };
    if matches!(answer.outcome, Outcome::Interrupted) {
        interrupt::exit_interrupted();
    }
    if let (Outcome::Unsolvable, Some(job)) = (&answer.outcome, job.clone()) {
        let limits = explanation_limits(&answer, &settings);
        let explain = move || check::why_no_plan(&job.task, &job.problem, &limits);
        reporter.explanation = finish_by(latest, explain).flatten();
    }
    let statistics = answer.statistics.as_ref();
    best.close(|earlier| match (&answer.outcome, earlier) {
        (Outcome::Solved(found), _) => reporter.report(
            &answer.outcome,
            job.as_deref().map(|job| (job, found)),
            statistics,
        ),
        (Outcome::TimedOut, Some((_, found))) => {
            reporter.report(&Outcome::Solved(found.clone()), earlier, statistics)
        }
        (outcome, _) => {
            reporter.report(outcome, None, statistics)?;
            let mut failure = failure(outcome, args.flags.limit_behind(&answer));
            if let Some(explanation) = &reporter.explanation {
                failure.message += &format!(": {explanation}");
            }
            Err(failure)
        }
    })
}

fn explanation_limits(proof: &Answer, settings: &Settings) -> Options {
    let allowed = |work: u64| {
        work.saturating_mul(EXPLANATION_FACTOR)
            .max(MIN_EXPLANATION_WORK)
    };
    Options {
        work_limit: proof.statistics.as_ref().map(|done| allowed(done.work)),
        memory_limit: settings.memory_limit,
        ..Options::default()
    }
}

/// Does the work, but waits for it only until `latest`. Reading a file cannot be cut short, so a limit
/// on the whole command is kept by leaving the work behind.
fn finish_by<T: Send + 'static>(
    latest: Option<Instant>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let Some(latest) = latest else {
        return Some(work());
    };
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = builder.spawn(move || _ = sender.send(work()));
    let worker = worker.expect("one more thread can be started");
    match receiver.recv_timeout(latest.saturating_duration_since(Instant::now())) {
        Ok(result) => Some(result),
        Err(RecvTimeoutError::Timeout) => None,
        Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(worker.join().err()?),
    }
}

fn report_at_interrupt(best: Arc<Best>, reporter: Reporter) {
    interrupt::on_interrupt(move || {
        best.close(|plan| {
            if plan.is_some()
                && let Err(failure) = reporter.report(&Outcome::Interrupted, plan, None)
            {
                output::note(format_args!("error: {}", failure.message));
            }
        });
    });
}

fn failure(outcome: &Outcome, limit: Option<String>) -> Failure {
    let exit = match outcome {
        Outcome::Unsolvable => Exit::No,
        Outcome::Unsupported(_) => Exit::BadInput,
        Outcome::GaveUp | Outcome::TimedOut | Outcome::OutOfMemory => Exit::Limit,
        _ => Exit::Planner,
    };
    match limit {
        Some(limit) => Failure::new(exit, format!("{outcome} ({limit})")),
        None => Failure::new(exit, outcome),
    }
}
