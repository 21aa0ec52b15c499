//! `pacplan play`.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pacplan::agent::{Joystick, Layer, Reason, Recipe, Routing};
use pacplan::diagnostic::counted;
use pacplan::encoding::Encoding;
use pacplan::experiment::{Decision, Entrant, Play, Record, Recorder, Trace};
use pacplan::files;
use pacplan::game::{Ending, Game, World};
use serde::Serialize;

use super::agent_flags::{
    AGENT_HELP, AVOID_HELP, Choices, DOMAIN_HELP, HUMAN, LATENCY_HELP, PLANNER_HELP,
};
use super::game_flags::BoardFlags;
use super::guard::{Content, Output};
use super::interrupt::{self, lock};
use super::planner_flags::PlannerFlags;
use super::terminal::Terminal;
use super::watch::{self, Progress};
use super::{Exit, Failure, output, progress};

/// About the arcade's pace.
const REAL_TICK: Duration = Duration::from_millis(100);

const TICKS_BETWEEN_REPORTS: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan play --watch
  pacplan play --planner fast-downward --domain tiles --levels 1
  pacplan play --avoid planning --seed 7 --record game.json --json
  pacplan play --rules berkeley --ghosts directional --maze smallClassic.lay
  pacplan play --state task/state.json --trace ticks.jsonl")]
pub struct Args {
    #[command(flatten)]
    board: BoardFlags,
    #[arg(long, default_value = "planner", help = format!("{AGENT_HELP}; or human, with the arrow keys"))]
    agent: String,
    #[arg(long, help = PLANNER_HELP)]
    planner: Option<String>,
    #[arg(long, help = DOMAIN_HELP)]
    domain: Option<String>,
    #[arg(long, value_name = "LAYER", help = format!("{AVOID_HELP} [default: pursuit; none for a timed domain]"))]
    avoid: Option<String>,
    #[arg(long, value_name = "TICKS", conflicts_with = "realtime", help = LATENCY_HELP)]
    latency: Option<u32>,
    /// Show the game on the terminal
    #[arg(long)]
    watch: bool,
    /// Save the game for `replay`
    #[arg(long, value_name = "FILE", value_parser = Content::Replay.output())]
    record: Option<Output>,
    /// Save a line of JSON for each tick: the board, the plan, the move and who chose it
    #[arg(long, value_name = "FILE", value_parser = Content::Trace.output())]
    trace: Option<Output>,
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

/// The files that are written of a game as it is played.
struct Logs {
    replay: Option<(Output, Recorder)>,
    trace: Option<(Output, Trace)>,
    has_ticks: bool,
}

impl Logs {
    fn new(args: &Args, game: &Game, entrant: &Entrant) -> Result<Self, Failure> {
        let layer = entrant.recipe.layer.name();
        let recorder = || Recorder::from_game(game.clone(), args.board.seed, &entrant.name, &layer);
        let trace = |path| Trace::new(game.clone()).map(|trace| (path, trace));
        Ok(Self {
            replay: args.record.clone().map(|path| (path, recorder())),
            trace: args.trace.clone().map(trace).transpose()?,
            has_ticks: false,
        })
    }

    /// Has them saved at a signal too, as when the terminal is closed. The game's own thread may
    /// never get its turn again.
    fn shared(self) -> Arc<Mutex<Self>> {
        let are_wanted = self.are_wanted();
        let logs = Arc::new(Mutex::new(self));
        if are_wanted {
            let logs = Arc::clone(&logs);
            interrupt::on_interrupt(move || {
                if let Err(failure) = lock(&logs).save() {
                    output::note(format_args!("error: {}", failure.message));
                }
            });
        }
        logs
    }

    fn are_wanted(&self) -> bool {
        self.replay.is_some() || self.trace.is_some()
    }

    fn push(&mut self, decision: &Decision) -> Result<(), Failure> {
        self.has_ticks = true;
        if let Some((_, recorder)) = &mut self.replay {
            recorder.push_decision(decision);
        }
        if let Some((_, trace)) = &mut self.trace {
            trace.push(decision)?;
        }
        Ok(())
    }

