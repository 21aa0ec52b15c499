//! Search for temporal plans: many short greedy searches, each with a heuristic of its own drawn at random.
//!
//! Until there is a plan, they start from the initial state and get more work each time. After that it is a large
//! neighbourhood search: some steps of the best plan are dropped, with those that need them, and a search repairs the rest.
//! The dice have a fixed seed, so a run is reproducible.

mod arrivals;
mod descent;
mod scheduler;

pub(crate) use scheduler::{Scheduler, Span, Window};

use super::race::Context;
use super::shorten::eliminate;
use super::simplify::simplify;
use crate::dice::Dice;
use crate::solver::Statistics;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::GroundTask;
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::method::Method;
use arrivals::{Arrivals, Guess};
use descent::{Clock, Ending, Temper, descend};

/// The work of the first search for a plan, and by how much that grows with each next one.
const FIRST_WORK: u64 = 1 << 24;
const GROWTH_PERCENT: u64 = 20;

/// This many searches must run out of states before the task is given up.
const MAX_EXHAUSTED: usize = 6;

/// By default, improving a plan gets this many times the work that found it, and at most about a second.
const BRIEF_FACTOR: u64 = 200;
const MAX_BRIEF_WORK: u64 = 1 << 28;

/// A few milliseconds.
const SLIGHT_WORK: u64 = 1 << 20;

/// The first repairs keep nothing, since the first plan may have paid no heed to time.
const FRESH_STARTS: usize = 3;

/// What scheduling a state takes, for each step on the way to it.
const PATH_WORK: usize = 40;

/// A repair may evaluate about this many states for each step that it has to replace.
const STATES_PER_STEP: u64 = 6;

/// An operator that takes no time still weighs this part of a usual one.
const LEAST_WEIGHT: f64 = 0.2;

/// What is left of the weight of an operator of the best plan, in a repair that keeps to that plan.
const LOYAL_WEIGHT: f64 = 0.2;

/// What the dice choose from, for [`Arrivals::thrift`], for [`Temper::haste`] in steps for each usual duration, and for how
/// far a weight may be off.
const THRIFTS: [f32; 5] = [0.03, 0.1, 0.3, 1.0, 10.0];
const HASTES: [f64; 4] = [0.0, 0.0, 0.3, 1.0];
const NOISES: [f64; 3] = [0.01, 0.2, 0.6];

/// How long a plan is improved.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Slight,
    Brief,
    Thorough,
}

impl Effort {
    /// The work for improving a plan that took `spent`.
    fn work(self, spent: u64) -> u64 {
        match self {
            Self::Slight => SLIGHT_WORK,
            Self::Brief => spent.saturating_mul(BRIEF_FACTOR).min(MAX_BRIEF_WORK),
            Self::Thorough => u64::MAX,
        }
    }

    /// How many repairs in a row may bring nothing, for each step of the plan.
    fn patience(self) -> usize {
        match self {
            Self::Slight | Self::Brief => 10,
            Self::Thorough => 1000,
        }
    }
}

struct Searcher<'a, 'b> {
    context: Context<'a>,
    clock: Clock<'b>,
    arrivals: Arrivals<'a>,
    windows: IdVec<OperatorId, Window>,
    /// The mean duration of the operators.
    usual_duration: f64,
    dice: Dice,
}

/// Offers the scheduler better and better plans. A `known` plan is one that it has taken.
pub(crate) fn solve(
    task: &GroundTask,
    windows: &IdVec<OperatorId, Window>,
    scheduler: &mut dyn Scheduler,
    known: Option<Vec<OperatorId>>,
    effort: Effort,
    budget: &mut Budget,
    statistics: &mut Statistics,
) -> Result<(), Exhausted> {
    statistics.method = Method::Timed.label();
    budget.fits(2 * task.bytes())?;
    budget.spend(task.bytes())?;
    let Some(small) = simplify(task, budget)? else {
        return Ok(());
    };
    let mut context = Context::new(&small.task, budget, statistics)?;
    context
        .budget
        .hold(2 * small.task.bytes() + context.space.bytes())?;
    let graph = context.relaxed()?;
    let windows: IdVec<_, _> = small
        .origins
        .iter()
        .map(|&origin| windows[origin])
        .collect();
    let total: f64 = windows.iter().map(|window: &Window| window.duration).sum();
    let mut searcher = Searcher {
        context,
        clock: Clock {
            scheduler,
            small: &small,
            spans: Vec::new(),
        },
        arrivals: Arrivals::new(&small.task, &graph),
        usual_duration: if total > 0.0 {
            total / windows.len() as f64
        } else {
            1.0
        },
        windows,
        dice: Dice::new(0),
    };
    let plan = match known {
        Some(plan) => Some(small.kept(&plan)),
        None => searcher.first_plan()?,
    };
    plan.map_or(Ok(()), |plan| searcher.improve(plan, effort))
}

