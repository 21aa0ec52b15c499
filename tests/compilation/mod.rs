//! Compiled tasks, and real planners on them, against brute force on seeded random tasks.
//!
//! `PACPLAN_CASES` sets how many tasks are drawn, and `PACPLAN_KEEP` names a folder for the planners' calls.

mod tasks;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use pacplan::compile::{Compiled, Dialect, Options, compile};
use pacplan::files::Source;
use pacplan::pddl::{Cost, Feature, validate};
use pacplan::planner::{self, Aim, Call, Job, Observer, Outcome, Settings};
use tasks::Case;

use crate::common::{CLASSICAL, case_count};

/// The cost, in the user's task, of a cheapest plan of the compiled one.
fn optimum_through(case: &Case, compiled: &Compiled, dialect: &Dialect) -> Option<Cost> {
    let shown = format!("{case}\n{}{}", compiled.domain.text, compiled.problem.text);
    let job = Job::parse(compiled.domain.clone(), compiled.problem.clone()).expect(&shown);
    for feature in job.task.features() {
        let is_allowed = feature == Feature::EmptyGoal || dialect.has(feature);
        assert!(is_allowed, "it has {feature}: {shown}");
    }
    let planner = planner::open("embedded:optimal", &Settings::default()).unwrap();
    let found = match planner.solve(&job) {
        Outcome::Solved(found) => found,
        Outcome::Unsolvable => return None,
        other => panic!("{other}: {shown}"),
    };
    let text = Source::new("plan", found.plan.to_ipc(&job.task, found.cost));
    let (plan, own_cost) = compiled.read_plan(&text).expect(&shown);
    assert_eq!(own_cost, Some(found.cost), "{shown}");
    Some(validate(&case.job.task, &plan).expect(&shown))
}

#[test]
fn every_dialect_keeps_the_plans_and_the_optimum() {
    let mut exact = 0;
    let mut lifted = 0;
    let count = case_count(200);
    for (number, case) in tasks::draw().take(count).enumerate() {
        // Plain STRIPS, everything, and one of the subsets between.
        for subset in [0, usize::MAX, number * 37] {
            let features = CLASSICAL.into_iter().enumerate();
            let features =
                features.filter_map(|(bit, feature)| (subset >> bit & 1 == 1).then_some(feature));
            let dialect = Dialect {
                add_wins: number % 3 > 0,
                sorts_names: number % 4 == 0,
                ..Dialect::supporting(features)
            };
            let options = Options {
                optimal: number % 5 > 0,
                shuffle: (number % 2 == 0).then_some(case.seed),
                ..Options::default()
            };
            let compiled = compile(&case.job.task, &dialect, &options).unwrap();
            let cost = optimum_through(&case, &compiled, &dialect);
            assert_eq!(cost.is_some(), case.best.is_some(), "{dialect:?} {case}");
            if compiled.keeps_optimum() {
                assert_eq!(cost, case.best, "{dialect:?} {case}");
                exact += 1;
            }
            lifted += usize::from(compiled.grounded_for().is_none() && !compiled.is_stuck());
        }
    }
    assert!(
        exact > 2 * count && lifted > count / 3,
        "{exact} exact, {lifted} lifted"
    );
}

#[test]
fn a_bound_on_the_cost_keeps_just_the_cheaper_plans() {
    let strips = Dialect::supporting([]);
    let solvable = tasks::draw().filter(|case| case.best.is_some_and(|best| best.0 < 100.0));
    for case in solvable.take(case_count(60)) {
        let best = case.best.unwrap();
        let under = |bound: f64| {
            let options = Options {
                cheaper_than: Some(Cost(bound)),
                ..Options::default()
            };
            optimum_through(
                &case,
                &compile(&case.job.task, &strips, &options).unwrap(),
                &strips,
            )
        };
        assert_eq!(under(best.0), None, "{case}");
        assert!(
            under(best.0 + 1.0).is_some_and(|cost| cost.0 < best.0 + 1.0),
            "{case}"
        );
    }
}

/// No verdict is false, and nearly every task that has a plan gets one.
fn agrees_with_brute_force(name: &str, aim: Aim) {
    static CASES: LazyLock<Vec<Case>> =
        LazyLock::new(|| tasks::draw().take(case_count(12)).collect());
    let settings = Settings {
        aim,
        keep: std::env::var_os("PACPLAN_KEEP").map(Into::into),
        time_limit: Some(Duration::from_secs(60)),
        ..Settings::default()
    };
    let planner = planner::open(name, &settings).unwrap();
    let mut tally: BTreeMap<String, usize> = BTreeMap::new();
    let mut false_verdicts = Vec::new();
    let mut solvable = 0;
    let mut solved = 0;
    for case in CASES.iter() {
        // An anytime search need never end, so it is stopped at its first plan.
        let has_plan = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&has_plan);
        let call = Call {
            label: Some(format!("{name} {aim:?} seed {}", case.seed)),
            stop: Some(Arc::clone(&has_plan)),
            on_plan: (aim == Aim::Anytime)
                .then(|| Observer::new(move |_| stop.store(true, Ordering::Relaxed))),
            ..Call::default()
        };
        let outcome = planner::ask(&*planner, &case.job, &call).outcome;
        let is_solved = has_plan.load(Ordering::Relaxed) || outcome.kind() == "solved";
        let is_false = match &outcome {
            Outcome::Unsolvable => case.best.is_some(),
            Outcome::Solved(found) => {
                Some(found.lower_bound) > case.best || aim == Aim::Optimal && !found.is_optimal()
            }
            _ => is_solved && case.best.is_none(),
        };
        if is_false {
            false_verdicts.push(format!("{outcome}: {case}"));
        }
        let truth = if case.best.is_some() {
            "solvable"
        } else {
            "unsolvable"
        };
        let verdict = if is_solved { "solved" } else { outcome.kind() };
        if is_false || verdict != "solved" && verdict != "unsolvable" {
            println!("{name}, seed {}, {truth}: {verdict}", case.seed);
        }
        *tally.entry(format!("{truth}: {verdict}")).or_default() += 1;
        solvable += usize::from(case.best.is_some());
        solved += usize::from(is_solved);
    }
    println!("{name}, {aim:?}: {tally:?}");
    assert!(false_verdicts.is_empty(), "{}", false_verdicts.join("\n"));
    // One task in twenty may be missed. A sample of under twenty cannot show that, and may miss one.
    let may_miss = (solvable / 20).max(1);
    assert!(
        solved > 0 && solvable - solved <= may_miss,
        "{name}: {tally:?}"
    );
}

macro_rules! modes {
    ($($test:ident: $name:literal, $aim:ident;)*) => {$(
        #[test]
        #[ignore = "needs the planners that tests/run installs"]
        fn $test() {
            agrees_with_brute_force($name, Aim::$aim);
        }
    )*};
}

modes! {
    real_fast_downward: "fast-downward", Satisficing;
    real_fast_downward_anytime: "fast-downward", Anytime;
    real_fast_downward_optimal: "fast-downward", Optimal;
    real_symk: "symk", Optimal;
    real_enhsp: "enhsp", Satisficing;
    real_enhsp_optimal: "enhsp", Optimal;
    real_lpg: "lpg", Satisficing;
    real_lpg_anytime: "lpg", Anytime;
    real_pyperplan: "pyperplan", Satisficing;
    real_pyperplan_optimal: "pyperplan", Optimal;
    real_lapkt: "lapkt", Satisficing;
    real_kairos: "kairos", Satisficing;
    real_kairos_anytime: "kairos", Anytime;
}
