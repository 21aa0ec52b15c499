//! The shortest walk from a start through required nodes and edges, ending anywhere.
//!
//! Chains of nodes are contracted to [links](links), each with a few ways of being walked. A
//! [sweep](sweep) across the graph then picks a way for each link, and on narrow graphs proves the
//! choice best. On wide ones the sweep improves a walk one [window](windows) at a time. Graphs with few
//! requirements, or with one-way edges, are solved as an order of [stops](stops).

mod bound;
mod estimate;
mod euler;
mod frontier;
mod links;
mod network;
mod schedule;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

pub(super) use network::{Edge, Leg, Network};

use crate::solver::budget::{Budget, Exhausted};
use links::Contraction;
use stops::Stops;
use sweep::Sweep;

/// The states that the first, rough sweep keeps at each link. Each later one keeps `BEAM_GROWTH` times more.
const FIRST_BEAM: usize = 16;
const BEAM_GROWTH: usize = 16;
/// Unless a proof is wanted, no sweep keeps more states than this over all its links.
const USUAL_STATES: usize = 400_000;

/// A walk that meets every requirement.
pub(super) struct Tour {
    pub walk: Vec<Leg>,
    /// No such walk costs less.
    pub lower_bound: i64,
}

/// The best tour that can be found, if any is. A budget that runs out ends the improving, not the tour.
pub(super) fn route(
    network: &Network,
    prove: bool,
    budget: &mut Budget,
) -> Result<Option<Tour>, Exhausted> {
    let mut best = Best {
        network,
        walk: None,
        cost: i64::MAX,
        lower_bound: 0,
    };
    let improved = best.improve(prove, budget);
    match best.walk {
        Some(walk) => Ok(Some(Tour {
            walk,
            lower_bound: best.lower_bound.min(best.cost),
        })),
        None => improved.map(|()| None),
    }
}

struct Best<'a> {
    network: &'a Network,
    walk: Option<Vec<Leg>>,
    cost: i64,
    lower_bound: i64,
}

impl Best<'_> {
    fn is_proved(&self) -> bool {
        self.cost <= self.lower_bound
    }

    fn offer(&mut self, walk: Option<Vec<Leg>>) {
        if let Some(cost) = walk
            .as_deref()
            .and_then(|walk| self.network.cost_of(walk))
            .filter(|&cost| cost < self.cost)
        {
            (self.walk, self.cost) = (walk, cost);
        }
    }

    fn improve(&mut self, prove: bool, budget: &mut Budget) -> Result<(), Exhausted> {
        let network = self.network;
        if stops::are_few(network) {
            self.offer(Stops::new(network, budget)?.and_then(|stops| stops.best_walk()));
            self.lower_bound = self.cost;
            return Ok(());
        }
        // From here one-way edges count as two-way, which gives a bound and a good order of stops.
        let contraction = Contraction::new(network);
        let mut sweep = Sweep::new(&contraction.puzzle, budget)?;
        let mut outline = None;
        let mut beam = FIRST_BEAM;
        while let Some(sweep) = sweep.as_mut().filter(|sweep| {
            !sweep.is_settled() && beam * contraction.puzzle.links.len() <= USUAL_STATES
        }) {
            if let Some(ways) = sweep.run(beam, budget)? {
                outline = Some(euler::walk(network, contraction.times(&ways)));
                self.offer(outline.clone());
            }
            self.lower_bound = sweep.lower_bound();
            beam *= BEAM_GROWTH;
        }
        if self.is_proved() {
            return Ok(());
        }
        self.lower_bound = self
            .lower_bound
            .max(bound::lower_bound(network, &contraction.puzzle));
        self.search_locally(&contraction, outline, budget)?;
        while let Some(sweep) = sweep
            .as_mut()
            .filter(|_| prove && network.is_two_way() && !self.is_proved())
        {
            sweep.beat(self.cost);
            self.offer(
                sweep
                    .run(beam, budget)?
                    .map(|ways| euler::walk(network, contraction.times(&ways))),
            );
            self.lower_bound = self.lower_bound.max(sweep.lower_bound());
            beam *= 4;
        }
        Ok(())
    }

    fn search_locally(
        &mut self,
        contraction: &Contraction,
        outline: Option<Vec<Leg>>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let network = self.network;
        let nearest_first = stops::nearest_first(network, budget)?;
        self.offer(nearest_first.clone());
        if !self.is_proved()
            && let Some(stops) = Stops::new(network, budget)?
        {
            for walk in [outline, nearest_first].iter().flatten() {
                self.offer(stops.improved(walk, budget)?);
            }
        }
        if let Some(walk) = self
            .walk
            .as_ref()
            .filter(|_| network.is_two_way() && !self.is_proved())
        {
            let mut times = euler::times(network, walk);
            let polished = windows::improve(contraction, &mut times, budget);
            self.offer(Some(euler::walk(network, times)));
            polished?;
        }
        Ok(())
    }
}
