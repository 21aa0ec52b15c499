//! `pacplan solve` and `pacplan validate`, and the limits of the embedded planner.

mod common;
mod search_numeric;
#[allow(dead_code, reason = "only its numeric tasks are used here")]
mod search_tasks;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use common::Scratch;
use pacplan::files::Source;
use pacplan::pddl::{Cost, Plan, validate};
use pacplan::planner::Job;
use pacplan::solver::{Aim, Limit, Options, Outcome, solve, solve_reporting};

const DOMAIN: &str = include_str!("data/pddl/vault-domain.pddl");
const PROBLEM: &str = include_str!("data/pddl/vault-problem.pddl");

fn vault() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("d.pddl", DOMAIN).write("p.pddl", PROBLEM);
    scratch
}

fn names(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("o{number}")).collect()
}

/// Each pigeon wants a hole of its own. With too few holes there is no plan, and no quick proof of that.
fn pigeons(pigeons: usize, holes: usize) -> [String; 2] {
    let domain = "(define (domain pigeons) (:types pigeon hole) (:predicates (housed ?p) (taken ?h))
        (:action house :parameters (?p - pigeon ?h - hole) :precondition (not (taken ?h)) :effect (and (housed ?p) (taken ?h))))";
    let names = names(pigeons + holes);
    let objects = format!(
        "{} - pigeon {} - hole",
        names[..pigeons].join(" "),
        names[pigeons..].join(" ")
    );
    [
        domain.into(),
        format!(
            "(define (problem p) (:objects {objects}) (:goal (forall (?p - pigeon) (housed ?p))))"
        ),
    ]
}

fn job([domain, problem]: [String; 2]) -> Job {
    Job::parse(
        Source::new("domain", domain),
        Source::new("problem", problem),
    )
    .unwrap()
}

#[test]
fn the_plan_goes_to_stdout_and_the_file_and_is_valid() {
    let scratch = vault();
    let run = scratch.run("solve d.pddl p.pddl --optimal --plan-file out/best.plan");
    assert!(
        run.stdout.starts_with("(flip study)\n") && run.stdout.ends_with(")\n; cost = 20\n"),
        "{}",
        run.stdout
    );
    assert!(
        run.stderr.contains(" operators, ") && run.stderr.contains("proved optimal"),
        "{}",
        run.stderr
    );
    assert_eq!(scratch.read("out/best.plan"), run.stdout);
    assert_eq!(
        scratch.ok("validate d.pddl p.pddl out/best.plan"),
        "valid: length 10, cost 20\n"
    );
}

#[test]
fn json_has_the_plan_its_bound_and_the_statistics() {
    let report = vault().json("solve d.pddl p.pddl --anytime --json");
    assert_eq!(
        (&report["outcome"], &report["optimal"]),
        (&"solved".into(), &true.into())
    );
    assert_eq!([&report["cost"], &report["lower_bound"]], [20, 20]);
    assert_eq!(report["plan"][0], "(flip study)");
    assert!(report["statistics"]["work"].as_u64() > Some(0));
}

#[test]
fn utf16_reads_as_utf8_does() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let scratch = vault();
    scratch
        .write("d16.pddl", utf16(DOMAIN))
        .write("p16.pddl", utf16(PROBLEM));
    assert_eq!(
        scratch.ok("solve d16.pddl p16.pddl"),
        scratch.ok("solve d.pddl p.pddl")
    );
}

