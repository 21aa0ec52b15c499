//! The ambush: Pac-Man waits beside a power pill until the ghosts have gathered, and then eats it.
//!
//! ```text
//! % % % % %
//! o P   G G      He is safe here, since the pill is one move away.
//! % % % % G
//! ```
//!
//! The longer he has waited, the poorer a hunt he accepts, so that the wait always ends.

use super::hunt::Hunter;
use super::safety::Safety;
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder};

/// Impatience grows from 0 to 1 in this many ticks. At 1 a hunt may take the whole fright.
const PATIENCE: u32 = 400;
/// At this impatience the pill is eaten wherever the ghosts are.
const GIVE_UP: f64 = 2.0;
/// The way to a power pill does not begin with a step that ghosts can cut off within this many ticks.
const SAFE_APPROACH: u32 = 8;

#[derive(Default)]
pub(super) struct Lure {
    /// The ticks since this lure began, if one is under way.
    ticks: Option<u32>,
    finder: PathFinder,
}

impl Lure {
    pub fn is_under_way(&self) -> bool {
        self.ticks.is_some()
    }

    pub fn end(&mut self) {
        self.ticks = None;
    }

    /// The next move of the lure, which begins now if none is under way.
    pub fn propose(
        &mut self,
        board: Board,
        hunter: &mut Hunter,
        safety: &mut Safety,
        dice: &mut Dice,
    ) -> Move {
        let ticks = self.ticks.map_or(0, |ticks| ticks + 1);
        self.ticks = Some(ticks);
        let eats_power_pill = |&step: &Move| board.has_power_pill(board.destination(step));
        let Some(bite) = board.moves().find(eats_power_pill) else {
            return self.approach(board, safety);
        };
        let impatience = f64::from(ticks) / f64::from(patience(board));
        if impatience >= GIVE_UP || hunter.is_ripe(board, bite, impatience, dice) {
            bite
        } else {
            None
        }
    }

    /// The first step to the nearest power pill.
    fn approach(&mut self, board: Board, safety: &mut Safety) -> Move {
        let maze = board.maze;
        let here = board.state.pacman();
        let exits = maze.exits(here);
        let is_risky = |&way: &_| safety.safe_ticks(board, Some(way)) < SAFE_APPROACH;
        let open = exits.preferably_without(exits.iter().filter(is_risky).collect::<Exits>());
        let is_power_pill = |tile| board.has_power_pill(tile);
        let path = self.finder.nearest(maze, here, open, is_power_pill)?;
        maze.direction(here, *path.first()?)
    }
}

/// [`PATIENCE`], or less, so that the power pills share half of the time that the level has left.
fn patience(board: Board) -> u32 {
    let ticks_left = board.tick_limit().saturating_sub(board.state.level_ticks());
    let power_pills = board.power_pills().count().max(1) as u32;
    (ticks_left / (2 * power_pills)).clamp(1, PATIENCE)
}
