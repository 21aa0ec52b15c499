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

use crate::maze::{Exits, Maze, Tile};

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
    spreader: Spreader,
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
            let trail = self.spreader.spread(maze, start, ways, self.length);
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

/// Breadth-first search, whose front holds each tile that the ghost could be on. It keeps its space.
#[derive(Debug, Default)]
struct Spreader {
    /// By tile: the trail so far, and the ways on for a ghost in the next front. Both are left empty.
    steps: Vec<Steps>,
    ways: Vec<Exits>,
}

impl Spreader {
    fn spread(&mut self, maze: &Maze, start: Tile, ways: Exits, length: u32) -> Trail {
        self.steps.resize(maze.tile_count(), 0);
        self.ways.resize(maze.tile_count(), Exits::NONE);
        self.steps[start.index()] = 1;
        let mut reached = vec![start];
        let mut front = vec![(start, ways)];
        let mut next_front = Vec::new();
        for count in 1..=length {
            for (tile, ways) in front.drain(..) {
                for way in ways.iter() {
                    let next = maze.step(tile, way);
                    let steps = &mut self.steps[next.index()];
                    if *steps == 0 {
                        reached.push(next);
                    }
                    if *steps >> count == 0 {
                        next_front.push(next);
                    }
                    *steps |= 1 << count;
                    let onward = &mut self.ways[next.index()];
                    *onward = onward.with(maze.exits(next).ahead(Some(way)));
                }
            }
            let with_ways = |tile: Tile| (tile, mem::take(&mut self.ways[tile.index()]));
            front.extend(next_front.drain(..).map(with_ways));
        }
        let with_steps = |tile: Tile| (tile, mem::take(&mut self.steps[tile.index()]));
        reached.into_iter().map(with_steps).collect()
    }
}
