//! The numbers of a ground task.
//!
//! A comparison is a derived fact, so everything that reads conditions needs no case for it. NaN
//! stands for an undefined value. Expressions keep the order of their operations, so that they have
//! the very values that the validator computes.

use crate::pddl::numeric::{Comparator, Operator, Update};
use crate::solver::ids::{ConditionId, FactId, IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;

id!(
    /// A ground numeric fluent that can change.
    VariableId
);
id!(
    /// A row of [`Numeric::expressions`].
    ExpressionId
);

/// An expression of up to twice this many tokens is evaluated with no allocation.
const SMALL_STACK: usize = 8;

/// Adding a constant below this cannot overflow.
const SAFE_STEP: f64 = 1e100;

/// One part of an expression in postfix order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    /// The bits of an `f64`.
    Number(u64),
    Variable(VariableId),
    Apply(Operator),
}

impl Token {
    pub fn number(number: f64) -> Self {
        Self::Number(number.to_bits())
    }

    /// Appends itself to an expression, and works out an operation on two numbers at once.
    pub fn push_folding(self, tokens: &mut Vec<Token>) {
        if let (Self::Apply(operator), &[.., Self::Number(left), Self::Number(right)]) =
            (self, &tokens[..])
        {
            let result = operator.apply(f64::from_bits(left), f64::from_bits(right));
            tokens.truncate(tokens.len() - 2);
            tokens.push(Self::number(result.unwrap_or(f64::NAN)));
        } else {
            tokens.push(self);
        }
    }
}

pub(crate) fn constant(tokens: &[Token]) -> Option<f64> {
    match *tokens {
        [Token::Number(bits)] => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// The variables that an expression reads, with repeats.
pub(crate) fn variables(tokens: &[Token]) -> impl Iterator<Item = VariableId> + Clone {
    tokens.iter().filter_map(|token| match *token {
        Token::Variable(variable) => Some(variable),
        _ => None,
    })
}

#[inline]
pub(crate) fn evaluate(tokens: &[Token], value: impl Fn(VariableId) -> f64) -> f64 {
    let mut small = [0.0; SMALL_STACK];
    let mut large;
    let below: &mut [f64] = if tokens.len() < 2 * SMALL_STACK {
        &mut small
    } else {
        large = vec![0.0; tokens.len() / 2 + 1];
        &mut large
    };
    let mut depth = 0;
    let mut top = 0.0;
    for &token in tokens {
        let next = match token {
            Token::Number(bits) => f64::from_bits(bits),
            Token::Variable(variable) => value(variable),
            Token::Apply(operator) => {
                depth -= 1;
                top = operator.apply(below[depth], top).unwrap_or(f64::NAN);
                continue;
            }
        };
        below[depth] = std::mem::replace(&mut top, next);
        depth += 1;
    }
    top
}

/// A constant plus a weighted sum of variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub constant: f64,
    /// Sorted, with each variable once.
    pub terms: Vec<(VariableId, f64)>,
}

impl Linear {
    /// `None` if variables are multiplied together or divided by, or a part is undefined.
    pub fn of(tokens: &[Token]) -> Option<Self> {
        let mut stack: Vec<Self> = Vec::new();
        for &token in tokens {
            let next = match token {
                Token::Number(bits) => Self {
                    constant: f64::from_bits(bits),
                    terms: Vec::new(),
                },
                Token::Variable(variable) => Self {
                    constant: 0.0,
                    terms: vec![(variable, 1.0)],
                },
                Token::Apply(operator) => {
                    let right = stack.pop()?;
                    stack.pop()?.combine(operator, right)?
                }
            };
            stack.push(next);
        }
        let mut sum = stack.pop()?;
        sum.terms.sort_by_key(|&(variable, _)| variable);
        sum.terms.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += later.1;
            }
            is_same
        });
        let is_defined =
            sum.constant.is_finite() && sum.terms.iter().all(|term| term.1.is_finite());
        is_defined.then_some(sum)
    }

    fn combine(mut self, operator: Operator, right: Self) -> Option<Self> {
        match operator {
            Operator::Add => {
                self.constant += right.constant;
                self.terms.extend(right.terms);
                Some(self)
            }
            Operator::Subtract => self.combine(Operator::Add, right.times(-1.0)),
            Operator::Multiply if self.terms.is_empty() => Some(right.times(self.constant)),
            Operator::Multiply if right.terms.is_empty() => Some(self.times(right.constant)),
            Operator::Divide if right.terms.is_empty() => Some(self.times(1.0 / right.constant)),
            Operator::Multiply | Operator::Divide => None,
        }
    }

    fn times(mut self, factor: f64) -> Self {
        self.constant *= factor;
        self.terms.iter_mut().for_each(|term| term.1 *= factor);
        self
    }

    pub fn weight(&self, variable: VariableId) -> f64 {
        let place = self.terms.binary_search_by_key(&variable, |term| term.0);
        place.map_or(0.0, |place| self.terms[place].1)
    }
}

