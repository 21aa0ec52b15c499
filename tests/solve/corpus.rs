//! Competition tasks, which are not ours to ship.

use super::*;

/// Every listed task has a plan. A small work limit keeps this quick, so the harder ones may be given up.
#[test]
#[ignore = "needs PACPLAN_CORPUS"]
fn corpus_ipc_tasks_are_read_and_never_answered_wrongly() {
    let root = common::corpus().join("ipc");
    let mut list = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(root.join("tasks.tsv"))
        .unwrap();
    let (mut tasks, mut solved) = (0, 0);
    for row in list
        .deserialize::<HashMap<String, String>>()
        .map(Result::unwrap)
    {
        let [domain, problem] = ["domain", "problem"]
            .map(|file| Source::read(root.join(&row["folder"]).join(&row[file])).unwrap());
        let task = Job::parse(domain, problem).unwrap().task;
        let optimum: Option<f64> = row["optimum"].parse().ok();
        let options = Options {
            aim: if optimum.is_some() {
                Aim::Optimal
            } else {
                Aim::Satisficing
            },
            work_limit: Some(20_000_000),
            ..Options::default()
        };
        tasks += 1;
        match solve(&task, &options).outcome {
            Outcome::Solved { plan, .. } => {
                let cost = validate(&task, &plan).unwrap().0;
                assert_eq!(optimum.unwrap_or(cost), cost, "{row:?}");
                solved += 1;
            }
            other => assert_eq!(other, Outcome::GaveUp, "{row:?}"),
        }
    }
    assert!(2 * solved > tasks, "only {solved} of {tasks} were solved");
}
