//! Two rules about a pursuer, which is the ghost that Pac-Man last found close:
//!
//! 1. Pac-Man keeps out of the ways toward it. Otherwise a new route leads straight back into it. The
//!    strategy is told so, and is overruled if it takes no notice.
//! 2. If a power pill is near, Pac-Man leaves the route for it.

use crate::agent::{Caution, Interruption, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder};

/// A ghost that falls more than this many moves behind is forgotten.
const SHAKEN_OFF: u32 = 8;
/// A power pill is near if it is at most this many moves off.
const POWER_DETOUR: usize = 16;

#[derive(Default)]
pub(super) struct Pursuit {
    /// The index of the pursuer.
    pursuer: Option<usize>,
    finder: PathFinder,
}

impl Pursuit {
    /// The strategy's advice under the two rules.
    pub fn advise(
        &mut self,
        board: Board,
        strategy: &mut dyn Strategy,
        caution: Caution,
        dice: &mut Dice,
    ) -> Move {
        let Some(toward_pursuer) = self.track(board, caution.close) else {
            return strategy.advise(board, caution, dice);
        };
        let here = board.state.pacman();
        let exits = board.maze.exits(here);
        let open = exits
            .preferably_without(caution.fled)
            .preferably_without(toward_pursuer);

        let is_power_pill = |tile| board.has_power_pill(tile);
        let detour = self
            .finder
            .within(board.maze, here, open, POWER_DETOUR, is_power_pill);
        if let Some(first) = detour.as_ref().and_then(|path| path.first())
            && strategy.route().first() != Some(first)
        {
            strategy.interrupt(Interruption::Escape);
            return board.maze.direction(here, *first);
        }
        let fled = exits.without(open);
        let step = strategy.advise(board, Caution { fled, ..caution }, dice);
        let shunned = toward_pursuer.without(open);
        if !step.is_some_and(|way| shunned.contains(way)) {
            return step;
        }
        strategy.interrupt(Interruption::Escape);
        dice.pick(open.iter())
    }

    /// Forgets the pursuer, since the ghosts are back at their starts.
    pub fn reset(&mut self) {
        self.pursuer = None;
    }

    /// Takes note of a ghost that is `close`, and gives the ways toward the pursuer if there is one.
    fn track(&mut self, board: Board, close: Option<usize>) -> Option<Exits> {
        let index = close.or(self.pursuer.take())?;
        let ghost = board.state.ghosts().get(index)?;
        let here = board.state.pacman();
        let moves = board.maze.distances().between(here, ghost.tile());
        if !ghost.is_dangerous() || moves > SHAKEN_OFF {
            return None;
        }
        self.pursuer = Some(index);
        Some(board.maze.ways_toward(here, ghost.tile()).collect())
    }
}
