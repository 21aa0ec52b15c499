//! Columns that the user has added to a result file. They are kept whenever the file is written again.

use std::collections::HashMap;

use serde_json::Value;

use crate::files::as_spreadsheet_text;

/// A heading, and how many columns before it have the same one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    pub name: String,
    /// The name as a CSV file has it.
    pub heading: String,
    repeat: usize,
}

impl Column {
    /// A heading goes back as it was.
    pub fn from_csv(heading: &str, repeat: usize) -> Self {
        Self {
            name: heading.into(),
            heading: heading.into(),
            repeat,
        }
    }

    /// A key must not become a formula.
    pub fn from_json(key: &str) -> Self {
        Self {
            name: key.into(),
            heading: as_spreadsheet_text(key),
            repeat: 0,
        }
    }

    /// A JSON object has each key once.
    pub fn key(&self) -> String {
        match self.repeat {
            0 => self.name.clone(),
            repeat => format!("{}.{repeat}", self.name),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Csv(String),
    Json(Value),
}

impl Cell {
    /// What was in a CSV file goes back as it was, a formula too.
    pub fn to_csv(&self) -> String {
        match self {
            Self::Csv(text) => text.clone(),
            Self::Json(Value::Null) => String::new(),
            Self::Json(Value::String(text)) => as_spreadsheet_text(text),
            Self::Json(other) => other.to_string(),
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Csv(text) => text.as_str().into(),
            Self::Json(value) => value.clone(),
        }
    }
}

/// An entrant's index and a seed.
pub(super) type GameKey = (usize, u64);

#[derive(Clone, Debug, Default)]
pub(super) struct AddedColumns {
    pub columns: Vec<Column>,
    /// By the index of their column.
    cells: HashMap<GameKey, Vec<(usize, Cell)>>,
}

impl AddedColumns {
    /// A cell that the game has already stays as it is.
    pub fn add(&mut self, game: GameKey, cells: impl IntoIterator<Item = (Column, Cell)>) {
        for (column, cell) in cells {
            let index = self.index(&column);
            let is_blank = matches!(&cell, Cell::Csv(text) if text.is_empty());
            if !is_blank && self.cell(game, index).is_none() {
                self.cells.entry(game).or_default().push((index, cell));
            }
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for column in &other.columns {
            self.index(column);
        }
        for (&game, cells) in &other.cells {
            let named =
                |(index, cell): &(usize, Cell)| (other.columns[*index].clone(), cell.clone());
            self.add(game, cells.iter().map(named));
        }
    }

    pub fn cell(&self, game: GameKey, column: usize) -> Option<&Cell> {
        let cells = self.cells.get(&game)?;
        cells
            .iter()
            .find(|(index, _)| *index == column)
            .map(|(_, cell)| cell)
    }

    fn index(&mut self, column: &Column) -> usize {
        let known = self.columns.iter().position(|known| known == column);
        known.unwrap_or_else(|| {
            self.columns.push(column.clone());
            self.columns.len() - 1
        })
    }
}
