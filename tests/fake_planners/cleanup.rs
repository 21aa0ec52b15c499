//! However a call ends, no process and no folder of it is left.

use super::*;

#[test]
fn a_planner_that_hangs_and_ignores_sigterm_is_killed_at_the_time_limit() {
    let scratch = ring();
    let witness = Witness::of(&scratch, HANG);
    scratch.fails(&format!("{SOLVE} --time-limit 1"), 3, &["time limit"]);
    witness.assert_nothing_is_left();
}

#[test]
fn a_child_that_outlives_its_planner_is_killed() {
    let scratch = ring();
    let witness = Witness::of(&scratch, "(trap '' TERM; sleep 600) & exit 0");
    scratch.fails(SOLVE, 4, &["no plan"]);
    witness.assert_nothing_is_left();
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_process_group_is_killed() {
    let linger = r#": > "$0/escaped"; while [ -d "$0" ]; do sleep 0.05; done"#;
    let escape = format!(r#"setsid sh -c '{linger}' "$1" >/dev/null 2>&1 &"#);
    let wait = "until [ -e \"$1/escaped\" ]; do sleep 0.02; done";
    let scratch = ring();
    let witness = Witness::of(&scratch, &format!("{escape} {wait}"));
    scratch.fails(SOLVE, 4, &["no plan"]);
    witness.assert_nothing_is_left();

    let scratch = ring();
    let mut witness = Witness::of(&scratch, &format!("{escape} sleep 600"));
    let mut child = scratch.command(SOLVE).spawn().unwrap();
    witness.await_start();
    let has_escaped = soon(|| scratch.path("escaped").exists());
    signal(&child, "KILL");
    child.wait().unwrap();
    assert!(has_escaped);
    witness.assert_nothing_is_left_soon();
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for name in ["INT", "TERM"] {
        let scratch = ring();
        let mut witness = Witness::of(&scratch, &format!("cp \"$1/short\" plan; {HANG}"));
        let child = scratch
            .command(SOLVE)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        witness.await_start();
        signal(&child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(130), &[][..]),
            "{name}"
        );
        witness.assert_nothing_is_left();
    }
}

#[test]
fn a_signal_stops_the_planners_of_all_jobs() {
    for name in ["INT", "TERM"] {
        let scratch = ring();
        let mut witness = Witness::of(&scratch, HANG);
        let mut child = scratch
            .command("compare --agent planner:fake.toml --games 6 --jobs 2")
            .spawn()
            .unwrap();
        (0..2).for_each(|_| witness.await_start());
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), Some(130), "{name}");
        witness.assert_nothing_is_left();
    }
}

#[test]
fn a_hangup_under_nohup_changes_nothing() {
    let scratch = ring();
    let mut witness = Witness::of(&scratch, WAIT_THEN_SOLVE);
    let mut command = Command::new("nohup");
    command
        .arg(env!("CARGO_BIN_EXE_pacplan"))
        .args(SOLVE.split(' '))
        .current_dir(scratch.path(""));
    let child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    witness.await_start();
    signal(&child, "HUP");
    scratch.write("go", "");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn a_planner_ends_when_pacplan_is_killed_outright() {
    for name in ["KILL", "QUIT"] {
        let scratch = ring();
        let mut witness = Witness::of(&scratch, HANG);
        let mut child = scratch.command(SOLVE).spawn().unwrap();
        witness.await_start();
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), None, "{name}");
        witness.assert_nothing_is_left_soon();
    }
}

#[test]
fn one_of_two_calls_is_stopped_and_a_third_is_made() {
    let scratch = ring();
    let mut witness = Witness::of(&scratch, WAIT_THEN_SOLVE);
    let job = job(&scratch, "domain.pddl", "problem.pddl");
    let file = scratch.path("fake.toml");
    let fake = planner::open(file.to_str().unwrap(), &Settings::default()).unwrap();
    let stop = Arc::new(AtomicBool::new(false));
    let stoppable = Call {
        stop: Some(Arc::clone(&stop)),
        ..Call::default()
    };

    thread::scope(|scope| {
        let first = scope.spawn(|| planner::ask(&*fake, &job, &stoppable).outcome);
        let second = scope.spawn(|| fake.solve(&job));
        (0..2).for_each(|_| witness.await_start());

        stop.store(true, Ordering::Relaxed);
        let first = first.join().unwrap();
        let second_went_on = !second.is_finished();
        scratch.write("go", "");
        assert_eq!(first.kind(), "interrupted");
        assert!(second_went_on);
        assert_eq!(second.join().unwrap().kind(), "solved");
    });
    witness.assert_nothing_is_left();

    scratch.write("fake.sh", "cp \"$1/short\" plan");
    let embedded = planner::open("embedded", &Settings::default()).unwrap();
    for planner in [fake, embedded] {
        assert_eq!(planner.solve(&job).kind(), "solved");
        let stopped = planner::ask(&*planner, &job, &stoppable);
        assert_eq!(stopped.outcome.kind(), "interrupted");
    }
}
