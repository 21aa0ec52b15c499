//! Dynamic programming over the links, one at a time, with one state for each [`Frontier`].
//!
//! A sweep keeps only a beam of the most promising states at each stage, and drops any that cannot beat
//! the best solution so far. If the beam never overflowed, that solution is optimal.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::estimate::{self, Estimate, IMPOSSIBLE};
use super::frontier::{END, Frontier, bit};
use super::links::{Puzzle, Way};
use super::schedule::{self, MAX_SLOTS, Stage};
use crate::solver::budget::{Budget, Exhausted};

/// The estimate's tables may have this many entries.
const MAX_TABLE: usize = 8 << 20;
const WORK_PER_STATE: usize = 32;

#[derive(Clone, Copy)]
struct State {
    frontier: Frontier,
    cost: i32,
    /// Twice the cost, and the estimate.
    promise: i32,
    trace: Trace,
}

/// How a state was reached: from which state of the stage before, by which way.
#[derive(Clone, Copy, Default)]
struct Trace {
    parent: u32,
    way: u8,
}

pub(super) struct Sweep<'a> {
    puzzle: &'a Puzzle,
    stages: Vec<Stage>,
    estimate: Estimate,
    /// From this stage on, nothing is required of the links and nodes that follow.
    last_needed: usize,
    upper_bound: i32,
    lower_bound: i32,
    states: Vec<State>,
    successors: Vec<State>,
    index: HashTable<u32>,
    traces: Vec<Trace>,
}

impl<'a> Sweep<'a> {
    /// `None` if the puzzle is too wide, or its costs too large.
    pub fn new(puzzle: &'a Puzzle, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        Self::within(puzzle, MAX_SLOTS, budget)
    }

    pub fn within(
        puzzle: &'a Puzzle,
        max_slots: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let dearest: i64 = puzzle
            .links
            .iter()
            .filter_map(|link| link.ways.iter().map(|way| way.cost).max())
            .sum();
        let stages = schedule::stages(puzzle, max_slots)
            .filter(|stages| Estimate::size(stages) <= MAX_TABLE);
        let Some(stages) = stages.filter(|_| dearest < i64::from(IMPOSSIBLE / 32)) else {
            return Ok(None);
        };
        budget.spend(Estimate::size(&stages))?;
        let is_needed = |stage: &Stage| {
            stage
                .opens
                .iter()
                .any(|seat| puzzle.nodes[seat.node].required)
                || unused(&puzzle.links[stage.link].ways).is_none()
        };
        Ok(Some(Self {
            puzzle,
            estimate: Estimate::new(puzzle, &stages),
            last_needed: stages.iter().rposition(is_needed).unwrap_or(0),
            stages,
            upper_bound: IMPOSSIBLE / 4,
            lower_bound: 0,
            states: Vec::new(),
            successors: Vec::new(),
            index: HashTable::new(),
            traces: Vec::new(),
        }))
    }

    /// Looks only for solutions that cost less than `cost` from now on.
    pub fn beat(&mut self, cost: i64) {
        self.upper_bound = i64::from(self.upper_bound).min(cost) as i32;
    }

    /// No solution costs less.
    pub fn lower_bound(&self) -> i64 {
        self.lower_bound.into()
    }

