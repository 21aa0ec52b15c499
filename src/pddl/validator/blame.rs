//! Says in PDDL why a condition is false, or a value undefined.

use super::state::State;
use crate::pddl::model::{Condition, Junctor, Term, values, with_stack};
use crate::pddl::numeric::{Comparator, Comparison, Expression, Fluent};
use crate::pddl::{ObjectId, Task};

impl State<'_> {
    /// The smallest part of a false condition that is to blame. `slots` has the names of the variables.
    pub fn blame(
        &self,
        condition: &Condition,
        slots: &[String],
        bindings: &mut [ObjectId],
    ) -> String {
        let mut blamed = None;
        with_stack(|| match condition {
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
        });
        blamed.unwrap_or_else(|| {
            let text = self.task.condition_text(condition, slots, bindings);
            match condition {
                Condition::Compare(comparison) => text + &self.values_in(comparison, bindings),
                _ => text,
            }
        })
    }

    /// Text such as `, where (fuel) is 3,`.
    fn values_in(&self, comparison: &Comparison, bindings: &[ObjectId]) -> String {
        const MOST: usize = 4;
        let mut notes = Vec::new();
        comparison.fluents(&mut |fluent| {
            let name = self.fluent_text(fluent, bindings);
            let note =
                match self.values[fluent.function.index()].get(values(&fluent.terms, bindings)) {
                    Some(value) => format!("{name} is {value}"),
                    None => format!("{name} has no value"),
                };
            if notes.len() < MOST && !notes.contains(&note) {
                notes.push(note);
            }
        });
        if notes.is_empty() {
            return String::new();
        }
        format!(", where {},", notes.join(" and "))
    }

    pub fn fluent_text(&self, fluent: &Fluent, bindings: &[ObjectId]) -> String {
        let name = self.task.domain().function_name(fluent.function);
        self.task.atom_text(name, values(&fluent.terms, bindings))
    }

    pub fn why_undefined(&self, expression: &Expression, bindings: &[ObjectId]) -> String {
        let mut missing = None;
        expression.fluents(&mut |fluent| {
            let args = values(&fluent.terms, bindings);
            if self.values[fluent.function.index()].get(args).is_none() {
                missing.get_or_insert(fluent);
            }
        });
        match missing {
            Some(fluent) => format!("{} has no value", self.fluent_text(fluent, bindings)),
            None => "it divides by zero, or overflows".to_string(),
        }
    }
}

impl Task {
    /// A condition in PDDL. `slots` has the names of the variables, which stand where `bindings` has no object.
    pub(crate) fn condition_text(
        &self,
        condition: &Condition,
        slots: &[String],
        bindings: &[ObjectId],
    ) -> String {
        let mut printer = Printer {
            task: self,
            slots,
            bindings,
            text: String::new(),
        };
        printer.condition(condition);
        printer.text
    }
}

/// Writes a formula with objects in the place of its bound variables.
struct Printer<'a> {
    task: &'a Task,
    slots: &'a [String],
    bindings: &'a [ObjectId],
    text: String,
}

impl Printer<'_> {
    fn atom(&mut self, name: &str, terms: &[Term]) {
        self.text.extend(["(", name]);
        for &term in terms {
            let word = match (term, term.value(self.bindings)) {
                (Term::Slot(slot), ObjectId::UNBOUND) => &self.slots[slot as usize],
                (_, object) => self.task.object_name(object),
            };
            self.text.extend([" ", word]);
        }
        self.text.push(')');
    }

    /// Writes `(head item...)`.
    fn list<T>(
        &mut self,
        head: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.text.extend(["(", head]);
        for item in items {
            self.text.push(' ');
            with_stack(|| write(self, item));
        }
        self.text.push(')');
    }

    fn signed(&mut self, positive: bool, write: impl Fn(&mut Self)) {
        if positive {
            write(self);
        } else {
            self.list("not", [()], |printer, ()| write(printer));
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Literal(literal) => {
                let name = self.task.domain().predicate_name(literal.predicate);
                self.signed(literal.positive, |printer| {
                    printer.atom(name, &literal.terms)
                });
            }
            Condition::Equal { terms, positive } => {
                self.signed(*positive, |printer| printer.atom("=", terms))
            }
            Condition::Compare(comparison) => {
                let positive = comparison.comparator != Comparator::NotEqual;
                let name = if positive {
                    comparison.comparator.into()
                } else {
                    "="
                };
                let sides = [&comparison.left, &comparison.right];
                self.signed(positive, |printer| {
                    printer.list(name, sides, Self::expression)
                });
            }
            Condition::Junction(Junctor::All, parts) => self.list("and", parts, Self::condition),
            Condition::Junction(Junctor::Any, parts) => self.list("or", parts, Self::condition),
            Condition::Quantified(junctor, variables, body) => {
                let names: Vec<&str> = variables
                    .iter()
                    .map(|variable| self.slots[variable.slot].as_str())
                    .collect();
                let head = match junctor {
                    Junctor::All => format!("forall ({})", names.join(" ")),
                    Junctor::Any => format!("exists ({})", names.join(" ")),
                };
                self.list(&head, [&**body], Self::condition);
            }
        }
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Number(number) => self.text += &number.to_string(),
            Expression::Fluent(fluent) => {
                let name = self.task.domain().function_name(fluent.function);
                self.atom(name, &fluent.terms);
            }
            Expression::Duration => self.text += "?duration",
            Expression::TotalTime => self.text += "(total-time)",
            Expression::Operation(operator, operands) => {
                self.list(operator.into(), operands, Self::expression)
            }
        }
    }
}
