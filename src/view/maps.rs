//! Mazes as SVG, with routes or deaths drawn on them. Inside a map a tile is one unit.

use std::collections::BTreeMap;
use std::fmt::Write;

use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::experiment::{Shortest, Walk};
use crate::game::Board;
use crate::maze::{Cell, Maze, Point, Tile};

/// The title of every picture of [`routes_svg`].
pub const ROUTES_TITLE: &str = "Routes that eat every pill";

/// A map is scaled to fit a square this wide.
const MAP_SIZE: f64 = 430.0;
const MARGIN: f64 = 12.0;
const HEADING: f64 = 44.0;
const MAPS_IN_A_ROW: usize = 3;
/// A route keeps this far to its right, so that the way there and the way back lie side by side.
const LANE: f64 = 0.2;
/// The colours of a route from its start to its end: a scale that also reads in grey.
const STAGES: [&str; 10] = [
    "#440154", "#482878", "#3e4989", "#31688e", "#26828e", "#1f9e89", "#35b779", "#5ec962",
    "#90c935", "#c2b800",
];
const ROUTE_KEY: [&str; 2] = [
    "From S to E, purple to yellow. Numbers count moves.",
    "Pink marks what is walked more than once.",
];
const TWICE: &str = "#ffb3a7";

pub(super) fn text(content: impl Into<String>, x: f64, y: f64) -> Text {
    // XML has no way to write most control characters.
    Text::new(content.into().replace(char::is_control, " "))
        .set("x", round(x))
        .set("y", round(y))
}

pub(super) fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

pub(super) fn document(width: f64, height: f64, title: &str) -> Document {
    let document = Document::new()
        .set("viewBox", (0, 0, round(width), round(height)))
        .set("width", round(width))
        .set("role", "img");
    let document = document
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Title::new(title));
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

