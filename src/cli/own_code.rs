//! Agents and ghosts that are named as `file.py:Class`. Only the command of the Python package has
//! an interpreter to run them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use pacplan::agent::{Layer, Routing};
use pacplan::diagnostic::{Diagnostic, Kind};
use pacplan::game::GhostController;

/// Loads users' code by its name.
#[derive(Clone, Copy)]
pub struct Loader {
    /// For `--agent`.
    pub strategy: fn(&str) -> Result<Routing, Diagnostic>,
    /// For `--avoid`.
    pub layer: fn(&str) -> Result<Layer, Diagnostic>,
    /// For `--ghosts`.
    pub ghosts: fn(&str) -> Result<Arc<dyn GhostController>, Diagnostic>,
}

pub(super) static LOADER: OnceLock<Loader> = OnceLock::new();
static IS_USED: AtomicBool = AtomicBool::new(false);

/// Whether `name` is that of a Python file, or of something in one.
pub fn is_python(name: &str) -> bool {
    name.ends_with(".py") || name.contains(".py:")
}

/// The loader, if `name` needs one.
pub(super) fn loader(name: &str) -> Result<Option<Loader>, Diagnostic> {
    if !is_python(name) {
        return Ok(None);
    }
    IS_USED.store(true, Ordering::Relaxed);
    let missing = || {
        let cause = format!("`{name}` is Python, and this pacplan was built without it");
        Diagnostic::new(Kind::Unsupported, cause)
            .with_hint("use the command of the Python package: `pip install .` in the repository")
    };
    LOADER.get().copied().map(Some).ok_or_else(missing)
}

/// Whether any code has been loaded.
pub(super) fn is_used() -> bool {
    IS_USED.load(Ordering::Relaxed)
}
