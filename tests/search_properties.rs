//! The embedded planner against a plain search over the validator's semantics, on seeded random tasks.

mod common;
mod compilation;
mod search_tasks;
mod val;

use std::collections::{BTreeMap, HashSet};

use pacplan::files::Source;
use pacplan::pddl::{Cost, ObjectId, Plan, Simulation, Step, Task, validate};
use pacplan::planner::{self, Aim, Job, Settings};
use pacplan::solver::{Options, Outcome, solve};
use search_tasks::Texts;

/// Every action with every tuple of objects. The tasks' actions have at most two parameters.
fn all_steps(task: &Task, domain: &str) -> Vec<Step> {
    let names = ["a", "b", "c", "c0", "c1", "c2", "c3", "c4", "c5", "c6"];
    let objects: Vec<ObjectId> = names.iter().filter_map(|name| task.object(name)).collect();
    assert_eq!(objects.len(), task.object_count());
    let mut steps = Vec::new();
    for definition in domain.split("(:action ").skip(1) {
        let (name, rest) = definition.split_once(' ').unwrap();
        let arity = rest
            .split(":precondition")
            .next()
            .unwrap()
            .matches('?')
            .count();
        let sample = format!(
            "({name} {})",
            [task.object_name(objects[0]); 2][..arity].join(" ")
        );
        let action = Plan::parse(task, &Source::new("step", sample))
            .unwrap()
            .steps[0]
            .action;
        steps.extend((0..objects.len().pow(arity as u32)).map(|number| {
            let digits = [number % objects.len(), number / objects.len()];
            Step {
                action,
                args: digits[..arity]
                    .iter()
                    .map(|&digit| objects[digit])
                    .collect(),
            }
        }));
    }
    steps
}

/// Uniform-cost search, which is breadth-first when every step costs 1. Fails if there are too many states.
fn cheapest(task: &Task, steps: &[Step]) -> Result<Option<Cost>, ()> {
    let domain = task.domain();
    let atoms = |state: &Simulation| {
        let predicates = domain
            .predicate_names()
            .filter_map(|name| domain.predicate(name));
        let atoms = predicates.flat_map(|predicate| {
            state
                .atoms(predicate)
                .map(move |args| (predicate, args.to_vec()))
        });
        let mut atoms: Vec<_> = atoms.collect();
        atoms.sort();
        atoms
    };
    let mut closed = HashSet::new();
    let mut open = BTreeMap::from([((0, 0), Simulation::new(task))]);
    let mut serial = 0;
    while let Some((_, state)) = open.pop_first() {
        if state.goal_holds() {
            return Ok(Some(state.cost()));
        } else if closed.len() > 300 {
            return Err(());
        } else if closed.insert(atoms(&state)) {
            let mut next = state.clone();
            for step in steps {
                if next.apply(step).is_ok() {
                    serial += 1;
                    // Floats that are not negative sort as their bits do.
                    open.insert(
                        (next.cost().0.to_bits(), serial),
                        std::mem::replace(&mut next, state.clone()),
                    );
                }
            }
        }
    }
    Ok(None)
}

fn agrees_with_plain_search(generate: fn(u64) -> Texts, usual_cases: usize) {
    let cases = common::case_count(usual_cases) as u64;
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in 0..cases {
        let (domain_text, problem) = generate(seed);
        let case = format!("seed {seed}\n{domain_text}\n{problem}");
        let task = Job::parse(
            Source::new("domain", &domain_text),
            Source::new("problem", problem),
        )
        .expect(&case)
        .task;
        let Ok(best) = cheapest(&task, &all_steps(&task, &domain_text)) else {
            continue;
        };
        solvable += u64::from(best > Some(Cost(0.0)));
        unsolvable += u64::from(best.is_none());
        for aim in [Aim::Satisficing, Aim::Optimal, Aim::Anytime] {
            match (
                solve(
                    &task,
                    &Options {
                        aim,
                        ..Options::default()
                    },
                )
                .outcome,
                best,
            ) {
                (Outcome::Unsolvable, None) => {}
                (Outcome::Solved { plan, lower_bound }, Some(best)) => {
                    let cost = validate(&task, &plan).expect(&case);
                    assert!(
                        lower_bound <= best && best <= cost,
                        "{lower_bound} <= {best} <= {cost}: {case}"
                    );
                    assert!(
                        lower_bound == cost || aim == Aim::Satisficing,
                        "{cost} is not proved to be {best}: {case}"
                    );
                }
                (outcome, _) => panic!("{outcome:?}, but the best is {best:?}: {case}"),
            }
        }
    }
    assert!(
        solvable > cases / 8 && unsolvable > cases / 20,
        "{solvable} solvable, {unsolvable} unsolvable"
    );
}

