//! The tables that sum up a comparison, as text for any medium.

use serde::Serialize;

use crate::agent::Reason;
use crate::experiment::{Interval, Summary};

/// Cells of text. The first column names the row, and the others are numbers.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The headings of the columns.
    pub header: Vec<&'static str>,
    /// A row may be shorter than the header.
    pub rows: Vec<Vec<String>>,
}

/// Scores, differences from the summary at `baseline`, the course of a mean game, and planning.
pub fn summary_tables(summaries: &[Summary], baseline: usize) -> Vec<Table> {
    let baseline = summaries
        .get(baseline)
        .map_or("", |summary| &summary.label.name);
    [
        scores(summaries),
        differences(summaries, baseline),
        conduct(summaries),
        planning(summaries),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".into())
}

/// A titled table with a row for each summary that has `cells`, if any has.
fn table(
    title: &str,
    header: &[&'static str],
    summaries: &[Summary],
    cells: impl Fn(&Summary) -> Option<Vec<String>>,
) -> Option<Table> {
    let rows: Vec<_> = summaries
        .iter()
        .filter_map(|summary| Some([vec![summary.label.name.clone()], cells(summary)?].concat()))
        .collect();
    (!rows.is_empty()).then(|| Table {
        title: title.into(),
        header: [&["Agent"], header].concat(),
        rows,
    })
}

fn whole(value: Option<f64>) -> String {
    or_dash(value.map(|value| format!("{value:.0}")))
}

fn interval(interval: Option<Interval>) -> String {
    or_dash(interval.map(|Interval { low, high }| format!("{low:.0} to {high:.0}")))
}

fn scores(summaries: &[Summary]) -> Option<Table> {
    let header = [
        "Games",
        "Min",
        "Max",
        "Mean",
        "SD",
        "95% interval",
        "Paper's min",
        "max",
        "mean",
        "SD",
    ];
    let columns = if summaries.iter().any(|summary| summary.paper.is_some()) {
        10
    } else {
        6
    };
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
            [paper.min as f64, paper.max as f64, paper.mean, paper.sd]
                .map(Some)
                .map(whole)
        });
        Some(ours.into_iter().chain(papers).collect())
    })
}

fn differences(summaries: &[Summary], baseline: &str) -> Option<Table> {
    let title = format!(
        "Score less that of {baseline} on the same seed (paired t-tests, p with Holm's correction)"
    );
    table(
        &title,
        &["Pairs", "Difference", "95% interval", "p"],
        summaries,
        |row| {
            let difference = row.difference.as_ref()?;
            let p_value = difference.p_value.map(|p_value| {
                if p_value < 0.001 {
                    "<0.001".into()
                } else {
                    format!("{p_value:.3}")
                }
            });
            Some(vec![
                difference.pairs.to_string(),
                format!("{:+.0}", difference.mean),
                interval(difference.interval),
                or_dash(p_value),
            ])
        },
    )
}

fn conduct(summaries: &[Summary]) -> Option<Table> {
    let header = [
        "Levels cleared",
        "Moves a cleared level",
        "Deaths",
        "Pill points",
        "Ghost points",
        "Games at the tick limit",
    ];
    let columns = if summaries.iter().any(|summary| summary.tick_limit_games > 0) {
        6
    } else {
        5
    };
    table("A mean game", &header[..columns], summaries, |row| {
        let (levels, deaths) = (
            format!("{:.2}", row.levels_cleared),
            format!("{:.2}", row.deaths),
        );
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

fn planning(summaries: &[Summary]) -> Option<Table> {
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
            Some(
                reasons
                    .iter()
                    .map(|reason| format!("{:.1}", row.replans[reason]))
                    .chain(totals)
                    .collect(),
            )
        },
    )
}
