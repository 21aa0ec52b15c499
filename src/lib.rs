//! PDDL planning toolkit for Pac-Man: export game states, plan pill routes, and play them against ghosts.
//!
//! ```
//! use pacplan::encoding::Encoding;
//! use pacplan::game::{Game, World};
//! use pacplan::planner::{self, Outcome, Settings};
//!
//! let game = Game::new(World::paper(), 0);
//! let export = Encoding::open("corridors")?.export(game.board())?;
//! let planner = planner::open("embedded", &Settings::default())?;
//! let Outcome::Solved(found) = planner.solve(&export.job) else { panic!("no plan") };
//! assert_eq!(export.route(&found.plan)?.tiles.len(), 248);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Solve or validate PDDL, with no game | [`planner::Job`], [`solver::solve`], [`pddl::validate`] |
//! | Write a task in simpler PDDL | [`compile::compile`] |
//! | Write an agent | [`agent::Strategy`], [`agent::Avoidance`] |
//! | Write a planner | [`planner::Planner`] |
//! | Play games and compare them | [`experiment::Play`], [`experiment::Batch`] |
//!
//! The package's `examples/` folder has a program for each of the first three. The library never prints.
#![warn(missing_docs)]

// The command line names the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as pacplan;

pub mod agent;
pub mod cancel;
pub mod check;
// Here, and not in the binary, so that the Python package can hold the commands too.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod compile;
pub mod diagnostic;
pub mod dice;
pub mod encoding;
pub mod experiment;
pub mod files;
pub mod game;
pub mod learning;
pub mod maze;
pub mod pddl;
pub mod planner;
pub mod solver;
mod threat;
pub mod view;
