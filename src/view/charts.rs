//! Charts with a row for each agent over one shared axis, as SVG.

use svg::node::element::{Circle, Line, Rectangle, Title};
use svg::{Document, Node};

use super::shapes::{document, round, text};
use crate::experiment::Interval;

const PLOT_WIDTH: f64 = 620.0;
const BINS: usize = 60;
const INK: &str = "#31688e";

/// A scale from 0 or below, with round numbers at its ends.
pub(super) struct Axis {
    step: f64,
    /// In steps.
    first: i32,
    last: i32,
}

impl Axis {
    const ROUGH_STEPS: f64 = 7.0;

    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((0.0_f64, 0.0_f64), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let rough = (high - low).max(1e-3) / Self::ROUGH_STEPS;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        Self {
            step,
            first: (low / step).floor() as i32,
            last: (high / step).floor() as i32 + 1,
        }
    }

    /// Where a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first)
    }

    /// The value, the label and the colour of each grid line.
    pub fn grid(&self) -> impl Iterator<Item = (f64, String, &'static str)> + use<> {
        let step = self.step;
        (self.first..=self.last).map(move |index| {
            let value = f64::from(index) * step;
            let label = ((value * 1e4).round() / 1e4).to_string();
            (value, label, if index == 0 { "#555" } else { "#e3e3e3" })
        })
    }
}

pub(super) fn line(from: (f64, f64), to: (f64, f64), colour: &str, width: f64) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
        .set("stroke", colour)
        .set("stroke-width", width)
}

struct Chart {
    document: Document,
    left: f64,
    row_height: f64,
    axis: Axis,
}

impl Chart {
    /// The frame: the rows' names, and an axis that takes in all `values`.
    fn new(
        title: &str,
        names: &[&str],
        row_height: f64,
        values: impl Iterator<Item = f64>,
    ) -> Self {
        let longest_name = names.iter().map(|name| name.chars().count()).max();
        let left = 24.0 + 7.5 * longest_name.unwrap_or(0) as f64;
        let bottom = row_height * names.len() as f64 + 6.0;
        let mut chart = Self {
            document: document(left + PLOT_WIDTH + 40.0, bottom + 44.0, title),
            left,
            row_height,
            axis: Axis::around(values),
        };
        for (value, label, colour) in chart.axis.grid() {
            let x = chart.x(value);
            chart.line((x, 0.0), (x, bottom), colour, 1.0);
            chart
                .document
                .append(text(label, x, bottom + 16.0).set("text-anchor", "middle"));
        }
        let caption = text(title, left + PLOT_WIDTH / 2.0, bottom + 36.0);
        chart
            .document
            .append(caption.set("text-anchor", "middle").set("fill", "#555"));
        for (row, name) in names.iter().enumerate() {
            let name = text(*name, left - 12.0, chart.middle(row) + 4.0);
            chart.document.append(name.set("text-anchor", "end"));
        }
        chart
    }

    fn x(&self, value: f64) -> f64 {
        round(self.left + PLOT_WIDTH * self.axis.share(value))
    }

    fn middle(&self, row: usize) -> f64 {
        self.row_height * (row as f64 + 0.5)
    }

    fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: &str, width: f64) {
        self.document.append(line(from, to, colour, width));
    }
}

/// A histogram for each agent, with its mean marked.
pub(super) fn histograms(title: &str, rows: &[(&str, Vec<f64>)]) -> String {
    let names: Vec<&str> = rows.iter().map(|row| row.0).collect();
    let mut chart = Chart::new(
        title,
        &names,
        56.0,
        rows.iter().flat_map(|row| row.1.iter().copied()),
    );
    let bin_width = PLOT_WIDTH / BINS as f64;
    for (row, (_, values)) in rows.iter().enumerate().filter(|(_, row)| !row.1.is_empty()) {
        let mut counts = [0_u32; BINS];
        for &value in values {
            let bin = (chart.axis.share(value) * BINS as f64) as usize;
            counts[bin.min(BINS - 1)] += 1;
        }
        let tallest = counts.iter().copied().max().unwrap_or(1);
        let floor = chart.middle(row) + 24.0;
        for (bin, count) in counts
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0)
        {
            let height = round(44.0 * f64::from(count) / f64::from(tallest)).max(1.0);
            let bar = Rectangle::new()
                .set("x", round(chart.left + bin as f64 * bin_width))
                .set("y", round(floor - height));
            let bar = bar
                .set("width", round(bin_width - 1.0))
                .set("height", height)
                .set("fill", INK)
                .set("class", "bar");
            chart
                .document
                .append(bar.add(Title::new(format!("{count} games"))));
        }
        let mean = chart.x(values.iter().sum::<f64>() / values.len() as f64);
        chart.line((mean, floor - 48.0), (mean, floor + 3.0), "#d62728", 2.0);
    }
    chart.document.to_string()
}

/// A chart in SVG with a dot on a range for each named row.
pub fn ranges_svg(title: &str, rows: &[(&str, f64, Interval)]) -> String {
    let names: Vec<&str> = rows.iter().map(|row| row.0).collect();
    let mut chart = Chart::new(
        title,
        &names,
        30.0,
        rows.iter()
            .flat_map(|&(_, value, range)| [value, range.low, range.high]),
    );
    for (row, &(_, value, Interval { low, high })) in rows.iter().enumerate() {
        let y = chart.middle(row);
        chart.line((chart.x(low), y), (chart.x(high), y), INK, 3.0);
        let dot = Circle::new()
            .set("cx", chart.x(value))
            .set("cy", y)
            .set("r", 5)
            .set("fill", INK)
            .set("class", "estimate");
        chart.document.append(dot.add(Title::new(format!(
            "{} ({} to {})",
            round(value),
            round(low),
            round(high)
        ))));
    }
    chart.document.to_string()
}
