//! What `solve` and `validate` print, write and exit with.

use super::*;

fn vault() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("d.pddl", DOMAIN).write("p.pddl", PROBLEM);
    scratch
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
