//! `pacplan check`.

use std::path::PathBuf;

use pacplan::check::{check_files, is_error};
use pacplan::diagnostic::Diagnostic;
use serde_json::json;

use super::{Exit, Failure, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan check domain.pddl
  pacplan check domain.pddl problem.pddl --json")]
pub struct Args {
    /// The PDDL domain file
    domain: PathBuf,
    /// The PDDL problem file; with it, more can be checked
    problem: Option<PathBuf>,
    /// Print the errors and warnings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let found = check_files(&args.domain, args.problem.as_deref())?;
    let (errors, warnings): (Vec<_>, Vec<_>) = found.iter().partition(|found| is_error(found));
    if args.json {
        output::print_json(&json!({ "errors": errors, "warnings": warnings }))?;
    } else {
        let mut parts: Vec<String> = found.iter().map(labelled).collect();
        parts.push(format!(
            "errors: {}, warnings: {}",
            errors.len(),
            warnings.len()
        ));
        output::print(parts.join("\n\n"))?;
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(Failure::quiet(Exit::No))
    }
}

pub fn labelled(diagnostic: &Diagnostic) -> String {
    let label = if is_error(diagnostic) {
        "error"
    } else {
        "warning"
    };
    format!("{label}: {diagnostic}")
}
