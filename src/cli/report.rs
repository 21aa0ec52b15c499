//! What `compare` and `merge` write: the rows, and the tables that sum them up.

use pacplan::agent::Routing;
use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::{Label, Layout, Record, Results, ResultsFile, summarise};
use pacplan::view::{Table, summary_tables};
use serde_json::json;

use super::Failure;
use super::guard::{Content, Output};
use super::output;

#[derive(clap::Args)]
pub struct ReportFlags {
    /// The agent that the others are compared with [default: greedy-lookahead, or else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Keep a row for each game in this CSV file; the same command resumes from it
    #[arg(long, value_name = "FILE", value_parser = Content::ResultsCsv.output())]
    csv: Option<Output>,
    /// The same rows as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = Content::ResultsJsonl.output())]
    jsonl: Option<Output>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

impl ReportFlags {
    /// The files for rows. `read` takes in what each holds so far; where it cannot, `force` gives that up.
    pub fn open_files(
        &self,
        force: bool,
        mut read: impl FnMut(&mut ResultsFile) -> Result<(), Diagnostic>,
    ) -> Result<Vec<ResultsFile>, Diagnostic> {
        let mut files = Vec::new();
        for (path, layout) in [(&self.csv, Layout::Csv), (&self.jsonl, Layout::JsonLines)] {
            let Some(path) = path else { continue };
            let mut file = ResultsFile::open(path, layout)?;
            read(&mut file).or_else(|fault| if force { Ok(()) } else { Err(fault) })?;
            files.push(file);
        }
        Ok(files)
    }

    pub fn baseline(&self, sets: &[(Label, Vec<Record>)]) -> Result<usize, Diagnostic> {
        let labels = || sets.iter().map(|(label, _)| label);
        let Some(name) = &self.baseline else {
            return Ok(labels()
                .position(|label| label.agent == Routing::GreedyLookahead.name())
                .unwrap_or(0));
        };
        labels()
            .position(|label| label.name == *name)
            .ok_or_else(|| {
                Diagnostic::unknown("baseline", name, labels().map(|label| label.name.as_str()))
            })
    }
}

pub fn print(results: &Results, baseline: usize, json: bool) -> Result<(), Failure> {
    let summaries = summarise(&results.sets, baseline);
    if json {
        let baseline = summaries.get(baseline).map(|summary| &summary.label.name);
        return output::print_json(
            &json!({ "baseline": baseline, "first_seed": results.seeds.start, "agents": summaries }),
        );
    }
    let text = |table: Table| {
        format!(
            "{}\n\n{}",
            table.title,
            output::table(&table.header, 1, table.rows)
        )
    };
    output::print(
        summary_tables(&summaries, baseline)
            .into_iter()
            .map(text)
            .collect::<Vec<_>>()
            .join("\n\n"),
    )
}
