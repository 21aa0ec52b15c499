//! Tells the mover's position from the other facts that go back and forth, such as a timer.
//!
//! A variable is a set of facts of which one is true at a time. It is grown from a fact of the initial
//! state, by following what replaces it. The position is the variables that pin the goals down: all
//! achievers of a pill's goal touch the same cell, but they have any time on the timer.
//!
//! ```text
//! (at a) (timer 3)  --move-->  (at b) (timer 2) (not (food b))
//! (at c) (timer 7)  --move-->  (at b) (timer 6) (not (food b))      shared: (at b)
//! ```
//!
//! This is a guess, and needs no proof. Whichever facts are taken as the position, the routing problem is a
//! relaxation and its walk is checked. A wrong guess only makes the task look like no tour.

use arrayvec::ArrayVec;

use super::roles::{GoalId, Role, Roles};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, IdVec, id};
use crate::solver::rows::Rows;

/// The most variables that are grown.
const MAX_VARIABLES: usize = 12;
/// A mover's operators require and add no more fluent facts than this.
const MAX_TOUCHED: usize = 32;
/// A variable with no more values may be the phase of a turn, which pins every goal to the same value.
const MAX_PHASES: usize = 4;

id!(
    /// An operator's plain effects, or those together with its effects under one condition.
    ChangeId
);

/// The first few facts that all achievers of a goal require or add.
type Pins = ArrayVec<FactId, 8>;

/// Makes some of the fluent facts the position. If no variable stands out, they all are.
pub(super) fn assign(
    task: &GroundTask,
    roles: &mut Roles,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let is_fluent = |fact: &FactId| roles.of[*fact] == Role::Fluent;
    let mut seeds: Vec<FactId> = task
        .facts()
        .filter(is_fluent)
        .filter(|&fact| task.initial[fact])
        .collect();
    if seeds.len() > MAX_VARIABLES {
        let needed = needed_at_first(task);
        seeds.retain(|&seed| needed[seed]);
    }
    let is_plain = seeds.len() == 1 && only_swaps(task, roles);
    let mut position = Vec::new();
    if !is_plain
        && (1..=MAX_VARIABLES).contains(&seeds.len())
        && let Some(changes) = Changes::new(task, roles, budget)?
    {
        position = changes.position(task, &seeds, budget)?;
    }
    roles.has_mover = is_plain || !position.is_empty();
    if position.is_empty() {
        position.extend(task.facts().filter(is_fluent));
    }
    position
        .into_iter()
        .for_each(|fact| roles.of[fact] = Role::Position);
    Ok(())
}

/// Whether no operator does more to the fluent facts than swap one for another.
fn only_swaps(task: &GroundTask, roles: &Roles) -> bool {
    let is_fluent = |effect: &&Literal| roles.of[effect.fact()] == Role::Fluent;
    let swaps = |effects: &[Literal]| {
        let mut signs = effects
            .iter()
            .filter(is_fluent)
            .map(|effect| effect.is_positive());
        match (signs.next(), signs.next(), signs.next()) {
            (None, ..) => true,
            (Some(one), Some(other), None) => one != other,
            _ => false,
        }
    };
    task.effects.iter().all(swaps)
        && !task
            .conditional
            .items()
            .iter()
            .any(|effect| is_fluent(&&effect.effect))
}

/// Whether an operator that applies in the initial state mentions each fact. Derived conditions count as met.
fn needed_at_first(task: &GroundTask) -> IdVec<FactId, bool> {
    let mut needed = IdVec::filled(task.fact_count, false);
    let holds =
        |literal: &Literal| task.initial.get(literal.fact()) != Some(&!literal.is_positive());
    let applicable = task
        .preconditions
        .iter()
        .filter(|literals| literals.iter().all(holds));
    applicable
        .flatten()
        .for_each(|literal| needed[literal.fact()] = true);
    needed
}

/// What the operators do to the fluent facts.
#[derive(Default)]
struct Changes {
    required: Rows<FactId, ChangeId>,
    added: Rows<FactId, ChangeId>,
    /// The changes that require and delete each fact.
    leaving: Rows<ChangeId, FactId>,
    /// How many changes add each fact.
    arrivals: IdVec<FactId, usize>,
    pins: IdVec<GoalId, Option<Pins>>,
}

