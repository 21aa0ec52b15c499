//! The pills that are kept for later, because most of the score is in the ghosts.

use crate::game::Board;
use crate::maze::Tile;

/// Whether the pill on `tile` is saved: a power pill, or the last plain pill, which keeps the level
/// going while there are power pills to use.
pub(super) fn is_saved(board: Board, tile: Tile) -> bool {
    let state = board.state;
    let mut ghosts = state.ghosts().iter();
    let can_hunt = board.world.rules().fright_ticks > 0
        && ghosts.any(|ghost| board.maze.is_reachable(ghost.tile()));
    if !can_hunt || !state.has_pill(tile) || state.pills_left() <= 1 {
        return false;
    }
    let power_pills = board.power_pills().count() as u32;
    let is_last_plain_pill = state.pills_left() == power_pills + 1;
    board.maze.has_power_pill(tile) || is_last_plain_pill
}
