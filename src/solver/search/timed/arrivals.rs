//! A relaxed plan that knows who is busy: the temporal relaxed planning graph of Sapa (Do and Kambhampati 2003).
//!
//! A true fact is there from the time at which the schedule makes it so. Each other fact is given to the operator with
//! the best mix of an early arrival and little effort, so work goes to the truck that is idle and not only to the one
//! that is near.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::scheduler::{Span, Window};
use crate::solver::ground::GroundTask;
use crate::solver::ids::{FactId, IdVec, OperatorId, Packed};
use crate::solver::search::relaxed::{PropositionId, Relaxed, UnitId};

/// The work of firing one unit, and of queueing one proposition.
const UNIT_WORK: usize = 8;
const QUEUE_WORK: usize = 20;

#[derive(Clone, Copy)]
struct Label {
    /// The time plus a multiple of the effort. The least one wins.
    rank: f32,
    time: f32,
    /// The weight of all that leads to it, as in the additive heuristic.
    effort: f32,
    /// None for what is true in the state.
    supporter: Packed<UnitId>,
    is_listed: bool,
}

const UNREACHED: Label = Label {
    rank: f32::INFINITY,
    time: 0.0,
    effort: 0.0,
    supporter: Packed::NONE,
    is_listed: false,
};

/// What one search takes an operator for.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub window: Window,
    /// Its effort, in units of time. It is above 0.
    pub weight: f32,
}

pub(super) struct Estimate {
    pub steps: u32,
    pub finish: f64,
}

pub(super) struct Arrivals<'a> {
    task: &'a GroundTask,
    graph: &'a Relaxed,
    pub guesses: IdVec<OperatorId, Guess>,
    /// How much effort counts beside time.
    pub thrift: f32,
    /// By fact: when it last changed, and when it was last needed.
    changed: IdVec<FactId, f32>,
    needed: IdVec<FactId, f32>,
    waiting: IdVec<UnitId, u8>,
    precondition_counts: IdVec<UnitId, u8>,
    labels: IdVec<PropositionId, Label>,
    /// Ranks that are not negative sort as their bits do.
    queue: BinaryHeap<Reverse<(u32, PropositionId)>>,
    subgoals: Vec<PropositionId>,
    members: Vec<OperatorId>,
    /// The operators that can start the last relaxed plan, each with the time at which it would end.
    pub preferred: Vec<(OperatorId, f32)>,
    pub work: usize,
}

impl<'a> Arrivals<'a> {
    pub fn new(task: &'a GroundTask, graph: &'a Relaxed) -> Self {
        Self {
            task,
            graph,
            guesses: IdVec::default(),
            thrift: 1.0,
            changed: IdVec::filled(task.fact_count, 0.0),
            needed: IdVec::filled(task.fact_count, 0.0),
            waiting: graph.precondition_counts(),
            precondition_counts: graph.precondition_counts(),
            labels: IdVec::filled(graph.proposition_count, UNREACHED),
            queue: BinaryHeap::new(),
            subgoals: Vec::new(),
            members: Vec::new(),
            preferred: Vec::new(),
            work: 0,
        }
    }

    /// Notes the times of the way to the next state. Returns a number that is smaller for a way that is earlier.
    pub fn set_times(&mut self, operators: &[OperatorId], spans: &[Span]) -> f64 {
        self.changed.fill(0.0);
        self.needed.fill(0.0);
        for (&operator, span) in operators.iter().zip(spans) {
            let end = span.end as f32;
            for literal in &self.task.preconditions[operator] {
                let needed = &mut self.needed[literal.fact()];
                *needed = needed.max(end);
            }
            for literal in &self.task.effects[operator] {
                self.changed[literal.fact()] = end;
            }
        }
        self.work += self.changed.len() / 2 + 8 * operators.len();
        self.changed.iter().copied().map(f64::from).sum()
    }

    /// `None` if the goal seems out of reach, or too late for a deadline.
    pub fn estimate(&mut self, state: &[u64]) -> Option<Estimate> {
        let graph = self.graph;
        self.waiting.copy_from_slice(&self.precondition_counts);
        self.labels.fill(UNREACHED);
        self.queue.clear();
        self.work += self.waiting.len() / 32 + self.labels.len();
        graph.for_each_true(state, |proposition| {
            let literal = graph.literals.get(proposition);
            let time = literal.map_or(0.0, |literal| self.changed[literal.fact()]);
            // The lowest rank keeps any operator from taking its place.
            self.labels[proposition] = Label {
                rank: -1.0,
                time,
                ..UNREACHED
            };
            self.subgoals.push(proposition);
        });
        while let Some(proposition) = self.subgoals.pop() {
            self.reach(proposition);
        }
        loop {
            let Reverse((rank, proposition)) = self.queue.pop()?;
            if proposition == graph.goal {
                return Some(self.relaxed_plan());
            } else if rank == self.labels[proposition].rank.to_bits() {
                self.reach(proposition);
            }
        }
    }

    fn reach(&mut self, proposition: PropositionId) {
        let units = &self.graph.precondition_of[proposition];
        self.work += units.len() / 2;
        for &unit in units {
            self.waiting[unit] -= 1;
            if self.waiting[unit] == 0 {
                self.fire(unit);
            }
        }
    }

    #[inline]
    fn fire(&mut self, unit: UnitId) {
        self.work += UNIT_WORK;
        let mut time: f32 = 0.0;
        let mut effort = 0.0;
        for &precondition in &self.graph.preconditions[unit] {
            time = time.max(self.labels[precondition].time);
            effort += self.labels[precondition].effort;
        }
        if let Some(operator) = self.graph.operators[unit].get() {
            let Guess { window, weight } = self.guesses[operator];
            time = time.max(window.release as f32);
            for delete in self.task.effects[operator]
                .iter()
                .filter(|effect| !effect.is_positive())
            {
                time = time.max(self.needed[delete.fact()]);
            }
            if time > window.deadline as f32 {
                return;
            }
            time += window.duration as f32;
            effort += weight;
        }
        let effort = effort.min(f32::MAX);
        let rank = (time + self.thrift * effort).min(f32::MAX);
        for &effect in &self.graph.effects[unit] {
            if rank < self.labels[effect].rank {
                self.labels[effect] = Label {
                    rank,
                    time,
                    effort,
                    supporter: unit.into(),
                    is_listed: false,
                };
                self.queue.push(Reverse((rank.to_bits(), effect)));
                self.work += QUEUE_WORK;
            }
        }
    }

    /// Follows the supporters back from the goal.
    fn relaxed_plan(&mut self) -> Estimate {
        let graph = self.graph;
        self.members.clear();
        self.preferred.clear();
        self.subgoals.push(graph.goal);
        while let Some(subgoal) = self.subgoals.pop() {
            let label = &mut self.labels[subgoal];
            let Some(unit) = label.supporter.get().filter(|_| !label.is_listed) else {
                continue;
            };
            label.is_listed = true;
            let time = label.time;
            let preconditions = &graph.preconditions[unit];
            self.subgoals.extend(preconditions);
            if let Some(operator) = graph.operators[unit].get() {
                self.members.push(operator);
                if preconditions
                    .iter()
                    .all(|&precondition| self.labels[precondition].supporter == Packed::NONE)
                {
                    self.preferred.push((operator, time));
                }
            }
        }
        self.work += QUEUE_WORK * self.members.len();
        self.members.sort_unstable();
        self.members.dedup();
        self.preferred
            .sort_unstable_by_key(|&(operator, _)| operator);
        Estimate {
            steps: self.members.len() as u32,
            finish: self.labels[graph.goal].time.into(),
        }
    }
}
