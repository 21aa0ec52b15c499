//! Makes a replay of a game while it is played.

use super::routes::{RouteChange, letter};
use super::{CHECK_TICKS, Frame, Replay, check};
use crate::agent::Mode;
use crate::experiment::Decision;
use crate::game::{Game, Move, World};
use crate::maze::Tile;

/// Writes down a game as it is played.
pub struct Recorder {
    replay: Replay,
    frame: Frame,
}

impl Recorder {
    /// Starts at the first tick of the game of `seed`.
    pub fn new(world: &World, seed: u64, agent: &str, avoid: &str) -> Self {
        Self::from_game(Game::new(world.clone(), seed), seed, agent, avoid)
    }

    /// Starts wherever a `game` stands, such as at a saved state.
    pub fn from_game(game: Game, seed: u64, agent: &str, avoid: &str) -> Self {
        let start = game.without_own_ghosts();
        let is_from_seed = start == Game::new(start.world().clone(), seed);
        let replay = Replay {
            agent: agent.into(),
            avoid: avoid.into(),
            seed,
            score: 0,
            moves: String::new(),
            modes: String::new(),
            routes: Vec::new(),
            checks: Vec::new(),
            world: start.world().clone(),
            start: (!is_from_seed).then_some(start),
            ghost_turns: String::new(),
        };
        Self {
            frame: Frame::new(game),
            replay,
        }
    }

    /// Adds a tick: its move, and the agent's state and route after it.
    pub fn push(&mut self, step: Move, mode: Mode, route: &[Tile]) {
        let Self { replay, frame } = self;
        frame.tick(step);
        replay.moves.push(letter(step));
        let turns = frame.game.own_ghost_turns().iter();
        replay
            .ghost_turns
            .extend(turns.map(|&turn| letter(Some(turn))));
        replay.modes.push_str(&mode.name()[..1]);
        if frame.route != route {
            let maze = frame.game.board().maze;
            let change = RouteChange::new(replay.ticks(), maze, &frame.route, route);
            replay.routes.push(change);
            frame.route = route.to_vec();
        }
        if replay.moves.len() % CHECK_TICKS == 0 {
            replay.checks.push(check(&frame.game));
        }
    }

    /// Adds the tick of a decision. Unlike [`Recorder::push`], this never asks a user's own ghosts again.
    pub fn push_decision(&mut self, decision: &Decision) {
        self.frame
            .game
            .script_ghosts(decision.ghost_turns.iter().copied());
        self.push(decision.step, decision.mode, &decision.route);
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay {
            score: self.frame.game.state().score(),
            ..self.replay.clone()
        };
        replay.checks.push(check(&self.frame.game));
        replay
    }
}
