//! Where a planner's program is looked for.

use super::*;

/// `pacplan` on a machine that has only what is in the scratch folder, with `bin` as its PATH.
fn alone(scratch: &Scratch, words: &str) -> Command {
    let mut command = scratch.command(words);
    command
        .env_clear()
        .env("PATH", scratch.path("bin"))
        .env("HOME", scratch.path("home"));
    command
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
