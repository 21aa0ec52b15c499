//! Line charts of the score against each varied key, as SVG.

use svg::Node;
use svg::node::element::{Circle, Polyline};

use super::charts::{Axis, line};
use super::shapes::{self, document, round, text};
use crate::experiment::Summary;

const LEFT: f64 = 70.0;
const TOP: f64 = 14.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 300.0;
/// Between the plot's sides and its first and last value.
const INSET: f64 = 30.0;
const LEGEND_ROW: f64 = 18.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000",
];
/// For when the colours have all been used.
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

/// The summaries that differ only in the charted key, each with the index of its value.
struct Series<'a> {
    name: String,
    points: Vec<(usize, &'a Summary)>,
}

/// A chart for each key that the experiment varies.
pub(super) fn sweeps(summaries: &[Summary]) -> Vec<String> {
    let first = summaries.iter().take(1);
    let keys = first.flat_map(|summary| summary.label.varied_values());
    keys.map(|(key, _)| chart(key, summaries)).collect()
}

fn value_of<'a>(summary: &'a Summary, key: &str) -> Option<&'a str> {
    let (_, value) = summary
        .label
        .varied_values()
        .find(|(known, _)| *known == key)?;
    Some(value)
}

/// The key's values, each with its place from 0 to 1: to scale if they are numbers, and else in order.
fn places<'a>(key: &str, summaries: &'a [Summary]) -> Vec<(&'a str, f64)> {
    let mut values: Vec<&str> = Vec::new();
    for value in summaries
        .iter()
        .filter_map(|summary| value_of(summary, key))
    {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    let numbers: Result<Vec<f64>, _> = values.iter().map(|value| value.parse()).collect();
    let numbers = numbers.unwrap_or_else(|_| (0..values.len()).map(|index| index as f64).collect());
    let mut places: Vec<(&str, f64)> = values.into_iter().zip(numbers).collect();
    places.sort_by(|one, other| one.1.total_cmp(&other.1));
    let first = places[0].1;
    let span = places[places.len() - 1].1 - first;
    for (_, place) in &mut places {
        *place = if span > 0.0 {
            (*place - first) / span
        } else {
            0.5
        };
    }
    places
}

fn series<'a>(key: &str, places: &[(&str, f64)], summaries: &'a [Summary]) -> Vec<Series<'a>> {
    let mut all: Vec<Series> = Vec::new();
    for (index, (value, _)) in places.iter().enumerate() {
        let at_value =
            |summary: &&Summary| value_of(summary, key) == Some(value) && summary.games > 0;
        for summary in summaries.iter().filter(at_value) {
            let name = summary
                .label
                .name
                .replacen(&format!(" {key}={value}"), "", 1);
            match all.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push((index, summary)),
                None => all.push(Series {
                    name,
                    points: vec![(index, summary)],
                }),
            }
        }
    }
    all
}

fn chart(key: &str, summaries: &[Summary]) -> String {
    let places = places(key, summaries);
    let all_series = series(key, &places, summaries);
    let ends = summaries
        .iter()
        .filter_map(|summary| summary.interval)
        .flat_map(|ends| [ends.low, ends.high]);
    let axis = Axis::around(ends.chain(summaries.iter().map(|summary| summary.mean)));
    let x = |index: usize| round(LEFT + INSET + (WIDTH - 2.0 * INSET) * places[index].1);
    let y = |score: f64| round(TOP + HEIGHT * (1.0 - axis.share(score)));

    let title = format!("Mean score and its 95% interval, against {key}");
    let bottom = TOP + HEIGHT;
    let legend_top = bottom + 62.0;
    let mut picture = document(
        LEFT + WIDTH + 20.0,
        legend_top + LEGEND_ROW * all_series.len() as f64,
        &title,
    );
    for (score, label, colour) in axis.grid() {
        picture.append(line(
            (LEFT, y(score)),
            (LEFT + WIDTH, y(score)),
            colour,
            1.0,
        ));
        picture.append(text(label, LEFT - 8.0, y(score) + 4.0).set("text-anchor", "end"));
    }
    for (index, (value, _)) in places.iter().enumerate() {
        picture.append(text(*value, x(index), bottom + 18.0).set("text-anchor", "middle"));
    }
    let caption = text(title, LEFT + WIDTH / 2.0, bottom + 38.0);
    picture.append(caption.set("text-anchor", "middle").set("fill", "#555"));

    for (number, Series { name, points }) in all_series.iter().enumerate() {
        let colour = COLOURS[number % COLOURS.len()];
        let dashes = DASHES[number / COLOURS.len() % DASHES.len()];
        let corners: Vec<(f64, f64)> = points
            .iter()
            .map(|(index, summary)| (x(*index), y(summary.mean)))
            .collect();
        let path = Polyline::new()
            .set("points", corners)
            .set("fill", "none")
            .set("class", "series");
        picture.append(
            path.set("stroke", colour)
                .set("stroke-width", 2)
                .set("stroke-dasharray", dashes),
        );
        for &(index, summary) in points {
            if let Some(ends) = summary.interval {
                picture.append(line(
                    (x(index), y(ends.low)),
                    (x(index), y(ends.high)),
                    colour,
                    1.0,
                ));
            }
            let dot = Circle::new()
                .set("cx", x(index))
                .set("cy", y(summary.mean))
                .set("r", 3.5);
            let tip = shapes::title(&format!("{}: {:.0}", summary.label.name, summary.mean));
            picture.append(dot.set("fill", colour).add(tip));
        }
        let row = legend_top + LEGEND_ROW * number as f64;
        picture.append(
            line((LEFT, row - 4.0), (LEFT + 28.0, row - 4.0), colour, 2.0)
                .set("stroke-dasharray", dashes),
        );
        picture.append(text(name, LEFT + 36.0, row));
    }
    picture.to_string()
}
