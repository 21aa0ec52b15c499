//! A board as one problem describes it. Parts that a template does not ask for are never worked out.

use std::sync::{Arc, OnceLock};

use super::Request;
use super::forecast::Forecast;
use super::legs::{self, Leg};
use super::mapping::{Mapping, Moves};
use super::segments::{self, Segment};
use crate::game::{Board, Ghost, State, World};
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
    stops: OnceLock<Vec<Tile>>,
    distances: OnceLock<Vec<u32>>,
    forecast: OnceLock<Forecast>,
    legs: OnceLock<Vec<Leg>>,
    to_pills: OnceLock<Vec<u32>>,
    to_power_pills: OnceLock<Vec<u32>>,
}

impl Scene {
    pub fn new(board: Board, request: Request, mapping: Arc<Mapping>) -> Self {
        Self {
            world: board.world.clone(),
            state: board.state.clone(),
            request,
            mapping,
            segments: OnceLock::new(),
            stops: OnceLock::new(),
            distances: OnceLock::new(),
            forecast: OnceLock::new(),
            legs: OnceLock::new(),
            to_pills: OnceLock::new(),
            to_power_pills: OnceLock::new(),
        }
    }

    #[inline]
    pub fn board(&self) -> Board<'_> {
        self.world.board(&self.state)
    }

    /// Whether the link between two neighbours is left out. It is closed both ways.
    #[inline]
    pub fn is_closed(&self, one: Tile, other: Tile) -> bool {
        let pacman = self.state.pacman();
        let leads_there = |way| [one, other].contains(&self.board().maze.step(pacman, way));
        (one == pacman || other == pacman) && self.request.closed.iter().any(leads_there)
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

    /// The moves from `tile` to the nearest plain pill, if one is left.
    pub fn to_pill(&self, tile: Tile) -> Option<u32> {
        let maze = self.board().maze;
        let pills = self
            .state
            .pills()
            .filter(|&pill| !maze.has_power_pill(pill));
        self.moves_to_nearest(tile, &self.to_pills, pills)
    }

    /// The moves from `tile` to the nearest power pill, if one is left.
    pub fn to_power_pill(&self, tile: Tile) -> Option<u32> {
        self.moves_to_nearest(tile, &self.to_power_pills, self.board().power_pills())
    }

    /// The moves from `tile` to the nearest of some `targets`. Those of all tiles are kept in `table`.
    fn moves_to_nearest(
        &self,
        tile: Tile,
        table: &OnceLock<Vec<u32>>,
        targets: impl Iterator<Item = Tile>,
    ) -> Option<u32> {
        let moves = table.get_or_init(|| self.board().maze.distances_from(targets))[tile.index()];
        (moves != u32::MAX).then_some(moves)
    }

    /// The indexes of the ghosts that can reach Pac-Man.
    pub fn ghosts(&self) -> impl Iterator<Item = usize> {
        let ghosts = self.state.ghosts();
        (0..ghosts.len()).filter(|&index| self.board().maze.is_reachable(ghosts[index].tile()))
    }

    pub fn legs(&self) -> &[Leg] {
        let horizon = self.mapping.horizon.into();
        self.legs
            .get_or_init(|| legs::grow(self.board(), horizon, self.request.closed))
    }

    /// The index of the leg that an object is named after.
    pub fn leg(&self, name: &str) -> Option<usize> {
        let index = name.strip_prefix(LEG_PREFIX)?.parse().ok()?;
        (1..self.legs().len()).contains(&index).then_some(index)
    }

    /// Whether the ghosts of `state` stand where the problem had them after `ticks`.
    pub fn foresaw(&self, state: &State, ticks: u64) -> bool {
        if self.mapping.horizon == 0 {
            return true;
        }
        if self.mapping.moves != Moves::Legs {
            let predicted = self.forecast().state(ticks as usize);
            return predicted.is_some_and(|predicted| have_ghosts_alike(predicted, state));
        }
        let mut ways = legs::ways_to(self.legs(), state.pacman(), ticks as u32);
        ways.any(|way| {
            let mut predicted = self.state.clone();
            for tile in way {
                let step = self.board().maze.direction(predicted.pacman(), tile);
                predicted.advance(&self.world, step, None);
            }
            have_ghosts_alike(&predicted, state)
        })
    }

    pub fn forecast(&self) -> &Forecast {
        let horizon = self.mapping.horizon.into();
        self.forecast
            .get_or_init(|| Forecast::new(self.board(), horizon, self.distances()))
    }

    /// The tiles of a shortest path from Pac-Man to `target`, without his own.
    pub fn path(&self, target: Tile) -> Vec<Tile> {
        let maze = self.board().maze;
        let here = self.state.pacman();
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

    #[inline]
    pub fn segments(&self) -> &[Segment] {
        self.segments
            .get_or_init(|| segments::cut(self.board(), |one, other| self.is_closed(one, other)))
    }

    #[inline(always)]
    pub fn segment_tiles(&self, index: usize) -> &[Tile] {
        let segment = &self.segments()[index];
        &self.board().maze.corridors()[segment.corridor].tiles[segment.tiles.clone()]
    }

    /// The ends of the segments, and Pac-Man's tile.
    pub fn stops(&self) -> &[Tile] {
        self.stops.get_or_init(|| {
            let maze = self.board().maze;
            let mut is_stop = vec![false; maze.tile_count()];
            is_stop[self.state.pacman().index()] = true;
            for index in 0..self.segments().len() {
                let tiles = self.segment_tiles(index);
                is_stop[tiles[0].index()] = true;
                is_stop[tiles[tiles.len() - 1].index()] = true;
            }
            maze.floor().filter(|tile| is_stop[tile.index()]).collect()
        })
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
        key.to_string() + &self.board().draw_lines("\n; ")
    }
}

fn have_ghosts_alike(one: &State, other: &State) -> bool {
    let outline = |ghost: &Ghost| (ghost.tile(), ghost.is_out(), ghost.is_frightened());
    one.ghosts()
        .iter()
        .map(outline)
        .eq(other.ghosts().iter().map(outline))
}

pub(super) const FIRST_LEG: &str = "now";
pub(super) const LEG_PREFIX: &str = "leg";
pub(super) const SEGMENT_PREFIX: &str = "s";
pub(super) const CORRIDOR_PREFIX: &str = "corridor";
