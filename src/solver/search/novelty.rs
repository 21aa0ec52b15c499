//! Novelty (Lipovetzky and Geffner 2017): whether a state is the first of its class with some fact, or some pair of facts.
//! A numeric value beyond all earlier ones of its class counts as a new pair.

use rustc_hash::FxHashMap;

use super::bits;
use crate::solver::ids::{FactId, IdVec, Packed};

/// Pairs are tracked while their tables are smaller than this, and single facts from then on.
const MAX_PAIR_BYTES: usize = 32 << 20;

/// With more facts than this, even one state's pairs cost too much.
const MAX_PAIR_FACTS: usize = 1 << 14;

/// The size of the smallest set of facts that is new in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    One,
    Two,
    More,
}

struct Class {
    facts: Vec<u64>,
    /// Where each fact's row of companions starts. Empty if pairs are not tracked.
    rows: IdVec<FactId, Packed<usize>>,
    /// The least and the greatest value of each numeric variable.
    ranges: Vec<[f64; 2]>,
}

pub(super) struct Novelty {
    fact_count: usize,
    classes: FxHashMap<u64, Class>,
    /// For a class and a fact, the facts that were true when it became true. Rows are made on first use.
    companions: Vec<u64>,
    class_bytes: usize,
}

impl Novelty {
    pub fn new(fact_count: usize) -> Self {
        Self {
            fact_count,
            classes: FxHashMap::default(),
            companions: Vec::new(),
            class_bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.class_bytes + size_of_val(&self.companions[..])
    }

    /// Records a state, and returns its width and the work done. `parent` is given if it is of the same class.
    #[inline]
    pub fn record(&mut self, class: u64, state: &[u64], parent: Option<&[u64]>) -> (Width, usize) {
        let has_room = self.fact_count <= MAX_PAIR_FACTS && self.bytes() < MAX_PAIR_BYTES;
        let (state, values) = state.split_at(bits::words_for(self.fact_count));
        let Class {
            facts,
            rows,
            ranges,
        } = self.classes.entry(class).or_insert_with(|| {
            let rows = IdVec::filled(if has_room { self.fact_count } else { 0 }, Packed::NONE);
            self.class_bytes += size_of_val(state)
                + 2 * size_of_val(values)
                + rows.bytes()
                + 2 * size_of::<Class>();
            Class {
                facts: vec![0; state.len()],
                rows,
                ranges: vec![[f64::INFINITY, f64::NEG_INFINITY]; values.len()],
            }
        });
        let mut width = if absorb(facts, state) {
            Width::One
        } else {
            Width::More
        };
        if stretch(ranges, values) {
            width = width.min(Width::Two);
        }
        let mut work = 4 + (state.len() + values.len()) / 2;
        if rows.is_empty() {
            return (width, work);
        }
        let fresh = state
            .iter()
            .enumerate()
            .map(|(place, word)| word & !parent.map_or(0, |parent| parent[place]));
        bits::for_each(fresh, |fact| {
            if rows[fact] == Packed::NONE && has_room {
                rows[fact] = self.companions.len().into();
                self.companions
                    .resize(self.companions.len() + state.len(), 0);
            }
            if let Some(row) = rows[fact].get()
                && absorb(&mut self.companions[row..], state)
            {
                width = width.min(Width::Two);
            }
            work += 2 + state.len() / 4;
        });
        (width, work)
    }
}

/// Widens each range to hold its value, and returns whether any grew.
#[inline]
fn stretch(ranges: &mut [[f64; 2]], values: &[u64]) -> bool {
    let mut has_grown = false;
    for ([least, greatest], &bits) in ranges.iter_mut().zip(values) {
        let value = f64::from_bits(bits);
        has_grown |= value < *least || value > *greatest;
        *least = least.min(value);
        *greatest = greatest.max(value);
    }
    has_grown
}

/// Adds `state` to `seen`, and returns whether that changed it.
#[inline]
fn absorb(seen: &mut [u64], state: &[u64]) -> bool {
    let mut new = 0;
    for (seen, word) in seen.iter_mut().zip(state) {
        new |= word & !*seen;
        *seen |= word;
    }
    new != 0
}
