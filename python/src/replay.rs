//! One game by one agent, and its record.

use std::path::PathBuf;

use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::{self, Decision, Play, Record, Recorder};
use pacplan::files::{self, Source};
use pacplan::view;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::{Result, detached, warn};
use crate::game::Game;
use crate::options::{Options, sole_entrant};
use crate::own_code::OnError;
use crate::values;

/// A notebook shows this many ticks: over a minute, in about half a megabyte.
const TICKS_IN_NOTEBOOK: u64 = 1000;

/// The work of `pacplan.play`.
#[pyfunction]
pub fn play<'py>(
    agent: Bound<'py, PyAny>,
    seed: u64,
    options: &Bound<'py, PyDict>,
) -> Result<Replay> {
    let py = agent.py();
    let mut options = Options::new(Some(options));
    let world = options.world()?;
    let roster = options.roster(&[(None, agent)], OnError::Raise)?;
    options.finish()?;
    let entrant = sole_entrant(py, &roster, &world)?;
    let (play, replay) = detached(py, || {
        let mut play = Play::new(&world, &entrant.recipe, seed);
        let mut recorder = Recorder::new(&world, seed, &entrant.name, &entrant.recipe.layer.name());
        while !play.is_over() {
            let (step, _) = play.tick();
            if let Some(cause) = play.failure() {
                return Err(Diagnostic::invalid(format!("the agent failed: {cause}")).into());
            }
            recorder.push_decision(&Decision::of(&play, step));
        }
        Ok((play, recorder.replay()))
    })?;
    let log = play.agent().strategy().log();
    if let Some(cause) = log.and_then(|log| log.first_failure.as_ref()) {
        let warning = format!("replans failed, and A* look-ahead carried on. The first: {cause}");
        warn(py, warning, 1)?;
    }
    Ok(Replay {
        record: play.record(),
        replay,
    })
}

/// A recorded game. In a notebook it shows its first thousand ticks as a film.
#[pyclass(frozen, module = "pacplan")]
pub struct Replay {
    replay: experiment::Replay,
    record: Record,
}

#[pymethods]
impl Replay {
    /// Reads a file that `save` or `pacplan play --record` wrote, and checks it.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        detached(py, || {
            let replay = experiment::Replay::from_json(&Source::read(path)?)?;
            let record = replay.record();
            Ok(Self { replay, record })
        })
    }

    /// Writes it to a file, which `load` and `pacplan replay` read.
    fn save(&self, path: PathBuf) -> Result<()> {
        Ok(files::write(path, self.replay.to_json())?)
    }

    /// The final score.
    #[getter]
    fn score(&self) -> i64 {
        self.record.score
    }

    /// How long the game is.
    #[getter]
    fn ticks(&self) -> u64 {
        self.replay.ticks()
    }

    /// How the game went, by the columns of a result file.
    #[getter]
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.record)
    }

    /// The game as it stood after `tick` ticks, or at its end.
    fn game(&self, py: Python, tick: u64) -> Result<Game> {
        let mut frame = self.replay.start();
        detached(py, || {
            self.replay.seek(&mut frame, tick);
            Ok(Game(frame.game))
        })
    }

    /// The bytes of an animated GIF of the ticks from `first` to `last`.
    #[pyo3(signature = (first = 0, last = None))]
    fn gif(&self, py: Python, first: u64, last: Option<u64>) -> Result<Vec<u8>> {
        let ticks = first..=last.unwrap_or(u64::MAX);
        detached(py, || {
            Ok(view::gif(&self.replay, ticks).map_err(Diagnostic::invalid)?)
        })
    }

    fn _repr_html_(&self, py: Python) -> Result<String> {
        let gif = self.gif(py, 0, Some(TICKS_IN_NOTEBOOK))?;
        let encoded = py.import("base64")?.call_method1("b64encode", (gif,))?;
        let encoded = encoded.call_method0("decode")?;
        let (ticks, score) = (self.ticks(), self.score());
        let shown = ticks.min(TICKS_IN_NOTEBOOK);
        Ok(format!(
            "<img src=\"data:image/gif;base64,{encoded}\" alt=\"A game of Pac-Man\">\
             <p>{shown} of {ticks} ticks. Final score {score}.</p>"
        ))
    }

    fn __repr__(&self) -> String {
        format!("<Replay of {} ticks, score {}>", self.ticks(), self.score())
    }
}