#[test]
fn each_way_to_fail_has_its_exit_code() {
    let scratch = vault();
    scratch
        .write("keyless.pddl", PROBLEM.replace("brass study", "brass safe"))
        .write("bad.plan", "(walk hall study)");
    scratch
        .write("typo.pddl", PROBLEM.replace("(locked", "(lockd"))
        .write("typo.plan", "(wlak hall study)");
    scratch.fails("solve d.pddl keyless.pddl", 1, &["unsolvable"]);
    scratch.fails(
        "solve d.pddl keyless.pddl --json",
        1,
        &["\"outcome\": \"unsolvable\""],
    );
    scratch.fails(
        "validate d.pddl p.pddl bad.plan",
        1,
        &["step 1", "(lit study)"],
    );
    scratch.fails(
        "validate d.pddl p.pddl bad.plan --json",
        1,
        &["\"failed_step\": 1"],
    );
    scratch.fails(
        "validate d.pddl p.pddl typo.plan",
        2,
        &["typo.plan:1:2", "did you mean `walk`?"],
    );
    scratch.fails(
        "solve d.pddl typo.pddl",
        2,
        &["typo.pddl:8:6", "did you mean `locked`?"],
    );
    scratch.fails("solve d.pddl absent.pddl", 2, &["cannot read absent.pddl"]);
    scratch.fails(
        "solve d.pddl p.pddl --plan-file ./p.pddl",
        2,
        &["is an input of this command"],
    );
    assert_eq!(scratch.read("p.pddl"), PROBLEM);
}

#[test]
fn limits_end_grounding_and_search_with_exit_3() {
    let scratch = Scratch::new();
    let [domain, problem] = pigeons(21, 20);
    scratch.write("d.pddl", domain).write("p.pddl", problem);
    scratch.write(
        "wide.pddl",
        "(define (domain wide) (:predicates (p ?a ?b ?c ?d ?e ?f))
        (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))",
    );
    scratch.write(
        "many.pddl",
        format!(
            "(define (problem p) (:objects {}) (:goal (p o1 o2 o3 o4 o5 o6)))",
            names(99).join(" ")
        ),
    );
    for files in [
        "d.pddl p.pddl",
        "d.pddl p.pddl --optimal",
        "wide.pddl many.pddl",
    ] {
        for (limit, cause) in [
            ("--time-limit 0.05", "time"),
            ("--memory-limit 1M", "memory"),
            ("--work-limit 99999", "gave up"),
        ] {
            scratch.fails(&format!("solve {files} {limit}"), 3, &[cause]);
        }
    }
}

#[test]
fn a_stop_flag_ends_the_run() {
    let options = Options {
        stop: Some(Arc::new(AtomicBool::new(true))),
        ..Options::default()
    };
    assert_eq!(
        solve(&job(pigeons(21, 20)).task, &options).outcome,
        Outcome::TimedOut
    );
}

#[test]
fn a_work_limit_gives_the_same_result_every_time_and_keeps_the_best_plan() {
    let task = job(pigeons(12, 14)).task;
    let mut solved = 0;
    for limit in (10..22).map(|power| 1 << power) {
        let options = Options {
            aim: Aim::Anytime,
            work_limit: Some(limit),
            ..Options::default()
        };
        let [first, second] = [(); 2].map(|()| solve(&task, &options));
        assert_eq!(
            (&first.outcome, first.statistics.work),
            (&second.outcome, second.statistics.work)
        );
        assert!(first.statistics.work < limit + 20_000);
        match first.outcome {
            Outcome::Solved { plan, .. } => {
                solved += usize::from(validate(&task, &plan).unwrap().0 == 12.0)
            }
            other => assert_eq!((other, solved), (Outcome::GaveUp, 0)),
        }
    }
    assert!((1..12).contains(&solved), "{solved}");
}

fn with_aim(aim: Aim) -> Options {
    Options {
        aim,
        ..Options::default()
    }
}

