//! Writes a checked task as PDDL that a given planner gets right, and maps that planner's plans back.
//!
//! A task is first written *lifted*, with its own actions and parameters, in one letter case and with
//! legal names. If that text needs something that the planner's [`Dialect`] lacks, the task is
//! *grounded*, and only what is lacking is compiled away.
//!
//! ```
//! use pacplan::compile::{Dialect, Options, compile};
//! use pacplan::files::Source;
//! use pacplan::planner::Job;
//!
//! let domain = "(define (domain lamp) (:predicates (lit ?x)) (:action off :parameters (?x) :effect (not (lit ?x))))";
//! let problem = "(define (problem p) (:objects a) (:init (lit a)) (:goal (not (lit a))))";
//! let task = Job::parse(Source::new("domain", domain), Source::new("problem", problem))?.task;
//! let strips = compile(&task, &Dialect::supporting([]), &Options::default())?;
//! assert!(strips.problem.text.contains("(not-lit a)"));
//! let (plan, _) = strips.read_plan(&Source::new("plan", "(off_a)"))?;
//! assert_eq!(task.step_text(&plan.steps[0]), "(off a)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compiled;
mod dialect;
mod document;
mod formula;
mod ground;
mod lifted;
mod names;
mod pricing;

pub use compiled::Compiled;
pub use dialect::{Dialect, Options, Refusal};
pub use ground::MAX_ACTIONS;

use crate::pddl::Task;

/// Writes a task in a dialect. The same arguments always give the same text.
pub fn compile(task: &Task, dialect: &Dialect, options: &Options) -> Result<Compiled, Refusal> {
    let reason = match lifted::write(task, dialect, options) {
        Ok(compiled) => match compiled.beyond(dialect) {
            None => return Ok(compiled),
            Some(reason) => reason,
        },
        Err(reason) => reason.into(),
    };
    if !is_classical(task) {
        return Err(Refusal::Lacks(reason));
    }
    ground::write(task, dialect, options, reason)
}

fn is_classical(task: &Task) -> bool {
    !task.is_numeric() && !task.is_temporal()
}
