//! From a ground task to an answer: the tour solver first, then general search.

use std::cell::Cell;

use super::budget::{Budget, Exhausted};
use super::ground::{GroundTask, Grounding};
use super::ids::OperatorId;
use super::method::Method;
use super::tour::{TourTask, Verdict};
use super::{Aim, GroundPlan, Options, Outcome, Statistics, search};
use crate::pddl::{Plan, Task};

/// Is told of each plan that may be the best so far.
pub(super) type Report<'a> = &'a dyn Fn(&[OperatorId]);

pub(super) fn solve(
    task: &Task,
    mut grounding: Grounding,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
    on_plan: Option<&dyn Fn(&Plan)>,
) -> Outcome {
    statistics.facts = grounding.task.fact_count;
    statistics.operators = grounding.task.operator_count();
    statistics.axioms = grounding.task.axioms.len();
    let reported_cost = Cell::new(f64::INFINITY);
    let mut best: Option<Vec<OperatorId>> = None;
    // One round is enough unless the plan's cost was lost in rounding.
    loop {
        let report = |operators: &[OperatorId]| {
            if let Some(on_plan) = on_plan {
                let cost = grounding.true_cost(task, operators);
                if cost < reported_cost.get() {
                    reported_cost.set(cost);
                    on_plan(&grounding.plan(operators));
                }
            }
        };
        let mut found = match (
            plan(&grounding.task, options, budget, statistics, &report),
            &best,
        ) {
            (Ok(Some(found)), _) => found,
            (Ok(None), _) => return Outcome::Unsolvable,
            (Err(_), Some(best)) if options.aim != Aim::Optimal => GroundPlan {
                operators: best.clone(),
                lower_bound: 0,
            },
            (Err(limit), _) => return limit.into(),
        };
        report(&found.operators);
        let cost = |operators| grounding.true_cost(task, operators);
        if let Some(earlier) = best
            .as_ref()
            .filter(|earlier| cost(earlier) < cost(&found.operators))
        {
            found.operators = earlier.clone();
        }
        if budget.check().is_err() && options.aim != Aim::Optimal
            || !grounding.refine_costs(task, &found.operators, options.aim)
        {
            return grounding.solved(task, &found);
        }
        best = Some(found.operators);
    }
}

/// Returns `None` if there is no plan.
///
/// Every aim starts as the default does, so a higher aim never ends with a dearer plan, and no
/// proof is sought for a tour that does not replay.
fn plan(
    task: &GroundTask,
    options: &Options,
    budget: &mut Budget,
    statistics: &mut Statistics,
    report: Report,
) -> Result<Option<GroundPlan>, Exhausted> {
    statistics.method = Method::Tour.label();
    let Some(mut tours) = TourTask::new(task, budget)? else {
        return search::solve(task, None, options, budget, statistics, report);
    };
    let mut best = match tours.plan(budget)? {
        Verdict::Plan(plan) => plan,
        Verdict::NoPlan => return Ok(None),
        Verdict::Unknown => {
            let Some(mut plan) = search::solve(
                task,
                None,
                &Options {
                    aim: Aim::Satisficing,
                    ..options.clone()
                },
                budget,
                statistics,
                report,
            )?
            else {
                return Ok(None);
            };
            tours.straighten(&mut plan, budget);
            plan
        }
    };
    report(&best.operators);
    let is_proved = |plan: &GroundPlan| plan.lower_bound >= task.plan_cost(&plan.operators);
    if options.aim == Aim::Satisficing || is_proved(&best) {
        return Ok(Some(best));
    }
    let mut improve = || {
        if let Err(limit @ (Exhausted::Work | Exhausted::Time)) =
            tours.improve(&mut best, budget, report)
            && !is_proved(&best)
        {
            return Err(limit);
        }
        if is_proved(&best) {
            return Ok(Some(best.clone()));
        }
        search::solve(task, Some(&best), options, budget, statistics, report)
    };
    match improve() {
        Err(limit) if options.aim == Aim::Anytime => {
            budget.note(limit);
            Ok(Some(best))
        }
        result => result,
    }
}
