//! Text files in and out.

mod digest;
mod format;
mod source;
mod spreadsheet;
mod writing;

pub(crate) use digest::digest;
pub(crate) use format::Format;
pub(crate) use source::looks_like_path;
pub use source::{MAX_FILE_BYTES, Source};
pub use spreadsheet::{as_spreadsheet_text, csv_text};
pub use writing::{check_writable, write, write_new};
pub(crate) use writing::{folder_of, write_with};
