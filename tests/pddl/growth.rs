//! Large and deep input. A reader or a validator that is quadratic takes minutes on these.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use pacplan::pddl::{Cutoff, validate_within};

use super::*;

const MANY: usize = 20_000;

fn many(text: impl Fn(usize) -> String) -> String {
    (0..MANY).map(|number| text(number) + " ").collect()
}

/// Half of the 1 MB that Windows gives, since these tests are optimised and users' builds may not be.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[test]
fn the_deepest_nesting_fits_a_small_stack_and_deeper_is_refused() {
    let nest = |opening: &str, count: usize, core: &str| {
        let closing = ")".repeat(opening.matches('(').count() - opening.matches(')').count());
        format!("{}{core}{}", opening.repeat(count), closing.repeat(count))
    };
    let domain = |condition: &str, effect: &str| {
        format!(
            "(:constants o) (:predicates (p) (q) (r ?x)) (:action a :precondition {condition} :effect {effect}) (:action b :effect (q))"
        )
    };
    for opening in [
        "(and (q) (or (p) ",
        "(not (not ",
        "(forall (?x) (exists (?y) ",
        "(imply (q) (and (q) ",
    ] {
        let sections = domain(
            &nest(opening, 498, "(q)"),
            &nest("(when (q) (forall (?x) ", 498, "(p)"),
        );
        let task = on_small_stack(|| {
            let task = small(
                &sections,
                &format!("(:goal (and (p) {}))", nest(opening, 498, "(q)")),
            );
            assert!(check(&task, "(a)").is_err() && !task.features().is_empty());
            assert_eq!(check(&task.clone(), "(b) (a)"), Ok(Cost(2.0)));
            assert!(check(&task, "0: (b) 1: (a) 1: (a)").is_ok() || opening.contains("(p)"));
            drop(small(&sections, "(:goal (p))"));
            task
        });
        assert_eq!(best(&task), Some(2.0), "{opening}");
    }
    on_small_stack(|| {
        let sum = nest("(+ 1 ", 990, "(x)");
        let body = nest("(and (q) (or (d) ", 490, "(q)");
        let task = small(
            &format!(
                "(:predicates (q)) (:functions (x)) (:derived (d) {body}) (:action a :effect (and (q) (assign (x) {sum})))"
            ),
            &format!("(:init (= (x) 0)) (:goal (and (d) (= {sum} 1980)))"),
        );
        assert_eq!(check(&task.clone(), "(a)"), Ok(Cost(1.0)));
        assert!(check(&task, "(a) (a)").is_err());
    });
    let error = read(&nest("(", 1001, ""), "").unwrap_err().to_string();
    assert!(error.contains("over the limit of 1000 deep"), "{error}");
    let variables: String = (0..1001).map(|number| format!("?v{number} ")).collect();
    let error = edited("(?key - key)", &format!("({variables})"))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("over the limit of 1000 variables"),
        "{error}"
    );
}

#[test]
fn a_long_derivation_is_not_made_again_at_each_step() {
    let task = small(
        "(:predicates (at ?x) (next ?x ?y))
         (:derived (reach ?x) (or (at ?x) (exists (?y) (and (next ?y ?x) (reach ?y)))))
         (:derived (past ?x) (and (not (reach ?x)) (forall (?y) (imply (next ?y ?x) (past ?y)))))
         (:action go :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y) (reach ?y))
           :effect (and (at ?y) (not (at ?x))))",
        &format!(
            "(:objects {} o{MANY}) (:init (at o0) {}) (:goal (past o{}))",
            many(|n| format!("o{n}")),
            many(|n| format!("(next o{n} o{})", n + 1)),
            MANY - 1
        ),
    );
    let plan = many(|n| format!("(go o{n} o{})", n + 1));
    assert_eq!(check(&task, &plan), Ok(Cost(MANY as f64)));
}

#[test]
fn many_objects_goals_and_steps() {
    let task = small(
        "(:predicates (done ?x ?y))
         (:action do :parameters (?x) :precondition (not (exists (?y) (done ?x ?y))) :effect (done ?x ?x))",
        &format!(
            "(:objects {}) (:goal (and (forall (?x) (exists (?y) (done ?y ?x))) {}))",
            many(|n| format!("o{n}")),
            many(|n| format!("(done o{n} o{n})"))
        ),
    );
    for label in ["", "0:"] {
        assert_eq!(
            check(&task, &many(|n| format!("{label} (do o{n})\n"))),
            Ok(Cost(MANY as f64))
        );
    }
}

#[test]
fn wide_actions_and_long_chains_of_layers() {
    let task = small(
        &format!(
            "(:predicates (d{MANY}) {}) {} (:action a :precondition (and {}) :effect (and (d{MANY}) {}))",
            many(|n| format!("(p{n})")),
            many(|n| format!("(:derived (d{n}) (not (d{})))", n + 1)),
            many(|n| format!("(not (p{n}))")),
            many(|n| format!("(when (not (p{n})) (p{n}))"))
        ),
        "(:goal (and (p7) (d0)))",
    );
    assert_eq!(check(&task, "(a)"), Ok(Cost(1.0)));
}

#[test]
fn effects_that_would_copy_a_condition_without_end_are_refused() {
    let domain = format!(
        "(define (domain d) (:predicates (p)) (:action a :effect (when (and {}) (and {}))))",
        many(|_| "(p)".into()),
        many(|_| "(when (p) (p))".into())
    );
    assert_eq!(read(&domain, "").unwrap_err().kind(), Kind::Limit);
}

#[test]
fn validation_ends_at_a_deadline_or_a_stop() {
    let task = small(
        "(:functions (f ?x))",
        &format!(
            "(:objects {}) (:goal (exists (?x ?y ?z) (> (f ?x) (+ (f ?y) (f ?z)))))",
            many(|n| format!("o{n}"))
        ),
    );
    let late = Cutoff {
        deadline: Some(Instant::now()),
        stop: None,
    };
    let stopped = Cutoff {
        deadline: None,
        stop: Some(Arc::new(AtomicBool::new(true))),
    };
    for cutoff in [late, stopped] {
        assert_eq!(validate_within(&task, &Plan::default(), &cutoff), None);
    }
    let empty = small("", "(:goal (and))");
    let verdict = validate_within(&empty, &Plan::default(), &Cutoff::default());
    assert_eq!(verdict, Some(Ok(Cost(0.0))));
}
