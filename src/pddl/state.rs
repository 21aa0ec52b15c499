//! A state as sets of atoms, and the meaning of conditions in it. Shares no logic with the grounder.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::model::{Condition, Junctor, Literal, Term, values};
use super::{ObjectId, Relation, Task};

#[derive(Clone, Debug)]
pub(super) struct State<'a> {
    pub task: &'a Task,
    /// By predicate. The task's own until the first change.
    pub atoms: Vec<Cow<'a, Relation>>,
    /// By static or derived predicate and by column: the rows in that column's order. Made on first use.
    pub sorted: Vec<OnceLock<Arc<[Vec<u32>]>>>,
}

impl<'a> State<'a> {
    pub fn initial(task: &'a Task) -> Self {
        let sorted = vec![OnceLock::new(); task.init.len()];
        let mut state = Self {
            task,
            atoms: task.init.iter().map(Cow::Borrowed).collect(),
            sorted,
        };
        state.derive();
        state
    }

    #[inline]
    pub fn literal_holds(&self, literal: &Literal, bindings: &[ObjectId]) -> bool {
        self.atoms[literal.predicate.index()]
            .find(values(&literal.terms, bindings))
            .is_some()
            == literal.positive
    }

    /// The slots of quantified variables must be unbound, and are left so.
    pub fn holds(&self, condition: &Condition, bindings: &mut [ObjectId]) -> bool {
        match condition {
            Condition::Literal(literal) => self.literal_holds(literal, bindings),
            Condition::Equal {
                terms: [left, right],
                positive,
            } => (left.value(bindings) == right.value(bindings)) == *positive,
            Condition::Junction(Junctor::All, parts) => {
                parts.iter().all(|part| self.holds(part, bindings))
            }
            Condition::Junction(Junctor::Any, parts) => {
                parts.iter().any(|part| self.holds(part, bindings))
            }
            Condition::Quantified(junctor, variables, body) => {
                let exists = *junctor == Junctor::Any;
                self.search(variables, body, exists, bindings, &mut |_| true) == exists
            }
        }
    }

    /// Computes the derived predicates afresh. The first rule that may have something new runs next, so a layer
    /// is complete before the next one starts.
    pub fn derive(&mut self) {
        let domain = self.task.domain();
        for rule in &domain.rules {
            self.atoms[rule.head.index()] = Cow::Borrowed(&self.task.init[rule.head.index()]);
            self.sorted[rule.head.index()].take();
        }
        let mut due: BTreeSet<usize> = (0..domain.rules.len()).collect();
        while let Some(rule) = due.pop_first().map(|index| &domain.rules[index]) {
            let head = rule.head.index();
            let arity = domain.arity(rule.head);
            let mut fresh = Relation::new(arity);
            let mut bindings = vec![ObjectId::UNBOUND; rule.slots];
            self.search(
                &rule.variables,
                &rule.body,
                true,
                &mut bindings,
                &mut |bindings| {
                    if !self.atoms[head].contains(&bindings[..arity]) {
                        fresh.insert(&bindings[..arity]);
                    }
                    false
                },
            );
            if fresh.len() > 0 {
                fresh
                    .rows()
                    .for_each(|row| _ = self.atoms[head].to_mut().insert(row));
                self.sorted[head].take();
                due.extend(domain.readers[head].iter().map(|&(rule, _)| rule));
            }
        }
    }

    /// The smallest part of a false condition that is to blame, as PDDL text.
    pub fn blame(
        &self,
        condition: &Condition,
        slots: &[String],
        bindings: &mut [ObjectId],
    ) -> String {
        let mut blamed = None;
        match condition {
            Condition::Junction(Junctor::All, parts) => {
                let part = parts.iter().find(|part| !self.holds(part, bindings));
                blamed = part.map(|part| self.blame(part, slots, bindings));
            }
            Condition::Quantified(Junctor::All, variables, body) => {
                self.search(variables, body, false, bindings, &mut |example| {
                    blamed = Some(self.blame(body, slots, &mut example.to_vec()));
                    true
                });
            }
            _ => {}
        }
        blamed.unwrap_or_else(|| {
            let mut text = String::new();
            self.write(condition, slots, bindings, &mut text);
            text
        })
    }

    fn write(
        &self,
        condition: &Condition,
        slots: &[String],
        bindings: &[ObjectId],
        text: &mut String,
    ) {
        let mut atom = |name: &str, terms: &[Term], positive: bool| {
            text.extend([if positive { "(" } else { "(not (" }, name]);
            for &term in terms {
                text.push(' ');
                text.push_str(match (term, term.value(bindings)) {
                    (Term::Slot(slot), ObjectId::UNBOUND) => &slots[slot as usize],
                    (_, object) => self.task.object_name(object),
                });
            }
            text.push_str(if positive { "" } else { ")" });
        };
        match condition {
            Condition::Literal(literal) => {
                atom(
                    self.task.domain().predicate_name(literal.predicate),
                    &literal.terms,
                    literal.positive,
                );
            }
            Condition::Equal { terms, positive } => atom("=", terms, *positive),
            Condition::Junction(junctor, parts) => {
                text.push_str(if *junctor == Junctor::All {
                    "(and"
                } else {
                    "(or"
                });
                for part in parts {
                    text.push(' ');
                    self.write(part, slots, bindings, text);
                }
            }
            Condition::Quantified(junctor, variables, body) => {
                let names: Vec<&str> = variables
                    .iter()
                    .map(|variable| slots[variable.slot].as_str())
                    .collect();
                text.extend([
                    if *junctor == Junctor::All {
                        "(forall ("
                    } else {
                        "(exists ("
                    },
                    &names.join(" "),
                    ") ",
                ]);
                self.write(body, slots, bindings, text);
            }
        }
        text.push(')');
    }
}
