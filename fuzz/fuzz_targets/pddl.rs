//! A domain, `@`, and a problem. Whatever is read is also solved for a moment, and the plan must be valid.
#![no_main]

use std::sync::Arc;

use pacplan::files::Source;
use pacplan::pddl::{Domain, Task, validate};
use pacplan::solver::{Aim, Options, Outcome, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = Source::decode("input", bytes).text;
    let (domain, problem) = text.split_once('@').unwrap_or((&text, ""));
    let Ok(domain) = Domain::parse(&Source::new("domain", domain)) else {
        return;
    };
    let Ok(task) = Task::parse(&Arc::new(domain), &Source::new("problem", problem)) else {
        return;
    };
    task.features();
    let options = Options {
        aim: if bytes.len().is_multiple_of(2) {
            Aim::Optimal
        } else {
            Aim::Satisficing
        },
        work_limit: Some(100_000),
        ..Options::default()
    };
    if let Outcome::Solved { plan, lower_bound } = solve(&task, &options).outcome {
        match validate(&task, &plan) {
            Ok(cost) => assert!(lower_bound <= cost || task.is_numeric() || task.is_temporal()),
            Err(fault) => panic!("{fault}"),
        }
    }
});
