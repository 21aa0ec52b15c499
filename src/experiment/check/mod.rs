//! Checks an encoding: against the game with [`check_domain`], or against another model with a [`Reference`].
//!
//! | File | Job |
//! |---|---|
//! | `boards` | Small boards that exercise walls, ghosts, capsules and timers |
//! | `graph` | Every state that a model can reach on a board, with Pac-Man's moves between them |
//! | `lockstep`, `inclusion` | Whether one such graph has all the walks of another, and the shortest that it lacks |
//! | `reference`, `wording` | The comparison with a reference, and its words for a student |
//! | `plans` | The check against the game |
//! | `verdict` | What either check found |

mod boards;
mod graph;
mod inclusion;
mod lockstep;
mod plans;
mod reference;
mod verdict;
mod wording;

pub use plans::check_domain;
pub use reference::Reference;
pub use verdict::{Disagreement, Finding, Grade, Verdict};
