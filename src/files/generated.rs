//! Files that pacplan made and may make again, as long as the user has not edited them.
//!
//! A maze or a PDDL file does not show who wrote it. So the folder keeps a ledger, with a line for
//! each file that was generated there: what it was part of, a digest of its text, and its name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Source, digest, is_stream, would_replace, write};
use crate::diagnostic::Diagnostic;

const LEDGER: &str = ".pacplan-generated";

/// A folder into which files of one kind are generated.
pub struct Generated {
    folder: PathBuf,
    kind: &'static str,
    force: bool,
    ledger: HashSet<String>,
}

/// What a file that is about to be written would take the place of.
#[derive(PartialEq)]
enum Existing {
    Nothing,
    /// It says the same, so it stays, and stays whose it was.
    Equal,
    Replaceable,
}

impl Generated {
    /// `kind` is one word, such as `export`. With `force`, any file is replaced.
    pub fn open(folder: &Path, kind: &'static str, force: bool) -> Self {
        // Without a ledger, every file is the user's.
        let ledger = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
        Self {
            folder: folder.into(),
            kind,
            force,
            ledger: ledger.lines().map(String::from).collect(),
        }
    }

    /// Fails if writing `text` under `name` would replace a file of the user's.
    pub fn check(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        self.existing(name, text).map(drop)
    }

    /// Writes named texts. If any would replace a file of the user's, none is written.
    pub fn write(&self, files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(), Diagnostic> {
        let mut changed = Vec::new();
        for (name, text) in files {
            let (name, text) = (name.as_ref(), text.as_ref());
            if self.existing(name, text)? != Existing::Equal {
                changed.push((name, text));
            }
        }
        for (name, text) in changed {
            let path = self.folder.join(name);
            write(&path, text)?;
            let entry = self.entry(name, text);
            if is_plain_file(&path) && !self.ledger.contains(&entry) {
                self.record(&entry)?;
            }
        }
        Ok(())
    }

    /// Removes the unedited files of this kind that are not among `names`, so that a smaller set
    /// does not mix with what is left of a larger one.
    pub fn remove_others(&self, names: &[&str]) -> Result<(), Diagnostic> {
        let cannot_list = |cause| Diagnostic::io("read", &self.folder, cause);
        for file in fs::read_dir(&self.folder).map_err(cannot_list)? {
            let path = file.map_err(cannot_list)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if names.contains(&&*name) || !is_plain_file(&path) {
                continue;
            }
            if Source::read(&path).is_ok_and(|old| self.is_unedited(&name, &old.text)) {
                fs::remove_file(&path).map_err(|cause| Diagnostic::io("remove", &path, cause))?;
            }
        }
        Ok(())
    }

    fn existing(&self, name: &str, text: &str) -> Result<Existing, Diagnostic> {
        let path = self.folder.join(name);
        if !is_plain_file(&path) {
            return Ok(Existing::Nothing);
        }
        match Source::read(&path).map(|old| old.text) {
            Ok(old) if old.lines().eq(text.lines()) => Ok(Existing::Equal),
            Ok(old) if old.is_empty() || self.is_unedited(name, &old) => Ok(Existing::Replaceable),
            _ if self.force => Ok(Existing::Replaceable),
            _ => {
                let why = format!("is not from an earlier {}, or has been edited", self.kind);
                Err(would_replace(&path, &why))
            }
        }
    }

    fn is_unedited(&self, name: &str, text: &str) -> bool {
        self.ledger.contains(&self.entry(name, text))
    }

    /// Line ends do not count, since Git changes them on Windows.
    fn entry(&self, name: &str, text: &str) -> String {
        let digest = digest([text.replace('\r', "")]);
        format!("{} {digest} {}", self.kind, name.escape_debug())
    }

    /// Only appends, so that several runs can share a folder.
    fn record(&self, entry: &str) -> Result<(), Diagnostic> {
        let path = self.folder.join(LEDGER);
        File::options()
            .append(true)
            .create(true)
            .open(&path)
            .and_then(|mut ledger| ledger.write_all(format!("{entry}\n").as_bytes()))
            .map_err(|cause| Diagnostic::io("write", &path, cause))
    }
}

fn is_plain_file(path: &Path) -> bool {
    path.is_file() && !is_stream(path)
}
