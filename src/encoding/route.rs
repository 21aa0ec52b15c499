//! Turns a plan into moves by following the position fact, whatever the actions are called.

use fixedbitset::FixedBitSet;

use super::mapping::Moves;
use super::names::Coordinates;
use super::scene::Scene;
use crate::maze::{PathFinder, Point, Tile};
use crate::pddl::{Plan, PlanFault, Simulation, Step, Task};

/// The moves of a plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Where Pac-Man is after each tick. A tile that repeats is a wait.
    pub tiles: Vec<Tile>,
    /// The index of the plan's step that each tick belongs to.
    pub steps: Vec<u32>,
    /// The pills that the model took to be eaten before Pac-Man got there, if the mapping names a pill fact.
    pub false_claims: Vec<Tile>,
}

/// Why a plan cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RouteFault {
    /// The problem's position fact does not say where Pac-Man is.
    #[error("the problem has no position fact for Pac-Man's tile, x = {}, y = {}: check `position` and `names` in mapping.toml", .0.x, .0.y)]
    Start(Point),
    /// A step makes a move that the maze does not have.
    #[error("step {number}, {text}, goes through a wall from x = {}, y = {} to x = {}, y = {}", from.x, from.y, to.x, to.y)]
    Wall {
        /// Counted from 1.
        number: usize,
        /// The step as it stands in the plan.
        text: String,
        /// Where it starts.
        from: Point,
        /// Where it ends.
        to: Point,
    },
    /// The plan is not valid for its problem.
    #[error(transparent)]
    Invalid(#[from] PlanFault),
}

struct Reader<'a> {
    scene: &'a Scene,
    task: &'a Task,
    here: Tile,
    /// The index of the last leg, where the moves are legs.
    leg: usize,
    visited: FixedBitSet,
    finder: PathFinder,
    route: Route,
}

pub(super) fn read(scene: &Scene, task: &Task, plan: &Plan) -> Result<Route, RouteFault> {
    let board = scene.board();
    let mapping = &*scene.mapping;
    let maze = board.maze;
    let mut simulation = Simulation::new(task);
    let start = maze.point(board.state.pacman());
    let atoms = mapping.position.iter().flat_map(|fact| {
        simulation
            .atoms(fact.predicate)
            .map(|objects| (fact.predicate, objects))
    });
    if atoms
        .filter_map(|atom| mapping.read(&mapping.position, task, atom))
        .reduce(overlay)
        != Some([Some(start.x), Some(start.y)])
    {
        return Err(RouteFault::Start(start));
    }

    let visited = FixedBitSet::with_capacity(maze.tile_count());
    let mut reader = Reader {
        scene,
        task,
        here: board.state.pacman(),
        leg: 0,
        visited,
        finder: PathFinder::default(),
        route: Route {
            tiles: Vec::with_capacity(plan.steps.len()),
            steps: Vec::with_capacity(plan.steps.len()),
            false_claims: Vec::new(),
        },
    };
    simulation.run(plan, |simulation, index| -> Result<(), RouteFault> {
        // Timed literals move nobody.
        let Some(index) = index else { return Ok(()) };
        let step = &plan.steps[index];
        if let Some([x, y]) = simulation
            .added()
            .filter_map(|atom| mapping.read(&mapping.position, task, atom))
            .reduce(overlay)
        {
            let from = maze.point(reader.here);
            let to = Point {
                x: x.unwrap_or(from.x),
                y: y.unwrap_or(from.y),
            };
            let moved = maze.tile_at(to).and_then(|to| reader.travel(to, step));
            moved.ok_or_else(|| RouteFault::Wall {
                number: index + 1,
                text: task.step_text(step),
                from,
                to,
            })?;
            reader
                .route
                .steps
                .resize(reader.route.tiles.len(), index as u32);
        }
        let mut note_claim = |atom| {
            if let Some([Some(x), Some(y)]) = mapping.read(&mapping.pill, task, atom)
                && let Some(tile) = maze.tile_at(Point { x, y })
                && board.state.has_pill(tile)
                && !reader.visited.contains(tile.index())
            {
                reader.route.false_claims.push(tile);
            }
        };
        simulation.added().for_each(&mut note_claim);
        simulation.deleted().for_each(note_claim);
        Ok(())
    })?;
    Ok(reader.route)
}

fn overlay(earlier: Coordinates, later: Coordinates) -> Coordinates {
    [later[0].or(earlier[0]), later[1].or(earlier[1])]
}

impl<'a> Reader<'a> {
    /// Adds the moves to `to`, if the mapping allows one step to go that far.
    fn travel(&mut self, to: Tile, step: &Step) -> Option<()> {
        let maze = self.scene.board().maze;
        let before = self.route.tiles.len();
        match self.scene.mapping.moves {
            Moves::Legs => {
                self.leg = self.named_leg(to, step)?;
                self.route.tiles.extend(&self.scene.legs()[self.leg].tiles);
            }
            _ if to == self.here => self.route.tiles.push(to),
            Moves::Steps => self
                .route
                .tiles
                .push(maze.direction(self.here, to).map(|_| to)?),
            Moves::Corridors => match self.named_passage(to, step) {
                Some([from, tiles @ ..]) if *from == self.here => self.route.tiles.extend(tiles),
                Some([tiles @ .., _]) => self.route.tiles.extend(tiles.iter().rev()),
                _ => {
                    let tiles = self.best_corridor(to)?;
                    self.route.tiles.extend(tiles);
                }
            },
            Moves::ShortestPaths => self.route.tiles.extend(self.finder.nearest(
                maze,
                self.here,
                maze.exits(self.here),
                |tile| tile == to,
            )?),
        }
        self.visited
            .extend(self.route.tiles[before..].iter().map(|tile| tile.index()));
        self.here = to;
        Some(())
    }

    /// The leg that the step names, if it follows the last one and ends on `to`.
    fn named_leg(&self, to: Tile, step: &Step) -> Option<usize> {
        let legs = self.scene.legs();
        let names = step
            .args
            .iter()
            .map(|&object| self.task.object_name(object));
        names
            .filter_map(|name| self.scene.leg(name))
            .find(|&index| legs[index].previous == self.leg && legs[index].tile() == to)
    }

    /// Two corridors can join the same junctions, so one that the step names comes first.
    fn named_passage(&self, to: Tile, step: &Step) -> Option<&'a [Tile]> {
        step.args
            .iter()
            .filter_map(|&object| self.scene.passage(self.task.object_name(object)))
            .find(|tiles| {
                let ends = [tiles[0], tiles[tiles.len() - 1]];
                ends == [self.here, to] || ends == [to, self.here]
            })
    }

    /// Of the corridors to `to`, the one with most pills still to eat, or else the shortest.
    fn best_corridor(&self, to: Tile) -> Option<Vec<Tile>> {
        let board = self.scene.board();
        let ways = board.maze.exits(self.here).iter().filter_map(|direction| {
            let moves = board
                .maze
                .walk(self.here, direction)
                .position(|tile| tile == to)?
                + 1;
            Some(
                board
                    .maze
                    .walk(self.here, direction)
                    .take(moves)
                    .collect::<Vec<_>>(),
            )
        });
        let is_uneaten =
            |tile: &&Tile| board.is_goal_pill(**tile) && !self.visited.contains(tile.index());
        ways.min_by_key(|tiles| {
            (
                std::cmp::Reverse(tiles.iter().filter(is_uneaten).count()),
                tiles.len(),
            )
        })
    }
}
