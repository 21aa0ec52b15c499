//! Follows a plan's route, and after an interruption rejoins it or plans again. It knows nothing of
//! ghosts but the ways that the layer tells it to keep out of.

use super::course::Course;
use super::dispatcher::Dispatcher;
use super::log::{PlanningLog, Reason};
use super::planning::Planning;
use crate::agent::strategy::{Caution, Interruption, Lookahead, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder, Tile};

/// A route of over this many moves is dear to plan, and ghosts spoil it as soon as a short one.
const LONG_ROUTE: usize = 500;
/// So the next plan waits a tick for each so many moves more, while A* look-ahead steers.
const MOVES_PER_PAUSE: usize = 20;

pub(in crate::agent) struct Executor {
    dispatcher: Dispatcher,
    /// A timed plan is good only from the tick that it was made for.
    can_rejoin: bool,
    course: Option<Course>,
    /// Why Pac-Man is off the course or needs a first one, if he is or does.
    off_course: Option<Reason>,
    /// No plan is asked for before this tick.
    paused_until: u64,
    /// The layer's last word on why it takes over.
    takeover: Reason,
    /// The course's move, if it was advised in this tick.
    advice: Option<Move>,
    /// Steers while there is no course.
    fallback: Lookahead,
    finder: PathFinder,
}

impl Executor {
    /// `game` begins the label of each call.
    pub fn new(planning: Planning, game: String) -> Self {
        Self {
            can_rejoin: !planning.encoding().is_timed(),
            dispatcher: Dispatcher::new(planning, game),
            course: None,
            off_course: Some(Reason::NewLevel),
            paused_until: 0,
            takeover: Reason::Escape,
            advice: None,
            fallback: Lookahead::default(),
            finder: PathFinder::default(),
        }
    }

    /// The course, if Pac-Man is on it.
    fn followed(&self) -> Option<&Course> {
        self.course.as_ref().filter(|_| self.off_course.is_none())
    }

    /// Takes up a plan that was made for an earlier board, if it still leads to a pill.
    fn join_late_plan(&mut self, board: Board, open: Exits) {
        if let Some(planned) = self.dispatcher.collect(board.state.ticks()) {
            self.course = Course::new(planned).rejoin(board, open, &mut self.finder);
            self.off_course = self.course.is_none().then_some(Reason::Finished);
        }
    }

    /// Goes back to the route if that wastes little, and otherwise asks for a new one.
    fn recover(&mut self, board: Board, open: Exits, reason: Reason, dice: &Dice) {
        let old = self.course.take().filter(|_| self.can_rejoin);
        self.course = old
            .and_then(|course| course.rejoin(board, open, &mut self.finder))
            .filter(Course::is_worth_keeping);
        if self.course.is_some() {
            self.dispatcher.log.rejoins += 1;
        } else if board.state.ticks() < self.paused_until {
            self.off_course = Some(reason);
        } else if self.dispatcher.is_ready() {
            let closed = self.closable(board, open);
            let planned = self.dispatcher.request(board, closed, reason, dice);
            self.course = planned.map(Course::new);
            let moves = self.course.as_ref().map_or(0, |course| course.rest().len());
            let pause = moves.saturating_sub(LONG_ROUTE) / MOVES_PER_PAUSE;
            self.paused_until = board.state.ticks() + pause as u64;
        }
    }

    /// The ways that are not `open`, as far as closing them leaves every pill within reach.
    fn closable(&mut self, board: Board, open: Exits) -> Exits {
        let maze = board.maze;
        let here = board.state.pacman();
        let has_way_round = |&way: &_| {
            let beyond = maze.step(here, way);
            let path = self.finder.nearest(maze, here, open, |tile| tile == beyond);
            path.is_some()
        };
        let shut = maze.exits(here).without(open);
        shut.iter().filter(has_way_round).collect()
    }
}

impl Strategy for Executor {
    fn advise(&mut self, board: Board, caution: Caution, dice: &mut Dice) -> Move {
        let exits = board.maze.exits(board.state.pacman());
        let open = exits.preferably_without(caution.fled);
        self.join_late_plan(board, open);
        let off_course = self.off_course.take();
        let obstacle = || self.course.as_ref()?.obstacle(board, open);
        if let Some(reason) = off_course.or_else(obstacle) {
            self.recover(board, open, reason, dice);
        }
        match &self.course {
            Some(course) => *self.advice.insert(course.step(board)),
            None => self.fallback.advise(board, caution, dice),
        }
    }

    fn interrupt(&mut self, cause: Interruption) {
        if matches!(cause, Interruption::Death | Interruption::NewLevel) {
            self.off_course = Some(cause.into());
            self.takeover = Reason::Escape;
            self.dispatcher.wake();
        } else {
            self.takeover = cause.into();
        }
        if cause == Interruption::NewLevel {
            self.course = None;
            self.paused_until = 0;
            self.dispatcher.cancel();
        }
        if self.course.is_none() {
            // A planner that failed gets another board to try.
            self.off_course.get_or_insert(cause.into());
        }
    }

    fn taken(&mut self, board: Board, step: Move) {
        self.fallback.taken(board, step);
        let was_advised = self.advice.take() == Some(step);
        let Some(course) = &mut self.course else {
            return;
        };
        if !was_advised {
            self.off_course.get_or_insert(self.takeover);
        } else if course.advance() {
            self.dispatcher.log.plan_moves += 1;
            self.dispatcher.log.plan_waits += u64::from(step.is_none());
        }
    }

    fn route(&self) -> &[Tile] {
        self.followed().map_or(self.fallback.route(), Course::rest)
    }

    fn action(&self) -> Option<String> {
        self.followed()?.action()
    }

    fn log(&self) -> Option<&PlanningLog> {
        Some(&self.dispatcher.log)
    }
}
