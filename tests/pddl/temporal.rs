//! The meaning of durative actions and timed literals. Where VAL reads a case, it gives the same verdict.

use super::*;

const ACTIONS: &str = "(:predicates (p) (q) (r)) (:functions (x))
    (:durative-action make :duration (= ?duration 2) :effect (at end (p)))
    (:durative-action use :duration (= ?duration 1) :condition (at start (p)) :effect (at end (q)))
    (:durative-action lean :duration (= ?duration 1) :condition (over all (p)) :effect (at end (q)))
    (:durative-action land :duration (= ?duration 1) :condition (at end (p)) :effect (at end (q)))
    (:durative-action hold :duration (= ?duration 3) :effect (and (at start (p)) (at end (not (p)))))
    (:durative-action fill :duration (and (>= ?duration 1) (<= ?duration (- 5 (x))))
      :effect (at end (increase (x) (* 2 ?duration))))
    (:durative-action watch :duration (= ?duration 2)
      :effect (when (and (at start (not (p))) (over all (not (r))) (at end (p))) (at end (q))))
    (:action flash :effect (r))";

fn verdict(init: &str, goal: &str, plan: &str) -> Result<Cost, String> {
    let task = small(ACTIONS, &format!("(:init (= (x) 0) {init}) (:goal {goal})"));
    check(&task, &plan.replace('|', "\n"))
}

#[test]
fn valid_plans_cost_their_makespan() {
    for (init, goal, plan, makespan) in [
        ("", "(q)", "2.001: (use) [1] | 0: (make) [2]", 3.001),
        ("", "(q)", "0: (make) [2] | 2: (lean) [1]", 3.0),
        ("", "(q)", "0: (make) [2] | 1.5: (land) [1]", 2.5),
        (
            "",
            "(q)",
            "0: (hold) [3] | 0: (lean) [1] | 2: (lean) [1]",
            3.0,
        ),
        ("", "(p)", "0: (make) [2.0005] | 1: (make) [2]", 3.0),
        ("", "(= (x) 7)", "0: (fill) [1.5] | 2: (fill) [2]", 4.0),
        ("", "(q)", "0: (make) [2] | 1: (watch) [2]", 3.0),
        (
            "",
            "(not (q))",
            "0: (make) [2] | 1: (watch) [2] | 1.5: (flash)",
            3.0,
        ),
        ("", "(not (q))", "0: (make) [2] | 2.5: (watch) [2]", 4.5),
        ("(at 5 (p)) (at 6 (not (p)))", "(q)", "5: (lean) [1]", 6.0),
        (
            "(at 10 (r)) (at 3 (= (x) 4))",
            "(and (r) (= (x) 4))",
            "",
            0.0,
        ),
    ] {
        assert_eq!(verdict(init, goal, plan), Ok(Cost(makespan)), "{plan}");
    }
}

#[test]
fn an_invalid_plan_is_told_its_time_and_cause() {
    for (init, plan, fault) in [
        (
            "",
            "0: (make) [2] | 2: (use) [1]",
            "step 2, (use): at time 2, the precondition (p) is false",
        ),
        (
            "(p)",
            "0: (make) [2] | 2.00005: (use) [1]",
            "interfere over (p)",
        ),
        (
            "",
            "0: (make) [2] | 1: (land) [1]",
            "the end condition (p) is false",
        ),
        (
            "",
            "0: (hold) [3] | 2.5: (lean) [1]",
            "at time 3, the invariant (p) is false",
        ),
        ("", "0: (hold) [3] | 3: (hold) [3]", "interfere over (p)"),
        (
            "",
            "0: (make) [2.002]",
            "its duration of 2.002 does not meet (= ?duration 2)",
        ),
        (
            "",
            "0: (fill) [2] | 3: (fill) [2]",
            "does not meet (<= ?duration 1)",
        ),
        ("", "0: (fill) [2] | 2: (fill) [1]", "interfere over (x)"),
        (
            "(p) (at 10 (not (p)))",
            "10: (use) [1]",
            "a timed literal happens at the same time",
        ),
        (
            "(at 10 (not (q)))",
            "0: (make) [2] | 3: (use) [1]",
            "the goal (q) is false",
        ),
        (
            "(at 1 (p)) (at 1 (not (p)))",
            "",
            "timed initial literals interfere at time 1",
        ),
        ("", "(make) [2]", "this step has no time"),
        ("", "0: (make)", "this step has no duration"),
    ] {
        let said = verdict(init, "(q)", plan).unwrap_err();
        assert!(said.contains(fault), "{plan}: {said}");
    }
}

#[test]
fn a_temporal_plan_reads_the_same_once_printed() {
    let task = small(ACTIONS, "(:goal (and))");
    let text = "0: (make) [2]\n0.125: (flash)\n2.001: (use) [1]\n; cost = 3.001\n";
    let plan = Plan::parse(&task, &Source::new("plan", text)).unwrap();
    assert_eq!(plan.to_ipc(&task, validate(&task, &plan).unwrap()), text);
    assert!(validate(&task, &Plan::new(plan.steps)).is_err());
    assert!(task.features().contains(&Feature::DurativeActions));
}

#[test]
fn a_slip_in_a_durative_action_is_told_its_cause() {
    for (from, to, fault) in [
        ("(at start (p))", "(p)", "does not say when it must hold"),
        ("(at end (p))", "(p)", "does not say when it happens"),
        (":duration (= ?duration 2)", "", "needs a duration"),
        ("(= ?duration 2)", "2", "a duration such as"),
        (":condition", ":precondition", "unknown part of an action"),
        (
            "(at end (p))",
            "(increase (x) (* #t 2))",
            "continuous effects are not supported",
        ),
        (
            "(at end (p))",
            "(when (at end (q)) (at start (p)))",
            "cannot depend on what comes later",
        ),
    ] {
        let domain = format!("(define (domain d) {})", ACTIONS.replacen(from, to, 1));
        let said = read(&domain, "").unwrap_err().to_string();
        assert!(
            said.contains(fault) && said.contains("domain.pddl:"),
            "{said}"
        );
    }
}
