//! Weighs a proposed move against the others by the danger that each leads into.
//!
//! Two views are added up. The bound asks how long a path lasts that no ghost can cut, whichever way they
//! all turn: it sees pincers. Sampled [futures](super::futures) ask how closely the ghosts will press on the
//! best path: they see that a faster ghost on Pac-Man's heels must be shaken off while there is time.

use super::futures::Futures;
use super::is_saved;
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::threat::{self, Danger};

/// A move is sure if a path leads on from it that no ghost can cut for this many ticks.
const SURE_TICKS: u32 = 18;
/// No futures are searched for a proposal that is sure for this long, with every ghost this far off.
const CALM_TICKS: u32 = 22;
const CALM_CLEARANCE: u32 = 11;

// Prices, in the units of risk.
/// A move that is not sure, and more for the square of the ticks that it falls short by.
const UNSURE: i32 = 400;
const SHORT_TICK: i32 = 2;
/// Any move but the proposal.
const OVERRULING: i32 = 100;
/// Eating a pill that was to be saved.
const WASTE: i32 = 600;

pub(super) struct Safety {
    danger: Danger,
    futures: Futures,
}

impl Safety {
    pub fn new(budget: u32) -> Self {
        Self {
            danger: Danger::default(),
            futures: Futures::new(budget),
        }
    }

    pub fn survey(&mut self, board: Board) {
        self.danger.survey(board, CALM_TICKS);
    }

    /// For how many ticks Pac-Man is sure to live after `step`, as far as the survey goes.
    pub fn sure_ticks(&mut self, board: Board, step: Move) -> u32 {
        self.danger.lasts(board, board.destination(step), 1)
    }

    /// The `proposal`, unless another move is much safer. While he `is_collecting`, Pac-Man flees toward pills.
    pub fn vet(
        &mut self,
        board: Board,
        proposal: Move,
        is_collecting: bool,
        dice: &mut Dice,
    ) -> Move {
        let is_calm = threat::clearance(board, board.state.pacman()) >= CALM_CLEARANCE
            && self.sure_ticks(board, proposal) == CALM_TICKS;
        if is_calm
            || board.has_power_pill(board.destination(proposal))
                && board.world.rules().fright_ticks > 0
        {
            return proposal;
        }
        let wanted = board.state.pills().filter(|&pill| !is_saved(board, pill));
        self.futures.draw(
            board,
            if is_collecting {
                board.maze.distances_from(wanted)
            } else {
                Vec::new()
            },
            dice,
        );
        let mut best = (i32::MAX, proposal);
        for step in [proposal]
            .into_iter()
            .chain(board.moves().filter(|&step| step != proposal))
        {
            let short = SURE_TICKS.saturating_sub(self.sure_ticks(board, step)) as i32;
            let mut risk = short.min(1) * UNSURE + short * short * SHORT_TICK;
            if step != proposal {
                risk += OVERRULING
                    + if is_saved(board, board.destination(step)) {
                        WASTE
                    } else {
                        0
                    };
            }
            risk += self.futures.risk(board, step, best.0 - risk);
            best = if risk < best.0 { (risk, step) } else { best };
        }
        best.1
    }
}
