//! Where the ghosts could be, whatever they choose, and how long Pac-Man can keep out of all of that.
//!
//! A ghost's [trail](super::trails) says after how many steps it could be on a tile, and its speed says how
//! many steps it has made in each tick. A path that avoids every trail is safe under any controller. The
//! bound holds until Pac-Man eats a power pill or a ghost.

use rustc_hash::FxHashMap;

use super::trails::{MAX_LENGTH, Steps, Trails};
use crate::game::{Board, HALF_STEP, WHOLE_STEP};
use crate::maze::Tile;

const WHOLE: u32 = WHOLE_STEP as u32;
const HALF: u32 = HALF_STEP as u32;

/// A bound on the ghosts' moves in one game. It keeps its space and its trails.
#[derive(Debug, Default)]
pub(crate) struct Danger {
    horizon: u32,
    trails: Trails,
    /// The index of the trail of each ghost that matters.
    ghosts: Vec<usize>,
    /// A row for each of them, by tick: the steps of its trail on which it could meet Pac-Man.
    timetable: Vec<Steps>,
    /// From this tick on, some ghost may have outrun its trail.
    unknown_from: u32,
    /// What [`Self::lasts`] has worked out.
    lasting: FxHashMap<(Tile, u8), u8>,
}

impl Danger {
    pub const MAX_HORIZON: u32 = MAX_LENGTH - 1;

    /// Looks `horizon` ticks ahead from a board.
    pub fn survey(&mut self, board: Board, horizon: u32) {
        self.survey_ghosts(board, horizon, false);
    }

    /// As [`Self::survey`], but a frightened ghost is a danger too, if eating it would bring it back in time
    /// to matter.
    pub fn survey_with_prey(&mut self, board: Board, horizon: u32) {
        let comes_back = u32::from(board.world.rules().nest_ticks) <= horizon;
        self.survey_ghosts(board, horizon, comes_back);
    }

    fn survey_ghosts(&mut self, board: Board, horizon: u32, shuns_prey: bool) {
        let rules = board.world.rules();
        let hunting_speed = rules.ghost_speed.max(rules.blinky_fast_speed);
        let top_speed = u32::from(hunting_speed.max(rules.frightened_speed));
        self.horizon = horizon.min(Self::MAX_HORIZON);
        // The two steps more are for the progress that a ghost has already, and for a snap to the tile ahead.
        let length = (self.horizon * top_speed / WHOLE + 2).min(MAX_LENGTH);
        self.trails.prepare(board.state.maze_index(), length);
        self.ghosts.clear();
        self.timetable.clear();
        self.lasting.clear();
        self.unknown_from = u32::MAX;
        for (index, ghost) in board.state.ghosts().iter().enumerate() {
            let distances = board.maze.distances();
            let moves = distances.between(board.state.pacman(), ghost.tile());
            if moves <= self.horizon + length || length == MAX_LENGTH {
                self.follow(board, index, shuns_prey);
            }
        }
    }

    /// Adds the trail and the timetable of the ghost at `index`.
    fn follow(&mut self, board: Board, index: usize, shuns_prey: bool) {
        let ghost = board.state.ghosts()[index];
        let rules = board.world.rules();
        let nest = u32::from(ghost.nest_ticks());
        let fright = u32::from(ghost.is_frightened()) * u32::from(board.state.fright_ticks());
        let has_half_steps = rules.mechanics().half_steps;
        // With half steps it recovers within its last frightened turn.
        let recovery = fright + u32::from(!has_half_steps);
        let first_tick = nest.max(if shuns_prey { 0 } else { recovery });
        if first_tick > self.horizon || !board.maze.is_reachable(ghost.tile()) {
            return;
        }

        let start = ghost.tile_behind(board.maze).unwrap_or(ghost.tile());
        let mut ways = board.ghost_options(index);
        // How far along its trail it is, in hundredths of a step. Blinky may speed up, so that is a range.
        let mut least = u32::from(ghost.progress()) + u32::from(ghost.is_halfway()) * HALF;
        let mut most = least;
        // Between two tiles it touches the one ahead. If it recovers there it may snap back, and so turn round.
        let overhang = |tick| u32::from(has_half_steps && tick <= fright) * HALF;
        let at_recovery = least + fright.saturating_sub(nest) * u32::from(rules.frightened_speed);
        let may_turn = has_half_steps && fright <= self.horizon && at_recovery % WHOLE >= HALF;
        let may_turn = may_turn && ghost.is_frightened();
        if may_turn {
            ways = board.maze.exits(start);
            most += HALF;
        }

        let speed_now = board.hunting_speed(index);
        self.timetable.push(0);
        for tick in 1..=self.horizon {
            let first_step = if may_turn { 0 } else { least / WHOLE };
            if tick > nest {
                let speeds = if tick <= fright {
                    [rules.frightened_speed; 2]
                } else {
                    [speed_now, board.hunting_speed_after(index, tick)]
                };
                least += u32::from(speeds[0].min(speeds[1]));
                most += u32::from(speeds[0].max(speeds[1]));
            }
            let last_step = (most + overhang(tick)) / WHOLE;
            if last_step > MAX_LENGTH {
                self.unknown_from = self.unknown_from.min(tick);
            }
            let steps = span(first_step, last_step.min(MAX_LENGTH));
            self.timetable
                .push(if tick < first_tick { 0 } else { steps });
        }
        self.ghosts.push(self.trails.find(board.maze, start, ways));
    }

    /// Whether no ghost can catch Pac-Man on `tile` in `tick`, which is within the horizon and within his reach.
    #[inline]
    pub fn is_safe(&self, tile: Tile, tick: u32) -> bool {
        let row_length = self.horizon as usize + 1;
        let misses = |(row, &trail): (usize, &usize)| {
            let steps = self.timetable[row * row_length + tick as usize];
            steps & self.trails.steps_to(trail, tile) == 0
        };
        tick < self.unknown_from && self.ghosts.iter().enumerate().all(misses)
    }

    /// The last tick, up to the horizon, that Pac-Man is sure to live through if he is on `tile` in `tick`.
    /// A power pill ends the danger.
    pub fn lasts(&mut self, board: Board, tile: Tile, tick: u32) -> u32 {
        if board.has_power_pill(tile) || tick > self.horizon {
            return self.horizon;
        }
        if !self.is_safe(tile, tick) {
            return tick - 1;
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

/// The numbers of steps from `first` to `last`.
fn span(first: u32, last: u32) -> Steps {
    if first > last {
        return 0;
    }
    (Steps::MAX << first) & (Steps::MAX >> (MAX_LENGTH - last))
}
