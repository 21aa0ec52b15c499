//! The game: rules, state, ghosts and one tick.
//!
//! A [`World`] is what never changes and a [`State`] is the board. Agents see both. Only a [`Game`]
//! holds the ghosts' random stream, and no agent is given one.

mod danger;
mod ghost;
mod rules;
mod saved;
mod state;
mod tick;
mod world;

pub(crate) use danger::Danger;
pub(crate) use ghost::close_axis;
pub use ghost::{Ghost, Personality};
pub use rules::{Rules, ThreatShape};
pub use state::{Ending, State};
pub use tick::{Events, GHOST_POINTS, PILL_POINTS, POWER_PILL_POINTS};
pub use world::{Board, World};

use crate::dice::Dice;
use crate::maze::Direction;

/// What Pac-Man does in a tick. `None` stands still, as does a step into a wall.
pub type Move = Option<Direction>;

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    world: World,
    state: State,
    ghost_dice: Dice,
}

impl Game {
    /// The start of the game of `seed`.
    pub fn new(world: World, seed: u64) -> Self {
        Self {
            state: State::new(&world),
            world,
            ghost_dice: streams(seed).0,
        }
    }

    /// The random stream that the agent gets in the game of `seed`.
    pub fn agent_dice(seed: u64) -> Dice {
        streams(seed).1
    }

    /// The mazes and rules.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The board.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// All that an agent may see.
    pub fn board(&self) -> Board<'_> {
        self.world.board(&self.state)
    }

    /// Plays one tick. A game that has ended stays as it is.
    pub fn tick(&mut self, step: Move) -> Events {
        self.state
            .advance(&self.world, step, Some(&mut self.ghost_dice))
    }

    /// The same board, with other luck for the ghosts from here on.
    pub fn reseeded(&self, seed: u64) -> Self {
        Self {
            ghost_dice: streams(seed).0,
            ..self.clone()
        }
    }
}

/// Ghosts draw from their own stream: a change of agent must not shift the numbers they get.
fn streams(seed: u64) -> (Dice, Dice) {
    let mut root = Dice::new(seed);
    (root.split(), root.split())
}
