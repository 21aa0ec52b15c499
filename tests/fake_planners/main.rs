//! Planners that misbehave in every way we know of, through the real binary.

mod calls;
mod cleanup;
#[path = "../common/mod.rs"]
mod common;
mod limits;
#[path = "../planners_common/mod.rs"]
mod planners_common;
mod verdicts;

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use common::{Run, Scratch, soon};
use pacplan::files::Source;
use pacplan::pddl::{Cost, Plan};
use pacplan::planner::{self, Answer, Call, Job, Outcome, Planner, Settings};
use planners_common::{PLAN, Witness, fake, ring};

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
