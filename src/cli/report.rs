//! What `compare` and `merge` write: the rows, and the tables that sum them up.

use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::{
    Label, Layout, Results, ResultsFile, named_baseline, summarise, usual_baseline,
};
use pacplan::view::{Table, summary_tables};
use serde_json::json;

use super::Failure;
use super::guard::{Content, Output};
use super::output;

#[derive(clap::Args)]
pub struct ReportFlags {
    /// Compare every agent with this one [default: greedy-lookahead under the same layer, or else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Keep a row for each game in this CSV file, from which `compare` resumes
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

    /// The index of the entrant that `--baseline` names.
    pub fn baseline<'a>(
        &self,
        labels: impl Iterator<Item = &'a Label>,
    ) -> Result<Option<usize>, Diagnostic> {
        let name = self.baseline.as_ref();
        name.map(|name| named_baseline(labels, name)).transpose()
    }
}

pub fn print(results: &Results, baseline: Option<usize>, json: bool) -> Result<(), Failure> {
    let summaries = summarise(&results.sets, baseline);
    if json {
        let baseline = baseline.or_else(|| usual_baseline(results.labels().enumerate()));
        return output::print_json(&json!({
            "baseline": baseline.map(|index| &summaries[index].label.name),
            "first_seed": results.seeds.start,
            "agents": summaries,
        }));
    }
    output::print(tables_text(summary_tables(&summaries)))
}

/// Tables with their titles and notes, as `compare` prints them.
pub fn tables_text(tables: Vec<Table>) -> String {
    let mut paragraphs = Vec::new();
    for table in tables {
        paragraphs.push(table.title);
        paragraphs.push(output::table(&table.header, table.text_columns, table.rows));
        paragraphs.extend(table.notes);
    }
    paragraphs.join("\n\n")
}
