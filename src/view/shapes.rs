//! The SVG shapes that maps and charts are made of.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use crate::maze::{Cell, Maze, Point};

/// XML has no way to write most control characters.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The name of a picture, or the tip that a shape shows.
pub(super) fn title(content: &str) -> Title {
    Title::new(printable(content))
}

pub(super) fn text(content: impl Into<String>, x: f64, y: f64) -> Text {
    Text::new(printable(&content.into()))
        .set("x", round(x))
        .set("y", round(y))
}

pub(super) fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

pub(super) fn document(width: f64, height: f64, name: &str) -> Document {
    let document = Document::new()
        .set("viewBox", (0, 0, round(width), round(height)))
        .set("width", round(width))
        .set("role", "img");
    let document = document
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(title(name));
    document.add(
        Rectangle::new()
            .set("width", "100%")
            .set("height", "100%")
            .set("fill", "white"),
    )
}

pub(super) fn centre(point: Point) -> (f64, f64) {
    (f64::from(point.x) + 0.5, f64::from(point.y) + 0.5)
}

pub(super) fn dot((x, y): (f64, f64), radius: f64, fill: &str) -> Circle {
    Circle::new()
        .set("cx", round(x))
        .set("cy", round(y))
        .set("r", round(radius))
        .set("fill", fill)
}

pub(super) fn stroke(data: String, colour: &str, width: f64) -> Path {
    let path = Path::new()
        .set("d", data)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width);
    path.set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
}

pub(super) fn walls(maze: &Maze) -> Group {
    let mut data = String::new();
    let is_wall = |point: &Point| !matches!(maze.cell(*point), Cell::Floor(_));
    let points: Vec<Point> = maze.points().filter(is_wall).collect();
    for run in points.chunk_by(|one, other| one.y == other.y && one.x + 1 == other.x) {
        let _ = write!(
            data,
            "M{} {}h{length}v1h-{length}z",
            run[0].x,
            run[0].y,
            length = run.len()
        );
    }
    Group::new().add(Path::new().set("d", data).set("fill", "#dfe3ee"))
}
