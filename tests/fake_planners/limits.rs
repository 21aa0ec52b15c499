//! Limits and Ctrl-C end a call, and the best plan so far is kept.

use super::*;

#[test]
fn a_flood_of_output_is_capped() {
    let scratch = ring();
    let witness = Witness::of(&scratch, "echo first words; yes flood");
    scratch.fails(
        &format!("{SOLVE} --time-limit 1 --keep kept"),
        3,
        &["time limit"],
    );
    witness.assert_nothing_is_left();
    let log = scratch.read("kept/0001/log");
    assert!(log.starts_with("first words\n") && log.len() < 10 << 20);

    let run = with_script("yes | tr -d '\\n' | head -c 30000000; exit 1").run(SOLVE);
    assert!(run.code == 4 && run.stderr.len() < 10_000);
}

#[test]
fn the_best_whole_plan_is_used_at_the_time_limit() {
    let plans = "cp \"$1/short\" plan.1; cp \"$1/cheap\" plan.2; cp \"$1/short\" plan.3; head -n 1 \"$1/cheap\" > plan.4";
    let on_sigterm = "trap 'cp \"$1/cheap\" plan; exit' TERM; sleep 600 & wait";
    for script in [&format!("{plans}; sleep 600"), on_sigterm] {
        assert!(
            with_script(script)
                .ok(&format!("{SOLVE_COSTS} --time-limit 1"))
                .ends_with("; cost = 7\n")
        );
    }
}

#[test]
fn the_memory_limit_reaches_the_planner() {
    with_script("echo limit $(ulimit -d) kB").fails(
        &format!("{SOLVE} --memory-limit 64M"),
        4,
        &["limit 65536 kB"],
    );
}

#[test]
fn the_time_limit_ends_a_command_that_is_still_reading() {
    let scratch = ring();
    // Nobody ever writes to this pipe.
    assert_eq!(Run::of(&mut scratch.shell("mkfifo slow.pddl")).code, 0);
    scratch.fails(
        "solve domain.pddl slow.pddl --time-limit 0.2",
        3,
        &["--time-limit 0.2"],
    );
}

#[test]
fn each_limit_is_named_when_it_is_reached() {
    let scratch = ring();
    scratch.fails(
        "solve domain.pddl problem.pddl --work-limit 1",
        3,
        &["--work-limit 1"],
    );
    fake(
        &scratch,
        "exit 1",
        "endings = [{ means = 'out-of-memory' }]",
    );
    scratch.fails(
        &format!("{SOLVE} --memory-limit 64"),
        3,
        &["--memory-limit 64M"],
    );
}

#[test]
fn ctrl_c_keeps_the_best_plan_of_an_anytime_planner() {
    let scratch = ring();
    let script = "cp \"$1/short\" plan.1; sleep 0.3; cp \"$1/cheap\" plan.2; sleep 600";
    let anytime =
        "[configurations.anytime]\ncommand = ['sh', '{here}/fake.sh', '{here}', '{plan}']";
    fake(&scratch, script, anytime);
    let mut command = scratch.command(&format!("{SOLVE_COSTS} --anytime --plan-file best"));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let saved = || std::fs::read_to_string(scratch.path("best")).unwrap_or_default();
    let was_saved = soon(|| saved().ends_with("; cost = 7\n"));
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert!(was_saved);
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(String::from_utf8_lossy(&output.stdout), saved());
}

#[test]
fn ctrl_c_keeps_the_best_plan_of_the_embedded_planner() {
    let scratch = Scratch::new();
    // Any plan is easy here, and the proof of the least one is out of reach.
    let balls: Vec<String> = (0..40).map(|number| format!("b{number}")).collect();
    let each = |atom: &str| {
        balls
            .iter()
            .map(|ball| format!("({atom} {ball})"))
            .collect::<String>()
    };
    let domain =
        "(define (domain carry) (:predicates (left ?b) (held ?b) (right ?b) (here) (there) (free))
        (:action go :precondition (here) :effect (and (there) (not (here))))
        (:action back :precondition (there) :effect (and (here) (not (there))))
        (:action pick :parameters (?b) :precondition (and (here) (left ?b) (free))
          :effect (and (held ?b) (not (left ?b)) (not (free))))
        (:action drop :parameters (?b) :precondition (and (there) (held ?b))
          :effect (and (right ?b) (free) (not (held ?b)))))";
    let problem = format!(
        "(define (problem p) (:objects {}) (:init (here) (free) {}) (:goal (and {})))",
        balls.join(" "),
        each("left"),
        each("right")
    );
    scratch.write("d", domain).write("p", problem);
    let mut child = scratch
        .command("solve d p --anytime --plan-file best")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let was_saved = soon(|| scratch.path("best").exists());
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(was_saved);
    scratch.ok("validate d p best");
}
