//! The task as a state machine that takes a step in a few nanoseconds, by partial evaluation.
//!
//! A state has three parts. The *place* is the position. The *mode* is the facts that matter all over
//! the map, such as a timer. Every other fact is a *bit*. Once the mode and the arc are known, little is left
//! of the arc's operators: a few cases, each with a guard on bits, effects on bits, and the next mode.
//!
//! ```text
//! (timer 0), a -> b:   if (capsule b)        then (not (food b)) (not (capsule b)), mode (timer 9)
//!                      if (not (capsule b))  then (not (food b)),                   mode (timer 0)
//! ```
//!
//! Cases are made when they are first asked for. Invariant: a case whose guard holds does exactly what its
//! operator does in the task, but for facts that nothing reads.

mod cases;

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{ArcId, Graph};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;
use crate::solver::tour::mover::{Mover, PlaceId, START};
use crate::solver::tour::roles::Role;
use cases::Draft;

/// A fluent fact is a bit if operators require or change it at no more places than this.
const MAX_LOCAL_PLACES: usize = 6;
/// A timer has a mode for each of its facts, and a few flags multiply that. With more modes than this for
/// each fact, the side state is not small.
const MAX_MODES_PER_FACT: usize = 6;
/// The work of making a case, beyond reading its operator.
const WORK_PER_CASE: usize = 32;

id!(
    /// A set of the facts that belong to modes. The first is that of the initial state.
    ModeId
);
id!(
    /// A [`Case`].
    CaseId
);

#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    pub operator: OperatorId,
    pub cost: u64,
    pub next_mode: ModeId,
}

/// The small part of a [`State`], which is all that it takes to go back to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub place: PlaceId,
    pub mode: ModeId,
    /// The Zobrist hash of the bits.
    pub hash: u64,
    pub open_goals: u32,
    /// How many flips of a bit led here.
    pub flips: u32,
    /// What the way here cost.
    pub cost: u64,
    /// How often the way here broke the rules.
    pub faults: u32,
}

impl Point {
    /// Whether both are the same state, however they were reached.
    pub fn is_like(&self, other: &Self) -> bool {
        self.hash == other.hash && self.mode == other.mode && self.place == other.place
    }
}

#[derive(Clone)]
pub(super) struct State {
    pub now: Point,
    pub bits: IdVec<FactId, bool>,
    /// The bits that were flipped since the initial state, in order.
    pub trail: Vec<FactId>,
}

impl State {
    /// Goes back to a point on the way here.
    #[inline]
    pub fn rewind(&mut self, point: Point) {
        for fact in self.trail.drain(point.flips as usize..) {
            self.bits[fact] ^= true;
        }
        self.now = point;
    }
}

pub(super) struct Machine<'a> {
    pub task: &'a GroundTask,
    pub mover: &'a Mover,
    pub graph: &'a Graph,
    pub is_bit: IdVec<FactId, bool>,
    /// The facts in which each mode differs from the initial state, in order.
    modes: Rows<FactId, ModeId>,
    max_modes: usize,
    mode_ids: FxHashMap<Box<[FactId]>, ModeId>,
    /// By mode and arc, the first of its cases and one past the last. Both are 0 until they are made.
    table: Vec<[CaseId; 2]>,
    /// Beside each of the graph's operators, a fact of the mode that it needs. That rules most of a timer's out.
    keys: Vec<Packed<FactId>>,
    pub cases: IdVec<CaseId, Case>,
    pub guards: Rows<Literal, CaseId>,
    pub effects: Rows<Literal, CaseId>,
    /// No operator was left out for having too many cases.
    pub is_complete: bool,
    /// For each derived fact, which of its bodies held last. That one is tried first.
    witnesses: IdVec<FactId, Cell<usize>>,
    /// Work that the budget has not been told of yet.
    work: Cell<usize>,
    draft: Draft,
}

