//! `pacplan compare`.

use std::path::PathBuf;
use std::sync::OnceLock;

use pacplan::experiment::{
    self, Batch, Label, Record, Replay, Results, ResultsFile, Shard, Sweep, Varied, Walk,
};
use pacplan::files::{self, Source};
use pacplan::game::{State, World};
use pacplan::view;

use super::agent_flags::{
    AGENT_HELP, AVOID_HELP, Choices, DOMAIN_HELP, HUMAN, LATENCY_HELP, PLANNER_HELP,
};
use super::game_flags::{WorldFlags, read_rules};
use super::guard::{Content, Output};
use super::interrupt;
use super::planner_flags::PlannerFlags;
use super::report::{self, ReportFlags};
use super::{Exit, Failure, output, progress};

/// Each game keeps a row in memory.
const MAX_GAMES: i64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan compare --html report.html
  pacplan compare --agent greedy-lookahead,planner --avoid paper,perceptron --csv games.csv
  pacplan compare --vary ghost_speed=80,100,120 --vary ghosts=2,4 --html sweep.html
  pacplan compare --games 1000 --shard 1/4 --csv shard-1.csv")]
pub struct Args {
    #[command(flatten)]
    world: WorldFlags,
    #[arg(long, value_name = "A,..", value_delimiter = ',', help = format!("{AGENT_HELP} [default: the paper's three and planner; with no --avoid, the last two under pursuit too]"))]
    agent: Vec<String>,
    #[arg(long, value_name = "P,..", value_delimiter = ',', help = PLANNER_HELP)]
    planner: Vec<String>,
    #[arg(long, value_name = "D,..", value_delimiter = ',', help = DOMAIN_HELP)]
    domain: Vec<String>,
    #[arg(long, value_name = "L,..", value_delimiter = ',', help = format!("{AVOID_HELP} [default: paper; none for a timed domain]"))]
    avoid: Vec<String>,
    #[arg(long, value_name = "TICKS", help = LATENCY_HELP)]
    latency: Option<u32>,
    /// Tell the agents these rules instead of the game's; an empty file gives the default ones
    #[arg(long, value_name = "FILE")]
    agent_rules: Option<PathBuf>,
    /// Play with each of these values of a rule, of `ghosts` (their number) or of `latency`; give it again to cross keys
    #[arg(long, value_name = "KEY=A,B,..")]
    vary: Vec<Varied>,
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
    const EXPECTED: &str = "expected I/N with I from 1 to N, as in 2/8";
    let whole = |text: &str| text.trim().parse::<u64>().map_err(|_| EXPECTED);
    let (number, count) = text.split_once('/').ok_or(EXPECTED)?;
    let number = whole(number)?;
    let count = whole(count)?;
    if !(1..=count).contains(&number) {
        return Err(EXPECTED);
    }
    Ok(Shard {
        index: number - 1,
        count,
    })
}

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let batch = batch(&args)?;
    let mut results = batch.empty_results();
    let recorded = recorded_games(&args.replays, &batch.world)?;
    let recorded_labels = recorded.iter().map(|(label, _)| label);
    let baseline = args
        .report
        .baseline(results.labels().chain(recorded_labels))?;

    let resume = |file: &mut ResultsFile| file.resume(&mut results, |seed| batch.has_seed(seed));
    let mut files = args.report.open_files(force, resume)?;
    if results.game_count() > 0 {
        let (played, all) = (results.game_count(), batch.game_count());
        output::note(format_args!(
            "Resuming: {played} of {all} games are played already."
        ));
    }
    play(&batch, args.jobs.count(), &mut results, &mut files)?;

    results.sets.extend(recorded);
    // The tables come first, so that a page that cannot be made does not lose them.
    report::print(&results, baseline, args.report.json)?;
    if let Some(path) = &args.html {
        let routes = routes_picture(&batch)?;
        let command = command_line();
        let page = view::page(
            &batch.world,
            &results,
            baseline,
            routes.as_deref(),
            &command,
        );
        files::write(path, page)?;
    }
    Ok(())
}

