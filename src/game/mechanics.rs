//! How a game scores, ends and moves: what tells one rule set from another.

use serde::Serialize;

/// The points for a pill in the paper's game.
pub const PILL_POINTS: u64 = 10;
/// The points for a power pill in the paper's game.
pub const POWER_PILL_POINTS: u64 = 50;
/// The points for the ghosts eaten on one power pill in the paper's game. Any more earn the last.
pub const GHOST_POINTS: [u64; 4] = [200, 400, 800, 1600];

/// A named game. [`Rules`](super::Rules) start from one, and may change its numbers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RuleSet {
    /// That of Thompson, McMillan, Levine and Andrew.
    #[default]
    Paper,
    /// That of the UC Berkeley Pac-Man projects.
    Berkeley,
}

/// What each event adds to the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    /// A pill.
    pub pill: u64,
    /// A power pill.
    pub power_pill: u64,
    /// The first four ghosts eaten on one power pill. Any more earn the last.
    pub ghosts: [u64; 4],
    /// Each tick, whether Pac-Man moves or not.
    pub tick: i64,
    /// Clearing a level.
    pub level: i64,
    /// Being caught.
    pub death: i64,
}

impl Points {
    /// The points for a ghost, when `earlier` ones were eaten on the same power pill.
    pub fn ghost(&self, earlier: usize) -> u64 {
        self.ghosts[earlier.min(self.ghosts.len() - 1)]
    }
}

/// The value that the tick runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mechanics {
    /// The scoring.
    pub points: Points,
    /// The levels of a game, unless it says otherwise.
    pub levels: u16,
    /// A level ends only when its power pills are eaten too.
    pub needs_power_pills: bool,
    /// The move that eats the last pill cannot cost a life.
    pub last_pill_is_safe: bool,
    /// Pac-Man meets every ghost that he steps on, even after one of them has caught him.
    pub every_contact_counts: bool,
    /// A power pill makes the ghosts turn round.
    pub power_pill_reverses: bool,
    /// A frightened ghost moves by half tiles, and recovers at the end of its own turn.
    pub half_steps: bool,
    /// Ghosts are numbered by digit (`G` is 1), column and row from the bottom, not in reading order.
    pub numbers_ghosts_by_column: bool,
}

impl RuleSet {
    /// How its games score, end and move.
    pub fn mechanics(self) -> &'static Mechanics {
        match self {
            Self::Paper => &PAPER,
            Self::Berkeley => &BERKELEY,
        }
    }

    pub(super) fn is_paper(&self) -> bool {
        *self == Self::Paper
    }
}

pub(super) const PAPER: Mechanics = Mechanics {
    points: Points {
        pill: PILL_POINTS,
        power_pill: POWER_PILL_POINTS,
        ghosts: GHOST_POINTS,
        tick: 0,
        level: 0,
        death: 0,
    },
    levels: 16,
    needs_power_pills: true,
    last_pill_is_safe: false,
    every_contact_counts: false,
    power_pill_reverses: true,
    half_steps: false,
    numbers_ghosts_by_column: false,
};

const BERKELEY: Mechanics = Mechanics {
    points: Points {
        pill: 10,
        power_pill: 0,
        ghosts: [200; 4],
        tick: -1,
        level: 500,
        death: -500,
    },
    levels: 1,
    needs_power_pills: false,
    last_pill_is_safe: true,
    every_contact_counts: true,
    power_pill_reverses: false,
    half_steps: true,
    numbers_ghosts_by_column: true,
};
