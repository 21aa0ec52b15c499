//! Writes out the axioms, the goal and an operator for each reachable action.

use std::borrow::Cow;

use super::formula::{
    COMPARISON_WORK, Conjunction, Grounder, OPERATOR_WORDS, normalise, normalise_effects,
};
use super::join::Database;
use super::metric::{self, Objective};
use super::numeric::{Assignment, Token};
use super::{Conditional, Grounding, Literal, costs, witnesses};
use crate::pddl::model::{Action, Condition, Effect, Junctor};
use crate::pddl::numeric::{Metric, Operator, Update};
use crate::pddl::{ActionId, Relation, Task};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::Packed;
use crate::solver::rows::Rows;

/// The parts of the operator that is being built. Kept from one to the next, so that nothing is allocated.
#[derive(Default)]
struct Draft {
    precondition: Conjunction,
    condition: Conjunction,
    effects: Vec<Literal>,
    conditional: Vec<Conditional>,
    /// The conditional effects as they are found, each with the range of its condition in `pool`.
    found: Vec<(Literal, usize, usize)>,
    pool: Vec<Literal>,
    assignments: Vec<Assignment>,
    /// Whether each operator gets a row of them.
    is_numeric: bool,
}

pub(super) fn instantiate<'a>(
    task: &'a Task,
    database: Database<'a>,
    budget: &mut Budget,
) -> Result<Option<Grounding>, Exhausted> {
    let domain = task.domain();
    let mut grounder = Grounder::new(database, budget);
    grounder.axioms()?;
    let mut goal = Conjunction::default();
    if !grounder.conjoin(&task.goal, &mut goal)? {
        return Ok(None);
    }
    grounder.name_choices(&mut goal)?;
    if !normalise(&mut goal.literals) {
        return Ok(None);
    }
    grounder.ground.goal = goal.literals;

    let tables = grounder.database.tables.drain(domain.predicates().len()..);
    let arguments: Vec<Relation> = tables.map(|table| Cow::into_owned(table.rows)).collect();
    let count = arguments.iter().map(Relation::len).sum();
    grounder.ground.preconditions = Rows::with_capacity(count, 2 * count);
    grounder.ground.effects = Rows::with_capacity(count, 3 * count);
    grounder.ground.conditional = Rows::with_capacity(count, 0);
    let mut origins = Vec::with_capacity(count);
    let mut costs = Vec::with_capacity(count);
    let metric = grounder.metric();
    let mut draft = Draft {
        is_numeric: task.is_numeric(),
        ..Draft::default()
    };
    for ((action, rows), id) in domain.actions.iter().zip(&arguments).zip(0..) {
        let open = |part: &&Condition| !witnesses::is_settled(domain, part);
        let parts: Vec<&Condition> = action
            .precondition
            .parts(Junctor::All)
            .iter()
            .filter(open)
            .collect();
        for (args, row) in rows.rows().zip(0..) {
            let Ok(cost) = task.step_cost(action, args) else {
                continue;
            };
            grounder.bind(&action.parameters, args);
            grounder.operators(action, &parts, &mut draft)?;
            for _ in origins.len()..grounder.ground.preconditions.len() {
                origins.push((ActionId(id), row));
                costs.push(cost);
            }
        }
    }
    let mut ground = grounder.ground;
    let mut objective = None;
    if draft.is_numeric {
        let raw = grounder.fluents.numeric;
        grounder.budget.spend(raw.bytes() / 2)?;
        ground.costs.resize(costs.len(), 0);
        objective = metric::settle(&mut ground, &raw, metric.as_deref());
        match (&objective, &ground.numeric) {
            (Some(Objective::Sum { costs: sums, .. }), _) => costs = sums.to_vec(),
            (Some(Objective::General), Some(numeric)) => costs = metric::guiding_costs(numeric),
            _ => {}
        }
    }
    let scale = costs::first_scale(&costs);
    let scaled = costs.iter().map(|&cost| costs::scaled(cost, scale));
    ground.costs = scaled.collect();
    budget.hold(
        ground.bytes()
            + arguments.iter().map(Relation::bytes).sum::<usize>()
            + size_of_val(&origins[..])
            + size_of_val(&costs[..]),
    )?;
    Ok(Some(Grounding {
        task: ground,
        origins: origins.into(),
        arguments,
        true_costs: costs.into(),
        scale,
        objective,
    }))
}

