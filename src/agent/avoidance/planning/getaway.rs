//! A getaway is a run that no ghost can cut, whichever turns they take. [`Danger`] lets every ghost take
//! every turn at once, and depth-first search looks for a run that keeps clear of them all:
//!
//! ```text
//! 1 . . . . + . P . . . . + . 2     Going left, he is at the junction before ghost 1 can be: a getaway.
//!           .             .         Going right, ghost 2 can be there first: none.
//! ```
//!
//! To have none does not mean that he is lost. He may wait or turn back, which a run does not, and he
//! sees each turn that a ghost takes. [Expectimax](super::expectimax) looks into that.

use crate::game::{Board, Move};
use crate::maze::{Direction, Tile};
use crate::threat::Danger;

#[derive(Clone, Copy, Default)]
pub(super) struct Getaway {
    /// For how many ticks it is safe.
    pub ticks: u32,
    pub first: Move,
}

#[derive(Default)]
pub(super) struct Getaways {
    danger: Danger,
    horizon: u32,
    /// Whether a power pill keeps him safe up to the horizon. It does not if eaten ghosts are back by then.
    power_pill_is_enough: bool,
    /// By tile: a bit for each tick in which a run has been there.
    visits: Vec<u64>,
    visited: Vec<Tile>,
}

impl Getaways {
    /// The run that is safe for longest, up to the `horizon`.
    pub fn longest(&mut self, board: Board, horizon: u32) -> Getaway {
        let rules = board.world.rules();
        self.danger.survey_with_prey(board, horizon);
        self.horizon = horizon;
        self.power_pill_is_enough = u32::from(rules.fright_ticks.min(rules.nest_ticks)) > horizon;
        for tile in self.visited.drain(..) {
            self.visits[tile.index()] = 0;
        }
        self.visits.resize(board.maze.tile_count(), 0);
        self.longest_from(board, board.state.pacman(), None, 0)
    }

    /// The best way on for a run that is safely on `tile` in `tick`.
    fn longest_from(&mut self, board: Board, tile: Tile, heading: Move, tick: u32) -> Getaway {
        let mut best = Getaway {
            ticks: tick,
            first: None,
        };
        for way in board.maze.exits(tile).ahead(heading).iter() {
            if best.ticks == self.horizon {
                break;
            }
            let ticks = self.lasts(board, board.maze.step(tile, way), way, tick + 1);
            if ticks > best.ticks {
                let first = Some(way);
                best = Getaway { ticks, first };
            }
        }
        best
    }

    /// The last safe tick of a run that steps on to `tile` in `tick`.
    fn lasts(&mut self, board: Board, tile: Tile, heading: Direction, tick: u32) -> u32 {
        if board.has_power_pill(tile) {
            // If it is not enough the run falls just short, so that expectimax tries this way first.
            return self.horizon - u32::from(!self.power_pill_is_enough);
        }
        let visits = &mut self.visits[tile.index()];
        if *visits >> tick & 1 == 1 || !self.danger.is_safe(tile, tick) {
            return tick - 1;
        }
        *visits |= 1 << tick;
        self.visited.push(tile);
        self.longest_from(board, tile, Some(heading), tick).ticks
    }
}
