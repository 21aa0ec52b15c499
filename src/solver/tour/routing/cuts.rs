//! A lower bound that knows of both degrees and connection: Lagrangian relaxation of cuts, over the
//! [`parity`] join.
//!
//! A walk crosses the border of a region twice if there are requirements on both sides, or once if it ends
//! on the far side. So each such cut may have a price, which every crossing earns as a rebate, and which is
//! charged twice. A real walk gains by that, so the cheapest join under any prices is a lower bound.
//!
//! ```text
//! join ---> its islands are new cuts ---> prices rise where recent joins cross too seldom ---> join
//! ```
//!
//! The prices are found by Barahona and Anbil's volume algorithm (2000). They are rounded before each join,
//! so the bound is exact whatever floating point does.

use rustc_hash::FxHashSet;

use super::contraction::{LinkGraph, Traversal};
use super::parity::{self, Join};
use super::spanning::Components;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// Prices are whole multiples of this part of a unit.
const SCALE: i64 = 64;
/// A cut that has had no price for this many rounds is dropped.
const MAX_IDLE_ROUNDS: u32 = 10;
/// A step aims to close this part of the gap: at first, at the most, and at the least before the search ends.
const FIRST_PACE: f64 = 0.3;
const MOST_PACE: f64 = 2.0;
const LEAST_PACE: f64 = 0.01;
const PACE_AFTER_GAIN: f64 = 1.1;
const PACE_AFTER_LOSS: f64 = 0.95;
/// The weight of a new join in the mean is a half at first, a third after so many rounds, and so on to the least.
const WEIGHT_ROUNDS: f64 = 4.0;
const LEAST_WEIGHT: f64 = 0.1;
/// A piece that the mean walks less than this counts as unused.
const TRACE: f64 = 0.02;
const WORK_PER_PIECE: usize = 30;

/// A link with requirements is three pieces, with a node at its first requirement and at its last. Any other
/// link is one.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    End(usize),
    Middle,
}

struct Piece {
    ends: [usize; 2],
    link: usize,
    part: Part,
}

impl Piece {
    fn multiplicity(&self, traversal: &Traversal) -> u8 {
        match (self.part, traversal.at_ends) {
            (Part::End(end), at_ends) => at_ends[end],
            (Part::Middle, [0, walked] | [walked, 0]) => walked,
            (Part::Middle, _) => traversal.crossings,
        }
    }
}

/// How often a join walks each piece and ends at each node, or the mean of that over some joins.
struct Usage {
    pieces: Vec<f64>,
    ends: Vec<f64>,
}

struct Cut {
    border: Vec<usize>,
    /// The required nodes on the smaller side.
    inside: Vec<usize>,
    holds_start: bool,
    /// Its price in the best bound so far, and in the last.
    price: f64,
    trial: f64,
    idle_rounds: u32,
}

impl Cut {
    /// The crossings that it asks for, and what an end inside counts as.
    fn terms(&self) -> (i64, i64) {
        if self.holds_start { (1, -1) } else { (2, 1) }
    }

    fn shortfall(&self, usage: &Usage) -> f64 {
        let (asked, end) = self.terms();
        let crossings: f64 = self.border.iter().map(|&piece| usage.pieces[piece]).sum();
        let ends: f64 = self.inside.iter().map(|&node| usage.ends[node]).sum();
        asked as f64 - crossings - end as f64 * ends
    }
}

struct Relaxation<'a> {
    graph: &'a LinkGraph,
    pieces: Vec<Piece>,
    /// The first of the two nodes inside each link, if it has any.
    inner_nodes: Vec<usize>,
    /// Junctions come first.
    required: Vec<bool>,
    start: usize,
    cuts: Vec<Cut>,
    borders: FxHashSet<Vec<usize>>,
}

