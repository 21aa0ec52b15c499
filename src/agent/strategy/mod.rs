//! Route strategies: where to go for pills.

mod greedy;
mod joystick;
mod lookahead;
mod planner;

pub(super) use greedy::{Greedy, Random, along_corridor};
pub use joystick::Joystick;
pub(super) use lookahead::Lookahead;
pub(super) use planner::Executor;
pub use planner::{Planning, PlanningLog, Reason};

use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, Tile};

/// What the avoidance layer warns of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caution {
    /// The index of a dangerous ghost that is close.
    pub close: Option<usize>,
    /// The ways to keep out of, such as the corridor that Pac-Man has just fled from.
    pub fled: Exits,
}

/// Why Pac-Man is not doing as the strategy advised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// He avoids a ghost.
    Escape,
    /// He chases a frightened ghost.
    Hunt,
    /// He saves a power pill, or draws the ghosts to one.
    Lure,
    /// He has lost a life.
    Death,
    /// A new level has begun.
    NewLevel,
}

/// Says where to go for pills. Only [`Strategy::advise`] has to be written.
pub trait Strategy: Send {
    /// The move that it would make. The avoidance layer asks at most once a tick, and may overrule it.
    fn advise(&mut self, board: Board, caution: Caution, dice: &mut Dice) -> Move;

    /// Is told why Pac-Man leaves the route.
    fn interrupt(&mut self, _cause: Interruption) {}

    /// Is told the move that Pac-Man makes from `board`, whoever chose it.
    fn taken(&mut self, _board: Board, _step: Move) {}

    /// The tiles that it means to visit next.
    fn route(&self) -> &[Tile] {
        &[]
    }

    /// The PDDL action that it is carrying out.
    fn action(&self) -> Option<String> {
        None
    }

    /// What it has asked of a planner. A strategy that keeps a log has one from the start.
    fn log(&self) -> Option<&PlanningLog> {
        None
    }

    /// Why it cannot play on, once it cannot. Its last advice is then not played, and the game is
    /// reported as failed.
    fn failure(&self) -> Option<&str> {
        None
    }
}
