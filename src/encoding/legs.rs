//! The ways that Pac-Man can go in the next ticks, with how the ghosts answer each of them.
//!
//! Ghosts aim at Pac-Man, so where they will be depends on where he goes. The ways therefore form a
//! tree. Each leg runs from one choice to the next, and records what happens on it:
//!
//! ```text
//!         ┌ left ─┬ up, 4 pills
//!         │       └ down, a power pill ─┬ on, eats Blinky
//!   now ──┼ wait ─ ...                  └ back
//!         └ right, caught in 3 futures of 4
//! ```
//!
//! All ways grow together, a tick at a time. None is judged or left out: choosing is for the planner.

use std::mem;

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};
use crate::maze::{Exits, Tile};
use crate::threat::{self, Danger};

/// Besides the likeliest future, each way is played in this many with the ghosts' luck drawn at random.
const FUTURES: usize = 4;
/// What each of those futures counts for.
const SHARE: f64 = 1.0 / (FUTURES + 1) as f64;
/// The tree stops growing at about this many legs: after some 25 ticks in corridors, and 5 in an open room.
const MAX_LEGS: usize = 100;
/// How long Pac-Man may stand before he sets out.
const WAIT_TICKS: usize = 3;

/// A stretch of a way, with no choice inside it.
#[derive(Debug, Default)]
pub(super) struct Leg {
    /// The leg that it follows. The first leg, which only stands for the present, follows itself.
    pub previous: usize,
    /// Where Pac-Man is after each of its ticks.
    pub tiles: Vec<Tile>,
    /// The ticks from now to its end.
    pub time: u32,
    pub waits: bool,
    /// The plain pills that he eats on it.
    pub pills: u32,
    /// The plain pills and the power pills that are left at its end.
    pub pills_left: u32,
    pub power_pills_left: u32,
    /// It ends on a power pill.
    pub power_pill: bool,
    /// The ghosts that he eats at its end, if they take their likeliest turns.
    pub catches: Vec<usize>,
    /// It ends the level.
    pub clears: bool,
    /// The share of all futures in which he is caught on it.
    pub risk: f64,
    /// How close the ghosts are at its end: 1 on his tile, and half as much for each move away.
    pub closeness: f64,
    /// That closeness, added up over its ticks.
    pub pressure: f64,
    /// The first tick of its way at which any turns of the ghosts could catch him, if that is on this leg.
    pub cut_off: Option<u32>,
    /// No leg follows it.
    pub is_last: bool,
    /// The likeliest board at its end, if it is a last leg and the life and the level go on.
    pub outlook: Option<State>,
}

impl Leg {
    /// Where it ends.
    pub fn tile(&self) -> Tile {
        *self.tiles.last().expect("a leg takes a tick at least")
    }
}

/// The growing end of a way.
#[derive(Clone)]
struct Tip {
    leg: usize,
    step: Move,
    likeliest: State,
    /// The sampled futures in which Pac-Man is still alive, each with its number.
    futures: Vec<(usize, State)>,
    /// The bound on the ghosts holds, and has not yet met this way.
    is_sure: bool,
}

struct Tree<'a> {
    board: Board<'a>,
    legs: Vec<Leg>,
    danger: Danger,
    /// A stream for each future in this tick. All ways share them, so that none is merely luckier.
    luck: Vec<Dice>,
}

/// The legs from a board, each after the one that it follows. They end at the `horizon`, or sooner
/// where there are many choices. None sets out by a `closed` way.
pub(super) fn grow(board: Board, horizon: u32, closed: Exits) -> Vec<Leg> {
    let power_pills_left = board.power_pills().count() as u32;
    let now = Leg {
        tiles: vec![board.state.pacman()],
        pills_left: board.state.pills_left() - power_pills_left,
        power_pills_left,
        ..Leg::default()
    };
    let mut tree = Tree {
        board,
        legs: vec![now],
        danger: Danger::default(),
        luck: Vec::new(),
    };
    tree.danger.survey(board, horizon);
    // These are not the game's own dice, which no agent sees.
    let mut dice = Dice::new(board.state.ticks());
    let root = Tip {
        leg: 0,
        step: None,
        likeliest: board.state.clone(),
        futures: (0..FUTURES)
            .map(|number| (number, board.state.clone()))
            .collect(),
        is_sure: true,
    };
    let mut tips = Vec::new();
    let is_open = |step: &Move| step.is_none_or(|way| !closed.contains(way));
    tree.branch(root, board.moves().filter(is_open).collect(), &mut tips);
    for time in 1..=horizon {
        tree.luck = (0..FUTURES).map(|_| dice.split()).collect();
        let is_full = time == horizon || tree.legs.len() >= MAX_LEGS;
        for mut tip in mem::take(&mut tips) {
            if !tree.advance(&mut tip, time) {
                tree.legs[tip.leg].is_last = true;
            } else if is_full {
                tree.legs[tip.leg].is_last = true;
                tree.legs[tip.leg].outlook = Some(tip.likeliest);
            } else {
                tree.go_on(tip, &mut tips);
            }
        }
    }
    tree.legs
}

