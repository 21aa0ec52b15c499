//! Finds the tags of a template, and the text that the engine writes between them.

use std::ops::Range;

use minijinja::Environment;

/// Stands for each tag, while the engine shows what it makes of the white space around them.
const MARK: char = '\u{1}';

/// `{% ... %}` or `{{ ... }}`.
pub(super) struct Tag<'a> {
    /// Whether it is the first of those.
    pub is_statement: bool,
    /// Its place in the template, with the braces.
    pub bytes: Range<usize>,
    /// The `-` or `+` that controls the white space before it, and the one for after it. Each may be empty.
    pub signs: [&'a str; 2],
    /// What stands between the signs.
    pub code: &'a str,
    /// What is written between the tag before and this one.
    pub text_before: String,
}

/// The tags of a template that is known to compile. `None` if a tag's end or its effect on the text is in doubt.
pub(super) fn read<'a>(text: &'a str, environment: &Environment) -> Option<Vec<Tag<'a>>> {
    if text.contains(MARK) {
        return None;
    }
    let mut tags = scan(text)?;
    let marked = replace(
        text,
        tags.iter().map(|tag| {
            let [left, right] = tag.signs;
            let mark = match tag.is_statement {
                true => format!("{{%{left} if true %}}{MARK}{{% endif {right}%}}"),
                false => format!("{{{{{left} '{MARK}' {right}}}}}"),
            };
            (tag.bytes.clone(), mark)
        }),
    );
    let written = environment.render_str(&marked, ()).ok()?;
    for (tag, text) in tags.iter_mut().zip(written.split(MARK)) {
        tag.text_before = text.into();
    }
    Some(tags)
}

/// The text with other text in the place of some ranges, which come in order.
pub(super) fn replace(text: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let mut edited = String::new();
    let mut done = 0;
    for (bytes, replacement) in edits {
        edited.extend([&text[done..bytes.start], &replacement]);
        done = bytes.end;
    }
    edited + &text[done..]
}

fn scan(text: &str) -> Option<Vec<Tag<'_>>> {
    let mut tags = Vec::new();
    let mut done = 0;
    while let Some(start) = text[done..].find('{').map(|offset| done + offset) {
        let closer = match text.as_bytes().get(start + 1) {
            Some(b'{') => "}}",
            Some(b'%') => "%}",
            Some(b'#') => {
                done = start + 2 + text[start + 2..].find("#}")? + 2;
                continue;
            }
            _ => {
                done = start + 1;
                continue;
            }
        };
        let inside = &text[start + 2..];
        let inside = &inside[..code_length(inside, closer)?];
        done = start + 2 + inside.len() + 2;
        let (left, rest) = inside.split_at(inside.starts_with(['-', '+']).into());
        let (code, right) = rest.split_at(rest.len() - usize::from(rest.ends_with(['-', '+'])));
        let is_statement = closer == "%}";
        let code = code.trim();
        // In `raw`, tags are text. In `autoescape`, text and values are written in different ways.
        if is_statement && (code == "raw" || code.starts_with("autoescape")) {
            return None;
        }
        tags.push(Tag {
            is_statement,
            bytes: start..done,
            signs: [left, right],
            code,
            text_before: String::new(),
        });
    }
    Some(tags)
}

/// The place of the first `closer` that is outside all strings and maps.
fn code_length(text: &str, closer: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => drop(letters.next()),
            (Some(opener), _) if letter == opener => quote = None,
            (Some(_), _) => {}
            _ if depth == 0 && text[at..].starts_with(closer) => return Some(at),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '{') => depth += 1,
            (None, '}') => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}
