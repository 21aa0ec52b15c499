//! A game of another engine, as plain values, so that our agents can play inside it.

use std::collections::HashSet;

use super::saved::{arrival, may_be_halfway};
use super::{Game, Ghost, Move, Rules, State, World};
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::Source;
use crate::maze::{Direction, MAX_SIDE, Maze, Point, Tile};

/// A layout tells ghosts apart by the digits from 1.
const MAX_NUMBERED_GHOSTS: usize = 9;

/// A board as another engine shows it. x counts columns and y rows, from 0 at the top left.
///
/// Make the [world](Snapshot::world) once, from the first board of a game, and a
/// [state](Snapshot::state) of it at each move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// Columns in the grid.
    pub width: usize,
    /// Rows in the grid.
    pub height: usize,
    /// The walls. Every other place is floor.
    pub walls: Vec<Point>,
    /// The pills that are left.
    pub food: Vec<Point>,
    /// The power pills that are left.
    pub capsules: Vec<Point>,
    /// Where Pac-Man began.
    pub pacman_start: Point,
    /// Where he is.
    pub pacman: Point,
    /// His last move.
    pub heading: Move,
    /// The ghosts, in the order in which they move.
    pub ghosts: Vec<GhostSnapshot>,
    /// The score so far.
    pub score: i32,
    /// The moves that Pac-Man has made.
    pub ticks: u32,
}

/// A ghost of a [`Snapshot`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GhostSnapshot {
    /// Where it began, and comes back when it is eaten.
    pub start: Point,
    /// Its column and row. One of them ends in a half if it is between two tiles.
    pub position: (f64, f64),
    /// Its last move.
    pub heading: Move,
    /// The moves for which it is still frightened. The longest counts for all that are.
    pub fright_ticks: u16,
    /// The ticks until it is back on the board, in an engine that takes an eaten ghost off.
    pub nest_ticks: u16,
}

impl Snapshot {
    /// A world of one level, with this board's walls, starts and pills.
    pub fn world(&self, rules: Rules) -> Result<World, Diagnostic> {
        let maze = Maze::parse_exactly(&Source::new("snapshot", self.layout()?))?;
        World::new(vec![maze], rules, 1)
    }

    /// This board as a state of a `world` that was made from it, or from an earlier board of its game.
    pub fn state(&self, world: &World) -> Result<State, Diagnostic> {
        let mut state = State::new(world);
        let maze = &world.mazes()[0];
        state.pacman = floor(maze, self.pacman, "Pac-Man")?;
        if !maze.is_reachable(state.pacman) {
            return Err(fault(
                "Pac-Man",
                self.pacman,
                "is sealed off from his start",
            ));
        }
        state.heading = arrival(maze, state.pacman, self.heading);
        state.counters.other_points = self.score.into();
        state.counters.ticks = self.ticks.into();
        self.place_pills(maze, &mut state)?;
        self.place_ghosts(world, &mut state)?;
        Ok(state)
    }

    /// A game that goes on from this board, with the ghosts' luck of `seed`.
    pub fn game(&self, rules: Rules, seed: u64) -> Result<Game, Diagnostic> {
        let world = self.world(rules)?;
        let state = self.state(&world)?;
        Ok(Game::from_state(world, state, seed))
    }

    /// The board to show an agent in an engine such as pacai, where a ghost on a power pill may catch
    /// Pac-Man before the pill frightens it. In our tick the pill always comes first.
    ///
    /// A power pill under a dangerous ghost is left out. A dangerous ghost that is one step from a
    /// power pill beside Pac-Man is shown on it, since this tick is his last chance to eat it.
    pub fn with_contact_before_eating(mut self) -> Self {
        let ghosts = &self.ghosts;
        (self.capsules).retain(|&capsule| !ghosts.iter().any(|ghost| ghost.threatens(capsule, 0)));
        let is_beside_pacman = |capsule: &&Point| capsule.manhattan(self.pacman) == 1;
        for ghost in &mut self.ghosts {
            let mut contested = self.capsules.iter().filter(is_beside_pacman);
            if let Some(capsule) = contested.find(|&&capsule| ghost.threatens(capsule, 1)) {
                ghost.position = (capsule.x.into(), capsule.y.into());
                ghost.heading = None;
            }
        }
        self
    }

    /// The floor nearest to `point` that holds no pill and is nobody's start, or else `point` itself. It
    /// can be the start of a ghost whose own is not known.
    pub fn free_place_near(&self, point: Point) -> Point {
        let starts = self.ghosts.iter().map(|ghost| &ghost.start);
        let taken: HashSet<&Point> = (self.walls.iter().chain(&self.food).chain(&self.capsules))
            .chain(starts.chain([&self.pacman_start]))
            .collect();
        let row = |y| (0..self.width.min(MAX_SIDE) as u16).map(move |x| Point { x, y });
        let places = (0..self.height.min(MAX_SIDE) as u16).flat_map(row);
        let free = places.filter(|place| !taken.contains(place));
        free.min_by_key(|place| place.manhattan(point))
            .unwrap_or(point)
    }

