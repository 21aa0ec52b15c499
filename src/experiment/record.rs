//! The row that one game leaves. The field names are the columns of result files.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::statistics::quantile;
use crate::agent::{PlanningLog, Reason};
use crate::game::{Ending, State};
use crate::maze::Point;

/// Where a life was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    /// The index of the maze in the world.
    pub maze: usize,
    /// The tile.
    pub at: Point,
}

/// How one game went. Only the `plan_ms` fields depend on the machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The game's seed.
    pub seed: u64,
    /// All points.
    pub score: i64,
    /// Levels cleared.
    pub levels_cleared: u16,
    /// Lives lost.
    pub lives_lost: u16,
    /// The length of the game.
    pub ticks: u64,
    /// Why it ended; `None` if it was broken off.
    pub ending: Option<Ending>,
    /// Points from pills and power pills.
    pub pill_points: u64,
    /// Points from ghosts.
    pub ghost_points: u64,
    /// The ticks of the levels that were cleared.
    pub cleared_ticks: u64,
    /// Where each life was lost.
    #[serde(serialize_with = "write_deaths", deserialize_with = "read_deaths")]
    pub deaths: Vec<Death>,
    /// Problems given to the planner.
    pub planner_calls: u32,
    /// Replans that gave no route, so that A* look-ahead carried on.
    pub planner_failures: u32,
    /// Problems that had been solved before.
    pub plans_reused: u32,
    /// Returns to a route without a new plan.
    pub rejoins: u32,
    /// Ticks in which Pac-Man did what a plan said.
    pub plan_moves: u64,
    /// Those of them in which the plan said to wait.
    pub plan_waits: u64,
    /// Replans for [`Reason::NewLevel`].
    pub replans_new_level: u32,
    /// Replans for [`Reason::Death`].
    pub replans_death: u32,
    /// Replans for [`Reason::Escape`].
    pub replans_escape: u32,
    /// Replans for [`Reason::Hunt`].
    pub replans_hunt: u32,
    /// Replans for [`Reason::Lure`].
    pub replans_lure: u32,
    /// Replans for [`Reason::Finished`].
    pub replans_finished: u32,
    /// Replans for [`Reason::Surprise`].
    pub replans_surprise: u32,
    /// The time of all replans.
    pub plan_ms_total: f64,
    /// The median time of a replan; 0 if there was none.
    pub plan_ms_median: f64,
    /// The 99th percentile of that time.
    pub plan_ms_p99: f64,
    /// Why the agent could not play on, if it failed. Such a game is in no mean.
    #[serde(default)]
    pub failure: Option<String>,
}

impl Record {
    pub(super) fn new(
        seed: u64,
        state: &State,
        deaths: &[Death],
        cleared_ticks: u64,
        log: Option<&PlanningLog>,
    ) -> Self {
        let no_planning = PlanningLog::default();
        let log = log.unwrap_or(&no_planning);
        let replans = |reason| log.replans.get(&reason).copied().unwrap_or(0);
        let times: Vec<f64> = log
            .times
            .iter()
            .map(|time| time.as_secs_f64() * 1e3)
            .collect();
        // An empty sum is -0.0, and adding 0 takes the sign away.
        let to_microseconds = |milliseconds: f64| (milliseconds * 1e3).round() / 1e3 + 0.0;
        Self {
            seed,
            score: state.score(),
            levels_cleared: state.levels_cleared(),
            lives_lost: deaths.len() as u16,
            ticks: state.ticks(),
            ending: state.ending(),
            pill_points: state.pill_points(),
            ghost_points: state.ghost_points(),
            cleared_ticks,
            deaths: deaths.to_vec(),
            planner_calls: log.calls,
            planner_failures: log.failures,
            plans_reused: log.reuses,
            rejoins: log.rejoins,
            plan_moves: log.plan_moves,
            plan_waits: log.plan_waits,
            replans_new_level: replans(Reason::NewLevel),
            replans_death: replans(Reason::Death),
            replans_escape: replans(Reason::Escape),
            replans_hunt: replans(Reason::Hunt),
            replans_lure: replans(Reason::Lure),
            replans_finished: replans(Reason::Finished),
            replans_surprise: replans(Reason::Surprise),
            plan_ms_total: to_microseconds(times.iter().sum()),
            plan_ms_median: to_microseconds(quantile(&times, 0.5)),
            plan_ms_p99: to_microseconds(quantile(&times, 0.99)),
            failure: None,
        }
    }

    /// How often a new plan was needed for `reason`.
    pub fn replans(&self, reason: Reason) -> u32 {
        match reason {
            Reason::NewLevel => self.replans_new_level,
            Reason::Death => self.replans_death,
            Reason::Escape => self.replans_escape,
            Reason::Hunt => self.replans_hunt,
            Reason::Lure => self.replans_lure,
            Reason::Finished => self.replans_finished,
            Reason::Surprise => self.replans_surprise,
        }
    }
}

/// Written like `m0x3y4`, which no spreadsheet takes for a date or a time.
impl fmt::Display for Death {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "m{}x{}y{}", self.maze, self.at.x, self.at.y)
    }
}

fn write_deaths<S: Serializer>(deaths: &[Death], serializer: S) -> Result<S::Ok, S::Error> {
    let places: Vec<String> = deaths.iter().map(Death::to_string).collect();
    serializer.serialize_str(&places.join(" "))
}

fn read_deaths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Death>, D::Error> {
    let read = |word: &str| {
        let (maze, place) = word.strip_prefix('m')?.split_once('x')?;
        let (x, y) = place.split_once('y')?;
        Some(Death {
            maze: maze.parse().ok()?,
            at: Point {
                x: x.parse().ok()?,
                y: y.parse().ok()?,
            },
        })
    };
    let text = String::deserialize(deserializer)?;
    text.split_whitespace()
        .map(|word| {
            read(word).ok_or_else(|| D::Error::custom(format!("`{word}` is no place like m0x3y4")))
        })
        .collect()
}
