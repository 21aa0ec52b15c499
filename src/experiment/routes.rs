//! Routes without ghosts: what each strategy walks to eat every pill, and the shortest there is.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::agent::{Agent, Layer, Routing};
use crate::diagnostic::Diagnostic;
use crate::encoding::Encoding;
use crate::game::{Board, Game};
use crate::maze::Tile;
use crate::solver::{self, Aim, Options, Outcome};

/// The work that goes into proving a route shortest: a third of a second, and more for each pill, so that the
/// largest mazes get a route at all. A proof that takes longer is seldom within reach.
const PROOF_WORK: u64 = 70_000_000;
const WORK_PER_PILL: u64 = 4000;

/// What a strategy did on a board without ghosts.
#[derive(Clone, Debug)]
pub struct Walk {
    /// Pac-Man's tile at the start and after each move.
    pub tiles: Vec<Tile>,
    /// The time of all its decisions.
    pub time: Duration,
    /// Why the walk does not count: the strategy or its planner failed, or pills were left at the tick limit.
    pub failure: Option<String>,
}

impl Walk {
    /// By how many percent it is longer than the lower bound, which is the optimum if that is proved.
    pub fn percent_over(&self, shortest: &Shortest) -> Option<f64> {
        let excess = self.moves()? as f64 - shortest.lower_bound as f64;
        Some(100.0 * excess / shortest.lower_bound.max(1) as f64)
    }

    /// The moves that it took to eat every pill.
    pub fn moves(&self) -> Option<usize> {
        self.failure.is_none().then(|| self.tiles.len() - 1)
    }
}

/// Lets a strategy eat the pills that are left on a board.
pub fn walk(board: Board, routing: &Routing, seed: u64) -> Walk {
    let mut state = board.state.without_ghosts();
    let mut agent = Agent::new(routing.build(), Layer::None.build(), Game::agent_dice(seed));
    let mut tiles = vec![state.pacman()];
    let started = Instant::now();
    let mut is_cleared = board.goal_pills_left() == 0;
    let mut failure = None;
    while !is_cleared && failure.is_none() {
        let now = board.world.board(&state);
        let step = agent.decide(now);
        tiles.push(now.destination(step));
        is_cleared = state.advance(board.world, step, None).level_cleared;
        failure = failure_of(&agent).map(String::from);
        if !is_cleared && state.ending().is_some() {
            failure.get_or_insert("pills were left at the tick limit".into());
        }
    }
    Walk {
        tiles,
        time: started.elapsed(),
        failure,
    }
}

/// Here a failed replan counts too, since the rest of the walk would not be the planner's.
fn failure_of(agent: &Agent) -> Option<&str> {
    match agent.strategy().log() {
        Some(log) if log.interrupted => Some("interrupted"),
        Some(log) => log.first_failure.as_deref().or(agent.failure()),
        None => agent.failure(),
    }
}

/// The shortest route that is known for a board.
#[derive(Clone, Debug)]
pub struct Shortest {
    /// The moves of the best route found.
    pub moves: usize,
    /// No route has fewer moves.
    pub lower_bound: usize,
}

impl Shortest {
    /// The least moves, if that is proved.
    pub fn optimum(&self) -> Option<usize> {
        (self.moves == self.lower_bound).then_some(self.moves)
    }

    /// What to call the lower bound.
    pub(crate) fn bound_name(&self) -> &'static str {
        match self.optimum() {
            Some(_) => "optimum",
            None => "lower bound",
        }
    }
}

/// Asks the embedded planner for the shortest route, with a fixed amount of work for the proof.
pub fn shortest_route(board: Board) -> Result<Shortest, Diagnostic> {
    static CORRIDORS: LazyLock<Result<Encoding, Diagnostic>> =
        LazyLock::new(|| Encoding::open("corridors"));
    let export = CORRIDORS.as_ref().map_err(Clone::clone)?.export(board)?;
    let options = Options {
        aim: Aim::Anytime,
        work_limit: Some(PROOF_WORK + WORK_PER_PILL * u64::from(board.state.pills_left())),
        ..Options::default()
    };
    let Outcome::Solved { plan, lower_bound } = solver::solve(&export.job.task, &options).outcome
    else {
        return Err(Diagnostic::invalid(format!(
            "no route was found for maze {} within the limits",
            board.maze.name()
        )));
    };
    let route = export
        .route(&plan)
        .map_err(|fault| Diagnostic::invalid(fault.to_string()))?;
    Ok(Shortest {
        moves: route.tiles.len(),
        lower_bound: lower_bound.0 as usize,
    })
}