impl Changes {
    /// `None` if some operator is too wide.
    fn new(
        task: &GroundTask,
        roles: &Roles,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let mut changes = Self {
            arrivals: IdVec::filled(task.fact_count, 0),
            pins: IdVec::filled(roles.goals.len(), None),
            ..Self::default()
        };
        let true_fluent = |literal: &Literal| {
            Some(literal.fact())
                .filter(|&fact| literal.is_positive() && roles.of[fact] == Role::Fluent)
        };
        let mut departures = Vec::new();
        let mut required = Vec::new();
        let mut added = Vec::new();
        let mut own = Vec::new();
        for operator in task.operators() {
            let plain = &task.effects[operator];
            let groups =
                task.conditional[operator].chunk_by(|one, other| one.condition == other.condition);
            for group in [&[][..]].into_iter().chain(groups) {
                let condition = group
                    .first()
                    .map_or(&[][..], |first| &task.conditions[first.condition]);
                own.clear();
                own.extend(group.iter().map(|effect| effect.effect));
                own.extend(if group.is_empty() { plain } else { &[] });
                required.clear();
                required.extend(
                    task.preconditions[operator]
                        .iter()
                        .chain(condition)
                        .filter_map(true_fluent),
                );
                added.clear();
                added.extend(
                    plain
                        .iter()
                        .chain(group.iter().map(|effect| &effect.effect))
                        .filter_map(true_fluent),
                );
                budget.spend(
                    task.preconditions[operator].len() + plain.len() + own.len() * required.len(),
                )?;

                if required.len() + added.len() > MAX_TOUCHED {
                    return Ok(None);
                }
                let change = changes.required.add(required.iter().copied());
                changes.added.push(added.iter().copied());
                for effect in &own {
                    match roles.of[effect.fact()] {
                        Role::Goal(goal) => changes.pin(goal, required.iter().chain(&added)),
                        Role::Fluent if effect.is_positive() => {
                            changes.arrivals[effect.fact()] += 1
                        }
                        Role::Fluent if required.contains(&effect.fact()) => {
                            departures.push((effect.fact(), change))
                        }
                        _ => {}
                    }
                }
            }
            budget.fits(
                changes.required.bytes() + changes.added.bytes() + 2 * size_of_val(&departures[..]),
            )?;
        }
        changes.leaving = Rows::grouped(task.fact_count, departures.iter().copied());
        Ok(Some(changes))
    }

    /// Notes the facts that one more achiever of a goal touches.
    fn pin<'a>(&mut self, goal: GoalId, touched: impl Iterator<Item = &'a FactId> + Clone) {
        match &mut self.pins[goal] {
            Some(pins) => pins.retain(|pin| touched.clone().any(|fact| fact == pin)),
            first => *first = Some(touched.copied().take(Pins::new().capacity()).collect()),
        }
    }

    /// The facts of the variables that pin at least half of the goals.
    fn position(
        &self,
        task: &GroundTask,
        seeds: &[FactId],
        budget: &mut Budget,
    ) -> Result<Vec<FactId>, Exhausted> {
        let mut candidates = Vec::new();
        for &seed in seeds {
            budget
                .spend(task.fact_count + self.required.items().len() + self.added.items().len())?;
            let member = self.grow(task, seed);
            let pin =
                |pins: &Option<Pins>| pins.as_ref()?.iter().copied().find(|&fact| member[fact]);
            let pinned: Vec<FactId> = self.pins.iter().filter_map(pin).collect();
            if 2 * pinned.len() >= self.pins.len() && self.is_balanced(&member) {
                let facts: Vec<FactId> = task.facts().filter(|&fact| member[fact]).collect();
                let tells_goals_apart = pinned.iter().any(|&fact| fact != pinned[0]);
                // Where every goal is reached by the same change of value, that is the end of a turn.
                let passes_turn = self
                    .pins
                    .iter()
                    .flatten()
                    .all(|pins| pins.iter().filter(|&&fact| member[fact]).count() > 1);
                let is_phase = !tells_goals_apart && (passes_turn || facts.len() <= MAX_PHASES);
                candidates.push((facts, is_phase));
            }
        }
        let largest = candidates.iter().map(|(facts, _)| facts.len()).max();
        candidates.retain(|(facts, is_phase)| !is_phase || Some(facts.len()) == largest);
        Ok(candidates
            .into_iter()
            .flat_map(|(facts, _)| facts)
            .collect())
    }

    /// Whether each fact is in the variable of `seed`. No fact is that can be true beside a member.
    fn grow(&self, task: &GroundTask, seed: FactId) -> IdVec<FactId, bool> {
        let mut member = IdVec::filled(task.fact_count, false);
        let mut excluded = task.initial.clone();
        let mut queue = std::collections::VecDeque::from([seed]);
        // How many of the changes that leave the fact in hand add each other fact.
        let mut successions: IdVec<FactId, usize> = IdVec::filled(task.fact_count, 0);
        member[seed] = true;
        while let Some(fact) = queue.pop_front() {
            let changes = &self.leaving[fact];
            for &change in changes {
                self.required[change]
                    .iter()
                    .for_each(|&beside| excluded[beside] = true);
                self.added[change]
                    .iter()
                    .for_each(|&added| successions[added] += 1);
            }
            for &change in changes {
                let added = &self.added[change];
                // What is added wherever the mover goes is a trace that it leaves, and cells are rarer than times.
                let rank =
                    |&&next: &&FactId| (successions[next] == changes.len(), self.arrivals[next]);
                if !added.iter().any(|&next| member[next])
                    && let Some(&next) = added
                        .iter()
                        .filter(|&&next| !excluded[next])
                        .min_by_key(rank)
                {
                    member[next] = true;
                    queue.push_back(next);
                }
                added.iter().for_each(|&beside| excluded[beside] = true);
            }
            changes
                .iter()
                .flat_map(|&change| &self.added[change])
                .for_each(|&added| successions[added] = 0);
        }
        member
    }

    /// Whether each change that leaves some fact, and adds a member, requires one.
    fn is_balanced(&self, member: &IdVec<FactId, bool>) -> bool {
        let has_member = |facts: &[FactId]| facts.iter().any(|&fact| member[fact]);
        let balances = |&change: &ChangeId| {
            has_member(&self.required[change]) || !has_member(&self.added[change])
        };
        self.leaving.items().iter().all(balances)
    }
}
