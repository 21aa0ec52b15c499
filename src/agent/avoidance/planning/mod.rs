//! A state machine over look-ahead search. Each state proposes a move, which is taken only if it is safe.
//!
//! | State | Proposes |
//! |---|---|
//! | Collect | The strategy's move, up to a power pill |
//! | Lure | To wait beside a power pill, and to eat it once a hunt from there would catch every ghost |
//! | Hunt | The first move of the quickest chase that [`hunt`] finds |
//! | Evade | Nothing: it is the state in which [`safety`] overrules the proposal |

mod beam;
mod futures;
mod hunt;
mod safety;

use super::{Avoidance, Mode};
use crate::agent::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder, Tile};
use crate::threat;
use hunt::Hunter;
use safety::Safety;

/// After this many ticks beside a power pill, a hunt may take the whole fright. After twice as many the pill is eaten anyway.
const PATIENCE: u32 = 400;
/// The way to a power pill does not begin with a step that ghosts can cut off within this many ticks.
const LURE_SURE_TICKS: u32 = 8;

pub(in crate::agent) struct PlanningAvoidance {
    mode: Mode,
    /// For how many ticks Pac-Man has been out to lure the ghosts.
    luring: Option<u32>,
    safety: Safety,
    hunter: Hunter,
    finder: PathFinder,
}

impl PlanningAvoidance {
    pub const DEFAULT_BUDGET: u32 = 12_000;
    pub const MAX_BUDGET: u32 = 10_000_000;

    /// The `budget` is about how many ticks each search of one decision may simulate.
    pub fn new(budget: u32) -> Self {
        Self {
            mode: Mode::Collect,
            luring: None,
            safety: Safety::new(budget),
            hunter: Hunter::new(budget),
            finder: PathFinder::default(),
        }
    }

    fn propose(
        &mut self,
        board: Board,
        strategy: &mut dyn Strategy,
        dice: &mut Dice,
    ) -> (Mode, Move) {
        if let Some(step) = self.hunter.chase(board, dice) {
            self.luring = None;
            return (Mode::Hunt, step);
        }
        if self.luring.is_none() {
            let step = strategy.advise(
                board,
                Caution {
                    fled: threat::ways_toward_near_ghosts(board),
                    close: None,
                },
                dice,
            );
            if !is_saved(board, board.destination(step)) {
                return (Mode::Collect, step);
            }
        }
        let ticks = self.luring.map_or(0, |ticks| ticks + 1);
        self.luring = Some(ticks);
        (Mode::Lure, self.lure(board, ticks, dice))
    }

    fn lure(&mut self, board: Board, ticks: u32, dice: &mut Dice) -> Move {
        let (maze, here) = (board.maze, board.state.pacman());
        // Waiting may use half of the time that the level has left.
        let spare = board.tick_limit().saturating_sub(board.state.level_ticks())
            / (2 * board.power_pills().count().max(1) as u32);
        let impatience = f64::from(ticks) / f64::from(PATIENCE.min(spare).max(1));
        let to_pill = board
            .moves()
            .find(|&step| board.has_power_pill(board.destination(step)));
        match to_pill {
            Some(step)
                if impatience >= 2.0 || self.hunter.is_ripe(board, step, impatience, dice) =>
            {
                step
            }
            Some(_) => None,
            None => {
                let risky = maze
                    .exits(here)
                    .iter()
                    .filter(|&way| self.safety.sure_ticks(board, Some(way)) < LURE_SURE_TICKS);
                let open = maze
                    .exits(here)
                    .preferably_without(risky.collect::<Exits>());
                let path = self
                    .finder
                    .nearest(maze, here, open, |tile| board.has_power_pill(tile));
                maze.direction(here, *path?.first()?)
            }
        }
    }
}

/// Whether the pill on `tile` is kept for later: a power pill, or the last plain pill, which keeps the
/// level going while there are ghosts to eat.
fn is_saved(board: Board, tile: Tile) -> bool {
    let can_hunt = board.world.rules().fright_ticks > 0
        && board
            .state
            .ghosts()
            .iter()
            .any(|ghost| board.maze.is_reachable(ghost.tile()));
    let power_pills = board.power_pills().count() as u32;
    let is_last = board.state.pills_left() == power_pills + 1 && power_pills > 0;
    can_hunt
        && board.state.has_pill(tile)
        && board.state.pills_left() > 1
        && (board.maze.has_power_pill(tile) || is_last)
}

impl Avoidance for PlanningAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        self.safety.survey(board);
        let (mode, proposal) = self.propose(board, strategy, dice);
        let step = self
            .safety
            .vet(board, proposal, mode == Mode::Collect, dice);
        self.mode = if step == proposal { mode } else { Mode::Evade };
        if self.mode != Mode::Collect {
            strategy.interrupt(self.mode.interruption());
        }
        if board.has_power_pill(board.destination(step)) {
            self.luring = None;
        }
        step
    }

    fn reset(&mut self) {
        self.luring = None;
    }

    fn mode(&self) -> Mode {
        self.mode
    }
}
