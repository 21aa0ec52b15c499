//! Planners behind one trait: the embedded one, and any program that reads PDDL.
//!
//! [`open`] finds a planner once, and [`ask`] then calls it from any thread. `ask` validates whatever
//! a planner returns, so its [`Found`] plan is always right. Each [`Call`] has its own stop flag, and
//! calls share nothing else.

mod description;
mod embedded;
mod external;
mod find;
mod install;
mod interface;
mod keep;
mod outcome;
mod process;
mod python;
mod template;

use std::sync::Arc;

use crate::compile::Dialect;
use crate::diagnostic::Diagnostic;

pub use crate::solver::Aim;
pub use description::{Configuration, Description, shipped_names};
pub use install::install;
pub use interface::{Answer, Call, EMBEDDED, Job, Observer, OpenError, Planner, Settings, ask};
pub use outcome::{Found, Outcome};
pub use python::own_environment;

/// Finds a planner by its name or by the path of its TOML file. `:NAME` after either selects one of
/// its configurations, as in `fast-downward:optimal`.
pub fn open(selector: &str, settings: &Settings) -> Result<Arc<dyn Planner>, OpenError> {
    let (planner, configuration) = split(selector);
    if planner == EMBEDDED {
        let embedded = embedded::Embedded::open(selector, configuration, settings)?;
        return Ok(Arc::new(embedded));
    }
    let description = Description::load(planner)?;
    let external = external::External::open(selector, description, configuration, settings)?;
    Ok(Arc::new(external))
}

/// The part of PDDL that a planner gets right, for [`compile`](crate::compile::compile), and whether
/// its search is an optimal one. The planner is named as for [`open`], and need not be installed.
pub fn dialect(selector: &str, aim: Aim) -> Result<(Dialect, bool), Diagnostic> {
    let (planner, configuration) = split(selector);
    if planner == EMBEDDED {
        return Ok((Dialect::default(), aim == Aim::Optimal));
    }
    let description = Description::load(planner)?;
    let settings = Settings {
        aim,
        ..Settings::default()
    };
    let configuration = description.choose(configuration, &settings)?;
    Ok((
        description.trusted_dialect(&configuration),
        configuration.optimal,
    ))
}

/// Whether a name, as for [`open`], selects the embedded planner in any configuration.
pub(crate) fn is_embedded(selector: &str) -> bool {
    split(selector).0 == EMBEDDED
}

/// A planner's name or path, and the name of its configuration.
fn split(selector: &str) -> (&str, Option<&str>) {
    // A path can have colons of its own.
    match selector.rsplit_once(':') {
        Some((planner, name)) if !name.contains(['.', '/', '\\']) => (planner, Some(name)),
        _ => (selector, None),
    }
}
