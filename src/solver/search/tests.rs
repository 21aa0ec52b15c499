//! Small tasks are solved before the heuristics matter, so here each part meets the true costs of every state.

#[path = "../../../tests/search_tasks/mod.rs"]
mod search_tasks;

use std::sync::Arc;

use super::first::first_plan;
use super::landmarks::Landmarks;
use super::lazy::Lazy;
use super::pool::{Edge, Pool, StateId};
use super::space::Space;
use super::*;
use crate::files::Source;
use crate::pddl::{Domain, Task};
use crate::solver::ground::Grounding;
use crate::solver::ids::Id;

const MAX_STATES: usize = 300;

/// Every reachable state with its cost to the goal, unless there are too many.
fn true_costs(space: &mut Space) -> Option<(Pool, Vec<Option<u64>>)> {
    let mut pool = Pool::new(space.words());
    let mut next = space.initial.clone();
    pool.insert(&next, None);
    let mut links = Vec::new();
    let mut costs = Vec::new();
    while costs.len() < pool.len() {
        let state = pool.state(StateId::new(costs.len())).to_vec();
        let mut operators = Vec::new();
        space.applicable(&state, &mut operators);
        operators.sort_unstable();
        let all = space.task.operators();
        assert_eq!(
            operators,
            all.filter(|&operator| space.is_applicable(&state, operator))
                .collect::<Vec<_>>()
        );
        for operator in operators {
            space.apply(&state, operator, &mut next);
            links.push((
                costs.len(),
                space.task.costs[operator],
                pool.insert(
                    &next,
                    Some(Edge {
                        parent: StateId::new(costs.len()),
                        operator,
                    }),
                )
                .0
                .index(),
            ));
        }
        costs.push(space.is_goal(&state).then_some(0));
        (pool.len() <= MAX_STATES).then_some(())?;
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(from, cost, to) in links.iter().rev() {
            if let Some(total) = costs[to]
                .map(|rest| rest + cost)
                .filter(|&total| costs[from].is_none_or(|known| total < known))
            {
                costs[from] = Some(total);
                changed = true;
            }
        }
    }
    Some((pool, costs))
}

/// Runs `check` on each random task that is small enough.
fn for_each_task(mut check: impl FnMut(&mut Context, &Relaxed, &Pool, &[Option<u64>], &str)) {
    let texts = (0..3000)
        .map(search_tasks::adl)
        .chain((0..300).map(search_tasks::near_tour))
        .chain((0..1000).map(search_tasks::numeric::numeric));
    let mut checked = 0;
    for (domain, problem) in texts {
        let case = format!("{domain}\n{problem}");
        let domain = Arc::new(Domain::parse(&Source::new("domain", domain)).unwrap());
        let task = Task::parse(&domain, &Source::new("problem", problem)).unwrap();
        let budget = &mut Budget::new(&Options::default());
        let statistics = &mut Statistics::default();
        let Some(Grounding { task, .. }) = Grounding::new(&task, budget).unwrap() else {
            continue;
        };
        let mut context = Context::new(&task, budget, statistics).unwrap();
        let Some((pool, costs)) = true_costs(&mut context.space) else {
            continue;
        };
        let graph = context.relaxed().unwrap();
        check(&mut context, &graph, &pool, &costs, &case);
        checked += 1;
    }
    assert!(checked > 1000, "only {checked} tasks");
}

