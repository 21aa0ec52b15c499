//! The landmark-cut heuristic (Helmert and Domshlak 2009), which never overestimates.
//!
//! A cut is every operator that enters the goal zone, with no forward pass (Lauer and Fickert 2020), and a successor
//! starts from the cuts of its parent that it has not crossed (Pommerening and Helmert 2013).
//!
//! Axioms are free units. The conditional effects of an operator share its cost: a cut through one of them pays for
//! all. That can fall below h^max, so an estimate from scratch is the greater of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pool::{Edge, Pool, StateId};
use super::relaxed::{PropositionId, Relaxed, UnitId};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::{IdVec, OperatorId, Packed};
use crate::solver::rows::Rows;

const UNREACHED: u64 = u64::MAX;

/// What it takes to pop a proposition, and to deal with one unit, cut or member of the goal zone.
const POP_WORK: usize = 12;
const VISIT_WORK: usize = 4;

/// Sets of operators of which every plan uses one, each with the cost that it accounts for.
#[derive(Default)]
struct Cuts {
    operators: Rows<OperatorId>,
    prices: Vec<u64>,
}

pub(super) struct LandmarkCut<'a> {
    graph: &'a Relaxed,
    achievers: Rows<UnitId, PropositionId>,
    units: Rows<UnitId, OperatorId>,
    /// The cost that cuts have not used up.
    costs: IdVec<UnitId, u64>,
    full_costs: IdVec<UnitId, u64>,
    waiting: IdVec<UnitId, u8>,
    precondition_counts: IdVec<UnitId, u8>,
    /// The dearest precondition of each unit that is reached.
    supporters: IdVec<UnitId, Packed<PropositionId>>,
    /// h^max.
    distances: IdVec<PropositionId, u64>,
    /// Whether a proposition leads to the goal for free.
    in_zone: IdVec<PropositionId, bool>,
    queue: BinaryHeap<Reverse<(u64, PropositionId)>>,
    zone: Vec<PropositionId>,
    /// The units that have an effect in the zone and a cost left, each with its supporter.
    entering: Vec<(UnitId, PropositionId)>,
    cut: Vec<OperatorId>,
    /// The state whose successors are being estimated, its cuts, and the costs that those leave.
    parent: Option<StateId>,
    parent_cuts: Cuts,
    parent_costs: IdVec<UnitId, u64>,
    work: usize,
}

impl<'a> LandmarkCut<'a> {
    pub fn new(graph: &'a Relaxed, costs: &IdVec<OperatorId, u64>) -> Self {
        let full_costs = graph.unit_costs(costs);
        let units = graph.operators.ids();
        let paid = units.filter_map(|unit| Some((graph.operators[unit].get()?, unit)));
        Self {
            graph,
            achievers: graph.achievers(),
            units: Rows::grouped(costs.len(), paid),
            costs: full_costs.clone(),
            supporters: IdVec::filled(full_costs.len(), Packed::NONE),
            parent_costs: full_costs.clone(),
            full_costs,
            waiting: graph.precondition_counts(),
            precondition_counts: graph.precondition_counts(),
            distances: IdVec::filled(graph.proposition_count, UNREACHED),
            in_zone: IdVec::filled(graph.proposition_count, false),
            queue: BinaryHeap::new(),
            zone: Vec::new(),
            entering: Vec::new(),
            cut: Vec::new(),
            parent: None,
            parent_cuts: Cuts::default(),
            work: 0,
        }
    }

