//! A board, which is all that an agent may see, and a route over one.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use pacplan::agent::{Planning, export_solvable};
use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::Frame;
use pacplan::game::{self, Game, Rules, Snapshot, State, World};
use pacplan::maze::{Cell, Point, Tile};
use pacplan::view;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet};

use crate::calls::{Error, Result, attached, detached};
use crate::options::{self, path_text};
use crate::task::{Solution, Task, planner_of};
use crate::values::{self, Place, SeenGhost, Step, items, move_name, place, point};

/// A maze with everything in it at one tick. It never changes, and holds no random stream.
///
/// A place is `(x, y)`: the column and the row, from 0 at the top left.
#[pyclass(frozen, eq, module = "pacplan")]
#[derive(Clone, PartialEq)]
pub struct Board {
    pub world: World,
    pub state: State,
}

impl From<game::Board<'_>> for Board {
    fn from(board: game::Board) -> Self {
        Self {
            world: board.world.clone(),
            state: board.state.clone(),
        }
    }
}

fn points(places: Option<&Bound<PyAny>>) -> PyResult<Vec<Point>> {
    let places: Vec<[u16; 2]> = places.map_or(Ok(Vec::new()), items)?;
    Ok(places.into_iter().map(|[x, y]| Point { x, y }).collect())
}

impl Board {
    pub fn view(&self) -> game::Board<'_> {
        self.world.board(&self.state)
    }

    fn places<'py>(
        &self,
        py: Python<'py>,
        tiles: impl Iterator<Item = Tile>,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        PyFrozenSet::new(py, tiles.map(|tile| place(self.view().maze, tile)))
    }
}

#[pymethods]
impl Board {
    /// The first board of a game in another engine.
    ///
    /// `walls`, `pills` and `power_pills` are iterables of places, and the grid ends at the last wall.
    /// Each ghost is a `Ghost` or a place. The `rules` are Berkeley's unless you give others.
    #[staticmethod]
    #[pyo3(signature = (*, walls, pills, pacman, ghosts = Vec::new(), power_pills = None, rules = None))]
    fn build(
        walls: &Bound<PyAny>,
        pills: &Bound<PyAny>,
        pacman: Place,
        ghosts: Vec<SeenGhost>,
        power_pills: Option<&Bound<PyAny>>,
        rules: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let walls = points(Some(walls))?;
        let extent = |axis: fn(&Point) -> u16| {
            let last = walls.iter().map(axis).max();
            last.map_or(0, |last| usize::from(last) + 1)
        };
        let mut snapshot = Snapshot {
            width: extent(|wall| wall.x),
            height: extent(|wall| wall.y),
            walls,
            food: points(Some(pills))?,
            capsules: points(power_pills)?,
            pacman_start: point(pacman),
            pacman: point(pacman),
            ..Snapshot::default()
        };
        for mut ghost in ghosts {
            if !ghost.has_start {
                ghost.snapshot.start = snapshot.free_place_near(ghost.snapshot.start);
            }
            snapshot.ghosts.push(ghost.snapshot);
        }
        let world = snapshot.world(options::rules(rules, Rules::berkeley())?)?;
        let state = snapshot.state(&world)?;
        Ok(Self { world, state })
    }

