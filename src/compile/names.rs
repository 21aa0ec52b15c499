//! Names that every planner accepts.

use rustc_hash::FxHashMap;

use super::dialect::{Dialect, Options};
use crate::dice::Dice;
use crate::pddl::{ObjectId, Task};

/// FF and its descendants read names into buffers of a fixed size.
const MAX_LETTERS: usize = 100;

/// Words that some planner's reader takes for a keyword wherever they stand, and our own `always-true`.
const RESERVED: &str = "\
    abs acos all always always-true always-within and asin assign at-most-once atan cos decrease define domain \
    duration either end exists exp float forall hold-after hold-during imply increase int integer \
    is-violated log max maximize min minimize natural not number object oneof or over preference \
    problem reach-goal real scale-down scale-up sin sometime sometime-after sometime-before sqrt \
    start tan total-cost total-time undefined unknown when within";

/// One name space, since some planners keep types, objects and predicates in one table.
#[derive(Clone)]
pub(super) struct Names {
    /// Each name that is taken, and the last number that was tried after it.
    taken: FxHashMap<String, usize>,
}

impl Names {
    pub fn new() -> Self {
        let reserved = RESERVED.split(' ').map(|word| (word.to_owned(), 1));
        Self {
            taken: reserved.collect(),
        }
    }

    /// For variables, whose question mark keeps them apart from keywords.
    pub fn of_variables() -> Self {
        Self {
            taken: [("duration".to_owned(), 1)].into_iter().collect(),
        }
    }

    /// A legal name that is new. It is `wish` if that will do.
    pub fn claim(&mut self, wish: &str) -> String {
        let stem = legal(wish);
        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(stem.clone()).or_default();
            *number += 1;
            name = format!("{stem}-{number}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }

    /// A name for each object of a task.
    pub fn of_objects(&mut self, task: &Task, dialect: &Dialect, options: &Options) -> Vec<String> {
        let own = objects(task).map(|object| task.object_name(object));
        let Some(seed) = options.shuffle.filter(|_| dialect.sorts_names) else {
            return own.map(|name| self.claim(name)).collect();
        };
        let mut ranks: Vec<usize> = (0..task.object_count()).collect();
        Dice::new(seed).shuffle(&mut ranks);
        own.zip(ranks)
            .map(|(name, rank)| self.claim(&format!("o{rank}-{name}")))
            .collect()
    }
}

pub(super) fn objects(task: &Task) -> impl Iterator<Item = ObjectId> + use<> {
    (0..task.object_count() as u32).map(ObjectId)
}

/// A letter, and then letters, digits, dashes and underscores.
fn legal(wish: &str) -> String {
    let is_legal = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    let mut name = String::with_capacity(wish.len() + 1);
    if !wish.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        name.push('x');
    }
    let letters = wish.chars().take(MAX_LETTERS);
    name.extend(letters.map(|letter| if is_legal(letter) { letter } else { '_' }));
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_legal_and_distinct() {
        let mut names = Names::new();
        let wishes = ["c1_2", "c1.2", "c1_2-2", "3", "é", "end", "at"];
        let expected = ["c1_2", "c1_2-2", "c1_2-2-2", "x3", "x_", "end-2", "at"];
        assert_eq!(wishes.map(|wish| names.claim(wish)), expected);
    }
}
