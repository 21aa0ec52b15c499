//! Finds the places that the mover can reach, and its moves. Conditions on anything but the position count as met.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::roles::{GoalId, Role, Roles};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;

/// The work of looking at one operator or conditional effect at one place.
const WORK_PER_MOVE: usize = 16;
/// What is built from the moves takes about this many times their own size.
const SIZE_FACTOR: usize = 8;
/// An operator that needs no position is a move at every place. With more work than this for each part of
/// the task and each place, most of the task has nothing to do with the mover.
const MAX_WORK_PER_PART: usize = 256;

id!(
    /// A place, numbered in the order in which they are found.
    PlaceId
);
id!(
    /// A [`Move`].
    MoveId
);

/// Where the mover is at first.
pub(super) const START: PlaceId = PlaceId(0);

/// A place is the position facts that are true there, in order: one for a cell, two for x and y.
pub(super) type Place = ArrayVec<FactId, 4>;

/// An operator at a place. One that stays has `from` equal to `to`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub from: PlaceId,
    pub to: PlaceId,
    pub operator: OperatorId,
    /// It has a precondition that the relaxation ignores.
    pub is_guarded: bool,
}

pub(super) struct Mover {
    pub roles: Roles,
    pub places: IdVec<PlaceId, Place>,
    /// The places where the goal may hold.
    pub ends: Vec<PlaceId>,
    /// Sorted by `from`.
    pub moves: IdVec<MoveId, Move>,
    /// For each move, the goals that it may make true.
    pub goals: Rows<GoalId, MoveId>,
    starts: Vec<usize>,
}

impl Mover {
    /// `None` if the task has no single mover.
    pub fn find(task: &GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let Some(roles) = Roles::new(task, budget)? else {
            return Ok(None);
        };
        let Some(mut explorer) = Explorer::new(task, &roles) else {
            return Ok(None);
        };
        // A tour has an operator or an effect for each of its places. More places mean several movers.
        let parts = task.operator_count() + task.conditional.items().len() + 1;
        let literals = task.preconditions.items().len() + task.effects.items().len();
        let max_work = MAX_WORK_PER_PART * parts + literals;
        let mut total_work = 0;
        while let Some(place) = explorer
            .places
            .get(PlaceId::new(explorer.starts.len() - 1))
            .cloned()
        {
            let Some(work) = explorer.expand(&place) else {
                return Ok(None);
            };
            total_work += work;
            if explorer.places.len() > parts || total_work > max_work {
                return Ok(None);
            }
            budget.spend(WORK_PER_MOVE * work)?;
            budget.fits(SIZE_FACTOR * explorer.moves.bytes())?;
        }
        let mut ends = Vec::new();
        for id in explorer.places.ids() {
            let mut work = 0;
            let may_hold =
                |&literal| explorer.value(&explorer.places[id], literal, &mut work) != Some(false);
            ends.extend(roles.finish.iter().all(may_hold).then_some(id));
            budget.spend(work)?;
        }
        let Explorer {
            places,
            moves,
            goals,
            starts,
            ..
        } = explorer;
        Ok(Some(Self {
            roles,
            places,
            ends,
            moves,
            goals,
            starts,
        }))
    }

    pub fn place_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn moves_from(&self, place: PlaceId) -> impl Iterator<Item = MoveId> + Clone + use<> {
        (self.starts[place.index()]..self.starts[place.index() + 1]).map(MoveId::new)
    }

    pub fn cost(&self, task: &GroundTask, id: MoveId) -> u64 {
        task.costs[self.moves[id].operator]
    }
}

/// Numbers places in the order in which they are first seen. Most are one fact, and need no hashing.
struct Numbering {
    singles: IdVec<FactId, Packed<PlaceId>>,
    others: FxHashMap<Place, PlaceId>,
    count: usize,
}

impl Numbering {
    fn new(task: &GroundTask) -> Self {
        Self {
            singles: IdVec::filled(task.fact_count, Packed::NONE),
            others: FxHashMap::default(),
            count: 0,
        }
    }

    fn get(&self, place: &Place) -> Option<PlaceId> {
        match place[..] {
            [fact] => self.singles[fact].get(),
            _ => self.others.get(place).copied(),
        }
    }

    fn number(&mut self, place: &Place) -> PlaceId {
        self.get(place).unwrap_or_else(|| {
            let id = PlaceId::new(self.count);
            self.count += 1;
            match place[..] {
                [fact] => self.singles[fact] = id.into(),
                _ => drop(self.others.insert(place.clone(), id)),
            }
            id
        })
    }
}

struct Explorer<'a> {
    task: &'a GroundTask,
    roles: &'a Roles,
    places: IdVec<PlaceId, Place>,
    moves: IdVec<MoveId, Move>,
    goals: Rows<GoalId, MoveId>,
    starts: Vec<usize>,
    place_numbers: Numbering,
    /// The operators, grouped by the position facts that they need.
    group_numbers: Numbering,
    groups: Rows<OperatorId, PlaceId>,
    effects: Vec<Literal>,
}

/// The position facts among some. `None` if they are too many for a place.
fn position(roles: &Roles, facts: impl Iterator<Item = FactId>) -> Option<Place> {
    let mut place = Place::new();
    for fact in facts.filter(|&fact| roles.of[fact] == Role::Position) {
        place.try_push(fact).ok()?;
    }
    Some(place)
}

