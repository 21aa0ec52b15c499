//! Keeps the derived atoms up to date, with work that follows the size of a change and not of the state.
//!
//! Each derived atom gets a rank when it is derived, higher than all before. Two things hold at all times:
//!
//! - A true atom follows from atoms of lower rank, or else it is *suspect*. The ranks rule out a circle of atoms that
//!   only support each other.
//! - A false atom does not follow from the true ones, or else it is a *candidate*.
//!
//! Each change of an atom asks its `triggers` for new suspects and candidates. Then, from the lowest layer up,
//! suspects that have lost their support are removed, and candidates that have some are added.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::changes::Atoms;
use super::state::{Horizon, State};
use super::triggers::{Trigger, triggers};
use crate::pddl::model::{Rule, Term};
use crate::pddl::{ObjectId, PredicateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Suspect,
    Candidate,
}

/// An atom to look at. They sort in the order in which they must be settled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    layer: u32,
    doubt: Doubt,
    predicate: PredicateId,
    args: Box<[ObjectId]>,
}

/// The rules of a domain, arranged for look-up.
#[derive(Debug)]
struct Program<'a> {
    /// By the predicate that they read.
    triggers: Vec<Vec<Trigger<'a>>>,
    /// By head.
    rules: Vec<Vec<&'a Rule>>,
    /// Those that compare numbers.
    numeric: Vec<&'a Rule>,
}

#[derive(Clone, Debug)]
pub(super) struct Derivation<'a> {
    program: Arc<Program<'a>>,
    pending: BTreeSet<Pending>,
    /// The layers above this are not derived yet.
    top_layer: u32,
    next_rank: u64,
    /// All unbound between uses.
    bindings: Vec<ObjectId>,
}

impl<'a> Derivation<'a> {
    /// Adds the derived atoms to an initial state. Returns `None` if the domain has no rules.
    pub fn start(state: &mut State<'a>) -> Option<Self> {
        let domain = state.task.domain();
        let slots = domain.rules.iter().map(|rule| rule.slots).max()?;
        let mut rules = vec![Vec::new(); domain.predicates().len()];
        for rule in &domain.rules {
            rules[rule.head.index()].push(rule);
        }
        let numeric = domain
            .rules
            .iter()
            .filter(|rule| rule.body.is_numeric())
            .collect();
        let mut derivation = Self {
            program: Arc::new(Program {
                triggers: triggers(domain),
                rules,
                numeric,
            }),
            pending: BTreeSet::new(),
            top_layer: 0,
            next_rank: 0,
            bindings: vec![ObjectId::UNBOUND; slots],
        };
        let layer = |rule: &Rule| domain.layer(rule.head).unwrap_or(0);
        for rules in domain.rules.chunk_by(|one, next| layer(one) == layer(next)) {
            derivation.top_layer = layer(&rules[0]);
            rules
                .iter()
                .for_each(|rule| derivation.propose_all(state, rule));
            derivation.settle(state, &mut Atoms::default(), &mut Atoms::default());
        }
        Some(derivation)
    }

    /// Makes an atom true or false, and returns whether that was a change.
    pub fn set(
        &mut self,
        state: &mut State,
        predicate: PredicateId,
        args: &[ObjectId],
        value: bool,
    ) -> bool {
        if state.tables[predicate.index()].rows().contains(args) == value {
            return false;
        }
        let program = Arc::clone(&self.program);
        let triggers = program.triggers[predicate.index()].iter();
        // A trigger is asked in the state in which its literal is true.
        for trigger in triggers
            .clone()
            .filter(|trigger| trigger.literal.positive != value)
        {
            self.fire(state, trigger, args, Doubt::Suspect);
        }
        let table = &mut state.tables[predicate.index()];
        if value {
            table.insert(args);
            if state.task.domain().layer(predicate).is_some() {
                table.ranks.push(self.next_rank);
                self.next_rank += 1;
            }
        } else {
            table.remove(args);
        }
        for trigger in triggers.filter(|trigger| trigger.literal.positive == value) {
            self.fire(state, trigger, args, Doubt::Candidate);
        }
        true
    }

    /// Doubts everything that may depend on a number.
    pub fn note_new_numbers(&mut self, state: &State) {
        for rule in &Arc::clone(&self.program).numeric {
            for args in state.tables[rule.head.index()].rows().rows() {
                doubt(&mut self.pending, state, rule.head, args, Doubt::Suspect);
            }
            self.propose_all(state, rule);
        }
    }

