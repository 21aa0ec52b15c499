//! One replan: from a board, through PDDL and a planner, to a route.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::executor::Executor;
use crate::diagnostic::Diagnostic;
use crate::encoding::{Encoding, Export, Request, Route};
use crate::game::{Board, State, World};
use crate::maze::Exits;
use crate::pddl::Plan;
use crate::planner::{Call, EMBEDDED, Outcome, Planner};

/// Past this many bytes of problems, a game forgets the plans that it has seen.
const MEMORY_BYTES: usize = 8 << 20;

/// A planner with an encoding that it can solve.
#[derive(Clone)]
pub struct Planning {
    planner: Arc<dyn Planner>,
    encoding: Arc<Encoding>,
    pub(super) in_background: bool,
    pub(super) is_plain: bool,
}

/// A plan with its moves.
pub(super) struct Planned {
    pub export: Export,
    pub plan: Plan,
    pub route: Route,
}

pub(super) enum Failure {
    Interrupted,
    Other(String),
}

/// How a replan went.
pub(super) struct Replan {
    pub result: Result<Planned, Failure>,
    pub time: Duration,
    pub calls: u32,
    pub reuses: u32,
}

/// The plans of one game, by the text of their problems without the comments.
#[derive(Default)]
pub(super) struct Memory {
    plans: FxHashMap<String, Plan>,
    bytes: usize,
}

impl Planning {
    /// Checks on the first board of `world` that the encoding can be written and that the planner supports it.
    pub fn new(
        planner: Arc<dyn Planner>,
        encoding: Arc<Encoding>,
        world: &World,
    ) -> Result<Self, Diagnostic> {
        let export = encoding.export(world.board(&State::new(world)))?;
        export.route(&Plan::default()).map_err(|fault| {
            Diagnostic::invalid(format!("domain `{}`: {fault}", encoding.name()))
        })?;
        match planner.lacks(&export.job.task.features()) {
            Some(why) => Err(Diagnostic::invalid(format!(
                "domain `{}` does not fit the planner: {why}",
                encoding.name()
            ))),
            None => Ok(Self {
                planner,
                encoding,
                in_background: false,
                is_plain: false,
            }),
        }
    }

    /// Uses `corridors` if the planner does better with action costs, and otherwise `tiles`.
    pub fn fitted(planner: Arc<dyn Planner>, world: &World) -> Result<Self, Diagnostic> {
        let with = |name| Self::new(planner.clone(), Arc::new(Encoding::open(name)?), world);
        if planner.prefers_action_costs() {
            with("corridors").or_else(|_| with("tiles"))
        } else {
            with("tiles")
        }
    }

    /// Plans on another thread while A* look-ahead steers. Games then depend on the clock.
    pub fn in_background(self) -> Result<Self, Diagnostic> {
        if self.encoding.is_timed() {
            return Err(Diagnostic::invalid(
                "a timed plan is only good at the tick that it is made for, so the game must wait for it",
            ));
        }
        Ok(Self {
            in_background: true,
            ..self
        })
    }

    /// Keeps to the route whatever ghost is near, so that a comparison shows the worth of the route alone.
    pub fn plain(self) -> Self {
        Self {
            is_plain: true,
            ..self
        }
    }

    /// The planner.
    pub fn planner(&self) -> &dyn Planner {
        &*self.planner
    }

    /// The encoding.
    pub fn encoding(&self) -> &Arc<Encoding> {
        &self.encoding
    }

    pub(in crate::agent) fn name(&self) -> String {
        let agent = if self.is_plain {
            "plain-planner"
        } else {
            "planner"
        };
        match self.planner.name() {
            EMBEDDED => agent.into(),
            name => format!("{agent}:{name}"),
        }
    }

    pub(in crate::agent) fn executor(&self) -> Executor {
        Executor::new(self.clone())
    }

    pub(super) fn replan(
        &self,
        board: Board,
        closed: Exits,
        call: &Call,
        memory: &mut Memory,
    ) -> Replan {
        let started = Instant::now();
        let mut replan = Replan {
            result: Err(Failure::Interrupted),
            time: Duration::ZERO,
            calls: 0,
            reuses: 0,
        };
        replan.result = self.attempt(board, closed, call, memory, &mut replan);
        replan.time = started.elapsed();
        replan
    }

    fn attempt(
        &self,
        board: Board,
        closed: Exits,
        call: &Call,
        memory: &mut Memory,
        counts: &mut Replan,
    ) -> Result<Planned, Failure> {
        let failure = |cause: &dyn std::fmt::Display| Failure::Other(cause.to_string());
        let mut outcome = Outcome::GaveUp;
        for attempt in 0..self.encoding.attempts() {
            let export = self
                .encoding
                .export_for(board, Request { closed, attempt })
                .map_err(|error| failure(&error))?;
            let key = Memory::key(&export);
            let plan = if let Some(plan) = memory.plans.get(key) {
                counts.reuses += 1;
                plan.clone()
            } else {
                counts.calls += 1;
                outcome = self.planner.call(&export.job, call).outcome;
                match outcome {
                    Outcome::Solved(ref found) => memory.keep(key, &found.plan),
                    Outcome::Interrupted => return Err(Failure::Interrupted),
                    Outcome::Unsolvable | Outcome::GaveUp => continue,
                    _ => break,
                }
            };
            let route = export.route(&plan).map_err(|fault| failure(&fault))?;
            return if route.tiles.is_empty() {
                Err(failure(&"the plan makes no move"))
            } else {
                Ok(Planned {
                    export,
                    plan,
                    route,
                })
            };
        }
        Err(failure(&outcome))
    }
}

impl Memory {
    /// The drawing at the top shows the ghosts, which most encodings leave out of the problem itself.
    fn key(export: &Export) -> &str {
        let text = export.job.problem.text.as_str();
        &text[text
            .split_inclusive('\n')
            .take_while(|line| line.starts_with(';'))
            .map(str::len)
            .sum()..]
    }

    fn keep(&mut self, key: &str, plan: &Plan) -> Plan {
        if self.bytes > MEMORY_BYTES {
            *self = Self::default();
        }
        self.bytes += key.len();
        self.plans.insert(key.to_string(), plan.clone());
        plan.clone()
    }
}
