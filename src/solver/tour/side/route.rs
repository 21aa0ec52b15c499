//! The walk that local search has in hand, with all that makes a change to it quick to judge.
//!
//! *Anchors* are where the walk does something: one visit to each required place, and each event. Between two
//! anchors is a *gap*, which only travels. A walk is cut at gaps, and the gaps' own steps are thrown away.
//!
//! ```text
//! start . . . . - - - . . swallow . . ghost - - . . end
//!        ^     \_____/   ^       ^         \___/
//!                 gaps, of which only those at junctions and events are worth cutting
//! ```

use super::machine::Point;
use super::survey::Sights;
use super::walker::{Step, Walker};
use crate::dice::Dice;
use crate::solver::ids::{FactId, IdVec};
use crate::solver::tour::demands::Label;
use crate::solver::tour::mover::PlaceId;

/// One in this many of the gaps inside corridors may be cut.
const CORRIDOR_ODDS: usize = 24;
/// The work of finding the gaps, for each step.
const WORK_PER_STEP: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// The steps that it is made of.
    pub steps: [usize; 2],
    /// The places before and after it.
    pub places: [PlaceId; 2],
    pub length: f32,
    /// The anchor after it is an event, which a walk may be able to do without.
    pub precedes_event: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    None,
    Place,
    Event,
    /// The step from here is the anchor, and so are both of its ends.
    Step,
}

/// How good a walk is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    /// In usual steps.
    pub cost: f64,
    pub faults: u32,
}

#[derive(Default)]
pub(super) struct Route {
    pub steps: Vec<Step>,
    /// The state before each step, and after the last.
    points: Vec<Point>,
    /// The state after the walk is finished off.
    last: Option<Point>,
    trail: Vec<FactId>,
    /// The length of the steps before each point.
    lengths: Vec<f32>,
    /// The gaps that are worth cutting, in order. The last runs to the end.
    pub gaps: Vec<Gap>,
    anchors: Vec<Anchor>,
    is_anchored: IdVec<PlaceId, bool>,
}

impl Score {
    pub fn of(walker: &Walker, cost: u64, faults: u32) -> Self {
        Self {
            cost: cost as f64 / walker.graph.step_cost,
            faults,
        }
    }

    /// With a penalty for each fault.
    pub fn with(self, penalty: f64) -> f64 {
        self.cost + penalty * f64::from(self.faults)
    }
}

impl Route {
    pub fn score(&self, walker: &Walker) -> Score {
        let last = self.last.expect("a walk has been set");
        Score::of(walker, last.cost, last.faults)
    }

    pub fn length(&self) -> f32 {
        self.lengths[self.steps.len()]
    }

    pub fn place_at(&self, position: usize) -> PlaceId {
        self.points[position].place
    }

    /// Makes `steps` the walk. Its first `kept` steps are those of the walk before.
    pub fn set(&mut self, walker: &mut Walker, steps: &[Step], kept: usize) {
        if kept == 0 {
            walker.restart();
            self.points = vec![walker.state.now];
            self.lengths = vec![0.0];
        } else {
            self.seek(walker, kept);
        }
        self.steps.truncate(kept);
        self.points.truncate(kept + 1);
        self.lengths.truncate(kept + 1);
        for &step in &steps[kept..] {
            if walker.is_done() {
                break;
            }
            let before = walker.state.now;
            walker.advance(step);
            let arc = &walker.graph.arcs[step.arc];
            if arc.is_stay()
                && walker.state.now.is_like(&before)
                && walker.state.now.cost == before.cost
            {
                continue;
            }
            self.lengths.push(self.length() + arc.length);
            self.steps.push(step);
            self.points.push(walker.state.now);
        }
        walker.finish();
        self.last = Some(walker.state.now);
        self.trail.clone_from(&walker.state.trail);
    }

    /// Brings the walker, which is somewhere on this walk, to the state before a step.
    fn seek(&self, walker: &mut Walker, position: usize) {
        let point = self.points[position];
        let state = &mut walker.state;
        walker
            .machine
            .count_work(state.trail.len().abs_diff(point.flips as usize) / 2);
        if let Some(ahead) = self.trail.get(state.trail.len()..point.flips as usize) {
            ahead.iter().for_each(|&fact| state.bits[fact] ^= true);
            state.trail.extend(ahead);
        }
        state.rewind(point);
        walker.plan.clear();
    }

    /// How many steps a walk has in common with this one, at the start and then at the end.
    pub fn overlap(&self, steps: &[Step]) -> [usize; 2] {
        let same = |(one, other): &(&Step, &Step)| one == other;
        let prefix = self.steps.iter().zip(steps).take_while(same).count();
        let backwards = self.steps[prefix..]
            .iter()
            .rev()
            .zip(steps[prefix..].iter().rev());
        [prefix, backwards.take_while(same).count()]
    }

