//! Printing that survives a closed pipe or a full disk, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Failure;

/// A result, on stdout, with a newline after it.
pub fn print(text: impl Display) -> Result<(), Failure> {
    Ok(io::stdout().write_all(format!("{text}\n").as_bytes())?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value).map_err(io::Error::from)?)
}

/// Progress or a warning, on stderr. Losing one is no reason to stop.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// A bar on stderr, which shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left {msg}")
        .expect("the template is sound");
    ProgressBar::new(length).with_style(style)
}

/// Words quoted for a shell.
pub fn shell_words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new()
        .allow_nul(true)
        .join(words)
        .unwrap_or_default()
}

/// A plain table whose first `text_columns` are aligned left and the others right.
pub fn table(
    header: &[&str],
    text_columns: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::ASCII_MARKDOWN)
        .set_header(header)
        .add_rows(rows);
    for column in table.column_iter_mut().skip(text_columns) {
        column.set_cell_alignment(comfy_table::CellAlignment::Right);
    }
    table.to_string()
}
