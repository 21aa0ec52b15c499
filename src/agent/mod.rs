//! Players. An agent is a route [`Strategy`], which says where to go for pills, under an
//! [`Avoidance`] layer, which says what to do about ghosts. Any strategy runs under any layer.

mod attempts;
mod avoidance;
mod factory;
mod recipe;
mod strategy;

pub use attempts::export_solvable;
pub(crate) use attempts::solve_attempts;
pub use avoidance::{Avoidance, Mode, Network};
pub use factory::{Factory, FactoryError};
pub use recipe::{Layer, Recipe, Routing};
pub use strategy::{Caution, Interruption, Joystick, Planning, PlanningLog, Reason, Strategy};

use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::Tile;

/// Who chose a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Chooser {
    /// It is a move of a PDDL plan.
    Plan,
    /// The strategy advised it, and no plan has it. For the planner agent that is a way back to the
    /// plan's route, or A* look-ahead while there is no plan.
    #[default]
    Strategy,
    /// The avoidance layer overruled the strategy, or did not ask it.
    Layer,
}

impl Chooser {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How far a game has got. A change tells the agent that the board was set up anew.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    lives: u16,
    levels_cleared: u16,
}

/// One player of one game.
pub struct Agent {
    strategy: Advisor,
    avoidance: Box<dyn Avoidance>,
    dice: Dice,
    /// As of the last decision.
    progress: Option<Progress>,
    chooser: Chooser,
}

impl Agent {
    /// An agent with its own random stream, such as [`Game::agent_dice`](crate::game::Game::agent_dice).
    pub fn new(strategy: Box<dyn Strategy>, avoidance: Box<dyn Avoidance>, dice: Dice) -> Self {
        Self {
            strategy: Advisor {
                keeps_log: strategy.log().is_some(),
                strategy,
                advice: None,
            },
            avoidance,
            dice,
            progress: None,
            chooser: Chooser::default(),
        }
    }

    /// Pac-Man's move for this tick. It means nothing if the agent then has a [`failure`](Self::failure).
    pub fn decide(&mut self, board: Board) -> Move {
        self.notice_restart(board);
        let step = self
            .avoidance
            .decide(board, &mut self.strategy, &mut self.dice);
        let plan_moves = self.plan_moves();
        self.strategy.taken(board, step);
        self.chooser = if self.strategy.advice.take() != Some(step) {
            Chooser::Layer
        } else if self.plan_moves() > plan_moves {
            Chooser::Plan
        } else {
            Chooser::Strategy
        };
        step
    }

    fn notice_restart(&mut self, board: Board) {
        let now = Progress {
            lives: board.state.lives(),
            levels_cleared: board.state.levels_cleared(),
        };
        let before = self.progress.replace(now).unwrap_or(now);
        if before == now {
            return;
        }
        let cause = if before.levels_cleared == now.levels_cleared {
            Interruption::Death
        } else {
            Interruption::NewLevel
        };
        self.strategy.interrupt(cause);
        self.avoidance.reset();
    }

    /// Whether a call of its planner was cut short.
    pub(crate) fn was_interrupted(&self) -> bool {
        self.strategy.log().is_some_and(|log| log.interrupted)
    }

    fn plan_moves(&self) -> u64 {
        self.strategy.log().map_or(0, |log| log.plan_moves)
    }

    /// Why the strategy or the layer cannot play on, if one of them cannot.
    pub fn failure(&self) -> Option<&str> {
        self.strategy.failure().or_else(|| self.avoidance.failure())
    }

    /// The state of the avoidance layer at the last decision.
    pub fn mode(&self) -> Mode {
        self.avoidance.mode()
    }

    /// Who chose the last move.
    pub fn chooser(&self) -> Chooser {
        self.chooser
    }

    /// The route strategy, which can show its route and its planning.
    pub fn strategy(&self) -> &dyn Strategy {
        &*self.strategy.strategy
    }
}

/// A strategy as the layer sees it, with a note of what it advised in this tick.
struct Advisor {
    strategy: Box<dyn Strategy>,
    advice: Option<Move>,
    /// Asking a strategy for a log that it lacks, three times a tick, would slow the cheap agents down.
    keeps_log: bool,
}

impl Strategy for Advisor {
    fn advise(&mut self, board: Board, caution: Caution, dice: &mut Dice) -> Move {
        let step = self.strategy.advise(board, caution, dice);
        self.advice = Some(step);
        step
    }

    fn interrupt(&mut self, cause: Interruption) {
        self.strategy.interrupt(cause);
    }

    fn taken(&mut self, board: Board, step: Move) {
        self.strategy.taken(board, step);
    }

    fn route(&self) -> &[Tile] {
        self.strategy.route()
    }

    fn action(&self) -> Option<String> {
        self.strategy.action()
    }

    fn log(&self) -> Option<&PlanningLog> {
        self.keeps_log.then(|| self.strategy.log())?
    }

    fn failure(&self) -> Option<&str> {
        self.strategy.failure()
    }
}