impl<'a> Machine<'a> {
    pub fn new(task: &'a GroundTask, mover: &'a Mover, graph: &'a Graph) -> Self {
        let is_bit = bits(task, mover);
        let is_in_mode = |fact: FactId| {
            matches!(mover.roles.of[fact], Role::Fluent | Role::Mark) && !is_bit[fact]
        };
        let in_modes = task.facts().filter(|&fact| is_in_mode(fact));
        let key = |&operator: &OperatorId| {
            let needed = task.preconditions[operator].iter();
            let mut facts = needed.filter(|it| it.is_positive()).map(|it| it.fact());
            let key = facts.find(|&fact| is_in_mode(fact));
            key.map_or(Packed::NONE, Packed::from)
        };
        let mut machine = Self {
            keys: graph.operators.items().iter().map(key).collect(),
            max_modes: MAX_MODES_PER_FACT * (1 + in_modes.count()),
            task,
            mover,
            graph,
            is_bit,
            modes: Rows::default(),
            mode_ids: FxHashMap::default(),
            table: Vec::new(),
            cases: IdVec::default(),
            guards: Rows::default(),
            effects: Rows::default(),
            is_complete: true,
            witnesses: IdVec::filled(task.fact_count, Cell::new(0)),
            work: Cell::new(WORK_PER_CASE * mover.moves.len()),
            draft: Draft::new(task),
        };
        // No arc has case 0, so that an empty entry of the table differs from one that is not made yet.
        let next_mode = machine.mode_id(&[]);
        machine.cases.push(Case {
            operator: OperatorId::default(),
            cost: 0,
            next_mode,
        });
        machine.guards.push([]);
        machine.effects.push([]);
        machine
    }

    pub fn initial_state(&self) -> State {
        State {
            now: Point {
                place: START,
                mode: ModeId::default(),
                hash: 0,
                open_goals: self.mover.roles.goals.len() as u32,
                flips: 0,
                cost: 0,
                faults: 0,
            },
            bits: self.task.initial.clone(),
            trail: Vec::new(),
        }
    }

