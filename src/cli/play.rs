//! `pacplan play`.

use std::time::Duration;

use pacplan::agent::{Reason, Routing};
use pacplan::experiment::{Entrant, Play, Record};
use pacplan::game::Ending;
use serde::Serialize;

use super::agent_flags::{AGENT_HELP, AVOID_HELP, Choices, DOMAIN_HELP, PLANNER_HELP};
use super::game_flags::WorldFlags;
use super::planner_flags::{self, PlannerFlags};
use super::{Failure, output};

/// About the arcade's pace.
const REAL_TICK: Duration = Duration::from_millis(100);

/// Play one game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan play
  pacplan play --planner fast-downward --domain tiles --levels 1
  pacplan play --avoid planning --seed 7 --json")]
pub struct Args {
    #[command(flatten)]
    world: WorldFlags,
    #[arg(long, default_value = "planner", help = AGENT_HELP)]
    agent: String,
    #[arg(long, help = PLANNER_HELP)]
    planner: Option<String>,
    #[arg(long, help = DOMAIN_HELP)]
    domain: Option<String>,
    #[arg(long, value_name = "LAYER", help = AVOID_HELP)]
    avoid: Option<String>,
    /// The same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the clock running, at ten ticks a second: A* steers while the planner works
    #[arg(long)]
    realtime: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlannerFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    agent: &'a str,
    avoid: String,
    domain: Option<&'a str>,
    #[serde(flatten)]
    record: &'a Record,
    first_failure: Option<&'a str>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let world = args.world.world()?;
    let (planners, domains, layers) =
        (args.planner.as_slice(), args.domain.as_slice(), args.avoid.as_slice());
    let mut entrant =
        Choices { agents: &[args.agent], planners, domains, layers, flags: &args.flags }.entrant(&world)?;
    if let Some(planning) = entrant.recipe.routing.planning().filter(|_| args.realtime) {
        entrant.recipe.routing = Routing::Planner(planning.clone().in_background()?);
    }
    let mut play = Play::new(&world, &entrant.recipe, args.seed);
    while !play.is_over() {
        play.tick();
        if args.realtime {
            std::thread::sleep(REAL_TICK);
        }
    }
    if play.was_interrupted() {
        planner_flags::exit_interrupted();
    }
    report(&entrant, &play, args.json)
}

fn report(Entrant { name, recipe }: &Entrant, play: &Play, json: bool) -> Result<(), Failure> {
    let record = play.record();
    let first_failure = play.agent().strategy().log().and_then(|log| log.first_failure.as_deref());
    if let Some(cause) = first_failure {
        output::note(format_args!(
            "warning: {} replans failed, and A* look-ahead carried on. The first: {cause}",
            record.planner_failures
        ));
    }
    let domain = recipe.routing.planning().map(|planning| planning.encoding().name());
    if json {
        return output::print_json(&Report {
            agent: name,
            avoid: recipe.layer.name(),
            domain,
            record: &record,
            first_failure,
        });
    }
    output::print(describe(&record))?;
    let Some(planning) = recipe.routing.planning() else { return Ok(()) };
    let replans = Reason::ALL
        .iter()
        .filter(|&&reason| record.replans(reason) > 0)
        .map(|&reason| format!("{} {}", record.replans(reason), reason.name()));
    output::print(format_args!(
        "Planner {} on {}: {} calls, {} failed, {:.2} ms at the median and {:.2} ms at the 99th percentile.\n\
         Replans: {}. Rejoins: {}. {:.0}% of the moves followed a plan.",
        planning.planner().name(),
        planning.encoding().name(),
        record.planner_calls,
        record.planner_failures,
        record.plan_ms_median,
        record.plan_ms_p99,
        replans.collect::<Vec<_>>().join(", "),
        record.rejoins,
        100.0 * record.plan_moves as f64 / record.ticks.max(1) as f64,
    ))
}

fn describe(record: &Record) -> String {
    let ending = match record.ending {
        Some(Ending::Won) => "Won",
        Some(Ending::Lost) => "Game over",
        Some(Ending::TickLimit) => "Stopped at the level's tick limit",
        None => "Broken off",
    };
    format!(
        "{ending}. Score {}: {} from pills and {} from ghosts.\nLevels cleared: {}. Lives lost: {}. Ticks: {}. Seed: {}.",
        record.score,
        record.pill_points,
        record.ghost_points,
        record.levels_cleared,
        record.lives_lost,
        record.ticks,
        record.seed
    )
}
