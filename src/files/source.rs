//! A named text: reading and decoding it, and pointing at a place in it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Kind, Span};

/// No file that we read whole may be larger than this.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// A text with the name that errors call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file's path, or a label for a text made in memory.
    pub name: String,
    /// The decoded text.
    pub text: String,
}

impl Source {
    /// A text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self::new(name, encoding_rs::UTF_8.decode(bytes).0)
    }

    /// Reads and decodes a file of at most [`MAX_FILE_BYTES`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let path = path.as_ref();
        match read_capped(path) {
            Ok(Some(bytes)) => Ok(Self::decode(path.display().to_string(), &bytes)),
            Ok(None) => {
                let cause = format!("it is over the limit of {} MB", MAX_FILE_BYTES >> 20);
                Err(Diagnostic::io("read", path, cause).of_kind(Kind::Limit))
            }
            Err(cause) => Err(Diagnostic::io("read", path, cause)),
        }
    }

    /// A fault of the kind [`Kind::Invalid`] at a range of bytes. The `hint` may be empty.
    pub fn error(
        &self,
        bytes: Range<usize>,
        message: impl Display,
        hint: impl Display,
    ) -> Diagnostic {
        Diagnostic::invalid(message)
            .in_file(&self.name)
            .at(Span::new(&self.text, bytes))
            .with_hint(hint)
    }

    /// An error at a line and a column in bytes, both counted from 1.
    pub fn error_at_line(&self, line: usize, column: usize, message: impl Display) -> Diagnostic {
        let before: usize = self
            .text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let start = before + column.saturating_sub(1);
        self.error(start..start + 1, message, "")
    }

    /// An error at the first use of a `key` in JSON or TOML.
    pub(crate) fn error_at_key(&self, key: &str, message: impl Display) -> Diagnostic {
        let start = self
            .text
            .find(&format!("\"{key}\""))
            .map(|quote| quote + 1)
            .or_else(|| self.text.find(key));
        self.error(
            start.map_or(0..0, |start| start..start + key.len()),
            message,
            "",
        )
    }

    /// Reads the text as TOML.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let locate =
            |error: toml::de::Error| self.error(error.span().unwrap_or(0..0), error.message(), "");
        let document = toml::Deserializer::parse(&self.text)
            .map_err(|error| locate(error).of_kind(Kind::Syntax))?;
        T::deserialize(document).map_err(locate)
    }

    /// Reads the text as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        serde_json::from_str(&self.text).map_err(|error| {
            let kind = if error.is_data() {
                Kind::Invalid
            } else {
                Kind::Syntax
            };
            // The diagnostic shows the place itself.
            let place = format!(" at line {} column {}", error.line(), error.column());
            let message = error.to_string().replace(&place, "");
            self.error_at_line(error.line(), error.column(), message)
                .of_kind(kind)
        })
    }
}

/// Whether a name that is not a shipped one was meant as a path, and not mistyped.
pub(crate) fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\']) || Path::new(name).exists()
}

/// Returns `None` if the file is too large.
fn read_capped(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES {
        return Ok(None);
    }
    // A pipe has no size, so the read is capped too.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::did_you_mean;

    #[test]
    fn an_error_shows_its_line_and_column() {
        let source = Source::new("maze.pddl", "(é\r\n  (lnk ?a)\r\n)");
        let error = source.error(
            8..11,
            "unknown predicate `lnk`",
            did_you_mean("lnk", ["at", "link"]).unwrap(),
        );
        let expected = "unknown predicate `lnk`\n --> maze.pddl:2:4\n  |\n2 |   (lnk ?a)\n  |    ^^^ did you mean `link`?";
        assert_eq!(error.to_string(), expected);
    }

    #[test]
    fn any_span_can_be_shown() {
        let source = Source::new("file", "é\t\r\n\n日本\u{0}");
        for start in 0..20 {
            for end in 0..20 {
                assert!(
                    source
                        .error(start..end, "fault", "")
                        .to_string()
                        .contains(" --> file:")
                );
            }
        }
    }

    #[test]
    fn a_byte_order_mark_changes_nothing() {
        let utf16: Vec<u8> = "\u{feff}é%"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(Source::decode("a", &utf16).text, "é%");
        assert_eq!(Source::decode("a", "\u{feff}é%".as_bytes()).text, "é%");
    }
}
