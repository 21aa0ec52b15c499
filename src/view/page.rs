//! A comparison as one HTML page, with no script and nothing fetched.

use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::{charts, lines, maps, tables};
use crate::experiment::{Interval, Record, Results, Summary, quantile, summarise};
use crate::game::World;

/// The page for `results` in `world`, with a picture of `routes` from [`routes_svg`](super::routes_svg) and the `command` that reproduces it.
pub fn page(
    world: &World,
    results: &Results,
    baseline: impl Into<Option<usize>>,
    routes: Option<&str>,
    command: &str,
) -> String {
    let summaries = summarise(&results.sets, baseline);
    let variables = context! {
        command,
        routes,
        first_seed => results.seeds.start,
        last_seed => results.seeds.end.saturating_sub(1),
        agents => Serde(&summaries),
        tables => tables_html(&summaries),
        sweeps => lines::sweeps(&summaries),
        scores => score_histograms(results),
        differences => difference_chart(&summaries),
        times => time_chart(results),
        deaths => death_maps(world, results),
    };
    // The name's ending turns on escaping. Only our own pictures, which escape their text, are marked safe.
    Environment::new()
        .render_named_str("page.html", include_str!("page.html"), variables)
        .expect("the page's template is sound")
}

/// The page's tables and score distributions, as HTML to stand inside another page.
pub fn excerpt(results: &Results, baseline: Option<usize>) -> String {
    tables_html(&summarise(&results.sets, baseline)) + &score_histograms(results)
}

fn tables_html(summaries: &[Summary]) -> String {
    let variables = context! { tables => Serde(tables::summary_tables(summaries)) };
    Environment::new()
        .render_named_str("tables.html", include_str!("tables.html"), variables)
        .expect("the tables' template is sound")
}

fn score_histograms(results: &Results) -> String {
    let scores = |records: &[Record]| {
        let finished = records.iter().filter(|record| record.failure.is_none());
        finished.map(|record| record.score as f64).collect()
    };
    let sets: Vec<_> = (results.sets.iter())
        .map(|(label, records)| (label.name.as_str(), scores(records)))
        .collect();
    charts::histograms("Score of a game; the red line is the mean", &sets)
}

fn difference_chart(summaries: &[Summary]) -> Option<String> {
    let mut rows = Vec::new();
    for (name, difference) in tables::all_differences(summaries) {
        if let Some(interval) = difference.interval {
            let name = format!("{name} minus {}", difference.against);
            rows.push((name, difference.mean, interval));
        }
    }
    let rows: Vec<_> = rows
        .iter()
        .map(|(name, mean, interval)| (name.as_str(), *mean, *interval))
        .collect();
    let title = "Difference in score: mean and 95% interval";
    (!rows.is_empty()).then(|| charts::ranges_svg(title, &rows))
}

fn time_chart(results: &Results) -> Option<String> {
    let mut rows = Vec::new();
    for (label, records) in &results.sets {
        if records.iter().all(|record| record.planner_calls == 0) {
            continue;
        }
        let median_of = |field: fn(&Record) -> f64| {
            let values: Vec<f64> = records.iter().map(field).collect();
            quantile(&values, 0.5)
        };
        let low = median_of(|record| record.plan_ms_median);
        let high = median_of(|record| record.plan_ms_p99);
        rows.push((label.name.as_str(), low, Interval { low, high }));
    }
    let title = "Milliseconds a replan, from the median to the 99th percentile of a typical game";
    (!rows.is_empty()).then(|| charts::ranges_svg(title, &rows))
}

/// A picture for each maze in which a life was lost.
fn death_maps(world: &World, results: &Results) -> Vec<String> {
    let mut pictures = Vec::new();
    for (index, maze) in world.mazes().iter().enumerate() {
        let mut agents = Vec::new();
        for (label, records) in &results.sets {
            let deaths = records.iter().flat_map(|record| &record.deaths);
            let in_maze = deaths.filter(|death| death.maze == index);
            let places: Vec<_> = in_maze.map(|death| death.at).collect();
            if !places.is_empty() {
                agents.push((label.name.as_str(), places));
            }
        }
        if !agents.is_empty() {
            pictures.push(maps::deaths_svg(maze, &agents));
        }
    }
    pictures
}
