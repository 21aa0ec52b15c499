//! Writes a ground task: each operator is an action with no parameters, and each object a constant.

use std::collections::{BTreeMap, BTreeSet};

use super::task::{Operator, Propositional, holds};
use crate::compile::compiled::Origin;
use crate::compile::document::{ActionText, Document};
use crate::compile::formula::{Formula, list, signed};
use crate::compile::pricing::Pricing;
use crate::pddl::Task;
use crate::pddl::model::Junctor;
use crate::solver::ground::Literal;
use crate::solver::ids::{FactId, IdVec};

/// The text of each fact that is used.
struct Atoms(IdVec<FactId, String>);

impl Atoms {
    fn condition(&self, literals: &[Literal]) -> Formula {
        let atom = |literal: &Literal| Formula::Atom {
            text: self.0[literal.fact()].clone(),
            positive: literal.is_positive(),
        };
        Formula::join(Junctor::All, literals.iter().map(atom))
    }

    fn effects(&self, literals: &[Literal]) -> Vec<String> {
        let text =
            |literal: &Literal| signed(self.0[literal.fact()].clone(), literal.is_positive());
        literals.iter().map(text).collect()
    }
}

impl Propositional {
    pub fn write(mut self, task: &Task, pricing: Pricing, document: &mut Document) {
        let atoms = self.declare_facts(document);
        document.goals = document.conditions(atoms.condition(&self.goal).conjuncts());
        for axiom in &self.axioms {
            document.rule(&atoms.0[axiom.head], atoms.condition(&axiom.body));
        }
        for operator in std::mem::take(&mut self.operators) {
            let mut effects = atoms.effects(&operator.effects);
            for when in &operator.conditional {
                let condition = atoms.condition(&when.condition);
                effects.extend(document.effect("", condition, atoms.effects(&when.effects)));
            }
            if pricing.writes_costs() {
                let amount = document.price(pricing.of(operator.cost));
                effects.push(ActionText::cost(&amount));
            }
            let text = ActionText {
                name: self.name_of(task, &operator),
                parameters: String::new(),
                duration: None,
                condition: atoms.condition(&operator.precondition),
                effects,
            };
            document.action(operator.step.map_or(Origin::Helper, Origin::Step), text);
        }
        if pricing.writes_costs() {
            document.minimize_total_cost();
        }
    }

    /// Fills the constants, the predicates and the initial state.
    fn declare_facts(&mut self, document: &mut Document) -> Atoms {
        let heads = self.axioms.iter().map(|axiom| holds(axiom.head));
        let is_used = self.marked(self.tests().chain(self.changes()).chain(heads));
        let mut texts = IdVec::filled(self.facts.len(), String::new());
        let mut arities = BTreeMap::new();
        let mut constants = BTreeSet::new();
        for id in is_used.ids().filter(|&id| is_used[id]) {
            let fact = &mut self.facts[id];
            // The head of a rule cannot name a constant.
            if fact.is_derived && !fact.args.is_empty() {
                let args = fact.args.drain(..).map(|arg| &*self.constants[arg]);
                fact.predicate = self.names.claim(&joined(&fact.predicate, args));
            }
            texts[id] = list(
                &fact.predicate,
                fact.args.iter().map(|&arg| &self.constants[arg]),
            );
            arities.insert(fact.predicate.clone(), fact.args.len());
            constants.extend(fact.args.iter().copied());
            if fact.is_initial {
                document.init.push(texts[id].clone());
            }
        }
        let constant = |index: usize| (self.constants[index].clone(), "object".to_owned());
        document.constants = constants.into_iter().map(constant).collect();
        document.predicates = (arities.iter())
            .map(|(name, &arity)| list(name, (1..=arity).map(|number| format!("?x{number}"))))
            .collect();
        Atoms(texts)
    }

    fn name_of(&mut self, task: &Task, operator: &Operator) -> String {
        let Some(step) = &operator.step else {
            return self.names.claim("helper");
        };
        let args = step
            .args
            .iter()
            .map(|object| &*self.constants[object.index()]);
        self.names
            .claim(&joined(task.domain().action_name(step.action), args))
    }
}

/// `move_a_b` for `(move a b)`.
fn joined<'a>(head: &str, args: impl Iterator<Item = &'a str>) -> String {
    args.fold(head.to_owned(), |name, arg| name + "_" + arg)
}
