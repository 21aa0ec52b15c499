//! How a move is judged. Each move that Pac-Man has, standing still included, gets a risk:
//!
//! ```text
//! risk = peril       his chance of being caught after it, however well he plays   (expectimax)
//!      + outlook     the mean cost of his best path against sampled ghosts        (futures)
//!      + overruling  for any move but the proposal
//! ```
//!
//! The least risk wins, and the proposal wins a tie. Risk has no unit: only the ratios of the prices here
//! and in [`futures`](super::futures) matter, and they were tuned by playing.
//!
//! The [peril](super::expectimax) keeps him alive, but is 0 for most moves. The outlook tells those apart:
//! it keeps faster ghosts off his heels, and leads back to the route. Overruling costs more if it wastes a
//! saved pill or breaks off a hunt, and more when he is hungry or short of time, so that caution cannot
//! stall him.
//!
//! A proposal with next to no peril is taken at once, unless a faster ghost is near.

use super::agenda::{Agenda, Aim};
use super::expectimax::Expectimax;
use super::futures::Futures;
use super::pace::Pace;
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Direction, Exits, Tile};
use crate::threat;

/// A route shuns a way on which his chance of being caught is this or more.
const SHUNNED: f64 = 0.01;

/// The peril of a move that is sure to get him caught.
const CAUGHT: f64 = 100_000.0;
/// The price of any move but the proposal.
const OVERRULING: i32 = 200;
/// Its further price if it eats a saved pill.
const WASTE: i32 = 600;
/// Its further price for each tick that a collecting Pac-Man has gone without a pill.
const STARVING: i32 = 1;
/// Its further price in a hunt, whose points the outlook does not count.
const HUNTING: i32 = 600;
/// Its further price when time is short.
const HASTE: i32 = 300;

pub(super) struct Safety {
    expectimax: Expectimax,
    futures: Futures,
}

impl Safety {
    pub fn new(budget: u32) -> Self {
        Self {
            expectimax: Expectimax::new(budget),
            futures: Futures::new(budget),
        }
    }

    /// It comes first in each decision.
    pub fn forget(&mut self) {
        self.expectimax.forget();
    }

    /// Whether a step is too likely to get him caught for a route to begin with it.
    pub fn is_dangerous(&mut self, board: Board, way: Direction) -> bool {
        self.expectimax.chance_of_death(board, Some(way), SHUNNED) >= SHUNNED
    }

    /// The ways that a route should not set out by. Faster ghosts get a wide berth, and others only as much
    /// as safety needs. While the `route` that he is on is safe, no other way matters.
    pub fn ways_to_shun(&mut self, board: Board, route: &[Tile]) -> Exits {
        if Pace::of(board) != Pace::NoFaster {
            return threat::ways_toward_near_ghosts(board);
        }
        let here = board.state.pacman();
        let onward = route
            .first()
            .and_then(|&next| board.maze.direction(here, next));
        if onward.is_some_and(|way| !self.is_dangerous(board, way)) {
            return Exits::NONE;
        }
        let exits = board.maze.exits(here).iter();
        exits.filter(|&way| self.is_dangerous(board, way)).collect()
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
        let peril = self.peril(board, proposal, i32::MAX);
        let frightens = board.has_power_pill(board.destination(proposal))
            && board.world.rules().fright_ticks > 0;
        if peril <= OVERRULING && (frightens || !is_pressed(board)) {
            return proposal;
        }
        self.futures.draw(board, aim.goal(), dice);
        let mut best = proposal;
        let mut least_risk = peril + self.futures.expected_cost(board, proposal, i32::MAX);
        for step in board.moves().filter(|&step| step != proposal) {
            let mut risk = overruling(board, step, agenda, aim);
            if risk < least_risk {
                risk += self.peril(board, step, least_risk - risk);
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

    /// Of a peril that reaches `cutoff`, it finds out only that.
    fn peril(&mut self, board: Board, step: Move, cutoff: i32) -> i32 {
        let cutoff = f64::from(cutoff) / CAUGHT;
        (self.expectimax.chance_of_death(board, step, cutoff) * CAUGHT).round() as i32
    }
}

/// Whether a faster ghost is near, which would catch up with him some time after the peril's horizon.
fn is_pressed(board: Board) -> bool {
    let clearance = threat::clearance(board, board.state.pacman());
    Pace::of(board).near().is_some_and(|near| clearance <= near)
}

fn overruling(board: Board, step: Move, agenda: &Agenda, aim: Aim) -> i32 {
    let mut price = OVERRULING;
    if agenda.is_saved(board, board.destination(step)) {
        price += WASTE;
    }
    price += match aim {
        Aim::Pills { hungry_for, .. } => STARVING * hungry_for as i32,
        Aim::Lure => 0,
        Aim::Hunt => HUNTING,
    };
    if !agenda.has_time_for_ghosts() {
        price += HASTE;
    }
    price
}
