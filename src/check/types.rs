//! Arguments of the wrong type. The reader accepts them, as Fast Downward does, and the atom then never matches.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Findings, Subject};
use crate::files::Source;
use crate::pddl::model::{Condition, Literal, Place, Term, TypeId, Variable};
use crate::pddl::numeric::Fluent;
use crate::pddl::types::{OBJECT, Universe};
use crate::pddl::{Domain, Members, ObjectId};

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Always,
    /// The argument's type is wider than it should be.
    Sometimes,
    Never,
}

struct Checker<'a> {
    domain: &'a Domain,
    universe: &'a Universe,
    has_problem: bool,
    findings: &'a mut Findings,
    fits: FxHashMap<(TypeId, TypeId), Fit>,
    members: FxHashMap<TypeId, Members>,
    /// Of the action, rule or goal in hand: its file, and its variables' names and types by slot.
    source: &'a Source,
    names: &'a [String],
    kinds: FxHashMap<usize, TypeId>,
}

pub(super) fn inspect(subject: Subject, findings: &mut Findings) {
    let domain = subject.domain;
    let mut checker = Checker {
        domain,
        universe: subject
            .task()
            .map_or(&domain.universe, |task| &task.universe),
        has_problem: subject.problem.is_some(),
        findings,
        fits: FxHashMap::default(),
        members: FxHashMap::default(),
        source: &domain.source,
        names: &[],
        kinds: FxHashMap::default(),
    };
    for action in &domain.actions {
        checker.names = &action.slots;
        checker.declare(&action.parameters);
        for effect in action.all_effects() {
            checker.declare(&effect.variables);
        }
        for condition in action.all_conditions() {
            checker.condition(condition);
        }
        for literal in action.all_effects().flat_map(|effect| &effect.literals) {
            checker.literal(literal);
        }
        action.fluents_outside_conditions(&mut |fluent, place| checker.fluent(fluent, place));
    }
    checker.names = &[];
    for rule in &domain.rules {
        checker.declare(&rule.variables);
        checker.condition(&rule.body);
    }
    if let Some((task, problem)) = subject.problem {
        checker.source = problem;
        checker.names = &task.goal_slots;
        checker.condition(&task.goal);
    }
}

impl Checker<'_> {
    fn declare(&mut self, variables: &[Variable]) {
        let typed = |variable: &Variable| (variable.slot, variable.kind);
        self.kinds.extend(variables.iter().map(typed));
    }

    fn condition(&mut self, condition: &Condition) {
        condition.walk(&mut |part| match part {
            Condition::Quantified(_, variables, _) => self.declare(variables),
            Condition::Literal(literal) => self.literal(literal),
            Condition::Compare(comparison) => {
                comparison.fluents(&mut |fluent| self.fluent(fluent, comparison.place));
            }
            _ => {}
        });
    }

    fn literal(&mut self, literal: &Literal) {
        let name = self.domain.predicate_name(literal.predicate);
        let wanted = &self.domain.predicates()[literal.predicate.index()].parameters;
        self.arguments(name, &literal.terms, wanted, literal.place);
    }

    fn fluent(&mut self, fluent: &Fluent, place: Place) {
        let name = self.domain.function_name(fluent.function);
        let wanted = &self.domain.functions()[fluent.function.index()].parameters;
        self.arguments(name, &fluent.terms, wanted, place);
    }

    fn arguments(&mut self, symbol: &str, terms: &[Term], wanted: &[TypeId], place: Place) {
        let universe = self.universe;
        for (&term, &wanted) in terms.iter().zip(wanted) {
            let (name, given) = match term {
                _ if wanted == OBJECT => continue,
                Term::Object(object) if self.may_be(object, wanted) => continue,
                Term::Object(object) => {
                    (Some(universe.objects.name(object.0)), self.type_of(object))
                }
                Term::Slot(slot) => {
                    let name = self.names.get(slot as usize).map(String::as_str);
                    (name, *self.kinds.get(&(slot as usize)).unwrap_or(&wanted))
                }
            };
            let fit = self.fit(given, wanted);
            if fit == Fit::Always {
                continue;
            }
            let message = format!(
                "{} is of type `{}`, where `{symbol}` takes `{}`",
                name.map_or("a variable".into(), |name| format!("`{name}`")),
                universe.types.name(given.0),
                universe.types.name(wanted.0)
            );
            if fit == Fit::Never {
                let hint = format!("check the arguments, and the declaration of `{symbol}`");
                (self.findings).error(self.source, place.bytes(), message, hint);
            } else {
                let hint = "VAL refuses this: give it the narrower type";
                (self.findings).warn(self.source, place.bytes(), message, hint);
            }
        }
    }

    fn members(&mut self, kind: TypeId) -> &Members {
        match self.members.entry(kind) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(self.universe.members(kind)),
        }
    }

    fn may_be(&mut self, object: ObjectId, kind: TypeId) -> bool {
        let is_left_to_problem = || (self.domain.undeclared.iter()).any(|&(it, _)| it == object);
        !self.has_problem && is_left_to_problem() || self.members(kind).contains(object)
    }

    fn type_of(&self, object: ObjectId) -> TypeId {
        let mut declared = self.universe.declared.iter();
        let kind = declared.position(|objects| objects.contains(&object));
        kind.map_or(OBJECT, |kind| TypeId(kind as u32))
    }

    fn fit(&mut self, given: TypeId, wanted: TypeId) -> Fit {
        if given == wanted {
            return Fit::Always;
        }
        if let Some(&fit) = self.fits.get(&(given, wanted)) {
            return fit;
        }
        let allowed = self.with_subtypes(wanted);
        let is_either = self.universe.types.name(given.0).starts_with('(');
        let options = &self.universe.subtypes[given.index()];
        let all_options_fit = is_either && options.iter().all(|kind| allowed.contains(kind));
        let fit = if allowed.contains(&given) || all_options_fit {
            Fit::Always
        } else if given == OBJECT || !self.with_subtypes(given).is_disjoint(&allowed) {
            Fit::Sometimes
        } else {
            // An object may have been declared with both types.
            let objects = self.members(given).list.clone();
            let wanted = self.members(wanted);
            match objects.iter().any(|&object| wanted.contains(object)) {
                true => Fit::Sometimes,
                false => Fit::Never,
            }
        };
        self.fits.insert((given, wanted), fit);
        fit
    }

    fn with_subtypes(&self, kind: TypeId) -> FxHashSet<TypeId> {
        let subtypes = |kind: &TypeId| self.universe.subtypes[kind.index()].iter().copied();
        pathfinding::prelude::bfs_reach(kind, subtypes).collect()
    }
}
