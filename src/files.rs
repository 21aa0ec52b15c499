//! Text files in and out: decoding, errors that point at their place, and whole-or-nothing writes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// No file that we read may be larger than this.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// How much of a very long line an error shows on each side of the fault.
const EXCERPT_BYTES: usize = 120;

/// Bad input. The message names the file and the cause, and shows the place where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error with no place in a file, such as an unknown name.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// A file or folder that could not be read, written or the like.
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// A `name` that is none of the `known` ones of its `kind`.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let hint = did_you_mean(name, known.iter().copied()).map(|hint| format!("; {hint}"));
        Self(format!(
            "unknown {kind} `{name}` (known: {}){}",
            known.join(", "),
            hint.unwrap_or_default()
        ))
    }
}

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
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let bytes = read_capped(path).map_err(|cause| InputError::io("read", path, cause))?;
        Ok(Self::decode(path.display().to_string(), &bytes))
    }

    /// An error at a range of bytes. The `label`, which may be empty, stands under the excerpt.
    pub fn error(
        &self,
        span: Range<usize>,
        message: impl Display,
        label: impl Display,
    ) -> InputError {
        InputError(self.locate(span, message, label))
    }

    /// A message followed by the file, line, column and excerpt of a range of bytes.
    pub fn locate(&self, span: Range<usize>, message: impl Display, label: impl Display) -> String {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |length| start + length);
        let line = text[..line_start].matches('\n').count() + 1;
        let column = text[line_start..start].chars().count() + 1;

        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_BYTES).max(line_start));
        let to = text.floor_char_boundary((start + EXCERPT_BYTES).min(line_end));
        let end = text.floor_char_boundary(span.end.clamp(start, to));
        let label = label.to_string();
        let mark = AnnotationKind::Primary.span(start - from..end - from);
        let excerpt = Snippet::source(&text[from..to])
            .line_start(line)
            .annotation(mark.label((!label.is_empty()).then_some(&label)));
        let group = annotate_snippets::Group::with_level(Level::ERROR).element(excerpt);
        let excerpt = Renderer::plain()
            .term_width(4 * EXCERPT_BYTES)
            .render(&[group]);
        format!("{message}\n --> {}:{line}:{column}\n{excerpt}", self.name)
    }

    /// An error at a line and a column in bytes, both counted from 1.
    pub fn error_at_line(&self, line: usize, column: usize, message: impl Display) -> InputError {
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
    pub(crate) fn error_at_key(&self, key: &str, message: impl Display) -> InputError {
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
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or(0..0), error.message(), ""))
    }

    /// Reads the text as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        serde_json::from_str(&self.text)
            .map_err(|error| self.error_at_line(error.line(), error.column(), error))
    }
}

/// A kind of JSON file that users keep. Each such file says what it is, and in which version.
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Labelled<T> {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl Format {
    pub fn labelled<T: Serialize>(&self, body: T) -> impl Serialize {
        Labelled {
            format: self.name.to_string(),
            version: self.version,
            body,
        }
    }

    pub fn write(&self, body: &impl Serialize) -> String {
        serde_json::to_string_pretty(&self.labelled(body)).expect("stored values are plain data")
            + "\n"
    }

    pub fn read<T: DeserializeOwned>(&self, source: &Source) -> Result<T, InputError> {
        let Labelled {
            format,
            version,
            body: (),
        } = source.json()?;
        if format != self.name {
            let found = if format.is_empty() {
                "it has no `format`".to_string()
            } else {
                format!("it is a {format} file")
            };
            return Err(source.error_at_key(
                "format",
                format!("expected a {} file, but {found}", self.name),
            ));
        }
        if version != self.version {
            let cause = format!(
                "this pacplan reads version {} of {format}, and the file has version {version}",
                self.version
            );
            return Err(source.error_at_key("version", cause));
        }
        source.json()
    }
}

/// Whether a name that is not a shipped one was meant as a path, and not mistyped.
pub(crate) fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\']) || Path::new(name).exists()
}

fn read_capped(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::other(format!(
            "it is over the limit of {} MB",
            MAX_FILE_BYTES >> 20
        ))
    };
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no size, so the read is capped too.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), InputError> {
    write_with(path.as_ref(), |out| out.write_all(contents.as_ref()))
}

/// As [`write()`], with contents that are made as they are written.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), InputError> {
    replace(path, fill).map_err(|cause| InputError::io("write", path, cause))
}

/// Writes named texts into a folder. If any would replace a file that says something else, none is written.
pub fn write_new(
    folder: &Path,
    files: &[(impl AsRef<Path>, impl AsRef<str>)],
) -> Result<(), InputError> {
    for (name, text) in files {
        let path = folder.join(name);
        if path.exists() && Source::read(&path)?.text != text.as_ref() {
            return Err(InputError::io(
                "write",
                &path,
                "it exists already; remove it or choose another folder",
            ));
        }
    }
    files
        .iter()
        .try_for_each(|(name, text)| write(folder.join(name), text.as_ref()))
}

/// Fails now if [`write()`] would fail for want of a folder or a permission, before long work is lost to that.
pub fn check_writable(path: &Path) -> Result<(), InputError> {
    let probe = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => Ok(()),
        _ => fs::create_dir_all(folder_of(path))
            .and_then(|()| tempfile::tempfile_in(folder_of(path)))
            .map(drop),
    };
    probe.map_err(|cause| InputError::io("write", path, cause))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    fs::create_dir_all(folder_of(&path))?;
    // `create_new` gives the usual permissions, where tempfile's own would be private.
    let mut draft = BufWriter::new(
        tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?,
    );
    fill(&mut draft)?;
    draft.into_inner()?.persist(&path)?;
    Ok(())
}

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
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

/// A short name for some texts, which is the same in every release (FNV-1a). It begins with a letter,
/// so that no spreadsheet takes it for a number.
pub(crate) fn digest(texts: impl IntoIterator<Item = String>) -> String {
    // No text holds the byte that separates them.
    let bytes = texts
        .into_iter()
        .flat_map(|text| text.into_bytes().into_iter().chain([0xff]));
    format!(
        "h{:016x}",
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash
            ^ u64::from(byte))
        .wrapping_mul(0x100_0000_01b3))
    )
}

/// "did you mean `x`?", if one of the `known` names is close to `name`.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let tolerance = (name.len() / 3).max(1);
    // Edit distance is quadratic, and nobody mistypes a name this long.
    let candidates = known
        .into_iter()
        .filter(|other| name.len() < 100 && other.len().abs_diff(name.len()) <= tolerance);
    let (distance, best) = candidates
        .map(|other| (strsim::osa_distance(name, other), other))
        .min()?;
    (distance <= tolerance).then(|| format!("did you mean `{best}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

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
                        .locate(start..end, "fault", "")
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
