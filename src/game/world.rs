//! What stays the same through a game.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Move, Rules, State};
use crate::diagnostic::Diagnostic;
use crate::maze::{self, Maze, Point, Tile};

/// The mazes, which are played in turn, the rules and the number of levels. Cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredWorld")]
pub struct World {
    levels: u16,
    rules: Rules,
    mazes: Arc<[Maze]>,
    #[serde(skip)]
    pub(super) tables: Arc<[MazeTables]>,
}

#[derive(Deserialize)]
struct StoredWorld {
    levels: u16,
    rules: Rules,
    mazes: Vec<Maze>,
}

/// What the rules come to on one maze.
#[derive(Clone, Debug)]
pub(super) struct MazeTables {
    pub pills: FixedBitSet,
    pub tick_limit: u32,
    pub blinky_fast_at_pills_left: u32,
    /// Sue's target for each quadrant.
    pub corners: [Point; 4],
}

impl World {
    /// The levels of a game unless it says otherwise.
    pub const DEFAULT_LEVELS: u16 = 16;

    /// A world of at least one maze and one level.
    pub fn new(mazes: Vec<Maze>, rules: Rules, levels: u16) -> Result<Self, Diagnostic> {
        // One size for all pill sets, so that a new level allocates nothing.
        let Some(most_tiles) = mazes
            .iter()
            .map(Maze::tile_count)
            .max()
            .filter(|_| levels > 0)
        else {
            return Err(Diagnostic::invalid(
                "a game needs at least one maze and one level",
            ));
        };
        let tables = mazes
            .iter()
            .map(|maze| MazeTables::new(maze, &rules, most_tiles))
            .collect();
        Ok(Self {
            levels,
            rules,
            mazes: mazes.into(),
            tables,
        })
    }

    /// The paper's game: both mazes in turn, under the default rules.
    pub fn paper() -> Self {
        let mazes = maze::SHIPPED
            .iter()
            .map(|name| Maze::open(name))
            .collect::<Result<_, _>>();
        mazes
            .and_then(|mazes| Self::new(mazes, Rules::default(), Self::DEFAULT_LEVELS))
            .expect("the shipped mazes are sound")
    }

    /// The same mazes and levels under other rules.
    pub fn with_rules(&self, rules: Rules) -> Self {
        let tables = self
            .mazes
            .iter()
            .map(|maze| MazeTables::new(maze, &rules, self.tables[0].pills.len()))
            .collect();
        Self {
            rules,
            tables,
            ..self.clone()
        }
    }

    /// The most levels that a game has.
    pub fn levels(&self) -> u16 {
        self.levels
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The mazes, in the order in which they are played.
    pub fn mazes(&self) -> &[Maze] {
        &self.mazes
    }

    /// A `state` of this world, with its maze at hand.
    pub fn board<'a>(&'a self, state: &'a State) -> Board<'a> {
        Board {
            world: self,
            maze: &self.mazes[state.maze_index()],
            state,
        }
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        (self.levels, &self.rules, &self.mazes) == (other.levels, &other.rules, &other.mazes)
    }
}

impl TryFrom<StoredWorld> for World {
    type Error = Diagnostic;

    fn try_from(stored: StoredWorld) -> Result<Self, Diagnostic> {
        Self::new(stored.mazes, stored.rules, stored.levels)
    }
}

impl MazeTables {
    fn new(maze: &Maze, rules: &Rules, most_tiles: usize) -> Self {
        let mut pills = FixedBitSet::with_capacity(most_tiles);
        pills.extend(maze.pills().iter().map(|pill| pill.index()));
        let (right, bottom) = (maze.width() as u16 - 1, maze.height() as u16 - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| {
            let corner = Point { x, y };
            let power_pills = maze.power_pills().iter().map(|&pill| maze.point(pill));
            let in_quadrant =
                power_pills.filter(|&pill| quadrant(maze, pill) == quadrant(maze, corner));
            in_quadrant
                .min_by_key(|pill| pill.manhattan(corner))
                .unwrap_or(corner)
        });
        Self {
            pills,
            tick_limit: maze.tile_count() as u32 * u32::from(rules.level_ticks_per_tile),
            blinky_fast_at_pills_left: maze.pills().len() as u32
                * 100u32.saturating_sub(rules.blinky_fast_after.into())
                / 100,
            corners,
        }
    }
}

pub(super) fn quadrant(maze: &Maze, point: Point) -> usize {
    usize::from(2 * usize::from(point.x) >= maze.width())
        + 2 * usize::from(2 * usize::from(point.y) >= maze.height())
}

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
    /// The ticks after which this level ends the game.
    pub fn tick_limit(&self) -> u32 {
        self.world.tables[self.state.maze_index()].tick_limit
    }

    /// Where a move takes Pac-Man.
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

    /// The power pills that are left.
    pub fn power_pills(&self) -> impl Iterator<Item = Tile> {
        self.maze
            .power_pills()
            .iter()
            .copied()
            .filter(|&tile| self.state.has_pill(tile))
    }

    /// Whether a power pill is left on `tile`.
    pub fn has_power_pill(&self, tile: Tile) -> bool {
        self.maze.has_power_pill(tile) && self.state.has_pill(tile)
    }

    /// The maze with the pills that are left, in the symbols of a layout file, and nobody in it.
    pub(crate) fn pill_rows(&self) -> Vec<Vec<u8>> {
        let mut rows: Vec<Vec<u8>> = self
            .maze
            .rows()
            .iter()
            .map(|row| row.clone().into_bytes())
            .collect();
        for tile in (0..self.maze.tile_count())
            .map(Tile::from_index)
            .filter(|&tile| !self.state.has_pill(tile))
        {
            let point = self.maze.point(tile);
            let symbol = &mut rows[usize::from(point.y)][usize::from(point.x)];
            *symbol = if *symbol == b'T' { b'T' } else { b' ' };
        }
        rows
    }

    /// The board in the symbols of a layout file, with `g` for a frightened ghost.
    pub fn draw(&self) -> Vec<String> {
        let mut rows = self.pill_rows();
        let ghosts = self.state.ghosts().iter().filter(|ghost| ghost.is_out());
        let figures =
            ghosts.map(|ghost| (ghost.tile(), if ghost.is_edible() { b'g' } else { b'G' }));
        for (tile, symbol) in figures.chain([(self.state.pacman(), b'P')]) {
            let point = self.maze.point(tile);
            rows[usize::from(point.y)][usize::from(point.x)] = symbol;
        }
        rows.iter()
            .map(|row| String::from_utf8_lossy(row).into_owned())
            .collect()
    }
}
