//! Gathers the plans that a planner has left in its folder or its log, and picks the best valid one.

use std::fs;
use std::path::Path;

use wildmatch::WildMatch;

use super::description::PlanPlaces;
use super::keep::PLAN_FILE;
use super::outcome::Found;
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::{Cost, Plan, Task};

impl PlanPlaces {
    /// Everything that may be a plan. Where the file names no place, a planner that was `given_a_file`
    /// writes that, or numbered versions of it, and any other prints its plan.
    pub fn gather(
        &self,
        folder: &Path,
        log: &str,
        given_a_file: bool,
    ) -> Result<Vec<Source>, Diagnostic> {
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

        let read = |name: String| {
            Ok(Source {
                text: Source::read(folder.join(&name))?.text,
                name,
            })
        };
        let mut plans = names
            .into_iter()
            .map(read)
            .collect::<Result<Vec<_>, Diagnostic>>()?;
        let whole_log = (self.files.is_none() && !given_a_file).then_some("");
        if let Some(mark) = self.after.as_deref().or(whole_log) {
            let printed = if mark.is_empty() {
                vec![log]
            } else {
                log.split(mark).skip(1).collect()
            };
            let texts = printed
                .into_iter()
                .map(steps_in)
                .filter(|steps| !steps.is_empty());
            plans.extend(
                texts
                    .enumerate()
                    .map(|(index, text)| Source::new(format!("printed.{}", index + 1), text)),
            );
        }
        Ok(plans)
    }
}

/// The lines of a log that are steps, in IPC form.
fn steps_in(log: &str) -> String {
    log.lines()
        .filter_map(step_in)
        .map(|step| format!("({step})\n"))
        .collect()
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

/// The cheapest valid plan, or else what is wrong with the last one, if there is one.
///
/// No end mark is needed to tell a whole plan from one cut short by a kill: a plan that reaches the goal is whole.
pub(super) fn best(task: &Task, plans: &[Source]) -> Result<Found, Option<String>> {
    let check = |source: &Source| {
        let plan = Plan::parse(task, source).map_err(|error| error.to_string())?;
        Found::validated(task, plan, Cost(0.0))
    };
    let mut fault = None;
    let valid = plans
        .iter()
        .filter_map(|source| check(source).map_err(|why| fault = Some(why)).ok());
    valid
        .min_by(|a, b| a.cost.0.total_cmp(&b.cost.0))
        .ok_or(fault)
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
