//! Greedy best-first search with deferred evaluation, in the manner of LAMA. It takes turns among queues ordered by
//! FF, by landmarks and by novelty, and favours preferred operators while they make progress. It is complete.
//!
//! In a numeric task each state also has the end of its [leap] as a successor, which is tried first.

use rustc_hash::FxHashMap;

use super::agenda::{Agenda, POP_WORK, Takes};
use super::bits::Sets;
use super::ff::Ff;
use super::landmarks::Landmarks;
use super::leap::{Reach, leap};
use super::novelty::Novelty;
use super::pool::{Edge, Pool, StateId};
use super::{Context, Progress, Search};
use crate::dice::Dice;
use crate::solver::budget::Exhausted;
use crate::solver::ids::{IdVec, OperatorId};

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
    /// The leap that has led to `state`, if that is still to be visited.
    leap: Option<Leap>,
    /// For each state that a leap reached: its steps. The state's edge has only the first.
    leaps: FxHashMap<StateId, Vec<OperatorId>>,
    leap_bytes: usize,
    reach: Reach,
    /// Draws the order in which a state's preferred operators are tried, if that is not their own.
    dice: Option<Dice>,
}

struct Leap {
    from: StateId,
    steps: Vec<OperatorId>,
    streak: Streak,
}

/// Leaps that follow each other.
#[derive(Clone, Copy)]
struct Streak {
    /// FF's least value on the way.
    lowest: u32,
    /// The leaps since then.
    idle: u32,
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
            leap: None,
            leaps: FxHashMap::default(),
            leap_bytes: 0,
            reach: Reach::Long,
            dice: None,
        }
    }

    /// Leaves out the queues by landmarks and by novelty, and breaks ties at random, with a fixed seed.
    pub fn on_ff_alone(self) -> Self {
        use Takes::{All, Nothing, Preferred};
        Self {
            agenda: Agenda::new([Preferred, All, Nothing, Nothing, Nothing]),
            dice: Some(Dice::new(0)),
            ..self
        }
    }

    pub fn with_leaps(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Leaps on from the state that has just been evaluated.
    fn leap_from(
        &mut self,
        context: &mut Context,
        from: StateId,
        distance: u32,
        streak: Option<Streak>,
    ) -> Result<(), Exhausted> {
        let streak = match streak {
            Some(Streak { lowest, idle }) if distance >= lowest => Streak {
                lowest,
                idle: idle + 1,
            },
            _ => Streak {
                lowest: distance,
                idle: 0,
            },
        };
        if self.reach == Reach::Short {
            self.ff.keep_nearest();
        }
        if let Some(plan) = &mut self.ff.repeats
            && streak.idle <= self.reach.patience()
        {
            let steps = leap(context, plan, &mut self.state)?;
            self.leap = (!steps.is_empty()).then_some(Leap {
                from,
                steps,
                streak,
            });
        }
        Ok(())
    }

    fn plan(&self, last: StateId) -> Vec<OperatorId> {
        let mut steps = Vec::new();
        let mut state = last;
        while let Some(edge) = self.pool.edges[state].get() {
            match self.leaps.get(&state) {
                Some(leap) => steps.extend(leap.iter().rev()),
                None => steps.push(edge.operator),
            }
            state = edge.parent;
        }
        steps.reverse();
        steps
    }
}

impl Search for Lazy<'_> {
    fn step(&mut self, context: &mut Context) -> Result<Progress, Exhausted> {
        let taken = self.leap.take();
        let edge = match &taken {
            Some(leap) => Some(Edge {
                parent: leap.from,
                operator: leap.steps[0],
            }),
            None => self.agenda.pop(),
        };
        if edge.is_none() && self.pool.len() > 0 {
            return Ok(Progress::NoPlan);
        }
        context.budget.spend(context.space.step_work + POP_WORK)?;
        if taken.is_none() {
            context.space.follow(&self.pool, edge, &mut self.state);
        }
        let (id, true) = self.pool.insert(&self.state, edge) else {
            return Ok(Progress::Searching);
        };
        let streak = taken.as_ref().map(|leap| leap.streak);
        if let Some(Leap { steps, .. }) = taken {
            self.leap_bytes += size_of_val(&steps[..]) + 4 * size_of::<Leap>();
            self.leaps.insert(id, steps);
        }
        if context.space.is_goal(&self.state) {
            return Ok(Progress::Plan(self.plan(id)));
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
        let preferred =
            self.agenda
                .expand(context, id, &self.state, &mut self.ff.preferred, keys)?;
        if let Some(dice) = &mut self.dice {
            dice.shuffle(preferred);
        }
        self.leap_from(context, id, distance, streak)?;
        Ok(Progress::Searching)
    }

    fn nearest(&self) -> u32 {
        self.lowest[0]
    }

    fn bytes(&self) -> usize {
        let by_state = self.pool.bytes() + self.statuses.bytes() + self.classes.bytes();
        by_state + self.novelty.bytes() + self.agenda.bytes() + self.leap_bytes
    }
}
