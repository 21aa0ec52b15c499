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
/// More operators that change the side state from anywhere are no bookkeeping, but the moves of other movers.
const MAX_SIDE_OPERATORS: usize = 256;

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

    #[inline(always)]
    fn get(&self, place: &Place) -> Option<PlaceId> {
        match place[..] {
            [fact] => self.singles[fact].get(),
            _ if self.others.is_empty() => None,
            _ => self.others.get(place).copied(),
        }
    }

    #[inline(always)]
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
        let mut side_operators = 0;
        let mut members = Vec::with_capacity(task.operator_count());
        for (operator, preconditions) in task.operators().zip(task.preconditions.iter()) {
            let positive = preconditions.iter().filter(|literal| literal.is_positive());
            let required = position(roles, positive.map(|literal| literal.fact()))?;
            let is_fluent = |effect: &Literal| roles.of[effect.fact()] == Role::Fluent;
            side_operators +=
                usize::from(required.is_empty() && task.effects[operator].iter().any(is_fluent));
            members.push((group_numbers.number(&required), operator));
        }
        if side_operators > MAX_SIDE_OPERATORS {
            return None;
        }
        let mut place_numbers = Numbering::new(task);
        place_numbers.number(&start);
        let groups = Rows::grouped(group_numbers.count, members.iter().copied());
        let mut places = Vec::with_capacity(group_numbers.count);
        places.push(start);
        Some(Self {
            task,
            roles,
            places: places.into(),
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
            let mut required = Place::new();
            for (bit, &fact) in place.iter().enumerate() {
                if subset >> bit & 1 == 1 {
                    required.push(fact);
                }
            }
            let group = self.group_numbers.get(&required);
            for index in group.map_or(0..0, |group| self.groups.range(group)) {
                let operator = self.groups.items()[index];
                work += self.try_operator(from, place, operator)?;
            }
        }
        self.starts.push(self.moves.len());
        Some(work)
    }

    /// Adds the move that an operator makes from a place, if any, and gives the work done. `None` if where it leads
    /// depends on more than the place.
    #[inline]
    fn try_operator(
        &mut self,
        from: PlaceId,
        place: &Place,
        operator: OperatorId,
    ) -> Option<usize> {
        let Self { task, roles, .. } = *self;
        let preconditions = &task.preconditions[operator];
        let conditionals = &task.conditional[operator];
        let mut effects = &task.effects[operator];
        let work = 1 + conditionals.len() + (preconditions.len() + effects.len()) / WORK_PER_MOVE;
        let Some(is_guarded) = self.allows(place, preconditions) else {
            return Some(work);
        };
        if effects
            .iter()
            .any(|effect| roles.of[effect.fact()] == Role::Kept)
        {
            return Some(work);
        }
        if !conditionals.is_empty() {
            self.list_effects(place, operator)?;
            effects = &self.effects;
        }
        let next = successor(roles, place, effects)?;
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
        let goal = |effect: &Literal| match roles.of[effect.fact()] {
            Role::Goal(goal) => Some(goal),
            _ => None,
        };
        self.goals.push(effects.iter().filter_map(goal));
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
    #[inline]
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

    /// Leaves an operator's possible effects at a place in `effects`. `None` if the position depends on other facts.
    fn list_effects(&mut self, place: &Place, operator: OperatorId) -> Option<()> {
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
        Some(())
    }
}

/// Where some effects lead from a place. `None` if that is too many facts for a place.
#[inline]
fn successor(roles: &Roles, place: &Place, effects: &[Literal]) -> Option<Place> {
    let mut next = Place::new();
    for &fact in place {
        if !effects
            .iter()
            .any(|&effect| effect == Literal::new(fact, false))
        {
            next.push(fact);
        }
    }
    for effect in effects {
        let fact = effect.fact();
        if effect.is_positive() && roles.of[fact] == Role::Position && !next.contains(&fact) {
            next.try_push(fact).ok()?;
        }
    }
    if !next.is_sorted() {
        next.sort_unstable();
    }
    Some(next)
}
