//! The symbols of a layout file, as the Berkeley engine lines them up.

use std::fmt::Display;

use super::{MAX_SIDE, Point};
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::Source;

const SYMBOLS: &str = "%#.o PGTN-0123456789";
const KEY: &str = "use % or # (wall), . (pill), o (power pill), a space, P, G, a digit, T (tunnel), N (nest) or - (door)";

/// What the blanks at the start of a row are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Indents {
    /// Not part of the maze, as in a file.
    Dropped,
    /// Floor, as in the rows of a maze that has been read before.
    Floor,
}

/// The rows of a layout, which hold only known symbols.
pub(super) struct Grid<'a> {
    pub source: &'a Source,
    pub rows: Vec<String>,
    /// Where each row starts in the source.
    offsets: Vec<usize>,
    pub width: usize,
}

impl<'a> Grid<'a> {
    pub fn read(source: &'a Source, indents: Indents) -> Result<Self, Diagnostic> {
        let mut lines = lines(&source.text);
        if lines.is_empty() {
            return Err(source.error(0..0, "the maze is empty", ""));
        }
        if indents == Indents::Dropped {
            drop_indents(&mut lines);
        }
        let mut grid = Self {
            source,
            rows: Vec::new(),
            offsets: lines.iter().map(|&(offset, _)| offset).collect(),
            width: 0,
        };
        for (y, (_, row)) in lines.into_iter().enumerate() {
            grid.check(y, row)?;
            grid.width = grid.width.max(row.len());
            grid.rows.push(row.to_string());
        }
        Ok(grid)
    }

    fn check(&self, y: usize, row: &str) -> Result<(), Diagnostic> {
        for (x, symbol) in row.char_indices() {
            let point = Point::new(x, y);
            if x >= MAX_SIDE || y >= MAX_SIDE {
                let cause = format!("the maze passes the limit of {MAX_SIDE} x {MAX_SIDE} tiles");
                return Err(self.error(point, cause, "").of_kind(Kind::Limit));
            }
            if !SYMBOLS.contains(symbol) {
                let cause = format!("unknown character {symbol:?}");
                return Err(self.error(point, cause, KEY).of_kind(Kind::Syntax));
            }
        }
        Ok(())
    }

    pub fn error(&self, point: Point, message: impl Display, hint: &str) -> Diagnostic {
        let start = self.offsets[usize::from(point.y)] + usize::from(point.x);
        let message = format!("{message} at row {}, column {}", point.y + 1, point.x + 1);
        self.source.error(start..start + 1, message, hint)
    }

    /// A short row ends in walls.
    pub fn symbol(&self, point: Point) -> u8 {
        let row = self.rows[usize::from(point.y)].as_bytes();
        row.get(usize::from(point.x)).copied().unwrap_or(b'%')
    }

    /// Turns a capture-the-flag layout into a raid, and says whether it was one.
    ///
    /// Such a layout has no `P`. Odd digits are one team and even digits the other, and each team
    /// guards the food of its own half. Agent 1 becomes Pac-Man, and his team and its food go.
    pub fn make_raid(&mut self) -> bool {
        let column_of = |symbol| self.rows.iter().find_map(|row| row.find(symbol));
        let (None, Some(start), Some(_)) = (column_of('P'), column_of('1'), column_of('2')) else {
            return false;
        };
        let middle = self.width / 2;
        let is_home = |x: usize| (x < middle) == (start < middle);
        let convert = |(x, symbol)| match symbol {
            '1' => 'P',
            '3' | '5' | '7' | '9' => ' ',
            '.' | 'o' if is_home(x) => ' ',
            _ => symbol,
        };
        for row in &mut self.rows {
            *row = row.char_indices().map(convert).collect();
            // A wall keeps floor at the end of a row from being dropped when the maze is stored.
            if row.ends_with(' ') {
                row.push('%');
                self.width = self.width.max(row.len());
            }
        }
        true
    }
}

/// The lines that are not blank, each with its offset, up to one past the limit.
fn lines(text: &str) -> Vec<(usize, &str)> {
    let mut offset = 0;
    let located = text.split_inclusive(['\n', '\r']).map(|line| {
        offset += line.len();
        (offset - line.len(), line.trim_end())
    });
    let rows = located.filter(|(_, row)| !row.is_empty());
    rows.take(MAX_SIDE + 1).collect()
}

/// A row of the full width loses its indent, as in the Berkeley engine. That engine cannot read a
/// shorter row, whose blanks draw the maze's shape: it loses only the indent that all rows share.
fn drop_indents(lines: &mut [(usize, &str)]) {
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let rows = lines.iter().map(|&(_, row)| row);
    let shared = rows.clone().map(indent).min().unwrap_or(0);
    let width = rows.map(|row| row.len() - indent(row)).max().unwrap_or(0);
    for (offset, row) in lines {
        let is_full = row.len() - indent(row) == width;
        let dropped = if is_full { indent(row) } else { shared };
        *offset += dropped;
        *row = &row[dropped..];
    }
}
