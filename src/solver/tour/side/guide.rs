//! A tour as a guide for a task that does not fit the tour solver.
//!
//! The task is [projected](super::projection) onto the mover's position and the goals, which leaves a plain tour:
//! the maze with no ghosts. A shortest route of that puts the goals in order, and its map gives distances. General
//! search [follows](crate::solver::search) them in the real task, so a guide that is wrong only loses time.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::paths::Paths;
use super::projection::project;
use super::survey;
use crate::dice::Dice;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, IdVec};
use crate::solver::tour::demands::Demands;
use crate::solver::tour::mover::{Mover, Place, PlaceId};
use crate::solver::tour::roles::{GoalId, Role, Roles};
use crate::solver::tour::routing;

/// With fewer goals their order matters little, and general search is quick.
const MIN_GOALS: usize = 8;
/// With fewer places a task is no maze.
const MIN_PLACES: usize = 16;

/// A goal on a route. It holds at the end of every plan.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub goal: Literal,
    /// Where the route reaches it.
    pub place: PlaceId,
}

pub(crate) struct Guide {
    /// The goals that hold at first, and cannot be restored.
    pub kept: Vec<Literal>,
    /// The roles in the task itself. The mover has those in the projection.
    roles: Roles,
    mover: Mover,
    demands: Demands,
    graph: Graph,
    place_ids: FxHashMap<Place, PlaceId>,
}

impl Guide {
    /// `None` unless one mover has to visit many places.
    pub fn new(task: &GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        if task.numeric.is_some() {
            return Ok(None);
        }
        let Some(mut roles) = Roles::of_goals(task, budget)? else {
            return Ok(None);
        };
        if roles.goals.len() < MIN_GOALS {
            return Ok(None);
        }
        roles.find_position(task, budget)?;
        let positions = roles.of.iter().filter(|&&role| role == Role::Position);
        if !roles.has_mover || positions.count() < MIN_PLACES || survey::has_errands(task, &roles) {
            return Ok(None);
        }
        let plain = project(task, &roles, budget)?;
        let Some(mover) = Mover::find(&plain, budget)? else {
            return Ok(None);
        };
        let Some(demands) = Demands::new(&plain, &mover, budget)? else {
            return Ok(None);
        };
        let kept = task.facts().filter(|&fact| roles.of[fact] == Role::Kept);
        Ok(Some(Self {
            kept: kept
                .map(|fact| Literal::new(fact, task.initial[fact]))
                .collect(),
            graph: Graph::new(&plain, &mover, &demands),
            place_ids: mover
                .places
                .iter()
                .cloned()
                .zip(mover.places.ids())
                .collect(),
            roles,
            mover,
            demands,
        }))
    }

    pub fn place_count(&self) -> usize {
        self.mover.place_count()
    }

    pub fn is_position(&self, fact: FactId) -> bool {
        self.mover.roles.of[fact] == Role::Position
    }

    /// The place at which just these position facts are true.
    pub fn place(&self, facts: &[FactId]) -> Option<PlaceId> {
        self.place_ids.get(facts).copied()
    }

    pub fn paths(&self) -> Paths<'_> {
        Paths::new(&self.graph, self.mover.ends.clone())
    }

    /// The goals that are open, in the order of a shortest route from `start`. The dice choose among such routes.
    pub fn route(
        &self,
        start: PlaceId,
        is_open: impl Fn(Literal) -> bool,
        dice: Dice,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Stop>>, Exhausted> {
        let Self { demands, graph, .. } = self;
        let goals = &self.mover.roles.goals;
        let is_wanted = |goal: GoalId| {
            // A landmark of the projection need not be one of the task.
            let is_needed = matches!(self.roles.of[goals[goal].fact()], Role::Goal(_));
            is_needed && demands.has_site(goal) && is_open(goals[goal])
        };
        let mut is_wanted: IdVec<GoalId, bool> = goals.ids().map(is_wanted).collect();
        let network = demands.rest(start, &is_wanted, &mut |_, _, _| false);
        let Some(tour) = routing::route(&network, Some(dice), budget)? else {
            return Ok(None);
        };
        let travels = demands.moves_of(&tour.walk);
        let travels = travels.filter_map(|(from, to, label)| graph.arc_between(from, to, label));
        let stays = |place: PlaceId| graph.stays[place].iter().copied();
        let with_stays = |arc| [arc].into_iter().chain(stays(graph.arcs[arc].to));
        let mut stops = Vec::new();
        for arc in stays(start).chain(travels.flat_map(with_stays)) {
            for &goal in &graph.goals[arc] {
                if std::mem::take(&mut is_wanted[goal]) {
                    stops.push(Stop {
                        goal: goals[goal],
                        place: graph.arcs[arc].to,
                    });
                }
            }
        }
        Ok(Some(stops))
    }
}
