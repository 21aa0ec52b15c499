//! Writes conditions and effects. What is true or false in every state is folded away, since
//! planners are at their least reliable on such corners.

use super::Writer;
use super::symbols::{Scope, Symbol};
use crate::compile::formula::{Formula, Moment, list, signed};
use crate::pddl::Feature;
use crate::pddl::model::{
    Condition, Effect, Junctor, Literal, Role, Term, Variable, values, with_stack,
};

impl Writer<'_> {
    pub(super) fn condition(&mut self, scope: &mut Scope, condition: &Condition) -> Formula {
        with_stack(|| match condition {
            Condition::Literal(literal) => match self.static_value(literal) {
                Some(value) => Formula::constant(value == literal.positive),
                None => Formula::Atom {
                    text: self.atom(scope, literal),
                    positive: literal.positive,
                },
            },
            Condition::Equal { terms, positive } => self.equality(scope, terms, *positive),
            Condition::Compare(comparison) => self.comparison(scope, comparison),
            Condition::Junction(junctor, parts) => Formula::join(
                *junctor,
                parts.iter().map(|part| self.condition(scope, part)),
            ),
            Condition::Quantified(junctor, variables, body) => {
                self.quantified(scope, *junctor, variables, body)
            }
        })
    }

    pub(super) fn atom(&mut self, scope: &Scope, literal: &Literal) -> String {
        let predicate = &mut self.symbols.predicates[literal.predicate.index()];
        self.symbols.terms.apply(predicate, scope, &literal.terms)
    }

    /// The truth of a literal's atom, if it is the same for every binding and in every state.
    fn static_value(&self, literal: &Literal) -> Option<bool> {
        let rows = &self.task.init[literal.predicate.index()];
        let is_ground = (literal.terms.iter()).all(|term| matches!(term, Term::Object(_)));
        if self.task.domain().role(literal.predicate) != Role::Static {
            None
        } else if is_ground {
            Some(rows.find(values(&literal.terms, &[])).is_some())
        } else {
            (rows.len() == 0).then_some(false)
        }
    }

    /// For a planner with no equality, it is a static predicate.
    fn equality(&mut self, scope: &Scope, terms: &[Term; 2], positive: bool) -> Formula {
        if terms[0] == terms[1] || matches!(terms, [Term::Object(_), Term::Object(_)]) {
            return Formula::constant((terms[0] == terms[1]) == positive);
        }
        let symbols = &mut self.symbols;
        if self.dialect.has(Feature::Equality) {
            let text = list("=", terms.map(|term| symbols.terms.term(scope, term)));
            return Formula::Equal { text, positive };
        }
        let same =
            (self.same).get_or_insert_with(|| Symbol::untyped(symbols.names.claim("same"), 2));
        let text = symbols.terms.apply(same, scope, terms);
        Formula::Atom { text, positive }
    }

    pub(super) fn quantified(
        &mut self,
        scope: &mut Scope,
        junctor: Junctor,
        variables: &[Variable],
        body: &Condition,
    ) -> Formula {
        if self.has_no_values(variables) {
            return Formula::constant(junctor == Junctor::All);
        }
        let declaration = self.symbols.terms.declare(scope, variables);
        let body = self.condition(scope, body);
        if variables.is_empty() || body.value().is_some() {
            return body;
        }
        // `exists` needs the guards and the body; `forall` needs a failed guard or the body.
        let mut parts = self.guards(scope, variables, junctor == Junctor::Any);
        parts.push(body);
        let body = Formula::join(junctor.flipped_if(true), parts);
        Formula::Quantified(junctor, declaration, Box::new(body))
    }

    pub(super) fn has_no_values(&self, variables: &[Variable]) -> bool {
        (variables.iter()).any(|variable| self.task.members(variable.kind).list.is_empty())
    }

    /// The static literals that stand for types which are not in the tree.
    fn guards(&mut self, scope: &Scope, variables: &[Variable], positive: bool) -> Vec<Formula> {
        let guard = |variable: &Variable| {
            let name = self
                .symbols
                .terms
                .types
                .written(variable.kind)
                .guard
                .as_ref()?;
            self.guarded_types.insert(variable.kind, name.clone());
            let text = list(name, [scope.name(variable)]);
            Some(Formula::Atom { text, positive })
        };
        variables.iter().filter_map(guard).collect()
    }

    /// Declares variables, and gives the condition that they must meet with their guards.
    pub(super) fn declared(
        &mut self,
        scope: &mut Scope,
        variables: &[Variable],
        condition: impl FnOnce(&mut Self, &mut Scope) -> Formula,
    ) -> Option<(String, Formula)> {
        if self.has_no_values(variables) {
            return None;
        }
        let declaration = self.symbols.terms.declare(scope, variables);
        let mut parts = self.guards(scope, variables, true);
        parts.push(condition(self, scope));
        let condition = Formula::join(Junctor::All, parts);
        (condition.value() != Some(false)).then_some((declaration, condition))
    }

    /// In a durative action, an effect has a `moment`, and can have `earlier` conditions.
    pub(super) fn effect(
        &mut self,
        scope: &mut Scope,
        effect: &Effect,
        moment: Option<Moment>,
        earlier: &[(Moment, &Condition)],
    ) -> Vec<String> {
        let conditions = |writer: &mut Self, scope: &mut Scope| {
            let mut parts = vec![writer.condition(scope, &effect.condition)];
            for &(moment, condition) in earlier {
                parts.push(writer.condition(scope, condition).at(moment));
            }
            Formula::join(Junctor::All, parts)
        };
        let declared = self.declared(scope, &effect.variables, conditions);
        let Some((variables, mut condition)) = declared.filter(|_| !effect.is_empty()) else {
            return Vec::new();
        };
        let mut changes = Vec::new();
        for literal in &effect.literals {
            changes.push(signed(self.atom(scope, literal), literal.positive));
        }
        for assignment in &effect.assignments {
            changes.push(self.assignment(scope, assignment.update.into(), assignment));
        }
        if let Some(moment) = moment {
            condition = condition.at(moment);
        }
        let changes = changes.into_iter().map(|change| Moment::of(moment, change));
        self.document
            .effect(&variables, condition, changes.collect())
    }
}
