//! What a planner says counts only as far as it can be checked.

use super::*;

#[test]
fn a_crash_shows_the_end_of_the_log() {
    with_script("seq 1000; echo last words >&2; kill -s KILL $$").fails(
        SOLVE,
        4,
        &["crashed", "SIGKILL", "1000\n  last words"],
    );
    with_script("exit 7").fails(SOLVE, 4, &["crashed", "7", "log is empty"]);
}

#[test]
fn no_bad_plan_counts_as_solved() {
    let cases = [
        ("true", "no plan"),
        ("mkfifo plan", "no plan"),
        (": > plan", "no steps"),
        ("head -n 2 \"$1/short\" > plan", "(eaten c2_0)"),
        ("head -c 25 \"$1/short\" > plan", "invalid plan"),
        ("tail -n 2 \"$1/short\" > plan", "(at c1_0)"),
        ("echo '(fly c0_0)' > plan", "fly"),
        ("printf '\\377\\000\\376' > plan", "invalid plan"),
    ];
    for (script, said) in cases {
        with_script(script).fails(SOLVE, 4, &[said]);
    }
}

#[test]
fn a_plan_file_from_elsewhere_is_never_used() {
    let scratch = with_script("true");
    scratch.write("plan", PLAN).fails(SOLVE, 4, &["no plan"]);
}

#[test]
fn a_valid_plan_counts_whatever_the_exit_code_and_gets_its_true_cost() {
    let scratch = with_script("{ tr a-z A-Z < \"$1/short\"; echo '; cost = 1'; } > plan; exit 9");
    assert_eq!(scratch.ok(SOLVE_COSTS), format!("{PLAN}; cost = 12\n"));
}

#[test]
fn a_plan_without_its_proof_is_not_optimal() {
    let scratch = ring();
    fake(
        &scratch,
        "cp \"$1/short\" plan; sleep 600",
        "optimal = true",
    );
    scratch.fails(
        &format!("{SOLVE_COSTS} --optimal --time-limit 0.5"),
        3,
        &["time limit"],
    );
    fake(
        &scratch,
        "cp \"$1/short\" plan; exit 1",
        "optimal = true\nendings = [{ means = 'unsolvable' }]",
    );
    scratch.fails(&format!("{SOLVE_COSTS} --optimal"), 3, &["gave up"]);
}

#[test]
fn endings_stay_distinct() {
    let cases = [
        ("unsolvable", 1),
        ("gave-up", 3),
        ("timed-out", 3),
        ("out-of-memory", 3),
        ("unsupported", 2),
        ("crashed", 4),
    ];
    for (meaning, code) in cases {
        let scratch = ring();
        let rules = format!(
            r#"endings = [{{ exit = [5], says = "other", means = "crashed" }}, {{ exit = [4], means = "crashed" }},
                          {{ exit = [5], says = "verdict", means = "{meaning}" }}]"#
        );
        fake(&scratch, ": > plan; echo verdict; exit 5", &rules);
        scratch.fails(&format!("{SOLVE} --keep kept"), code, &[]);
        assert_eq!(
            scratch.read("kept/0001/outcome").lines().next(),
            Some(meaning)
        );
    }
}

/// A user's planner that always returns one plan, and checks nothing.
struct Fixed(Plan);

impl Planner for Fixed {
    fn name(&self) -> &str {
        "fixed"
    }

    fn call(&self, _: &Job, _: &Call) -> Answer {
        Outcome::from(self.0.clone()).into()
    }
}

#[test]
fn the_plan_of_a_users_own_planner_is_validated() {
    let job = job(&ring(), "domain-costs.pddl", "problem-costs.pddl");
    let mut plan = Plan::parse(&job.task, &Source::new("plan", PLAN)).unwrap();
    let whole = Fixed(plan.clone()).solve(&job);
    std::assert_matches!(whole, Outcome::Solved(found) if found.cost == Cost(12.0));

    let domain = Source::new("domain", "(define (domain d) (:predicates (p)))");
    let problem = Source::new("problem", "(define (problem p) (:goal (p)))");
    let other = Job::parse(domain, problem).unwrap();
    assert_eq!(Fixed(plan.clone()).solve(&other).kind(), "invalid-plan");

    plan.steps.pop();
    assert_eq!(Fixed(plan).solve(&job).kind(), "invalid-plan");
}

#[test]
fn a_plan_is_optimal_only_if_the_planner_counts_its_cost_as_we_do() {
    let scratch = ring();
    for (cost, more, is_proved) in [(12, "", true), (3, "", false), (12, "max-cost = 11", false)] {
        let script = format!("{{ cat \"$1/short\"; echo '; cost = {cost}'; }} > plan");
        fake(&scratch, &script, &format!("optimal = true\n{more}"));
        let report = scratch.json(&format!("{SOLVE_COSTS} --json"));
        assert_eq!(report["optimal"], is_proved, "{cost} {more}");
    }
}

#[test]
fn a_doubtful_verdict_is_asked_for_again_on_a_plainer_task() {
    let scratch = ring();
    scratch.write(
        "negative.pddl",
        scratch
            .read("problem.pddl")
            .replace("(eaten c2_0)", "(not (at c0_0))"),
    );
    let script = "grep -q negative-pre domain.pddl && exit 5; echo '(move_c0_0_c1_0)' > plan";
    let keys = "no-proofs-with = ['negative-conditions']\nendings = [{ exit = [5], means = 'unsolvable' }]";
    fake(&scratch, script, keys);
    let plan = scratch.ok("solve domain.pddl negative.pddl --planner fake.toml --keep kept");
    assert_eq!(plan, "(move c0_0 c1_0)\n; cost = 1\n");
    assert!(
        scratch
            .read("kept/0001/compiled-2/problem.pddl")
            .contains("(not-at c0_0)")
    );
}
