//! `pacplan-ff`.

use super::*;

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
