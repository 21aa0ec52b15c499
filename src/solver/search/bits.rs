//! Sets as slices of words, so that many can lie end to end in one array.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::solver::ground::Literal;
use crate::solver::ids::Id;

pub(super) fn words_for(bits: usize) -> usize {
    bits.div_ceil(64).max(1)
}

#[inline]
pub(super) fn get(set: &[u64], bit: impl Id) -> bool {
    let bit = bit.index();
    set[bit / 64] >> (bit % 64) & 1 != 0
}

#[inline]
pub(super) fn put(set: &mut [u64], bit: impl Id, value: bool) {
    let bit = bit.index();
    let word = &mut set[bit / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
}

#[inline]
pub(super) fn holds(state: &[u64], literal: Literal) -> bool {
    get(state, literal.fact()) == literal.is_positive()
}

#[inline]
pub(super) fn all_hold(state: &[u64], literals: &[Literal]) -> bool {
    literals.iter().all(|&literal| holds(state, literal))
}

/// Visits the ones of a sequence of words.
#[inline]
pub(super) fn for_each<I: Id>(words: impl Iterator<Item = u64>, mut visit: impl FnMut(I)) {
    for (place, mut word) in words.enumerate() {
        while word != 0 {
            visit(I::new(place * 64 + word.trailing_zeros() as usize));
            word &= word - 1;
        }
    }
}

#[inline]
pub(super) fn hash(words: impl Iterator<Item = u64>) -> u64 {
    let mut hasher = FxHasher::default();
    // Folding the high half down keeps sparse words, which differ in a few high bits, apart.
    words
        .for_each(|word| hasher.write_u64(word ^ (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32)));
    hasher.finish()
}

/// Sets of one size, end to end.
pub(super) struct Sets {
    width: usize,
    words: Vec<u64>,
}

impl Sets {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            words: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&self, id: impl Id) -> &[u64] {
        &self.words[id.index() * self.width..][..self.width]
    }

    #[inline]
    pub fn push(&mut self, set: &[u64]) {
        self.words.extend_from_slice(set);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}
