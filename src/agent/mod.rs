//! Players. An agent is a route [`Strategy`], which says where to go for pills, under an
//! [`Avoidance`] layer, which says what to do about ghosts. Any strategy runs under any layer.

mod avoidance;
mod recipe;
mod strategy;

pub use avoidance::{Avoidance, Mode, Network};
pub use recipe::{Layer, Recipe, Routing};
pub use strategy::{Caution, Interruption, Planning, PlanningLog, Reason, Strategy};

use crate::dice::Dice;
use crate::game::{Board, Move};

/// One player of one game.
pub struct Agent {
    strategy: Box<dyn Strategy>,
    avoidance: Box<dyn Avoidance>,
    dice: Dice,
    /// The lives left and the levels cleared at the last decision.
    progress: Option<(u16, u16)>,
}

impl Agent {
    /// An agent with its own random stream, such as [`Game::agent_dice`](crate::game::Game::agent_dice).
    pub fn new(strategy: Box<dyn Strategy>, avoidance: Box<dyn Avoidance>, dice: Dice) -> Self {
        Self {
            strategy,
            avoidance,
            dice,
            progress: None,
        }
    }

    /// Pac-Man's move for this tick.
    pub fn decide(&mut self, board: Board) -> Move {
        let progress = (board.state.lives(), board.state.levels_cleared());
        if let Some((_, levels)) = self
            .progress
            .replace(progress)
            .filter(|&before| before != progress)
        {
            self.strategy.interrupt(if levels == progress.1 {
                Interruption::Death
            } else {
                Interruption::NewLevel
            });
            self.avoidance.reset();
        }
        let step = self
            .avoidance
            .decide(board, &mut *self.strategy, &mut self.dice);
        self.strategy.taken(board, step);
        step
    }

    /// The state of the avoidance layer at the last decision.
    pub fn mode(&self) -> Mode {
        self.avoidance.mode()
    }

    /// The route strategy, which can show its route and its planning.
    pub fn strategy(&self) -> &dyn Strategy {
        &*self.strategy
    }
}
