//! Reads an action, durative or not.

use super::effect::{Branch, Conditions, Moment};
use super::formula::{Reader, Setting};
use super::syntax::{Expr, Items};
use crate::diagnostic::Diagnostic;
use crate::pddl::model::{Action, Condition, Delayed, DurationBound, Durative, Effect, with_stack};
use crate::pddl::numeric::Comparator;

/// Sorts the parts of an action by the place of their keyword in `keys`.
fn parts<'a, const N: usize>(
    mut items: Items<'a>,
    keys: [&str; N],
) -> Result<[Option<Expr<'a>>; N], Diagnostic> {
    let mut parts = [None; N];
    while let Some(key) = items.next() {
        let Some(place) = keys.iter().position(|&known| known == key.text()) else {
            let expected = format!("expected {} or {}", keys[..N - 1].join(", "), keys[N - 1]);
            return Err(match key.word() {
                Some(":observe" | ":sense") => key.unsupported("sensing actions"),
                Some(_) => key.unknown("part of an action", keys, &expected),
                None => key.malformed(expected, "is `and` or a `)` missing?"),
            });
        };
        let part = items.expect(format_args!("a list after `{}`", key.text()))?;
        if parts[place].replace(part).is_some() {
            return Err(key.error(format_args!("`{}` is given twice", key.text()), ""));
        }
    }
    Ok(parts)
}

impl Reader<'_> {
    /// Reads what follows the name of an `:action`.
    pub fn action(mut self, name: Expr, items: Items) -> Result<Action, Diagnostic> {
        let [parameters, precondition, effect] =
            parts(items, [":parameters", ":precondition", ":effect"])?;
        let mut action = self.start_action(name, parameters)?;
        let mut conditions = Conditions::default();
        if let Some(expr) = precondition {
            conditions.add(Moment::Start, self.condition(expr, true)?);
        }
        for branch in self.branches(effect, &mut conditions)? {
            action.effects.push(at_own_moment(branch));
        }
        action.precondition = conditions.take(Moment::Start);
        action.slots = self.slots;
        Ok(action)
    }

    /// Reads what follows the name of a `:durative-action`.
    pub fn durative_action(mut self, name: Expr, items: Items) -> Result<Action, Diagnostic> {
        self.setting = Setting::DurativeAction;
        let [parameters, duration, condition, effect] =
            parts(items, [":parameters", ":duration", ":condition", ":effect"])?;
        let mut action = self.start_action(name, parameters)?;
        let Some(duration) = duration else {
            let hint = "add `:duration (= ?duration 1)`";
            return Err(name.malformed("a durative action needs a duration", hint));
        };
        let mut bounds = Vec::new();
        self.duration(duration, false, &mut bounds)?;
        let mut conditions = Conditions::default();
        if let Some(expr) = condition {
            self.timed_conditions(expr, &mut conditions)?;
        }
        let branches = self.branches(effect, &mut conditions)?;
        action.precondition = conditions.take(Moment::Start);
        let mut durative = Durative {
            duration: bounds,
            invariant: conditions.take(Moment::Throughout),
            end_condition: conditions.take(Moment::End),
            end_effects: Vec::new(),
            delayed: Vec::new(),
        };
        for mut branch in branches {
            if branch.moment == Some(Moment::Start) {
                action.effects.push(at_own_moment(branch));
                continue;
            }
            let at_start = branch.conditions.take(Moment::Start);
            let throughout = branch.conditions.take(Moment::Throughout);
            let effect = at_own_moment(branch);
            if at_start.is_true() && throughout.is_true() {
                durative.end_effects.push(effect);
            } else {
                durative.delayed.push(Delayed {
                    at_start,
                    throughout,
                    effect,
                });
            }
        }
        action.durative = Some(Box::new(durative));
        action.slots = self.slots;
        Ok(action)
    }

    /// An action that has only its parameters.
    fn start_action(&mut self, name: Expr, parameters: Option<Expr>) -> Result<Action, Diagnostic> {
        let parameters = match parameters {
            Some(list) => self.variables(list.expect_list("parameters")?, true)?,
            None => Vec::new(),
        };
        Ok(Action {
            parameters,
            slots: Vec::new(),
            precondition: Condition::TRUE,
            effects: Vec::new(),
            cost: Vec::new(),
            durative: None,
            place: name.place(),
        })
    }

    fn branches(
        &mut self,
        effect: Option<Expr>,
        conditions: &mut Conditions,
    ) -> Result<Vec<Branch>, Diagnostic> {
        let Some(expr) = effect else {
            return Ok(Vec::new());
        };
        let branches = self.effects(expr)?;
        self.require_single_values(expr, &branches, conditions)?;
        Ok(branches.list)
    }

    fn duration(
        &mut self,
        expr: Expr,
        at_end: bool,
        bounds: &mut Vec<DurationBound>,
    ) -> Result<(), Diagnostic> {
        const EXPECTED: &str = "a duration such as `(= ?duration 1)`";
        if let Some((moment @ (Moment::Start | Moment::End), inner)) = Moment::of(expr) {
            return with_stack(|| self.duration(inner, moment == Moment::End, bounds));
        }
        if expr.expect_list(EXPECTED)?.peek().is_none() {
            return Ok(());
        }
        let (head, mut items) = expr.call(EXPECTED)?;
        if head.text() == "and" {
            return with_stack(|| items.try_for_each(|item| self.duration(item, at_end, bounds)));
        }
        let comparator = head.text().parse::<Comparator>();
        let (Ok(comparator), Some("?duration")) = (comparator, items.next().map(Expr::text)) else {
            return Err(expr.malformed(format_args!("expected {EXPECTED}"), ""));
        };
        // A duration cannot be given in terms of itself.
        self.setting = Setting::Plain;
        let value = self.expression(items.only("a number")?)?;
        self.setting = Setting::DurativeAction;
        self.forbid_lookups(expr)?;
        bounds.push(DurationBound {
            comparator,
            value,
            at_end,
        });
        Ok(())
    }
}

/// The branch's effect, under the conditions that are tested when it happens.
fn at_own_moment(mut branch: Branch) -> Effect {
    let moment = branch.moment.unwrap_or(Moment::Start);
    Effect {
        condition: branch.conditions.take(moment),
        ..branch.effect
    }
}
