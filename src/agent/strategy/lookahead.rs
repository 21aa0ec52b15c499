//! The paper's Greedy-Lookahead: the richest corridor, or else A* to the nearest node beside a pill.

use pathfinding::directed::astar::astar;

use super::greedy::{along_corridor, richest};
use super::{Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, Tile};

/// A box of goals that is this large guides the search no better than none.
const FAR_APART: u16 = 32;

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
        let (from, to) = (pair[0], pair[1]);
        // Two corridors may join the same nodes.
        let joining = ways(from)
            .iter()
            .filter(|&way| maze.node_ahead(from, way).0 == to);
        let shortest = joining.min_by_key(|&way| maze.node_ahead(from, way).1)?;
        tiles.extend(maze.walk(from, shortest));
    }
    Some(tiles)
}

/// The heuristic of A*: the box around the nodes beside a pill.
struct GoalBox {
    columns: Bounds,
    rows: Bounds,
}

impl GoalBox {
    fn new(board: Board) -> Self {
        let maze = board.maze;
        let mut columns = Bounds::EMPTY;
        let mut rows = Bounds::EMPTY;
        for pill in board.goal_pills() {
            for way in maze.exits(pill).iter() {
                let node = maze.point(maze.node_ahead(pill, way).0);
                columns.include(node.x);
                rows.include(node.y);
            }
            if columns.is_wide() && rows.is_wide() {
                columns = Bounds::ALL;
                rows = Bounds::ALL;
                break;
            }
        }
        Self { columns, rows }
    }

    /// Never more than the moves to a goal.
    fn distance(&self, board: Board, node: Tile) -> u32 {
        let point = board.maze.point(node);
        let across = self.columns.gap(point.x, board.maze.width() as u16);
        let down = self.rows.gap(point.y, board.maze.height() as u16);
        u32::from(across) + u32::from(down)
    }
}

/// The least and the greatest place on one axis.
struct Bounds {
    low: u16,
    high: u16,
}

impl Bounds {
    const EMPTY: Self = Self {
        low: u16::MAX,
        high: 0,
    };
    const ALL: Self = Self {
        low: 0,
        high: u16::MAX,
    };

    fn include(&mut self, place: u16) {
        self.low = self.low.min(place);
        self.high = self.high.max(place);
    }

    fn is_wide(&self) -> bool {
        self.high.saturating_sub(self.low) > FAR_APART
    }

    /// How far a `place` is outside, on an axis whose ends a tunnel may join.
    fn gap(&self, place: u16, size: u16) -> u16 {
        if place < self.low {
            (self.low - place).min(place + size - self.high)
        } else if place > self.high {
            (place - self.high).min(self.low + size - place)
        } else {
            0
        }
    }
}
