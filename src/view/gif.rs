//! A replay as an animated GIF. Each picture holds only the tiles that have changed.

use std::ops::RangeInclusive;

use ::gif::{Encoder, Repeat};

use super::looks::{self, Colour, GHOSTS, Look, Thing};
use crate::experiment::{Frame, Replay};
use crate::game::World;
use crate::maze::Direction;

const TILE_PIXELS: usize = 12;
/// Tiles shrink to keep a large maze within about this many pixels on a side.
const LARGEST_SIDE: usize = 1100;
/// In hundredths of a second.
const TICK_DELAY: u16 = 8;
const LAST_DELAY: u16 = 150;
const PALETTE: [Colour; 12] = [
    looks::BLACK,
    looks::WALL,
    looks::DOOR,
    looks::PILL,
    looks::PACMAN,
    looks::ROUTE,
    looks::WHITE,
    GHOSTS[0],
    GHOSTS[1],
    GHOSTS[2],
    GHOSTS[3],
    GHOSTS[4],
];
const UNCHANGED: u8 = PALETTE.len() as u8;

/// Whether a file that begins with these bytes was made by [`gif()`]: it has our palette.
pub fn is_replay_gif(start: &[u8]) -> bool {
    // The signature and the screen's description come before the palette.
    const PALETTE_OFFSET: usize = 13;
    let has_palette = |rest: &[u8]| rest.starts_with(PALETTE.as_flattened());
    start.starts_with(b"GIF") && start.get(PALETTE_OFFSET..).is_some_and(has_palette)
}

/// A picture as rows of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Red, green and blue for each pixel, in reading order.
    pub colours: Vec<[u8; 3]>,
}

/// The columns and rows of tiles that hold any maze of a world, and the pixels on a tile's side.
fn canvas(world: &World) -> (usize, usize, usize) {
    let (columns, rows) = world.mazes().iter().fold((1, 1), |(columns, rows), maze| {
        (maze.width().max(columns), maze.height().max(rows))
    });
    let size = (LARGEST_SIDE / columns.max(rows)).clamp(2, TILE_PIXELS);
    (columns, rows, size)
}

/// A frame as a GIF shows it. All frames of a world have the same size.
pub fn pixels(frame: &Frame) -> Pixels {
    let (columns, rows, size) = canvas(frame.game.world());
    let points = frame.game.board().maze.points();
    let tiles = points.zip(looks::looks(frame));
    let tiles = tiles.map(|(point, look)| (point.x.into(), point.y.into(), look));
    // The far corner comes first, so that a small maze too fills the canvas.
    let corner = (columns - 1, rows - 1, Look::EMPTY);
    let tiles: Vec<_> = [corner].into_iter().chain(tiles).collect();
    let colour = |&index: &u8| *PALETTE.get(usize::from(index)).unwrap_or(&looks::BLACK);
    let indices = picture(&tiles, size, true).buffer;
    Pixels {
        width: columns * size,
        height: rows * size,
        colours: indices.iter().map(colour).collect(),
    }
}

/// The bytes of a GIF that shows some `ticks` of a replay.
pub fn gif(replay: &Replay, ticks: RangeInclusive<u64>) -> Result<Vec<u8>, ::gif::EncodingError> {
    let (columns, rows, size) = canvas(replay.world());
    let palette: Vec<u8> = PALETTE
        .iter()
        .chain([&looks::BLACK])
        .flatten()
        .copied()
        .collect();
    let mut encoder = Encoder::new(
        Vec::new(),
        (columns * size) as u16,
        (rows * size) as u16,
        &palette,
    )?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut frame = replay.start();
    let mut shown = vec![None; columns * rows];
    let last = (*ticks.end()).clamp(replay.first_tick(), replay.ticks());
    for tick in (*ticks.start()).clamp(replay.first_tick(), last)..=last {
        replay.seek(&mut frame, tick);
        let looks = looks::looks(&frame);
        let width = frame.game.board().maze.width();
        let mut changes = Vec::new();
        for (index, old) in shown.iter_mut().enumerate() {
            let (x, y) = (index % columns, index / columns);
            let look = looks
                .get(y * width + x)
                .copied()
                .filter(|_| x < width)
                .unwrap_or(Look::EMPTY);
            // Pac-Man chews, so his tile is always new.
            if old.replace(look) != Some(look) || matches!(look.thing, Thing::Pacman(_)) {
                changes.push((x, y, look));
            }
        }
        let delay = if tick == last { LAST_DELAY } else { TICK_DELAY };
        encoder.write_frame(&::gif::Frame {
            delay,
            ..picture(&changes, size, tick % 2 == 0)
        })?;
    }
    encoder.into_inner()
}

fn picture(
    changes: &[(usize, usize, Look)],
    size: usize,
    mouth_is_wide: bool,
) -> ::gif::Frame<'static> {
    let columns = || changes.iter().map(|&(x, ..)| x);
    let rows = || changes.iter().map(|&(_, y, _)| y);
    let left = columns().min().unwrap_or(0);
    let top = rows().min().unwrap_or(0);
    let width = (columns().max().unwrap_or(0) + 1 - left) * size;
    let height = (rows().max().unwrap_or(0) + 1 - top) * size;
    let mut pixels = vec![UNCHANGED; width * height];
    let from_centre = |pixel: usize| (2 * pixel + 1) as f32 / size as f32 - 1.0;
    for &(x, y, look) in changes {
        let corner = (y - top) * size * width + (x - left) * size;
        for row in 0..size {
            for column in 0..size {
                let colour = shade(look, from_centre(column), from_centre(row), mouth_is_wide);
                let index = PALETTE.iter().position(|&known| known == colour);
                pixels[corner + row * width + column] = index.unwrap_or(0) as u8;
            }
        }
    }
    let frame =
        ::gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(UNCHANGED));
    ::gif::Frame {
        left: (left * size) as u16,
        top: (top * size) as u16,
        ..frame
    }
}

/// The colour at a point of a tile, whose sides are at -1 and 1.
fn shade(look: Look, x: f32, y: f32, mouth_is_wide: bool) -> Colour {
    let radius = x.hypot(y);
    let along = |direction: Direction| {
        let (dx, dy) = direction.offset();
        (
            x * dx as f32 + y * dy as f32,
            (x * dy as f32 + y * dx as f32).abs(),
        )
    };
    let in_mouth =
        |(ahead, aside): (f32, f32)| aside < ahead * if mouth_is_wide { 1.0 } else { 0.3 };
    match look.thing {
        Thing::Wall => looks::WALL,
        Thing::Door if y.abs() < 0.3 => looks::DOOR,
        Thing::Pill if radius < 0.3 => looks::PILL,
        Thing::PowerPill if radius < 0.7 => looks::PILL,
        Thing::Pacman(heading) if radius < 1.0 && !heading.map(along).is_some_and(in_mouth) => {
            looks::PACMAN
        }
        Thing::Ghost {
            colour,
            is_frightened,
        } if radius < 1.0 || y > 0.0 && (y < 0.8 || (x.abs() - 0.4).abs() > 0.2) => {
            if (x.abs() - 0.4).hypot(y + 0.15) >= 0.27 {
                colour
            } else if is_frightened {
                looks::BLACK
            } else {
                looks::WHITE
            }
        }
        _ if look
            .route
            .iter()
            .map(along)
            .any(|(ahead, aside)| ahead > -0.5 && aside < 0.5) =>
        {
            looks::ROUTE
        }
        _ => looks::BLACK,
    }
}
