//! Joins the files of one experiment.

use std::path::Path;

use super::Results;
use super::added::AddedColumns;
use super::read::read_rows;
use super::row::Row;
use crate::diagnostic::Diagnostic;

const MAX_ENTRANTS: usize = 100_000;
const SEEDS_SHOWN: usize = 8;

/// The games of several files.
#[derive(Default)]
pub struct Merged {
    /// Each game once.
    pub results: Results,
    /// A line for each entrant with missing games, and for each with repeated ones.
    pub faults: Vec<String>,
    pub(super) added: AddedColumns,
}

impl Results {
    /// Joins result files. A game of another experiment than the first file's is an error.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Merged, Diagnostic> {
        let mut merged = Merged::default();
        for path in paths {
            read_rows(path.as_ref(), |row| merged.add(row))?;
        }
        merged.find_faults();
        merged.results.sort();
        Ok(merged)
    }
}

impl Merged {
    fn add(&mut self, row: Row) -> Result<(), Diagnostic> {
        let Row {
            record,
            label,
            place,
            added,
        } = row;
        let seeds = place.first_seed..place.first_seed.saturating_add(place.games);
        let results = &mut self.results;
        if results.sets.is_empty() {
            results.sets = vec![Default::default(); place.entrants.min(MAX_ENTRANTS)];
            results.seeds = seeds.clone();
        }
        let foreign = |what: &str| {
            Diagnostic::invalid(format!(
                "this game is from another experiment than those before it: {what}"
            ))
        };
        if results.seeds != seeds || !seeds.contains(&record.seed) {
            return Err(foreign("the seeds differ"));
        }
        if results.sets.len() != place.entrants || place.entrant >= place.entrants {
            return Err(foreign("the number of agents differs"));
        }
        // Entrants that no file has shown yet have nothing to be compared with, but the world is shared.
        if results.sets[place.entrant].1.is_empty() {
            let mut played = results
                .sets
                .iter()
                .filter(|(_, records)| !records.is_empty());
            if played.any(|(other, _)| !other.shares_experiment_with(&label)) {
                return Err(foreign("the mazes, rules or version differ"));
            }
            results.sets[place.entrant].0 = label.clone();
        }
        let (known, records) = &mut results.sets[place.entrant];
        if *known != label {
            return Err(foreign(&known.difference_from(&label)));
        }
        self.added.add((place.entrant, record.seed), added);
        records.push(record);
        Ok(())
    }

    fn find_faults(&mut self) {
        let seeds = self.results.seeds.clone();
        for (index, (label, records)) in self.results.sets.iter().enumerate() {
            let name = if records.is_empty() {
                format!("agent {}", index + 1)
            } else {
                label.name.clone()
            };
            let mut played: Vec<u64> = records.iter().map(|record| record.seed).collect();
            played.sort_unstable();
            let twice = played.windows(2).filter(|pair| pair[0] == pair[1]);
            let repeated: Vec<u64> = twice.map(|pair| pair[0]).collect();
            let missing = seeds
                .clone()
                .filter(|seed| played.binary_search(seed).is_err());
            let missing_count = seeds.end - seeds.start - (played.len() - repeated.len()) as u64;
            let repeated_count = repeated.len() as u64;
            self.faults
                .extend(describe(&name, "missing", missing_count, missing));
            self.faults.extend(describe(
                &name,
                "repeated",
                repeated_count,
                repeated.into_iter(),
            ));
        }
    }
}

fn describe(
    name: &str,
    fault: &str,
    count: u64,
    seeds: impl Iterator<Item = u64>,
) -> Option<String> {
    let shown: Vec<String> = seeds
        .take(SEEDS_SHOWN)
        .map(|seed| seed.to_string())
        .collect();
    let more = if count > SEEDS_SHOWN as u64 {
        ", ..."
    } else {
        ""
    };
    (count > 0).then(|| format!("{name}: {count} {fault} (seed {}{more})", shown.join(", ")))
}
