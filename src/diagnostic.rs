//! What is wrong with some input, as a value. The text on a terminal and the JSON are views of it.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// How much of a very long line is shown on each side of the fault.
const EXCERPT_BYTES: usize = 120;

/// The kinds of fault, for a program to tell apart. In JSON they are in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A file or folder could not be read or written.
    Io,
    /// The text is not in the format at all, as with an unclosed bracket.
    Syntax,
    /// A name that nothing declares.
    UnknownName,
    /// The text can be read, but what it says is wrong.
    Invalid,
    /// A legal feature that pacplan, or the chosen planner, lacks.
    Unsupported,
    /// Input that is past a stated limit.
    Limit,
    /// An output would take the place of a file that is the user's.
    WouldReplace,
    /// A warning: the input was accepted, but may not say what was meant.
    Suspicious,
}

/// A stretch of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Offsets into the decoded text.
    pub bytes: Range<usize>,
    /// The line of its start, from 1.
    pub line: usize,
    /// The column of its start, in characters from 1.
    pub column: usize,
    /// The part of that line which is shown.
    excerpt: String,
    /// The part of the excerpt which is underlined.
    mark: Range<usize>,
}

impl Span {
    /// The place of some bytes in a text. Offsets past the end, or inside a character, are moved back.
    pub fn new(text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let end = text.floor_char_boundary(bytes.end).max(start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |length| start + length);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_BYTES).max(line_start));
        let to = text.floor_char_boundary((start + EXCERPT_BYTES).min(line_end));
        Self {
            bytes: start..end,
            line: text[..line_start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: text[from..to].to_string(),
            mark: start - from..end.min(to) - from,
        }
    }

    fn underlined(&self, label: Option<&str>) -> String {
        let mark = AnnotationKind::Primary.span(self.mark.clone()).label(label);
        let snippet = Snippet::source(&self.excerpt)
            .line_start(self.line)
            .annotation(mark);
        let group = Group::with_level(Level::ERROR).element(snippet);
        Renderer::plain()
            .term_width(4 * EXCERPT_BYTES)
            .render(&[group])
    }
}

/// An error or a warning about input: its kind, its cause, and its place where it has one.
///
/// It serialises as an object with `kind`, `message`, `file`, `line`, `column` and `hint`.
// Boxed, so that a `Result` in a reader's inner loop stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    kind: Kind,
    message: String,
    file: Option<String>,
    span: Option<Span>,
    hint: Option<String>,
}

impl Diagnostic {
    /// A fault with no place in a file.
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self(Box::new(Parts {
            kind,
            message: message.to_string(),
            file: None,
            span: None,
            hint: None,
        }))
    }

    /// A fault of the kind [`Kind::Invalid`], with no place in a file.
    pub fn invalid(message: impl Display) -> Self {
        Self::new(Kind::Invalid, message)
    }

    /// A file or folder that could not be read, written or the like.
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        let path = path.display();
        Self::new(Kind::Io, format!("cannot {verb} {path}: {cause}")).in_file(path)
    }

    /// A `name` that is none of the `known` ones. `what` says what it should have named.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let message = format!("unknown {what} `{name}` (known: {})", known.join(", "));
        let hint = did_you_mean(name, known).unwrap_or_default();
        Self::new(Kind::UnknownName, message).with_hint(hint)
    }

    /// The same fault under another kind.
    pub fn of_kind(mut self, kind: Kind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Adds a way out. An empty hint is none.
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(hint.to_string()).filter(|hint| !hint.is_empty());
        self
    }

    /// Says which file it is about. The text shows the name only with a span, so a message that has
    /// none names the file itself.
    pub fn in_file(mut self, file: impl Display) -> Self {
        self.0.file = Some(file.to_string());
        self
    }

    /// Says where in its file the fault is.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The cause, without the place or the hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file's path, or the label of a text that was made in memory.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The place in the file.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// A way out, such as the name that was probably meant.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.message())?;
        match (self.span(), self.hint()) {
            (Some(span), hint) => {
                let file = self.file().unwrap_or_default();
                let Span { line, column, .. } = span;
                let excerpt = span.underlined(hint);
                write!(formatter, "\n --> {file}:{line}:{column}\n{excerpt}")
            }
            (None, Some(hint)) => write!(formatter, "; {hint}"),
            (None, None) => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Diagnostic", 6)?;
        object.serialize_field("kind", <&str>::from(self.kind()))?;
        object.serialize_field("message", self.message())?;
        object.serialize_field("file", &self.file())?;
        object.serialize_field("line", &self.span().map(|span| span.line))?;
        object.serialize_field("column", &self.span().map(|span| span.column))?;
        object.serialize_field("hint", &self.hint())?;
        object.end()
    }
}

/// "did you mean `x`?", if one of the `known` names is close to `name`.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // Edit distance is quadratic, and nobody mistypes a name this long.
    const LONGEST_NAME: usize = 100;
    if name.len() >= LONGEST_NAME {
        return None;
    }
    let tolerance = (name.len() / 3).max(1);
    let (distance, best) = known
        .into_iter()
        .filter(|other| other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::osa_distance(name, other), other))
        .min()?;
    (distance <= tolerance).then(|| format!("did you mean `{best}`?"))
}

/// A number with its noun, as in "1 move" and "2 moves".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
