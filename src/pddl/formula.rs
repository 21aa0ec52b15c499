//! Reads conditions and effects, and checks every name in them.

use std::ops::Range;

use super::model::{
    Amount, Condition, Effect, Junctor, Literal, MAX_COST, MAX_VARIABLES, ObjectId, Predicate,
    PredicateId, Role, Term, Variable,
};
use super::names::Names;
use super::syntax::{Expr, Items};
use super::types::{Universe, typed_list};
use crate::diagnostic::{Diagnostic, Kind};

/// The predicates and functions of a domain.
#[derive(Clone, Debug, Default)]
pub(super) struct Symbols {
    pub predicate_names: Names,
    pub predicates: Vec<Predicate>,
    pub function_names: Names,
    pub function_arities: Vec<usize>,
}

impl Symbols {
    pub fn predicate(&self, head: Expr) -> Result<PredicateId, Diagnostic> {
        self.predicate_names
            .get(head.text())
            .map(PredicateId)
            .ok_or_else(|| match head.text() {
                "<" | ">" | "<=" | ">=" => head.unsupported("numeric conditions"),
                "preference" => head.unsupported("preferences"),
                word @ ("and" | "or" | "not" | "imply" | "exists" | "forall" | "when" | "="
                | "increase") => head.malformed(
                    format_args!("`{word}` is not allowed here"),
                    "expected a predicate",
                ),
                _ => {
                    let known = self
                        .predicate_names
                        .iter()
                        .chain(["imply", "exists", "forall", "when", "increase"]);
                    head.unknown("predicate", known, "declare it in `:predicates`")
                }
            })
    }

    pub fn function(&self, head: Expr) -> Result<usize, Diagnostic> {
        let unknown = || {
            head.unknown(
                "function",
                self.function_names.iter(),
                "declare it in `:functions`",
            )
        };
        self.function_names
            .get(head.text())
            .map(|id| id as usize)
            .ok_or_else(unknown)
    }
}

pub(super) fn check_arity(head: Expr, expected: usize, found: usize) -> Result<(), Diagnostic> {
    if expected == found {
        return Ok(());
    }
    let plural = if expected == 1 { "" } else { "s" };
    Err(head.error(
        format_args!("`{}` takes {expected} argument{plural}", head.text()),
        format_args!("given {found}"),
    ))
}

pub(super) fn is_total_cost(expr: Expr) -> bool {
    expr.word().or(expr.head()) == Some("total-cost")
}

pub(super) fn cost_number(expr: Expr) -> Result<f64, Diagnostic> {
    match expr.expect_word("a number")?.parse::<f64>() {
        Ok(number) if (0.0..=MAX_COST).contains(&number) => Ok(number.abs()),
        Ok(number) if number < 0.0 => Err(expr.error("a cost cannot be negative", "")),
        Ok(number) if number > MAX_COST => {
            Err(expr.over_limit(format_args!("a cost is over the limit of {MAX_COST:e}")))
        }
        _ => Err(expr.malformed(
            format_args!("expected a number, found `{}`", expr.text()),
            "write it as `2` or `2.5`",
        )),
    }
}

/// Objects that a domain uses but leaves to the problem to declare, each with its first use.
pub(super) type Undeclared = Vec<(ObjectId, Range<usize>)>;

