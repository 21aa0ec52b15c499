//! Best-first search over places, modes and tracked bits: greedy, or by cost alone for the cheapest path.
//!
//! Nodes hold no whole state. The one real state is changed to stand for the node in hand, so that the
//! machine's own tests of guards serve here too.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{AbstractState, EventSearch, Failure, MAX_TRACKED, SearchNode, SearchNodeId, Target};
use crate::dice::Dice;
use crate::solver::budget::Budget;
use crate::solver::ground::Literal;
use crate::solver::ids::{FactId, Id};
use crate::solver::tour::roles::Role;
use crate::solver::tour::side::graph::ArcId;
use crate::solver::tour::side::machine::{CaseId, Machine, Point};

/// A shuffled search puts off each set of tracked bits by up to this many steps.
const MAX_DELAY: u64 = 48;
const WORK_PER_NODE: usize = 40;
/// A node, with its entries in the queue and the table of costs, and room for them to grow.
const BYTES_PER_NODE: usize = 160;

impl EventSearch {
    /// Searches from the present state, which it leaves as it was.
    pub(super) fn search(
        &mut self,
        machine: &mut Machine,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Option<Vec<(ArcId, CaseId)>>, Failure> {
        let Point { place, mode, .. } = self.state.now;
        let root = AbstractState {
            place,
            mode,
            flipped: 0,
        };
        let mut loaded = root;
        let found = self.explore(machine, target, &mut loaded, budget);
        self.load(&mut loaded, root);
        Ok(found?.map(|mut node| {
            let mut path = Vec::new();
            while node.index() > 0 {
                path.push(self.nodes[node].via);
                node = self.nodes[node].parent;
            }
            path.reverse();
            path
        }))
    }

    /// Changes the real state from standing for `loaded` to standing for `next`.
    fn load(&mut self, loaded: &mut AbstractState, next: AbstractState) {
        let mut differing = loaded.flipped ^ next.flipped;
        while differing != 0 {
            self.state.bits[self.tracked[differing.trailing_zeros() as usize]] ^= true;
            differing &= differing - 1;
        }
        self.state.now.place = next.place;
        self.state.now.mode = next.mode;
        *loaded = next;
    }

    fn explore(
        &mut self,
        machine: &mut Machine,
        target: Target,
        loaded: &mut AbstractState,
        budget: &mut Budget,
    ) -> Result<Option<SearchNodeId>, Failure> {
        let Machine { graph, mover, .. } = *machine;
        let agenda = self.agenda(machine, target);
        let seeks_any_goal = target == Target::Nearest && self.state.now.open_goals > 0;
        let is_exact = target == Target::Cheapest;
        self.nodes.clear();
        self.open.clear();
        // Clearing takes as long as the table is large, and most searches are tiny.
        self.reached.clear();
        self.reached.shrink_to(MAX_TRACKED);
        self.reached.insert(*loaded, 0);
        let root = SearchNodeId::default();
        self.nodes.push(SearchNode {
            state: *loaded,
            cost: 0,
            parent: root,
            via: Default::default(),
        });
        self.open.push(Reverse((0, 0, root)));
        while let Some(Reverse((_, _, parent))) = self.open.pop() {
            machine.charge(budget, BYTES_PER_NODE * self.nodes.len())?;
            if budget.work() > self.work_limit || machine.is_overgrown() {
                return Err(Failure::GaveUp);
            }
            let SearchNode { state, cost, .. } = self.nodes[parent];
            if is_exact && self.reached[&state] < cost {
                continue;
            }
            self.load(loaded, state);
            if !seeks_any_goal
                && agenda.left(state.flipped) == 0
                && self.allows(machine, target, &mover.roles.finish)
            {
                return Ok(Some(parent));
            }
            for &arc in &graph.outgoing[state.place] {
                machine.count_work(1);
                for case in machine.cases(state.mode, arc) {
                    if !self.allows(machine, target, &machine.guards[case]) {
                        continue;
                    }
                    machine.count_work(WORK_PER_NODE);
                    let next = AbstractState {
                        place: graph.arcs[arc].to,
                        mode: machine.cases[case].next_mode,
                        flipped: state.flipped ^ self.flips(machine, case),
                    };
                    let is_found = seeks_any_goal && machine.gains(&self.state, case) > 0;
                    // In a greedy search each step counts a little, so that free actions do not all tie.
                    let step = machine.cases[case].cost.max(u64::from(!is_exact));
                    let cost = cost.saturating_add(step);
                    match self.reached.entry(next) {
                        Entry::Vacant(entry) => {
                            entry.insert(cost);
                        }
                        Entry::Occupied(mut entry) if is_exact && cost < *entry.get() => {
                            entry.insert(cost);
                        }
                        Entry::Occupied(_) if is_found => {}
                        Entry::Occupied(_) => continue,
                    }
                    let id = self.nodes.next_id();
                    self.nodes.push(SearchNode {
                        state: next,
                        cost,
                        parent,
                        via: (arc, case),
                    });
                    if is_found {
                        return Ok(Some(id));
                    }
                    let delay = agenda
                        .delay(next.flipped)
                        .saturating_mul(graph.step_cost as u64);
                    self.open.push(Reverse((
                        if is_exact {
                            0
                        } else {
                            agenda.left(next.flipped)
                        },
                        cost.saturating_add(delay),
                        id,
                    )));
                }
            }
        }
        Ok(None)
    }

    fn allows(&self, machine: &Machine, target: Target, literals: &[Literal]) -> bool {
        machine.count_work(literals.len());
        literals.iter().all(|&literal| {
            target != Target::Nearest && !self.is_known[literal.fact()]
                || machine.holds(&self.state, literal)
        })
    }

    fn agenda(&self, machine: &Machine, target: Target) -> Agenda {
        let seed = match target {
            Target::Skeleton(seed) => seed,
            Target::Cheapest => None,
            Target::Nearest => return Agenda::default(),
        };
        let is_open = |fact: &&FactId| {
            matches!(machine.mover.roles.of[**fact], Role::Goal(_))
                && self.state.bits[**fact] == machine.task.initial[**fact]
        };
        let goals = self.tracked.iter().filter(is_open);
        let mut goals: Vec<u64> = goals.map(|&fact| self.masks[fact]).collect();
        if let Some(seed) = seed {
            Dice::new(seed).shuffle(&mut goals);
        }
        Agenda { goals, seed }
    }
}

/// The tracked goals that a search is for, as masks. With a seed they are sought in this order.
#[derive(Default)]
struct Agenda {
    goals: Vec<u64>,
    seed: Option<u64>,
}

impl Agenda {
    fn left(&self, flipped: u64) -> u32 {
        let is_reached = |goal: &&u64| flipped & **goal != 0;
        let reached = match self.seed {
            Some(_) => self.goals.iter().take_while(is_reached).count(),
            None => self.goals.iter().filter(is_reached).count(),
        };
        (self.goals.len() - reached) as u32
    }

    /// In steps.
    fn delay(&self, flipped: u64) -> u64 {
        self.seed.map_or(0, |seed| {
            FxBuildHasher.hash_one((seed, flipped)) % MAX_DELAY
        })
    }
}
