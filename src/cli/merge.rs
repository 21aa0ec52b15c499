//! `pacplan merge`.

use std::path::PathBuf;

use pacplan::experiment::Results;
use pacplan::files::Source;

use super::report::{self, ReportFlags};
use super::{Exit, Failure};

/// Join the result files of `compare --shard`, and report missing or repeated games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan merge shard-*.csv --csv all.csv
  pacplan merge all.csv --baseline planner --json")]
pub struct Args {
    /// Files of `compare --csv` or `--jsonl`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let sources = args
        .files
        .iter()
        .map(Source::read)
        .collect::<Result<Vec<_>, _>>()?;
    let (results, faults) = Results::merge(&sources)?;
    if results.game_count() == 0 {
        return Err(Failure::new(Exit::No, "these files hold no games"));
    }
    let baseline = args.report.baseline(&results.sets)?;
    for (mut file, contents) in args.report.open_files()? {
        if !results.includes(&Results::merge(std::slice::from_ref(&contents))?.0) {
            return Err(Failure::new(
                Exit::BadInput,
                format!(
                    "{} holds other results, and is left as it is",
                    contents.name
                ),
            ));
        }
        file.rewrite(&results)?;
    }
    report::print(&results, baseline, args.report.json)?;
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Failure::new(
            Exit::No,
            format!("the games are not each there once\n{}", faults.join("\n")),
        ))
    }
}
