//! Reads numeric expressions and comparisons.

use super::formula::{Reader, Setting};
use super::symbols::check_arity;
use super::syntax::{Expr, Items};
use crate::diagnostic::Diagnostic;
use crate::pddl::model::{Condition, with_stack};
use crate::pddl::numeric::{Comparison, Expression, Fluent, Operator};

impl Reader<'_> {
    fn is_duration(&self, word: &str) -> bool {
        word == "?duration" && self.setting == Setting::DurativeAction && self.slot(word).is_none()
    }

    /// Whether these, the sides of an `=`, are numbers and not objects. An object may be called `1`.
    pub fn compares_numbers(&self, sides: Items) -> bool {
        let is_function = |name: &str| self.symbols.function_names.get(name).is_some();
        let is_number = |side: Expr| match (side.word(), side.head()) {
            (Some(word), _) if self.is_object(word) => false,
            (Some(word), _) => {
                side.number().is_some() || is_function(word) || self.is_duration(word)
            }
            (None, Some(head)) => self.symbols.object_function(head).is_none(),
            (None, None) => false,
        };
        let is_object =
            |side: Expr| self.slot(side.text()).is_some() || self.object_function(side).is_some();
        { sides }.any(is_number) && !{ sides }.any(is_object)
    }

    pub fn comparison(
        &mut self,
        expr: Expr,
        head: Expr,
        mut items: Items,
    ) -> Result<Condition, Diagnostic> {
        check_arity(head, 2, items.count())?;
        let comparator = head.text().parse();
        Ok(Condition::Compare(Box::new(Comparison {
            comparator: comparator.map_err(|_| head.malformed("expected a comparison", ""))?,
            left: self.expression(items.expect("a number")?)?,
            right: self.expression(items.expect("a number")?)?,
            place: expr.place(),
        })))
    }

    pub fn expression(&mut self, expr: Expr) -> Result<Expression, Diagnostic> {
        let (head, items) = expr.call_or_word("a number or a function")?;
        let word = head.text();
        if let Some(number) = head.number()
            && items.peek().is_none()
        {
            return Ok(Expression::Number(number));
        }
        if let Ok(operator) = word.parse() {
            return with_stack(|| self.operation(operator, head, items));
        }
        if self.is_duration(word) {
            return Ok(Expression::Duration);
        }
        if word == "total-time" && self.setting == Setting::Metric {
            return Ok(Expression::TotalTime);
        }
        if word.starts_with('?') {
            let message = format_args!("expected a number, found the variable `{word}`");
            return Err(head.error(message, "only a function has a number as its value"));
        }
        self.fluent(expr).map(Expression::Fluent)
    }

    fn operation(
        &mut self,
        operator: Operator,
        head: Expr,
        items: Items,
    ) -> Result<Expression, Diagnostic> {
        let mut operands = Vec::new();
        for item in items {
            operands.push(self.expression(item)?);
        }
        match (operator, operands.len()) {
            (Operator::Subtract, 1) => operands.insert(0, Expression::Number(0.0)),
            (Operator::Add | Operator::Multiply, 1) => return Ok(operands.swap_remove(0)),
            (Operator::Add | Operator::Multiply, 2..) => {}
            (_, count) => check_arity(head, 2, count)?,
        }
        Ok(Expression::Operation(operator, operands))
    }

    /// Reads `(function args...)`. A function with no arguments needs no brackets.
    pub fn fluent(&mut self, expr: Expr) -> Result<Fluent, Diagnostic> {
        let (head, items) = expr.call_or_word("a function")?;
        let function = self.symbols.function(head)?;
        let arity = self.symbols.functions[function.index()].parameters.len();
        let terms = self.terms(head, items, arity)?;
        Ok(Fluent { function, terms })
    }
}
