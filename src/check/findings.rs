//! Collects errors and warnings.

use std::fmt::Display;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::is_error;
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::Source;

/// Of errors and of warnings. Nobody reads more, and finding a line takes a pass over the file.
const MOST: usize = 30;

#[derive(Default)]
pub(super) struct Findings {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// A slip that is made in many places is reported at the first.
    said: FxHashSet<String>,
}

impl Findings {
    pub fn error(
        &mut self,
        source: &Source,
        bytes: Range<usize>,
        message: impl Display,
        hint: impl Display,
    ) {
        if self.errors.len() < MOST && self.said.insert(message.to_string()) {
            let error = source.error(bytes, message, hint);
            self.errors.push(error.of_kind(Kind::Invalid));
        }
    }

    pub fn warn(
        &mut self,
        source: &Source,
        bytes: Range<usize>,
        message: impl Display,
        hint: impl Display,
    ) {
        if self.has_room() && self.said.insert(message.to_string()) {
            let warning = source.error(bytes, message, hint);
            self.warnings.push(warning.of_kind(Kind::Suspicious));
        }
    }

    pub fn has_room(&self) -> bool {
        self.warnings.len() < MOST
    }

    /// With the reader's own warnings: errors first, and then by file and place.
    pub fn sorted_with(self, of_reader: &[Diagnostic]) -> Vec<Diagnostic> {
        let mut all = [&self.errors, &self.warnings, of_reader].concat();
        all.sort_by_cached_key(|found| {
            let start = found.span().map(|span| span.bytes.start);
            (!is_error(found), found.file().map(String::from), start)
        });
        all
    }
}
