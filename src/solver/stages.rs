//! From a ground task to an answer: the tour solver first, then general search.

use std::cell::RefCell;

use super::budget::{Budget, Exhausted};
use super::ground::{GroundTask, Grounding};
use super::ids::OperatorId;
use super::method::Method;
use super::tour::{TourTask, Verdict};
use super::{Aim, GroundPlan, Options, Outcome, Statistics, numbers, search};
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
    let best: RefCell<Option<(f64, Vec<OperatorId>)>> = RefCell::default();
    // One round is enough unless the plan's cost was lost in rounding.
    loop {
        let report = |operators: &[OperatorId]| {
            let cost = grounding.true_cost(task, operators);
            if best
                .borrow()
                .as_ref()
                .is_none_or(|(known, _)| cost < *known)
            {
                best.replace(Some((cost, operators.to_vec())));
                if let Some(on_plan) = on_plan {
                    on_plan(&grounding.plan(operators));
                }
            }
        };
        let answer = numbers::plan(&grounding.task, options, budget, statistics, &report, plan);
        let lower_bound = match &answer {
            Ok(Some(found)) => {
                report(&found.operators);
                found.lower_bound
            }
            _ => 0,
        };
        // The searches' costs may be rounded or only a guide, so their last plan may not be the best.
        let operators = match (answer, best.borrow().as_ref()) {
            (Err(limit), known) if known.is_none() || options.aim == Aim::Optimal => {
                return limit.into();
            }
            (_, None) => return Outcome::Unsolvable,
            (_, Some((_, operators))) => operators.clone(),
        };
        let has_ended = options.aim != Aim::Optimal && budget.reached().is_some();
        if has_ended || !grounding.refine_costs(task, &operators, options.aim) {
            return grounding.solved(
                task,
                &GroundPlan {
                    operators,
                    lower_bound,
                },
            );
        }
    }
}

/// Returns `None` if there is no plan.
///
/// Every aim starts as the default does, so a higher aim never ends with a dearer plan, and no
/// proof is sought for a tour that does not replay.
pub(super) fn plan(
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
    let mut best = match tours.plan(options.tie_seed, budget)? {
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
