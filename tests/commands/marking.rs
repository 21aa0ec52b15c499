//! `check-domain` as an instructor uses it.

use std::collections::HashMap;

use pacplan::experiment::{Grade, Reference};
use pacplan::game::{Rules, World};

use crate::common::Scratch;
use crate::mutation::tree::Tree;
use crate::mutation::{self, MODELS, course_model, data, with_domain};

/// Each wrong submission, its result, and the words of its real reason.
#[rustfmt::skip]
const SUBMISSIONS: [(&str, &str, &str); 8] = [
    ("bracket", "unreadable", "unclosed bracket"),
    ("capsule-stays", "failed", "it costs 5 and not 1 to step where he has eaten a capsule"),
    ("food-stays", "failed", "yours does not: (not (food c2-1)) is false"),
    ("in-two-places", "failed", "in two places at once"),
    ("through-ghosts", "failed", "yours lets Pac-Man step onto a ghost with no capsule"),
    ("timer-off-by-one", "failed", "does not let Pac-Man step onto a ghost, 3 moves after a capsule"),
    ("wrong-cost", "failed", "it costs 1 and not 5 to step onto a capsule"),
    ("wrong-type", "failed", "`?t` is of type `count`, where `timer` takes `cell`"),
];

/// The path of a test file, quoted for a command.
fn file(path: &str) -> String {
    shlex::try_quote(data(path).to_str().unwrap())
        .unwrap()
        .into()
}

fn small_world() -> String {
    format!(
        "--maze {} --rules {}",
        file("small.lay"),
        file("rules.toml")
    )
}

