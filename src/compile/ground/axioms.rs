//! Compiles derived predicates away: after each step that can change them, a program works them out again.
//!
//! The program makes every derived fact false, and then goes through the layers. In each, an axiom
//! comes after those that it depends on. Axioms on a cycle are repeated until nothing changes.

use rustc_hash::FxHashMap;

use super::program::Line;
use super::task::{Axiom, Propositional, holds};
use crate::solver::ids::FactId;

impl Propositional {
    pub fn compile_axioms(&mut self) {
        let axioms = std::mem::take(&mut self.axioms);
        self.facts
            .iter_mut()
            .for_each(|fact| fact.is_derived = false);
        if axioms.is_empty() {
            return;
        }
        let is_read = self.marked(axioms.iter().flat_map(|axiom| axiom.body.iter().copied()));
        let affecting: Vec<usize> = (0..self.operators.len())
            .filter(|&index| {
                self.operators[index]
                    .changes()
                    .any(|effect| is_read[effect.fact()])
            })
            .collect();

        let mut reset: Vec<_> = axioms.iter().map(|axiom| !holds(axiom.head)).collect();
        reset.sort_unstable();
        reset.dedup();
        let mut lines = vec![Line::new(Vec::new(), reset)];
        let changed = holds(self.flag("derived-more"));
        for layer in axioms.chunk_by(|one, next| one.layer == next.layer) {
            let (ordered, cyclic) = in_order(layer);
            for axiom in ordered {
                lines.push(Line::new(axiom.body.clone(), vec![holds(axiom.head)]));
            }
            let loop_start = lines.len();
            for axiom in cyclic {
                let head = holds(axiom.head);
                if !axiom.body.contains(&head) {
                    lines.push(Line::new(
                        [&axiom.body[..], &[!head]].concat(),
                        vec![head, changed],
                    ));
                }
            }
            if lines.len() > loop_start {
                lines.push(Line {
                    jump: Some(loop_start),
                    ..Line::new(vec![changed], vec![!changed])
                });
            }
        }

        let settled = self.lock("all-derived");
        let start = self.program(lines, settled);
        self.facts[settled].is_initial = false;
        self.facts[start].is_initial = true;
        for index in affecting {
            self.operators[index]
                .effects
                .extend([!holds(settled), holds(start)]);
        }
    }
}

/// The axioms that can be put in order (Kahn's algorithm), and those that depend on a cycle.
fn in_order(layer: &[Axiom]) -> (Vec<&Axiom>, Vec<&Axiom>) {
    let mut open_axioms: FxHashMap<FactId, usize> = FxHashMap::default();
    for axiom in layer {
        *open_axioms.entry(axiom.head).or_default() += 1;
    }
    let mut readers: FxHashMap<FactId, Vec<usize>> = FxHashMap::default();
    let mut waiting = vec![0; layer.len()];
    for (index, axiom) in layer.iter().enumerate() {
        let facts = axiom.body.iter().map(|literal| literal.fact());
        for fact in facts.filter(|fact| open_axioms.contains_key(fact)) {
            readers.entry(fact).or_default().push(index);
            waiting[index] += 1;
        }
    }
    let mut ready: Vec<usize> = (0..layer.len())
        .filter(|&index| waiting[index] == 0)
        .collect();
    let mut ordered = Vec::new();
    while let Some(index) = ready.pop() {
        let head = layer[index].head;
        ordered.push(&layer[index]);
        let open = open_axioms.entry(head).or_default();
        *open -= 1;
        if *open == 0 {
            for reader in readers.remove(&head).unwrap_or_default() {
                waiting[reader] -= 1;
                ready.extend((waiting[reader] == 0).then_some(reader));
            }
        }
    }
    let cyclic = layer
        .iter()
        .zip(waiting)
        .filter(|&(_, waiting)| waiting > 0);
    (ordered, cyclic.map(|(axiom, _)| axiom).collect())
}
