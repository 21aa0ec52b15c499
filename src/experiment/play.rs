//! One agent in one game.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::record::{Death, Record};
use crate::agent::{Agent, Joystick, Layer, Recipe};
use crate::cancel;
use crate::diagnostic::Diagnostic;
use crate::game::{Events, Game, Move, Rules, World};
use crate::maze::Tile;

/// Some ticks cost less than a look at the clock.
const TICKS_BETWEEN_CANCEL_CHECKS: u64 = 16;

/// A game that an agent plays, and the tally of it.
pub struct Play {
    game: Game,
    agent: Agent,
    /// The world as the agent is told it is.
    belief: World,
    seed: u64,
    deaths: Vec<Death>,
    cleared_ticks: u64,
    /// Why the agent could not play on.
    failure: Option<String>,
}

impl Play {
    /// The game of `seed`, with the agent of a `recipe`.
    pub fn new(world: &World, recipe: &Recipe, seed: u64) -> Self {
        Self::with_agent(world, recipe.for_seed(seed), seed)
    }

    /// The game of `seed`, with any agent.
    pub fn with_agent(world: &World, agent: Agent, seed: u64) -> Self {
        Self::from_game(Game::new(world.clone(), seed), agent, seed)
    }

    /// A game from wherever it stands, such as a saved state. The `seed` is only for the record.
    pub fn from_game(game: Game, agent: Agent, seed: u64) -> Self {
        let state = game.state();
        Self {
            belief: game.world().clone(),
            cleared_ticks: state.ticks().saturating_sub(state.level_ticks().into()),
            game,
            agent,
            seed,
            deaths: Vec::new(),
            failure: None,
        }
    }

    /// The game of `seed`, for somebody who gives each move to [`Play::tick_with`].
    pub fn steered(world: &World, seed: u64) -> Self {
        Self::steered_from(Game::new(world.clone(), seed), seed)
    }

    pub(super) fn steered_from(game: Game, seed: u64) -> Self {
        let stick = Box::new(Joystick::default());
        let agent = Agent::new(stick, Layer::None.build(), Game::agent_dice(seed));
        Self::from_game(game, agent, seed)
    }

    /// The tiles that the agent means to visit next.
    pub fn route(&self) -> &[Tile] {
        // Until its next decision the agent does not know that the maze has changed.
        if self.cleared_ticks == self.game.state().ticks() {
            &[]
        } else {
            self.agent.strategy().route()
        }
    }

    /// Tells the agent of other rules than those that the game follows.
    pub fn believing(self, rules: Rules) -> Result<Self, Diagnostic> {
        Ok(Self {
            belief: self.belief.with_rules(rules)?,
            ..self
        })
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The agent.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Whether the game has ended, its agent has failed, or it was interrupted or [cancelled](cancel).
    pub fn is_over(&self) -> bool {
        let state = self.game.state();
        state.ending().is_some()
            || self.failure.is_some()
            || self.was_interrupted()
            || state.ticks().is_multiple_of(TICKS_BETWEEN_CANCEL_CHECKS) && cancel::is_requested()
    }

    /// Why the agent could not play on, if it could not: it said so, or it panicked. The game then has
    /// no ending, and its score does not count.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Whether a planner's call was cut short from outside, as by Ctrl-C, so that the game does not count.
    pub fn was_interrupted(&self) -> bool {
        self.agent.was_interrupted()
    }

    /// Plays one tick with the agent's move. If the agent [fails](Self::failure), no tick is played.
    pub fn tick(&mut self) -> (Move, Events) {
        match self.decide() {
            Some(step) => (step, self.tick_with(step)),
            None => (None, Events::default()),
        }
    }

    /// The agent's move, unless it has failed. It is never asked again after that.
    fn decide(&mut self) -> Option<Move> {
        if self.failure.is_some() {
            return None;
        }
        let board = self.belief.board(self.game.state());
        let decision = catch_unwind(AssertUnwindSafe(|| self.agent.decide(board)));
        let failure = match decision {
            Ok(step) => match self.agent.failure() {
                None => return Some(step),
                Some(cause) => cause.to_string(),
            },
            Err(panic) => describe_panic(&*panic),
        };
        self.failure = Some(failure);
        None
    }

    /// Plays one tick with a move that the agent had no part in.
    pub fn tick_with(&mut self, step: Move) -> Events {
        let maze = self.game.state().maze_index();
        let events = self.game.tick(step);
        if let Some(tile) = events.death {
            self.deaths.push(Death {
                maze,
                at: self.game.world().mazes()[maze].point(tile),
            });
        }
        if events.level_cleared {
            self.cleared_ticks = self.game.state().ticks();
        }
        events
    }

    /// Plays to the end.
    pub fn finish(mut self) -> Self {
        while !self.is_over() {
            self.tick();
        }
        self
    }

    /// The result so far.
    pub fn record(&self) -> Record {
        let record = Record::new(
            self.seed,
            self.game.state(),
            &self.deaths,
            self.cleared_ticks,
            self.agent.strategy().log(),
        );
        Record {
            failure: self.failure.clone(),
            ..record
        }
    }
}

fn describe_panic(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied());
    format!("the agent panicked: {}", message.unwrap_or("no message"))
}
