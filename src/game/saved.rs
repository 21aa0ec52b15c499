//! A game as JSON, with all that is needed to continue it.

use serde::{Deserialize, Serialize};

use super::state::Counters;
use super::{Game, Ghost, Move, State, World};
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::files::{Format, Source};
use crate::maze::{Maze, Point, Tile};

const FORMAT: Format = Format {
    name: "pacplan-state",
    version: 1,
};
/// Far beyond any real game, and far below an overflow.
const MAX_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
struct SavedGame {
    counters: Counters,
    /// The index of this level's maze.
    maze: u16,
    pacman: Point,
    heading: Move,
    ghosts: Vec<SavedGhost>,
    /// The maze's rows with the pills that are left.
    pills: Vec<String>,
    ghost_dice: Dice,
    world: World,
}

#[derive(Serialize, Deserialize)]
struct SavedGhost {
    at: Point,
    heading: Move,
    progress: u16,
    nest_ticks: u16,
    frightened: bool,
    reversing: bool,
    sighting: Point,
}

/// A fault in a saved game: the key that holds it, and the cause.
type Fault = (&'static str, String);

impl Game {
    /// The game as JSON.
    pub fn to_json(&self) -> String {
        let (maze, state) = (self.board().maze, &self.state);
        let save = |ghost: &Ghost| SavedGhost {
            at: maze.point(ghost.tile),
            heading: ghost.heading,
            progress: ghost.progress,
            nest_ticks: ghost.nest_ticks,
            frightened: ghost.frightened,
            reversing: ghost.reversing,
            sighting: maze.point(ghost.sighting),
        };
        FORMAT.write(&SavedGame {
            counters: state.counters,
            maze: state.maze_index,
            pacman: maze.point(state.pacman),
            heading: state.heading,
            ghosts: state.ghosts.iter().map(save).collect(),
            pills: self
                .board()
                .pill_rows()
                .iter()
                .map(|row| String::from_utf8_lossy(row).into_owned())
                .collect(),
            ghost_dice: self.ghost_dice.clone(),
            world: self.world.clone(),
        })
    }

    /// Reads what [`Game::to_json`] wrote. It may have been edited, so it is checked.
    pub fn from_json(source: &Source) -> Result<Self, Diagnostic> {
        let saved: SavedGame = FORMAT.read(source)?;
        let state = saved
            .restore()
            .map_err(|(key, cause)| source.error_at_key(key, cause))?;
        Ok(Self {
            world: saved.world,
            state,
            ghost_dice: saved.ghost_dice,
        })
    }
}

impl SavedGame {
    fn restore(&self) -> Result<State, Fault> {
        let maze = self
            .world
            .mazes()
            .get(usize::from(self.maze))
            .ok_or(("maze", format!("there is no maze {}", self.maze)))?;
        let mut state = State::new(&self.world);
        (state.counters, state.maze_index, state.heading) =
            (self.counters, self.maze, self.heading);
        state.pacman = floor(maze, self.pacman, "pacman")?;
        require(
            maze.is_reachable(state.pacman),
            "pacman",
            "Pac-Man is sealed off from the pills",
        )?;
        let came_from_floor = self
            .heading
            .is_none_or(|heading| maze.exits(state.pacman).contains(heading.opposite()));
        // An editor who moves Pac-Man need not work out his heading too.
        state.heading = self.heading.filter(|_| came_from_floor);
        self.restore_pills(maze, &mut state)?;
        self.restore_ghosts(maze, &mut state)?;

        let Counters {
            ticks,
            pill_points,
            ghost_points,
            levels_cleared,
            level_ticks,
            lives,
            ending,
            ..
        } = self.counters;
        require(
            ticks.max(pill_points).max(ghost_points) < MAX_COUNT,
            "counters",
            "a count is too large",
        )?;
        require(
            lives <= self.world.rules().lives,
            "lives",
            "more lives than the rules give",
        )?;
        if ending.is_none() {
            require(lives > 0, "lives", "a game that goes on needs a life")?;
            require(
                levels_cleared < self.world.levels(),
                "levels_cleared",
                "a game that goes on needs a level",
            )?;
            require(
                level_ticks < self.world.board(&state).tick_limit(),
                "level_ticks",
                "the level is past its tick limit",
            )?;
        }
        Ok(state)
    }

    fn restore_pills(&self, maze: &Maze, state: &mut State) -> Result<(), Fault> {
        require(
            self.pills.len() == maze.height(),
            "pills",
            &format!("the maze has {} rows", maze.height()),
        )?;
        state.pills.clear();
        for (y, row) in self.pills.iter().enumerate() {
            for (x, symbol) in row
                .chars()
                .enumerate()
                .filter(|&(_, symbol)| symbol == '.' || symbol == 'o')
            {
                let original = maze.rows()[y].as_bytes().get(x).copied().map(char::from);
                require(
                    original == Some(symbol),
                    "pills",
                    &format!("the maze has no `{symbol}` at x = {x}, y = {y}"),
                )?;
                state.pills.insert(
                    floor(
                        maze,
                        Point {
                            x: x as u16,
                            y: y as u16,
                        },
                        "pills",
                    )?
                    .index(),
                );
            }
        }
        require(
            !state.has_pill(state.pacman),
            "pacman",
            "Pac-Man stands on a pill: take it out of `pills`",
        )?;
        state.pills_left = state.pills.count_ones(..) as u32;
        Ok(())
    }

    fn restore_ghosts(&self, maze: &Maze, state: &mut State) -> Result<(), Fault> {
        let most = maze.ghost_homes().len();
        require(
            self.ghosts.len() <= most,
            "ghosts",
            &format!("the maze has {most} ghosts"),
        )?;
        state.ghosts.clear();
        for ghost in &self.ghosts {
            require(
                ghost.progress <= 400,
                "ghosts",
                "a ghost's `progress` is at most 400",
            )?;
            require(
                !ghost.frightened || self.counters.fright_ticks > 0,
                "ghosts",
                "a frightened ghost needs `fright_ticks`",
            )?;
            let SavedGhost {
                heading,
                progress,
                nest_ticks,
                frightened,
                reversing,
                ..
            } = *ghost;
            let (tile, sighting) = (
                floor(maze, ghost.at, "ghosts")?,
                floor(maze, ghost.sighting, "ghosts")?,
            );
            state.ghosts.push(Ghost {
                tile,
                heading,
                progress,
                nest_ticks,
                frightened,
                reversing,
                sighting,
            });
        }
        Ok(())
    }
}

fn require(holds: bool, key: &'static str, cause: &str) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err((key, cause.to_string()))
    }
}

fn floor(maze: &Maze, point: Point, key: &'static str) -> Result<Tile, Fault> {
    maze.tile_at(point).ok_or_else(|| {
        (
            key,
            format!("there is no floor at x = {}, y = {}", point.x, point.y),
        )
    })
}