    /// A game that never began leaves earlier files as they are.
    fn save(&mut self) -> Result<(), Failure> {
        if let Some((path, recorder)) = self.replay.take().filter(|_| self.has_ticks) {
            files::write(path, recorder.replay().to_json())?;
        }
        if let Some((path, trace)) = self.trace.take().filter(|_| self.has_ticks) {
            trace.save(&path)?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.board.game()?;
    let seed = args.board.seed;
    let is_human = args.agent == HUMAN;
    let joystick = is_human.then(Joystick::default);
    let entrant = match &joystick {
        Some(joystick) => human(&args, joystick.clone())?,
        None => entrant(&args, game.world())?,
    };
    let logs = Logs::new(&args, &game, &entrant)?;
    let has_logs = logs.are_wanted();
    let logs = logs.shared();
    let agent = entrant.recipe.for_seed(seed);
    let mut play = Play::from_game(game, agent, seed);

    let (progress, interrupted) = if args.watch || is_human {
        let encoding = match entrant.recipe.routing.planning() {
            Some(planning) => planning.encoding().clone(),
            None => Encoding::open("tiles")?.into(),
        };
        let mut terminal = Terminal::open(encoding)?;
        let log = |decision: &Decision| lock(&logs).push(decision);
        let progress = watch::run(&mut terminal, play, &entrant.name, joystick, log);
        (progress, terminal.interrupted)
    } else {
        let log = |decision: &Decision| lock(&logs).push(decision);
        let ended = run_unwatched(&mut play, args.realtime, has_logs.then_some(log));
        if pacplan::cancel::is_requested() {
            return Err(Failure::quiet(Exit::BadInput));
        }
        (ended, play.was_interrupted())
    };
    // A game in which the agent failed is saved too, since it shows how.
    lock(&logs).save()?;
    if interrupted {
        interrupt::exit_interrupted();
    }
    report(&entrant, progress?, args.json)?;
    if !(args.json || args.watch || is_human) {
        output::note("Add --watch to see the game.");
    }
    Ok(())
}

fn run_unwatched(
    play: &mut Play,
    realtime: bool,
    log: Option<impl Fn(&Decision) -> Result<(), Failure>>,
) -> Result<Progress, Failure> {
    while !play.is_over() {
        let (step, _) = play.tick();
        if let Some(cause) = play.failure() {
            return Err(watch::agent_failed(cause));
        }
        if let Some(log) = &log {
            log(&Decision::of(play, step))?;
        }
        let state = play.game().state();
        if state.ticks().is_multiple_of(TICKS_BETWEEN_REPORTS) {
            progress::say(|| format!("tick {}, score {}", state.ticks(), state.score()));
        }
        if realtime {
            std::thread::sleep(REAL_TICK);
        }
    }
    Ok(Progress::of(play, None))
}

fn entrant(args: &Args, world: &World) -> Result<Entrant, Failure> {
    let mut entrant = Choices {
        agents: std::slice::from_ref(&args.agent),
        planners: args.planner.as_slice(),
        domains: args.domain.as_slice(),
        layers: args.avoid.as_slice(),
        latency: args.latency,
        flags: &args.flags,
    }
    .roster()?
    .entrant(world)?;
    if let Some(planning) = entrant.recipe.routing.planning().filter(|_| args.realtime) {
        entrant.recipe.routing = Routing::Planner(planning.clone().in_background()?);
    }
    Ok(entrant)
}

fn human(args: &Args, joystick: Joystick) -> Result<Entrant, Failure> {
    if args.planner.is_some()
        || args.domain.is_some()
        || args.avoid.is_some()
        || args.latency.is_some()
    {
        return Err(Failure::new(
            Exit::BadInput,
            "--planner, --domain, --avoid and --latency do not apply to --agent human",
        ));
    }
    Ok(Entrant {
        name: HUMAN.into(),
        recipe: Recipe {
            routing: Routing::custom(HUMAN, move || Ok(joystick.clone())),
            layer: Layer::None,
        },
    })
}

fn report(
    Entrant { name, recipe }: &Entrant,
    progress: Progress,
    json: bool,
) -> Result<(), Failure> {
    let record = progress.record;
    let first_failure = progress.first_failure.as_deref();
    if let Some(cause) = first_failure {
        output::note(format_args!(
            "warning: {} failed, and A* look-ahead carried on. The first: {cause}",
            counted(record.planner_failures as usize, "replan")
        ));
    }
    let domain = recipe
        .routing
        .planning()
        .map(|planning| planning.encoding().name());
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
    let Some(planning) = recipe.routing.planning() else {
        return Ok(());
    };
    let replans = Reason::ALL
        .iter()
        .filter(|&&reason| record.replans(reason) > 0)
        .map(|&reason| format!("{} {}", record.replans(reason), reason.name()));
    output::print(format_args!(
        "Planner {} on {}: {}, {} failed, {:.2} ms at the median and {:.2} ms at the 99th percentile.\n\
         Replans: {}. Rejoins: {}. {:.0}% of the moves followed a plan.",
        planning.planner().name(),
        planning.encoding().name(),
        counted(record.planner_calls as usize, "call"),
        record.planner_failures,
        record.plan_ms_median,
        record.plan_ms_p99,
        replans.collect::<Vec<_>>().join(", "),
        record.rejoins,
        100.0 * record.plan_moves as f64 / record.ticks.max(1) as f64,
    ))
}

pub fn describe(record: &Record) -> String {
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
