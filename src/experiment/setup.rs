//! From what a user says of a game to its world.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::game::{GhostController, Rules, World};
use crate::maze::{self, Maze};

/// Who moves the ghosts.
#[derive(Clone, Debug, Default)]
pub enum Ghosts {
    /// As the rules say.
    #[default]
    OfTheRules,
    /// A [`GhostKind`](crate::game::GhostKind), by its name.
    Named(String),
    /// A controller of your own.
    Own(Arc<dyn GhostController>),
}

/// The choices that make a world. The default is the paper's game.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Played in turn. With none, the paper's two.
    pub mazes: Vec<Maze>,
    /// The rules.
    pub rules: Rules,
    /// Who moves the ghosts.
    pub ghosts: Ghosts,
    /// The most levels in a game, if not as many as the rule set has.
    pub levels: Option<u16>,
}

impl Setup {
    /// The world of these choices.
    pub fn world(mut self) -> Result<World, Diagnostic> {
        if self.mazes.is_empty() {
            let shipped = maze::SHIPPED.into_iter().map(Maze::open);
            self.mazes = shipped.collect::<Result<_, _>>()?;
        }
        if let Ghosts::Named(kind) = &self.ghosts {
            self.rules.set("ghosts", kind)?;
        }
        let levels = self.levels.unwrap_or(self.rules.mechanics().levels);
        let world = World::new(self.mazes, self.rules, levels)?;
        Ok(match self.ghosts {
            Ghosts::Own(controller) => world.with_ghosts(controller),
            _ => world,
        })
    }
}
