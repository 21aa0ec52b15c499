//! `pacplan merge`.

use std::path::PathBuf;

use pacplan::experiment::{Merged, Results};

use super::report::{self, ReportFlags};
use super::{Exit, Failure};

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

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let merged = Results::merge(&args.files)?;
    let Merged {
        results, faults, ..
    } = &merged;
    if results.game_count() == 0 {
        return Err(Failure::new(Exit::No, "these files hold no games"));
    }
    let baseline = args.report.baseline(results.labels())?;
    for mut file in args
        .report
        .open_files(force, |file| file.keep_in(results))?
    {
        file.add_columns_of(&merged);
        file.rewrite(results)?;
    }
    report::print(results, baseline, args.report.json)?;
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Failure::new(
            Exit::No,
            format!("the games are not each there once\n{}", faults.join("\n")),
        ))
    }
}
