//! One route drawn on its maze. A tile is one unit.

use std::collections::BTreeMap;

use svg::node::element::{Group, Path};

use super::shapes::{centre, dot, round, stroke, text, walls};
use crate::game::Board;
use crate::maze::{Direction, Maze, Tile};

/// What the colours and marks mean.
pub(super) const KEY: [&str; 2] = [
    "From S to E, purple to yellow. Numbers count moves.",
    "Pink marks what is walked more than once.",
];
/// The colours of a route from its start to its end: a scale that also reads in grey.
const STAGES: [&str; 10] = [
    "#440154", "#482878", "#3e4989", "#31688e", "#26828e", "#1f9e89", "#35b779", "#5ec962",
    "#90c935", "#c2b800",
];
const TWICE: &str = "#ffb3a7";
const PILL: &str = "#b9b9b9";
const MILESTONE: &str = "#555";
const END: &str = "#8a8300";

/// A route keeps this far to its right, so that the way there and the way back lie side by side.
const LANE: f64 = 0.2;
const MOVES_PER_ARROW: usize = 4;
/// About how many numbers stand along a route.
const MILESTONES: usize = 12;
/// Labels are a tile high in a maze with this long a side, and keep that size on the page in others.
const USUAL_SIDE: f64 = 31.0;

type Spot = (f64, f64);

/// The `tiles` begin with Pac-Man's own.
pub(super) fn draw(board: Board, tiles: &[Tile]) -> Group {
    let maze = board.maze;
    let pills = board.state.pills().map(|pill| centre(maze.point(pill)));
    let pills = pills.map(|(x, y)| format!("M{x} {y}h0"));
    let mut map = walls(maze)
        .add(stroke(walked_twice(maze, tiles), TWICE, 0.95))
        .add(stroke(pills.collect(), PILL, 0.2));
    for (stage, colour) in stages(maze, tiles).into_iter().zip(STAGES) {
        let arrows = Path::new().set("d", stage.arrows).set("fill", colour);
        map = map.add(stroke(stage.line, colour, 0.2)).add(arrows);
    }
    let size = (maze.width().max(maze.height()) as f64 / USUAL_SIDE).max(0.5);
    for (tile, label, fill) in labels(tiles) {
        let (x, y) = centre(maze.point(tile));
        let label = text(label, x, y + 0.23 * size)
            .set("font-size", round(0.65 * size))
            .set("text-anchor", "middle")
            .set("fill", "white");
        map = map.add(dot((x, y), 0.68 * size, fill)).add(label);
    }
    map
}

/// The path data of the moves that have one colour.
#[derive(Default)]
struct Stage {
    line: String,
    arrows: String,
}

fn stages(maze: &Maze, tiles: &[Tile]) -> [Stage; STAGES.len()] {
    let mut stages = STAGES.map(|_| Stage::default());
    let mut pen = centre(maze.point(tiles[0]));
    for (index, pair) in tiles.windows(2).enumerate() {
        let Some(direction) = maze.direction(pair[0], pair[1]) else {
            continue;
        };
        let in_lane = |tile, ahead| shifted(centre(maze.point(tile)), direction, ahead, LANE);
        let stage = &mut stages[index * STAGES.len() / (tiles.len() - 1)];
        stage.line += &(command('M', pen) + &command('L', in_lane(pair[0], LANE)));
        // In a tunnel the line leaves by one edge and comes back by the other.
        let exit = in_lane(pair[0], 0.5);
        let entry = in_lane(pair[1], -0.5);
        if exit != entry {
            stage.line += &(command('L', exit) + &command('M', entry));
        }
        pen = in_lane(pair[1], -LANE);
        stage.line += &command('L', pen);
        if index % MOVES_PER_ARROW == MOVES_PER_ARROW / 2 {
            stage.arrows += &arrow(exit, direction);
        }
    }
    stages
}

/// The spot that lies so far `ahead` in a direction, and so far to its `right`.
fn shifted((x, y): Spot, direction: Direction, ahead: f64, right: f64) -> Spot {
    let (dx, dy) = direction.offset();
    let (dx, dy) = (f64::from(dx), f64::from(dy));
    (
        round(x + ahead * dx - right * dy),
        round(y + ahead * dy + right * dx),
    )
}

fn command(letter: char, (x, y): Spot) -> String {
    format!("{letter}{x} {y}")
}

fn arrow(at: Spot, direction: Direction) -> String {
    let corner = |letter, ahead, right| command(letter, shifted(at, direction, ahead, right));
    corner('M', 0.3, 0.0) + &corner('L', -0.25, 0.26) + &corner('L', -0.25, -0.26) + "z"
}

/// The path data of the links that a route uses more than once, but for tunnels.
fn walked_twice(maze: &Maze, tiles: &[Tile]) -> String {
    let mut uses: BTreeMap<[Tile; 2], u32> = BTreeMap::new();
    for pair in tiles.windows(2) {
        *uses
            .entry([pair[0].min(pair[1]), pair[0].max(pair[1])])
            .or_default() += 1;
    }
    let mut data = String::new();
    for (link, count) in uses {
        let [one, other] = link.map(|tile| maze.point(tile));
        if count > 1 && one.manhattan(other) == 1 {
            data += &(command('M', centre(one)) + &command('L', centre(other)));
        }
    }
    data
}

/// Round numbers of moves, the start and the end, each with its tile and colour.
fn labels(tiles: &[Tile]) -> Vec<(Tile, String, &'static str)> {
    let round_number = if tiles.len() > 100 { 25 } else { 5 };
    let interval = (tiles.len() / MILESTONES)
        .max(1)
        .next_multiple_of(round_number);
    // A number close to the end would hide behind its label.
    let too_late = tiles.len().saturating_sub(interval / 4 + 1);
    let milestone = |moves: usize| (tiles[moves], moves.to_string(), MILESTONE);
    let mut labels: Vec<_> = (interval..too_late)
        .step_by(interval)
        .map(milestone)
        .collect();
    labels.push((tiles[0], "S".into(), STAGES[0]));
    labels.push((tiles[tiles.len() - 1], "E".into(), END));
    labels
}
