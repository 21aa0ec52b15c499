//! A board as one problem describes it. Parts that a template does not ask for are never worked out.

use std::sync::{Arc, OnceLock};

use super::Request;
use super::forecast::Forecast;
use super::mapping::Mapping;
use super::segments::{self, Segment};
use crate::game::{Board, State, World};
use crate::maze::{Direction, Exits, PathFinder, Tile};
use crate::threat;

/// Some planners keep names in small buffers.
const LONGEST_NAME: usize = 48;

#[derive(Debug)]
pub(super) struct Scene {
    world: World,
    state: State,
    pub request: Request,
    pub mapping: Arc<Mapping>,
    segments: OnceLock<Vec<Segment>>,
    distances: OnceLock<Vec<u32>>,
    forecast: OnceLock<Forecast>,
}

impl Scene {
    pub fn new(board: Board, request: Request, mapping: Arc<Mapping>) -> Self {
        Self {
            world: board.world.clone(),
            state: board.state.clone(),
            request,
            mapping,
            segments: OnceLock::new(),
            distances: OnceLock::new(),
            forecast: OnceLock::new(),
        }
    }

    pub fn board(&self) -> Board<'_> {
        self.world.board(&self.state)
    }

    /// Whether the link between two neighbours is left out. It is closed both ways.
    pub fn is_closed(&self, one: Tile, other: Tile) -> bool {
        let pacman = self.state.pacman();
        let closed = self
            .request
            .closed
            .iter()
            .map(|direction| self.board().maze.step(pacman, direction));
        (one == pacman || other == pacman)
            && closed.into_iter().any(|tile| tile == one || tile == other)
    }

    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = (Direction, Tile)> {
        self.board()
            .maze
            .neighbours(tile)
            .filter(move |&(_, next)| !self.is_closed(tile, next))
    }

    /// The moves from Pac-Man, by tile.
    fn distances(&self) -> &[u32] {
        let from_pacman = || self.board().maze.distances_from([self.state.pacman()]);
        self.distances.get_or_init(from_pacman)
    }

    /// The moves from Pac-Man to `tile`.
    pub fn distance(&self, tile: Tile) -> u32 {
        self.distances()[tile.index()]
    }

    pub fn forecast(&self) -> &Forecast {
        let horizon = self.mapping.horizon.into();
        self.forecast
            .get_or_init(|| Forecast::new(self.board(), horizon, self.distances()))
    }

    /// The tiles of a shortest path from Pac-Man to `target`, without his own.
    pub fn path(&self, target: Tile) -> Vec<Tile> {
        let (maze, here) = (self.board().maze, self.state.pacman());
        PathFinder::default()
            .nearest(maze, here, maze.exits(here), |tile| tile == target)
            .unwrap_or_default()
    }

    /// The first `moves` tiles of a walk that always goes to the nearest pill, and sets out away from near ghosts.
    pub fn trail(&self, moves: usize) -> Vec<Tile> {
        let maze = self.board().maze;
        let mut finder = PathFinder::default();
        let mut trail = Vec::new();
        while trail.len() < moves {
            let here = trail.last().copied().unwrap_or(self.state.pacman());
            let shunned = if trail.is_empty() {
                threat::ways_toward_near_ghosts(self.board())
            } else {
                Exits::NONE
            };
            let ways = maze.exits(here).preferably_without(shunned);
            let Some(path) = finder.nearest(maze, here, ways, |tile| {
                self.board().is_goal_pill(tile) && !trail.contains(&tile)
            }) else {
                break;
            };
            trail.extend(path);
        }
        trail.truncate(moves);
        trail
    }

    pub fn segments(&self) -> &[Segment] {
        self.segments
            .get_or_init(|| segments::cut(self.board(), |one, other| self.is_closed(one, other)))
    }

    pub fn segment_tiles(&self, index: usize) -> &[Tile] {
        let segment = &self.segments()[index];
        &self.board().maze.corridors()[segment.corridor].tiles[segment.tiles.clone()]
    }

    /// The ends of the segments, and Pac-Man's tile.
    pub fn stops(&self) -> Vec<Tile> {
        let ends = (0..self.segments().len())
            .map(|index| self.segment_tiles(index))
            .flat_map(|tiles| [tiles[0], tiles[tiles.len() - 1]]);
        let mut stops: Vec<Tile> = ends.chain([self.state.pacman()]).collect();
        stops.sort_unstable();
        stops.dedup();
        stops
    }

    /// The tiles of the segment or corridor that an object is named after.
    pub fn passage(&self, name: &str) -> Option<&[Tile]> {
        let index = |prefix| name.strip_prefix(prefix)?.parse::<usize>().ok();
        if let Some(index) = index(SEGMENT_PREFIX) {
            return (index < self.segments().len()).then(|| self.segment_tiles(index));
        }
        let corridors = self.board().maze.corridors();
        Some(&corridors.get(index(CORRIDOR_PREFIX)?)?.tiles)
    }

    /// The maze's name, made legal in PDDL.
    pub fn problem_name(&self) -> String {
        let words = self
            .board()
            .maze
            .name()
            .split(|symbol: char| !symbol.is_ascii_alphanumeric());
        let words: Vec<&str> = ["maze"]
            .into_iter()
            .chain(words.filter(|word| !word.is_empty()))
            .collect();
        words
            .join("-")
            .to_ascii_lowercase()
            .chars()
            .take(LONGEST_NAME)
            .collect()
    }

    /// The board as comment lines.
    pub fn drawing(&self) -> String {
        let key = "; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.";
        self.board()
            .draw()
            .iter()
            .fold(key.to_string(), |text, row| text + "\n; " + row)
    }
}

pub(super) const SEGMENT_PREFIX: &str = "s";
pub(super) const CORRIDOR_PREFIX: &str = "corridor";