impl<'a> Explorer<'a> {
    fn new(task: &'a GroundTask, roles: &'a Roles) -> Option<Self> {
        let start = position(roles, task.initial.ids().filter(|&fact| task.initial[fact]))?;
        let mut group_numbers = Numbering::new(task);
        let mut members = Vec::with_capacity(task.operator_count());
        for (operator, preconditions) in task.operators().zip(task.preconditions.iter()) {
            let positive = preconditions.iter().filter(|literal| literal.is_positive());
            let required = position(roles, positive.map(|literal| literal.fact()))?;
            members.push((group_numbers.number(&required), operator));
        }
        let mut place_numbers = Numbering::new(task);
        place_numbers.number(&start);
        let groups = Rows::grouped(group_numbers.count, members.iter().copied());
        Some(Self {
            task,
            roles,
            places: vec![start].into(),
            moves: Vec::with_capacity(task.operator_count()).into(),
            goals: Rows::with_capacity(task.operator_count(), task.operator_count()),
            starts: vec![0],
            place_numbers,
            group_numbers,
            groups,
            effects: Vec::new(),
        })
    }

    /// Adds the moves from a place, and gives the work done. `None` if the task proves to be no tour.
    fn expand(&mut self, place: &Place) -> Option<usize> {
        let from = PlaceId::new(self.starts.len() - 1);
        let mut work = 0;
        for subset in 0..1 << place.len() {
            let required: Place = (0..place.len())
                .filter(|bit| subset >> bit & 1 == 1)
                .map(|bit| place[bit])
                .collect();
            for index in self
                .group_numbers
                .get(&required)
                .map_or(0..0, |group| self.groups.range(group))
            {
                let operator = self.groups.items()[index];
                let literals =
                    self.task.preconditions[operator].len() + self.task.effects[operator].len();
                work += 1 + self.task.conditional[operator].len() + literals / WORK_PER_MOVE;
                let Some(is_guarded) = self.allows(place, &self.task.preconditions[operator])
                else {
                    continue;
                };
                if self.task.effects[operator]
                    .iter()
                    .any(|effect| self.roles.of[effect.fact()] == Role::Kept)
                {
                    continue;
                }
                let next = self.successor(place, operator)?;
                let to = self.place_numbers.number(&next);
                if to == self.places.next_id() {
                    self.places.push(next);
                }
                self.moves.push(Move {
                    from,
                    to,
                    operator,
                    is_guarded,
                });
                self.goals.push(self.effects.iter().filter_map(|effect| {
                    if let Role::Goal(goal) = self.roles.of[effect.fact()] {
                        Some(goal)
                    } else {
                        None
                    }
                }));
            }
        }
        self.starts.push(self.moves.len());
        Some(work)
    }

    /// Whether a literal holds at a place, if the place alone settles that.
    fn value(&self, place: &Place, literal: Literal, work: &mut usize) -> Option<bool> {
        *work += 1;
        let fact = literal.fact();
        let is_true = match self.roles.of[fact] {
            Role::Position => place.contains(&fact),
            Role::Derived => {
                let mut is_true = Some(false);
                for &body in self.roles.bodies(fact) {
                    let values = self.task.conditions[body]
                        .iter()
                        .map(|&part| self.value(place, part, work));
                    match values.min_by_key(|value| value.map_or(1, |holds| 2 * u8::from(holds))) {
                        None | Some(Some(true)) => return Some(literal.is_positive()),
                        Some(None) => is_true = None,
                        Some(Some(false)) => {}
                    }
                }
                is_true?
            }
            _ => return None,
        };
        Some(is_true == literal.is_positive())
    }

    /// `None` if the place rules a condition out; otherwise whether it also depends on other facts.
    fn allows(&self, place: &Place, condition: &[Literal]) -> Option<bool> {
        condition.iter().try_fold(false, |is_guarded, literal| {
            match self.roles.of[literal.fact()] {
                Role::Position => {
                    (place.contains(&literal.fact()) == literal.is_positive()).then_some(is_guarded)
                }
                Role::Fixed => (self.task.initial[literal.fact()] == literal.is_positive())
                    .then_some(is_guarded),
                _ => Some(true),
            }
        })
    }

    /// Where an operator leads, leaving its possible effects in `effects`. `None` if that depends on other facts.
    fn successor(&mut self, place: &Place, operator: OperatorId) -> Option<Place> {
        self.effects.clear();
        self.effects.extend(&self.task.effects[operator]);
        for conditional in &self.task.conditional[operator] {
            match self.allows(place, &self.task.conditions[conditional.condition]) {
                Some(true) if self.roles.of[conditional.effect.fact()] == Role::Position => {
                    return None;
                }
                Some(_) => self.effects.push(conditional.effect),
                None => {}
            }
        }
        let mut next: Place = place
            .iter()
            .copied()
            .filter(|&fact| !self.effects.contains(&Literal::new(fact, false)))
            .collect();
        for added in self
            .effects
            .iter()
            .filter(|effect| effect.is_positive() && self.roles.of[effect.fact()] == Role::Position)
        {
            if let Err(position) = next.binary_search(&added.fact()) {
                next.try_insert(position, added.fact()).ok()?;
            }
        }
        Some(next)
    }
}
