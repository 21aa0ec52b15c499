//! Chooses how a numeric task is solved: as a classical one if its numbers are small counters, and
//! otherwise by general search on the numbers themselves.

use super::budget::{Budget, Exhausted};
use super::ground::GroundTask;
use super::stages::Report;
use super::{Aim, GroundPlan, Options, Statistics, counters, search};

type Answer = Result<Option<GroundPlan>, Exhausted>;

/// Returns `None` if there is no plan. `classical` solves a task without numbers.
pub(super) fn plan(
    task: &GroundTask,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
    report: Report,
    classical: fn(&GroundTask, &Options, &mut Budget, &mut Statistics, Report) -> Answer,
) -> Answer {
    let Some(numeric) = &task.numeric else {
        return classical(task, options, budget, statistics, report);
    };
    let Some(compiled) = counters::compile(task, numeric, budget)? else {
        return search::solve(task, None, options, budget, statistics, report);
    };
    // Under a general metric the costs are only a guide, so a proof about them is of no use.
    let aim = if task.has_general_metric() {
        Aim::Satisficing
    } else {
        options.aim
    };
    let first = Options {
        aim,
        ..options.clone()
    };
    let Some(mut found) = classical(&compiled.task, &first, budget, statistics, &|plan| {
        report(&compiled.original(plan))
    })?
    else {
        return Ok(None);
    };
    found.operators = compiled.original(&found.operators);
    if task.has_general_metric() {
        found.lower_bound = 0;
    }
    if aim == options.aim {
        return Ok(Some(found));
    }
    match search::solve(task, Some(&found), options, budget, statistics, report) {
        Err(limit) if options.aim == Aim::Anytime => {
            budget.note(limit);
            Ok(Some(found))
        }
        answer => answer,
    }
}
