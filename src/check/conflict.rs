//! A smallest set of goals that cannot hold together.
//!
//! Such a set has a goal that is false in any state which can be reached. So the search keeps the goals that are false
//! at the end of each plan it has seen, and asks the solver only about a smallest set that meets all those: an implicit
//! hitting set. The first such set with no plan is a smallest one.

use std::time::Instant;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::applicability::place_of;
use crate::diagnostic::{Diagnostic, Kind, Span};
use crate::files::Source;
use crate::pddl::model::{Condition, Junctor, Term};
use crate::pddl::{ObjectId, Plan, Simulation, Task};
use crate::solver::{self, Aim, Options, Outcome};

/// One call of the solver gets at most one part in this many of the work.
const CALL_SHARE: u64 = 8;
/// What a call costs beside the solver's own count.
const CALL_WORK: u64 = 50_000;
/// A `forall` with more instances counts as one goal.
const MOST_INSTANCES: usize = 2_000;
/// A larger set explains nothing.
const MOST_GOALS_SHOWN: usize = 12;

/// A part of the goal, or an instance of a `forall` in it.
struct Goal<'a> {
    condition: &'a Condition,
    bindings: Vec<ObjectId>,
    /// The same, with no need of the bindings.
    closed: Condition,
}

struct Search<'a> {
    /// Its goal is replaced for each call.
    task: Task,
    /// Those of a rare kind come first.
    goals: Vec<Goal<'a>>,
    limits: &'a Options,
    started: Instant,
    work_left: u64,
    /// For each state that is known to be reachable, the goals that are false in it.
    unmet: Vec<FixedBitSet>,
}

pub(super) fn conflicting_goals(
    task: &Task,
    problem: &Source,
    limits: &Options,
) -> Option<Diagnostic> {
    let work = limits.work_limit?;
    let mut search = Search {
        task: task.clone(),
        goals: rarest_first(goals(task)),
        limits,
        started: Instant::now(),
        work_left: work / 2,
        unmet: Vec::new(),
    };
    let smallest = search.smallest();
    let is_smallest = smallest.is_some();
    search.work_left += work / 2;
    let mut conflict = smallest.unwrap_or_else(|| search.reduced());
    if conflict.len() > MOST_GOALS_SHOWN {
        return None;
    }
    let place = |&index: &usize| place_of(search.goals[index].condition).unwrap_or_default();
    conflict.sort_by_key(|index| place(index).bytes().start);
    let text = |&index: &usize| {
        let goal = &search.goals[index];
        task.condition_text(goal.condition, &task.goal_slots, &goal.bindings)
    };
    let message = match &conflict[..] {
        [only] => format!("no sequence of actions makes the goal {} hold", text(only)),
        _ => {
            let claim = if is_smallest {
                ", though any fewer can"
            } else {
                ""
            };
            let mut message = format!("these {} goals cannot hold together{claim}", conflict.len());
            for index in &conflict {
                let line = Span::new(&problem.text, place(index).bytes()).line;
                message += &format!("\n  {} ({}:{line})", text(index), problem.name);
            }
            message
        }
    };
    let error = problem.error(place(conflict.first()?).bytes(), message, "");
    Some(error.of_kind(Kind::Invalid))
}

fn goals(task: &Task) -> Vec<Goal<'_>> {
    let unbound = vec![ObjectId::UNBOUND; task.goal_slots.len()];
    let mut goals = Vec::new();
    for part in task.goal.parts(Junctor::All) {
        let instances = match part {
            Condition::Quantified(Junctor::All, variables, _) => (variables.iter())
                .map(|variable| task.members(variable.kind).list.len())
                .fold(1, usize::saturating_mul),
            _ => usize::MAX,
        };
        let (Condition::Quantified(_, variables, body), ..=MOST_INSTANCES) = (part, instances)
        else {
            goals.push(Goal {
                condition: part,
                bindings: unbound.clone(),
                closed: part.clone(),
            });
            continue;
        };
        for mut number in 0..instances {
            let mut bindings = unbound.clone();
            let mut parts = Vec::new();
            for variable in variables {
                let objects = &task.members(variable.kind).list;
                let object = objects[number % objects.len()];
                number /= objects.len();
                bindings[variable.slot] = object;
                parts.push(Condition::Equal {
                    terms: [Term::Slot(variable.slot as u32), Term::Object(object)],
                    positive: true,
                });
            }
            parts.push((**body).clone());
            let instance = Condition::join(Junctor::All, parts);
            goals.push(Goal {
                condition: body,
                bindings,
                closed: Condition::quantify(Junctor::Any, variables.to_vec(), instance),
            });
        }
    }
    goals
}

