//! What effects do, worked out in the state before any of them happens.

use rustc_hash::FxHashMap;

use super::state::State;
use crate::pddl::model::{Effect, FunctionId, Variable, values};
use crate::pddl::numeric::Update;
use crate::pddl::{ObjectId, PredicateId};

/// A list of atoms, with their arguments end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Atoms {
    /// Each predicate, and the range of its arguments.
    heads: Vec<(PredicateId, usize, usize)>,
    args: Vec<ObjectId>,
}

impl Atoms {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.args.clear();
    }

    #[inline]
    pub fn push(&mut self, predicate: PredicateId, args: impl Iterator<Item = ObjectId>) {
        let start = self.args.len();
        args.for_each(|object| self.args.push(object));
        self.heads.push((predicate, start, self.args.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (PredicateId, &[ObjectId])> {
        self.heads
            .iter()
            .map(|&(predicate, start, end)| (predicate, &self.args[start..end]))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(PredicateId, &[ObjectId]) -> bool) {
        self.heads
            .retain(|&(predicate, start, end)| keep(predicate, &self.args[start..end]));
    }
}

/// A function with objects for arguments.
pub(super) type GroundFluent = (FunctionId, Box<[ObjectId]>);

#[derive(Clone, Debug)]
pub(super) struct NumericChange {
    pub fluent: GroundFluent,
    pub update: Update,
    pub value: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub added: Atoms,
    pub deleted: Atoms,
    pub numeric: Vec<NumericChange>,
}

impl Changes {
    pub fn clear(&mut self) {
        self.added.clear();
        self.deleted.clear();
        self.numeric.clear();
    }

    pub fn append(&mut self, other: &Self) {
        for (own, more) in [
            (&mut self.added, &other.added),
            (&mut self.deleted, &other.deleted),
        ] {
            for (predicate, args) in more.iter() {
                own.push(predicate, args.iter().copied());
            }
        }
        self.numeric.extend_from_slice(&other.numeric);
    }

    /// Adds what an effect does for each value of its unbound variables that meets its condition, and shows those
    /// bindings to `fired`. Fails, with the reason, on a value that is undefined.
    pub fn collect(
        &mut self,
        state: &State,
        effect: &Effect,
        bindings: &mut [ObjectId],
        mut fired: impl FnMut(&[ObjectId]),
    ) -> Result<(), String> {
        state.search(
            &effect.variables,
            &effect.condition,
            true,
            bindings,
            &mut |bindings| {
                for literal in &effect.literals {
                    let atoms = if literal.positive {
                        &mut self.added
                    } else {
                        &mut self.deleted
                    };
                    atoms.push(literal.predicate, values(&literal.terms, bindings));
                }
                fired(bindings);
                false
            },
        );
        if effect.assignments.is_empty() {
            return Ok(());
        }
        self.collect_numeric(state, effect, bindings)
    }

    fn collect_numeric(
        &mut self,
        state: &State,
        effect: &Effect,
        bindings: &mut [ObjectId],
    ) -> Result<(), String> {
        // To increase twice is not to increase once, so each instance must count once.
        for instance in state
            .instances(&effect.variables, &effect.condition, bindings)
            .rows()
        {
            let before = swap_bindings(&effect.variables, instance, bindings);
            for assignment in &effect.assignments {
                let Some(value) = state.evaluate(&assignment.value, bindings) else {
                    let target = state.fluent_text(&assignment.target, bindings);
                    let cause = state.why_undefined(&assignment.value, bindings);
                    return Err(format!("the effect on {target} is undefined: {cause}"));
                };
                let args = values(&assignment.target.terms, bindings).collect();
                self.numeric.push(NumericChange {
                    fluent: (assignment.target.function, args),
                    update: assignment.update,
                    value,
                });
            }
            swap_bindings(&effect.variables, &before, bindings);
        }
        Ok(())
    }

    /// The new value of each fluent that changes, or why one has none.
    #[inline]
    pub fn new_values(&self, state: &State) -> Result<Vec<(GroundFluent, f64)>, String> {
        if self.numeric.is_empty() {
            return Ok(Vec::new());
        }
        self.combine_updates(state)
    }

    #[inline(never)]
    fn combine_updates(&self, state: &State) -> Result<Vec<(GroundFluent, f64)>, String> {
        let mut results: Vec<(GroundFluent, f64)> = Vec::new();
        // For each fluent: its place in the results, and its first update.
        let mut seen: FxHashMap<&GroundFluent, (usize, Update)> = FxHashMap::default();
        for NumericChange {
            fluent,
            update,
            value,
        } in &self.numeric
        {
            let (function, args) = fluent;
            let fault = |what: &str| {
                let name = state.task.domain().function_name(*function);
                format!(
                    "{} {what}",
                    state.task.atom_text(name, args.iter().copied())
                )
            };
            let (place, first) = *seen.entry(fluent).or_insert((results.len(), *update));
            let old = match results.get(place) {
                None => state.values[function.index()].get(args.iter().copied()),
                Some(&(_, sum)) if first.is_additive() && update.is_additive() => Some(sum),
                Some(_) => return Err(fault("is changed twice at once")),
            };
            let new = update.apply(old, *value).ok_or_else(|| match old {
                None => fault("has no value to change"),
                Some(_) => fault("is divided by zero, or overflows"),
            })?;
            match results.get_mut(place) {
                Some((_, sum)) => *sum = new,
                None => results.push((fluent.clone(), new)),
            }
        }
        Ok(results)
    }
}

/// Gives variables new values, and returns their old ones.
pub(super) fn swap_bindings(
    variables: &[Variable],
    objects: &[ObjectId],
    bindings: &mut [ObjectId],
) -> Vec<ObjectId> {
    let swap = |(variable, &object): (&Variable, _)| {
        std::mem::replace(&mut bindings[variable.slot], object)
    };
    variables.iter().zip(objects).map(swap).collect()
}
