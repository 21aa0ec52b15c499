//! Our validator beside VAL, on the plans of other planners and on seeded corruptions of them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pacplan::planner::{self, Job, Settings};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::val::{self, Verdict};
use super::*;

const CORRUPTIONS: usize = 30;
/// A small task gets its plan however busy the machine is.
const AMPLE_TIME: Duration = Duration::from_secs(120);
/// Many of these are not solved in any time.
const TIME_FOR_A_CORPUS_TASK: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
struct Tally {
    plans: usize,
    valid: usize,
    invalid: usize,
    /// Plans of tasks that VAL cannot read.
    unread: usize,
    disagreements: Vec<String>,
}

/// One slip of the kinds that planners and people make.
fn corrupt(plan: &mut Plan, dice: &mut Xoshiro256PlusPlus) {
    let count = plan.steps.len();
    let [one, other] = [(); 2].map(|()| dice.random_range(0..count));
    let is_timed = !plan.times.is_empty();
    match dice.random_range(0..if is_timed { 8 } else { 4 }) {
        0 => {
            plan.steps.remove(one);
            if is_timed {
                plan.times.remove(one);
            }
        }
        1 => {
            plan.steps.insert(one, plan.steps[one].clone());
            if is_timed {
                plan.times.insert(one, plan.times[one]);
            }
        }
        2 => plan.steps.swap(one, (one + 1) % count),
        3 => plan.steps.swap(one, other),
        4 => plan.times[one].start = plan.times[other].start,
        5 => plan.times[one].start = plan.times[other].end(),
        6 => {
            plan.times[one].start = (plan.times[one].start + dice.random_range(-3.0..3.0_f64)).abs()
        }
        _ => plan.times[one].duration += [0.0004, 0.01, 1.0][dice.random_range(0..3)],
    }
}

impl Tally {
    fn compare(&mut self, job: &Job, plan: &Plan) -> Verdict {
        let text = plan.to_ipc(&job.task, Cost(0.0));
        let ours = check(&job.task, &text);
        let theirs = val::verdict(&job.domain.text, &job.problem.text, &text);
        // VAL prints six digits, and with no metric it counts the steps even of a temporal plan.
        let has_metric = job
            .problem
            .text
            .to_lowercase()
            .lines()
            .any(|line| line.trim().starts_with("(:metric"));
        match (&ours, &theirs) {
            (_, Verdict::Unread(_)) => self.unread += 1,
            (Err(_), Verdict::Invalid) => self.invalid += 1,
            (Ok(Cost(cost)), Verdict::Valid(value))
                if !has_metric || (cost - value).abs() <= 1e-5 * cost.abs() + 1e-3 =>
            {
                self.valid += 1
            }
            _ => self.disagreements.push(format!(
                "{}: {ours:?}, but VAL says {theirs:?}\n{text}",
                job.problem.name
            )),
        }
        theirs
    }

    /// Compares the verdicts on what each planner finds within the `time`.
    fn add_task(&mut self, domain: &Path, problem: &Path, planners: &[&str], time: Duration) {
        let job = Job::parse(
            Source::read(domain).unwrap(),
            Source::read(problem).unwrap(),
        )
        .unwrap();
        let settings = Settings {
            time_limit: Some(time),
            ..Settings::default()
        };
        for name in planners {
            let plan = match planner::open(name, &settings).unwrap().solve(&job) {
                planner::Outcome::Solved(found) if !found.plan.steps.is_empty() => found.plan,
                planner::Outcome::InvalidPlan(why) => {
                    self.disagreements
                        .push(format!("{}: {name}: {why}", job.problem.name));
                    continue;
                }
                _ => continue,
            };
            if let Verdict::Unread(_) = self.compare(&job, &plan) {
                continue;
            }
            self.plans += 1;
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(self.plans as u64);
            for _ in 0..CORRUPTIONS {
                let mut corrupted = plan.clone();
                corrupt(&mut corrupted, &mut dice);
                self.compare(&job, &corrupted);
            }
        }
    }

    fn assert_agreement(&self, least_plans: usize) {
        let Self {
            plans,
            valid,
            invalid,
            unread,
            disagreements,
        } = self;
        println!(
            "{plans} plans; both call {valid} valid and {invalid} invalid; VAL cannot read {unread}"
        );
        assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
        assert!(*plans >= least_plans && valid > plans && invalid > plans);
    }
}

#[test]
#[ignore = "needs Kairos, LPG and VAL"]
fn val_agrees_on_the_ferry() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pddl");
    let mut tally = Tally::default();
    tally.add_task(
        &data.join("ferry-domain.pddl"),
        &data.join("ferry-problem.pddl"),
        &["kairos", "lpg"],
        AMPLE_TIME,
    );
    tally.assert_agreement(1);
}

#[test]
#[ignore = "needs PACPLAN_CORPUS, Kairos, LPG, ENHSP and VAL"]
fn corpus_val_agrees_on_the_first_task_of_each_domain() {
    let corpus = PathBuf::from(std::env::var_os("PACPLAN_CORPUS").unwrap());
    let mut tally = Tally::default();
    for (part, planners) in [
        ("numeric", ["kairos", "enhsp"]),
        ("temporal", ["kairos", "lpg"]),
    ] {
        let list = std::fs::read_to_string(corpus.join(part).join("tasks.tsv")).unwrap();
        let mut rows: Vec<Vec<&str>> = list
            .lines()
            .skip(1)
            .map(|row| row.split('\t').collect())
            .collect();
        rows.dedup_by_key(|row| row[0]);
        for row in rows {
            let folder = corpus.join(part).join(row[0]);
            tally.add_task(
                &folder.join(row[1]),
                &folder.join(row[2]),
                &planners,
                TIME_FOR_A_CORPUS_TASK,
            );
        }
    }
    tally.assert_agreement(10);
}
