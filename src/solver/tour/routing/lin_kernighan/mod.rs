//! Chained Lin-Kernighan search (Martin, Otto and Felten, 1991) on an order of [`runs`](super::runs).
//!
//! Moves, each a [`chain`] of exchanges, are made until none saves anything. Then a kick rearranges the
//! [`cycle`] in a way that no one move can undo. What the moves make of that is kept unless it is longer.

mod chain;
mod cycle;

use super::runs::{Order, Port};
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;
use chain::Chain;
use cycle::Cycle;

/// A kick is near the longest gap of this many, since there is little to save among short ones.
const DRAWS_PER_KICK: usize = 3;
/// It cuts the gaps at some of this many nearest ports.
const KICK_NEIGHBOURS: usize = 24;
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
    neighbours: &Rows<(Port, i64)>,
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
    let mut chain = Chain::new(neighbours);
    let mut cycle = Cycle::new(order);
    let mut best = cycle.clone();
    while budget.work() < work_limit {
        while budget.work() < work_limit
            && let Some(anchor) = agenda.pop()
        {
            if cycle.gap(anchor) > 0 {
                agenda.extend(chain.improve(&mut cycle, anchor));
            }
            budget.spend(1 + std::mem::take(&mut chain.work))?;
        }
        budget.spend(1 + count / POSITIONS_PER_WORK)?;
        if cycle.length <= best.length {
            best.copy(&cycle);
        } else {
            cycle.copy(&best);
        }
        let drawn = (0..DRAWS_PER_KICK).map(|_| dice.below(count) as Port);
        let centre = drawn.max_by_key(|&port| cycle.gap(port)).unwrap_or(0);
        // The first neighbour of every port is the free end.
        if let [_, around @ ..] = &neighbours[centre as usize]
            && !around.is_empty()
        {
            let around = &around[..KICK_NEIGHBOURS.min(around.len())];
            agenda.extend(cycle.kick(around, &mut dice).into_iter().flatten());
        }
    }
    Ok(best.ports)
}
