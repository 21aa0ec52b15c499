//! Frontier dynamic programming over a path decomposition, with branch and bound. Ratliff and Rosenthal (1983)
//! route order pickers through a warehouse in this way.
//!
//! Each stage of the [`schedule`] handles one link: a state tries every traversal of it.
//!
//! ```text
//!      links handled    | frontier |   links to come
//!   g = their cost      |  state   |   h = the heuristic        f = g + h
//! ```
//!
//! No optimum is lost when a successor is dropped because
//! - a junction leaves the frontier with the wrong degree, or a component leaves it while more is to be done;
//! - another has the same [`Frontier`] at no more cost; or
//! - its f cannot beat the best solution so far.
//!
//! The states that remain are searched [`best_first`], or by a [`beam`] where they are too many for that.

mod beam;
mod best_first;
mod frontier;
mod heuristic;
mod moats;
mod schedule;
mod step;

pub(super) use schedule::MAX_SLOTS;

use super::contraction::{LinkGraph, Traversal};
use crate::solver::budget::{Budget, Exhausted};
use frontier::{END, Frontier};
use heuristic::{Heuristic, IMPOSSIBLE};
use moats::{Debt, Moats};
use step::{Choice, Step};

const WORK_PER_STATE: usize = 32;
/// All links together must cost less, so that no sum of costs and prices comes near `IMPOSSIBLE`.
const MAX_TOTAL_COST: i32 = IMPOSSIBLE / 32;
/// The upper bound until there is a solution: above any real cost, and below `IMPOSSIBLE` when doubled.
const NO_SOLUTION: i32 = IMPOSSIBLE / 4;

#[derive(Clone, Copy)]
struct State {
    frontier: Frontier,
    stages_done: u32,
    cost: i32,
    /// The sum of its traversals' noise.
    noise: u32,
    /// The cost plus the heuristic, in halves of a unit.
    f_value: i32,
    debt: Debt,
    trace: Trace,
}

impl State {
    fn beats(&self, rival: &Self) -> bool {
        (self.cost, self.noise) < (rival.cost, rival.noise)
    }
}

/// How a state was reached: from which state of the stage before, by which traversal.
#[derive(Clone, Copy, Default)]
struct Trace {
    parent: u32,
    traversal: u32,
}

/// A successor of which only the degrees have been worked out.
#[derive(Clone, Copy)]
struct Candidate {
    trace: Trace,
    stage: u32,
    /// As wide as the rest. Fields of mixed widths would be stored apart and then loaded as one, which stalls.
    parity: u32,
    /// Its f is no less.
    least: i32,
}

/// The solution to beat.
#[derive(Clone, Copy)]
struct Goal {
    cost: i32,
    noise: u32,
    /// Its last step, if the search in hand has found it.
    last: Option<Candidate>,
}

impl Goal {
    /// The most f that is of use. A search lets noise choose among its own solutions, but must beat earlier ones.
    #[inline]
    fn most_f(&self) -> i32 {
        2 * (self.cost - i32::from(self.last.is_none()))
    }
}

pub(super) struct Sweep<'a> {
    graph: &'a LinkGraph,
    steps: Vec<Step>,
    heuristic: Heuristic,
    moats: Moats,
    /// From this stage on, nothing is required of the links and nodes that follow.
    last_needed: usize,
    /// For each of those stages, the noise of leaving all later links alone.
    unused_noise: Vec<u32>,
    upper_bound: i32,
    lower_bound: i32,
}

impl<'a> Sweep<'a> {
    /// `None` if the graph needs more slots or more entries in the heuristic's tables, or its costs are too large.
    pub fn new(
        graph: &'a LinkGraph,
        max_slots: usize,
        max_table: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let dearest: i64 = graph
            .links
            .iter()
            .filter_map(|link| link.traversals.iter().map(|traversal| traversal.cost).max())
            .sum();
        let stages = schedule::stages(graph, max_slots, budget)?.filter(|stages| {
            let size = Heuristic::size(stages);
            size <= max_table && budget.fits(2 * size * size_of::<i32>()).is_ok()
        });
        let Some(stages) = stages.filter(|_| dearest < i64::from(MAX_TOTAL_COST)) else {
            return Ok(None);
        };
        budget.spend(Heuristic::size(&stages))?;
        let mut unused_noise = vec![0; stages.len()];
        let mut last_needed = 0;
        for (number, stage) in stages.iter().enumerate().skip(1).rev() {
            let mut opens = stage.opens.iter();
            let is_needed = opens.any(|occupant| graph.junctions[occupant.node].required);
            let Some(unused) = graph.links[stage.link].unused().filter(|_| !is_needed) else {
                last_needed = number;
                break;
            };
            unused_noise[number - 1] = unused_noise[number] + u32::from(unused.noise);
        }
        let moats = Moats::new(graph, budget)?;
        let step = |stage| Step::new(graph, stage, &moats);
        let steps: Vec<Step> = stages.into_iter().map(step).collect();
        Ok(Some(Self {
            graph,
            heuristic: Heuristic::new(graph, &steps, &moats),
            moats,
            steps,
            last_needed,
            unused_noise,
            upper_bound: NO_SOLUTION,
            lower_bound: 0,
        }))
    }

