//! Result files: a row for each game, in CSV or in JSON Lines.
//!
//! Each row stands alone, with its settings and its place in the experiment, so that rows can be added
//! as games end and files can be resumed and merged.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::record::{Label, Record};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};

const FORMAT: &str = "pacplan-results";
const VERSION: u32 = 1;
const MAX_ENTRANTS: usize = 100_000;

/// The games of an experiment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// Each entrant with its games, in the order of their seeds.
    pub sets: Vec<(Label, Vec<Record>)>,
    /// The seeds of the whole experiment.
    pub seeds: Range<u64>,
}

/// Where a row belongs. The format comes last, so that a row that was cut short cannot pass for whole.
#[derive(Clone, Serialize, Deserialize)]
struct Place {
    entrant: usize,
    entrants: usize,
    first_seed: u64,
    games: u64,
    version: u32,
    format: String,
}

struct Row {
    line: usize,
    record: Record,
    label: Label,
    place: Place,
}

impl Label {
    fn map_texts(mut self, change: impl Fn(&mut String)) -> Self {
        [
            &mut self.name,
            &mut self.agent,
            &mut self.avoid,
            &mut self.domain,
            &mut self.planner_command,
            &mut self.mazes,
        ]
        .into_iter()
        .for_each(change);
        self
    }
}

impl Results {
    /// How many games there are.
    pub fn game_count(&self) -> usize {
        self.sets.iter().map(|(_, records)| records.len()).sum()
    }

    /// Whether every game of `other` is here too.
    pub fn includes(&self, other: &Self) -> bool {
        other
            .sets
            .iter()
            .filter(|(_, records)| !records.is_empty())
            .all(|(label, records)| {
                let has_all = |ours: &[Record]| {
                    records.iter().all(|record| {
                        ours.binary_search_by_key(&record.seed, |record| record.seed)
                            .is_ok()
                    })
                };
                self.sets
                    .iter()
                    .any(|(known, ours)| known == label && has_all(ours))
            })
    }

    /// Adds the games of a file that a run of `batch` left. Anything else in it is an error.
    pub fn resume(&mut self, source: &Source, batch: &Batch) -> Result<(), Diagnostic> {
        read_rows(source, |row| {
            let refuse = |why: String| {
                source.error_at_line(
                    row.line,
                    1,
                    format!("this file holds other results, and is left as it is: {why}"),
                )
            };
            let same_player = |known: &Label| {
                (&known.settings, &known.pacplan) == (&row.label.settings, &row.label.pacplan)
            };
            let Some((_, records)) = self.sets.iter_mut().find(|(known, _)| same_player(known))
            else {
                return Err(refuse(format!(
                    "`{}` was played with other settings, files or version than any agent here",
                    row.label.name
                )));
            };
            if !batch.has_seed(row.record.seed) {
                return Err(refuse(format!(
                    "seed {} is not one of this run's",
                    row.record.seed
                )));
            }
            records.push(row.record);
            Ok(())
        })?;
        self.sort();
        Ok(())
    }

    /// Joins the files of one experiment. Also gives a line for each kind of gap or repeat in them.
    pub fn merge(sources: &[Source]) -> Result<(Self, Vec<String>), Diagnostic> {
        let mut merged = Self::default();
        for source in sources {
            read_rows(
                source,
                |Row {
                     line,
                     record,
                     label,
                     place,
                 }| {
                    let seeds = place.first_seed..place.first_seed.saturating_add(place.games);
                    if merged.sets.is_empty() {
                        merged = Self {
                            sets: vec![Default::default(); place.entrants.min(MAX_ENTRANTS)],
                            seeds: seeds.clone(),
                        };
                    }
                    let fits = (merged.sets.len(), &merged.seeds) == (place.entrants, &seeds)
                        && seeds.contains(&record.seed);
                    let set = merged
                        .sets
                        .get_mut(place.entrant)
                        .filter(|(known, records)| fits && (records.is_empty() || *known == label));
                    let set = set.ok_or_else(|| source.error_at_line(line, 1, "this game is from another experiment: its settings or seeds differ from those before"))?;
                    set.0 = label;
                    set.1.push(record);
                    Ok(())
                },
            )?;
        }
        let mut faults = Vec::new();
        for (index, (label, records)) in merged.sets.iter_mut().enumerate() {
            records.sort_by_key(|record| record.seed);
            let name = if records.is_empty() {
                format!("agent {}", index + 1)
            } else {
                label.name.clone()
            };
            let repeated: Vec<u64> = records
                .windows(2)
                .filter(|pair| pair[0].seed == pair[1].seed)
                .map(|pair| pair[0].seed)
                .collect();
            let missing = merged.seeds.clone().filter(|seed| {
                records
                    .binary_search_by_key(seed, |record| record.seed)
                    .is_err()
            });
            let missing_count =
                merged.seeds.end - merged.seeds.start - (records.len() - repeated.len()) as u64;
            faults.extend(describe(&name, "missing", missing_count, missing));
            faults.extend(describe(
                &name,
                "repeated",
                repeated.len() as u64,
                repeated.into_iter(),
            ));
        }
        merged.sort();
        Ok((merged, faults))
    }

