//! What `compare` and `merge` write: the rows, and the tables that sum them up.

use std::path::PathBuf;

use pacplan::agent::{Reason, Routing};
use pacplan::experiment::{Interval, Results, ResultsFile, Summary, summarise};
use pacplan::files::{InputError, Source};
use serde_json::json;

use super::Failure;
use super::output::{self, or_dash};

#[derive(clap::Args)]
pub struct ReportFlags {
    /// The agent that the others are compared with [default: greedy-lookahead, or else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Keep a row for each game in this CSV file; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The same rows as JSON Lines
    #[arg(long, value_name = "FILE")]
    jsonl: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

impl ReportFlags {
    /// The files for rows, each with what it holds so far.
    pub fn open_files(&self) -> Result<Vec<(ResultsFile, Source)>, InputError> {
        let paths =
            self.csv.iter().map(|path| (path, true)).chain(self.jsonl.iter().map(|path| (path, false)));
        paths.map(|(path, is_csv)| ResultsFile::open(path, is_csv)).collect()
    }

    pub fn baseline(&self, results: &Results) -> Result<usize, InputError> {
        let labels = || results.sets.iter().map(|(label, _)| label);
        let Some(name) = &self.baseline else {
            return Ok(labels()
                .position(|label| label.agent == Routing::GreedyLookahead.name())
                .unwrap_or(0));
        };
        labels()
            .position(|label| label.name == *name)
            .ok_or_else(|| InputError::unknown("baseline", name, labels().map(|label| label.name.as_str())))
    }
}

pub fn print(results: &Results, baseline: usize, json: bool) -> Result<(), Failure> {
    let summaries = summarise(&results.sets, baseline);
    let baseline = summaries.get(baseline).map_or("", |summary| &summary.label.name);
    if json {
        return output::print_json(
            &json!({ "baseline": baseline, "first_seed": results.seeds.start, "agents": summaries }),
        );
    }
    let tables =
        [scores(&summaries), differences(&summaries, baseline), conduct(&summaries), planning(&summaries)];
    output::print(tables.into_iter().flatten().collect::<Vec<_>>().join("\n\n"))
}

/// A titled table with a row for each summary that has `cells`, if any has.
fn table(
    title: &str,
    header: &[&str],
    summaries: &[Summary],
    cells: impl Fn(&Summary) -> Option<Vec<String>>,
) -> Option<String> {
    let rows: Vec<_> = summaries
        .iter()
        .filter_map(|summary| Some([vec![summary.label.name.clone()], cells(summary)?].concat()))
        .collect();
    (!rows.is_empty())
        .then(|| format!("{title}\n\n{}", output::table(&[&["Agent"], header].concat(), 1, rows)))
}

fn whole(value: Option<f64>) -> String {
    or_dash(value.map(|value| format!("{value:.0}")))
}

fn interval(interval: Option<Interval>) -> String {
    or_dash(interval.map(|Interval { low, high }| format!("{low:.0} to {high:.0}")))
}

fn scores(summaries: &[Summary]) -> Option<String> {
    let header = ["Games", "Min", "Max", "Mean", "SD", "95% interval", "Paper's min", "max", "mean", "SD"];
    let columns = if summaries.iter().any(|summary| summary.paper.is_some()) { 10 } else { 6 };
    table("Score", &header[..columns], summaries, |row| {
        let ours = [
            row.games.to_string(),
            row.min.to_string(),
            row.max.to_string(),
            whole(Some(row.mean)),
            whole(row.sd),
            interval(row.interval),
        ];
        let papers = row.paper.iter().flat_map(|paper| {
            [paper.min as f64, paper.max as f64, paper.mean, paper.sd].map(Some).map(whole)
        });
        Some(ours.into_iter().chain(papers).collect())
    })
}

fn differences(summaries: &[Summary], baseline: &str) -> Option<String> {
    let title =
        format!("Score less that of {baseline} on the same seed (paired t-tests, p with Holm's correction)");
    table(&title, &["Pairs", "Difference", "95% interval", "p"], summaries, |row| {
        let difference = row.difference.as_ref()?;
        let p_value = difference
            .p_value
            .map(|p_value| if p_value < 0.001 { "<0.001".into() } else { format!("{p_value:.3}") });
        Some(vec![
            difference.pairs.to_string(),
            format!("{:+.0}", difference.mean),
            interval(difference.interval),
            or_dash(p_value),
        ])
    })
}

fn conduct(summaries: &[Summary]) -> Option<String> {
    let header = [
        "Levels cleared",
        "Moves a cleared level",
        "Deaths",
        "Pill points",
        "Ghost points",
        "Games at the tick limit",
    ];
    let columns = if summaries.iter().any(|summary| summary.tick_limit_games > 0) { 6 } else { 5 };
    table("A mean game", &header[..columns], summaries, |row| {
        let (levels, deaths) = (format!("{:.2}", row.levels_cleared), format!("{:.2}", row.deaths));
        let points = [row.pill_points, row.ghost_points].map(Some).map(whole);
        Some(
            [levels, whole(row.moves_per_cleared_level), deaths]
                .into_iter()
                .chain(points)
                .chain([row.tick_limit_games.to_string()])
                .take(columns)
                .collect(),
        )
    })
}

fn planning(summaries: &[Summary]) -> Option<String> {
    let reasons: Vec<Reason> = Reason::ALL
        .into_iter()
        .filter(|reason| summaries.iter().any(|row| row.replans[reason] > 0.0))
        .collect();
    let header: Vec<&str> = reasons
        .iter()
        .map(|reason| reason.name())
        .chain(["ms a replan", "Failures", "Moves by plan"])
        .collect();
    table(
        "Planning: replans in a mean game by reason, and failures in all games",
        &header,
        summaries,
        |row| {
            let totals = [
                format!("{:.2}", row.plan_ms_mean?),
                row.planner_failures.to_string(),
                format!("{:.0}%", 100.0 * row.plan_share),
            ];
            Some(reasons.iter().map(|reason| format!("{:.1}", row.replans[reason])).chain(totals).collect())
        },
    )
}
