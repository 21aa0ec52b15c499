//! A state as sets of atoms, and the meaning of conditions in it. Shares no logic with the grounder.

use std::borrow::Cow;

use super::model::{Condition, Junctor, Literal, Term, Variable, values};
use super::{ObjectId, Relation, Task};

#[derive(Clone, Debug)]
pub(super) struct State<'a> {
    pub task: &'a Task,
    /// By predicate. The task's own until the first change.
    pub atoms: Vec<Cow<'a, Relation>>,
}

/// Is given each set of bindings that is found, and returns whether to stop there.
type Found<'a> = &'a mut dyn FnMut(&[ObjectId]) -> bool;

impl<'a> State<'a> {
    pub fn initial(task: &'a Task) -> Self {
        let mut state = Self { task, atoms: task.init.iter().map(Cow::Borrowed).collect() };
        state.derive();
        state
    }

    #[inline]
    fn literal_holds(&self, literal: &Literal, bindings: &[ObjectId]) -> bool {
        self.atoms[literal.predicate.index()].find(values(&literal.terms, bindings)).is_some()
            == literal.positive
    }

    /// The slots of quantified variables must be unbound, and are left so.
    pub fn holds(&self, condition: &Condition, bindings: &mut [ObjectId]) -> bool {
        match condition {
            Condition::Literal(literal) => self.literal_holds(literal, bindings),
            Condition::Equal { terms: [left, right], positive } => {
                (left.value(bindings) == right.value(bindings)) == *positive
            }
            Condition::Junction(Junctor::All, parts) => parts.iter().all(|part| self.holds(part, bindings)),
            Condition::Junction(Junctor::Any, parts) => parts.iter().any(|part| self.holds(part, bindings)),
            Condition::Quantified(junctor, variables, body) => {
                let exists = *junctor == Junctor::Any;
                self.search(variables, body, exists, bindings, &mut |_| true) == exists
            }
        }
    }

    /// Finds the values of `variables` for which `body` is `wanted`. Returns whether `found` stopped it.
    pub fn search(
        &self,
        variables: &[Variable],
        body: &Condition,
        wanted: bool,
        bindings: &mut [ObjectId],
        found: Found,
    ) -> bool {
        let Some(free) = variables.iter().find(|variable| bindings[variable.slot] == ObjectId::UNBOUND)
        else {
            return self.holds(body, bindings) == wanted && found(bindings);
        };
        let is_free = |term: &Term| term.value(bindings) == ObjectId::UNBOUND;
        // An atom that must be true may offer fewer values to try than the type does.
        let mut source: Option<&Literal> = None;
        let mut fewest = self.task.members(free.kind).list.len();
        for part in body.parts(Junctor::All.flipped_if(!wanted)) {
            let Condition::Literal(literal) = part else { continue };
            let free_terms = literal.terms.iter().filter(|term| is_free(term)).count();
            if free_terms == 0 && self.literal_holds(literal, bindings) != wanted {
                return false;
            }
            let tries = self.atoms[literal.predicate.index()].len() / free_terms.pow(3).max(1);
            if free_terms > 0 && literal.positive == wanted && tries <= fewest {
                (source, fewest) = (Some(literal), tries);
            }
        }
        let Some(literal) = source else {
            let stopped = self.task.members(free.kind).list.iter().any(|&object| {
                bindings[free.slot] = object;
                self.search(variables, body, wanted, bindings, found)
            });
            bindings[free.slot] = ObjectId::UNBOUND;
            return stopped;
        };
        let open = |variable: &&Variable| bindings[variable.slot] == ObjectId::UNBOUND;
        let column = |variable: &Variable| {
            literal.terms.iter().position(|&term| term == Term::Slot(variable.slot as u32))
        };
        let columns: Vec<(Variable, usize)> = variables
            .iter()
            .filter(open)
            .filter_map(|variable| Some((*variable, column(variable)?)))
            .collect();
        let stopped = self.atoms[literal.predicate.index()].rows().any(|row| {
            columns.iter().for_each(|&(variable, column)| bindings[variable.slot] = row[column]);
            values(&literal.terms, bindings).eq(row.iter().copied())
                && columns
                    .iter()
                    .all(|&(variable, column)| self.task.members(variable.kind).contains(row[column]))
                && self.search(variables, body, wanted, bindings, found)
        });
        columns.iter().for_each(|(variable, _)| bindings[variable.slot] = ObjectId::UNBOUND);
        stopped
    }

    /// Computes the derived predicates afresh, layer by layer.
    pub fn derive(&mut self) {
        let domain = self.task.domain();
        for rule in &domain.rules {
            self.atoms[rule.head.index()] = Cow::Borrowed(&self.task.init[rule.head.index()]);
        }
        for layer in domain.rules.chunk_by(|left, right| domain.layer(left.head) == domain.layer(right.head))
        {
            let mut growing = true;
            while std::mem::take(&mut growing) {
                for rule in layer {
                    let arity = domain.arity(rule.head);
                    let mut fresh = Relation::new(arity);
                    let mut bindings = vec![ObjectId::UNBOUND; rule.slots];
                    self.search(&rule.variables, &rule.body, true, &mut bindings, &mut |bindings| {
                        fresh.insert(&bindings[..arity]);
                        false
                    });
                    fresh
                        .rows()
                        .for_each(|row| growing |= self.atoms[rule.head.index()].to_mut().insert(row).1);
                }
            }
        }
    }

    /// The smallest part of a false condition that is to blame, as PDDL text.
    pub fn blame(&self, condition: &Condition, slots: &[String], bindings: &mut [ObjectId]) -> String {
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

    fn write(&self, condition: &Condition, slots: &[String], bindings: &[ObjectId], text: &mut String) {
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
                atom(self.task.domain().predicate_name(literal.predicate), &literal.terms, literal.positive);
            }
            Condition::Equal { terms, positive } => atom("=", terms, *positive),
            Condition::Junction(junctor, parts) => {
                text.push_str(if *junctor == Junctor::All { "(and" } else { "(or" });
                for part in parts {
                    text.push(' ');
                    self.write(part, slots, bindings, text);
                }
            }
            Condition::Quantified(junctor, variables, body) => {
                let names: Vec<&str> =
                    variables.iter().map(|variable| slots[variable.slot].as_str()).collect();
                text.extend([
                    if *junctor == Junctor::All { "(forall (" } else { "(exists (" },
                    &names.join(" "),
                    ") ",
                ]);
                self.write(body, slots, bindings, text);
            }
        }
        text.push(')');
    }
}
