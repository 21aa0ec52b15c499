//! Moats round the clusters of requirements, as in the dual of a tour's linear programme. They tell the heuristic what it
//! costs to connect scattered pills, which their degrees alone do not.
//!
//! A cluster is links with requirements that touch each other. A walk that starts outside a region round it
//! crosses the region's border twice, or crosses once and ends inside. Either is two passes. So each border may
//! have a width, which a walk owes twice and gets back for each pass.
//!
//! ```text
//! ( ( *** a ) . . b ) . . | . . c ***      Regions grow at the same pace over the links that may be left out,
//!                                          until they meet.
//! ```
//!
//! Invariant: the moats across a link are together no wider than it is long. Widths are in halves of a unit.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::tour::routing::contraction::{Link, LinkGraph};
use crate::solver::tour::routing::spanning::Components;

/// A bit for each moat.
pub(super) type MoatSet = u32;
const MAX_MOATS: usize = MoatSet::BITS as usize;
/// A larger graph has none, since so few would do little for it.
const MAX_LINKS: usize = 256;

/// The moats that are passed at least once, and those that are passed at least twice.
#[derive(Clone, Copy, Default)]
pub(super) struct Passes {
    once: MoatSet,
    twice: MoatSet,
}

impl Passes {
    /// These, and one more pass over each of some moats.
    #[inline]
    pub fn and(self, moats: MoatSet) -> Self {
        Self {
            once: self.once | moats,
            twice: self.twice | self.once & moats,
        }
    }
}

/// The passes that a walk has still to make.
#[derive(Clone, Copy)]
pub(super) struct Debt {
    owed: Passes,
    /// Their widths together.
    pub amount: i32,
}

pub(super) struct Moats {
    widths: [i32; MAX_MOATS],
    /// By junction, the moats round it.
    around: Vec<MoatSet>,
}

/// A cluster, or a junction that is in none, with the junctions that it has taken in.
#[derive(Clone, Copy, Default)]
struct Region {
    /// It holds a requirement.
    is_taken: bool,
    /// That is a junction, and no link.
    is_lone: bool,
    is_growing: bool,
    moats: MoatSet,
    /// The moat along its present border, once that has a width.
    outermost: Option<usize>,
}

impl Moats {
    pub fn new(graph: &LinkGraph, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut moats = Self {
            widths: [0; MAX_MOATS],
            around: vec![0; graph.junctions.len()],
        };
        if graph.links.len() <= MAX_LINKS {
            moats.dig(graph, budget)?;
        }
        Ok(moats)
    }

    fn dig(&mut self, graph: &LinkGraph, budget: &mut Budget) -> Result<(), Exhausted> {
        let (mut region_of, mut regions) = clusters(graph);
        let mut growing: Vec<usize> = (0..regions.len()).collect();
        // By junction, the moats that its region had before it came in.
        let mut inner = vec![0; region_of.len()];
        let optional = graph.links.iter().filter(|link| link.unused().is_some());
        // The ends of each link that may be left out, and how much of it no moat has taken.
        let mut spare: Vec<([usize; 2], i32)> =
            optional.map(|link| (link.ends, length(link))).collect();
        // A lone junction that is required keeps half of each link for its own price.
        for (ends, left) in &mut spare {
            if ends.iter().any(|&end| regions[region_of[end]].is_lone) {
                *left /= 2;
            }
        }
        let mut count = 0;
        loop {
            growing.retain(|&region| regions[region].is_growing);
            // The latest regions stop first when the moats run out.
            for region in growing.drain(growing.len().min(MAX_MOATS - count)..) {
                regions[region].is_growing = false;
            }
            if growing.is_empty() {
                break;
            }
            budget.spend(2 * spare.len())?;
            let pace = |ends: [usize; 2]| {
                let [one, other] = ends.map(|end| region_of[end]);
                let sides =
                    i32::from(regions[one].is_growing) + i32::from(regions[other].is_growing);
                sides * i32::from(one != other)
            };
            let times = spare.iter().filter_map(|&(ends, left)| match pace(ends) {
                0 => None,
                1 => Some((left, ends)),
                _ => Some((left / 2, ends)),
            });
            let Some((time, mut ends)) = times.min_by_key(|&(time, _)| time) else {
                break;
            };
            if time > 0 {
                spare
                    .iter_mut()
                    .for_each(|(ends, left)| *left -= time * pace(*ends));
                for &region in &growing {
                    let region = &mut regions[region];
                    let moat = *region.outermost.get_or_insert(count);
                    count = count.max(moat + 1);
                    region.moats |= 1 << moat;
                    self.widths[moat] += time;
                }
            }
            ends.sort_by_key(|&end| !regions[region_of[end]].is_taken);
            let [near, far] = ends.map(|end| region_of[end]);
            if regions[far].is_taken {
                regions[near].is_growing = false;
                regions[far].is_growing = false;
            } else {
                region_of[ends[1]] = near;
                inner[ends[1]] = regions[near].moats;
                regions[near].outermost = None;
            }
        }
        for (junction, around) in self.around.iter_mut().enumerate() {
            *around = regions[region_of[junction]].moats & !inner[junction];
        }
        Ok(())
    }

