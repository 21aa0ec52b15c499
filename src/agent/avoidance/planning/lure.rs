//! The ambush: Pac-Man waits beside a power pill until the ghosts have gathered, and then eats it.
//!
//! ```text
//! % % % % %
//! o P   G G      He is safe here, since the pill is one move away.
//! % % % % G
//! ```
//!
//! When to eat is a problem of optimal stopping, and the rule is a falling threshold. At first he asks
//! for a hunt that is worth nearly every ghost. The longer he waits the less he asks, until at the end of
//! his patience he asks for nothing.

use super::agenda::{Agenda, best_hunt};
use super::hunt::Hunter;
use super::safety::Safety;
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Direction, Exits, PathFinder};

/// The share of a perfect hunt that he asks for at first.
const FIRST_ASKED: f64 = 0.95;
/// The most ticks that he waits.
const PATIENCE: u32 = 1000;
/// Where ticks cost points, he spends at most this share of a perfect hunt on waiting.
const WAITING_SHARE: f64 = 0.25;

#[derive(Default)]
pub(super) struct Lure {
    /// The ticks since this lure began, if one is under way.
    ticks: Option<u32>,
    finder: PathFinder,
}

impl Lure {
    pub fn is_under_way(&self) -> bool {
        self.ticks.is_some()
    }

    pub fn end(&mut self) {
        self.ticks = None;
    }

    /// The next move of the lure, which begins now if none is under way.
    pub fn propose(
        &mut self,
        board: Board,
        agenda: &Agenda,
        hunter: &mut Hunter,
        safety: &mut Safety,
        dice: &mut Dice,
    ) -> Move {
        let ticks = self.ticks.map_or(0, |ticks| ticks + 1);
        self.ticks = Some(ticks);
        let eats_power_pill = |&step: &Move| board.has_power_pill(board.destination(step));
        let Some(bite) = board.moves().find(eats_power_pill) else {
            return self.approach(board, agenda, safety);
        };
        let patience_left = 1.0 - f64::from(ticks + 1) / patience(board, agenda);
        let asked = best_hunt(board) as f64 * FIRST_ASKED * patience_left;
        if asked <= 0.0 || hunter.is_worth(board, bite, asked, dice) {
            bite
        } else {
            None
        }
    }

    /// The first step to the nearest power pill.
    fn approach(&mut self, board: Board, agenda: &Agenda, safety: &mut Safety) -> Move {
        let maze = board.maze;
        let here = board.state.pacman();
        let exits = maze.exits(here);
        let is_bad = |&way: &Direction| {
            agenda.is_saved(board, maze.step(here, way)) || safety.is_dangerous(board, way)
        };
        let open = exits.preferably_without(exits.iter().filter(is_bad).collect::<Exits>());
        let is_power_pill = |tile| board.has_power_pill(tile);
        let path = self.finder.nearest(maze, here, open, is_power_pill)?;
        maze.direction(here, *path.first()?)
    }
}

/// The ticks that one lure may take. The power pills that are left share the spare ticks, and their
/// hunts need some too.
fn patience(board: Board, agenda: &Agenda) -> f64 {
    let rules = board.world.rules();
    let share = agenda.spare_ticks() / board.power_pills().count().max(1) as u32;
    let spare = share.saturating_sub(rules.fright_ticks.into());
    // It is infinite if ticks are free.
    let affordable =
        best_hunt(board) as f64 * WAITING_SHARE / rules.mechanics().points.tick.abs() as f64;
    f64::from(spare.min(PATIENCE)).min(affordable)
}
