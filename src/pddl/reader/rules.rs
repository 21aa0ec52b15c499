//! Reads the rules of derived predicates, and puts them in layers.

use super::syntax::{Expr, Items};
use crate::diagnostic::Diagnostic;
use crate::pddl::Domain;
use crate::pddl::model::{Condition, Junctor, PredicateId, Role, Rule, Term, Variable};

/// A derived predicate that a rule reads.
#[derive(Clone, Copy)]
struct Dependency {
    rule: usize,
    head: usize,
    read: usize,
    negated: bool,
}

impl Domain {
    pub(super) fn read_rules(&mut self, sections: &[Items]) -> Result<(), Diagnostic> {
        // All heads come first, since one that is missing from `:predicates` may be used before its rule.
        let mut heads = Vec::new();
        for mut items in sections.iter().copied() {
            let place = items.expect("a predicate")?;
            let head = self.declare_predicate(place, None)?;
            self.symbols.predicates[head.index()].role = Role::Derived { layer: 0 };
            heads.push((head, place, items.only("one condition")?));
        }
        for (head, place, body) in heads {
            self.read_rule(head, place, body)?;
        }
        self.stratify()
    }

    /// Adds a rule for each case of the body.
    fn read_rule(&mut self, head: PredicateId, place: Expr, body: Expr) -> Result<(), Diagnostic> {
        let mut reader = self.reader();
        let parameters = reader.variables(place.call("a predicate")?.1, false)?;
        // In a head such as `(meets ?a ?a)`, each argument has a slot, and the slots must be equal.
        let equal_to_namesake = |variable: &Variable| {
            let last = reader.slot(&reader.slots[variable.slot])?;
            (last != variable.slot).then_some(Condition::Equal {
                terms: [variable.slot, last].map(|slot| Term::Slot(slot as u32)),
                positive: true,
            })
        };
        let repeats: Vec<Condition> = parameters.iter().filter_map(equal_to_namesake).collect();
        let body = reader.condition(body, true)?;
        let slots = reader.slots.len();
        for mut case in body.parts(Junctor::Any) {
            let mut variables = parameters.clone();
            while let Condition::Quantified(Junctor::Any, more, inner) = case {
                variables.extend(more);
                case = inner;
            }
            let body = Condition::join(Junctor::All, repeats.iter().chain([case]).cloned());
            self.rules.push(Rule {
                head,
                variables,
                slots,
                body,
                place: place.place(),
            });
        }
        Ok(())
    }

    fn dependencies(&self) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for (index, rule) in self.rules.iter().enumerate() {
            rule.body.walk(&mut |part| {
                if let Condition::Literal(literal) = part
                    && self.layer(literal.predicate).is_some()
                {
                    dependencies.push(Dependency {
                        rule: index,
                        head: rule.head.index(),
                        read: literal.predicate.index(),
                        negated: !literal.positive,
                    });
                }
            });
        }
        dependencies
    }

    /// Puts each derived predicate in the lowest layer that is above those whose negation it needs.
    fn stratify(&mut self) -> Result<(), Diagnostic> {
        let mut dependencies = self.dependencies();
        if dependencies.is_empty() {
            return Ok(());
        }
        let component = components(self.predicates().len(), &dependencies);
        let mut layers = vec![0; component.len()];
        dependencies.sort_by_key(|dependency| component[dependency.head]);
        for Dependency {
            rule,
            head,
            read,
            negated,
        } in dependencies
        {
            if negated && component[head] == component[read] {
                return Err(self.source.error(
                    self.rules[rule].place.bytes(),
                    "a derived predicate depends on its own negation",
                    "its rules cannot be put in order",
                ));
            }
            let lowest = layers[component[read]] + u32::from(negated);
            layers[component[head]] = lowest.max(layers[component[head]]);
        }
        for (predicate, &component) in self.symbols.predicates.iter_mut().zip(&component) {
            if let Role::Derived { layer } = &mut predicate.role {
                *layer = layers[component];
            }
        }
        self.rules
            .sort_by_key(|rule| layers[component[rule.head.index()]]);
        Ok(())
    }
}

/// Numbers the groups of predicates that depend on each other, so that no group reads a later one. It is Kosaraju's
/// algorithm, with no recursion, since a chain of rules may be long.
fn components(count: usize, dependencies: &[Dependency]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); count];
    let mut reads = vec![Vec::new(); count];
    for dependency in dependencies {
        readers[dependency.read].push(dependency.head);
        reads[dependency.head].push(dependency.read);
    }
    let mut finished = Vec::with_capacity(count);
    let mut visited = vec![false; count];
    for root in 0..count {
        let mut path = Vec::new();
        let mut next = Some(root);
        loop {
            match next {
                Some(predicate) if !std::mem::replace(&mut visited[predicate], true) => {
                    path.push(predicate)
                }
                Some(_) => {}
                None => finished.extend(path.pop()),
            }
            let Some(&last) = path.last() else { break };
            next = readers[last].pop();
        }
    }
    let mut component = vec![None; count];
    for (number, &root) in finished.iter().rev().enumerate() {
        let mut pending = vec![root];
        while let Some(predicate) = pending.pop() {
            if component[predicate].is_none() {
                component[predicate] = Some(number);
                pending.extend(&reads[predicate]);
            }
        }
    }
    component.into_iter().flatten().collect()
}
