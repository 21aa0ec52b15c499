//! What Pac-Man has time for. Most of the score is in the ghosts, so he saves the power pills for them,
//! and the last plain pill to keep the level going. But a level that reaches its tick limit ends the game:
//!
//! ```text
//! |<------------------- ticks to the limit ------------------->|
//! |<-- the route -->|<- detours ->|<---------- spare ---------->|    Lures and hunts get only this.
//! ```
//!
//! The strategy's route says how long the pills will take, and where it passes nearest to a power pill.
//!
//! In a [crowded](is_crowded) maze he seldom lives long without a power pill. There he keeps them as a way
//! out while he collects, and hunts with those that are left over.

use crate::agent::Mode;
use crate::game::{Board, Ghost, Move};
use crate::maze::{PathFinder, Tile};

/// With the detours that ghosts force, the pills take this many ticks for each move of their route.
const TICKS_PER_MOVE: f64 = 1.5;
/// And this many more, since the last pills are the hardest to get to.
const LAST_PILLS_TICKS: u32 = 120;
/// A strategy that has shown no route for all the pills is taken to make this many moves that eat none.
const UNKNOWN_EMPTY_MOVES: u32 = 70;
/// A power pill that the level does not need is fetched from up to this many moves off the route.
const DETOUR: u32 = 6;
/// A fleeing Pac-Man is drawn to a pill at most this far along the route.
const GOAL_AHEAD: usize = 30;

/// Two ghosts can seldom corner him, but this many can.
const PACK: usize = 3;
/// A maze with a pack is crowded if it has fewer tiles than this for each ghost.
const CROWDED: usize = 30;
/// Even there, a frightened ghost within this many moves is chased.
const AT_HAND: u32 = 4;

/// What a proposed move is for.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Pills {
        /// The next pill, or a tile on the way to it.
        goal: Tile,
        /// The ticks since Pac-Man last ate a pill.
        hungry_for: u32,
    },
    Lure,
    Hunt,
}

impl Aim {
    pub fn goal(self) -> Option<Tile> {
        match self {
            Self::Pills { goal, .. } => Some(goal),
            Self::Lure | Self::Hunt => None,
        }
    }

    pub fn mode(self) -> Mode {
        match self {
            Self::Pills { .. } => Mode::Collect,
            Self::Lure => Mode::Lure,
            Self::Hunt => Mode::Hunt,
        }
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    /// By how many moves the last known route was longer than its pills were many.
    empty_moves: Option<u32>,
    spare_ticks: u32,
    /// Whether power pills are kept for the ghosts.
    is_saving: bool,
    saves_last_pill: bool,
    pills_left: u32,
    hungry_for: u32,
    finder: PathFinder,
}

impl Agenda {
    /// It comes first in each decision.
    pub fn update(&mut self, board: Board) {
        let state = board.state;
        let has_eaten = state.pills_left() != self.pills_left;
        self.hungry_for = if has_eaten { 0 } else { self.hungry_for + 1 };
        self.pills_left = state.pills_left();

        let empty_moves = self.empty_moves.unwrap_or(UNKNOWN_EMPTY_MOVES);
        let route_moves = f64::from(state.pills_left() + empty_moves);
        let needed = (route_moves * TICKS_PER_MOVE) as u32 + LAST_PILLS_TICKS;
        self.spare_ticks = board
            .tick_limit()
            .saturating_sub(state.level_ticks() + needed);

        let power_pills = board.power_pills().count() as u32;
        self.is_saving = self.has_time_for_ghosts()
            && board.world.rules().fright_ticks > 0
            && best_hunt(board) > 0
            && power_pills > 0
            && state.pills_left() > 1;
        self.saves_last_pill =
            self.is_saving && state.pills_left() == power_pills + 1 && is_worth_a_trip(board);
    }

    /// Takes note of how long the strategy's route is, if it is one for all the pills.
    pub fn note_route(&mut self, board: Board, route: &[Tile]) {
        let pills = board.goal_pills_left();
        // Late in a level, a mere path to the next pill can be longer than the pills are many.
        let is_telling = self.empty_moves.is_some() || pills > UNKNOWN_EMPTY_MOVES;
        if is_telling && route.len() as u32 >= pills {
            self.empty_moves = Some(route.len() as u32 - pills);
        }
    }

