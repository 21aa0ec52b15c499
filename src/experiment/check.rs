//! Tries an encoding's plans in the real game, and finds the smallest boards on which the two disagree.

use std::collections::BTreeMap;

use super::routes::shortest_route;
use super::samples::sample_states;
use crate::agent::solve_attempts;
use crate::diagnostic::Kind;
use crate::dice::Dice;
use crate::encoding::{Encoding, Export, RouteFault};
use crate::game::{Board, State, World};
use crate::maze::{Exits, Tile};
use crate::pddl::Plan;
use crate::planner::{Found, Outcome, Planner};

/// Each sampled board is also tried with this few pills, for which a cheapest plan can be found.
const FEW_PILLS: [usize; 2] = [1, 3];

/// A way in which a model and the game disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disagreement {
    /// The template fails, or writes a problem that cannot be read or has no position fact.
    BadProblem,
    /// The model has no plan, where the game has a route.
    Unsolvable,
    /// A plan makes a move that the maze does not have.
    ThroughWall,
    /// A plan takes a pill to be eaten that Pac-Man never reached.
    PillNotReached,
    /// The model's cheapest plan has more moves than the shortest route.
    NotShortest,
}

impl Disagreement {
    /// All of them.
    pub const ALL: [Self; 5] = [
        Self::BadProblem,
        Self::Unsolvable,
        Self::ThroughWall,
        Self::PillNotReached,
        Self::NotShortest,
    ];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        [
            "bad-problem",
            "unsolvable",
            "through-wall",
            "pill-not-reached",
            "not-shortest",
        ][self as usize]
    }
}

/// One kind of disagreement.
#[derive(Clone, Debug)]
pub struct Finding {
    /// On how many of the boards it was seen.
    pub boards: usize,
    /// The board with the fewest pills that was found to show it.
    pub state: State,
    /// What goes wrong on that board.
    pub detail: String,
}

/// How an encoding did.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// How many boards were tried.
    pub boards: usize,
    /// On how many of them the planner gave neither a plan nor a proof that there is none.
    pub undecided: usize,
    /// The disagreements.
    pub findings: BTreeMap<Disagreement, Finding>,
}

enum Trial {
    Agrees,
    Undecided,
    Disagrees(Disagreement, String),
    /// The template ran into a limit. Each further board would take as long, so the check ends.
    PassesLimit(String),
}

struct Checker<'a> {
    encoding: &'a Encoding,
    world: &'a World,
    /// One for any plan and one for a cheapest plan.
    planners: [&'a dyn Planner; 2],
}

/// Tries the first board of `world` and `samples` boards from play, each also without ghosts and with few pills.
/// `planners` are one for any plan and one for a cheapest plan.
pub fn check_domain(
    encoding: &Encoding,
    planners: [&dyn Planner; 2],
    world: &World,
    samples: usize,
    seed: u64,
) -> Verdict {
    let checker = Checker {
        encoding,
        world,
        planners,
    };
    let mut dice = Dice::new(seed);
    let mut verdict = Verdict::default();
    let samples = sample_states(world, seed).take(samples);
    for sample in [State::new(world)].into_iter().chain(samples) {
        for state in forms(world.board(&sample), &mut dice) {
            verdict.boards += 1;
            match checker.trial(&state) {
                Trial::Agrees => {}
                Trial::Undecided => verdict.undecided += 1,
                Trial::Disagrees(kind, detail) => verdict.note(kind, state, detail),
                Trial::PassesLimit(detail) => {
                    verdict.note(Disagreement::BadProblem, state, detail);
                    return verdict;
                }
            }
        }
    }
    for (&kind, finding) in &mut verdict.findings {
        checker.shrink(kind, finding);
    }
    verdict
}

/// A board without ghosts and with few pills, then without ghosts, and then as it is.
fn forms(board: Board, dice: &mut Dice) -> Vec<State> {
    let calm = board.state.without_ghosts();
    let mut pills: Vec<Tile> = board.goal_pills().collect();
    dice.shuffle(&mut pills);
    let few = FEW_PILLS.map(|count| &pills[..count.min(pills.len())]);
    let mut forms = Vec::from(few.map(|kept| calm.with_pills(|pill| kept.contains(&pill))));
    // A route for the plain pills mostly passes the power pills too, which hides a model that forgets
    // them or, where they need not be eaten, one that asks for them.
    if let Some(power_pill) = board.power_pills().next() {
        let goal = pills.first().filter(|_| !board.is_goal_pill(power_pill));
        forms.push(calm.with_pills(|pill| pill == power_pill || Some(&pill) == goal));
    }
    forms.extend([calm, board.state.clone()]);
    forms
}

