//! Takes `?duration` out of an action's conditions and effects, by choosing its value.

use crate::pddl::model::{Action, Condition, Durative, Effect, with_stack};
use crate::pddl::numeric::{Comparator, Expression};

/// Whether a condition or an effect depends on how long the action takes.
pub(super) fn is_used(action: &Action) -> bool {
    let mut is_used = false;
    let mut look = |expression: &Expression| {
        expression.walk(&mut |part| is_used |= matches!(part, Expression::Duration))
    };
    for condition in action.all_conditions() {
        condition.walk(&mut |part| {
            if let Condition::Compare(comparison) = part {
                look(&comparison.left);
                look(&comparison.right);
            }
        });
    }
    let assignments = action.all_effects().flat_map(|effect| &effect.assignments);
    assignments.for_each(|assignment| look(&assignment.value));
    is_used
}

/// Whether a step's start and end are sure to be apart, so that its invariant is tested at all.
pub(super) fn is_never_zero(durative: &Durative) -> bool {
    /// Well above the validator's tolerances.
    const LONG_ENOUGH: f64 = 0.01;
    durative.duration.iter().any(|bound| {
        let is_lower = !matches!(bound.comparator, Comparator::Less | Comparator::LessOrEqual);
        is_lower && matches!(bound.value, Expression::Number(least) if least >= LONG_ENOUGH)
    })
}

/// The durations that are tried for such an action: the one that it must have, or else each of its bounds.
pub(super) fn choices(durative: &Durative) -> Vec<Expression> {
    let bounds = durative.duration.iter();
    match bounds
        .clone()
        .find(|bound| bound.comparator == Comparator::Equal)
    {
        Some(exact) => vec![exact.value.clone()],
        None if durative.duration.is_empty() => vec![Expression::Number(1.0)],
        None => bounds.map(|bound| bound.value.clone()).collect(),
    }
}

/// Writes a value in the place of `?duration`.
pub(super) struct Substitution<'a>(pub &'a Expression);

impl Substitution<'_> {
    pub fn in_step(&self, precondition: &mut Condition, effects: &mut [Effect]) {
        self.in_condition(precondition);
        for effect in effects {
            self.in_condition(&mut effect.condition);
            for assignment in &mut effect.assignments {
                self.in_expression(&mut assignment.value);
            }
        }
    }

    fn in_condition(&self, condition: &mut Condition) {
        with_stack(|| match condition {
            Condition::Literal(_) | Condition::Equal { .. } => {}
            Condition::Compare(comparison) => {
                self.in_expression(&mut comparison.left);
                self.in_expression(&mut comparison.right);
            }
            Condition::Junction(_, parts) => {
                parts.iter_mut().for_each(|part| self.in_condition(part))
            }
            Condition::Quantified(_, _, body) => self.in_condition(body),
        });
    }

    fn in_expression(&self, expression: &mut Expression) {
        match expression {
            Expression::Duration => *expression = self.0.clone(),
            Expression::Operation(_, operands) => {
                with_stack(|| {
                    operands
                        .iter_mut()
                        .for_each(|operand| self.in_expression(operand))
                });
            }
            _ => {}
        }
    }
}
