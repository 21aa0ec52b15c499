//! A result file that a run resumes from and adds to. Writing it again loses nothing that it held.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::added::AddedColumns;
use super::read::read_rows;
use super::row::{Dialect, Row};
use super::write::RowWriter;
use super::{Merged, Results};
use crate::diagnostic::{Diagnostic, Kind};
use crate::experiment::record::Record;
use crate::files;

/// The two forms of a result file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A header, and a line of cells for each game.
    Csv,
    /// A JSON object on a line for each game.
    JsonLines,
}

/// A result file that is open for rows, and locked against other runs.
pub struct ResultsFile {
    path: PathBuf,
    /// `None` only after a rewrite has failed.
    file: Option<File>,
    writer: RowWriter,
}

impl ResultsFile {
    /// Opens or makes a file. Nothing is written before [`Self::rewrite`], which replaces whatever
    /// [`Self::resume`] or [`Self::keep_in`] has not read.
    pub fn open(path: &Path, layout: Layout) -> Result<Self, Diagnostic> {
        Ok(Self {
            path: path.into(),
            file: Some(lock(path)?),
            writer: RowWriter::new((layout == Layout::Csv).then(Dialect::default)),
        })
    }

    /// Adds the file's games to `results`. A game of another agent, or of a seed that is not wanted, is an
    /// error, and then nothing is added.
    pub fn resume(
        &mut self,
        results: &mut Results,
        is_wanted: impl Fn(u64) -> bool,
    ) -> Result<(), Diagnostic> {
        let mut games = vec![Vec::new(); results.sets.len()];
        self.read(results, |entrant, record| {
            if !is_wanted(record.seed) {
                return Err(format!("seed {} is not one of this run's", record.seed));
            }
            games[entrant].push(record);
            Ok(())
        })?;
        for ((_, records), games) in results.sets.iter_mut().zip(games) {
            if records.is_empty() {
                *records = games;
            } else {
                records.extend(games);
            }
        }
        results.sort();
        Ok(())
    }

    /// Fails unless each of the file's games is one of `results`, so that none would be lost.
    pub fn keep_in(&mut self, results: &Results) -> Result<(), Diagnostic> {
        self.read(results, |entrant, record| {
            match results.game(entrant, record.seed) {
                Some(known) if known.score == record.score => Ok(()),
                _ => Err(format!(
                    "its game of seed {} is not among the merged ones",
                    record.seed
                )),
            }
        })
    }

    /// Takes over the columns that the user added to the merged files.
    pub fn add_columns_of(&mut self, merged: &Merged) {
        self.writer.added.add_all(&merged.added);
    }

    /// Gives each game to `take` with its entrant's index, and remembers what else the file holds.
    fn read(
        &mut self,
        results: &Results,
        mut take: impl FnMut(usize, Record) -> Result<(), String>,
    ) -> Result<(), Diagnostic> {
        let mut added = AddedColumns::default();
        let mut names_in_file = HashMap::new();
        let dialect = read_rows(&self.path, |row| {
            let Row {
                record,
                label,
                added: cells,
                ..
            } = row;
            let Some(entrant) = results.entrant(&label) else {
                let namesake = results
                    .sets
                    .iter()
                    .find(|(known, _)| known.name == label.name);
                return Err(other_results(match namesake {
                    Some((known, _)) => known.difference_from(&label),
                    None => format!("no agent here plays as `{}` did", label.name),
                }));
            };
            // Otherwise the games of two equal entrants would become those of one.
            let first_name = names_in_file
                .entry(entrant)
                .or_insert_with(|| label.name.clone());
            if *first_name != label.name {
                let names = format!("`{first_name}` and `{}`", label.name);
                return Err(other_results(format!("only one of {names} plays here")));
            }
            added.add((entrant, record.seed), cells);
            take(entrant, record).map_err(other_results)
        })?;
        self.writer.added = added;
        self.writer.dialect = self.writer.dialect.and(Some(dialect));
        Ok(())
    }

    /// Replaces the file's contents, in one step, with all of `results` in order.
    pub fn rewrite(&mut self, results: &Results) -> Result<(), Diagnostic> {
        files::write_with(&self.path, |out| {
            self.writer.write_all(results, out)?;
            // Windows does not replace a file that is open.
            self.file.take_if(|_| cfg!(windows));
            Ok(())
        })?;
        self.file = Some(lock(&self.path)?);
        Ok(())
    }

    /// Adds a game of the entrant at an index of the results last given to [`Self::rewrite`].
    pub fn append(&mut self, entrant: usize, record: &Record) -> Result<(), Diagnostic> {
        let closed = || Diagnostic::io("write", &self.path, "an earlier write has failed");
        let file = self.file.as_mut().ok_or_else(closed)?;
        let length = file.metadata().map(|metadata| metadata.len());
        let mut row = Vec::new();
        let written = self
            .writer
            .write_row(entrant, record, &mut row)
            .and_then(|()| file.write_all(&row));
        if written.is_err() {
            // Leave no half row behind; if even this fails, the reader drops it.
            let _ = length.and_then(|length| file.set_len(length));
        }
        written.map_err(|cause| Diagnostic::io("write", &self.path, cause))
    }
}

fn other_results(why: String) -> Diagnostic {
    let message = format!("this file holds other results, and is left as it is: {why}");
    Diagnostic::new(Kind::WouldReplace, message).with_hint("choose another name")
}

fn lock(path: &Path) -> Result<File, Diagnostic> {
    let fail = |cause: &dyn Display| Diagnostic::io("write", path, cause);
    if files::is_stream(path) {
        return Err(fail(
            &"results go into a plain file, from which a run can resume",
        ));
    }
    fs::create_dir_all(files::folder_of(path)).map_err(|cause| fail(&cause))?;
    let file = open_alone(path, File::options().append(true).create(true));
    file.map_err(|cause| fail(&cause))?
        .ok_or_else(|| fail(&"another run is writing to it"))
}

/// `None` if another process has the file. Others can still read it.
#[cfg(not(windows))]
fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some network file systems have no locks, which is no reason to refuse.
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock on Windows would keep readers out too, so the file is shared with readers alone.
#[cfg(windows)]
fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
