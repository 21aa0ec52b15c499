//! The real program, run as users run it.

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

use std::time::{Duration, Instant};

/// A maze with one ghost that every planner can solve.
const SMALL_MAZE: &str = "%%%%%%%%%\n%P..%..o%\n%.%...%.%\n%.%%%.%.%\n%      G%\n%%%%%%%%%\n";

/// Polls until something `holds`, for far longer than it should take.
fn soon(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(60);
    while Instant::now() < deadline {
        if holds() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    false
}