    /// How much longer a walk is than this one.
    pub fn extra_length(
        &self,
        walker: &Walker,
        steps: &[Step],
        [prefix, suffix]: [usize; 2],
    ) -> f32 {
        let new = steps[prefix..steps.len() - suffix]
            .iter()
            .map(|step| walker.graph.arcs[step.arc].length);
        new.sum::<f32>() - (self.lengths[self.steps.len() - suffix] - self.lengths[prefix])
    }

    /// The score of another walk, unless it has more than `max_faults`. Only the part that differs is
    /// followed, and then the rest until the state is the one that this walk has there.
    pub fn judge(
        &self,
        walker: &mut Walker,
        steps: &[Step],
        [prefix, suffix]: [usize; 2],
        max_faults: u32,
    ) -> Option<Score> {
        self.seek(walker, prefix);
        let last = self.last?;
        let mut outcome = None;
        for (index, &step) in steps.iter().enumerate().skip(prefix) {
            let now = walker.state.now;
            let left = steps.len() - index;
            if now.faults > max_faults || walker.is_done() {
                break;
            }
            if left <= suffix
                && let twin = &self.points[self.steps.len() - left]
                && twin.is_like(&now)
            {
                outcome = Some((
                    now.cost.saturating_add(last.cost - twin.cost),
                    now.faults + last.faults - twin.faults,
                ));
                break;
            }
            walker.advance(step);
        }
        if outcome.is_none() && walker.state.now.faults <= max_faults {
            walker.finish();
            outcome = Some((walker.state.now.cost, walker.state.now.faults));
        }
        walker.state.rewind(self.points[prefix]);
        let (cost, faults) = outcome?;
        (faults <= max_faults).then(|| Score::of(walker, cost, faults))
    }

    /// Finds the anchors. A place that is passed twice could be served on either visit, so the choice is random.
    fn find_anchors(&mut self, walker: &Walker, sights: &Sights, dice: &mut Dice) {
        let count = self.points.len();
        self.anchors.clear();
        self.anchors.resize(count, Anchor::None);
        self.anchors[0] = Anchor::Place;
        self.is_anchored.clone_from(&sights.is_required);
        self.is_anchored
            .iter_mut()
            .for_each(|is_anchored| *is_anchored ^= true);
        for (index, (step, pair)) in self.steps.iter().zip(self.points.windows(2)).enumerate() {
            let arc = &walker.graph.arcs[step.arc];
            let gains = pair[1].open_goals < pair[0].open_goals;
            let is_off_route =
                gains && !sights.is_required[arc.from] && !sights.is_required[arc.to];
            if arc.is_stay() || step.choice > 0 || gains && arc.label != Label::Plain {
                self.anchors[index] = Anchor::Step;
                self.is_anchored[arc.from] |= index > 0;
            } else if !(is_off_route || sights.is_event[step.arc] && pair[1].flips > pair[0].flips)
            {
                continue;
            }
            self.anchors[index + 1] = Anchor::Event;
            self.is_anchored[arc.to] = true;
        }
        let first = 1 + dice.below(count - 1) * dice.below(2);
        for position in (first..count).chain(1..first) {
            if !std::mem::replace(&mut self.is_anchored[self.points[position].place], true) {
                self.anchors[position] = Anchor::Place;
            }
        }
    }

    /// Finds the gaps that are worth cutting. `end` is the place that stands for the end of the walk.
    pub fn find_gaps(&mut self, walker: &Walker, sights: &Sights, end: PlaceId, dice: &mut Dice) {
        walker.machine.count_work(WORK_PER_STEP * self.points.len());
        self.find_anchors(walker, sights, dice);
        self.gaps.clear();
        let is_junction =
            |position: usize| walker.graph.incoming[self.points[position].place].len() != 2;
        let gap = |from: usize, to: usize, precedes_event| Gap {
            steps: [from, to],
            places: [self.points[from].place, self.points[to].place],
            length: self.lengths[to] - self.lengths[from],
            precedes_event,
        };
        let mut from = 0;
        for to in 0..self.points.len() {
            let anchor = self.anchors[to];
            if anchor == Anchor::None {
                continue;
            }
            let follows_step = to > 0 && self.anchors[from] == Anchor::Step;
            // A step gets an empty gap before it, if its place must be visited even when the step goes elsewhere.
            let is_split = anchor == Anchor::Step
                && (to == 0 || follows_step || sights.is_required[self.points[to].place]);
            if to > 0 && !follows_step {
                let is_plain = to == from + 1
                    && from > 0
                    && anchor == Anchor::Place
                    && self.anchors[from] == Anchor::Place;
                if !is_plain
                    || is_junction(from)
                    || is_junction(to)
                    || dice.below(CORRIDOR_ODDS) == 0
                {
                    self.gaps
                        .push(gap(from, to, anchor != Anchor::Place && !is_split));
                }
            }
            if is_split {
                self.gaps.push(gap(to, to, true));
            }
            from = to;
        }
        let mut last = gap(from, self.steps.len(), false);
        last.places[1] = end;
        self.gaps.push(last);
    }
}
