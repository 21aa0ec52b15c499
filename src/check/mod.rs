//! Tells a modeller what is wrong with a domain or a problem. Knows nothing of Pac-Man.
//!
//! ```
//! use pacplan::check::check;
//! use pacplan::files::Source;
//!
//! let domain = "(define (domain lamp) (:predicates (lit))
//!     (:action switch :parameters (?who) :precondition (and) :effect (lit)))";
//! let found = check(&Source::new("lamp.pddl", domain), None)?;
//! assert_eq!(found[0].message(), "`switch` does not use its parameter `?who`");
//! assert_eq!(found[0].span().map(|span| span.line), Some(2));
//! # Ok::<(), pacplan::diagnostic::Diagnostic>(())
//! ```

mod applicability;
mod chain;
mod conflict;
mod findings;
mod portability;
mod relaxation;
mod requirements;
mod types;
mod usage;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Kind};
use crate::files::Source;
use crate::pddl::{Document, Domain, Task, definition};
use crate::solver::Options;
use findings::Findings;

/// The work that an explanation may take, unless the caller gives less: a second or two.
const EXPLANATION_WORK: u64 = 400_000_000;

/// Whether something that a check found is surely a fault. Anything else is a warning.
pub fn is_error(found: &Diagnostic) -> bool {
    found.kind() != Kind::Suspicious
}

/// All that can be found with no search: the [`warnings`], and a goal that could not be reached even if no action
/// undid anything. The problem may be in the domain's file. Fails if the files cannot be read as PDDL.
pub fn check(domain: &Source, problem: Option<&Source>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let has_problem = Document::parse(domain).is_ok_and(|it| definition(&it, "problem").is_ok());
    let problem = problem.or(has_problem.then_some(domain));
    let domain = Arc::new(Domain::parse(domain)?);
    let Some(problem) = problem else {
        return Ok(domain_warnings(&domain));
    };
    let task = Task::parse(&domain, problem)?;
    let mut found = warnings(&task, problem);
    let limits = bounded(&Options::default());
    found.extend(chain::unreachable_goal(&task, problem, &limits));
    Ok(found)
}

/// [`check`] on files. It also finds a byte order mark, which their text no longer shows.
pub fn check_files(domain: &Path, problem: Option<&Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let problem_text = problem.map(Source::read).transpose()?;
    let mut found = check(&Source::read(domain)?, problem_text.as_ref())?;
    let paths = [domain].into_iter().chain(problem);
    found.extend(paths.filter_map(byte_order_mark));
    Ok(found)
}

fn byte_order_mark(path: &Path) -> Option<Diagnostic> {
    let mut start = [0; 3];
    let mut file = path.is_file().then(|| File::open(path))?.ok()?;
    file.read_exact(&mut start).ok()?;
    encoding_rs::Encoding::for_bom(&start)?;
    let message = "Fast Downward does not read a file that starts with a byte order mark";
    let source = Source::read(path).ok()?;
    let warning = source.error(0..0, message, "save it as UTF-8 with no BOM");
    Some(warning.of_kind(Kind::Suspicious))
}

/// What may be a slip in a task, the [errors](is_error) first. `problem` is the text that the task was read from.
/// Nothing is grounded, so this takes about as long as reading the files.
pub fn warnings(task: &Task, problem: &Source) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    let subject = Subject {
        domain: task.domain(),
        problem: Some((task, problem)),
    };
    subject.inspect(&mut findings);
    findings.sorted_with(task.warnings())
}

/// Those [`warnings`] which need no problem.
pub fn domain_warnings(domain: &Domain) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    let subject = Subject {
        domain,
        problem: None,
    };
    subject.inspect(&mut findings);
    findings.sorted_with(&[])
}

/// Why a task that is known to have no plan has none: a goal that cannot be reached, with the chain of preconditions
/// that blocks it, or else a smallest set of goals that cannot hold together. `None` if the `limits` come first.
pub fn why_no_plan(task: &Task, problem: &Source, limits: &Options) -> Option<Diagnostic> {
    let limits = bounded(limits);
    chain::unreachable_goal(task, problem, &limits)
        .or_else(|| conflict::conflicting_goals(task, problem, &limits))
}

fn bounded(limits: &Options) -> Options {
    let work = limits.work_limit.unwrap_or(u64::MAX);
    Options {
        work_limit: Some(work.min(EXPLANATION_WORK)),
        ..limits.clone()
    }
}

/// A domain, alone or with a problem and its text.
#[derive(Clone, Copy)]
struct Subject<'a> {
    domain: &'a Domain,
    problem: Option<(&'a Task, &'a Source)>,
}

impl<'a> Subject<'a> {
    fn task(self) -> Option<&'a Task> {
        self.problem.map(|(task, _)| task)
    }

    fn inspect(self, findings: &mut Findings) {
        types::inspect(self, findings);
        usage::inspect(self, findings);
        applicability::inspect(self, findings);
        portability::inspect(self, findings);
    }
}
