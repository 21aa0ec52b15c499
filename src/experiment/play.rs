//! One agent in one game.

use super::record::{Death, Record};
use crate::agent::{Agent, Layer, Recipe, Routing};
use crate::game::{Events, Game, Move, Rules, World};
use crate::maze::Tile;

/// A game that an agent plays, and the tally of it.
pub struct Play {
    game: Game,
    agent: Agent,
    /// The world as the agent is told it is.
    belief: World,
    seed: u64,
    deaths: Vec<Death>,
    cleared_ticks: u64,
}

impl Play {
    /// The game of `seed`, with the agent of a `recipe`.
    pub fn new(world: &World, recipe: &Recipe, seed: u64) -> Self {
        Self::with_agent(world, recipe.build(Game::agent_dice(seed)), seed)
    }

    /// The game of `seed`, with any agent.
    pub fn with_agent(world: &World, agent: Agent, seed: u64) -> Self {
        Self {
            game: Game::new(world.clone(), seed),
            agent,
            belief: world.clone(),
            seed,
            deaths: Vec::new(),
            cleared_ticks: 0,
        }
    }

    /// The game of `seed`, for somebody who gives each move to [`Play::tick_with`].
    pub fn steered(world: &World, seed: u64) -> Self {
        Self::new(
            world,
            &Recipe {
                routing: Routing::Random,
                layer: Layer::None,
            },
            seed,
        )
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
    pub fn believing(self, rules: Rules) -> Self {
        Self {
            belief: self.belief.with_rules(rules),
            ..self
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The agent.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Whether the game has ended, or was interrupted in a planner's call.
    pub fn is_over(&self) -> bool {
        self.game.state().ending().is_some() || self.was_interrupted()
    }

    /// Whether [`stop_all`](crate::planner::stop_all) cut a call short, so that the game does not count.
    pub fn was_interrupted(&self) -> bool {
        self.agent
            .strategy()
            .log()
            .is_some_and(|log| log.interrupted)
    }

    /// Plays one tick with the agent's move.
    pub fn tick(&mut self) -> (Move, Events) {
        let step = self.agent.decide(self.belief.board(self.game.state()));
        (step, self.tick_with(step))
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
        Record::new(
            self.seed,
            self.game.state(),
            &self.deaths,
            self.cleared_ticks,
            self.agent.strategy().log(),
        )
    }
}
