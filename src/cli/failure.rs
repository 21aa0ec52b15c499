//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io;

use pacplan::diagnostic::{Diagnostic, Kind};
use serde_json::{Value, json};

/// The exit codes, which scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// Proved unsolvable, an invalid plan or a failed check.
    No = 1,
    BadInput = 2,
    /// No answer within the limits.
    Limit = 3,
    /// The planner is missing or failed.
    Planner = 4,
}

#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    /// For stderr; empty if the command has said everything already.
    pub message: String,
    diagnostic: Option<Diagnostic>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self {
            exit,
            message: message.to_string(),
            diagnostic: None,
        }
    }

    pub fn quiet(exit: Exit) -> Self {
        Self::new(exit, "")
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        if let Some(diagnostic) = &self.diagnostic {
            return json!({ "error": diagnostic });
        }
        let mut error = json!(Diagnostic::invalid(&self.message));
        error["kind"] = match self.exit {
            Exit::Done | Exit::No => "negative",
            Exit::BadInput => "usage",
            Exit::Limit => "limit",
            Exit::Planner => "planner",
        }
        .into();
        json!({ "error": error })
    }
}

impl From<Diagnostic> for Failure {
    fn from(mut diagnostic: Diagnostic) -> Self {
        // The library names no flags, since Python shows its messages too.
        if diagnostic.kind() == Kind::WouldReplace {
            diagnostic = diagnostic.with_hint("choose another name, or replace it with --force");
        }
        Self {
            exit: Exit::BadInput,
            message: diagnostic.to_string(),
            diagnostic: Some(diagnostic),
        }
    }
}

/// Files go through `pacplan::files`, so a bare I/O error comes from the terminal or a pipe.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Diagnostic::new(Kind::Io, format!("cannot write the output: {error}")).into()
    }
}