/// Makes `fact` true where `difference`, its left side less its right, compares to 0 in this way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub fact: FactId,
    pub comparator: Comparator,
    pub difference: ExpressionId,
}

/// A numeric effect. Its condition and its value are read in the state before the step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    pub condition: Packed<ConditionId>,
    pub target: VariableId,
    pub update: Update,
    pub value: ExpressionId,
}

/// Adds `weight * value` to what a plan costs. It is what is left of an effect on a fluent, such as
/// a score, that only the metric reads. The step still fails if the value is undefined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Charge {
    pub condition: Packed<ConditionId>,
    pub weight: f64,
    pub value: ExpressionId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Numeric {
    pub initial: IdVec<VariableId, f64>,
    pub expressions: Rows<Token, ExpressionId>,
    pub comparisons: Vec<Comparison>,
    /// Each operator's are sorted by target.
    pub assignments: Rows<Assignment, OperatorId>,
    pub charges: Rows<Charge, OperatorId>,
    /// If there is one, a plan costs its charges plus this value at its end, and the operators'
    /// costs are only a guide.
    pub final_cost: Option<ExpressionId>,
}

impl Numeric {
    /// What an assignment adds to its target, if that is the same in every state.
    pub fn fixed_step(&self, assignment: &Assignment) -> Option<f64> {
        let value = constant(&self.expressions[assignment.value])
            .filter(|value| value.abs() < SAFE_STEP)?;
        match assignment.update {
            Update::Increase => Some(value),
            Update::Decrease => Some(-value),
            _ => None,
        }
    }

    /// False only if an operator's numeric effects are defined in every state.
    pub fn may_fail(&self, operator: OperatorId) -> bool {
        let is_safe = |assignment: &Assignment| {
            self.fixed_step(assignment).is_some() && !self.initial[assignment.target].is_nan()
        };
        let is_fixed =
            |charge: &Charge| constant(&self.expressions[charge.value]).is_some_and(f64::is_finite);
        !self.assignments[operator].iter().all(is_safe)
            || !self.charges[operator].iter().all(is_fixed)
    }

    /// Gives `changed` each variable that an operator changes, with its new value. Returns false,
    /// perhaps after some calls, if the step is undefined.
    #[inline]
    pub fn assign(
        &self,
        operator: OperatorId,
        holds: impl Fn(ConditionId) -> bool,
        value: impl Fn(VariableId) -> f64,
        mut changed: impl FnMut(VariableId, f64),
    ) -> bool {
        for updates in self.assignments[operator].chunk_by(|one, other| one.target == other.target)
        {
            let target = updates[0].target;
            let mut current = value(target);
            let mut last: Option<Update> = None;
            for assignment in updates
                .iter()
                .filter(|update| update.condition.get().is_none_or(&holds))
            {
                let update = assignment.update;
                if last
                    .replace(update)
                    .is_some_and(|last| !last.is_additive() || !update.is_additive())
                {
                    return false;
                }
                let operand = evaluate(&self.expressions[assignment.value], &value);
                current = update.apply(Some(current), operand).unwrap_or(f64::NAN);
            }
            if last.is_some() {
                if current.is_nan() {
                    return false;
                }
                // Adding 0 makes -0 into 0, so that equal values have equal bits.
                changed(target, current + 0.0);
            }
        }
        true
    }

    /// The sum of an operator's charges, which is NaN if the step is undefined.
    pub fn charge(
        &self,
        operator: OperatorId,
        holds: impl Fn(ConditionId) -> bool,
        value: impl Fn(VariableId) -> f64,
    ) -> f64 {
        let charges = self.charges[operator].iter();
        let due = charges.filter(|charge| charge.condition.get().is_none_or(&holds));
        due.map(|charge| charge.weight * evaluate(&self.expressions[charge.value], &value))
            .sum()
    }

    /// For each of so many facts, the comparison that makes it true, if one does.
    pub fn comparisons_by_fact(&self, fact_count: usize) -> IdVec<FactId, Option<Comparison>> {
        let mut by_fact = IdVec::filled(fact_count, None);
        for &comparison in &self.comparisons {
            by_fact[comparison.fact] = Some(comparison);
        }
        by_fact
    }

    /// For each variable, the places in `comparisons` of those that read it.
    pub fn readers(&self) -> Rows<u32, VariableId> {
        let mut pairs: Vec<(VariableId, u32)> = Vec::new();
        for (comparison, place) in self.comparisons.iter().zip(0..) {
            pairs.extend(
                variables(&self.expressions[comparison.difference])
                    .map(|variable| (variable, place)),
            );
        }
        pairs.sort_unstable();
        pairs.dedup();
        Rows::grouped(self.initial.len(), pairs.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        let effects = self.assignments.bytes() + self.charges.bytes();
        effects
            + self.expressions.bytes()
            + self.initial.bytes()
            + size_of_val(&self.comparisons[..])
    }
}
