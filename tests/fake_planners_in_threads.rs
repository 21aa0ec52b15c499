//! Stopping calls from another thread. `stop_all` is for good, so this is a test program of its own.

mod common;
mod planners_common;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use pacplan::files::Source;
use pacplan::planner::{self, Call, Job, Settings};
use planners_common::{Witness, ring};

#[test]
fn one_call_can_be_stopped_and_then_all_of_them() {
    let scratch = ring();
    let mut witness = Witness::of(&scratch, "trap '' TERM; sleep 600 & sleep 600");
    let [domain, problem] =
        ["domain.pddl", "problem.pddl"].map(|name| Source::read(scratch.path(name)).unwrap());
    let job = Job::parse(domain, problem).unwrap();
    let fake = planner::open(
        scratch.path("fake.toml").to_str().unwrap(),
        &Settings::default(),
    )
    .unwrap();
    let embedded = planner::open("embedded", &Settings::default()).unwrap();
    let stop = Arc::new(AtomicBool::new(false));

    thread::scope(|scope| {
        let others = [(); 2].map(|()| scope.spawn(|| fake.solve(&job)));
        let one = scope.spawn(|| {
            fake.call(
                &job,
                &Call {
                    stop: Some(Arc::clone(&stop)),
                    seed: None,
                },
            )
        });
        (0..3).for_each(|_| witness.await_start());

        stop.store(true, Ordering::Relaxed);
        assert_eq!(one.join().unwrap().outcome.kind(), "interrupted");
        assert!(others.iter().all(|call| !call.is_finished()));

        planner::stop_all();
        witness.assert_nothing_is_left();
        assert_eq!(
            others.map(|call| call.join().unwrap().kind()),
            ["interrupted"; 2]
        );
    });
    assert_eq!(
        [fake, embedded].map(|planner| planner.solve(&job).kind()),
        ["interrupted"; 2]
    );
}