    #[inline]
    pub fn count_work(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    /// Whether the modes have proved too many.
    pub fn is_overgrown(&self) -> bool {
        self.modes.len() > self.max_modes
    }

    /// Spends the work that was counted, and checks that the tables fit beside `other_bytes`.
    pub fn charge(&self, budget: &mut Budget, other_bytes: usize) -> Result<(), Exhausted> {
        budget.spend(self.work.take())?;
        let cases = self.cases.bytes() + self.guards.bytes() + self.effects.bytes();
        // A vector that grows may hold twice its length.
        budget.fits(2 * (size_of_val(&self.table[..]) + cases + self.modes.bytes()) + other_bytes)
    }

    #[inline]
    pub fn holds(&self, state: &State, literal: Literal) -> bool {
        let fact = literal.fact();
        let is_true = if self.is_bit[fact] {
            state.bits[fact]
        } else {
            self.is_true(state, fact)
        };
        is_true == literal.is_positive()
    }

    #[inline]
    pub fn all_hold(&self, state: &State, literals: &[Literal]) -> bool {
        let failed = literals
            .iter()
            .position(|&literal| !self.holds(state, literal));
        self.count_work(1 + failed.unwrap_or(literals.len()));
        failed.is_none()
    }

    /// The value of a fact that is no bit.
    fn is_true(&self, state: &State, fact: FactId) -> bool {
        if let Some(value) = self.known(state.now.place, state.now.mode, fact) {
            return value;
        }
        let bodies = self.mover.roles.bodies(fact);
        let last = self.witnesses[fact].get();
        let holds = |&index: &usize| self.all_hold(state, &self.task.conditions[bodies[index]]);
        let witness = (last..bodies.len()).chain(0..last).find(holds);
        witness
            .inspect(|&index| self.witnesses[fact].set(index))
            .is_some()
    }

    /// The value of a fact, if the place and the mode settle it.
    #[inline]
    fn known(&self, place: PlaceId, mode: ModeId, fact: FactId) -> Option<bool> {
        match self.mover.roles.of[fact] {
            Role::Fixed | Role::Kept => Some(self.task.initial[fact]),
            Role::Position => Some(self.mover.places[place].contains(&fact)),
            Role::Fluent | Role::Mark if !self.is_bit[fact] => {
                Some(self.task.initial[fact] != self.modes[mode].contains(&fact))
            }
            _ => None,
        }
    }

    pub fn is_goal(&self, state: &State) -> bool {
        state.now.open_goals == 0 && self.all_hold(state, &self.mover.roles.finish)
    }

    /// How many open goals a case reaches.
    pub fn gains(&self, state: &State, case: CaseId) -> usize {
        let is_gain = |effect: &&Literal| {
            matches!(self.mover.roles.of[effect.fact()], Role::Goal(_))
                && !self.holds(state, **effect)
        };
        self.effects[case].iter().filter(is_gain).count()
    }

    /// Makes a literal on a bit true.
    #[inline]
    pub fn set(&self, state: &mut State, effect: Literal) {
        let fact = effect.fact();
        if state.bits[fact] != effect.is_positive() {
            state.bits[fact] = effect.is_positive();
            state.trail.push(fact);
            state.now.flips += 1;
            state.now.hash ^= FxBuildHasher.hash_one((fact, fact));
            state.now.open_goals -= u32::from(matches!(self.mover.roles.of[fact], Role::Goal(_)));
        }
    }

    #[inline]
    pub fn apply(&self, state: &mut State, arc: ArcId, case: CaseId) {
        for &effect in &self.effects[case] {
            self.set(state, effect);
        }
        state.now.place = self.graph.arcs[arc].to;
        state.now.mode = self.cases[case].next_mode;
        state.now.cost = state.now.cost.saturating_add(self.cases[case].cost);
    }

    /// The cases of an arc in a mode.
    #[inline]
    pub fn cases(
        &mut self,
        mode: ModeId,
        arc: ArcId,
    ) -> impl Iterator<Item = CaseId> + Clone + use<> {
        let entry = mode.index() * self.graph.arcs.len() + arc.index();
        if self.table[entry][0] == CaseId::default() {
            self.table[entry] = self.make_cases(mode, arc);
        }
        let [first, end] = self.table[entry];
        (first.0..end.0).map(CaseId)
    }
}

/// Which facts are bits: the marks, and the fluent facts that matter in one spot, such as a cell being empty.
fn bits(task: &GroundTask, mover: &Mover) -> IdVec<FactId, bool> {
    let roles = &mover.roles.of;
    let mut last_place = IdVec::filled(task.fact_count, None);
    let mut places: IdVec<FactId, usize> = IdVec::filled(task.fact_count, 0);
    let mut last_spender = IdVec::filled(task.fact_count, None);
    let mut spenders: IdVec<FactId, usize> = IdVec::filled(task.fact_count, 0);
    for step in mover.moves.iter() {
        for &effect in &task.effects[step.operator] {
            let fact = effect.fact();
            if roles[fact] == Role::Mark && task.preconditions[step.operator].contains(&!effect) {
                spenders[fact] +=
                    usize::from(last_spender[fact].replace(step.from) != Some(step.from));
            }
        }
        let conditional = task.conditional[step.operator]
            .iter()
            .map(|effect| &effect.effect);
        let plain = task.preconditions[step.operator]
            .iter()
            .chain(&task.effects[step.operator]);
        for fact in plain.chain(conditional).map(|literal| literal.fact()) {
            places[fact] += usize::from(last_place[fact].replace(step.from) != Some(step.from));
        }
    }
    // A flag that capsules set and ghosts read is in few places too, but then so few facts are that it does no harm
    // in the mode. There, searches tell its values apart from the start.
    let is_local = |fact: FactId| roles[fact] == Role::Fluent && places[fact] <= MAX_LOCAL_PLACES;
    let are_many = task.facts().filter(|&fact| is_local(fact)).count() > MAX_LOCAL_PLACES;
    let is_bit = |fact: FactId| match roles[fact] {
        Role::Goal(_) => true,
        // What most places can use up is the first value of a counter, such as a tank that is never full again.
        Role::Mark => spenders[fact] <= MAX_LOCAL_PLACES.max(mover.place_count() / 2),
        _ => are_many && is_local(fact),
    };
    task.facts().map(is_bit).collect()
}
