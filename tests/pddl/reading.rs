//! PDDL as people write it is read, with a warning where it may not say what was meant.

use super::*;

#[test]
fn spelling_and_spacing_change_nothing() {
    let spellings: [fn(&str) -> String; 12] = [
        str::to_string,
        str::to_uppercase,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}; Zoë's café\n;\n{text};"),
        |text| text.replace(' ', "\u{a0}"),
        |text| {
            text.replace(") (", ")(")
                .replace(":parameters (", ":parameters(")
                .replace(" ?", "?")
        },
        |text| text.replace('(', "( ").replace(')', " )"),
        |text| text.replace(" - ", " -"),
        |text| text.replace(" - ", " – "),
        |text| text.replace('(', "(; a (comment\n"),
        |text| text.replacen("cellar", "CAFÉ", 1).replace("cellar", "café"),
    ];
    for (number, spell) in spellings.iter().enumerate() {
        let task = read(&spell(DOMAIN), &spell(PROBLEM)).unwrap();
        assert_eq!(
            (best(&task), check(&task, &spell(PLAN))),
            (Some(20.0), Ok(Cost(20.0))),
            "spelling {number}"
        );
        assert_eq!(task.warnings(), [], "spelling {number}");
    }
}

#[test]
fn harmless_liberties_are_accepted() {
    for (from, to) in [
        ("(:requirements :adl :derived-predicates :action-costs)", ""),
        (
            "(:requirements :adl :derived-predicates :action-costs)",
            "(:requirements :strips :made-up)",
        ),
        (
            "(:constants hall - room)",
            "(:constants hall - room) (:constants) (:types) (:functions)",
        ),
        ("(:objects study", "(:objects hall study study"),
        (
            "(locked safe)",
            "(locked safe) (locked safe) (not (locked hall)) (and (locked safe))",
        ),
        (
            ":precondition (at ?room)",
            ":precondition (and (and) () (and (and (at ?room))))",
        ),
        ("(= (total-cost) 0)", ""),
        (
            "(total-cost) - number (effort ?room - room) - number",
            "(effort ?room - room)",
        ),
        ("    (lit ?room - room)\n", ""),
        (
            "(increase (total-cost) 2)",
            "(increase (total-cost) (+ 0.5 0.5)) (increase total-cost 1.0)",
        ),
        ("(define (domain", "(in-package \"PDDL\") (define (domain"),
    ] {
        assert_eq!(best(&edited(from, to).unwrap()), Some(20.0), "{to}");
    }
}

#[test]
fn likely_slips_get_a_located_warning() {
    let moved = read(
        &DOMAIN.replace("(:constants hall - room)", ""),
        &PROBLEM.replace("(:objects", "(:objects hall"),
    )
    .unwrap();
    assert_eq!(best(&moved), Some(20.0));
    let no_metric = edited("(:metric minimize (total-cost))", "").unwrap();
    assert_eq!(best(&no_metric), Some(10.0));
    for (task, words) in [
        (
            moved,
            "the domain uses `hall`, which only the problem declares\n --> domain.pddl:20:18",
        ),
        (
            edited("(locked safe)", "(locked safe) (= (fuel-used) 0)").unwrap(),
            "no function `fuel-used`\n --> problem.pddl:8:23",
        ),
        (no_metric, "every step costs 1\n --> problem.pddl:1:18"),
        (
            edited("(:domain vault)", "(:domain bank)").unwrap(),
            "another domain than `vault`\n --> problem.pddl:2:12",
        ),
        (
            edited("(lies gold safe)", "(lies safe gold)").unwrap(),
            "`safe` is not of type `item`\n --> problem.pddl:9:24",
        ),
    ] {
        assert!(
            matches!(task.warnings(), [only] if only.to_string().contains(words)),
            "{:?}",
            task.warnings()
        );
    }
}

#[test]
fn one_file_may_hold_the_domain_and_the_problem() {
    for both in [format!("{DOMAIN}{PROBLEM}"), format!("{PROBLEM}{DOMAIN}")] {
        assert_eq!(best(&read(&both, &both).unwrap()), Some(20.0));
    }
    let twice = read(DOMAIN, &PROBLEM.repeat(2)).unwrap_err();
    assert_eq!(twice.message(), "a second problem in one file");
}
