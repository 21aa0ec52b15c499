//! Finds the mover: the few facts that go back and forth, and the places that they can describe.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId, id};
use crate::solver::rows::Rows;

/// The work of looking at one operator or conditional effect at one place.
const WORK_PER_MOVE: usize = 16;
/// What is built from the moves takes about this many times their own size.
const SIZE_FACTOR: usize = 4;

id!(
    /// A place, numbered in the order in which they are found.
    PlaceId
);
id!(
    /// A [`Move`].
    MoveId
);
id!(
    /// A literal of the task's goal.
    GoalId
);

/// Where the mover is at first.
pub(super) const START: PlaceId = PlaceId(0);

/// A place is the position facts that are true there, in order: one for a cell, two for x and y.
type Place = ArrayVec<FactId, 4>;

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
    /// Sorted by `from`.
    pub moves: IdVec<MoveId, Move>,
    /// For each move, the goals that it may make true.
    pub goals: Rows<GoalId, MoveId>,
    starts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Never differs from its initial value.
    Fixed,
    /// Changes once at most, or is never read.
    Mark,
    Position,
    /// A mark that has to change: the goal's literal at this index.
    Goal(GoalId),
    /// A mark that the goal needs unchanged.
    Kept,
}

impl Mover {
    pub fn find(task: &GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let Some(mut explorer) = roles(task).and_then(|roles| Explorer::new(task, roles)) else {
            return Ok(None);
        };
        // A tour has an operator or an effect for each of its places. More places mean several movers.
        let max_places = task.operator_count() + task.conditional.items().len() + 1;
        let mut mover = Self {
            moves: Vec::with_capacity(task.operator_count()).into(),
            goals: Rows::default(),
            starts: vec![0],
        };
        while let Some(place) = explorer.places.get(mover.place_count()).cloned() {
            let Some(work) = explorer
                .expand(&place, &mut mover)
                .filter(|_| explorer.places.len() <= max_places)
            else {
                return Ok(None);
            };
            mover.starts.push(mover.moves.len());
            budget.spend(WORK_PER_MOVE * work)?;
            budget.fits(SIZE_FACTOR * mover.moves.bytes())?;
        }
        Ok(Some(mover))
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

/// `None` if a goal can be undone and done again, or if there are derived facts.
fn roles(task: &GroundTask) -> Option<IdVec<FactId, Role>> {
    if task.fact_count > task.basic_count {
        return None;
    }
    let [mut changed, mut restored, mut read] =
        [(); 3].map(|()| IdVec::filled(task.fact_count, false));
    for effect in task.effects.items().iter().chain(
        task.conditional
            .items()
            .iter()
            .map(|conditional| &conditional.effect),
    ) {
        let fact = effect.fact();
        if effect.is_positive() == task.initial[fact] {
            restored[fact] = true;
        } else {
            changed[fact] = true;
        }
    }
    task.preconditions
        .items()
        .iter()
        .chain(task.conditions.items())
        .for_each(|literal| read[literal.fact()] = true);
    let role = |fact: FactId| match changed[fact] {
        false => Role::Fixed,
        true if restored[fact] && read[fact] => Role::Position,
        true => Role::Mark,
    };
    let mut roles: IdVec<FactId, Role> = task.facts().map(role).collect();
    for (index, goal) in GoalId::range(task.goal.len()).zip(&task.goal) {
        let fact = goal.fact();
        let holds = task.initial[fact] == goal.is_positive();
        roles[fact] = match roles[fact] {
            Role::Fixed if holds => Role::Fixed,
            Role::Mark if !restored[fact] => {
                if holds {
                    Role::Kept
                } else {
                    Role::Goal(index)
                }
            }
            _ => return None,
        };
    }
    // A start that nothing leads back to changes only once, but is a position all the same.
    for (preconditions, effects) in task.preconditions.iter().zip(task.effects.iter()) {
        let has_position = |literals: &[Literal]| {
            literals
                .iter()
                .any(|literal| literal.is_positive() && roles[literal.fact()] == Role::Position)
        };
        if !has_position(preconditions) && has_position(effects) {
            for left in preconditions
                .iter()
                .filter(|&&literal| literal.is_positive() && effects.contains(&!literal))
            {
                if roles[left.fact()] == Role::Mark {
                    roles[left.fact()] = Role::Position;
                }
            }
        }
    }
    Some(roles)
}

struct Explorer<'a> {
    task: &'a GroundTask,
    roles: IdVec<FactId, Role>,
    places: Vec<Place>,
    place_numbers: FxHashMap<Place, PlaceId>,
    /// The operators, grouped by the position facts that they need.
    group_numbers: FxHashMap<Place, usize>,
    groups: Rows<OperatorId>,
    effects: Vec<Literal>,
}

impl<'a> Explorer<'a> {
    fn new(task: &'a GroundTask, roles: IdVec<FactId, Role>) -> Option<Self> {
        let position = |facts: &mut dyn Iterator<Item = FactId>| {
            let mut place = Place::new();
            facts
                .filter(|&fact| roles[fact] == Role::Position)
                .try_for_each(|fact| place.try_push(fact))
                .ok()
                .map(|()| place)
        };
        let start = position(&mut task.facts().filter(|&fact| task.initial[fact]))?;
        let mut group_numbers =
            FxHashMap::with_capacity_and_hasher(task.fact_count, Default::default());
        let mut members = Vec::with_capacity(task.operator_count());
        for (operator, preconditions) in task.operators().zip(task.preconditions.iter()) {
            let required = position(
                &mut preconditions
                    .iter()
                    .filter(|literal| literal.is_positive())
                    .map(|literal| literal.fact()),
            )?;
            let next = group_numbers.len();
            members.push((*group_numbers.entry(required).or_insert(next), operator));
        }
        let mut place_numbers =
            FxHashMap::with_capacity_and_hasher(group_numbers.len(), Default::default());
        place_numbers.insert(start.clone(), START);
        let groups = Rows::grouped(group_numbers.len(), members.iter().copied());
        Some(Self {
            task,
            roles,
            places: vec![start],
            place_numbers,
            group_numbers,
            groups,
            effects: Vec::new(),
        })
    }

