//! The `planning` layer: a state machine proposes a move, and look-ahead search vets it.
//!
//! ```text
//! a ghost can be caught? ------------- yes --> Hunt:    the first move of the best chase  --.
//!   | no                                                                                    |
//! is the route's next pill saved? ---- yes --> Lure:    go beside a power pill, and wait  --+--> safety
//!   | no                                                                                    |
//!   '----------------------------------------> Collect: the strategy's move               --'
//! ```
//!
//! [`safety`] gives the proposal and each other move a risk, and the least risk wins. If that is not the
//! proposal, the state is Evade. Start there to see how a move is judged.
//!
//! | File | Answers |
//! |---|---|
//! | [`safety`] | Which move has the least risk? |
//! | [`futures`] | How does the best path after a move fare against sampled ghosts? |
//! | [`lure`] | How does Pac-Man wait for the ghosts? |
//! | [`saving`] | Which pills are saved for later? |
//! | [`hunt`] | Which chase eats most ghosts, and is it time to start one? |
//! | [`beam`] | The beam search under `hunt` |
//!
//! Every search plays the game's own tick on a copy of the state. The ghosts' random moves in it come
//! from the agent's dice, and not from the game's. Budgets count simulated ticks, never time.

mod beam;
mod futures;
mod hunt;
mod lure;
mod safety;
mod saving;

use super::{Avoidance, Mode};
use crate::agent::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::threat;
use hunt::Hunter;
use lure::Lure;
use safety::Safety;
use saving::is_saved;

pub(in crate::agent) struct PlanningAvoidance {
    mode: Mode,
    safety: Safety,
    hunter: Hunter,
    lure: Lure,
}

impl PlanningAvoidance {
    pub const DEFAULT_BUDGET: u32 = 12_000;
    pub const MAX_BUDGET: u32 = 10_000_000;

    /// The `budget` is about how many ticks each search of one decision may simulate.
    pub fn new(budget: u32) -> Self {
        Self {
            mode: Mode::Collect,
            safety: Safety::new(budget),
            hunter: Hunter::new(budget),
            lure: Lure::default(),
        }
    }

    fn propose(
        &mut self,
        board: Board,
        strategy: &mut dyn Strategy,
        dice: &mut Dice,
    ) -> (Mode, Move) {
        if let Some(step) = self.hunter.chase(board, dice) {
            self.lure.end();
            return (Mode::Hunt, step);
        }
        if !self.lure.is_under_way() {
            let caution = Caution {
                fled: threat::ways_toward_near_ghosts(board),
                close: None,
            };
            let step = strategy.advise(board, caution, dice);
            if !is_saved(board, board.destination(step)) {
                return (Mode::Collect, step);
            }
        }
        let step = self
            .lure
            .propose(board, &mut self.hunter, &mut self.safety, dice);
        (Mode::Lure, step)
    }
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
            self.lure.end();
        }
        step
    }

    fn reset(&mut self) {
        self.lure.end();
    }

    fn mode(&self) -> Mode {
        self.mode
    }
}
