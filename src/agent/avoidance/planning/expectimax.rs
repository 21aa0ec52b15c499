//! The chance that a move gets Pac-Man caught, if he plays as well as he can from then on.
//!
//! This is expectimax with the game's own tick. He takes his best move, and each turn of a ghost counts by
//! its probability. So it knows all that the game does: that a power pill saves him, that an eaten ghost
//! comes back, that the last pill ends the level.
//!
//! ```text
//! left ─┬─ 0.9 the ghost follows ─── up ──── 0     He has a getaway.
//!       └─ 0.1 it cuts him off ──┬── up ──── 1     He is caught.
//!                                └── back ── 0.5   So left has a chance of 0.9 x 0 + 0.1 x 0.5.
//! ```
//!
//! The whole tree is far too large. Four things keep the search small:
//!
//! - It stops wherever he has a sure [getaway](super::getaway).
//! - Once a line is unlikely, the ghosts' [turns](super::turns) in it are drawn, and so it branches no more.
//! - A move is dropped as soon as it is worse than another.
//! - A position that comes about twice is searched once.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::getaway::Getaways;
use super::turns::{Line, Turns};
use crate::game::{Board, Move, State};

/// The ticks that it looks ahead. With a ghost on his heels he cannot leave a corridor, so this must be
/// longer than corridors are.
const HORIZON: u32 = 30;
/// A death counts for this much of one a tick sooner, so that a doomed Pac-Man still plays for time.
const DISCOUNT: f64 = 0.97;
/// He may wait, and turn back, only in so many first ticks. Later he would do it at just the moment that
/// suits the drawn turns, which he cannot know.
const WAITING_TICKS: u32 = 2;
const TURNING_TICKS: u32 = 6;
/// In an unlikely line a getaway mostly just says which move to try first, and so many ticks do for that.
const GLANCE: u32 = 10;
/// A line also ends after he has come through this many junctions for each ghost, as he soon has in an open
/// room. Few ghosts cannot close so many.
const JUNCTIONS_PER_GHOST: u32 = 7;
/// What one position takes of a decision's budget, in simulated ticks.
const TICKS_PER_POSITION: u32 = 2;
/// Once the budget is spent, this is taken for the chance that he is caught where his best run ends.
const GUESS: f64 = 0.1;

/// What is known of the chance of being caught from a position.
#[derive(Clone, Copy)]
enum Known {
    Exactly(f64),
    AtLeast(f64),
}

pub(super) struct Expectimax {
    getaways: Getaways,
    /// By the [`key`] of a position.
    known: FxHashMap<u64, Known>,
    /// Boards to copy over, so that the search allocates nothing.
    spare: Vec<State>,
    /// The positions that the search of one move may visit.
    allowance: u32,
    positions_left: u32,
}

impl Expectimax {
    pub fn new(budget: u32) -> Self {
        Self {
            getaways: Getaways::default(),
            known: FxHashMap::default(),
            spare: Vec::new(),
            allowance: budget / TICKS_PER_POSITION,
            positions_left: 0,
        }
    }

    /// Forgets the positions of the last decision.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// The chance of being caught after `step`. Of a chance that reaches `cutoff`, it finds out only that.
    pub fn chance_of_death(&mut self, board: Board, step: Move, cutoff: f64) -> f64 {
        self.positions_left = self.allowance;
        self.after_move(board, step, Line::START, cutoff)
    }

    /// The chance node: the mean over the ghosts' turns in the tick of `step`.
    fn after_move(&mut self, board: Board, step: Move, line: Line, cutoff: f64) -> f64 {
        let mut state = self.spare.pop().unwrap_or_else(|| board.state.clone());
        let mut turns = Turns::default();
        let mut total = 0.0;
        loop {
            let outcome = turns.play(board, step, line, &mut state);
            let is_over = outcome.events.level_cleared || state.ending().is_some();
            if outcome.events.death.is_some() {
                total += outcome.chance * weight(line.ticks);
            } else if !is_over && outcome.line.ticks < HORIZON && outcome.chance > 0.0 {
                let after = board.world.board(&state);
                let room = (cutoff - total) / outcome.chance;
                let chance = self.at_best(after, outcome.line, room);
                total += outcome.chance * chance;
                if chance >= room {
                    // Rounding must not bring a move that was cut off back under the cutoff.
                    total = total.max(cutoff);
                }
            }
            if total >= cutoff || !turns.advance() {
                break;
            }
        }
        self.spare.push(state);
        total
    }

