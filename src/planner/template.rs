//! An argument in a planner file, with placeholders such as `{domain}`.

use std::ffi::OsString;

use serde::Deserialize;
use strum::VariantNames;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Placeholder {
    Program,
    Domain,
    Problem,
    Plan,
    Here,
    Seed,
    TimeLimit,
    MemoryMb,
    Search,
    SearchWords,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Placeholder(Placeholder),
}

/// Split into pieces when the file is read, so that a value is never taken for a placeholder.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Template {
    pub text: String,
    pieces: Vec<Piece>,
}

impl TryFrom<String> for Template {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        let is_word = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|letter| letter.is_ascii_alphabetic() || "_-".contains(letter))
        };
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            pieces.push(Piece::Text(before.into()));
            let escaped = after
                .strip_prefix('{')
                .and_then(|inner| inner.split_once("}}"));
            let (piece, after) = match (escaped, after.split_once('}')) {
                (Some((name, after)), _) if is_word(name) => {
                    (Piece::Text(format!("{{{name}}}")), after)
                }
                // `${NAME}` belongs to a shell.
                (_, Some((name, after))) if is_word(name) && !before.ends_with('$') => {
                    let known = Placeholder::VARIANTS.iter().copied();
                    let unknown = |_| Diagnostic::unknown("placeholder", name, known);
                    (Piece::Placeholder(name.parse().map_err(unknown)?), after)
                }
                _ => (Piece::Text("{".into()), after),
            };
            pieces.push(piece);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        pieces.retain(|piece| *piece != Piece::Text(String::new()));
        Ok(Self { text, pieces })
    }
}

impl Template {
    pub fn has(&self, placeholder: Placeholder) -> bool {
        self.pieces.contains(&Piece::Placeholder(placeholder))
    }

    /// Whether this can be a command's first word, which is looked for once, before any call.
    pub fn names_a_program(&self) -> bool {
        let is_fixed = |piece: &Piece| {
            matches!(
                piece,
                Piece::Text(_) | Piece::Placeholder(Placeholder::Here)
            )
        };
        self.pieces == [Piece::Placeholder(Placeholder::Program)]
            || !self.pieces.is_empty() && self.pieces.iter().all(is_fixed)
    }

    /// A placeholder that stands alone gives an argument for each word of its value.
    pub fn arguments(&self, value: &impl Fn(Placeholder) -> Vec<OsString>) -> Vec<OsString> {
        match self.pieces[..] {
            [Piece::Placeholder(placeholder)] => value(placeholder),
            _ => vec![self.fill(value)],
        }
    }

    pub fn fill(&self, value: &impl Fn(Placeholder) -> Vec<OsString>) -> OsString {
        let filled = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.into(),
            Piece::Placeholder(placeholder) => value(*placeholder).join(" ".as_ref()),
        });
        filled.collect::<OsString>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(text: &str) -> Vec<OsString> {
        let value = |_| vec!["{plan}".into(), "b".into()];
        Template::try_from(text.to_string())
            .unwrap()
            .arguments(&value)
    }

    #[test]
    fn values_stay_text() {
        assert_eq!(arguments("{search_words}"), ["{plan}", "b"]);
        assert_eq!(arguments("-x={search}{seed}!"), ["-x={plan} b{plan} b!"]);
    }

    #[test]
    fn other_braces_are_left_alone() {
        for text in [
            "",
            "{",
            "{}",
            "${HOME}",
            "f() { x; }",
            "{\"a\": {\"b\": 1}}",
            "{é",
        ] {
            assert_eq!(arguments(text), [text]);
        }
        assert_eq!(arguments("awk '{{print}}'"), ["awk '{print}'"]);
    }
}