#[test]
fn lm_cut_never_overestimates_and_dead_ends_are_real() {
    let (mut exact, mut dead_ends) = (0, 0);
    for_each_task(|context, graph, pool, costs, case| {
        let task = context.space.task;
        let mut cut = LandmarkCut::new(graph, &task.costs);
        let mut ff = Ff::new(graph, &weights(&task.costs).0);
        for (&cost, id) in costs.iter().zip(pool.edges.ids()) {
            let edges = [None, pool.edges[id].get()];
            let estimates = edges.map(|edge| {
                cut.estimate(pool, edge, pool.state(id), context.budget)
                    .unwrap()
            });
            let estimate = estimates[0]
                .zip(estimates[1])
                .map(|(fresh, inherited)| fresh.max(inherited));
            assert!(
                cost.is_none() || estimate.is_some() && estimate <= cost,
                "{estimate:?} for {cost:?}: {case}"
            );
            // With numbers FF knows more, as it sees on which side of an equation a value lies.
            let is_alive = ff
                .estimate(pool.state(id), context.budget)
                .unwrap()
                .is_some();
            assert!(is_alive || cost.is_none(), "{case}");
            assert!(
                is_alive == estimate.is_some() || task.numeric.is_some(),
                "{case}"
            );
            exact += usize::from(estimate == cost && cost > Some(0));
            dead_ends += usize::from(estimate.is_none());
        }
    });
    assert!(
        exact > 1000 && dead_ends > 1000,
        "{exact} exact, {dead_ends} dead ends"
    );
}

#[test]
fn each_complete_search_is_right_by_itself() {
    for_each_task(|context, graph, _, costs, case| {
        let task = context.space.task;
        let landmarks = Landmarks::new(graph, &context.space.initial, context.budget).unwrap();
        let greedy = Lazy::new(context, Ff::new(graph, &weights(&task.costs).0), &landmarks);
        let plain = Lazy::new(context, Ff::new(graph, &weights(&task.costs).0), &landmarks);
        let runners = [
            Runner::new(Method::Greedy, 1, greedy),
            Runner::new(Method::Greedy, 1, plain.on_ff_alone()),
            informed(context, graph),
            blind(context),
        ];
        let [greedy, plain, informed, blind] = runners.map(|runner| {
            race(context, &mut vec![runner], u64::MAX)
                .unwrap()
                .into_plan()
                .map(|plan| task.plan_cost(&plan))
        });
        assert_eq!(plain.is_some(), greedy.is_some(), "{case}");
        assert_eq!(
            (greedy.is_some(), informed, blind),
            (costs[0].is_some(), costs[0], costs[0]),
            "{case}"
        );
    });
}

#[test]
fn rounds_give_one_result_on_any_number_of_threads() {
    // Twelve pigeons and twelve holes: easy to house, and too symmetric for a quick proof.
    let domain = "(define (domain d) (:types pigeon hole) (:predicates (housed ?p) (taken ?h) (near ?h))
        (:action walk :parameters (?h - hole) :effect (near ?h))
        (:action house :parameters (?p - pigeon ?h - hole) :precondition (and (near ?h) (not (taken ?h)))
          :effect (and (housed ?p) (taken ?h))))";
    let objects: String = (0..12)
        .map(|n| format!("p{n} - pigeon h{n} - hole "))
        .collect();
    let problem = format!(
        "(define (problem p) (:objects {objects}) (:goal (forall (?p - pigeon) (housed ?p))))"
    );
    let domain = Arc::new(Domain::parse(&Source::new("domain", domain)).unwrap());
    let task = Task::parse(&domain, &Source::new("problem", problem)).unwrap();
    let run = |threads| {
        let budget = &mut Budget::new(&Options::default());
        let statistics = &mut Statistics::default();
        let task = Grounding::new(&task, budget).unwrap().unwrap().task;
        let mut context = Context::new(&task, budget, statistics).unwrap();
        context.rounds_from = 0;
        context.threads = Some(threads);
        let graph = context.relaxed().unwrap();
        let plan = first_plan(&mut context, &graph).unwrap().unwrap();
        let mut runners = vec![blind(&context), informed(&context, &graph)];
        race(&mut context, &mut runners, 20_000_000).unwrap();
        assert!(runners.iter().all(|runner| runner.spent > 0));
        (
            plan,
            context.lower_bound,
            context.budget.work(),
            context.statistics.clone(),
        )
    };
    assert_eq!(run(1), run(3));
}
