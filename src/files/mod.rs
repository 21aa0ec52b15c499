//! Text files in and out.

mod digest;
mod format;
mod generated;
mod source;
mod spreadsheet;
mod writing;

pub(crate) use digest::digest;
pub(crate) use format::Format;
pub use generated::Generated;
pub(crate) use source::looks_like_path;
pub use source::{MAX_FILE_BYTES, Source};
pub use spreadsheet::{as_spreadsheet_text, csv_text};
pub(crate) use writing::write_with;
pub use writing::{check_writable, folder_of, is_stream, would_replace, write, write_new};
