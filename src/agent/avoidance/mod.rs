//! Avoidance layers: what to do about ghosts.

mod paper;
mod perceptron;
mod planning;
mod pursuit;

pub(super) use paper::PaperAvoidance;
pub use perceptron::Network;
pub(super) use perceptron::PerceptronAvoidance;
pub(super) use planning::PlanningAvoidance;

use super::{Caution, Interruption, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};

/// The state of a layer's state machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    /// Following the route strategy. The paper calls this Normal.
    #[default]
    Collect,
    /// Keeping away from ghosts. The paper calls this Ghost is Close.
    Evade,
    /// Drawing the ghosts to a power pill.
    Lure,
    /// Chasing frightened ghosts. The paper calls this Energised.
    Hunt,
}

impl Mode {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What a strategy is told when Pac-Man leaves its route in this state.
    fn interruption(self) -> Interruption {
        match self {
            Self::Collect | Self::Evade => Interruption::Escape,
            Self::Lure => Interruption::Lure,
            Self::Hunt => Interruption::Hunt,
        }
    }
}

/// Has the last word on each move. Only [`Avoidance::decide`] has to be written.
pub trait Avoidance: Send {
    /// The move to make. A layer that leaves the route tells the strategy why, with [`Strategy::interrupt`].
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move;

    /// Is told that a life or a level has begun.
    fn reset(&mut self) {}

    /// Its state at the last decision.
    fn mode(&self) -> Mode {
        Mode::Collect
    }

    /// Why it cannot play on, once it cannot. Its last move is then not played, and the game is
    /// reported as failed.
    fn failure(&self) -> Option<&str> {
        None
    }
}

/// Does whatever the strategy says.
pub(super) struct NoAvoidance;

impl Avoidance for NoAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        strategy.advise(board, Caution::default(), dice)
    }
}
