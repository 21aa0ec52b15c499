//! Chained Lin-Kernighan search (Martin, Otto and Felten, 1991) on an order of [`runs`](super::runs).
//!
//! Moves, each a [`chain`] of exchanges, are made until none saves anything. Then one of the [`kicks`]
//! rearranges the [`cycle`]. What the moves make of that is kept unless it is longer. When kicks have long been
//! fruitless, the search goes on from an upheaval, however long that leaves the order.

mod chain;
mod cycle;
mod kicks;

use super::distances::Distances;
use super::runs::{Order, Port};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use chain::Chain;
use cycle::Cycle;

/// An upheaval comes after one fruitless kick for each so many ports, and no sooner than after the least.
const PORTS_PER_FRUITLESS_KICK: usize = 10;
const LEAST_FRUITLESS_KICKS: usize = 16;
/// The positions that a kick moves and copies for one unit of work.
const POSITIONS_PER_WORK: usize = 6;

/// The ports where a move may begin.
struct Agenda {
    ports: Vec<Port>,
    is_listed: Vec<bool>,
}

impl Agenda {
    fn extend(&mut self, ports: impl IntoIterator<Item = Port>) {
        for port in ports {
            if !std::mem::replace(&mut self.is_listed[port as usize], true) {
                self.ports.push(port);
            }
        }
    }

    fn pop(&mut self) -> Option<Port> {
        let port = self.ports.pop()?;
        self.is_listed[port as usize] = false;
        Some(port)
    }
}

/// The best order that `work` can find.
pub(super) fn search(
    distances: &Distances,
    order: Order,
    work: u64,
    budget: &mut Budget,
) -> Result<Vec<Port>, Exhausted> {
    let work_limit = budget.work().saturating_add(work);
    let count = order.ports.len();
    // A later, longer search should not repeat the kicks of the first.
    let mut dice = Dice::new(work);
    let mut agenda = Agenda {
        ports: order.ports.clone(),
        is_listed: vec![true; count],
    };
    let mut chain = Chain::new(distances);
    let mut cycle = Cycle::new(order);
    let mut best = cycle.clone();
    // The best since the last upheaval.
    let mut kept = cycle.clone();
    kept.length = i64::MAX;
    let patience = LEAST_FRUITLESS_KICKS.max(count / PORTS_PER_FRUITLESS_KICK);
    let mut fruitless = 0;
    while budget.work() < work_limit {
        while budget.work() < work_limit
            && let Some(anchor) = agenda.pop()
        {
            if cycle.gap(anchor) > 0 {
                agenda.extend(chain.improve(&mut cycle, anchor));
            }
            budget.spend(1 + std::mem::take(&mut chain.work))?;
            // Then the kick has most likely been undone, and no move is left to find.
            if cycle.length == kept.length {
                while agenda.pop().is_some() {}
            }
        }
        budget.spend(1 + count / POSITIONS_PER_WORK)?;
        fruitless = if cycle.length < kept.length {
            0
        } else {
            fruitless + 1
        };
        if cycle.length < best.length {
            best.copy(&cycle);
        }
        if cycle.length <= kept.length {
            kept.copy(&cycle);
        } else {
            cycle.copy(&kept);
        }
        match &distances.table {
            Some(table) if fruitless >= patience => {
                agenda.extend(kicks::upheaval(&mut cycle, table, &mut dice));
                kept.length = i64::MAX;
            }
            _ => agenda.extend(kicks::kick(&mut cycle, distances, &mut dice)),
        }
    }
    Ok(best.ports)
}
