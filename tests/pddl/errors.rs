//! What is refused, with its cause and its place.

use super::*;

#[test]
fn an_error_gives_the_cause_the_place_and_a_way_out() {
    let cases = [
        (
            "(lit ?to)",
            "(lite ?to)",
            "unknown predicate `lite`",
            "domain.pddl:26:36",
            "did you mean `lit`?",
        ),
        (
            "(lit ?to)",
            "(lit ?too)",
            "unknown variable `?too`",
            "domain.pddl:26:40",
            "did you mean `?to`?",
        ),
        (
            "(lit ?to)",
            "(lit to)",
            "unknown object `to`",
            "domain.pddl:26:40",
            "write `?to`",
        ),
        (
            "(lit ?to)",
            "(lit ?to ?from)",
            "`lit` takes 1 argument",
            "domain.pddl:26:36",
            "given 2",
        ),
        (
            "?key - key",
            "?key - kye",
            "unknown type `kye`",
            "domain.pddl:28:60",
            "did you mean `key`?",
        ),
        (
            "(effort ?to)",
            "(efort ?to)",
            "unknown function `efort`",
            "domain.pddl:29:68",
            "did you mean `effort`?",
        ),
        (
            ":precondition (at ?room)",
            ":preconditions (at ?room)",
            "unknown part",
            "domain.pddl:40:5",
            "`:precondition`",
        ),
        (
            "(and (switch ?room) (at hall))",
            "((switch ?room) (at hall))",
            "a list inside",
            "domain.pddl:33:20",
            "`and`",
        ),
        (
            "(at hall))\n    :effect",
            "(at hall)\n    :effect",
            "unclosed bracket",
            "domain.pddl:33:19",
            "`:effect`",
        ),
        (
            "(increase (total-cost) 1)))",
            "(increase (total-cost) 1))",
            "unclosed bracket",
            "domain.pddl:31:3",
            "`:action`",
        ),
        (
            "(increase (total-cost) 1)))",
            "(increase (total-cost) 1))))",
            "one `)` too many",
            "domain.pddl:36:45",
            "closes",
        ),
        (
            "(:action gather",
            "(:action flip",
            "`flip` is defined twice",
            "domain.pddl:38:12",
            "",
        ),
        (
            "(lit ?other)",
            "(not (lit ?other))",
            "its own negation",
            "domain.pddl:19:13",
            "",
        ),
        (
            "(at ?to) (inc",
            "(lit ?to) (inc",
            "cannot change a derived predicate",
            "domain.pddl:29:36",
            "",
        ),
        (
            "(locked safe)",
            "(locked save)",
            "unknown object `save`",
            "problem.pddl:8:13",
            "did you mean `safe`?",
        ),
        (
            "(locked safe)",
            "(not (locked safe)) (locked safe)",
            "both true and false",
            "problem.pddl:8:10",
            "",
        ),
        (
            "(effort safe) 4",
            "(effort safe) 4,5",
            "no commas",
            "problem.pddl:11:86",
            "`2.5`",
        ),
        (
            "(effort safe) 4",
            "(effort hall) 4",
            "has two values",
            "problem.pddl:11:85",
            "it was 1",
        ),
        (
            "(:goal",
            "(:gaol",
            "unknown section `:gaol`",
            "problem.pddl:12:4",
            "did you mean `:goal`?",
        ),
        (
            "(not (lit safe))",
            "(preference dark (lit safe))",
            "preferences are not",
            "problem.pddl:12:63",
            "",
        ),
    ];
    let wrong: Vec<String> = (cases.iter())
        .map(|(from, to, cause, place, hint)| {
            (
                edited(from, to).unwrap_err().to_string(),
                [cause, place, hint],
            )
        })
        .filter(|(error, parts)| !parts.iter().all(|&part| error.contains(part)))
        .map(|(error, parts)| format!("{parts:?} is not in:\n{error}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(
        read(PROBLEM, DOMAIN)
            .unwrap_err()
            .to_string()
            .contains("the domain file comes first")
    );
    assert!(
        read(DOMAIN, "; nothing")
            .unwrap_err()
            .to_string()
            .contains("problem.pddl is empty")
    );
}

#[test]
fn an_error_has_its_kind() {
    for (from, to, kind) in [
        ("(lit ?to)", "(lit ?to", Kind::Syntax),
        ("(lit ?to)", "(lit ?to))", Kind::Syntax),
        ("(lit ?to)", "lit", Kind::Syntax),
        ("(lit ?to)", "(lite ?to)", Kind::UnknownName),
        ("(lit ?to)", "(lit to)", Kind::UnknownName),
        ("?key - key", "?key - kye", Kind::UnknownName),
        ("(lit ?to)", "(lit ?to ?to)", Kind::Invalid),
        ("(:action gather", "(:process gather", Kind::Unsupported),
        ("(total-cost) 2)", "(total-cost) 2e12)", Kind::Limit),
    ] {
        assert_eq!(edited(from, to).unwrap_err().kind(), kind, "{to}");
    }
}

#[test]
fn a_comma_is_blamed_where_it_stands() {
    for (from, to) in [
        ("(:objects study ", "(:objects study, "),
        ("(:objects study ", "(:objects study,"),
        ("(locked safe)", "(locked safe),"),
        ("?key - key", "?key , - key"),
    ] {
        let error = edited(from, to).unwrap_err();
        let text = if error.file() == Some("domain.pddl") {
            DOMAIN
        } else {
            PROBLEM
        };
        let comma = text.find(from).unwrap() + to.find(',').unwrap();
        assert_eq!(error.span().unwrap().bytes, comma..comma + 1, "{error}");
    }
}

#[test]
fn what_is_beyond_us_is_refused_by_name_at_its_line() {
    for (from, to, name) in [
        ("(:action gather", "(:process gather", "processes"),
        ("(:action gather", "(:event gather", "events"),
        (":precondition (at ?room)", ":observe (at ?room)", "sensing"),
        (
            "(held ?item) (not",
            "(oneof (held ?item)) (not",
            "uncertain",
        ),
        (
            "(held ?item) (not",
            "(probabilistic 0.5 (held ?item)) (not",
            "uncertain",
        ),
        ("(locked safe)", "(unknown (locked safe))", "uncertain"),
        (
            "minimize (total-cost)",
            "minimize (is-violated dark)",
            "preferences",
        ),
        (
            "(:goal",
            "(:constraints (always (at hall))) (:goal",
            "constraints",
        ),
    ] {
        let error = edited(from, to).unwrap_err();
        assert_eq!(error.kind(), Kind::Unsupported, "{error}");
        assert!(
            error.message().contains(name) && error.span().is_some(),
            "{error}"
        );
    }
}