    /// Whether no later run can find anything.
    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.upper_bound
    }

    /// A way for each link, if it finds a solution better than any before.
    pub fn run(&mut self, beam: usize, budget: &mut Budget) -> Result<Option<Vec<Way>>, Exhausted> {
        // Degrees add up to an even number, so an odd number of odd nodes calls for an end.
        let needs_end = self.puzzle.nodes.iter().filter(|node| node.odd).count() % 2 == 1;
        let frontier = Frontier::new(if needs_end { END } else { 0 });
        self.states = vec![State {
            frontier,
            cost: 0,
            promise: 0,
            trace: Trace::default(),
        }];
        self.traces.clear();
        let (mut solution, mut best_dropped) = (None, IMPOSSIBLE);
        for stage in 0..self.stages.len() {
            budget.spend(WORK_PER_STATE * self.states.len())?;
            budget.fits(
                size_of::<Trace>() * self.traces.capacity()
                    + 16 * size_of::<State>() * self.states.len(),
            )?;
            solution = self.expand(stage).map(|trace| (stage, trace)).or(solution);
            if self.successors.len() > beam {
                let (_, first_dropped, _) =
                    self.successors.select_nth_unstable_by_key(beam, |state| {
                        (
                            state.promise,
                            -state.cost,
                            state.trace.parent,
                            state.trace.way,
                        )
                    });
                best_dropped = best_dropped.min(first_dropped.promise);
                self.successors.truncate(beam);
            }
            std::mem::swap(&mut self.states, &mut self.successors);
            self.traces
                .extend(self.states.iter().map(|state| state.trace));
        }
        self.lower_bound = self
            .lower_bound
            .max(self.upper_bound.min((best_dropped + 1) / 2));
        Ok(solution.map(|(stage, trace)| self.ways(stage, trace)))
    }

    /// Fills `successors`, and gives the last step of a new best solution if one ends here.
    fn expand(&mut self, number: usize) -> Option<Trace> {
        let (stage, nodes) = (&self.stages[number], &self.puzzle.nodes);
        let ways = &self.puzzle.links[stage.link].ways;
        let flips: arrayvec::ArrayVec<u16, 10> = ways
            .iter()
            .map(|way| estimate::flips(way, stage.slots))
            .collect();
        let mut solution = None;
        self.successors.clear();
        self.index.clear();
        for (parent, state) in
            (self.traces.len().saturating_sub(self.states.len()) as u32..).zip(&self.states)
        {
            let mut opened = state.frontier;
            for seat in stage.opens.iter().filter(|seat| nodes[seat.node].required) {
                opened.use_node(seat.slot);
                opened.parity ^= if nodes[seat.node].odd {
                    bit(seat.slot)
                } else {
                    0
                };
            }
            for (choice, (way, &flips)) in (0..).zip(ways.iter().zip(&flips)) {
                let Some((frontier, is_complete)) = advance(self.puzzle, stage, opened, way, flips)
                else {
                    continue;
                };
                let (cost, trace) = (
                    state.cost + way.cost as i32,
                    Trace {
                        parent,
                        way: choice,
                    },
                );
                if is_complete {
                    if frontier.is_empty() && number >= self.last_needed && cost < self.upper_bound
                    {
                        (self.upper_bound, solution) = (cost, Some(trace));
                    }
                    continue;
                }
                let promise = 2 * cost + self.estimate.after(number, frontier);
                if promise > 2 * (self.upper_bound - 1) {
                    continue;
                }
                let (successor, known) = (
                    State {
                        frontier,
                        cost,
                        promise,
                        trace,
                    },
                    &mut self.successors,
                );
                let hash = |index: &u32| FxBuildHasher.hash_one(known[*index as usize].frontier);
                match self.index.entry(
                    FxBuildHasher.hash_one(frontier),
                    |&index| known[index as usize].frontier == frontier,
                    hash,
                ) {
                    Entry::Occupied(entry) if known[*entry.get() as usize].cost <= cost => {}
                    Entry::Occupied(entry) => known[*entry.get() as usize] = successor,
                    Entry::Vacant(entry) => {
                        entry.insert(known.len() as u32);
                        known.push(successor);
                    }
                }
            }
        }
        solution
    }

    fn ways(&self, last_stage: usize, mut trace: Trace) -> Vec<Way> {
        let mut ways: Vec<Way> = self
            .puzzle
            .links
            .iter()
            .map(|link| unused(&link.ways).unwrap_or_default())
            .collect();
        for stage in self.stages[..=last_stage].iter().rev() {
            ways[stage.link] = self.puzzle.links[stage.link].ways[usize::from(trace.way)];
            trace = self
                .traces
                .get(trace.parent as usize)
                .copied()
                .unwrap_or_default();
        }
        ways
    }
}

/// The way that leaves a link alone, if it may be.
fn unused(ways: &[Way]) -> Option<Way> {
    ways.iter().copied().find(|way| way.at_ends == [0, 0])
}

/// The frontier after one way, and whether a component has left it for good. `None` if a degree is wrong.
#[inline]
fn advance(
    puzzle: &Puzzle,
    stage: &Stage,
    mut frontier: Frontier,
    way: &Way,
    flips: u16,
) -> Option<(Frontier, bool)> {
    if flips & END > frontier.parity & END {
        return None;
    }
    frontier.parity ^= flips;
    for seat in &stage.closes {
        if frontier.parity & bit(seat.slot) != 0 {
            if frontier.parity & END == 0 || !puzzle.nodes[seat.node].required {
                return None;
            }
            frontier.parity ^= bit(seat.slot) | END;
        }
    }
    [0, 1]
        .into_iter()
        .filter(|&end| way.at_ends[end] > 0)
        .for_each(|end| frontier.use_node(stage.slots[end]));
    if way.crossings > 0 {
        frontier.join(stage.slots);
    }
    let finished = stage
        .closes
        .iter()
        .filter(|seat| frontier.vacate(seat.slot))
        .count();
    (finished < 2).then_some((frontier, finished == 1))
}
