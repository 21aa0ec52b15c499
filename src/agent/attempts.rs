//! The loop over an encoding's attempts. A template may write several problems for one board, each
//! easier than the last, and the next is tried when a planner finds no plan for one.

use crate::diagnostic::Diagnostic;
use crate::encoding::{Encoding, Export, Request};
use crate::game::Board;
use crate::maze::Exits;
use crate::planner::{self, Outcome, Settings};

/// The work that [`export_solvable`] gives each attempt.
const SHORT_SEARCH: u64 = 10_000_000;

/// Gives each attempt to `solve` in turn, and returns the last one tried with its outcome. Only a search
/// that ends with no plan leads to the next: an easier problem is no cure for a crash or a time limit.
/// The `closed` ways out of Pac-Man's tile are left out of the problem.
pub(crate) fn solve_attempts(
    encoding: &Encoding,
    board: Board,
    closed: Exits,
    mut solve: impl FnMut(&Export) -> Outcome,
) -> Result<(Export, Outcome), Diagnostic> {
    let mut attempt = 0;
    loop {
        let export = encoding.export_for(board, Request { closed, attempt })?;
        let outcome = solve(&export);
        attempt += 1;
        let has_no_plan = matches!(outcome, Outcome::Unsolvable | Outcome::GaveUp);
        if !has_no_plan || attempt == encoding.attempts() {
            return Ok((export, outcome));
        }
    }
}

/// The problem that the planner agent would play from a board: the first of the encoding's attempts that
/// a short search solves, or else the last. An encoding with one attempt is exported with no search.
pub fn export_solvable(encoding: &Encoding, board: Board) -> Result<Export, Diagnostic> {
    if encoding.attempts() == 1 {
        return encoding.export(board);
    }
    let settings = Settings {
        work_limit: Some(SHORT_SEARCH),
        ..Settings::default()
    };
    let planner = planner::open(planner::EMBEDDED, &settings).map_err(Diagnostic::invalid)?;
    let solve = |export: &Export| planner.solve(&export.job);
    let (export, _) = solve_attempts(encoding, board, Exits::NONE, solve)?;
    Ok(export)
}
