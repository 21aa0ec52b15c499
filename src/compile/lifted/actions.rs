//! Writes rules and actions, with their costs.

use super::numbers::folded;
use super::symbols::{Scope, Symbol};
use super::{Writer, analysis};
use crate::compile::compiled::Origin;
use crate::compile::document::ActionText;
use crate::compile::formula::{Formula, Moment, list};
use crate::pddl::ActionId;
use crate::pddl::model::{Action, Amount, Junctor, Rule, Term};
use crate::pddl::numeric::Fluent;

/// The sum of an action's constant costs, and the functions that are added to it.
pub(super) fn cost_parts(action: &Action) -> (f64, Vec<&Fluent>) {
    let mut constant = 0.0;
    let mut fluents = Vec::new();
    for amount in &action.cost {
        match amount {
            Amount::Number(number) => constant += number,
            Amount::Function(fluent) => fluents.push(fluent),
        }
    }
    (constant, fluents)
}

impl Writer<'_> {
    pub(super) fn rule(&mut self, rule: &Rule) {
        let names: Vec<String> = (1..=rule.slots).map(|slot| format!("x{slot}")).collect();
        let mut scope = Scope::new(&names, true);
        let (parameters, witnesses) = rule.variables.split_at(self.task.domain().arity(rule.head));
        let body = |writer: &mut Self, scope: &mut Scope| {
            writer.quantified(scope, Junctor::Any, witnesses, &rule.body)
        };
        let Some((declaration, body)) = self.declared(&mut scope, parameters, body) else {
            return;
        };
        let head = &mut self.symbols.predicates[rule.head.index()];
        let terms: Vec<Term> = (0..parameters.len() as u32).map(Term::Slot).collect();
        // Only so that the predicate's types come to fit the head.
        self.symbols.terms.apply(head, &scope, &terms);
        let head = list(
            &head.name,
            Some(declaration).filter(|text| !text.is_empty()),
        );
        self.document.rule(&head, body);
    }

    /// Leaves out an action that can never apply, or that changes nothing.
    pub(super) fn action(&mut self, id: ActionId, action: &Action) -> Result<(), &'static str> {
        let mut scope = Scope::new(&action.slots, true);
        let durative = action.durative.as_deref();
        let conditions = |writer: &mut Self, scope: &mut Scope| {
            let mut parts = vec![writer.condition(scope, &action.precondition)];
            parts.extend(writer.costs_have_values(scope, action));
            parts.extend(durative.map(|durative| writer.later_conditions(scope, durative)));
            Formula::join(Junctor::All, parts)
        };
        let Some((parameters, condition)) =
            self.declared(&mut scope, &action.parameters, conditions)
        else {
            return Ok(());
        };
        let start = durative.map(|_| Moment::Start);
        let mut effects = Vec::new();
        for effect in &action.effects {
            effects.extend(self.effect(&mut scope, effect, start, &[]));
        }
        if let Some(durative) = durative {
            effects.extend(self.end_effects(&mut scope, durative));
        } else if effects.is_empty() && self.is_classical {
            return Ok(());
        }
        effects.extend(
            self.cost(&scope, action)?
                .map(|cost| Moment::of(start, cost)),
        );
        self.document.key.may_add_and_delete |= analysis::may_add_and_delete(self.task, action);
        let text = ActionText {
            name: self.symbols.actions[id.index()].clone(),
            parameters,
            duration: durative.map(|durative| self.duration(&scope, durative)),
            condition,
            effects,
        };
        self.document.action(Origin::Action(id), text);
        Ok(())
    }

    /// A step whose cost has no value does not apply. Planners differ on that, so it is said outright.
    fn costs_have_values(&mut self, scope: &Scope, action: &Action) -> Vec<Formula> {
        let mut parts = Vec::new();
        for Fluent { function, terms } in cost_parts(action).1 {
            let defined = &self.task.values[function.index()].defined;
            if analysis::is_always_defined(self.task, action, terms, defined) {
                continue;
            }
            if terms.iter().all(|term| matches!(term, Term::Object(_))) || defined.len() == 0 {
                return vec![Formula::constant(false)];
            }
            let symbols = &mut self.symbols;
            let predicate = self.has_value.entry(*function).or_insert_with(|| {
                let wish = format!("has-{}", symbols.functions[function.index()].name);
                Symbol::untyped(symbols.names.claim(&wish), terms.len())
            });
            parts.push(Formula::Atom {
                text: symbols.terms.apply(predicate, scope, terms),
                positive: true,
            });
        }
        parts
    }

    /// The one cost effect of an action.
    fn cost(&mut self, scope: &Scope, action: &Action) -> Result<Option<String>, &'static str> {
        if !self.pricing.writes_costs() {
            return Ok(None);
        }
        let (constant, fluents) = cost_parts(action);
        let mut amounts: Vec<String> = fluents
            .iter()
            .map(|fluent| self.fluent(scope, fluent))
            .collect();
        if constant != 0.0 || amounts.is_empty() {
            amounts.push(self.document.price(self.pricing.of(constant)));
        }
        if amounts.len() > 1 && self.is_classical {
            return Err("a cost that is a sum");
        }
        Ok(Some(ActionText::cost(&folded("+", amounts))))
    }
}
