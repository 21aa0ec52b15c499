//! Whole-or-nothing writes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Source;
use crate::diagnostic::{Diagnostic, Kind};

const STANDARD_OUTPUT: &str = "/dev/stdout";

/// Writes a file whole or not at all, making its folder if need be.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write_with(path.as_ref(), |out| out.write_all(contents.as_ref()))
}

/// As [`write()`], with contents that are made as they are written.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    replace(path, fill).map_err(|cause| Diagnostic::io("write", path, cause))
}

/// The error for an output that would take the place of a user's file.
pub fn would_replace(path: &Path, why: &str) -> Diagnostic {
    let path = path.display();
    Diagnostic::new(
        Kind::WouldReplace,
        format!("{path} {why}, and is left as it is"),
    )
    .in_file(path)
    .with_hint("choose another name")
}

/// Writes named texts into a folder. If any would replace a file that says something else, none is written.
pub fn write_new(
    folder: &Path,
    files: &[(impl AsRef<Path>, impl AsRef<str>)],
) -> Result<(), Diagnostic> {
    for (name, text) in files {
        let path = folder.join(name);
        if path.exists() && Source::read(&path)?.text != text.as_ref() {
            return Err(would_replace(&path, "exists already"));
        }
    }
    files
        .iter()
        .try_for_each(|(name, text)| write(folder.join(name), text.as_ref()))
}

/// Fails now if [`write()`] would fail for want of a folder or a permission, before long work is lost to that.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let probe = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ if is_stream(path) => Ok(()),
        _ => fs::create_dir_all(folder_of(path))
            .and_then(|()| tempfile::tempfile_in(folder_of(path)))
            .map(drop),
    };
    probe.map_err(|cause| Diagnostic::io("write", path, cause))
}

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.is_empty())
        .unwrap_or(Path::new("."))
}

/// Whether a path leads to a device, a pipe or an open descriptor. It is written to, and never replaced.
pub fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` looks like a plain file if the output is redirected to one.
    let is_descriptor = ["/dev", "/dev/fd"]
        .map(Path::new)
        .contains(&folder_of(path));
    fs::metadata(path).is_ok_and(|found| !found.is_dir() && (is_descriptor || !found.is_file()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Opened by its name, it would get a position of its own, and later output would overwrite this.
    if path == Path::new(STANDARD_OUTPUT) {
        let mut output = io::stdout().lock();
        fill(&mut output)?;
        return output.flush();
    }
    if is_stream(path) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    // A rename must replace the target of a link, and not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = folder_of(&path);
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where tempfile's own would be private.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Ok(old) = fs::metadata(&path) {
        // A private file stays private. Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut draft = BufWriter::new(draft);
    fill(&mut draft)?;
    draft.into_inner()?.persist(&path)?;
    Ok(())
}