    /// Estimates the state at the end of an edge. `None` proves that it is a dead end.
    pub fn estimate(
        &mut self,
        pool: &Pool,
        edge: Option<Edge>,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<u64>, Exhausted> {
        let Some(edge) = edge else {
            self.costs.copy_from_slice(&self.full_costs);
            return self.cut_to_zero(state, false, budget);
        };
        if self.parent.replace(edge.parent) != Some(edge.parent) {
            self.costs.copy_from_slice(&self.full_costs);
            self.parent_cuts.operators.clear();
            self.parent_cuts.prices.clear();
            self.cut_to_zero(pool.state(edge.parent), true, budget)?;
            self.parent_costs.copy_from_slice(&self.costs);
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
                let units = cut.iter().flat_map(|&operator| &self.units[operator]);
                units.for_each(|&unit| self.costs[unit] += price);
            }
        }
        self.work += VISIT_WORK * self.parent_cuts.prices.len();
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
        let goal = self.graph.goal;
        self.explore(state);
        let hmax = self.distances[goal];
        let mut total = 0_u64;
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

    /// Gives a unit a supporter, and offers its effects the supporter's distance plus its cost.
    #[inline]
    fn relax(&mut self, unit: UnitId, supporter: PropositionId) {
        self.supporters[unit] = supporter.into();
        let distance = self.distances[supporter]
            .saturating_add(self.costs[unit])
            .min(UNREACHED - 1);
        for &effect in &self.graph.effects[unit] {
            if distance < self.distances[effect] {
                self.distances[effect] = distance;
                self.queue.push(Reverse((distance, effect)));
            }
        }
    }

    /// The next proposition in order of distance, and the units that need it.
    #[inline]
    fn pop(&mut self) -> Option<(PropositionId, &'a [UnitId])> {
        loop {
            let Reverse((distance, proposition)) = self.queue.pop()?;
            if distance == self.distances[proposition] {
                let units = &self.graph.precondition_of[proposition];
                self.work += POP_WORK + units.len();
                return Some((proposition, units));
            }
        }
    }

    fn explore(&mut self, state: &[u64]) {
        self.waiting.copy_from_slice(&self.precondition_counts);
        self.supporters.fill(Packed::NONE);
        self.distances.fill(UNREACHED);
        self.work += self.costs.len() / 4;
        self.graph.for_each_true(state, |proposition| {
            self.distances[proposition] = 0;
            self.queue.push(Reverse((0, proposition)));
        });
        while let Some((proposition, units)) = self.pop() {
            for &unit in units {
                self.waiting[unit] -= 1;
                if self.waiting[unit] == 0 {
                    self.relax(unit, proposition);
                }
            }
        }
    }

    /// Lists the operators that enter the goal zone, and returns the cost of the cheapest.
    fn find_cut(&mut self) -> u64 {
        self.zone.push(self.graph.goal);
        let mut next = 0;
        while let Some(&proposition) = self.zone.get(next) {
            next += 1;
            let achievers = &self.achievers[proposition];
            self.work += VISIT_WORK + 2 * achievers.len();
            for &unit in achievers {
                let Some(supporter) = self.supporters[unit].get() else {
                    continue;
                };
                if self.costs[unit] > 0 {
                    self.entering.push((unit, supporter));
                } else if !std::mem::replace(&mut self.in_zone[supporter], true) {
                    self.zone.push(supporter);
                }
            }
        }
        self.cut.clear();
        let mut price = u64::MAX;
        for (unit, supporter) in self.entering.drain(..) {
            if !self.in_zone[supporter] {
                price = price.min(self.costs[unit]);
                self.cut.extend(self.graph.operators[unit].get());
            }
        }
        for proposition in self.zone.drain(..) {
            self.in_zone[proposition] = false;
        }
        self.cut.sort_unstable();
        self.cut.dedup();
        price
    }

    fn pay_for_cut(&mut self, price: u64) {
        for member in 0..self.cut.len() {
            for place in self.units.range(self.cut[member]) {
                let unit = self.units.items()[place];
                self.costs[unit] -= price;
                if let Some(supporter) = self.supporters[unit].get() {
                    self.resupport(unit, supporter);
                }
            }
        }
    }

    #[inline]
    fn resupport(&mut self, unit: UnitId, mut supporter: PropositionId) {
        for &precondition in &self.graph.preconditions[unit] {
            if self.distances[precondition] > self.distances[supporter] {
                supporter = precondition;
            }
        }
        self.work += VISIT_WORK;
        self.relax(unit, supporter);
    }

    /// Brings h^max up to date after costs have fallen.
    fn lower_distances(&mut self) {
        while let Some((proposition, units)) = self.pop() {
            for &unit in units {
                if self.supporters[unit] == proposition.into() {
                    self.resupport(unit, proposition);
                }
            }
        }
    }
}
