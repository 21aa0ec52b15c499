//! The embedded planner beside Kairos and ENHSP, on a folder of numeric tasks.

use std::path::Path;

use crate::contest::{Contest, Entrant, Row, kairos};
use crate::ipc::val_reads;
use crate::measure::{self, geometric_mean};

const VAL: &str = "VAL";
const KAIROS: &str = "kairos validate";

/// Solve a folder of numeric tasks with the embedded planner, Kairos and ENHSP, and list the seconds
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contest: Contest,
}

/// The validator that accepts a plan. Kairos is asked only about tasks that VAL cannot read.
fn acceptor(files @ [domain, problem, plan]: [&Path; 3]) -> Option<&'static str> {
    if val_reads(domain, problem) {
        return measure::val(domain, problem, plan).map(|_| VAL);
    }
    let output = kairos().arg("validate").args(files).output().unwrap();
    output.status.success().then_some(KAIROS)
}

fn faster_peer<T>(row: &Row<T>) -> Option<f64> {
    let peers = row[1..].iter().flatten();
    peers.map(|solved| solved.seconds).reduce(f64::min)
}

pub fn run(Args { contest }: Args) {
    let entrants = [Entrant::Pacplan, Entrant::Kairos, Entrant::Enhsp];
    let rows = contest.run(entrants, acceptor, |solved| {
        format!("{:.3}", solved.seconds)
    });
    if !contest.alone {
        let together = rows.iter().flat_map(faster_peer).count();
        println!("Kairos and ENHSP together {together}");
        let speed_up = |row: &Row<_>| Some(faster_peer(row)? / row[0]?.seconds);
        let ratios: Vec<f64> = rows.iter().filter_map(speed_up).collect();
        println!(
            "Speed-up over the faster of them on each task, on the {} in common: {:.2} (geometric mean)",
            ratios.len(),
            geometric_mean(&ratios)
        );
    }
    for validator in [VAL, KAIROS] {
        let ours = rows.iter().flat_map(|row| row[0]);
        let accepted = ours.filter(|solved| solved.verdict == validator).count();
        println!("{validator} accepted {accepted} of our plans");
    }
}
