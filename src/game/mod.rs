//! The game: rules, state, ghosts and one tick.
//!
//! A [`World`] is what never changes and a [`State`] is the board. Agents see both. Only a [`Game`]
//! holds the ghosts' random stream, and no agent is given one.
//!
//! There is one tick for every rule set. [`Mechanics`] tells it how the game scores, ends and moves,
//! [`Rules`] gives the numbers, and a [`GhostController`] picks the ghosts' ways.

mod board;
mod controller;
mod ghost;
mod mechanics;
mod personality;
mod rules;
mod saved;
mod snapshot;
mod state;
mod tick;
mod world;

pub use board::Board;
pub use controller::{GhostController, GhostKind};
pub use ghost::Ghost;
pub(crate) use ghost::{HALF_STEP, WHOLE_STEP};
pub use mechanics::{GHOST_POINTS, Mechanics, PILL_POINTS, POWER_PILL_POINTS, Points, RuleSet};
pub use personality::Personality;
pub(crate) use personality::close_axis;
pub use rules::{Rules, ThreatShape};
pub use snapshot::{GhostSnapshot, Snapshot};
pub use state::{Ending, State};
pub use tick::Events;
pub use world::World;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::maze::Direction;

/// What Pac-Man does in a tick. `None` stands still, as does a step into a wall.
pub type Move = Option<Direction>;

/// So many seeds in a row give the agent different streams.
const AGENT_STREAMS: u64 = 1 << 20;

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "saved::SavedGame", try_from = "saved::SavedGame")]
pub struct Game {
    world: World,
    state: State,
    ghost_dice: Dice,
    turns: GhostTurns,
}

/// A user's controller cannot be stored, and may not answer alike twice. So a recording keeps the
/// turns that it chose, and plays them back as a script.
#[derive(Clone, Debug, Default, PartialEq)]
struct GhostTurns {
    last: Vec<Direction>,
    script: VecDeque<Direction>,
}

impl Game {
    /// The start of the game of `seed`.
    pub fn new(world: World, seed: u64) -> Self {
        let state = State::new(&world);
        Self::from_state(world, state, seed)
    }

    /// A game that goes on from a `state` of the `world`, with the ghosts' luck of `seed`.
    pub fn from_state(world: World, state: State, seed: u64) -> Self {
        Self {
            state,
            world,
            turns: GhostTurns::default(),
            ghost_dice: streams(seed).0,
        }
    }

    /// The random stream that the agent gets in the game of `seed`. It depends on the seed's lowest 20 bits
    /// alone, so it does not give away a seed whose other bits are secret.
    pub fn agent_dice(seed: u64) -> Dice {
        streams(seed % AGENT_STREAMS).1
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
        let Self {
            world,
            state,
            ghost_dice,
            turns,
        } = self;
        turns.last.clear();
        if world.own_ghosts().is_none() && turns.script.is_empty() {
            return state.advance(world, step, Some(ghost_dice));
        }
        state.advance_noting(world, step, ghost_dice, &mut turns.script, &mut turns.last)
    }

    /// The turns that a user's controller, or a script of them, gave the ghosts in the last tick.
    pub(crate) fn own_ghost_turns(&self) -> &[Direction] {
        &self.turns.last
    }

    /// Has the ghosts take these `turns` at their next junctions, so that no controller is asked.
    pub(crate) fn script_ghosts(&mut self, turns: impl IntoIterator<Item = Direction>) {
        self.turns.script.extend(turns);
    }

    /// The same game with the rules' ghosts in place of a user's, as it can be stored.
    pub(crate) fn without_own_ghosts(&self) -> Self {
        Self {
            world: self.world.without_own_ghosts(),
            turns: GhostTurns::default(),
            ..self.clone()
        }
    }

    /// Plays one tick in which the caller steers the ghosts: the ghost at each index makes that move of
    /// `ghost_moves`. `None` leaves a ghost to its controller, as does a second step in the same tick.
    ///
    /// A move that the ghost may not make is an error, and the game then stays as it was.
    pub fn tick_steering(
        &mut self,
        step: Move,
        ghost_moves: &[Move],
    ) -> Result<Events, Diagnostic> {
        let mut state = self.state.clone();
        let mut dice = self.ghost_dice.clone();
        let events = state.advance_steering(&self.world, step, ghost_moves, &mut dice)?;
        self.state = state;
        self.ghost_dice = dice;
        Ok(events)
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
