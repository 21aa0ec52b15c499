//! PDDL: the reader, the checked model, plans and their validation. Knows nothing of Pac-Man.
//!
//! ```
//! use std::sync::Arc;
//! use pacplan::files::Source;
//! use pacplan::pddl::{Cost, Domain, Plan, Task, validate};
//!
//! let domain = "(define (domain lamp) (:predicates (lit)) (:action switch :effect (lit)))";
//! let domain = Arc::new(Domain::parse(&Source::new("domain", domain))?);
//! let task = Task::parse(&domain, &Source::new("problem", "(define (problem dark) (:goal (lit)))"))?;
//! let plan = Plan::parse(&task, &Source::new("plan", "(switch)"))?;
//! assert_eq!(validate(&task, &plan), Ok(Cost(1.0)));
//! # Ok::<(), pacplan::diagnostic::Diagnostic>(())
//! ```

mod cost;
mod domain;
mod features;
pub(crate) mod model;
mod names;
pub(crate) mod numeric;
mod plan;
mod reader;
pub(crate) mod reads;
mod relation;
mod task;
pub(crate) mod types;
mod uses;
mod validator;

pub use cost::Cost;
pub use domain::Domain;
pub use features::Feature;
pub use model::{ActionId, ObjectId, PredicateId, Step};
pub use plan::{Plan, Timing};
pub use reader::restate::{goal_text, initial_facts, restate};
pub(crate) use reader::{Document, Expr, Items, definition};
pub(crate) use relation::Relation;
pub use task::Task;
pub(crate) use task::Values;
pub(crate) use types::Members;
pub use validator::{Cutoff, PlanFault, Simulation, validate, validate_within};
pub(crate) use validator::{Query, StateSpace};