/// Goals with the same predicate tend to fare alike, so the few ghosts are worth a try before the many pills.
fn rarest_first(mut goals: Vec<Goal>) -> Vec<Goal> {
    let kind = |goal: &Goal| match goal.condition {
        Condition::Literal(literal) => Some(literal.predicate),
        _ => None,
    };
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for goal in &goals {
        *counts.entry(kind(goal)).or_default() += 1;
    }
    goals.sort_by_key(|goal| counts[&kind(goal)]);
    goals
}

impl Search<'_> {
    /// `None` if a limit comes first.
    fn smallest(&mut self) -> Option<Vec<usize>> {
        if self.task.is_temporal() {
            return None;
        }
        self.note_end_of(&Plan::default());
        let mut size = 1;
        while size <= MOST_GOALS_SHOWN {
            let mut set = Vec::new();
            if !self.extend_to_hitting_set(&mut set, size)? {
                size += 1;
                continue;
            }
            set.sort_unstable();
            // The whole goal is known to have no plan.
            if set.len() == self.goals.len() {
                return Some(set);
            }
            match self.solve(&set) {
                Outcome::Unsolvable => return Some(set),
                Outcome::Solved { plan, .. } => self.note_end_of(&plan),
                _ => return None,
            }
        }
        None
    }

    /// Whether at most `room` more goals make the set meet every set of unmet goals.
    fn extend_to_hitting_set(&mut self, set: &mut Vec<usize>, room: usize) -> Option<bool> {
        let is_missed = |unmet: &FixedBitSet| !set.iter().any(|&goal| unmet.contains(goal));
        // The latest is the likeliest to be missed.
        let tried = self.unmet.iter().rev().position(is_missed);
        let work = 1 + tried.unwrap_or(self.unmet.len());
        self.work_left = self.work_left.checked_sub(work as u64)?;
        let Some(tried) = tried else {
            return Some(true);
        };
        if room > 0 {
            let missed = &self.unmet[self.unmet.len() - 1 - tried];
            for goal in missed.ones().collect::<Vec<_>>() {
                set.push(goal);
                if self.extend_to_hitting_set(set, room - 1)? {
                    return Some(true);
                }
                set.pop();
            }
        }
        Some(false)
    }

    /// Drops ever shorter runs of goals for as long as the rest is proved to have no plan.
    fn reduced(&mut self) -> Vec<usize> {
        let mut kept: Vec<usize> = (0..self.goals.len()).collect();
        let mut run = kept.len() / 2;
        while run > 0 {
            for gone in kept.clone().chunks(run) {
                let mut rest = kept.clone();
                rest.retain(|goal| gone.binary_search(goal).is_err());
                if self.work_left == 0 {
                    return kept;
                }
                if !rest.is_empty() && self.solve(&rest) == Outcome::Unsolvable {
                    kept = rest;
                }
            }
            run /= 2;
        }
        kept
    }

    fn solve(&mut self, set: &[usize]) -> Outcome {
        let parts = set.iter().map(|&index| self.goals[index].closed.clone());
        self.task.goal = Condition::join(Junctor::All, parts);
        let share = self.limits.work_limit.unwrap_or(0) / CALL_SHARE;
        let time_left = |limit: std::time::Duration| limit.saturating_sub(self.started.elapsed());
        let options = Options {
            aim: Aim::Satisficing,
            work_limit: Some(self.work_left.min(share)),
            time_limit: self.limits.time_limit.map(time_left),
            ..self.limits.clone()
        };
        let solution = solver::solve(&self.task, &options);
        self.work_left = match solution.outcome {
            Outcome::TimedOut => 0,
            _ => (self.work_left).saturating_sub(solution.statistics.work + CALL_WORK),
        };
        solution.outcome
    }

    fn note_end_of(&mut self, plan: &Plan) {
        let mut simulation = Simulation::new(&self.task);
        // Whatever part of the plan applies, its end is a state that can be reached.
        let _ = plan
            .steps
            .iter()
            .try_for_each(|step| simulation.apply(step));
        let is_unmet = |&index: &usize| {
            let goal = &self.goals[index];
            !simulation.satisfies(goal.condition, &mut goal.bindings.clone())
        };
        self.unmet
            .push((0..self.goals.len()).filter(is_unmet).collect());
    }
}