    /// The choice node: the least over Pac-Man's moves.
    fn at_best(&mut self, board: Board, mut line: Line, cutoff: f64) -> f64 {
        let key = key(board, line);
        match self.known.get(&key) {
            Some(&Known::Exactly(chance)) => return chance,
            Some(&Known::AtLeast(chance)) if chance >= cutoff => return chance,
            _ => {}
        }
        let exits = board.maze.exits(board.state.pacman());
        let ahead = exits.ahead(board.state.heading());
        line.junctions += u32::from(ahead.len() > 1);
        if line.junctions > JUNCTIONS_PER_GHOST * board.state.ghosts().len() as u32 {
            return 0.0;
        }
        let mut first = ahead.first();
        // A getaway costs more than several ticks, so inside a corridor he just runs on.
        if ahead.len() > 1 || line.ticks == 1 || self.positions_left == 0 {
            let ticks = if line.is_unlikely() { GLANCE } else { HORIZON };
            let getaway = self
                .getaways
                .longest(board, ticks.min(HORIZON - line.ticks));
            if line.ticks + getaway.ticks == HORIZON {
                self.known.insert(key, Known::Exactly(0.0));
                return 0.0;
            }
            if self.positions_left == 0 {
                return GUESS * weight(line.ticks + getaway.ticks);
            }
            first = getaway.first;
        }
        self.positions_left -= 1;

        let is_allowed = |step: &Move| match *step {
            None => line.ticks < WAITING_TICKS,
            Some(way) => line.ticks < TURNING_TICKS || ahead.contains(way),
        };
        let others = board.moves().filter(|&step| step != first);
        let mut least = cutoff;
        for step in [first].into_iter().chain(others.filter(is_allowed)) {
            least = least.min(self.after_move(board, step, line, least));
            if least == 0.0 {
                break;
            }
        }
        let known = if least < cutoff {
            Known::Exactly(least)
        } else {
            Known::AtLeast(least)
        };
        self.known.insert(key, known);
        least
    }
}

/// What a death counts for after so many `ticks`.
fn weight(ticks: u32) -> f64 {
    // `powi` may round differently on another machine, and games must be the same on all.
    (0..ticks).fold(1.0, |weight, _| weight * DISCOUNT)
}

/// A hash of all that bears on the search from a position. Pills do so only if the level could end.
fn key(board: Board, line: Line) -> u64 {
    let state = board.state;
    let goal_pills = board.goal_pills_left().min(HORIZON - line.ticks + 1);
    let pills = (goal_pills, board.power_pills().count());
    let time = (line.ticks, line.is_unlikely(), state.fright_ticks());
    let mut hash = FxBuildHasher.hash_one((state.pacman(), pills, time));
    for ghost in state.ghosts() {
        let place = (ghost.tile(), ghost.heading(), ghost.is_halfway());
        hash = FxBuildHasher.hash_one((hash, place, ghost.is_frightened(), ghost.nest_ticks()));
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Source;
    use crate::game::{Rules, World};
    use crate::maze::{Direction, Maze};

    /// The chance of death after a first move under Berkeley's rules.
    fn chance(layout: &str, ghosts: &str, step: Move) -> f64 {
        let mut rules = Rules::berkeley();
        rules.set("ghosts", ghosts).unwrap();
        let maze = Maze::parse(&Source::new("test", layout)).unwrap();
        let world = World::new(vec![maze], rules, 1).unwrap();
        let state = State::new(&world);
        Expectimax::new(100_000).chance_of_death(world.board(&state), step, 1.0)
    }

    #[test]
    fn in_a_dead_end_he_dies_as_often_as_the_ghost_turns_his_way() {
        // If the ghost sets out to the right, he follows it to the last pill.
        let layout = "%P G.      %";
        for (ghosts, turns_left) in [("random", 0.5), ("directional", 0.9), ("paper", 0.99)] {
            let going = chance(layout, ghosts, Some(Direction::Right));
            assert!((going - turns_left).abs() < 1e-9, "{ghosts}: {going}");
            let waiting = chance(layout, ghosts, None);
            assert!((waiting - turns_left * DISCOUNT).abs() < 1e-9, "{ghosts}");
        }
    }

    #[test]
    fn a_power_pill_is_a_way_out_unless_the_eaten_ghost_comes_back_in_his_way() {
        let going_left = |layout| chance(layout, "directional", Some(Direction::Left));
        assert!(going_left("% P  . G%") > 0.5);
        assert_eq!(going_left("%oP  . G%"), 0.0);
        assert!(going_left("%oP      G.%") > 0.5);
    }
}
