//! The planners from PyPI, really run. `tests/run` installs them.

mod common;
mod planners_common;

use common::{CLASSICAL, REAL_PLANNERS, Run, Scratch, project};
use pacplan::files::Source;
use pacplan::pddl::Feature;
use pacplan::planner::{self, Call, Description, Job, Outcome, Settings};
use planners_common::ring;

/// Tasks that some planner gets wrong if it is given them as they are written, each with its least cost.
const FAULTS: [(&str, Option<f64>); 12] = [
    ("add-and-delete", Some(2.0)),
    ("cost-sum", Some(4.0)),
    ("false-goal", None),
    ("glued-type", Some(2.0)),
    ("large-costs", Some(20_000_000.0)),
    ("letter-case", Some(2.0)),
    ("negated-derived", Some(1.0)),
    ("negated-or", Some(2.0)),
    ("two-increases", Some(4.0)),
    ("two-parents", Some(2.0)),
    ("undeclared-parent", Some(2.0)),
    ("unguarded-delete", Some(3.0)),
];

/// `solve` on a task in tests/data.
fn solve_stored(folder: &str, flags: &str) -> Run {
    let files =
        ["domain.pddl", "problem.pddl"].map(|name| project("tests/data").join(folder).join(name));
    Run::of(
        Scratch::new()
            .command(&format!("solve --time-limit 120 {flags}"))
            .args(files),
    )
}

fn check_known_faults(name: &str) {
    let configurations = Description::load(name).unwrap().configurations();
    let has_optimal = configurations.iter().any(|one| one.optimal);
    for (case, least) in FAULTS {
        for flag in ["", "--optimal"]
            .into_iter()
            .take(1 + usize::from(has_optimal))
        {
            let run = solve_stored(
                &format!("planner-faults/{case}"),
                &format!("--planner {name} {flag}"),
            );
            let said = format!("{case} {flag}: {}", run.stderr);
            assert_eq!(run.code, i32::from(least.is_none()), "{said}");
            let is_proved = run.stderr.contains("proved optimal");
            assert!(is_proved || flag.is_empty() || least.is_none(), "{said}");
            assert!(!is_proved || Some(cost(&run.stdout)) == least, "{said}");
        }
    }
}

fn cost(plan: &str) -> f64 {
    plan.trim_end()
        .rsplit_once("; cost = ")
        .unwrap()
        .1
        .parse()
        .unwrap()
}

/// A small task that uses the feature, and cannot be solved by ignoring it.
fn write_task_with(scratch: &Scratch, feature: Feature) {
    let mut precondition = "(ready ?x)";
    let mut effect = "(done ?x)";
    let mut rule = "";
    let mut amount = None;
    match feature {
        Feature::NegativeConditions => precondition = "(not (stuck ?x))",
        Feature::Equality => precondition = "(and (ready ?y) (not (= ?x ?y)))",
        Feature::DisjunctiveConditions => precondition = "(or (ready ?x) (done ?y))",
        Feature::Quantifiers => {
            precondition =
                "(and (forall (?z - thing) (ready ?z)) (exists (?z - thing) (ready ?z)))";
        }
        Feature::ConditionalEffects => {
            precondition = "(ready ?y)";
            effect = "(when (ready ?x) (done ?x))";
        }
        Feature::DerivedPredicates => {
            precondition = "(fit ?x)";
            rule = "(:derived (fit ?x - thing) (ready ?x))";
        }
        Feature::ActionCosts => amount = Some(2.0),
        Feature::FractionalCosts => amount = Some(0.5),
        _ => unreachable!("{feature} has a task of its own"),
    }
    let if_costs = |text: String| amount.map(|_| text).unwrap_or_default();
    let functions = if_costs("(:functions (total-cost) - number)".into());
    let increase = if_costs(format!(
        "(increase (total-cost) {})",
        amount.unwrap_or_default()
    ));
    let zero = if_costs("(= (total-cost) 0)".into());
    let metric = if_costs("(:metric minimize (total-cost))".into());
    let requirements = if rule.is_empty() {
        if_costs(":action-costs".into())
    } else {
        ":derived-predicates".into()
    };
    let domain = format!(
        "(define (domain chores) (:requirements :typing :adl {requirements}) (:types thing)
           (:predicates (ready ?x - thing) (stuck ?x - thing) (done ?x - thing) (fit ?x - thing)) {functions} {rule}
           (:action prepare :parameters (?x - thing) :precondition (stuck ?x) :effect (and (ready ?x) (not (stuck ?x))))
           (:action finish :parameters (?x ?y - thing) :precondition {precondition} :effect (and {effect} {increase})))"
    );
    let problem = format!(
        "(define (problem two) (:domain chores) (:objects a b - thing)
           (:init (stuck a) (stuck b) {zero}) (:goal (and (done a) (done b))) {metric})"
    );
    scratch
        .write(&format!("{feature:?}-domain.pddl"), domain)
        .write(&format!("{feature:?}.pddl"), problem);
}

