//! Grounds comparisons and numeric effects. Every fluent that an action may change is a variable
//! here; `metric` then keeps those that belong in a state.

use rustc_hash::FxHashMap;

use super::Literal;
use super::formula::Grounder;
use super::numeric::{self, Assignment, Comparison, ExpressionId, Numeric, Token, VariableId};
use crate::pddl::model::{FunctionId, values, with_stack};
use crate::pddl::numeric::{self as lifted, Comparator, Expression, Fluent, Operator};
use crate::pddl::{ObjectId, Task};
use crate::solver::ids::{ConditionId, FactId, Id, Packed};

/// What a new variable, expression or comparison takes in the tables beside its parts.
const ENTRY_BYTES: usize = 96;

#[derive(Default)]
pub(super) struct Fluents {
    pub numeric: Numeric,
    /// The variable that stands for `total-time`, to which each step adds 1.
    pub steps: Option<VariableId>,
    variables: FxHashMap<(FunctionId, Vec<ObjectId>), VariableId>,
    expressions: FxHashMap<Vec<Token>, ExpressionId>,
    facts: FxHashMap<(Comparator, ExpressionId), FactId>,
}

/// Whether no action changes what a comparison reads.
pub(super) fn is_static(task: &Task, comparison: &lifted::Comparison) -> bool {
    let mut is_static = true;
    comparison.fluents(&mut |fluent| {
        is_static &= task.domain().functions()[fluent.function.index()].is_static
    });
    is_static
}

pub(super) fn holds_at_start(
    task: &Task,
    comparison: &lifted::Comparison,
    bindings: &[ObjectId],
) -> bool {
    let leaf = |leaf: &Expression| match leaf {
        Expression::Fluent(fluent) => task.initial_value(fluent, bindings),
        _ => None,
    };
    let sides = comparison
        .left
        .evaluate(&leaf)
        .zip(comparison.right.evaluate(&leaf));
    sides.is_some_and(|(left, right)| comparison.comparator.holds(left, right))
}

impl Grounder<'_, '_> {
    fn variable(&mut self, fluent: &Fluent) -> VariableId {
        let database = &mut self.database;
        let args = values(&fluent.terms, &database.bindings).collect();
        let initial = &mut self.fluents.numeric.initial;
        *self
            .fluents
            .variables
            .entry((fluent.function, args))
            .or_insert_with(|| {
                let variable = initial.next_id();
                let value = database.task.initial_value(fluent, &database.bindings);
                initial.push(value.map_or(f64::NAN, |value| value + 0.0));
                database.bytes += ENTRY_BYTES + size_of_val(&fluent.terms[..]);
                variable
            })
    }

    /// Appends an expression in postfix order, with its static parts worked out.
    pub fn write_tokens(&mut self, expression: &Expression, tokens: &mut Vec<Token>) {
        let task = self.database.task;
        match expression {
            Expression::Number(number) => tokens.push(Token::number(*number)),
            Expression::Fluent(fluent)
                if task.domain().functions()[fluent.function.index()].is_static =>
            {
                let value = task.initial_value(fluent, &self.database.bindings);
                tokens.push(Token::number(value.unwrap_or(f64::NAN)));
            }
            Expression::Fluent(fluent) => tokens.push(Token::Variable(self.variable(fluent))),
            // Only a durative action has a duration, and none is grounded.
            Expression::Duration => tokens.push(Token::number(f64::NAN)),
            Expression::TotalTime => {
                let initial = &mut self.fluents.numeric.initial;
                let steps = self.fluents.steps.get_or_insert_with(|| {
                    initial.push(0.0);
                    VariableId::new(initial.len() - 1)
                });
                tokens.push(Token::Variable(*steps));
            }
            Expression::Operation(operator, operands) => with_stack(|| {
                for (place, operand) in operands.iter().enumerate() {
                    self.write_tokens(operand, tokens);
                    if place > 0 {
                        Token::Apply(*operator).push_folding(tokens);
                    }
                }
            }),
        }
    }

    pub fn expression_id(&mut self, tokens: Vec<Token>) -> ExpressionId {
        *self
            .fluents
            .expressions
            .entry(tokens)
            .or_insert_with_key(|tokens| {
                self.database.bytes += ENTRY_BYTES + 2 * size_of_val(&tokens[..]);
                self.fluents.numeric.expressions.add(tokens.iter().copied())
            })
    }

    /// The comparison's fact, or else its truth value, which never changes.
    pub fn comparison(&mut self, comparison: &lifted::Comparison) -> Result<Literal, bool> {
        let mut tokens = Vec::new();
        self.write_tokens(&comparison.left, &mut tokens);
        self.write_tokens(&comparison.right, &mut tokens);
        Token::Apply(Operator::Subtract).push_folding(&mut tokens);
        let comparator = comparison.comparator;
        if let Some(difference) = numeric::constant(&tokens) {
            return Err(comparator.holds(difference, 0.0));
        }
        let difference = self.expression_id(tokens);
        let fact = *self
            .fluents
            .facts
            .entry((comparator, difference))
            .or_insert_with(|| {
                let fact = FactId::new(self.ground.fact_count);
                self.ground.fact_count += 1;
                self.database.bytes += ENTRY_BYTES;
                self.fluents.numeric.comparisons.push(Comparison {
                    fact,
                    comparator,
                    difference,
                });
                fact
            });
        Ok(Literal::new(fact, true))
    }

    pub fn assignment(
        &mut self,
        assignment: &lifted::Assignment,
        condition: Packed<ConditionId>,
    ) -> Assignment {
        let mut tokens = Vec::new();
        self.write_tokens(&assignment.value, &mut tokens);
        self.database.bytes += 2 * size_of::<Assignment>();
        Assignment {
            condition,
            target: self.variable(&assignment.target),
            update: assignment.update,
            value: self.expression_id(tokens),
        }
    }
}
