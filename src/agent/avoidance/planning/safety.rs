//! How a move is judged. Each move that Pac-Man has, standing still included, gets a risk:
//!
//! ```text
//! risk = worst case     if the ghosts could trap him, however he runs          (minimax)
//!      + expected case  the mean cost of his best path against sampled ghosts  (futures)
//!      + overruling     for any move but the proposal
//! ```
//!
//! The least risk wins, and the proposal wins a tie. Risk has no unit: only the ratios of the prices here
//! and in [`futures`](super::futures) matter, and they were tuned by playing.
//!
//! The [worst case](super::minimax) sees a pincer before it closes. Alone it is too gloomy in a crowd,
//! where no move is safe, and too cheerful about a ghost on his heels, which drives him into a trap just
//! past its horizon. The expected case looks farther, and tells such moves apart. Overruling costs more if
//! it wastes a saved pill or breaks off a hunt, and more when he is hungry or short of time, so that
//! caution cannot stall him.
//!
//! Two proposals are taken with no search: one that eats a power pill, and one that is safe while no
//! [hazard](has_hazard) is near.

use super::agenda::{Agenda, Aim};
use super::futures::Futures;
use super::minimax::{HORIZON, Minimax};
use super::pace::Pace;
use crate::dice::Dice;
use crate::game::{Board, Ghost, Move};
use crate::maze::{Direction, Exits};
use crate::threat;

/// A frightened ghost within this many moves could be eaten in the next tick.
const TOUCHING: u32 = 3;
/// A route shuns a way that is safe for fewer ticks than this.
const SAFE_WAY: u32 = 8;

/// The price of a move that is not safe up to the horizon, besides the square of the ticks that it lacks.
const UNSAFE: i32 = 100;
/// The price of any move but the proposal.
const OVERRULING: i32 = 200;
/// Its further price if it eats a saved pill.
const WASTE: i32 = 600;
/// Its further price for each tick that a collecting Pac-Man has gone without a pill, up to [`STARVED`].
const STARVING: i32 = 1;
const STARVED: u32 = 120;
/// Its further price in a hunt, whose points the expected case does not count.
const HUNTING: i32 = 600;
/// Its further price when time is short.
const HASTE: i32 = 300;

pub(super) struct Safety {
    minimax: Minimax,
    /// What it has said in this decision, for each direction and then for standing still.
    safe_ticks: [Option<u32>; 5],
    futures: Futures,
}

impl Safety {
    pub fn new(budget: u32) -> Self {
        Self {
            minimax: Minimax::new(budget),
            safe_ticks: Default::default(),
            futures: Futures::new(budget),
        }
    }

    /// It comes first in each decision.
    pub fn survey(&mut self, board: Board) {
        self.minimax.survey(board);
        self.safe_ticks = Default::default();
    }

    /// For how many ticks Pac-Man is sure to live after `step`, up to [`HORIZON`].
    pub fn safe_ticks(&mut self, board: Board, step: Move) -> u32 {
        let index = step.map_or(Direction::ALL.len(), |way| way as usize);
        *self.safe_ticks[index].get_or_insert_with(|| self.minimax.safe_ticks(board, step))
    }

    /// The ways that a route should not set out by. Faster ghosts get a wide berth, and others only as much
    /// as safety needs.
    pub fn ways_to_shun(&mut self, board: Board) -> Exits {
        if Pace::of(board) != Pace::NoFaster {
            return threat::ways_toward_near_ghosts(board);
        }
        let exits = board.maze.exits(board.state.pacman());
        let is_unsafe = |&way: &Direction| self.safe_ticks(board, Some(way)) < SAFE_WAY;
        exits.iter().filter(is_unsafe).collect()
    }

    /// The move of least risk. The `aim` is that of the proposal.
    pub fn vet(
        &mut self,
        board: Board,
        proposal: Move,
        agenda: &Agenda,
        aim: Aim,
        dice: &mut Dice,
    ) -> Move {
        if self.needs_no_search(board, proposal) {
            return proposal;
        }
        self.futures.draw(board, aim.goal(), dice);
        let mut best = proposal;
        let mut least_risk = i32::MAX;
        let others = board.moves().filter(|&step| step != proposal);
        for step in [proposal].into_iter().chain(others) {
            let mut risk = self.worst_case(board, step);
            if step != proposal {
                risk += overruling(board, step, agenda, aim);
            }
            if risk < least_risk {
                risk += self.futures.expected_cost(board, step, least_risk - risk);
            }
            if risk < least_risk {
                best = step;
                least_risk = risk;
            }
        }
        best
    }

    fn needs_no_search(&mut self, board: Board, proposal: Move) -> bool {
        let frightens = board.has_power_pill(board.destination(proposal))
            && board.world.rules().fright_ticks > 0;
        frightens || !has_hazard(board) && self.safe_ticks(board, proposal) == HORIZON
    }

    fn worst_case(&mut self, board: Board, step: Move) -> i32 {
        match (HORIZON - self.safe_ticks(board, step)) as i32 {
            0 => 0,
            shortfall => UNSAFE + shortfall.pow(2),
        }
    }
}

/// Whether something is near that the worst case misjudges: a ghost that could be eaten and come back
/// beside Pac-Man, or one that could drive him into a trap. A lone ghost that is no faster cannot do that,
/// and nor can several while a power pill is one move away.
fn has_hazard(board: Board) -> bool {
    let here = board.state.pacman();
    let ghosts = board.state.ghosts();
    let moves_to = |tile| board.maze.distances().between(here, tile);
    let pace = Pace::of(board);
    let away_for = u32::from(board.world.rules().nest_ticks);
    let comes_back_near = |(index, ghost): (usize, &Ghost)| {
        ghost.is_edible()
            && moves_to(ghost.tile()) <= TOUCHING
            && moves_to(board.ghost_home(index)) + away_for <= pace.near()
    };
    let has_refuge = board
        .moves()
        .any(|step| board.has_power_pill(board.destination(step)));
    let can_be_driven = pace != Pace::NoFaster || ghosts.len() > 1 && !has_refuge;
    can_be_driven && threat::clearance(board, here) <= pace.near()
        || ghosts.iter().enumerate().any(comes_back_near)
}

fn overruling(board: Board, step: Move, agenda: &Agenda, aim: Aim) -> i32 {
    let mut price = OVERRULING;
    if agenda.is_saved(board, board.destination(step)) {
        price += WASTE;
    }
    price += match aim {
        Aim::Pills { hungry_for, .. } => STARVING * hungry_for.min(STARVED) as i32,
        Aim::Lure => 0,
        Aim::Hunt => HUNTING,
    };
    if !agenda.has_time_for_ghosts() {
        price += HASTE;
    }
    price
}
