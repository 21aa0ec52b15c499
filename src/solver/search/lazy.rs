//! Greedy best-first search with deferred evaluation, in the manner of LAMA. It takes turns among queues ordered by
//! FF, by landmarks and by novelty, and favours preferred operators while they make progress. It is complete.

use super::agenda::{Agenda, POP_WORK, Takes};
use super::bits::Sets;
use super::ff::Ff;
use super::landmarks::Landmarks;
use super::novelty::Novelty;
use super::pool::{Pool, StateId};
use super::{Context, Progress, Search};
use crate::solver::budget::Exhausted;
use crate::solver::ids::IdVec;

pub(super) struct Lazy<'a> {
    ff: Ff<'a>,
    landmarks: &'a Landmarks,
    novelty: Novelty,
    pool: Pool,
    /// By state: the landmarks' status on the way to it.
    statuses: Sets,
    /// Each state's class for novelty.
    classes: IdVec<StateId, u32>,
    /// By FF and by landmarks, each with preferred operators and with all, and by novelty.
    agenda: Agenda<5>,
    /// The best values of FF and of the landmark count so far.
    lowest: [u32; 2],
    state: Vec<u64>,
    status: Vec<u64>,
}

impl<'a> Lazy<'a> {
    pub fn new(context: &Context, ff: Ff<'a>, landmarks: &'a Landmarks) -> Self {
        let words = context.space.words();
        let status = landmarks.start();
        Self {
            ff,
            landmarks,
            novelty: Novelty::new(context.space.task.fact_count),
            pool: Pool::new(words),
            statuses: Sets::new(status.len()),
            classes: IdVec::default(),
            agenda: Agenda::new([
                Takes::Preferred,
                Takes::All,
                Takes::Preferred,
                Takes::All,
                Takes::All,
            ]),
            lowest: [u32::MAX; 2],
            state: vec![0; words],
            status,
        }
    }
}

impl Search for Lazy<'_> {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let edge = self.agenda.pop();
        if edge.is_none() && self.pool.len() > 0 {
            return Ok(Progress::NoPlan);
        }
        context.budget.spend(context.space.step_work + POP_WORK)?;
        context.space.follow(&self.pool, edge, &mut self.state);
        let (id, true) = self.pool.insert(&self.state, edge) else {
            return Ok(Progress::Searching);
        };
        if context.space.is_goal(&self.state) {
            return Ok(Progress::Plan(self.pool.path(edge)));
        }
        if let Some(edge) = edge {
            self.status.copy_from_slice(self.statuses.get(edge.parent));
        }
        let (to_come, landmark_work) = self.landmarks.advance(&self.state, &mut self.status);
        self.statuses.push(&self.status);
        self.classes.push(to_come);
        context.statistics.evaluated += 1;
        let Some(distance) = self.ff.estimate(&self.state, context.budget)? else {
            return Ok(Progress::Searching);
        };

        let parent = edge.map(|edge| edge.parent);
        let parent_in_class = parent.filter(|&parent| self.classes[parent] == to_come);
        let (width, work) = self.novelty.record(
            to_come.into(),
            &self.state,
            parent_in_class.map(|parent| self.pool.state(parent)),
        );
        context.budget.spend(work + landmark_work)?;
        if distance < self.lowest[0] || to_come < self.lowest[1] {
            self.lowest = [distance.min(self.lowest[0]), to_come.min(self.lowest[1])];
            self.agenda.boost();
        }
        let by_novelty = (width as u32) << 30 | to_come;
        let keys = [distance, distance, to_come, to_come, by_novelty];
        self.agenda
            .expand(context, id, &self.state, &mut self.ff.preferred, keys)?;
        Ok(Progress::Searching)
    }

    fn bytes(&self) -> usize {
        let by_state = self.pool.bytes() + self.statuses.bytes() + self.classes.bytes();
        by_state + self.novelty.bytes() + self.agenda.bytes()
    }
}
