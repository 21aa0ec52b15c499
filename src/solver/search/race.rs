//! Several searches take turns, measured in work, so a run is reproducible.
//!
//! After about a second the turns become rounds, in which each search works alone on a copy of the
//! context. A round's searches run on as many cores as there are. Their results are merged in a
//! fixed order, so nothing depends on that number.

use std::sync::Mutex;

use super::relaxed::Relaxed;
use super::space::Space;
use crate::solver::Statistics;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::GroundTask;
use crate::solver::ids::OperatorId;
use crate::solver::method::Method;

/// The work of one turn.
const TURN: u64 = 1 << 14;

/// Rounds start once the run has spent this much work.
const ROUNDS_FROM: u64 = 1 << 28;

/// The work of the search with the largest share in one round: some tens of milliseconds.
const ROUND: u64 = 1 << 23;

/// About what a search stores with each state.
const NODE_BYTES: usize = 64;

/// What the searches of one run share.
pub(super) struct Context<'a> {
    pub space: Space<'a>,
    pub budget: &'a mut Budget,
    pub statistics: &'a mut Statistics,
    /// No plan costs less.
    pub lower_bound: u64,
    /// The cost of the best plan so far.
    pub upper_bound: u64,
    /// What the searches that are waiting for their turn hold.
    pub search_bytes: usize,
    pub rounds_from: u64,
    /// `None` for one on each core.
    pub threads: Option<usize>,
}

impl<'a> Context<'a> {
    pub fn new(
        task: &'a GroundTask,
        budget: &'a mut Budget,
        statistics: &'a mut Statistics,
    ) -> Result<Self, Exhausted> {
        Ok(Self {
            space: Space::new(task, budget)?,
            budget,
            statistics,
            lower_bound: 0,
            upper_bound: u64::MAX,
            search_bytes: 0,
            rounds_from: ROUNDS_FROM,
            threads: None,
        })
    }

    /// Appends the operators that apply in a state.
    pub fn expand(
        &mut self,
        state: &[u64],
        operators: &mut Vec<OperatorId>,
    ) -> Result<(), Exhausted> {
        let before = operators.len();
        let work = self.space.applicable(state, operators);
        self.statistics.expanded += 1;
        self.statistics.generated += (operators.len() - before) as u64;
        self.budget.spend(work)
    }

    /// Checks that the successors of one state could all be stored, beside `bytes` that no runner holds.
    #[inline]
    pub fn has_room(&self, successors: usize, bytes: usize) -> Result<(), Exhausted> {
        let more = successors * (size_of_val(&self.space.initial[..]) + NODE_BYTES);
        if self.search_bytes + bytes + more <= self.budget.free_bytes() {
            Ok(())
        } else {
            Err(Exhausted::Memory)
        }
    }

    /// Builds the relaxed task, counting the heuristics' own tables with it.
    pub fn relaxed(&mut self) -> Result<Relaxed, Exhausted> {
        self.budget
            .fits(self.search_bytes + 3 * self.space.task.bytes())?;
        let graph = Relaxed::new(self.space.task, self.budget)?;
        self.budget.hold(2 * graph.bytes())?;
        self.budget.spend(graph.bytes() / 2)?;
        Ok(graph)
    }
}

pub(super) enum Progress {
    Searching,
    Plan(Vec<OperatorId>),
    /// It is proved that no plan costs less than the upper bound.
    NoPlan,
    /// An incomplete search has run out of states.
    GaveUp,
}

impl Progress {
    pub fn into_plan(self) -> Option<Vec<OperatorId>> {
        match self {
            Self::Plan(plan) => Some(plan),
            _ => None,
        }
    }
}

pub(super) trait Search: Send {
    /// Deals with one state.
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted>;

    /// How near it has come to the goal, by its own measure. That falls while it makes progress.
    fn nearest(&self) -> u32 {
        0
    }

    fn bytes(&self) -> usize;
}

pub(super) struct Runner<'a> {
    pub method: Method,
    search: Box<dyn Search + 'a>,
    /// Its part of the work, against the others'.
    pub share: u64,
    pub spent: u64,
}

impl<'a> Runner<'a> {
    pub fn new(method: Method, share: u64, search: impl Search + 'a) -> Self {
        Self {
            method,
            search: Box::new(search),
            share,
            spent: 0,
        }
    }

    pub fn nearest(&self) -> u32 {
        self.search.nearest()
    }

    fn take_turn(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let start = context.budget.work();
        let mut progress = Progress::Searching;
        while matches!(progress, Progress::Searching) && context.budget.work() < start + TURN {
            progress = self.search.step(context)?;
        }
        self.spent += context.budget.work() - start;
        Ok(progress)
    }
}

