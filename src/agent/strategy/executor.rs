//! Follows a plan's route, and after an interruption rejoins it or plans again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::planning::{Failure, Memory, Planned, Planning, Replan};
use super::pursuit::Pursuit;
use super::{Caution, Interruption, Lookahead, PlanningLog, Reason, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};
use crate::maze::{Exits, PathFinder, Tile};
use crate::planner::Call;

/// An old route is kept while going back to it wastes no more moves than this, all returns together.
const REJOIN_SLACK: usize = 2;
/// A long route is dear to plan again, so it may waste one move in this many.
const MOVES_PER_SLACK: usize = 200;
/// With a ghost on his heels, Pac-Man leaves the route for a power pill that is at most this many moves off.
const POWER_DETOUR: usize = 16;
/// After this many failures in a row the planner rests until the next life or level.
const MAX_FAILURES: u32 = 3;

/// A plan's route, as far as it is still to walk.
struct Course {
    planned: Planned,
    /// Any way back to the route, and then its rest.
    tiles: Vec<Tile>,
    next: usize,
    /// How many of the last `tiles` are the plan's own.
    own: usize,
    /// The moves that the ways back have added.
    wasted: usize,
    /// The tick at which it was planned.
    since: u64,
}

/// A call on another thread, which is stopped when nobody waits for it any more.
struct Background {
    thread: Option<JoinHandle<(Replan, Memory)>>,
    stop: Arc<AtomicBool>,
    since: u64,
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

pub(in crate::agent) struct Executor {
    planning: Planning,
    course: Option<Course>,
    /// Why Pac-Man is off the course, if he is.
    astray: Option<Reason>,
    /// The layer's last word on why it takes over.
    cause: Reason,
    pursuit: Pursuit,
    failures_in_a_row: u32,
    background: Option<Background>,
    /// Steers while there is no plan.
    lookahead: Lookahead,
    advice: Option<Move>,
    seed: Option<u64>,
    memory: Memory,
    finder: PathFinder,
    log: PlanningLog,
}

impl Executor {
    pub(super) fn new(planning: Planning) -> Self {
        Self {
            planning,
            course: None,
            astray: Some(Reason::NewLevel),
            cause: Reason::Escape,
            pursuit: Pursuit::default(),
            failures_in_a_row: 0,
            background: None,
            lookahead: Lookahead::default(),
            advice: None,
            seed: None,
            memory: Memory::default(),
            finder: PathFinder::default(),
            log: PlanningLog::default(),
        }
    }

    /// The first step to the nearest power pill, unless the route begins with it anyway.
    fn detour_to_power(&mut self, board: Board, open: Exits) -> Move {
        let here = board.state.pacman();
        let path = self
            .finder
            .within(board.maze, here, open, POWER_DETOUR, |tile| {
                board.has_power_pill(tile)
            })?;
        board.maze.direction(
            here,
            *path
                .first()
                .filter(|&first| self.route().first() != Some(first))?,
        )
    }

    /// Why the course cannot be followed from this board, if it cannot.
    fn obstacle(&self, board: Board, open: Exits) -> Option<Reason> {
        let Some(course) = self.course.as_ref().filter(|_| self.astray.is_none()) else {
            return self.astray;
        };
        match course.tiles.get(course.next) {
            None => Some(Reason::Finished),
            Some(_)
                if !course
                    .planned
                    .export
                    .foresaw(board.state, board.state.ticks() - course.since) =>
            {
                Some(Reason::Surprise)
            }
            Some(&next) => board
                .maze
                .direction(board.state.pacman(), next)
                .filter(|&way| !open.contains(way))
                .map(|_| Reason::Escape),
        }
    }

    /// Leads the course from Pac-Man to its next pill, if that wastes at most `slack` moves or a small share of the route.
    fn rejoin(&mut self, board: Board, open: Exits, slack: usize) -> bool {
        let Some(course) = self
            .course
            .as_mut()
            .filter(|_| !self.planning.encoding().is_timed())
        else {
            return false;
        };
        let rest = &course.tiles[course.next..];
        let Some(before) = rest.iter().position(|&tile| board.state.has_pill(tile)) else {
            return false;
        };
        let path = self
            .finder
            .nearest(board.maze, board.state.pacman(), open, |tile| {
                tile == rest[before]
            });
        let Some(path) = path else { return false };
        course.wasted = (course.wasted + path.len()).saturating_sub(before + 1);
        if course.wasted > slack.max(course.planned.route.tiles.len() / MOVES_PER_SLACK) {
            return false;
        }
        let shared = path
            .iter()
            .rev()
            .zip(rest[..=before].iter().rev())
            .take_while(|(one, other)| one == other)
            .count();
        course.own = course.own.min(rest.len() - before - 1 + shared);
        (course.tiles, course.next) = ([&path[..], &rest[before + 1..]].concat(), 0);
        true
    }

    fn replan(&mut self, board: Board, open: Exits, reason: Reason, dice: &mut Dice) {
        self.course = None;
        if self.failures_in_a_row >= MAX_FAILURES || self.background.is_some() {
            return;
        }
        *self.log.replans.entry(reason).or_default() += 1;
        self.log.last_reason = Some(reason);
        // Drawn whatever the planner, so that the agent's later numbers do not depend on it.
        let seed = Some(*self.seed.get_or_insert_with(|| dice.below(1 << 30) as u64));
        let since = board.state.ticks();
        if self.planning.in_background {
            let stop = Arc::new(AtomicBool::new(false));
            let call = Call {
                seed,
                stop: Some(stop.clone()),
            };
            let (planning, world, state) = (
                self.planning.clone(),
                board.world.clone(),
                board.state.clone(),
            );
            let mut memory = std::mem::take(&mut self.memory);
            let thread = thread::spawn(move || {
                (
                    planning.replan(world.board(&state), Exits::NONE, &call, &mut memory),
                    memory,
                )
            });
            self.background = Some(Background {
                thread: Some(thread),
                stop,
                since,
            });
        } else {
            let closed = self.closable(board, open);
            let replan =
                self.planning
                    .replan(board, closed, &Call { seed, stop: None }, &mut self.memory);
            self.adopt(replan, since);
        }
    }

