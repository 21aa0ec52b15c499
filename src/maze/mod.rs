//! Mazes: layout files, tiles, the corridor graph, distances and a generator.

mod corridors;
mod direction;
mod distances;
mod generate;
mod grid;
mod layout;
mod paths;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use corridors::Corridor;
pub use direction::{Direction, Exits};
pub(crate) use distances::Distances;
pub use generate::generate;
pub(crate) use paths::PathFinder;

use crate::diagnostic::Diagnostic;
use crate::files::Source;
use grid::Indents;

/// The most tiles that a maze may have on a side.
pub const MAX_SIDE: usize = 512;
/// The most ghosts that a maze may have.
pub const MAX_GHOSTS: usize = 16;

/// The names of the paper's two mazes, in the order in which they are played.
pub const SHIPPED: [&str; 2] = ["ms-pacman-1", "ms-pacman-2"];
const SHIPPED_TEXTS: [&str; 2] = [
    include_str!("../../problems/mazes/ms-pacman-1.lay"),
    include_str!("../../problems/mazes/ms-pacman-2.lay"),
];

/// A floor tile of one maze. Tiles are numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

impl Tile {
    /// The tile's number, below [`Maze::tile_count`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

/// A place in the grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Point {
    /// The place at a column and a row of a maze, which are below [`MAX_SIDE`].
    pub(crate) fn new(x: usize, y: usize) -> Self {
        Self {
            x: x as u16,
            y: y as u16,
        }
    }

    /// The columns and rows from here to `other`.
    #[inline]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.x) - i32::from(self.x),
            i32::from(other.y) - i32::from(self.y),
        )
    }

    /// The Manhattan distance, which ignores walls and tunnels.
    #[inline]
    pub fn manhattan(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

/// What stands at a place in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Cell {
    Wall,
    Nest,
    Door,
    Floor(Tile),
}

/// Where a ghost enters the maze.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GhostHome {
    pub start: Tile,
    pub starts_in_nest: bool,
    /// Where it comes back after being eaten.
    pub revival: Tile,
    /// Its place in Berkeley's order: by digit, with `G` as 1, then from the left, then from the bottom.
    pub column_order: (u8, u16, Reverse<u16>),
}

/// What the tick looks up about a tile, side by side in memory.
#[derive(Clone, Debug)]
struct Floor {
    /// The tile itself where there is a wall.
    neighbours: [Tile; 4],
    point: Point,
    exits: Exits,
    is_node: bool,
    in_tunnel: bool,
    has_power_pill: bool,
    reachable: bool,
}

/// A checked maze: it has one Pac-Man, who can reach every pill.
#[derive(Clone, Debug)]
pub struct Maze {
    name: String,
    rows: Vec<String>,
    is_raid: bool,
    width: usize,
    cells: Vec<Cell>,
    floor: Vec<Floor>,
    start: Tile,
    pills: Vec<Tile>,
    power_pills: Vec<Tile>,
    ghost_homes: Vec<GhostHome>,
    graph: corridors::Graph,
    distances: OnceLock<distances::Store>,
}

impl Maze {
    /// A shipped maze by its name, or else a layout file by its path.
    pub fn open(name: &str) -> Result<Self, Diagnostic> {
        if let Some(index) = SHIPPED.iter().position(|shipped| *shipped == name) {
            return Self::parse(&Source::new(name, SHIPPED_TEXTS[index]));
        }
        if !crate::files::looks_like_path(name) {
            return Err(Diagnostic::unknown("maze", name, SHIPPED));
        }
        let mut maze = Self::parse(&Source::read(name)?)?;
        maze.name = Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(maze)
    }

