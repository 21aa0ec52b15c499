//! Printing that survives a closed pipe or a full disk, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::{Failure, progress};

static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

/// A result, on stdout, with a newline after it. A reader that has left, as `head` does, is no failure:
/// the command still writes its files, and its exit code is still its answer.
pub fn print(text: impl Display) -> Result<(), Failure> {
    HAS_PRINTED.store(true, Ordering::Relaxed);
    let line = format!("{text}\n");
    match progress::suspend(|| io::stdout().write_all(line.as_bytes())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value).map_err(io::Error::from)?)
}

/// A failure as JSON. Stdout holds one value, so a report that has been printed stands for it.
pub fn print_json_failure(failure: &Failure) {
    if !HAS_PRINTED.load(Ordering::Relaxed) {
        // The exit code and stderr still tell.
        let _ = print_json(&failure.to_json());
    }
}

/// Progress or a warning, on stderr. Losing one is no reason to stop.
pub fn note(text: impl Display) {
    let line = format!("{text}\n");
    let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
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
