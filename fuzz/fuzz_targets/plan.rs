//! A plan for a fixed task. Whatever is read is validated, and must read the same once it is printed.
#![no_main]

use std::sync::{Arc, LazyLock};

use pacplan::files::Source;
use pacplan::pddl::{Domain, Plan, Task, validate};

static TASK: LazyLock<Task> = LazyLock::new(|| {
    let domain = Source::new(
        "domain",
        include_str!("../../tests/data/pddl/vault-domain.pddl"),
    );
    let problem = Source::new(
        "problem",
        include_str!("../../tests/data/pddl/vault-problem.pddl"),
    );
    Task::parse(&Arc::new(Domain::parse(&domain).unwrap()), &problem).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(plan) = Plan::parse(&TASK, &Source::decode("plan", bytes)) else {
        return;
    };
    let printed = plan.to_ipc(&TASK, validate(&TASK, &plan).unwrap_or_default());
    assert_eq!(
        Plan::parse(&TASK, &Source::new("printed", printed)),
        Ok(plan)
    );
});
