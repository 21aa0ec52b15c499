//! Puts a difference into a student's words, and draws its walk. Nothing here quotes the reference's PDDL, so
//! the words can be handed to the student.

use super::boards::TestBoard;
use super::graph::{Edge, Graph, Node, START, TOLERANCE};
use super::inclusion::Shortfall;
use super::verdict::{Disagreement, Finding};
use crate::diagnostic::counted;
use crate::encoding::Export;
use crate::files::Source;
use crate::maze::{Direction, Point};
use crate::pddl::{Cost, Plan, PlanFault, Simulation};

/// How many of a walk's last steps are shown.
const STEPS_SHOWN: usize = 3;

/// A model on one board.
pub(super) struct Model<'a> {
    board: &'a TestBoard,
    export: &'a Export,
    graph: &'a Graph,
}

impl<'a> Model<'a> {
    pub fn new(board: &'a TestBoard, export: &'a Export, graph: &'a Graph) -> Self {
        Self {
            board,
            export,
            graph,
        }
    }

    /// The shortest walk after which Pac-Man is in two places.
    pub fn in_two_places(&self) -> Option<Finding> {
        let nodes = &self.graph.nodes;
        // Most graphs have none, and this is quicker than a search.
        nodes.iter().find_map(|node| node.also_at)?;
        let (walk, node) = (self.graph).shortest_walk(|node| nodes[node].also_at.is_some())?;
        let detail = two_places(nodes[node].also_at?, nodes[node].here);
        Some(self.finding(detail, &walk, |node| node.also_at.is_some()))
    }

    /// The shortest walk whose last move the maze does not have.
    pub fn through_wall(&self) -> Option<Finding> {
        let bad_move = |node: usize| {
            let here = self.graph.nodes[node].here;
            let mut arrivals = self
                .graph
                .edges(node)
                .iter()
                .filter_map(|edge| edge.arrival);
            arrivals.find(|&to| !self.export.has_move(here, to))
        };
        let (mut walk, node) = self.graph.shortest_walk(|node| bad_move(node).is_some())?;
        walk.push(bad_move(node)?);
        let detail = format!("yours lets Pac-Man {}", self.last_move(&walk));
        Some(self.finding(detail, &walk, |_| true))
    }

    /// A walk on which the reference falls short of this model.
    pub fn does_more(
        &self,
        reference: &Self,
        shortfall: Shortfall,
        walk: &[Point],
    ) -> (Disagreement, Finding) {
        match shortfall {
            Shortfall::Move => {
                let kind = match self.ends_of_last_move(walk) {
                    (from, to) if self.export.has_move(from, to) => Disagreement::ExtraWalk,
                    _ => Disagreement::ThroughWall,
                };
                let deed = self.last_move(walk);
                let detail = format!("yours lets Pac-Man {deed}, and the reference does not");
                (kind, self.finding(detail, walk, |_| true))
            }
            Shortfall::Goal => {
                let detail = format!(
                    "your goal holds after this walk, and the reference's does not{}",
                    self.leftovers(walk)
                );
                let finding = self.finding(detail, walk, |node| node.is_goal);
                (Disagreement::EarlyGoal, finding)
            }
            Shortfall::Cost => self.wrong_cost(reference, walk),
        }
    }

    /// A walk on which this model falls short of the reference.
    pub fn does_less(
        &self,
        reference: &Self,
        shortfall: Shortfall,
        walk: &[Point],
    ) -> (Disagreement, Finding) {
        let because = |reason: Option<String>| reason.map_or(String::new(), |r| format!(": {r}"));
        match shortfall {
            Shortfall::Move => {
                let detail = format!(
                    "yours does not let Pac-Man {}, and the reference does{}",
                    self.last_move(walk),
                    because(self.obstacle(reference, walk))
                );
                let finding = self.finding(detail, walk, |_| true);
                (Disagreement::MissingWalk, finding)
            }
            Shortfall::Goal => {
                let reason = match self.after(walk).map(|end| end.check_goal()) {
                    Some(Err(PlanFault::Goal { literal })) => Some(format!("{literal} is false")),
                    _ => None,
                };
                let detail = format!(
                    "the reference's goal holds after this walk, and yours does not{}",
                    because(reason)
                );
                let finding = self.finding(detail, walk, |_| true);
                (Disagreement::MissedGoal, finding)
            }
            Shortfall::Cost => self.wrong_cost(reference, walk),
        }
    }