fn walls(maze: &Maze) -> Group {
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

/// Maps of one maze side by side, each under two lines of text, above a `key`.
fn sheet(
    maze: &Maze,
    title: &str,
    maps: Vec<([String; 2], Group)>,
    size: f64,
    key: &[&str],
) -> String {
    let scale = size / maze.width().max(maze.height()) as f64;
    let (width, height) = (
        size.min(scale * maze.width() as f64).max(0.8 * size) + MARGIN,
        scale * maze.height() as f64 + HEADING + MARGIN,
    );
    let in_a_row = (MAPS_IN_A_ROW as f64 * MAP_SIZE / size) as usize;
    let bottom = maps.len().div_ceil(in_a_row) as f64 * height;
    let mut document = document(
        maps.len().clamp(1, in_a_row) as f64 * width + MARGIN,
        bottom + 17.0 * key.len() as f64 + MARGIN,
        title,
    );
    for (index, ([name, facts], map)) in maps.into_iter().enumerate() {
        let (x, y) = (
            MARGIN + (index % in_a_row) as f64 * width,
            (index / in_a_row) as f64 * height,
        );
        document.append(text(name, x, y + 19.0).set("font-weight", "bold"));
        document.append(text(facts, x, y + 36.0));
        document.append(map.set(
            "transform",
            format!(
                "translate({} {}) scale({})",
                round(x),
                round(y + HEADING),
                round(scale)
            ),
        ));
    }
    key.iter().zip(0..).for_each(|(line, row)| {
        document
            .append(text(*line, MARGIN, bottom + 10.0 + 17.0 * f64::from(row)).set("fill", "#555"))
    });
    document.to_string() + "\n"
}

/// The routes of some strategies on one board, side by side.
pub fn routes_svg(board: Board, shortest: &Shortest, walks: &[(&str, &Walk)]) -> String {
    let map = |&(name, walk): &(&str, &Walk)| {
        let yardstick = if shortest.optimum().is_some() {
            "optimum"
        } else {
            "lower bound"
        };
        let facts = match (walk.moves(), walk.percent_over(shortest)) {
            (Some(moves), _) if moves == shortest.lower_bound => {
                format!("{moves} moves: the optimum")
            }
            (Some(moves), Some(over)) => {
                format!(
                    "{moves} moves: {over:.1}% over the {yardstick} of {}",
                    shortest.lower_bound
                )
            }
            _ => "did not finish".into(),
        };
        ([name.to_string(), facts], route_map(board, &walk.tiles))
    };
    sheet(
        board.maze,
        ROUTES_TITLE,
        walks.iter().map(map).collect(),
        MAP_SIZE,
        &ROUTE_KEY,
    )
}

/// One route on a board. Its `tiles` begin with Pac-Man's own.
pub fn route_svg(board: Board, tiles: &[Tile]) -> String {
    let heading = [
        board.maze.name().into(),
        format!("{} moves", tiles.len() - 1),
    ];
    let maps = vec![(heading, route_map(board, tiles))];
    sheet(board.maze, "A route", maps, MAP_SIZE, &ROUTE_KEY)
}

fn route_map(board: Board, tiles: &[Tile]) -> Group {
    let maze = board.maze;
    let mut times: BTreeMap<[Tile; 2], u32> = BTreeMap::new();
    let (mut lines, mut arrows) = (STAGES.map(|_| String::new()), STAGES.map(|_| String::new()));
    let mut pen: Option<(f64, f64)> = None;
    for (index, pair) in tiles.windows(2).enumerate() {
        let Some(direction) = maze.direction(pair[0], pair[1]) else {
            continue;
        };
        *times
            .entry([pair[0].min(pair[1]), pair[0].max(pair[1])])
            .or_default() += 1;
        let (dx, dy) = (
            f64::from(direction.offset().0),
            f64::from(direction.offset().1),
        );
        let middle = |tile: Tile, forward: f64| {
            let (x, y) = centre(maze.point(tile));
            (
                round(x + forward * dx - LANE * dy),
                round(y + forward * dy + LANE * dx),
            )
        };
        // In a tunnel the line leaves by one edge and comes back by the other.
        let (out, back) = (middle(pair[0], 0.5), middle(pair[1], -0.5));
        let (stage, start, end) = (
            index * STAGES.len() / (tiles.len() - 1),
            middle(pair[0], LANE),
            middle(pair[1], -LANE),
        );
        let from = pen.replace(end).unwrap_or(centre(maze.point(pair[0])));
        let jump = if out == back {
            String::new()
        } else {
            format!("L{} {}M{} {}", out.0, out.1, back.0, back.1)
        };
        let _ = write!(
            lines[stage],
            "M{} {}L{} {}{jump}L{} {}",
            from.0, from.1, start.0, start.1, end.0, end.1
        );
        if index % 4 == 2 {
            let corner = |forward: f64, side: f64| {
                format!(
                    "{} {}",
                    round(out.0 + forward * dx - side * dy),
                    round(out.1 + forward * dy + side * dx)
                )
            };
            let _ = write!(
                arrows[stage],
                "M{}L{}L{}z",
                corner(0.3, 0.0),
                corner(-0.25, 0.26),
                corner(-0.25, -0.26)
            );
        }
    }
    let twice = times
        .iter()
        .filter(|&(_, &count)| count > 1)
        .map(|(pair, _)| pair.map(|tile| maze.point(tile)));
    let twice = twice
        .filter(|[one, other]| one.manhattan(*other) == 1)
        .map(|ends| ends.map(centre))
        .map(|[one, other]| format!("M{} {}L{} {}", one.0, one.1, other.0, other.1));
    let pills = board
        .state
        .pills()
        .map(|pill| centre(maze.point(pill)))
        .map(|(x, y)| format!("M{x} {y}h0"));
    let mut map = walls(maze)
        .add(stroke(twice.collect(), TWICE, 0.95))
        .add(stroke(pills.collect(), "#b9b9b9", 0.2));
    for ((line, arrow), colour) in lines.into_iter().zip(arrows).zip(STAGES) {
        map = map
            .add(stroke(line, colour, 0.2))
            .add(Path::new().set("d", arrow).set("fill", colour));
    }
    let interval = (tiles.len() / 12)
        .max(1)
        .next_multiple_of(if tiles.len() > 100 { 25 } else { 5 });
    let counts = (interval..tiles.len().saturating_sub(interval / 4 + 1))
        .step_by(interval)
        .map(|moves| (tiles[moves], moves.to_string(), "#555"));
    let size = (maze.width().max(maze.height()) as f64 / 31.0).max(0.5);
    for (tile, label, fill) in counts.chain([
        (tiles[0], "S".into(), STAGES[0]),
        (tiles[tiles.len() - 1], "E".into(), "#8a8300"),
    ]) {
        let (x, y) = centre(maze.point(tile));
        let label = text(label, x, y + 0.23 * size)
            .set("font-size", round(0.65 * size))
            .set("text-anchor", "middle")
            .set("fill", "white");
        map = map.add(dot((x, y), 0.68 * size, fill)).add(label);
    }
    map
}

/// Where each of some agents died in one maze. A circle's area is its share of that agent's deaths there.
pub(super) fn deaths_svg(maze: &Maze, agents: &[(&str, Vec<Point>)]) -> String {
    let map = |(name, deaths): &(&str, Vec<Point>)| {
        let mut counts: BTreeMap<(u16, u16), usize> = BTreeMap::new();
        deaths
            .iter()
            .for_each(|point| *counts.entry((point.x, point.y)).or_default() += 1);
        let circle = |((x, y), count): ((u16, u16), usize)| {
            let radius = (maze.width().max(maze.height()) as f64 / 8.0
                * (count as f64 / deaths.len().max(40) as f64).sqrt())
            .max(0.15);
            dot(centre(Point { x, y }), radius, "#d62728")
                .set("fill-opacity", 0.55)
                .add(Title::new(format!("{count} at x = {x}, y = {y}")))
        };
        (
            [
                name.to_string(),
                format!("{} deaths in {}", deaths.len(), maze.name()),
            ],
            counts.into_iter().map(circle).fold(walls(maze), Group::add),
        )
    };
    sheet(
        maze,
        "Where Pac-Man died",
        agents.iter().map(map).collect(),
        MAP_SIZE * 0.62,
        &[],
    )
}
