//! Best-first width search (Lipovetzky and Geffner 2017). States are classed by the landmarks still to come and by how
//! much of the last relaxed plan they have achieved. Those that bring nothing new to their class are dropped, so it is
//! incomplete, but it seldom needs a heuristic value and crosses plateaus on which greedy search stalls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{self, Sets};
use super::ff::Ff;
use super::landmarks::Landmarks;
use super::novelty::{Novelty, Width};
use super::pool::{Edge, PackedEdge, Pool, StateId};
use super::{Context, Progress, Search};
use crate::dice::Dice;
use crate::solver::budget::Exhausted;
use crate::solver::ids::{Id, IdVec, OperatorId};

/// What it takes to pop an entry and store its state.
const POP_WORK: usize = 80;

/// Which comes first of two states that are as novel.
#[derive(Clone, Copy)]
pub(super) enum Ties {
    /// The one with fewer landmarks to come, and then the one that is further along the relaxed plan.
    Advanced,
    /// The one with fewer landmarks to come, and then the one that is fewer steps from the start.
    Shallow,
    /// The one that promises the cheaper plan, if each landmark to come costs this much.
    Cheap { price: f64 },
}

/// A state is stored only when its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The width in the highest bit, and below it what [`Ties`] says.
    key: u64,
    edge: PackedEdge,
    depth: u32,
    /// Subgoals achieved since the last relaxed plan, or `None` if a new one is due.
    achieved: Option<u16>,
}

pub(super) struct WidthSearch<'a> {
    ff: Ff<'a>,
    landmarks: &'a Landmarks,
    ties: Ties,
    /// The fewest landmarks to come in any state so far.
    fewest: u32,
    /// The operators that are never tried. It is empty if there are none.
    barred: IdVec<OperatorId, bool>,
    /// Draws the order of a state's successors, if that is not their own. It decides which of them are novel.
    dice: Option<Dice>,
    novelty: Novelty,
    pool: Pool,
    /// By state: the subgoals of the last relaxed plan that have not been true since.
    subgoals: Sets,
    /// By state: the landmarks' status on the way to it.
    statuses: Sets,
    /// What it cost to reach each state.
    costs: IdVec<StateId, u64>,
    queue: BinaryHeap<Reverse<Entry>>,
    state: Vec<u64>,
    next: Vec<u64>,
    status: Vec<u64>,
    operators: Vec<OperatorId>,
}

fn class(to_come: u32, achieved: Option<u16>) -> u64 {
    u64::from(to_come) << 16 | u64::from(achieved.unwrap_or(0))
}

impl<'a> WidthSearch<'a> {
    pub fn new(context: &Context, ff: Ff<'a>, landmarks: &'a Landmarks, ties: Ties) -> Self {
        let words = context.space.words();
        let status = landmarks.start();
        Self {
            ff,
            landmarks,
            ties,
            fewest: u32::MAX,
            barred: IdVec::default(),
            dice: None,
            novelty: Novelty::new(context.space.task.fact_count),
            pool: Pool::new(words),
            subgoals: Sets::new(words),
            statuses: Sets::new(status.len()),
            costs: IdVec::default(),
            queue: BinaryHeap::from([Reverse(Entry {
                key: 0,
                edge: None.into(),
                depth: 0,
                achieved: None,
            })]),
            state: vec![0; words],
            next: vec![0; words],
            status,
            operators: Vec::new(),
        }
    }

    pub fn without(mut self, barred: IdVec<OperatorId, bool>) -> Self {
        if !barred.is_empty() {
            self.ff.bar(&barred);
        }
        Self { barred, ..self }
    }

    pub fn shuffled(self, dice: Option<Dice>) -> Self {
        Self { dice, ..self }
    }

