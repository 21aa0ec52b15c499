//! The games of an experiment, and the files that keep them: a row for each game, in CSV or JSON Lines.
//!
//! Each row stands alone, with its settings and its place in the experiment, so that rows can be added
//! as games end and files can be resumed and merged. Files are read and written as streams.

mod added;
mod file;
mod merge;
mod read;
mod row;
mod table;
mod write;

use std::ops::Range;

use super::label::Label;
use super::record::Record;

pub use file::{Layout, ResultsFile};
pub use merge::Merged;

/// The games of an experiment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// Each entrant with its games, in the order of their seeds.
    pub sets: Vec<(Label, Vec<Record>)>,
    /// The seeds of the whole experiment.
    pub seeds: Range<u64>,
}

impl Results {
    /// How many games there are.
    pub fn game_count(&self) -> usize {
        self.sets.iter().map(|(_, records)| records.len()).sum()
    }

    /// Each entrant's label.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.sets.iter().map(|(label, _)| label)
    }

    /// The entrant that plays as `label` does. Entrants whose files are equal play alike, and are told
    /// apart by their names.
    fn entrant(&self, label: &Label) -> Option<usize> {
        let labels = self.labels().enumerate();
        labels
            .filter(|(_, known)| known.plays_as(label))
            .min_by_key(|(_, known)| (known.name != label.name, known.domain != label.domain))
            .map(|(index, _)| index)
    }

    fn game(&self, entrant: usize, seed: u64) -> Option<&Record> {
        let records = &self.sets[entrant].1;
        let index = records.binary_search_by_key(&seed, |record| record.seed);
        Some(&records[index.ok()?])
    }

    /// Puts each entrant's games in order, once each.
    fn sort(&mut self) {
        for (_, records) in &mut self.sets {
            records.sort_by_key(|record| record.seed);
            records.dedup_by_key(|record| record.seed);
        }
    }
}
