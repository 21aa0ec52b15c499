//! Strategies, layers and ghosts that are written in Python. `pacplan/_own_code.py` finds and calls them.

use std::sync::Arc;

use pacplan::agent::{Avoidance, Caution, Factory, Interruption, Layer, Mode, Routing, Strategy};
use pacplan::cancel;
use pacplan::dice::Dice;
use pacplan::experiment::{Ghosts, Player};
use pacplan::game::{self, GhostController, Move};
use pacplan::maze::Exits;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::board::Board;
use crate::calls::{Raised, Result};
use crate::values::{Step, move_name, move_names};

/// What an exception in an agent does.
#[derive(Clone, Copy, PartialEq)]
pub enum OnError {
    /// Its game is reported as failed, and the others go on.
    FailTheGame,
    /// It comes out of the call, with its traceback.
    Raise,
}

impl OnError {
    /// Gives the cause for the game's record.
    fn handle(self, py: Python, error: PyErr) -> String {
        let is_interrupt = error.is_instance_of::<PyKeyboardInterrupt>(py);
        let raised = Raised(error);
        let cause = raised.to_string();
        if self == Self::Raise || is_interrupt {
            cancel::request(raised.into());
        }
        cause
    }
}

/// The name of something that comes with pacplan, if `given` is one.
fn shipped_name(given: &Bound<PyAny>) -> Option<String> {
    let name = given.extract::<String>().ok();
    name.filter(|name| !pacplan::cli::is_python(name))
}

/// A `pacplan._own_code.Code`, which makes something with the `method` for each game.
#[derive(FromPyObject)]
struct Code {
    name: String,
    version: String,
    start: Py<PyAny>,
}

impl Code {
    fn adopt(given: &Bound<PyAny>, method: &str) -> PyResult<Self> {
        let module = given.py().import("pacplan._own_code")?;
        module.call_method1("adopt", (given, method))?.extract()
    }

    fn factory<T: ?Sized + 'static>(
        self,
        on_error: OnError,
        boxed: fn(Instance) -> Box<T>,
    ) -> Factory<T> {
        let make = move || {
            Python::attach(|py| {
                let started = self.start.call0(py);
                Ok(boxed(Instance {
                    object: started.map_err(|error| on_error.handle(py, error))?,
                    on_error,
                    failure: None,
                    mode: Mode::Collect,
                }))
            })
        };
        Factory::new(self.name, make).with_settings(self.version)
    }
}

pub fn player(given: &Bound<PyAny>, alias: Option<&str>, on_error: OnError) -> Result<Player> {
    let alias = alias.map(String::from);
    Ok(match shipped_name(given) {
        Some(name) => Player::Shipped { name, alias },
        None => Player::Own(strategy(given, alias, on_error)?),
    })
}

pub fn strategy(given: &Bound<PyAny>, name: Option<String>, on_error: OnError) -> Result<Routing> {
    let mut code = Code::adopt(given, "advise")?;
    code.name = name.unwrap_or(code.name);
    let factory = code.factory::<dyn Strategy>(on_error, |instance| Box::new(instance));
    Ok(Routing::Custom(factory))
}

pub fn layer(given: &Bound<PyAny>, on_error: OnError) -> Result<Layer> {
    if let Some(name) = shipped_name(given) {
        return Ok(Layer::open(&name)?);
    }
    let code = Code::adopt(given, "decide")?;
    let factory = code.factory::<dyn Avoidance>(on_error, |instance| Box::new(instance));
    Ok(Layer::Custom(factory))
}

pub fn ghosts(given: Option<&Bound<PyAny>>) -> Result<Ghosts> {
    let Some(given) = given else {
        return Ok(Ghosts::OfTheRules);
    };
    Ok(match shipped_name(given) {
        Some(name) => Ghosts::Named(name),
        None => Ghosts::Own(controller(given)?),
    })
}

pub fn controller(given: &Bound<PyAny>) -> Result<Arc<dyn GhostController>> {
    let code = Code::adopt(given, "choose")?;
    Ok(Arc::new(Controller {
        // Results know ghosts by their name alone.
        name: format!("{} {}", code.name, code.version),
        object: code.start.call0(given.py())?,
    }))
}

/// The strategy or the layer of one game.
struct Instance {
    object: Py<PyAny>,
    on_error: OnError,
    failure: Option<String>,
    mode: Mode,
}

impl Instance {
    /// Calls a method of a `pacplan._own_code.Instance`, unless an earlier call has failed.
    fn call(&mut self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> Move {
        if self.failure.is_some() {
            return None;
        }
        Python::attach(|py| {
            let answer = self.object.bind(py).call_method1(method, arguments);
            let step = answer.and_then(|answer| answer.extract::<Step>());
            step.map_err(|error| self.failure = Some(self.on_error.handle(py, error)))
                .ok()?
                .0
        })
    }
}

impl Strategy for Instance {
    fn advise(&mut self, board: game::Board, caution: Caution, dice: &mut Dice) -> Move {
        let arguments = (Board::from(board), move_names(caution.fled), dice.seed());
        self.call("advise", arguments)
    }

    fn interrupt(&mut self, cause: Interruption) {
        if matches!(cause, Interruption::Death | Interruption::NewLevel) {
            self.call("reset", ());
        }
    }

    fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

impl Avoidance for Instance {
    fn decide(&mut self, board: game::Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let advice = strategy.advise(board, Caution::default(), dice);
        let step = self.call(
            "decide",
            (Board::from(board), move_name(advice), dice.seed()),
        );
        self.mode = Mode::Collect;
        if step != advice {
            self.mode = Mode::Evade;
            strategy.interrupt(Interruption::Escape);
        }
        step
    }

    fn reset(&mut self) {
        self.call("reset", ());
    }

    fn mode(&self) -> Mode {
        self.mode
    }

    fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

/// The ghosts of every game. Their exception ends the whole call, since no game would count.
#[derive(Debug)]
struct Controller {
    name: String,
    object: Py<PyAny>,
}

impl GhostController for Controller {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(
        &self,
        board: game::Board,
        index: usize,
        options: Exits,
        dice: Option<&mut Dice>,
    ) -> Move {
        if cancel::is_requested() {
            return None;
        }
        let seed = dice.map(Dice::seed);
        let arguments = (Board::from(board), index, move_names(options), seed);
        Python::attach(|py| {
            let answer = self.object.bind(py).call_method1("choose", arguments);
            let step = answer.and_then(|answer| answer.extract::<Step>());
            step.map_err(|error| OnError::Raise.handle(py, error))
                .ok()?
                .0
        })
    }
}
