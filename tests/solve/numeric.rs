//! Numeric tasks against brute force over the validator's semantics.

use std::collections::{HashMap, VecDeque};

use pacplan::files::Source;
use pacplan::pddl::{Cost, Plan, Simulation, Task, validate};
use pacplan::planner::Job;
use pacplan::solver::{Aim, Options, Outcome, solve};

use crate::common::case_count;
use crate::search_tasks::numeric::{METRICS, numeric};

const MAX_EXPANSIONS: usize = 400;

/// Everything but the score, which no condition reads.
fn key(task: &Task, state: &Simulation) -> Vec<String> {
    let mut parts = Vec::new();
    for name in ["p", "q", "done"] {
        let atoms = state.atoms(task.domain().predicate(name).unwrap());
        parts.extend(atoms.map(|args| format!("{name}{args:?}")));
    }
    let numbers = state.numbers().filter(|&(name, ..)| name != "score");
    parts.extend(numbers.map(|(name, args, value)| format!("{name}{args:?}{}", value + 0.0)));
    parts.sort();
    parts
}

/// Visits every state, and again whenever it is reached at a better price. Fails if that takes too long.
fn best_metric(task: &Task, actions: usize, prices: (f64, f64)) -> Result<Option<Cost>, ()> {
    let (point_price, step_price) = prices;
    let text: String = (0..actions)
        .map(|index| format!("(act{index} a)\n(act{index} b)\n"))
        .collect();
    let steps = Plan::parse(task, &Source::new("steps", text))
        .unwrap()
        .steps;
    let mut best: Option<Cost> = None;
    let mut seen = HashMap::new();
    let mut open = VecDeque::from([(Simulation::new(task), 0.0)]);
    let mut expansions = 0;
    while let Some((state, length)) = open.pop_front() {
        let (.., score) = state.numbers().find(|&(name, ..)| name == "score").unwrap();
        let price = point_price * score + step_price * length;
        let known = seen.entry(key(task, &state)).or_insert(f64::INFINITY);
        if price + 1e-9 >= *known {
            continue;
        }
        *known = price;
        expansions += 1;
        if expansions > MAX_EXPANSIONS {
            return Err(());
        }
        let cost = state.cost();
        if state.goal_holds()
            && !cost.0.is_nan()
            && best.is_none_or(|best| task.compare_costs(cost, best).is_lt())
        {
            best = Some(cost);
        }
        for step in &steps {
            let mut next = state.clone();
            if next.apply(step).is_ok() {
                open.push_back((next, length + 1.0));
            }
        }
    }
    Ok(best)
}

#[test]
fn random_numeric_tasks() {
    let cases = case_count(1500) as u64;
    let mut solvable = 0;
    let mut unsolvable = 0;
    for seed in 0..cases {
        let (domain, problem) = numeric(seed);
        let case = format!("seed {seed}\n{domain}\n{problem}");
        let actions = domain.matches("(:action").count();
        let job = Job::parse(
            Source::new("domain", domain),
            Source::new("problem", problem),
        );
        let task = job.expect(&case).task;
        let (_, point_price, step_price) = METRICS[seed as usize % METRICS.len()];
        let Ok(best) = best_metric(&task, actions, (point_price, step_price)) else {
            continue;
        };
        solvable += u64::from(best.is_some());
        unsolvable += u64::from(best.is_none());
        for aim in [Aim::Satisficing, Aim::Optimal, Aim::Anytime] {
            let options = Options {
                aim,
                work_limit: Some(1 << 24),
                ..Options::default()
            };
            match (solve(&task, &options).outcome, best) {
                (Outcome::Unsolvable, None) => {}
                (Outcome::Solved { plan, lower_bound }, Some(best)) => {
                    let cost = validate(&task, &plan).expect(&case);
                    let is_proved = lower_bound == cost;
                    assert!(
                        lower_bound.0 <= best.0 + 1e-9,
                        "{lower_bound} <= {best}: {case}"
                    );
                    assert!(
                        !is_proved || (cost.0 - best.0).abs() < 1e-9,
                        "{cost} is not {best}: {case}"
                    );
                    assert!(
                        is_proved || aim == Aim::Satisficing,
                        "{aim:?} has no proof: {case}"
                    );
                }
                (outcome, _) => panic!("{aim:?}: {outcome:?}, but the best is {best:?}: {case}"),
            }
        }
    }
    assert!(
        solvable > cases / 8 && unsolvable > cases / 8,
        "{solvable} solvable, {unsolvable} unsolvable"
    );
}

/// Each step that puts two neighbours in order spoils the order of the next two, so a relaxed plan is no guide.
#[test]
fn goals_that_share_their_variables_are_met_by_local_search() {
    const POSTS: usize = 25;
    let domain = "(define (domain fence) (:functions (height ?post))
        (:action raise :parameters (?post) :precondition (< (height ?post) 100) :effect (increase (height ?post) 1))
        (:action lower :parameters (?post) :precondition (> (height ?post) 0) :effect (decrease (height ?post) 1)))";
    let posts = super::names(POSTS);
    let height = |(place, post)| format!("(= (height {post}) {})", place * 37 % 61);
    let init: String = posts.iter().enumerate().map(height).collect();
    let order = |pair: &[String]| format!("(> (height {}) (height {}))", pair[0], pair[1]);
    let goal: String = posts.windows(2).map(order).collect();
    let problem = format!(
        "(define (problem p) (:objects {}) (:init {init}) (:goal (and {goal})))",
        posts.join(" ")
    );
    let task = super::job([domain.into(), problem]).task;
    let options = Options {
        work_limit: Some(1 << 25),
        ..Options::default()
    };
    let solution = solve(&task, &options);
    let Outcome::Solved { plan, .. } = solution.outcome else {
        panic!("{:?}", solution.outcome);
    };
    validate(&task, &plan).unwrap();
    assert_eq!(solution.statistics.method, "local search on the goal");
}
