//! One replan: from a board, through PDDL and a planner, to a route.

use std::fmt::Display;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::planning::Planning;
use crate::agent::solve_attempts;
use crate::encoding::{Export, Route};
use crate::game::Board;
use crate::maze::{Direction, Exits};
use crate::pddl::Plan;
use crate::planner::{self, Call, Found, Outcome};

/// Past this many bytes of problems, a game forgets the plans that it has seen.
const CACHE_BYTES: usize = 8 << 20;
/// A failure shows the board if it has no more rows or columns than this.
const MAX_DRAWN: usize = 64;

/// A plan with its problem and its moves.
pub(super) struct Planned {
    pub export: Export,
    pub plan: Plan,
    pub route: Route,
    /// The tick of the board that it was made for.
    pub tick: u64,
}

/// Why a replan gave no route.
pub(super) enum Failure {
    Interrupted,
    Other(String),
}

impl Failure {
    fn because(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Adds what a modeller needs to find the fault.
    fn on(self, board: Board, closed: Exits) -> Self {
        let Self::Other(cause) = self else {
            return self;
        };
        let mut text = format!("{cause}\nThat was at tick {}", board.state.ticks());
        if !closed.is_empty() {
            let ways: Vec<&str> = closed.iter().map(Direction::name).collect();
            let ways = ways.join(" and ");
            text += &format!(", with the step {ways} left out of the maze because of a ghost");
        }
        if board.maze.width().max(board.maze.height()) <= MAX_DRAWN {
            text += &format!(", on this board:\n  {}", board.draw().join("\n  "));
        }
        text += "\nHave the planner keep its calls, and solve this task again to see why.";
        Self::Other(text)
    }
}

/// How a replan went.
pub(super) struct Replan {
    pub result: Result<Planned, Failure>,
    pub time: Duration,
    /// Problems that the planner was given.
    pub calls: u32,
    /// Problems whose plan came from the cache.
    pub reuses: u32,
}

/// Plans a route that does not set out by one of the `closed` ways.
pub(super) fn replan(
    planning: &Planning,
    board: Board,
    closed: Exits,
    call: &Call,
    cache: &mut PlanCache,
) -> Replan {
    let started = Instant::now();
    let mut calls = 0;
    let mut reuses = 0;
    let solve = |export: &Export| {
        if let Some(found) = cache.get(export) {
            reuses += 1;
            return Outcome::Solved(found.clone());
        }
        calls += 1;
        let outcome = planner::ask(planning.planner(), &export.job, call).outcome;
        if let Outcome::Solved(found) = &outcome {
            cache.insert(export, found.clone());
        }
        outcome
    };
    let result = solve_attempts(planning.encoding(), board, closed, solve)
        .map_err(Failure::because)
        .and_then(|(export, outcome)| read_route(export, outcome, board.state.ticks()))
        .map_err(|failure| failure.on(board, closed));
    Replan {
        result,
        time: started.elapsed(),
        calls,
        reuses,
    }
}

fn read_route(export: Export, outcome: Outcome, tick: u64) -> Result<Planned, Failure> {
    let plan = match outcome {
        Outcome::Solved(found) => found.plan,
        Outcome::Interrupted => return Err(Failure::Interrupted),
        no_plan => return Err(Failure::because(no_plan)),
    };
    let route = export.route(&plan).map_err(Failure::because)?;
    if route.tiles.is_empty() {
        return Err(Failure::because("the plan makes no move"));
    }
    Ok(Planned {
        export,
        plan,
        route,
        tick,
    })
}

/// The plans of one game, by the text of their problems.
#[derive(Default)]
pub(super) struct PlanCache {
    plans: FxHashMap<String, Found>,
    bytes: usize,
}

impl PlanCache {
    /// The text after the opening comments. Their drawing shows the ghosts, which most encodings leave
    /// out of the problem itself.
    fn key(export: &Export) -> &str {
        let text = export.job.problem.text.as_str();
        let comments = text
            .split_inclusive('\n')
            .take_while(|line| line.starts_with(';'));
        &text[comments.map(str::len).sum()..]
    }

    fn get(&self, export: &Export) -> Option<&Found> {
        self.plans.get(Self::key(export))
    }

    fn insert(&mut self, export: &Export, found: Found) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
        let key = Self::key(export);
        self.bytes += key.len();
        self.plans.insert(key.to_string(), found);
    }
}