    pub fn around(&self, junction: usize) -> MoatSet {
        self.around[junction]
    }

    /// The widths of some passes together.
    #[inline]
    pub fn worth(&self, passes: Passes) -> i32 {
        let mut bits = u64::from(passes.twice) << MAX_MOATS | u64::from(passes.once);
        let mut worth = 0;
        while let Some(bit) = bits.lowest_one() {
            worth += self.widths[bit as usize % MAX_MOATS];
            bits &= bits - 1;
        }
        worth
    }

    /// What a walk owes before it has begun.
    pub fn whole_debt(&self) -> Debt {
        let all = self.around.iter().fold(0, |all, moats| all | moats);
        let owed = Passes::default().and(all).and(all);
        let amount = self.worth(owed);
        Debt { owed, amount }
    }

    /// What is left of a debt after some passes. Those that are not owed count for nothing.
    #[inline]
    pub fn repay(&self, debt: Debt, passes: Passes) -> Debt {
        let Debt { owed, amount } = debt;
        let paid = Passes {
            once: passes.once & owed.once,
            twice: passes.twice & owed.twice,
        };
        let owed = Passes {
            once: owed.once & !passes.once | owed.twice & !passes.twice,
            twice: owed.twice & !passes.once,
        };
        let amount = amount - self.worth(paid);
        Debt { owed, amount }
    }
}

/// The least that a crossing costs, in halves of a unit.
fn length(link: &Link) -> i32 {
    let halves = link
        .traversals
        .iter()
        .filter_map(|traversal| match traversal.crossings {
            0 => None,
            1 => Some(2 * traversal.cost),
            _ => Some(traversal.cost),
        });
    halves.min().unwrap_or(0) as i32
}

/// The region of each junction before any has grown, and the regions by their first junctions.
fn clusters(graph: &LinkGraph) -> (Vec<usize>, Vec<Region>) {
    let count = graph.junctions.len();
    let needed = graph.links.iter().filter(|link| link.unused().is_none());
    let mut components = Components::new(count);
    for link in needed.clone() {
        components.join(link.ends[0], link.ends[1]);
    }
    let region_of: Vec<usize> = (0..count)
        .map(|junction| components.leader(junction))
        .collect();
    let mut regions = vec![Region::default(); count];
    for link in needed {
        let region = &mut regions[region_of[link.ends[0]]];
        region.is_taken = true;
        region.is_growing = true;
    }
    // The walk may start at any odd one, or else anywhere.
    let mut has_start = graph.junctions.iter().any(|junction| junction.odd);
    for (junction, &region) in graph.junctions.iter().zip(&region_of) {
        if junction.required && !regions[region].is_taken {
            regions[region].is_taken = true;
            regions[region].is_lone = true;
        }
        if junction.odd || junction.required && !has_start {
            regions[region].is_growing = false;
            has_start = true;
        }
    }
    (region_of, regions)
}