/// Raises `bound` towards `target`, the cost of a known walk, for as long as that pays and `work` lasts.
/// Gives the join of the best bound, which knows how the islands are best connected.
pub(super) fn raise(
    graph: &LinkGraph,
    bound: &mut i64,
    target: i64,
    work: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<Traversal>>, Exhausted> {
    let work_limit = budget.work().saturating_add(work);
    let mut relaxation = Relaxation::new(graph);
    let Some(mut best) = relaxation.solve(budget)? else {
        return Ok(None);
    };
    let mut mean = relaxation.usage(&best);
    relaxation.separate(&mean, &mean);
    let mut pace = FIRST_PACE;
    let mut rounds = 0.0;
    while *bound < target && budget.work() < work_limit && pace > LEAST_PACE {
        relaxation.step(&mean, pace * (SCALE * target - best.cost) as f64);
        let Some(join) = relaxation.solve(budget)? else {
            break;
        };
        let usage = relaxation.usage(&join);
        if join.cost > best.cost {
            best = join;
            *bound = (*bound).max((best.cost + SCALE - 1).div_euclid(SCALE));
            relaxation
                .cuts
                .iter_mut()
                .for_each(|cut| cut.price = cut.trial);
            pace = (pace * PACE_AFTER_GAIN).min(MOST_PACE);
        } else {
            pace *= PACE_AFTER_LOSS;
        }
        let weight = LEAST_WEIGHT.max(1.0 / (2.0 + rounds / WEIGHT_ROUNDS));
        let means = mean.pieces.iter_mut().chain(&mut mean.ends);
        for (mean, new) in means.zip(usage.pieces.iter().chain(&usage.ends)) {
            *mean += weight * (new - *mean);
        }
        relaxation.separate(&usage, &mean);
        rounds += 1.0;
    }
    Ok(Some(best.traversals))
}

impl<'a> Relaxation<'a> {
    fn new(graph: &'a LinkGraph) -> Self {
        let mut required: Vec<bool> = graph.junctions.iter().map(|node| node.required).collect();
        let mut pieces = Vec::new();
        let mut inner_nodes = Vec::new();
        for (index, link) in graph.links.iter().enumerate() {
            let first = required.len();
            inner_nodes.push(first);
            let mut add = |ends, part| {
                pieces.push(Piece {
                    ends,
                    link: index,
                    part,
                })
            };
            if link.unused().is_some() {
                add(link.ends, Part::Middle);
            } else {
                add([link.ends[0], first], Part::End(0));
                add([first, first + 1], Part::Middle);
                add([first + 1, link.ends[1]], Part::End(1));
                required.extend([true; 2]);
            }
        }
        Self {
            graph,
            pieces,
            inner_nodes,
            required,
            start: graph
                .junctions
                .iter()
                .position(|node| node.odd)
                .unwrap_or(0),
            cuts: Vec::new(),
            borders: FxHashSet::default(),
        }
    }

    /// The node where the walk ends, if it stops inside a link.
    fn stop(&self, link: usize, traversal: &Traversal) -> Option<usize> {
        let is_last = matches!(traversal.at_ends, [1, 0] | [2, 1]);
        traversal
            .stops()
            .then(|| self.inner_nodes[link] + usize::from(is_last))
    }

    /// Sets the trial prices, by a step that would `gain` so much if the joins stayed as their `mean`.
    fn step(&mut self, mean: &Usage, gain: f64) {
        let mut norm = 0.0;
        for cut in &mut self.cuts {
            let shortfall = cut.shortfall(mean);
            cut.trial = if cut.price > 0.0 {
                shortfall
            } else {
                shortfall.max(0.0)
            };
            norm += cut.trial * cut.trial;
        }
        let length = gain / norm.max(1.0);
        self.cuts.retain_mut(|cut| {
            cut.trial = (cut.price + length * cut.trial).max(0.0);
            cut.idle_rounds = if cut.price + cut.trial > 0.0 {
                0
            } else {
                cut.idle_rounds + 1
            };
            cut.idle_rounds <= MAX_IDLE_ROUNDS || !self.borders.remove(&cut.border)
        });
    }

    /// The cheapest join under the trial prices. Its cost is a bound, times [`SCALE`].
    fn solve(&self, budget: &mut Budget) -> Result<Option<Join>, Exhausted> {
        let sizes = self
            .cuts
            .iter()
            .map(|cut| cut.border.len() + cut.inside.len());
        let size: usize = sizes.sum();
        budget.spend(WORK_PER_PIECE * self.pieces.len() + size)?;
        budget.fits(4 * size * size_of::<usize>())?;
        let mut rebates = vec![0; self.pieces.len()];
        let mut end_rebates = vec![0; self.required.len()];
        let mut charges = 0;
        for cut in self.cuts.iter().filter(|cut| cut.trial > 0.0) {
            let price = cut.trial.round() as i64;
            let (asked, end) = cut.terms();
            charges += asked * price;
            cut.border.iter().for_each(|&piece| rebates[piece] += price);
            cut.inside
                .iter()
                .for_each(|&node| end_rebates[node] += end * price);
        }
        let mut priced = self.graph.clone();
        for (index, link) in priced.links.iter_mut().enumerate() {
            for traversal in &mut link.traversals {
                let stop = self.stop(index, traversal);
                traversal.cost = SCALE * traversal.cost - stop.map_or(0, |node| end_rebates[node]);
            }
        }
        for (piece, rebate) in self.pieces.iter().zip(rebates) {
            for traversal in &mut priced.links[piece.link].traversals {
                traversal.cost -= rebate * i64::from(piece.multiplicity(traversal));
            }
        }
        let join = parity::cheapest_join(&priced, |junction| -end_rebates[junction], budget)?;
        Ok(join.map(|join| Join {
            cost: charges + join.cost,
            ..join
        }))
    }

    fn usage(&self, join: &Join) -> Usage {
        let walked = |piece: &Piece| piece.multiplicity(&join.traversals[piece.link]).into();
        let mut ends = vec![0.0; self.required.len()];
        let traversals = join.traversals.iter().enumerate();
        let stops = traversals.filter_map(|(link, traversal)| self.stop(link, traversal));
        stops.chain(join.end).for_each(|node| ends[node] = 1.0);
        Usage {
            pieces: self.pieces.iter().map(walked).collect(),
            ends,
        }
    }

    /// Adds a cut round each island of a join: once tightly, and once with the unvisited nodes that the
    /// `mean` ties to it.
    fn separate(&mut self, usage: &Usage, mean: &Usage) {
        let mut islands = Components::new(self.required.len());
        let mut spare = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            if usage.pieces[index] > 0.0 {
                islands.join(piece.ends[0], piece.ends[1]);
            } else if mean.pieces[index] > TRACE {
                spare.push(index);
            }
        }
        self.add_cuts(&mut islands, mean);
        let mut is_taken = vec![false; self.required.len()];
        for node in (0..self.required.len()).filter(|&node| self.required[node]) {
            is_taken[islands.leader(node)] = true;
        }
        spare.sort_by(|&one, &other| mean.pieces[other].total_cmp(&mean.pieces[one]));
        for piece in spare {
            let [one, other] = self.pieces[piece].ends.map(|end| islands.leader(end));
            if !(is_taken[one] && is_taken[other]) {
                islands.join(one, other);
                is_taken[islands.leader(one)] = is_taken[one] || is_taken[other];
            }
        }
        self.add_cuts(&mut islands, mean);
    }

    /// Adds the cuts round those `regions` that the `mean` crosses too seldom.
    fn add_cuts(&mut self, regions: &mut Components, mean: &Usage) {
        let count = self.required.len();
        let leaders: Vec<usize> = (0..count).map(|node| regions.leader(node)).collect();
        let required = (0..count).filter(|&node| self.required[node]);
        let insides: Rows<usize> = Rows::grouped(count, required.map(|node| (leaders[node], node)));
        let sides = self.pieces.iter().enumerate().flat_map(|(index, piece)| {
            let [one, other] = piece.ends.map(|end| leaders[end]);
            [(one, index), (other, index)]
                .into_iter()
                .filter(move |_| one != other)
        });
        let borders: Rows<usize> = Rows::grouped(count, sides);
        for (leader, (inside, border)) in insides.iter().zip(borders.iter()).enumerate() {
            if inside.is_empty()
                || inside.len() == insides.items().len()
                || self.borders.contains(border)
            {
                continue;
            }
            let cut = Cut {
                border: border.to_vec(),
                inside: inside.to_vec(),
                holds_start: leader == leaders[self.start],
                price: 0.0,
                trial: 0.0,
                idle_rounds: 0,
            };
            if cut.shortfall(mean) > 0.0 {
                self.borders.insert(cut.border.clone());
                self.cuts.push(cut);
            }
        }
    }
}
