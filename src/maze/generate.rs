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
    let sides = MIN_SIDE..=MAX_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) {
        let cause = format!(
            "cannot generate a maze of {width} x {height} tiles: the limits are {MIN_SIDE} and {MAX_SIDE} on a side"
        );
        return Err(Diagnostic::new(Kind::Limit, cause));
    }
    let mut dice = Dice::new(seed);
    let mut lattice = Lattice::new(width, height, &mut dice);
    lattice.close_corridors(&mut dice);
    Maze::parse(&Source::new(
        format!("generated-{width}x{height}-{seed}"),
        lattice.furnish(&mut dice),
    ))
}

/// A corridor between two neighbouring crossings.
struct Corridor {
    ends: [Spot; 2],
    /// The two blocks beside it.
    sides: [Spot; 2],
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
    let mut lines = vec![first];
    for width in widths {
        lines.push(lines[lines.len() - 1] + width);
    }
    lines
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
            let upper = lines(1, height / 2, dice);
            let lower = lines(height / 2, height - 2, dice);
            // The middle line is in both.
            ([&upper[..], &lower[1..]].concat(), None)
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
        self.nest_row == Some(row) && column.abs_diff(self.inner_column()) <= 1
    }

    /// The corridors of the left half that have a block on each side.
    fn inner_corridors(&self) -> Vec<Corridor> {
        let mut corridors = Vec::new();
        for x in 0..self.columns.len() / 2 {
            for y in 0..self.rows.len() - 1 {
                if y > 0 {
                    corridors.push(Corridor {
                        ends: [(x, y), (x + 1, y)],
                        sides: [(x, y - 1), (x, y)],
                    });
                }
                if x > 0 {
                    corridors.push(Corridor {
                        ends: [(x, y), (x, y + 1)],
                        sides: [(x - 1, y), (x, y)],
                    });
                }
            }
        }
        corridors
    }

    fn close_corridors(&mut self, dice: &mut Dice) {
        let (columns, rows) = (self.columns.len(), self.rows.len());
        let mut corridors = self.inner_corridors();
        dice.shuffle(&mut corridors);
        // Blocks are known by their left halves; one on the centre line counts for itself alone.
        let mut blocks: Vec<Vec<Spot>> = (0..columns * rows)
            .map(|index| vec![(index % columns, index / columns)])
            .collect();
        let mut block_of: Vec<usize> = (0..columns * rows).collect();
        for Corridor { ends, sides } in corridors {
            let [first, second] = sides.map(|(x, y)| block_of[y * columns + x]);
            let joined = [&blocks[first][..], &blocks[second]].concat();
            let on_centre = joined
                .iter()
                .filter(|spot| spot.0 == self.inner_column())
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
                for &(x, y) in &joined {
                    block_of[y * columns + x] = first;
                }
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

    /// The lattice column just left of the centre line.
    fn inner_column(&self) -> usize {
        self.columns.len() / 2 - 1
    }

    /// Adds the nest, the tunnels, the power pills and Pac-Man, and gives the layout.
    fn furnish(mut self, dice: &mut Dice) -> String {
        let inner_x = self.columns[self.inner_column()];
        match self.nest_row {
            Some(row) => self.build_nest(row),
            None => self.grid[1][inner_x] = b'G',
        }
        self.open_tunnels(dice);
        for y in [2, self.grid.len() - 3] {
            self.set(1, y, b'o');
        }
        let start_row = match self.nest_row {
            Some(row) => (row + 1 + self.rows.len()) / 2,
            None => self.rows.len() - 1,
        };
        self.grid[self.rows[start_row]][inner_x] = b'P';
        String::from_utf8_lossy_owned(self.grid.join(&b'\n'))
    }

    /// The nest with its door, in a ring of corridor that has no pills.
    fn build_nest(&mut self, row: usize) {
        let left = self.columns[self.inner_column() - 1];
        let top = self.rows[row];
        let centre = self.grid[0].len() / 2;
        for x in left..=centre {
            for dy in 0..=NEST_SPAN {
                let symbol = if x == left || dy == 0 || dy == NEST_SPAN {
                    b' '
                } else if x > left + 1 && dy == NEST_SPAN / 2 {
                    b'N'
                } else {
                    b'%'
                };
                self.set(x, top + dy, symbol);
            }
        }
        self.set(centre, top + 1, b'-');
    }

    fn open_tunnels(&mut self, dice: &mut Dice) {
        let mut rows = self.rows[1..self.rows.len() - 1].to_vec();
        dice.shuffle(&mut rows);
        rows.truncate((self.grid.len() / ROWS_PER_TUNNEL).min(MAX_TUNNELS));
        for y in rows {
            self.set(0, y, b'T');
        }
    }
}