/// Reads the formulas of one action, rule or goal.
pub(super) struct Reader<'a> {
    symbols: &'a Symbols,
    universe: &'a mut Universe,
    /// `None` in a problem, where every object must be known.
    undeclared: Option<&'a mut Undeclared>,
    /// The name of the variable in each slot.
    pub slots: Vec<String>,
    /// The slots in scope, innermost last.
    scope: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(
        symbols: &'a Symbols,
        universe: &'a mut Universe,
        undeclared: Option<&'a mut Undeclared>,
    ) -> Self {
        Self {
            symbols,
            universe,
            undeclared,
            slots: Vec::new(),
            scope: Vec::new(),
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
                    return Err(item.malformed(
                        format_args!("expected a variable, found `{name}`"),
                        "write it as `?name`",
                    ));
                }
                if distinct && self.slots[first..].iter().any(|other| other == name) {
                    return Err(item.error(format_args!("`{name}` is declared twice"), ""));
                }
                if self.scope.len() == MAX_VARIABLES {
                    return Err(item.over_limit(format_args!(
                        "over the limit of {MAX_VARIABLES} variables in scope"
                    )));
                }
                variables.push(Variable {
                    slot: self.slots.len(),
                    kind,
                });
                self.scope.push(self.slots.len());
                self.slots.push(name.to_string());
            }
            Ok(())
        })?;
        Ok(variables)
    }

    fn term(&mut self, expr: Expr) -> Result<Term, Diagnostic> {
        let Some(name) = expr.word() else {
            return Err(
                match expr
                    .head()
                    .and_then(|head| self.symbols.function_names.get(head))
                {
                    Some(_) => expr.unsupported("numeric conditions and object fluents"),
                    None => expr.malformed(
                        "expected an object or a variable, found a list",
                        "is a `)` missing before this?",
                    ),
                },
            );
        };
        if name.starts_with('?') {
            let slot = self.scope.iter().rfind(|&&slot| self.slots[slot] == name);
            let in_scope = self.scope.iter().map(|&slot| self.slots[slot].as_str());
            let unknown = || {
                expr.unknown(
                    "variable",
                    in_scope,
                    "no parameter or quantifier declares it",
                )
            };
            return slot
                .map(|&slot| Term::Slot(slot as u32))
                .ok_or_else(unknown);
        }
        if let Some(object) = self.universe.objects.get(name) {
            return Ok(Term::Object(ObjectId(object)));
        }
        let Some(undeclared) = &mut self.undeclared else {
            return Err(expr.unknown(
                "object",
                self.universe.objects.iter(),
                "declare it in `:objects`",
            ));
        };
        let object = ObjectId(self.universe.objects.insert(name).0);
        undeclared.push((object, expr.span()));
        Ok(Term::Object(object))
    }

    fn terms(&mut self, head: Expr, items: Items, arity: usize) -> Result<Box<[Term]>, Diagnostic> {
        let mut terms = Vec::with_capacity(arity);
        for item in items {
            terms.push(self.term(item)?);
        }
        check_arity(head, arity, terms.len())?;
        Ok(terms.into())
    }

    fn literal(&mut self, head: Expr, items: Items, positive: bool) -> Result<Literal, Diagnostic> {
        let predicate = self.symbols.predicate(head)?;
        let arity = self.symbols.predicates[predicate.index()].parameters.len();
        Ok(Literal {
            predicate,
            terms: self.terms(head, items, arity)?,
            positive,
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
            "and" => self.junction(all, items, positive),
            "or" => self.junction(any, items, positive),
            "not" => self.condition(items.only("one condition")?, !positive),
            "imply" => self.implication(items, positive),
            "forall" => self.quantified(all, items, positive),
            "exists" => self.quantified(any, items, positive),
            "=" => self.terms(head, items, 2).map(|terms| Condition::Equal {
                terms: [terms[0], terms[1]],
                positive,
            }),
            _ => self.literal(head, items, positive).map(Condition::Literal),
        }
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
        let variables =
            self.variables(items.expect("variables")?.expect_list("variables")?, true)?;
        let body = self.condition(items.only("one condition")?, positive)?;
        self.scope.truncate(outer);
        Ok(Condition::Quantified(
            junctor,
            variables.into(),
            Box::new(body),
        ))
    }

    /// An action's effects and the summands of its cost.
    pub fn effects(&mut self, expr: Expr) -> Result<(Vec<Effect>, Vec<Amount>), Diagnostic> {
        let mut effects = vec![Effect {
            variables: Vec::new(),
            condition: Condition::TRUE,
            literals: Vec::new(),
        }];
        let mut cost = Vec::new();
        self.effect(expr, 0, &mut effects, &mut cost)?;
        effects.retain(|effect| !effect.literals.is_empty());
        Ok((effects, cost))
    }

    /// Adds literals to `effects[current]`, and starts a new effect for each `when` and `forall`.
    fn effect(
        &mut self,
        expr: Expr,
        current: usize,
        effects: &mut Vec<Effect>,
        cost: &mut Vec<Amount>,
    ) -> Result<(), Diagnostic> {
        if expr.expect_list("an effect")?.peek().is_none() {
            return Ok(());
        }
        let (head, mut items) = expr.call("an effect")?;
        match head.text() {
            "and" => items.try_for_each(|item| self.effect(item, current, effects, cost)),
            "when" | "forall" => {
                let outer = self.scope.len();
                let inner = self.narrowed(&effects[current], head, &mut items)?;
                effects.push(inner);
                self.effect(items.only("one effect")?, effects.len() - 1, effects, cost)?;
                self.scope.truncate(outer);
                Ok(())
            }
            "increase" | "decrease" | "assign" | "scale-up" | "scale-down"
                if items
                    .peek()
                    .is_some_and(|target| target.list().is_some() || is_total_cost(target)) =>
            {
                self.increase(head, items, current == 0, cost)
            }
            _ => self
                .change(head, items)
                .map(|literal| effects[current].literals.push(literal)),
        }
    }

    fn narrowed(
        &mut self,
        outer: &Effect,
        head: Expr,
        items: &mut Items,
    ) -> Result<Effect, Diagnostic> {
        let mut variables = outer.variables.clone();
        let mut condition = outer.condition.clone();
        if head.text() == "when" {
            let own = self.condition(items.expect("a condition")?, true)?;
            condition = Condition::join(Junctor::All, [condition, own]);
        } else {
            variables.extend(
                self.variables(items.expect("variables")?.expect_list("variables")?, true)?,
            );
        }
        Ok(Effect {
            variables,
            condition,
            literals: Vec::new(),
        })
    }

    fn change(&mut self, head: Expr, items: Items) -> Result<Literal, Diagnostic> {
        let positive = head.text() != "not";
        let (head, items) = if positive {
            (head, items)
        } else {
            items.only("one atom")?.call("an atom")?
        };
        if matches!(head.text(), "oneof" | "probabilistic") && self.symbols.predicate(head).is_err()
        {
            return Err(head.unsupported("uncertain effects"));
        }
        let literal = self.literal(head, items, positive)?;
        match self.symbols.predicates[literal.predicate.index()].role {
            Role::Derived { .. } => {
                Err(head.error("an effect cannot change a derived predicate", ""))
            }
            _ => Ok(literal),
        }
    }

    fn increase(
        &mut self,
        head: Expr,
        mut items: Items,
        always: bool,
        cost: &mut Vec<Amount>,
    ) -> Result<(), Diagnostic> {
        if head.text() != "increase" || !is_total_cost(items.expect("`(total-cost)`")?) {
            return Err(
                head.unsupported("numeric effects other than `(increase (total-cost) ...)`")
            );
        }
        if !always {
            let hint = "use a cost function, or one action for each case";
            return Err(head
                .error("costs inside `when` or `forall` are not supported", hint)
                .of_kind(Kind::Unsupported));
        }
        self.amount(items.only("the cost")?, cost)
    }

    fn amount(&mut self, expr: Expr, cost: &mut Vec<Amount>) -> Result<(), Diagnostic> {
        if expr.word().is_some() {
            return cost_number(expr).map(|number| cost.push(Amount::Number(number)));
        }
        let (head, mut items) = expr.call("a function")?;
        match head.text() {
            "+" => items.try_for_each(|item| self.amount(item, cost)),
            "-" | "*" | "/" | "total-cost" => {
                Err(head.unsupported("numeric expressions other than sums of costs"))
            }
            _ => {
                let function = self.symbols.function(head)?;
                let terms = self.terms(head, items, self.symbols.function_arities[function])?;
                cost.push(Amount::Function(function, terms));
                Ok(())
            }
        }
    }
}
