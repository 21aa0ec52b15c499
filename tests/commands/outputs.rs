//! No command replaces what it did not write, and a failure can be read by a program.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::SMALL_MAZE;
use crate::common::{Run, Scratch};

/// A command whose last flag is an output, and the file that it writes when that flag says `out`.
/// `{n}` changes what is written, and `{input}` is a file that the command reads.
const OUTPUTS: [(&str, &str); 18] = [
    (
        "compile task/domain.pddl {problem} --out",
        "out/problem.pddl",
    ),
    (
        "check-domain tiles --maze {input} --samples {n} --feedback",
        "out/tiles.txt",
    ),
    ("play --maze {input} --levels {n} --trace", "out"),
    ("play --maze {input} --levels 1 --seed {n} --record", "out"),
    ("replay {game} --to {n} --gif", "out"),
    ("export --maze {input} --tick {n} --out", "out/problem.pddl"),
    (
        "solve task/domain.pddl {problem} --seed {n} --plan-file",
        "out",
    ),
    ("routes --maze {input} --seed {n} --svg", "out"),
    (
        "compare --agent random --maze {input} --games {n} --html",
        "out",
    ),
    (
        "compare --agent random --maze {input} --games {n} --csv",
        "out",
    ),
    (
        "compare --agent random --maze {input} --games {n} --jsonl",
        "out",
    ),
    ("merge {rows} --csv", "out"),
    ("merge {rows} --jsonl", "out"),
    (
        "check-domain tiles --maze {input} --samples {n} --csv",
        "out",
    ),
    ("generate maze --seed {n} --out", "out"),
    (
        "generate set --from-play --maze {input} --count {n} --out",
        "out/domain.pddl",
    ),
    (
        "train --maze {input} --levels 1 --games 1 --generations {n} --out",
        "out",
    ),
    ("new-domain", "out/domain.pddl"),
];

const INPUTS: [(&str, &str); 4] = [
    ("{input}", "maze.lay"),
    ("{game}", "game.json"),
    ("{problem}", "task/problem.pddl"),
    ("{rows}", "rows.csv"),
];

fn with_inputs() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("maze.lay", SMALL_MAZE);
    scratch.ok("play --maze maze.lay --levels 1 --record game.json");
    scratch.ok("export --maze maze.lay --out task");
    scratch.ok("compare --agent random --maze maze.lay --games 2 --csv rows.csv");
    scratch
}

fn filled(command: &str, number: u32, output: &str) -> String {
    let mut words = format!("{command} {output}").replace("{n}", &number.to_string());
    for (mark, file) in INPUTS {
        words = words.replace(mark, file);
    }
    words
}

fn remove_output(scratch: &Scratch) {
    let path = scratch.path("out");
    fs::remove_file(&path)
        .or_else(|_| fs::remove_dir_all(&path))
        .unwrap();
}

#[test]
fn the_table_has_every_flag_that_writes() {
    const WRITING_FLAGS: [&str; 10] = [
        "--csv",
        "--gif",
        "--html",
        "--jsonl",
        "--out",
        "--plan-file",
        "--record",
        "--svg",
        "--trace",
        "--feedback",
    ];
    let scratch = Scratch::new();
    let mut commands = scratch.command_names();
    commands.extend(["generate maze", "generate set"].map(String::from));
    let mut flags = BTreeSet::new();
    for command in &commands {
        let help = scratch.ok(&format!("{command} --help"));
        let first_words = help
            .lines()
            .filter_map(|line| line.split_whitespace().next());
        for flag in first_words.filter(|word| WRITING_FLAGS.contains(word)) {
            let is_tried =
                |(words, _): &(&str, &str)| words.starts_with(command) && words.ends_with(flag);
            assert!(
                OUTPUTS.iter().any(is_tried),
                "{command} {flag} is not tried"
            );
            flags.insert(format!("{command} {flag}"));
        }
    }
    // `new-domain` names its folder without a flag.
    assert_eq!(flags.len(), OUTPUTS.len() - 1, "{flags:?}");
}

#[test]
fn an_output_replaces_its_own_earlier_self() {
    let scratch = with_inputs();
    for (command, written) in OUTPUTS {
        scratch.ok(&filled(command, 1, "out"));
        scratch.ok(&filled(command, 2, "out"));
        assert!(scratch.path(written).is_file(), "{command}");
        remove_output(&scratch);
    }
}

#[test]
fn a_foreign_file_is_replaced_only_by_force() {
    let scratch = with_inputs();
    let foreign_files = [
        "my notes\n",
        "(move a b)\n",
        "{\"format\": \"other\"}\n",
        "GIF89a, and then somebody else's picture",
        "<svg><title>A logo</title></svg>",
        &SMALL_MAZE.replace('o', "."),
    ];
    for (command, written) in OUTPUTS {
        let words = filled(command, 1, "out");
        for foreign in foreign_files {
            scratch
                .write(written, foreign)
                .fails(&words, 2, &["left as it is", "--force"]);
            assert_eq!(scratch.read(written), foreign, "{command}");
        }
        scratch
            .write(written, foreign_files[0])
            .ok(&format!("{words} --force"));
        assert_ne!(
            fs::read(scratch.path(written)).unwrap(),
            foreign_files[0].as_bytes()
        );
        remove_output(&scratch);
    }
}

