//! Reads variables, terms and conditions, and checks every name in them.
//!
//! An object fluent is a predicate whose last argument is its value. So `(open (room ?x))` is read as
//! `(exists (?value) (and (room ?x ?value) (open ?value)))`, and nothing after the reader meets object fluents.

use super::symbols::check_arity;
use super::syntax::{Expr, Items};
use super::types::typed_list;
use crate::diagnostic::Diagnostic;
use crate::pddl::domain::Symbols;
use crate::pddl::model::{
    Condition, Junctor, Literal, MAX_VARIABLES, ObjectId, Place, PredicateId, Term, TypeId,
    Variable, with_stack,
};
use crate::pddl::types::Universe;

/// What the formulas belong to, where that gives a word a meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Plain,
    /// `?duration` is a number.
    DurativeAction,
    /// `total-time` is a number.
    Metric,
}

/// Reads the formulas of one action, rule or goal.
pub(super) struct Reader<'a> {
    pub symbols: &'a Symbols,
    pub setting: Setting,
    universe: &'a mut Universe,
    /// `None` in a problem, where every object must be known.
    undeclared: Option<&'a mut Vec<(ObjectId, Place)>>,
    /// The name of the variable in each slot.
    pub slots: Vec<String>,
    /// The slots in scope, innermost last.
    pub scope: Vec<usize>,
    /// For each object fluent in the terms just read: a variable for its value, and the atom that binds it.
    lookups: Vec<(Variable, Condition)>,
}

impl<'a> Reader<'a> {
    pub fn new(
        symbols: &'a Symbols,
        universe: &'a mut Universe,
        undeclared: Option<&'a mut Vec<(ObjectId, Place)>>,
    ) -> Self {
        Self {
            symbols,
            setting: Setting::Plain,
            universe,
            undeclared,
            slots: Vec::new(),
            scope: Vec::new(),
            lookups: Vec::new(),
        }
    }

    /// Brings a typed list of variables into scope. Only a signature may have one name twice.
    pub fn variables(&mut self, items: Items, distinct: bool) -> Result<Vec<Variable>, Diagnostic> {
        let first = self.slots.len();
        let mut variables = Vec::new();
        typed_list(items, |run, kind| {
            let kind = self.universe.variable_type(kind)?;
            for item in run {
                let name = item.expect_word("a variable")?;
                if !name.starts_with('?') || name == "?" {
                    let message = format_args!("expected a variable, found `{name}`");
                    return Err(item.malformed(message, "write it as `?name`"));
                }
                if distinct && self.slots[first..].iter().any(|other| other == name) {
                    return Err(item.error(format_args!("`{name}` is declared twice"), ""));
                }
                let variable = self.new_variable(item, name.to_string(), kind)?;
                self.scope.push(variable.slot);
                variables.push(variable);
            }
            Ok(())
        })?;
        Ok(variables)
    }

    /// Brings the variables of a `forall` or an `exists` into scope.
    pub fn quantified_variables(&mut self, items: &mut Items) -> Result<Vec<Variable>, Diagnostic> {
        let list = items.expect("variables")?.expect_list("variables")?;
        self.variables(list, true)
    }

    fn new_variable(
        &mut self,
        place: Expr,
        name: String,
        kind: TypeId,
    ) -> Result<Variable, Diagnostic> {
        if self.scope.len() + self.lookups.len() >= MAX_VARIABLES {
            return Err(place.over_limit(format_args!(
                "over the limit of {MAX_VARIABLES} variables in scope"
            )));
        }
        let slot = self.slots.len();
        self.slots.push(name);
        Ok(Variable { slot, kind })
    }

