//! One board as SVG, in the colours of the GIFs. A tile is one unit.

use std::fmt::Write;

use svg::node::element::{Group, Path, Rectangle};

use super::looks::{self, Colour, Thing};
use super::shapes::{centre, document, dot, stroke, text};
use crate::experiment::Frame;
use crate::game::Move;
use crate::maze::Direction;

/// The picture's longer side is at most this, and a tile's side at most [`TILE_SIZE`].
const LARGEST_SIDE: f64 = 560.0;
const TILE_SIZE: f64 = 20.0;
const CAPTION_HEIGHT: f64 = 22.0;
const CAPTION_WIDTH: f64 = 240.0;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The maze with its pills, Pac-Man and the ghosts, over a line with the score.
pub fn board_svg(frame: &Frame) -> String {
    let board = frame.game.board();
    let (columns, rows) = (board.maze.width() as f64, board.maze.height() as f64);
    let floor = Rectangle::new().set("width", columns).set("height", rows);
    let mut figures = Group::new();
    let mut walls = String::new();
    let mut pills = String::new();
    for (point, look) in board.maze.points().zip(looks::looks(frame)) {
        let (x, y) = centre(point);
        match look.thing {
            Thing::Nothing | Thing::Door => {}
            Thing::Wall => _ = write!(walls, "M{} {}h1v1h-1z", point.x, point.y),
            Thing::Pill => _ = write!(pills, "M{x} {y}h0"),
            Thing::PowerPill => figures = figures.add(dot((x, y), 0.35, &hex(looks::PILL))),
            Thing::Pacman(heading) => figures = figures.add(pacman(x, y, heading)),
            Thing::Ghost { colour, .. } => figures = figures.add(ghost(x, y, colour)),
        }
    }
    let scale = TILE_SIZE.min(LARGEST_SIDE / columns.max(rows));
    let map = Group::new()
        .set("transform", format!("scale({scale})"))
        .add(floor)
        .add(shape(walls, looks::WALL))
        .add(stroke(pills, &hex(looks::PILL), 0.25))
        .add(figures);
    let state = board.state;
    let (score, lives, ticks) = (state.score(), state.lives(), state.ticks());
    let caption = format!("Score {score}, lives {lives}, tick {ticks}");
    let width = (scale * columns).max(CAPTION_WIDTH);
    document(width, scale * rows + CAPTION_HEIGHT, board.maze.name())
        .add(map)
        .add(text(caption, 2.0, scale * rows + 16.0))
        .to_string()
}

fn shape(outline: String, colour: Colour) -> Path {
    Path::new().set("d", outline).set("fill", hex(colour))
}

fn pacman(x: f64, y: f64, heading: Move) -> Path {
    let degrees = match heading {
        Some(Direction::Right) | None => 0,
        Some(Direction::Down) => 90,
        Some(Direction::Left) => 180,
        Some(Direction::Up) => 270,
    };
    let outline = format!("M{x} {y}l.4 .3a.5 .5 0 1 1 0-.6z");
    shape(outline, looks::PACMAN).set("transform", format!("rotate({degrees} {x} {y})"))
}

fn ghost(x: f64, y: f64, colour: Colour) -> Group {
    let outline = format!("M{x} {y}m-.45 .5v-.5a.45 .45 0 0 1 .9 0v.5l-.225-.2-.225 .2-.225-.2z");
    let eye = |side: f64| dot((x + side, y - 0.05), 0.12, "white");
    Group::new()
        .add(shape(outline, colour))
        .add(eye(-0.18))
        .add(eye(0.18))
}
