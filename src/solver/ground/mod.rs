//! Grounding: from actions with variables to a flat task over numbered facts.
//!
//! `reach` finds the atoms and actions that are reachable if nothing is ever deleted, by joins. `instantiate`
//! then writes out each of those actions. The result stays close to the task as written:
//!
//! - Static atoms are gone, and so are atoms that can never be true. A fact may still be one that never changes.
//! - A disjunction becomes several operators, effects or axioms. A large one, or one in the goal, becomes a derived fact.
//! - Quantifiers are written out, so `(not (exists (?c) (food ?c)))` is a list of negative literals.
//! - An effect's condition loses what the precondition settles, and `(when (food c) (not (food c)))` is a plain delete.

mod clause;
mod costs;
mod fluents;
mod formula;
mod instantiate;
mod join;
pub(crate) mod listing;
mod metric;
pub(crate) mod numeric;
mod reach;
mod rewritten;
mod table;
mod witnesses;

use std::ops::Not;

use super::budget::{Budget, Exhausted};
use super::ids::{ConditionId, FactId, Id, IdVec, OperatorId, Packed};
use super::rows::Rows;
pub(crate) use formula::{normalise, normalise_effects};
use metric::Objective;
use numeric::Numeric;
pub(crate) use rewritten::Rewritten;

use crate::pddl::{ActionId, Plan, Relation, Step, Task};

/// Grounding starts with at least this much stack, which is enough for a join over every variable.
const STACK_MARGIN: usize = 1 << 20;

/// About what an object takes in the task as read.
const OBJECT_BYTES: usize = 64;

/// About what the task as read takes, with its text.
fn read_bytes(task: &Task) -> usize {
    let numbers = task.values.iter().map(|values| &values.defined);
    let rows: usize = task.init.iter().chain(numbers).map(Relation::bytes).sum();
    2 * rows + OBJECT_BYTES * task.object_count()
}

/// A fact or its negation. As an effect, an add or a delete. Literals sort by fact, the positive one first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(u32);

impl Literal {
    #[inline]
    pub fn new(fact: FactId, positive: bool) -> Self {
        Self((fact.index() as u32) << 1 | u32::from(!positive))
    }

    #[inline]
    pub fn fact(self) -> FactId {
        FactId::new((self.0 >> 1) as usize)
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A literal's index is below twice the number of facts.
impl Id for Literal {
    #[inline]
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An effect that happens if its condition holds before the step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditional {
    pub condition: ConditionId,
    pub effect: Literal,
}

/// Makes `head` true if `body` holds. Only a lower layer's facts appear negated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axiom {
    pub head: FactId,
    pub body: ConditionId,
    pub layer: u32,
}

/// Facts and operators are numbered from 0. Every list of literals is sorted and names no fact twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroundTask {
    /// All facts, derived ones included.
    pub fact_count: usize,
    /// The facts below this are changed by operators. The others are false unless an axiom or a comparison makes them true.
    pub basic_count: usize,
    /// For each basic fact, whether it is true at the start.
    pub initial: IdVec<FactId, bool>,
    pub goal: Vec<Literal>,
    pub preconditions: Rows<Literal, OperatorId>,
    /// What each operator always adds and deletes. May repeat a precondition.
    pub effects: Rows<Literal, OperatorId>,
    /// Where an add and a delete meet, conditional or not, the add wins.
    pub conditional: Rows<Conditional, OperatorId>,
    /// Scaled to whole numbers, which may be 0. Add them with saturation.
    pub costs: IdVec<OperatorId, u64>,
    /// Sorted by layer.
    pub axioms: Vec<Axiom>,
    /// The conditions of conditional effects, which are never empty, and the bodies of axioms.
    pub conditions: Rows<Literal, ConditionId>,
    /// `None` for a classical task.
    pub numeric: Option<Numeric>,
}

impl GroundTask {
    pub fn operator_count(&self) -> usize {
        self.costs.len()
    }

    pub fn facts(&self) -> impl DoubleEndedIterator<Item = FactId> + Clone + use<> {
        FactId::range(self.fact_count)
    }

    pub fn operators(&self) -> impl DoubleEndedIterator<Item = OperatorId> + Clone + use<> {
        OperatorId::range(self.operator_count())
    }

    /// The place of a fact among the derived ones, if it is one.
    #[inline]
    pub fn derived_index(&self, fact: FactId) -> Option<usize> {
        fact.index().checked_sub(self.basic_count)
    }

    /// The condition of a numeric effect, which may have none.
    pub fn condition(&self, condition: Packed<ConditionId>) -> &[Literal] {
        condition.get().map_or(&[], |id| &self.conditions[id])
    }

    /// Whether the metric is no sum of the operators' costs.
    pub fn has_general_metric(&self) -> bool {
        self.numeric
            .as_ref()
            .is_some_and(|numeric| numeric.final_cost.is_some())
    }

    pub fn plan_cost(&self, operators: &[OperatorId]) -> u64 {
        operators
            .iter()
            .fold(0, |sum, &operator| sum.saturating_add(self.costs[operator]))
    }

    pub fn bytes(&self) -> usize {
        let rows = self.preconditions.bytes()
            + self.effects.bytes()
            + self.conditional.bytes()
            + self.conditions.bytes();
        rows + self.numeric.as_ref().map_or(0, Numeric::bytes)
            + self.costs.bytes()
            + size_of_val(&self.axioms[..])
    }
}

/// A ground task, and the way back from it to the task as written.
#[derive(Debug)]
pub(crate) struct Grounding {
    pub task: GroundTask,
    /// Each operator's action, and its row in that action's `arguments`.
    origins: IdVec<OperatorId, (ActionId, u32)>,
    arguments: Vec<Relation>,
    /// Each operator's cost before it was scaled.
    true_costs: IdVec<OperatorId, f64>,
    /// How many units of operator cost make a cost of 1.
    scale: f64,
    /// For a metric that is an expression.
    objective: Option<Objective>,
}

impl Grounding {
    /// Returns `None` if grounding alone proves that there is no plan.
    pub fn new(task: &Task, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        budget.hold(read_bytes(task))?;
        stacker::maybe_grow(STACK_MARGIN, 4 * STACK_MARGIN, || {
            let database = reach::reachable(task, budget)?;
            instantiate::instantiate(task, database, budget)
        })
    }

    /// The step that an operator stands for.
    pub fn step(&self, operator: OperatorId) -> Step {
        let (action, row) = self.origins[operator];
        Step {
            action,
            args: self.arguments[action.index()].row(row).into(),
        }
    }

    pub fn plan(&self, operators: &[OperatorId]) -> Plan {
        Plan::new(
            operators
                .iter()
                .map(|&operator| self.step(operator))
                .collect(),
        )
    }
}
