//! Reads effects and makes them flat: each `when` and `forall` starts a branch, which has the variables and the
//! conditions of everything around it.

use super::formula::{Reader, Setting};
use super::syntax::{Expr, Items};
use crate::diagnostic::Diagnostic;
use crate::pddl::model::{
    Condition, Effect, Junctor, Literal, PredicateId, Role, Term, Variable, with_stack,
};
use crate::pddl::numeric::{Assignment, Update};

/// How many parts of conditions the branches of one action may copy from the branches around them.
const MAX_COPIED: usize = 1_000_000;

/// When something holds or happens. An action that is not durative has only a start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Start,
    Throughout,
    End,
}

impl Moment {
    /// Splits `(at start X)`, `(over all X)` or `(at end X)`.
    pub fn of(expr: Expr<'_>) -> Option<(Self, Expr<'_>)> {
        let mut items = expr.list()?;
        let moment = match (items.next()?.text(), items.next()?.text()) {
            ("at", "start") => Self::Start,
            ("over", "all") => Self::Throughout,
            ("at", "end") => Self::End,
            _ => return None,
        };
        let inner = items.next().filter(|inner| inner.list().is_some())?;
        items.next().is_none().then_some((moment, inner))
    }
}

/// The parts of a conjunction for each [`Moment`].
#[derive(Clone, Default)]
pub(super) struct Conditions([Vec<Condition>; 3]);

impl Conditions {
    pub fn add(&mut self, moment: Moment, condition: Condition) {
        self.0[moment as usize].push(condition);
    }

    pub fn take(&mut self, moment: Moment) -> Condition {
        Condition::join(Junctor::All, std::mem::take(&mut self.0[moment as usize]))
    }

    fn size(&self) -> usize {
        let mut size = 0;
        for condition in self.0.iter().flatten() {
            condition.walk(&mut |part| match part {
                Condition::Compare(comparison) => {
                    comparison.left.walk(&mut |_| size += 1);
                    comparison.right.walk(&mut |_| size += 1);
                }
                _ => size += 1,
            });
        }
        size
    }
}

pub(super) struct Branch {
    /// `None` until an `at start` or an `at end` is met.
    pub moment: Option<Moment>,
    pub conditions: Conditions,
    /// Its condition is left true, and stands in `conditions`.
    pub effect: Effect,
}

/// The effects of one action. The first branch is the outermost.
pub(super) struct Branches {
    pub list: Vec<Branch>,
    copied: usize,
}

impl Branches {
    /// Starts a branch inside `outer`, and returns its number.
    fn open(&mut self, outer: usize, place: Expr) -> Result<usize, Diagnostic> {
        let outer = &self.list[outer];
        self.copied += outer.conditions.size() + outer.effect.variables.len();
        if self.copied > MAX_COPIED {
            let message =
                format_args!("nested effects repeat over the limit of {MAX_COPIED} conditions");
            return Err(place.over_limit(message));
        }
        let inner = Branch {
            moment: outer.moment,
            conditions: outer.conditions.clone(),
            effect: Effect {
                variables: outer.effect.variables.clone(),
                ..Effect::EMPTY
            },
        };
        self.list.push(inner);
        Ok(self.list.len() - 1)
    }

    /// The branch inside `outer` in which `variables` meet `conditions`.
    fn narrow(
        &mut self,
        outer: usize,
        place: Expr,
        variables: Vec<Variable>,
        conditions: Vec<Condition>,
    ) -> Result<usize, Diagnostic> {
        if variables.is_empty() {
            return Ok(outer);
        }
        let inner = self.open(outer, place)?;
        let branch = &mut self.list[inner];
        branch.effect.variables.extend(variables);
        for condition in conditions {
            branch
                .conditions
                .add(branch.moment.unwrap_or(Moment::Start), condition);
        }
        Ok(inner)
    }
}

