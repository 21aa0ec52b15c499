//! Grounding takes no more work or stack than its result needs.

use super::*;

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
        std::assert_matches!(outcome, Outcome::Solved { .. });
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

/// Each move asks whether any food is left. Expanding that for each would take the square of the cells.
#[test]
fn a_condition_with_no_free_variable_is_grounded_once() {
    let work = |cells: usize| {
        let domain = "(define (domain line) (:predicates (at ?c) (next ?a ?b) (food ?c))
            (:action move :parameters (?a ?b)
              :precondition (and (at ?a) (next ?a ?b) (exists (?c) (food ?c)))
              :effect (and (not (at ?a)) (at ?b) (not (food ?b)))))";
        let names = names(cells);
        let link = |pair: &[String]| format!("(next {}) (food {})", pair.join(" "), pair[1]);
        let links: String = names.windows(2).map(link).collect();
        let problem = format!(
            "(define (problem p) (:objects {}) (:init (at o0) {links}) (:goal (at o1)))",
            names.join(" ")
        );
        let statistics = solve(&job([domain.into(), problem]).task, &Options::default()).statistics;
        assert_eq!(statistics.operators, cells - 1);
        assert_eq!(statistics.axioms, cells - 1);
        statistics.work
    };
    assert!(work(2000) < 40 * work(100));
}
