//! Planner files: reading them, finding their programs, and what they make of recorded output.

mod common;
mod planners_common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use common::{Run, Scratch, project};
use planners_common::{PLAN, recorded, ring};

const SOLVE: &str = "solve domain.pddl problem.pddl --planner";

fn write_program(scratch: &Scratch, name: &str, script: &str) {
    scratch.write(name, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(scratch.path(name), Permissions::from_mode(0o755)).unwrap();
}

/// `pacplan` on a machine that has only what is in the scratch folder, with `bin` as its PATH.
fn alone(scratch: &Scratch, words: &str) -> Command {
    let mut command = scratch.command(words);
    command
        .env_clear()
        .env("PATH", scratch.path("bin"))
        .env("HOME", scratch.path("home"));
    command
}

/// PATH with the scratch folder's `bin` first.
fn path_with_bin(scratch: &Scratch) -> String {
    format!(
        "{}:{}",
        scratch.path("bin").display(),
        std::env::var("PATH").unwrap()
    )
}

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
fn planners_are_looked_for_in_the_documented_order() {
    let scratch = ring();
    let own = if cfg!(target_os = "macos") {
        "home/Library/Application Support"
    } else {
        "home/.local/share"
    };
    let environments = ["named", "active", ".", &format!("{own}/pacplan/venv")];
    for environment in environments {
        write_program(&scratch, &format!("{environment}/bin/python"), "exit 1");
        write_program(&scratch, &format!("{environment}/bin/pyperplan"), "");
    }
    let listed = || {
        let mut command = alone(&scratch, "planners show pyperplan --json");
        let run = Run::of(
            command
                .env("PACPLAN_PYTHON", "named/bin/python")
                .env("VIRTUAL_ENV", "active"),
        );
        serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["planners"][0].clone()
    };
    for environment in environments {
        let expected = scratch
            .path(environment)
            .join("bin/pyperplan")
            .canonicalize()
            .unwrap();
        assert_eq!(
            fs::canonicalize(listed()["path"].as_str().unwrap()).unwrap(),
            expected
        );
        fs::remove_file(expected).unwrap();
    }
    assert_eq!(listed()["found"], false);
}

#[test]
fn a_source_build_is_found_by_its_folder() {
    let scratch = ring();
    write_program(
        &scratch,
        "fast-downward/fast-downward.py",
        r#"cp "${0%/*}/../short" plan"#,
    );
    for path in ["fast-downward", "fast-downward/fast-downward.py"] {
        assert!(
            scratch
                .ok(&format!("{SOLVE} fast-downward --planner-path {path}"))
                .starts_with(PLAN)
        );
    }
    scratch.fails(
        &format!("{SOLVE} fast-downward --planner-path nowhere"),
        4,
        &["not found", "nowhere"],
    );
}

#[test]
fn a_missing_planner_says_how_to_get_it_and_installs_nothing() {
    let scratch = ring();
    let run = Run::of(&mut alone(&scratch, &format!("{SOLVE} fast-downward")));
    assert!(
        run.code == 4
            && run
                .stderr
                .contains("pacplan planners install fast-downward"),
        "{}",
        run.stderr
    );
    let list = Run::of(&mut alone(&scratch, "planners")).stdout;
    assert_eq!(
        list.matches("To get it").count(),
        pacplan::planner::shipped_names().len(),
        "{list}"
    );
    assert!(
        list.contains("fallback: enhsp:mrp, for numeric fluents"),
        "{list}"
    );
    let run = Run::of(&mut alone(&scratch, "planners install pyperplan ff"));
    assert!(
        run.code == 2 && run.stderr.contains("ff has no package"),
        "{}",
        run.stderr
    );
    assert!(!scratch.path("home").exists());

    let run = Run::of(alone(&scratch, &format!("{SOLVE} lpg")).env("PACPLAN_PYTHON", "typo"));
    assert!(
        run.code == 4 && run.stderr.contains("PACPLAN_PYTHON is typo"),
        "{}",
        run.stderr
    );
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
fn a_planner_in_its_own_environment_does_not_inherit_pythonpath() {
    let scratch = ring();
    scratch.write(
        "mine.toml",
        "command = ['{program}']\nfind.programs = ['mine']",
    );
    write_program(&scratch, "env/bin/mine", "echo \"path <$PYTHONPATH>\"");
    let said = || {
        let mut command = scratch.command(&format!("{SOLVE} mine.toml --planner-path env/bin"));
        Run::of(command.env("PYTHONPATH", "course")).stderr
    };
    assert!(said().contains("path <course>"), "{}", said());
    scratch.write("env/pyvenv.cfg", "");
    assert!(said().contains("path <>"), "{}", said());
}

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

#[test]
fn pacplan_ff_speaks_as_ff_does() {
    let scratch = ring();
    let program = env!("CARGO_BIN_EXE_pacplan-ff");
    let ff = |words: &str| {
        Run::of(
            Command::new(program)
                .args(words.split(' '))
                .current_dir(scratch.path("")),
        )
    };
    let solved = ff("-p ./ -o domain.pddl -f problem.pddl");
    let plan = "ff: found legal plan as follows\n\nstep    0: MOVE C0_0 C1_0\n        1: MOVE C1_0 C2_0\n        2: EAT C2_0\n\n";
    assert!(
        solved.code == 0 && solved.stdout.contains(plan),
        "{}",
        solved.stdout
    );
    let cheapest = ff("-O -o domain-costs.pddl -f problem-costs.pddl");
    assert!(
        cheapest.stdout.contains("plan cost: 7.0"),
        "{}",
        cheapest.stdout
    );
    for (problem, value) in [("goal-true", "TRUE"), ("unsolvable", "FALSE")] {
        let run = ff(&format!("-o domain.pddl -f problem-{problem}.pddl"));
        let line = format!("ff: goal can be simplified to {value}. ");
        assert!(
            run.code == 1 && run.stdout.contains(&line),
            "{}",
            run.stdout
        );
    }
    let missing = ff("-o domain.pddl -f absent");
    assert!(missing.code == 1 && missing.stderr.contains("cannot read absent"));

    let mut as_ff = scratch.command(&format!("{SOLVE} ff"));
    assert!(
        Run::of(as_ff.args(["--planner-path", program]))
            .stdout
            .starts_with(PLAN)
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
