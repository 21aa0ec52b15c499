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
use super::graph::ArcId;
use super::machine::ModeId;
use super::paths::Care;
use super::trails::{self, Trail};
use super::walker::Step;
use super::{Incumbent, SideProblem, refills};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Literal;
use crate::solver::ids::{Id, IdVec};
use crate::solver::tour::demands::Label;
use crate::solver::tour::mover::{PlaceId, START};
use crate::solver::tour::routing;

/// A new order of the events is sought for no more than this part of the work that is left.
const SKELETON_SHARE: u64 = 4;
/// No descent gets more than this part of all the work.
const DESCENT_SHARE: u64 = 6;
/// A first penalty at which faults seldom pay, in usual steps.
const STRICT: f64 = 40.0;
/// A temperature, and a first penalty at which faults often pay. Each time round the starts has the next pair.
const CLIMATES: [(f64, f64); 3] = [(0.2, 10.0), (0.5, 4.0), (0.35, 7.0)];

/// How many routes are drawn for one start, the share of the blocked places that each goes through, and the penalty by
/// which they are compared.
const DRAWS: usize = 3;
const CROSSED_SHARE: f64 = 0.65;
const DRAW_PENALTY: f64 = 10.0;

/// What a descent begins from.
#[derive(Clone, Copy)]
enum Start {
    /// The walk of the routing problem.
    Relaxed,
    /// The best of a few routes, each of which goes through some of what is blocked and round the rest.
    Drawn,
    Best,
    /// A new order of all events.
    Fresh,
    /// The best walk up to a random step, and a new order of the events that are left.
    Continued,
    /// The same after a route that leaves all events for later.
    Postponed,
}

/// The starts are taken in this order, over and over.
const STARTS: [Start; 10] = [
    Start::Drawn,
    Start::Fresh,
    Start::Best,
    Start::Continued,
    Start::Drawn,
    Start::Relaxed,
    Start::Best,
    Start::Continued,
    Start::Drawn,
    Start::Postponed,
];

pub(super) struct Restarts<'a, 'b> {
    pub problem: SideProblem<'a>,
    pub annealer: Annealer<'a, 'b>,
    pub events: EventSearch,
    /// A mode in which any timer has most likely run out.
    pub calm: ModeId,
    pub refills: Vec<ArcId>,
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
                Start::Drawn => (self.draw(budget)?, STRICT),
                Start::Postponed => {
                    self.annealer.walker.restart();
                    let steps = self
                        .route_rest(true, None, budget)?
                        .map(|it| it.steps)
                        .unwrap_or_default();
                    let kept = steps.len() - self.annealer.mutator.dice.below(steps.len() / 2);
                    (self.continuation(&steps[..kept], budget)?, lenient)
                }
            };
            let steps = steps.unwrap_or(known.steps);
            let outcome = self.annealer.descend(&steps, penalty, work, budget);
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

    fn draw(&mut self, budget: &mut Budget) -> Result<Option<Vec<Step>>, Exhausted> {
        self.annealer.walker.restart();
        let mut trails = Vec::new();
        for _ in 0..DRAWS {
            let seed = self.annealer.mutator.dice.seed();
            trails.extend(self.route_rest(false, Some(seed), budget)?);
        }
        let rank = |trail: &Trail| trail.score.with(DRAW_PENALTY);
        let best = trails
            .into_iter()
            .min_by(|one, other| rank(one).total_cmp(&rank(other)));
        best.map(|trail| self.refilled(trail.steps, budget))
            .transpose()
    }

    /// The walk with the detours for fuel that it needs, if they are found.
    fn refilled(&mut self, steps: Vec<Step>, budget: &mut Budget) -> Result<Vec<Step>, Exhausted> {
        let Annealer {
            walker, mutator, ..
        } = &mut self.annealer;
        let refilled = refills::insert(walker, &mut mutator.paths, &self.refills, &steps, budget)?;
        Ok(refilled.unwrap_or(steps))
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

        let Some(rest) = self.route_rest(false, None, budget)? else {
            return Ok(None);
        };
        steps.extend(rest.steps);
        let Annealer {
            walker, mutator, ..
        } = &mut self.annealer;
        let last = steps
            .last()
            .map_or(START, |step| walker.graph.arcs[step.arc].to);
        mutator
            .paths
            .append(last, mutator.paths.end(), Care::Any, &mut steps);
        let steps = self.refilled(steps, budget)?;
        self.events.track_trouble(self.annealer.walker, &steps);
        Ok(Some(steps))
    }

    /// A short route from where the walker is through the open goals, round what is blocked. A `seed` draws some
    /// blocked places to go through all the same.
    fn route_rest(
        &mut self,
        skips_events: bool,
        seed: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Option<Trail>, Exhausted> {
        let Annealer {
            walker,
            sights,
            mutator,
            ..
        } = &mut self.annealer;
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
            if seed
                .is_some_and(|seed| Dice::new(seed ^ to.index() as u64).fraction() < CROSSED_SHARE)
            {
                return false;
            }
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
        let steps = walk.map(|walk| self.problem.steps_of(graph, &walk));
        steps
            .map(|steps| trails::best(walker, sights, steps, &mut mutator.dice, budget))
            .transpose()
    }
}
