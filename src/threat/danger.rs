//! Where the ghosts could be, whatever they choose, and how long Pac-Man can keep out of all of that.
//!
//! Each ghost is spread through the maze as a front of all its possible places, at its own speed and
//! without turning back. A path that avoids every front is safe under any controller. The bound
//! assumes that Pac-Man eats no power pill and no ghost on the way, and that Blinky keeps his speed.

use std::mem;

use rustc_hash::FxHashMap;

use crate::game::{Board, Ghost, HALF_STEP, Move, WHOLE_STEP};
use crate::maze::{Maze, Tile};

/// A set of ticks, counted from now: bit 1 is the coming tick.
type Ticks = u64;

/// A bound on the ghosts' moves. It keeps its space, and costs only the tiles that it touches.
#[derive(Debug, Default)]
pub(crate) struct Danger {
    horizon: u32,
    /// By tile: the ticks in which Pac-Man could be caught there.
    deadly: Vec<Ticks>,
    /// The tiles for which that is not empty.
    touched: Vec<Tile>,
    /// What [`Self::lasts`] has worked out.
    lasting: FxHashMap<(Tile, u8), u8>,
    front: Front,
}

/// Every tile and heading that one ghost could have after some number of steps.
#[derive(Debug, Default)]
struct Front {
    ghosts: Vec<Ghost>,
    previous: Vec<Ghost>,
    /// By tile and heading: the last round of spreading that reached it.
    rounds: Vec<[u32; 4]>,
    round: u32,
}

impl Front {
    /// Lets each ghost take each of its options, by `step`.
    fn spread(&mut self, maze: &Maze, step: impl Fn(&mut Ghost, &Maze, Move)) {
        self.round = self.round.wrapping_add(1);
        mem::swap(&mut self.ghosts, &mut self.previous);
        self.ghosts.clear();
        for ghost in &self.previous {
            for heading in ghost.options(maze.exits(ghost.tile())).iter() {
                let mut next = *ghost;
                step(&mut next, maze, Some(heading));
                let reached_in = &mut self.rounds[next.tile().index()][heading as usize];
                if mem::replace(reached_in, self.round) != self.round {
                    self.ghosts.push(next);
                }
            }
        }
    }

    /// Plays out a fright of half steps, and gives the progress that is left over.
    fn flee_by_half_steps(&mut self, board: Board, ghost: &Ghost) -> u16 {
        let ticks = board
            .state
            .fright_ticks()
            .saturating_sub(ghost.nest_ticks());
        let progress = ghost.progress() + ticks * board.world.rules().frightened_speed;
        for _ in 0..progress / HALF_STEP {
            if self.ghosts.first().is_some_and(Ghost::is_halfway) {
                for ghost in &mut self.ghosts {
                    ghost.half_step(board.maze, ghost.heading());
                }
            } else {
                self.spread(board.maze, Ghost::half_step);
            }
        }
        for ghost in &mut self.ghosts {
            ghost.recover(board.maze);
        }
        progress % HALF_STEP
    }
}

impl Danger {
    pub const MAX_HORIZON: u32 = Ticks::BITS - 2;

    /// Looks `horizon` ticks ahead from a board.
    pub fn survey(&mut self, board: Board, horizon: u32) {
        self.survey_ghosts(board, horizon, 0..board.state.ghosts().len());
    }

    /// As [`Self::survey`], for the ghosts at some `indices` only.
    pub fn survey_ghosts(
        &mut self,
        board: Board,
        horizon: u32,
        indices: impl Iterator<Item = usize>,
    ) {
        self.horizon = horizon.min(Self::MAX_HORIZON);
        for tile in self.touched.drain(..) {
            self.deadly[tile.index()] = 0;
        }
        self.lasting.clear();
        self.deadly.resize(board.maze.tile_count(), 0);
        self.front.rounds.resize(board.maze.tile_count(), [0; 4]);
        for index in indices {
            self.follow(board, index);
        }
    }

    /// Marks the tiles and ticks at which the ghost at `index` could catch Pac-Man.
    fn follow(&mut self, board: Board, index: usize) {
        let ghost = board.state.ghosts()[index];
        let fright = if ghost.is_frightened() {
            u32::from(board.state.fright_ticks())
        } else {
            0
        };
        let mut tick = u32::from(ghost.nest_ticks());
        if fright.max(tick + 1) > self.horizon + 1 {
            return;
        }
        self.front.ghosts.clear();
        self.front.ghosts.push(ghost);
        let mut progress = ghost.progress();
        let mut deadly_from = fright + 1;
        if ghost.is_frightened() && board.world.rules().mechanics().half_steps {
            progress = self.front.flee_by_half_steps(board, &ghost);
            tick = tick.max(fright);
            deadly_from = fright;
        }
        loop {
            // A ghost holds a tile from the tick in which it arrives to the one in which it leaves.
            let arrival = tick.max(deadly_from);
            while progress < WHOLE_STEP && tick <= self.horizon {
                tick += 1;
                progress += if tick <= fright {
                    board.ghost_speed(index)
                } else {
                    board.hunting_speed(index)
                };
            }
            let held = span(arrival, tick);
            for ghost in &self.front.ghosts {
                self.deadly[ghost.tile().index()] |= held;
                self.touched.push(ghost.tile());
            }
            if tick > self.horizon {
                return;
            }
            progress -= WHOLE_STEP;
            self.front.spread(board.maze, Ghost::step);
        }
    }

    /// Whether no ghost can catch Pac-Man on `tile` in `tick`.
    pub fn is_safe(&self, tile: Tile, tick: u32) -> bool {
        self.deadly[tile.index()] >> tick & 1 == 0
    }

    /// The last tick, up to the horizon, that Pac-Man is sure to live through if he is on `tile` in `tick`.
    /// A power pill ends the danger.
    pub fn lasts(&mut self, board: Board, tile: Tile, tick: u32) -> u32 {
        if board.has_power_pill(tile) {
            return self.horizon;
        }
        if !self.is_safe(tile, tick) {
            return tick - 1;
        }
        if tick >= self.horizon {
            return self.horizon;
        }
        if let Some(&known) = self.lasting.get(&(tile, tick as u8)) {
            return known.into();
        }
        let mut best = tick;
        let neighbours = board.maze.neighbours(tile).map(|(_, next)| next);
        for next in neighbours.chain([tile]) {
            best = best.max(self.lasts(board, next, tick + 1));
            if best == self.horizon {
                break;
            }
        }
        self.lasting.insert((tile, tick as u8), best as u8);
        best
    }
}

/// The ticks from `first` to `last`.
fn span(first: u32, last: u32) -> Ticks {
    if first > last {
        return 0;
    }
    (Ticks::MAX << first) & (Ticks::MAX >> (Ticks::BITS - 1 - last))
}
