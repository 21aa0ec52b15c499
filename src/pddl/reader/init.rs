//! Reads `:init`: atoms, values and timed literals.

use std::sync::Arc;

use super::costs::over_cost_limit;
use super::symbols::check_arity;
use super::syntax::{Expr, Items};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::pddl::model::{Amount, Effect, FunctionId, MAX_COST, ObjectId, PredicateId, Timed};
use crate::pddl::numeric::{Assignment, Expression, Update};
use crate::pddl::{Relation, Task};

impl Task {
    /// Reads the objects that `head` is applied to.
    #[inline]
    pub(super) fn arguments<'a>(
        &self,
        head: Expr,
        items: impl Iterator<Item = Expr<'a>>,
        arity: usize,
        args: &mut Vec<ObjectId>,
    ) -> Result<(), Diagnostic> {
        args.clear();
        for item in items {
            match self.object(item.text()) {
                Some(object) => args.push(object),
                None => return Err(self.no_object(item)),
            }
        }
        check_arity(head, arity, args.len())
    }

    #[cold]
    fn no_object(&self, item: Expr) -> Diagnostic {
        match item.word() {
            Some(_) => item.unknown(
                "object",
                self.universe.objects.iter(),
                "it is not in `:objects`",
            ),
            None => item.malformed(
                "expected an object, found a list",
                "is a `)` missing before this?",
            ),
        }
    }

    pub(super) fn read_init(&mut self, sections: &[Items]) -> Result<(), Diagnostic> {
        let mut args = Vec::new();
        let mut denied = Vec::new();
        let mut object_values = Vec::new();
        let mut pending: Vec<Items> = sections.iter().rev().copied().collect();
        // Atoms of one predicate come in runs, so the last one saves most look-ups.
        let mut last: Option<(&str, PredicateId)> = None;
        while let Some(items) = pending.last_mut() {
            let Some(item) = items.next() else {
                pending.pop();
                continue;
            };
            let (head, mut terms) = item.call("an atom")?;
            match (head.text(), last) {
                ("at", _) if is_timed(terms) => self.read_timed(terms)?,
                (name, Some((known, predicate))) if name == known => {
                    self.read_atom(item, head, terms, predicate, &mut args)?;
                }
                ("and", _) => pending.push(terms),
                ("not", _) => denied.push(terms.only("one atom")?),
                ("or", _) => return Err(head.unsupported("uncertain effects and states")),
                ("=", _) => {
                    let target = terms.expect("a function")?;
                    let value = terms.only("a value")?;
                    let (function, terms) = target.call_or_word("a function")?;
                    match self.domain.symbols.object_function(function.text()) {
                        Some(predicate) => object_values.push((predicate, target, value)),
                        None => self.read_number(target, function, terms, value, &mut args)?,
                    }
                }
                (name, _) => {
                    let predicate = self.domain.symbols.predicate(head)?;
                    if self.domain.layer(predicate).is_some() {
                        return Err(head.error(
                            "a derived predicate cannot be in `:init`",
                            "its rules decide it",
                        ));
                    }
                    let run = { *items }
                        .take_while(|next| next.head() == Some(name))
                        .count();
                    self.init[predicate.index()].reserve(run + 1);
                    last = Some((name, predicate));
                    self.read_atom(item, head, terms, predicate, &mut args)?;
                }
            }
        }
        self.timed
            .sort_by(|one, other| one.time.total_cmp(&other.time));
        self.read_object_values(object_values)?;
        denied
            .into_iter()
            .try_for_each(|atom| self.check_false(atom))
    }

    #[inline]
    fn read_atom(
        &mut self,
        atom: Expr,
        head: Expr,
        terms: Items,
        predicate: PredicateId,
        args: &mut Vec<ObjectId>,
    ) -> Result<(), Diagnostic> {
        self.arguments(head, terms, self.domain.arity(predicate), args)?;
        self.init[predicate.index()].insert(args);
        let kinds = &self.domain.predicates()[predicate.index()].parameters;
        let mut typed = args.iter().zip(kinds);
        if let Some((&object, &kind)) =
            typed.find(|&(&object, &kind)| !self.members(kind).contains(object))
            && self.has_room_for_warning()
        {
            let message = format!(
                "`{}` is not of type `{}`",
                self.object_name(object),
                self.type_name(kind)
            );
            self.warn(|| atom.error(message, "are the arguments in the right order?"));
        }
        Ok(())
    }

    fn check_false(&self, atom: Expr) -> Result<(), Diagnostic> {
        let (head, terms) = atom.call("an atom")?;
        let predicate = self.domain.symbols.predicate(head)?;
        let mut args = Vec::new();
        self.arguments(head, terms, self.domain.arity(predicate), &mut args)?;
        if self.init[predicate.index()].contains(&args) {
            return Err(atom.error(
                "this atom is both true and false in `:init`",
                "remove one of the two",
            ));
        }
        Ok(())
    }

    /// Reads the parts of `(= (function terms) value)`.
    fn read_number(
        &mut self,
        target: Expr,
        head: Expr,
        terms: Items,
        value: Expr,
        args: &mut Vec<ObjectId>,
    ) -> Result<(), Diagnostic> {
        let names = &self.domain.symbols.function_names;
        // Published problems have values that their domain has no use for. A near miss is more likely a typing slip.
        let function = match names.get(head.text()) {
            Some(id) => FunctionId(id),
            None if did_you_mean(head.text(), names.iter()).is_some() => {
                self.domain.symbols.function(head)?
            }
            None => {
                let message = format_args!("the domain has no function `{}`", head.text());
                self.warn(|| head.error(message, "this value is ignored"));
                return Ok(());
            }
        };
        let arity = self.domain.functions()[function.index()].parameters.len();
        self.arguments(head, terms, arity, args)?;
        // Adding 0 makes -0 into 0.
        let number = value.expect_number()? + 0.0;
        let is_cost = |amount: &Amount| matches!(amount, Amount::Function(fluent) if fluent.function == function);
        if number > MAX_COST
            && self
                .domain
                .actions
                .iter()
                .any(|action| action.cost.iter().any(is_cost))
        {
            return Err(value.over_limit(over_cost_limit()));
        }
        match self.values[function.index()].set(args, number) {
            Some(earlier) if earlier != number => Err(value.error(
                format_args!("`{}` has two values", target.text()),
                format_args!("it was {earlier} before"),
            )),
            _ => Ok(()),
        }
    }

    /// Reads each `(= target value)` of an object fluent.
    fn read_object_values(
        &mut self,
        mut values: Vec<(PredicateId, Expr, Expr)>,
    ) -> Result<(), Diagnostic> {
        values.sort_by_key(|&(predicate, ..)| predicate);
        let mut args = Vec::new();
        for run in values.chunk_by(|one, other| one.0 == other.0) {
            let predicate = run[0].0;
            let kinds = self.domain.predicates()[predicate.index()]
                .parameters
                .clone();
            let arity = kinds.len() - 1;
            let mut defined = Relation::new(arity);
            for &(_, target, value) in run.iter().filter(|(.., value)| value.text() != "undefined")
            {
                let (head, terms) = target.call_or_word("a function")?;
                check_arity(head, arity, terms.count())?;
                self.arguments(head, terms.chain([value]), arity + 1, &mut args)?;
                if !self.members(kinds[arity]).contains(args[arity]) {
                    let kind = self.type_name(kinds[arity]);
                    return Err(value.error(
                        format_args!("`{}` is not of type `{kind}`", value.text()),
                        "",
                    ));
                }
                let had_value = !defined.insert(&args[..arity]).1;
                if self.init[predicate.index()].insert(&args).1 && had_value {
                    return Err(value.error(format_args!("`{}` has two values", target.text()), ""));
                }
            }
        }
        Ok(())
    }

    /// Reads the rest of `(at TIME literal)` or `(at TIME (= fluent number))`.
    fn read_timed(&mut self, mut items: Items) -> Result<(), Diagnostic> {
        let place = items.expect("a time")?;
        let time = place.expect_number()?;
        if time < 0.0 {
            return Err(place.error("a time cannot be negative", ""));
        }
        let change = items.only("one literal")?;
        let mut effect = Effect::EMPTY;
        let mut reader = self.reader();
        match change.call("a literal")? {
            (head, mut items) if head.text() == "=" => effect.assignments.push(Assignment {
                update: Update::Assign,
                target: reader.fluent(items.expect("a function")?)?,
                value: Expression::Number(items.only("a number")?.expect_number()?),
                place: change.place(),
            }),
            _ => effect.literals.push(reader.effect_literal(change)?),
        }
        reader.forbid_lookups(change)?;
        // What no action changes is not static in this task, so the task gets a domain of its own.
        Arc::make_mut(&mut self.domain)
            .symbols
            .note_changes(&effect);
        self.timed.push(Timed {
            time: time.abs(),
            effect,
        });
        Ok(())
    }
}

/// Whether the terms after `at` are a time and a literal.
fn is_timed(mut terms: Items) -> bool {
    let (Some(time), Some(literal)) = (terms.next(), terms.next()) else {
        return false;
    };
    literal.list().is_some() && time.number().is_some()
}
