//! PDDL tasks, and what a planner makes of them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pacplan::check as checks;
use pacplan::diagnostic::Kind;
use pacplan::files::Source;
use pacplan::pddl::{self, Cutoff, Plan, PlanFault};
use pacplan::planner::{self, Answer, Call, EMBEDDED, Found, Job, Outcome, Planner};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::calls::{Result, detached};
use crate::options::{Options, open_planner, path_text};
use crate::values::{self, items};

/// A PDDL domain and problem, read from two files and checked.
#[pyclass(frozen, module = "pacplan")]
pub struct Task(pub Arc<Job>);

/// Text, or an iterable of its lines.
fn text(name: &str, given: &Bound<PyAny>) -> PyResult<Source> {
    let text = if given.is_instance_of::<PyString>() {
        given.extract()?
    } else {
        items::<String>(given)?.join("\n")
    };
    Ok(Source::new(name, text))
}

#[pymethods]
impl Task {
    #[new]
    fn new(py: Python, domain: PathBuf, problem: PathBuf) -> Result<Self> {
        let read = || Ok(Job::parse(Source::read(domain)?, Source::read(problem)?)?);
        Ok(Self(detached(py, read)?.into()))
    }

    /// The task of two texts, with no files.
    #[staticmethod]
    fn from_text(py: Python, domain: String, problem: String) -> Result<Self> {
        let domain = Source::new("domain", domain);
        let problem = Source::new("problem", problem);
        Ok(Self(
            detached(py, || Ok(Job::parse(domain, problem)?))?.into(),
        ))
    }

    /// The text of the domain.
    #[getter]
    fn domain(&self) -> &str {
        &self.0.domain.text
    }

    /// The text of the problem.
    #[getter]
    fn problem(&self) -> &str {
        &self.0.problem.text
    }

    /// The facts and values of the initial state, each as the problem has it.
    #[getter]
    fn init(&self) -> Result<Vec<String>> {
        Ok(pddl::initial_facts(&self.0.problem)?)
    }

    /// The goal, as the problem has it.
    #[getter]
    fn goal(&self) -> Result<String> {
        Ok(pddl::goal_text(&self.0.problem)?)
    }

    /// What the reader accepted, but may be a slip.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        values::diagnostics(py, self.0.task.warnings())
    }

    /// The same task with another initial state, another goal, or both.
    ///
    /// Each is PDDL text or an iterable of facts. `init` is the whole state, the facts that never change
    /// included. The domain is not read again.
    #[pyo3(signature = (*, init = None, goal = None))]
    fn replace(
        &self,
        py: Python,
        init: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let init = init.map(|init| text("init", init)).transpose()?;
        let goal = goal.map(|goal| text("goal", goal)).transpose()?;
        let job = detached(py, || {
            let problem = pddl::restate(&self.0.problem, init.as_ref(), goal.as_ref())?;
            Ok(Job {
                task: pddl::Task::parse(self.0.task.domain(), &problem)?,
                domain: self.0.domain.clone(),
                problem,
            })
        })?;
        Ok(Self(job.into()))
    }

    /// Looks for a plan, without the GIL. The options are those of `pacplan.solve`.
    #[pyo3(signature = (planner = None, **options))]
    fn solve(
        &self,
        py: Python,
        planner: Option<PathBuf>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Solution> {
        let planner = planner_of(py, planner, options)?;
        detached(py, || Ok(Solution::find(&*planner, self.0.clone())))
    }

    /// Checks a plan: a list of steps, the text of a plan file, or a `pathlib.Path`.
    ///
    /// A step that names an unknown action or object raises `InputError`.
    fn validate<'py>(&self, plan: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let py = plan.py();
        let source = if plan.hasattr("__fspath__")? {
            Source::read(plan.extract::<PathBuf>()?)?
        } else {
            text("plan", plan)?
        };
        let task = &self.0.task;
        let cutoff = Cutoff {
            stop: Some(Arc::default()),
            deadline: None,
        };
        let judge = || {
            Ok(pddl::validate_within(
                task,
                &Plan::parse(task, &source)?,
                &cutoff,
            ))
        };
        let verdict = detached(py, judge)?.expect("only Ctrl-C cuts it off, and that raises");
        let failed_step = match verdict {
            Err(PlanFault::Step { number, .. }) => Some(number),
            _ => None,
        };
        let fields = (
            verdict.is_ok(),
            values::cost(py, verdict.as_ref().ok().copied())?,
            failed_step,
            verdict.err().map(|fault| fault.to_string()),
        );
        Ok(values::record(py, "Verdict", fields)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, &str))> {
        let read = py.get_type::<Self>().getattr("from_text")?;
        Ok((read, (self.domain(), self.problem())))
    }

    fn __repr__(&self) -> String {
        let task = &self.0.task;
        let (domain, objects) = (task.domain().name(), task.object_count());
        format!("<Task of the domain {domain}, with {objects} objects>")
    }
}

