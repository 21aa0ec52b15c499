//! The planner agent's strategy. Each file imports only from those above it.
//!
//! | File | Job |
//! |---|---|
//! | [`log`] | Counts what was asked of the planner, and why |
//! | [`planning`] | The settings: a planner, an encoding, and when plans arrive |
//! | [`replan`] | One replan: from a board, through PDDL and the planner, to a route |
//! | [`dispatcher`] | Starts replans, hands over their routes when they are due, and rests a planner that fails |
//! | [`course`] | What is left to walk of one route, and the way back to it |
//! | [`executor`] | The [`Strategy`](super::Strategy): follows a course, and says when a new one is needed |

mod course;
mod dispatcher;
mod executor;
mod log;
mod planning;
mod replan;

pub(in crate::agent) use executor::Executor;
pub use log::{PlanningLog, Reason};
pub use planning::Planning;