    fn sort(&mut self) {
        for (_, records) in &mut self.sets {
            records.sort_by_key(|record| record.seed);
            records.dedup_by_key(|record| record.seed);
        }
    }
}

fn describe(
    name: &str,
    fault: &str,
    count: u64,
    seeds: impl Iterator<Item = u64>,
) -> Option<String> {
    const SHOWN: u64 = 8;
    let seeds: Vec<String> = seeds
        .take(SHOWN as usize)
        .map(|seed| seed.to_string())
        .collect();
    (count > 0).then(|| {
        format!(
            "{name}: {count} {fault} (seed {}{})",
            seeds.join(", "),
            if count > SHOWN { ", ..." } else { "" }
        )
    })
}

fn read_rows(
    source: &Source,
    mut take: impl FnMut(Row) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let text = source.text.as_str();
    // A kill or a full disk can cut the last row short. Its game is simply not there.
    let (whole, last) = text.split_at(text.rfind('\n').map_or(0, |newline| newline + 1));
    let is_json = text.trim_start().starts_with('{');
    let end = if is_json {
        last.trim_end().strip_suffix('}')
    } else {
        Some(last.trim_end())
    };
    let is_cut = !end.is_some_and(|end| end.trim_end_matches(['"', ' ']).ends_with(FORMAT))
        && (whole.contains(FORMAT) || whole.starts_with("seed,"));
    let text = if is_cut { whole } else { text };
    let mut check = |line: usize, parts: Result<(Place, Label, Record), String>| {
        let (place, label, record) = parts.map_err(|cause| {
            source.error_at_line(
                line,
                1,
                format!("this is not a row of pacplan's results: {cause}"),
            )
        })?;
        if (place.format.as_str(), place.version) != (FORMAT, VERSION) {
            let cause = format!(
                "this pacplan reads version {VERSION} of {FORMAT}, and the row has version {} of {}",
                place.version, place.format
            );
            return Err(source.error_at_line(line, 1, cause));
        }
        take(Row {
            line,
            record,
            label,
            place,
        })
    };
    if is_json {
        for (line, row) in (1..)
            .zip(text.lines())
            .filter(|(_, row)| !row.trim().is_empty())
        {
            let parts = || {
                Ok((
                    serde_json::from_str(row)?,
                    serde_json::from_str(row)?,
                    serde_json::from_str(row)?,
                ))
            };
            check(
                line,
                parts().map_err(|error: serde_json::Error| error.to_string()),
            )?;
        }
        return Ok(());
    }
    // A spreadsheet saves the file with its own separator.
    let separator = text
        .bytes()
        .find(|byte| b",;\t".contains(byte))
        .unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let header: csv::StringRecord = reader
        .headers()
        .into_iter()
        .flatten()
        .map(str::to_lowercase)
        .collect();
    if !text.trim().is_empty() && !header.iter().any(|column| column == "settings") {
        return Err(source.error_at_line(
            1,
            1,
            "this is not a file of pacplan's results: they begin with column names, or with `{`",
        ));
    }
    for row in reader
        .records()
        .flatten()
        .filter(|row| row.iter().any(|cell| !cell.is_empty()))
    {
        let unquote = |text: &mut String| drop(text.drain(..usize::from(text.starts_with('\''))));
        let parts = || {
            Ok((
                row.deserialize(Some(&header))?,
                row.deserialize::<Label>(Some(&header))?.map_texts(unquote),
                row.deserialize(Some(&header))?,
            ))
        };
        check(
            row.position()
                .map_or(1, |position| position.line() as usize),
            parts().map_err(|error: csv::Error| error.to_string()),
        )?;
    }
    Ok(())
}