/// The work of `pacplan.check`.
#[pyfunction]
pub fn check(
    py: Python,
    domain: PathBuf,
    problem: Option<PathBuf>,
    are_texts: bool,
) -> Result<Vec<Bound<PyAny>>> {
    let found = detached(py, || {
        let checked = if are_texts {
            let problem = problem.map(|text| Source::new("problem", path_text(text)));
            checks::check(&Source::new("domain", path_text(domain)), problem.as_ref())
        } else {
            checks::check_files(&domain, problem.as_deref())
        };
        match checked {
            Err(fault) if fault.kind() == Kind::Io => Err(fault.into()),
            checked => Ok(checked.unwrap_or_else(|fault| vec![fault])),
        }
    })?;
    Ok(values::diagnostics(py, &found)?)
}

/// The planner of one call.
pub fn planner_of(
    py: Python,
    name: Option<PathBuf>,
    options: Option<&Bound<PyDict>>,
) -> Result<Arc<dyn Planner>> {
    let mut options = Options::new(options);
    let mut settings = options.settings()?;
    settings.seed = options.get("seed")?.unwrap_or(settings.seed);
    options.finish()?;
    let name = name.map_or(EMBEDDED.into(), path_text);
    detached(py, || Ok(open_planner(&name, &settings)?))
}

/// How a planner's call ended, and its plan if it found one. It is true if there is a plan.
#[pyclass(frozen, module = "pacplan")]
pub struct Solution {
    job: Arc<Job>,
    pub answer: Answer,
    time: Duration,
}

impl Solution {
    pub fn find(planner: &dyn Planner, job: Arc<Job>) -> Self {
        let start = Instant::now();
        // With a flag, though nobody sets it, Ctrl-C reaches the validator too.
        let call = Call {
            stop: Some(Arc::default()),
            ..Call::default()
        };
        let answer = planner::ask(planner, &job, &call);
        Self {
            time: start.elapsed(),
            job,
            answer,
        }
    }

    pub fn found(&self) -> Option<&Found> {
        match &self.answer.outcome {
            Outcome::Solved(found) => Some(found),
            _ => None,
        }
    }
}

#[pymethods]
impl Solution {
    /// "solved", "unsolvable" (a proof), "gave-up", "timed-out", "out-of-memory", "unsupported",
    /// "crashed" or "invalid-plan".
    #[getter]
    fn outcome(&self) -> &'static str {
        self.answer.outcome.kind()
    }

    /// The outcome in words, with its cause.
    #[getter]
    fn message(&self) -> String {
        self.answer.outcome.to_string()
    }

    /// The validated steps, such as "(move a b)"; or None.
    #[getter]
    fn plan(&self) -> Option<Vec<String>> {
        Some(self.found()?.plan.lines(&self.job.task).collect())
    }

    /// The value of the task's metric, or else the number of steps; or None.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::cost(py, self.found().map(|found| found.cost))
    }

    /// No plan costs less than this.
    #[getter]
    fn lower_bound<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::cost(py, self.found().map(|found| found.lower_bound))
    }

    /// Whether the plan is proved to be the best.
    #[getter]
    fn optimal(&self) -> bool {
        self.found().is_some_and(Found::is_optimal)
    }

    /// Why the task has no plan, if it is unsolvable and a short search shows why; or None.
    fn explain<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        if !matches!(self.answer.outcome, Outcome::Unsolvable) {
            return Ok(None);
        }
        let Job { task, problem, .. } = &*self.job;
        let why = detached(py, || {
            Ok(checks::why_no_plan(task, problem, &Default::default()))
        })?;
        Ok(values::diagnostics(py, why.as_slice())?.pop())
    }

    /// The wall time of planning and validating.
    #[getter]
    fn seconds(&self) -> f64 {
        self.time.as_secs_f64()
    }

    /// The work of the embedded planner, as `solve --json` prints it. Other planners give None.
    #[getter]
    fn statistics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.answer.statistics)
    }

    fn __bool__(&self) -> bool {
        self.found().is_some()
    }

    fn __repr__(&self) -> String {
        format!("<Solution: {}>", self.answer.outcome)
    }
}
