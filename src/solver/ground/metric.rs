//! Decides which numbers belong in a state, and turns the metric into operator costs if it can.
//!
//! A fluent that no operator changes is a constant. One that is only added to, and that nothing but a
//! linear metric reads, is a total: its effects become charges, so that it does not tell states
//! apart. If each operator's charges are fixed and not negative, they are its cost.

use super::numeric::{
    self, Assignment, Charge, Comparison, ExpressionId, Linear, Numeric, Token, VariableId,
};
use super::{GroundTask, Literal};
use crate::pddl::model::MAX_COST;
use crate::pddl::numeric::{Comparator, Operator, Update};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId};
use crate::solver::rows::Rows;

#[derive(Clone, Copy)]
enum Role {
    Constant,
    /// With its weight in the metric.
    Total(f64),
    Variable(VariableId),
}

/// How a plan's metric, negated if it is maximised, follows from the operators' costs.
#[derive(Debug)]
pub(super) enum Objective {
    /// It is the sum of these costs, plus an offset.
    Sum {
        costs: IdVec<OperatorId, f64>,
        offset: f64,
    },
    /// It does not: see [`Numeric::final_cost`].
    General,
}

fn rewritten(tokens: &[Token], replace: impl Fn(VariableId) -> Token) -> Vec<Token> {
    let mut result = Vec::with_capacity(tokens.len());
    for &token in tokens {
        match token {
            Token::Variable(variable) => result.push(replace(variable)),
            other => other.push_folding(&mut result),
        }
    }
    result
}

/// The role of each fluent. The metric is linear in the totals, or else does not read them.
fn roles(raw: &Numeric, metric: &[Token]) -> IdVec<VariableId, Role> {
    let mut is_changed = IdVec::filled(raw.initial.len(), false);
    let mut is_state: IdVec<VariableId, bool> =
        raw.initial.iter().map(|value| value.is_nan()).collect();
    let mut is_used = IdVec::filled(raw.expressions.len(), false);
    for assignment in raw.assignments.items() {
        is_changed[assignment.target] = true;
        is_state[assignment.target] |= !assignment.update.is_additive();
        is_used[assignment.value] = true;
    }
    for comparison in &raw.comparisons {
        is_used[comparison.difference] = true;
    }
    for expression in is_used.ids().filter(|&expression| is_used[expression]) {
        numeric::variables(&raw.expressions[expression])
            .for_each(|variable| is_state[variable] = true);
    }
    let metric = rewritten(metric, |variable| match is_changed[variable] {
        true => Token::Variable(variable),
        false => Token::number(raw.initial[variable]),
    });
    let linear = Linear::of(&metric).unwrap_or_else(|| {
        // With an undefined constant no plan is valid, whatever the other values are.
        let is_undefined = |token: &Token| numeric::constant(&[*token]).is_some_and(f64::is_nan);
        if !metric.iter().any(is_undefined) {
            numeric::variables(&metric).for_each(|variable| is_state[variable] = true);
        }
        Linear::default()
    });
    let mut count = 0;
    let role = |variable: VariableId| {
        if !is_changed[variable] {
            Role::Constant
        } else if !is_state[variable] {
            Role::Total(linear.weight(variable))
        } else {
            count += 1;
            Role::Variable(VariableId::new(count - 1))
        }
    };
    raw.initial.ids().map(role).collect()
}

/// Sets the task's numbers from those that grounding found. `metric` is to be minimised.
pub(super) fn settle(
    task: &mut GroundTask,
    raw: &Numeric,
    metric: Option<&[Token]>,
) -> Option<Objective> {
    let roles = roles(raw, metric.unwrap_or_default());
    let replace = |variable| match roles[variable] {
        Role::Variable(kept) => Token::Variable(kept),
        Role::Constant | Role::Total(_) => Token::number(raw.initial[variable]),
    };
    let mut numeric = Numeric {
        comparisons: raw.comparisons.clone(),
        ..Numeric::default()
    };
    let kept = roles
        .ids()
        .filter(|&variable| matches!(roles[variable], Role::Variable(_)));
    numeric.initial = kept.map(|variable| raw.initial[variable]).collect();
    for tokens in raw.expressions.iter() {
        numeric.expressions.push(rewritten(tokens, replace));
    }
    let mut assignments = Vec::new();
    let mut charges = Vec::new();
    for row in raw.assignments.iter() {
        for &assignment in row {
            let Assignment {
                condition,
                target,
                update,
                value,
            } = assignment;
            let is_fixed =
                numeric::constant(&numeric.expressions[value]).is_some_and(f64::is_finite);
            match roles[target] {
                Role::Variable(target) => assignments.push(Assignment {
                    target,
                    ..assignment
                }),
                Role::Total(weight) if weight != 0.0 || !is_fixed => {
                    let weight = if update == Update::Decrease {
                        -weight
                    } else {
                        weight
                    };
                    charges.push(Charge {
                        condition,
                        weight,
                        value,
                    });
                }
                Role::Total(_) | Role::Constant => {}
            }
        }
        assignments.sort_by_key(|assignment| assignment.target);
        numeric.assignments.push(assignments.drain(..));
        numeric.charges.push(charges.drain(..));
    }
    let objective = metric.map(|metric| objective(task, &mut numeric, rewritten(metric, replace)));
    let is_empty = numeric.initial.is_empty()
        && numeric.comparisons.is_empty()
        && numeric.charges.items().is_empty()
        && numeric.final_cost.is_none();
    task.numeric = (!is_empty).then_some(numeric);
    objective
}

