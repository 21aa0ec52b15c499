//! `pacplan check-domain`.

use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::{Disagreement, Verdict, check_domain};
use pacplan::files;
use pacplan::game::World;
use pacplan::planner::Aim;
use pacplan::planner::{EMBEDDED, Settings};
use rayon::prelude::*;

use super::agent_flags::open_for_games;
use super::game_flags::WorldFlags;
use super::guard::{Content, Output};
use super::planner_flags::PlannerFlags;
use super::{Exit, Failure, output, progress};

/// A fraction of a second for each board, so that a class is marked in minutes.
const WORK_FOR_A_BOARD: u64 = 200_000_000;

/// Play an encoding's plans in the real game, and report where the two disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan check-domain my-domain
  pacplan check-domain submissions/* --csv marks.csv")]
pub struct Args {
    /// Folders with domain.pddl, problem.pddl.jinja and mapping.toml, or shipped names
    #[arg(required = true)]
    domains: Vec<String>,
    #[command(flatten)]
    world: WorldFlags,
    /// How many boards to take from games; each is tried in four forms
    #[arg(long, value_name = "N", default_value_t = 20)]
    samples: u16,
    /// The seed of the first of those games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The planner; it needs an optimal configuration too
    #[arg(long, default_value = EMBEDDED)]
    planner: String,
    /// Write a row for each domain
    #[arg(long, value_name = "FILE", value_parser = Content::Marks.output())]
    csv: Option<Output>,
    #[command(flatten)]
    jobs: super::jobs::Jobs,
    #[command(flatten)]
    flags: PlannerFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (world, settings) = (args.world.world()?, args.flags.settings());
    let work_limit = settings
        .work_limit
        .or(settings.time_limit.is_none().then_some(WORK_FOR_A_BOARD));
    let open = |aim| {
        open_for_games(
            &args.planner,
            Settings {
                aim,
                work_limit,
                ..settings.clone()
            },
        )
    };
    let planners = [open(settings.aim)?, open(Aim::Optimal)?];
    let progress = progress::bar(args.domains.len() as u64);
    let check = |name: &String| {
        let verdict = Encoding::open(name).map(|encoding| {
            check_domain(
                &encoding,
                [&*planners[0], &*planners[1]],
                &world,
                args.samples.into(),
                args.seed,
            )
        });
        progress.inc(1);
        verdict
    };
    let verdicts: Vec<Result<Verdict, Diagnostic>> = args
        .jobs
        .install(|| args.domains.par_iter().map(check).collect())?;
    progress.finish_and_clear();

    if let Some(path) = &args.csv {
        files::write(path, marks(&args.domains, &verdicts))?;
    }
    for (name, verdict) in args.domains.iter().zip(&verdicts) {
        output::print(describe(name, verdict, &world))?;
    }
    match verdicts
        .iter()
        .map(|verdict| grade(verdict).1)
        .filter(|&exit| exit != Exit::Done)
        .min_by_key(|&exit| exit as u8)
    {
        Some(exit) => Err(Failure::quiet(exit)),
        None => Ok(()),
    }
}

fn grade(verdict: &Result<Verdict, Diagnostic>) -> (&'static str, Exit) {
    match verdict {
        Err(_) => ("unreadable", Exit::BadInput),
        Ok(verdict) if !verdict.findings.is_empty() => ("failed", Exit::No),
        Ok(verdict) if 2 * verdict.undecided > verdict.boards => ("undecided", Exit::Limit),
        Ok(_) => ("passed", Exit::Done),
    }
}

fn describe(name: &str, verdict: &Result<Verdict, Diagnostic>, world: &World) -> String {
    let mut text = format!("{name}: {}", grade(verdict).0);
    let verdict = match verdict {
        Ok(verdict) => verdict,
        Err(error) => return format!("{text}: {error}"),
    };
    text += &format!(" on {} boards", verdict.boards);
    if verdict.undecided > 0 {
        text += &format!(
            ", of which the planner could not decide {} within its limits",
            verdict.undecided
        );
    }
    for (kind, finding) in &verdict.findings {
        let drawing = world.board(&finding.state).draw().join("\n  ");
        text += &format!(
            "\n\n{} on {} boards. On the smallest, {}\n  {drawing}\n",
            kind.name(),
            finding.boards,
            finding.detail
        );
    }
    text
}

fn marks(names: &[String], verdicts: &[Result<Verdict, Diagnostic>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = ["domain", "result", "boards", "undecided"]
        .into_iter()
        .chain(Disagreement::ALL.map(Disagreement::name))
        .chain(["detail"]);
    let rows = names.iter().zip(verdicts).map(|(name, verdict)| {
        let known = verdict.clone().unwrap_or_default();
        let counts = Disagreement::ALL.map(|kind| {
            known
                .findings
                .get(&kind)
                .map_or(0, |finding| finding.boards)
        });
        let detail = verdict
            .as_ref()
            .err()
            .map(ToString::to_string)
            .or_else(|| Some(known.findings.values().next()?.detail.clone()));
        let counts = [known.boards, known.undecided]
            .into_iter()
            .chain(counts)
            .map(|count| count.to_string());
        let cells = [name.clone(), grade(verdict).0.into()]
            .into_iter()
            .chain(counts)
            .chain([detail.unwrap_or_default()]);
        cells
            .map(|cell| files::as_spreadsheet_text(&cell))
            .collect::<Vec<_>>()
    });
    [header.map(String::from).collect()]
        .into_iter()
        .chain(rows)
        .for_each(|row| writer.write_record(row).expect("rows are of one length"));
    files::csv_text(writer)
}