    /// Decides every doubt, and lists the changes. An atom may be deleted and then added again.
    pub fn settle(&mut self, state: &mut State, added: &mut Atoms, deleted: &mut Atoms) {
        while let Some(atom) = self.pending.pop_first()
            && !state.watch.tick()
        {
            let Pending {
                layer,
                predicate,
                ref args,
                ..
            } = atom;
            let table = &state.tables[predicate.index()];
            match (atom.doubt, table.rows().find(args.iter().copied())) {
                (Doubt::Suspect, Some(row)) => {
                    let rank = table.ranks[row as usize];
                    state.horizon = Some(Horizon { layer, rank });
                    let is_supported = self.follows(state, predicate, args);
                    state.horizon = None;
                    if !is_supported {
                        self.set(state, predicate, args, false);
                        deleted.push(predicate, args.iter().copied());
                        // It may still follow from atoms of higher rank.
                        doubt(&mut self.pending, state, predicate, args, Doubt::Candidate);
                    }
                }
                (Doubt::Candidate, None) if self.follows(state, predicate, args) => {
                    self.set(state, predicate, args, true);
                    added.push(predicate, args.iter().copied());
                }
                _ => {}
            }
        }
    }

    /// Whether a rule derives this atom in one step.
    fn follows(&mut self, state: &State, predicate: PredicateId, args: &[ObjectId]) -> bool {
        let bindings = &mut self.bindings;
        bindings[..args.len()].copy_from_slice(args);
        let follows = self.program.rules[predicate.index()].iter().any(|rule| {
            let (parameters, witnesses) = rule.variables.split_at(args.len());
            let mut typed = parameters.iter().zip(args);
            typed.all(|(variable, &object)| state.task.members(variable.kind).contains(object))
                && state.search(witnesses, &rule.body, true, bindings, &mut |_| true)
        });
        bindings[..args.len()].fill(ObjectId::UNBOUND);
        follows
    }

    /// Makes a candidate of everything that a rule derives in one step.
    fn propose_all(&mut self, state: &State, rule: &Rule) {
        let arity = state.task.domain().arity(rule.head);
        state.search(
            &rule.variables,
            &rule.body,
            true,
            &mut self.bindings,
            &mut |bindings| {
                doubt(
                    &mut self.pending,
                    state,
                    rule.head,
                    &bindings[..arity],
                    Doubt::Candidate,
                );
                arity == 0
            },
        );
    }

    /// Doubts the heads that may hang on the trigger's literal with these arguments.
    fn fire(&mut self, state: &State, trigger: &Trigger, args: &[ObjectId], kind: Doubt) {
        let domain = state.task.domain();
        let head = domain.rules[trigger.rule].head;
        if domain.layer(head) > Some(self.top_layer) {
            return;
        }
        let bindings = &mut self.bindings;
        let matches = trigger
            .literal
            .terms
            .iter()
            .zip(args)
            .all(|(&term, &object)| {
                if let Term::Slot(slot) = term
                    && bindings[slot as usize] == ObjectId::UNBOUND
                {
                    bindings[slot as usize] = object;
                }
                term.value(bindings) == object
            });
        if matches {
            let arity = domain.arity(head);
            let has_one_head = !bindings[..arity].contains(&ObjectId::UNBOUND);
            state.search(
                &trigger.variables,
                &trigger.guard,
                true,
                bindings,
                &mut |bindings| {
                    doubt(&mut self.pending, state, head, &bindings[..arity], kind);
                    has_one_head
                },
            );
        }
        for &term in &trigger.literal.terms {
            if let Term::Slot(slot) = term {
                bindings[slot as usize] = ObjectId::UNBOUND;
            }
        }
    }
}

/// Queues a true atom as a suspect, or a false one as a candidate.
fn doubt(
    pending: &mut BTreeSet<Pending>,
    state: &State,
    predicate: PredicateId,
    args: &[ObjectId],
    doubt: Doubt,
) {
    if state.tables[predicate.index()].rows().contains(args) == (doubt == Doubt::Suspect) {
        let layer = state.task.domain().layer(predicate).unwrap_or(0);
        pending.insert(Pending {
            layer,
            doubt,
            predicate,
            args: args.into(),
        });
    }
}
