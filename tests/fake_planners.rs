//! Planners that misbehave in every way we know of, through the real binary.

mod common;
mod planners_common;

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use common::{Run, Scratch};
use pacplan::files::Source;
use pacplan::pddl::{Cost, Plan};
use pacplan::planner::{self, Answer, Call, Job, Outcome, Planner, Settings};
use planners_common::{PLAN, Witness, fake, ring, soon};

const SOLVE: &str = "solve domain.pddl problem.pddl --planner fake.toml";
const SOLVE_COSTS: &str = "solve domain-costs.pddl problem-costs.pddl --planner fake.toml";
const HANG: &str = "trap '' TERM INT HUP; sleep 600 & sleep 600";
const WAIT_THEN_SOLVE: &str = "until [ -e \"$1/go\" ]; do sleep 0.05; done; cp \"$1/short\" plan";

fn with_script(script: &str) -> Scratch {
    let scratch = ring();
    fake(&scratch, script, "");
    scratch
}

fn job(scratch: &Scratch, domain: &str, problem: &str) -> Job {
    let read = |name| Source::read(scratch.path(name)).unwrap();
    Job::parse(read(domain), read(problem)).unwrap()
}

fn signal(child: &Child, name: &str) {
    let line = format!("kill -s {name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &line])
            .status()
            .unwrap()
            .success()
    );
}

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
fn a_crash_shows_the_end_of_the_log() {
    with_script("seq 1000; echo last words >&2; kill -s KILL $$").fails(
        SOLVE,
        4,
        &["crashed", "SIGKILL", "1000\n  last words"],
    );
    with_script("exit 7").fails(SOLVE, 4, &["crashed", "7", "log is empty"]);
}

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
fn no_bad_plan_counts_as_solved() {
    let cases = [
        ("true", "no plan"),
        ("mkfifo plan", "no plan"),
        (": > plan", "no steps"),
        ("head -n 2 \"$1/short\" > plan", "(eaten c2_0)"),
        ("head -c 25 \"$1/short\" > plan", "invalid plan"),
        ("tail -n 2 \"$1/short\" > plan", "(at c1_0)"),
        ("echo '(fly c0_0)' > plan", "fly"),
        ("printf '\\377\\000\\376' > plan", "invalid plan"),
    ];
    for (script, said) in cases {
        with_script(script).fails(SOLVE, 4, &[said]);
    }
}

#[test]
fn a_plan_file_from_elsewhere_is_never_used() {
    let scratch = with_script("true");
    scratch.write("plan", PLAN).fails(SOLVE, 4, &["no plan"]);
}

#[test]
fn a_valid_plan_counts_whatever_the_exit_code_and_gets_its_true_cost() {
    let scratch = with_script("{ tr a-z A-Z < \"$1/short\"; echo '; cost = 1'; } > plan; exit 9");
    assert_eq!(scratch.ok(SOLVE_COSTS), format!("{PLAN}; cost = 12\n"));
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
fn a_plan_without_its_proof_is_not_optimal() {
    let scratch = ring();
    fake(
        &scratch,
        "cp \"$1/short\" plan; sleep 600",
        "optimal = true",
    );
    scratch.fails(
        &format!("{SOLVE_COSTS} --optimal --time-limit 0.5"),
        3,
        &["time limit"],
    );
    fake(
        &scratch,
        "cp \"$1/short\" plan; exit 1",
        "optimal = true\nendings = [{ means = 'unsolvable' }]",
    );
    scratch.fails(&format!("{SOLVE_COSTS} --optimal"), 3, &["gave up"]);
}

#[test]
fn endings_stay_distinct() {
    let cases = [
        ("unsolvable", 1),
        ("gave-up", 3),
        ("timed-out", 3),
        ("out-of-memory", 3),
        ("unsupported", 2),
        ("crashed", 4),
    ];
    for (meaning, code) in cases {
        let scratch = ring();
        let rules = format!(
            r#"endings = [{{ exit = [5], says = "other", means = "crashed" }}, {{ exit = [4], means = "crashed" }},
                          {{ exit = [5], says = "verdict", means = "{meaning}" }}]"#
        );
        fake(&scratch, ": > plan; echo verdict; exit 5", &rules);
        scratch.fails(&format!("{SOLVE} --keep kept"), code, &[]);
        assert_eq!(
            scratch.read("kept/0001/outcome").lines().next(),
            Some(meaning)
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

/// A user's planner that always returns one plan, and checks nothing.
struct Fixed(Plan);

impl Planner for Fixed {
    fn name(&self) -> &str {
        "fixed"
    }

    fn call(&self, _: &Job, _: &Call) -> Answer {
        Outcome::from(self.0.clone()).into()
    }
}

#[test]
fn the_plan_of_a_users_own_planner_is_validated() {
    let job = job(&ring(), "domain-costs.pddl", "problem-costs.pddl");
    let mut plan = Plan::parse(&job.task, &Source::new("plan", PLAN)).unwrap();
    let whole = Fixed(plan.clone()).solve(&job);
    assert!(matches!(whole, Outcome::Solved(found) if found.cost == Cost(12.0)));

    let domain = Source::new("domain", "(define (domain d) (:predicates (p)))");
    let problem = Source::new("problem", "(define (problem p) (:goal (p)))");
    let other = Job::parse(domain, problem).unwrap();
    assert_eq!(Fixed(plan.clone()).solve(&other).kind(), "invalid-plan");

    plan.steps.pop();
    assert_eq!(Fixed(plan).solve(&job).kind(), "invalid-plan");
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
fn a_plan_is_optimal_only_if_the_planner_counts_its_cost_as_we_do() {
    let scratch = ring();
    for (cost, more, is_proved) in [(12, "", true), (3, "", false), (12, "max-cost = 11", false)] {
        let script = format!("{{ cat \"$1/short\"; echo '; cost = {cost}'; }} > plan");
        fake(&scratch, &script, &format!("optimal = true\n{more}"));
        let report = scratch.json(&format!("{SOLVE_COSTS} --json"));
        assert_eq!(report["optimal"], is_proved, "{cost} {more}");
    }
}

#[test]
fn a_doubtful_verdict_is_asked_for_again_on_a_plainer_task() {
    let scratch = ring();
    scratch.write(
        "negative.pddl",
        scratch
            .read("problem.pddl")
            .replace("(eaten c2_0)", "(not (at c0_0))"),
    );
    let script = "grep -q negative-pre domain.pddl && exit 5; echo '(move_c0_0_c1_0)' > plan";
    let keys = "no-proofs-with = ['negative-conditions']\nendings = [{ exit = [5], means = 'unsolvable' }]";
    fake(&scratch, script, keys);
    let plan = scratch.ok("solve domain.pddl negative.pddl --planner fake.toml --keep kept");
    assert_eq!(plan, "(move c0_0 c1_0)\n; cost = 1\n");
    assert!(
        scratch
            .read("kept/0001/compiled-2/problem.pddl")
            .contains("(not-at c0_0)")
    );
}