/// No planner beats the embedded planner's optimum on an exported maze, and the optimal one equals it.
fn check_exports(name: &str) {
    let scratch = Scratch::new();
    scratch.write(
        "maze.lay",
        "%%%%%%%%%\n%P..%...%\n%.%...%.%\n%.%%%.%.%\n%.......%\n%%%%%%%%%\n",
    );
    for encoding in ["tiles", "corridors"] {
        scratch.ok(&format!(
            "export --maze maze.lay --domain {encoding} --out ."
        ));
        let words = format!("solve domain.pddl problem.pddl --time-limit 120 --planner {name}");
        let optimum = cost(&scratch.ok("solve domain.pddl problem.pddl --optimal"));
        let moves = cost(&scratch.ok(&words));
        assert!(
            moves == optimum || name != "symk" && moves > optimum,
            "{encoding}: {moves}"
        );
    }
}

/// Runs each configuration that needs no `--search` on each classical feature, its own or compiled.
fn check_the_file_of(name: &str, without_a_plan: i32) {
    let scratch = ring();
    scratch.write(
        "unreachable.pddl",
        scratch
            .read("problem.pddl")
            .replace("(eaten c2_0)", "(eaten c0_1)"),
    );
    let description = Description::load(name).unwrap();
    let fixed = ["default", "optimal", "binary", "blind", "mrp", "ff"];
    for configuration in description
        .configurations()
        .iter()
        .filter(|one| fixed.contains(&one.name.as_str()))
    {
        let planner = format!(
            "--time-limit 60 --planner {}",
            description.label(configuration)
        );
        let steps = cost(&scratch.ok(&format!("solve domain.pddl problem.pddl {planner}")));
        assert!(steps == 3.0 || !configuration.optimal, "{planner}");
        scratch.fails(
            &format!("solve domain.pddl problem-unsolvable.pddl {planner}"),
            without_a_plan,
            &[],
        );
        scratch.fails(
            &format!("solve domain.pddl unreachable.pddl {planner}"),
            1,
            &["unsolvable"],
        );
        for feature in CLASSICAL {
            write_task_with(&scratch, feature);
            scratch.ok(&format!(
                "solve {feature:?}-domain.pddl {feature:?}.pddl {planner}"
            ));
            if feature == Feature::ActionCosts && configuration.optimal {
                let words =
                    format!("solve domain-costs.pddl problem-costs.pddl --optimal {planner}");
                assert_eq!(cost(&scratch.ok(&words)), 7.0, "{planner}");
            }
        }
    }
}

macro_rules! planners {
    ($($module:ident: $name:literal, $without_a_plan:literal, $search:literal;)*) => {$(
        mod $module {
            use super::*;

            #[test]
            #[ignore = "needs the planners that tests/run installs"]
            fn does_what_its_file_says() {
                check_the_file_of($name, $without_a_plan);
            }

            #[test]
            #[ignore = "needs the planners that tests/run installs"]
            fn is_right_where_planners_go_wrong() {
                check_known_faults($name);
            }

            #[test]
            #[ignore = "needs the planners that tests/run installs"]
            fn solves_exports() {
                check_exports($name);
            }

            #[test]
            #[ignore = "needs the planners that tests/run installs"]
            fn takes_a_search() {
                ring().ok(&format!("solve domain.pddl problem.pddl --planner {} --search='{}'", $name, $search));
            }
        }
    )*};
}

