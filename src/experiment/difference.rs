//! Paired differences between entrants. By default each changes one thing: the route or the layer.

use std::collections::BTreeMap;

use serde::Serialize;

use super::label::Label;
use super::record::Record;
use super::statistics::{Interval, estimate, holm};
use crate::agent::Routing;
use crate::diagnostic::Diagnostic;

/// What sets two entrants apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// The route strategy alone.
    Route,
    /// The avoidance layer alone.
    Layer,
    /// More than one thing, or a varied value.
    Mixed,
}

/// The score less another entrant's, over the seeds that both played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The other entrant's name.
    pub against: String,
    /// What sets the two apart.
    pub due_to: Cause,
    /// How many seeds both played.
    pub pairs: usize,
    /// The mean difference.
    pub mean: f64,
    /// Its interval, which is not corrected.
    pub interval: Option<Interval>,
    /// By the method of the interval, with Holm's correction for the number of comparisons.
    pub p_value: Option<f64>,
}

/// The differences of one entrant.
#[derive(Default)]
pub(super) struct Differences {
    pub from_baseline: Option<Difference>,
    pub from_first_layer: Option<Difference>,
}

type Set = (Label, Vec<Record>);

/// With a `baseline`, every entrant is set against that one. Otherwise each is set against A* look-ahead
/// under its own layer, and against itself under the first layer.
pub(super) fn differences(sets: &[Set], baseline: Option<usize>) -> Vec<Differences> {
    let of_set = |index: usize| {
        if sets[index].1.is_empty() {
            return Differences::default();
        }
        let against = |other: Option<usize>| {
            let other = other.filter(|&other| other != index)?;
            difference(&sets[index], sets.get(other)?)
        };
        Differences {
            from_baseline: against(baseline.or_else(|| own_baseline(sets, index))),
            from_first_layer: against(first_layer(sets, index).filter(|_| baseline.is_none())),
        }
    };
    let mut all: Vec<Differences> = (0..sets.len()).map(of_set).collect();
    let p_values: Vec<&mut f64> = all
        .iter_mut()
        .flat_map(|both| [&mut both.from_baseline, &mut both.from_first_layer])
        .filter_map(|difference| difference.as_mut()?.p_value.as_mut())
        .collect();
    let raw: Vec<f64> = p_values.iter().map(|p_value| **p_value).collect();
    for (p_value, corrected) in p_values.into_iter().zip(holm(&raw)) {
        *p_value = corrected;
    }
    all
}

/// A* look-ahead among some entrants, or else the first of them.
pub fn usual_baseline<'a>(labels: impl Iterator<Item = (usize, &'a Label)>) -> Option<usize> {
    let lookahead = Routing::GreedyLookahead.name();
    let (index, _) = labels.min_by_key(|(_, label)| label.agent != lookahead)?;
    Some(index)
}

/// The index of the entrant that is asked for as the baseline, by its `name`.
pub fn named_baseline<'a>(
    labels: impl Iterator<Item = &'a Label>,
    name: &str,
) -> Result<usize, Diagnostic> {
    let names: Vec<&str> = labels.map(|label| label.name.as_str()).collect();
    let index = names.iter().position(|&known| known == name);
    index.ok_or_else(|| Diagnostic::unknown("baseline", name, names))
}

/// The other entrants that differ from the one at `index` in one way.
fn peers(sets: &[Set], index: usize, cause: Cause) -> impl Iterator<Item = (usize, &Label)> {
    let labels = sets.iter().map(|(label, _)| label).enumerate();
    labels.filter(move |&(other, label)| {
        other == index || cause_between(&sets[index].0, label) == cause
    })
}

fn own_baseline(sets: &[Set], index: usize) -> Option<usize> {
    let is_alone = |cause| peers(sets, index, cause).nth(1).is_none();
    // A person, say, shares a layer or a route with nobody.
    if is_alone(Cause::Route) && is_alone(Cause::Layer) {
        let labels = sets.iter().map(|(label, _)| label).enumerate();
        return usual_baseline(labels.filter(|(_, label)| label.varied == sets[index].0.varied));
    }
    usual_baseline(peers(sets, index, Cause::Route))
}

fn first_layer(sets: &[Set], index: usize) -> Option<usize> {
    peers(sets, index, Cause::Layer)
        .next()
        .map(|(first, _)| first)
}

fn cause_between(one: &Label, other: &Label) -> Cause {
    let same_route = one.agent == other.agent && one.domain == other.domain;
    match (one.varied == other.varied, one.avoid == other.avoid) {
        (true, true) => Cause::Route,
        (true, false) if same_route => Cause::Layer,
        _ => Cause::Mixed,
    }
}

/// People can play one seed more than once, and it still makes one pair.
fn mean_by_seed(records: &[Record]) -> BTreeMap<u64, f64> {
    let counted = records.iter().filter(|record| record.failure.is_none());
    let mut scores: Vec<(u64, i64)> = counted.map(|record| (record.seed, record.score)).collect();
    scores.sort_unstable();
    let mean = |games: &[(u64, i64)]| {
        games.iter().map(|game| game.1 as f64).sum::<f64>() / games.len() as f64
    };
    scores
        .chunk_by(|one, other| one.0 == other.0)
        .map(|games| (games[0].0, mean(games)))
        .collect()
}

fn difference((our_label, ours): &Set, (their_label, theirs): &Set) -> Option<Difference> {
    let theirs = mean_by_seed(theirs);
    let pairs: Vec<(f64, f64)> = mean_by_seed(ours)
        .into_iter()
        .filter_map(|(seed, score)| Some((score, *theirs.get(&seed)?)))
        .collect();
    if pairs.is_empty() {
        return None;
    }
    let our_mean = pairs.iter().map(|pair| pair.0).sum::<f64>() / pairs.len() as f64;
    let their_mean = pairs.iter().map(|pair| pair.1).sum::<f64>() / pairs.len() as f64;
    // The pairs that the sample may lack: one of the two loses at once, while the other plays as usual.
    let extremes = [
        our_label.worst_score() - their_mean,
        our_mean - their_label.worst_score(),
    ];
    let gaps: Vec<f64> = pairs.iter().map(|(ours, theirs)| ours - theirs).collect();
    let estimate = estimate(&gaps, extremes);
    Some(Difference {
        against: their_label.name.clone(),
        due_to: cause_between(our_label, their_label),
        pairs: pairs.len(),
        mean: estimate.mean,
        interval: estimate.interval,
        p_value: estimate.p_value,
    })
}
