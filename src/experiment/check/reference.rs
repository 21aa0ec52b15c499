//! Compares a model with a reference, walk by walk.

use super::boards::{TestBoard, own_mazes, small_boards};
use super::graph::Graph;
use super::inclusion::{OutOfWork, Shortfall, shortest_shortfall};
use super::verdict::{Disagreement, Finding, TOO_SLOW, Verdict};
use super::wording::Model;
use crate::check::is_error;
use crate::diagnostic::{Diagnostic, Kind};
use crate::encoding::{Encoding, Export};
use crate::game::World;
use crate::maze::Point;
use crate::pddl::Plan;

/// The most steps that a model may try on one small board: about a second.
const MOST_STEPS: usize = 300_000;
/// The same for one of the user's mazes, where it is no fault to run out.
const MAZE_STEPS: usize = 5_000;
/// A model first gets this many times the reference's steps, and `SPARE_STEPS` more. One whose states
/// multiply is mostly wrong within that.
const FIRST_TRY_FACTOR: usize = 4;
const SPARE_STEPS: usize = 1_000;
/// The work of a comparison, for each step that the model was allowed.
const WORK_FOR_A_STEP: usize = 100;
/// Most differences show within this many moves, so those walks are tried first.
const SHORT_WALK: usize = 8;

/// A model that is taken to be right, with all that it does on small boards. Make it once for a class.
pub struct Reference {
    world: World,
    trials: Vec<Trial>,
}

/// The reference on one board.
struct Trial {
    board: TestBoard,
    export: Export,
    graph: Graph,
    /// Whether it is a maze of the user's, on which walks are followed only as far as is cheap.
    is_own_maze: bool,
}

enum Comparison {
    Same,
    /// No difference within the limit.
    Unfinished,
    OutOfTime,
    Differs(Disagreement, Box<Finding>),
}

impl Reference {
    /// Follows every walk of the `encoding` on the fixed small boards and on `samples` random ones, under the
    /// rules of `world`. Fails if it is itself faulty, or has too many states.
    pub fn new(
        encoding: &Encoding,
        world: &World,
        samples: usize,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let warnings = Verdict::of_files(encoding, world).warnings;
        if let Some(error) = warnings.into_iter().find(is_error) {
            return Err(error);
        }
        let small = small_boards(world, samples, seed).into_iter();
        let own = own_mazes(world).into_iter();
        let boards = (small.map(|board| (board, false))).chain(own.map(|board| (board, true)));
        let trials: Vec<Trial> = boards
            .map(|(board, is_own_maze)| Trial::new(encoding, board, is_own_maze))
            .collect::<Result<_, _>>()?;
        let mut nodes = trials.iter().flat_map(|trial| &trial.graph.nodes);
        if !nodes.any(|node| node.is_goal) {
            let name = encoding.name();
            let cause = format!("the reference {name} reaches its goal on no board");
            return Err(Diagnostic::invalid(cause).in_file(name));
        }
        if !trials.iter().any(|trial| trial.graph.has_moves()) {
            let name = encoding.name();
            let cause = format!("no step of the reference {name} puts Pac-Man on a tile");
            return Err(Diagnostic::invalid(cause).in_file(name));
        }
        Ok(Self {
            world: world.clone(),
            trials,
        })
    }

    /// Whether a model allows the same walks as the reference, and reaches its goal on the same ones at the
    /// same costs.
    pub fn check(&self, encoding: &Encoding) -> Verdict {
        let mut verdict = Verdict::of_files(encoding, &self.world);
        for trial in &self.trials {
            verdict.boards += 1;
            let export = match encoding.export(trial.board.board()) {
                Ok(export) => export,
                Err(error) => {
                    verdict.note(Disagreement::BadProblem, trial.finding(&error));
                    // Each further board would take as long.
                    if error.kind() == Kind::Limit {
                        break;
                    }
                    continue;
                }
            };
            if export.job.task.is_temporal() {
                verdict.undecided += 1;
                verdict.doubt = Some(NO_TIME.into());
                continue;
            }
            // Once it cannot pass, a long search would change nothing.
            let may_pass = verdict.findings.is_empty() && verdict.undecided == 0;
            match trial.compare(&export, may_pass) {
                Comparison::Differs(kind, finding) => verdict.note(kind, *finding),
                Comparison::Unfinished if !trial.is_own_maze => {
                    verdict.undecided += 1;
                    verdict.doubt = Some(format!("{TOO_MANY_STATES}; {SHORTER_TIMER}"));
                }
                Comparison::OutOfTime => {
                    verdict.undecided += 1;
                    verdict.doubt = Some(TOO_SLOW.into());
                    break;
                }
                Comparison::Unfinished | Comparison::Same => {}
            }
        }
        let fright = self.world.rules().fright_ticks;
        verdict.checked = vec![format!(
            "the walks that it allows, which of them reach the goal and at what cost, on small boards \
             with walls, pills, ghosts and capsules, for a capsule time of {fright}"
        )];
        verdict.unchecked = vec!["boards on which a capsule's time is already running".into()];
        verdict
    }
}