planners! {
    fast_downward: "fast-downward", 1, "astar(ipdb())";
    symk: "symk", 1, "sym_fw()";
    enhsp: "enhsp", 1, "-s gbfs -h hadd";
    lpg: "lpg", 1, "-quality";
    pyperplan: "pyperplan", 1, "-s ehs -H hadd";
    lapkt: "lapkt", 3, "SIW_Planner";
    kairos: "kairos", 1, "--search novelty";
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn further_configurations_find_the_cheaper_plan() {
    let planners = [
        "fast-downward --anytime",
        "fast-downward:alias --search seq-opt-bjolp",
        "fast-downward:portfolio --search seq-opt-fdss-1 --time-limit 60",
        "lpg --anytime --time-limit 3",
    ];
    for planner in planners {
        let plan = ring().ok(&format!(
            "solve domain-costs.pddl problem-costs.pddl --planner {planner}"
        ));
        assert_eq!(cost(&plan), 7.0, "{planner}");
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn the_failures_of_fast_downward_stay_distinct() {
    let scratch = ring();
    let solve = "solve domain.pddl problem.pddl --planner fast-downward";
    scratch.fails(
        &format!("{solve} --search 'astar(nothing())'"),
        2,
        &["rejected", "nothing"],
    );
    scratch.fails(
        &format!("{solve} --search 'astar(blind(), bound=1)'"),
        3,
        &["gave up"],
    );
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn numeric_and_temporal_tasks_reach_the_planners_that_have_them() {
    let cases = [
        ("numeric", &["enhsp", "lpg", "kairos"][..], "(refuel"),
        ("temporal", &["lpg", "kairos"][..], ": (drive"),
    ];
    for (task, planners, step) in cases {
        for name in planners {
            let run = solve_stored(
                &format!("planner-tasks/{task}"),
                &format!("--planner {name}"),
            );
            assert!(run.stdout.contains(step), "{name}, {task}: {}", run.stderr);
            assert!(
                !run.stderr.contains("proved"),
                "{name}, {task}: {}",
                run.stderr
            );
        }
        let run = solve_stored(&format!("planner-tasks/{task}"), "--planner fast-downward");
        assert!(
            run.code == 2 && run.stderr.contains("does not support"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn a_shuffle_changes_which_of_several_routes_is_found() {
    let scratch = Scratch::new();
    scratch.write("room.lay", "%%%%%\n%...%\n%.P.%\n%...%\n%%%%%\n");
    scratch.ok("export --maze room.lay --domain tiles --out .");
    let read = |name| Source::read(scratch.path(name)).unwrap();
    let job = Job::parse(read("domain.pddl"), read("problem.pddl")).unwrap();
    for name in REAL_PLANNERS {
        let planner = planner::open(name, &Settings::default()).unwrap();
        let plan = |seed| {
            let call = Call {
                shuffle: Some(seed),
                ..Call::default()
            };
            match planner::ask(&*planner, &job, &call).outcome {
                Outcome::Solved(found) => found.plan,
                other => panic!("{name}: {other}"),
            }
        };
        let first = plan(0);
        assert_eq!(plan(0), first, "{name}");
        assert!((1..8).any(|seed| plan(seed) != first), "{name}");
    }
}

#[test]
#[ignore = "needs Python and PyPI"]
fn an_installed_planner_is_found_and_runs() {
    let scratch = ring();
    let data_folder = if cfg!(target_os = "macos") {
        "HOME"
    } else {
        "XDG_DATA_HOME"
    };
    let run = |words: &str| {
        let mut command = scratch.command(words);
        command
            .env(data_folder, scratch.path("data"))
            .env_remove("PACPLAN_PYTHON")
            .env_remove("VIRTUAL_ENV");
        let run = Run::of(&mut command);
        assert_eq!(run.code, 0, "{words}\n{}", run.stderr);
        run.stdout
    };
    assert!(run("planners install lpg").contains("pacplan/venv"));
    assert!(cost(&run("solve domain.pddl problem.pddl --planner lpg")) >= 3.0);
}
