//! One of our agents, for boards that Python gives it.

use std::sync::{Mutex, PoisonError};

use pacplan::experiment::Roster;
use pacplan::learning::Expert;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::calls::{Result, detached};
use crate::options::{Options, sole_entrant};
use crate::own_code::OnError;
use crate::values::move_name;

/// A strategy under an avoidance layer, to ask for moves. The options are those of `pacplan.play`.
///
/// It keeps its plan while you make its moves, and plans afresh when a board does not follow from them.
#[pyclass(module = "pacplan")]
pub struct Agent {
    pub roster: Roster,
    seed: u64,
    /// Made at the first board, which shows what domain fits. The lock only makes the class `Sync`.
    expert: Mutex<Option<Expert>>,
}

#[pymethods]
impl Agent {
    #[new]
    #[pyo3(signature = (agent = None, *, seed = 0, **options))]
    fn new<'py>(
        py: Python<'py>,
        agent: Option<Bound<'py, PyAny>>,
        seed: u64,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Self> {
        let agent = agent.map_or_else(|| "planner".into_bound_py_any(py), Ok)?;
        let mut options = Options::new(options);
        let roster = options.roster(&[(None, agent)], OnError::Raise)?;
        options.finish()?;
        Ok(Self {
            roster,
            seed,
            expert: Mutex::default(),
        })
    }

    /// Its move on this board. It decides without the GIL.
    fn decide(&mut self, py: Python, board: &Board) -> Result<Option<&'static str>> {
        let expert = self
            .expert
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let expert = match expert {
            Some(expert) => expert,
            None => {
                let recipe = sole_entrant(py, &self.roster, &board.world)?.recipe;
                expert.insert(Expert::new(recipe, self.seed))
            }
        };
        detached(py, || Ok(move_name(expert.advise(board.view())?)))
    }
}
