//! The problem template, and its errors.

use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};

use super::scene::Scene;
use super::variables::{self, VARIABLES};
use crate::diagnostic::Diagnostic;
use crate::files::{MAX_FILE_BYTES, Source};

const NAME: &str = "problem";

#[derive(Debug)]
pub(super) struct Template {
    source: Arc<Source>,
    environment: Environment<'static>,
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
            return Err(source.error(
                start..start + name.len(),
                Diagnostic::unknown("variable", name, VARIABLES.iter().copied()),
                "",
            ));
        }
        Ok(Self {
            source: source.clone(),
            environment,
        })
    }

    pub fn render(&self, scene: &Arc<Scene>) -> Result<String, Diagnostic> {
        let template = self.environment.get_template(NAME);
        let text = template
            .and_then(|template| template.render(variables::of(scene)))
            .map_err(|error| locate(&self.source, &error))?;
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(self.source.error(
                0..0,
                format!(
                    "the problem is over the limit of {} MB",
                    MAX_FILE_BYTES >> 20
                ),
                "",
            ));
        }
        Ok(text)
    }
}

fn locate(source: &Source, error: &minijinja::Error) -> Diagnostic {
    let cause = error.detail().map_or_else(
        || error.kind().to_string(),
        |detail| format!("{}: {detail}", error.kind()),
    );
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
