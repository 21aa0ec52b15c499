//! The paper's two strategies that look no further than the next node.

use arrayvec::ArrayVec;

use super::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Direction, Exits};

pub(in crate::agent) struct Random;

impl Strategy for Random {
    fn advise(&mut self, board: Board, _: Caution, dice: &mut Dice) -> Move {
        along_corridor(board).or_else(|| dice.pick(board.maze.exits(board.state.pacman()).iter()))
    }
}

pub(in crate::agent) struct Greedy;

impl Strategy for Greedy {
    fn advise(&mut self, board: Board, _: Caution, dice: &mut Dice) -> Move {
        let exits = board.maze.exits(board.state.pacman());
        along_corridor(board)
            .or_else(|| richest(board, exits, dice))
            .or_else(|| dice.pick(exits.iter()))
    }
}

/// The way on, unless there is a decision to make: at a node, or from a standstill.
pub(in crate::agent) fn along_corridor(board: Board) -> Move {
    let here = board.state.pacman();
    if board.maze.is_node(here) {
        return None;
    }
    board.maze.onward(here, board.state.heading()?)
}

/// The one of `exits` with most pills up to the next node, if any has a pill.
pub(super) fn richest(board: Board, exits: Exits, dice: &mut Dice) -> Move {
    let pills = |way| {
        let corridor = board.maze.walk(board.state.pacman(), way);
        corridor.filter(|&tile| board.is_goal_pill(tile)).count()
    };
    let counts: ArrayVec<(Direction, usize), 4> =
        exits.iter().map(|way| (way, pills(way))).collect();
    let most = counts.iter().map(|&(_, count)| count).max()?;
    if most == 0 {
        return None;
    }
    let best = counts.iter().filter(|&&(_, count)| count == most);
    dice.pick(best.map(|&(way, _)| way))
}