impl Verdict {
    /// Counts a disagreement, and keeps the board with the fewest pills.
    fn note(&mut self, kind: Disagreement, state: State, detail: String) {
        let finding = self.findings.entry(kind).or_insert_with(|| Finding {
            boards: 0,
            state: state.clone(),
            detail: detail.clone(),
        });
        finding.boards += 1;
        if state.pills_left() < finding.state.pills_left() {
            finding.state = state;
            finding.detail = detail;
        }
    }
}

impl Checker<'_> {
    fn trial(&self, state: &State) -> Trial {
        let board = self.world.board(state);
        let is_small =
            board.goal_pills_left() as usize <= FEW_PILLS[1] && !self.encoding.is_partial();
        let solve = |export: &Export| self.planners[usize::from(is_small)].solve(&export.job);
        let (export, outcome) = match solve_attempts(self.encoding, board, Exits::NONE, solve) {
            Ok(solved) => solved,
            Err(error) if error.kind() == Kind::Limit => {
                return Trial::PassesLimit(error.to_string());
            }
            Err(error) => return Trial::Disagrees(Disagreement::BadProblem, error.to_string()),
        };
        if let Err(fault) = export.route(&Plan::default()) {
            return Trial::Disagrees(Disagreement::BadProblem, fault.to_string());
        }
        match outcome {
            Outcome::Solved(found) => match self.replay(board, &export, &found) {
                Some((kind, detail)) => Trial::Disagrees(kind, detail),
                None => Trial::Agrees,
            },
            // A model may rightly find its way barred by a ghost.
            Outcome::Unsolvable if !state.ghosts().is_empty() => Trial::Agrees,
            Outcome::Unsolvable => Trial::Disagrees(
                Disagreement::Unsolvable,
                "the problem has no plan, though every pill can be reached".into(),
            ),
            _ => Trial::Undecided,
        }
    }

    fn replay(
        &self,
        board: Board,
        export: &Export,
        found: &Found,
    ) -> Option<(Disagreement, String)> {
        let route = match export.route(&found.plan) {
            Ok(route) => route,
            Err(fault @ RouteFault::Wall { .. }) => {
                return Some((Disagreement::ThroughWall, fault.to_string()));
            }
            Err(fault) => return Some((Disagreement::BadProblem, fault.to_string())),
        };
        let mut state = board.state.without_ghosts();
        let is_cleared = route.tiles.iter().any(|&tile| {
            state
                .advance(self.world, board.maze.direction(state.pacman(), tile), None)
                .level_cleared
        });
        let owes_all = !self.encoding.is_partial()
            || route.tiles.is_empty() && board.state.ghosts().is_empty();
        let left = self.world.board(&state).goal_pills().next();
        let owed = left.filter(|_| owes_all && !is_cleared);
        if let Some(pill) = route.false_claims.first().copied().or(owed) {
            let at = board.maze.point(pill);
            let detail = format!(
                "the plan is done with the pill at x = {}, y = {} before Pac-Man has been there",
                at.x, at.y
            );
            return Some((Disagreement::PillNotReached, detail));
        }
        let is_cheapest = found.lower_bound >= found.cost
            && board.state.ghosts().is_empty()
            && !self.encoding.is_partial();
        let optimum = is_cheapest.then(|| shortest_route(board).ok()?.optimum())??;
        let detail = || {
            format!(
                "the cheapest plan makes {} moves, where {optimum} are enough",
                route.tiles.len()
            )
        };
        (route.tiles.len() > optimum).then(|| (Disagreement::NotShortest, detail()))
    }

    /// Takes away ever smaller runs of pills for as long as the disagreement stays.
    fn shrink(&self, kind: Disagreement, finding: &mut Finding) {
        let mut run = finding.state.pills_left() as usize / 2;
        while run > 0 {
            let pills: Vec<Tile> = finding.state.pills().collect();
            for gone in pills.chunks(run) {
                let state = finding.state.with_pills(|pill| !gone.contains(&pill));
                if self.world.board(&state).goal_pills_left() > 0
                    && let Trial::Disagrees(found, detail) = self.trial(&state)
                    && found == kind
                {
                    finding.state = state;
                    finding.detail = detail;
                }
            }
            run /= 2;
        }
    }
}
