//! How near the ghosts are, and where they could be. Encodings and agents both reason with this.

mod danger;
#[cfg(test)]
mod tests;
mod trails;

pub(crate) use danger::Danger;

use crate::game::{Board, Ghost};
use crate::maze::{Exits, Tile};

/// Routes go round a ghost within this many moves.
const NEAR: u32 = 8;

/// The moves from `tile` to the nearest ghost, plus the ticks for which that ghost is still harmless.
#[inline]
pub(crate) fn clearance(board: Board, tile: Tile) -> u32 {
    let distances = board.maze.distances();
    let fright_ticks = board.state.fright_ticks();
    let moves = |ghost: &Ghost| {
        let fright = if ghost.is_frightened() {
            fright_ticks
        } else {
            0
        };
        let harmless_for = ghost.nest_ticks().max(fright);
        distances.between(tile, ghost.tile()) + u32::from(harmless_for)
    };
    let ghosts = board.state.ghosts().iter();
    ghosts.map(moves).min().unwrap_or(u32::MAX)
}

/// Pac-Man's steps toward a dangerous ghost that is near.
pub(crate) fn ways_toward_near_ghosts(board: Board) -> Exits {
    let here = board.state.pacman();
    let distances = board.maze.distances();
    let is_near =
        |ghost: &&Ghost| ghost.is_dangerous() && distances.between(here, ghost.tile()) <= NEAR;
    let near = board.state.ghosts().iter().filter(is_near);
    near.flat_map(|ghost| board.maze.ways_toward(here, ghost.tile()))
        .collect()
}
