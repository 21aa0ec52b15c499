//! Where a ghost could be after each number of steps, whichever turns it takes.
//!
//! ```text
//! % % % 3 % %
//! G 1 2 . 3 4      Ghosts do not turn back, so a trail depends only on where it starts and which way.
//! ```
//!
//! A search meets the same starts again and again, so each trail is worked out once and kept.

use std::mem;

use rustc_hash::FxHashMap;

use crate::maze::{Direction, Exits, Maze, Tile};

/// A set of numbers of steps: bit 0 is the start.
pub(super) type Steps = u64;

/// By tile: the numbers of steps after which the ghost could be there.
pub(super) type Trail = FxHashMap<Tile, Steps>;

/// The most steps that a trail can hold.
pub(super) const MAX_LENGTH: u32 = Steps::BITS - 1;
/// Once the trails have this many tiles together, which take some 20 MB, they are forgotten.
const MAX_TILES: usize = 1 << 20;

/// The trails of one maze, all of one length.
#[derive(Debug, Default)]
pub(super) struct Trails {
    maze_index: usize,
    length: u32,
    trails: Vec<Trail>,
    /// The index of the trail that sets out from a tile by one of some ways.
    indices: FxHashMap<(Tile, Exits), usize>,
    tiles: usize,
}

impl Trails {
    /// Makes ready for trails of at least `length` steps in a maze. Earlier indices may then be void.
    pub fn prepare(&mut self, maze_index: usize, length: u32) {
        if maze_index != self.maze_index || length > self.length || self.tiles > MAX_TILES {
            *self = Self {
                maze_index,
                length,
                ..Self::default()
            };
        }
    }

    /// The index of the trail that sets out from `start` by one of the `ways`.
    pub fn find(&mut self, maze: &Maze, start: Tile, ways: Exits) -> usize {
        *self.indices.entry((start, ways)).or_insert_with(|| {
            let trail = spread(maze, start, ways, self.length);
            self.tiles += trail.len();
            self.trails.push(trail);
            self.trails.len() - 1
        })
    }

    /// The numbers of steps after which the trail at `index` is on `tile`.
    #[inline]
    pub fn steps_to(&self, index: usize, tile: Tile) -> Steps {
        self.trails[index].get(&tile).copied().unwrap_or(0)
    }
}

/// Breadth-first search, whose front holds each tile that the ghost could be on with the ways on from it.
fn spread(maze: &Maze, start: Tile, ways: Exits, length: u32) -> Trail {
    let mut trail = Trail::from_iter([(start, 1)]);
    let mut front = FxHashMap::from_iter([(start, ways)]);
    let mut previous = FxHashMap::default();
    for steps in 1..=length {
        mem::swap(&mut front, &mut previous);
        for (tile, ways) in previous.drain() {
            let onward = |way: Direction| (maze.step(tile, way), way);
            for (next, way) in ways.iter().map(onward) {
                let known = front.entry(next).or_insert(Exits::NONE);
                *known = known.with(maze.exits(next).ahead(Some(way)));
                *trail.entry(next).or_default() |= 1 << steps;
            }
        }
    }
    trail
}
