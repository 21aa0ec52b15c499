//! Reads PDDL in two steps: `tokens` and `syntax` find the brackets and words, and the other files check what they mean.
//!
//! `domain`, `problem` and `plan` each read one kind of file, and give [`Domain`](super::Domain),
//! [`Task`](super::Task) and [`Plan`](super::Plan) their `parse`.

mod action;
mod costs;
mod definition;
mod domain;
mod effect;
mod expression;
mod formula;
mod init;
mod plan;
mod problem;
pub(super) mod restate;
mod rules;
mod screen;
mod symbols;
mod syntax;
mod tokens;
mod types;

pub(crate) use definition::definition;
pub(crate) use syntax::{Document, Expr, Items};