    /// Adds the moves from a place, and gives the work done. `None` if the task proves to be no tour.
    fn expand(&mut self, place: &Place, mover: &mut Mover) -> Option<usize> {
        let from = PlaceId::new(mover.place_count());
        let mut work = 0;
        for subset in 0..1 << place.len() {
            let required: Place = (0..place.len())
                .filter(|bit| subset >> bit & 1 == 1)
                .map(|bit| place[bit])
                .collect();
            for index in self
                .group_numbers
                .get(&required)
                .map_or(0..0, |&group| self.groups.range(group))
            {
                let operator = self.groups.items()[index];
                work += 1 + self.task.conditional[operator].len();
                let Some(is_guarded) = self.allows(place, &self.task.preconditions[operator])
                else {
                    continue;
                };
                if self.task.effects[operator]
                    .iter()
                    .any(|effect| self.roles[effect.fact()] == Role::Kept)
                {
                    continue;
                }
                let next = self.successor(place, operator)?;
                let to = *self.place_numbers.entry(next).or_insert_with_key(|next| {
                    self.places.push(next.clone());
                    PlaceId::new(self.places.len() - 1)
                });
                mover.moves.push(Move {
                    from,
                    to,
                    operator,
                    is_guarded,
                });
                mover.goals.push(self.effects.iter().filter_map(|effect| {
                    if let Role::Goal(goal) = self.roles[effect.fact()] {
                        Some(goal)
                    } else {
                        None
                    }
                }));
            }
        }
        Some(work)
    }

    /// `None` if the place rules a condition out; otherwise whether it also depends on marks.
    fn allows(&self, place: &Place, condition: &[Literal]) -> Option<bool> {
        condition.iter().try_fold(false, |is_guarded, literal| {
            match self.roles[literal.fact()] {
                Role::Position => {
                    (place.contains(&literal.fact()) == literal.is_positive()).then_some(is_guarded)
                }
                Role::Fixed => (self.task.initial[literal.fact()] == literal.is_positive())
                    .then_some(is_guarded),
                _ => Some(true),
            }
        })
    }

    /// Where an operator leads, leaving its possible effects in `effects`. `None` if that depends on marks.
    fn successor(&mut self, place: &Place, operator: OperatorId) -> Option<Place> {
        self.effects.clear();
        self.effects.extend(&self.task.effects[operator]);
        for conditional in &self.task.conditional[operator] {
            match self.allows(place, &self.task.conditions[conditional.condition]) {
                Some(true) if self.roles[conditional.effect.fact()] == Role::Position => {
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
            .filter(|effect| effect.is_positive() && self.roles[effect.fact()] == Role::Position)
        {
            if let Err(position) = next.binary_search(&added.fact()) {
                next.try_insert(position, added.fact()).ok()?;
            }
        }
        Some(next)
    }
}
