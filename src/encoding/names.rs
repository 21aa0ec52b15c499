//! Object names such as `c3-4`, written from coordinates and read back.

use std::fmt;

use crate::maze::Point;

/// Text with `{x}` and `{y}` in it.
#[derive(Clone, Debug)]
pub(super) struct NamePattern {
    /// Each coordinate (0 for x, 1 for y) with the text before it.
    parts: Vec<(String, usize)>,
    suffix: String,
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
        Ok(Self {
            suffix: rest.to_string(),
            parts,
        })
    }

    pub fn write(&self, point: Point, out: &mut fmt::Formatter) -> fmt::Result {
        for (before, axis) in &self.parts {
            out.write_str(before)?;
            fmt::Display::fmt(&[point.x, point.y][*axis], out)?;
        }
        out.write_str(&self.suffix)
    }

    /// Sets the coordinates that `name` holds. `None` if it is not such a name.
    pub fn read(&self, mut name: &str, coordinates: &mut Coordinates) -> Option<()> {
        for (before, axis) in &self.parts {
            name = name.strip_prefix(before)?;
            let (digits, rest) = name.split_at(name.bytes().take_while(u8::is_ascii_digit).count());
            coordinates[*axis] = Some(digits.parse().ok()?);
            name = rest;
        }
        (name == self.suffix).then_some(())
    }
}
