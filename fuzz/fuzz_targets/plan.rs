//! A plan for a classical and for a temporal task. Whatever is read is validated, and must read the same once it is
//! printed.
#![no_main]

use std::sync::LazyLock;

use pacplan::files::Source;
use pacplan::pddl::{Plan, Task, validate};
use pacplan::planner::Job;

static TASKS: LazyLock<[Task; 2]> = LazyLock::new(|| {
    let texts = [
        (
            include_str!("../../tests/data/pddl/vault-domain.pddl"),
            include_str!("../../tests/data/pddl/vault-problem.pddl"),
        ),
        (
            include_str!("../../tests/data/pddl/ferry-domain.pddl"),
            include_str!("../../tests/data/pddl/ferry-problem.pddl"),
        ),
    ];
    texts.map(|(domain, problem)| {
        let job = Job::parse(
            Source::new("domain", domain),
            Source::new("problem", problem),
        );
        job.unwrap().task
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for task in &*TASKS {
        let Ok(plan) = Plan::parse(task, &Source::decode("plan", bytes)) else {
            continue;
        };
        let printed = plan.to_ipc(task, validate(task, &plan).unwrap_or_default());
        assert_eq!(
            Plan::parse(task, &Source::new("printed", printed)),
            Ok(plan)
        );
    }
});
