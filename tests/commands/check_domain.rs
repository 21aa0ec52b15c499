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
            .take_while(|row| row.starts_with("  ") && !row.contains("walk:"))
            // The right half, if there is one, is the same board with a walk on it.
            .map(|row| row.split("%   %").next().unwrap())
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
    assert_eq!(report.matches(": passed").count(), names.len(), "{report}");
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

/// Templates that would run, write or grow without end, and what each is told.
const RUNAWAYS: [(&str, &str); 7] = [
    (
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "10 million steps",
    ),
    (
        "{% for a in range(99999) %}{{ ' ' * 9999 }}{% endfor %}",
        "16 MB",
    ),
    (
        "{% set n = namespace(s='ab') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "10 million steps",
    ),
    (
        "{% macro f(n) %}{% if n %}{{ f(n - 1) }}{{ f(n - 1) }}{% endif %}{% endmacro %}{{ f(50) }}",
        "10 million steps",
    ),
    (
        "{% for a in range(99999) %}{% for b in range(99) %}{% set t = edges %}{% endfor %}{% endfor %}",
        "10 million steps",
    ),
    (
        "{% set n = namespace(l=[]) %}{% for a in range(99999) %}{% for b in range(99) %}{% set n.l = [n.l] %}{% endfor %}{% endfor %}",
        "10 million steps",
    ),
    (
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        "recursion limit",
    ),
];

#[test]
fn a_runaway_template_fails_alone_and_the_marking_goes_on() {
    let scratch = Scratch::new();
    let mut names = String::new();
    for (index, (template, _)) in RUNAWAYS.iter().enumerate() {
        scratch.ok(&format!("new-domain runaway{index}"));
        scratch.write(&format!("runaway{index}/problem.pddl.jinja"), template);
        names += &format!("runaway{index} ");
    }
    let command = format!("check-domain {names} tiles --samples 0 --csv marks.csv");
    scratch.fails(&command, 1, &[]);
    let marks = scratch.read("marks.csv");
    let rows: Vec<_> = csv::Reader::from_reader(marks.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    for (row, (_, cause)) in rows.iter().zip(RUNAWAYS) {
        assert_eq!(&row[1], "failed");
        assert!(
            row.as_slice().contains(cause) && row.as_slice().contains("jinja:1:"),
            "{row:?}"
        );
    }
    assert_eq!(&rows[RUNAWAYS.len()][1], "passed");
}

#[test]
fn under_berkeleys_rules_a_model_need_not_eat_the_power_pills() {
    let scratch = Scratch::new();
    scratch
        .ok("check-domain tiles corridors untyped coordinates power --rules berkeley --samples 1");
    scratch.ok("new-domain greedy");
    let template = scratch.read("greedy/problem.pddl.jinja");
    let template = template.replace("in pills", "in pills + power_pills");
    scratch.write("greedy/problem.pddl.jinja", template);
    let command = "check-domain greedy --rules berkeley --samples 1 --csv marks.csv";
    scratch.fails(command, 1, &[]);
    assert!(scratch.read("marks.csv").contains("are enough"));
}
