//! The arrays behind `pacplan.gym`.

use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pacplan::agent::Recipe;
use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::Frame;
use pacplan::learning::{self, Compact, Grid, Observer};
use pacplan::view;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::agent::Agent;
use crate::calls::{Result, attached, detached};
use crate::game::Game;
use crate::options::{Options, sole_entrant};

type Array<'py> = Bound<'py, PyAny>;

enum AnyObserver {
    Compact(Compact),
    Grid(Grid),
}

/// Games that step together. Each array has a first axis for them, and is the caller's to keep.
#[pyclass(module = "pacplan._native")]
pub struct Environments {
    /// The lock only makes the class `Sync`.
    games: Mutex<learning::Environments>,
    observer: AnyObserver,
    expert: Option<Recipe>,
}

fn observe<'py, O: Observer<Value: numpy::Element>>(
    py: Python<'py>,
    games: &learning::Environments,
    observer: &O,
) -> PyResult<Array<'py>> {
    let shape = [vec![games.games().len()], observer.shape()].concat();
    let values = games.observe(observer).into_pyarray(py);
    Ok(values.reshape(shape)?.into_any())
}

impl Environments {
    fn all(&mut self) -> &mut learning::Environments {
        self.games.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(count: u32, observation: &str, options: &Bound<PyDict>) -> Result<Self> {
        let mut options = Options::new(Some(options));
        let world = options.world()?;
        options.finish()?;
        let observer = match observation {
            "compact" => AnyObserver::Compact(Compact::new(&world)),
            "grid" => AnyObserver::Grid(Grid::new(&world)),
            _ => {
                let known = ["compact", "grid"];
                return Err(Diagnostic::unknown("observation", observation, known).into());
            }
        };
        Ok(Self {
            games: learning::Environments::new(&world, count as usize).into(),
            observer,
            expert: None,
        })
    }

    /// Starts a game again: that of `seed`, or else its own next one.
    fn reset(&mut self, index: usize, seed: Option<u64>) -> Result<()> {
        self.game(index)?;
        self.all().reset(index, seed);
        Ok(())
    }

    /// The rewards, and which games are terminated and truncated.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> Result<(Array<'py>, Array<'py>, Array<'py>)> {
        let py = actions.py();
        let actions = actions.as_array().to_vec();
        let feedback = attached(|| Ok(self.all().step(&actions)?))?;
        Ok((
            feedback.rewards.into_pyarray(py).into_any(),
            feedback.terminated.into_pyarray(py).into_any(),
            feedback.truncated.into_pyarray(py).into_any(),
        ))
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py>> {
        let games = self.games.get_mut().unwrap_or_else(PoisonError::into_inner);
        match &self.observer {
            AnyObserver::Compact(observer) => observe(py, games, observer),
            AnyObserver::Grid(observer) => observe(py, games, observer),
        }
    }

    /// The action that `agent` would take in each game. Give the same agent each time.
    fn expert_actions(&mut self, py: Python, agent: &Agent) -> Result<Vec<usize>> {
        let games = self.games.get_mut().unwrap_or_else(PoisonError::into_inner);
        let recipe = match &mut self.expert {
            Some(recipe) => recipe,
            unmade => unmade.insert(sole_entrant(py, &agent.roster, games.world())?.recipe),
        };
        detached(py, || Ok(games.expert_actions(recipe)?))
    }

    /// A copy of one game.
    fn game(&mut self, index: usize) -> Result<Game> {
        let game = self.all().games().nth(index).cloned();
        let missing = || Diagnostic::invalid(format!("there is no environment {index}"));
        Ok(Game(game.ok_or_else(missing)?))
    }

    /// One game as rows of red, green and blue.
    fn picture<'py>(&mut self, py: Python<'py>, index: usize) -> Result<Array<'py>> {
        let picture = view::pixels(&Frame::new(self.game(index)?.0));
        let values = picture.colours.into_flattened().into_pyarray(py);
        Ok(values
            .reshape([picture.height, picture.width, 3])?
            .into_any())
    }
}
