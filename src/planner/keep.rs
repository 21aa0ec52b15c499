//! `--keep`: a numbered folder for each call, with all that is needed to run it again.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Call, Job, Outcome};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::pddl::Cutoff;

/// Short and relative, since some planners fail on long paths or on spaces.
pub(super) const DOMAIN_FILE: &str = "domain.pddl";
pub(super) const PROBLEM_FILE: &str = "problem.pddl";
pub(super) const PLAN_FILE: &str = "plan";

pub(super) struct Keep {
    folder: PathBuf,
    next_number: AtomicU64,
}

/// Holds what an external planner was given, and what it wrote.
const COMPILED_FOLDER: &str = "compiled";

/// What a call adds to its job and its outcome.
pub(super) enum Runs<'a> {
    Embedded { command: String, log: String },
    External(&'a [Trace]),
}

/// One run of an external planner.
pub(super) struct Trace {
    pub command: String,
    pub log: String,
    /// The domain and the problem that it was given.
    pub files: [String; 2],
    /// As it wrote them.
    pub plans: Vec<Source>,
}

impl Keep {
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        fs::create_dir_all(folder).map_err(|cause| Diagnostic::io("create", folder, cause))?;
        Ok(Self {
            folder: folder.into(),
            next_number: AtomicU64::new(1),
        })
    }

    /// Saves a call. Files that were asked for and cannot be written make it a failed one.
    pub fn save(&self, job: &Job, call: &Call, runs: Runs, outcome: Outcome) -> Outcome {
        // The folder says what the caller will be told.
        let outcome = outcome.validated(&job.task, &Cutoff::default());
        match self.write(job, call, runs, &outcome) {
            Ok(()) => outcome,
            Err(error) => Outcome::Crashed(error.to_string()),
        }
    }

    fn write(
        &self,
        job: &Job,
        call: &Call,
        runs: Runs,
        outcome: &Outcome,
    ) -> Result<(), Diagnostic> {
        let folder = self.claim_folder(call.label.as_deref())?;
        let write = |name: &str, text: &str| files::write(folder.join(name), text);
        let (command, log) = match runs {
            Runs::Embedded { command, log } => (command + "\n", log),
            Runs::External(traces) => write_runs(&folder, traces)?,
        };
        if let Outcome::Solved(found) = outcome {
            write(PLAN_FILE, &found.plan.to_ipc(&job.task, found.cost))?;
        }
        write(DOMAIN_FILE, &job.domain.text)?;
        write(PROBLEM_FILE, &job.problem.text)?;
        write("command", &command)?;
        write("log", &log)?;
        write("outcome", &format!("{}\n{outcome}\n", outcome.kind()))
    }

    /// Creating a folder claims its name, so no other thread, process or later run overwrites it.
    fn claim_folder(&self, label: Option<&str>) -> Result<PathBuf, Diagnostic> {
        let suffix = label.map(folder_suffix).unwrap_or_default();
        loop {
            let number = self.next_number.fetch_add(1, Ordering::Relaxed);
            let folder = self.folder.join(format!("{number:04}{suffix}"));
            match fs::create_dir(&folder) {
                Ok(()) => return Ok(folder),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Diagnostic::io("create", &folder, cause)),
            }
        }
    }
}

/// Gives each run a folder. Returns a script that runs them all again, and their logs.
fn write_runs(call_folder: &Path, traces: &[Trace]) -> Result<(String, String), Diagnostic> {
    let mut script = String::new();
    let mut log = String::new();
    for (number, trace) in (1..).zip(traces) {
        let mut name = COMPILED_FOLDER.to_owned();
        if number > 1 {
            name += &format!("-{number}");
            log += &format!("\n[the run in {name}]\n");
        }
        let folder = call_folder.join(&name);
        for (name, text) in [DOMAIN_FILE, PROBLEM_FILE].iter().zip(&trace.files) {
            files::write(folder.join(name), text)?;
        }
        for plan in &trace.plans {
            files::write(folder.join(&plan.name), &plan.text)?;
        }
        script += &format!("(cd {name} && {})\n", trace.command);
        log += &trace.log;
    }
    Ok((script, log))
}

/// A label can hold a path, so it is reduced to letters that are safe in a name on any system.
fn folder_suffix(label: &str) -> String {
    const MAX_LETTERS: usize = 200;
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric());
    let joined: String = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| ["-", word])
        .collect();
    // The end is kept, since that is where the calls of one agent differ.
    joined[joined.len().saturating_sub(MAX_LETTERS)..].into()
}
