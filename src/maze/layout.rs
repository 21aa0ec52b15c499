//! Reads the Berkeley layout format, extended with tunnels and a nest.

use std::fmt::Display;
use std::sync::OnceLock;

use super::{
    Cell, Direction, Exits, Floor, GhostHome, MAX_GHOSTS, MAX_SIDE, Maze, Point, Tile, corridors,
};
use crate::diagnostic::Diagnostic;
use crate::files::Source;

const KEY: &str = "use % or # (wall), . (pill), o (power pill), a space, P, G, a digit, T (tunnel), N (nest) or - (door)";
const GHOSTS_IN_A_NEST: usize = 4;

/// The rows of a layout, each with its offset in the source.
struct Grid<'a> {
    source: &'a Source,
    rows: Vec<(usize, &'a str)>,
    width: usize,
}

pub(super) fn parse(source: &Source) -> Result<Maze, Diagnostic> {
    let grid = Grid::read(source)?;
    let mut maze = grid.lay_floor();
    grid.join_tiles(&mut maze)?;
    grid.place_pacman(&mut maze)?;
    grid.place_pills(&mut maze)?;
    grid.place_ghosts(&mut maze)?;
    corridors::trace(&mut maze);
    Ok(maze)
}

impl<'a> Grid<'a> {
    fn read(source: &'a Source) -> Result<Self, Diagnostic> {
        let mut grid = Self {
            source,
            rows: Vec::new(),
            width: 0,
        };
        let mut offset = 0;
        for line in source.text.split_inclusive(['\n', '\r']) {
            let row = line.trim_end();
            if !row.is_empty() {
                grid.rows.push((offset, row));
                grid.check_last_row()?;
                grid.width = grid.width.max(row.len());
            }
            offset += line.len();
        }
        if grid.rows.is_empty() {
            Err(source.error(0..0, "the maze is empty", ""))
        } else {
            Ok(grid)
        }
    }

    fn check_last_row(&self) -> Result<(), Diagnostic> {
        let y = self.rows.len() - 1;
        for (x, symbol) in self.rows[y].1.char_indices() {
            let point = Point {
                x: x as u16,
                y: y as u16,
            };
            if x >= MAX_SIDE || y >= MAX_SIDE {
                return Err(self.error(
                    point,
                    format!("the maze passes the limit of {MAX_SIDE} x {MAX_SIDE} tiles"),
                    "",
                ));
            }
            if !"%#.o PGTN-".contains(symbol) && !symbol.is_ascii_digit() {
                return Err(self.error(point, format!("unknown character {symbol:?}"), KEY));
            }
        }
        Ok(())
    }

    fn error(&self, point: Point, message: impl Display, label: &str) -> Diagnostic {
        let start = self.rows[usize::from(point.y)].0 + usize::from(point.x);
        self.source.error(
            start..start + 1,
            format!("{message} at row {}, column {}", point.y + 1, point.x + 1),
            label,
        )
    }

    /// A short row ends in walls.
    fn symbol(&self, point: Point) -> u8 {
        self.rows[usize::from(point.y)]
            .1
            .as_bytes()
            .get(usize::from(point.x))
            .copied()
            .unwrap_or(b'%')
    }

    fn find(&self, maze: &Maze, wanted: impl Fn(u8) -> bool) -> Vec<Tile> {
        (0..maze.tile_count())
            .map(Tile::from_index)
            .filter(|&tile| wanted(self.symbol(maze.point(tile))))
            .collect()
    }

    fn lay_floor(&self) -> Maze {
        let mut maze = Maze {
            name: self.source.name.clone(),
            rows: self.rows.iter().map(|(_, row)| row.to_string()).collect(),
            width: self.width,
            cells: Vec::new(),
            floor: Vec::new(),
            start: Tile::default(),
            pills: Vec::new(),
            power_pills: Vec::new(),
            ghost_homes: Vec::new(),
            graph: corridors::Graph::default(),
            distances: OnceLock::new(),
        };
        for point in maze.points() {
            maze.cells.push(match self.symbol(point) {
                b'%' | b'#' => Cell::Wall,
                b'N' => Cell::Nest,
                b'-' => Cell::Door,
                symbol => {
                    let tile = Tile::from_index(maze.floor.len());
                    maze.floor.push(Floor {
                        neighbours: [tile; 4],
                        point,
                        exits: Exits::NONE,
                        is_node: false,
                        in_tunnel: false,
                        has_power_pill: symbol == b'o',
                        reachable: false,
                    });
                    Cell::Floor(tile)
                }
            });
        }
        maze
    }

    fn join_tiles(&self, maze: &mut Maze) -> Result<(), Diagnostic> {
        for index in 0..maze.floor.len() {
            let point = maze.floor[index].point;
            let is_mouth = self.symbol(point) == b'T';
            let mut paired = false;
            for direction in Direction::ALL {
                let far_mouth = is_mouth.then(|| self.far_mouth(point, direction)).flatten();
                paired |= far_mouth.is_some();
                if let Some(tile) = maze.tile_at(far_mouth.unwrap_or(beside(point, direction))) {
                    let floor = &mut maze.floor[index];
                    floor.neighbours[direction as usize] = tile;
                    floor.exits = floor.exits.with(direction);
                }
            }
            if is_mouth && !paired {
                let fix = "a T stands on the border, with another T straight across the maze";
                return Err(self.error(point, "unpaired tunnel", fix));
            }
        }
        Ok(())
    }

