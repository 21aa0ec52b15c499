//! The embedded planner beside Kairos and LPG, on a folder of temporal tasks.

use std::path::Path;

use pacplan::files::Source;
use pacplan::pddl::Plan;
use pacplan::planner::Job;

use crate::contest::{Contest, Entrant, Solved};
use crate::measure::{self, geometric_mean};

/// Solve a folder of temporal tasks with the embedded planner, Kairos and LPG, and list makespans and seconds
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contest: Contest,
}

/// The makespan of a plan that VAL accepts.
fn makespan(files: [&Path; 3]) -> Option<f64> {
    let [domain, problem, text] = files.map(|file| Source::read(file).unwrap());
    let job = Job::parse(domain, problem).unwrap();
    let plan = Plan::parse(&job.task, &text).ok()?;
    // VAL cannot read the stray brackets in LPG's file.
    std::fs::write(files[2], plan.to_ipc(&job.task, Default::default())).unwrap();
    let mut validator = measure::validator();
    let output = validator.args(["-t", "0.001"]).args(files).output();
    let is_valid = String::from_utf8_lossy(&output.unwrap().stdout).contains("Plan valid");
    is_valid.then(|| plan.makespan())
}

pub fn run(Args { contest }: Args) {
    let entrants = [Entrant::Pacplan, Entrant::Kairos, Entrant::Lpg];
    let rows = contest.run(entrants, makespan, |solved| {
        format!("{:.2} in {:.2} s", solved.verdict, solved.seconds)
    });
    if contest.alone {
        return;
    }
    for (side, peer) in entrants.iter().enumerate().skip(1) {
        let pairs = || rows.iter().filter_map(|row| row[0].zip(row[side]));
        let ratio = |of: fn(Solved<f64>) -> f64| {
            let ratios = pairs().map(|(ours, theirs)| of(ours) / of(theirs));
            geometric_mean(&ratios.collect::<Vec<_>>())
        };
        println!(
            "Ours over {peer}'s, on the {} in common (geometric means): makespan {:.2}, seconds {:.2}",
            pairs().count(),
            ratio(|solved| solved.verdict),
            ratio(|solved| solved.seconds)
        );
    }
}
