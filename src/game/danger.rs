//! Where the ghosts could be, whatever they choose, and how long Pac-Man can keep out of all of that.

use rustc_hash::FxHashMap;

use super::tick::WHOLE_STEP;
use super::{Board, Ghost};
use crate::maze::{Exits, Tile};

/// Routes go round a ghost within this many moves.
const NEAR: u32 = 8;

impl Board<'_> {
    /// The moves from `tile` to the nearest ghost, with the ticks for which that is still harmless.
    pub(crate) fn clearance(&self, tile: Tile) -> u32 {
        let distances = self.maze.distances();
        let moves = |ghost: &Ghost| {
            let harmless_for = ghost.nest_ticks.max(if ghost.frightened {
                self.state.fright_ticks()
            } else {
                0
            });
            distances.between(tile, ghost.tile) + u32::from(harmless_for)
        };
        self.state
            .ghosts()
            .iter()
            .map(moves)
            .min()
            .unwrap_or(u32::MAX)
    }

    /// Pac-Man's steps toward a dangerous ghost that is near.
    pub(crate) fn ways_toward_near_ghosts(&self) -> Exits {
        let (here, distances) = (self.state.pacman(), self.maze.distances());
        let is_near =
            |ghost: &&Ghost| ghost.is_dangerous() && distances.between(here, ghost.tile) <= NEAR;
        self.state
            .ghosts()
            .iter()
            .filter(is_near)
            .flat_map(|ghost| self.maze.ways_toward(here, ghost.tile))
            .collect()
    }
}

/// A set of ticks, counted from now: bit 1 is the coming tick.
type Ticks = u64;

/// A bound on the ghosts' random moves. It keeps its space, and costs only the tiles that it touches.
#[derive(Debug, Default)]
pub(crate) struct Danger {
    horizon: u32,
    /// By tile: the ticks in which Pac-Man could be caught there.
    deadly: Vec<Ticks>,
    /// What [`Self::lasts`] has worked out.
    lasting: FxHashMap<(Tile, u8), u8>,
    touched: Vec<Tile>,
    /// By tile and heading: the last round of spreading that reached it.
    rounds: Vec<[u32; 4]>,
    round: u32,
    fronts: [Vec<Ghost>; 2],
}

impl Danger {
    pub const MAX_HORIZON: u32 = Ticks::BITS - 2;

    /// Looks `horizon` ticks ahead from a board.
    pub fn survey(&mut self, board: Board, horizon: u32) {
        self.horizon = horizon.min(Self::MAX_HORIZON);
        self.touched
            .drain(..)
            .for_each(|tile| self.deadly[tile.index()] = 0);
        self.lasting.clear();
        let count = board.maze.tile_count();
        self.deadly.resize(count, 0);
        self.rounds.resize(count, [0; 4]);
        (0..board.state.ghosts().len()).for_each(|index| self.spread(board, index));
    }

    fn spread(&mut self, board: Board, index: usize) {
        let ghost = board.state.ghosts()[index];
        let harmless_until = if ghost.frightened {
            board.state.fright_ticks().into()
        } else {
            0
        };
        let out_at = u32::from(ghost.nest_ticks);
        if harmless_until.max(out_at + 1) > self.horizon + 1 {
            return;
        }
        let [mut front, mut next] = std::mem::take(&mut self.fronts);
        front.clear();
        front.push(ghost);
        let (mut tick, mut progress) = (out_at, ghost.progress);
        loop {
            // A ghost holds a tile from the tick in which it arrives to the one in which it leaves.
            let arrival = tick.max(harmless_until + 1);
            while progress < WHOLE_STEP && tick <= self.horizon {
                tick += 1;
                progress += if tick <= harmless_until {
                    board.ghost_speed(index)
                } else {
                    board.hunting_speed(index)
                };
            }
            let held = if arrival <= tick {
                (Ticks::MAX << arrival) & (Ticks::MAX >> (63 - tick))
            } else {
                0
            };
            for ghost in &front {
                self.deadly[ghost.tile.index()] |= held;
                self.touched.push(ghost.tile);
            }
            if tick > self.horizon {
                break;
            }
            progress -= WHOLE_STEP;
            self.round = self.round.wrapping_add(1);
            next.clear();
            for ghost in &front {
                for heading in ghost.options(board.maze.exits(ghost.tile)).iter() {
                    let tile = board.maze.step(ghost.tile, heading);
                    if std::mem::replace(
                        &mut self.rounds[tile.index()][heading as usize],
                        self.round,
                    ) != self.round
                    {
                        next.push(Ghost {
                            tile,
                            heading: Some(heading),
                            reversing: false,
                            ..*ghost
                        });
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        self.fronts = [front, next];
    }

    /// Whether no ghost can catch Pac-Man on `tile` in `tick`.
    fn is_safe(&self, tile: Tile, tick: u32) -> bool {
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
        for next in board
            .maze
            .neighbours(tile)
            .map(|(_, next)| next)
            .chain([tile])
        {
            best = best.max(self.lasts(board, next, tick + 1));
            if best == self.horizon {
                break;
            }
        }
        self.lasting.insert((tile, tick as u8), best as u8);
        best
    }
}
