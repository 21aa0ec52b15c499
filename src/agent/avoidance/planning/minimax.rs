//! The worst case of a move: for how many ticks Pac-Man is sure to live, whatever the ghosts do.
//!
//! The quick answer is a reachability bound, [`Danger`]. It lets every ghost take every turn at once, and
//! looks for one path that none of them can cut:
//!
//! ```text
//! 1 . . . . + . P . . . . + . 2     Going left, he is at the junction before ghost 1 can be: safe.
//!           .             .         Going right, ghost 2 can be there first, with 1 behind him: not safe.
//! ```
//!
//! That is too gloomy where there are many turns, as in an open room: Pac-Man sees each turn that a
//! ghost takes, and answers it. So where the bound fails, a pursuit-evasion game is solved by AND-OR search
//! with a transposition table. He survives if **some** move of his survives **every** reply of the two
//! nearest ghosts. The others stay under the bound, which keeps the search small.
//!
//! Both count a power pill as safety, and neither foresees that an eaten ghost comes back.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::game::{Board, Ghost, Move, WHOLE_STEP};
use crate::maze::{MAX_GHOSTS, Tile};
use crate::threat::Danger;

/// The most ticks that an answer vouches for. The bound looks this far.
pub(super) const HORIZON: u32 = 20;
/// The game is solved to these depths in turn. To survive the last counts as surviving the horizon.
const DEPTHS: [u32; 3] = [4, 8, 12];
const CHASERS: usize = 2;
/// What one position of the game takes of a decision's budget, in simulated ticks.
const TICKS_PER_POSITION: u32 = 8;

/// The board in the game, just after Pac-Man's move of a tick.
#[derive(Clone)]
struct Position {
    tick: u32,
    pacman: Tile,
    chasers: ArrayVec<Ghost, CHASERS>,
}

/// The depth, the tick, Pac-Man's tile, and each chaser's tile and heading.
type Key = (u8, u8, Tile, [(Tile, Move); CHASERS]);

pub(super) struct Minimax {
    /// The bound over all ghosts, and over those that are no chasers.
    all: Danger,
    others: Danger,
    /// The game's first position but for Pac-Man's move, once it has been needed in this decision.
    root: Option<Position>,
    /// By chaser.
    speeds: ArrayVec<u16, CHASERS>,
    depth: u32,
    solved: FxHashMap<Key, bool>,
    /// The positions that the search of one move may visit. Past that, they count as lost.
    allowance: u32,
    positions_left: u32,
}

impl Minimax {
    pub fn new(budget: u32) -> Self {
        Self {
            all: Danger::default(),
            others: Danger::default(),
            root: None,
            speeds: ArrayVec::new(),
            depth: 0,
            solved: FxHashMap::default(),
            allowance: budget / TICKS_PER_POSITION,
            positions_left: 0,
        }
    }

    /// Works out where the ghosts could be. It comes first in each decision.
    pub fn survey(&mut self, board: Board) {
        self.all.survey(board, HORIZON);
        self.root = None;
        self.solved.clear();
    }

    /// For how many ticks Pac-Man is sure to live after `step`, up to [`HORIZON`].
    pub fn safe_ticks(&mut self, board: Board, step: Move) -> u32 {
        let pacman = board.destination(step);
        let mut safe_ticks = self.all.lasts(board, pacman, 1);
        if safe_ticks == HORIZON {
            return safe_ticks;
        }
        let first = Position {
            pacman,
            ..self.root(board)
        };
        self.positions_left = self.allowance;
        for depth in DEPTHS {
            self.depth = depth;
            if !self.survives(board, &first) {
                return safe_ticks;
            }
            safe_ticks = safe_ticks.max(depth);
        }
        HORIZON
    }

