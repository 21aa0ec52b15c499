//! A ghost, and how each of the four chooses its way.

use super::world::quadrant;
use super::{Board, Move};
use crate::dice::Dice;
use crate::maze::{Direction, Exits, Point, Tile};

/// The four ways of hunting. In a maze with more ghosts they repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Personality {
    /// Heads for Pac-Man.
    Blinky,
    /// Heads for the junction ahead of Pac-Man.
    Pinky,
    /// Copies Blinky when near him, and otherwise heads for where it last saw Pac-Man.
    Inky,
    /// Heads for the power pill of Pac-Man's quadrant.
    Sue,
}

impl Personality {
    /// The personality of the ghost at `index`.
    pub fn of(index: usize) -> Self {
        [Self::Blinky, Self::Pinky, Self::Inky, Self::Sue][index % 4]
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["blinky", "pinky", "inky", "sue"][self as usize]
    }
}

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
            sighting,
        }
    }

    /// Where it is, or where it will come out if it is in the nest.
    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// Its last step.
    pub fn heading(&self) -> Move {
        self.heading
    }

    /// Hundredths of its next step that it has gathered.
    pub fn progress(&self) -> u16 {
        self.progress
    }

    /// Ticks until it comes out of the nest.
    pub fn nest_ticks(&self) -> u16 {
        self.nest_ticks
    }

    /// Whether it is in the maze.
    pub fn is_out(&self) -> bool {
        self.nest_ticks == 0
    }

    /// Whether it is frightened, in the maze or in the nest.
    pub fn is_frightened(&self) -> bool {
        self.frightened
    }

    /// Whether Pac-Man would eat it.
    pub fn is_edible(&self) -> bool {
        self.is_out() && self.frightened
    }

    /// Whether it would kill Pac-Man.
    pub fn is_dangerous(&self) -> bool {
        self.is_out() && !self.frightened
    }

    /// The directions that its next step may take, out of the `exits` of its tile.
    pub fn options(&self, exits: Exits) -> Exits {
        match self.heading.map(Direction::opposite) {
            Some(back) if self.reversing && exits.contains(back) => back.into(),
            _ => exits.ahead(self.heading),
        }
    }
}

impl Board<'_> {
    /// The present speed of the ghost at `index`, in percent of Pac-Man's.
    pub fn ghost_speed(&self, index: usize) -> u16 {
        if self.state.ghosts[index].frightened {
            self.world.rules().frightened_speed
        } else {
            self.hunting_speed(index)
        }
    }

    /// The speed of the ghost at `index` when it is not frightened.
    pub fn hunting_speed(&self, index: usize) -> u16 {
        let is_late = || {
            self.state.pills_left
                <= self.world.tables[self.state.maze_index()].blinky_fast_at_pills_left
        };
        let rules = self.world.rules();
        if Personality::of(index) == Personality::Blinky && is_late() {
            rules.blinky_fast_speed
        } else {
            rules.ghost_speed
        }
    }

    /// The way that the ghost at `index` takes where it has several `options`.
    pub(super) fn ghost_choice(
        &self,
        index: usize,
        options: Exits,
        dice: Option<&mut Dice>,
    ) -> Move {
        if let Some(dice) = dice
            && dice.fraction() < self.world.rules().random_move
        {
            return dice.pick(options.iter());
        }
        let ghost = &self.state.ghosts[index];
        let here = self.maze.point(ghost.tile);
        if ghost.frightened {
            return close_axis(
                self.maze.point(self.state.pacman).offset_to(here),
                options,
                true,
            );
        }
        close_axis(here.offset_to(self.target(index)), options, true)
    }

    fn target(&self, index: usize) -> Point {
        let (maze, state) = (self.maze, self.state);
        let pacman = maze.point(state.pacman);
        let here = maze.point(state.ghosts[index].tile);
        match Personality::of(index) {
            Personality::Blinky => pacman,
            Personality::Pinky => {
                let is_far = 3 * here.manhattan(pacman) as usize > maze.width() + maze.height();
                match state
                    .heading
                    .filter(|_| !is_far && !maze.in_tunnel(state.pacman))
                {
                    Some(heading) => {
                        let came_from = maze.step(state.pacman, heading.opposite());
                        maze.point(maze.node_ahead(came_from, heading).0)
                    }
                    None => pacman,
                }
            }
            Personality::Inky => maze.point(state.ghosts[index].sighting),
            Personality::Sue => {
                self.world.tables[state.maze_index()].corners[quadrant(maze, pacman)]
            }
        }
    }

    /// Whether the Inky at `index` learns where Pac-Man is: from Blinky nearby, or by looking again
    /// once he is near the place where he last saw him.
    pub(super) fn inky_sees(&self, index: usize) -> bool {
        let (inky, blinky) = (
            &self.state.ghosts[index],
            &self.state.ghosts[index - index % 4],
        );
        let here = self.maze.point(inky.tile);
        let is_near =
            |tile| here.manhattan(self.maze.point(tile)) <= u32::from(self.world.rules().inky_near);
        blinky.is_out() && is_near(blinky.tile) || is_near(inky.sighting)
    }
}

/// The one of `options` that best closes an `offset`: along its longer axis first, or else its shorter.
pub(crate) fn close_axis((dx, dy): (i32, i32), options: Exits, longer_first: bool) -> Move {
    let across = if dx > 0 {
        Direction::Right
    } else {
        Direction::Left
    };
    let along = if dy > 0 {
        Direction::Down
    } else {
        Direction::Up
    };
    // An axis that is closed already cannot come first.
    let across_first = dy == 0 || dx != 0 && (dx.abs() > dy.abs()) == longer_first;
    let (first, second) = if across_first {
        (across, along)
    } else {
        (along, across)
    };
    [first, second, second.opposite(), first.opposite()]
        .into_iter()
        .find(|&direction| options.contains(direction))
}
