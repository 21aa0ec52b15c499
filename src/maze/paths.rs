//! Shortest paths between tiles.

use std::collections::VecDeque;

use super::{Direction, Exits, Maze, Tile};

impl Maze {
    /// The moves from the nearest of `sources` to each tile, by its index; `u32::MAX` where there is no path.
    pub fn distances_from(&self, sources: impl IntoIterator<Item = Tile>) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.tile_count()];
        let mut queue: VecDeque<Tile> = sources
            .into_iter()
            .inspect(|tile| distances[tile.index()] = 0)
            .collect();
        while let Some(tile) = queue.pop_front() {
            for (_, next) in self.neighbours(tile) {
                if distances[next.index()] == u32::MAX {
                    distances[next.index()] = distances[tile.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The steps from a tile that bring `target` nearer, by [`Maze::distances`].
    pub(crate) fn ways_toward(&self, from: Tile, target: Tile) -> impl Iterator<Item = Direction> {
        let moves = move |tile| self.distances().between(target, tile);
        self.neighbours(from)
            .filter(move |&(_, next)| moves(next) < moves(from))
            .map(|(way, _)| way)
    }
}

/// Breadth-first search that keeps its space, so that a search costs only what it visits.
#[derive(Debug, Default)]
pub(crate) struct PathFinder {
    /// The tiles in the order reached, each with the index of the one that it was reached from.
    queue: Vec<(Tile, u32)>,
    seen: Vec<bool>,
}

impl PathFinder {
    /// The tiles after `from` on a shortest path to the nearest tile that is `wanted`.
    /// The first step is one of `first_steps`, and the path never comes back to `from`.
    pub fn nearest(
        &mut self,
        maze: &Maze,
        from: Tile,
        first_steps: Exits,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        self.within(maze, from, first_steps, usize::MAX, wanted)
    }

    /// As [`Self::nearest`], for a path of at most `moves`.
    pub fn within(
        &mut self,
        maze: &Maze,
        from: Tile,
        first_steps: Exits,
        moves: usize,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        let mut index = self.explore(maze, from, first_steps, moves, wanted)?;
        let mut path = Vec::new();
        while index != 0 {
            path.push(self.queue[index].0);
            index = self.queue[index].1 as usize;
        }
        path.reverse();
        Some(path)
    }

    fn explore(
        &mut self,
        maze: &Maze,
        from: Tile,
        first_steps: Exits,
        mut moves: usize,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<usize> {
        for (tile, _) in self.queue.drain(..) {
            self.seen[tile.index()] = false;
        }
        self.seen.resize(maze.tile_count(), false);
        self.seen[from.index()] = true;
        self.queue.push((from, 0));
        let mut index = 0;
        // Where the tiles begin that are one move farther than the one at `index`.
        let mut layer_end = 1;
        while let Some(&(tile, _)) = self.queue.get(index) {
            if index == layer_end {
                moves = moves.checked_sub(1)?;
                layer_end = self.queue.len();
            }
            if wanted(tile) {
                return Some(index);
            }
            let steps = if index == 0 {
                first_steps
            } else {
                maze.exits(tile)
            };
            for direction in steps.iter() {
                let next = maze.step(tile, direction);
                if !std::mem::replace(&mut self.seen[next.index()], true) {
                    self.queue.push((next, index as u32));
                }
            }
            index += 1;
        }
        None
    }
}
