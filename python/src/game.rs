//! A game that Python steps.

use std::path::PathBuf;

use pacplan::files::{self, Source};
use pacplan::game;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::calls::{Result, attached};
use crate::options::Options;
use crate::values::{self, Step};

/// A game in progress. The same seed and moves give the same game, here and on the command line.
///
/// `maze` is "ms-pacman-1", "ms-pacman-2", a `.lay` file, a layout's text, or a list that is played in
/// turn. `rules` is "paper", "berkeley", a rules file, or a dictionary with its keys. `ghosts` is
/// "paper", "random", "directional" or your own. `levels` is the most levels in the game.
#[pyclass(module = "pacplan")]
#[derive(Clone)]
pub struct Game(pub game::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (maze = None, *, rules = None, ghosts = None, levels = None, seed = 0))]
    fn new(
        py: Python,
        maze: Option<Bound<PyAny>>,
        rules: Option<Bound<PyAny>>,
        ghosts: Option<Bound<PyAny>>,
        levels: Option<Bound<PyAny>>,
        seed: u64,
    ) -> Result<Self> {
        let options = PyDict::new(py);
        options.set_item("maze", maze)?;
        options.set_item("rules", rules)?;
        options.set_item("ghosts", ghosts)?;
        options.set_item("levels", levels)?;
        let world = Options::new(Some(&options)).world()?;
        Ok(Self(game::Game::new(world, seed)))
    }

    /// A game that goes on from a board, with the ghosts' luck of `seed`.
    #[staticmethod]
    #[pyo3(signature = (board, seed = 0))]
    fn from_board(board: &Board, seed: u64) -> Self {
        let Board { world, state } = board.clone();
        Self(game::Game::from_state(world, state, seed))
    }

    /// Reads a file that `save` or `pacplan export` wrote.
    #[staticmethod]
    fn load(path: PathBuf) -> Result<Self> {
        Ok(Self(game::Game::from_json(&Source::read(path)?)?))
    }

    /// Reads what `to_json` gave.
    #[staticmethod]
    fn from_json(text: String) -> Result<Self> {
        Ok(Self(game::Game::from_json(&Source::new("state", text))?))
    }

    /// The whole game as text, with the ghosts' random stream.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Writes the game to a file, which `load` and the flag `--state` read.
    fn save(&self, path: PathBuf) -> Result<()> {
        Ok(files::write(path, self.0.to_json())?)
    }

    /// Plays one tick, and says what happened. A step into a wall stands still, as None does.
    ///
    /// `ghost_moves` steers the ghosts; None leaves one to its controller. After an exception, and once
    /// the game is over, the game stays as it is.
    #[pyo3(signature = (step, /, ghost_moves = None))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        step: Step,
        ghost_moves: Option<Vec<Step>>,
    ) -> Result<Bound<'py, PyAny>> {
        let orders: Vec<_> = ghost_moves.iter().flatten().map(|order| order.0).collect();
        let mut next = self.0.clone();
        let events = attached(|| Ok(next.tick_steering(step.0, &orders)?))?;
        let points = next.state().score() - self.score();
        self.0 = next;
        Ok(values::events(py, points, events)?)
    }

    /// A game that goes on by itself from here: with the same luck for the ghosts, or with that of `seed`.
    #[pyo3(signature = (seed = None))]
    fn copy(&self, seed: Option<u64>) -> Self {
        Self(seed.map_or_else(|| self.0.clone(), |seed| self.0.reseeded(seed)))
    }

    /// The board as it is now. Later steps do not change it.
    #[getter]
    fn board(&self) -> Board {
        self.0.board().into()
    }

    /// All points so far.
    #[getter]
    fn score(&self) -> i64 {
        self.0.state().score()
    }

    /// Whether the game has ended. `board.ending` says how.
    #[getter]
    fn over(&self) -> bool {
        self.0.state().ending().is_some()
    }

    fn _repr_svg_(&self) -> String {
        self.board()._repr_svg_()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((
            py.get_type::<Self>().getattr("from_json")?,
            (self.to_json(),),
        ))
    }

    fn __repr__(&self) -> String {
        let (maze, ticks) = (self.0.board().maze.name(), self.0.state().ticks());
        format!("<Game on {maze} at tick {ticks}, score {}>", self.score())
    }
}
