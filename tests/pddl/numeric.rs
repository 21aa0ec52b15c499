//! The meaning of numeric fluents, metrics and object fluents.

use super::*;

/// One action `a`, where `x` is 0, `y` is 2 and `u` has no value.
fn task(action: &str, problem: &str) -> Task {
    small(
        &format!("(:predicates (p)) (:functions (x) (y) (u) (w ?o)) (:action a {action})"),
        &format!("(:objects m n) (:init (= (x) 0) (= y 2) (= (w m) 1) (= (w n) -4)) {problem}"),
    )
}

#[test]
fn effects_read_the_state_before_the_step() {
    for (effect, goal) in [
        ("(increase (x) 1.5)", "(= (x) 1.5)"),
        ("(decrease x (* 2 y (y)))", "(= x -8)"),
        (
            "(and (scale-up (y) 3) (assign (u) (- (y))))",
            "(and (= (y) 6) (= (u) -2))",
        ),
        ("(scale-down (y) (/ 8 (- 3 1)))", "(= (y) 0.5)"),
        (
            "(and (assign (x) (y)) (assign (y) (x)))",
            "(and (= (x) 2) (= 0 (y)))",
        ),
        (
            "(and (increase (y) (y)) (decrease (y) 1) (increase (y) (y)))",
            "(= (y) 5)",
        ),
        ("(forall (?o) (increase (x) (w ?o)))", "(= (x) -3)"),
        (
            "(forall (?o) (when (or (> (w ?o) 0) (= (w ?o) 1)) (increase (x) 1)))",
            "(= (x) 1)",
        ),
        (
            "(and (increase (x) 1) (when (> (x) 0) (assign (y) 0)))",
            "(not (< (y) 2))",
        ),
        ("(when (> (u) 0) (increase (u) 1))", "(not (= (x) 1))"),
        (
            "(increase (x) (+ 0.1 0.2))",
            "(and (= (x) 0.3) (<= (x) 0.3) (not (> (x) 0.3)))",
        ),
    ] {
        let task = task(&format!(":effect {effect}"), &format!("(:goal {goal})"));
        assert_eq!(check(&task, "(a)"), Ok(Cost(1.0)), "{effect}");
        assert!(task.features().contains(&Feature::NumericFluents));
    }
}

#[test]
fn a_step_with_an_undefined_result_does_not_apply() {
    for (action, fault) in [
        (
            ":precondition (> (y) 2)",
            "the precondition (> (y) 2), where (y) is 2, is false",
        ),
        (
            ":precondition (> (u) 0)",
            "where (u) has no value, is false",
        ),
        (
            ":precondition (not (> (u) 0))",
            "where (u) has no value, is false",
        ),
        (
            ":precondition (> (/ 1 (x)) 0)",
            "(> (/ 1 (x)) 0), where (x) is 0, is false",
        ),
        (":effect (increase (u) 1)", "(u) has no value to change"),
        (
            ":effect (assign (x) (+ 1 (u)))",
            "the effect on (x) is undefined: (u) has no value",
        ),
        (":effect (assign (y) (/ 1 (x)))", "divides by zero"),
        (":effect (scale-down (y) (x))", "divided by zero"),
        (
            ":effect (and (assign (x) 1) (assign (x) 1))",
            "(x) is changed twice at once",
        ),
        (
            ":effect (and (increase (x) 1) (scale-up (x) 1))",
            "(x) is changed twice at once",
        ),
        (
            ":effect (forall (?o) (assign (x) (w ?o)))",
            "(x) is changed twice at once",
        ),
    ] {
        let said = check(&task(action, "(:goal (and))"), "(a)").unwrap_err();
        assert!(said.contains(fault), "{action}: {said}");
    }
}

#[test]
fn steps_at_once_may_only_add_to_one_fluent() {
    let twice = |action| check(&task(action, "(:goal (= (x) 2))"), "0: (a) 0: (a)");
    assert_eq!(twice(":effect (increase (x) 1)"), Ok(Cost(2.0)));
    for action in [
        ":effect (assign (x) 2)",
        ":precondition (< (x) 5) :effect (increase (x) 1)",
    ] {
        assert!(twice(action).unwrap_err().contains("interfere over (x)"));
    }
}

