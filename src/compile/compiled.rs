//! A written task, and the way back from its plans.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::dialect::Dialect;
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::{ActionId, Cost, Domain, Feature, ObjectId, Plan, Step, Task, validate};

/// What a written action stands for.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// An action of the task, with the same parameters.
    Action(ActionId),
    Step(Step),
    /// Bookkeeping, which is no part of the task's plan.
    Helper,
}

/// What a writer knows of its text.
#[derive(Debug, Default)]
pub(super) struct Key {
    /// By written action, in the order of the text.
    pub origins: Vec<Origin>,
    /// By written name. A ground task needs none.
    pub objects: FxHashMap<String, ObjectId>,
    pub features: BTreeSet<Feature>,
    pub may_add_and_delete: bool,
    pub keeps_optimum: bool,
    pub grounded_for: Option<String>,
    /// Whether the state can change with no action.
    pub changes_by_itself: bool,
}

/// A task as a planner is given it.
#[derive(Debug)]
pub struct Compiled {
    /// The domain's text.
    pub domain: Source,
    /// The problem's text.
    pub problem: Source,
    key: Key,
    /// The two texts, read again when the first plan comes.
    task: OnceLock<Result<Task, Diagnostic>>,
}

impl Compiled {
    pub(super) fn new(domain: String, problem: String, key: Key) -> Self {
        Self {
            domain: Source::new("compiled domain", domain),
            problem: Source::new("compiled problem", problem),
            key,
            task: OnceLock::new(),
        }
    }

    /// What made it necessary to ground the task, if it was grounded.
    pub fn grounded_for(&self) -> Option<&str> {
        self.key.grounded_for.as_deref()
    }

    /// How many actions the text has.
    pub fn action_count(&self) -> usize {
        self.key.origins.len()
    }

    /// Whether no step can ever be taken, so that the empty plan is the only candidate.
    pub fn is_stuck(&self) -> bool {
        self.key.origins.is_empty() && !self.key.changes_by_itself
    }

    /// Whether a cheapest plan of this text is a cheapest plan of the task.
    pub fn keeps_optimum(&self) -> bool {
        self.key.keeps_optimum
    }

    /// Names something in the text that a dialect lacks, if there is anything.
    pub fn beyond(&self, dialect: &Dialect) -> Option<String> {
        let lacking = self.key.features.iter().find(|&&used| !dialect.has(used));
        let overlap = self.key.may_add_and_delete && !dialect.add_wins;
        (lacking.map(Feature::to_string))
            .or(overlap.then(|| "an atom that is both added and deleted".into()))
    }

    /// Reads a plan of this text. Gives the task's plan, which is still to be validated, and the cost
    /// that the planner should have counted, if the plan is valid for the text.
    pub fn read_plan(&self, source: &Source) -> Result<(Plan, Option<Cost>), Diagnostic> {
        let read = || Task::parse(&Arc::new(Domain::parse(&self.domain)?), &self.problem);
        let written = self.task.get_or_init(read).as_ref().map_err(Clone::clone)?;
        let mut plan = Plan::parse(written, source)?;
        // Without time, steps that a planner takes at once are as good one after another.
        if !written.is_temporal() {
            plan.times.clear();
        }
        let cost = validate(written, &plan).ok();
        let original = |step: &Step| match &self.key.origins[step.action.index()] {
            Origin::Action(action) => Some(Step {
                action: *action,
                args: (step.args.iter())
                    .map(|&object| self.key.objects[written.object_name(object)])
                    .collect(),
            }),
            Origin::Step(step) => Some(step.clone()),
            Origin::Helper => None,
        };
        plan.steps = plan.steps.iter().filter_map(original).collect();
        Ok((plan, cost))
    }
}
