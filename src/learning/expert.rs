//! An agent for boards that somebody else drives: another engine, or a learner that may not listen.

use crate::agent::{Agent, Recipe};
use crate::cancel;
use crate::diagnostic::Diagnostic;
use crate::game::{Board, Move, State, World};

/// Says what an agent would do on any board.
///
/// An [`Agent`] takes it that each of its moves is made. An expert keeps one, with its plan, while the
/// boards follow from its advice, and starts another when they do not.
pub struct Expert {
    recipe: Recipe,
    seed: u64,
    last: Option<Box<Decision>>,
}

struct Decision {
    agent: Agent,
    world: World,
    state: State,
    step: Move,
}

impl Expert {
    /// If it is always followed, it plays as the agent of `recipe` does in the game of `seed`.
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        Self {
            recipe,
            seed,
            last: None,
        }
    }

    /// The move for `board`. To ask again gives the same one. The error is the agent's failure.
    pub fn advise(&mut self, board: Board) -> Result<Move, Diagnostic> {
        if board.state.ending().is_some() {
            return Ok(None);
        }
        self.last.take_if(|last| last.world != *board.world);
        if let Some(last) = self.last.as_ref().filter(|last| last.state == *board.state) {
            return Ok(last.step);
        }
        let mut agent = match self.last.take() {
            Some(last) if last.leads_to(board.state) => last.agent,
            _ => self.recipe.for_seed(self.seed),
        };
        let step = agent.decide(board);
        if let Some(cause) = agent.failure() {
            return Err(Diagnostic::invalid(format!("the agent failed: {cause}")));
        }
        // A decision that was cut short is not worth keeping.
        if !cancel::is_requested() {
            self.last = Some(Box::new(Decision {
                agent,
                world: board.world.clone(),
                state: board.state.clone(),
                step,
            }));
        }
        Ok(step)
    }
}

impl Decision {
    fn leads_to(&self, now: &State) -> bool {
        let before = &self.state;
        if now.lives() != before.lives() || now.levels_cleared() != before.levels_cleared() {
            // The agent notices a new life or level by itself.
            return now.ticks() == before.ticks() + 1;
        }
        let destination = self.world.board(before).destination(self.step);
        let pills_left = before.pills_left() - u32::from(before.has_pill(destination));
        now.pacman() == destination
            && now.pills_left() == pills_left
            && now.pills().all(|pill| before.has_pill(pill))
    }
}
