//! `pacplan compare`.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use pacplan::agent::Routing;
use pacplan::experiment::{self, Batch, Label, Record, Replay, Shard, Walk};
use pacplan::files::{self, Source};
use pacplan::game::{State, World};
use pacplan::view;

use super::agent_flags::{AGENT_HELP, AVOID_HELP, Choices, DOMAIN_HELP, HUMAN, PLANNER_HELP};
use super::game_flags::{WorldFlags, read_rules};
use super::guard::{Content, Output};
use super::interrupt;
use super::planner_flags::PlannerFlags;
use super::report::{self, ReportFlags};
use super::{Exit, Failure, output, progress};

/// Each game keeps a row in memory.
const MAX_GAMES: i64 = 10_000_000;

/// Play the same seeds with several agents, and compare their scores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan compare --html report.html
  pacplan compare --agent greedy-lookahead,planner --avoid paper,perceptron --games 200 --csv games.csv
  pacplan compare --games 1000 --shard 1/4 --csv shard-1.csv")]
pub struct Args {
    #[command(flatten)]
    world: WorldFlags,
    #[arg(long, value_name = "A,..", value_delimiter = ',', default_value = "random,greedy-random,greedy-lookahead,planner", help = AGENT_HELP)]
    agent: Vec<String>,
    #[arg(long, value_name = "P,..", value_delimiter = ',', help = PLANNER_HELP)]
    planner: Vec<String>,
    #[arg(long, value_name = "D,..", value_delimiter = ',', help = DOMAIN_HELP)]
    domain: Vec<String>,
    #[arg(long, value_name = "L,..", value_delimiter = ',', help = AVOID_HELP)]
    avoid: Vec<String>,
    /// Tell the agents these rules instead of the game's; an empty file gives the default ones
    #[arg(long, value_name = "FILE")]
    agent_rules: Option<PathBuf>,
    /// Games for each agent
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Recorded games, such as people's, to set beside the agents'
    #[arg(long, value_name = "FILE", num_args = 1..)]
    replays: Vec<PathBuf>,
    /// Write the comparison as one web page
    #[arg(long, value_name = "FILE", value_parser = Content::Report.output())]
    html: Option<Output>,
    #[command(flatten)]
    jobs: super::jobs::Jobs,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    flags: PlannerFlags,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(number, count)| {
        Some((
            number.trim().parse::<u64>().ok()?,
            count.trim().parse().ok()?,
        ))
    });
    let shard = numbers
        .filter(|&(number, count)| (1..=count).contains(&number))
        .map(|(number, count)| Shard {
            index: number - 1,
            count,
        });
    shard.ok_or("expected I/N with I from 1 to N, as in 2/8")
}

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let world = args.world.world()?;
    let entrants = Choices {
        agents: &args.agent,
        planners: &args.planner,
        domains: &args.domain,
        layers: &args.avoid,
        flags: &args.flags,
    }
    .entrants(&world)?;
    let last_seed = args
        .seed
        .checked_add(args.games.into())
        .ok_or_else(|| Failure::new(Exit::BadInput, "the seeds run past the largest there is"))?;
    let belief = read_rules(args.agent_rules.as_ref())?;
    let batch = Batch {
        world,
        belief,
        entrants,
        seeds: args.seed..last_seed,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let mut results = batch.empty_results();
    let recorded = recorded_games(&args.replays, &batch.world)?;
    let baseline = args
        .report
        .baseline(&[results.sets.clone(), recorded.clone()].concat())?;

    let mut files = args.report.open_files(force, |file| {
        file.resume(&mut results, |seed| batch.has_seed(seed))
    })?;
    files
        .iter_mut()
        .try_for_each(|file| file.rewrite(&results))?;
    if results.game_count() > 0 {
        output::note(format_args!(
            "Resuming: {} of {} games are played already.",
            results.game_count(),
            batch.game_count()
        ));
    }

    interrupt::catch_interrupts();
    let progress = progress::bar(batch.game_count() - results.game_count() as u64);
    let (keeps_rows, files, first_failure) =
        (!files.is_empty(), Mutex::new(files), OnceLock::new());
    let played = args.jobs.install(|| {
        batch.run(&mut results, |entrant, play, record| {
            if let Some(cause) = play
                .agent()
                .strategy()
                .log()
                .and_then(|log| log.first_failure.as_ref())
            {
                first_failure.get_or_init(|| {
                    format!(
                        "{}, seed {}: {cause}",
                        batch.entrants[entrant].name, record.seed
                    )
                });
            }
            progress.inc(1);
            if !keeps_rows {
                return Ok(());
            }
            files
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .iter_mut()
                .try_for_each(|file| file.append(entrant, record))
        })
    })?;
    progress.finish_and_clear();
    played?;
    files
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .iter_mut()
        .try_for_each(|file| file.rewrite(&results))?;
    if let Some(failure) = first_failure.get() {
        output::note(format_args!(
            "warning: replans failed, and A* look-ahead carried on. One of them: {failure}"
        ));
    }
    results.sets.extend(recorded);
    if let Some(path) = &args.html {
        let words: Vec<String> = std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        let command = output::shell_words(
            ["pacplan"]
                .into_iter()
                .chain(words.iter().map(String::as_str)),
        );
        files::write(
            path,
            view::page(
                &batch.world,
                &results,
                baseline,
                routes_picture(&batch)?.as_deref(),
                &command,
            ),
        )?;
    }
    report::print(&results, baseline, args.report.json)
}

/// The games of some replays, as a set for each player.
fn recorded_games(paths: &[PathBuf], world: &World) -> Result<Vec<(Label, Vec<Record>)>, Failure> {
    let mut sets: Vec<(Label, Vec<Record>)> = Vec::new();
    for path in paths {
        let replay = Replay::from_json(&Source::read(path)?)?;
        let (mut label, record) = (replay.label(), replay.record());
        if replay.world() != world || record.ending.is_none() {
            let why = if replay.world() != world {
                "has other mazes, rules or levels than this comparison"
            } else {
                "was broken off before its end"
            };
            return Err(Failure::new(
                Exit::BadInput,
                format!("the game in {} {why}", path.display()),
            ));
        }
        if label.agent != HUMAN {
            label.name = format!("recorded {}+{}", label.agent, label.avoid);
        }
        match sets.iter_mut().find(|(known, _)| *known == label) {
            Some((_, records)) => records.push(record),
            None => sets.push((label, vec![record])),
        }
    }
    Ok(sets)
}

/// The first maze as each strategy that looks ahead would clear it.
fn routes_picture(batch: &Batch) -> Result<Option<String>, Failure> {
    let (start, mut walks) = (State::new(&batch.world), Vec::<(String, Walk)>::new());
    let board = batch.world.board(&start);
    for routing in batch.entrants.iter().map(|entrant| &entrant.recipe.routing) {
        let name = routing.planning().map_or(routing.name(), |planning| {
            format!("{} on {}", routing.name(), planning.encoding().name())
        });
        if !matches!(routing, Routing::Random | Routing::GreedyRandom)
            && walks.iter().all(|(known, _)| *known != name)
        {
            walks.push((name, experiment::walk(board, routing, batch.seeds.start)));
        }
    }
    let walks: Vec<_> = walks
        .iter()
        .map(|(name, walk)| (name.as_str(), walk))
        .collect();
    Ok(if walks.is_empty() {
        None
    } else {
        Some(view::routes_svg(
            board,
            &experiment::shortest_route(board)?,
            &walks,
        ))
    })
}
