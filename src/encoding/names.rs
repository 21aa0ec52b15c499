//! Object names such as `c3-4`, written from coordinates and read back.

use super::text::{Phrase, Text};
use crate::maze::Point;

/// Coordinates below this are spelled in advance.
const USUAL_COORDINATES: u16 = 100;

/// Text with `{x}` and `{y}` in it.
#[derive(Clone, Debug)]
pub(super) struct NamePattern {
    /// Each coordinate (0 for x, 1 for y) with the text before it.
    parts: Vec<(String, usize)>,
    suffix: String,
    /// For each coordinate in turn, its axis and what is written for each of its usual values.
    spellings: Vec<(usize, Vec<Phrase>)>,
}

/// A column and a row, each of which may be unknown.
pub(super) type Coordinates = [Option<u16>; 2];

impl NamePattern {
    /// Reads a pattern that has exactly the `wanted` coordinates and gives legal, distinct PDDL names.
    pub fn parse(text: &str, wanted: &[usize]) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let mut rest = text.as_str();
        let mut parts = Vec::new();
        while let Some((before, after)) = rest.split_once('{') {
            let axis = ["x}", "y}"].iter().position(|mark| after.starts_with(mark));
            parts.push((
                before.to_string(),
                axis.ok_or("only {x} and {y} may stand in braces")?,
            ));
            rest = &after[2..];
        }
        let mut axes: Vec<usize> = parts.iter().map(|part| part.1).collect();
        axes.sort_unstable();
        if axes != wanted {
            let marks: Vec<&str> = wanted.iter().map(|&axis| ["{x}", "{y}"][axis]).collect();
            return Err(format!("this name needs {}, once", marks.join(" and ")));
        }
        let texts = || parts.iter().map(|part| part.0.as_str()).chain([rest]);
        let is_legal =
            |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '-' || symbol == '_';
        if !text.starts_with(|first: char| first.is_ascii_alphabetic())
            || !texts().all(|text| text.chars().all(is_legal))
        {
            return Err(
                "a PDDL name starts with a letter, and goes on with letters, digits, - and _"
                    .into(),
            );
        }
        let runs_on = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        if texts().skip(1).any(runs_on) || parts.iter().any(|part| part.0.is_empty()) {
            return Err(
                "put a letter, - or _ after a coordinate, or two places would get one name".into(),
            );
        }
        let mut pattern = Self {
            suffix: rest.to_string(),
            parts,
            spellings: Vec::new(),
        };
        let mut text = Text::default();
        for part in 0..pattern.parts.len() {
            let spell = |value| {
                pattern.write_part(part, value, &mut text);
                text.take_phrase()
            };
            let phrases = (0..USUAL_COORDINATES).map(spell).collect();
            pattern.spellings.push((pattern.parts[part].1, phrases));
        }
        Ok(pattern)
    }

    #[inline(always)]
    pub fn write(&self, point: Point, out: &mut Text) {
        for (part, (axis, phrases)) in self.spellings.iter().enumerate() {
            let value = if *axis == 0 { point.x } else { point.y };
            match phrases.get(usize::from(value)) {
                Some(phrase) => out.push_phrase(phrase),
                None => self.write_part(part, value, out),
            }
        }
    }

    /// Writes one coordinate with the text before it, and after the last one the suffix.
    #[inline(never)]
    fn write_part(&self, part: usize, value: u16, out: &mut Text) {
        out.push_str(&self.parts[part].0);
        out.push_number(value.into());
        if part + 1 == self.parts.len() {
            out.push_str(&self.suffix);
        }
    }

    /// Sets the coordinates that `name` holds. `None` if it is not such a name.
    pub fn read(&self, name: &str, coordinates: &mut Coordinates) -> Option<()> {
        let mut name = name.as_bytes();
        for (before, axis) in &self.parts {
            for letter in before.bytes() {
                name.split_off_first().filter(|&&found| found == letter)?;
            }
            let mut number = None;
            while let [digit @ b'0'..=b'9', rest @ ..] = name {
                let tens = number.unwrap_or(0_u16).checked_mul(10)?;
                number = Some(tens.checked_add((digit - b'0').into())?);
                name = rest;
            }
            coordinates[*axis] = Some(number?);
        }
        name.iter().copied().eq(self.suffix.bytes()).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_and_large_coordinates_are_written_alike() {
        let pattern = NamePattern::parse("the-place-in-row-{y}_{x}z", &[0, 1]).unwrap();
        for (x, y) in [(0, 9), (99, 100), (100, 10), (1234, u16::MAX)] {
            let mut name = Text::default();
            pattern.write(Point { x, y }, &mut name);
            assert_eq!(name.into_string(), format!("the-place-in-row-{y}_{x}z"));
        }
    }
}