    /// Looks only for solutions that cost less than `cost` from now on.
    pub fn beat(&mut self, cost: i64) {
        self.upper_bound = i64::from(self.upper_bound).min(cost) as i32;
    }

    /// No solution costs less.
    pub fn lower_bound(&self) -> i64 {
        self.lower_bound.into()
    }

    /// Whether no later run can find anything.
    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.upper_bound
    }

    /// The state before the first stage.
    fn root(&self) -> State {
        // Degrees add up to an even number, so an odd number of odd nodes calls for an end.
        let needs_end = self.graph.junctions.iter().filter(|node| node.odd).count() % 2 == 1;
        let debt = self.moats.whole_debt();
        State {
            frontier: Frontier::new(if needs_end { END } else { 0 }),
            stages_done: 0,
            cost: 0,
            noise: 0,
            f_value: self.heuristic.at_first() + debt.amount,
            debt,
            trace: Trace::default(),
        }
    }

    fn goal(&self) -> Goal {
        Goal {
            cost: self.upper_bound,
            noise: 0,
            last: None,
        }
    }

    /// The traversals that a state, whose number is `parent`, can take with the right degrees.
    #[inline]
    fn candidates(
        &self,
        stage: usize,
        step: &Step,
        parent: u32,
        state: &State,
    ) -> impl Iterator<Item = Candidate> {
        let entered = step.enter(state.frontier.parity);
        let by_parity = self.heuristic.by_parity(stage);
        let choices = step.choices(entered).iter().enumerate();
        choices.filter_map(move |(traversal, choice)| {
            let parity = step.leave(entered ^ choice.flips)?;
            let debt = self.debt_after(step, state, choice, parity);
            let traversal = traversal as u32;
            Some(Candidate {
                trace: Trace { parent, traversal },
                stage: stage as u32,
                parity: parity.into(),
                least: 2 * (state.cost + choice.cost) + by_parity(parity) + debt.amount,
            })
        })
    }

    /// What a state owes for moats after a choice that leads to `parity`.
    #[inline(always)]
    fn debt_after(&self, step: &Step, state: &State, choice: &Choice, parity: u16) -> Debt {
        let ending = step.ending(step.enter(state.frontier.parity) ^ choice.flips ^ parity);
        self.moats
            .repay(state.debt, step.with_ending(choice.passes, ending))
    }

    /// The state that a candidate leads to, if it is of use. A solution goes to the `goal` instead.
    #[inline(always)]
    fn successor(
        &self,
        step: &Step,
        parent: &State,
        candidate: Candidate,
        goal: &mut Goal,
    ) -> Option<State> {
        let stage = candidate.stage as usize;
        let choice = &step.choices[candidate.trace.traversal as usize];
        let parity = candidate.parity as u16;
        let (frontier, is_complete) = step.advance(parent.frontier, choice, parity)?;
        let cost = parent.cost + choice.cost;
        let noise = parent.noise + u32::from(choice.noise);
        if is_complete {
            let noise = noise + self.unused_noise[stage];
            let is_solution = frontier.is_empty() && stage >= self.last_needed;
            if is_solution && (cost, noise) < (goal.cost, goal.noise) {
                let last = Some(candidate);
                *goal = Goal { cost, noise, last };
            }
            return None;
        }
        let f_value = candidate.least + self.heuristic.by_prices(stage, frontier);
        (f_value <= goal.most_f()).then_some(State {
            frontier,
            stages_done: candidate.stage + 1,
            cost,
            noise,
            f_value,
            debt: self.debt_after(step, parent, choice, parity),
            trace: candidate.trace,
        })
    }

    /// Takes the bounds of a search that left no state of use with an f below `least_open`. Follows the traces
    /// back from its solution.
    fn conclude(
        &mut self,
        goal: Goal,
        least_open: i32,
        trace_of: impl Fn(usize) -> Trace,
    ) -> Option<Vec<Traversal>> {
        self.upper_bound = goal.cost;
        self.lower_bound = self.lower_bound.max(goal.cost.min((least_open + 1) / 2));
        let last = goal.last?;
        let links = &self.graph.links;
        let unused = links.iter().map(|link| link.unused().unwrap_or_default());
        let mut traversals: Vec<Traversal> = unused.collect();
        let mut trace = last.trace;
        for step in self.steps[..=last.stage as usize].iter().rev() {
            let link = step.stage.link;
            traversals[link] = links[link].traversals[trace.traversal as usize];
            trace = trace_of(trace.parent as usize);
        }
        Some(traversals)
    }
}