fn rows(scratch: &Scratch) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(scratch.path("marks.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Writes the reference's domain with one edit.
fn edited(scratch: &Scratch, name: &str, right: &str, wrong: &str) {
    let text = std::fs::read_to_string(data("reference/domain.pddl")).unwrap();
    assert!(text.contains(right), "{right}");
    scratch.write(name, text.replace(right, wrong));
}

#[test]
fn each_wrong_submission_fails_for_its_real_reason() {
    let scratch = Scratch::new();
    let files = SUBMISSIONS.map(|(name, ..)| file(&format!("submissions/{name}.pddl")));
    let command = format!(
        "check-domain --reference {0} {1} {0} missing.pddl {2} --csv marks.csv --feedback pages",
        file("reference"),
        files.join(" "),
        small_world()
    );
    scratch.fails(&command, 1, &["7 failed, 1 passed, 2 unreadable"]);
    let rows = rows(&scratch);
    for (row, (name, result, reason)) in rows.iter().zip(SUBMISSIONS) {
        assert_eq!(row["result"], result, "{name}");
        assert!(row["detail"].contains(reason), "{row:?}");
        assert_eq!(row["through-wall"], "0");
        assert!(scratch.read(&format!("pages/{name}.txt")).contains(reason));
    }
    assert_eq!(rows[SUBMISSIONS.len()]["result"], "passed");
    let page = scratch.read("pages/through-ghosts.txt");
    assert!(
        page.contains("%PG.%   %>P.%\n  %%%%%   %%%%%\n  walk: right\n"),
        "{page}"
    );
}

#[test]
fn a_long_timer_is_compared_to_its_last_tick() {
    let submission = file("submissions/timer-off-by-one.pddl");
    for rules in ["paper", "berkeley"] {
        let ticks = Rules::open(rules).unwrap().fright_ticks;
        let reference = file("reference");
        let command = format!("check-domain --reference {reference} {submission} --rules {rules}");
        let reason = format!("{ticks} moves after a capsule");
        Scratch::new().fails(&command, 1, &[&reason, " times ("]);
    }
}

#[test]
fn rewritings_that_keep_behaviour_pass() {
    for model in MODELS {
        let folder = std::fs::read_dir(data("rewritings").join(model)).unwrap();
        let files = folder.map(|entry| file(entry.unwrap().path().to_str().unwrap()));
        let files: Vec<String> = files.collect();
        let reference = file(&format!("course/{model}"));
        let command = format!("check-domain --reference {reference} {}", files.join(" "));
        for world in [small_world(), "--rules berkeley --samples 0".into()] {
            let report = Scratch::new().ok(&format!("{command} {world}"));
            assert_eq!(report.matches(": passed").count(), files.len());
        }
    }
}

#[test]
fn names_and_order_play_no_part() {
    let mut rules = World::paper().rules().clone();
    rules.fright_ticks = 4;
    let world = World::paper().with_rules(rules).unwrap();
    for name in MODELS {
        let model = course_model(name);
        let renamed = model.texts()[0].replace("(:action ", "(:action my-");
        let rewritten = Tree::parse(&renamed.replace("?from", "?a")).reordered();
        let reference = Reference::new(&model, &world, 5, 1).unwrap();
        let verdict = reference.check(&with_domain(&model, &rewritten));
        assert_eq!(verdict.grade(), Grade::Passed, "{verdict:?}");
    }
}

/// A part of the mutation test. The bench topic `marking` runs it whole.
#[test]
fn the_marks_of_mutants_agree_with_brute_force() {
    for model in MODELS {
        let tally = mutation::run(model, 2, 11, 4);
        assert!(tally.caught > 5, "{tally:?}");
        assert!(tally.missed.is_empty(), "{tally:?}");
        assert!(tally.wrongly_failed.is_empty(), "{tally:?}");
    }
}

#[test]
fn with_no_reference_the_cheapest_plan_need_not_be_the_shortest() {
    let command = format!(
        "check-domain {} {}",
        file("dear-while-powered"),
        small_world()
    );
    let report = Scratch::new().ok(&command);
    assert!(report.contains("not checked: what ghosts, capsules and timers do"));
}

#[test]
fn with_no_reference_a_pass_needs_evidence() {
    let scratch = Scratch::new();
    let template = format!("--template {} {}", file("reference"), small_world());
    let no_ghost = "(at ?from) (not (exists (?g - cell) (ghost ?g)))";
    edited(
        &scratch,
        "timid.pddl",
        "(and (at ?from)",
        &format!("(and {no_ghost}"),
    );
    let command = format!("check-domain timid.pddl {template}");
    scratch.fails(&command, 1, &["no plan on any board with a ghost"]);

    let command = format!(
        "check-domain {} {} --work-limit 1",
        file("reference"),
        small_world()
    );
    scratch.fails(&command, 3, &["undecided", "work limit"]);

    let two_places = file("submissions/in-two-places.pddl");
    scratch.fails(
        &format!("check-domain {two_places} {template} --csv marks.csv"),
        1,
        &[],
    );
    let row = &rows(&scratch)[0];
    assert!(
        row["two-places"] != "0" && row["through-wall"] == "0",
        "{row:?}"
    );
}

#[test]
fn a_model_whose_states_never_end_is_undecided_and_stops_nobody() {
    let scratch = Scratch::new();
    let fidget = "(:functions (total-cost) (fidgets) - number)
        (:action begin :parameters () :precondition (and) :effect (assign (fidgets) 0))
        (:action fidget :parameters () :precondition (>= (fidgets) 0) :effect (increase (fidgets) 1))";
    edited(
        &scratch,
        "alice/hw.pddl",
        "(:functions (total-cost) - number)",
        fidget,
    );
    edited(&scratch, "bob/hw.pddl", "(:action move", "(:action go");
    let command = format!(
        "check-domain --reference {} alice/hw.pddl bob/hw.pddl {} --samples 0 --feedback pages",
        file("reference"),
        small_world()
    );
    scratch.fails(
        &command,
        3,
        &["alice/hw.pddl: undecided", "bob/hw.pddl: passed"],
    );
    assert!(scratch.read("pages/alice.txt").contains("\nundecided: "));
}

#[test]
fn a_faulty_reference_and_a_file_with_no_template_are_refused() {
    let scratch = Scratch::new();
    scratch.ok("new-domain answer --from tiles");
    let domain = scratch.read("answer/domain.pddl");
    scratch.write("answer/domain.pddl", domain.replace("(not (at ?from))", ""));
    scratch.fails("check-domain --reference answer tiles", 2, &["two places"]);
    scratch.fails("check-domain answer/domain.pddl", 2, &["template"]);
}