fn objective(task: &mut GroundTask, numeric: &mut Numeric, final_cost: Vec<Token>) -> Objective {
    let offset = numeric::constant(&final_cost).filter(|offset| offset.is_finite());
    if let Some(offset) = offset
        && let Some((costs, certain)) = fixed_costs(task, numeric)
    {
        // What is left must still be defined.
        let mut checks = Rows::default();
        for charges in numeric.charges.iter() {
            checks.push(
                charges
                    .iter()
                    .copied()
                    .filter(|charge| charge.weight == 0.0),
            );
        }
        numeric.charges = checks;
        return Objective::Sum {
            costs,
            offset: offset + certain,
        };
    }
    if offset.is_none() {
        // A plan is valid only if the metric has a value, and then it equals itself.
        let tokens = final_cost.iter().chain(&final_cost).copied();
        let difference = numeric
            .expressions
            .add(tokens.chain([Token::Apply(Operator::Subtract)]));
        let fact = FactId::new(task.fact_count);
        task.fact_count += 1;
        task.goal.push(Literal::new(fact, true));
        numeric.comparisons.push(Comparison {
            fact,
            comparator: Comparator::Equal,
            difference,
        });
    }
    numeric.final_cost = Some(numeric.expressions.add(final_cost));
    Objective::General
}

fn amount(expressions: &Rows<Token, ExpressionId>, charge: &Charge) -> Option<f64> {
    let amount = charge.weight * numeric::constant(&expressions[charge.value])?;
    amount.is_finite().then_some(amount)
}

/// Each operator's cost, and the sum of the charges that every plan pays exactly once.
///
/// Such a charge comes with a goal that stays reached, as the points for a pill do. Taking it out
/// changes no plan's rank, and often leaves costs that are fixed and not negative.
fn fixed_costs(task: &GroundTask, numeric: &Numeric) -> Option<(IdVec<OperatorId, f64>, f64)> {
    let is_once = goals_reached_once(task);
    let mut costs = IdVec::filled(task.operator_count(), 0.0);
    // By goal: what the operators that may find it reached pay when they do not.
    let mut prices: IdVec<Literal, Option<f64>> = IdVec::filled(is_once.len(), None);
    // The operators that apply only while their goal is open.
    let mut firsts: Vec<(OperatorId, Literal)> = Vec::new();
    let mut own: Vec<(Literal, f64)> = Vec::new();
    for operator in task.operators() {
        own.clear();
        for &goal in task.effects[operator]
            .iter()
            .filter(|&&effect| is_once[effect])
        {
            if task.preconditions[operator].contains(&!goal) {
                firsts.push((operator, goal));
            } else {
                own.push((goal, 0.0));
            }
        }
        for charge in numeric.charges[operator]
            .iter()
            .filter(|charge| charge.weight != 0.0)
        {
            let amount = amount(&numeric.expressions, charge)?;
            match charge.condition.get() {
                None => costs[operator] += amount,
                Some(condition) => {
                    let place = own
                        .iter()
                        .position(|&(goal, _)| task.conditions[condition] == [!goal])?;
                    own[place].1 += amount;
                }
            }
        }
        for &(goal, price) in &own {
            if *prices[goal].get_or_insert(price) != price {
                return None;
            }
        }
    }
    let mut rewards = IdVec::filled(is_once.len(), 0.0_f64);
    for &(operator, goal) in &firsts {
        rewards[goal] = rewards[goal].min(costs[operator]);
    }
    let price = |goal: Literal| prices[goal].unwrap_or(rewards[goal]);
    for &(operator, goal) in &firsts {
        costs[operator] -= price(goal);
    }
    let certain = task.goal.iter().map(|&goal| price(goal)).sum();
    let are_costs = costs.iter().all(|cost| (0.0..=MAX_COST).contains(cost));
    are_costs.then_some((costs, certain))
}

/// The goals that are false at the start, that nothing undoes, and that no conditional effect reaches.
fn goals_reached_once(task: &GroundTask) -> IdVec<Literal, bool> {
    let mut is_once = IdVec::filled(2 * task.fact_count, false);
    for &goal in &task.goal {
        is_once[goal] = task.initial.get(goal.fact()) == Some(&!goal.is_positive());
    }
    for &effect in task.effects.items() {
        is_once[!effect] = false;
    }
    for change in task.conditional.items() {
        is_once[change.effect] = false;
        is_once[!change.effect] = false;
    }
    is_once
}

/// Costs that guide the search when the metric is no sum of fixed costs: the fixed part of the
/// charges if there are some and none is a reward, and otherwise 1 for each step.
pub(super) fn guiding_costs(numeric: &Numeric) -> Vec<f64> {
    let fixed = |charge: &Charge| amount(&numeric.expressions, charge);
    let sum = |charges: &[Charge]| charges.iter().filter_map(fixed).sum::<f64>().min(MAX_COST);
    let amounts = || numeric.charges.items().iter().filter_map(fixed);
    if amounts().any(|amount| amount > 0.0) && amounts().all(|amount| amount >= 0.0) {
        numeric.charges.iter().map(sum).collect()
    } else {
        vec![1.0; numeric.charges.len()]
    }
}
