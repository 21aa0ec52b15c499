//! The states that follow a state, for checks that try every sequence of steps on a small task.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use super::{Cutoff, Simulation};
use crate::pddl::model::{Action, Condition, Role, Term, Variable};
use crate::pddl::numeric::Metric;
use crate::pddl::{ActionId, ObjectId, Relation, Step, Task};

/// Callers count steps, which is the same on every machine. This is for a quantifier that never ends.
const LAST_RESORT: Duration = Duration::from_secs(20);

/// Which atoms of a predicate some condition reads.
enum Read {
    Only(Relation),
    All,
}

/// The successors and the identity of a task's states. The task must not be temporal.
pub(crate) struct StateSpace<'a> {
    task: &'a Task,
    deadline: Instant,
    /// By predicate.
    atoms_read: Vec<Read>,
    /// By function: whether its values can matter to what happens next. A score or a sum of costs cannot.
    matters: Vec<bool>,
    /// By action: the parameters that it uses, and bindings that give each other one some value.
    parameters: Vec<Option<(Vec<Variable>, Vec<ObjectId>)>>,
}

impl<'a> StateSpace<'a> {
    pub fn new(task: &'a Task) -> Self {
        let actions = task.domain().actions.iter();
        Self {
            task,
            deadline: Instant::now() + LAST_RESORT,
            atoms_read: atoms_read(task),
            matters: functions_that_matter(task),
            parameters: actions.map(|action| parameters(task, action)).collect(),
        }
    }

    pub fn start(&self) -> Simulation<'a> {
        let cutoff = Cutoff {
            deadline: Some(self.deadline),
            stop: None,
        };
        Simulation::within(self.task, cutoff)
    }

    /// Each step that applies, with the state after it. `None` if there are more than `most`, or time is up.
    pub fn successors(
        &self,
        simulation: &Simulation<'a>,
        most: usize,
    ) -> Option<Vec<(Step, Simulation<'a>)>> {
        let mut steps = Vec::new();
        for (action, index) in self.task.domain().actions.iter().zip(0..) {
            let Some((used, bindings)) = &self.parameters[index as usize] else {
                continue;
            };
            let mut found = |bindings: &[ObjectId]| {
                steps.push(Step {
                    action: ActionId(index),
                    args: bindings[..action.parameters.len()].into(),
                });
                steps.len() > most
            };
            let mut bindings = bindings.clone();
            (simulation.state).search(used, &action.precondition, true, &mut bindings, &mut found);
        }
        if steps.len() > most {
            return None;
        }
        // A step that meets a disjunction in two ways is found twice.
        steps.sort_unstable_by(|one, other| {
            (one.action, &one.args).cmp(&(other.action, &other.args))
        });
        steps.dedup();
        let take = |step: Step| {
            let mut after = simulation.clone();
            after.apply(&step).is_ok().then_some((step, after))
        };
        let successors = steps.into_iter().filter_map(take).collect();
        (!self.is_out_of_time()).then_some(successors)
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// How much worse the metric has become. `None` if the problem has no metric.
    pub fn cost_between(&self, before: &Simulation, after: &Simulation) -> Option<f64> {
        let change = match after.cost().0 - before.cost().0 {
            change if change.is_nan() => 0.0,
            change => change,
        };
        match self.task.metric {
            Metric::Steps => None,
            Metric::Maximize(_) => Some(-change),
            Metric::TotalCost | Metric::Minimize(_) => Some(change),
        }
    }

    /// A hash of all that can matter to what happens next.
    pub fn fingerprint(&self, simulation: &Simulation) -> u64 {
        // A sum, since the atoms are in no fixed order.
        let mut sum = 0_u64;
        let mut add = |symbol: usize, args: &[ObjectId], value: Option<u64>| {
            let mut hasher = DefaultHasher::new();
            (symbol, args, value).hash(&mut hasher);
            sum = sum.wrapping_add(hasher.finish());
        };
        let state = &simulation.state;
        for (index, predicate) in self.task.domain().predicates().iter().enumerate() {
            if predicate.role != Role::Fluent {
                continue;
            }
            for args in state.tables[index].rows().rows() {
                if !matches!(&self.atoms_read[index], Read::Only(read) if !read.contains(args)) {
                    add(index, args, None);
                }
            }
        }
        for (index, values) in state.values.iter().enumerate() {
            if self.matters[index] {
                for (args, number) in values.defined.rows().zip(&values.numbers) {
                    add(index, args, Some((number + 0.0).to_bits()));
                }
            }
        }
        sum
    }
}

/// A goal of three `visited` atoms must not make a state of every set of visited tiles.
fn atoms_read(task: &Task) -> Vec<Read> {
    let predicates = task.domain().predicates().iter();
    let mut read: Vec<Read> = predicates
        .map(|predicate| Read::Only(Relation::new(predicate.parameters.len())))
        .collect();
    for condition in task.all_conditions() {
        condition.walk(&mut |part| {
            let Condition::Literal(literal) = part else {
                return;
            };
            let object = |term: &Term| match *term {
                Term::Object(object) => Some(object),
                Term::Slot(_) => None,
            };
            let objects: Option<Vec<ObjectId>> = literal.terms.iter().map(object).collect();
            match (&mut read[literal.predicate.index()], objects) {
                (Read::Only(atoms), Some(objects)) => _ = atoms.insert(&objects),
                (read, _) => *read = Read::All,
            }
        });
    }
    read
}

fn functions_that_matter(task: &Task) -> Vec<bool> {
    let functions = task.domain().functions();
    let mut matters = vec![false; functions.len()];
    for condition in task.all_conditions() {
        condition.fluents(&mut |fluent| matters[fluent.function.index()] = true);
    }
    for assignment in task.all_effects().flat_map(|effect| &effect.assignments) {
        (assignment.value).fluents(&mut |fluent| matters[fluent.function.index()] = true);
        matters[assignment.target.function.index()] |= !assignment.update.is_additive();
    }
    let changes = functions.iter().map(|function| !function.is_static);
    let both = matters.into_iter().zip(changes);
    both.map(|(matters, changes)| matters && changes).collect()
}

/// `None` if a parameter's type has no object.
fn parameters(task: &Task, action: &Action) -> Option<(Vec<Variable>, Vec<ObjectId>)> {
    let is_used = action.used_slots();
    let mut bindings = vec![ObjectId::UNBOUND; action.slots.len()];
    let mut used = Vec::new();
    for &parameter in &action.parameters {
        if is_used[parameter.slot] {
            used.push(parameter);
        } else {
            bindings[parameter.slot] = *task.members(parameter.kind).list.first()?;
        }
    }
    Some((used, bindings))
}
