//! A person's strategy: Pac-Man goes where the stick points.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};

/// A stick that one thread pushes while another plays. Its clones are the same stick.
#[derive(Clone, Debug, Default)]
pub struct Joystick(Arc<Mutex<Move>>);

impl Joystick {
    /// Points the stick until it is pushed again. `None` stands still.
    pub fn push(&self, wanted: Move) {
        *self.wanted() = wanted;
    }

    fn wanted(&self) -> MutexGuard<'_, Move> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Strategy for Joystick {
    /// As in the arcade, a turn that is asked for early is taken when it opens.
    fn advise(&mut self, board: Board, _: Caution, _: &mut Dice) -> Move {
        let wanted = (*self.wanted())?;
        if board.maze.exits(board.state.pacman()).contains(wanted) {
            Some(wanted)
        } else {
            board.state.heading()
        }
    }
}
