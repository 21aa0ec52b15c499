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
    let sets = || {
        results
            .sets
            .iter()
            .map(|(label, records)| (label.name.as_str(), &records[..]))
    };
    let differences: Vec<_> = tables::all_differences(&summaries)
        .filter_map(|(name, difference)| {
            let name = format!("{name} minus {}", difference.against);
            Some((name, difference.mean, difference.interval?))
        })
        .collect();
    let differences: Vec<_> = differences
        .iter()
        .map(|(name, mean, interval)| (name.as_str(), *mean, *interval))
        .collect();
    let times = sets()
        .filter(|(_, records)| records.iter().any(|record| record.planner_calls > 0))
        .map(|(name, records)| {
            let median_of = |field: fn(&Record) -> f64| {
                quantile(&records.iter().map(field).collect::<Vec<_>>(), 0.5)
            };
            let median = median_of(|record| record.plan_ms_median);
            (
                name,
                median,
                Interval {
                    low: median,
                    high: median_of(|record| record.plan_ms_p99),
                },
            )
        });
    let times: Vec<_> = times.collect();
    let deaths = world
        .mazes()
        .iter()
        .enumerate()
        .filter_map(|(index, maze)| {
            let places = |records: &[Record]| {
                records
                    .iter()
                    .flat_map(|record| &record.deaths)
                    .filter(|death| death.maze == index)
                    .map(|death| death.at)
                    .collect()
            };
            let agents: Vec<(&str, Vec<_>)> = sets()
                .map(|(name, records)| (name, places(records)))
                .filter(|(_, places): &(_, Vec<_>)| !places.is_empty())
                .collect();
            (!agents.is_empty()).then(|| maps::deaths_svg(maze, &agents))
        });
    let variables = context! {
        command,
        routes,
        first_seed => results.seeds.start,
        last_seed => results.seeds.end.saturating_sub(1),
        agents => Serde(&summaries),
        tables => tables_html(&summaries),
        sweeps => lines::sweeps(&summaries),
        scores => score_histograms(results),
        differences => (!differences.is_empty()).then(|| charts::ranges_svg("Difference in score: mean and 95% interval", &differences)),
        times => (!times.is_empty()).then(|| charts::ranges_svg("Milliseconds a replan, from the median to the 99th percentile of a typical game", &times)),
        deaths => deaths.collect::<Vec<_>>(),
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