    fn root(&mut self, board: Board) -> Position {
        if let Some(root) = &self.root {
            return root.clone();
        }
        let here = board.state.pacman();
        let ghosts = board.state.ghosts();
        let can_chase = |&index: &usize| {
            ghosts[index].is_dangerous() && board.maze.is_reachable(ghosts[index].tile())
        };
        let mut nearest: ArrayVec<usize, MAX_GHOSTS> =
            (0..ghosts.len()).filter(can_chase).collect();
        nearest.sort_by_key(|&index| board.maze.distances().between(here, ghosts[index].tile()));
        nearest.truncate(CHASERS);
        let others = (0..ghosts.len()).filter(|index| !nearest.contains(index));
        self.others.survey_ghosts(board, HORIZON, others);
        self.speeds = nearest
            .iter()
            .map(|&index| board.hunting_speed(index))
            .collect();
        let root = Position {
            tick: 1,
            pacman: here,
            chasers: nearest.iter().map(|&index| ghosts[index]).collect(),
        };
        self.root.insert(root).clone()
    }

    /// Whether Pac-Man is sure to live from this position through tick [`Self::depth`].
    fn survives(&mut self, board: Board, position: &Position) -> bool {
        let Position { tick, pacman, .. } = *position;
        if self.all.lasts(board, pacman, tick) >= self.depth {
            return true;
        }
        let is_met = position.chasers.iter().any(|ghost| ghost.tile() == pacman);
        if is_met || self.others.lasts(board, pacman, tick) < self.depth {
            return false;
        }
        let key = self.key(position);
        if let Some(&known) = self.solved.get(&key) {
            return known;
        }
        let Some(left) = self.positions_left.checked_sub(1) else {
            return false;
        };
        self.positions_left = left;
        let survives = self.survives_replies(board, position, 0, 0);
        // A loss for want of budget is no fact about the position.
        if survives || self.positions_left > 0 {
            self.solved.insert(key, survives);
        }
        survives
    }

    /// The AND node: every way in which the chasers from `mover` on can finish the tick. That one has
    /// already made `steps_made`.
    fn survives_replies(
        &mut self,
        board: Board,
        position: &Position,
        mover: usize,
        steps_made: u16,
    ) -> bool {
        let Some(ghost) = position.chasers.get(mover) else {
            return position.tick == self.depth || self.has_escape(board, position);
        };
        if steps_made == self.steps_in_tick(ghost, mover, position.tick) {
            return self.survives_replies(board, position, mover + 1, 0);
        }
        let mut options = ghost.options(board.maze.exits(ghost.tile())).iter();
        options.all(|heading| {
            let mut next = position.clone();
            next.chasers[mover].step(board.maze, Some(heading));
            next.chasers[mover].tile() != next.pacman
                && self.survives_replies(board, &next, mover, steps_made + 1)
        })
    }

    /// The OR node: some move of Pac-Man's in the next tick. Those away from the chasers are tried first.
    fn has_escape(&mut self, board: Board, position: &Position) -> bool {
        let distances = board.maze.distances();
        let neighbours = board.maze.neighbours(position.pacman).map(|(_, tile)| tile);
        let room = |tile| {
            let chasers = position.chasers.iter();
            chasers
                .map(|ghost| distances.between(tile, ghost.tile()))
                .min()
        };
        let tiles = [position.pacman].into_iter().chain(neighbours);
        let mut moves: ArrayVec<_, 5> = tiles.map(|tile| (room(tile), tile)).collect();
        moves.sort_unstable();
        moves.into_iter().rev().any(|(_, pacman)| {
            let next = Position {
                tick: position.tick + 1,
                pacman,
                chasers: position.chasers.clone(),
            };
            self.survives(board, &next)
        })
    }

    /// A chaser keeps the progress that it had at the root, so its steps follow from the tick alone.
    fn steps_in_tick(&self, ghost: &Ghost, mover: usize, tick: u32) -> u16 {
        let steps_by =
            |tick: u32| (ghost.progress() + self.speeds[mover] * tick as u16) / WHOLE_STEP;
        steps_by(tick) - steps_by(tick - 1)
    }

    fn key(&self, position: &Position) -> Key {
        let mut chasers = [(Tile::default(), None); CHASERS];
        for (slot, ghost) in chasers.iter_mut().zip(&position.chasers) {
            *slot = (ghost.tile(), ghost.heading());
        }
        (
            self.depth as u8,
            position.tick as u8,
            position.pacman,
            chasers,
        )
    }
}
