//! Installs pinned planners into a Python environment of our own.

use std::path::PathBuf;
use std::process::Command;

use super::OpenError;
use super::description::Description;
use super::find::{named_python, on_path, python_of};
use super::interrupt::Running;
use super::process::{self, Limits};
use crate::diagnostic::Diagnostic;

/// The virtual environment that [`install`] fills, under the user's data folder.
pub fn own_environment() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("pacplan").join("venv"))
}

/// Installs the packages that the planners' files pin. Nothing is installed unless all of them have one.
pub fn install(planners: &[Description]) -> Result<(), OpenError> {
    if let Some(planner) = planners.iter().find(|planner| planner.find.pip.is_empty()) {
        let advice = planner.how_to_get();
        return Err(Diagnostic::invalid(format!(
            "{} has no package to install: {advice}",
            planner.name
        ))
        .into());
    }
    let missing = |what: &str| OpenError::Missing(format!("cannot install planners: {what}"));
    let environment = own_environment().ok_or_else(|| missing("there is no home folder"))?;
    let python = python_of(&environment);
    // pip comes last, so an environment that has it was made in full.
    if !python.is_file() || !python.with_file_name("pip").is_file() {
        let base = named_python()?.or_else(|| on_path("python3"));
        let mut command =
            Command::new(base.ok_or_else(|| missing("there is no `python3` on PATH"))?);
        command
            .args(["-I", "-m", "venv", "--clear"])
            .arg(&environment);
        run("make a virtual environment", command)?;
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
    run("install the packages", command)
}

fn run(purpose: &str, command: Command) -> Result<(), OpenError> {
    let failed = |why: String| OpenError::Missing(format!("cannot {purpose}: {why}"));
    let running = Running::with_child(None).ok_or_else(|| failed("interrupted".into()))?;
    let finished = process::run(command, Limits::default(), &running)
        .map_err(|why| failed(why.to_string()))?;
    if finished.succeeded() {
        Ok(())
    } else {
        Err(failed(finished.explain("Python failed")))
    }
}
