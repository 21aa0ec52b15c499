//! The constants that the paper leaves open.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnostic::Diagnostic;
use crate::files::Source;

/// How "within three tiles" is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThreatShape {
    /// In moves along the corridors.
    Path,
    /// In columns and rows, through walls.
    Box,
}

/// Each value is our choice; the defaults are calibrated to the paper's Table I.
/// Speeds are percentages of Pac-Man's one tile a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Pac-Man's lives.
    #[serde(deserialize_with = "within::<_, 1, 99>")]
    pub lives: u16,
    /// The speed of a ghost.
    #[serde(deserialize_with = "within::<_, 0, 400>")]
    pub ghost_speed: u16,
    /// The speed of a frightened ghost.
    #[serde(deserialize_with = "within::<_, 0, 400>")]
    pub frightened_speed: u16,
    /// Blinky's speed late in a level.
    #[serde(deserialize_with = "within::<_, 0, 400>")]
    pub blinky_fast_speed: u16,
    /// The percentage of a level's pills after which Blinky speeds up.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub blinky_fast_after: u16,
    /// The probability that a ghost moves at random at a junction.
    #[serde(deserialize_with = "probability")]
    pub random_move: f64,
    /// How long a power pill lasts.
    #[serde(deserialize_with = "within::<_, 0, 10_000>")]
    pub fright_ticks: u16,
    /// How long an eaten ghost is out of play, its way back to the nest included.
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub nest_ticks: u16,
    /// The time between ghosts leaving the nest at the start of a level or a life.
    #[serde(deserialize_with = "within::<_, 0, 1_000>")]
    pub release_ticks: u16,
    /// The Manhattan distance within which Inky copies Blinky.
    #[serde(deserialize_with = "within::<_, 0, 1_024>")]
    pub inky_near: u16,
    /// How the paper's agents measure that a ghost is close.
    pub threat_shape: ThreatShape,
    /// A level may last this many ticks for each floor tile of its maze.
    #[serde(deserialize_with = "within::<_, 1, 1_000>")]
    pub level_ticks_per_tile: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            lives: 3,
            ghost_speed: 103,
            frightened_speed: 40,
            blinky_fast_speed: 106,
            blinky_fast_after: 90,
            random_move: 0.05,
            fright_ticks: 120,
            nest_ticks: 30,
            release_ticks: 20,
            inky_near: 3,
            threat_shape: ThreatShape::Path,
            level_ticks_per_tile: 30,
        }
    }
}

impl Rules {
    /// Reads TOML. A key that is left out keeps its default.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        source.toml()
    }
}

fn within<'de, D: Deserializer<'de>, const LOW: u16, const HIGH: u16>(
    deserializer: D,
) -> Result<u16, D::Error> {
    in_range(i64::deserialize(deserializer)?, LOW.into()..=HIGH.into()).map(|value| value as u16)
}

fn probability<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    in_range(f64::deserialize(deserializer)?, 0.0..=1.0)
}

fn in_range<T: PartialOrd + Display, E: Error>(value: T, range: RangeInclusive<T>) -> Result<T, E> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(E::custom(format!(
        "{value} is out of range: give a value from {} to {}",
        range.start(),
        range.end()
    )))
}
