//! How a move is judged. Each move that Pac-Man has, standing still included, gets a risk:
//!
//! ```text
//! risk = worst case     if the ghosts could trap him within 18 ticks, whichever way he runs
//!      + expected case  the mean cost of his best path over 20 ticks, against sampled ghosts
//!      + overruling     for any move but the proposal, and more if it eats a saved pill
//! ```
//!
//! The least risk wins, and the proposal wins a tie. Risk has no unit: only the ratios of the prices here
//! and in [`futures`](super::futures) matter, and they were tuned by playing.
//!
//! The **worst case** is a reachability bound, [`Danger`]. It lets every ghost take every turn at once,
//! so it sees a pincer before it closes:
//!
//! ```text
//! 1 . . + . P . . . . + . 2     Going left, he is at the junction before ghost 1 can be: safe.
//!       .             .         Going right, ghost 2 can be there first, with 1 behind him: not safe.
//! ```
//!
//! The bound alone is too gloomy in a crowd, where no move is safe, and too cheerful about a faster ghost
//! on his heels, which catches him just past the horizon. The **expected case** tells such moves apart.
//!
//! Two proposals are taken with no search: one that eats a power pill, and one that is safe while every
//! ghost is far off.

use super::futures::Futures;
use super::saving::is_saved;
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::threat::{self, Danger};

/// A move is safe if a path leads on from it that no ghost can cut for this many ticks.
const SAFE_TICKS: u32 = 18;
/// A proposal is calm if it is safe for this long, with every ghost [`CALM_CLEARANCE`] moves off.
const CALM_TICKS: u32 = 22;
const CALM_CLEARANCE: u32 = 11;

/// The price of a move that is not safe.
const UNSAFE: i32 = 400;
/// Its further price, for the square of the ticks by which it falls short.
const SHORTFALL: i32 = 2;
/// The price of any move but the proposal.
const OVERRULING: i32 = 100;
/// Its further price if it eats a saved pill.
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

    /// Works out where the ghosts could be. It comes first in each decision.
    pub fn survey(&mut self, board: Board) {
        self.danger.survey(board, CALM_TICKS);
    }

    /// For how many ticks Pac-Man is sure to live after `step`, up to [`CALM_TICKS`].
    pub fn safe_ticks(&mut self, board: Board, step: Move) -> u32 {
        self.danger.lasts(board, board.destination(step), 1)
    }

    /// The move of least risk. While he `is_collecting`, Pac-Man would rather flee toward pills.
    pub fn vet(
        &mut self,
        board: Board,
        proposal: Move,
        is_collecting: bool,
        dice: &mut Dice,
    ) -> Move {
        if self.needs_no_search(board, proposal) {
            return proposal;
        }
        let wanted = board.state.pills().filter(|&pill| !is_saved(board, pill));
        let to_pills = is_collecting.then(|| board.maze.distances_from(wanted));
        self.futures.draw(board, to_pills, dice);

        let mut best = proposal;
        let mut least_risk = i32::MAX;
        let others = board.moves().filter(|&step| step != proposal);
        for step in [proposal].into_iter().chain(others) {
            let known = self.worst_case(board, step) + overruling(board, step, proposal);
            let risk = known + self.futures.expected_cost(board, step, least_risk - known);
            if risk < least_risk {
                best = step;
                least_risk = risk;
            }
        }
        best
    }

    fn needs_no_search(&mut self, board: Board, proposal: Move) -> bool {
        let is_calm = threat::clearance(board, board.state.pacman()) >= CALM_CLEARANCE
            && self.safe_ticks(board, proposal) == CALM_TICKS;
        let frightens = board.has_power_pill(board.destination(proposal))
            && board.world.rules().fright_ticks > 0;
        is_calm || frightens
    }

    fn worst_case(&mut self, board: Board, step: Move) -> i32 {
        match SAFE_TICKS.saturating_sub(self.safe_ticks(board, step)) as i32 {
            0 => 0,
            shortfall => UNSAFE + SHORTFALL * shortfall.pow(2),
        }
    }
}

fn overruling(board: Board, step: Move, proposal: Move) -> i32 {
    if step == proposal {
        0
    } else if is_saved(board, board.destination(step)) {
        OVERRULING + WASTE
    } else {
        OVERRULING
    }
}
