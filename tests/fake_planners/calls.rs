//! What a planner is given, and what is kept of a call.

use super::*;

#[test]
fn no_planner_is_started_when_the_goal_holds() {
    let plan =
        with_script("exit 1").ok("solve domain.pddl problem-goal-true.pddl --planner fake.toml");
    assert_eq!(plan, "; cost = 0\n");
}

#[test]
fn a_search_string_reaches_the_planner_as_text() {
    let scratch = ring();
    scratch.write(
        "fake.toml",
        r#"command = ["printf", "<%s>", "{search}", "{search_words}"]"#,
    );
    let search = "$(exit) '{plan} ;'";
    let run = Run::of(scratch.command(SOLVE).args(["--search", search]));
    assert!(
        run.stderr
            .contains(&format!("<{search}><$(exit)><{{plan}} ;>")),
        "{}",
        run.stderr
    );
}

#[test]
fn a_planner_that_is_given_no_plan_file_prints_its_plan() {
    let scratch = ring();
    scratch.write("fake.toml", r#"command = ["cat", "{here}/said"]"#);
    scratch.write("said", format!("searching (hard)\n{PLAN}time: 0.1\n"));
    assert_eq!(scratch.ok(SOLVE), format!("{PLAN}; cost = 3\n"));
}

#[test]
fn kept_calls_can_be_run_again_and_are_never_overwritten() {
    let scratch = with_script("echo thinking; cp \"$1/short\" plan.1");
    let temporary = scratch.path("tmp é");
    std::fs::create_dir(&temporary).unwrap();
    assert_eq!(
        Run::of(
            scratch
                .command(SOLVE)
                .args(["--keep", "my calls"])
                .env("TMPDIR", &temporary)
        )
        .code,
        0
    );
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
    scratch.ok("solve domain-costs.pddl problem-costs.pddl --keep 'my calls'");

    let kept = |name: &str| scratch.read(&format!("my calls/{name}"));
    assert_eq!(kept("0001/domain.pddl"), scratch.read("domain.pddl"));
    assert_eq!(kept("0001/problem.pddl"), scratch.read("problem.pddl"));
    assert!(kept("0001/compiled/problem.pddl").contains("(eaten c2_0)"));
    assert_eq!(kept("0001/compiled/plan.1"), PLAN);
    assert_eq!(kept("0001/plan"), format!("{PLAN}; cost = 3\n"));
    assert_eq!(kept("0001/log"), "thinking\n");
    assert_eq!(
        kept("0002/problem.pddl"),
        scratch.read("problem-costs.pddl")
    );
    let again = Run::of(
        Command::new("sh")
            .arg("command")
            .current_dir(scratch.path("my calls/0001")),
    );
    assert_eq!((again.code, again.stdout.as_str()), (0, "thinking\n"));

    scratch.fails(
        &format!("{SOLVE} --keep short"),
        2,
        &["cannot create short"],
    );
}

#[test]
fn a_label_names_the_kept_folder_and_stays_inside_it() {
    let scratch = ring();
    let settings = Settings {
        keep: Some(scratch.path("kept")),
        ..Settings::default()
    };
    let call = Call {
        label: Some("planner:../mine.toml seed 3".into()),
        ..Call::default()
    };
    let embedded = planner::open("embedded", &settings).unwrap();
    planner::ask(
        &*embedded,
        &job(&scratch, "domain.pddl", "problem.pddl"),
        &call,
    );
    let plan = scratch.read("kept/0001-planner-mine-toml-seed-3/plan");
    assert_eq!(plan, format!("{PLAN}; cost = 3\n"));
}
