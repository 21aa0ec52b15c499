//! What a check of an encoding found.

use std::collections::BTreeMap;

use super::boards::TestBoard;
use crate::check::{self, is_error};
use crate::diagnostic::Diagnostic;
use crate::encoding::Encoding;
use crate::game::{State, World};

pub(super) const TOO_SLOW: &str = "its conditions take too long to test, even on a small board";

/// A way in which a model disagrees with the game or with a reference.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Disagreement {
    /// The template fails, or writes a problem that cannot be read or has no position fact.
    BadProblem,
    /// The model has no plan, where the game has a route.
    Unsolvable,
    /// The model makes a move that the maze does not have.
    ThroughWall,
    /// A plan takes a pill to be eaten that Pac-Man never reached.
    PillNotReached,
    /// Every plan has more moves than the shortest route.
    NotShortest,
    /// Two position facts are true at once.
    TwoPlaces,
    /// The model allows a walk that the reference does not.
    ExtraWalk,
    /// The reference allows a walk that the model does not.
    MissingWalk,
    /// A walk reaches the model's goal, and not the reference's.
    EarlyGoal,
    /// A walk reaches the reference's goal, and not the model's.
    MissedGoal,
    /// A walk reaches both goals, at different costs.
    WrongCost,
}

impl Disagreement {
    /// All of them.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The name in reports.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One kind of disagreement.
#[derive(Clone, Debug)]
pub struct Finding {
    /// On how many of the boards it was seen.
    pub boards: usize,
    /// The world of `state`. It may be that of a small board which the check made.
    pub world: World,
    /// The board that shows it with the shortest walk, or else with the fewest pills.
    pub state: State,
    /// What goes wrong on that board.
    pub detail: String,
    /// Lines that draw the board, and the walk if there is one.
    pub picture: Vec<String>,
    /// The moves of that walk.
    pub moves: Option<usize>,
}

impl Finding {
    pub(super) fn new(world: &World, state: &State, detail: String) -> Self {
        Self {
            boards: 1,
            world: world.clone(),
            state: state.clone(),
            detail,
            picture: world.board(state).draw(),
            moves: None,
        }
    }

    /// The lesser is the easier to read.
    fn size(&self) -> (usize, usize, u32) {
        let tiles = self.world.board(&self.state).maze.tile_count();
        let moves = self.moves.unwrap_or(usize::MAX);
        (moves, tiles, self.state.pills_left())
    }
}

/// The result of a check in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    /// Nothing is wrong in what was checked, and enough was.
    Passed,
    /// There is a disagreement, or an error in the files.
    Failed,
    /// Nothing was found wrong, but there is too little evidence to pass it.
    Undecided,
}

/// How an encoding did.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// How many boards were tried.
    pub boards: usize,
    /// On how many of them the search reached its limit with no answer.
    pub undecided: usize,
    /// The disagreements. A board counts under one at most.
    pub findings: BTreeMap<Disagreement, Finding>,
    /// What [`check::warnings`] says of the files. An [error](is_error) among them fails the model.
    pub warnings: Vec<Diagnostic>,
    /// Why the model cannot pass even if nothing was found wrong.
    pub doubt: Option<String>,
    /// What the check looked at, in words.
    pub checked: Vec<String>,
    /// What it did not, so that a pass says nothing about it.
    pub unchecked: Vec<String>,
}

impl Verdict {
    /// The result.
    pub fn grade(&self) -> Grade {
        if !self.findings.is_empty() || self.warnings.iter().any(is_error) {
            Grade::Failed
        } else if self.doubt.is_some() || self.boards == 0 {
            Grade::Undecided
        } else {
            Grade::Passed
        }
    }

    /// On how many boards there was a disagreement.
    pub fn failing_boards(&self) -> usize {
        self.findings.values().map(|finding| finding.boards).sum()
    }

    /// The findings, the one with the shortest walk first.
    pub fn clearest_first(&self) -> Vec<(Disagreement, &Finding)> {
        let findings = self.findings.iter();
        let mut findings: Vec<_> = findings.map(|(&kind, found)| (kind, found)).collect();
        findings.sort_by_key(|(_, finding)| finding.size());
        findings
    }

    /// A verdict on no board yet, with the warnings about the files. Only those count that hold
    /// on each of several boards, so that no action looks useless for want of a ghost.
    pub(super) fn of_files(encoding: &Encoding, world: &World) -> Self {
        let on_board = |board: TestBoard| {
            let job = encoding.export(board.board()).ok()?.job;
            Some(check::warnings(&job.task, &job.problem))
        };
        let common = |mut kept: Vec<Diagnostic>, others: Vec<Diagnostic>| {
            let is_shared =
                |one: &Diagnostic| others.iter().any(|it| it.message() == one.message());
            kept.retain(|found| is_error(found) || is_shared(found));
            kept
        };
        // If the template fails, the boards will show that.
        let boards = TestBoard::varied(world).into_iter();
        let warnings = (boards.map_while(on_board).reduce(common))
            .unwrap_or_else(|| check::domain_warnings(encoding.domain()));
        Self {
            warnings,
            ..Self::default()
        }
    }

    /// Counts the boards of a finding, and keeps the clearest one of its kind.
    pub(super) fn note(&mut self, kind: Disagreement, mut finding: Finding) {
        if let Some(known) = self.findings.get_mut(&kind) {
            known.boards += finding.boards;
            if known.size() <= finding.size() {
                return;
            }
            finding.boards = known.boards;
        }
        self.findings.insert(kind, finding);
    }
}
