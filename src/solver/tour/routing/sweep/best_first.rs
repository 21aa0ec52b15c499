//! A* over the same states. Where the heuristic is close, it proves an optimum with several times fewer states
//! than a beam needs to find one.
//!
//! The queue is buckets by f. Each bucket is one pass over the stages, so all equally cheap ways to a state
//! meet before it is expanded, and the least noise wins. A successor waits in its bucket as a mere
//! [`Candidate`], since most never get their turn.
//!
//! ```text
//!            stage 0   1   2   3
//! f = 40         o---o---o               the first pass gets stuck
//!                 \       \
//! f = 41           o---o---o---o  goal   the second takes up what the first put off
//! ```

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::step::Step;
use super::{Candidate, Goal, State, Sweep, WORK_PER_STATE};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::tour::routing::contraction::{MAX_TRAVERSALS, Traversal};

/// With a heuristic that is further out than this many buckets, the search is hopeless.
const BUCKETS: usize = 128;
/// A bucket is about this part of a usual link, so that large costs do not need a pass for each state.
const BUCKETS_PER_LINK: i32 = 4;
/// Room for this many states on each link saves most regrowth.
const USUAL_STATES_PER_LINK: usize = 12;
/// A state with its place in the index and its candidates, in tables that have just doubled.
const BYTES_PER_STATE: usize = 2 * (2 * size_of::<State>() + MAX_TRAVERSALS * size_of::<Waiting>());
/// Ends a list.
const NONE: u32 = u32::MAX;

/// A candidate in a linked list: that of its bucket, and then that of its stage.
#[derive(Clone, Copy)]
struct Waiting {
    candidate: Candidate,
    next: u32,
}

struct Search<'a> {
    sweep: &'a Sweep<'a>,
    goal: Goal,
    states: Vec<State>,
    /// The best state for each stage and frontier.
    index: HashTable<u32>,
    /// The states from here on have not been expanded.
    first_fresh: usize,
    waiting: Vec<Waiting>,
    buckets: [u32; BUCKETS],
    /// The least f of the first bucket, and the logarithm of each bucket's width.
    floor: i32,
    shift: u32,
    /// The most f of the bucket in hand.
    ceiling: i32,
}

impl Sweep<'_> {
    /// The best solution, unless it is no better than one before, or takes more than `max_states` to find.
    pub fn search(
        &mut self,
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Traversal>>, Exhausted> {
        let room = budget.free_bytes().saturating_sub(self.heuristic.bytes());
        let max_states = max_states.min(room / BYTES_PER_STATE);
        let mut search = Search::new(self, max_states);
        let mut due = vec![NONE; self.steps.len()];
        let mut least_open = 0;
        for bucket in 0..BUCKETS {
            search.open(bucket, &mut due);
            if !search.pass(&mut due, max_states, budget)? {
                break;
            }
            least_open = search.ceiling + 1;
            if least_open > search.goal.most_f() {
                break;
            }
        }
        let Search { goal, states, .. } = search;
        Ok(self.conclude(goal, least_open, |state| states[state].trace))
    }
}

impl<'a> Search<'a> {
    fn new(sweep: &'a Sweep<'a>, max_states: usize) -> Self {
        let crossing = |step: &Step| step.choices.iter().map(|choice| choice.cost).max();
        let mut costs: Vec<i32> = sweep.steps.iter().filter_map(crossing).collect();
        let middle = costs.len() / 2;
        // The dearest choice goes there and back, which is the length in halves of a unit.
        let usual = match costs[..] {
            [] => 0,
            _ => *costs.select_nth_unstable(middle).1,
        };
        let capacity = max_states.min(USUAL_STATES_PER_LINK * sweep.steps.len());
        let mut states = Vec::with_capacity(capacity);
        states.push(sweep.root());
        Self {
            sweep,
            goal: sweep.goal(),
            // A bucket ends on a whole unit, as the cost of a solution does.
            floor: (states[0].f_value - 1) | 1,
            shift: (usual / BUCKETS_PER_LINK).max(2).ilog2(),
            ceiling: 0,
            states,
            index: HashTable::with_capacity(capacity),
            first_fresh: 0,
            waiting: Vec::with_capacity(2 * capacity),
            buckets: [NONE; BUCKETS],
        }
    }

    /// Takes a bucket in hand, and sorts its candidates into the lists that are `due` at each stage.
    fn open(&mut self, bucket: usize, due: &mut [u32]) {
        self.ceiling = self.floor + ((bucket as i32 + 1) << self.shift) - 1;
        let mut entry = self.buckets[bucket];
        while let Some(waiting) = self.waiting.get_mut(entry as usize) {
            let first = std::mem::replace(&mut due[waiting.candidate.stage as usize], entry);
            entry = std::mem::replace(&mut waiting.next, first);
        }
    }

    /// Expands every state of the bucket in hand. Says whether they were few enough.
    fn pass(
        &mut self,
        due: &mut [u32],
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let sweep = self.sweep;
        for (stage, step) in sweep.steps.iter().enumerate() {
            let parents = self.first_fresh..self.states.len();
            if parents.end > max_states {
                return Ok(false);
            }
            budget.spend(1 + WORK_PER_STATE * parents.len())?;
            self.first_fresh = parents.end;
            for parent in parents {
                let state = self.states[parent];
                for candidate in sweep.candidates(stage, step, parent as u32, &state) {
                    if candidate.least > self.ceiling {
                        self.put_off(candidate, candidate.least);
                    } else {
                        self.admit(step, candidate);
                    }
                }
            }
            let mut entry = std::mem::replace(&mut due[stage], NONE);
            while let Some(&Waiting { candidate, next }) = self.waiting.get(entry as usize) {
                self.admit(step, candidate);
                entry = next;
            }
        }
        self.first_fresh = self.states.len();
        Ok(true)
    }

    #[inline(always)]
    fn put_off(&mut self, candidate: Candidate, f_value: i32) {
        let bucket = ((f_value - self.floor) >> self.shift) as usize;
        if let Some(first) = self.buckets.get_mut(bucket) {
            let next = std::mem::replace(first, self.waiting.len() as u32);
            self.waiting.push(Waiting { candidate, next });
        }
    }

    /// Makes a state of a candidate, unless its whole heuristic puts it off or a better one has its frontier.
    #[inline(always)]
    fn admit(&mut self, step: &Step, candidate: Candidate) {
        let parent = &self.states[candidate.trace.parent as usize];
        let Some(state) = (self.sweep).successor(step, parent, candidate, &mut self.goal) else {
            return;
        };
        if state.f_value > self.ceiling {
            return self.put_off(candidate, state.f_value);
        }
        let states = &mut self.states;
        let key = |state: &State| (state.frontier, state.stages_done);
        let hash = |state: &State| state.frontier.hash(state.stages_done);
        let number = states.len() as u32;
        match self.index.entry(
            hash(&state),
            |&known| key(&states[known as usize]) == key(&state),
            |&known| hash(&states[known as usize]),
        ) {
            Entry::Occupied(mut entry) => {
                let rival = *entry.get() as usize;
                if !state.beats(&states[rival]) {
                    return;
                }
                if rival >= self.first_fresh {
                    states[rival] = state;
                    return;
                }
                // The heuristic is not consistent, so a better way may come late. Traces still lead to the old.
                *entry.get_mut() = number;
            }
            Entry::Vacant(entry) => drop(entry.insert(number)),
        }
        states.push(state);
    }
}
