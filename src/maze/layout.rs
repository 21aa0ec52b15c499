//! Reads the Berkeley layout format, extended with tunnels and a nest.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::grid::{Grid, Indents};
use super::{Cell, Direction, Exits, Floor, GhostHome, MAX_GHOSTS, Maze, Point, Tile, corridors};
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::Source;

const GHOSTS_IN_A_NEST: usize = 4;

pub(super) fn parse(source: &Source, indents: Indents) -> Result<Maze, Diagnostic> {
    let mut grid = Grid::read(source, indents)?;
    let is_raid = grid.make_raid();
    let mut maze = Maze {
        is_raid,
        ..grid.lay_floor()
    };
    grid.join_tiles(&mut maze)?;
    grid.place_pacman(&mut maze)?;
    grid.place_pills(&mut maze)?;
    grid.place_ghosts(&mut maze)?;
    corridors::trace(&mut maze);
    Ok(maze)
}

impl Grid<'_> {
    fn find(&self, maze: &Maze, wanted: impl Fn(u8) -> bool) -> Vec<Tile> {
        maze.floor()
            .filter(|&tile| wanted(self.symbol(maze.point(tile))))
            .collect()
    }

    fn lay_floor(&self) -> Maze {
        let mut maze = Maze {
            name: self.source.name.clone(),
            rows: self.rows.clone(),
            is_raid: false,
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
                let fix = "mark his start with a P";
                let cause = "no Pac-Man in the maze that starts";
                return Err(self.error(Point::default(), cause, fix));
            }
            [_, second, ..] => {
                return Err(self.error(maze.point(second), "a second Pac-Man", "keep one P"));
            }
        };
        let reached = flood(maze, vec![maze.start]);
        for (floor, is_reached) in maze.floor.iter_mut().zip(reached) {
            floor.reachable = is_reached;
        }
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
        let mut starts = self.find(maze, |symbol| symbol == b'G' || symbol.is_ascii_digit());
        if let Some(&extra) = starts.get(MAX_GHOSTS) {
            let cause = format!("a ghost past the limit of {MAX_GHOSTS}");
            let fault = self.error(maze.point(extra), cause, "");
            return Err(fault.of_kind(Kind::Limit));
        }
        starts.sort_by_key(|&start| self.symbol(maze.point(start)));
        let doorstep = self.doorstep(maze)?;
        let in_nest = nest_floor(maze);
        let home = |start: Tile, starts_in_nest: bool| {
            let point = maze.point(start);
            let symbol = Some(self.symbol(point)).filter(u8::is_ascii_digit);
            let revival = doorstep.unwrap_or(start);
            GhostHome {
                start: if starts_in_nest { revival } else { start },
                starts_in_nest,
                revival,
                column_order: (symbol.unwrap_or(b'1'), point.x, Reverse(point.y)),
            }
        };
        maze.ghost_homes = match doorstep {
            Some(doorstep) if starts.is_empty() => vec![home(doorstep, true); GHOSTS_IN_A_NEST],
            _ => starts
                .into_iter()
                .map(|start| home(start, in_nest[start.index()]))
                .collect(),
        };
        Ok(())
    }

    /// The tile on which ghosts come out of the nest, if there is a nest.
    fn doorstep(&self, maze: &Maze) -> Result<Option<Tile>, Diagnostic> {
        let is_nest = |&point: &Point| matches!(maze.cell(point), Cell::Nest | Cell::Door);
        let Some(nest) = maze.points().find(is_nest) else {
            return Ok(None);
        };
        match maze.tiles().find(|&tile| touches(maze, tile, Cell::Door)) {
            Some(doorstep) => Ok(Some(doorstep)),
            None => {
                let fix = "put a - between it and a corridor";
                Err(self.error(nest, "no way out of the nest", fix))
            }
        }
    }
}

/// By tile: whether it is floor inside the nest, as where a `G` stands among the `N`s.
fn nest_floor(maze: &Maze) -> Vec<bool> {
    let sealed = maze.floor().filter(|&tile| !maze.is_reachable(tile));
    let by_nest = |&tile: &Tile| touches(maze, tile, Cell::Nest) || touches(maze, tile, Cell::Door);
    flood(maze, sealed.filter(by_nest).collect())
}

fn touches(maze: &Maze, tile: Tile, cell: Cell) -> bool {
    let sides = Direction::ALL.map(|side| beside(maze.point(tile), side));
    sides.into_iter().any(|side| maze.cell(side) == cell)
}

/// The next place in `direction`. Past the top or left edge that is far outside any grid.
fn beside(point: Point, direction: Direction) -> Point {
    let (dx, dy) = direction.offset();
    Point {
        x: point.x.wrapping_add_signed(dx as i16),
        y: point.y.wrapping_add_signed(dy as i16),
    }
}

/// By tile: whether a path leads to it from one of the `open` ones.
fn flood(maze: &Maze, mut open: Vec<Tile>) -> Vec<bool> {
    let mut reached = vec![false; maze.tile_count()];
    while let Some(tile) = open.pop() {
        if !std::mem::replace(&mut reached[tile.index()], true) {
            open.extend(maze.neighbours(tile).map(|(_, next)| next));
        }
    }
    reached
}
