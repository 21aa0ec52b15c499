//! What each place of a frame shows, for the terminal and for GIFs alike.

use crate::experiment::Frame;
use crate::game::{Board, Move, Personality, State};
use crate::maze::{Cell, Direction, Exits, Point};

/// This much of the route is drawn. All of it would cover every pill.
const ROUTE_AHEAD: usize = 45;
/// Frightened ghosts blink for this many ticks before they recover.
const BLINK_TICKS: u16 = 16;
const BLINK_PERIOD: u16 = 4;

pub(super) type Colour = [u8; 3];

pub(super) const WALL: Colour = [33, 46, 160];
pub(super) const DOOR: Colour = [255, 184, 222];
pub(super) const PILL: Colour = [255, 214, 170];
pub(super) const PACMAN: Colour = [255, 230, 0];
pub(super) const ROUTE: Colour = [0, 135, 70];
pub(super) const WHITE: Colour = [255; 3];
pub(super) const BLACK: Colour = [0; 3];
/// By personality, and then when frightened.
pub(super) const GHOSTS: [Colour; 5] = [
    [255, 40, 40],
    [255, 150, 230],
    [0, 230, 255],
    [255, 165, 50],
    [110, 130, 255],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thing {
    Nothing,
    Wall,
    Door,
    Pill,
    PowerPill,
    Pacman(Move),
    Ghost { colour: Colour, is_frightened: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub thing: Thing,
    /// The sides by which the route enters and leaves.
    pub route: Exits,
    /// The way that the route first leaves.
    pub onward: Option<Direction>,
}

impl Look {
    pub const EMPTY: Self = Self {
        thing: Thing::Nothing,
        route: Exits::NONE,
        onward: None,
    };
}

/// Each place of the maze, in reading order.
pub(super) fn looks(frame: &Frame) -> Vec<Look> {
    let board = frame.game.board();
    let (maze, state) = (board.maze, board.state);
    let thing = |point| match maze.cell(point) {
        Cell::Wall => Thing::Wall,
        Cell::Door => Thing::Door,
        Cell::Floor(tile) if board.has_power_pill(tile) => Thing::PowerPill,
        Cell::Floor(tile) if state.has_pill(tile) => Thing::Pill,
        _ => Thing::Nothing,
    };
    let mut looks: Vec<Look> = maze
        .points()
        .map(|point| Look {
            thing: thing(point),
            ..Look::EMPTY
        })
        .collect();
    let index = |point: Point| usize::from(point.y) * maze.width() + usize::from(point.x);

    let route: Vec<_> = [state.pacman()]
        .into_iter()
        .chain(frame.route.iter().copied().take(ROUTE_AHEAD))
        .collect();
    for (pair, direction) in route
        .windows(2)
        .filter_map(|pair| Some((pair, maze.direction(pair[0], pair[1])?)))
    {
        let [from, to] = [pair[0], pair[1]].map(|tile| index(maze.point(tile)));
        looks[from].onward.get_or_insert(direction);
        looks[from].route = looks[from].route.with(direction);
        looks[to].route = looks[to].route.with(direction.opposite());
    }
    for (number, point) in ghost_places(board) {
        let ghost = &state.ghosts()[number];
        looks[index(point)].thing = Thing::Ghost {
            colour: ghost_colour(state, number),
            is_frightened: ghost.is_frightened(),
        };
    }
    looks[index(maze.point(state.pacman()))].thing = Thing::Pacman(state.heading());
    looks
}

/// Each ghost's number and place. Those in the nest sit side by side in its middle, as far as they fit.
fn ghost_places(board: Board) -> impl Iterator<Item = (usize, Point)> {
    let maze = board.maze;
    let is_nest = |&point: &Point| maze.cell(point) == Cell::Nest;
    let nest: Vec<Point> = maze.points().filter(is_nest).collect();
    let ghosts = board.state.ghosts();
    let first_seat = nest.len().saturating_sub(ghosts.len()) / 2;
    ghosts
        .iter()
        .enumerate()
        .filter_map(move |(number, ghost)| {
            let point = if ghost.is_out() {
                maze.point(ghost.tile())
            } else {
                *nest.get(first_seat + number)?
            };
            Some((number, point))
        })
}

fn ghost_colour(state: &State, number: usize) -> Colour {
    let fright = state.fright_ticks();
    let blinks = fright < BLINK_TICKS && fright % BLINK_PERIOD < BLINK_PERIOD / 2;
    match state.ghosts()[number].is_frightened() {
        true if blinks => WHITE,
        true => GHOSTS[Personality::ALL.len()],
        false => GHOSTS[Personality::of(number) as usize],
    }
}