    /// A later board of the game that `Board.build` began, with whatever the other engine now shows.
    ///
    /// Give `contact_first` if there a ghost on a power pill can catch Pac-Man before the pill frightens it.
    /// The board is then altered so that an agent does not count on such a pill.
    #[pyo3(signature = (*, pills, pacman, ghosts = Vec::new(), power_pills = None, heading = Step(None), score = 0, ticks = 0, contact_first = false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn later(
        &self,
        pills: &Bound<PyAny>,
        pacman: Place,
        ghosts: Vec<SeenGhost>,
        power_pills: Option<&Bound<PyAny>>,
        heading: Step,
        score: i32,
        ticks: u32,
        contact_first: bool,
    ) -> Result<Self> {
        if self.world.levels() > 1 {
            return Err(Diagnostic::invalid("`later` is for a game of one level").into());
        }
        let mut snapshot = Snapshot {
            food: points(Some(pills))?,
            capsules: points(power_pills)?,
            pacman: point(pacman),
            heading: heading.0,
            ghosts: ghosts.into_iter().map(|ghost| ghost.snapshot).collect(),
            score,
            ticks,
            ..Snapshot::default()
        };
        if contact_first {
            snapshot = snapshot.with_contact_before_eating();
        }
        Ok(self.world.board(&snapshot.state(&self.world)?).into())
    }

    /// Columns in the grid.
    #[getter]
    fn width(&self) -> usize {
        self.view().maze.width()
    }

    /// Rows in the grid.
    #[getter]
    fn height(&self) -> usize {
        self.view().maze.height()
    }

    /// The places where Pac-Man cannot go, the ghosts' nest included.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let maze = self.view().maze;
        let is_wall = |point: &Point| !matches!(maze.cell(*point), Cell::Floor(_));
        PyFrozenSet::new(
            py,
            maze.points().filter(is_wall).map(|wall| (wall.x, wall.y)),
        )
    }

    /// The places of the plain pills that are left.
    #[getter]
    fn pills<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let is_plain = |&tile: &Tile| !self.view().maze.has_power_pill(tile);
        self.places(py, self.state.pills().filter(is_plain))
    }

    /// The places of the power pills that are left.
    #[getter]
    fn power_pills<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.places(py, self.view().power_pills())
    }

    /// Pac-Man's place.
    #[getter]
    fn pacman(&self) -> Place {
        place(self.view().maze, self.state.pacman())
    }

    /// Pac-Man's last move.
    #[getter]
    fn heading(&self) -> Option<&'static str> {
        move_name(self.state.heading())
    }

    /// The ghosts in the order in which they move, those in the nest included.
    #[getter]
    fn ghosts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let indices = 0..self.state.ghosts().len();
        (indices.map(|index| values::ghost(py, self.view(), index))).collect()
    }

    /// The directions that are open to Pac-Man. He may also stand still, with None.
    #[getter]
    fn moves(&self) -> Vec<&'static str> {
        values::move_names(self.view().maze.exits(self.state.pacman()))
    }

    /// All points so far.
    #[getter]
    pub fn score(&self) -> i64 {
        self.state.score()
    }

    /// The lives that are left.
    #[getter]
    fn lives(&self) -> u16 {
        self.state.lives()
    }

    /// The level that is being played, from 1.
    #[getter]
    fn level(&self) -> u16 {
        self.state.level(&self.world)
    }

    /// Ticks since the game began.
    #[getter]
    fn ticks(&self) -> u64 {
        self.state.ticks()
    }

    /// "won", "lost" or "tick-limit" once the game is over, and until then None.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.state.ending().map(values::ending_name)
    }

    /// The rules, by the keys of a rules file.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, self.world.rules())
    }

    /// The place where a move takes Pac-Man.
    #[pyo3(signature = (step, /))]
    fn destination(&self, step: Step) -> Place {
        place(self.view().maze, self.view().destination(step.0))
    }

    /// The moves from the nearest of some places to each place that can be reached from them.
    fn distances(&self, sources: &Bound<PyAny>) -> Result<HashMap<Place, u32>> {
        let maze = self.view().maze;
        let tile = |point: Point| {
            let cause = || format!("({}, {}) is not on the floor", point.x, point.y);
            maze.tile_at(point)
                .ok_or_else(|| Diagnostic::invalid(cause()).into())
        };
        let sources = points(Some(sources))?.into_iter().map(tile);
        let distances = maze.distances_from(sources.collect::<Result<Vec<_>>>()?);
        let floor = maze.points().filter_map(|point| maze.tile_at(point));
        let entries = floor.map(|tile| (place(maze, tile), distances[tile.index()]));
        Ok(entries.filter(|&(_, moves)| moves != u32::MAX).collect())
    }

    /// The board one tick later, if Pac-Man makes this move and each ghost its likeliest one.
    #[pyo3(signature = (step, /))]
    fn after(&self, step: Step) -> Result<Self> {
        let mut next = self.clone();
        attached(|| Ok(next.state.advance(&self.world, step.0, None)))?;
        Ok(next)
    }

    /// The board as a PDDL task. `domain` is "tiles", "corridors", "timed" or an encoding's folder.
    #[pyo3(signature = (domain = None))]
    pub fn export(&self, py: Python, domain: Option<PathBuf>) -> Result<Task> {
        let name = domain.map_or("tiles".into(), path_text);
        let export = || Ok(export_solvable(&Encoding::open(&name)?, self.view())?);
        Ok(Task(detached(py, export)?.job.into()))
    }

    /// A route that eats the pills, from a PDDL plan. The options are those of `pacplan.solve`.
    ///
    /// With no `domain`, one that suits the planner is used. If there is no plan, it raises `PlannerError`.
    #[pyo3(signature = (planner = None, *, domain = None, **options))]
    fn route(
        &self,
        py: Python,
        planner: Option<PathBuf>,
        domain: Option<PathBuf>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Route> {
        let planner = planner_of(py, planner, options)?;
        let (tiles, solution) = detached(py, || {
            let encoding = match domain {
                Some(name) => Arc::new(Encoding::open(&path_text(name))?),
                None => Planning::fitted(planner.clone(), &self.world)?
                    .encoding()
                    .clone(),
            };
            let export = export_solvable(&encoding, self.view())?;
            let job = pacplan::planner::Job {
                domain: export.job.domain.clone(),
                problem: export.job.problem.clone(),
                task: export.job.task.clone(),
            };
            let solution = Solution::find(&*planner, job.into());
            let outcome = &solution.answer.outcome;
            let found = solution
                .found()
                .ok_or_else(|| Error::new("planner", outcome))?;
            let route = export.route(&found.plan).map_err(Diagnostic::invalid)?;
            Ok((route.tiles, solution))
        })?;
        Ok(Route {
            board: self.clone(),
            tiles: [vec![self.state.pacman()], tiles].concat(),
            solution: Py::new(py, solution)?,
        })
    }

    pub fn _repr_svg_(&self) -> String {
        let game = Game::from_state(self.world.clone(), self.state.clone(), 0);
        view::board_svg(&Frame::new(game))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.view().draw().join("\n")
    }

    fn __repr__(&self) -> String {
        let (maze, ticks) = (self.view().maze.name(), self.ticks());
        format!("<Board of {maze} at tick {ticks}, score {}>", self.score())
    }
}

/// The moves of a plan for a board. Its length is their number.
#[pyclass(frozen, module = "pacplan")]
pub struct Route {
    board: Board,
    /// From Pac-Man's own tile on.
    tiles: Vec<Tile>,
    /// The planner's answer, with the plan and its cost.
    #[pyo3(get)]
    solution: Py<Solution>,
}

#[pymethods]
impl Route {
    /// The move of each tick.
    #[getter]
    fn moves(&self) -> Vec<Option<&'static str>> {
        let maze = self.board.view().maze;
        let step = |pair: &[Tile]| move_name(maze.direction(pair[0], pair[1]));
        self.tiles.windows(2).map(step).collect()
    }

    /// Pac-Man's place after each tick.
    #[getter]
    fn places(&self) -> Vec<Place> {
        let maze = self.board.view().maze;
        (self.tiles[1..].iter().map(|&tile| place(maze, tile))).collect()
    }

    fn _repr_svg_(&self) -> String {
        view::route_svg(self.board.view(), &self.tiles)
    }

    fn __len__(&self) -> usize {
        self.tiles.len() - 1
    }

    fn __repr__(&self) -> String {
        format!("<Route of {} moves>", self.__len__())
    }
}
