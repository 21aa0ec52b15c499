//! What an executor has asked of its planner, and why.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::agent::Interruption;

/// Why a new plan was needed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    /// A level began.
    NewLevel,
    /// Pac-Man lost a life.
    Death,
    /// He avoided a ghost.
    Escape,
    /// He chased a ghost.
    Hunt,
    /// He saved a power pill, or waited beside one.
    Lure,
    /// The last plan was for some of the pills only, and is played out.
    Finished,
    /// A ghost did not move as the plan had predicted.
    Surprise,
}

impl Reason {
    /// All of them.
    pub const ALL: [Self; 7] = [
        Self::NewLevel,
        Self::Death,
        Self::Escape,
        Self::Hunt,
        Self::Lure,
        Self::Finished,
        Self::Surprise,
    ];

    /// The name in results.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl From<Interruption> for Reason {
    fn from(cause: Interruption) -> Self {
        match cause {
            Interruption::Escape => Self::Escape,
            Interruption::Hunt => Self::Hunt,
            Interruption::Lure => Self::Lure,
            Interruption::Death => Self::Death,
            Interruption::NewLevel => Self::NewLevel,
        }
    }
}

/// The planning of one game.
#[derive(Clone, Debug, Default)]
pub struct PlanningLog {
    /// How often a new plan was needed, by reason.
    pub replans: BTreeMap<Reason, u32>,
    /// The time of each replan: export, reading, solving and validation.
    pub times: Vec<Duration>,
    /// The reason for the last replan.
    pub last_reason: Option<Reason>,
    /// Problems that the planner was given.
    pub calls: u32,
    /// Problems that had been solved before, and were not given to it again.
    pub reuses: u32,
    /// Times that Pac-Man went back to a route instead of planning.
    pub rejoins: u32,
    /// Replans that gave no route, so that A* look-ahead carried on.
    pub failures: u32,
    /// The cause of the first of those.
    pub first_failure: Option<String>,
    /// Whether a call was cut short from outside, as by Ctrl-C, so that the game does not count.
    pub interrupted: bool,
    /// Ticks in which Pac-Man did what a plan said.
    pub plan_moves: u64,
    /// Those of them in which the plan said to wait.
    pub plan_waits: u64,
}
