//! Checks a model with no reference. Every walk on small boards must keep to the maze, and plans for boards from
//! real games must eat the pills when they are played.

use rustc_hash::FxHashSet;

use super::boards::{TestBoard, small_boards};
use super::graph::{Edge, Graph, START};
use super::verdict::{Disagreement, Finding, TOO_SLOW, Verdict};
use super::wording::{Model, place, two_places};
use crate::agent::solve_attempts;
use crate::diagnostic::Kind;
use crate::dice::Dice;
use crate::encoding::{Encoding, Export, Route, RouteFault};
use crate::experiment::{sample_states, shortest_route};
use crate::game::{Board, State, World};
use crate::maze::{Exits, Point, Tile};
use crate::pddl::{Plan, Simulation};
use crate::planner::{Found, Outcome, Planner};

/// Each sampled board is also tried with this few pills, for which a cheapest plan can be found.
const FEW_PILLS: [usize; 2] = [1, 3];
/// A model passes with at most one board in this many undecided.
const BOARDS_FOR_AN_UNDECIDED_ONE: usize = 10;
/// The steps that are tried on a small board, to see that its walks keep to the maze.
const SMALL_BOARD_STEPS: usize = 2_000;
/// The steps that are tried in the search for a plan with fewer moves than the cheapest.
const SHORTER_PLAN_STEPS: usize = 50_000;

enum Trial {
    /// A plan was played, and did what it should.
    Played,
    /// There is no plan, which a ghost may rightly be the cause of.
    Barred,
    Undecided,
    Disagrees(Disagreement, Box<Finding>),
    /// The template ran into a limit. Each further board would take as long, so the check ends.
    PassesLimit(Box<Finding>),
    /// The same for the domain.
    OutOfTime,
}

struct Checker<'a> {
    encoding: &'a Encoding,
    /// One for any plan and one for a cheapest plan.
    planners: [&'a dyn Planner; 2],
}

/// How the boards with a ghost in the maze went.
#[derive(Default)]
struct GhostEvidence {
    played: usize,
    /// Of those, the boards on which a pill could be reached only through a ghost, and there was no capsule.
    through_ghosts: usize,
    barred: Vec<TestBoard>,
    undecided: usize,
}

/// Tries some small boards, the first board of `world` and `samples` boards from play, the last two also without
/// ghosts and with few pills. `planners` are one for any plan and one for a cheapest plan.
pub fn check_domain(
    encoding: &Encoding,
    planners: [&dyn Planner; 2],
    world: &World,
    samples: usize,
    seed: u64,
) -> Verdict {
    let checker = Checker { encoding, planners };
    let mut verdict = Verdict::of_files(encoding, world);
    let mut ghosts = GhostEvidence::default();
    let small = small_boards(world, 0, seed).into_iter();
    let sampled = sampled_boards(world, samples, seed).into_iter();
    let boards = (small.map(|board| (board, true))).chain(sampled.map(|board| (board, false)));
    for (board, is_small) in boards {
        verdict.boards += 1;
        let stray = is_small.then(|| checker.stray_walk(&board)).flatten();
        let has_ghost = usize::from(board.state.ghosts().iter().any(|ghost| ghost.is_out()));
        match stray.unwrap_or_else(|| checker.trial(board.board())) {
            Trial::Played => {
                ghosts.played += has_ghost;
                let is_unarmed = is_small && board.board().power_pills().next().is_none();
                ghosts.through_ghosts += usize::from(is_unarmed && !has_clear_way(board.board()));
            }
            Trial::Barred => ghosts.barred.push(board),
            Trial::Undecided => {
                verdict.undecided += 1;
                ghosts.undecided += has_ghost;
            }
            Trial::Disagrees(kind, finding) => verdict.note(kind, *finding),
            Trial::OutOfTime => {
                verdict.undecided += 1;
                verdict.doubt = Some(TOO_SLOW.into());
                return verdict;
            }
            Trial::PassesLimit(finding) => {
                verdict.note(Disagreement::BadProblem, *finding);
                return verdict;
            }
        }
    }
    for (&kind, finding) in &mut verdict.findings {
        checker.shrink(kind, finding);
    }
    weigh(&mut verdict, &ghosts, encoding);
    verdict
}

