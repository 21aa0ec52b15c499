//! The table that compares sets of games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::label::Label;
use super::record::Record;
use super::statistics::{Interval, estimate, holm};
use crate::agent::Reason;
use crate::game::{Ending, World};

/// A row of the paper's Table I: 50 games each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct PaperRow {
    pub min: i64,
    pub max: i64,
    pub mean: f64,
    pub sd: f64,
}

/// Table I of Thompson et al., by our names for its players.
pub const PAPER_TABLE: [(&str, PaperRow); 4] = [
    (
        "random",
        PaperRow {
            min: 280,
            max: 6360,
            mean: 2107.8,
            sd: 1158.64,
        },
    ),
    (
        "greedy-random",
        PaperRow {
            min: 3660,
            max: 10670,
            mean: 5749.4,
            sd: 1344.98,
        },
    ),
    (
        "greedy-lookahead",
        PaperRow {
            min: 4550,
            max: 11940,
            mean: 7826.4,
            sd: 1309.05,
        },
    ),
    (
        "human",
        PaperRow {
            min: 1950,
            max: 13640,
            mean: 8120.0,
            sd: 2876.24,
        },
    ),
];

/// The score less the baseline's, over the seeds that both played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// How many seeds that is.
    pub pairs: usize,
    /// The mean difference.
    pub mean: f64,
    /// Its interval, which is not corrected.
    pub interval: Option<Interval>,
    /// From a paired t-test, with Holm's correction for the number of comparisons.
    pub p_value: Option<f64>,
}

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
    /// The paper's figures, if the player and the settings are the paper's.
    pub paper: Option<PaperRow>,
}

/// Sums up each set of games, and compares the others with the one at `baseline`.
pub fn summarise(sets: &[(Label, Vec<Record>)], baseline: usize) -> Vec<Summary> {
    let paper_world = World::paper();
    let mut summaries: Vec<Summary> = sets
        .iter()
        .map(|(label, records)| summary(label, records, &paper_world))
        .collect();
    for (index, summary) in summaries
        .iter_mut()
        .enumerate()
        .filter(|&(index, _)| index != baseline)
    {
        summary.difference = sets
            .get(baseline)
            .and_then(|(_, theirs)| difference(&sets[index].1, theirs));
    }
    let mut p_values: Vec<&mut f64> = summaries
        .iter_mut()
        .filter_map(|summary| summary.difference.as_mut()?.p_value.as_mut())
        .collect();
    let corrected = holm(&p_values.iter().map(|p_value| **p_value).collect::<Vec<_>>());
    p_values
        .iter_mut()
        .zip(corrected)
        .for_each(|(p_value, corrected)| **p_value = corrected);
    summaries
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
    let scores = estimate(
        &records
            .iter()
            .map(|record| record.score as f64)
            .collect::<Vec<_>>(),
    );
    let replans = |reason| move |record: &Record| f64::from(record.replans(reason));
    let ticks = total(&|record| record.ticks as f64);
    let is_papers = |&&(agent, _): &&(&str, PaperRow)| {
        label.settings == Label::of_player(paper_world, agent, &label.avoid).settings
    };
    Summary {
        label: label.clone(),
        games: records.len(),
        failed_games: failed.len(),
        min: records.iter().map(|record| record.score).min().unwrap_or(0),
        max: records.iter().map(|record| record.score).max().unwrap_or(0),
        mean: scores.mean,
        sd: scores.sd,
        interval: scores.interval,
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
        paper: PAPER_TABLE
            .iter()
            .find(is_papers)
            .filter(|(agent, _)| label.avoid == "paper" || *agent == "human")
            .map(|&(_, row)| row),
    }
}

/// People can play one seed more than once, and it still makes one pair.
fn mean_by_seed(records: &[Record]) -> BTreeMap<u64, f64> {
    let mut scores: Vec<(u64, i64)> = records
        .iter()
        .filter(|record| record.failure.is_none())
        .map(|record| (record.seed, record.score))
        .collect();
    scores.sort_unstable();
    let mean = |games: &[(u64, i64)]| {
        games.iter().map(|game| game.1 as f64).sum::<f64>() / games.len() as f64
    };
    scores
        .chunk_by(|one, other| one.0 == other.0)
        .map(|games| (games[0].0, mean(games)))
        .collect()
}

fn difference(ours: &[Record], theirs: &[Record]) -> Option<Difference> {
    let theirs = mean_by_seed(theirs);
    let differences: Vec<f64> = mean_by_seed(ours)
        .into_iter()
        .filter_map(|(seed, score)| Some(score - theirs.get(&seed)?))
        .collect();
    let estimate = estimate(&differences);
    (!differences.is_empty()).then_some(Difference {
        pairs: differences.len(),
        mean: estimate.mean,
        interval: estimate.interval,
        p_value: estimate.p_value,
    })
}