/// A result file that is open for rows, and locked against other runs.
pub struct ResultsFile {
    path: PathBuf,
    file: File,
    is_csv: bool,
    /// What follows a game's own columns, for each entrant.
    tails: Vec<(Label, Place)>,
    has_rows: bool,
}

impl ResultsFile {
    /// Opens or makes a file, and gives what it holds so far. Nothing is written before [`Self::rewrite`].
    pub fn open(path: &Path, is_csv: bool) -> Result<(Self, Source), Diagnostic> {
        let file = Self {
            path: path.into(),
            file: lock(path)?,
            is_csv,
            tails: Vec::new(),
            has_rows: false,
        };
        Ok((file, Source::read(path)?))
    }

    /// Replaces the file's contents, in one step, with all of `results` in order.
    pub fn rewrite(&mut self, results: &Results) -> Result<(), Diagnostic> {
        let (entrants, first_seed, games) = (
            results.sets.len(),
            results.seeds.start,
            results.seeds.end - results.seeds.start,
        );
        let quote = |text: &mut String| {
            *text = if self.is_csv {
                files::as_spreadsheet_text(text)
            } else {
                text.clone()
            }
        };
        let tail = |(entrant, (label, _)): (usize, &(Label, _))| {
            (
                label.clone().map_texts(quote),
                Place {
                    entrant,
                    entrants,
                    first_seed,
                    games,
                    version: VERSION,
                    format: FORMAT.into(),
                },
            )
        };
        self.tails = results.sets.iter().enumerate().map(tail).collect();
        self.has_rows = false;
        let path = self.path.clone();
        files::write_with(&path, |out| {
            let mut rows = results
                .sets
                .iter()
                .enumerate()
                .flat_map(|(entrant, (_, records))| {
                    records.iter().map(move |record| (entrant, record))
                });
            rows.try_for_each(|(entrant, record)| out.write_all(&self.row(entrant, record)?))
        })?;
        self.file = lock(&self.path)?;
        Ok(())
    }

    /// Adds a game of the entrant at an index of the results last given to [`Self::rewrite`].
    pub fn append(&mut self, entrant: usize, record: &Record) -> Result<(), Diagnostic> {
        let length = self.file.metadata().map(|metadata| metadata.len());
        let written = self
            .row(entrant, record)
            .and_then(|row| self.file.write_all(&row));
        if written.is_err() {
            // Leave no half row behind; if even this fails, the reader drops it.
            let _ = length.and_then(|length| self.file.set_len(length));
        }
        written.map_err(|cause| Diagnostic::io("write", &self.path, cause))
    }

    fn row(&mut self, entrant: usize, record: &Record) -> std::io::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Flat<'a> {
            #[serde(flatten)]
            record: &'a Record,
            #[serde(flatten)]
            label: &'a Label,
            #[serde(flatten)]
            place: &'a Place,
        }
        let (label, place) = &self.tails[entrant];
        if !self.is_csv {
            return Ok((serde_json::to_string(&Flat {
                record,
                label,
                place,
            })? + "\n")
                .into_bytes());
        }
        let is_first = !std::mem::replace(&mut self.has_rows, true);
        let mut writer = csv::WriterBuilder::new()
            .has_headers(is_first)
            .buffer_capacity(1024)
            .from_writer(Vec::new());
        writer.serialize((record, label, place))?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

fn lock(path: &Path) -> Result<File, Diagnostic> {
    let fail = |cause: &dyn std::fmt::Display| Diagnostic::io("write", path, cause);
    if std::fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Err(fail(
            &"results go into a plain file, from which a run can resume",
        ));
    }
    let file = std::fs::create_dir_all(files::folder_of(path))
        .and_then(|()| File::options().append(true).create(true).open(path));
    let file = file.map_err(|cause| fail(&cause))?;
    // Some network file systems have no locks, which is no reason to refuse.
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(fail(&"another run is writing to it")),
        _ => Ok(file),
    }
}
