//! A ghost: where it is, how fast it goes and which steps it may take.

use super::{Board, Move, Personality};
use crate::maze::{Direction, Exits, Maze, Tile};

/// The progress that a step to the next tile takes.
pub(crate) const WHOLE_STEP: u16 = 100;
/// The progress that a step to or from the middle of two tiles takes.
pub(crate) const HALF_STEP: u16 = WHOLE_STEP / 2;

/// One ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ghost {
    pub(super) tile: Tile,
    pub(super) heading: Move,
    /// Hundredths of its next step.
    pub(super) progress: u16,
    pub(super) nest_ticks: u16,
    pub(super) frightened: bool,
    /// A power pill has told it to turn round at its next step.
    pub(super) reversing: bool,
    /// It is half a step short of its tile.
    pub(super) halfway: bool,
    /// Where it last saw Pac-Man.
    pub(super) sighting: Tile,
}

const _: () = assert!(size_of::<Ghost>() == 16);

impl Ghost {
    pub(super) fn new(tile: Tile, nest_ticks: u16, sighting: Tile) -> Self {
        Self {
            tile,
            heading: None,
            progress: 0,
            nest_ticks,
            frightened: false,
            reversing: false,
            halfway: false,
            sighting,
        }
    }

    /// Where it is. In the nest that is where it will come out, and between two tiles the one ahead.
    #[inline]
    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// Its last step.
    #[inline]
    pub fn heading(&self) -> Move {
        self.heading
    }

    /// Hundredths of its next step that it has gathered.
    pub fn progress(&self) -> u16 {
        self.progress
    }

    /// Ticks until it comes out of the nest.
    #[inline]
    pub fn nest_ticks(&self) -> u16 {
        self.nest_ticks
    }

    /// Where it [last saw](super::GhostController::sees_pacman) Pac-Man.
    pub fn sighting(&self) -> Tile {
        self.sighting
    }

    /// Whether it is in the maze.
    #[inline]
    pub fn is_out(&self) -> bool {
        self.nest_ticks == 0
    }

    /// Whether it is frightened, in the maze or in the nest.
    #[inline]
    pub fn is_frightened(&self) -> bool {
        self.frightened
    }

    /// Whether Pac-Man would eat it.
    #[inline]
    pub fn is_edible(&self) -> bool {
        self.is_out() && self.frightened
    }

    /// Whether it would kill Pac-Man.
    #[inline]
    pub fn is_dangerous(&self) -> bool {
        self.is_out() && !self.frightened
    }

    /// Whether it is between two tiles, as a frightened ghost can be under Berkeley's rules.
    pub fn is_halfway(&self) -> bool {
        self.halfway
    }

    /// The tile that it is leaving, if it is between two.
    #[inline]
    pub fn tile_behind(&self, maze: &Maze) -> Option<Tile> {
        let heading = self.heading.filter(|_| self.halfway)?;
        Some(maze.step(self.tile, heading.opposite()))
    }

    /// Its column and row, one of which ends in a half if it is between two tiles.
    pub fn position(&self, maze: &Maze) -> (f64, f64) {
        let point = maze.point(self.tile);
        let heading = self.heading.filter(|_| self.halfway);
        let (dx, dy) = heading.map_or((0, 0), Direction::offset);
        (
            f64::from(point.x) - f64::from(dx) / 2.0,
            f64::from(point.y) - f64::from(dy) / 2.0,
        )
    }

    /// Whether it meets a Pac-Man on `tile`. Between two tiles it touches both.
    #[inline]
    pub fn touches(&self, maze: &Maze, tile: Tile) -> bool {
        let is_there = self.tile == tile || self.halfway && self.tile_behind(maze) == Some(tile);
        is_there && self.is_out()
    }

    /// The directions in which it may leave its tile, out of that tile's `exits`.
    #[inline]
    pub fn options(&self, exits: Exits) -> Exits {
        match self.heading.map(Direction::opposite) {
            Some(back) if self.reversing && exits.contains(back) => back.into(),
            _ => exits.ahead(self.heading),
        }
    }

    /// Goes to the next tile. Only a ghost that is walled in has no `heading`.
    #[inline]
    pub(crate) fn step(&mut self, maze: &Maze, heading: Move) {
        if let Some(direction) = heading {
            self.tile = maze.step(self.tile, direction);
        }
        self.heading = heading;
        self.reversing = false;
    }

    /// Goes half a tile: out of its tile with a `heading`, or on into the one ahead.
    pub(crate) fn half_step(&mut self, maze: &Maze, heading: Move) {
        if !self.halfway {
            self.step(maze, heading);
        }
        self.halfway = !self.halfway && heading.is_some();
    }

    /// Ends its fright. Between two tiles it snaps to the right or the upper one.
    pub(crate) fn recover(&mut self, maze: &Maze) {
        if let Some(behind) = self.tile_behind(maze)
            && matches!(self.heading, Some(Direction::Left | Direction::Down))
        {
            self.tile = behind;
        }
        self.halfway = false;
        self.frightened = false;
    }
}

impl Board<'_> {
    /// The present speed of the ghost at `index`, in percent of Pac-Man's.
    #[inline]
    pub fn ghost_speed(&self, index: usize) -> u16 {
        if self.state.ghosts[index].frightened {
            self.world.rules().frightened_speed
        } else {
            self.hunting_speed(index)
        }
    }

    /// The speed of the ghost at `index` when it is not frightened.
    #[inline]
    pub fn hunting_speed(&self, index: usize) -> u16 {
        self.hunting_speed_after(index, 0)
    }

    /// What that speed will be once so many more `pills` are eaten.
    #[inline]
    pub(crate) fn hunting_speed_after(&self, index: usize, pills: u32) -> u16 {
        let rules = self.world.rules();
        let is_late = || self.state.pills_left <= self.tables().blinky_fast_at_pills_left + pills;
        if Personality::of(index) == Personality::Blinky && is_late() {
            rules.blinky_fast_speed
        } else {
            rules.ghost_speed
        }
    }

    /// The directions that the next move of the ghost at `index` may take.
    pub fn ghost_options(&self, index: usize) -> Exits {
        let ghost = &self.state.ghosts[index];
        match ghost.heading {
            Some(heading) if ghost.halfway => heading.into(),
            _ => ghost.options(self.maze.exits(ghost.tile)),
        }
    }

    /// Where the ghost at `index` comes back after it is eaten.
    pub fn ghost_home(&self, index: usize) -> Tile {
        let homes = &self.tables().ghost_homes;
        homes[index % homes.len()].revival
    }
}
