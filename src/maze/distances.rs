//! The moves between any two tiles, for searches that ask millions of times.
//!
//! A usual maze has a table of all pairs. A large one would need too much for that, so each thread keeps
//! the breadth-first balls around the tiles that it last asked about. Answers never depend on that cache.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Maze, Tile};

/// The table of a maze this large takes 8 MB.
const MAX_TABLE_TILES: usize = 2000;
/// In a table, the distance between tiles that no path joins.
const APART: u32 = 10_000;
/// In a larger maze, distances are exact up to this many moves.
const RADIUS: u32 = 32;
const SIDE: usize = 2 * RADIUS as usize + 1;
/// The most balls that a thread keeps. They take 17 MB.
const BALLS: usize = 4096;

/// What a maze stores.
#[derive(Clone, Debug)]
pub(super) enum Store {
    Table(Vec<u16>),
    /// A number that tells its balls from those of other mazes.
    Balls(u64),
}

impl Store {
    pub fn new(maze: &Maze) -> Self {
        static LARGE_MAZES: AtomicU64 = AtomicU64::new(0);
        if maze.tile_count() > MAX_TABLE_TILES {
            return Self::Balls(LARGE_MAZES.fetch_add(1, Ordering::Relaxed));
        }
        let rows = maze.floor().flat_map(|from| maze.distances_from([from]));
        Self::Table(rows.map(|moves| moves.min(APART) as u16).collect())
    }
}

/// The distances of one maze.
#[derive(Clone, Copy)]
pub(crate) struct Distances<'a> {
    pub(super) maze: &'a Maze,
    pub(super) store: &'a Store,
}

impl Distances<'_> {
    /// Exact, but for tiles of a large maze that are over [`RADIUS`] moves apart: those get a lower bound
    /// that is over it too. It is quickest if `from` is the tile that changes least between calls.
    #[inline]
    pub fn between(&self, from: Tile, to: Tile) -> u32 {
        match self.store {
            Store::Table(table) => table[from.index() * self.maze.tile_count() + to.index()].into(),
            Store::Balls(id) => between_in_large(self.maze, *id, from, to),
        }
    }
}

/// The moves from one tile to those around it, by their place in a square with that tile in the middle.
#[derive(Default)]
struct Ball {
    /// The maze's number and the tile.
    centre: Option<(u64, Tile)>,
    moves: Vec<u8>,
}

thread_local!(static CACHE: RefCell<Vec<Ball>> = const { RefCell::new(Vec::new()) });

fn between_in_large(maze: &Maze, id: u64, from: Tile, to: Tile) -> u32 {
    let (dx, dy) = offset(maze, from, to);
    let at_least = dx.unsigned_abs() + dy.unsigned_abs();
    if at_least > RADIUS {
        return at_least;
    }
    CACHE.with_borrow_mut(|balls| {
        balls.resize_with(BALLS, Ball::default);
        let ball = &mut balls[from.index() % BALLS];
        if ball.centre != Some((id, from)) {
            ball.centre = Some((id, from));
            ball.fill(maze, from);
        }
        ball.moves[place((dx, dy))].into()
    })
}

impl Ball {
    fn fill(&mut self, maze: &Maze, centre: Tile) {
        const OUTSIDE: u8 = RADIUS as u8 + 1;
        self.moves.clear();
        self.moves.resize(SIDE * SIDE, OUTSIDE);
        self.moves[place((0, 0))] = 0;
        let mut queue = VecDeque::from([(centre, 0)]);
        while let Some((tile, moves)) = queue.pop_front().filter(|&(_, moves)| moves + 1 < OUTSIDE)
        {
            for (_, next) in maze.neighbours(tile) {
                let known = &mut self.moves[place(offset(maze, centre, next))];
                if *known == OUTSIDE {
                    *known = moves + 1;
                    queue.push_back((next, moves + 1));
                }
            }
        }
    }
}

/// The columns and rows between two tiles, round the edges where that is shorter, as a tunnel may be.
fn offset(maze: &Maze, from: Tile, to: Tile) -> (i32, i32) {
    let shorter = |gap: i32, size: usize| match size as i32 {
        size if 2 * gap > size => gap - size,
        size if 2 * gap < -size => gap + size,
        _ => gap,
    };
    let (dx, dy) = maze.point(from).offset_to(maze.point(to));
    (shorter(dx, maze.width()), shorter(dy, maze.height()))
}

fn place((dx, dy): (i32, i32)) -> usize {
    let from_corner = |gap: i32| (gap + RADIUS as i32) as usize;
    from_corner(dy) * SIDE + from_corner(dx)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_large_mazes_near_distances_are_those_of_a_full_search_and_far_ones_no_more() {
        let mazes = [(90, 97), (301, 41)]
            .map(|(width, height)| crate::maze::generate(width, height, 1).unwrap());
        for index in (0..MAX_TABLE_TILES).step_by(97) {
            // The two mazes take turns in the same place of the cache.
            for maze in &mazes {
                assert!(maze.tile_count() > MAX_TABLE_TILES);
                let from = Tile::from_index(index);
                for (to, moves) in maze.floor().zip(maze.distances_from([from])) {
                    let answer = maze.distances().between(from, to);
                    assert_eq!(answer.min(RADIUS + 1), moves.min(RADIUS + 1));
                    assert!(answer <= moves);
                }
            }
        }
    }
}