    pub fn spare_ticks(&self) -> u32 {
        self.spare_ticks
    }

    pub fn has_time_for_ghosts(&self) -> bool {
        self.spare_ticks > 0
    }

    /// Whether to spend the fright on pills, as he does in a crowded maze until only the last is left. He
    /// still eats a first ghost, and any that is at hand.
    pub fn puts_pills_first(&self, board: Board) -> bool {
        let ghosts = board.state.ghosts();
        let moves_to = |tile| board.maze.distances().between(board.state.pacman(), tile);
        let is_at_hand = |ghost: &Ghost| ghost.is_frightened() && moves_to(ghost.tile()) <= AT_HAND;
        let is_tempted = ghosts.iter().all(Ghost::is_frightened) || ghosts.iter().any(is_at_hand);
        is_crowded(board) && board.goal_pills_left() > 1 && !is_tempted
    }

    /// Whether there is a pill on `tile` that is kept for later.
    pub fn is_saved(&self, board: Board, tile: Tile) -> bool {
        self.is_saving && board.has_power_pill(tile)
            || self.saves_last_pill && board.state.has_pill(tile)
    }

    /// Whether to leave the route for a power pill now: its next `step` would eat a saved pill, or it
    /// will never again come as near to a power pill that it does not eat.
    pub fn is_power_pill_due(&self, board: Board, step: Move, route: &[Tile]) -> bool {
        let next = board.destination(step);
        let distances = board.maze.distances();
        let is_left_behind = |pill: Tile| {
            let now = distances.between(board.state.pacman(), pill);
            let mut ahead = [&next].into_iter().chain(route);
            !board.is_goal_pill(pill)
                && now <= DETOUR
                && ahead.all(|&tile| distances.between(pill, tile) >= now)
        };
        let fetches = self.is_saving && !is_crowded(board);
        self.is_saved(board, next) || fetches && board.power_pills().any(is_left_behind)
    }

    /// The goal is the route's next pill, or the nearest pill if the route shows none.
    pub fn aim_for_pills(&mut self, board: Board, route: &[Tile]) -> Aim {
        let here = board.state.pacman();
        let is_wanted = |tile| board.is_goal_pill(tile);
        let ahead = &route[..route.len().min(GOAL_AHEAD)];
        let on_route = ahead.iter().copied().find(|&tile| is_wanted(tile));
        let goal = on_route.or(route.get(GOAL_AHEAD).copied()).or_else(|| {
            let exits = board.maze.exits(here);
            let path = self.finder.nearest(board.maze, here, exits, is_wanted)?;
            path.into_iter().take(GOAL_AHEAD).next_back()
        });
        Aim::Pills {
            goal: goal.unwrap_or(here),
            hungry_for: self.hungry_for,
        }
    }
}

/// Whether the ghosts are many for the maze, and eating one does not even put it out of play.
fn is_crowded(board: Board) -> bool {
    let rules = board.world.rules();
    let ghosts = board.state.ghosts().len();
    let is_soon_back = rules.nest_ticks < rules.fright_ticks;
    is_soon_back && ghosts >= PACK && board.maze.tile_count() < ghosts * CROWDED
}

/// The points for eating every ghost that Pac-Man can get to, on one power pill.
pub(super) fn best_hunt(board: Board) -> u64 {
    let ghosts = board.state.ghosts().iter();
    let in_reach = ghosts.filter(|ghost| board.maze.is_reachable(ghost.tile()));
    let points = board.world.rules().mechanics().points;
    (0..in_reach.count())
        .map(|earlier| points.ghost(earlier))
        .sum()
}

/// Whether half of a perfect hunt would pay for the moves to the nearest power pill and back.
fn is_worth_a_trip(board: Board) -> bool {
    let tick_cost = board.world.rules().mechanics().points.tick.unsigned_abs();
    let moves = |pill| board.maze.distances().between(board.state.pacman(), pill);
    let nearest = board.power_pills().map(moves).min().unwrap_or(0);
    2 * u64::from(nearest) * tick_cost < best_hunt(board) / 2
}
