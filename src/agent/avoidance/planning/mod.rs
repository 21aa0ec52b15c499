//! The `planning` layer: a state machine proposes a move, and look-ahead search vets it.
//!
//! ```text
//! can a ghost be caught? --------- yes --> Hunt:    the first move of the best chase  --.
//!   | no                                                                                |
//! is a power pill due? ----------- yes --> Lure:    go beside it, and wait for ghosts --+--> safety
//!   | no                                                                                |
//!   '------------------------------------> Collect: the strategy's move               --'
//! ```
//!
//! [`safety`] gives the proposal and each other move a risk, and the least risk wins. If that is not the
//! proposal, the state is Evade. Start there to see how a move is judged.
//!
//! | File | Answers |
//! |---|---|
//! | [`safety`] | Which move has the least risk? |
//! | [`expectimax`] | How likely is a move to get Pac-Man caught? |
//! | [`turns`] | In which ways can the ghosts turn in a tick, and how likely is each? |
//! | [`getaway`] | Has he a run that no ghost can cut? |
//! | [`futures`] | How does the best path after a move fare against sampled ghosts? |
//! | [`agenda`] | Is there time for ghosts, which pills are saved for later, and when is a power pill due? |
//! | [`lure`] | How does Pac-Man wait for the ghosts? |
//! | [`hunt`] | Which chase eats most ghosts, and what would one from here be worth? |
//! | [`beam`] | The beam search under `hunt` |
//! | [`pace`] | How wide a berth do ghosts of this speed need? |
//! | [`speedometer`] | Are the ghosts as fast as the rules say? |
//!
//! Sampled searches play the game's own tick on a copy of the state. The ghosts' random moves in them
//! come from the agent's dice, and not from the game's. Budgets count simulated ticks, never time.

mod agenda;
mod beam;
mod expectimax;
mod futures;
mod getaway;
mod hunt;
mod lure;
mod pace;
mod safety;
mod speedometer;
mod turns;

use super::{Avoidance, Mode};
use crate::agent::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use agenda::{Agenda, Aim};
use hunt::Hunter;
use lure::Lure;
use safety::Safety;
use speedometer::Speedometer;

pub(in crate::agent) struct PlanningAvoidance {
    mode: Mode,
    speedometer: Speedometer,
    agenda: Agenda,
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
            speedometer: Speedometer::default(),
            agenda: Agenda::default(),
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
    ) -> (Aim, Move) {
        if !self.agenda.has_time_for_ghosts() {
            self.lure.end();
        } else if !self.agenda.puts_pills_first(board)
            && let Some(step) = self.hunter.chase(board, dice)
        {
            self.lure.end();
            return (Aim::Hunt, step);
        }
        if !self.lure.is_under_way() {
            let caution = Caution {
                fled: self.safety.ways_to_shun(board, strategy.route()),
                close: None,
            };
            let step = strategy.advise(board, caution, dice);
            self.agenda.note_route(board, strategy.route());
            if !self.agenda.is_power_pill_due(board, step, strategy.route()) {
                return (self.agenda.aim_for_pills(board, strategy.route()), step);
            }
        }
        let Self {
            agenda,
            safety,
            hunter,
            lure,
            ..
        } = self;
        (Aim::Lure, lure.propose(board, agenda, hunter, safety, dice))
    }
}

impl Avoidance for PlanningAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let measured = self.speedometer.observe(board);
        let world = measured.as_ref().unwrap_or(board.world);
        let board = world.board(board.state);
        self.agenda.update(board);
        self.safety.forget();

        let (aim, proposal) = self.propose(board, strategy, dice);
        let step = self.safety.vet(board, proposal, &self.agenda, aim, dice);
        self.mode = if step == proposal {
            aim.mode()
        } else {
            Mode::Evade
        };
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
        self.agenda = Agenda::default();
        self.speedometer.forget_board();
    }

    fn mode(&self) -> Mode {
        self.mode
    }
}
