//! The paper's Greedy-Lookahead: the richest corridor, or else A* to the nearest node beside a pill.

use pathfinding::directed::astar::astar;

use super::greedy::{along_corridor, richest};
use super::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, Tile};

#[derive(Default)]
pub(in crate::agent) struct Lookahead {
    /// The tiles of the last A* path that are still to walk.
    path: Vec<Tile>,
    next: usize,
}

impl Lookahead {
    /// The next step of the path, if it is one of `exits`.
    fn along_path(&self, board: Board, exits: Exits) -> Move {
        let next = *self.route().first()?;
        let way = board.maze.direction(board.state.pacman(), next)?;
        exits.contains(way).then_some(way)
    }
}

impl Strategy for Lookahead {
    fn advise(&mut self, board: Board, caution: Caution, dice: &mut Dice) -> Move {
        if let Some(onward) = along_corridor(board) {
            return Some(onward);
        }
        let exits = board
            .maze
            .exits(board.state.pacman())
            .preferably_without(caution.fled);
        if let Some(way) = self
            .along_path(board, exits)
            .or_else(|| richest(board, exits, dice))
        {
            return Some(way);
        }
        self.path = path_to_pills(board, exits).unwrap_or_default();
        self.next = 0;
        self.along_path(board, exits)
            .or_else(|| dice.pick(exits.iter()))
    }

    fn taken(&mut self, board: Board, step: Move) {
        self.next = if self.route().first() == Some(&board.destination(step)) {
            self.next + 1
        } else {
            self.path.len()
        };
    }

    fn route(&self) -> &[Tile] {
        &self.path[self.next..]
    }
}

/// A* over the corridor graph. The path leaves by one of `exits`.
fn path_to_pills(board: Board, exits: Exits) -> Option<Vec<Tile>> {
    let maze = board.maze;
    let start = board.state.pacman();
    let ways = |node| {
        if node == start {
            exits
        } else {
            maze.exits(node)
        }
    };
    let successors = |&node: &Tile| {
        ways(node)
            .iter()
            .map(move |direction| maze.node_ahead(node, direction))
    };
    let is_goal = |&node: &Tile| {
        node != start
            && ways(node).iter().any(|direction| {
                maze.walk(node, direction)
                    .any(|tile| board.is_goal_pill(tile))
            })
    };
    let goals = GoalBox::new(board);
    let (nodes, _) = astar(
        &start,
        successors,
        |&node| goals.distance(board, node),
        is_goal,
    )?;

    let mut tiles = Vec::new();
    for pair in nodes.windows(2) {
        let joining = ways(pair[0])
            .iter()
            .filter(|&direction| maze.node_ahead(pair[0], direction).0 == pair[1]);
        tiles.extend(maze.walk(
            pair[0],
            joining.min_by_key(|&direction| maze.node_ahead(pair[0], direction).1)?,
        ));
    }
    Some(tiles)
}

/// The least and greatest column and row of the nodes beside a pill.
struct GoalBox([(u16, u16); 2]);

impl GoalBox {
    fn new(board: Board) -> Self {
        let mut bounds = [(u16::MAX, 0); 2];
        for (pill, direction) in board
            .goal_pills()
            .flat_map(|pill| board.maze.exits(pill).iter().map(move |way| (pill, way)))
        {
            let node = board.maze.point(board.maze.node_ahead(pill, direction).0);
            for (bound, value) in bounds.iter_mut().zip([node.x, node.y]) {
                *bound = (bound.0.min(value), bound.1.max(value));
            }
            if bounds[0].1 - bounds[0].0 > FAR_APART && bounds[1].1 - bounds[1].0 > FAR_APART {
                return Self([(0, u16::MAX); 2]);
            }
        }
        Self(bounds)
    }

    /// Never more than the moves to a goal, since it allows for a tunnel on each axis.
    fn distance(&self, board: Board, node: Tile) -> u32 {
        let point = board.maze.point(node);
        let axes = self.0.iter().zip([
            (point.x, board.maze.width() as u16),
            (point.y, board.maze.height() as u16),
        ]);
        let gap = |(&(low, high), (value, size)): (&(u16, u16), (u16, u16))| match value {
            _ if value < low => (low - value).min(value + size - high),
            _ if value > high => (value - high).min(low + size - value),
            _ => 0,
        };
        axes.map(gap).map(u32::from).sum()
    }
}

/// A box this large guides the search no better than none, so the rest of the pills need not be read.
const FAR_APART: u16 = 32;
