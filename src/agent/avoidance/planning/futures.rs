//! The expected cost of a move: open-loop planning over sampled futures, by beam search.
//!
//! A future is one draw of the ghosts' random moves. A path is a list of Pac-Man's moves, and it is
//! played in every future at once. Its cost is the mean of what it meets in them:
//!
//! ```text
//! path        left   left   up     up    ...
//! future 1    8      16     32     death         Each tick costs more the nearer a ghost is,
//! future 2    8      4      2      1     ...     and more again if it eats no pill.
//! future 3    8      16     8      4     ...     A death or a power pill ends the path in that future.
//! ```
//!
//! One path has to do for a whole group of futures. A search in each future alone would know the ghosts'
//! luck in advance, and so would always find that fleeing can wait. But one path for very many would
//! forget that Pac-Man can react. So each group of up to [`GROUP`] gets its own, and their costs are averaged.
//!
//! The search goes [`DEPTH`] ticks deep and keeps the [`WIDTH`] best paths at each. After its first move
//! a path neither waits nor turns back, except in a dead end. No price is negative, so a path that
//! already costs more than a finished one is dropped.

use arrayvec::ArrayVec;

use super::pace::Pace;
use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};
use crate::maze::{Direction, Tile};
use crate::threat;

const DEPTH: i32 = 32;
const WIDTH: usize = 6;
/// The most futures that one path must do for, and the most in all.
const GROUP: usize = 6;
const MAX_FUTURES: usize = 600;
/// What one future takes of a decision's budget, in simulated ticks.
const TICKS_PER_FUTURE: u32 = 2000;

// Prices, in the units of risk.
/// A death in the next tick. It falls with the square of the ticks left, since Pac-Man may yet see it coming.
const DEATH: i32 = 8000;
/// Added to the ticks left, so that a death in the last tick still costs something.
const DEATH_TAIL: i32 = 4;
/// Each tick that a dead Pac-Man does not live through, so that dying is no way out of pressure.
const TICK_LOST: i32 = 60;
/// A power pill that is eaten only to get away.
const POWER_PILL: i32 = 400;
/// [`Pace::pressure`] halves with each move between Pac-Man and the nearest ghost, up to this many.
const OUT_OF_MIND: u32 = 12;
/// A path's last pressure is taken to go on for this many ticks.
const PRESSURE_LASTS: i32 = 6;
/// A tick without a pill while collecting. Each move to the goal, up to [`FAR_PILL`], adds one.
const HUNGER: i32 = 8;
const FAR_PILL: u32 = 40;
/// The hunger of each tick after a path has ended at a power pill.
const USUAL_HUNGER: i32 = HUNGER + 10;

#[derive(Clone, Default)]
struct Path {
    /// The board in each future.
    states: Vec<State>,
    /// A bit for each future in which the path has not ended.
    ongoing: u64,
    end: Tile,
    heading: Move,
    /// So far, added up over the futures.
    cost: i32,
    /// The cost with a guess at what is to come. The beam is sorted by it.
    estimate: i32,
}

pub(super) struct Futures {
    groups: usize,
    group_size: usize,
    /// A stream for each tick of each future, so that Pac-Man cannot change his luck by his own moves.
    luck: Vec<Dice>,
    /// Where Pac-Man is going, if he is collecting.
    goal: Option<Tile>,
    /// That of a ghost on his tile.
    full_pressure: i32,
    /// The paths at one depth, and space for those of the next.
    pools: [Vec<Path>; 2],
    /// The indices of the paths that are kept, best first.
    beam: Vec<usize>,
}

impl Futures {
    pub fn new(budget: u32) -> Self {
        let futures = (budget.div_ceil(TICKS_PER_FUTURE) as usize).min(MAX_FUTURES);
        let groups = futures.div_ceil(GROUP);
        Self {
            groups,
            group_size: futures / groups.max(1),
            luck: Vec::new(),
            goal: None,
            full_pressure: 0,
            pools: Default::default(),
            beam: Vec::new(),
        }
    }

    /// Draws the futures that every move of this decision will meet.
    pub fn draw(&mut self, board: Board, goal: Option<Tile>, dice: &mut Dice) {
        self.goal = goal;
        self.full_pressure = Pace::of(board).pressure();
        self.luck.clear();
        self.luck
            .resize_with(self.groups * self.group_size * DEPTH as usize, || {
                dice.split()
            });
        for pool in &mut self.pools {
            pool.resize_with(Direction::ALL.len() * WIDTH, || Path {
                states: vec![board.state.clone(); GROUP],
                ..Path::default()
            });
        }
    }

    /// The mean cost of the best path that begins with `first`, or `cutoff` if that is less.
    pub fn expected_cost(&mut self, board: Board, first: Move, cutoff: i32) -> i32 {
        let futures = (self.groups * self.group_size) as i32;
        let limit = cutoff.saturating_mul(futures);
        let mut total: i32 = 0;
        for group in 0..self.groups {
            total += self.best_path(board, first, group, limit - total);
            if total >= limit {
                return cutoff;
            }
        }
        total / futures.max(1)
    }

