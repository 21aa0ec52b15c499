//! Grounds a task, and compiles away what a planner lacks.
//!
//! Grounding alone removes types, equality, quantifiers and most disjunctions. Each further step is
//! taken only if the planner needs it, in this order: derived predicates, conditional effects, costs,
//! negation. Some steps add *helper* actions, which cost nothing and are dropped from plans.

mod axioms;
mod conditional;
mod costs;
mod negation;
mod program;
mod simplify;
mod task;
mod text;

use std::time::Instant;

use super::compiled::Compiled;
use super::dialect::{Dialect, Options, Refusal};
use super::document::Document;
use super::names::Names;
use super::pricing::{Pricing, Unit};
use crate::dice::Dice;
use crate::pddl::numeric::Metric;
use crate::pddl::{Feature, Task};
use crate::solver::ground::listing::Listing;
use crate::solver::{self, Outcome};
use task::Propositional;

/// The most actions and rules that a compiled task may have.
pub const MAX_ACTIONS: usize = 200_000;
const MAX_LITERALS: usize = 5_000_000;
/// A search under a bound on cost may meet each state once for each cost up to the bound.
const MAX_PAID_STEPS: f64 = 10_000.0;
/// Several times what a task within those limits needs, and reached within a second or two.
const GROUNDING_BYTES: u64 = 256 << 20;

enum TooLarge {
    Actions,
    Literals,
    Memory,
    Digits,
    Bound,
}

impl TooLarge {
    fn refusal(self, reason: &str) -> Refusal {
        let size = match self {
            Self::Actions => format!("more than {MAX_ACTIONS} actions"),
            Self::Literals => format!("more than {MAX_LITERALS} literals"),
            Self::Memory => format!("more than {} MB to ground", GROUNDING_BYTES >> 20),
            Self::Digits => "costs with fewer digits".into(),
            Self::Bound => format!("counting more than {MAX_PAID_STEPS} of its cheapest steps"),
        };
        Refusal::TooLarge {
            reason: reason.into(),
            size,
        }
    }
}

/// `reason` is what the lifted text has and the planner lacks.
pub(super) fn write(
    task: &Task,
    dialect: &Dialect,
    options: &Options,
    reason: String,
) -> Result<Compiled, Refusal> {
    let limits = solver::Options {
        time_limit: (options.deadline)
            .map(|deadline| deadline.saturating_duration_since(Instant::now())),
        memory_limit: GROUNDING_BYTES,
        stop: options.stop.clone(),
        ..solver::Options::default()
    };
    let listing = match Listing::new(task, &limits) {
        Ok(listing) if listing.steps.len() > MAX_ACTIONS => {
            return Err(TooLarge::Actions.refusal(&reason));
        }
        Ok(listing) => listing,
        Err(Outcome::Unsolvable) => return Ok(unsolvable(task)),
        Err(Outcome::OutOfMemory) => return Err(TooLarge::Memory.refusal(&reason)),
        Err(_) => return Err(Refusal::Stopped),
    };
    let mut ground = Propositional::new(task, listing, dialect, options);
    let is_free = options.cheaper_than.is_some_and(|bound| bound.0 <= 0.0);
    if is_free || !ground.simplify() {
        return Ok(unsolvable(task));
    }
    let pricing =
        rewrite(&mut ground, task, dialect, options).map_err(|size| size.refusal(&reason))?;
    if let Some(seed) = options.shuffle {
        Dice::new(seed).shuffle(&mut ground.operators);
    }
    let mut document = document_for(task);
    document.key.keeps_optimum = pricing.is_exact();
    document.key.grounded_for = Some(reason);
    ground.write(task, pricing, &mut document);
    Ok(document.finish(options.shuffle))
}

fn rewrite(
    ground: &mut Propositional,
    task: &Task,
    dialect: &Dialect,
    options: &Options,
) -> Result<Pricing, TooLarge> {
    let has_negation = dialect.has(Feature::NegativeConditions);
    // No effect could keep the complement of a derived fact up to date.
    if !dialect.has(Feature::DerivedPredicates) || !has_negation {
        ground.compile_axioms();
    }
    ground.compile_conditional_effects(dialect.has(Feature::ConditionalEffects))?;
    let pricing = price(ground, task, dialect, options)?;
    if !has_negation {
        ground.compile_negation();
    }
    ground.check_actions()?;
    if ground.size() > MAX_LITERALS {
        return Err(TooLarge::Literals);
    }
    Ok(pricing)
}

fn price(
    ground: &mut Propositional,
    task: &Task,
    dialect: &Dialect,
    options: &Options,
) -> Result<Pricing, TooLarge> {
    let costs = ground.costs();
    if let Some(bound) = options.cheaper_than {
        if costs
            .iter()
            .any(|&cost| cost > 0.0 && bound.0 > cost * MAX_PAID_STEPS)
        {
            return Err(TooLarge::Bound);
        }
        let unit = Unit::of(&costs).ok_or(TooLarge::Digits)?;
        ground.limit_cost(unit, unit.count(bound.0).saturating_sub(1));
        return Ok(Pricing::Steps { exact: false });
    }
    // With no metric, costs would only tell helpers from real steps.
    let has_helpers = ground
        .operators
        .iter()
        .any(|operator| operator.step.is_none());
    let needs_costs = matches!(task.metric, Metric::TotalCost) || has_helpers && options.optimal;
    if !needs_costs {
        return Ok(Pricing::Steps {
            exact: !has_helpers,
        });
    }
    Ok(match Pricing::new(dialect, &costs) {
        Pricing::Steps { exact: false } if options.optimal => Pricing::Steps {
            exact: ground.turn_costs_into_waiting(),
        },
        pricing => pricing,
    })
}

fn document_for(task: &Task) -> Document {
    let mut document = Document::default();
    document.name = Names::new().claim(task.domain().name());
    document
}

/// Stands for a task that is known to have no plan.
pub(super) fn unsolvable(task: &Task) -> Compiled {
    let mut document = document_for(task);
    document.predicates = vec!["(unreachable)".into()];
    document.goals = document.predicates.clone();
    document.key.keeps_optimum = true;
    document.finish(None)
}