    /// The innermost variable of this name.
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.scope
            .iter()
            .copied()
            .rfind(|&slot| self.slots[slot] == name)
    }

    pub fn is_object(&self, name: &str) -> bool {
        self.universe.objects.get(name).is_some()
    }

    #[inline]
    pub fn term(&mut self, expr: Expr) -> Result<Term, Diagnostic> {
        let Some(name) = expr.word() else {
            return self.look_up(expr);
        };
        if name.starts_with('?') {
            let slot = self.slot(name).ok_or_else(|| {
                let in_scope = self.scope.iter().map(|&slot| self.slots[slot].as_str());
                expr.unknown(
                    "variable",
                    in_scope,
                    "no parameter or quantifier declares it",
                )
            })?;
            return Ok(Term::Slot(slot as u32));
        }
        if let Some(object) = self.universe.objects.get(name) {
            return Ok(Term::Object(ObjectId(object)));
        }
        if self.symbols.object_function(name).is_some() {
            return self.look_up(expr);
        }
        let Some(undeclared) = &mut self.undeclared else {
            return Err(expr.unknown(
                "object",
                self.universe.objects.iter(),
                "declare it in `:objects`",
            ));
        };
        let object = ObjectId(self.universe.objects.insert(name).0);
        undeclared.push((object, expr.place()));
        Ok(Term::Object(object))
    }

    /// Reads the terms that `head` is applied to.
    pub fn terms<'e>(
        &mut self,
        head: Expr,
        items: impl Iterator<Item = Expr<'e>>,
        arity: usize,
    ) -> Result<Box<[Term]>, Diagnostic> {
        let mut terms = Vec::with_capacity(arity);
        for item in items {
            terms.push(self.term(item)?);
        }
        check_arity(head, arity, terms.len())?;
        Ok(terms.into())
    }

    /// The predicate of an object fluent, if the expression is one.
    pub fn object_function(&self, expr: Expr) -> Option<PredicateId> {
        let bare = expr.word().filter(|&word| !self.is_object(word));
        self.symbols.object_function(bare.or(expr.head())?)
    }

    /// The atom which says that the object fluent `expr` has the value `value`.
    pub fn value_atom(
        &mut self,
        predicate: PredicateId,
        expr: Expr,
        value: Term,
    ) -> Result<Literal, Diagnostic> {
        let (head, items) = expr.call_or_word("a function")?;
        let arity = self.symbols.predicates[predicate.index()].parameters.len() - 1;
        let args = with_stack(|| self.terms(head, items, arity))?;
        Ok(Literal {
            predicate,
            terms: args.iter().copied().chain([value]).collect(),
            positive: true,
            place: expr.place(),
        })
    }

    /// A new variable, which no formula can name, for the value of an object fluent.
    pub fn value_variable(
        &mut self,
        predicate: PredicateId,
        place: Expr,
    ) -> Result<Variable, Diagnostic> {
        let parameters = &self.symbols.predicates[predicate.index()].parameters;
        let name = format!("?value-{}", self.slots.len());
        self.new_variable(place, name, parameters[parameters.len() - 1])
    }

    /// Reads an object fluent that is used as a term.
    fn look_up(&mut self, expr: Expr) -> Result<Term, Diagnostic> {
        let Some(predicate) = self.object_function(expr) else {
            let is_number = expr
                .head()
                .and_then(|head| self.symbols.function_names.get(head));
            return Err(match is_number {
                Some(_) => expr.error("expected an object or a variable, found a number", ""),
                None => expr.malformed(
                    "expected an object or a variable, found a list",
                    "is a `)` missing before this?",
                ),
            });
        };
        let variable = self.value_variable(predicate, expr)?;
        let value = Term::Slot(variable.slot as u32);
        let atom = self.value_atom(predicate, expr, value)?;
        self.lookups.push((variable, Condition::Literal(atom)));
        Ok(value)
    }

    /// The variables and atoms for the object fluents that were read since the last call.
    pub fn take_lookups(&mut self) -> (Vec<Variable>, Vec<Condition>) {
        self.lookups.drain(..).unzip()
    }

    /// Fails if an object fluent was just read, for a place where its value cannot be looked up.
    pub fn forbid_lookups(&self, place: Expr) -> Result<(), Diagnostic> {
        if self.lookups.is_empty() {
            Ok(())
        } else {
            Err(place.unsupported("object fluents in durations, metrics and timed literals"))
        }
    }

    pub fn atom(&mut self, expr: Expr) -> Result<Literal, Diagnostic> {
        let (head, items) = expr.call("an atom")?;
        let predicate = self.symbols.predicate(head)?;
        let arity = self.symbols.predicates[predicate.index()].parameters.len();
        Ok(Literal {
            predicate,
            terms: self.terms(head, items, arity)?,
            positive: true,
            place: expr.place(),
        })
    }

    /// Reads a condition, or its negation if not `positive`.
    pub fn condition(&mut self, expr: Expr, positive: bool) -> Result<Condition, Diagnostic> {
        let all = Junctor::All.flipped_if(!positive);
        let any = Junctor::Any.flipped_if(!positive);
        if expr.expect_list("a condition")?.peek().is_none() {
            return Ok(Condition::join(all, []));
        }
        let (head, items) = expr.call("a condition")?;
        match head.text() {
            "and" => with_stack(|| self.junction(all, items, positive)),
            "or" => with_stack(|| self.junction(any, items, positive)),
            "not" => with_stack(|| self.condition(items.only("one condition")?, !positive)),
            "imply" => with_stack(|| self.implication(items, positive)),
            "forall" => with_stack(|| self.quantified(all, items, positive)),
            "exists" => with_stack(|| self.quantified(any, items, positive)),
            _ => self.test(expr, head, items, positive),
        }
    }

    /// Reads a condition that has no conditions inside it.
    fn test(
        &mut self,
        expr: Expr,
        head: Expr,
        items: Items,
        positive: bool,
    ) -> Result<Condition, Diagnostic> {
        let mut test = match head.text() {
            "=" if !self.compares_numbers(items) => self.equality(head, items)?,
            "=" | "<" | "<=" | ">" | ">=" => self.comparison(expr, head, items)?,
            _ => Condition::Literal(self.atom(expr)?),
        };
        if !self.lookups.is_empty() {
            let (variables, atoms) = self.take_lookups();
            let body = Condition::join(Junctor::All, atoms.into_iter().chain([test]));
            test = Condition::quantify(Junctor::Any, variables, body);
        }
        Ok(match test {
            _ if positive => test,
            Condition::Literal(atom) => Condition::Literal(Literal { positive, ..atom }),
            _ => test.negated(),
        })
    }

    /// Reads `=` between objects.
    fn equality(&mut self, head: Expr, items: Items) -> Result<Condition, Diagnostic> {
        let sides: Vec<Expr> = items.collect();
        check_arity(head, 2, sides.len())?;
        for (fluent, value) in [(sides[0], sides[1]), (sides[1], sides[0])] {
            let Some(predicate) = self.object_function(fluent) else {
                continue;
            };
            if self.is_undefined(value) {
                let variable = self.value_variable(predicate, fluent)?;
                let atom = self.value_atom(predicate, fluent, Term::Slot(variable.slot as u32))?;
                let absent = Condition::Literal(atom).negated();
                return Ok(Condition::quantify(Junctor::All, vec![variable], absent));
            }
            let value = self.term(value)?;
            return self
                .value_atom(predicate, fluent, value)
                .map(Condition::Literal);
        }
        Ok(Condition::Equal {
            terms: [self.term(sides[0])?, self.term(sides[1])?],
            positive: true,
        })
    }

    /// Whether this is PDDL's word for an object fluent that has no value.
    pub fn is_undefined(&self, expr: Expr) -> bool {
        expr.text() == "undefined" && !self.is_object("undefined")
    }

    pub fn junction(
        &mut self,
        junctor: Junctor,
        items: Items,
        positive: bool,
    ) -> Result<Condition, Diagnostic> {
        let mut parts = Vec::with_capacity(items.count());
        for item in items {
            parts.push(self.condition(item, positive)?);
        }
        Ok(Condition::join(junctor, parts))
    }

    fn implication(&mut self, mut items: Items, positive: bool) -> Result<Condition, Diagnostic> {
        let premise = self.condition(items.expect("two conditions")?, !positive)?;
        let conclusion = self.condition(items.only("the second condition")?, positive)?;
        Ok(Condition::join(
            Junctor::Any.flipped_if(!positive),
            [premise, conclusion],
        ))
    }

    fn quantified(
        &mut self,
        junctor: Junctor,
        mut items: Items,
        positive: bool,
    ) -> Result<Condition, Diagnostic> {
        let outer = self.scope.len();
        let variables = self.quantified_variables(&mut items)?;
        let body = self.condition(items.only("one condition")?, positive)?;
        self.scope.truncate(outer);
        Ok(Condition::Quantified(
            junctor,
            variables.into(),
            Box::new(body),
        ))
    }
}
