//! Small values, to Python and back. The named tuples are in `pacplan/values.py`.

use pacplan::diagnostic::Diagnostic;
use pacplan::game::{Board, Ending, Events, GhostSnapshot, Move};
use pacplan::maze::{Direction, Exits, Maze, Point, Tile};
use pacplan::pddl::Cost;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::{IntoPyObjectExt, intern};
use serde::Serialize;

use crate::calls::Error;

/// A column and a row.
pub type Place = (u16, u16);

pub fn place(maze: &Maze, tile: Tile) -> Place {
    let Point { x, y } = maze.point(tile);
    (x, y)
}

pub fn point((x, y): Place) -> Point {
    Point { x, y }
}

/// A move as Python gives it: a direction's name, or `None`.
#[derive(Clone, Copy, Default)]
pub struct Step(pub Move);

impl FromPyObject<'_, '_> for Step {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        if value.is_none() {
            return Ok(Self(None));
        }
        let Ok(name) = value.extract::<String>() else {
            let given = value.repr()?;
            let cause = format!("a move is 'up', 'down', 'left', 'right' or None, and not {given}");
            return Err(PyTypeError::new_err(cause));
        };
        let unknown = |_| Diagnostic::unknown("move", &name, Direction::ALL.map(Direction::name));
        let direction = name.parse().map_err(unknown).map_err(Error::from)?;
        Ok(Self(Some(direction)))
    }
}

pub fn move_name(step: Move) -> Option<&'static str> {
    step.map(Direction::name)
}

pub fn move_names(exits: Exits) -> Vec<&'static str> {
    exits.iter().map(Direction::name).collect()
}

pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Won => "won",
        Ending::Lost => "lost",
        Ending::TickLimit => "tick-limit",
    }
}

/// An `int` if it is whole.
pub fn number(py: Python, value: f64) -> PyResult<Bound<PyAny>> {
    let whole = value as i64;
    if whole as f64 == value {
        whole.into_bound_py_any(py)
    } else {
        value.into_bound_py_any(py)
    }
}

pub fn cost(py: Python, cost: Option<Cost>) -> PyResult<Option<Bound<PyAny>>> {
    cost.map(|cost| number(py, cost.0)).transpose()
}

/// Dictionaries and lists, with the keys that `--json` prints.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let text = serde_json::to_string(value).map_err(|cause| Error::new("invalid", cause))?;
    py.import("json")?.call_method1("loads", (text,))
}

/// One of the named tuples.
pub fn record<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("pacplan.values").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

pub fn diagnostic<'py>(
    py: Python<'py>,
    kind: &str,
    diagnostic: &Diagnostic,
) -> PyResult<Bound<'py, PyAny>> {
    let span = diagnostic.span();
    let fields = (
        kind,
        diagnostic.message(),
        diagnostic.file(),
        span.map(|span| span.line),
        span.map(|span| span.column),
        diagnostic.hint(),
        diagnostic.to_string(),
    );
    record(py, "Diagnostic", fields)
}

pub fn diagnostics<'py>(py: Python<'py>, all: &[Diagnostic]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let convert = |one: &Diagnostic| diagnostic(py, one.kind().into(), one);
    all.iter().map(convert).collect()
}

pub fn events(py: Python, points: i64, events: Events) -> PyResult<Bound<PyAny>> {
    let fields = (
        points,
        events.power_pill,
        events.ghosts_eaten,
        events.death.is_some(),
        events.level_cleared,
    );
    record(py, "Events", fields)
}

pub fn ghost<'py>(py: Python<'py>, board: Board, index: usize) -> PyResult<Bound<'py, PyAny>> {
    let ghost = &board.state.ghosts()[index];
    let (x, y) = ghost.position(board.maze);
    let fright_ticks = if ghost.is_frightened() {
        board.state.fright_ticks()
    } else {
        0
    };
    let fields = (
        (number(py, x)?, number(py, y)?),
        move_name(ghost.heading()),
        fright_ticks,
        ghost.nest_ticks(),
        place(board.maze, board.ghost_home(index)),
    );
    record(py, "Ghost", fields)
}

/// A ghost of another engine: a `Ghost`, or only its position.
pub struct SeenGhost {
    pub snapshot: GhostSnapshot,
    pub has_start: bool,
}

impl FromPyObject<'_, '_> for SeenGhost {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        let py = value.py();
        let ghost = if value.hasattr(intern!(py, "position"))? {
            value.to_owned()
        } else {
            record(py, "Ghost", (value,))?
        };
        let ([x, y], Step(heading), fright_ticks, nest_ticks, start): (
            [f64; 2],
            _,
            _,
            _,
            Option<Place>,
        ) = ghost.extract()?;
        Ok(Self {
            snapshot: GhostSnapshot {
                start: point(start.unwrap_or((x as u16, y as u16))),
                position: (x, y),
                heading,
                fright_ticks,
                nest_ticks,
            },
            has_start: start.is_some(),
        })
    }
}

/// The items of any iterable, such as a set.
pub fn items<'py, T: FromPyObjectOwned<'py>>(iterable: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    let extract = |item: PyResult<Bound<'py, PyAny>>| item?.extract().map_err(Into::into);
    iterable.try_iter()?.map(extract).collect()
}
