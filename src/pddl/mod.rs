//! Classical PDDL: the reader, the checked model, plans and their validation. Knows nothing of Pac-Man.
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

mod domain;
mod features;
mod formula;
mod matching;
pub(crate) mod model;
mod names;
mod plan;
mod relation;
mod signature;
mod simulation;
mod state;
mod syntax;
mod task;
mod types;

pub use domain::Domain;
pub use features::Feature;
pub use model::{ActionId, ObjectId, PredicateId};
pub use plan::{Cost, Plan, Step};
pub(crate) use relation::Relation;
pub use simulation::{PlanFault, Simulation, validate};
pub use task::Task;
pub(crate) use types::Members;
