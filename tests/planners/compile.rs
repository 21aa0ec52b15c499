//! `pacplan compile`.

use super::*;

#[test]
fn a_compiled_task_is_written_and_its_plan_is_mapped_back() {
    let scratch = ring();
    let compile = "compile domain-costs.pddl problem-costs.pddl";
    assert!(
        scratch
            .ok(&format!("{compile} --out plain"))
            .contains("not grounded")
    );
    assert!(!scratch.read("plain/domain.pddl").contains("total-cost"));

    scratch.ok(&format!("{compile} --optimal --out exact"));
    assert!(
        scratch
            .read("exact/domain.pddl")
            .contains("(:requirements :strips)")
    );
    scratch.ok("solve exact/domain.pddl exact/problem.pddl --optimal --plan-file theirs");
    let plan = scratch.ok(&format!(
        "{compile} --planner pyperplan --optimal --map-back theirs"
    ));
    assert!(
        plan.starts_with("(move c0_0 ") && plan.ends_with("; cost = 7\n"),
        "{plan}"
    );

    scratch.write("none", "");
    scratch.fails(&format!("{compile} --map-back none"), 1, &["not valid"]);
    scratch.fails(&format!("{compile} --out ."), 2, &["left as it is"]);
    scratch.fails(
        "compile exact/domain.pddl exact/problem.pddl --out exact",
        2,
        &["is an input"],
    );
    scratch.fails(
        &format!("{compile} --out x --supports costs"),
        2,
        &["action-costs"],
    );
}

#[test]
fn a_task_that_is_too_large_to_compile_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    let objects: String = (0..60).map(|number| format!("o{number} ")).collect();
    let domain = "(define (domain d) (:predicates (p ?a ?b ?c))
        (:action a :parameters (?a ?b ?c) :precondition (not (p ?a ?b ?c)) :effect (p ?a ?b ?c)))";
    let problem = format!("(define (problem p) (:objects {objects}) (:goal (p o1 o2 o3)))");
    scratch.write("d", domain).write("p", problem);
    scratch.fails(
        "compile d p --out x",
        2,
        &["negative conditions", "more than 200000 actions"],
    );
    scratch.ok("compile d p --out x --supports negative-conditions");
}
