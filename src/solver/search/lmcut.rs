//! The landmark-cut heuristic (Helmert and Domshlak 2009), which never overestimates.
//!
//! A cut is every operator that enters the goal zone, with no forward pass (Lauer and Fickert 2020), and a successor
//! starts from the cuts of its parent that it has not crossed (Pommerening and Helmert 2013).
//!
//! Axioms are free units. The conditional effects of an operator share its cost: a cut through one of them pays for
//! all. That can fall below h^max, so an estimate from scratch is the greater of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NONE;
use super::pool::{Edge, Pool};
use super::relaxed::Relaxed;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

const UNREACHED: u64 = u64::MAX;

/// Sets of operators of which every plan uses one, each with the cost that it accounts for.
#[derive(Default)]
struct Cuts {
    operators: Rows<u32>,
    prices: Vec<u64>,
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
    /// By proposition: whether it leads to the goal for free.
    in_zone: Vec<bool>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    zone: Vec<u32>,
    cut: Vec<u32>,
    /// The state whose successors are being estimated, its cuts, and the costs that those leave.
    parent: u32,
    parent_cuts: Cuts,
    parent_costs: Vec<u64>,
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
        let paid = graph
            .operators
            .iter()
            .zip(0..)
            .filter(|&(&operator, _)| operator != NONE);
        Self {
            graph,
            achievers: graph.achievers(),
            units: Rows::grouped(
                costs.len(),
                paid.map(|(&operator, unit)| (operator as usize, unit)),
            ),
            costs: full_costs.clone(),
            supporters: vec![NONE; full_costs.len()],
            full_costs,
            waiting: need_counts.clone(),
            need_counts,
            distances: vec![UNREACHED; graph.proposition_count],
            in_zone: vec![false; graph.proposition_count],
            queue: BinaryHeap::new(),
            zone: Vec::new(),
            cut: Vec::new(),
            parent: NONE,
            parent_cuts: Cuts::default(),
            parent_costs: Vec::new(),
            work: 0,
        }
    }

    /// Estimates the state at the end of an edge. `None` proves that it is a dead end.
    pub fn estimate(
        &mut self,
        pool: &Pool,
        edge: Edge,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<u64>, Exhausted> {
        if edge == Edge::START {
            self.costs.copy_from_slice(&self.full_costs);
            return self.cut_to_zero(state, false, budget);
        }
        if std::mem::replace(&mut self.parent, edge.parent) != edge.parent {
            self.costs.copy_from_slice(&self.full_costs);
            self.parent_cuts.operators.clear();
            self.parent_cuts.prices.clear();
            self.cut_to_zero(pool.state(edge.parent), true, budget)?;
            self.parent_costs.clone_from(&self.costs);
        }
        self.costs.copy_from_slice(&self.parent_costs);
        let mut inherited = 0_u64;
        for (cut, &price) in self
            .parent_cuts
            .operators
            .iter()
            .zip(&self.parent_cuts.prices)
        {
            if cut.binary_search(&edge.operator).is_err() {
                inherited = inherited.saturating_add(price);
            } else {
                let units = cut
                    .iter()
                    .flat_map(|&operator| &self.units[operator as usize]);
                units.for_each(|&unit| self.costs[unit as usize] += price);
            }
        }
        self.work += 4 * self.parent_cuts.prices.len();
        Ok(self
            .cut_to_zero(state, false, budget)?
            .map(|rest| inherited.saturating_add(rest)))
    }

    /// The estimate under the costs that are left, which it uses up.
    fn cut_to_zero(
        &mut self,
        state: &[u64],
        is_parent: bool,
        budget: &mut Budget,
    ) -> Result<Option<u64>, Exhausted> {
        let goal = self.graph.goal as usize;
        self.explore(state);
        let (hmax, mut total) = (self.distances[goal], 0_u64);
        loop {
            budget.spend(std::mem::take(&mut self.work))?;
            match self.distances[goal] {
                UNREACHED => return Ok(None),
                0 => return Ok(Some(total.max(hmax))),
                _ => {}
            }
            let price = self.find_cut();
            total = total.saturating_add(price);
            if is_parent {
                self.parent_cuts.operators.push(self.cut.iter().copied());
                self.parent_cuts.prices.push(price);
            }
            self.pay_for_cut(price);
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

    /// Lists the operators that enter the goal zone, and returns the cost of the cheapest.
    fn find_cut(&mut self) -> u64 {
        let Self {
            graph,
            in_zone,
            zone,
            cut,
            supporters,
            costs,
            ..
        } = self;
        cut.clear();
        zone.push(graph.goal);
        let mut next = 0;
        while let Some(&proposition) = zone.get(next) {
            next += 1;
            let achievers = &self.achievers[proposition as usize];
            self.work += 4 + 2 * achievers.len();
            for &unit in achievers
                .iter()
                .filter(|&&unit| supporters[unit as usize] != NONE)
            {
                let supporter = supporters[unit as usize];
                if costs[unit as usize] > 0 {
                    cut.push(unit);
                } else if !std::mem::replace(&mut in_zone[supporter as usize], true) {
                    zone.push(supporter);
                }
            }
        }
        cut.retain(|&unit| !in_zone[supporters[unit as usize] as usize]);
        zone.drain(..)
            .for_each(|proposition| in_zone[proposition as usize] = false);
        let price = cut
            .iter()
            .map(|&unit| costs[unit as usize])
            .min()
            .unwrap_or(0);
        cut.iter_mut()
            .for_each(|unit| *unit = graph.operators[*unit as usize]);
        cut.sort_unstable();
        cut.dedup();
        price
    }

    fn pay_for_cut(&mut self, price: u64) {
        for member in 0..self.cut.len() {
            for place in self.units.range(self.cut[member] as usize) {
                let unit = self.units.items()[place] as usize;
                self.costs[unit] -= price;
                if self.supporters[unit] != NONE {
                    self.resupport(unit);
                }
            }
        }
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
