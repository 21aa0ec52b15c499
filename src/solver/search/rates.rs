//! The numbers in the relaxation: how fast each unit moves each comparison toward being true.
//!
//! A unit has a comparison as an effect if it can move it the right way (the subgoaling relaxation of
//! Scala, Haslum, Thiébaux and Ramírez). To LM-cut and to landmarks that is a plain effect, which is
//! safe: no plan makes the comparison true without such a step. FF also asks how many steps it takes.

use super::bits;
use super::relaxed::PropositionId;
use crate::pddl::numeric::Comparator;
use crate::solver::ground::GroundTask;
use crate::solver::ground::numeric::{Assignment, Comparison, Linear, Numeric, VariableId};
use crate::solver::ids::{ConditionId, Id, IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;

id!(
    /// A variable, or its negation, that operators use up and may not take below some floor.
    ResourceId
);

/// How far inside a strict bound a value must be.
pub(super) const MARGIN: f64 = 1e-6;

/// What one step of a unit does for one of its effects.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rate {
    /// It makes it true.
    Once,
    /// It adds this to a comparison's difference.
    Fixed(f64),
    /// What the assignments with this condition do depends on the state.
    Varying(Packed<ConditionId>),
}

#[derive(Clone, Copy)]
pub(super) struct Resource {
    pub variable: VariableId,
    /// 1 for a stock, and -1 for room under a ceiling.
    pub sign: f64,
    /// Is never true in a state. It is the effect of every unit that adds to the resource.
    pub supply: PropositionId,
}

/// What an operator always adds to a resource.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub resource: ResourceId,
    pub amount: f64,
    /// The least that its precondition lets it leave, if it uses the resource up.
    pub floor: Option<f64>,
}

pub(super) struct Rates {
    pub numeric: Numeric,
    /// Where a state's values start.
    pub first_value: usize,
    pub comparisons: IdVec<PropositionId, Option<Comparison>>,
    /// Beside the items of [`Relaxed::effects`](super::relaxed::Relaxed::effects).
    pub by_effect: Vec<Rate>,
    pub resources: IdVec<ResourceId, Resource>,
    pub flows: Rows<Flow, OperatorId>,
    /// For each variable, its resources with sign 1 and with sign -1.
    resources_of: IdVec<VariableId, [Option<ResourceId>; 2]>,
    readers: Rows<u32, VariableId>,
    /// Beside the comparisons of `numeric`.
    linear: Vec<Option<Linear>>,
}

/// 1 if only a greater difference can make a comparison true, and -1 if only a smaller one can.
pub(super) fn direction(comparator: Comparator) -> Option<f64> {
    match comparator {
        Comparator::Greater | Comparator::GreaterOrEqual => Some(1.0),
        Comparator::Less | Comparator::LessOrEqual => Some(-1.0),
        Comparator::Equal | Comparator::NotEqual => None,
    }
}

pub(super) fn margin(comparator: Comparator) -> f64 {
    match comparator {
        Comparator::Less | Comparator::Greater | Comparator::NotEqual => MARGIN,
        _ => 0.0,
    }
}