impl Reader<'_> {
    /// Reads the condition of a durative action, or of a `when` in one.
    pub fn timed_conditions(
        &mut self,
        expr: Expr,
        into: &mut Conditions,
    ) -> Result<(), Diagnostic> {
        if let Some((moment, inner)) = Moment::of(expr) {
            into.add(moment, self.condition(inner, true)?);
            return Ok(());
        }
        if expr.expect_list("a condition")?.peek().is_none() {
            return Ok(());
        }
        let (head, mut items) = expr.call("a condition")?;
        match head.text() {
            "and" => with_stack(|| items.try_for_each(|item| self.timed_conditions(item, into))),
            "forall" => {
                let outer = self.scope.len();
                let variables = self.quantified_variables(&mut items)?;
                let mut inner = Conditions::default();
                with_stack(|| self.timed_conditions(items.only("one condition")?, &mut inner))?;
                self.scope.truncate(outer);
                for moment in [Moment::Start, Moment::Throughout, Moment::End] {
                    let body = inner.take(moment);
                    if !body.is_true() {
                        into.add(
                            moment,
                            Condition::quantify(Junctor::All, variables.clone(), body),
                        );
                    }
                }
                Ok(())
            }
            "preference" => Err(head.unsupported("preferences")),
            _ => Err(expr.malformed(
                "this condition does not say when it must hold",
                "put it, alone, inside `(at start ...)`, `(over all ...)` or `(at end ...)`",
            )),
        }
    }

    pub fn effects(&mut self, expr: Expr) -> Result<Branches, Diagnostic> {
        let outermost = Branch {
            moment: (self.setting != Setting::DurativeAction).then_some(Moment::Start),
            conditions: Conditions::default(),
            effect: Effect::EMPTY,
        };
        let mut branches = Branches {
            list: vec![outermost],
            copied: 0,
        };
        self.effect(expr, 0, &mut branches)?;
        branches.list.retain(|branch| !branch.effect.is_empty());
        Ok(branches)
    }

    /// Adds an effect to the branch numbered `current`.
    fn effect(
        &mut self,
        expr: Expr,
        current: usize,
        branches: &mut Branches,
    ) -> Result<(), Diagnostic> {
        if expr.expect_list("an effect")?.peek().is_none() {
            return Ok(());
        }
        let (head, mut items) = expr.call("an effect")?;
        let moment = branches.list[current].moment;
        match head.text() {
            "and" => with_stack(|| items.try_for_each(|item| self.effect(item, current, branches))),
            "when" | "forall" => {
                let outer = self.scope.len();
                let inner = branches.open(current, head)?;
                let branch = &mut branches.list[inner];
                if head.text() == "forall" {
                    branch
                        .effect
                        .variables
                        .extend(self.quantified_variables(&mut items)?);
                } else if let Some(moment) = moment {
                    let condition = self.condition(items.expect("a condition")?, true)?;
                    branch.conditions.add(moment, condition);
                } else {
                    self.timed_conditions(items.expect("a condition")?, &mut branch.conditions)?;
                }
                with_stack(|| self.effect(items.only("one effect")?, inner, branches))?;
                self.scope.truncate(outer);
                Ok(())
            }
            _ if moment.is_none() => self.timed_effect(expr, current, branches),
            word => match word.parse::<Update>() {
                Ok(update) if self.is_update(word, items) => {
                    self.update(update, expr, items, current, branches)
                }
                _ => self.change(expr, current, branches),
            },
        }
    }

    /// Reads `(at start EFFECT)` or `(at end EFFECT)`.
    fn timed_effect(
        &mut self,
        expr: Expr,
        current: usize,
        branches: &mut Branches,
    ) -> Result<(), Diagnostic> {
        let Some((moment @ (Moment::Start | Moment::End), body)) = Moment::of(expr) else {
            return Err(if expr.text().contains("#t") {
                expr.unsupported("continuous effects")
            } else {
                expr.malformed(
                    "this effect does not say when it happens",
                    "put it, alone, inside `(at start ...)` or `(at end ...)`",
                )
            });
        };
        let [_, later @ ..] = &branches.list[current].conditions.0;
        if moment == Moment::Start && later.iter().any(|parts| !parts.is_empty()) {
            return Err(expr.error(
                "an effect at the start cannot depend on what comes later",
                "",
            ));
        }
        let inner = branches.open(current, expr)?;
        branches.list[inner].moment = Some(moment);
        self.effect(body, inner, branches)
    }

    /// Tells an update from an atom, since a predicate may be called `assign`.
    fn is_update(&self, word: &str, items: Items) -> bool {
        let is_target = |target: Expr| target.list().is_some() || target.text() == "total-cost";
        self.symbols.predicate_names.get(word).is_none() || items.peek().is_some_and(is_target)
    }

    /// The branch inside `current` in which the object fluents that were just read have their values.
    fn looked_up(
        &mut self,
        place: Expr,
        current: usize,
        branches: &mut Branches,
    ) -> Result<usize, Diagnostic> {
        let (variables, atoms) = self.take_lookups();
        branches.narrow(current, place, variables, atoms)
    }

    /// Reads an atom, or `(not atom)`, that is to be made true.
    pub fn effect_literal(&mut self, expr: Expr) -> Result<Literal, Diagnostic> {
        let (head, items) = expr.call("an effect")?;
        let positive = head.text() != "not";
        let atom = if positive {
            expr
        } else {
            items.only("one atom")?
        };
        let literal = Literal {
            positive,
            ..self.atom(atom)?
        };
        if let Role::Derived { .. } = self.symbols.predicates[literal.predicate.index()].role {
            return Err(atom
                .call("an atom")?
                .0
                .error("an effect cannot change a derived predicate", ""));
        }
        Ok(literal)
    }

    fn change(
        &mut self,
        expr: Expr,
        current: usize,
        branches: &mut Branches,
    ) -> Result<(), Diagnostic> {
        let literal = self.effect_literal(expr)?;
        let branch = self.looked_up(expr, current, branches)?;
        branches.list[branch].effect.literals.push(literal);
        Ok(())
    }

    fn update(
        &mut self,
        update: Update,
        expr: Expr,
        mut items: Items,
        current: usize,
        branches: &mut Branches,
    ) -> Result<(), Diagnostic> {
        let target = items.expect("a function")?;
        let value = items.only("a value")?;
        if let (Update::Assign, Some(predicate)) = (update, self.object_function(target)) {
            return self.assign_object(predicate, target, value, current, branches);
        }
        let assignment = Assignment {
            update,
            target: self.fluent(target)?,
            value: self.expression(value)?,
            place: expr.place(),
        };
        let branch = self.looked_up(expr, current, branches)?;
        branches.list[branch].effect.assignments.push(assignment);
        Ok(())
    }

    /// Deletes the atom for the old value of an object fluent, and adds the one for the new value.
    fn assign_object(
        &mut self,
        predicate: PredicateId,
        target: Expr,
        value: Expr,
        current: usize,
        branches: &mut Branches,
    ) -> Result<(), Diagnostic> {
        let old = self.value_variable(predicate, target)?;
        let mut atom = self.value_atom(predicate, target, Term::Slot(old.slot as u32))?;
        let current = self.looked_up(target, current, branches)?;
        let has_old = vec![Condition::Literal(atom.clone())];
        let deleting = branches.narrow(current, target, vec![old], has_old)?;
        let delete = Literal {
            positive: false,
            ..atom.clone()
        };
        branches.list[deleting].effect.literals.push(delete);
        if !self.is_undefined(value) {
            let last = atom.terms.len() - 1;
            atom.terms[last] = self.term(value)?;
            let adding = self.looked_up(value, current, branches)?;
            branches.list[adding].effect.literals.push(atom);
        }
        Ok(())
    }

    /// Adds the conditions under which no object fluent gets two values at once. `expr` is the whole effect.
    pub fn require_single_values(
        &mut self,
        expr: Expr,
        branches: &Branches,
        into: &mut Conditions,
    ) -> Result<(), Diagnostic> {
        let ours = self.new_values(branches);
        match ours[..] {
            [] => return Ok(()),
            [(branch, _)] if branch.effect.variables.is_empty() => return Ok(()),
            _ => {}
        }
        // A second reading has variables of its own, so an effect under `forall` can be paired with itself.
        let second_reading = self.effects(expr)?;
        let twins = self.new_values(&second_reading);
        let mut copied = 0;
        for (index, &(branch, atom)) in ours.iter().enumerate() {
            let first_twin = index + usize::from(branch.effect.variables.is_empty());
            for &(twin, twin_atom) in &twins[first_twin..] {
                copied += 1 + branch.conditions.size() + twin.conditions.size();
                if copied > MAX_COPIED {
                    return Err(
                        expr.over_limit("too many assignments to object fluents in one action")
                    );
                }
                if atom.predicate == twin_atom.predicate && branch.moment == twin.moment {
                    let moment = branch.moment.unwrap_or(Moment::Start);
                    into.add(moment, agreement(moment, [branch, twin], [atom, twin_atom]));
                }
            }
        }
        Ok(())
    }

    /// The atoms that give object fluents their new values.
    fn new_values<'b>(&self, branches: &'b Branches) -> Vec<(&'b Branch, &'b Literal)> {
        let literals = branches.list.iter().flat_map(|branch| {
            branch
                .effect
                .literals
                .iter()
                .map(move |literal| (branch, literal))
        });
        let is_function =
            |literal: &Literal| self.symbols.predicates[literal.predicate.index()].is_function;
        literals
            .filter(|(_, literal)| literal.positive && is_function(literal))
            .collect()
    }
}

/// Two assignments agree if one does not happen, if their arguments differ, or if their values are the same.
fn agreement(moment: Moment, branches: [&Branch; 2], [one, other]: [&Literal; 2]) -> Condition {
    let conditions = branches
        .iter()
        .flat_map(|branch| &branch.conditions.0[moment as usize]);
    let value = one.terms.len() - 1;
    let terms = (0..=value).map(|place| Condition::Equal {
        terms: [one.terms[place], other.terms[place]],
        positive: place == value,
    });
    let body = Condition::join(
        Junctor::Any,
        conditions.map(Condition::negated).chain(terms),
    );
    let variables = branches.iter().flat_map(|branch| &branch.effect.variables);
    Condition::quantify(Junctor::All, variables.copied().collect(), body)
}
