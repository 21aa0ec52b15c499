//! Best-first width search (Lipovetzky and Geffner 2017). States are classed by their open goals and by how much of
//! the last relaxed plan they have achieved. Those that bring nothing new to their class are dropped, so it is
//! incomplete, but it seldom needs a heuristic value and crosses plateaus on which greedy search stalls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{self, Sets};
use super::ff::Ff;
use super::landmarks::Landmarks;
use super::novelty::{Novelty, Width};
use super::pool::{Edge, Pool};
use super::{Context, Progress, Search, knob};
use crate::solver::budget::Exhausted;

/// A state is stored only when its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    width: Width,
    open_goals: u32,
    tie: u32,
    edge: Edge,
    depth: u32,
    /// Subgoals achieved since the last relaxed plan, or `None` if a new one is due.
    achieved: Option<u16>,
}

pub(super) struct WidthSearch<'a> {
    ff: Ff<'a>,
    landmarks: &'a Landmarks,
    novelty: Novelty,
    pool: Pool,
    /// By state: the subgoals of the last relaxed plan that have not been true since.
    subgoals: Sets,
    reached: Sets,
    reached_now: Vec<u64>,
    reached_next: Vec<u64>,
    queue: BinaryHeap<Reverse<Entry>>,
    /// The goal's positive and negative facts.
    goals: [Vec<u64>; 2],
    state: Vec<u64>,
    next: Vec<u64>,
    subgoals_now: Vec<u64>,
    operators: Vec<u32>,
}

fn count(words: impl Iterator<Item = u64>) -> u32 {
    words.filter(|&word| word != 0).map(u64::count_ones).sum()
}

impl<'a> WidthSearch<'a> {
    pub fn new(context: &Context, ff: Ff<'a>, landmarks: &'a Landmarks) -> Self {
        let (task, empty) = (context.space.task, vec![0; context.space.words()]);
        let mut goals = [empty.clone(), empty.clone()];
        task.goal
            .iter()
            .for_each(|goal| bits::put(&mut goals[usize::from(!goal.is_positive())], goal.fact(), true));
        let start = Entry {
            width: Width::One,
            open_goals: u32::MAX,
            tie: 0,
            depth: 0,
            edge: Edge::START,
            achieved: None,
        };
        let lw = bits::words_for(landmarks.len());
        Self {
            ff,
            landmarks,
            reached: Sets::new(lw),
            reached_now: vec![0; lw],
            reached_next: vec![0; lw],
            novelty: Novelty::new(task.fact_count),
            pool: Pool::new(empty.len()),
            subgoals: Sets::new(empty.len()),
            queue: BinaryHeap::from([Reverse(start)]),
            goals,
            state: empty.clone(),
            next: empty.clone(),
            subgoals_now: empty,
            operators: Vec::new(),
        }
    }

    fn open_goals(&self, state: &[u64]) -> u32 {
        let [wanted, unwanted] = &self.goals;
        count(
            state
                .iter()
                .zip(wanted)
                .zip(unwanted)
                .map(|((word, wanted), unwanted)| wanted & !word | unwanted & word),
        )
    }

    /// Stores the subgoals of the current state, and returns false for a dead end.
    fn update_subgoals(&mut self, context: &mut Context, entry: Entry) -> Result<bool, Exhausted> {
        let mut alive = true;
        if entry.achieved.is_some() {
            let earlier = self.subgoals.get(entry.edge.parent);
            self.subgoals_now
                .iter_mut()
                .zip(earlier)
                .zip(&self.state)
                .for_each(|((now, earlier), word)| *now = earlier & !word);
        } else {
            context.statistics.evaluated += 1;
            alive = self.ff.estimate(&self.state, context.budget)?.is_some();
            self.subgoals_now.fill(0);
            let facts = self
                .ff
                .subgoals
                .iter()
                .map(|&subgoal| subgoal as usize)
                .filter(|&fact| fact < context.space.task.fact_count);
            facts.for_each(|fact| bits::put(&mut self.subgoals_now, fact, true));
        }
        self.subgoals.push(&self.subgoals_now);
        Ok(alive)
    }
}

impl Search for WidthSearch<'_> {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let Some(Reverse(entry)) = self.queue.pop() else { return Ok(Progress::GaveUp) };
        context.budget.spend(context.space.step_work + 40)?;
        context.space.follow(&self.pool, entry.edge, &mut self.state);
        let (parent, true) = self.pool.insert(&self.state, entry.edge) else {
            return Ok(Progress::Searching);
        };
        let use_landmarks = knob(2, 0) == 1;
        if use_landmarks {
            if entry.edge != Edge::START {
                self.reached_now.copy_from_slice(self.reached.get(entry.edge.parent));
            }
            self.landmarks.advance(&self.state, &mut self.reached_now);
            self.reached.push(&self.reached_now);
        }
        if !self.update_subgoals(context, entry)? {
            return Ok(Progress::Searching);
        }
        let class = |open_goals: u32, achieved: Option<u16>| {
            u64::from(open_goals) << 16 | u64::from(achieved.unwrap_or(0))
        };
        self.operators.clear();
        context.expand(&self.state, &mut self.operators)?;
        for &operator in &self.operators {
            let edge = Edge { parent, operator };
            context.space.apply(&self.state, operator, &mut self.next);
            let mut open_goals = self.open_goals(&self.next);
            if open_goals == 0 {
                return Ok(Progress::Plan(self.pool.path(edge)));
            }
            if use_landmarks {
                self.reached_next.copy_from_slice(&self.reached_now);
                open_goals = self.landmarks.advance(&self.next, &mut self.reached_next);
                context.budget.spend(self.landmarks.len())?;
            }
            let achieved = (open_goals >= entry.open_goals || entry.edge == Edge::START).then(|| {
                let more =
                    count(self.next.iter().zip(&self.subgoals_now).map(|(word, subgoals)| word & subgoals));
                entry.achieved.unwrap_or(0).saturating_add(more as u16)
            });
            let own_class = class(open_goals, achieved);
            let same_class = own_class == class(entry.open_goals, entry.achieved);
            let (width, work) = self.novelty.record(own_class, &self.next, same_class.then_some(&self.state));
            context.budget.spend(context.space.step_work + work)?;
            if width != Width::More {
                let depth = entry.depth + 1;
                let tie = match knob(3, 1) {
                    0 => depth,
                    _ => !u32::from(achieved.unwrap_or(0)),
                };
                self.queue.push(Reverse(Entry { width, open_goals, tie, depth, edge, achieved }));
            }
        }
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        self.pool.bytes()
            + self.subgoals.bytes()
            + self.novelty.bytes()
            + self.queue.len() * size_of::<Entry>()
    }
}
