//! Iterated local search: makes walks that differ from the best in the large, and descends from each.
//!
//! Small changes seldom reorder events, since every walk between two orders breaks the rules. So a new start
//! keeps some of the best walk, or none of it, and makes the rest anew:
//!
//! ```text
//! | the best walk so far | the events that are left, shuffled | the shortest route through all else |
//! ```

use super::anneal::Annealer;
use super::events::{EventSearch, Failure};
use super::machine::ModeId;
use super::paths::Care;
use super::walker::Step;
use super::{Incumbent, SideProblem};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Literal;
use crate::solver::ids::IdVec;
use crate::solver::tour::demands::Label;
use crate::solver::tour::mover::{PlaceId, START};
use crate::solver::tour::routing;

/// A new order of the events is sought for no more than this part of the work that is left.
const SKELETON_SHARE: u64 = 4;
/// No descent gets more than this part of all the work.
const DESCENT_SHARE: u64 = 3;
/// A first penalty at which faults seldom pay, in usual steps.
const STRICT: f64 = 40.0;
/// A temperature, and a first penalty at which faults often pay. Each time round the starts has the next pair.
const CLIMATES: [(f64, f64); 3] = [(0.2, 10.0), (0.5, 4.0), (0.35, 7.0)];

/// What a descent begins from.
#[derive(Clone, Copy)]
enum Start {
    /// The walk of the routing problem.
    Relaxed,
    Best,
    /// A new order of all events.
    Fresh,
    /// The best walk up to a random step, and a new order of the events that are left.
    Continued,
    /// The same after a route that leaves all events for later.
    Postponed,
}

/// The starts are taken in this order, over and over.
const STARTS: [Start; 8] = [
    Start::Fresh,
    Start::Relaxed,
    Start::Best,
    Start::Continued,
    Start::Postponed,
    Start::Fresh,
    Start::Best,
    Start::Continued,
];

pub(super) struct Restarts<'a, 'b> {
    pub problem: SideProblem<'a>,
    pub annealer: Annealer<'a, 'b>,
    pub events: EventSearch,
    /// A mode in which any timer has most likely run out.
    pub calm: ModeId,
    /// How many descents there have been.
    pub turns: usize,
}

impl Restarts<'_, '_> {
    /// Goes on until the budget's work reaches `work_limit`. `relaxed` is the walk of the routing problem.
    pub fn run_until(
        &mut self,
        work_limit: u64,
        relaxed: &[Step],
        best: &mut Incumbent,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        if let Some(plan) = best.plan.as_ref() {
            let steps = self.annealer.walker.steps_of(plan);
            self.annealer.note(&steps);
        }
        self.annealer.work_limit = work_limit;
        if self.annealer.is_over(budget) {
            return Ok(());
        }
        let work = (work_limit - budget.work()).div_ceil(DESCENT_SHARE);
        for start in STARTS.into_iter().cycle().skip(self.turns) {
            let (temperature, lenient) = CLIMATES[self.turns / STARTS.len() % CLIMATES.len()];
            self.annealer.temperature = temperature;
            self.turns += 1;
            let known = self.annealer.best.clone();
            let (steps, penalty) = match start {
                Start::Relaxed => (Some(relaxed.to_vec()), lenient),
                Start::Best if known.steps.is_empty() => (Some(relaxed.to_vec()), STRICT),
                Start::Best => (None, lenient),
                Start::Fresh => (self.continuation(&[], budget)?, STRICT),
                Start::Continued => {
                    let kept = self.annealer.mutator.dice.below(known.steps.len());
                    (self.continuation(&known.steps[..kept], budget)?, STRICT)
                }
                Start::Postponed => {
                    self.annealer.walker.restart();
                    let steps = self.route_rest(true, budget)?.unwrap_or_default();
                    let kept = steps.len() - self.annealer.mutator.dice.below(steps.len() / 2);
                    (self.continuation(&steps[..kept], budget)?, lenient)
                }
            };
            let outcome =
                self.annealer
                    .descend(&steps.unwrap_or(known.steps), penalty, work, budget);
            let is_over = self.annealer.is_over(budget);
            if self.annealer.best.cost < known.cost || is_over {
                best.offer(self.annealer.walker.plan_of(&self.annealer.best.steps));
            }
            outcome?;
            if is_over {
                break;
            }
        }
        Ok(())
    }

    /// A walk that begins with `prefix`, up to its first fault, if the events can still be met after that.
    fn continuation(
        &mut self,
        prefix: &[Step],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let Annealer {
            walker,
            mutator,
            work_limit,
            ..
        } = &mut self.annealer;
        let events = &mut self.events;
        events.work_limit =
            budget.work() + work_limit.saturating_sub(budget.work()) / SKELETON_SHARE;
        let seed = mutator.dice.seed();
        walker.restart();
        for &step in prefix {
            let before = walker.state.now;
            let planned = walker.plan.len();
            walker.advance(step);
            if walker.state.now.faults > 0 {
                walker.state.rewind(before);
                walker.plan.truncate(planned);
                break;
            }
        }
        loop {
            events.state.clone_from(&walker.state);
            events.plan.clone_from(&walker.plan);
            match events.skeleton(&mut walker.machine, Some(seed), budget) {
                Ok(()) => break,
                Err(Failure::Refined) => {}
                Err(Failure::Limit(limit)) => return Err(limit),
                Err(Failure::NoPlan | Failure::GaveUp) => return Ok(None),
            }
        }
        let mut steps = walker.steps_of(&events.plan);

        let Some(rest) = self.route_rest(false, budget)? else {
            return Ok(None);
        };
        steps.extend(rest);
        let Annealer {
            walker, mutator, ..
        } = &mut self.annealer;
        let last = steps
            .last()
            .map_or(START, |step| walker.graph.arcs[step.arc].to);
        mutator
            .paths
            .append(last, mutator.paths.end(), Care::Any, &mut steps);
        self.events.track_trouble(walker, &steps);
        Ok(Some(steps))
    }

    /// A short route from where the walker is through the open goals, round what is blocked.
    fn route_rest(
        &mut self,
        skips_events: bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let Annealer { walker, sights, .. } = &mut self.annealer;
        let graph = walker.graph;
        let here = walker.state.now;
        let is_wanted = |&goal: &Literal| {
            !(walker.machine.holds(&walker.state, goal)
                || skips_events && self.events.tracks(goal.fact()))
        };
        let is_open: IdVec<_, bool> = self
            .problem
            .mover
            .roles
            .goals
            .iter()
            .map(is_wanted)
            .collect();
        let mut is_blocked = |from: PlaceId, to: PlaceId, label: Label| {
            let Some(arc) = graph
                .arc_between(from, to, label)
                .filter(|&arc| sights.is_event[arc])
            else {
                return false;
            };
            walker.state.now.place = from;
            walker.state.now.mode = self.calm;
            walker.advance(arc.into());
            let faults = walker.state.now.faults;
            walker.state.rewind(here);
            faults > here.faults
        };
        let network = self
            .problem
            .demands
            .rest(here.place, &is_open, &mut is_blocked);
        let walk = routing::sketch(&network, budget)?;
        Ok(walk.map(|walk| self.problem.steps_of(graph, &walk)))
    }
}