    /// The `T` that is reached by leaving the grid from `point`.
    fn far_mouth(&self, point: Point, direction: Direction) -> Option<Point> {
        let (right, bottom) = (self.width as u16 - 1, self.rows.len() as u16 - 1);
        let far = match direction {
            Direction::Up if point.y == 0 => Point { y: bottom, ..point },
            Direction::Left if point.x == 0 => Point { x: right, ..point },
            Direction::Down if point.y == bottom => Point { y: 0, ..point },
            Direction::Right if point.x == right => Point { x: 0, ..point },
            _ => return None,
        };
        (point.manhattan(far) > 1 && self.symbol(far) == b'T').then_some(far)
    }

    fn place_pacman(&self, maze: &mut Maze) -> Result<(), Diagnostic> {
        maze.start = match self.find(maze, |symbol| symbol == b'P')[..] {
            [start] => start,
            [] => {
                let fix = "mark his start with a P; capture-the-flag layouts have none";
                return Err(self.error(
                    Point { x: 0, y: 0 },
                    "no Pac-Man in the maze that starts",
                    fix,
                ));
            }
            [_, second, ..] => {
                return Err(self.error(maze.point(second), "a second Pac-Man", "keep one P"));
            }
        };
        let mut reachable = vec![false; maze.tile_count()];
        flood(maze, vec![maze.start], &mut reachable);
        maze.floor
            .iter_mut()
            .zip(reachable)
            .for_each(|(floor, reachable)| floor.reachable = reachable);
        Ok(())
    }

    fn place_pills(&self, maze: &mut Maze) -> Result<(), Diagnostic> {
        maze.pills = self.find(maze, |symbol| symbol == b'.' || symbol == b'o');
        maze.power_pills = self.find(maze, |symbol| symbol == b'o');
        if let Some(&pill) = maze.pills.iter().find(|&&pill| !maze.is_reachable(pill)) {
            return Err(self.error(
                maze.point(pill),
                "unreachable pill",
                "no path leads here from P",
            ));
        }
        if maze.pills.is_empty() {
            return Err(self.error(
                maze.point(maze.start),
                "no pill to eat for the Pac-Man",
                "add a . or an o",
            ));
        }
        Ok(())
    }

    fn place_ghosts(&self, maze: &mut Maze) -> Result<(), Diagnostic> {
        let mut ghosts = self.find(maze, |symbol| symbol == b'G' || symbol.is_ascii_digit());
        if let Some(&extra) = ghosts.get(MAX_GHOSTS) {
            return Err(self.error(
                maze.point(extra),
                format!("a ghost past the limit of {MAX_GHOSTS}"),
                "",
            ));
        }
        ghosts.sort_by_key(|&ghost| self.symbol(maze.point(ghost)));
        let Some(nest) = maze
            .points()
            .find(|&point| matches!(maze.cell(point), Cell::Nest | Cell::Door))
        else {
            let at_home = |tile| GhostHome {
                start: tile,
                starts_in_nest: false,
                revival: tile,
            };
            maze.ghost_homes = ghosts.into_iter().map(at_home).collect();
            return Ok(());
        };
        let touches = |tile, cell| {
            Direction::ALL
                .iter()
                .any(|&side| maze.cell(beside(maze.point(tile), side)) == cell)
        };
        let doorstep = maze.tiles().find(|&tile| touches(tile, Cell::Door));
        let doorstep = doorstep.ok_or_else(|| {
            self.error(
                nest,
                "no way out of the nest",
                "put a - between it and a corridor",
            )
        })?;

        let sealed = (0..maze.tile_count())
            .map(Tile::from_index)
            .filter(|&tile| !maze.is_reachable(tile));
        let nest_floor = sealed
            .filter(|&tile| touches(tile, Cell::Nest) || touches(tile, Cell::Door))
            .collect();
        let mut in_nest = vec![false; maze.tile_count()];
        flood(maze, nest_floor, &mut in_nest);

        let nested = GhostHome {
            start: doorstep,
            starts_in_nest: true,
            revival: doorstep,
        };
        let home = |&start: &Tile| {
            if in_nest[start.index()] {
                nested
            } else {
                GhostHome {
                    start,
                    starts_in_nest: false,
                    ..nested
                }
            }
        };
        maze.ghost_homes = if ghosts.is_empty() {
            vec![nested; GHOSTS_IN_A_NEST]
        } else {
            ghosts.iter().map(home).collect()
        };
        Ok(())
    }
}

/// The next place in `direction`. Past the top or left edge that is far outside any grid.
fn beside(point: Point, direction: Direction) -> Point {
    let (dx, dy) = direction.offset();
    Point {
        x: point.x.wrapping_add_signed(dx as i16),
        y: point.y.wrapping_add_signed(dy as i16),
    }
}

fn flood(maze: &Maze, mut open: Vec<Tile>, reached: &mut [bool]) {
    while let Some(tile) = open.pop() {
        if !std::mem::replace(&mut reached[tile.index()], true) {
            open.extend(maze.neighbours(tile).map(|(_, next)| next));
        }
    }
}
