//! `check-domain` against planted bugs.

use crate::common::Scratch;

/// The kind of bug, the encoding to copy, and the edit that plants it.
const BUGS: [(&str, &str, &str, &str, &str); 6] = [
    (
        "through-wall",
        "coordinates",
        "domain.pddl",
        "(not (wall ?to ?y)) (not (wall-east ?x ?y))",
        "",
    ),
    (
        "pill-not-reached",
        "tiles",
        "domain.pddl",
        "(visited ?to)",
        "(forall (?t - tile) (when (adjacent ?to ?t) (visited ?t)))",
    ),
    (
        "pill-not-reached",
        "tiles",
        "problem.pddl.jinja",
        "in pills",
        "in pills if not pill.power_pill",
    ),
    (
        "unsolvable",
        "tiles",
        "problem.pddl.jinja",
        "in edges",
        "in edges if edge.direction != 'up'",
    ),
    (
        "not-shortest",
        "tiles",
        "problem.pddl.jinja",
        "in edges",
        "in edges if not edge.tunnel",
    ),
    (
        "bad-problem",
        "tiles",
        "problem.pddl.jinja",
        "(at {{ pacman }})",
        "",
    ),
];

#[test]
fn each_planted_bug_is_caught_drawn_small_and_marked() {
    let scratch = Scratch::new();
    for (index, (_, from, file, right, wrong)) in BUGS.iter().enumerate() {
        scratch.ok(&format!("new-domain ={index} --from {from}"));
        let (path, text) = (
            format!("={index}/{file}"),
            scratch.read(&format!("={index}/{file}")),
        );
        assert!(text.contains(right));
        scratch.write(&path, text.replace(right, wrong));
    }
    scratch.ok("new-domain sound");
    scratch.write("empty/notes.txt", "");
    let run = scratch.run("check-domain =0 =1 =2 =3 =4 =5 sound empty --samples 8 --csv marks.csv");
    assert_eq!(run.code, 1, "{}", run.stderr);

    let mut reader = csv::Reader::from_path(scratch.path("marks.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    for (index, (kind, ..)) in BUGS.iter().enumerate() {
        assert_eq!(
            (&rows[index]["domain"], &*rows[index]["result"]),
            (&format!("'={index}"), "failed")
        );
        assert_ne!(rows[index][*kind], "0", "{:?}", rows[index]);
        let report = run
            .stdout
            .split_once(&format!("={index}: failed"))
            .unwrap()
            .1;
        let drawing = report
            .split_once(kind)
            .unwrap()
            .1
            .lines()
            .skip(1)
            .take_while(|row| !row.is_empty())
            .collect::<String>();
        assert!(
            drawing.contains('P') && (1..=3).contains(&drawing.matches(['.', 'o']).count()),
            "{kind}: {drawing}"
        );
    }
    assert_eq!(
        [&rows[6]["result"], &rows[7]["result"]],
        ["passed", "unreadable"]
    );
}

#[test]
fn the_shipped_domains_pass() {
    let names: Vec<&str> = pacplan::encoding::Encoding::shipped().collect();
    let report = Scratch::new().ok(&format!("check-domain {} --samples 4", names.join(" ")));
    assert_eq!(report.matches(": passed").count(), 6, "{report}");
}

#[test]
fn new_domain_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch
        .write("mine/mapping.toml", "mine")
        .fails("new-domain mine", 2, &["mapping.toml"]);
    assert_eq!(scratch.read("mine/mapping.toml"), "mine");
    assert!(!scratch.path("mine/domain.pddl").exists());
}
