//! Finds a planner's programs: at the user's path, in Python environments, and on PATH.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use super::OpenError;
use super::description::{Configuration, Description};
use super::python::{
    named_python, on_path, own_environment, package_file, python_of, script, system_python,
    variable,
};
use super::template::Placeholder;

/// The words that start a program: its path, after that of its Python if it needs one.
pub(super) type Launch = Vec<OsString>;

/// The programs of one command.
pub(super) struct Programs {
    /// The value of `{program}`; empty if the command has none.
    pub program: Launch,
    /// What takes the place of the command's first word.
    pub first: Launch,
}

enum Place {
    /// An interpreter, whose environment has scripts and packages.
    Python(PathBuf),
    Path,
}

impl Description {
    /// Where the planner's program is, or how to get it.
    pub fn locate(&self) -> Result<PathBuf, OpenError> {
        let Programs {
            mut program,
            mut first,
        } = self.programs(&self.default_configuration(), None)?;
        Ok(program.pop().or(first.pop()).unwrap_or_default().into())
    }

    pub(super) fn programs(
        &self,
        run: &Configuration,
        given: Option<&Path>,
    ) -> Result<Programs, OpenError> {
        let first_word = &run.command.0[0];
        if !run.command.has(Placeholder::Program) {
            return Ok(Programs {
                program: Vec::new(),
                first: self.find_first_word(run, given)?,
            });
        }
        let wanted = Wanted {
            names: &self.find.programs,
            in_package: self.find.in_package.as_deref(),
        };
        let program = wanted
            .find(given)?
            .ok_or_else(|| self.missing(wanted.name(), given))?;
        let first = match first_word.has(Placeholder::Program) {
            true => program.clone(),
            false => self.find_first_word(run, None)?,
        };
        Ok(Programs { program, first })
    }

    fn find_first_word(
        &self,
        run: &Configuration,
        given: Option<&Path>,
    ) -> Result<Launch, OpenError> {
        let word = run.command.0[0]
            .fill(&|_| vec![self.folder.clone().into()])
            .to_string_lossy()
            .into_owned();
        if given.is_none() && word.contains(path::is_separator) {
            let file = self.folder.join(&word);
            let missing = || {
                OpenError::Missing(format!(
                    "{} needs {}, which is not there",
                    self.name,
                    file.display()
                ))
            };
            return file
                .is_file()
                .then(|| launch(file.clone()))
                .ok_or_else(missing);
        }
        let wanted = Wanted {
            names: &[word],
            in_package: None,
        };
        wanted
            .find(given)?
            .ok_or_else(|| self.missing(wanted.name(), given))
    }

    fn missing(&self, program: String, given: Option<&Path>) -> OpenError {
        let name = &self.name;
        OpenError::Missing(match given {
            Some(path) => format!(
                "{name} was not found: there is no `{program}` at {}",
                path.display()
            ),
            None => format!(
                "{name} was not found: there is no `{program}` in PACPLAN_PYTHON, in the active Python \
                 environment, on PATH or in pacplan's own environment\nTo get it: {}",
                self.how_to_get()
            ),
        })
    }

    /// Advice for whoever lacks the planner.
    pub fn how_to_get(&self) -> String {
        let name = shlex::try_quote(&self.name).unwrap_or_default();
        let install =
            (!self.find.pip.is_empty()).then(|| format!("run `pacplan planners install {name}`"));
        let advice: Vec<String> = install.into_iter().chain(self.find.hint.clone()).collect();
        if advice.is_empty() {
            "put it on PATH, or give its path".into()
        } else {
            advice.join("; ")
        }
    }
}

struct Wanted<'a> {
    names: &'a [String],
    in_package: Option<&'a Path>,
}

impl Wanted<'_> {
    fn name(&self) -> String {
        self.in_package.map_or_else(
            || self.names.join("` or `"),
            |file| file.display().to_string(),
        )
    }

    fn find(&self, given: Option<&Path>) -> Result<Option<Launch>, OpenError> {
        if let Some(given) = given {
            return Ok(path::absolute(given).ok().and_then(|given| self.at(&given)));
        }
        Ok(places()?.iter().find_map(|place| match place {
            Place::Python(python) => self.in_environment(python),
            Place::Path => self.names.iter().find_map(|name| on_path(name).map(launch)),
        }))
    }

    /// The path is the program, a folder that holds it, or a virtual environment.
    fn at(&self, path: &Path) -> Option<Launch> {
        let names = self
            .in_package
            .and_then(Path::file_name)
            .into_iter()
            .chain(self.names.iter().map(AsRef::as_ref));
        let mut files = [path.to_owned()]
            .into_iter()
            .chain(names.map(|name| path.join(name)))
            .flat_map(|file| [file.clone(), file.with_added_extension(EXE_EXTENSION)]);
        let file = files.find(|file| file.is_file()).map(launch);
        file.or_else(|| self.in_environment(&python_of(path)))
    }

    fn in_environment(&self, python: &Path) -> Option<Launch> {
        if !python.is_file() {
            return None;
        }
        let file = match self.in_package {
            Some(file) => package_file(python, file)?,
            None => self.names.iter().find_map(|name| script(python, name))?,
        };
        // A script's own first line may name another Python, without the packages that it needs.
        Some(launch_with(Some(python.into()), file))
    }
}

/// Windows does not read a script's first line, so there a script needs its Python named.
fn launch(file: PathBuf) -> Launch {
    launch_with(cfg!(windows).then(system_python).flatten(), file)
}

fn launch_with(python: Option<PathBuf>, file: PathBuf) -> Launch {
    let is_script = file.extension().is_some_and(|extension| extension == "py");
    let words = python.filter(|_| is_script).into_iter().chain([file]);
    words.map(OsString::from).collect()
}

/// Where to look, what the user has named first.
fn places() -> Result<Vec<Place>, OpenError> {
    let active = ["VIRTUAL_ENV", "CONDA_PREFIX"]
        .into_iter()
        .filter_map(variable);
    let active = active
        .filter_map(|folder| path::absolute(folder).ok())
        .map(|folder| python_of(&folder));
    let before = named_python()?.into_iter().chain(active).map(Place::Python);
    let after = own_environment()
        .map(|folder| python_of(&folder))
        .into_iter()
        .chain(system_python());
    Ok(before
        .chain([Place::Path])
        .chain(after.map(Place::Python))
        .collect())
}