#[test]
fn a_plan_costs_what_its_metric_says() {
    let effect = ":effect (and (increase (x) 3) (increase (total-cost) (w m)))";
    for (metric, cost) in [
        ("minimize (total-cost)", 2.0),
        ("maximize (total-cost)", 2.0),
        ("minimize (- (x))", -6.0),
        ("maximize (+ (x) (* 10 (total-time)) (total-cost))", 28.0),
    ] {
        let task = task(effect, &format!("(:goal (and)) (:metric {metric})"));
        assert_eq!(check(&task, "(a) (a)"), Ok(Cost(cost)), "{metric}");
        let less_is_better = task.compare_costs(Cost(1.0), Cost(2.0)).is_lt();
        assert_eq!(less_is_better, metric.starts_with("minimize"));
    }
    let said = check(&task(effect, "(:goal (and)) (:metric minimize (u))"), "");
    assert!(said.unwrap_err().contains("the metric is undefined"));
}

#[test]
fn only_fixed_costs_make_a_classical_task() {
    for (effect, goal, is_numeric, cost) in [
        ("(increase (total-cost) (+ 2 (y)))", "(and)", false, 4.0),
        ("(increase (total-cost) 2)", "(< (total-cost) 3)", true, 2.0),
        ("(increase (total-cost) -2)", "(and)", true, -2.0),
        ("(increase (total-cost) (w n))", "(and)", true, -4.0),
        (
            "(forall (?o) (increase (total-cost) 2))",
            "(and)",
            true,
            4.0,
        ),
        ("(when (p) (increase (total-cost) 2))", "(and)", true, 0.0),
    ] {
        let task = small(
            &format!(
                "(:constants m n) (:predicates (p)) (:functions (y) (w ?o)) (:action a :effect {effect})"
            ),
            &format!(
                "(:init (= (y) 2) (= (w n) -4)) (:goal {goal}) (:metric minimize (total-cost))"
            ),
        );
        assert_eq!(task.is_numeric(), is_numeric, "{effect}");
        assert_eq!(check(&task, "(a)"), Ok(Cost(cost)), "{effect}");
    }
}

#[test]
fn a_slip_with_numbers_is_told_its_cause() {
    for (to, fault) in [
        ("(> (efort ?to) 1)", "did you mean `effort`?"),
        ("(> ?to 1)", "found the variable `?to`"),
        ("(> (effort ?to))", "`>` takes 2 arguments"),
        ("(> (/ 1 2 3) 0)", "`/` takes 2 arguments"),
        ("(effort ?to)", "is a function, not a predicate"),
        ("(lit (effort ?to))", "found a number"),
        ("(> (total-time) 1)", "only the metric"),
    ] {
        let said = edited("(lit ?to)", to).unwrap_err().to_string();
        assert!(
            said.contains(fault) && said.contains("domain.pddl:26:"),
            "{said}"
        );
    }
}

#[test]
fn object_fluents_are_planned_with() {
    let domain = "(:types room ball) (:predicates (door ?a ?b - room) (seen ?r - room))
        (:functions (here) - room (place ?b - ball) - room (carried) - ball)
        (:action go :parameters (?to - room) :precondition (door (here) ?to)
          :effect (and (assign (here) ?to) (seen (here))))
        (:action take :parameters (?b - ball)
          :precondition (and (= (place ?b) (here)) (= (carried) undefined))
          :effect (and (assign (carried) ?b) (assign (place ?b) undefined)))
        (:action put :precondition (not (= (carried) undefined))
          :effect (and (assign (place (carried)) (here)) (assign (carried) undefined)))";
    let with_goal = |goal: &str| {
        let init = "(door a b) (door b a) (= (here) a) (= (place red) b) (= (place blue) b)";
        small(
            domain,
            &format!("(:objects a b - room red blue - ball) (:init {init}) (:goal {goal})"),
        )
    };
    for (goal, cost) in [
        ("(= (place red) a)", Some(4.0)),
        ("(forall (?b - ball) (= a (place ?b)))", Some(8.0)),
        ("(not (= (place red) (place blue)))", Some(2.0)),
        ("(seen (place red))", Some(2.0)),
        ("(and (= (here) a) (= (here) b))", None),
    ] {
        assert_eq!(best(&with_goal(goal)), cost, "{goal}");
    }
}

#[test]
fn an_object_fluent_never_has_two_values() {
    let domain = "(:constants m n) (:functions (f ?x) - object)
        (:action set :parameters (?x ?y) :effect (and (assign (f ?x) m) (assign (f ?y) n)))
        (:action all :effect (forall (?x) (assign (f m) ?x)))";
    let task = small(domain, "(:goal (and))");
    assert!(check(&task, "(set m n) (set n m)").is_ok());
    assert!(check(&task, "(set m m)").is_err() && check(&task, "(all)").is_err());
    let problem = "(define (problem p) (:init (= (f m) m) (= (f m) n)) (:goal (and)))";
    let error = read(&format!("(define (domain d) {domain})"), problem).unwrap_err();
    assert_eq!(error.message(), "`(f m)` has two values");
}
