//! The keyword arguments that several functions share: a world, a planner's settings, and agents.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pacplan::diagnostic::{Diagnostic, did_you_mean};
use pacplan::experiment::{Entrant, Roster, Setup};
use pacplan::files::Source;
use pacplan::game::{Rules, World};
use pacplan::maze::Maze;
use pacplan::planner::{self, Aim, OpenError, Planner, Settings};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::calls::{Result, detached, warn};
use crate::own_code::{self, OnError};
use crate::values::items;

const MEGABYTE: f64 = (1 << 20) as f64;

/// Keyword arguments. Each part of a call takes its own, and any that is left over is an error.
pub struct Options<'py> {
    given: Option<Bound<'py, PyDict>>,
    known: Vec<&'static str>,
}

impl<'py> Options<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> Self {
        Self {
            given: given.cloned(),
            known: Vec::new(),
        }
    }

    /// `None` counts as not given.
    pub fn object(&mut self, key: &'static str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.known.push(key);
        let value = self.given.as_ref().map(|given| given.get_item(key));
        Ok(value
            .transpose()?
            .flatten()
            .filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&mut self, key: &'static str) -> PyResult<Option<T>> {
        let value = self.object(key)?;
        value.map(|value| extract(key, &value)).transpose()
    }

    /// One value, or a list of them.
    fn list<T: FromPyObjectOwned<'py>>(&mut self, key: &'static str) -> PyResult<Vec<T>> {
        let values = one_or_many(self.object(key)?)?;
        values.iter().map(|value| extract(key, value)).collect()
    }

    fn names(&mut self, key: &'static str) -> PyResult<Vec<String>> {
        Ok(self.list(key)?.into_iter().map(path_text).collect())
    }

    pub fn finish(self) -> PyResult<()> {
        for key in self.given.iter().flat_map(PyDictMethods::keys) {
            let key = key.to_string();
            if !self.known.contains(&key.as_str()) {
                let hint = did_you_mean(&key, self.known.iter().copied());
                let hint = hint.unwrap_or_else(|| format!("known: {}", self.known.join(", ")));
                let cause = format!("unexpected keyword argument `{key}`; {hint}");
                return Err(PyTypeError::new_err(cause));
            }
        }
        Ok(())
    }

    /// Takes `maze`, `rules`, `ghosts` and `levels`.
    pub fn world(&mut self) -> Result<World> {
        let mazes = self.names("maze")?.into_iter().map(|name| maze(&name));
        let setup = Setup {
            mazes: mazes.collect::<std::result::Result<_, _>>()?,
            rules: rules(self.object("rules")?.as_ref(), Rules::default())?,
            ghosts: own_code::ghosts(self.object("ghosts")?.as_ref())?,
            levels: self.get("levels")?,
        };
        if let Some(maze) = setup.mazes.iter().find(|maze| maze.is_raid()) {
            let name = maze.name();
            let note = format!("{name} is a capture-the-flag layout, so it is played as a raid");
            Python::attach(|py| warn(py, note, 0))?;
        }
        Ok(setup.world()?)
    }

    /// Takes a planner's aim, limits and the like.
    pub fn settings(&mut self) -> Result<Settings> {
        let defaults = Settings::default();
        let aim = match (self.get("optimal")?, self.get("anytime")?) {
            (Some(true), _) => Aim::Optimal,
            (_, Some(true)) => Aim::Anytime,
            _ => Aim::Satisficing,
        };
        // Longer than any run, and short enough to add to any clock.
        let seconds = |number: f64| Duration::from_secs_f64(number.min(u32::MAX.into()));
        let bytes = |megabytes: f64| (megabytes * MEGABYTE) as u64;
        Ok(Settings {
            aim,
            time_limit: self.positive("time_limit")?.map(seconds),
            memory_limit: (self.positive("memory_limit")?).map_or(defaults.memory_limit, bytes),
            work_limit: self.get("work_limit")?,
            search: self.get("search")?,
            path: self.get("planner_path")?,
            keep: self.get("keep")?,
            ..defaults
        })
    }

    fn positive(&mut self, key: &'static str) -> Result<Option<f64>> {
        match self.get::<f64>(key)? {
            Some(number) if number.is_nan() || number <= 0.0 => {
                let cause = format!("`{key}` cannot be {number}: give a positive number");
                Err(Diagnostic::invalid(cause).into())
            }
            number => Ok(number),
        }
    }

    /// Takes `avoid`, `planner`, `domain`, `latency` and the settings. Each agent may have a name for tables.
    pub fn roster(
        &mut self,
        agents: &[(Option<String>, Bound<'py, PyAny>)],
        on_error: OnError,
    ) -> Result<Roster> {
        let player = |(alias, agent): &(Option<String>, _)| {
            own_code::player(agent, alias.as_deref(), on_error)
        };
        let layer = |layer| own_code::layer(&layer, on_error);
        let layers = one_or_many(self.object("avoid")?)?;
        Ok(Roster {
            players: agents.iter().map(player).collect::<Result<_>>()?,
            layers: layers.into_iter().map(layer).collect::<Result<_>>()?,
            planners: self.names("planner")?,
            domains: self.names("domain")?,
            latency: self.get("latency")?,
            settings: self.settings()?,
            open_planner,
        })
    }
}

fn extract<'py, T: FromPyObjectOwned<'py>>(key: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        let cause = format!("argument `{key}`: {}", error.value(value.py()));
        PyErr::from_type(error.get_type(value.py()), cause)
    })
}

fn one_or_many(value: Option<Bound<PyAny>>) -> PyResult<Vec<Bound<PyAny>>> {
    match value {
        Some(many) if many.is_instance_of::<PyList>() || many.is_instance_of::<PyTuple>() => {
            items(&many)
        }
        one => Ok(one.into_iter().collect()),
    }
}

/// A name, or a path as the library takes it.
pub fn path_text(path: PathBuf) -> String {
    path.to_string_lossy().into_owned()
}

/// By its name or its path; or, if there are several lines, the layout itself.
fn maze(name: &str) -> std::result::Result<Maze, Diagnostic> {
    if name.contains('\n') {
        Maze::parse(&Source::new("maze", name))
    } else {
        Maze::open(name)
    }
}

/// By a name or a path, or from a dictionary with the keys of a rules file.
pub fn rules(given: Option<&Bound<PyAny>>, mut rules: Rules) -> Result<Rules> {
    let Some(given) = given else {
        return Ok(rules);
    };
    let Ok(table) = given.cast::<PyDict>() else {
        return Ok(Rules::open(&path_text(extract("rules", given)?))?);
    };
    let texts = |(key, value): (Bound<PyAny>, Bound<PyAny>)| (key.to_string(), value.to_string());
    rules.set_all(&table.iter().map(texts).collect::<Vec<_>>())?;
    Ok(rules)
}

/// Also looks in this interpreter's environment, which a notebook uses without activating it.
pub fn open_planner(
    name: &str,
    settings: &Settings,
) -> std::result::Result<Arc<dyn Planner>, OpenError> {
    planner::open(name, settings).or_else(|error| {
        if !matches!(error, OpenError::Missing(_)) || settings.path.is_some() {
            return Err(error);
        }
        let prefix = Python::attach(|py| py.import("sys")?.getattr("prefix")?.extract());
        let here = Settings {
            path: prefix.ok(),
            ..settings.clone()
        };
        planner::open(name, &here).map_err(|_| error)
    })
}

/// The one agent of a roster.
pub fn sole_entrant(py: Python, roster: &Roster, world: &World) -> Result<Entrant> {
    detached(py, || Ok(roster.entrant(world)?))
}
