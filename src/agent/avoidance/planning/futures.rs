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
//! One path has to do for all futures. A search in each future alone would know the ghosts' luck in
//! advance, and so would always find that fleeing can wait.
//!
//! The search goes [`DEPTH`] ticks deep and keeps the [`WIDTH`] best paths at each. After its first move
//! a path neither waits nor turns back, except in a dead end. No price is negative, so a path that
//! already costs more than a finished one is dropped.

use arrayvec::ArrayVec;

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};
use crate::maze::{Direction, Tile};
use crate::threat;

const DEPTH: i32 = 20;
const WIDTH: usize = 6;
/// What one future takes of a decision's budget, in simulated ticks.
const TICKS_PER_FUTURE: u32 = 750;

// Prices, in the units of risk.
/// About that of a death in the next tick. A later one costs less, since Pac-Man may yet see it coming.
const DEATH: i32 = 8000;
/// Each tick that a dead Pac-Man does not live through, so that dying is no way out of pressure.
const TICK_LOST: i32 = 60;
/// A power pill that is eaten only to get away.
const POWER_PILL: i32 = 400;
/// A tick with a ghost on Pac-Man's tile. It halves with each move between them, up to [`OUT_OF_MIND`].
const PRESSURE: i32 = 512;
const OUT_OF_MIND: u32 = 12;
/// A path's last pressure is taken to go on for this many ticks.
const PRESSURE_LASTS: i32 = 6;
/// A tick without a pill while collecting. Each move to the nearest pill, up to [`FAR_PILL`], adds one.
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
    count: usize,
    /// A stream for each tick of each future, so that Pac-Man cannot change his luck by his own moves.
    luck: Vec<Dice>,
    /// By tile: the moves to a pill, if Pac-Man is collecting.
    to_pills: Option<Vec<u32>>,
    /// The paths at one depth, and space for those of the next.
    pools: [Vec<Path>; 2],
    /// The indices of the paths that are kept, best first.
    beam: Vec<usize>,
}

impl Futures {
    pub fn new(budget: u32) -> Self {
        Self {
            count: (budget / TICKS_PER_FUTURE).min(u64::BITS) as usize,
            luck: Vec::new(),
            to_pills: None,
            pools: Default::default(),
            beam: Vec::new(),
        }
    }

    /// Draws the futures that every move of this decision will meet.
    pub fn draw(&mut self, board: Board, to_pills: Option<Vec<u32>>, dice: &mut Dice) {
        self.to_pills = to_pills;
        self.luck.clear();
        self.luck
            .resize_with(self.count * DEPTH as usize, || dice.split());
        for pool in &mut self.pools {
            pool.resize_with(Direction::ALL.len() * WIDTH, || Path {
                states: vec![board.state.clone(); self.count],
                ..Path::default()
            });
        }
    }

    /// The mean cost of the best path that begins with `first`, or `cutoff` if that is less.
    pub fn expected_cost(&mut self, board: Board, first: Move, cutoff: i32) -> i32 {
        if self.count == 0 {
            return 0;
        }
        let [mut paths, mut longer] = std::mem::take(&mut self.pools);
        self.start(board, &mut paths[0]);
        // No path that costs this much can matter.
        let mut bound = cutoff.saturating_mul(self.count as i32);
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
                    self.extend(board, path, step, tick, child);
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
        bound / self.count as i32
    }

    /// Makes `root` the path of no moves, and the whole beam.
    fn start(&mut self, board: Board, root: &mut Path) {
        for state in &mut root.states {
            state.clone_from(board.state);
        }
        root.ongoing = u64::MAX >> (u64::BITS as usize - self.count);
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
    fn extend(&self, board: Board, path: &Path, step: Move, tick: i32, child: &mut Path) {
        child.end = step.map_or(path.end, |way| board.maze.step(path.end, way));
        child.heading = step;
        child.ongoing = path.ongoing;
        child.cost = path.cost;
        let hunger = self.hunger(child.end);
        let mut to_come = 0;
        for future in (0..self.count).filter(|future| path.ongoing >> future & 1 == 1) {
            let before = &path.states[future];
            let state = &mut child.states[future];
            state.clone_from(before);
            let mut luck = self.luck[tick as usize * self.count + future].clone();
            let events = state.advance(board.world, step, Some(&mut luck));
            if let Some(cost) = self.final_cost(events, tick) {
                child.ongoing &= !(1 << future);
                child.cost += cost;
                continue;
            }
            let clearance = threat::clearance(Board { state, ..board }, child.end);
            let clearance = clearance.min(OUT_OF_MIND);
            let pressure = PRESSURE >> clearance;
            child.cost += pressure;
            if state.pills_left() == before.pills_left() {
                child.cost += hunger;
            }
            // The second term tells apart paths whose pressure has rounded to nothing.
            to_come += pressure * PRESSURE_LASTS + (OUT_OF_MIND - clearance) as i32;
        }
        child.estimate = child.cost + to_come;
    }

    fn hunger(&self, tile: Tile) -> i32 {
        match &self.to_pills {
            Some(moves) => HUNGER + moves[tile.index()].min(FAR_PILL) as i32,
            None => 0,
        }
    }

    /// The cost of `events`, and of the ticks that are left, if they end a path.
    fn final_cost(&self, events: Events, tick: i32) -> Option<i32> {
        let ticks_left = DEPTH - tick;
        if events.death.is_some() {
            // It falls with the square of the time, and is still something in the last tick.
            let death = DEATH * (ticks_left + 2).pow(2) / DEPTH.pow(2);
            Some(death + ticks_left * TICK_LOST)
        } else if events.power_pill {
            // In the first move, `safety` has priced the pill already.
            let pill = if tick > 0 { POWER_PILL } else { 0 };
            let hunger = self.to_pills.as_ref().map_or(0, |_| USUAL_HUNGER);
            Some(pill + ticks_left * hunger)
        } else {
            events.level_cleared.then_some(0)
        }
    }
}
