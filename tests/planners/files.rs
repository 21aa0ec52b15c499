//! Planner files: reading them, and what they make of recorded output.

use super::*;

#[test]
fn the_example_of_the_manual_adds_a_planner() {
    let scratch = ring();
    let script = r#"case $4 in --astar) cp "${0%/*}/../cheap" "$3" ;; *) cp "${0%/*}/../short" "$3" ;; esac"#;
    write_program(&scratch, "bin/my-planner", script);
    let manual = fs::read_to_string(project("docs/planner-files.md")).unwrap();
    let mut said = Vec::new();
    for block in manual
        .split_once("# Adding a planner")
        .unwrap()
        .1
        .split("```")
        .skip(1)
        .step_by(2)
    {
        match block.split_once('\n').unwrap() {
            ("toml", file) => drop(scratch.write("mine.toml", file)),
            (_, lines) => said.extend(lines.lines().map(|line| {
                let words = line.strip_prefix("pacplan ").unwrap();
                let run = Run::of(scratch.command(words).env("PATH", path_with_bin(&scratch)));
                assert_eq!(run.code, 0, "{line}\n{}", run.stderr);
                run.stdout
            })),
        }
    }
    assert_eq!(said[0], format!("{PLAN}; cost = 3\n"));
    assert!(
        said[1].contains("bin/my-planner") && said[1].contains("mine.toml:optimal"),
        "{}",
        said[1]
    );
    assert!(said[2].ends_with("; cost = 7\n"));
}

#[test]
fn recorded_runs_get_their_outcomes() {
    let cases = [
        (
            "fast-downward",
            "fd-lama/costs",
            23,
            "solved\nsolved at cost 7",
        ),
        ("fast-downward:blind", "lpg/malformed", 11, "unsolvable"),
        ("symk", "lpg/malformed", 12, "unsolvable"),
        (
            "symk --search 'sym_bd(bound=1)'",
            "lpg/malformed",
            12,
            "gave-up",
        ),
        ("enhsp", "enhsp-sat/unsolvable", 0, "unsolvable"),
        (
            "enhsp --search '-ha true'",
            "enhsp-sat/unsolvable",
            0,
            "gave-up",
        ),
        ("enhsp", "enhsp-sat/malformed", 0, "unsupported"),
        ("lpg", "lpg-anytime/costs", 0, "solved\nsolved at cost 7"),
        ("lpg", "lpg/unsolvable", 0, "unsolvable"),
        ("lpg", "lpg/malformed", 1, "unsupported"),
        (
            "pyperplan",
            "pyperplan/solved",
            0,
            "solved\nsolved at cost 3",
        ),
        ("pyperplan", "pyperplan/unsolvable", 0, "unsolvable"),
        ("lapkt", "lapkt-bfws/unsolvable", 0, "gave-up"),
        ("ff", "ff/solved", 0, "solved\nsolved at cost 3"),
    ];
    for (planner, case, code, expected) in cases {
        let scratch = ring();
        fs::create_dir(scratch.path("bin")).unwrap();
        symlink(recorded("replay"), scratch.path("bin/java")).unwrap();
        let costs = if case.ends_with("costs") {
            "-costs"
        } else {
            ""
        };
        let mut command = scratch.command(&format!(
            "solve domain{costs}.pddl problem{costs}.pddl --keep kept --planner {planner}"
        ));
        command
            .arg("--planner-path")
            .arg(recorded("replay"))
            .env("PATH", path_with_bin(&scratch));
        Run::of(
            command
                .env_remove("PACPLAN_PYTHON")
                .env("CASE", recorded(case))
                .env("CODE", code.to_string()),
        );
        let outcome = scratch.read("kept/0001/outcome");
        assert!(
            outcome.starts_with(expected),
            "{planner} on {case}: {outcome}"
        );
    }
}

#[test]
fn what_a_planner_cannot_do_is_refused() {
    let scratch = ring();
    let cases = [
        ("lpg --optimal", "does not prove"),
        (
            "fast-downward --optimal --search 'astar(ff())'",
            "does not prove",
        ),
        ("fast-downward:anytime --optimal", "does not prove"),
        ("pyperplan --anytime", "not an anytime search"),
        ("ff --search x", "takes no search"),
        ("embedded --search x", "for external planners"),
        ("fast-downward:alias", "needs a search"),
        ("fast-downward:portfolio --search x", "needs a time limit"),
        ("pyperplan --search \"'\"", "not closed"),
        ("fast-downwards", "did you mean `fast-downward`?"),
        ("fast-downward:optmal", "did you mean `optimal`?"),
        ("embedded:optmal", "did you mean `optimal`?"),
        ("absent.toml", "cannot read absent.toml"),
        ("lpg --time-limit -1", "positive number"),
    ];
    for (words, said) in cases {
        scratch.fails(&format!("{SOLVE} {words}"), 2, &[said]);
    }
    let mut numeric = scratch.command("solve --planner lapkt --planner-path short");
    let files = ["domain.pddl", "problem.pddl"]
        .map(|name| project("tests/data/planner-tasks/numeric").join(name));
    let run = Run::of(numeric.args(files));
    assert!(
        run.code == 2
            && run
                .stderr
                .contains("lapkt does not support numeric fluents"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_bad_planner_file_gets_its_place_and_cause() {
    let cases = [
        ("", "missing field `command`"),
        ("command = []", "starts with its program"),
        ("command = 'sh plan.sh'", "expected a sequence"),
        ("command = ['a', '{domian}']", "did you mean `domain`?"),
        ("command = ['{program}']", "under `[find]`"),
        ("command = ['{search}']", "the first word"),
        ("command = ['a']\nsuports = []", "unknown field `suports`"),
        ("command = ['a']\nsupports = ['costs']", "`action-costs`"),
        ("command = ['a']\ntime-limit = -1", "positive number"),
        (
            "command = ['a']\nendings = [{ means = 'solved' }]",
            "`unsolvable`",
        ),
    ];
    for (file, said) in cases {
        ring().write("bad.toml", file).fails(
            &format!("{SOLVE} bad.toml"),
            2,
            &["--> bad.toml:", said],
        );
    }
}
