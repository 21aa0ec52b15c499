//! Planners behind one trait: the embedded one, and any program that reads PDDL.
//!
//! [`open`] finds a planner once, and [`ask`] then calls it from any thread. `ask` validates whatever
//! a planner returns, so its [`Found`] plan is always right. Each [`Call`] has its own stop flag, and
//! calls share nothing else.

mod description;
mod embedded;
mod external;
mod find;
mod harvest;
mod install;
mod interface;
mod keep;
mod outcome;
mod process;
mod python;
mod template;

use std::sync::Arc;

pub use crate::solver::Aim;
pub use description::{Configuration, Description, shipped_names};
pub use install::install;
pub use interface::{Answer, Call, EMBEDDED, Job, OpenError, Planner, Settings, ask};
pub use outcome::{Found, Outcome};
pub use python::own_environment;

/// Finds a planner by its name or by the path of its TOML file. `:NAME` after either selects one of
/// its configurations, as in `fast-downward:optimal`.
pub fn open(selector: &str, settings: &Settings) -> Result<Arc<dyn Planner>, OpenError> {
    // A path can have colons of its own.
    let (planner, configuration) = match selector.rsplit_once(':') {
        Some((planner, name)) if !name.contains(['.', '/', '\\']) => (planner, Some(name)),
        _ => (selector, None),
    };
    if planner == EMBEDDED {
        let embedded = embedded::Embedded::open(selector, configuration, settings)?;
        return Ok(Arc::new(embedded));
    }
    let description = Description::load(planner)?;
    let external = external::External::open(selector, description, configuration, settings)?;
    Ok(Arc::new(external))
}
