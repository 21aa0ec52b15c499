//! What is left to walk of one plan's route. After an interruption that is a way back to the route's
//! next pill, and then the plan's own tiles:
//!
//! ```text
//! walked | way back    | the plan's own
//!        ^ next        ^ tiles.len() - planned_tail
//! ```

use super::log::Reason;
use super::replan::Planned;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder, Tile};

/// A route is kept while all returns to it together waste no more moves than this.
const REJOIN_SLACK: usize = 2;
/// A long route is dear to plan again, so it may waste one move in this many.
const MOVES_PER_SLACK: usize = 200;

pub(super) struct Course {
    planned: Planned,
    tiles: Vec<Tile>,
    /// The index of the tile to step on next.
    next: usize,
    /// How many of the last `tiles` are the plan's own.
    planned_tail: usize,
    /// The moves that the ways back have added.
    wasted: usize,
}

impl Course {
    pub fn new(planned: Planned) -> Self {
        let tiles = planned.route.tiles.clone();
        Self {
            planned,
            planned_tail: tiles.len(),
            tiles,
            next: 0,
            wasted: 0,
        }
    }

    /// The tiles that are still to walk.
    pub fn rest(&self) -> &[Tile] {
        &self.tiles[self.next..]
    }

    /// The next move, which is `None` for a wait.
    pub fn step(&self, board: Board) -> Move {
        let next = *self.rest().first()?;
        board.maze.direction(board.state.pacman(), next)
    }

    /// Takes note that the next move is made, and says whether it is the plan's own.
    pub fn advance(&mut self) -> bool {
        let is_planned = self.rest().len() <= self.planned_tail;
        self.next += 1;
        is_planned
    }

    /// Why the next move cannot be made, if it cannot. Pac-Man may take only the `open` ways.
    pub fn obstacle(&self, board: Board, open: Exits) -> Option<Reason> {
        let age = board.state.ticks() - self.planned.tick;
        if self.rest().is_empty() || self.planned.export.has_expired(age) {
            Some(Reason::Finished)
        } else if !self.planned.export.foresaw(board.state, age) {
            Some(Reason::Surprise)
        } else if self.step(board).is_some_and(|way| !open.contains(way)) {
            Some(Reason::Escape)
        } else {
            None
        }
    }

    /// Leads from Pac-Man to the route's next pill, setting out by an `open` way. It fails if there is
    /// no such pill or path.
    pub fn rejoin(mut self, board: Board, open: Exits, finder: &mut PathFinder) -> Option<Self> {
        let rest = self.rest();
        let pill = rest.iter().position(|&tile| board.state.has_pill(tile))?;
        let (old_way, onward) = rest.split_at(pill + 1);
        let here = board.state.pacman();
        let new_way = finder.nearest(board.maze, here, open, |tile| tile == rest[pill])?;

        let ends = new_way.iter().rev().zip(old_way.iter().rev());
        let shared = ends.take_while(|(new, old)| new == old).count();
        let planned_tail = self.planned_tail.min(onward.len() + shared);
        let wasted = (self.wasted + new_way.len()).saturating_sub(old_way.len());
        self.tiles = [&new_way, onward].concat();
        self.next = 0;
        self.planned_tail = planned_tail;
        self.wasted = wasted;
        Some(self)
    }

    /// Whether the ways back have wasted so little that a new plan is not worth its time.
    pub fn is_worth_keeping(&self) -> bool {
        self.wasted <= REJOIN_SLACK.max(self.planned.route.tiles.len() / MOVES_PER_SLACK)
    }

    /// The PDDL action that the last move belongs to, unless that was on a way back.
    pub fn action(&self) -> Option<String> {
        let Planned {
            export,
            plan,
            route,
            ..
        } = &self.planned;
        let from_end = self.rest().len() + 1;
        if from_end > self.planned_tail {
            return None;
        }
        let step = route.steps[route.steps.len() - from_end];
        Some(export.job.task.step_text(&plan.steps[step as usize]))
    }
}
