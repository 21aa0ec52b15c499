//! One pass over the stages, which keeps only so many states at each.
//!
//! Invariant: of all the rules that drop states, only the beam can drop an optimum. So no solution costs less
//! than both the best one found and the least f that the beam dropped.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::heuristic::IMPOSSIBLE;
use super::{State, Sweep, Trace, WORK_PER_STATE};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::tour::routing::contraction::Traversal;

/// A bound on a state's successors and their index, in multiples of its own size.
const BYTES_PER_STATE: usize = 16 * size_of::<State>();

/// The beam keeps the least: by f, then those that have come furthest, then by noise. No two are equal.
fn rank(state: &State) -> (i32, i32, u32, u32, u32) {
    let Trace { parent, traversal } = state.trace;
    (state.f_value, -state.cost, state.noise, parent, traversal)
}

/// The states of one stage.
#[derive(Default)]
struct Layer {
    states: Vec<State>,
    index: HashTable<u32>,
}

impl Layer {
    /// Keeps a state, unless a better one has its frontier.
    #[inline]
    fn offer(&mut self, state: State) {
        let Self { states, index } = self;
        let frontier_of = |&known: &u32| states[known as usize].frontier;
        match index.entry(
            state.frontier.hash(0),
            |known| frontier_of(known) == state.frontier,
            |known| frontier_of(known).hash(0),
        ) {
            Entry::Occupied(entry) => {
                let rival = &mut states[*entry.get() as usize];
                if state.beats(rival) {
                    *rival = state;
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(states.len() as u32);
                states.push(state);
            }
        }
    }
}

impl Sweep<'_> {
    /// A traversal of each link, if a pass with this `beam` finds a solution better than any before.
    pub fn run(
        &mut self,
        beam: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Traversal>>, Exhausted> {
        let mut states = vec![self.root()];
        let mut traces = vec![Trace::default()];
        let mut next = Layer::default();
        let mut goal = self.goal();
        let mut best_dropped = IMPOSSIBLE;
        for (stage, step) in self.steps.iter().enumerate() {
            budget.fits(
                self.heuristic.bytes()
                    + 2 * size_of_val(&traces[..])
                    + BYTES_PER_STATE * states.len(),
            )?;
            for (parent, state) in ((traces.len() - states.len()) as u32..).zip(&states) {
                budget.spend(WORK_PER_STATE)?;
                for candidate in self.candidates(stage, step, parent, state) {
                    // Most end here, before the dearer work on components.
                    if candidate.least <= goal.most_f()
                        && let Some(successor) = self.successor(step, state, candidate, &mut goal)
                    {
                        next.offer(successor);
                    }
                }
            }
            if next.states.len() > beam {
                let (_, first_dropped, _) = next.states.select_nth_unstable_by_key(beam, rank);
                best_dropped = best_dropped.min(first_dropped.f_value);
                next.states.truncate(beam);
            }
            std::mem::swap(&mut states, &mut next.states);
            next.states.clear();
            next.index.clear();
            traces.extend(states.iter().map(|state| state.trace));
        }
        Ok(self.conclude(goal, best_dropped, |state| traces[state]))
    }
}
