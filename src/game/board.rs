//! A state together with its world: what an agent sees, and the questions that it can ask.

use super::world::MazeTables;
use super::{Move, State, World};
use crate::maze::{Maze, Tile};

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
        rows_of(&self.lines_with("\n", []))
    }

    /// The board in the symbols of a layout file, with `g` for a frightened ghost.
    pub fn draw(&self) -> Vec<String> {
        rows_of(&self.draw_lines("\n"))
    }

    /// The rows of [`Self::draw`] in one text, with `opening` before each.
    pub(crate) fn draw_lines(&self, opening: &str) -> String {
        let ghosts = self.state.ghosts().iter().filter(|ghost| ghost.is_out());
        let ghosts =
            ghosts.map(|ghost| (ghost.tile(), if ghost.is_edible() { b'g' } else { b'G' }));
        self.lines_with(opening, ghosts.chain([(self.state.pacman(), b'P')]))
    }

    /// The maze with the pills that are left and some `marks`, with `opening` before each row.
    fn lines_with(&self, opening: &str, marks: impl IntoIterator<Item = (Tile, u8)>) -> String {
        let rows = self.maze.rows();
        let mut text = Vec::with_capacity(rows.len() * (opening.len() + self.maze.width()));
        let mut starts = Vec::with_capacity(rows.len());
        for row in rows {
            text.extend(opening.as_bytes());
            starts.push(text.len());
            text.extend(row.as_bytes());
        }
        let place = |tile| {
            let point = self.maze.point(tile);
            starts[usize::from(point.y)] + usize::from(point.x)
        };
        for tile in self.maze.floor() {
            let symbol = &mut text[place(tile)];
            let stays = self.state.has_pill(tile) | (*symbol == b'T');
            *symbol = if stays { *symbol } else { b' ' };
        }
        for (tile, symbol) in marks {
            text[place(tile)] = symbol;
        }
        String::from_utf8(text).expect("the symbols of a layout have one byte each")
    }
}

/// The rows of a text in which each begins with a line break.
fn rows_of(text: &str) -> Vec<String> {
    text.split('\n').skip(1).map(String::from).collect()
}
