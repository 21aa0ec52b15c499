//! The next few ticks, tile by tile, with the ghosts predicted as if Pac-Man stood still.

use crate::game::{Board, State};
use crate::maze::Tile;
use crate::threat::{self, Danger};

/// The bound on the ghosts looks this many ticks past the horizon.
const BEYOND_HORIZON: u32 = 14;

/// A tile at a time by which Pac-Man could be there.
#[derive(Debug)]
pub(super) struct Moment {
    pub tile: Tile,
    pub time: u32,
    /// The last tick that he is sure to live through from there, whichever way the ghosts turn.
    pub sure_until: u32,
    /// The moves to the nearest predicted ghost; 0 if one catches him there.
    pub room: u32,
}

#[derive(Debug)]
pub(super) struct Forecast {
    /// The likeliest ghosts at each time from now to the horizon.
    states: Vec<State>,
    pub moments: Vec<Moment>,
}

impl Forecast {
    /// `distances` are the moves from Pac-Man, by tile.
    pub fn new(board: Board, horizon: u32, distances: &[u32]) -> Self {
        let next = |state: &State| {
            let mut state = state.clone();
            state.predict_ghosts(board.world);
            Some(state)
        };
        let states: Vec<State> = std::iter::successors(Some(board.state.clone()), next)
            .take(horizon as usize + 1)
            .collect();
        let mut danger = Danger::default();
        danger.survey(board, horizon + BEYOND_HORIZON);
        let mut moments = Vec::new();
        for tile in board.maze.tiles() {
            for time in distances[tile.index()].max(1)..=horizon {
                let room =
                    |time: u32| threat::clearance(board.world.board(&states[time as usize]), tile);
                let room = if room(time - 1) == 0 { 0 } else { room(time) };
                moments.push(Moment {
                    tile,
                    time,
                    sure_until: danger.lasts(board, tile, time),
                    room,
                });
            }
        }
        Self { states, moments }
    }

    /// The tile of a ghost at each time, or `None` while it is in the nest.
    pub fn path(&self, ghost: usize) -> impl Iterator<Item = Option<Tile>> {
        self.states.iter().map(move |state| {
            Some(state.ghosts()[ghost])
                .filter(|ghost| ghost.is_out())
                .map(|ghost| ghost.tile())
        })
    }

    /// The likeliest ghosts at a time within the horizon.
    pub fn state(&self, time: usize) -> Option<&State> {
        self.states.get(time)
    }
}