    fn layout(&self) -> Result<String, Diagnostic> {
        if self.width.max(self.height) > MAX_SIDE || self.ghosts.len() > MAX_NUMBERED_GHOSTS {
            let cause = format!(
                "a snapshot has at most {MAX_SIDE} x {MAX_SIDE} tiles and {MAX_NUMBERED_GHOSTS} ghosts"
            );
            return Err(Diagnostic::new(Kind::Limit, cause));
        }
        let mut rows = vec![vec![' '; self.width]; self.height];
        let mut draw = |what: &str, point: Point, symbol: char| {
            let row = rows.get_mut(usize::from(point.y));
            match row.and_then(|row| row.get_mut(usize::from(point.x))) {
                Some(place) if *place == ' ' => *place = symbol,
                Some(_) => return Err(fault(what, point, "shares its place")),
                None => return Err(fault(what, point, "is outside the grid")),
            }
            Ok(())
        };
        for (what, points, symbol) in [
            ("a wall", &self.walls, '%'),
            ("food", &self.food, '.'),
            ("a capsule", &self.capsules, 'o'),
        ] {
            for &point in points {
                draw(what, point, symbol)?;
            }
        }
        draw("Pac-Man's start", self.pacman_start, 'P')?;
        for (ghost, digit) in self.ghosts.iter().zip('1'..) {
            draw("a ghost's start", ghost.start, digit)?;
        }
        // The closing wall keeps floor at the end of a row from being dropped as blanks.
        let close = |row: &Vec<char>| {
            if row.last() == Some(&' ') {
                "%\n"
            } else {
                "\n"
            }
        };
        Ok(rows
            .iter()
            .map(|row| String::from_iter(row) + close(row))
            .collect())
    }

    fn place_pills(&self, maze: &Maze, state: &mut State) -> Result<(), Diagnostic> {
        let at_start = state.pills.clone();
        state.pills.clear();
        for (what, points, is_power) in [
            ("food", &self.food, false),
            ("a capsule", &self.capsules, true),
        ] {
            for &point in points {
                let tile = floor(maze, point, what)?;
                if !at_start.contains(tile.index()) || maze.has_power_pill(tile) != is_power {
                    return Err(fault(what, point, "was not there when the world was made"));
                }
                state.pills.set(tile.index(), tile != state.pacman);
            }
        }
        state.pills_left = state.pills.count_ones(..) as u32;
        Ok(())
    }

    fn place_ghosts(&self, world: &World, state: &mut State) -> Result<(), Diagnostic> {
        if self.ghosts.len() != state.ghosts.len() {
            let (given, known) = (self.ghosts.len(), state.ghosts.len());
            let cause = format!("the snapshot has {given} ghosts, and its world {known}");
            return Err(Diagnostic::invalid(cause));
        }
        for (ghost, seen) in state.ghosts.iter_mut().zip(&self.ghosts) {
            *ghost = seen.ghost(world, state.pacman)?;
        }
        let frights = self.ghosts.iter().map(|ghost| ghost.fright_ticks);
        state.counters.fright_ticks = frights.max().unwrap_or(0);
        Ok(())
    }
}

impl GhostSnapshot {
    /// Whether it is dangerous, and exactly `steps` columns and rows from `point`.
    fn threatens(&self, point: Point, steps: u8) -> bool {
        let (x, y) = self.position;
        let distance = (x - f64::from(point.x)).abs() + (y - f64::from(point.y)).abs();
        self.fright_ticks == 0 && self.nest_ticks == 0 && distance == f64::from(steps)
    }

    fn ghost(&self, world: &World, pacman: Tile) -> Result<Ghost, Diagnostic> {
        let maze = &world.mazes()[0];
        let (x, y) = self.position;
        let frightened = self.fright_ticks > 0;
        let halfway = x.fract() != 0.0 || y.fract() != 0.0;
        let heading = self.heading.filter(|_| halfway);
        let (dx, dy) = heading.map_or((0, 0), Direction::offset);
        let ahead = Point {
            x: (x + f64::from(dx) / 2.0) as u16,
            y: (y + f64::from(dy) / 2.0) as u16,
        };
        let ghost = Ghost {
            heading: self.heading,
            frightened,
            halfway,
            ..Ghost::new(floor(maze, ahead, "a ghost")?, self.nest_ticks, pacman)
        };
        if ghost.position(maze) != self.position || halfway && !may_be_halfway(world, maze, &ghost)
        {
            let cause = format!("a ghost cannot be at x = {x}, y = {y}");
            let hint =
                "under Berkeley's rules a frightened one may be half a tile along its heading";
            return Err(Diagnostic::invalid(cause).with_hint(hint));
        }
        Ok(ghost)
    }
}

fn floor(maze: &Maze, point: Point, what: &str) -> Result<Tile, Diagnostic> {
    maze.tile_at(point)
        .ok_or_else(|| fault(what, point, "is not on the floor"))
}

fn fault(what: &str, Point { x, y }: Point, cause: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{what} at x = {x}, y = {y} {cause}"))
}
