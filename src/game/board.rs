//! A state together with its world: what an agent sees, and the questions that it can ask.

use super::world::MazeTables;
use super::{Move, State, World};
use crate::maze::{Maze, Point, Tile};

/// All that an agent may see: the rules, the maze and the state, but no random stream.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    /// The mazes and rules.
    pub world: &'a World,
    /// The maze of this level.
    pub maze: &'a Maze,
    /// Where everything stands.
    pub state: &'a State,
}

impl Board<'_> {
    #[inline]
    pub(super) fn tables(&self) -> &MazeTables {
        &self.world.tables[self.state.maze_index()]
    }

    /// The ticks after which this level ends the game.
    #[inline]
    pub fn tick_limit(&self) -> u32 {
        self.tables().tick_limit
    }

    /// Where a move takes Pac-Man.
    #[inline]
    pub fn destination(&self, step: Move) -> Tile {
        step.map_or(self.state.pacman(), |direction| {
            self.maze.step(self.state.pacman(), direction)
        })
    }

    /// Each open direction, and then standing still.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.maze
            .exits(self.state.pacman())
            .iter()
            .map(Some)
            .chain([None])
    }

    /// The tiles whose pill or power pill is eaten.
    pub fn eaten_pills(&self) -> impl Iterator<Item = Tile> {
        // A word at a time, since `FixedBitSet::difference` would visit every pill of the maze.
        let at_start = self.tables().pills.as_slice().iter();
        let words = at_start.zip(self.state.pills.as_slice());
        let firsts = (0..).step_by(usize::BITS as usize);
        words.zip(firsts).flat_map(|((all, left), first)| {
            let mut eaten = all & !left;
            std::iter::from_fn(move || {
                let bit = eaten.lowest_one()?;
                eaten &= eaten - 1;
                Some(Tile::from_index(first + bit as usize))
            })
        })
    }

    /// The power pills that are left.
    pub fn power_pills(&self) -> impl Iterator<Item = Tile> {
        self.maze
            .power_pills()
            .iter()
            .copied()
            .filter(|&tile| self.state.has_pill(tile))
    }

    /// Whether a power pill is left on `tile`.
    #[inline]
    pub fn has_power_pill(&self, tile: Tile) -> bool {
        self.maze.has_power_pill(tile) && self.state.has_pill(tile)
    }

    /// Whether a pill is left on `tile` that must be eaten to clear the level. Under Berkeley's
    /// rules a power pill need not be.
    #[inline]
    pub fn is_goal_pill(&self, tile: Tile) -> bool {
        self.state.has_pill(tile)
            && (self.world.mechanics.needs_power_pills || !self.maze.has_power_pill(tile))
    }

    /// The pills that must still be eaten to clear the level.
    pub fn goal_pills(&self) -> impl Iterator<Item = Tile> {
        self.state.pills().filter(|&tile| self.is_goal_pill(tile))
    }

    /// How many pills must still be eaten to clear the level.
    pub fn goal_pills_left(&self) -> u32 {
        if self.world.mechanics.needs_power_pills {
            self.state.pills_left()
        } else {
            self.state.pills_left() - self.power_pills().count() as u32
        }
    }

    #[inline]
    pub(super) fn is_cleared(&self) -> bool {
        // Asked in every tick, so the power pills are counted only near the end.
        self.state.pills_left() as usize <= self.maze.power_pills().len()
            && self.goal_pills_left() == 0
    }

    /// The maze with the pills that are left, in the symbols of a layout file, and nobody in it.
    pub(crate) fn pill_rows(&self) -> Vec<String> {
        let mut rows = self.maze.rows().to_vec();
        for tile in self.maze.floor().filter(|&tile| !self.state.has_pill(tile)) {
            let point = self.maze.point(tile);
            let is_tunnel = rows[usize::from(point.y)].as_bytes()[usize::from(point.x)] == b'T';
            if !is_tunnel {
                put(&mut rows, point, " ");
            }
        }
        rows
    }

    /// The board in the symbols of a layout file, with `g` for a frightened ghost.
    pub fn draw(&self) -> Vec<String> {
        let mut rows = self.pill_rows();
        for ghost in self.state.ghosts().iter().filter(|ghost| ghost.is_out()) {
            let symbol = if ghost.is_edible() { "g" } else { "G" };
            put(&mut rows, self.maze.point(ghost.tile()), symbol);
        }
        put(&mut rows, self.maze.point(self.state.pacman()), "P");
        rows
    }
}

/// The symbols of a layout have one byte each.
fn put(rows: &mut [String], point: Point, symbol: &str) {
    let x = usize::from(point.x);
    rows[usize::from(point.y)].replace_range(x..=x, symbol);
}
