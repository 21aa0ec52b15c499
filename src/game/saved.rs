//! A game as JSON, with all that is needed to continue it.

use serde::{Deserialize, Serialize};

use super::rules::MAX_SPEED;
use super::state::Counters;
use super::{Board, Game, Ghost, GhostTurns, Move, State, World};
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
pub(super) struct SavedGame {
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    halfway: bool,
    sighting: Point,
}

/// A fault in a saved game: the key that holds it, and the cause.
type Fault = (&'static str, String);

impl Game {
    /// The game as JSON.
    pub fn to_json(&self) -> String {
        FORMAT.write(&SavedGame::of(self))
    }

    /// Reads what [`Game::to_json`] wrote. It may have been edited, so it is checked.
    pub fn from_json(source: &Source) -> Result<Self, Diagnostic> {
        let saved: SavedGame = FORMAT.read(source)?;
        saved
            .restore()
            .map_err(|(key, cause)| source.error_at_key(key, cause))
    }
}

impl From<Game> for SavedGame {
    fn from(game: Game) -> Self {
        Self::of(&game)
    }
}

impl TryFrom<SavedGame> for Game {
    type Error = String;

    fn try_from(saved: SavedGame) -> Result<Self, String> {
        saved
            .restore()
            .map_err(|(key, cause)| format!("`{key}`: {cause}"))
    }
}

impl SavedGame {
    fn of(game: &Game) -> Self {
        let board = game.board();
        let Board { maze, state, .. } = board;
        let save = |ghost: &Ghost| SavedGhost {
            at: maze.point(ghost.tile),
            heading: ghost.heading,
            progress: ghost.progress,
            nest_ticks: ghost.nest_ticks,
            frightened: ghost.frightened,
            reversing: ghost.reversing,
            halfway: ghost.halfway,
            sighting: maze.point(ghost.sighting),
        };
        Self {
            counters: state.counters,
            maze: state.maze_index,
            pacman: maze.point(state.pacman),
            heading: state.heading,
            ghosts: state.ghosts.iter().map(save).collect(),
            pills: board.pill_rows(),
            ghost_dice: game.ghost_dice.clone(),
            world: game.world.clone(),
        }
    }

    fn restore(self) -> Result<Game, Fault> {
        let Some(maze) = self.world.mazes().get(usize::from(self.maze)) else {
            return Err(("maze", format!("there is no maze {}", self.maze)));
        };
        let mut state = State::new(&self.world);
        state.counters = self.counters;
        state.maze_index = self.maze;
        state.pacman = floor(maze, self.pacman, "pacman")?;
        require(
            maze.is_reachable(state.pacman),
            "pacman",
            "Pac-Man is sealed off from the pills",
        )?;
        // An editor who moves Pac-Man need not work out his heading too.
        state.heading = arrival(maze, state.pacman, self.heading);
        self.restore_pills(maze, &mut state)?;
        self.restore_ghosts(maze, &mut state)?;
        self.check_counters(self.world.board(&state).tick_limit())?;
        Ok(Game {
            world: self.world,
            state,
            ghost_dice: self.ghost_dice,
            turns: GhostTurns::default(),
        })
    }

    fn check_counters(&self, tick_limit: u32) -> Result<(), Fault> {
        let counters = &self.counters;
        let counts = [
            counters.ticks,
            counters.pill_points,
            counters.ghost_points,
            counters.other_points.unsigned_abs(),
        ];
        require(
            counts.iter().all(|&count| count < MAX_COUNT),
            "counters",
            "a count is too large",
        )?;
        require(
            counters.lives <= self.world.rules().lives,
            "lives",
            "more lives than the rules give",
        )?;
        if counters.ending.is_some() {
            return Ok(());
        }
        require(
            counters.lives > 0,
            "lives",
            "a game that goes on needs a life",
        )?;
        require(
            counters.levels_cleared < self.world.levels(),
            "levels_cleared",
            "a game that goes on needs a level",
        )?;
        require(
            counters.level_ticks < tick_limit,
            "level_ticks",
            "the level is past its tick limit",
        )
    }

    fn restore_pills(&self, maze: &Maze, state: &mut State) -> Result<(), Fault> {
        if self.pills.len() != maze.height() {
            return Err(("pills", format!("the maze has {} rows", maze.height())));
        }
        state.pills.clear();
        for (y, row) in self.pills.iter().enumerate() {
            let symbols = row.chars().enumerate();
            for (x, symbol) in symbols.filter(|(_, symbol)| matches!(symbol, '.' | 'o')) {
                let original = maze.rows()[y].as_bytes().get(x).copied().map(char::from);
                if original != Some(symbol) {
                    let cause = format!("the maze has no `{symbol}` at x = {x}, y = {y}");
                    return Err(("pills", cause));
                }
                let point = Point::new(x, y);
                state.pills.insert(floor(maze, point, "pills")?.index());
            }
        }
        state.pills_left = state.pills.count_ones(..) as u32;
        require(
            !state.has_pill(state.pacman),
            "pacman",
            "Pac-Man stands on a pill: take it out of `pills`",
        )
    }

    fn restore_ghosts(&self, maze: &Maze, state: &mut State) -> Result<(), Fault> {
        let most = self.world.tables[state.maze_index()].ghost_count;
        if self.ghosts.len() > most {
            return Err(("ghosts", format!("the maze has {most} ghosts")));
        }
        state.ghosts.clear();
        for ghost in &self.ghosts {
            state.ghosts.push(self.restore_ghost(maze, ghost)?);
        }
        Ok(())
    }

    fn restore_ghost(&self, maze: &Maze, ghost: &SavedGhost) -> Result<Ghost, Fault> {
        if ghost.progress > MAX_SPEED {
            let cause = format!("a ghost's `progress` is at most {MAX_SPEED}");
            return Err(("ghosts", cause));
        }
        require(
            !ghost.frightened || self.counters.fright_ticks > 0,
            "ghosts",
            "a frightened ghost needs `fright_ticks`",
        )?;
        let tile = floor(maze, ghost.at, "ghosts")?;
        let restored = Ghost {
            tile,
            heading: ghost.heading,
            progress: ghost.progress,
            nest_ticks: ghost.nest_ticks,
            frightened: ghost.frightened,
            reversing: ghost.reversing,
            halfway: ghost.halfway,
            sighting: floor(maze, ghost.sighting, "ghosts")?,
        };
        require(
            !ghost.halfway || may_be_halfway(&self.world, maze, &restored),
            "halfway",
            "a ghost between two tiles needs Berkeley's rules, a fright, and floor behind it",
        )?;
        Ok(restored)
    }
}

/// The `heading`, if a step with it can end on `tile`.
pub(super) fn arrival(maze: &Maze, tile: Tile, heading: Move) -> Move {
    heading.filter(|heading| maze.exits(tile).contains(heading.opposite()))
}

/// Whether a game could bring a `ghost` to half a step short of its tile.
pub(super) fn may_be_halfway(world: &World, maze: &Maze, ghost: &Ghost) -> bool {
    world.mechanics.half_steps
        && ghost.frightened
        && arrival(maze, ghost.tile, ghost.heading).is_some()
}

fn require(holds: bool, key: &'static str, cause: &str) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err((key, cause.to_string()))
    }
}

fn floor(maze: &Maze, point: Point, key: &'static str) -> Result<Tile, Fault> {
    let cause = || format!("there is no floor at x = {}, y = {}", point.x, point.y);
    maze.tile_at(point).ok_or_else(|| (key, cause()))
}
