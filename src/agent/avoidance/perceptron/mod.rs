//! A small network that scores each move from what is near, and so weighs all close ghosts at once.

mod features;
mod network;

use std::sync::Arc;

pub use network::Network;

use super::{Avoidance, Mode};
use crate::agent::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use features::Surroundings;

pub(in crate::agent) struct PerceptronAvoidance {
    network: Arc<Network>,
    mode: Mode,
}

impl PerceptronAvoidance {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            mode: Mode::Collect,
        }
    }
}

impl Avoidance for PerceptronAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let advice = strategy.advise(board, Caution::default(), dice);
        self.mode = Mode::Collect;
        let Some(surroundings) = Surroundings::new(board) else {
            return advice;
        };
        let scored = board.moves().map(|step| {
            (
                self.network.score(&surroundings.features(step, advice)),
                step,
            )
        });
        let step = scored
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .and_then(|(_, step)| step);
        if step != advice {
            self.mode = if surroundings.has_prey() {
                Mode::Hunt
            } else {
                Mode::Evade
            };
            strategy.interrupt(self.mode.interruption());
        }
        step
    }

    fn mode(&self) -> Mode {
        self.mode
    }
}
