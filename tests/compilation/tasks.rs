//! The random tasks of the solver's tests, with the twists that real planners get wrong.

use std::fmt;

use pacplan::compile::{Dialect, Options, compile};
use pacplan::dice::Dice;
use pacplan::files::Source;
use pacplan::pddl::Cost;
use pacplan::planner::Job;

use crate::{all_steps, cheapest, search_tasks};

/// Replacements that change what a task means.
const TWISTS: [(&str, &str); 6] = [
    ("small large - thing odd", "small large - thing small - odd"),
    ("c - odd", "c - odd c - large"),
    (
        "(total-cost) 2)",
        "(total-cost) 2) (increase (total-cost) (price a))",
    ),
    (
        "(total-cost) (price ?x))))",
        "(total-cost) (+ 1 (price ?x)))))",
    ),
    ("(total-cost) 7)", "(total-cost) 20000001)"),
    ("(total-cost) 0", "(total-cost) 3"),
];

/// Names that are illegal, are keywords, or clash. They change nothing.
const NAMES: [(&str, &str); 10] = [
    ("a", "start"),
    ("b", "2nd.b"),
    ("c", "thing"),
    ("c1", "at"),
    ("p", "not-q"),
    ("f", "stage"),
    ("g", "end"),
    ("odd", "größe"),
    ("act0", "q"),
    ("act1", "helper"),
];

pub struct Case {
    pub seed: u64,
    pub job: Job,
    /// By brute force.
    pub best: Option<Cost>,
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, job, best } = self;
        write!(
            formatter,
            "seed {seed}, best {best:?}\n{}\n{}",
            job.domain.text, job.problem.text
        )
    }
}

/// Tasks from the seed that `PACPLAN_SEED` gives, or from 0.
pub fn draw() -> impl Iterator<Item = Case> {
    let first = std::env::var("PACPLAN_SEED").map_or(0, |seed| seed.parse().unwrap());
    (first..).filter_map(case)
}

fn parse([domain, problem]: &[String; 2]) -> Job {
    Job::parse(
        Source::new("domain", domain),
        Source::new("problem", problem),
    )
    .expect(domain)
}

fn case(seed: u64) -> Option<Case> {
    let mut dice = Dice::new(seed);
    let mut texts: [String; 2] = match seed % 6 {
        0 => search_tasks::near_tour(seed).into(),
        _ => search_tasks::adl(seed).into(),
    };
    for (old, new) in TWISTS {
        if dice.below(4) == 0 {
            texts[0] = texts[0].replace(old, new);
        }
    }
    let task = parse(&texts).task;
    let best = cheapest(&task, &all_steps(&task, &texts[0])).ok()?;
    // Most tasks should reach a planner, and not be settled at the start or by our own grounder.
    let strips = compile(&task, &Dialect::supporting([]), &Options::default()).unwrap();
    if strips.is_stuck() && dice.below(10) > 0 || pacplan::pddl::Simulation::new(&task).goal_holds()
    {
        return None;
    }
    if dice.below(2) == 0 {
        texts = texts.map(|text| renamed(&text).replace(" - ", " -"));
        texts[1] = texts[1].to_ascii_uppercase();
    }
    let job = parse(&texts);
    Some(Case { seed, job, best })
}

fn renamed(text: &str) -> String {
    const GAPS: [char; 4] = [' ', '(', ')', '\n'];
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(GAPS);
        let new = NAMES.iter().find(|(old, _)| *old == word);
        new.map_or(word, |(_, new)| new).to_owned() + &piece[word.len()..]
    };
    text.split_inclusive(GAPS).map(rename).collect()
}
