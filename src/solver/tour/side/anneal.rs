//! One descent of local search: annealing at a low temperature, with a penalty for each fault.
//!
//! A change is drawn by its length alone, which is cheap, and then judged by following it in the task. It is
//! kept if it is worse by no more than a small random allowance. While the walk has faults the penalty grows,
//! so a descent may begin from a walk that breaks the rules and still end at a plan.

use super::moves::Mutator;
use super::route::Route;
use super::survey::Sights;
use super::walker::{Step, Walker};
use crate::solver::budget::{Budget, Exhausted};

/// The most that a change is hoped to save beyond its length and its faults, in usual steps.
const MAX_HOPE: f64 = 16.0;
/// The gaps are drawn again after this many proposals, even if the walk is the same.
const PROPOSALS_PER_DRAW: usize = 64;
const WORK_PER_PROPOSAL: usize = 40;
/// A round has a proposal for each gap, or this many if that is more.
const MIN_PROPOSALS: usize = 30;
/// How many rounds in a row may bring nothing, for a walk that is dearer than the best by at most each part.
const PATIENCE: [(f64, usize); 2] = [(0.03, 5), (0.1, 2)];
/// A plan within this factor of what is good enough is not worth a long search.
const NEARLY: f64 = 1.02;
const PENALTY_GROWTH: f64 = 1.5;
/// The penalty stops growing here, in usual steps.
const MAX_PENALTY: f64 = 200.0;

/// A walk without faults.
#[derive(Clone)]
pub(super) struct Candidate {
    pub steps: Vec<Step>,
    /// In usual steps.
    pub cost: f64,
    /// That of its travel alone.
    pub length: f32,
}

pub(super) struct Annealer<'a, 'b> {
    pub walker: &'b mut Walker<'a>,
    pub sights: &'b Sights,
    pub mutator: Mutator<'b>,
    pub route: Route,
    /// The cheapest so far, with no steps and an infinite cost until there is one.
    pub best: Candidate,
    /// Descents end at a plan that costs no more, in usual steps.
    pub good_enough: f64,
    /// Descents end when the budget's work reaches this.
    pub work_limit: u64,
    /// From when the work reaches this, they also end at a plan that is nearly good enough.
    pub settling_work: u64,
    /// The mean allowance is one and a half times this, in usual steps.
    pub temperature: f64,
}

impl Annealer<'_, '_> {
    pub fn is_over(&self, budget: &Budget) -> bool {
        budget.work() >= self.work_limit
            || self.best.cost <= self.good_enough
            || budget.work() >= self.settling_work && self.best.cost <= NEARLY * self.good_enough
            || self.walker.machine.is_overgrown()
    }

    /// Takes a walk in hand, and keeps it if it is the best.
    pub fn note(&mut self, steps: &[Step]) {
        self.route.set(self.walker, steps, 0);
        self.keep_if_best();
    }

    /// Improves a walk in rounds, until `work` is spent or some bring nothing. The further it is from the
    /// best, the fewer.
    pub fn descend(
        &mut self,
        steps: &[Step],
        mut penalty: f64,
        work: u64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        self.note(steps);
        let mut record = self.route.score(self.walker);

        let mut idle_rounds = 0;
        let end = budget.work() + work;
        while !self.is_over(budget) && budget.work() < end {
            self.round(penalty, budget)?;
            let score = self.route.score(self.walker);
            if score.with(penalty) < record.with(penalty) {
                record = score;
                idle_rounds = 0;
            } else {
                idle_rounds += 1;
            }
            let excess = score.with(penalty) / self.best.cost - 1.0;
            let patience = PATIENCE
                .iter()
                .find(|&&(most, _)| excess <= most)
                .map_or(1, |&(_, rounds)| rounds);
            if score.faults > 0 && penalty < MAX_PENALTY && excess < 0.0 {
                penalty *= PENALTY_GROWTH;
                idle_rounds = idle_rounds.min(1);
            } else if idle_rounds >= patience {
                break;
            }
        }
        Ok(())
    }

    fn keep_if_best(&mut self) {
        let score = self.route.score(self.walker);
        if score.faults == 0 && score.cost < self.best.cost {
            self.best.steps.clone_from(&self.route.steps);
            self.best.cost = score.cost;
            self.best.length = self.route.length();
        }
    }

    fn round(&mut self, penalty: f64, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut proposals = 0;
        let mut is_drawn = false;
        while proposals < self.route.gaps.len().max(MIN_PROPOSALS) && !self.is_over(budget) {
            let Self {
                walker,
                sights,
                mutator,
                route,
                ..
            } = self;
            if !is_drawn || proposals % PROPOSALS_PER_DRAW == 0 {
                route.find_gaps(walker, sights, mutator.paths.end(), &mut mutator.dice);
            }
            budget.spend(WORK_PER_PROPOSAL + std::mem::take(&mut mutator.paths.work))?;
            walker.machine.charge(budget, mutator.paths.bytes())?;
            is_drawn = !self.try_change(penalty);
            proposals += 1;
        }
        Ok(())
    }

    /// Says whether the walk has changed.
    fn try_change(&mut self, penalty: f64) -> bool {
        let Self {
            walker,
            mutator,
            route,
            ..
        } = self;
        let score = route.score(walker);
        let dice = &mut mutator.dice;
        // Near enough to an exponential distribution, and the same on every machine, as a logarithm is not.
        let allowance =
            self.temperature * (f64::from(dice.seed().leading_zeros()) + dice.fraction());
        // A longer walk can be better, if it has fewer faults or spends less on other things than travel.
        let mut hope = 0.0;
        if dice.below(2) == 0 {
            let besides_travel =
                (score.cost - self.good_enough).min(score.cost - f64::from(route.length()));
            let fault = if score.faults > 0 { penalty } else { 0.0 };
            hope =
                (besides_travel.clamp(0.0, MAX_HOPE) * dice.fraction() + fault) * dice.fraction();
        }
        if mutator.propose(route, (allowance + hope) as f32).is_none() {
            return false;
        }

        let steps = &mutator.steps;
        walker.machine.count_work(steps.len() / 4);
        let overlap = route.overlap(steps);
        if overlap[0] == steps.len().max(route.steps.len()) {
            return false;
        }
        let spare = allowance + hope - f64::from(route.extra_length(walker, steps, overlap));
        let max_faults = score.faults + (spare / penalty) as u32;
        let is_accepted = spare >= 0.0
            && route
                .judge(walker, steps, overlap, max_faults)
                .is_some_and(|new| new.with(penalty) <= score.with(penalty) + allowance);
        if is_accepted {
            route.set(walker, steps, overlap[0]);
            self.keep_if_best();
        }
        is_accepted
    }
}
