//! `pacplan check`, and what `solve` says of a task with no plan.

use std::process::Command;

use crate::common::{Run, Scratch};
use crate::mutation::data;
use crate::val;

const DOMAIN: &str = "(define (domain walk)
(:requirements :strips :typing :negative-preconditions :action-costs)
(:types cell thing)
(:constants home - cell)
(:predicates (at ?c - cell) (adj ?a ?b - cell) (food ?c - cell))
(:functions (total-cost) - number)
(:action move :parameters (?a ?b - cell)
  :precondition (and (at ?a) (adj ?a ?b))
  :effect (and (not (at ?a)) (at ?b) (not (food ?b)) (increase (total-cost) 1))))
";
const PROBLEM: &str = "(define (problem one) (:domain walk)
(:objects far - cell)
(:init (at home) (adj home far) (food far) (= (total-cost) 0))
(:goal (not (food far)))
(:metric minimize (total-cost)))
";

/// A text to replace, its replacement, a part of what is said of that, and the line.
type Slip = (&'static str, &'static str, &'static str, u64);

#[rustfmt::skip]
const SLIPS: [Slip; 12] = [
    ("(food ?c - cell)", "(food ?c - thing)", "`?b` is of type `cell`, where `food` takes `thing`", 9),
    ("(food ?c - cell)", "(food ?c - cell) (spare)", "`spare` is never read", 5),
    ("(adj home far)", "", "`adj` is never true", 5),
    ("(adj ?a ?b))", "(adj ?a ?b) (not (at ?a)))", "`move` can never apply", 8),
    ("(adj ?a ?b))", "(adj ?a ?b) (adj ?b ?a))", "`move` can never apply", 8),
    ("(?a ?b - cell)\n", "(?a ?b - cell ?t - thing)\n", "`move` can never apply", 7),
    ("(?a ?b - cell)\n", "(?a ?b\n?c - cell)\n", "does not use its parameter `?c`", 8),
    ("(not (at ?a)) ", "", "adds a new `at` and keeps the old one", 9),
    (" :typing", "", "needs `:typing`", 3),
    (" :negative-preconditions", "", "needs `:negative-preconditions`", 4),
    ("(not (food ?b))", "(when (food ?b) (not (food ?b)))", "needs `:conditional-effects`", 9),
    ("(adj ?a ?b))", "(adj ?a ?b) (not (= ?a ?b)))", "needs `:equality`", 8),
];

/// What we read, and one of the two others does not. The words name it where they can.
#[rustfmt::skip]
const UNPORTABLE: [Slip; 22] = [
    (":strips", ":strip", "unknown requirement", 2),
    (":strips", ":fluents", "Fast Downward does not read this requirement", 2),
    ("(:types cell thing)", "(:types cell) (:types thing)", "Fast Downward does not read a section", 3),
    ("(:types cell thing)", "(:types cell number)", "neither", 3),
    ("(?a ?b - cell)\n", "(?a ?b -cell)\n", "Fast Downward does not read a type that touches", 7),
    ("(?a ?b - cell)\n", "(?a ?b - (either cell))\n", "Fast Downward does not read `either`", 7),
    ("(?a ?b - cell)\n", "(?a ?b)\n", "`?a` is of type `object`", 8),
    ("(:functions (total-cost) - number)", "", "VAL does not read a `total-cost`", 9),
    ("(:action", "(:action rest :parameters () :effect (at home)) (:action", "VAL does not read an action with no `:precondition`", 7),
    ("(:action", "(:action rest :parameters () :precondition (and) :effect ()) (:action", "VAL does not read `()`", 7),
    ("(:action", "(:action rest :parameters () :effect (at home) :precondition (at home)) (:action", "neither", 7),
    ("1))))", "1))) (:constants spare - cell))", "neither", 9),
    ("cost) 1)", "cost) 1.5)", "Fast Downward does not read such a cost", 9),
    ("(increase (total-cost)", "(increase total-cost", "Fast Downward does not read a function", 9),
    ("(increase (total-cost) 1)", "(when (food ?b) (increase (total-cost) 1))", "Fast Downward does not read a cost under", 9),
    ("(:domain walk)", "", "neither", 1),
    ("far - cell", "far home - cell", "Fast Downward does not read an object", 2),
    ("far - cell", "far 2nd - cell", "VAL does not read such a name", 2),
    ("far - cell", "far caf\u{e9} - cell", "Fast Downward does not read a name with an accent", 2),
    ("(food far) (=", "(and (food far)) (=", "neither", 3),
    ("(:goal (not (food far)))", "(:goal (not (food far)) (at far))", "neither", 4),
    ("(define (domain", "\u{feff}(define (domain", "Fast Downward does not read a file that starts", 1),
];

fn with_edit(right: &str, wrong: &str) -> Scratch {
    let both = format!("{DOMAIN}\0{PROBLEM}");
    assert!(both.contains(right), "{right}");
    let edited = both.replacen(right, wrong, 1);
    let (domain, problem) = edited.split_once('\0').unwrap();
    let scratch = Scratch::new();
    scratch.write("d.pddl", domain).write("p.pddl", problem);
    scratch
}

#[test]
fn a_sound_task_has_nothing_said_of_it() {
    let scratch = with_edit("", "");
    for command in ["check d.pddl", "check d.pddl p.pddl"] {
        assert_eq!(scratch.ok(command), "errors: 0, warnings: 0\n");
    }
}

#[test]
fn our_own_files_have_nothing_said_of_them() {
    let scratch = Scratch::new();
    // No corridor has a pill inside it, so no goal asks for one to be swept.
    scratch.write("tiny.lay", "%%%%%%%\n%. P .%\n%%%.%%%\n%%%%%%%\n");
    scratch.ok("export --maze tiny.lay --domain corridors --out corridors");
    scratch.ok("export --maze tiny.lay --domain power --out power");
    scratch.ok("compile power/domain.pddl power/problem.pddl --out strips");
    for folder in ["corridors", "strips"] {
        let said = scratch.ok(&format!("check {folder}/domain.pddl {folder}/problem.pddl"));
        assert_eq!(said, "errors: 0, warnings: 0\n");
    }
}

#[test]
fn each_slip_is_found_at_its_line() {
    for (right, wrong, words, line) in SLIPS.into_iter().chain(UNPORTABLE) {
        let run = with_edit(right, wrong).run("check d.pddl p.pddl --json");
        let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let lists = ["errors", "warnings"].map(|key| report[key].as_array().expect(&run.stdout));
        let is_it = |found: &serde_json::Value| {
            found["message"].as_str().unwrap().contains(words) && found["line"] == line
        };
        assert!(
            lists.into_iter().flatten().any(is_it),
            "{words}: {report:#}"
        );
        assert_eq!(run.code, i32::from(!lists[0].is_empty()));
    }
}

#[test]
fn solve_shows_the_same_warnings() {
    for (right, wrong, words, _) in SLIPS {
        let said = with_edit(right, wrong).run("solve d.pddl p.pddl").stderr;
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn fast_downward_and_val_refuse_what_they_are_said_to() {
    let translator = val::package("up_fast_downward").join("downward/builds/release/bin");
    let readers = |scratch: &Scratch| {
        scratch.write("plan", "(move home far)");
        let files = ["d.pddl", "p.pddl"];
        let mut translate = val::python();
        translate
            .args(["-m", "fast_downward.translate"])
            .args(files);
        translate.env("PYTHONPATH", &translator);
        let mut validate = Command::new(&*val::PROGRAM);
        validate.args(files).arg("plan");
        let [translated, validated] =
            [translate, validate].map(|mut command| Run::of(command.current_dir(scratch.path(""))));
        (
            translated.code == 0,
            validated.stdout.contains("Plan valid"),
        )
    };
    assert_eq!(readers(&with_edit("", "")), (true, true));
    for (right, wrong, words, _) in UNPORTABLE {
        let (fast_downward, val) = readers(&with_edit(right, wrong));
        let is_as_said = match words.split(' ').next() {
            Some("Fast") => !fast_downward,
            Some("VAL") => !val,
            Some("neither") => !fast_downward && !val,
            _ => !fast_downward || !val,
        };
        assert!(is_as_said, "{wrong}: {fast_downward}, {val}");
    }
}

const CHARM: &str = "(define (domain charm) (:requirements :adl)
(:predicates (at ?c) (link ?a ?b) (food ?c) (ghost ?c) (capsule ?c) (brave))
(:action step :parameters (?a ?b)
  :precondition (and (at ?a) (link ?a ?b)
                     (imply (ghost ?b) (brave)))
  :effect (and (not (at ?a)) (at ?b) (not (food ?b)) (when (ghost ?b) (not (brave)))))
(:action swallow :parameters (?c)
  :precondition (and (at ?c) (capsule ?c))
  :effect (and (not (capsule ?c)) (brave))))";

/// A corridor from `a` to `f`, with Pac-Man at `a`.
fn corridor(init: &str, goal: &str) -> Scratch {
    let link = |pair: &[&str]| format!("(link {0} {1}) (link {1} {0})", pair[0], pair[1]);
    let links: String = ["a", "b", "c", "d", "e", "f"]
        .windows(2)
        .map(link)
        .collect();
    let problem = format!(
        "(define (problem p) (:domain charm) (:objects a b c d e f island)
         (:init (at a) {links} {init})
         (:goal {goal}))"
    );
    let scratch = Scratch::new();
    scratch.write("d.pddl", CHARM).write("p.pddl", problem);
    scratch
}

#[test]
fn a_goal_out_of_reach_is_traced_to_its_cause() {
    let eaten = "(forall (?c) (not (food ?c)))";
    let cases: [(&str, &[&str]); 3] = [
        (
            "(food b) (food f) (ghost c)",
            &[
                "the goal (not (food f)) can never hold",
                "the way to (at e) leads through (at c)",
                "(at c) would come from `step`, which needs (brave) (d.pddl:5)",
                "(brave) would come from `swallow`, which needs (capsule ?c) (d.pddl:8)",
                "p.pddl:3:",
            ],
        ),
        (
            "(food f) (ghost c) (capsule e)",
            &["needs (brave)", "a circle"],
        ),
        ("(food island)", &["needs (link ?a island) (d.pddl:4)"]),
    ];
    for (init, words) in cases {
        for command in ["check d.pddl p.pddl", "solve d.pddl p.pddl"] {
            corridor(init, eaten).fails(command, 1, words);
        }
    }
}

#[test]
fn the_chain_takes_the_case_that_leads_to_the_cause() {
    let scratch = Scratch::new();
    scratch.write("barred.lay", "%%%%%\n%PG.%\n%%%%%\n");
    let export = scratch
        .command("export --maze barred.lay --out . --domain")
        .arg(data("reference"))
        .output();
    assert!(export.unwrap().status.success());
    let words = [
        "needs (not (timer n0))",
        "`eat-capsule`, which needs (capsule ?to)",
    ];
    scratch.fails("solve domain.pddl problem.pddl", 1, &words);
}

#[test]
fn a_problem_in_the_domains_file_is_checked_too() {
    let scratch = Scratch::new();
    scratch.write(
        "both.pddl",
        DOMAIN.to_string() + &PROBLEM.replace("(adj home far)", ""),
    );
    scratch.fails("check both.pddl", 1, &["can never hold", "in one file"]);
}

/// Each of these has a plan that only its numbers or its times allow.
#[test]
fn numbers_and_time_put_no_goal_out_of_reach() {
    let cases = [
        ("(:action wait :effect (and (not (on)) (decrease (n) 1) (when (> (n) 1) (on))))", "", "(not (on))"),
        ("(:derived (high) (> (n) 1)) (:action wait :effect (decrease (n) 1))
          (:action end :precondition (not (high)) :effect (done))", "", "(done)"),
        ("(:action end :precondition (not (on)) :effect (done))", "(at 1 (not (on))) (at 2 (on))", "(done)"),
        ("(:durative-action blink :duration (= ?duration 1) :effect (and (at start (not (on))) (at end (on))))
          (:action end :precondition (not (on)) :effect (done))", "", "(done)"),
    ];
    for (actions, init, goal) in cases {
        let scratch = Scratch::new();
        let task = format!(
            "(define (domain d) (:predicates (on) (done)) (:functions (n)) {actions})
             (define (problem p) (:domain d) (:init (on) (= (n) 3) {init}) (:goal {goal}))"
        );
        scratch.write("task.pddl", task).ok("check task.pddl");
    }
}

#[test]
fn goals_that_cannot_hold_together_are_named() {
    let init = "(capsule a) (food b) (food c) (ghost d) (food f)";
    let scratch = corridor(init, "(and (forall (?c) (not (food ?c))) (at a))");
    scratch.ok("check d.pddl p.pddl");
    let words = "these 2 goals cannot hold together, though any fewer can
  (not (food f)) (p.pddl:3)
  (at a) (p.pddl:3)";
    scratch.fails("solve d.pddl p.pddl", 1, &[words]);
    scratch.fails("solve d.pddl p.pddl --json", 1, &["\"explanation\": {"]);

    let scratch = corridor(
        "(capsule a) (ghost b) (ghost d)",
        "(and (at f) (not (capsule a)))",
    );
    scratch.fails(
        "solve d.pddl p.pddl",
        1,
        &["no sequence of actions makes the goal (at f) hold"],
    );
}
