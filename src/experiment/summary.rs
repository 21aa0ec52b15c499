//! The table that compares sets of games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::difference::{Difference, differences};
use super::label::Label;
use super::paper_table::{PaperRow, paper_row};
use super::record::Record;
use super::statistics::{ENOUGH_GAMES, Interval, estimate};
use crate::agent::Reason;
use crate::game::{Ending, World};

/// The games of one entrant. Fields are means over games unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// Who played, and under what settings.
    #[serde(flatten)]
    pub label: Label,
    /// How many games count.
    pub games: usize,
    /// The games in which the agent failed. They are in no other figure.
    pub failed_games: usize,
    /// The lowest score.
    pub min: i64,
    /// The highest score.
    pub max: i64,
    /// The mean score.
    pub mean: f64,
    /// The sample standard deviation of the score.
    pub sd: Option<f64>,
    /// The interval of the mean score.
    pub interval: Option<Interval>,
    /// Whether there are fewer than [`ENOUGH_GAMES`].
    pub too_few_games: bool,
    /// The ticks of all games together.
    pub ticks: u64,
    /// Levels cleared.
    pub levels_cleared: f64,
    /// The ticks of a level that was cleared.
    pub moves_per_cleared_level: Option<f64>,
    /// Lives lost.
    pub deaths: f64,
    /// Points from pills and power pills.
    pub pill_points: f64,
    /// Points from ghosts.
    pub ghost_points: f64,
    /// How many games ended by a level's tick limit.
    pub tick_limit_games: usize,
    /// Replans, by reason.
    pub replans: BTreeMap<Reason, f64>,
    /// The mean time of a replan.
    pub plan_ms_mean: Option<f64>,
    /// The failed replans of all games together.
    pub planner_failures: u64,
    /// The share of all ticks in which Pac-Man did what a plan said.
    pub plan_share: f64,
    /// Against the baseline, unless this is it.
    pub difference: Option<Difference>,
    /// Against the same strategy under the first layer, unless this is it or a baseline was named.
    pub layer_difference: Option<Difference>,
    /// The paper's figures, if the player and the settings are the paper's.
    pub paper: Option<PaperRow>,
}

/// Sums up each set of games, and compares them.
///
/// Given the index of a `baseline`, every other set is compared with that one. Given `None`, each is
/// compared with A* look-ahead under its own layer, and with itself under the first layer.
pub fn summarise(
    sets: &[(Label, Vec<Record>)],
    baseline: impl Into<Option<usize>>,
) -> Vec<Summary> {
    let paper_world = World::paper();
    sets.iter()
        .zip(differences(sets, baseline.into()))
        .map(|((label, records), differences)| Summary {
            difference: differences.from_baseline,
            layer_difference: differences.from_first_layer,
            ..summary(label, records, &paper_world)
        })
        .collect()
}

fn summary(label: &Label, records: &[Record], paper_world: &World) -> Summary {
    let (records, failed): (Vec<&Record>, Vec<&Record>) =
        records.iter().partition(|record| record.failure.is_none());
    let total = |field: &dyn Fn(&Record) -> f64| {
        records
            .iter()
            .copied()
            .map(field)
            .fold(0.0, |total, value| total + value)
    };
    let mean = |field: &dyn Fn(&Record) -> f64| total(field) / records.len().max(1) as f64;
    let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
    let scores: Vec<f64> = records.iter().map(|record| record.score as f64).collect();
    let scores = estimate(&scores, [label.worst_score()]);
    let replans = |reason| move |record: &Record| f64::from(record.replans(reason));
    let ticks = total(&|record| record.ticks as f64);
    Summary {
        label: label.clone(),
        games: records.len(),
        failed_games: failed.len(),
        min: records.iter().map(|record| record.score).min().unwrap_or(0),
        max: records.iter().map(|record| record.score).max().unwrap_or(0),
        mean: scores.mean,
        sd: scores.sd,
        interval: scores.interval,
        too_few_games: records.len() < ENOUGH_GAMES,
        ticks: ticks as u64,
        levels_cleared: mean(&|record| record.levels_cleared.into()),
        moves_per_cleared_level: ratio(
            total(&|record| record.cleared_ticks as f64),
            total(&|record| record.levels_cleared.into()),
        ),
        deaths: mean(&|record| record.lives_lost.into()),
        pill_points: mean(&|record| record.pill_points as f64),
        ghost_points: mean(&|record| record.ghost_points as f64),
        tick_limit_games: records
            .iter()
            .filter(|record| record.ending == Some(Ending::TickLimit))
            .count(),
        replans: Reason::ALL
            .into_iter()
            .map(|reason| (reason, mean(&replans(reason))))
            .collect(),
        plan_ms_mean: ratio(
            total(&|record| record.plan_ms_total),
            Reason::ALL
                .into_iter()
                .map(|reason| total(&replans(reason)))
                .sum(),
        ),
        planner_failures: total(&|record| record.planner_failures.into()) as u64,
        plan_share: ratio(total(&|record| record.plan_moves as f64), ticks).unwrap_or(0.0),
        difference: None,
        layer_difference: None,
        paper: paper_row(label, paper_world),
    }
}