    /// The cost of the best path in one group, added up over its futures, or `bound` if that is less.
    fn best_path(&mut self, board: Board, first: Move, group: usize, mut bound: i32) -> i32 {
        let [mut paths, mut longer] = std::mem::take(&mut self.pools);
        self.start(board, &mut paths[0]);
        for tick in 0..DEPTH {
            let mut children = 0;
            for path in self.beam.iter().map(|&index| &paths[index]) {
                let steps: ArrayVec<Move, 4> = if tick == 0 {
                    [first].into_iter().collect()
                } else {
                    let ways = board.maze.exits(path.end).ahead(path.heading);
                    ways.iter().map(Some).collect()
                };
                for step in steps {
                    let child = &mut longer[children];
                    self.extend(board, path, step, group, tick, child);
                    if child.ongoing == 0 {
                        bound = bound.min(child.cost);
                    } else if child.cost < bound {
                        children += 1;
                    }
                }
            }
            self.keep_best(&longer[..children]);
            std::mem::swap(&mut paths, &mut longer);
        }
        if let Some(&best) = self.beam.first() {
            bound = bound.min(paths[best].estimate);
        }
        self.pools = [paths, longer];
        bound
    }

    /// Makes `root` the path of no moves, and the whole beam.
    fn start(&mut self, board: Board, root: &mut Path) {
        for state in &mut root.states[..self.group_size] {
            state.clone_from(board.state);
        }
        root.ongoing = u64::MAX >> (u64::BITS as usize - self.group_size);
        root.end = board.state.pacman();
        root.cost = 0;
        self.beam.clear();
        self.beam.push(0);
    }

    /// Fills the beam with the best `paths`. Of those that end alike, only the best is kept.
    fn keep_best(&mut self, paths: &[Path]) {
        self.beam.clear();
        self.beam.extend(0..paths.len());
        self.beam.sort_by_key(|&index| paths[index].estimate);
        let mut ends: ArrayVec<(Tile, Move), WIDTH> = ArrayVec::new();
        self.beam.retain(|&index| {
            let end = (paths[index].end, paths[index].heading);
            !ends.contains(&end) && ends.try_push(end).is_ok()
        });
    }

    /// Makes `child` the `path` with one more `step`, which is played in each future that goes on.
    fn extend(
        &self,
        board: Board,
        path: &Path,
        step: Move,
        group: usize,
        tick: i32,
        child: &mut Path,
    ) {
        child.end = step.map_or(path.end, |way| board.maze.step(path.end, way));
        child.heading = step;
        child.ongoing = path.ongoing;
        child.cost = path.cost;
        let hunger = self.hunger(board, child.end);
        let mut to_come = 0;
        for future in (0..self.group_size).filter(|future| path.ongoing >> future & 1 == 1) {
            let before = &path.states[future];
            let state = &mut child.states[future];
            state.clone_from(before);
            let stream = (tick as usize * self.groups + group) * self.group_size + future;
            let mut luck = self.luck[stream].clone();
            let events = state.advance(board.world, step, Some(&mut luck));
            if let Some(cost) = self.final_cost(events, tick) {
                child.ongoing &= !(1 << future);
                child.cost += cost;
                continue;
            }
            let clearance = threat::clearance(Board { state, ..board }, child.end);
            let clearance = clearance.min(OUT_OF_MIND);
            let pressure = self.full_pressure >> clearance;
            child.cost += pressure;
            if state.pills_left() == before.pills_left() {
                child.cost += hunger;
            }
            // The second term tells apart paths whose pressure has rounded to nothing.
            to_come += pressure * PRESSURE_LASTS + (OUT_OF_MIND - clearance) as i32;
        }
        child.estimate = child.cost + to_come;
    }

    fn hunger(&self, board: Board, tile: Tile) -> i32 {
        let moves = |goal| board.maze.distances().between(goal, tile).min(FAR_PILL);
        self.goal.map_or(0, |goal| HUNGER + moves(goal) as i32)
    }

    /// The cost of `events`, and of the ticks that are left, if they end a path.
    fn final_cost(&self, events: Events, tick: i32) -> Option<i32> {
        let ticks_left = DEPTH - tick;
        if events.death.is_some() {
            let death = DEATH * (ticks_left + DEATH_TAIL).pow(2) / (DEPTH + DEATH_TAIL).pow(2);
            Some(death + ticks_left * TICK_LOST)
        } else if events.power_pill {
            // In the first move, `safety` has priced the pill already.
            let pill = if tick > 0 { POWER_PILL } else { 0 };
            let hunger = self.goal.map_or(0, |_| USUAL_HUNGER);
            Some(pill + ticks_left * hunger)
        } else {
            events.level_cleared.then_some(0)
        }
    }
}