    /// The ways that are not `open`, as far as closing them leaves every pill within reach.
    fn closable(&mut self, board: Board, open: Exits) -> Exits {
        let (maze, here) = (board.maze, board.state.pacman());
        let shut = maze.exits(here).without(open).iter();
        shut.filter(|&way| {
            self.finder
                .nearest(maze, here, open, |tile| tile == maze.step(here, way))
                .is_some()
        })
        .collect()
    }

    fn adopt(&mut self, replan: Replan, since: u64) {
        self.log.times.push(replan.time);
        self.log.calls += replan.calls;
        self.log.reuses += replan.reuses;
        match replan.result {
            Ok(planned) => {
                let tiles = planned.route.tiles.clone();
                self.course = Some(Course {
                    own: tiles.len(),
                    tiles,
                    next: 0,
                    wasted: 0,
                    since,
                    planned,
                });
                self.failures_in_a_row = 0;
            }
            Err(Failure::Interrupted) => {
                (self.log.interrupted, self.failures_in_a_row) = (true, MAX_FAILURES)
            }
            Err(Failure::Other(cause)) => {
                self.log.failures += 1;
                self.log.first_failure.get_or_insert(cause);
                self.failures_in_a_row += 1;
            }
        }
    }

    /// Takes up a plan that was made for an earlier board, if it still leads to a pill.
    fn collect_late_plan(&mut self, board: Board, open: Exits) {
        let Some(mut background) = self
            .background
            .take_if(|call| call.thread.as_ref().is_some_and(JoinHandle::is_finished))
        else {
            return;
        };
        let Some(Ok((replan, memory))) = background.thread.take().map(JoinHandle::join) else {
            return;
        };
        self.memory = memory;
        self.astray = None;
        self.adopt(replan, background.since);
        if self.course.is_some() && !self.rejoin(board, open, usize::MAX) {
            (self.course, self.astray) = (None, Some(Reason::Finished));
        }
    }
}

impl Strategy for Executor {
    fn advise(&mut self, board: Board, caution: Caution, dice: &mut Dice) -> Move {
        let shunned = self
            .pursuit
            .ways_to_shun(board, caution.close.filter(|_| !self.planning.is_plain));
        let exits = board.maze.exits(board.state.pacman());
        let open = exits
            .preferably_without(caution.fled)
            .preferably_without(shunned.unwrap_or_default());
        self.collect_late_plan(board, open);
        if let Some(way) = shunned.and_then(|_| self.detour_to_power(board, open)) {
            self.astray = self.astray.or(Some(Reason::Escape));
            return Some(way);
        }
        if let Some(reason) = self.obstacle(board, open) {
            self.astray = None;
            if self.rejoin(board, open, REJOIN_SLACK) {
                self.log.rejoins += 1;
            } else {
                self.replan(board, open, reason, dice);
            }
        }
        let Some(course) = &self.course else {
            return self.lookahead.advise(board, caution, dice);
        };
        let step = board
            .maze
            .direction(board.state.pacman(), course.tiles[course.next]);
        self.advice = Some(step);
        step
    }

    fn interrupt(&mut self, cause: Interruption) {
        self.cause = cause.into();
        if self.course.is_none() {
            // A planner that failed gets another board to try.
            self.astray = self.astray.or(Some(self.cause));
        }
        if matches!(cause, Interruption::Death | Interruption::NewLevel) {
            (self.astray, self.failures_in_a_row, self.cause) =
                (Some(self.cause), 0, Reason::Escape);
        }
        if cause == Interruption::NewLevel {
            (self.course, self.background) = (None, None);
        }
    }

    fn taken(&mut self, board: Board, step: Move) {
        self.lookahead.taken(board, step);
        let advice = self.advice.take();
        match &mut self.course {
            Some(course) if advice == Some(step) => {
                let is_planned = course.tiles.len() - course.next <= course.own;
                self.log.plan_moves += u64::from(is_planned);
                self.log.plan_waits += u64::from(is_planned && step.is_none());
                course.next += 1;
            }
            Some(_) => self.astray = self.astray.or(Some(self.cause)),
            None => {}
        }
    }

    fn route(&self) -> &[Tile] {
        self.course
            .as_ref()
            .filter(|_| self.astray.is_none())
            .map_or(self.lookahead.route(), |course| {
                &course.tiles[course.next..]
            })
    }

    fn action(&self) -> Option<String> {
        let course = self.course.as_ref().filter(|_| self.astray.is_none())?;
        let Planned {
            export,
            plan,
            route,
        } = &course.planned;
        let left = Some(course.tiles.len() - course.next + 1).filter(|&left| left <= course.own)?;
        Some(
            export
                .job
                .task
                .step_text(&plan.steps[route.steps[route.steps.len() - left] as usize]),
        )
    }

    fn log(&self) -> Option<&PlanningLog> {
        Some(&self.log)
    }
}
