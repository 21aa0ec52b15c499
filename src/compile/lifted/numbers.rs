//! Writes numeric fluents: expressions, comparisons, assignments and the metric.

use super::Writer;
use super::symbols::Scope;
use crate::compile::formula::{Formula, list};
use crate::pddl::Feature;
use crate::pddl::model::with_stack;
use crate::pddl::numeric::{Assignment, Comparator, Comparison, Expression, Fluent, Metric};

impl Writer<'_> {
    pub(super) fn fluent(&mut self, scope: &Scope, fluent: &Fluent) -> String {
        self.functions.insert(fluent.function);
        let symbol = &mut self.symbols.functions[fluent.function.index()];
        self.symbols.terms.apply(symbol, scope, &fluent.terms)
    }

    /// Every operation gets two operands, which is all that some planners read.
    pub(super) fn expression(&mut self, scope: &Scope, expression: &Expression) -> String {
        match expression {
            Expression::Number(number) => number.to_string(),
            Expression::Fluent(fluent) => {
                self.document.requires(":fluents");
                self.fluent(scope, fluent)
            }
            Expression::Duration => "?duration".into(),
            Expression::TotalTime => "(total-time)".into(),
            Expression::Operation(operator, operands) => with_stack(|| {
                let operands = operands
                    .iter()
                    .map(|operand| self.expression(scope, operand));
                folded(operator.into(), operands.collect())
            }),
        }
    }

    pub(super) fn comparison(&mut self, scope: &Scope, comparison: &Comparison) -> Formula {
        let (comparator, positive) = match comparison.comparator {
            Comparator::NotEqual => (Comparator::Equal, false),
            other => (other, true),
        };
        let sides = [&comparison.left, &comparison.right].map(|side| self.expression(scope, side));
        self.document.uses(Feature::NumericFluents, ":fluents");
        Formula::Atom {
            text: list(comparator.into(), sides),
            positive,
        }
    }

    pub(super) fn assignment(
        &mut self,
        scope: &Scope,
        update: &str,
        assignment: &Assignment,
    ) -> String {
        self.document.uses(Feature::NumericFluents, ":fluents");
        let target = self.fluent(scope, &assignment.target);
        list(update, [target, self.expression(scope, &assignment.value)])
    }

    pub(super) fn metric(&mut self) {
        let (direction, expression) = match &self.task.metric {
            Metric::Minimize(expression) => ("minimize", expression),
            Metric::Maximize(expression) => ("maximize", expression),
            Metric::TotalCost if self.pricing.writes_costs() => {
                return self.document.minimize_total_cost();
            }
            Metric::TotalCost | Metric::Steps => return,
        };
        let measure = self.expression(&Scope::new(&[], false), expression);
        self.document.metric = Some(format!("{direction} {measure}"));
    }

    /// Declares the functions that are used, with their values at the start.
    pub(super) fn function_values(&mut self) {
        let terms = &self.symbols.terms;
        for function in &self.functions {
            let symbol = &mut self.symbols.functions[function.index()];
            let values = &self.task.values[function.index()];
            for (args, &value) in values.defined.rows().zip(&values.numbers) {
                // A classical task has functions only for its costs.
                let value = match self.is_classical {
                    true => self.document.price(self.pricing.of(value)),
                    false => value.to_string(),
                };
                self.document
                    .init
                    .push(list("=", [terms.fact(symbol, args), value]));
            }
            self.document.functions.push(terms.signature(symbol));
        }
    }
}

/// `(+ (+ a b) c)` for `a`, `b` and `c`.
pub(super) fn folded(operator: &str, operands: Vec<String>) -> String {
    let mut text = format!("({operator} ").repeat(operands.len().saturating_sub(1));
    for (place, operand) in operands.iter().enumerate() {
        match place {
            0 => text += operand,
            _ => text.extend([" ", operand, ")"]),
        }
    }
    text
}
