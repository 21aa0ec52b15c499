//! The executor's memory of the ghost that Pac-Man fled from. Without it, a new plan leads straight back into that ghost.

use crate::game::Board;
use crate::maze::Exits;

/// A ghost that falls this many moves behind is forgotten.
const SHAKEN_OFF: u32 = 8;

#[derive(Default)]
pub(super) struct Pursuit {
    ghost: Option<usize>,
}

impl Pursuit {
    /// Takes note of a ghost that the layer finds `close`, and gives the ways toward the pursuer if there is one.
    pub fn ways_to_shun(&mut self, board: Board, close: Option<usize>) -> Option<Exits> {
        let (here, index) = (board.state.pacman(), close.or(self.ghost.take())?);
        let ghost = board
            .state
            .ghosts()
            .get(index)
            .filter(|ghost| ghost.is_dangerous())?
            .tile();
        self.ghost = (board.maze.distances().between(here, ghost) <= SHAKEN_OFF).then_some(index);
        self.ghost
            .map(|_| board.maze.ways_toward(here, ghost).collect())
    }
}
