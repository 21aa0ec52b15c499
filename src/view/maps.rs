//! Mazes as SVG, with routes or deaths drawn on them. Inside a map a tile is one unit.

use std::collections::BTreeMap;

use svg::Node;
use svg::node::element::{Group, Title};

use super::route_map;
use super::shapes::{centre, document, dot, round, text, walls};
use crate::experiment::{Shortest, Walk};
use crate::game::Board;
use crate::maze::{Maze, Point, Tile};

/// The title of every picture of [`routes_svg`].
pub const ROUTES_TITLE: &str = "Routes that eat every pill";

/// A map is scaled to fit a square this wide.
const MAP_SIZE: f64 = 430.0;
const MARGIN: f64 = 12.0;
const HEADING: f64 = 44.0;
const MAPS_IN_A_ROW: usize = 3;
const KEY_LINE_HEIGHT: f64 = 17.0;
/// Maps of deaths are smaller, since there is one for each agent.
const DEATHS_MAP_SIZE: f64 = MAP_SIZE * 0.62;
/// With fewer deaths than this, each circle is as small as if there were this many.
const FEW_DEATHS: usize = 40;

/// Maps of one maze side by side, each under two lines of text, above a `key`.
fn sheet(
    maze: &Maze,
    title: &str,
    maps: Vec<([String; 2], Group)>,
    size: f64,
    key: &[&str],
) -> String {
    let scale = size / maze.width().max(maze.height()) as f64;
    // A narrow maze still leaves room for its heading.
    let width = (scale * maze.width() as f64).clamp(0.8 * size, size) + MARGIN;
    let height = scale * maze.height() as f64 + HEADING + MARGIN;
    let in_a_row = (MAPS_IN_A_ROW as f64 * MAP_SIZE / size) as usize;
    let right = maps.len().clamp(1, in_a_row) as f64 * width;
    let bottom = maps.len().div_ceil(in_a_row) as f64 * height;
    let key_height = KEY_LINE_HEIGHT * key.len() as f64;
    let mut document = document(right + MARGIN, bottom + key_height + MARGIN, title);
    for (index, ([name, facts], map)) in maps.into_iter().enumerate() {
        let x = MARGIN + (index % in_a_row) as f64 * width;
        let y = (index / in_a_row) as f64 * height;
        document.append(text(name, x, y + 19.0).set("font-weight", "bold"));
        document.append(text(facts, x, y + 36.0));
        let [x, y, scale] = [x, y + HEADING, scale].map(round);
        document.append(map.set("transform", format!("translate({x} {y}) scale({scale})")));
    }
    for (row, line) in key.iter().enumerate() {
        let y = bottom + 10.0 + KEY_LINE_HEIGHT * row as f64;
        document.append(text(*line, MARGIN, y).set("fill", "#555"));
    }
    document.to_string() + "\n"
}

/// The routes of some strategies on one board, side by side.
pub fn routes_svg(board: Board, shortest: &Shortest, walks: &[(&str, &Walk)]) -> String {
    let map = |&(name, walk): &(&str, &Walk)| {
        let bound = shortest.bound_name();
        let facts = match (walk.moves(), walk.percent_over(shortest)) {
            (Some(moves), _) if moves == shortest.lower_bound => {
                format!("{moves} moves: the optimum")
            }
            (Some(moves), Some(over)) => {
                format!(
                    "{moves} moves: {over:.1}% over the {bound} of {}",
                    shortest.lower_bound
                )
            }
            _ => "did not finish".into(),
        };
        (
            [name.to_string(), facts],
            route_map::draw(board, &walk.tiles),
        )
    };
    sheet(
        board.maze,
        ROUTES_TITLE,
        walks.iter().map(map).collect(),
        MAP_SIZE,
        &route_map::KEY,
    )
}

/// One route on a board. Its `tiles` begin with Pac-Man's own.
pub fn route_svg(board: Board, tiles: &[Tile]) -> String {
    let heading = [
        board.maze.name().into(),
        format!("{} moves", tiles.len() - 1),
    ];
    let maps = vec![(heading, route_map::draw(board, tiles))];
    sheet(board.maze, "A route", maps, MAP_SIZE, &route_map::KEY)
}

/// Where each of some agents died in one maze. A circle's area is its share of that agent's deaths there.
pub(super) fn deaths_svg(maze: &Maze, agents: &[(&str, Vec<Point>)]) -> String {
    let map = |(name, deaths): &(&str, Vec<Point>)| {
        let mut counts: BTreeMap<(u16, u16), usize> = BTreeMap::new();
        for point in deaths {
            *counts.entry((point.x, point.y)).or_default() += 1;
        }
        let largest_radius = maze.width().max(maze.height()) as f64 / 8.0;
        let circle = |((x, y), count): ((u16, u16), usize)| {
            let share = count as f64 / deaths.len().max(FEW_DEATHS) as f64;
            let radius = (largest_radius * share.sqrt()).max(0.15);
            dot(centre(Point { x, y }), radius, "#d62728")
                .set("fill-opacity", 0.55)
                .add(Title::new(format!("{count} at x = {x}, y = {y}")))
        };
        let facts = format!("{} deaths in {}", deaths.len(), maze.name());
        let map = counts.into_iter().map(circle).fold(walls(maze), Group::add);
        ([name.to_string(), facts], map)
    };
    let maps = agents.iter().map(map).collect();
    sheet(maze, "Where Pac-Man died", maps, DEATHS_MAP_SIZE, &[])
}
