//! Which atoms and fluents the start and the end of a step may read or change. Steps whose footprints do not meet can
//! overlap in time.

use rustc_hash::FxHashMap;

use crate::pddl::model::{Effect, Role};
use crate::pddl::reads::{Access, Argument, Pattern, Reads, Symbol, writes};
use crate::pddl::{ObjectId, Step, Task};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::{Id, id};

id!(
    /// A ground atom or fluent that can change.
    SubjectId
);

/// About what a subject takes in the tables here and in the schedule.
const SUBJECT_BYTES: usize = 160;

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub subject: SubjectId,
    pub access: Access,
    /// The step's invariant reads it.
    pub is_held: bool,
    /// Only the invariant does, which holds between the start and the end but need not hold at either.
    pub is_loose: bool,
}

/// Each list has a subject at most once.
#[derive(Default)]
pub(super) struct Footprint {
    pub start: Vec<Touch>,
    pub end: Vec<Touch>,
}

pub(super) struct Subjects<'a> {
    task: &'a Task,
    ids: FxHashMap<(Symbol, Vec<ObjectId>), SubjectId>,
}

/// What one event reads and changes, with quantified variables still in it.
#[derive(Default)]
struct Draft {
    reads: Reads,
    writes: Vec<(Pattern, Access)>,
}

impl Draft {
    fn effect(&mut self, effect: &Effect, bindings: &[ObjectId]) {
        self.reads.effect(effect, bindings);
        self.writes.extend(writes(effect, bindings));
    }
}

impl<'a> Subjects<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self {
            task,
            ids: FxHashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn of_timed(
        &mut self,
        effect: &Effect,
        budget: &mut Budget,
    ) -> Result<Vec<Touch>, Exhausted> {
        let mut draft = Draft::default();
        draft.effect(effect, &[]);
        self.touches(draft, &Reads::default(), budget)
    }

    pub fn of_step(&mut self, step: &Step, budget: &mut Budget) -> Result<Footprint, Exhausted> {
        let action = &self.task.domain().actions[step.action.index()];
        let mut bindings = step.args.to_vec();
        bindings.resize(action.slots.len(), ObjectId::UNBOUND);
        let mut start = Draft::default();
        let mut end = Draft::default();
        let mut held = Reads::default();
        start.reads.condition(&action.precondition, &bindings);
        action
            .effects
            .iter()
            .for_each(|effect| start.effect(effect, &bindings));
        if let Some(durative) = &action.durative {
            for bound in &durative.duration {
                // The duration is chosen at the start, so a bound for the end must not change meanwhile.
                start.reads.expression(&bound.value, &bindings);
                if bound.at_end {
                    held.expression(&bound.value, &bindings);
                    end.reads.expression(&bound.value, &bindings);
                }
            }
            held.condition(&durative.invariant, &bindings);
            end.reads.condition(&durative.end_condition, &bindings);
            durative
                .end_effects
                .iter()
                .for_each(|effect| end.effect(effect, &bindings));
            for delayed in &durative.delayed {
                let variables = &delayed.effect.variables;
                start.reads.for_all(variables, &delayed.at_start, &bindings);
                held.for_all(variables, &delayed.throughout, &bindings);
                end.effect(&delayed.effect, &bindings);
            }
            held.add_premises(self.task);
        }
        Ok(Footprint {
            start: self.touches(start, &held, budget)?,
            end: self.touches(end, &held, budget)?,
        })
    }

    fn touches(
        &mut self,
        mut draft: Draft,
        held: &Reads,
        budget: &mut Budget,
    ) -> Result<Vec<Touch>, Exhausted> {
        draft.reads.add_premises(self.task);
        let written = draft
            .writes
            .iter()
            .map(|(pattern, access)| (pattern, *access, false));
        let read = draft
            .reads
            .patterns
            .iter()
            .map(|pattern| (pattern, Access::Read, false));
        let held = held
            .patterns
            .iter()
            .map(|pattern| (pattern, Access::Read, true));
        let mut touches = Vec::new();
        for (pattern, access, is_held) in written.chain(read).chain(held) {
            for subject in self.matching(pattern, budget)? {
                touches.push(Touch {
                    subject,
                    access,
                    is_held,
                    is_loose: is_held,
                });
            }
        }
        touches.sort_unstable_by_key(|touch| touch.subject);
        touches.dedup_by(|other, kept| {
            let is_same = other.subject == kept.subject;
            if is_same {
                kept.access = if kept.access == other.access {
                    kept.access
                } else {
                    Access::Exclusive
                };
                kept.is_held |= other.is_held;
                kept.is_loose &= other.is_loose;
            }
            is_same
        });
        budget.hold(size_of_val(&touches[..]))?;
        Ok(touches)
    }

    /// The subjects that a pattern stands for.
    fn matching(
        &mut self,
        (symbol, arguments): &Pattern,
        budget: &mut Budget,
    ) -> Result<Vec<SubjectId>, Exhausted> {
        let domain = self.task.domain();
        let can_change = match *symbol {
            Symbol::Predicate(predicate) => domain.role(predicate) == Role::Fluent,
            Symbol::Function(function) => !domain.functions()[function.index()].is_static,
        };
        if !can_change {
            return Ok(Vec::new());
        }
        let mut tuples = vec![Vec::new()];
        for argument in arguments {
            let objects = match argument {
                Argument::Object(object) => std::slice::from_ref(object),
                Argument::Any(kind) => &self.task.members(*kind).list,
            };
            let count = tuples.len().saturating_mul(objects.len());
            budget.fits(count.saturating_mul(SUBJECT_BYTES))?;
            budget.spend(count * SUBJECT_BYTES / 8)?;
            let extended = |tuple: Vec<ObjectId>| {
                objects
                    .iter()
                    .map(move |&object| [&tuple[..], &[object]].concat())
            };
            tuples = tuples.into_iter().flat_map(extended).collect();
        }
        let known = self.ids.len();
        let id = |tuple| {
            let next = SubjectId::new(self.ids.len());
            *self.ids.entry((*symbol, tuple)).or_insert(next)
        };
        let subjects = tuples.into_iter().map(id).collect();
        budget.hold((self.ids.len() - known) * SUBJECT_BYTES)?;
        Ok(subjects)
    }
}