    fn wrong_cost(&self, reference: &Self, walk: &[Point]) -> (Disagreement, Finding) {
        let own = self.costs(walk);
        let right = reference.costs(walk);
        let total = |costs: &[f64]| Cost::rounded(costs.iter().sum());
        let mut detail = format!(
            "this walk costs {} in yours, and {} in the reference",
            total(&own),
            total(&right)
        );
        let differs = |&index: &usize| (own[index] - right[index]).abs() > TOLERANCE;
        if let Some(index) = (0..walk.len()).find(differs) {
            detail += &format!(
                ": at move {}, it costs {} and not {} to {}",
                index + 1,
                Cost::rounded(own[index]),
                Cost::rounded(right[index]),
                self.last_move(&walk[..=index])
            );
        }
        let finding = self.finding(detail, walk, |node| node.is_goal);
        (Disagreement::WrongCost, finding)
    }

    /// What each move of a walk to the goal costs, with the bookkeeping after it.
    fn costs(&self, walk: &[Point]) -> Vec<f64> {
        let mut costs = vec![0.0; walk.len().max(1)];
        let mut made = 0_usize;
        let steps = self.graph.steps_of(walk, |node| node.is_goal);
        for edge in steps.unwrap_or_default() {
            made += usize::from(edge.arrival.is_some());
            costs[made.saturating_sub(1)] += edge.cost;
        }
        costs
    }

