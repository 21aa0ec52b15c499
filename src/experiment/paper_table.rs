//! The scores that Thompson et al. published.

use serde::Serialize;

use super::label::Label;
use crate::game::World;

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

/// The paper's figures for a player, if its settings are the paper's.
pub(super) fn paper_row(label: &Label, paper_world: &World) -> Option<PaperRow> {
    let (agent, row) = PAPER_TABLE
        .iter()
        .find(|(agent, _)| *agent == label.agent)?;
    let has_papers_layer = label.avoid == "paper" || *agent == "human";
    let papers_label = Label::of_player(paper_world, agent, &label.avoid);
    (has_papers_layer && label.settings == papers_label.settings).then_some(*row)
}
