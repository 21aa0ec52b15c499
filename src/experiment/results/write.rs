//! Turns games into the lines of a result file.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Results;
use super::added::{AddedColumns, Cell};
use super::row::{
    Dialect, FORMAT, LABEL_COLUMNS, PLACE_COLUMNS, Place, RECORD_COLUMNS, VERSION, is_own_column,
    is_time_column,
};
use crate::experiment::label::Label;
use crate::experiment::record::Record;
use crate::files::as_spreadsheet_text;

/// Writes the rows of one experiment.
#[derive(Default)]
pub(super) struct RowWriter {
    /// `None` for JSON Lines.
    pub dialect: Option<Dialect>,
    pub added: AddedColumns,
    /// The names of the columns that follow a game's own.
    setting_names: Vec<String>,
    /// Each entrant's values for those.
    settings: Vec<Vec<Value>>,
}

impl RowWriter {
    pub fn new(dialect: Option<Dialect>) -> Self {
        Self {
            dialect,
            ..Self::default()
        }
    }

    /// Writes a whole file. Later rows are for the entrants of these `results`.
    pub fn write_all(&mut self, results: &Results, out: &mut dyn Write) -> io::Result<()> {
        self.take_settings(results);
        let sets = results.sets.iter().enumerate();
        let games = sets.flat_map(|(entrant, (_, records))| {
            records.iter().map(move |record| (entrant, record))
        });
        self.write(true, games, out)
    }

    pub fn write_row(
        &self,
        entrant: usize,
        record: &Record,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write(false, [(entrant, record)].into_iter(), out)
    }

    fn take_settings(&mut self, results: &Results) {
        let labels = || results.sets.iter().map(|(label, _)| label);
        let mut varied_keys: Vec<String> = Vec::new();
        for (key, _) in labels().flat_map(Label::varied_values) {
            if !is_own_column(key) && !varied_keys.iter().any(|known| known == key) {
                varied_keys.push(key.into());
            }
        }
        let settings = |(entrant, label): (usize, &Label)| {
            let place = Place {
                entrant,
                entrants: results.sets.len(),
                first_seed: results.seeds.start,
                games: results.seeds.end - results.seeds.start,
                version: VERSION,
                format: FORMAT.into(),
            };
            let varied = varied_keys.iter().map(|key| varied_value(label, key));
            let label_values = values(label, &LABEL_COLUMNS);
            label_values
                .chain(varied)
                .chain(values(&place, &PLACE_COLUMNS))
                .collect()
        };
        self.settings = labels().enumerate().map(settings).collect();
        self.setting_names = [&LABEL_COLUMNS[..], &varied_keys, &PLACE_COLUMNS].concat();
    }

    fn write<'a>(
        &self,
        with_header: bool,
        mut games: impl Iterator<Item = (usize, &'a Record)>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some(dialect) = self.dialect else {
            return games.try_for_each(|(entrant, record)| self.json_line(entrant, record, out));
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(dialect.separator)
            .from_writer(out);
        let own_names = || RECORD_COLUMNS.iter().chain(&self.setting_names);
        if with_header {
            let added = self.added.columns.iter().map(|column| &column.heading);
            writer.write_record(own_names().chain(added))?;
        }
        for (entrant, record) in games {
            let game: Vec<Value> = values(record, &RECORD_COLUMNS).collect();
            for (name, value) in own_names().zip(game.iter().chain(&self.settings[entrant])) {
                match value {
                    Value::Null => writer.write_field(""),
                    Value::String(text) => writer.write_field(as_spreadsheet_text(text)),
                    number if dialect.decimal_comma && is_time_column(name) => {
                        writer.write_field(number.to_string().replace('.', ","))
                    }
                    other => writer.write_field(other.to_string()),
                }?;
            }
            let added = self.added_cells(entrant, record);
            writer.write_record(added.map(|cell| cell.map(Cell::to_csv).unwrap_or_default()))?;
        }
        writer.flush()
    }

    fn json_line(&self, entrant: usize, record: &Record, out: &mut dyn Write) -> io::Result<()> {
        // The record's own object, left open for more.
        let mut line = serde_json::to_string(record)?;
        line.pop();
        for (name, value) in self.setting_names.iter().zip(&self.settings[entrant]) {
            line += &format!(",{}:{value}", json!(name));
        }
        for (column, cell) in self
            .added
            .columns
            .iter()
            .zip(self.added_cells(entrant, record))
        {
            if let Some(cell) = cell {
                line += &format!(",{}:{}", json!(column.key()), cell.to_json());
            }
        }
        writeln!(out, "{line}}}")
    }

    fn added_cells(&self, entrant: usize, record: &Record) -> impl Iterator<Item = Option<&Cell>> {
        let game = (entrant, record.seed);
        (0..self.added.columns.len()).map(move |column| self.added.cell(game, column))
    }
}

fn values<T: Serialize>(part: &T, columns: &[String]) -> impl Iterator<Item = Value> {
    let mut object = json!(part);
    columns.iter().map(move |name| object[name].take())
}

/// A number is written as one.
fn varied_value(label: &Label, key: &str) -> Value {
    match label.varied_values().find(|(known, _)| *known == key) {
        Some((_, text)) => text.parse().map_or_else(|_| text.into(), Value::Number),
        None => Value::Null,
    }
}