    /// The model's state after a walk.
    fn after(&self, walk: &[Point]) -> Option<Simulation<'a>> {
        let mut simulation = Simulation::new(&self.export.job.task);
        for edge in self.graph.steps_of(walk, |_| true)? {
            simulation.apply(&edge.step).ok()?;
        }
        Some(simulation)
    }

    /// Why the reference's last step does not make that move here, if this model has a step of that name.
    fn obstacle(&self, reference: &Self, walk: &[Point]) -> Option<String> {
        let task = &self.export.job.task;
        let edge = reference.graph.steps_of(walk, |_| true)?.pop()?;
        let text = reference.export.job.task.step_text(&edge.step);
        let plan = Plan::parse(task, &Source::new("step", &text)).ok()?;
        let mut simulation = self.after(walk.split_last()?.1)?;
        match simulation.apply(plan.steps.first()?) {
            Err(PlanFault::Step { reason, .. }) => Some(format!("in your {text}, {reason}")),
            Err(_) => None,
            Ok(()) => Some(format!("your {text} applies, but does not put him there")),
        }
    }

    fn start(&self) -> Point {
        self.graph.nodes[START].here
    }

    fn ends_of_last_move(&self, walk: &[Point]) -> (Point, Point) {
        let mut backwards = walk.iter().rev().copied();
        let to = backwards.next().unwrap_or(self.start());
        (backwards.next().unwrap_or(self.start()), to)
    }

    fn has_capsule(&self, point: Point) -> bool {
        let board = self.board.board();
        let tile = board.maze.tile_at(point);
        tile.is_some_and(|tile| board.has_power_pill(tile))
    }

    fn ghosts(&self) -> impl Iterator<Item = Point> {
        let board = self.board.board();
        let out = board.state.ghosts().iter().filter(|ghost| ghost.is_out());
        out.map(move |ghost| board.maze.point(ghost.tile()))
    }

    /// Such as "step onto a ghost with no capsule".
    fn last_move(&self, walk: &[Point]) -> String {
        let board = self.board.board();
        let (from, to) = self.ends_of_last_move(walk);
        let earlier = &walk[..walk.len().saturating_sub(1)];
        let Some(tile) = board.maze.tile_at(to) else {
            return format!("step into the wall at {}", place(to));
        };
        if !self.export.has_move(from, to) {
            return format!(
                "jump from {} to {}, which no step joins",
                place(from),
                place(to)
            );
        }
        let is_ghost = self.ghosts().any(|ghost| ghost == to);
        let content = if is_ghost {
            Some("ghost")
        } else if board.has_power_pill(tile) {
            Some("capsule")
        } else {
            board.state.has_pill(tile).then_some("pill")
        };
        let deed = match content {
            _ if from == to => "stand still".into(),
            Some(thing) if earlier.contains(&to) => format!("step where he has eaten a {thing}"),
            Some(thing) => format!("step onto a {thing}"),
            None => "step onto an empty tile".into(),
        };
        let is_first_visit = |index: usize| !earlier[..index].contains(&earlier[index]);
        let took_capsule =
            |&index: &usize| self.has_capsule(earlier[index]) && is_first_visit(index);
        let Some(taken) = (0..earlier.len()).rfind(took_capsule) else {
            return deed + if is_ghost { " with no capsule" } else { "" };
        };
        let met = |ghost: &Point| *ghost != to && earlier[taken..].contains(ghost);
        let since = counted(earlier.len() - taken, "move");
        match self.ghosts().filter(met).count() {
            0 => format!("{deed}, {since} after a capsule"),
            ghosts => format!(
                "{deed}, {since} and {} after a capsule",
                counted(ghosts, "ghost")
            ),
        }
    }

    /// What a walk has not passed over.
    fn leftovers(&self, walk: &[Point]) -> String {
        let board = self.board.board();
        let pills = board.goal_pills().map(|pill| board.maze.point(pill));
        let pills = pills.map(|pill| ("pill", pill));
        let mut things = pills.chain(self.ghosts().map(|ghost| ("ghost", ghost)));
        match things.find(|(_, point)| !walk.contains(point)) {
            Some((thing, point)) => format!(": he has not been to the {thing} at {}", place(point)),
            None => String::new(),
        }
    }

    /// The steps that are shown make the walk, or as much of it as they can, and end in a `wanted` state.
    fn finding(&self, detail: String, walk: &[Point], wanted: fn(&Node) -> bool) -> Finding {
        let mut finding = Finding::new(&self.board.world, &self.board.state, detail);
        let maze = self.board.board().maze;
        let mut drawn: Vec<Vec<char>> = (finding.picture.iter())
            .map(|row| row.chars().collect())
            .collect();
        let mut mark = |point: Point, symbol| {
            let row = drawn.get_mut(usize::from(point.y));
            if let Some(cell) = row.and_then(|row| row.get_mut(usize::from(point.x))) {
                *cell = symbol;
            }
        };
        let mut words = Vec::new();
        let mut here = self.start();
        for &next in walk {
            let tiles = maze.tile_at(here).zip(maze.tile_at(next));
            let direction = tiles.and_then(|(from, to)| maze.direction(from, to));
            mark(here, direction.map_or('*', arrow));
            words.push(match direction {
                _ if here == next => "wait".into(),
                Some(direction) => direction.name().into(),
                None => format!("to ({})", place(next)),
            });
            here = next;
        }
        mark(here, 'P');
        for (row, drawn) in finding.picture.iter_mut().zip(drawn) {
            *row += &format!("   {}", String::from_iter(drawn));
        }
        finding.picture.push(format!("walk: {}", abridged(&words)));
        let steps = (self.graph.steps_of(walk, wanted))
            .or_else(|| self.graph.steps_of(walk.split_last()?.1, wanted));
        if let Some(steps) = steps.filter(|steps| !steps.is_empty()) {
            let line = format!("your steps: {}", self.last_steps(&steps));
            finding.picture.push(line);
        }
        finding.moves = Some(walk.len());
        finding
    }

    fn last_steps(&self, steps: &[&Edge]) -> String {
        let hidden = steps.len().saturating_sub(STEPS_SHOWN);
        let text = |edge: &&Edge| self.export.job.task.step_text(&edge.step);
        let shown: Vec<String> = steps[hidden..].iter().map(text).collect();
        let dots = if hidden > 0 { "... " } else { "" };
        format!("{dots}{}", shown.join(" "))
    }
}

pub(super) fn two_places(one: Point, other: Point) -> String {
    format!(
        "Pac-Man is in two places at once, {} and {}: a move must delete his old position",
        place(one),
        place(other)
    )
}

pub(super) fn place(point: Point) -> String {
    format!("x = {}, y = {}", point.x, point.y)
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '^',
        Direction::Down => 'v',
        Direction::Left => '<',
        Direction::Right => '>',
    }
}

/// The moves of a walk, with a pair that repeats written once.
fn abridged(mut words: &[String]) -> String {
    const FEWEST_REPEATS: usize = 3;
    if words.is_empty() {
        return "no move".into();
    }
    let mut parts = Vec::new();
    while let Some(first) = words.first() {
        let pairs = words.as_chunks::<2>().0.iter();
        let repeats = pairs.take_while(|pair| **pair == words[..2]).count();
        if repeats >= FEWEST_REPEATS {
            parts.push(format!("{repeats} times ({first}, {})", words[1]));
            words = &words[2 * repeats..];
        } else {
            parts.push(first.clone());
            words = &words[1..];
        }
    }
    parts.join(", ")
}
