//! Where everything stands.

use arrayvec::ArrayVec;
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Ghost, Move, World};
use crate::maze::{MAX_GHOSTS, Tile};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The last level is cleared.
    Won,
    /// The last life is lost.
    Lost,
    /// A level reached its tick limit.
    TickLimit,
}

/// The counters of a game, which are stored as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Counters {
    pub ticks: u64,
    pub pill_points: u64,
    pub ghost_points: u64,
    /// For ticks, levels and deaths, where the rules count those.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub other_points: i64,
    pub levels_cleared: u16,
    pub level_ticks: u32,
    pub lives: u16,
    pub fright_ticks: u16,
    /// Ghosts eaten since the last power pill.
    pub ghost_streak: u8,
    pub ending: Option<Ending>,
}

fn is_zero(points: &i64) -> bool {
    *points == 0
}

/// The board. [`Clone::clone_from`] copies it without allocating.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(super) counters: Counters,
    pub(super) maze_index: u16,
    pub(super) pacman: Tile,
    pub(super) heading: Move,
    pub(super) ghosts: ArrayVec<Ghost, MAX_GHOSTS>,
    pub(super) pills: FixedBitSet,
    pub(super) pills_left: u32,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            ghosts: self.ghosts.clone(),
            pills: self.pills.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.counters = other.counters;
        self.maze_index = other.maze_index;
        self.pacman = other.pacman;
        self.heading = other.heading;
        self.ghosts.clone_from(&other.ghosts);
        self.pills.clone_from(&other.pills);
        self.pills_left = other.pills_left;
    }
}

impl State {
    /// The start of the first level.
    pub fn new(world: &World) -> Self {
        let mut state = Self {
            counters: Counters {
                lives: world.rules().lives,
                ..Counters::default()
            },
            maze_index: 0,
            pacman: Tile::default(),
            heading: None,
            ghosts: ArrayVec::new(),
            pills: FixedBitSet::new(),
            pills_left: 0,
        };
        state.start_level(world);
        state
    }

    pub(super) fn start_level(&mut self, world: &World) {
        self.maze_index = (usize::from(self.level(world) - 1) % world.mazes().len()) as u16;
        self.pills
            .clone_from(&world.tables[self.maze_index()].pills);
        self.pills_left = world.mazes()[self.maze_index()].pills().len() as u32;
        self.start_life(world);
    }

    pub(super) fn start_life(&mut self, world: &World) {
        let maze = &world.mazes()[self.maze_index()];
        self.pacman = maze.start();
        self.heading = None;
        self.counters.fright_ticks = 0;
        self.counters.ghost_streak = 0;
        self.ghosts.clear();
        let mut next_release = 0;
        let tables = &world.tables[self.maze_index()];
        for home in tables.ghost_homes.iter().cycle().take(tables.ghost_count) {
            let mut ghost = Ghost::new(home.start, 0, maze.start());
            if home.starts_in_nest {
                ghost.nest_ticks = next_release;
                next_release += world.rules().release_ticks;
            }
            self.ghosts.push(ghost);
        }
    }

    /// The same board with nobody but Pac-Man on it.
    pub fn without_ghosts(&self) -> Self {
        let counters = Counters {
            fright_ticks: 0,
            level_ticks: 0,
            ..self.counters
        };
        Self {
            counters,
            ghosts: ArrayVec::new(),
            ..self.clone()
        }
    }

    /// The same board with only the pills that are to be `kept`.
    pub fn with_pills(&self, kept: impl Fn(Tile) -> bool) -> Self {
        let mut state = self.clone();
        for pill in self.pills().filter(|&pill| !kept(pill)) {
            state.pills.remove(pill.index());
        }
        state.pills_left = state.pills.count_ones(..) as u32;
        state
    }

    /// The level that is being played, from 1.
    pub fn level(&self, world: &World) -> u16 {
        self.counters.levels_cleared.min(world.levels() - 1) + 1
    }

    /// The index of this level's maze in [`World::mazes`].
    #[inline]
    pub fn maze_index(&self) -> usize {
        self.maze_index.into()
    }

    /// Where Pac-Man is.
    #[inline]
    pub fn pacman(&self) -> Tile {
        self.pacman
    }

    /// Pac-Man's move in the last tick.
    pub fn heading(&self) -> Move {
        self.heading
    }

    /// The ghosts, those in the nest included.
    #[inline]
    pub fn ghosts(&self) -> &[Ghost] {
        &self.ghosts
    }

    /// Whether a pill or a power pill is left on `tile`.
    #[inline]
    pub fn has_pill(&self, tile: Tile) -> bool {
        self.pills.contains(tile.index())
    }

    /// The pills and power pills that are left.
    pub fn pills(&self) -> impl Iterator<Item = Tile> {
        self.pills.ones().map(Tile::from_index)
    }

    /// How many pills and power pills are left.
    #[inline]
    pub fn pills_left(&self) -> u32 {
        self.pills_left
    }

    /// All points. Under Berkeley's rules moves and deaths cost points, so it can be negative.
    pub fn score(&self) -> i64 {
        (self.pill_points() + self.ghost_points()) as i64 + self.counters.other_points
    }

    /// The points from eating pills and power pills.
    pub fn pill_points(&self) -> u64 {
        self.counters.pill_points
    }

    /// The points from eating ghosts.
    pub fn ghost_points(&self) -> u64 {
        self.counters.ghost_points
    }

    /// The lives that are left.
    pub fn lives(&self) -> u16 {
        self.counters.lives
    }

    /// How many levels are cleared.
    pub fn levels_cleared(&self) -> u16 {
        self.counters.levels_cleared
    }

    /// Ticks since the game began.
    pub fn ticks(&self) -> u64 {
        self.counters.ticks
    }

    /// Ticks since the level began.
    pub fn level_ticks(&self) -> u32 {
        self.counters.level_ticks
    }

    /// Ticks that the power pill still lasts.
    #[inline]
    pub fn fright_ticks(&self) -> u16 {
        self.counters.fright_ticks
    }

    /// How many ghosts were eaten since the last power pill.
    pub fn ghost_streak(&self) -> u8 {
        self.counters.ghost_streak
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.counters.ending
    }
}
