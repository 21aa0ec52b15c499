//! Python environments, which is where most planners are installed.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::OpenError;

/// The folder of an environment that holds its programs.
const SCRIPTS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// Variables through which the packages of one Python leak into another.
pub(super) const FOREIGN_PATHS: [&str; 2] = ["PYTHONPATH", "PYTHONHOME"];

/// The virtual environment that [`install`](super::install) fills, under the user's data folder.
pub fn own_environment() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("pacplan").join("venv"))
}

/// The interpreter that `PACPLAN_PYTHON` names, directly or by its environment's folder.
pub(super) fn named_python() -> Result<Option<PathBuf>, OpenError> {
    let Some(name) = variable("PACPLAN_PYTHON") else {
        return Ok(None);
    };
    let python = if name.is_dir() {
        python_of(&name)
    } else {
        name.clone()
    };
    let missing = || {
        OpenError::Missing(format!(
            "PACPLAN_PYTHON is {}, which is not a Python",
            name.display()
        ))
    };
    on_path(python).map(Some).ok_or_else(missing)
}

pub(super) fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Absolute, since the child runs elsewhere. Links stay: to resolve `bin/python` is to leave its environment.
pub(super) fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// The Python 3 on PATH. On Windows, `python3` is usually a link to the app store.
pub(super) fn system_python() -> Option<PathBuf> {
    on_path(if cfg!(windows) { "python" } else { "python3" })
}

pub(super) fn python_of(environment: &Path) -> PathBuf {
    let name = format!("python{}", env::consts::EXE_SUFFIX);
    // On Windows, a conda environment has its Python at the top.
    Some(environment.join(&name))
        .filter(|top| cfg!(windows) && top.is_file())
        .unwrap_or_else(|| environment.join(SCRIPTS).join(name))
}

/// A program that is installed beside a Python.
pub(super) fn script(python: &Path, name: &str) -> Option<PathBuf> {
    let beside = python.parent()?;
    let names = [
        name.to_owned(),
        format!("{name}{}", env::consts::EXE_SUFFIX),
    ];
    let folders = [beside.to_owned(), beside.join(SCRIPTS)];
    let mut files = folders
        .iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)));
    files.find(|file| file.is_file())
}

/// Whether a file is part of a virtual or conda environment, which has every package that it needs.
pub(super) fn is_in_an_environment(file: &Path) -> bool {
    let file = fs::canonicalize(file).unwrap_or_default();
    let is_root = |folder: &Path| {
        ["pyvenv.cfg", "conda-meta"]
            .iter()
            .any(|mark| folder.join(mark).exists())
    };
    file.ancestors().skip(1).any(is_root)
}

/// Where a Python has a file, which is given by its path from `site-packages`.
pub(super) fn package_file(python: &Path, file: &Path) -> Option<PathBuf> {
    let environment = python.parent()?.parent()?;
    look_in_site_packages(environment, file).or_else(|| ask_python(python, file))
}

/// A virtual environment has a known layout, and starting its Python would cost more than the rest of a call's overhead.
fn look_in_site_packages(environment: &Path, file: &Path) -> Option<PathBuf> {
    if !environment.join("pyvenv.cfg").is_file() {
        return None;
    }
    // Windows has `Lib/site-packages`, and the others `lib/python3.N/site-packages`.
    let library = environment.join("lib");
    let versions = fs::read_dir(&library).ok()?.flatten();
    (versions.map(|version| version.path()).chain([library]))
        .map(|folder| folder.join("site-packages").join(file))
        .find(|file| file.is_file())
}

/// Asks where the package is without importing it, which can take a second.
fn ask_python(python: &Path, file: &Path) -> Option<PathBuf> {
    // With `-c`, the current folder is first on the path, and a file there could stand in for importlib.
    const SCRIPT: &str = "import sys; sys.path = [folder for folder in sys.path if folder]; import importlib.util; \
                          print(importlib.util.find_spec(sys.argv[1]).submodule_search_locations[0])";
    let mut parts = file.iter();
    let output = Command::new(python)
        .args(["-X", "utf8", "-c", SCRIPT])
        .arg(parts.next()?)
        .output()
        .ok()?;
    let package = String::from_utf8(output.stdout)
        .ok()
        .filter(|_| output.status.success())?;
    Some(Path::new(package.lines().last()?).join(parts)).filter(|file| file.is_file())
}