#[test]
fn random_adl_tasks() {
    agrees_with_plain_search(search_tasks::adl, 1000);
}

#[test]
fn tours_and_tasks_that_are_almost_tours() {
    agrees_with_plain_search(search_tasks::near_tour, 400);
}

#[test]
fn tours_with_side_conditions() {
    agrees_with_plain_search(search_tasks::side::side_conditions, 400);
}

/// A random ADL domain as VAL needs it: with its requirements, and a type for every type and variable.
fn fully_typed(domain: &str) -> String {
    let (declarations, rest) = domain.split_once("(price ?x))").unwrap();
    let declarations = declarations
        .replace(
            "(:types",
            "(:requirements :adl :derived-predicates :fluents) (:types",
        )
        .replace("- thing odd)", "- thing thing odd - object)")
        .replace("?x)", "?x - object)")
        .replace("?y)", "?y - object)");
    let rest = rest
        .replace("(:derived (d ?x)", "(:derived (d ?x - object)")
        .replace("(?y)", "(?y - object)");
    format!("{declarations}(price ?x - object)){rest}")
}

/// Our planner and our validator share the reader, so another planner checks what the reader makes of a formula.
#[test]
#[ignore = "needs Fast Downward and VAL"]
fn fast_downward_finds_the_same_least_costs() {
    let blind = Settings {
        search: Some("astar(blind())".into()),
        ..Settings::default()
    };
    let theirs = planner::open("fast-downward", &blind).unwrap();
    let ours = planner::open("embedded:optimal", &Settings::default()).unwrap();
    let mut solved = 0;
    for seed in 0..100 {
        // It has neither fractions nor `either`, and needs the domain's name.
        let (domain, problem) = search_tasks::adl(seed);
        let [domain, problem] = [domain, problem].map(|text| {
            let whole = text.replace("0.1", "4").replace("0.25", "5");
            whole
                .replace("(either small odd)", "odd")
                .replace("(:init", "(:domain random) (:init (= (total-cost) 0)")
        });
        let job = Job::parse(
            Source::new("domain", &domain),
            Source::new("problem", &problem),
        )
        .unwrap();
        let [expected, found] = [&theirs, &ours].map(|planner| planner.solve(&job));
        // Fast Downward 26.6 is wrong on these two if it gets the text as it is. VAL confirms our answers.
        if [24, 60].contains(&seed) {
            let verdict = |plan: &str| val::verdict(&fully_typed(&domain), &problem, plan);
            assert_eq!(verdict(""), val::Verdict::Invalid, "seed {seed}");
            if let planner::Outcome::Solved(found) = &found {
                let plan = found.plan.to_ipc(&job.task, found.cost);
                assert_eq!(
                    verdict(&plan),
                    val::Verdict::Valid(found.cost.0),
                    "seed {seed}"
                );
            }
            assert_eq!(found.to_string(), expected.to_string(), "seed {seed}");
        }
        // It crashes on some nested effects, and refuses a few other tasks.
        if !["crashed", "unsupported"].contains(&expected.kind()) {
            assert_eq!(
                found.to_string(),
                expected.to_string(),
                "seed {seed}\n{domain}\n{problem}"
            );
            solved += usize::from(found.kind() == "solved");
        }
    }
    assert!(solved > 20, "only {solved} tasks with a plan were compared");
}
