//! The tables that sum up a comparison, as text for any medium.

use serde::Serialize;

use crate::agent::Reason;
use crate::experiment::{Difference, ENOUGH_GAMES, Interval, Summary};

/// Cells of text.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The headings of the columns.
    pub header: Vec<&'static str>,
    /// How many columns hold words. The rest hold numbers.
    pub text_columns: usize,
    /// A row may be shorter than the header.
    pub rows: Vec<Vec<String>>,
    /// Sentences to stand under it.
    pub notes: Vec<String>,
}

/// Scores, differences, the course of a mean game, and planning.
pub fn summary_tables(summaries: &[Summary]) -> Vec<Table> {
    [
        scores(summaries),
        differences(summaries),
        conduct(summaries),
        planning(summaries),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Every difference with the name of its entrant: first those that are due to the route.
pub(super) fn all_differences(summaries: &[Summary]) -> impl Iterator<Item = (&str, &Difference)> {
    let named = |pick: fn(&Summary) -> &Option<Difference>| {
        summaries
            .iter()
            .filter_map(move |summary| Some((summary.label.name.as_str(), pick(summary).as_ref()?)))
    };
    named(|summary| &summary.difference).chain(named(|summary| &summary.layer_difference))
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
        text_columns: 1,
        rows,
        notes: Vec::new(),
    })
}

fn whole(value: Option<f64>) -> String {
    or_dash(value.map(|value| format!("{value:.0}")))
}

fn interval(interval: Option<Interval>) -> String {
    or_dash(interval.map(|Interval { low, high }| format!("{low:.0} to {high:.0}")))
}

fn scores(summaries: &[Summary]) -> Option<Table> {
    let mut header = vec!["Layer", "Games", "Min", "Max", "Mean", "SD", "95% interval"];
    if summaries.iter().any(|summary| summary.paper.is_some()) {
        header.extend(["Paper's min", "max", "mean", "SD"]);
    }
    let mut table = table("Score", &header, summaries, |row| {
        let if_played = |value: f64| whole((row.games > 0).then_some(value));
        let mut cells = vec![
            row.label.avoid.clone(),
            row.games.to_string(),
            if_played(row.min as f64),
            if_played(row.max as f64),
            if_played(row.mean),
            whole(row.sd),
            interval(row.interval),
        ];
        if let Some(paper) = row.paper {
            let figures = [paper.min as f64, paper.max as f64, paper.mean, paper.sd];
            cells.extend(figures.map(Some).map(whole));
        }
        Some(cells)
    })?;
    table.text_columns = 2;
    for row in summaries.iter().filter(|row| row.failed_games > 0) {
        let (name, count) = (&row.label.name, row.failed_games);
        table.notes.push(format!(
            "{name} failed in {count} more games, which are in no figure."
        ));
    }
    if summaries.iter().any(|row| row.too_few_games) {
        table.notes.push(format!("Too few games: with under {ENOUGH_GAMES}, a rare kind of game is easily missed, and the intervals are rough."));
    }
    Some(table)
}

fn differences(summaries: &[Summary]) -> Option<Table> {
    let row = |(name, difference): (&str, &Difference)| {
        let p_value = difference.p_value.map(|p_value| {
            if p_value < 0.001 {
                "<0.001".into()
            } else {
                format!("{p_value:.3}")
            }
        });
        vec![
            name.into(),
            difference.against.clone(),
            <&str>::from(difference.due_to).into(),
            difference.pairs.to_string(),
            format!("{:+.0}", difference.mean),
            interval(difference.interval),
            or_dash(p_value),
        ]
    };
    let rows: Vec<_> = all_differences(summaries).map(row).collect();
    (!rows.is_empty()).then(|| Table {
        title: "Differences in score on the same seeds (p with Holm's correction)".into(),
        header: vec![
            "Agent",
            "Against",
            "Due to",
            "Pairs",
            "Difference",
            "95% interval",
            "p",
        ],
        text_columns: 3,
        rows,
        notes: Vec::new(),
    })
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
        let mut cells = vec![
            format!("{:.2}", row.levels_cleared),
            whole(row.moves_per_cleared_level),
            format!("{:.2}", row.deaths),
            whole(Some(row.pill_points)),
            whole(Some(row.ghost_points)),
            row.tick_limit_games.to_string(),
        ];
        cells.truncate(columns);
        Some(cells)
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
