//! Seeded mazes in the arcade's style: mirrored, without dead ends, with a nest, tunnels and power pills.
//!
//! Corridors start as a full lattice. Closing one joins the two wall blocks beside it, and blocks
//! stay too small to shut anything in.

use super::{MAX_SIDE, Maze};
use crate::diagnostic::{Diagnostic, Kind};
use crate::dice::Dice;
use crate::files::Source;

const MIN_SIDE: usize = 7;
const LARGEST_BLOCK: usize = 5;
/// A wall, the nest and a wall lie between two lattice rows this far apart.
const NEST_SPAN: usize = 4;
/// A maze has a nest if it has this many lattice columns and this many rows of tiles.
const NEST_COLUMNS: usize = 6;
const NEST_HEIGHT: usize = 15;
const ROWS_PER_TUNNEL: usize = 15;
const MAX_TUNNELS: usize = 2;

/// A lattice crossing or a wall block, as a column and a row of the lattice.
type Spot = (usize, usize);

/// A maze of `width` by `height` tiles. The same seed gives the same maze.
pub fn generate(width: usize, height: usize, seed: u64) -> Result<Maze, Diagnostic> {
    if [width, height]
        .iter()
        .any(|side| !(MIN_SIDE..=MAX_SIDE).contains(side))
    {
        return Err(Diagnostic::invalid(format!(
            "cannot generate a maze of {width} x {height} tiles: the limits are {MIN_SIDE} and {MAX_SIDE} on a side"
        )).of_kind(Kind::Limit));
    }
    let mut dice = Dice::new(seed);
    let mut lattice = Lattice::new(width, height, &mut dice);
    lattice.close_corridors(&mut dice);
    Maze::parse(&Source::new(
        format!("generated-{width}x{height}-{seed}"),
        lattice.furnish(&mut dice),
    ))
}

struct Lattice {
    columns: Vec<usize>,
    rows: Vec<usize>,
    /// The lattice row above the nest, if the maze has room for one.
    nest_row: Option<usize>,
    grid: Vec<Vec<u8>>,
}

/// Lines from `first` to `last`, mostly three apart.
fn lines(first: usize, last: usize, dice: &mut Dice) -> Vec<usize> {
    let gaps = ((last - first) * 3 / 10).max(usize::from(last > first));
    let mut widths = vec![(last - first).checked_div(gaps).unwrap_or(0); gaps];
    let spare = last - first - widths.iter().sum::<usize>();
    widths[..spare].iter_mut().for_each(|width| *width += 1);
    dice.shuffle(&mut widths);
    widths.iter().fold(vec![first], |mut lines, width| {
        lines.push(lines[lines.len() - 1] + width);
        lines
    })
}

impl Lattice {
    fn new(width: usize, height: usize, dice: &mut Dice) -> Self {
        let left = lines(1, if width < 9 { 1 } else { (width - 3) / 2 }, dice);
        let columns: Vec<usize> = left
            .iter()
            .copied()
            .chain(left.iter().rev().map(|x| width - 1 - x))
            .collect();
        let has_nest = columns.len() >= NEST_COLUMNS && height >= NEST_HEIGHT;
        let (rows, nest_row) = if has_nest {
            let above = lines(1, (height - NEST_SPAN) / 2 - 1, dice);
            let below = lines(above[above.len() - 1] + NEST_SPAN, height - 2, dice);
            ([&above[..], &below].concat(), Some(above.len() - 1))
        } else {
            (
                [
                    lines(1, height / 2, dice),
                    lines(height / 2, height - 2, dice)[1..].to_vec(),
                ]
                .concat(),
                None,
            )
        };
        let mut grid = vec![vec![b'%'; width]; height];
        for (y, row) in grid.iter_mut().enumerate().take(height - 1).skip(1) {
            columns.iter().for_each(|&x| row[x] = b'.');
            if rows.contains(&y) {
                row[1..width - 1].fill(b'.');
            }
        }
        Self {
            columns,
            rows,
            nest_row,
            grid,
        }
    }

    /// Whether a block is one of the three that hold the nest.
    fn holds_nest(&self, (column, row): Spot) -> bool {
        self.nest_row == Some(row) && column.abs_diff(self.columns.len() / 2 - 1) <= 1
    }

