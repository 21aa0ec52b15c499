//! Finds an order of the few events, or proves that there is none, by counterexample-guided abstraction
//! refinement (Clarke and others, 2000).
//!
//! The abstraction keeps the place, the mode and a few *tracked* bits. Guards on all other bits count as met,
//! and their goals as reached. At first no bit is tracked.
//!
//! ```text
//! search the abstraction --no path--> the task has no plan
//!      | a skeleton
//! replay it in the task --a guard fails--> track that guard's bit, and start again
//!      |
//! go to the nearest open goal, again and again --stuck--> track a goal that is left, and start again
//!      |
//! a plan
//! ```
//!
//! Invariant: each plan of the task is a path of the abstraction, so having no path is a proof.

mod search;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::graph::ArcId;
use super::machine::{CaseId, Machine, ModeId, Point, State};
use super::walker::{Step, Walker};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::{FactId, IdVec, OperatorId, id};
use crate::solver::tour::mover::PlaceId;
use crate::solver::tour::roles::Role;

/// The most bits that are tracked. They fit in a word.
const MAX_TRACKED: usize = 48;
/// When no more goals than this are out of reach, all are tracked at once.
const FEW_GOALS: usize = 8;
/// A derived fact is tracked only if it depends on no more bits than this.
const MAX_LEAVES: usize = 16;
id!(
    /// A [`SearchNode`].
    SearchNodeId
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct AbstractState {
    place: PlaceId,
    mode: ModeId,
    /// The tracked bits that differ from the state where the search began.
    flipped: u64,
}

#[derive(Clone, Copy)]
struct SearchNode {
    state: AbstractState,
    cost: u64,
    parent: SearchNodeId,
    via: (ArcId, CaseId),
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// All tracked goals, in the abstraction. A seed shuffles their order.
    Skeleton(Option<u64>),
    /// All tracked goals and the finish, at the least cost.
    Cheapest,
    /// Any open goal, or the finish if none is open. Bits that are not tracked keep their present values.
    Nearest,
}

/// Why an attempt gave no plan.
pub(super) enum Failure {
    /// It is proved that the task has none.
    NoPlan,
    /// More is tracked now, so another attempt may succeed.
    Refined,
    GaveUp,
    Limit(Exhausted),
}

impl From<Exhausted> for Failure {
    fn from(limit: Exhausted) -> Self {
        Self::Limit(limit)
    }
}

pub(super) struct EventSearch {
    pub state: State,
    /// The operators that led to `state`.
    pub plan: Vec<OperatorId>,
    /// The search gives up when the budget's work reaches this.
    pub work_limit: u64,
    initial: Point,
    tracked: Vec<FactId>,
    /// Each tracked bit's place in [`AbstractState::flipped`], as a mask.
    masks: IdVec<FactId, u64>,
    /// Whether the abstraction knows each fact's value.
    is_known: IdVec<FactId, bool>,
    nodes: IdVec<SearchNodeId, SearchNode>,
    /// The least cost at which each state has been reached.
    reached: FxHashMap<AbstractState, u64>,
    /// By the goals that are left, then by cost.
    open: BinaryHeap<Reverse<(u32, u64, SearchNodeId)>>,
}

impl EventSearch {
    pub fn new(machine: &Machine) -> Self {
        let state = machine.initial_state();
        let is_known =
            |fact| !machine.is_bit[fact] && machine.mover.roles.of[fact] != Role::Derived;
        Self {
            initial: state.now,
            state,
            plan: Vec::new(),
            work_limit: 0,
            tracked: Vec::new(),
            masks: IdVec::filled(machine.task.fact_count, 0),
            is_known: machine.task.facts().map(is_known).collect(),
            nodes: IdVec::default(),
            reached: FxHashMap::default(),
            open: BinaryHeap::new(),
        }
    }

    /// Refines the abstraction until it leads to a plan, which is left in `plan`.
    pub fn first_plan(
        &mut self,
        machine: &mut Machine,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        loop {
            self.state.rewind(self.initial);
            self.plan.clear();
            match self
                .skeleton(machine, None, budget)
                .and_then(|()| self.complete(machine, budget))
            {
                Err(Failure::Refined) => {}
                outcome => return outcome,
            }
        }
    }

    /// Tracks every goal, and refines until the cheapest path of the abstraction is a plan, which is left in
    /// `plan`. No plan costs less than what it gives.
    pub fn cheapest_plan(
        &mut self,
        machine: &mut Machine,
        budget: &mut Budget,
    ) -> Result<u64, Failure> {
        let roles = &machine.mover.roles;
        let goals = roles.goals.iter().chain(&roles.finish);
        let goals: Vec<FactId> = goals.map(|goal| goal.fact()).collect();
        self.refine(machine, &goals);
        loop {
            self.state.rewind(self.initial);
            self.plan.clear();
            let path = self.path(machine, Target::Cheapest, budget)?;
            let costs = path.iter().map(|&(_, case)| machine.cases[case].cost);
            let cost = costs.fold(0, u64::saturating_add);
            match self.replay(machine, &path) {
                Err(Failure::Refined) => {}
                Ok(()) if machine.is_goal(&self.state) && machine.is_complete => return Ok(cost),
                _ => return Err(Failure::GaveUp),
            }
        }
    }

    /// A path of the abstraction.
    fn path(
        &mut self,
        machine: &mut Machine,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Vec<(ArcId, CaseId)>, Failure> {
        let path = self.search(machine, target, budget)?;
        path.ok_or(if machine.is_complete {
            Failure::NoPlan
        } else {
            Failure::GaveUp
        })
    }

    pub fn tracks(&self, bit: FactId) -> bool {
        self.masks[bit] != 0
    }

    /// Tracks the goals that a walk reaches only by force, or not at all, if they are few.
    pub fn track_trouble(&mut self, walker: &mut Walker, steps: &[Step]) {
        let goals = &walker.machine.mover.roles.goals;
        let mut trouble = Vec::new();
        walker.restart();
        for &step in steps {
            let faults = walker.state.now.faults;
            walker.advance(step);
            if walker.state.now.faults > faults {
                trouble.extend(
                    walker.graph.goals[step.arc]
                        .iter()
                        .map(|&goal| goals[goal].fact()),
                );
            }
        }
        walker.finish();
        let open = goals
            .iter()
            .filter(|&&goal| !walker.machine.holds(&walker.state, goal));
        trouble.extend(open.map(|goal| goal.fact()));
        if trouble.len() <= FEW_GOALS && self.tracked.len() <= MAX_TRACKED / 3 {
            self.refine(&walker.machine, &trouble);
        }
    }

    /// Goes on to a state where the tracked goals are reached. Only from the initial state is failure a proof.
    pub fn skeleton(
        &mut self,
        machine: &mut Machine,
        seed: Option<u64>,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let mut path = self.path(machine, Target::Skeleton(seed), budget)?;
        // The way to the finish was sought only to see that there is one.
        let is_event = |&(_, case): &(ArcId, CaseId)| {
            machine.effects[case]
                .iter()
                .any(|effect| self.masks[effect.fact()] != 0)
        };
        path.truncate(path.iter().rposition(is_event).map_or(0, |last| last + 1));
        self.replay(machine, &path)
    }

    /// Goes on to the nearest open goal until none is left, and then to the finish.
    pub fn complete(&mut self, machine: &mut Machine, budget: &mut Budget) -> Result<(), Failure> {
        while !machine.is_goal(&self.state) {
            match self.search(machine, Target::Nearest, budget)? {
                Some(path) => self.replay(machine, &path)?,
                None => return Err(self.refine(machine, &self.blame(machine))),
            }
        }
        Ok(())
    }

    /// What to track when the search is stuck. A few open goals are the likely cause. With many or none, the
    /// goal that was reached last may lie in a trap.
    fn blame(&self, machine: &Machine) -> Vec<FactId> {
        let roles = &machine.mover.roles;
        let open = roles
            .goals
            .iter()
            .filter(|&&goal| !machine.holds(&self.state, goal));
        let mut facts: Vec<FactId> = open
            .map(|goal| goal.fact())
            .filter(|&fact| !self.is_known[fact])
            .collect();
        if !(1..=FEW_GOALS).contains(&facts.len()) {
            facts.drain(..facts.len().saturating_sub(1));
            let is_new_goal = |fact: &&FactId| {
                matches!(roles.of[**fact], Role::Goal(_)) && !self.is_known[**fact]
            };
            facts.extend(self.state.trail.iter().rfind(is_new_goal));
            facts.extend(roles.finish.iter().map(|literal| literal.fact()));
        }
        facts
    }

    /// Takes a path's arcs in the real task, by any cases that are the same to the abstraction.
    fn replay(&mut self, machine: &mut Machine, path: &[(ArcId, CaseId)]) -> Result<(), Failure> {
        let mut violated = Vec::new();
        for &(arc, planned) in path {
            let mut cases = [planned]
                .into_iter()
                .chain(machine.cases(self.state.now.mode, arc));
            let outcome = |case| {
                (
                    machine.cases[case].next_mode,
                    self.flips(machine, case),
                    machine.gains(&self.state, case) > 0,
                )
            };
            let serves = |&case: &CaseId| {
                let (mode, flips, gains) = outcome(case);
                let wanted = outcome(planned);
                machine.all_hold(&self.state, &machine.guards[case])
                    && (mode, flips) == (wanted.0, wanted.1)
                    && gains >= wanted.2
            };
            // After a failure the replay goes on, to learn of all the path's faults in one attempt.
            let case = cases.find(serves).unwrap_or_else(|| {
                let failed = machine.guards[planned]
                    .iter()
                    .filter(|&&literal| !machine.holds(&self.state, literal));
                violated.extend(failed.map(|literal| literal.fact()));
                planned
            });
            machine.apply(&mut self.state, arc, case);
            self.plan.push(machine.cases[case].operator);
        }
        if violated.is_empty() {
            Ok(())
        } else {
            Err(self.refine(machine, &violated))
        }
    }

    fn refine(&mut self, machine: &Machine, facts: &[FactId]) -> Failure {
        let mut failure = Failure::GaveUp;
        for &fact in facts {
            let mut needed = Vec::new();
            self.unknown_below(machine, fact, &mut needed);
            needed.sort_unstable();
            needed.dedup();
            let bits = needed.iter().filter(|&&fact| machine.is_bit[fact]).count();
            if bits > MAX_LEAVES.min(MAX_TRACKED - self.tracked.len()) {
                continue;
            }
            for fact in needed {
                failure = Failure::Refined;
                self.is_known[fact] = true;
                if machine.is_bit[fact] {
                    self.masks[fact] = 1 << self.tracked.len();
                    self.tracked.push(fact);
                }
            }
        }
        failure
    }

    /// Collects a fact and all that it is derived from, as far as the abstraction does not know them.
    fn unknown_below(&self, machine: &Machine, fact: FactId, found: &mut Vec<FactId>) {
        machine.count_work(1);
        if self.is_known[fact] {
            return;
        }
        found.push(fact);
        if !machine.is_bit[fact] {
            for &body in machine.mover.roles.bodies(fact) {
                for literal in &machine.task.conditions[body] {
                    self.unknown_below(machine, literal.fact(), found);
                }
            }
        }
    }

    /// The tracked bits that a case would flip now.
    fn flips(&self, machine: &Machine, case: CaseId) -> u64 {
        let changes = machine.effects[case]
            .iter()
            .filter(|effect| self.state.bits[effect.fact()] != effect.is_positive());
        changes.fold(0, |mask, effect| mask | self.masks[effect.fact()])
    }
}