/// Decides whether there is evidence enough, and says what it is evidence of.
fn weigh(verdict: &mut Verdict, ghosts: &GhostEvidence, encoding: &Encoding) {
    let is_clear = |board: &&TestBoard| has_clear_way(board.board());
    let wrongly_barred = ghosts.barred.iter().filter(is_clear);
    if ghosts.played == 0 {
        for TestBoard { world, state } in wrongly_barred {
            let detail =
                "there is no plan on any board with a ghost, though here none is in the way";
            let finding = Finding::new(world, state, detail.into());
            verdict.note(Disagreement::Unsolvable, finding);
        }
        verdict.doubt = Some("no plan was found on any board with a ghost".into());
    }
    // Boards without ghosts are easier, and must not hide that those with ghosts were too hard.
    let ghost_boards = ghosts.played + ghosts.barred.len() + ghosts.undecided;
    let is_many = |undecided: usize, of: usize| undecided * BOARDS_FOR_AN_UNDECIDED_ONE > of;
    if is_many(verdict.undecided, verdict.boards) || 2 * ghosts.undecided > ghost_boards {
        let doubt = "the planner gave no answer on too many boards: raise its work limit, or take a smaller maze";
        verdict.doubt = Some(doubt.into());
    }
    verdict.checked = vec![
        "that Pac-Man is in one place and keeps out of walls".into(),
        format!(
            "that plans eat the pills when they are played without ghosts; {} of {ghost_boards} boards with ghosts had a plan",
            ghosts.played
        ),
    ];
    verdict.unchecked = vec![
        "what ghosts, capsules and timers do, and what moves cost: a check against a reference compares those"
            .into(),
    ];
    if ghosts.through_ghosts > 0 && !encoding.is_partial() {
        let fact = "whether it is meant to walk through a ghost with no capsule, as its plans do";
        verdict.unchecked.push(fact.into());
    }
    let shortest = "that a plan can be as short as the shortest route, on boards with few pills";
    match encoding.is_partial() {
        true => verdict.unchecked.push(shortest.into()),
        false => verdict.checked.push(shortest.into()),
    }
}

/// Whether Pac-Man can reach every pill and never be on a ghost's tile.
fn has_clear_way(board: Board) -> bool {
    let is_free = |tile: &Tile| (board.state.ghosts().iter()).all(|ghost| ghost.tile() != *tile);
    let onward = |&tile: &Tile| {
        let neighbours = board.maze.neighbours(tile).map(|(_, next)| next);
        neighbours.filter(is_free)
    };
    let reached: FxHashSet<Tile> =
        pathfinding::prelude::bfs_reach(board.state.pacman(), onward).collect();
    board.goal_pills().all(|pill| reached.contains(&pill))
}