impl<'a> Grounder<'a, '_> {
    /// What is to be minimised, if the metric is an expression.
    fn metric(&mut self) -> Option<Vec<Token>> {
        let metric = &self.database.task.metric;
        let mut tokens = Vec::new();
        self.write_tokens(metric.expression()?, &mut tokens);
        if matches!(metric, Metric::Maximize(_)) {
            tokens.push(Token::number(-1.0));
            Token::Apply(Operator::Multiply).push_folding(&mut tokens);
        }
        Some(tokens)
    }

    /// Leaves `layer` above every rule.
    fn axioms(&mut self) -> Result<(), Exhausted> {
        let domain = self.database.task.domain();
        for rule in &domain.rules {
            self.layer = domain.layer(rule.head).unwrap_or(0);
            let (parameters, witnesses) = rule.variables.split_at(domain.arity(rule.head));
            let heads = self.database.tables[rule.head.index()].rows.clone();
            for (args, row) in heads.rows().zip(0..) {
                // Another rule may have derived this atom, with other types.
                let typed = parameters.iter().zip(args).all(|(variable, &object)| {
                    self.database.task.members(variable.kind).contains(object)
                });
                let Some(head) = self.fact(rule.head.index(), row).filter(|_| typed) else {
                    continue;
                };
                self.bind(parameters, args);
                for witness in self.instances(witnesses, &rule.body, true)?.rows() {
                    self.bind(witnesses, witness);
                    let mut body = Conjunction::default();
                    if self.conjoin(&rule.body, &mut body)? {
                        self.cases(&mut body)?
                            .iter()
                            .try_for_each(|body| self.add_axiom(head, body))?;
                    }
                }
            }
        }
        self.layer += 1;
        Ok(())
    }

    /// Adds an operator for each case of the precondition.
    #[inline]
    fn operators(
        &mut self,
        action: &'a Action,
        parts: &[&'a Condition],
        draft: &mut Draft,
    ) -> Result<(), Exhausted> {
        draft.precondition.clear();
        for part in parts {
            if !self.conjoin(part, &mut draft.precondition)? {
                return self.budget.spend(parts.len());
            }
        }
        if draft.precondition.choices.is_empty() {
            return if normalise(&mut draft.precondition.literals) {
                self.operator(action, draft)
            } else {
                Ok(())
            };
        }
        for case in self.cases(&mut draft.precondition)? {
            draft.precondition.literals = case;
            self.operator(action, draft)?;
        }
        Ok(())
    }

    fn operator(&mut self, action: &'a Action, draft: &mut Draft) -> Result<(), Exhausted> {
        draft.effects.clear();
        draft.conditional.clear();
        draft.pool.clear();
        for effect in &action.effects {
            if !effect.variables.is_empty() {
                for objects in self
                    .instances(&effect.variables, &effect.condition, true)?
                    .rows()
                {
                    self.bind(&effect.variables, objects);
                    self.effect(effect, draft)?;
                }
            } else if effect.condition.is_true() && effect.assignments.is_empty() {
                for literal in &effect.literals {
                    if let Ok(literal) = self.literal(literal) {
                        draft.effects.push(literal);
                    }
                }
            } else {
                self.effect(effect, draft)?;
            }
        }
        if !draft.found.is_empty() {
            self.settle_conditional(draft);
        }
        if draft.is_numeric {
            self.settle_assignments(draft);
        }
        normalise_effects(&mut draft.effects);
        self.ground
            .preconditions
            .push(draft.precondition.literals.iter().copied());
        self.ground.effects.push(draft.effects.iter().copied());
        self.ground
            .conditional
            .push(draft.conditional.iter().copied());
        self.charge(draft.precondition.literals.len() + draft.effects.len() + OPERATOR_WORDS)
    }

    fn effect(&mut self, effect: &'a Effect, draft: &mut Draft) -> Result<(), Exhausted> {
        draft.condition.clear();
        if !self.conjoin(&effect.condition, &mut draft.condition)? {
            return Ok(());
        }
        if !effect.assignments.is_empty() {
            // Two cases that hold at once would increase a fluent twice.
            self.name_choices(&mut draft.condition)?;
        }
        if draft.condition.choices.is_empty() {
            return self.effect_case(effect, draft);
        }
        for case in self.cases(&mut draft.condition)? {
            draft.condition.literals = case;
            self.effect_case(effect, draft)?;
        }
        Ok(())
    }

    fn effect_case(&mut self, effect: &Effect, draft: &mut Draft) -> Result<(), Exhausted> {
        let Draft {
            precondition,
            condition,
            effects,
            found,
            pool,
            assignments,
            ..
        } = draft;
        let required = |literal: Literal| precondition.literals.binary_search(&literal).is_ok();
        if !normalise(&mut condition.literals)
            || condition.literals.iter().any(|&literal| required(!literal))
        {
            return Ok(());
        }
        let start = pool.len();
        pool.extend(
            condition
                .literals
                .iter()
                .filter(|&&literal| !required(literal)),
        );
        for literal in effect
            .literals
            .iter()
            .filter_map(|literal| self.literal(literal).ok())
        {
            if start == pool.len() {
                effects.push(literal)
            } else {
                found.push((literal, start, pool.len()))
            }
        }
        if !effect.assignments.is_empty() {
            self.budget
                .spend(COMPARISON_WORK * effect.assignments.len())?;
            let condition = match &pool[start..] {
                [] => Packed::NONE,
                literals => self.ground.conditions.add(literals.iter().copied()).into(),
            };
            assignments.extend(
                effect
                    .assignments
                    .iter()
                    .map(|assignment| self.assignment(assignment, condition)),
            );
        }
        self.charge(pool.len() - start + 3 * effect.literals.len())
    }

    fn settle_assignments(&mut self, draft: &mut Draft) {
        if let Some(target) = self.fluents.steps {
            let value = self.expression_id(vec![Token::number(1.0)]);
            draft.assignments.push(Assignment {
                condition: Packed::NONE,
                target,
                update: Update::Increase,
                value,
            });
        }
        self.fluents
            .numeric
            .assignments
            .push(draft.assignments.drain(..));
    }

    /// Moves the effects that were found into the task, as plain effects where that means the same.
    fn settle_conditional(&mut self, draft: &mut Draft) {
        let Draft {
            effects,
            conditional,
            found,
            pool,
            ..
        } = draft;
        let mut changes: Vec<Literal> = found
            .iter()
            .map(|&(effect, ..)| effect)
            .chain(effects.iter().copied())
            .collect();
        changes.sort_unstable();
        let conditions = &mut self.ground.conditions;
        let mut stored = None;
        for (effect, start, end) in found.drain(..) {
            if pool[start..end] == [!effect]
                && (!effect.is_positive() || changes.binary_search(&!effect).is_err())
            {
                effects.push(effect);
                continue;
            }
            // The effects of one `when` share its condition.
            let condition = match stored {
                Some((known, condition)) if known == start => condition,
                _ => conditions.add(pool[start..end].iter().copied()),
            };
            stored = Some((start, condition));
            conditional.push(Conditional { condition, effect });
        }
    }
}