#[test]
fn an_input_is_never_replaced() {
    let scratch = with_inputs();
    for (command, written) in OUTPUTS {
        for (mark, input) in INPUTS
            .into_iter()
            .filter(|(mark, _)| command.contains(mark))
        {
            let text = scratch.read(input);
            let words = filled(&command.replace(mark, written), 1, "./out");
            scratch
                .write(written, &text)
                .fails(&words, 2, &["left as it is"]);
            assert_eq!(scratch.read(written), text, "{command}");
            remove_output(&scratch);
        }
    }
    let state = scratch.read("task/state.json");
    scratch.fails(
        "export --state task/state.json --tick 1 --out task",
        2,
        &["an input"],
    );
    scratch.ok("export --state task/state.json --domain corridors --out task");
    assert_eq!(scratch.read("task/state.json"), state);
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    let scratch = with_inputs();
    let rows = scratch.read("rows.csv");
    scratch.fails(
        "check-domain tiles --csv rows.csv",
        2,
        &["not a file of marks"],
    );
    scratch.fails(
        "compare --csv new.csv --html ./new.csv",
        2,
        &["two outputs"],
    );
    assert_eq!(scratch.read("rows.csv"), rows);
    assert!(!scratch.path("new.csv").exists());

    scratch.ok("new-domain mine");
    scratch.ok("export --domain mine --out mine");
    scratch.fails("export --domain corridors --out mine", 2, &["domain.pddl"]);
}

#[test]
fn an_export_that_was_edited_is_the_users() {
    for name in ["domain.pddl", "problem.pddl", "state.json"] {
        let scratch = Scratch::new();
        scratch.ok("export --out .");
        let edited = scratch.read(name) + "\n \n";
        let problem = scratch.write(name, &edited).read("problem.pddl");
        scratch.fails(
            "export --tick 9 --domain corridors --out .",
            2,
            &[name, "edited"],
        );
        assert_eq!(scratch.read(name), edited);
        assert_eq!(scratch.read("problem.pddl"), problem);
    }
}

#[test]
fn a_smaller_set_leaves_nothing_of_a_larger_one_but_what_was_edited() {
    let scratch = Scratch::new();
    scratch.ok("generate set --count 4 --size 12x12 --out set");
    scratch
        .write("set/p04.pddl", "mine")
        .ok("generate set --count 2 --size 12x12 --out set");
    assert!(!scratch.path("set/p03.pddl").exists());
    assert_eq!(scratch.read("set/p04.pddl"), "mine");
}

#[test]
fn with_json_a_failure_is_one_value_on_stdout() {
    let scratch = Scratch::new();
    let error = |words: &str| {
        let run = scratch.run(words);
        assert_eq!(run.code, 2, "{words}");
        serde_json::from_str::<Value>(&run.stdout).unwrap()["error"].take()
    };
    scratch.write("rules.toml", "\nlives = = 3");
    let syntax = error("play --rules rules.toml --json");
    assert_eq!(
        json!([
            syntax["kind"],
            syntax["file"],
            syntax["line"],
            syntax["column"]
        ]),
        json!(["syntax", "rules.toml", 2, 9])
    );
    assert_eq!(error("replay none.json --json")["kind"], "io");
    assert_eq!(
        error("play --agent randon --json")["hint"],
        "did you mean `random`?"
    );
    assert_eq!(error("play --sed 1 --json")["kind"], "usage");
    assert_eq!(
        error("play --record rules.toml --json")["kind"],
        "would-replace"
    );
}

#[test]
#[cfg(unix)]
fn a_private_file_stays_private_when_it_is_written_again() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = with_inputs();
    for (command, written) in OUTPUTS {
        scratch.ok(&filled(command, 1, "out"));
        let path = scratch.path(written);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        scratch.ok(&filled(command, 2, "out"));
        let mode = fs::metadata(&path).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{command}");
        remove_output(&scratch);
    }
}

#[test]
#[cfg(unix)]
fn an_output_on_a_redirected_stdout_replaces_nothing() {
    let scratch = with_inputs();
    let play = "pacplan play --maze maze.lay --levels 1 --trace /dev/stdout";
    let script = format!("{{ echo before; {play}; }} > log");
    assert_eq!(Run::of(&mut scratch.shell(&script)).code, 0);
    let log = scratch.read("log");
    assert!(
        log.starts_with("before\n{\"format\":\"pacplan-trace\""),
        "{log}"
    );
    assert!(log.contains("Lives lost"), "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_under_dev_is_guarded_like_any_other() {
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    let file = folder.path().join("domain.pddl");
    fs::write(&file, "mine").unwrap();
    let words = format!("export --out {}", folder.path().display());
    Scratch::new().fails(&words, 2, &["left as it is"]);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn marks_with_an_added_column_are_the_users() {
    let scratch = with_inputs();
    let words = "check-domain tiles --maze maze.lay --samples 0 --csv marks.csv";
    scratch.ok(words);
    let graded = scratch
        .read("marks.csv")
        .replace(",boards,", ",grade,boards,");
    scratch
        .write("marks.csv", graded)
        .fails(words, 2, &["left as it is"]);
}