    /// Stores the subgoals of the current state, and returns false for a dead end.
    fn store_subgoals(&mut self, context: &mut Context, entry: Entry) -> Result<bool, Exhausted> {
        let subgoals = &mut self.next;
        let mut is_alive = true;
        if let (Some(_), Some(edge)) = (entry.achieved, entry.edge.get()) {
            let earlier = self.subgoals.get(edge.parent);
            subgoals
                .iter_mut()
                .zip(earlier)
                .zip(&self.state)
                .for_each(|((now, earlier), word)| *now = earlier & !word);
        } else {
            context.statistics.evaluated += 1;
            is_alive = self.ff.estimate(&self.state, context.budget)?.is_some();
            subgoals.fill(0);
            let facts = self
                .ff
                .subgoals
                .iter()
                .filter(|&&subgoal| subgoal.index() < context.space.task.fact_count);
            facts.for_each(|&fact| bits::put(subgoals, fact, true));
        }
        self.subgoals.push(subgoals);
        Ok(is_alive)
    }
}

impl Search for WidthSearch<'_> {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let Some(Reverse(entry)) = self.queue.pop() else {
            return Ok(Progress::GaveUp);
        };
        context.budget.spend(context.space.step_work + POP_WORK)?;
        context
            .space
            .follow(&self.pool, entry.edge.get(), &mut self.state);
        let (parent, true) = self.pool.insert(&self.state, entry.edge.get()) else {
            return Ok(Progress::Searching);
        };
        let costs = &context.space.task.costs;
        let cost_before = entry.edge.get().map_or(0, |edge| {
            self.costs[edge.parent].saturating_add(costs[edge.operator])
        });
        self.costs.push(cost_before);
        if let Some(edge) = entry.edge.get() {
            self.status.copy_from_slice(self.statuses.get(edge.parent));
        }
        let (before, _) = self.landmarks.advance(&self.state, &mut self.status);
        self.statuses.push(&self.status);
        self.fewest = self.fewest.min(before);
        if !self.store_subgoals(context, entry)? {
            return Ok(Progress::Searching);
        }
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        if let Some(dice) = &mut self.dice {
            dice.shuffle(&mut self.operators);
        }
        for &operator in &self.operators {
            let cost = cost_before.saturating_add(costs[operator]);
            if cost >= context.upper_bound || self.barred.get(operator) == Some(&true) {
                continue;
            }
            let edge = Some(Edge { parent, operator });
            context.space.apply(&self.state, operator, &mut self.next);
            if context.space.is_goal(&self.next) {
                return Ok(Progress::Plan(self.pool.path(edge)));
            }
            self.status.copy_from_slice(self.statuses.get(parent));
            let (to_come, landmark_work) = self.landmarks.advance(&self.next, &mut self.status);
            let achieved = (to_come >= before).then(|| {
                let hits = self
                    .next
                    .iter()
                    .zip(self.subgoals.get(parent))
                    .map(|(word, subgoals)| word & subgoals);
                let more: u32 = hits.filter(|&word| word != 0).map(u64::count_ones).sum();
                entry.achieved.unwrap_or(0).saturating_add(more as u16)
            });
            let own_class = class(to_come, achieved);
            let same_class = own_class == class(before, entry.achieved);
            let (width, work) =
                self.novelty
                    .record(own_class, &self.next, same_class.then_some(&self.state));
            context
                .budget
                .spend(context.space.step_work + landmark_work + work)?;
            if width != Width::More {
                let depth = entry.depth + 1;
                let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
                let tie = match self.ties {
                    Ties::Advanced => pair(to_come, !u32::from(achieved.unwrap_or(0))),
                    Ties::Shallow => pair(to_come, depth),
                    Ties::Cheap { price } => {
                        let promised = (cost as f64 + price * f64::from(to_come)) as f32;
                        // Floats that are not negative sort as their bits do.
                        pair(
                            promised.to_bits(),
                            to_come.min(0xffff) << 16 | depth.min(0xffff),
                        )
                    }
                };
                let key = (width as u64) << 63 | tie;
                self.queue.push(Reverse(Entry {
                    key,
                    edge: edge.into(),
                    depth,
                    achieved,
                }));
            }
        }
        Ok(Progress::Searching)
    }

    fn nearest(&self) -> u32 {
        self.fewest
    }

    fn bytes(&self) -> usize {
        let sets = self.subgoals.bytes() + self.statuses.bytes() + self.costs.bytes();
        self.pool.bytes() + sets + self.novelty.bytes() + self.queue.len() * size_of::<Entry>()
    }
}
