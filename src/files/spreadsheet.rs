//! Text that is bound for a spreadsheet.

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
/// One that begins with an apostrophe gets another, so that a reader can always take one off.
pub fn as_spreadsheet_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) {
        format!("'{text}")
    } else {
        text.to_string()
    }
}

/// What a CSV writer has gathered in memory.
pub fn csv_text(writer: csv::Writer<Vec<u8>>) -> String {
    String::from_utf8_lossy_owned(writer.into_inner().expect("memory takes any write"))
}
