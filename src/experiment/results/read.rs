//! Reads a result file row by row, as pacplan wrote it or as a spreadsheet saved it again.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::added::{Cell, Column};
use super::row::{
    Dialect, FORMAT, Place, ROUNDED, Row, VERSION, is_own_column, is_varied_key, not_a_row,
};
use super::table::{CellFault, Table};
use crate::diagnostic::{Diagnostic, Kind, Span};
use crate::experiment::label::Label;
use crate::experiment::record::Record;

/// A spreadsheet keeps this many digits of a number.
const SPREADSHEET_DIGITS: u32 = 15;
/// Put after the file's last byte, it shows whether the last row has its line end.
const END_MARK: char = '\0';
const LONGEST_LINE: u64 = 16 << 20;

/// Gives each row to `take`, whose error is shown at that row.
///
/// A kill or a full disk can cut the last row short. Its game is simply not there.
pub(super) fn read_rows(
    path: &Path,
    take: impl FnMut(Row) -> Result<(), Diagnostic>,
) -> Result<Dialect, Diagnostic> {
    let mut reader = Reader {
        path,
        take,
        round_seeds: HashSet::new(),
    };
    let file = File::open(path).map_err(|cause| reader.unreadable(cause))?;
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(file);
    let mut input = BufReader::new(decoded);
    let mut first_lines = String::new();
    while first_lines.trim().is_empty() {
        if reader.read_line(&mut input, &mut first_lines)? == 0 {
            return Ok(Dialect::default());
        }
    }
    let whole = first_lines.as_bytes().chain(input);
    if first_lines.trim_start().starts_with('{') {
        reader.json_lines(whole)?;
        return Ok(Dialect::default());
    }
    let separator = first_lines.bytes().find(|byte| b",;\t".contains(byte));
    reader.csv(whole, separator.unwrap_or(b','))
}

struct Reader<'a, F> {
    path: &'a Path,
    take: F,
    /// The games so far whose seeds could have been rounded.
    round_seeds: HashSet<(usize, u64)>,
}

impl<F: FnMut(Row) -> Result<(), Diagnostic>> Reader<'_, F> {
    fn json_lines(&mut self, mut input: impl BufRead) -> Result<(), Diagnostic> {
        let mut text = String::new();
        for line in 1.. {
            text.clear();
            if self.read_line(&mut input, &mut text)? == 0 {
                break;
            }
            let row = match serde_json::from_str(&text) {
                Ok(object) => json_row(object),
                Err(_) if text.trim().is_empty() => continue,
                Err(error)
                    if error.is_eof() && !text.ends_with('\n') && text.starts_with("{\"seed\"") =>
                {
                    break;
                }
                Err(error) => Err(error),
            };
            let row = row.map_err(|error| {
                let start = fault_offset(&text).unwrap_or(0);
                self.at(not_a_row(error), line, &text, start..start + 1)
            })?;
            self.accept(row)
                .map_err(|fault| self.at(fault, line, &text, 0..1))?;
        }
        Ok(())
    }

    fn csv(&mut self, input: impl Read, separator: u8) -> Result<Dialect, Diagnostic> {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(input.chain(&[END_MARK as u8][..]))
            .into_records();
        let mut table: Option<Table> = None;
        while let Some(cells) = rows
            .next()
            .transpose()
            .map_err(|cause| self.unreadable(cause))?
        {
            let line = cells
                .position()
                .map_or(1, |position| position.line() as usize);
            let is_unended = cells.as_slice().ends_with(END_MARK);
            let cells: Vec<&str> = cells
                .iter()
                .map(|cell| cell.trim_end_matches(END_MARK))
                .collect();
            if cells.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let taken = match &mut table {
                None => Table::new(&cells, separator).map(|header| table = Some(header)),
                Some(table) if is_unended && table.is_cut_short(&cells) => break,
                Some(table) => table.row(&cells).and_then(|row| Ok(self.accept(row)?)),
            };
            taken.map_err(|CellFault { column, fault }| {
                let text = cells.join(&char::from(separator).to_string());
                let start: usize = cells[..column].iter().map(|cell| cell.len() + 1).sum();
                self.at(fault, line, &text, start..start + cells[column].len())
            })?;
        }
        Ok(table.map(|table| table.dialect).unwrap_or_default())
    }

    fn accept(&mut self, row: Row) -> Result<(), Diagnostic> {
        let place = &row.place;
        if place.format != FORMAT || !(1..=VERSION).contains(&place.version) {
            let cause = format!(
                "this pacplan reads {FORMAT} up to version {VERSION}, and the row has version {} of {}",
                place.version, place.format
            );
            return Err(Diagnostic::new(Kind::Unsupported, cause));
        }
        // Rounding shows where it makes two seeds one, or takes a seed out of the experiment.
        let seed = row.record.seed;
        let is_inside = seed
            .checked_sub(place.first_seed)
            .is_some_and(|index| index < place.games);
        if could_be_rounded(seed) && !(is_inside && self.round_seeds.insert((place.entrant, seed)))
        {
            let cause = format!("column `seed` has `{seed}`, which is not the seed of this game");
            return Err(Diagnostic::invalid(cause).with_hint(ROUNDED));
        }
        (self.take)(row)
    }

    fn read_line(&self, input: impl BufRead, text: &mut String) -> Result<usize, Diagnostic> {
        match input.take(LONGEST_LINE).read_line(text) {
            Ok(length) if length as u64 == LONGEST_LINE => {
                let cause = format!("a line is over the limit of {} MB", LONGEST_LINE >> 20);
                Err(self
                    .unreadable(io::Error::other(cause))
                    .of_kind(Kind::Limit))
            }
            read => read.map_err(|cause| self.unreadable(cause)),
        }
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::io("read", self.path, cause)
    }

    fn at(
        &self,
        fault: Diagnostic,
        line: usize,
        text: &str,
        bytes: std::ops::Range<usize>,
    ) -> Diagnostic {
        let mut span = Span::new(text, bytes);
        span.line += line - 1;
        fault.in_file(self.path.display()).at(span)
    }
}

fn could_be_rounded(seed: u64) -> bool {
    let digits = seed.checked_ilog10().unwrap_or(0) + 1;
    digits > SPREADSHEET_DIGITS && seed.is_multiple_of(10_u64.pow(digits - SPREADSHEET_DIGITS))
}

/// Where a line of JSON is wrong as a row. Only an error in text has a place, so it is read again.
fn fault_offset(line: &str) -> Option<usize> {
    let error = (serde_json::from_str::<Label>(line).err())
        .or_else(|| serde_json::from_str::<Record>(line).err())
        .or_else(|| serde_json::from_str::<Place>(line).err())?;
    error.column().checked_sub(1)
}

fn json_row(object: Map<String, Value>) -> serde_json::Result<Row> {
    let label = Label::deserialize(&object)?;
    let added = object
        .iter()
        .filter(|(name, _)| !is_own_column(name) && !is_varied_key(&label, name))
        .map(|(name, value)| (Column::from_json(name), Cell::Json(value.clone())))
        .collect();
    Ok(Row {
        record: Deserialize::deserialize(&object)?,
        place: Deserialize::deserialize(&object)?,
        label,
        added,
    })
}
