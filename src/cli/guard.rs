//! The guard over every output: a command replaces only a file of that output's own kind, and never
//! one of its inputs.
//!
//! A flag that names an output file has the type [`Output`] and a [`Content`] as its value parser.
//! [`check`] then finds it before the command starts. Mazes and folders of PDDL do not show who wrote
//! them, and go through [`pacplan::files::Generated`].

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::builder::{PathBufValueParser, TypedValueParser};
use pacplan::diagnostic::Diagnostic;
use pacplan::files::{self, Source, would_replace};
use pacplan::view;

use super::marks;

/// Every kind of file but a plan shows what it is within this much of its start.
const HEAD_BYTES: u64 = 16 << 10;

/// What an output holds.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Content {
    #[strum(to_string = "a plan")]
    Plan,
    #[strum(to_string = "a replay")]
    Replay,
    #[strum(to_string = "a trace")]
    Trace,
    #[strum(to_string = "a file of weights")]
    Weights,
    #[strum(to_string = "a CSV file of results")]
    ResultsCsv,
    #[strum(to_string = "a JSON Lines file of results")]
    ResultsJsonl,
    #[strum(to_string = "a file of marks")]
    Marks,
    #[strum(to_string = "a report")]
    Report,
    #[strum(to_string = "a picture of routes")]
    RoutesSvg,
    #[strum(to_string = "a GIF of a game")]
    Gif,
}

impl Content {
    /// The value parser of a flag that names such a file.
    pub fn output(self) -> impl TypedValueParser<Value = Output> {
        PathBufValueParser::new().map(move |path| Output {
            path,
            content: self,
        })
    }

    fn is_in(self, path: &Path) -> io::Result<bool> {
        let length = if self == Self::Plan {
            files::MAX_FILE_BYTES
        } else {
            HEAD_BYTES
        };
        let mut bytes = Vec::new();
        File::open(path)?.take(length).read_to_end(&mut bytes)?;
        let text = Source::decode("", &bytes).text;
        let text = text.trim_start();
        let first_line = text.lines().next().unwrap_or_default().to_lowercase();
        let is_json = text.starts_with('{');
        let has_format = |name: &str| is_json && text.contains(&format!("\"pacplan-{name}\""));
        Ok(match self {
            _ if bytes.is_empty() => true,
            Self::Plan => is_written_plan(text),
            Self::Replay => has_format("replay"),
            Self::Trace => has_format("trace"),
            Self::Weights => has_format("perceptron"),
            // The reader of results refuses whatever it could not write back.
            Self::ResultsCsv => !is_json && first_line.contains("ghost_points"),
            Self::ResultsJsonl => is_json && first_line.contains("\"ghost_points\""),
            Self::Marks => marks::is_header(&first_line),
            Self::Report => text.contains("<title>pacplan comparison</title>"),
            Self::RoutesSvg => text.starts_with("<svg") && text.contains(view::ROUTES_TITLE),
            Self::Gif => view::is_replay_gif(&bytes),
        })
    }
}

/// Steps and then their cost. A plan that somebody typed or annotated is theirs.
fn is_written_plan(text: &str) -> bool {
    let mut lines = text.trim_end().lines();
    let has_cost = lines
        .next_back()
        .is_some_and(|last| last.starts_with("; cost = "));
    has_cost && lines.all(|line| line.matches('(').count() == 1 && !line.contains(';'))
}

/// The path of a file that a command will write.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    content: Content,
}

impl Deref for Output {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl AsRef<Path> for Output {
    fn as_ref(&self) -> &Path {
        self
    }
}

/// Fails if an output of the command cannot be written, or would replace something else.
pub fn check(matches: &ArgMatches, force: bool) -> Result<(), Diagnostic> {
    if let Some((_, subcommand)) = matches.subcommand() {
        return check(subcommand, force);
    }
    let inputs: Vec<&PathBuf> = values(matches).collect();
    let outputs: Vec<&Output> = values(matches).collect();
    for (index, output) in outputs.iter().enumerate() {
        // A device or a pipe holds nothing to lose.
        if files::is_stream(output) {
            continue;
        }
        files::check_writable(output)?;
        if outputs[..index]
            .iter()
            .any(|other| is_same_file(output, other))
        {
            let message = format!("{} is named for two outputs", output.display());
            return Err(Diagnostic::invalid(message).in_file(output.display()));
        }
        if force || !output.exists() {
            continue;
        }
        if inputs.iter().any(|input| is_same_file(output, input)) {
            return Err(input_would_be_replaced(output));
        }
        let cannot_read = |cause| Diagnostic::io("read", output, cause);
        if !output.content.is_in(output).map_err(cannot_read)? {
            let why = format!("is not {} that pacplan wrote", output.content);
            return Err(would_replace(output, &why));
        }
    }
    Ok(())
}

pub fn input_would_be_replaced(path: &Path) -> Diagnostic {
    would_replace(path, "is an input of this command")
}

/// The values of one type among all the arguments.
fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> impl Iterator<Item = &T> {
    matches
        .ids()
        .filter_map(|id| matches.try_get_many(id.as_str()).ok().flatten())
        .flatten()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // A file that is not there yet is known by its folder and its name.
    let identity = |path: &Path| {
        let unwritten = || {
            Some(
                files::folder_of(path)
                    .canonicalize()
                    .ok()?
                    .join(path.file_name()?),
            )
        };
        path.canonicalize().ok().or_else(unwritten)
    };
    identity(one).is_some_and(|one| Some(one) == identity(other))
}
