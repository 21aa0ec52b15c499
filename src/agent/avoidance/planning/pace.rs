//! How the fastest ghost compares with Pac-Man. The faster it is, the wider a berth all ghosts get.

use crate::game::{Board, WHOLE_STEP};

/// A ghost that is faster than this gains a tile in under ten ticks.
const MUCH_FASTER: u16 = 110;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// No ghost can catch up with a Pac-Man who runs from it.
    NoFaster,
    Faster,
    MuchFaster,
}

impl Pace {
    pub fn of(board: Board) -> Self {
        let speeds = (0..board.state.ghosts().len()).map(|index| board.hunting_speed(index));
        match speeds.max().unwrap_or(0) {
            speed if speed > MUCH_FASTER => Self::MuchFaster,
            speed if speed > WHOLE_STEP => Self::Faster,
            _ => Self::NoFaster,
        }
    }

    /// The price of a tick with a ghost on Pac-Man's tile, in the units of risk.
    pub fn pressure(self) -> i32 {
        match self {
            Self::NoFaster => 48,
            Self::Faster => 512,
            Self::MuchFaster => 2048,
        }
    }

    /// The moves within which a ghost is to be shaken off. One that is no faster may follow him for ever.
    pub fn near(self) -> Option<u32> {
        match self {
            Self::NoFaster => None,
            Self::Faster => Some(10),
            Self::MuchFaster => Some(20),
        }
    }
}
