//! Gives times to a sequence of events, keeping only the orderings that matter.
//!
//! The events that touch one atom or fluent fall into *groups* of neighbours that cannot interfere: all read it, or all
//! add it, and so on. Each group must follow the one before. Then every event sees the state that it saw in the
//! sequence, as far as it can tell, and everything else is free to overlap.
//!
//! ```text
//! (lit m):   add  <  read, read  <  delete        light m |===================|
//!                                                 mend a  |======|
//! (free):    take < give < take < give            mend b          |======|
//! ```
//!
//! The ends of running steps, and timed literals, are still to come in the sequence. Ordering each new event before
//! those at once shows early that it does not fit.

use std::rc::Rc;

use super::footprint::{Footprint, SubjectId, Touch};
use super::network::{EventId, Network, Ticks};
use crate::pddl::reads::Access;
use crate::solver::ids::IdVec;

pub(super) const TICKS_PER_UNIT: f64 = 1e6;

/// The time between events that interfere: 0.001, which validators and other planners use.
pub(super) const SEPARATION: Ticks = 1e3;

/// How long a step may take.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub shortest: Ticks,
    pub longest: Ticks,
}

/// The events of a step. They are one for an action that is not durative.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Interval {
    pub start: EventId,
    pub end: EventId,
}

#[derive(Clone, Copy)]
struct Use {
    event: EventId,
    touch: Touch,
    /// Where its group begins in the subject's history, and where the group before does.
    group: usize,
    previous_group: usize,
}

#[derive(Clone, Default)]
struct Subject {
    history: Vec<Use>,
    /// Its timed literals that are still to come, the next one last.
    timed: Vec<(EventId, Touch)>,
}

type Running = (Interval, Rc<Footprint>);

enum Undo {
    Use(SubjectId),
    Timed(EventId, Touch),
    Started,
    Ended(usize, Running),
}

/// A state of the schedule to roll back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize);

/// Each method that adds to it returns `None` if no times fit, and the schedule must then be rolled back.
#[derive(Default)]
pub(super) struct Schedule {
    pub network: Network,
    subjects: IdVec<SubjectId, Subject>,
    running: Vec<Running>,
    trail: Vec<Undo>,
}

fn gap(one: Touch, other: Touch) -> Ticks {
    if one.is_loose || other.is_loose {
        0.0
    } else {
        SEPARATION
    }
}

fn find(touches: &[Touch], subject: SubjectId) -> Option<Touch> {
    let place = touches.binary_search_by_key(&subject, |touch| touch.subject);
    Some(touches[place.ok()?])
}

impl Schedule {
    pub fn grow(&mut self, subjects: usize) {
        self.subjects.resize(subjects, Subject::default());
    }

    /// Announces a timed literal. They must come before all steps, and the latest first.
    pub fn announce(&mut self, time: Ticks, touch: Touch) {
        let event = self.network.add_fixed_event(time);
        self.subjects[touch.subject].timed.push((event, touch));
    }

    /// Lets the next timed literal of a subject happen.
    pub fn timed_literal(&mut self, subject: SubjectId) -> Option<EventId> {
        let (event, touch) = self.subjects[subject].timed.pop()?;
        self.trail.push(Undo::Timed(event, touch));
        self.record(
            Interval {
                start: event,
                end: event,
            },
            event,
            touch,
        )?;
        Some(event)
    }

    /// Starts a step. With no bounds, its action is not durative.
    pub fn start(&mut self, footprint: &Rc<Footprint>, bounds: Option<Bounds>) -> Option<Interval> {
        let start = self.network.add_event();
        let mut step = Interval { start, end: start };
        if let Some(Bounds { shortest, longest }) = bounds {
            step.end = self.network.add_event();
            self.order(start, step.end, shortest)?;
            self.order(step.end, start, -longest)?;
        }
        for &touch in &footprint.start {
            self.record(step, start, touch)?;
            self.precede_timed(start, touch)?;
        }
        Some(step)
    }

