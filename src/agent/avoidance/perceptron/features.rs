//! What the network knows about a move. Stored weights depend on these, so a change needs a new format version.

use arrayvec::ArrayVec;

use crate::game::{Board, Ghost, Move};
use crate::maze::{MAX_GHOSTS, Tile};

pub(super) const FEATURES: usize = 14;
/// Ghosts further off than this are not seen: dangerous ones, and those that can be eaten.
const HUNTER_SIGHT: u32 = 14;
const PREY_SIGHT: u32 = 30;

pub(super) struct Surroundings<'a> {
    board: Board<'a>,
    hunters: ArrayVec<&'a Ghost, MAX_GHOSTS>,
    prey: ArrayVec<&'a Ghost, MAX_GHOSTS>,
}

fn closeness(moves: u32) -> f32 {
    2.0 / (2.0 + moves as f32)
}

impl<'a> Surroundings<'a> {
    /// `None` if no ghost is in sight.
    pub fn new(board: Board<'a>) -> Option<Self> {
        let mut hunters = ArrayVec::new();
        let mut prey = ArrayVec::new();
        for ghost in board.state.ghosts() {
            let moves = board
                .maze
                .distances()
                .between(board.state.pacman(), ghost.tile());
            // One that will recover before Pac-Man gets there is no prey.
            if ghost.is_frightened() && u32::from(board.state.fright_ticks()) > moves + 2 {
                prey.extend((ghost.is_out() && moves <= PREY_SIGHT).then_some(ghost));
            } else if moves + u32::from(ghost.nest_ticks()) <= HUNTER_SIGHT {
                hunters.push(ghost);
            }
        }
        (!hunters.is_empty() || !prey.is_empty()).then_some(Self {
            board,
            hunters,
            prey,
        })
    }

    pub fn has_prey(&self) -> bool {
        !self.prey.is_empty()
    }

    fn between(&self, from: Tile, to: Tile) -> u32 {
        self.board.maze.distances().between(from, to)
    }

    /// The moves that a ghost needs to reach `tile`, given that it does not turn back in a corridor.
    fn arrival(&self, ghost: &Ghost, tile: Tile) -> u32 {
        let maze = self.board.maze;
        let direct = self.between(ghost.tile(), tile);
        let through = |way| {
            let (node, moves) = maze.node_ahead(ghost.tile(), way);
            if self.between(maze.step(ghost.tile(), way), tile) < direct {
                direct
            } else {
                moves + self.between(node, tile)
            }
        };
        let ways = ghost
            .options(maze.exits(ghost.tile()))
            .iter()
            .filter(|_| direct > 0 && maze.is_reachable(ghost.tile()));
        u32::from(ghost.nest_ticks()) + ways.map(through).min().unwrap_or(direct)
    }

    fn first_arrival(&self, tile: Tile) -> u32 {
        self.hunters
            .iter()
            .map(|ghost| self.arrival(ghost, tile))
            .min()
            .unwrap_or(2 * HUNTER_SIGHT)
    }

    /// How much sooner than any ghost Pac-Man is at a tile that he reaches in `moves`, from -1 to 1.
    fn lead(&self, tile: Tile, moves: u32) -> f32 {
        ((self.first_arrival(tile) as f32 - moves as f32 - 0.5) / 3.0).clamp(-1.0, 1.0)
    }

    pub fn features(&self, step: Move, advice: Move) -> [f32; FEATURES] {
        let board = self.board;
        let maze = board.maze;
        let here = board.state.pacman();
        let next = board.destination(step);
        let flag = |holds: bool| f32::from(u8::from(holds));
        let pressure: f32 = self
            .hunters
            .iter()
            .map(|ghost| closeness(self.arrival(ghost, next)))
            .sum();
        let crowd = self.hunters.len() as f32 / 4.0;

        let (node, moves) = step.map_or((here, 1), |way| maze.node_ahead(here, way));
        let is_in_way = |ghost: &&Ghost| {
            self.arrival(ghost, next) < self.arrival(ghost, here)
                && self.between(ghost.tile(), node) < moves
        };
        let is_blocked = self.hunters.iter().any(is_in_way);
        let beyond = maze
            .exits(node)
            .iter()
            .map(|way| maze.node_ahead(node, way))
            .filter(|&(far, _)| self.between(here, far) >= self.between(next, far));
        let lead_beyond = beyond
            .map(|(far, further)| self.lead(far, moves + further))
            .fold(-1.0, f32::max);

        let nearest_prey = |tile| {
            self.prey
                .iter()
                .map(|ghost| self.between(tile, ghost.tile()))
                .min()
                .unwrap_or(0) as f32
        };
        let power_pill = board
            .power_pills()
            .map(|pill| (self.between(next, pill), pill))
            .min();
        let refuge = power_pill.filter(|&(moves, pill)| {
            moves < self.between(here, pill) && self.lead(pill, moves + 1) > 0.0
        });
        [
            flag(step == advice),
            flag(step.is_none()),
            flag(step.is_some() && step == board.state.heading().map(|heading| heading.opposite())),
            flag(self.first_arrival(next) <= 1),
            closeness(self.first_arrival(next)),
            pressure,
            crowd,
            if is_blocked {
                -1.0
            } else {
                self.lead(node, moves)
            },
            if is_blocked { -1.0 } else { lead_beyond },
            (nearest_prey(here) - nearest_prey(next)).clamp(-1.0, 1.0),
            flag(self.has_prey()),
            flag(board.has_power_pill(next)),
            refuge.map_or(0.0, |(moves, _)| closeness(moves)),
            flag(board.state.has_pill(next)),
        ]
    }
}