    /// Reads a layout. The maze takes the name of the source.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        layout::parse(source, Indents::Dropped)
    }

    /// Reads rows that pacplan wrote, in which blanks at the start are floor.
    pub(crate) fn parse_exactly(source: &Source) -> Result<Self, Diagnostic> {
        layout::parse(source, Indents::Floor)
    }

    /// Whether it was read from a capture-the-flag layout. Agent 1 is then Pac-Man, the other team
    /// are the ghosts, and the food of their half is the pills.
    pub fn is_raid(&self) -> bool {
        self.is_raid
    }

    /// The shipped name, or the file's name without its ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layout, without blank lines and the blanks around its rows.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// Columns in the grid.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows in the grid.
    #[inline]
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Every place in the grid, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width as u16;
        (0..self.height() as u16).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
    }

    /// What stands at `point`. Outside the grid that is a wall.
    pub fn cell(&self, point: Point) -> Cell {
        let (x, y) = (usize::from(point.x), usize::from(point.y));
        if x < self.width && y < self.height() {
            self.cells[y * self.width + x]
        } else {
            Cell::Wall
        }
    }

    /// The floor tile at `point`.
    pub fn tile_at(&self, point: Point) -> Option<Tile> {
        if let Cell::Floor(tile) = self.cell(point) {
            Some(tile)
        } else {
            None
        }
    }

    /// How many floor tiles there are, those sealed off from Pac-Man included.
    pub fn tile_count(&self) -> usize {
        self.floor.len()
    }

    /// The tiles that Pac-Man can reach, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.floor().filter(|&tile| self.is_reachable(tile))
    }

    /// All floor tiles, in reading order.
    pub(crate) fn floor(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..self.floor.len()).map(Tile::from_index)
    }

    /// Whether Pac-Man can walk from his start to `tile`.
    #[inline]
    pub fn is_reachable(&self, tile: Tile) -> bool {
        self.floor[tile.index()].reachable
    }

    /// Where `tile` is.
    #[inline]
    pub fn point(&self, tile: Tile) -> Point {
        self.floor[tile.index()].point
    }

    /// The open directions of `tile`.
    #[inline]
    pub fn exits(&self, tile: Tile) -> Exits {
        self.floor[tile.index()].exits
    }

    /// Where a step from `tile` ends: on `tile` itself if a wall is in the way.
    #[inline]
    pub fn step(&self, tile: Tile, direction: Direction) -> Tile {
        self.floor[tile.index()].neighbours[direction as usize]
    }

    /// Each open direction of `tile`, with the tile that it leads to.
    #[inline]
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = (Direction, Tile)> {
        let floor = &self.floor[tile.index()];
        floor
            .exits
            .iter()
            .map(|direction| (direction, floor.neighbours[direction as usize]))
    }

    /// The direction of the one step from `from` to `to`, if they are neighbours.
    pub fn direction(&self, from: Tile, to: Tile) -> Option<Direction> {
        self.neighbours(from)
            .find(|&(_, tile)| tile == to)
            .map(|(direction, _)| direction)
    }

    /// Where Pac-Man starts.
    pub fn start(&self) -> Tile {
        self.start
    }

    /// The tiles that start with a pill or a power pill.
    pub fn pills(&self) -> &[Tile] {
        &self.pills
    }

    /// The tiles that start with a power pill.
    #[inline]
    pub fn power_pills(&self) -> &[Tile] {
        &self.power_pills
    }

    /// Whether `tile` starts with a power pill.
    #[inline]
    pub fn has_power_pill(&self, tile: Tile) -> bool {
        self.floor[tile.index()].has_power_pill
    }

    pub(crate) fn ghost_homes(&self) -> &[GhostHome] {
        &self.ghost_homes
    }

    #[inline]
    pub(crate) fn distances(&self) -> Distances<'_> {
        let store = self.distances.get_or_init(|| distances::Store::new(self));
        Distances { maze: self, store }
    }
}

/// How a maze is stored inside states, replays and results.
#[derive(Serialize, Deserialize)]
struct StoredMaze {
    name: String,
    rows: Vec<String>,
}

impl Serialize for Maze {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMaze {
            name: self.name.clone(),
            rows: self.rows.clone(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredMaze::deserialize(deserializer)?;
        Self::parse_exactly(&Source::new(stored.name, stored.rows.join("\n")))
            .map_err(serde::de::Error::custom)
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}
