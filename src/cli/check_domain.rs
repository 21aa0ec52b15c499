//! `pacplan check-domain`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::{Reference, Verdict, check_domain};
use pacplan::files::{self, Generated};
use pacplan::game::World;
use pacplan::planner::{Aim, EMBEDDED, Planner, Settings};
use rayon::prelude::*;

use super::agent_flags::open_for_games;
use super::game_flags::WorldFlags;
use super::guard::{Content, Output};
use super::marks::{self, Mark};
use super::planner_flags::PlannerFlags;
use super::{Exit, Failure, output, progress};

/// A fraction of a second for each board, so that a class is marked in minutes.
const WORK_FOR_A_BOARD: u64 = 200_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan check-domain my-domain
  pacplan check-domain --reference answer submissions/* --csv marks.csv --feedback feedback
  pacplan check-domain --template handout alice.pddl bob.pddl")]
pub struct Args {
    /// Folders with domain.pddl, problem.pddl.jinja and mapping.toml, shipped names, or lone domain files
    #[arg(required = true)]
    domains: Vec<String>,
    /// A model that is right. The others must allow the same walks, and reach the goal on the same ones at the
    /// same costs. No planner is used
    #[arg(long, value_name = "FOLDER")]
    reference: Option<String>,
    /// The folder whose template and mapping a lone domain file uses [default: the reference]
    #[arg(long, value_name = "FOLDER")]
    template: Option<String>,
    #[command(flatten)]
    world: WorldFlags,
    /// How many boards to take from games; with --reference, how many random small boards
    #[arg(long, value_name = "N", default_value_t = 20)]
    samples: u16,
    /// The seed of those boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The planner; it needs an optimal configuration too
    #[arg(long, default_value = EMBEDDED)]
    planner: String,
    /// Write a row for each domain
    #[arg(long, value_name = "FILE", value_parser = Content::Marks.output())]
    csv: Option<Output>,
    /// Write a page for each domain into this folder, and print only a line for each
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    jobs: super::jobs::Jobs,
    #[command(flatten)]
    flags: PlannerFlags,
}

type Judge<'a> = Box<dyn Fn(&Encoding) -> Verdict + Sync + 'a>;

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let world = args.world.world()?;
    let lender = args.template.as_ref().or(args.reference.as_ref());
    let lender = lender.map(|name| Encoding::open(name)).transpose()?;
    let judge = args.judge(&world)?;
    let bar = progress::bar(args.domains.len() as u64);
    let mark = |name: &String| {
        let check = || Ok(judge(&Encoding::open_with(name, lender.as_ref())?));
        // A fault of ours on one submission must not cost the others their marks.
        let verdict = catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| {
            let cause = format!("pacplan failed on {name}: please report this as a bug");
            Err(Diagnostic::invalid(cause))
        });
        bar.inc(1);
        Mark {
            name: name.clone(),
            verdict,
        }
    };
    let marks: Vec<Mark> = (args.jobs).install(|| args.domains.par_iter().map(mark).collect())?;
    bar.finish_and_clear();

    // A file that cannot be written must not lose the marks.
    let table = (args.csv.as_ref()).map(|path| files::write(path, marks::csv(&marks)));
    let pages = (args.feedback.as_ref())
        .map(|folder| Generated::open(folder, "feedback", force).write(&marks::pages(&marks)));
    let report = match pages {
        Some(Ok(())) => Mark::headline,
        _ => Mark::page,
    };
    for mark in &marks {
        output::print(report(mark))?;
    }
    if marks.len() > 1 {
        output::note(marks::tally(&marks));
    }
    table.transpose()?;
    pages.transpose()?;
    let exits = marks.iter().map(Mark::exit);
    let failing = exits.filter(|&exit| exit != Exit::Done);
    match failing.min_by_key(|&exit| exit as u8) {
        Some(exit) => Err(Failure::quiet(exit)),
        None => Ok(()),
    }
}

impl Args {
    fn judge<'a>(&'a self, world: &'a World) -> Result<Judge<'a>, Failure> {
        let samples = self.samples.into();
        if let Some(name) = &self.reference {
            let reference = Reference::new(&Encoding::open(name)?, world, samples, self.seed)?;
            return Ok(Box::new(move |encoding| reference.check(encoding)));
        }
        let settings = self.flags.settings();
        let by_default = settings.time_limit.is_none().then_some(WORK_FOR_A_BOARD);
        let open = |aim| {
            let settings = Settings {
                aim,
                work_limit: settings.work_limit.or(by_default),
                ..settings.clone()
            };
            open_for_games(&self.planner, settings)
        };
        let any = open(settings.aim)?;
        let cheapest = open(Aim::Optimal)?;
        Ok(Box::new(move |encoding| {
            let planners: [&dyn Planner; 2] = [&*any, &*cheapest];
            check_domain(encoding, planners, world, samples, self.seed)
        }))
    }
}
