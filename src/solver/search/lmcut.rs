//! The landmark-cut heuristic (Helmert and Domshlak 2009), which never overestimates.
//!
//! Axioms are free units. The conditional effects of an operator share its cost: a cut through one of them pays for
//! all. That can fall below h^max, so the estimate is the greater of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NONE;
use super::relaxed::Relaxed;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Unknown,
    /// Leads to the goal for free.
    Goal,
    /// Reachable without entering the goal zone.
    Start,
}

pub(super) struct LandmarkCut<'a> {
    graph: &'a Relaxed,
    achievers: Rows<u32>,
    /// By operator.
    units: Rows<u32>,
    /// By unit: the cost that cuts have not used up.
    costs: Vec<u64>,
    full_costs: Vec<u64>,
    waiting: Vec<u8>,
    need_counts: Vec<u8>,
    /// By unit: its dearest need, or `NONE` if it is not reached.
    supporters: Vec<u32>,
    /// By proposition: h^max.
    distances: Vec<u64>,
    zones: Vec<Zone>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    stack: Vec<u32>,
    cut: Vec<u32>,
    work: usize,
}

impl<'a> LandmarkCut<'a> {
    /// `costs` is by operator.
    pub fn new(graph: &'a Relaxed, costs: &[u64]) -> Self {
        let full_costs: Vec<u64> = graph
            .operators
            .iter()
            .map(|&operator| costs.get(operator as usize).copied().unwrap_or(0))
            .collect();
        let need_counts: Vec<u8> = graph.needs.iter().map(|needs| needs.len() as u8).collect();
        let paid = graph.operators.iter().zip(0..).filter(|&(&operator, _)| operator != NONE);
        Self {
            graph,
            achievers: graph.achievers(),
            units: Rows::grouped(costs.len(), paid.map(|(&operator, unit)| (operator as usize, unit))),
            costs: full_costs.clone(),
            supporters: vec![NONE; full_costs.len()],
            full_costs,
            waiting: need_counts.clone(),
            need_counts,
            distances: vec![UNREACHED; graph.proposition_count],
            zones: vec![Zone::Unknown; graph.proposition_count],
            queue: BinaryHeap::new(),
            stack: Vec::new(),
            cut: Vec::new(),
            work: 0,
        }
    }

    /// `None` proves that the state is a dead end.
    pub fn estimate(&mut self, state: &[u64], budget: &mut Budget) -> Result<Option<u64>, Exhausted> {
        let goal = self.graph.goal as usize;
        self.explore(state);
        let (hmax, mut total) = (self.distances[goal], 0_u64);
        loop {
            budget.spend(std::mem::take(&mut self.work) + self.zones.len() / 16)?;
            match self.distances[goal] {
                UNREACHED => return Ok(None),
                0 => return Ok(Some(total.max(hmax))),
                _ => {}
            }
            self.find_cut(state);
            total = total.saturating_add(self.pay_for_cut());
            self.lower_distances();
        }
    }

    /// Offers the unit's propositions the distance of its supporter plus its cost.
    #[inline]
    fn relax(&mut self, unit: usize) {
        let distance = self.distances[self.supporters[unit] as usize]
            .saturating_add(self.costs[unit])
            .min(UNREACHED - 1);
        for &given in &self.graph.gives[unit] {
            if distance < self.distances[given as usize] {
                self.distances[given as usize] = distance;
                self.queue.push(Reverse((distance, given)));
            }
        }
    }

    /// The next proposition in order of distance, and the units that need it.
    #[inline]
    fn pop(&mut self) -> Option<(u32, &'a [u32])> {
        loop {
            let Reverse((distance, proposition)) = self.queue.pop()?;
            if distance == self.distances[proposition as usize] {
                let users = &self.graph.users[proposition as usize];
                self.work += 12 + users.len();
                return Some((proposition, users));
            }
        }
    }

    fn explore(&mut self, state: &[u64]) {
        self.costs.copy_from_slice(&self.full_costs);
        self.waiting.copy_from_slice(&self.need_counts);
        self.supporters.fill(NONE);
        self.distances.fill(UNREACHED);
        self.work += self.costs.len() / 4;
        self.graph.for_each_true(state, |proposition| {
            self.distances[proposition as usize] = 0;
            self.queue.push(Reverse((0, proposition)));
        });
        while let Some((proposition, users)) = self.pop() {
            for unit in users.iter().map(|&unit| unit as usize) {
                self.waiting[unit] -= 1;
                if self.waiting[unit] == 0 {
                    self.supporters[unit] = proposition;
                    self.relax(unit);
                }
            }
        }
    }

    fn find_cut(&mut self, state: &[u64]) {
        let Self { graph, zones, stack, cut, supporters, .. } = self;
        zones.fill(Zone::Unknown);
        stack.push(graph.goal);
        while let Some(proposition) = stack.pop() {
            if std::mem::replace(&mut zones[proposition as usize], Zone::Goal) != Zone::Goal {
                let achievers = &self.achievers[proposition as usize];
                self.work += achievers.len();
                let free = achievers.iter().filter(|&&unit| self.costs[unit as usize] == 0);
                stack.extend(
                    free.map(|&unit| supporters[unit as usize]).filter(|&supporter| supporter != NONE),
                );
            }
        }
        graph.for_each_true(state, |proposition| {
            zones[proposition as usize] = Zone::Start;
            stack.push(proposition);
        });
        while let Some(proposition) = stack.pop() {
            let users = &graph.users[proposition as usize];
            self.work += 4 + users.len();
            for &unit in users.iter().filter(|&&unit| supporters[unit as usize] == proposition) {
                let gives = &graph.gives[unit as usize];
                if gives.iter().any(|&given| zones[given as usize] == Zone::Goal) {
                    cut.push(unit);
                    continue;
                }
                for &given in gives {
                    if std::mem::replace(&mut zones[given as usize], Zone::Start) != Zone::Start {
                        stack.push(given);
                    }
                }
            }
        }
    }

    /// Takes the cost of the cheapest operator of the cut from all of them, and returns it.
    fn pay_for_cut(&mut self) -> u64 {
        let mut cut = std::mem::take(&mut self.cut);
        let price = cut.iter().map(|&unit| self.costs[unit as usize]).min().unwrap_or(0);
        cut.iter_mut().for_each(|unit| *unit = self.graph.operators[*unit as usize]);
        cut.sort_unstable();
        cut.dedup();
        for operator in cut.drain(..) {
            for place in self.units.range(operator as usize) {
                let unit = self.units.items()[place] as usize;
                self.costs[unit] -= price;
                if self.supporters[unit] != NONE {
                    self.resupport(unit);
                }
            }
        }
        self.cut = cut;
        price
    }

    #[inline]
    fn resupport(&mut self, unit: usize) {
        for &need in &self.graph.needs[unit] {
            if self.distances[need as usize] > self.distances[self.supporters[unit] as usize] {
                self.supporters[unit] = need;
            }
        }
        self.work += 4;
        self.relax(unit);
    }

    /// Brings h^max up to date after costs have fallen.
    fn lower_distances(&mut self) {
        while let Some((proposition, users)) = self.pop() {
            for &unit in users {
                if self.supporters[unit as usize] == proposition {
                    self.resupport(unit as usize);
                }
            }
        }
    }
}
