//! What can be seen of a task before any search: whether it is a maze with a few events, and where those are.

use rustc_hash::FxHashSet;

use super::SideProblem;
use super::graph::{ArcId, Graph};
use super::machine::ModeId;
use super::walker::Walker;
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, IdVec};
use crate::solver::tour::mover::{Mover, PlaceId};
use crate::solver::tour::roles::{GoalId, Role, Roles};

/// With fewer places a task is no maze, and general search does better.
const MIN_PLACES: usize = 4;
/// A condition is private if no more goals than this depend on it.
const MAX_PRIVATE_READERS: usize = 2;
/// This many goals may always have a private condition.
const FEW_ERRANDS: usize = 4;
/// Arcs of some kind are events only if at most one in this many is of that kind.
const EVENT_RARITY: usize = 3;

pub(super) struct Sights {
    /// Whether some goal is reached at each place.
    pub is_required: IdVec<PlaceId, bool>,
    /// Whether each arc is blocked at times, or does something special.
    pub is_event: IdVec<ArcId, bool>,
    /// The arcs that are worth adding to a walk for their own sake.
    pub attractions: Vec<ArcId>,
    pub is_attraction: IdVec<ArcId, bool>,
}

/// Whether the task is a maze with a few events.
pub(super) fn is_suitable(task: &GroundTask, mover: &Mover) -> bool {
    mover.roles.has_mover && mover.place_count() >= MIN_PLACES && !has_errands(task, &mover.roles)
}

/// Whether most goals need more than being there: an errand of their own first, as a passenger must be fetched.
pub(super) fn has_errands(task: &GroundTask, roles: &Roles) -> bool {
    let is_unmet = |literal: &&Literal| {
        roles.of[literal.fact()] != Role::Position
            && task.initial.get(literal.fact()) == Some(&!literal.is_positive())
    };
    let for_achievers = |visit: &mut dyn FnMut(GoalId, &mut dyn Iterator<Item = FactId>)| {
        for operator in task.operators() {
            let plain = task.effects[operator]
                .iter()
                .map(|&effect| (effect, &[][..]));
            let conditional = task.conditional[operator]
                .iter()
                .map(|effect| (effect.effect, &task.conditions[effect.condition]));
            for (effect, condition) in plain.chain(conditional) {
                if let Role::Goal(goal) = roles.of[effect.fact()] {
                    let unmet = task.preconditions[operator]
                        .iter()
                        .chain(condition)
                        .filter(is_unmet);
                    visit(goal, &mut unmet.map(|literal| literal.fact()));
                }
            }
        }
    };
    let mut readers: IdVec<FactId, usize> = IdVec::filled(task.fact_count, 0);
    let mut counted = FxHashSet::default();
    for_achievers(&mut |goal, unmet| {
        for fact in unmet {
            readers[fact] +=
                usize::from(readers[fact] <= MAX_PRIVATE_READERS && counted.insert((fact, goal)));
        }
    });
    let mut needs_errand = IdVec::filled(roles.goals.len(), true);
    for_achievers(&mut |goal, unmet| {
        needs_errand[goal] &= unmet
            .map(|fact| readers[fact])
            .any(|readers| readers <= MAX_PRIVATE_READERS);
    });
    needs_errand.iter().filter(|&&needs| needs).count() > FEW_ERRANDS.max(roles.goals.len() / 2)
}

fn if_rare(arcs: impl Iterator<Item = ArcId>, among: usize) -> Vec<ArcId> {
    let arcs: Vec<ArcId> = arcs.collect();
    if EVENT_RARITY * arcs.len() <= among {
        arcs
    } else {
        Vec::new()
    }
}

fn has_purpose(graph: &Graph, stay: ArcId) -> bool {
    graph.arcs[stay].purpose.is_some() || !graph.goals[stay].is_empty()
}

/// Whether an arc may change a fact of some role.
fn changes(problem: SideProblem, graph: &Graph, id: ArcId, role: Role) -> bool {
    let SideProblem { task, mover, .. } = problem;
    graph.operators[id].iter().any(|&operator| {
        let conditional = task.conditional[operator]
            .iter()
            .map(|effect| &effect.effect);
        let mut effects = task.effects[operator].iter().chain(conditional);
        effects.any(|effect| mover.roles.of[effect.fact()] == role)
    })
}

/// The stays that change the side state and use nothing up, such as filling a tank, if few places have any such.
pub(super) fn refills(problem: SideProblem, graph: &Graph) -> Vec<ArcId> {
    let stays = graph.stays.items().iter().copied();
    let changing = stays.filter(|&id| changes(problem, graph, id, Role::Fluent));
    let mut refills = if_rare(changing, graph.place_count());
    refills.retain(|&id| !has_purpose(graph, id));
    refills
}

/// `calm` is a mode in which any timer has most likely run out.
pub(super) fn sights(problem: SideProblem, walker: &mut Walker, calm: ModeId) -> Sights {
    let demands = problem.demands;
    let graph = walker.graph;
    let changes = |id: ArcId, role: Role| changes(problem, graph, id, role);

    let is_special = walker.events(calm);
    let travels = graph.incoming.items().iter().copied();
    let mut attractions = if_rare(travels.clone().filter(|&id| is_special[id]), travels.len());
    let marking = travels
        .clone()
        .filter(|&id| !is_special[id] && changes(id, Role::Mark));
    attractions.extend(if_rare(marking, travels.len()));
    let mut is_event = IdVec::filled(graph.arcs.len(), false);
    attractions.iter().for_each(|&id| is_event[id] = true);

    let stays = graph.stays.items().iter().copied();
    let is_chore = |id: ArcId| {
        let goals = &graph.goals[id];
        !goals.is_empty()
            && goals.iter().all(|&goal| demands.has_site(goal))
            && !changes(id, Role::Fluent)
    };
    attractions.extend(
        stays
            .clone()
            .filter(|&id| has_purpose(graph, id) && !is_chore(id)),
    );
    let idle = stays.filter(|&id| !has_purpose(graph, id));
    attractions.extend(if_rare(idle, graph.place_count()));
    let is_required = demands.network.required[..graph.place_count()]
        .to_vec()
        .into();
    let mut is_attraction = IdVec::filled(graph.arcs.len(), false);
    attractions.iter().for_each(|&id| is_attraction[id] = true);
    Sights {
        is_attraction,
        is_required,
        is_event,
        attractions,
    }
}