const TOO_MANY_STATES: &str = "it has too many states to follow every walk on a small board";
const SHORTER_TIMER: &str = "try rules with a smaller `fright_ticks`";
const NO_TIME: &str = "durative actions and timed literals cannot be compared walk by walk";

impl Trial {
    fn new(encoding: &Encoding, board: TestBoard, is_own_maze: bool) -> Result<Self, Diagnostic> {
        let name = encoding.name();
        let refuse = |kind, cause: &dyn std::fmt::Display| {
            let message = format!("{name} cannot be the reference: {cause}");
            Diagnostic::new(kind, message).in_file(name)
        };
        let export = encoding.export(board.board())?;
        if export.job.task.is_temporal() {
            return Err(refuse(Kind::Unsupported, &NO_TIME));
        }
        if let Err(fault) = export.route(&Plan::default()) {
            return Err(refuse(Kind::Invalid, &fault));
        }
        let steps = if is_own_maze { MAZE_STEPS } else { MOST_STEPS };
        let graph = board.explore(&export, steps);
        let model = Model::new(&board, &export, &graph);
        if let Some(finding) = model.in_two_places() {
            return Err(refuse(Kind::Invalid, &finding.detail));
        }
        if !is_own_maze && !graph.covers(board.longest_walk()) {
            return Err(refuse(Kind::Limit, &TOO_MANY_STATES).with_hint(SHORTER_TIMER));
        }
        Ok(Self {
            board,
            export,
            graph,
            is_own_maze,
        })
    }

    fn finding(&self, detail: impl ToString) -> Finding {
        Finding::new(&self.board.world, &self.board.state, detail.to_string())
    }

    fn compare(&self, export: &Export, may_pass: bool) -> Comparison {
        if let Err(fault) = export.route(&Plan::default()) {
            return Comparison::Differs(Disagreement::BadProblem, self.finding(fault).into());
        }
        let first_try = FIRST_TRY_FACTOR * self.graph.edge_count() + SPARE_STEPS;
        let longest = self.board.longest_walk();
        if let settled @ (Comparison::Differs(..) | Comparison::OutOfTime) =
            self.compare_within(export, SHORT_WALK.min(longest), first_try)
        {
            return settled;
        }
        match self.compare_within(export, longest, first_try) {
            Comparison::Unfinished if may_pass && !self.is_own_maze => {
                self.compare_within(export, longest, first_try.max(MOST_STEPS))
            }
            comparison => comparison,
        }
    }

    fn compare_within(&self, export: &Export, longest: usize, steps: usize) -> Comparison {
        let graph = Graph::explore(export, self.board.start(), longest, steps);
        if graph.is_out_of_time {
            return Comparison::OutOfTime;
        }
        let model = Model::new(&self.board, export, &graph);
        let reference = Model::new(&self.board, &self.export, &self.graph);
        let Some(horizon) = graph.horizon.min(self.graph.horizon) else {
            return Comparison::Unfinished;
        };
        let search = |leader, follower| {
            shortest_shortfall(
                leader,
                follower,
                horizon.min(longest),
                steps * WORK_FOR_A_STEP,
            )
        };
        let does_more = search(&graph, &self.graph);
        let does_less = search(&self.graph, &graph);
        let is_finished = horizon >= longest && does_more.is_ok() && does_less.is_ok();
        let found = |result: Result<Option<(Shortfall, Vec<Point>)>, OutOfWork>| result.ok()?;
        // Of equally short walks, the earlier one here is nearer to the cause.
        let differences = [
            (model.in_two_places()).map(|finding| (Disagreement::TwoPlaces, finding)),
            found(does_more).map(|(shortfall, walk)| model.does_more(&reference, shortfall, &walk)),
            found(does_less).map(|(shortfall, walk)| model.does_less(&reference, shortfall, &walk)),
        ];
        let differences = differences.into_iter().flatten();
        match differences.min_by_key(|(_, finding)| finding.moves) {
            Some((kind, finding)) => Comparison::Differs(kind, finding.into()),
            None if is_finished => Comparison::Same,
            None => Comparison::Unfinished,
        }
    }
}
