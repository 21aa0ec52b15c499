//! Beam search for the chase that eats the most ghosts soonest.

use arrayvec::ArrayVec;

use super::beam::Beam;
use crate::dice::Dice;
use crate::game::{Board, Move, State};
use crate::maze::{MAX_GHOSTS, Tile};

/// No chase is searched deeper than this, however long the fright.
const MAX_DEPTH: usize = 150;
/// A ghost is worth more than any saving in distance.
const GHOST_WORTH: i32 = 1000;
/// What one chase costs for each state in the beam, in simulated ticks.
const TICKS_PER_WIDTH: u32 = 100;
/// A patient Pac-Man wants the sampled chases to take only this share of the fright. The rest is for bad luck.
const CHASE_SHARE: f64 = 0.55;
/// A chase that misses ghosts counts as the whole fright, and this share more for each of them.
const MISSED_GHOST: f64 = 0.3;

/// The best that a search found.
#[derive(Clone, Copy, Default)]
struct Chase {
    eaten: u32,
    /// When the last of them is eaten.
    ticks: usize,
    path: usize,
}

pub(super) struct Hunter {
    width: usize,
    samples: u32,
    beam: Beam,
    /// The moves of the chase that is under way, last first, and the board from which the next one is made.
    plan: Vec<Move>,
    expected: Option<State>,
}

impl Hunter {
    pub fn new(budget: u32) -> Self {
        let samples = (budget / 2000).clamp(1, 16);
        Self {
            width: (budget / samples / TICKS_PER_WIDTH).max(2) as usize,
            samples,
            beam: Beam::default(),
            plan: Vec::new(),
            expected: None,
        }
    }

    /// The next move of a chase, if any ghost can still be caught. It searches again when a ghost departs from the prediction.
    pub fn chase(&mut self, board: Board, dice: &mut Dice) -> Option<Move> {
        if !board
            .state
            .ghosts()
            .iter()
            .any(|ghost| ghost.is_frightened())
        {
            return None;
        }
        if self.plan.is_empty() || self.expected.as_ref() != Some(board.state) {
            self.beam.sample(0, dice);
            let chase = self.search(board, board.state, self.width * self.samples as usize);
            self.plan.clear();
            self.plan.extend(self.beam.moves_back(chase.path));
        }
        let step = self.plan.pop()?;
        let expected = self.expected.get_or_insert_with(|| board.state.clone());
        expected.clone_from(board.state);
        expected.advance(board.world, step, None);
        Some(step)
    }

    /// Whether to eat the power pill that `step` leads to. The more `impatience`, from 0 up, the less is asked.
    pub fn is_ripe(&mut self, board: Board, step: Move, impatience: f64, dice: &mut Dice) -> bool {
        let (here, distances) = (board.state.pacman(), board.maze.distances());
        let ghosts = board
            .state
            .ghosts()
            .iter()
            .filter(|ghost| board.maze.is_reachable(ghost.tile()));
        let fright = f64::from(board.world.rules().fright_ticks).min(MAX_DEPTH as f64);
        let allowed = fright * (CHASE_SHARE + impatience * (1.0 - CHASE_SHARE));
        let farthest = ghosts
            .clone()
            .map(|ghost| distances.between(here, ghost.tile()) + u32::from(ghost.nest_ticks()))
            .max()
            .unwrap_or(0);
        // A ghost that flees from there is too far off to be worth a search.
        if 2.0 * f64::from(farthest) > allowed {
            return false;
        }
        let (count, mut state, mut total) = (ghosts.count() as u32, board.state.clone(), 0.0);
        state.advance(board.world, step, None);
        let at_once = (count as usize
            - state
                .ghosts()
                .iter()
                .filter(|ghost| ghost.is_frightened() && board.maze.is_reachable(ghost.tile()))
                .count()) as u32;
        for sample in 1..=self.samples {
            self.beam.sample(fright as usize, dice);
            let chase = self.search(board, &state, self.width);
            total += if chase.eaten + at_once >= count {
                chase.ticks as f64
            } else {
                fright * (1.0 + MISSED_GHOST * f64::from(count - chase.eaten - at_once))
            };
            // A bad start ends the sampling early.
            if total > allowed * f64::from(sample) * if sample < self.samples { 1.25 } else { 1.0 }
            {
                return false;
            }
        }
        true
    }

    fn search(&mut self, board: Board, start: &State, width: usize) -> Chase {
        let mut best = Chase::default();
        let power_pills = board.world.board(start).power_pills().count() as u32;
        self.beam.start(start);
        for ticks in 1..=usize::from(start.fright_ticks()).min(MAX_DEPTH) {
            self.beam.deepen(board, |parent, child, events| {
                let took_last_pill = child.state.pills_left() <= power_pills
                    && child.state.pills_left() < parent.state.pills_left();
                if events.death.is_some()
                    || events.power_pill
                    || events.level_cleared
                    || took_last_pill
                {
                    return false;
                }
                let pairs = parent.state.ghosts().iter().zip(child.state.ghosts());
                let caught = pairs
                    .filter(|(before, after)| after.nest_ticks() > before.nest_ticks())
                    .count() as i32;
                (child.tally, child.may_turn) = (parent.tally + caught, caught > 0);
                child.rank = way_round(board, &child.state) - GHOST_WORTH * child.tally;
                if child.tally as u32 > best.eaten {
                    best = Chase {
                        eaten: child.tally as u32,
                        ticks,
                        path: child.path,
                    };
                }
                true
            });
            // Each number of ghosts eaten gets a share of the beam: the first catch is not always the best.
            let (mut spare, mut kept, mut total, mut last) = (
                self.beam.len().saturating_sub(width),
                [0; MAX_GHOSTS + 1],
                0,
                None,
            );
            self.beam.retain(|node| {
                let key = Some((node.rank, node.state.pacman(), node.state.heading()));
                let is_dropped = std::mem::replace(&mut last, key) == key
                    || spare > 0 && kept[node.tally as usize] >= width / 2;
                spare = spare.saturating_sub(is_dropped.into());
                kept[node.tally as usize] += usize::from(!is_dropped);
                total += usize::from(!is_dropped);
                !is_dropped && total <= width
            });
            if self.beam.best().is_none_or(|node| {
                !node
                    .state
                    .ghosts()
                    .iter()
                    .any(|ghost| ghost.is_frightened())
            }) {
                break;
            }
        }
        best
    }
}

/// The moves to visit the frightened ghosts where they stand, always going to the nearest.
fn way_round(board: Board, state: &State) -> i32 {
    let distances = board.maze.distances();
    let frightened = state
        .ghosts()
        .iter()
        .filter(|ghost| ghost.is_frightened() && board.maze.is_reachable(ghost.tile()));
    let mut prey: ArrayVec<Tile, MAX_GHOSTS> = frightened.map(|ghost| ghost.tile()).collect();
    let (mut here, mut total) = (state.pacman(), 0);
    while let Some((moves, index)) = prey
        .iter()
        .enumerate()
        .map(|(index, &tile)| (distances.between(here, tile), index))
        .min()
    {
        (here, total) = (prey.swap_remove(index), total + moves as i32);
    }
    total
}
