//! A simple temporal network (Dechter, Meiri and Pearl 1991) that keeps every event at its earliest time, and can take
//! constraints back.

use std::collections::VecDeque;

use crate::solver::ids::{IdVec, id};

id!(
    /// The start or the end of a step, or a timed literal.
    EventId
);

/// Times are whole numbers of ticks, so that they add exactly.
pub(super) type Ticks = f64;

struct Event {
    time: Ticks,
    is_fixed: bool,
    /// Each event that must come at least this long after it.
    followers: Vec<(EventId, Ticks)>,
}

enum Undo {
    Event,
    Time(EventId, Ticks),
    Constraint(EventId),
}

#[derive(Default)]
pub(super) struct Network {
    events: IdVec<EventId, Event>,
    trail: Vec<Undo>,
    moved: VecDeque<EventId>,
    /// Constraints looked at.
    pub work: usize,
}

impl Network {
    pub fn add_event(&mut self) -> EventId {
        self.add(0.0, false)
    }

    pub fn add_fixed_event(&mut self, time: Ticks) -> EventId {
        self.add(time, true)
    }

    fn add(&mut self, time: Ticks, is_fixed: bool) -> EventId {
        let id = self.events.next_id();
        self.events.push(Event {
            time,
            is_fixed,
            followers: Vec::new(),
        });
        self.trail.push(Undo::Event);
        id
    }

    pub fn time(&self, event: EventId) -> Ticks {
        self.events[event].time
    }

    /// Makes `later` come at least `gap` after `earlier`. The gap may be negative.
    ///
    /// Returns false if no times fit. The network must then be rolled back.
    #[must_use]
    pub fn order(&mut self, earlier: EventId, later: EventId, gap: Ticks) -> bool {
        self.events[earlier].followers.push((later, gap));
        self.trail.push(Undo::Constraint(earlier));
        self.moved.clear();
        if !self.delay(later, self.time(earlier) + gap, earlier) {
            return false;
        }
        while let Some(event) = self.moved.pop_front() {
            for place in 0..self.events[event].followers.len() {
                let (follower, gap) = self.events[event].followers[place];
                if !self.delay(follower, self.time(event) + gap, earlier) {
                    return false;
                }
            }
        }
        true
    }

    /// Moves an event to `time` if it is earlier. If the delay comes round to its `cause`, it would never end.
    fn delay(&mut self, id: EventId, time: Ticks, cause: EventId) -> bool {
        self.work += 1;
        let event = &mut self.events[id];
        if time <= event.time {
            return true;
        }
        self.trail.push(Undo::Time(id, event.time));
        event.time = time;
        self.moved.push_back(id);
        !event.is_fixed && id != cause
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn roll_back(&mut self, mark: usize) {
        for undo in self.trail.drain(mark..).rev() {
            match undo {
                Undo::Event => drop(self.events.pop()),
                Undo::Time(event, time) => self.events[event].time = time,
                Undo::Constraint(event) => drop(self.events[event].followers.pop()),
            }
        }
    }
}
