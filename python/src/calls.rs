//! Calls into the library: its faults become exceptions, and Ctrl-C ends its long work.

use std::fmt::{self, Display};

use pacplan::cancel::{self, Cause};
use pacplan::diagnostic::Diagnostic;
use pacplan::planner::OpenError;
use pyo3::prelude::*;

/// Whatever can go wrong in a call. `?` makes one of a fault of the library, or of an exception.
pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The exception of `pacplan.errors` for a `kind`.
    pub fn new(kind: &str, message: impl Display) -> Self {
        Self::build(kind, &Diagnostic::invalid(message))
    }

    fn build(kind: &str, diagnostic: &Diagnostic) -> Self {
        Python::attach(|py| {
            let make = || {
                let diagnostic = crate::values::diagnostic(py, kind, diagnostic)?;
                let errors = py.import("pacplan.errors")?;
                errors.call_method1("_exception", (diagnostic,))
            };
            Self(make().map_or_else(|error| error, PyErr::from_value))
        })
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::build(diagnostic.kind().into(), &diagnostic)
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Missing(message) => Self::new("planner", message),
            OpenError::Input(diagnostic) => diagnostic.into(),
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// An exception on its way through the library.
#[derive(Debug)]
pub struct Raised(pub PyErr);

/// One line, with the place in the user's code.
impl Display for Raised {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = Python::attach(|py| {
            let module = py.import("pacplan._own_code")?;
            let exception = self.0.clone_ref(py).into_value(py);
            module.call_method1("describe", (exception,))?.extract()
        });
        formatter.write_str(&text.unwrap_or_else(|_: PyErr| self.0.to_string()))
    }
}

impl std::error::Error for Raised {}

/// Runs Python's signal handlers. The usual one for Ctrl-C raises `KeyboardInterrupt`.
fn check_signals() -> std::result::Result<(), Cause> {
    // A daemon thread may still be planning while the interpreter shuts down.
    let checked = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
    checked.map_err(|error| Raised(error).into())
}

/// Does short `work` with the GIL held. An exception of Python ghosts comes out of it.
pub fn attached<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    cancel::scope(check_signals, work).map_err(|cause| match cause.downcast::<Raised>() {
        Ok(raised) => Error(raised.0),
        Err(cause) => Error::new("invalid", cause),
    })?
}

/// Does long `work` without the GIL. Ctrl-C ends it, and leaves nothing behind for the next call.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| attached(work))
}

/// A `UserWarning` at the line that called the package. `depth` counts our own Python functions between.
pub fn warn(py: Python, message: impl Display, depth: usize) -> PyResult<()> {
    let category = py.import("pacplan.errors")?.getattr("PacplanWarning")?;
    let arguments = (message.to_string(), category, depth + 1);
    py.import("warnings")?.call_method1("warn", arguments)?;
    Ok(())
}