/// The tiles of each way that has Pac-Man on `tile` at `time`, up to that time.
pub(super) fn ways_to(legs: &[Leg], tile: Tile, time: u32) -> impl Iterator<Item = Vec<Tile>> {
    let covers = move |leg: &&Leg| legs[leg.previous].time < time && time <= leg.time;
    let way = move |leg: &Leg| {
        let back = std::iter::successors(Some(leg), |leg| Some(&legs[leg.previous]));
        let chain: Vec<&Leg> = back.take_while(|leg| leg.time > 0).collect();
        let tiles = chain.iter().rev().flat_map(|leg| &leg.tiles);
        tiles.copied().take(time as usize).collect::<Vec<_>>()
    };
    let ways = legs.iter().filter(covers).map(way);
    ways.filter(move |way| way.last() == Some(&tile))
}

impl Tree<'_> {
    /// Plays one tick of a way, and says whether the life and the level go on.
    fn advance(&mut self, tip: &mut Tip, time: u32) -> bool {
        let world = self.board.world;
        let leg = &mut self.legs[tip.leg];
        let before = world.board(&tip.likeliest);
        let tile = before.destination(tip.step);
        leg.tiles.push(tile);
        leg.time = time;
        if before.has_power_pill(tile) {
            leg.power_pills_left -= 1;
        } else if before.state.has_pill(tile) {
            leg.pills += 1;
            leg.pills_left -= 1;
        }

        let frightened = frightened_ghosts(&tip.likeliest);
        let events = tip.likeliest.advance(world, tip.step, None);
        leg.power_pill = events.power_pill;
        leg.clears = events.level_cleared;
        if events.ghosts_eaten > 0 && !events.level_cleared {
            leg.catches = eaten_ghosts(world.board(&tip.likeliest), frightened, events);
        }

        tip.is_sure &= !events.power_pill && !events.level_cleared;
        if tip.is_sure && !self.danger.is_safe(tile, time) {
            tip.is_sure = false;
            leg.cut_off = Some(time);
        }

        if events.death.is_some() {
            // He does not count on luck to get past a ghost.
            leg.risk += SHARE * (tip.futures.len() + 1) as f64;
            return false;
        }
        let alive = tip.futures.len();
        tip.futures.retain_mut(|(number, state)| {
            let mut luck = self.luck[*number].clone();
            state
                .advance(world, tip.step, Some(&mut luck))
                .death
                .is_none()
        });
        leg.risk += SHARE * (alive - tip.futures.len()) as f64;
        if events.level_cleared {
            leg.closeness = 0.0;
            return false;
        }
        let states = tip.futures.iter().map(|(_, state)| state);
        let closeness = |state| closeness(world.board(state));
        leg.closeness = SHARE * states.chain([&tip.likeliest]).map(closeness).sum::<f64>();
        leg.pressure += leg.closeness;
        // The level's tick limit can end the game too.
        tip.likeliest.ending().is_none()
    }

    /// Leads a way on along its leg, or into new legs where Pac-Man has a choice.
    fn go_on(&mut self, mut tip: Tip, tips: &mut Vec<Tip>) {
        let leg = &self.legs[tip.leg];
        if leg.waits && leg.tiles.len() < WAIT_TICKS {
            return tips.push(tip);
        }
        let exits = self.board.maze.exits(tip.likeliest.pacman());
        // Turning back pays only when something has changed.
        if leg.power_pill || !leg.catches.is_empty() {
            return self.branch(tip, exits.iter().map(Some).collect(), tips);
        }
        let ahead = exits.ahead(tip.step);
        if ahead.len() > 1 || leg.waits {
            return self.branch(tip, ahead.iter().map(Some).collect(), tips);
        }
        tip.step = ahead.first();
        tips.push(tip);
    }

    /// Starts a leg after the `tip` for each of the `steps`.
    fn branch(&mut self, tip: Tip, steps: Vec<Move>, tips: &mut Vec<Tip>) {
        let previous = tip.leg;
        for (step, tip) in steps.iter().zip(std::iter::repeat_n(tip, steps.len())) {
            tips.push(Tip {
                leg: self.legs.len(),
                step: *step,
                ..tip
            });
            self.legs.push(Leg {
                previous,
                waits: step.is_none(),
                pills_left: self.legs[previous].pills_left,
                power_pills_left: self.legs[previous].power_pills_left,
                ..Leg::default()
            });
        }
    }
}

/// 1 with a ghost on Pac-Man's tile, and half as much for each move between him and the nearest.
fn closeness(board: Board) -> f64 {
    let moves = threat::clearance(board, board.state.pacman());
    1.0 / f64::from(1_u32 << moves.min(u32::BITS - 1))
}

/// A bit for each ghost that is frightened.
fn frightened_ghosts(state: &State) -> u32 {
    let ghosts = state.ghosts().iter().enumerate();
    ghosts
        .map(|(index, ghost)| u32::from(ghost.is_frightened()) << index)
        .sum()
}

/// The ghosts that were eaten in the tick that led to a board, given those `frightened` before it.
fn eaten_ghosts(board: Board, frightened: u32, events: Events) -> Vec<usize> {
    let ghosts = board.state.ghosts();
    let has_calmed = |&index: &usize| {
        let was_frightened = events.power_pill || frightened >> index & 1 == 1;
        was_frightened && !ghosts[index].is_frightened()
    };
    let mut calmed: Vec<usize> = (0..ghosts.len()).filter(has_calmed).collect();
    // In the last tick of a fright all calm down, but only the eaten are back home.
    let distances = board.maze.distances();
    calmed.sort_by_key(|&index| distances.between(ghosts[index].tile(), board.ghost_home(index)));
    calmed.truncate(events.ghosts_eaten.into());
    calmed
}
