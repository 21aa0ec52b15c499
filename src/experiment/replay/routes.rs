//! Moves and routes as a replay writes them: a letter for each move, and only what changes in a route.

use serde::{Deserialize, Serialize};

use crate::game::Move;
use crate::maze::{Direction, Maze, Point, Tile};

const MOVE_LETTERS: [u8; 4] = *b"ULDR";
const STILL: u8 = b'.';

pub(super) fn letter(step: Move) -> char {
    let letter = step.map_or(STILL, |direction| MOVE_LETTERS[direction as usize]);
    letter.into()
}

/// Any letter that is no direction stands still.
pub(super) fn read_move(letter: u8) -> Move {
    let index = MOVE_LETTERS.iter().position(|&known| known == letter)?;
    Some(Direction::ALL[index])
}

pub(super) fn is_move(letter: u8) -> bool {
    letter == STILL || MOVE_LETTERS.contains(&letter)
}

/// The moves that lead along some `tiles`, from the first.
pub(in crate::experiment) fn letters(maze: &Maze, tiles: &[Tile]) -> String {
    let steps = tiles
        .windows(2)
        .map(|pair| maze.direction(pair[0], pair[1]));
    steps.map(letter).collect()
}

/// After a tick, the route gets a new beginning.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct RouteChange {
    pub tick: u64,
    /// How many tiles at the route's end stay.
    kept: usize,
    /// The first tile of what comes before them, and the moves from there.
    first: Option<Point>,
    moves: String,
}

impl RouteChange {
    pub fn new(tick: u64, maze: &Maze, old: &[Tile], new: &[Tile]) -> Self {
        let ends = new.iter().rev().zip(old.iter().rev());
        let kept = ends.take_while(|(new, old)| new == old).count();
        let fresh = &new[..new.len() - kept];
        Self {
            tick,
            kept,
            first: fresh.first().map(|&tile| maze.point(tile)),
            moves: letters(maze, fresh),
        }
    }

    pub fn apply(&self, maze: &Maze, route: &mut Vec<Tile>) {
        let mut steps = self.moves.bytes().map(read_move);
        let next = |&tile: &Tile| Some(steps.next()?.map_or(tile, |way| maze.step(tile, way)));
        let first = self.first.and_then(|point| maze.tile_at(point));
        let replaced = route.len().saturating_sub(self.kept);
        route.splice(..replaced, std::iter::successors(first, next));
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let tick = words.next()?.parse().ok()?;
        let kept = words.next()?.parse().ok()?;
        let first = match words.next() {
            Some(x) => Some(Point {
                x: x.parse().ok()?,
                y: words.next()?.parse().ok()?,
            }),
            None => None,
        };
        Some(Self {
            tick,
            kept,
            first,
            moves: words.next().unwrap_or("").into(),
        })
    }
}

impl From<RouteChange> for String {
    fn from(change: RouteChange) -> Self {
        let (tick, kept) = (change.tick, change.kept);
        match change.first {
            Some(Point { x, y }) => format!("{tick} {kept} {x} {y} {}", change.moves),
            None => format!("{tick} {kept}"),
        }
    }
}

impl TryFrom<String> for RouteChange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("the replay is damaged: this is no route")
    }
}
