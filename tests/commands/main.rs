//! The real program, run as users run it.

mod architecture;
mod berkeley;
mod check;
mod check_domain;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod corpus;
mod docs;
mod generate;
mod marking;
mod models;
#[path = "../mutation/mod.rs"]
mod mutation;
mod outputs;
mod page;
mod play;
mod real_planners;
mod replays;
mod result_files;
mod stored_formats;
mod stress;
mod terminal;
#[path = "../val/mod.rs"]
mod val;

/// A maze with one ghost that every planner can solve.
const SMALL_MAZE: &str = "%%%%%%%%%\n%P..%..o%\n%.%...%.%\n%.%%%.%.%\n%      G%\n%%%%%%%%%\n";
