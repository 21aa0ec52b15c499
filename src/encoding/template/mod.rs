//! The problem template, its limits and its errors.

mod plain;
mod shortcuts;
mod tags;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior};

use super::scene::Scene;
use super::variables::{VARIABLES, Variables};
use crate::diagnostic::{Diagnostic, Kind, Span};
use crate::files::{MAX_FILE_BYTES, Source};

const NAME: &str = "problem";
/// The same template, with [`shortcuts`] around its plain loops.
const QUICK_NAME: &str = "quick problem";

// A template may be anybody's, so each run is bounded. The limits grow with the places of the grid.
/// Steps of work. A step also pays for 64 bytes, so this bounds the memory too.
const FUEL: u64 = 10_000_000;
const FUEL_PER_PLACE: u64 = 200;
/// The size of the problem.
const BYTES: u64 = 16 << 20;
const BYTES_PER_PLACE: u64 = 1 << 10;
/// Room for a problem of the usual size saves its regrowth.
const USUAL_BYTES: usize = 16 << 10;
/// The stack for the deepest recursion that the engine allows.
const STACK: usize = 1 << 20;
/// Freeing a nested value takes a stack as deep as the value. Only what is used becomes real memory.
const STACK_PER_FUEL: usize = 32;

#[derive(Debug)]
pub(super) struct Template {
    source: Arc<Source>,
    environment: Environment<'static>,
    /// It uses a `namespace`, the one way to wrap a value again on each round of a loop.
    can_nest_values: bool,
}

impl Template {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        let syntax = SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .keep_trailing_newline(true)
            .build();
        environment.set_syntax(syntax.map_err(|error| locate(source, &error))?);
        environment
            .add_template_owned(NAME, source.text.clone())
            .map_err(|error| locate(source, &error))?;

        // Checked now, so that a slip in a branch that is seldom taken does not wait for mid-game.
        let used = environment
            .get_template(NAME)
            .map_err(|error| locate(source, &error))?
            .undeclared_variables(false);
        let is_known = |name: &str| {
            VARIABLES.contains(&name) || environment.globals().any(|(global, _)| global == name)
        };
        if let Some(name) = used.iter().filter(|name| !is_known(name)).min() {
            let start = first_use(&source.text, name).unwrap_or(0);
            let unknown = Diagnostic::unknown("variable", name, VARIABLES.iter().copied());
            let span = Span::new(&source.text, start..start + name.len());
            return Err(unknown.in_file(&source.name).at(span));
        }
        if let Some(text) = shortcuts::install(&source.text, &mut environment) {
            // The shortcuts nest a little deeper. A template that is then too deep does without.
            let _ = environment.add_template_owned(QUICK_NAME, text);
        }
        Ok(Self {
            source: source.clone(),
            can_nest_values: used.contains("namespace"),
            environment,
        })
    }

    /// Writes the problem, within the limits for the scene's maze.
    pub fn render(&self, scene: &Arc<Scene>) -> Result<String, Diagnostic> {
        let limits = Limits::of(scene);
        let stack = if self.can_nest_values {
            STACK_PER_FUEL * limits.fuel as usize
        } else {
            STACK
        };
        stacker::maybe_grow(stack, stack, || {
            // Only the template as it was written gives a fault its place.
            self.run(QUICK_NAME, scene, limits)
                .or_else(|_| self.run(NAME, scene, limits))
                .map_err(|error| self.explain(&error, limits))
        })
    }

    fn run(&self, name: &str, scene: &Arc<Scene>, limits: Limits) -> Result<String, Error> {
        let mut environment = self.environment.clone();
        environment.set_fuel(Some(limits.fuel));
        let mut problem = CappedText {
            bytes: Vec::with_capacity(USUAL_BYTES),
            limit: limits.bytes,
        };
        let variables = Variables::new(scene.clone(), limits.fuel, limits.bytes);
        let template = environment.get_template(name)?;
        match template.render_captured_to(variables.root(), &mut problem) {
            Ok(_) => {}
            Err(error) if variables.is_spent() => {
                return Err(error.with_source(Error::from(ErrorKind::OutOfFuel)));
            }
            Err(error) => return Err(error),
        }
        Ok(String::from_utf8(problem.bytes).expect("a template writes text"))
    }

    fn explain(&self, error: &Error, limits: Limits) -> Diagnostic {
        let cause = if has_cause(error, ErrorKind::WriteFailure) {
            format!("the problem passes its limit of {} MB", limits.bytes >> 20)
        } else if has_cause(error, ErrorKind::OutOfFuel) {
            let limit = limits.fuel / 1_000_000;
            format!("the template passes its limit of {limit} million steps")
        } else {
            return locate(&self.source, error);
        };
        at(&self.source, error, cause)
            .with_hint("look for a loop or a macro that runs far more often than you meant")
            .of_kind(Kind::Limit)
    }
}

/// What one run may spend.
#[derive(Clone, Copy)]
struct Limits {
    fuel: u64,
    bytes: usize,
}

impl Limits {
    fn of(scene: &Scene) -> Self {
        let maze = scene.board().maze;
        let places = (maze.width() * maze.height()) as u64;
        Self {
            fuel: FUEL + FUEL_PER_PLACE * places,
            bytes: (BYTES + BYTES_PER_PLACE * places).min(MAX_FILE_BYTES) as usize,
        }
    }
}

/// A buffer that refuses to grow past a limit.
struct CappedText {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for CappedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether an error is of a `kind`, or comes of one that is.
fn has_cause(error: &Error, kind: ErrorKind) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    error.kind() == kind || cause.is_some_and(|cause| has_cause(cause, kind))
}

fn locate(source: &Source, error: &Error) -> Diagnostic {
    let cause = match error.detail() {
        Some(detail) => format!("{}: {detail}", error.kind()),
        None => error.kind().to_string(),
    };
    let kind = match error.kind() {
        ErrorKind::SyntaxError | ErrorKind::BadEscape => Kind::Syntax,
        ErrorKind::UndefinedError
        | ErrorKind::UnknownFilter
        | ErrorKind::UnknownTest
        | ErrorKind::UnknownFunction
        | ErrorKind::UnknownMethod => Kind::UnknownName,
        _ => Kind::Invalid,
    };
    at(source, error, cause).of_kind(kind)
}

/// A fault at the place of an `error`.
fn at(source: &Source, error: &Error, cause: String) -> Diagnostic {
    match error.range() {
        Some(span) => source.error(span, cause, ""),
        None => source.error_at_line(error.line().unwrap_or(1), 1, cause),
    }
}

/// Where `name` first stands as a whole word inside a tag.
fn first_use(text: &str, name: &str) -> Option<usize> {
    let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_' || symbol == '.';
    text.match_indices(name)
        .map(|(start, _)| start)
        .find(|&start| {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            let in_tag = before.rfind("{{").max(before.rfind("{%"))
                > before.rfind("}}").max(before.rfind("%}"));
            in_tag
                && !before.ends_with(is_word)
                && !after.starts_with(|symbol| symbol != '.' && is_word(symbol))
        })
}
