//! The ghosts' side of [expectimax](super::expectimax): every combination of their turns in one tick.
//!
//! The tick is played once for each combination. They are counted through as on an odometer, with a wheel
//! for each junction that a ghost comes to.

use arrayvec::ArrayVec;

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};
use crate::maze::{Direction, Exits, MAX_GHOSTS};

/// In a line that is less likely than this, turns are drawn and no longer counted through.
const UNLIKELY: f64 = 0.012;
/// So are those of a ghost that is more than this many moves from Pac-Man.
const NEAR: u32 = 40;
/// The same for a frightened ghost, which matters only if he could run into it.
const NEAR_PREY: u32 = 4;
/// The most wheels. Few ticks have so many junctions, and by then the line is unlikely.
const MAX_WHEELS: usize = 8;

/// How the search came to a position.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub ticks: u32,
    /// The junctions that Pac-Man has come to.
    pub junctions: u32,
    /// The probability of the turns on the way that were counted through.
    chance: f64,
    /// Seeds the turns that are drawn. Pac-Man's moves do not change it, so he cannot shop for luck.
    luck: u64,
}

impl Line {
    pub const START: Self = Self {
        ticks: 0,
        junctions: 0,
        chance: 1.0,
        luck: 0,
    };

    pub fn is_unlikely(self) -> bool {
        self.chance < UNLIKELY
    }
}

/// One way in which a tick can go.
pub(super) struct Outcome {
    pub events: Events,
    /// Its probability.
    pub chance: f64,
    /// The line that is longer by it.
    pub line: Line,
}

#[derive(Clone, Copy)]
struct Wheel {
    /// The index of the option to take.
    option: usize,
    options: usize,
}

#[derive(Default)]
pub(super) struct Turns {
    wheels: ArrayVec<Wheel, MAX_WHEELS>,
}

impl Turns {
    /// Plays Pac-Man's `step` and the present combination from a board, into `state`.
    pub fn play(&mut self, board: Board, step: Move, line: Line, state: &mut State) -> Outcome {
        let mut chance = 1.0;
        let mut luck = line.luck;
        let mut junctions = 0;
        let mut choose = |board: Board, ghost: usize, options: Exits, likeliest: Direction| {
            let mut odds = board.turn_odds(ghost, options, likeliest);
            let is_counted = line.chance * chance >= UNLIKELY && is_near(board, ghost);
            if !is_counted || junctions == MAX_WHEELS {
                return draw(odds, seed(line.luck, board, ghost)).unwrap_or(likeliest);
            }
            if junctions == self.wheels.len() {
                let options = options.len();
                self.wheels.push(Wheel { option: 0, options });
            }
            let wheel = self.wheels[junctions];
            junctions += 1;
            if wheel.option > 0 {
                luck = Dice::new(seed(luck, board, ghost) ^ wheel.option as u64).seed();
            }
            let (turn, probability) = odds.nth(wheel.option).unwrap_or((likeliest, 0.0));
            chance *= probability;
            turn
        };
        state.clone_from(board.state);
        let events = state.advance_reviewing(board.world, step, &mut choose);
        let line = Line {
            ticks: line.ticks + 1,
            chance: line.chance * chance,
            luck,
            ..line
        };
        Outcome {
            events,
            chance,
            line,
        }
    }

    /// Goes on to the next combination, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(mut wheel) = self.wheels.pop() {
            wheel.option += 1;
            if wheel.option < wheel.options {
                self.wheels.push(wheel);
                return true;
            }
        }
        false
    }
}

fn is_near(board: Board, index: usize) -> bool {
    let ghost = &board.state.ghosts()[index];
    let distances = board.maze.distances();
    let moves = distances.between(board.state.pacman(), ghost.tile());
    if ghost.is_frightened() {
        moves <= NEAR_PREY
    } else {
        moves <= NEAR
    }
}

/// A seed for one turn of one ghost.
fn seed(luck: u64, board: Board, ghost: usize) -> u64 {
    let turn = board.state.ticks() * MAX_GHOSTS as u64 + ghost as u64;
    luck ^ (turn * Direction::ALL.len() as u64)
}

/// One of some turns, by their probabilities.
fn draw(odds: impl Iterator<Item = (Direction, f64)>, seed: u64) -> Option<Direction> {
    let mut left = Dice::new(seed).fraction();
    for (turn, probability) in odds {
        left -= probability;
        if left < 0.0 {
            return Some(turn);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Source;
    use crate::game::{Rules, World};
    use crate::maze::Maze;

    #[test]
    fn each_outcome_is_as_likely_as_it_is_in_the_game() {
        const TICKS: u32 = 20_000;
        let maze = Maze::parse(&Source::new("room", "P....\n..G..\n.%%%.\n..G..")).unwrap();
        for ghosts in ["random", "directional", "paper"] {
            let mut rules = Rules::berkeley();
            rules.set("ghosts", ghosts).unwrap();
            rules.random_move = 0.3;
            let world = World::new(vec![maze.clone()], rules, 1).unwrap();
            let start = State::new(&world);
            let mut dice = Dice::new(0);
            let play = |_| {
                let mut state = start.clone();
                state.advance(&world, None, Some(&mut dice));
                state
            };
            let played: Vec<State> = (0..TICKS).map(play).collect();

            let mut turns = Turns::default();
            let mut state = start.clone();
            let mut total = 0.0;
            loop {
                let outcome = turns.play(world.board(&start), None, Line::START, &mut state);
                let times = played.iter().filter(|&other| *other == state).count();
                let share = times as f64 / f64::from(TICKS);
                assert!((share - outcome.chance).abs() < 0.015, "{ghosts}");
                total += outcome.chance;
                if !turns.advance() {
                    break;
                }
            }
            assert!((total - 1.0).abs() < 1e-9, "{ghosts}");
        }
    }
}