    fn close_corridors(&mut self, dice: &mut Dice) {
        let (columns, rows) = (self.columns.len(), self.rows.len());
        // Each corridor of the left half, as its two crossings and the two blocks beside it.
        let mut corridors: Vec<([Spot; 2], [Spot; 2])> = Vec::new();
        for (x, y) in (0..columns / 2).flat_map(|x| (0..rows - 1).map(move |y| (x, y))) {
            corridors.extend((y > 0).then(|| ([(x, y), (x + 1, y)], [(x, y - 1), (x, y)])));
            corridors.extend((x > 0).then(|| ([(x, y), (x, y + 1)], [(x - 1, y), (x, y)])));
        }
        dice.shuffle(&mut corridors);
        // Blocks are known by their left halves; one on the centre line counts for itself alone.
        let mut blocks: Vec<Vec<Spot>> = (0..columns * rows)
            .map(|index| vec![(index % columns, index / columns)])
            .collect();
        let mut block_of: Vec<usize> = (0..columns * rows).collect();
        for (ends, sides) in corridors {
            let [first, second] = sides.map(|(x, y)| block_of[y * columns + x]);
            let joined = [&blocks[first][..], &blocks[second]].concat();
            let on_centre = joined
                .iter()
                .filter(|spot| spot.0 == columns / 2 - 1)
                .count();
            let size = if on_centre > 0 {
                2 * joined.len() - on_centre
            } else {
                joined.len()
            };
            let nest_sides = sides.iter().filter(|&&side| self.holds_nest(side)).count();
            let is_free = nest_sides == 0 && first != second && size <= LARGEST_BLOCK;
            if is_free && ends.iter().all(|&end| self.exits(end) > 2) {
                self.close(ends);
                joined
                    .iter()
                    .for_each(|&(x, y)| block_of[y * columns + x] = first);
                blocks[first] = joined;
            }
        }
    }

    fn exits(&self, (column, row): Spot) -> usize {
        let (x, y) = (self.columns[column], self.rows[row]);
        let beside = [
            self.grid[y - 1][x],
            self.grid[y + 1][x],
            self.grid[y][x - 1],
            self.grid[y][x + 1],
        ];
        // A corridor into the nest is about to be walled up.
        let into_nest = column > 0
            && [row.wrapping_sub(1), row]
                .iter()
                .any(|&row| self.holds_nest((column - 1, row)) && self.holds_nest((column, row)));
        beside.iter().filter(|&&symbol| symbol != b'%').count() - usize::from(into_nest)
    }

    fn close(&mut self, ends: [Spot; 2]) {
        let [(x0, y0), (x1, y1)] = ends.map(|(column, row)| (self.columns[column], self.rows[row]));
        (x0 + 1..x1).for_each(|x| self.set(x, y0, b'%'));
        (y0 + 1..y1).for_each(|y| self.set(x0, y, b'%'));
    }

    /// Sets a tile and its mirror image.
    fn set(&mut self, x: usize, y: usize, symbol: u8) {
        let row = &mut self.grid[y];
        let mirrored = row.len() - 1 - x;
        row[x] = symbol;
        row[mirrored] = symbol;
    }

    fn furnish(mut self, dice: &mut Dice) -> String {
        let (width, height) = (self.grid[0].len(), self.grid.len());
        let inner = self.columns.len() / 2 - 1;
        if let Some(row) = self.nest_row {
            let (left, top) = (self.columns[inner - 1], self.rows[row]);
            for (x, dy) in (left..=width / 2).flat_map(|x| (0..=NEST_SPAN).map(move |dy| (x, dy))) {
                let on_ring = x == left || dy == 0 || dy == NEST_SPAN;
                let inside = x > left + 1 && dy == NEST_SPAN / 2;
                let symbol = if on_ring {
                    b' '
                } else if inside {
                    b'N'
                } else {
                    b'%'
                };
                self.set(x, top + dy, symbol);
            }
            self.set(width / 2, top + 1, b'-');
        } else {
            self.grid[1][self.columns[inner]] = b'G';
        }
        let mut tunnel_rows = self.rows[1..self.rows.len() - 1].to_vec();
        dice.shuffle(&mut tunnel_rows);
        tunnel_rows
            .iter()
            .take((height / ROWS_PER_TUNNEL).min(MAX_TUNNELS))
            .for_each(|&y| self.set(0, y, b'T'));
        [2, height - 3].iter().for_each(|&y| self.set(1, y, b'o'));
        let start_row = self
            .nest_row
            .map_or(self.rows.len() - 1, |row| (row + 1 + self.rows.len()) / 2);
        self.grid[self.rows[start_row]][self.columns[inner]] = b'P';
        self.grid
            .iter()
            .flat_map(|row| row.iter().map(|&symbol| char::from(symbol)).chain(['\n']))
            .collect()
    }
}
