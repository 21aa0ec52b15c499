//! The columns of a result file.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::added::{Cell, Column};
use crate::diagnostic::Diagnostic;
use crate::experiment::label::Label;
use crate::experiment::record::Record;

pub(super) const FORMAT: &str = "pacplan-results";
/// Version 1 lacks the columns that are marked `serde(default)` in [`Record`] and [`Label`].
pub(super) const VERSION: u32 = 2;
/// The hint for a number that has lost digits.
pub(super) const ROUNDED: &str =
    "a spreadsheet rounds long numbers: use the original file, or import this column as text";

/// Where a row belongs. The format comes last, so that a row that was cut short cannot pass for whole.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Place {
    pub entrant: usize,
    pub entrants: usize,
    pub first_seed: u64,
    pub games: u64,
    pub version: u32,
    pub format: String,
}

pub(super) struct Row {
    pub record: Record,
    pub label: Label,
    pub place: Place,
    /// The cells that the user has added.
    pub added: Vec<(Column, Cell)>,
}

/// The names of the columns of a [`Record`], in order.
pub(super) static RECORD_COLUMNS: LazyLock<Vec<String>> = LazyLock::new(columns::<Record>);
pub(super) static LABEL_COLUMNS: LazyLock<Vec<String>> = LazyLock::new(columns::<Label>);
pub(super) static PLACE_COLUMNS: LazyLock<Vec<String>> = LazyLock::new(columns::<Place>);

fn columns<T: Default + Serialize>() -> Vec<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(T::default()).expect("a row is plain data");
    let text = crate::files::csv_text(writer);
    let header = text.lines().next().unwrap_or_default();
    header.split(',').map(String::from).collect()
}

pub(super) fn is_own_column(name: &str) -> bool {
    [&RECORD_COLUMNS, &LABEL_COLUMNS, &PLACE_COLUMNS]
        .iter()
        .any(|columns| columns.iter().any(|own| own == name))
}

/// The varied keys have columns of their own, which are made from the column `varied`.
pub(super) fn is_varied_key(label: &Label, name: &str) -> bool {
    label.varied_values().any(|(key, _)| key == name)
}

pub(super) fn not_a_row(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::invalid(format!("this is not a row of pacplan's results: {cause}"))
}

/// How a spreadsheet saved a CSV file. It is written back the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dialect {
    pub separator: u8,
    pub decimal_comma: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            separator: b',',
            decimal_comma: false,
        }
    }
}

/// The only columns with fractions.
pub(super) fn is_time_column(name: &str) -> bool {
    name.starts_with("plan_ms_")
}
