//! Installs pinned planners into a Python environment of our own.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use super::OpenError;
use super::description::Description;
use super::process::{self, Limits};
use super::python::{named_python, own_environment, python_of, system_python};
use crate::diagnostic::{Diagnostic, Kind};

/// Installs the packages that the planners' files pin. Nothing is installed unless all of them have one.
/// Setting `stop` ends the installation.
pub fn install(planners: &[Description], stop: &AtomicBool) -> Result<(), OpenError> {
    if let Some(planner) = planners.iter().find(|planner| planner.find.pip.is_empty()) {
        let advice = planner.how_to_get();
        return Err(Diagnostic::invalid(format!(
            "{} has no package to install: {advice}",
            planner.name
        ))
        .of_kind(Kind::Unsupported)
        .into());
    }
    let missing = |what: &str| OpenError::Missing(format!("cannot install planners: {what}"));
    let environment = own_environment().ok_or_else(|| missing("there is no home folder"))?;
    let python = python_of(&environment);
    // pip comes last, so an environment that has it was made in full.
    if !python.is_file() || !python.with_file_name(format!("pip{EXE_SUFFIX}")).is_file() {
        let base = named_python()?.or_else(system_python);
        let mut command =
            Command::new(base.ok_or_else(|| missing("there is no Python 3 on PATH"))?);
        command
            .args(["-I", "-m", "venv", "--clear"])
            .arg(&environment);
        run("make a virtual environment", command, stop)?;
    }
    let mut command = Command::new(python);
    command.args([
        "-I",
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
        "--no-input",
        "--",
    ]);
    command.args(planners.iter().flat_map(|planner| &planner.find.pip));
    run("install the packages", command, stop)
}

fn run(purpose: &str, command: Command, stop: &AtomicBool) -> Result<(), OpenError> {
    let failed = |why: String| OpenError::Missing(format!("cannot {purpose}: {why}"));
    let finished = process::run(command, Limits::default(), None, &mut || {
        !stop.load(Ordering::Relaxed)
    })
    .map_err(|why| failed(why.to_string()))?;
    if finished.succeeded() {
        Ok(())
    } else {
        Err(failed(finished.explain("Python failed")))
    }
}
