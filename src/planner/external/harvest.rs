//! Gathers the plans that a planner has left in its folder or its log, and picks the best valid one.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use rustc_hash::FxHashMap;
use wildmatch::WildMatch;

use crate::compile::Compiled;
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::Cost;
use crate::planner::description::PlanPlaces;
use crate::planner::keep::PLAN_FILE;
use crate::planner::{Call, Found, Job};

/// How often the folder of a running planner is searched for plans, if somebody waits for them.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Candidate {
    pub found: Found,
    /// As the planner wrote it.
    pub text: String,
    /// Its cost in the task that the planner was given.
    pub own_cost: Option<Cost>,
}

pub(super) struct Harvest<'a> {
    job: &'a Job,
    call: &'a Call,
    compiled: &'a Compiled,
    places: &'a PlanPlaces,
    folder: &'a Path,
    next_look: Instant,
    /// The size and the date that each file had when it was last read.
    seen: FxHashMap<String, (u64, Option<SystemTime>)>,
    /// The cheapest valid plan.
    pub best: Option<Candidate>,
    /// What is wrong with the last plan that is not valid.
    pub fault: Option<String>,
}

impl<'a> Harvest<'a> {
    pub fn new(
        job: &'a Job,
        call: &'a Call,
        compiled: &'a Compiled,
        places: &'a PlanPlaces,
        folder: &'a Path,
    ) -> Self {
        Self {
            job,
            call,
            compiled,
            places,
            folder,
            next_look: Instant::now() + LOOK_INTERVAL,
            seen: FxHashMap::default(),
            best: None,
            fault: None,
        }
    }

    /// While the planner runs. A file that is half written or locked will be read again.
    pub fn look_now_and_then(&mut self) {
        if self.call.on_plan.is_none() || Instant::now() < self.next_look {
            return;
        }
        for name in self.places.file_names(self.folder).unwrap_or_default() {
            let Ok(file) = fs::metadata(self.folder.join(&name)) else {
                continue;
            };
            let version = (file.len(), file.modified().ok());
            if self.seen.insert(name.clone(), version) != Some(version)
                && let Ok(plan) = self.read(name)
            {
                self.consider(&plan);
            }
        }
        self.next_look = Instant::now() + LOOK_INTERVAL;
    }

    /// After the planner has ended. Gives everything that may be a plan. Where the planner's file names
    /// no place, one that was `given_a_file` writes that, or numbered versions of it, and any other prints its plan.
    pub fn finish(&mut self, log: &str, given_a_file: bool) -> Result<Vec<Source>, Diagnostic> {
        let names = self.places.file_names(self.folder)?.into_iter();
        let mut plans = names
            .map(|name| self.read(name))
            .collect::<Result<Vec<_>, _>>()?;
        let printed = match self.places.after.as_deref() {
            None if given_a_file || self.places.files.is_some() => Vec::new(),
            None | Some("") => vec![log],
            Some(mark) => log.split(mark).skip(1).collect(),
        };
        let texts = printed
            .into_iter()
            .map(|text| steps_in(text, self.job.task.is_temporal()))
            .filter(|steps| !steps.is_empty());
        for (number, text) in (1..).zip(texts) {
            plans.push(Source::new(format!("printed.{number}"), text));
        }
        self.fault = None;
        plans.iter().for_each(|plan| self.consider(plan));
        Ok(plans)
    }

    fn read(&self, name: String) -> Result<Source, Diagnostic> {
        Ok(Source::new(
            &name,
            Source::read(self.folder.join(&name))?.text,
        ))
    }

    /// No end mark is needed to tell a whole plan from one cut short by a kill: a plan that reaches the goal is whole.
    fn consider(&mut self, source: &Source) {
        let read = self
            .compiled
            .read_plan(source)
            .map_err(|error| error.to_string());
        let candidate = read.and_then(|(plan, own_cost)| {
            Ok(Candidate {
                found: Found::unproved(&self.job.task, plan)?,
                text: source.text.clone(),
                own_cost,
            })
        });
        match candidate {
            Err(fault) => self.fault = Some(fault),
            Ok(new) if !self.is_better(new.found.cost) => {}
            Ok(new) => {
                self.call
                    .on_plan
                    .iter()
                    .for_each(|observer| observer.notify(&new.found.plan));
                self.best = Some(new);
            }
        }
    }

    fn is_better(&self, cost: Cost) -> bool {
        let task = &self.job.task;
        (self.best.as_ref()).is_none_or(|best| task.compare_costs(cost, best.found.cost).is_lt())
    }
}

impl PlanPlaces {
    /// The files of a folder that may be plans, with `plan.2` before `plan.10`.
    fn file_names(&self, folder: &Path) -> Result<Vec<String>, Diagnostic> {
        let usual = [PLAN_FILE.to_owned(), format!("{PLAN_FILE}.*")];
        let patterns = self.files.as_deref().unwrap_or(&usual);
        let entries =
            fs::read_dir(folder).map_err(|cause| Diagnostic::io("read", folder, cause))?;
        // To read a pipe or a device could block for ever.
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        let mut names: Vec<String> = files
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.retain(|name| {
            patterns
                .iter()
                .any(|pattern| WildMatch::new(pattern).matches(name))
        });
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(names)
    }

    /// The cost that a planner gives for its plan, in the plan's own text or else last in its log.
    pub(super) fn reported_cost(&self, plan: &str, log: &str) -> Option<f64> {
        let mark = self.cost_after.as_deref().unwrap_or("; cost =");
        let (_, rest) = plan.rsplit_once(mark).or_else(|| log.rsplit_once(mark))?;
        rest.split_whitespace().next()?.parse().ok()
    }
}

/// The lines of a log that are steps: as they stand if their times matter, and otherwise in IPC form.
fn steps_in(log: &str, with_times: bool) -> String {
    let text = |line: &str| match step_in(line)? {
        // FF's own last step for a disjunctive goal. The writer gives no action that name.
        "REACH-GOAL" => None,
        _ if with_times => Some(format!("{line}\n")),
        step => Some(format!("({step})\n")),
    };
    log.lines().filter_map(text).collect()
}

/// The words of `(move a b)`, `0.5: (move a b) [1]` or `step 0: MOVE A B`.
fn step_in(line: &str) -> Option<&str> {
    let is_number = |label: &str| {
        label
            .trim()
            .trim_start_matches(char::is_alphabetic)
            .trim_start()
            .parse::<f64>()
            .is_ok()
    };
    let numbered = line
        .split_once(':')
        .filter(|(label, _)| is_number(label))
        .map(|(_, step)| step.trim());
    match numbered.unwrap_or(line.trim()).strip_prefix('(') {
        Some(inside) => Some(inside.split_once(')')?.0.trim()),
        None => numbered,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_told_from_chatter() {
        for line in [
            "(move a b)",
            " 0.001: (move a b) [1.0]",
            "step    0: move a b",
            "STEP 0.1: move a b",
            "7 : move a b",
        ] {
            assert_eq!(step_in(line), Some("move a b"), "{line}");
        }
        for line in [
            "",
            "plan cost: 12.0",
            "time spent:    0.00 seconds",
            "h(I):3.0",
            " g(n)= 1.0",
            "(move a",
        ] {
            assert_eq!(step_in(line), None, "{line}");
        }
    }
}
