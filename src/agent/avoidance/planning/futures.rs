//! Beam search for Pac-Man's best path, judged in several sampled futures at once.
//!
//! One path has to do for all of them. A search in each future alone would know the ghosts' luck in
//! advance, and so would always find that fleeing can wait.

use arrayvec::ArrayVec;

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};
use crate::maze::Tile;
use crate::threat;

const DEPTH: i32 = 20;
const WIDTH: usize = 6;
/// What one future costs in a decision, in simulated ticks.
const TICKS_PER_FUTURE: u32 = 750;

// Prices, in the units of risk.
/// A death in the next tick. A later one costs less, since Pac-Man may yet see it coming.
const DEATH: i32 = 8000;
/// Each tick that a dead Pac-Man does not live through, so that dying is no way out of pressure.
const TICK_LOST: i32 = 60;
/// A power pill that is eaten only to get away.
const POWER_PILL: i32 = 400;
/// A ghost on Pac-Man's tile. It halves with each move between them, up to [`OUT_OF_MIND`].
const PRESSURE: i32 = 512;
const OUT_OF_MIND: u32 = 12;
/// A path's last pressure is taken to go on for this many ticks.
const PRESSURE_LASTS: i32 = 6;
/// A tick without a pill while collecting. Each move to the nearest pill, up to [`FAR_PILL`], adds one.
const HUNGER: i32 = 8;
const FAR_PILL: u32 = 40;
/// The hunger of each tick after a path's end.
const USUAL_HUNGER: i32 = HUNGER + 10;

#[derive(Clone, Default)]
struct Path {
    /// The board in each future.
    states: Vec<State>,
    /// A bit for each future in which the path goes on.
    going: u64,
    end: Tile,
    heading: Move,
    /// Added up over the futures.
    price: i32,
    /// The price with a guess at what is to come.
    rank: i32,
}

pub(super) struct Futures {
    count: usize,
    /// A stream for each tick of each future, so that Pac-Man cannot change his luck by his own moves.
    luck: Vec<Dice>,
    /// By tile: the moves to a pill. Empty unless Pac-Man is collecting.
    to_pills: Vec<u32>,
    /// The paths at one depth, and space for those of the next.
    pools: [Vec<Path>; 2],
    kept: Vec<usize>,
}

impl Futures {
    pub fn new(budget: u32) -> Self {
        let count = (budget / TICKS_PER_FUTURE).min(u64::BITS) as usize;
        Self {
            count,
            luck: Vec::new(),
            to_pills: Vec::new(),
            pools: Default::default(),
            kept: Vec::new(),
        }
    }

    /// Draws the futures that every move of this decision will meet.
    pub fn draw(&mut self, board: Board, to_pills: Vec<u32>, dice: &mut Dice) {
        self.to_pills = to_pills;
        self.luck.clear();
        self.luck
            .extend((0..self.count * DEPTH as usize).map(|_| dice.split()));
        for pool in &mut self.pools {
            pool.resize_with(4 * WIDTH, || Path {
                states: vec![board.state.clone(); self.count],
                ..Path::default()
            });
        }
    }

    /// The mean price of the best path that begins with `first`, or `enough` if that is less.
    pub fn risk(&mut self, board: Board, first: Move, enough: i32) -> i32 {
        if self.count == 0 {
            return 0;
        }
        let [mut paths, mut longer] = std::mem::take(&mut self.pools);
        let root = &mut paths[0];
        root.states
            .iter_mut()
            .for_each(|state| state.clone_from(board.state));
        (root.going, root.end, root.price) =
            (u64::MAX >> (64 - self.count), board.state.pacman(), 0);
        self.kept.clear();
        self.kept.push(0);
        let mut least = enough.saturating_mul(self.count as i32);
        for tick in 0..DEPTH {
            let mut count = 0;
            for path in self.kept.iter().map(|&index| &paths[index]) {
                let ways = board
                    .maze
                    .exits(path.end)
                    .ahead(path.heading)
                    .iter()
                    .filter(|_| tick > 0);
                for step in ways.map(Some).chain((tick == 0).then_some(first)) {
                    let child = &mut longer[count];
                    self.extend(board, path, step, tick, child);
                    least = if child.going == 0 {
                        least.min(child.price)
                    } else {
                        least
                    };
                    count += usize::from(child.price < least);
                }
            }
            self.kept.clear();
            self.kept.extend(0..count);
            self.kept.sort_by_key(|&index| longer[index].rank);
            let mut ends: ArrayVec<(Tile, Move), WIDTH> = ArrayVec::new();
            self.kept.retain(|&index| {
                let end = (longer[index].end, longer[index].heading);
                !ends.contains(&end) && ends.try_push(end).is_ok()
            });
            std::mem::swap(&mut paths, &mut longer);
        }
        let best = self
            .kept
            .first()
            .map_or(least, |&index| least.min(paths[index].rank));
        self.pools = [paths, longer];
        best / self.count as i32
    }

    fn extend(&self, board: Board, path: &Path, step: Move, tick: i32, child: &mut Path) {
        child.end = step.map_or(path.end, |way| board.maze.step(path.end, way));
        (child.going, child.heading, child.price, child.rank) = (path.going, step, path.price, 0);
        let hunger = self
            .to_pills
            .get(child.end.index())
            .map_or(0, |&moves| HUNGER + moves.min(FAR_PILL) as i32);
        for future in (0..self.count).filter(|future| path.going >> future & 1 == 1) {
            let (before, state) = (&path.states[future], &mut child.states[future]);
            state.clone_from(before);
            let mut luck = self.luck[tick as usize * self.count + future].clone();
            if let Some(price) =
                self.last_price(state.advance(board.world, step, Some(&mut luck)), tick)
            {
                child.going &= !(1 << future);
                child.price += price;
                continue;
            }
            let clearance = threat::clearance(Board { state, ..board }, child.end).min(OUT_OF_MIND);
            let pressure = PRESSURE >> clearance;
            child.price += pressure
                + if state.pills_left() < before.pills_left() {
                    0
                } else {
                    hunger
                };
            child.rank += pressure * PRESSURE_LASTS + (OUT_OF_MIND - clearance) as i32;
        }
        child.rank += child.price;
    }

    /// The price of `events` if they end a path.
    fn last_price(&self, events: Events, tick: i32) -> Option<i32> {
        let left = DEPTH - tick;
        if events.death.is_some() {
            Some(DEATH * (left + 2).pow(2) / DEPTH.pow(2) + left * TICK_LOST)
        } else if events.power_pill {
            Some(
                if self.to_pills.is_empty() {
                    0
                } else {
                    left * USUAL_HUNGER
                } + if tick > 0 { POWER_PILL } else { 0 },
            )
        } else {
            events.level_cleared.then_some(0)
        }
    }
}