fn batch(args: &Args) -> Result<Batch, Failure> {
    let world = args.world.world()?;
    let entrants = Choices {
        agents: &args.agent,
        planners: &args.planner,
        domains: &args.domain,
        layers: &args.avoid,
        latency: args.latency,
        flags: &args.flags,
    }
    .roster()?
    .entrants(&world)?;
    let last_seed = args
        .seed
        .checked_add(args.games.into())
        .ok_or_else(|| Failure::new(Exit::BadInput, "the seeds run past the largest there is"))?;
    let batch = Batch {
        sweep: Sweep::new(&world, &args.vary)?,
        world,
        belief: read_rules(args.agent_rules.as_ref())?,
        entrants,
        seeds: args.seed..last_seed,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    batch.check_size()?;
    Ok(batch)
}

/// Plays the games that `results` lacks, and adds each to the files as soon as it ends.
fn play(
    batch: &Batch,
    threads: usize,
    results: &mut Results,
    files: &mut [ResultsFile],
) -> Result<(), Failure> {
    interrupt::catch_interrupts();
    let progress = progress::bar(batch.game_count() - results.game_count() as u64);
    let names: Vec<String> = results.labels().map(|label| label.name.clone()).collect();
    let failed_replan = OnceLock::new();
    let failed_game = OnceLock::new();
    let played = batch.run_saving(threads, results, files, |set, play, record| {
        let describe = |cause: &str| format!("{}, seed {}: {cause}", names[set], record.seed);
        let log = play.agent().strategy().log();
        if let Some(cause) = log.and_then(|log| log.first_failure.as_ref()) {
            failed_replan.get_or_init(|| describe(cause));
        }
        if let Some(cause) = play.failure() {
            failed_game.get_or_init(|| describe(cause));
        }
        progress.inc(1);
    });
    progress.finish_and_clear();
    if let Some(failure) = failed_replan.get() {
        output::note(format_args!(
            "warning: replans failed, and A* look-ahead carried on. One of them: {failure}"
        ));
    }
    if let Some(failure) = failed_game.get() {
        output::note(format_args!(
            "warning: an agent failed, and those games are in no figure. One of them: {failure}"
        ));
    }
    Ok(played?)
}

fn command_line() -> String {
    let words: Vec<String> = super::words()
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    output::shell_words(
        ["pacplan"]
            .into_iter()
            .chain(words.iter().map(String::as_str)),
    )
}

/// The games of some replays, as a set for each player.
fn recorded_games(paths: &[PathBuf], world: &World) -> Result<Vec<(Label, Vec<Record>)>, Failure> {
    let mut sets: Vec<(Label, Vec<Record>)> = Vec::new();
    for path in paths {
        let replay = Replay::from_json(&Source::read(path)?)?;
        if let Some(why) = replay.why_not_comparable(world) {
            let cause = format!("the game in {} {why}", path.display());
            return Err(Failure::new(Exit::BadInput, cause));
        }
        let mut label = replay.label();
        let record = replay.record();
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
    let start = State::new(&batch.world);
    let mut walks: Vec<(String, Walk)> = Vec::new();
    let board = batch.world.board(&start);
    for routing in batch.entrants.iter().map(|entrant| &entrant.recipe.routing) {
        let name = routing.planning().map_or(routing.name(), |planning| {
            format!("{} on {}", routing.name(), planning.encoding().name())
        });
        if routing.looks_ahead() && walks.iter().all(|(known, _)| *known != name) {
            walks.push((name, experiment::walk(board, routing, batch.seeds.start)));
        }
    }
    let walks: Vec<_> = walks
        .iter()
        .map(|(name, walk)| (name.as_str(), walk))
        .collect();
    if walks.is_empty() {
        return Ok(None);
    }
    let shortest = experiment::shortest_route(board)?;
    Ok(Some(view::routes_svg(board, &shortest, &walks)))
}