impl Searcher<'_, '_> {
    fn draw<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.below(choices.len())]
    }

    /// Draws a heuristic. The operators of `favoured` weigh less.
    fn draw_guesses(
        &mut self,
        favoured: &[OperatorId],
        heeds_deadlines: bool,
    ) -> Result<(), Exhausted> {
        self.arrivals.thrift = self.draw(&THRIFTS);
        let noise = self.draw(&NOISES);
        let guess = |&window: &Window| {
            let weight = window.duration + LEAST_WEIGHT * self.usual_duration;
            let deadline = if heeds_deadlines {
                window.deadline
            } else {
                f64::INFINITY
            };
            Guess {
                window: Window { deadline, ..window },
                weight: (weight * (1.0 + noise * self.dice.fraction())) as f32,
            }
        };
        self.arrivals.guesses = self.windows.iter().map(guess).collect();
        for &operator in favoured {
            self.arrivals.guesses[operator].weight *= LOYAL_WEIGHT as f32;
        }
        self.context.budget.spend(3 * self.windows.len())
    }

    fn first_plan(&mut self) -> Result<Option<Vec<OperatorId>>, Exhausted> {
        let mut work = FIRST_WORK;
        let mut exhausted = 0;
        while exhausted < MAX_EXHAUSTED {
            // The relaxed plan's times are not lower bounds, so the last searches do without them.
            self.draw_guesses(&[], exhausted < MAX_EXHAUSTED / 2)?;
            let temper = Temper {
                haste: 0.0,
                revisits: exhausted > 0,
                trusts_estimates: false,
            };
            let start = (&[][..], self.context.space.initial.clone());
            match descend(
                &mut self.context,
                &mut self.clock,
                &mut self.arrivals,
                start,
                temper,
                work,
            )? {
                Ending::Plan(plan) => return Ok(Some(plan)),
                Ending::OutOfStates => exhausted += 1,
                // With a plan to beat, there may be no end to the states that are early enough.
                Ending::OutOfWork if self.clock.scheduler.best_makespan().is_some() => {
                    exhausted += 1
                }
                Ending::OutOfWork => {}
            }
            work += work * GROWTH_PERCENT / 100;
        }
        Ok(None)
    }

    fn improve(&mut self, mut plan: Vec<OperatorId>, effort: Effort) -> Result<(), Exhausted> {
        let spent = self.context.budget.work();
        let end = spent.saturating_add(effort.work(spent));
        self.trim(&mut plan, end)?;
        self.draw_guesses(&[], true)?;
        self.arrivals.estimate(&self.context.space.initial);
        let state_work = (std::mem::take(&mut self.arrivals.work) + PATH_WORK * plan.len()) as u64;
        let mut failures = 0;
        let mut fresh_starts = FRESH_STARTS;
        while self.context.budget.work() < end && failures < effort.patience() * plan.len() {
            let (prefix, state) = self.destroy(&plan, fresh_starts > 0)?;
            let is_loyal = fresh_starts == 0 && self.dice.below(2) == 0;
            fresh_starts = fresh_starts.saturating_sub(1);
            self.draw_guesses(if is_loyal { &plan } else { &[] }, true)?;
            let temper = Temper {
                haste: self.draw(&HASTES) / self.usual_duration,
                revisits: false,
                trusts_estimates: self.dice.below(2) == 0,
            };
            let missing = (plan.len() - prefix.len()) as u64;
            let work = (STATES_PER_STEP * (missing + 2) * state_work)
                .min(end.saturating_sub(self.context.budget.work()));
            let before = self.clock.scheduler.best_makespan();
            let ending = descend(
                &mut self.context,
                &mut self.clock,
                &mut self.arrivals,
                (&prefix, state),
                temper,
                work,
            )?;
            if let Ending::Plan(repaired) = ending {
                plan = repaired;
                self.trim(&mut plan, end)?;
            }
            let has_gained = self.clock.scheduler.best_makespan() < before;
            failures = if has_gained { 0 } else { failures + 1 };
        }
        Ok(())
    }

    /// Drops the steps that the plan can do without, unless the scheduler likes it less then.
    fn trim(&mut self, plan: &mut Vec<OperatorId>, end: u64) -> Result<(), Exhausted> {
        let mut shorter = plan.clone();
        eliminate(&mut self.context, &mut shorter, end)?;
        if shorter.len() < plan.len()
            && self.clock.makespan(&shorter, &mut self.context)?.is_some()
            && self.clock.scheduler.offer(self.context.budget)?
        {
            *plan = shorter;
        }
        Ok(())
    }

    /// What is left of a plan without a few steps, or without all after some time, and the state that it leads to.
    fn destroy(
        &mut self,
        plan: &[OperatorId],
        wholly: bool,
    ) -> Result<(Vec<OperatorId>, Vec<u64>), Exhausted> {
        let mut state = self.context.space.initial.clone();
        let mut kept = Vec::new();
        let Some(makespan) = self
            .clock
            .makespan(plan, &mut self.context)?
            .filter(|_| !wholly)
        else {
            return Ok((kept, state));
        };
        let (cut, dropped) = match self.dice.below(3) {
            0 => (makespan * self.dice.fraction(), 0),
            _ => (makespan, 1 + self.dice.below(3)),
        };
        let dropped: Vec<usize> = (0..dropped).map(|_| self.dice.below(plan.len())).collect();
        let space = &mut self.context.space;
        for (place, (&operator, span)) in plan.iter().zip(&self.clock.spans).enumerate() {
            if span.end < cut && !dropped.contains(&place) && space.is_applicable(&state, operator)
            {
                space.advance(&mut state, operator);
                kept.push(operator);
            }
        }
        self.context.budget.spend(plan.len() * space.step_work)?;
        Ok((kept, state))
    }
}