/// The forms of each sampled board, none twice.
fn sampled_boards(world: &World, samples: usize, seed: u64) -> Vec<TestBoard> {
    let mut dice = Dice::new(seed);
    let mut seen = FxHashSet::default();
    let samples = sample_states(world, seed).take(samples);
    let states = [State::new(world)].into_iter().chain(samples);
    states
        .flat_map(|sample| forms(world.board(&sample), &mut dice))
        .filter(|state| seen.insert((world.board(state).draw(), state.fright_ticks())))
        .map(|state| TestBoard {
            world: world.clone(),
            state,
        })
        .collect()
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

fn disagreement(kind: Disagreement, board: Board, detail: impl ToString) -> Trial {
    let finding = Finding::new(board.world, board.state, detail.to_string());
    Trial::Disagrees(kind, finding.into())
}

impl Checker<'_> {
    /// A walk on a small board that leaves the maze or splits Pac-Man in two, whether or not a plan takes it.
    fn stray_walk(&self, board: &TestBoard) -> Option<Trial> {
        let export = self.encoding.export(board.board()).ok()?;
        if export.job.task.is_temporal() || export.route(&Plan::default()).is_err() {
            return None;
        }
        let graph = board.explore(&export, SMALL_BOARD_STEPS);
        if graph.is_out_of_time {
            return Some(Trial::OutOfTime);
        }
        let model = Model::new(board, &export, &graph);
        let split = model.in_two_places().map(|f| (Disagreement::TwoPlaces, f));
        let (kind, finding) =
            split.or_else(|| Some((Disagreement::ThroughWall, model.through_wall()?)))?;
        Some(Trial::Disagrees(kind, finding.into()))
    }

    fn trial(&self, board: Board) -> Trial {
        let has_few_pills =
            board.goal_pills_left() as usize <= FEW_PILLS[1] && !self.encoding.is_partial();
        let wants_cheapest = has_few_pills && board.state.ghosts().is_empty();
        let solve = |export: &Export| {
            let [any, cheapest] = self.planners;
            match wants_cheapest.then(|| cheapest.solve(&export.job)) {
                Some(outcome @ (Outcome::Solved(_) | Outcome::Unsolvable)) => outcome,
                _ => any.solve(&export.job),
            }
        };
        let (export, outcome) = match solve_attempts(self.encoding, board, Exits::NONE, solve) {
            Ok(solved) => solved,
            Err(error) if error.kind() == Kind::Limit => {
                let finding = Finding::new(board.world, board.state, error.to_string());
                return Trial::PassesLimit(finding.into());
            }
            Err(error) => return disagreement(Disagreement::BadProblem, board, error),
        };
        if let Err(fault) = export.route(&Plan::default()) {
            return disagreement(Disagreement::BadProblem, board, fault);
        }
        match outcome {
            Outcome::Solved(found) => self.replay(board, &export, &found, wants_cheapest),
            Outcome::Unsolvable if !board.state.ghosts().is_empty() => Trial::Barred,
            Outcome::Unsolvable => {
                let detail = "the problem has no plan, though every pill can be reached";
                disagreement(Disagreement::Unsolvable, board, detail)
            }
            _ => Trial::Undecided,
        }
    }

    fn replay(&self, board: Board, export: &Export, found: &Found, judge_length: bool) -> Trial {
        let route = match export.route(&found.plan) {
            Ok(route) => route,
            Err(fault @ RouteFault::Wall { number, .. }) => {
                return match places_before(export, &found.plan, number)[..] {
                    [one, other, ..] => {
                        disagreement(Disagreement::TwoPlaces, board, two_places(one, other))
                    }
                    _ => disagreement(Disagreement::ThroughWall, board, fault),
                };
            }
            Err(fault) => return disagreement(Disagreement::BadProblem, board, fault),
        };
        if let Some(pill) = self.pill_not_reached(board, &route) {
            let at = place(board.maze.point(pill));
            let detail =
                format!("the plan is done with the pill at {at} before Pac-Man has been there");
            return disagreement(Disagreement::PillNotReached, board, detail);
        }
        let optimum = || shortest_route(board).ok()?.optimum();
        let optimum = judge_length.then(optimum).flatten();
        let Some(optimum) = optimum.filter(|&optimum| route.tiles.len() > optimum) else {
            return Trial::Played;
        };
        // A longer plan may well be cheaper. The fault is to have no short one.
        match has_plan_within(board, export, optimum) {
            Some(false) => {
                let detail = format!("no plan has as few as {optimum} moves, which are enough");
                disagreement(Disagreement::NotShortest, board, detail)
            }
            Some(true) | None => Trial::Played,
        }
    }

    fn pill_not_reached(&self, board: Board, route: &Route) -> Option<Tile> {
        let mut state = board.state.without_ghosts();
        let is_cleared = route.tiles.iter().any(|&tile| {
            let direction = board.maze.direction(state.pacman(), tile);
            state.advance(board.world, direction, None).level_cleared
        });
        let owes_all = !self.encoding.is_partial()
            || route.tiles.is_empty() && board.state.ghosts().is_empty();
        let left = board.world.board(&state).goal_pills().next();
        let owed = left.filter(|_| owes_all && !is_cleared);
        route.false_claims.first().copied().or(owed)
    }

    /// Takes away ever smaller runs of pills for as long as the disagreement stays.
    fn shrink(&self, kind: Disagreement, finding: &mut Finding) {
        if finding.moves.is_some() {
            return;
        }
        let mut run = finding.state.pills_left() as usize / 2;
        while run > 0 {
            let pills: Vec<Tile> = finding.state.pills().collect();
            for gone in pills.chunks(run) {
                let state = finding.state.with_pills(|pill| !gone.contains(&pill));
                let board = finding.world.board(&state);
                if board.goal_pills_left() > 0
                    && let Trial::Disagrees(found, smaller) = self.trial(board)
                    && found == kind
                {
                    *finding = Finding {
                        boards: finding.boards,
                        ..*smaller
                    };
                }
            }
            run /= 2;
        }
    }
}

/// Where Pac-Man is just before the step with this number.
fn places_before(export: &Export, plan: &Plan, number: usize) -> Vec<Point> {
    let mut simulation = Simulation::new(&export.job.task);
    let mut earlier = plan.steps.iter().take(number - 1);
    match earlier.try_for_each(|step| simulation.apply(step)) {
        Ok(()) => export.places(&simulation),
        Err(_) => Vec::new(),
    }
}

/// Whether the model may reach its goal in so many moves, or `None` if the search reaches its limit. A step counts
/// as the fewest moves that could make it.
fn has_plan_within(board: Board, export: &Export, moves: usize) -> Option<bool> {
    if export.job.task.is_temporal() {
        return None;
    }
    let maze = board.maze;
    let start = maze.point(board.state.pacman());
    let graph = Graph::explore(export, start, moves, SHORTER_PLAN_STEPS);
    let length = |from: Point, edge: &Edge| {
        let tiles = maze.tile_at(from).zip(maze.tile_at(edge.arrival?));
        Some(match tiles {
            Some((from, to)) if from != to && maze.direction(from, to).is_none() => {
                maze.distances_from([from])[to.index()] as usize
            }
            _ => 1,
        })
    };
    let successors = |&node: &usize| {
        let here = graph.nodes[node].here;
        let onward = move |edge: &Edge| (edge.to, length(here, edge).unwrap_or(0));
        graph.edges(node).iter().map(onward)
    };
    let is_goal = |&node: &usize| graph.nodes[node].is_goal;
    match pathfinding::prelude::dijkstra(&START, successors, is_goal) {
        Some((_, length)) if length <= moves => Some(true),
        _ => graph.covers(moves).then_some(false),
    }
}