/// The cost of the plan and its lower bound.
fn cost_and_bound(texts: [String; 2], options: &Options) -> (f64, f64) {
    let task = job(texts).task;
    match solve(&task, options).outcome {
        Outcome::Solved { plan, lower_bound } => (validate(&task, &plan).unwrap().0, lower_bound.0),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_better_plan_is_reported_and_the_limit_is_named() {
    // The dear way is the shortest, and the pigeons put a proof out of reach.
    let [domain, problem] = pigeons(21, 20);
    let domain = domain.replace(
        "(:action",
        "(:functions (total-cost))
        (:action buy :effect (and (forall (?p - pigeon) (housed ?p)) (increase (total-cost) 100)))
        (:action evict :parameters (?p - pigeon) :effect (not (housed ?p)))
        (:action rent :parameters (?p - pigeon) :effect (and (housed ?p) (increase (total-cost) 2)))
        (:action",
    );
    let problem = problem.replace("(:goal", "(:metric minimize (total-cost)) (:goal");
    let task = job([domain, problem]).task;
    let costs: RefCell<Vec<Cost>> = RefCell::default();
    let on_plan = |plan: &Plan| costs.borrow_mut().push(validate(&task, plan).unwrap());
    let options = Options {
        work_limit: Some(10_000_000),
        ..with_aim(Aim::Anytime)
    };
    let solution = solve_reporting(&task, &options, Some(&on_plan));
    let Outcome::Solved { plan, .. } = solution.outcome else {
        panic!("{:?}", solution.outcome)
    };
    let costs = costs.into_inner();
    assert!(
        costs.len() > 1 && costs.is_sorted_by(|one, next| one > next),
        "{costs:?}"
    );
    assert_eq!(costs.last(), validate(&task, &plan).ok().as_ref());
    assert_eq!(solution.statistics.limit, Some(Limit::Work));
}

#[test]
fn a_proof_holds_for_costs_of_any_size() {
    for (cheap, dear) in [
        ("0.1", "0.4"),
        ("0.0000000001", "0.0000000002"),
        ("0.33333333331", "0.33333333332"),
    ] {
        let action = |name, cost| {
            format!("(:action {name} :effect (and (g) (increase (total-cost) {cost})))")
        };
        let actions = [
            action("dear", dear),
            action("cheap", cheap),
            action("penalty", "1000000000000"),
        ];
        let domain = format!(
            "(define (domain d) (:predicates (g)) (:functions (total-cost)) {})",
            actions.concat()
        );
        let problem = "(define (problem p) (:goal (g)) (:metric minimize (total-cost)))";
        let least: f64 = cheap.parse().unwrap();
        for aim in [Aim::Satisficing, Aim::Anytime, Aim::Optimal] {
            let (cost, bound) = cost_and_bound([domain.clone(), problem.into()], &with_aim(aim));
            assert!(bound <= least, "{aim:?}: {bound} <= {least}");
            assert!(
                aim == Aim::Satisficing || (cost, bound) == (least, least),
                "{aim:?}: {cost}, {bound}"
            );
        }
    }
}

#[test]
fn anytime_is_never_worse_than_the_default() {
    let tasks = [pigeons(12, 14), [DOMAIN.into(), PROBLEM.into()]];
    for task in tasks.map(|texts| job(texts).task) {
        for work in (12..22).map(|power| 1 << power) {
            let [default, anytime] = [Aim::Satisficing, Aim::Anytime].map(|aim| {
                match solve(
                    &task,
                    &Options {
                        work_limit: Some(work),
                        ..with_aim(aim)
                    },
                )
                .outcome
                {
                    Outcome::Solved { plan, .. } => validate(&task, &plan).unwrap().0,
                    _ => f64::INFINITY,
                }
            });
            assert!(
                anytime <= default,
                "{anytime} against {default} with {work} units of work"
            );
        }
    }
}

/// Trying every tuple would take 30^8 steps.
#[test]
fn parameters_that_change_nothing_are_not_multiplied_out() {
    let domain = "(define (domain d) (:predicates (ok ?a) (g))
        (:action a :parameters (?a ?b ?c ?d ?e ?f ?g ?h)
          :precondition (and (not (ok ?a)) (ok ?c) (not (ok ?h)) (not (= ?a ?h))) :effect (g)))";
    for (ok, is_solvable) in [(29, false), (28, true)] {
        let init: String = names(ok)
            .iter()
            .map(|name| format!("(ok {name})"))
            .collect();
        let problem = format!(
            "(define (problem p) (:objects {}) (:init {init}) (:goal (g)))",
            names(30).join(" ")
        );
        let options = Options {
            work_limit: Some(100_000),
            ..Options::default()
        };
        let task = job([domain.into(), problem]).task;
        match solve(&task, &options).outcome {
            Outcome::Solved { plan, .. } => assert!(is_solvable && validate(&task, &plan).is_ok()),
            other => assert_eq!((other, is_solvable), (Outcome::Unsolvable, false)),
        }
    }
}

#[test]
fn deep_formulas_and_long_joins_are_grounded_on_a_small_stack() {
    let nested = "(or (q) (and (p) ".repeat(490) + "(p)" + &"))".repeat(490);
    let quantified = "(forall (?a) (exists (?b) ".repeat(490) + "(r ?b)" + &"))".repeat(490);
    let sum = "(+ (x) ".repeat(980) + "1" + &")".repeat(980);
    let variables: String = (0..990).map(|number| format!("?v{number} ")).collect();
    let cases = [
        ("", nested),
        ("", quantified),
        ("", format!("(> {sum} 0)")),
        (&variables[..], "(p)".into()),
    ];
    for (parameters, precondition) in cases {
        let domain = format!(
            "(define (domain d) (:predicates (p) (q) (g) (r ?a)) (:functions (x))
            (:action set :effect (and (p) (not (q)) (increase (x) 1) (forall (?a) (r ?a))))
            (:action finish :parameters ({parameters}) :precondition {precondition} :effect (g)))"
        );
        let problem = "(define (problem p) (:objects o) (:init (= (x) -1)) (:goal (g)))";
        let task = job([domain, problem.into()]).task;
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        let outcome = thread.spawn(move || solve(&task, &Options::default()).outcome);
        let outcome = outcome.unwrap().join().unwrap();
        assert!(matches!(outcome, Outcome::Solved { .. }), "{outcome:?}");
    }
}

/// Trying every tuple would take 10,000 times the work for 100 times the cells.
#[test]
fn grounding_work_grows_with_the_result() {
    let work = |cells: usize| {
        let domain = "(define (domain line) (:predicates (at ?c) (next ?a ?b) (ghost ?c))
            (:action move :parameters (?a ?b ?same)
              :precondition (and (at ?a) (or (next ?a ?b) (next ?b ?a)) (= ?same ?b)
                                 (forall (?c) (imply (next ?b ?c) (not (ghost ?c)))))
              :effect (and (not (at ?a)) (at ?same) (forall (?c) (when (next ?c ?a) (ghost ?c))))))";
        let names = names(cells);
        let links: String = names
            .windows(2)
            .map(|pair| format!("(next {})", pair.join(" ")))
            .collect();
        let problem = format!(
            "(define (problem p) (:objects {}) (:init (at o0) {links}) (:goal (at o1)))",
            names.join(" ")
        );
        let statistics = solve(
            &job([domain.into(), problem]).task,
            &Options {
                aim: Aim::Optimal,
                ..Options::default()
            },
        )
        .statistics;
        assert_eq!(statistics.operators, 2 * (cells - 1));
        statistics.work
    };
    assert!(work(10_000) < 120 * work(100));
}

