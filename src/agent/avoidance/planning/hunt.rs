//! The chase that eats the most ghosts soonest: a moving-target tour, by [beam search](super::beam).
//!
//! A state is better if it has eaten more ghosts, and then if the walk through the rest is shorter:
//!
//! ```text
//! P - - g - - - g      rank = 2 + 3 + 1 moves to visit them, nearest first,
//!               g             less 1000 for each ghost that is eaten already
//! ```
//!
//! No chase dies, eats another power pill or eats the level's last plain pill. The same search answers two
//! questions. [`Hunter::chase`] runs it on the likeliest future, for moves. [`Hunter::is_worth`] runs it on
//! sampled futures, to say whether a power pill should be eaten now.

use arrayvec::ArrayVec;

use super::beam::{Beam, Candidate, PathId};
use crate::dice::Dice;
use crate::game::{Board, Events, Ghost, Move, State};
use crate::maze::{Direction, MAX_GHOSTS, Tile};

/// No chase is searched deeper than this, however long the fright.
const MAX_DEPTH: usize = 150;
/// A ghost is worth more than any saving in distance.
const GHOST_WORTH: i32 = 1000;
/// What one sampled chase, and one state of its beam, take of the budget, in simulated ticks.
const TICKS_PER_SAMPLE: u32 = 2000;
const TICKS_PER_WIDTH: u32 = 100;
const MAX_SAMPLES: u32 = 16;
const MIN_WIDTH: u32 = 2;
/// A sampled chase knows the ghosts' luck, so it gets only this share of the fright.
const CHASE_SHARE: f64 = 0.95;
/// Sampling stops early when the chases so far are worth less than this share of what is asked.
const HOPELESS: f64 = 0.7;
/// A ghost is not searched for if it starts farther off than this share of the chase's ticks.
const REACH: f64 = 0.85;

/// The best that a search found: the first path to eat so many ghosts.
#[derive(Clone, Copy, Default)]
struct Chase {
    eaten: u32,
    path: PathId,
}

pub(super) struct Hunter {
    /// The beam's width in one sampled chase.
    width: usize,
    samples: u32,
    beam: Beam,
    /// The moves of the chase that is under way, last first.
    plan: Vec<Move>,
    /// The board from which the next of them is to be made.
    expected: Option<State>,
}

impl Hunter {
    pub fn new(budget: u32) -> Self {
        let samples = (budget / TICKS_PER_SAMPLE).clamp(1, MAX_SAMPLES);
        Self {
            width: (budget / samples / TICKS_PER_WIDTH).max(MIN_WIDTH) as usize,
            samples,
            beam: Beam::default(),
            plan: Vec::new(),
            expected: None,
        }
    }

    /// The next move of a chase, if any ghost may still be caught. It searches again when a ghost departs
    /// from the prediction.
    pub fn chase(&mut self, board: Board, dice: &mut Dice) -> Option<Move> {
        if !has_prey(board.state) {
            return None;
        }
        if self.plan.is_empty() || self.expected.as_ref() != Some(board.state) {
            let depth = usize::from(board.state.fright_ticks()).min(MAX_DEPTH);
            self.beam.sample(0, dice);
            let width = self.width * self.samples as usize;
            let chase = self.search(board, board.state, depth, width);
            self.plan.clear();
            self.plan.extend(self.beam.moves_back(chase.path));
        }
        let Some(step) = self.plan.pop() else {
            return stalk(board).map(Some);
        };
        let expected = self.expected.get_or_insert_with(|| board.state.clone());
        expected.clone_from(board.state);
        expected.advance(board.world, step, None);
        Some(step)
    }

    /// Whether sampled chases after the power pill that `bite` eats are worth the points `asked`, on average.
    pub fn is_worth(&mut self, board: Board, bite: Move, asked: f64, dice: &mut Dice) -> bool {
        let rules = board.world.rules();
        let fright = usize::from(rules.fright_ticks).min(MAX_DEPTH);
        let depth = (fright as f64 * CHASE_SHARE) as usize;
        let points = |ghosts: usize| -> f64 {
            let each = (0..ghosts).map(|earlier| rules.mechanics().points.ghost(earlier));
            each.sum::<u64>() as f64
        };
        let is_in_reach = |ghost: &&Ghost| {
            let moves = board
                .maze
                .distances()
                .between(board.state.pacman(), ghost.tile());
            f64::from(moves + u32::from(ghost.nest_ticks())) <= depth as f64 * REACH
        };
        if points(board.state.ghosts().iter().filter(is_in_reach).count()) < asked {
            return false;
        }

        let mut start = board.state.clone();
        let at_once = start.advance(board.world, bite, None).ghosts_eaten;
        let mut total = 0.0;
        for sample in 1..=self.samples {
            self.beam.sample(depth, dice);
            let chase = self.search(board, &start, depth, self.width);
            total += points(usize::from(at_once) + chase.eaten as usize);
            if total < asked * f64::from(sample) * HOPELESS {
                return false;
            }
        }
        total >= asked * f64::from(self.samples)
    }

