//! For each atom that a rule reads: a small query that finds the heads whose truth may hang on that atom.
//!
//! In `(:derived (reach ?x) (exists (?y) (and (next ?y ?x) (reach ?y))))`, a change of `(reach a)` matters only to
//! the `?x` with `(next a ?x)`. The query is made of the literals beside the atom: those in a conjunction with it must be
//! true, and those in a disjunction with it must be false. Leaving some out only finds more heads.

use rustc_hash::FxHashMap;

use crate::pddl::Domain;
use crate::pddl::model::{Condition, Junctor, Literal, Term, Variable, with_stack};

/// The most neighbours that a query has, so that a wide rule does not take the square of its width.
const MAX_GUARDS: usize = 12;

#[derive(Debug)]
pub(super) struct Trigger<'a> {
    pub rule: usize,
    pub literal: &'a Literal,
    /// Those of the rule's head, and the others that the guard uses.
    pub variables: Vec<Variable>,
    pub guard: Condition,
}

/// A literal or an equality with variables, and how it is joined to the part that is being visited.
type Neighbour<'a> = (Junctor, &'a Condition);

struct Collector<'a> {
    domain: &'a Domain,
    rule: usize,
    /// By slot.
    variables: FxHashMap<usize, Variable>,
    /// Innermost last.
    neighbours: Vec<Neighbour<'a>>,
    triggers: Vec<Vec<Trigger<'a>>>,
}

/// The triggers of each predicate.
pub(super) fn triggers(domain: &Domain) -> Vec<Vec<Trigger<'_>>> {
    let mut collector = Collector {
        domain,
        rule: 0,
        variables: FxHashMap::default(),
        neighbours: Vec::new(),
        triggers: domain.predicates().iter().map(|_| Vec::new()).collect(),
    };
    for (index, rule) in domain.rules.iter().enumerate() {
        collector.rule = index;
        collector.declare(&rule.variables);
        collector.visit(&rule.body);
    }
    collector.triggers
}

fn slots(condition: &Condition) -> impl Iterator<Item = usize> {
    let terms: &[Term] = match condition {
        Condition::Literal(literal) => &literal.terms,
        Condition::Equal { terms, .. } => terms,
        _ => &[],
    };
    terms.iter().filter_map(|term| match term {
        Term::Slot(slot) => Some(*slot as usize),
        Term::Object(_) => None,
    })
}

impl<'a> Collector<'a> {
    fn declare(&mut self, variables: &[Variable]) {
        self.variables
            .extend(variables.iter().map(|&variable| (variable.slot, variable)));
    }

    fn visit(&mut self, condition: &'a Condition) {
        match condition {
            Condition::Literal(literal) => self.add_trigger(literal),
            Condition::Equal { .. } | Condition::Compare(_) => {}
            Condition::Junction(junctor, parts) => {
                let outer = self.neighbours.len();
                let telling = parts.iter().filter(|part| slots(part).next().is_some());
                self.neighbours
                    .extend(telling.take(MAX_GUARDS).map(|part| (*junctor, part)));
                with_stack(|| parts.iter().for_each(|part| self.visit(part)));
                self.neighbours.truncate(outer);
            }
            Condition::Quantified(_, variables, body) => {
                self.declare(variables);
                with_stack(|| self.visit(body));
            }
        }
    }

    fn add_trigger(&mut self, literal: &'a Literal) {
        let guard = |&(junctor, neighbour): &Neighbour| match (junctor, neighbour) {
            (Junctor::All, _) => Some(neighbour.clone()),
            // This one may change along with the atom, or be true only because the head is.
            (Junctor::Any, Condition::Literal(other))
                if other.predicate == literal.predicate
                    || self.domain.layer(other.predicate).is_some() =>
            {
                None
            }
            (Junctor::Any, _) => Some(neighbour.negated()),
        };
        let nearest = self.neighbours.iter().rev().take(MAX_GUARDS);
        let guards: Vec<Condition> = nearest.filter_map(guard).collect();
        let arity = self.domain.arity(self.domain.rules[self.rule].head);
        let mut used: Vec<usize> = (0..arity).chain(guards.iter().flat_map(slots)).collect();
        used.sort_unstable();
        used.dedup();
        self.triggers[literal.predicate.index()].push(Trigger {
            rule: self.rule,
            literal,
            variables: used.iter().map(|slot| self.variables[slot]).collect(),
            guard: Condition::join(Junctor::All, guards),
        });
    }
}
