//! The two commands of the wheel.

use std::ffi::OsString;

use pacplan::cli::{self, Loader};
use pacplan::diagnostic::Diagnostic;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::calls::{Raised, Result};
use crate::own_code::{self, OnError};

const LOADER: Loader = Loader {
    strategy: |name| {
        load(name, |name| {
            own_code::strategy(name, None, OnError::FailTheGame)
        })
    },
    layer: |name| load(name, |name| own_code::layer(name, OnError::FailTheGame)),
    ghosts: |name| load(name, own_code::controller),
};

fn load<T>(
    name: &str,
    adopt: fn(&Bound<PyAny>) -> Result<T>,
) -> std::result::Result<T, Diagnostic> {
    Python::attach(|py| Ok(adopt(&name.into_bound_py_any(py)?)?))
        .map_err(|error| Diagnostic::invalid(format!("cannot load `{name}`: {}", Raised(error))))
}

/// Runs the command `pacplan`, once in a process, and gives its exit code.
#[pyfunction]
pub fn run_pacplan(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(words, Some(LOADER)))
}

/// Runs the command `pacplan-ff`, once in a process, and gives its exit code.
#[pyfunction]
pub fn run_pacplan_ff(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::ff::main(words))
}
