//! Compiles conditional effects away.
//!
//! An operator with few conditions becomes one operator for each case (Gazen and Knoblock, 1997),
//! which keeps the length of plans. One with many would give too many, and starts a program that
//! tries its effects in turn (Nebel, 2000), which keeps the size of the task.

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Line;
use super::simplify::let_adds_win;
use super::task::{Operator, Propositional, When, holds};
use super::{MAX_ACTIONS, TooLarge};
use crate::solver::ground::Literal;
use crate::solver::ids::FactId;

const MAX_CASES: usize = 32;

impl Propositional {
    /// With `only_conflicts`, an operator stays as it is unless it may both add and delete one fact.
    pub fn compile_conditional_effects(&mut self, only_conflicts: bool) -> Result<(), TooLarge> {
        let mut large = Vec::new();
        for operator in std::mem::take(&mut self.operators) {
            if operator.conditional.is_empty() || only_conflicts && !has_conflict(&operator) {
                self.operators.push(operator);
                continue;
            }
            match cases(&operator) {
                Some(cases) => self.operators.extend(cases),
                None => {
                    large.push(self.operators.len());
                    self.operators.push(operator);
                }
            }
            self.check_actions()?;
        }
        if large.is_empty() {
            return Ok(());
        }
        let idle = self.lock("idle");
        let mut copies = FxHashMap::default();
        for index in large {
            let lines = self.lines_of(index, &mut copies);
            let start = self.program(lines, idle);
            self.operators[index].effects = vec![!holds(idle), holds(start)];
            self.check_actions()?;
        }
        Ok(())
    }

    pub fn check_actions(&self) -> Result<(), TooLarge> {
        match self.operators.len() + self.axioms.len() {
            ..=MAX_ACTIONS => Ok(()),
            _ => Err(TooLarge::Actions),
        }
    }

    /// Takes an operator's effects, and gives the program that has the same result.
    ///
    /// Conditions are about the state before the step, so they test copies of the facts that can
    /// change on the way. Deletes come before adds, so that an add wins.
    fn lines_of(&mut self, index: usize, copies: &mut FxHashMap<FactId, FactId>) -> Vec<Line> {
        let operator = &mut self.operators[index];
        let changing: FxHashSet<FactId> = operator.changes().map(Literal::fact).collect();
        let mut whens = std::mem::take(&mut operator.conditional);
        whens.push(When {
            condition: Vec::new(),
            effects: std::mem::take(&mut operator.effects),
        });

        let mut lines = Vec::new();
        let mut copied = FxHashSet::default();
        let mut forget = Vec::new();
        for literal in whens.iter_mut().flat_map(|when| &mut when.condition) {
            let fact = literal.fact();
            if changing.contains(&fact) || self.facts[fact].is_derived {
                let copy = *copies
                    .entry(fact)
                    .or_insert_with(|| self.companion("was", fact));
                *literal = Literal::new(copy, literal.is_positive());
                if copied.insert(fact) {
                    lines.push(Line::new(vec![holds(fact)], vec![holds(copy)]));
                    forget.push(!holds(copy));
                }
            }
        }
        for positive in [false, true] {
            for when in &whens {
                let mut effects = when.effects.clone();
                effects.retain(|effect| effect.is_positive() == positive);
                if !effects.is_empty() {
                    lines.push(Line::new(when.condition.clone(), effects));
                }
            }
        }
        if !forget.is_empty() {
            lines.push(Line::new(Vec::new(), forget));
        }
        lines
    }
}

fn has_conflict(operator: &Operator) -> bool {
    let mut conditions: FxHashMap<Literal, Vec<&[Literal]>> = FxHashMap::default();
    for &effect in &operator.effects {
        conditions.entry(effect).or_default().push(&[]);
    }
    for when in &operator.conditional {
        for &effect in &when.effects {
            conditions.entry(effect).or_default().push(&when.condition);
        }
    }
    let can_both_hold =
        |one: &[Literal], other: &[Literal]| !one.iter().any(|&literal| other.contains(&!literal));
    conditions.iter().any(|(&effect, own)| {
        let mut opposite = conditions.get(&!effect).into_iter().flatten();
        opposite.any(|other| own.iter().any(|one| can_both_hold(one, other)))
    })
}

/// An operator for each leaf of a decision tree over the conditions, unless there are too many.
fn cases(operator: &Operator) -> Option<Vec<Operator>> {
    let mut leaves = Vec::new();
    let mut open = vec![operator.clone()];
    while let Some(mut case) = open.pop() {
        match case.conditional.first() {
            Some(when) => {
                let literal = when.condition[0];
                open.extend([assuming(&case, !literal), assuming(&case, literal)]);
            }
            None => {
                let_adds_win(&mut case.effects);
                case.effects
                    .retain(|effect| !case.precondition.contains(effect));
                leaves.push(case);
            }
        }
        if leaves.len() + open.len() > MAX_CASES {
            return None;
        }
    }
    leaves.retain(|case| !case.effects.is_empty());
    Some(leaves)
}

fn assuming(operator: &Operator, literal: Literal) -> Operator {
    let mut case = operator.clone();
    case.precondition.push(literal);
    case.conditional.retain_mut(|when| {
        when.condition.retain(|&other| other != literal);
        if when.condition.is_empty() {
            case.effects.extend(&when.effects);
        }
        !when.condition.is_empty() && !when.condition.contains(&!literal)
    });
    case
}
