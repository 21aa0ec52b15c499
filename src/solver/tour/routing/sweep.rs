//! Frontier dynamic programming over a path decomposition, with branch and bound and a beam. Ratliff and
//! Rosenthal (1983) route order pickers through a warehouse in this way.
//!
//! Each stage handles one link: every state tries every traversal of it.
//!
//! ```text
//!      links handled    | frontier |   links to come
//!   g = their cost      |  state   |   h = the heuristic        f = g + h
//! ```
//!
//! A successor is dropped if
//! - a junction leaves the frontier with the wrong degree, or a component leaves it while more is to be done;
//! - another has the same [`Frontier`] at no more cost;
//! - its f cannot beat the best solution so far; or
//! - the stage has more states than the beam, and it is among those with the highest f.
//!
//! Invariant: only the last rule can drop an optimum. So no solution costs less than both the best one found
//! and the least f that the beam dropped, and the smaller of the two is [`Sweep::lower_bound`].

use std::hash::BuildHasher;

use arrayvec::ArrayVec;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::contraction::{LinkGraph, MAX_TRAVERSALS, Traversal};
use super::frontier::{END, Frontier, bit};
use super::heuristic::{self, Heuristic, IMPOSSIBLE};
use super::schedule::{self, Stage};
use crate::solver::budget::{Budget, Exhausted};

const WORK_PER_STATE: usize = 32;
/// A bound on a state's successors and their index, in multiples of its own size.
const BYTES_PER_STATE: usize = 16 * size_of::<State>();
/// All links together must cost less, so that no sum of costs and prices comes near `IMPOSSIBLE`.
const MAX_TOTAL_COST: i32 = IMPOSSIBLE / 32;
/// The upper bound until there is a solution: above any real cost, and below `IMPOSSIBLE` when doubled.
const NO_SOLUTION: i32 = IMPOSSIBLE / 4;

#[derive(Clone, Copy)]
struct State {
    frontier: Frontier,
    cost: i32,
    /// The sum of its traversals' noise.
    noise: u32,
    /// The cost plus the heuristic, in halves of a unit.
    f_value: i32,
    trace: Trace,
}

impl State {
    /// The beam keeps the least: by f, then those that have come furthest, then by noise. No two are equal.
    fn rank(&self) -> (i32, i32, u32, u32, u8) {
        let Trace { parent, traversal } = self.trace;
        (self.f_value, -self.cost, self.noise, parent, traversal)
    }
}

/// How a state was reached: from which state of the stage before, by which traversal.
#[derive(Clone, Copy, Default)]
struct Trace {
    parent: u32,
    traversal: u8,
}