/// Runs searches until one has an answer, or `work` is spent. When memory runs out, the largest is dropped.
pub(super) fn race(
    context: &mut Context,
    runners: &mut Vec<Runner>,
    work: u64,
) -> Result<Progress, Exhausted> {
    let end = context.budget.work().saturating_add(work);
    while context.budget.work() < end {
        let left = context.budget.work_left().min(end - context.budget.work());
        let has_round = runners.len() > 1
            && context.budget.work() >= context.rounds_from
            && left > ROUND * runners.len() as u64;
        let progress = if has_round {
            round(context, runners)?
        } else {
            turn(context, runners)?
        };
        if !matches!(progress, Progress::Searching) {
            return Ok(progress);
        }
        context.search_bytes = runners.iter().map(|runner| runner.search.bytes()).sum();
        if context.budget.fits(context.search_bytes).is_err()
            && let Some(largest) =
                (0..runners.len()).max_by_key(|&index| runners[index].search.bytes())
        {
            context.search_bytes -= runners.remove(largest).search.bytes();
        }
    }
    Ok(Progress::Searching)
}

/// Gives a turn to the search that is furthest behind its share.
fn turn(context: &mut Context, runners: &mut Vec<Runner>) -> Result<Progress, Exhausted> {
    let behind =
        (0..runners.len()).min_by_key(|&index| runners[index].spent / runners[index].share);
    // The complete searches never give up, so only lack of memory leaves none.
    let index = behind.ok_or(Exhausted::Memory)?;
    context.statistics.method = runners[index].method.label();
    match runners[index].take_turn(context) {
        Ok(Progress::GaveUp) | Err(Exhausted::Memory) => {
            let dropped = runners.remove(index);
            context.search_bytes = context.search_bytes.saturating_sub(dropped.search.bytes());
            Ok(Progress::Searching)
        }
        other => other,
    }
}

/// What one search did in a round.
struct Lap {
    progress: Result<Progress, Exhausted>,
    work: u64,
    statistics: Statistics,
    lower_bound: u64,
}

fn round(context: &mut Context, runners: &mut Vec<Runner>) -> Result<Progress, Exhausted> {
    let laps = run_laps(context, runners);
    let task = context.space.task;
    let mut answer = Progress::Searching;
    let mut work = 0;
    let mut is_alive = Vec::new();
    for (runner, lap) in runners.iter().zip(laps) {
        work += lap.work;
        context.statistics.expanded += lap.statistics.expanded;
        context.statistics.evaluated += lap.statistics.evaluated;
        context.statistics.generated += lap.statistics.generated;
        context.lower_bound = context.lower_bound.max(lap.lower_bound);
        is_alive.push(!matches!(lap.progress, Ok(Progress::GaveUp) | Err(_)));
        let Ok(progress) = lap.progress else { continue };
        let is_better = match (&progress, &answer) {
            (Progress::Plan(plan), Progress::Plan(best)) => {
                task.plan_cost(plan) < task.plan_cost(best)
            }
            (Progress::Plan(_), _) | (Progress::NoPlan, Progress::Searching) => true,
            _ => false,
        };
        if is_better {
            answer = progress;
            context.statistics.method = runner.method.label();
        }
    }
    let mut is_alive = is_alive.into_iter();
    runners.retain(|_| is_alive.next() == Some(true));
    // If the clock or the work limit cut a lap short, this check fails too.
    let limits = context
        .budget
        .spend(work as usize)
        .and_then(|()| context.budget.check());
    match answer {
        Progress::Searching => limits.map(|()| answer),
        _ => Ok(answer),
    }
}

/// Lets each search catch up with its share and do a round's work more.
fn run_laps(context: &Context, runners: &mut [Runner]) -> Vec<Lap> {
    let largest_share = runners.iter().map(|runner| runner.share).max().unwrap_or(1);
    let behind = runners
        .iter()
        .map(|runner| runner.spent / runner.share)
        .min()
        .unwrap_or(0);
    let target = behind + ROUND / largest_share;
    let growth = context
        .budget
        .free_bytes()
        .saturating_sub(context.search_bytes)
        / runners.len();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = context.threads.unwrap_or_else(cores).min(runners.len());
    let Context {
        ref space,
        lower_bound,
        upper_bound,
        search_bytes,
        rounds_from,
        ..
    } = *context;
    let lap = |runner: &mut Runner, mut budget: Budget| {
        let mut statistics = Statistics::default();
        let start = budget.work();
        let max_bytes = runner.search.bytes() + growth;
        let mut own = Context {
            space: space.clone(),
            budget: &mut budget,
            statistics: &mut statistics,
            lower_bound,
            upper_bound,
            search_bytes,
            rounds_from,
            threads: Some(1),
        };
        let mut progress = Ok(Progress::Searching);
        while matches!(progress, Ok(Progress::Searching))
            && runner.spent / runner.share < target
            && runner.search.bytes() <= max_bytes
        {
            progress = runner.take_turn(&mut own);
        }
        Lap {
            progress,
            lower_bound: own.lower_bound,
            work: budget.work() - start,
            statistics,
        }
    };
    let mut laps: Vec<Option<Lap>> = runners.iter().map(|_| None).collect();
    let budgets = vec![context.budget.clone(); runners.len()];
    let waiting = Mutex::new(runners.iter_mut().zip(budgets).zip(&mut laps));
    let next = || waiting.lock().ok()?.next();
    let work = || {
        while let Some(((runner, budget), result)) = next() {
            *result = Some(lap(runner, budget));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to give, the others do its part.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    laps.into_iter().flatten().collect()
}