    /// Lets other events come before the end of a step that has just started.
    pub fn leave_running(&mut self, step: Interval, footprint: &Rc<Footprint>) -> Option<()> {
        for &touch in &footprint.end {
            if touch.is_held {
                self.precede_timed(step.end, touch)?;
            }
            // Of two running steps, the one whose invariant the other's end would break must end first.
            for place in 0..self.running.len() {
                let (other, other_footprint) = &self.running[place];
                let other_end = other.end;
                let Some(theirs) = find(&other_footprint.end, touch.subject) else {
                    continue;
                };
                if touch.is_held && theirs.access != Access::Read {
                    self.order(step.end, other_end, gap(touch, theirs))?;
                }
                if theirs.is_held && touch.access != Access::Read {
                    self.order(other_end, step.end, gap(touch, theirs))?;
                }
            }
        }
        self.running.push((step, Rc::clone(footprint)));
        self.trail.push(Undo::Started);
        Some(())
    }

    pub fn end(&mut self, step: Interval, footprint: &Footprint) -> Option<()> {
        if let Some(place) = self
            .running
            .iter()
            .position(|(running, _)| *running == step)
        {
            self.trail
                .push(Undo::Ended(place, self.running.remove(place)));
        }
        for &touch in &footprint.end {
            self.record(step, step.end, touch)?;
            self.precede_timed(step.end, touch)?;
        }
        Some(())
    }

    fn order(&mut self, earlier: EventId, later: EventId, gap: Ticks) -> Option<()> {
        self.network.order(earlier, later, gap).then_some(())
    }

    fn precede_timed(&mut self, event: EventId, touch: Touch) -> Option<()> {
        // Even a change of the same kind comes first, since a later timed literal may undo that one.
        match self.subjects[touch.subject].timed.last() {
            Some(&(timed, theirs)) => self.order(event, timed, gap(touch, theirs)),
            None => Some(()),
        }
    }

    /// Orders one touch of an event of `step` after the past, and before the ends of the running steps.
    fn record(&mut self, step: Interval, event: EventId, touch: Touch) -> Option<()> {
        let history = &mut self.subjects[touch.subject].history;
        let (previous_group, group) = match history.last() {
            Some(last) if last.touch.access.goes_with(touch.access) => {
                (last.previous_group, last.group)
            }
            Some(last) => (last.group, history.len()),
            None => (0, 0),
        };
        history.push(Use {
            event,
            touch,
            group,
            previous_group,
        });
        self.trail.push(Undo::Use(touch.subject));
        for earlier in &history[previous_group..group] {
            let is_own_start = earlier.event == step.start;
            let gap = if is_own_start {
                0.0
            } else {
                gap(earlier.touch, touch)
            };
            self.network
                .order(earlier.event, event, gap)
                .then_some(())?;
        }
        self.network.work += self.running.len();
        for (other, footprint) in &self.running {
            match find(&footprint.end, touch.subject) {
                Some(theirs) if theirs.is_held && touch.access != Access::Read => return None,
                Some(theirs) if !theirs.access.goes_with(touch.access) => {
                    self.network
                        .order(event, other.end, gap(touch, theirs))
                        .then_some(())?;
                }
                _ => {}
            }
        }
        Some(())
    }

    pub fn mark(&self) -> Mark {
        Mark(self.network.mark(), self.trail.len())
    }

    pub fn roll_back(&mut self, Mark(network, trail): Mark) {
        self.network.roll_back(network);
        for undo in self.trail.drain(trail..).rev() {
            match undo {
                Undo::Use(subject) => drop(self.subjects[subject].history.pop()),
                Undo::Timed(event, touch) => {
                    self.subjects[touch.subject].timed.push((event, touch))
                }
                Undo::Started => drop(self.running.pop()),
                Undo::Ended(place, running) => self.running.insert(place, running),
            }
        }
    }
}