pub(super) struct Sweep<'a> {
    graph: &'a LinkGraph,
    stages: Vec<Stage>,
    heuristic: Heuristic,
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
    /// `None` if the graph needs more slots or more entries in the heuristic's tables, or its costs are too large.
    pub fn new(
        graph: &'a LinkGraph,
        max_slots: usize,
        max_table: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let dearest: i64 = graph
            .links
            .iter()
            .filter_map(|link| link.traversals.iter().map(|traversal| traversal.cost).max())
            .sum();
        let stages = schedule::stages(graph, max_slots, budget)?.filter(|stages| {
            let size = Heuristic::size(stages);
            size <= max_table && budget.fits(2 * size * size_of::<i32>()).is_ok()
        });
        let Some(stages) = stages.filter(|_| dearest < i64::from(MAX_TOTAL_COST)) else {
            return Ok(None);
        };
        budget.spend(Heuristic::size(&stages))?;
        let is_needed = |stage: &Stage| {
            stage
                .opens
                .iter()
                .any(|occupant| graph.junctions[occupant.node].required)
                || graph.links[stage.link].unused().is_none()
        };
        Ok(Some(Self {
            graph,
            heuristic: Heuristic::new(graph, &stages),
            last_needed: stages.iter().rposition(is_needed).unwrap_or(0),
            stages,
            upper_bound: NO_SOLUTION,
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

    /// A traversal of each link, if it finds a solution better than any before.
    pub fn run(
        &mut self,
        beam: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Traversal>>, Exhausted> {
        // Degrees add up to an even number, so an odd number of odd nodes calls for an end.
        let needs_end = self.graph.junctions.iter().filter(|node| node.odd).count() % 2 == 1;
        let frontier = Frontier::new(if needs_end { END } else { 0 });
        self.states = vec![State {
            frontier,
            cost: 0,
            noise: 0,
            f_value: 0,
            trace: Trace::default(),
        }];
        self.traces.clear();
        let mut solution = None;
        let mut best_dropped = IMPOSSIBLE;
        for stage in 0..self.stages.len() {
            budget.fits(
                self.heuristic.bytes()
                    + 2 * size_of::<Trace>() * self.traces.len()
                    + BYTES_PER_STATE * self.states.len(),
            )?;
            solution = self
                .expand(stage, budget)?
                .map(|trace| (stage, trace))
                .or(solution);
            if self.successors.len() > beam {
                let (_, first_dropped, _) = self
                    .successors
                    .select_nth_unstable_by_key(beam, State::rank);
                best_dropped = best_dropped.min(first_dropped.f_value);
                self.successors.truncate(beam);
            }
            std::mem::swap(&mut self.states, &mut self.successors);
            self.traces
                .extend(self.states.iter().map(|state| state.trace));
        }
        self.lower_bound = self
            .lower_bound
            .max(self.upper_bound.min((best_dropped + 1) / 2));
        Ok(solution.map(|(stage, trace)| self.traversals(stage, trace)))
    }

    /// Fills `successors`, and gives the last step of a new best solution if one ends here.
    fn expand(&mut self, number: usize, budget: &mut Budget) -> Result<Option<Trace>, Exhausted> {
        let stage = &self.stages[number];
        let nodes = &self.graph.junctions;
        let traversals = &self.graph.links[stage.link].traversals;
        let choices: ArrayVec<(u8, Traversal, u16), MAX_TRAVERSALS> = (0..)
            .zip(traversals)
            .map(|(choice, traversal)| {
                (choice, *traversal, heuristic::flips(traversal, stage.slots))
            })
            .collect();
        let passing = &choices[..traversals.partition_point(|traversal| !traversal.stops())];
        let may_complete = number >= self.last_needed;
        let mut solution = None;
        let mut least_noise = 0;
        self.successors.clear();
        self.index.clear();
        for (parent, state) in
            (self.traces.len().saturating_sub(self.states.len()) as u32..).zip(&self.states)
        {
            budget.spend(WORK_PER_STATE)?;
            let mut opened = state.frontier;
            for occupant in stage
                .opens
                .iter()
                .filter(|occupant| nodes[occupant.node].required)
            {
                opened.use_node(occupant.slot);
                opened.parity ^= if nodes[occupant.node].odd {
                    bit(occupant.slot)
                } else {
                    0
                };
            }
            let may_stop = opened.parity & END != 0;
            for &(choice, ref traversal, flips) in if may_stop { &choices[..] } else { passing } {
                let Some(parity) = parity_after(self.graph, stage, opened.parity, flips) else {
                    continue;
                };
                let cost = state.cost + traversal.cost as i32;
                // Most successors end here, before the dearer work on components.
                let least = 2 * cost + self.heuristic.by_parity(number, parity);
                if least > 2 * (self.upper_bound - 1) && !may_complete {
                    continue;
                }
                let Some((frontier, is_complete)) = advance(stage, opened, traversal, parity)
                else {
                    continue;
                };
                let noise = state.noise + u32::from(traversal.noise);
                let trace = Trace {
                    parent,
                    traversal: choice,
                };
                if is_complete {
                    if frontier.is_empty()
                        && may_complete
                        && (cost, noise) < (self.upper_bound, least_noise)
                    {
                        least_noise = noise;
                        self.upper_bound = cost;
                        solution = Some(trace);
                    }
                    continue;
                }
                let f_value = least + self.heuristic.by_prices(number, frontier);
                if f_value > 2 * (self.upper_bound - 1) {
                    continue;
                }
                let successor = State {
                    frontier,
                    cost,
                    noise,
                    f_value,
                    trace,
                };
                let known = &mut self.successors;
                let hash = |index: &u32| FxBuildHasher.hash_one(known[*index as usize].frontier);
                match self.index.entry(
                    FxBuildHasher.hash_one(frontier),
                    |&index| known[index as usize].frontier == frontier,
                    hash,
                ) {
                    Entry::Occupied(entry) => {
                        let rival = &mut known[*entry.get() as usize];
                        if (cost, noise) < (rival.cost, rival.noise) {
                            *rival = successor;
                        }
                    }
                    Entry::Vacant(entry) => {
                        entry.insert(known.len() as u32);
                        known.push(successor);
                    }
                }
            }
        }
        Ok(solution)
    }

    /// Follows the traces back from a solution's last step.
    fn traversals(&self, last_stage: usize, mut trace: Trace) -> Vec<Traversal> {
        let mut traversals: Vec<Traversal> = self
            .graph
            .links
            .iter()
            .map(|link| link.unused().unwrap_or_default())
            .collect();
        for stage in self.stages[..=last_stage].iter().rev() {
            traversals[stage.link] =
                self.graph.links[stage.link].traversals[usize::from(trace.traversal)];
            trace = self
                .traces
                .get(trace.parent as usize)
                .copied()
                .unwrap_or_default();
        }
        traversals
    }
}

/// The parities after a traversal that `flips` some. `None` if a junction leaves with the wrong degree.
#[inline]
fn parity_after(graph: &LinkGraph, stage: &Stage, mut parity: u16, flips: u16) -> Option<u16> {
    parity ^= flips;
    for occupant in &stage.closes {
        if parity & bit(occupant.slot) != 0 {
            if parity & END == 0 || !graph.junctions[occupant.node].required {
                return None;
            }
            parity ^= bit(occupant.slot) | END;
        }
    }
    Some(parity)
}

/// The frontier after one traversal, and whether a component has left it for good. `None` if two have.
#[inline]
fn advance(
    stage: &Stage,
    mut frontier: Frontier,
    traversal: &Traversal,
    parity: u16,
) -> Option<(Frontier, bool)> {
    frontier.parity = parity;
    [0, 1]
        .into_iter()
        .filter(|&end| traversal.at_ends[end] > 0)
        .for_each(|end| frontier.use_node(stage.slots[end]));
    if traversal.crossings > 0 {
        frontier.join(stage.slots);
    }
    let finished = stage
        .closes
        .iter()
        .filter(|occupant| frontier.vacate(occupant.slot))
        .count();
    (finished < 2).then_some((frontier, finished == 1))
}
