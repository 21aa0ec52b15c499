//! What can be seen of a task before any search: whether it is a maze with a few events, and where those are.

use rustc_hash::FxHashSet;

use super::SideProblem;
use super::graph::ArcId;
use super::machine::ModeId;
use super::walker::Walker;
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, IdVec};
use crate::solver::tour::mover::{Mover, PlaceId};
use crate::solver::tour::roles::{GoalId, Role};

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
}

/// Whether most goals need no more than being there. If each needs an errand of its own first, as a
/// passenger must be fetched, the events are not few.
pub(super) fn is_suitable(task: &GroundTask, mover: &Mover) -> bool {
    let roles = &mover.roles;
    if !roles.has_mover || mover.place_count() < MIN_PLACES {
        return false;
    }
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
    needs_errand.iter().filter(|&&needs| needs).count() <= FEW_ERRANDS.max(roles.goals.len() / 2)
}

/// `calm` is a mode in which any timer has most likely run out.
pub(super) fn sights(problem: SideProblem, walker: &mut Walker, calm: ModeId) -> Sights {
    let SideProblem {
        task,
        mover,
        demands,
        ..
    } = problem;
    let graph = walker.graph;
    let changes = |id: ArcId, role: Role| {
        graph.operators[id].iter().any(|&operator| {
            let conditional = task.conditional[operator]
                .iter()
                .map(|effect| &effect.effect);
            let mut effects = task.effects[operator].iter().chain(conditional);
            effects.any(|effect| mover.roles.of[effect.fact()] == role)
        })
    };
    let if_rare = |arcs: &mut dyn Iterator<Item = ArcId>, among: usize| {
        let arcs: Vec<ArcId> = arcs.collect();
        if EVENT_RARITY * arcs.len() <= among {
            arcs
        } else {
            Vec::new()
        }
    };

    let is_special = walker.events(calm);
    let travels = graph.incoming.items().iter().copied();
    let mut attractions = if_rare(
        &mut travels.clone().filter(|&id| is_special[id]),
        travels.len(),
    );
    let mut marking = travels
        .clone()
        .filter(|&id| !is_special[id] && changes(id, Role::Mark));
    attractions.extend(if_rare(&mut marking, travels.len()));
    let mut is_event = IdVec::filled(graph.arcs.len(), false);
    attractions.iter().for_each(|&id| is_event[id] = true);

    let stays = graph.stays.items().iter().copied();
    let is_chore = |id: ArcId| {
        let goals = &graph.goals[id];
        !goals.is_empty()
            && goals.iter().all(|&goal| demands.has_site(goal))
            && !changes(id, Role::Fluent)
    };
    let has_purpose = |id: ArcId| graph.arcs[id].purpose.is_some() || !graph.goals[id].is_empty();
    attractions.extend(stays.clone().filter(|&id| has_purpose(id) && !is_chore(id)));
    attractions.extend(if_rare(
        &mut stays.filter(|&id| !has_purpose(id)),
        graph.place_count(),
    ));
    let is_required = demands.network.required[..graph.place_count()]
        .to_vec()
        .into();
    Sights {
        is_required,
        is_event,
        attractions,
    }
}
