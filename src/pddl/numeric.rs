//! Numbers: expressions, comparisons and assignments, with the arithmetic that the validator and the solver share.
//!
//! A fluent that was never given a value is undefined, and so is a quotient by zero or any other result that is not
//! finite. `None` stands for that, and spreads to everything that is computed from it.

use super::model::{FunctionId, Place, Term, TypeId, with_stack};

/// Numbers this close are equal, so that three steps of 0.1 make 0.3.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// A function whose values are numbers. The reader turns one whose values are objects into a predicate.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub parameters: Vec<TypeId>,
    /// No effect changes it.
    pub is_static: bool,
}

/// A function with its arguments, such as `(fuel ?truck)`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fluent {
    pub function: FunctionId,
    pub terms: Box<[Term]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
pub(crate) enum Operator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: f64, right: f64) -> Option<f64> {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        };
        result.is_finite().then_some(result)
    }
}

#[derive(Debug)]
pub(crate) enum Expression {
    Number(f64),
    Fluent(Fluent),
    /// `?duration`, in a durative action.
    Duration,
    /// `total-time`, in a metric: the makespan of a temporal plan, and the number of steps of any other.
    TotalTime,
    /// Two or more operands, taken from the left. `(- x)` is read as `(- 0 x)`.
    Operation(Operator, Vec<Expression>),
}

impl Clone for Expression {
    fn clone(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Fluent(fluent) => Self::Fluent(fluent.clone()),
            Self::Duration => Self::Duration,
            Self::TotalTime => Self::TotalTime,
            Self::Operation(operator, operands) => {
                with_stack(|| Self::Operation(*operator, operands.clone()))
            }
        }
    }
}

impl Expression {
    /// The value, given that of each fluent, `?duration` and `total-time`.
    pub fn evaluate(&self, leaf: &impl Fn(&Self) -> Option<f64>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Operation(operator, operands) => with_stack(|| {
                let (first, rest) = operands.split_first()?;
                rest.iter().try_fold(first.evaluate(leaf)?, |left, right| {
                    operator.apply(left, right.evaluate(leaf)?)
                })
            }),
            _ => leaf(self),
        }
    }

    /// Visits the expression and everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if let Self::Operation(_, operands) = self {
            with_stack(|| operands.iter().for_each(|operand| operand.walk(visit)));
        }
    }

    /// Visits each fluent that it reads.
    pub fn fluents<'a>(&'a self, visit: &mut impl FnMut(&'a Fluent)) {
        self.walk(&mut |part| {
            if let Self::Fluent(fluent) = part {
                visit(fluent);
            }
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
pub(crate) enum Comparator {
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = "<=")]
    LessOrEqual,
    #[strum(serialize = "=")]
    Equal,
    /// PDDL writes it as `(not (= ...))`.
    #[strum(serialize = "not =")]
    NotEqual,
    #[strum(serialize = ">=")]
    GreaterOrEqual,
    #[strum(serialize = ">")]
    Greater,
}

impl Comparator {
    #[inline]
    pub fn holds(self, left: f64, right: f64) -> bool {
        self.holds_within(left, right, TOLERANCE)
    }

    /// Whether it holds if numbers within `tolerance` of each other are equal.
    #[inline]
    pub fn holds_within(self, left: f64, right: f64, tolerance: f64) -> bool {
        let difference = left - right;
        match self {
            Self::Less => difference < -tolerance,
            Self::LessOrEqual => difference <= tolerance,
            Self::Equal => difference.abs() <= tolerance,
            Self::NotEqual => difference.abs() > tolerance,
            Self::GreaterOrEqual => difference >= -tolerance,
            Self::Greater => difference > tolerance,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::GreaterOrEqual => Self::Less,
            Self::Greater => Self::LessOrEqual,
        }
    }
}

/// It is false if either side is undefined, and so is its negation.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub comparator: Comparator,
    pub left: Expression,
    pub right: Expression,
    pub place: Place,
}

impl Comparison {
    /// Visits each fluent that it reads.
    pub fn fluents<'a>(&'a self, visit: &mut impl FnMut(&'a Fluent)) {
        self.left.fluents(visit);
        self.right.fluents(visit);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Update {
    Assign,
    Increase,
    Decrease,
    ScaleUp,
    ScaleDown,
}

impl Update {
    /// The new value of a fluent. Only `assign` can give one to a fluent that has none.
    #[inline]
    pub fn apply(self, old: Option<f64>, value: f64) -> Option<f64> {
        let operator = match self {
            Self::Assign => return Some(value),
            Self::Increase => Operator::Add,
            Self::Decrease => Operator::Subtract,
            Self::ScaleUp => Operator::Multiply,
            Self::ScaleDown => Operator::Divide,
        };
        operator.apply(old?, value)
    }

    /// Whether a fluent may have several such updates at one time.
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Increase | Self::Decrease)
    }
}

/// A numeric effect. Its value is computed in the state before the step, and the step does not apply if the result
/// is undefined.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub update: Update,
    pub target: Fluent,
    pub value: Expression,
    pub place: Place,
}

/// What makes one plan better than another.
#[derive(Clone, Debug)]
pub(crate) enum Metric {
    /// Every step costs 1.
    Steps,
    /// Every step costs the sum of its action's `cost`.
    TotalCost,
    /// The value at the end of the plan. No action has a `cost`.
    Minimize(Expression),
    Maximize(Expression),
}

impl Metric {
    /// What is measured, unless it is a sum over the steps.
    pub fn expression(&self) -> Option<&Expression> {
        match self {
            Self::Minimize(expression) | Self::Maximize(expression) => Some(expression),
            Self::Steps | Self::TotalCost => None,
        }
    }
}