    fn search(&mut self, board: Board, start: &State, depth: usize, width: usize) -> Chase {
        let mut best = Chase::default();
        self.beam.start(start);
        for _ in 0..depth {
            self.beam.deepen(board, |parent, child, events| {
                let before = board.world.board(&parent.state);
                let is_over = events.death.is_some() || events.level_cleared;
                if is_over || is_kept(before, child.state.pacman()) {
                    return false;
                }
                rank(board, parent, child, events);
                if child.ghosts_eaten > best.eaten {
                    best = Chase {
                        eaten: child.ghosts_eaten,
                        path: child.path,
                    };
                }
                true
            });
            self.narrow(width);
            if !self.beam.best().is_some_and(|best| has_prey(&best.state)) {
                break;
            }
        }
        best
    }

    /// Cuts the beam to `width`, without twins. While there are others to take their place, states that have
    /// eaten equally many ghosts get at most half of it: the first catch is not always the best.
    fn narrow(&mut self, width: usize) {
        let mut surplus = self.beam.len().saturating_sub(width);
        let mut kept_by_eaten = [0; MAX_GHOSTS + 1];
        let mut kept = 0;
        let mut previous = None;
        self.beam.retain(|candidate| {
            let state = &candidate.state;
            let key = (candidate.rank, state.pacman(), state.heading());
            let is_twin = previous.replace(key) == Some(key);
            let peers = &mut kept_by_eaten[candidate.ghosts_eaten as usize];
            if is_twin || surplus > 0 && *peers >= width / 2 {
                surplus = surplus.saturating_sub(1);
                return false;
            }
            *peers += 1;
            kept += 1;
            kept <= width
        });
    }
}

/// A step toward the nearest frightened ghost, if Pac-Man could get to its tile in time. It would get away
/// by its best turns, but ghosts also take bad ones.
fn stalk(board: Board) -> Option<Direction> {
    let here = board.state.pacman();
    let moves = |&tile: &Tile| board.maze.distances().between(here, tile);
    let nearest = prey(board, board.state).min_by_key(moves)?;
    if moves(&nearest) > u32::from(board.state.fright_ticks()) {
        return None;
    }
    let mut ways = board.maze.ways_toward(here, nearest);
    ways.find(|&way| !is_kept(board, board.maze.step(here, way)))
}

/// Whether `tile` has a power pill or the level's last plain pill, which no hunt eats.
fn is_kept(board: Board, tile: Tile) -> bool {
    let is_last = || board.state.pills_left() as usize <= board.power_pills().count() + 1;
    board.has_power_pill(tile) || board.state.has_pill(tile) && is_last()
}

fn has_prey(state: &State) -> bool {
    state.ghosts().iter().any(Ghost::is_frightened)
}

/// The tiles of the frightened ghosts that Pac-Man can get to.
fn prey(board: Board, state: &State) -> impl Iterator<Item = Tile> {
    let frightened = state.ghosts().iter().filter(|ghost| ghost.is_frightened());
    frightened
        .map(Ghost::tile)
        .filter(move |&tile| board.maze.is_reachable(tile))
}

fn rank(board: Board, parent: &Candidate, child: &mut Candidate, events: Events) {
    let caught = u32::from(events.ghosts_eaten);
    child.ghosts_eaten = parent.ghosts_eaten + caught;
    child.may_reverse = caught > 0;
    child.rank = walk_through_prey(board, &child.state) - GHOST_WORTH * child.ghosts_eaten as i32;
}

/// The moves to visit the frightened ghosts where they stand, always going to the nearest.
fn walk_through_prey(board: Board, state: &State) -> i32 {
    let distances = board.maze.distances();
    let mut left: ArrayVec<Tile, MAX_GHOSTS> = prey(board, state).collect();
    let mut here = state.pacman();
    let mut total = 0;
    while let Some((moves, nearest)) = (0..left.len())
        .map(|index| (distances.between(here, left[index]), index))
        .min()
    {
        here = left.swap_remove(nearest);
        total += moves as i32;
    }
    total
}