impl Rates {
    /// `helper` makes a new proposition.
    pub fn new(
        task: &GroundTask,
        numeric: &Numeric,
        mut helper: impl FnMut() -> PropositionId,
    ) -> Self {
        let linear =
            |comparison: &Comparison| Linear::of(&numeric.expressions[comparison.difference]);
        let mut rates = Self {
            numeric: numeric.clone(),
            first_value: bits::words_for(task.fact_count),
            comparisons: numeric
                .comparisons_by_fact(task.fact_count)
                .iter()
                .copied()
                .collect(),
            by_effect: Vec::new(),
            resources: IdVec::default(),
            flows: Rows::default(),
            resources_of: IdVec::filled(numeric.initial.len(), [None; 2]),
            readers: numeric.readers(),
            linear: numeric.comparisons.iter().map(linear).collect(),
        };
        let mut bounds = IdVec::filled(task.fact_count, None);
        for (comparison, linear) in numeric.comparisons.iter().zip(&rates.linear) {
            bounds[comparison.fact] = linear
                .as_ref()
                .and_then(|linear| Bound::of(comparison, linear));
        }
        let floor = |operator: OperatorId, variable, sign, amount: f64| {
            let guards = task.preconditions[operator]
                .iter()
                .filter_map(|literal| bounds[literal.fact()]);
            let least = guards
                .filter(|bound| bound.variable == variable && bound.sign == sign)
                .map(|bound| bound.least)
                .reduce(f64::max)?;
            (amount < 0.0).then_some(least + amount)
        };
        let steps = |operator: OperatorId| {
            let always = numeric.assignments[operator]
                .iter()
                .filter(|assignment| assignment.condition == Packed::NONE);
            let steps = always.filter_map(|assignment| {
                Some((assignment.target, numeric.fixed_step(assignment)?))
            });
            steps
                .flat_map(|(variable, step)| [(variable, 0, 1.0, step), (variable, 1, -1.0, -step)])
        };
        for operator in task.operators() {
            for (variable, side, sign, amount) in steps(operator) {
                if floor(operator, variable, sign, amount).is_some()
                    && rates.resources_of[variable][side].is_none()
                {
                    rates.resources_of[variable][side] = Some(rates.resources.next_id());
                    rates.resources.push(Resource {
                        variable,
                        sign,
                        supply: helper(),
                    });
                }
            }
        }
        for operator in task.operators() {
            rates.flows.push(
                steps(operator).filter_map(|(variable, side, sign, amount)| {
                    let resource = rates.resources_of[variable][side]?;
                    Some(Flow {
                        resource,
                        amount,
                        floor: floor(operator, variable, sign, amount),
                    })
                }),
            );
        }
        rates
    }

    /// The comparisons and supplies that the assignments with one condition may help.
    pub fn effects(
        &self,
        operator: OperatorId,
        condition: Packed<ConditionId>,
    ) -> Vec<(PropositionId, Rate)> {
        let assignments = || {
            self.numeric.assignments[operator]
                .iter()
                .filter(|assignment| assignment.condition == condition)
        };
        let mut places: Vec<u32> = assignments()
            .flat_map(|assignment| &self.readers[assignment.target])
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        let mut effects = Vec::new();
        for place in places {
            let comparison = self.numeric.comparisons[place as usize];
            let is_read = |assignment: &&Assignment| {
                self.readers[assignment.target]
                    .binary_search(&place)
                    .is_ok()
            };
            let part = |assignment: &Assignment| {
                let weight = self.linear[place as usize]
                    .as_ref()?
                    .weight(assignment.target);
                Some(weight * self.numeric.fixed_step(assignment)?)
            };
            let rate = match assignments().filter(is_read).map(part).sum::<Option<f64>>() {
                None => Rate::Varying(condition),
                Some(0.0) => continue,
                Some(step)
                    if direction(comparison.comparator).is_some_and(|sign| sign * step < 0.0) =>
                {
                    continue;
                }
                Some(step) => Rate::Fixed(step),
            };
            effects.push((PropositionId::new(comparison.fact.index()), rate));
        }
        for assignment in assignments() {
            let step = self.numeric.fixed_step(assignment);
            for resource in self.resources_of[assignment.target].into_iter().flatten() {
                let Resource { sign, supply, .. } = self.resources[resource];
                if step.is_none_or(|step| sign * step > 0.0) {
                    effects.push((supply, Rate::Once));
                }
            }
        }
        effects
    }

    #[inline]
    pub fn value(&self, state: &[u64], variable: VariableId) -> f64 {
        f64::from_bits(state[self.first_value + variable.index()])
    }

    pub fn bytes(&self) -> usize {
        let tables = self.flows.bytes() + self.readers.bytes() + self.comparisons.bytes();
        2 * self.numeric.bytes() + size_of_val(&self.by_effect[..]) + tables
    }
}

/// A comparison that says `sign * variable >= least`.
#[derive(Clone, Copy)]
struct Bound {
    variable: VariableId,
    sign: f64,
    least: f64,
}

impl Bound {
    fn of(comparison: &Comparison, difference: &Linear) -> Option<Self> {
        let &[(variable, weight)] = &difference.terms[..] else {
            return None;
        };
        let direction = direction(comparison.comparator).filter(|_| weight != 0.0)?;
        Some(Self {
            variable,
            sign: (direction * weight).signum(),
            least: (margin(comparison.comparator) - direction * difference.constant) / weight.abs(),
        })
    }
}