/// Every listed task has a plan. A small work limit keeps this quick, so the harder ones may be given up.
#[test]
#[ignore = "needs PACPLAN_CORPUS"]
fn corpus_ipc_tasks_are_read_and_never_answered_wrongly() {
    let root =
        PathBuf::from(std::env::var_os("PACPLAN_CORPUS").expect("PACPLAN_CORPUS is not set"))
            .join("ipc");
    let mut list = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(root.join("tasks.tsv"))
        .unwrap();
    let (mut tasks, mut solved) = (0, 0);
    for row in list
        .deserialize::<HashMap<String, String>>()
        .map(Result::unwrap)
    {
        let [domain, problem] = ["domain", "problem"]
            .map(|file| Source::read(root.join(&row["folder"]).join(&row[file])).unwrap());
        let task = Job::parse(domain, problem).unwrap().task;
        let optimum: Option<f64> = row["optimum"].parse().ok();
        let options = Options {
            aim: if optimum.is_some() {
                Aim::Optimal
            } else {
                Aim::Satisficing
            },
            work_limit: Some(20_000_000),
            ..Options::default()
        };
        tasks += 1;
        match solve(&task, &options).outcome {
            Outcome::Solved { plan, .. } => {
                let cost = validate(&task, &plan).unwrap().0;
                assert_eq!(optimum.unwrap_or(cost), cost, "{row:?}");
                solved += 1;
            }
            other => assert_eq!(other, Outcome::GaveUp, "{row:?}"),
        }
    }
    assert!(2 * solved > tasks, "only {solved} of {tasks} were solved");
}
