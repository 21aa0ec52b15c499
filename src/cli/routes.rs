//! `pacplan routes`.

use pacplan::experiment::{self, Entrant, Shortest, Walk};
use pacplan::game::State;
use pacplan::{files, view};
use serde::Serialize;

use super::agent_flags::{AGENT_HELP, Choices, DOMAIN_HELP, PLANNER_HELP};
use super::game_flags::BoardFlags;
use super::guard::{Content, Output};
use super::planner_flags::PlannerFlags;
use super::{Exit, Failure, output, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan routes --maze ms-pacman-2
  pacplan routes --samples 100 --planner embedded,fast-downward --domain tiles,corridors")]
pub struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// Use this many boards from the middle of games, from --seed on
    #[arg(long, value_name = "N", conflicts_with = "state", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    samples: Option<u32>,
    #[arg(long, value_name = "A,..", value_delimiter = ',', default_value = "greedy-lookahead,planner", help = AGENT_HELP)]
    agent: Vec<String>,
    #[arg(long, value_name = "P,..", value_delimiter = ',', help = PLANNER_HELP)]
    planner: Vec<String>,
    #[arg(long, value_name = "D,..", value_delimiter = ',', help = DOMAIN_HELP)]
    domain: Vec<String>,
    /// Draw the routes side by side
    #[arg(long, value_name = "FILE", conflicts_with = "samples", value_parser = Content::RoutesSvg.output())]
    svg: Option<Output>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlannerFlags,
}

/// Moves are totals over the boards.
#[derive(Serialize)]
struct Report {
    boards: usize,
    optimum: Option<usize>,
    lower_bound: usize,
    routes: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    name: String,
    /// `None` if it failed on any board.
    moves: Option<usize>,
    /// Over the optimum, or else the lower bound: the mean and the worst of the boards that it finished.
    percent_over: Option<f64>,
    worst_percent_over: Option<f64>,
    /// The median of the boards.
    plan_ms: f64,
    failures: usize,
    first_failure: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.board.game()?;
    let world = game.world();
    let entrants = Choices {
        agents: &args.agent,
        planners: &args.planner,
        domains: &args.domain,
        layers: &[],
        latency: None,
        flags: &args.flags,
    }
    .roster()?
    .entrants(world)?;
    let states: Vec<State> = match args.samples {
        Some(count) => experiment::sample_states(world, args.board.seed)
            .take(count as usize)
            .collect(),
        None => vec![game.state().clone()],
    };
    let shortest = states
        .iter()
        .map(|state| experiment::shortest_route(world.board(state)))
        .collect::<Result<Vec<_>, _>>()?;
    let progress = progress::bar((entrants.len() * states.len()) as u64);
    let walk_all = |entrant: &Entrant| {
        let walk =
            |state| experiment::walk(world.board(state), &entrant.recipe.routing, args.board.seed);
        states
            .iter()
            .map(walk)
            .inspect(|_| progress.inc(1))
            .collect()
    };
    let walks: Vec<Vec<Walk>> = entrants.iter().map(walk_all).collect();
    progress.finish_and_clear();
    let named = || {
        entrants
            .iter()
            .map(|entrant| entrant.name.as_str())
            .zip(&walks)
    };
    if let Some(path) = &args.svg {
        let firsts: Vec<_> = named().map(|(name, walks)| (name, &walks[0])).collect();
        files::write(path, view::routes_svg(game.board(), &shortest[0], &firsts))?;
    }
    let routes = named()
        .map(|(name, walks)| Line::new(name.into(), walks, &shortest))
        .collect();
    let total = Shortest {
        moves: shortest.iter().map(|board| board.moves).sum(),
        lower_bound: shortest.iter().map(|board| board.lower_bound).sum(),
    };
    let report = Report {
        boards: states.len(),
        optimum: total.optimum(),
        lower_bound: total.lower_bound,
        routes,
    };
    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(report.table(total.bound_name()))?;
    }
    for line in &report.routes {
        if let Some(cause) = &line.first_failure {
            output::note(format_args!("warning: {} failed: {cause}", line.name));
        }
    }
    let has_a_route = |line: &Line| line.failures < report.boards;
    if report.routes.iter().any(has_a_route) {
        Ok(())
    } else {
        Err(Failure::quiet(Exit::Limit))
    }
}

impl Line {
    fn new(name: String, walks: &[Walk], shortest: &[Shortest]) -> Self {
        let excesses: Vec<f64> = walks
            .iter()
            .zip(shortest)
            .filter_map(|(walk, best)| walk.percent_over(best))
            .collect();
        let milliseconds: Vec<f64> = walks
            .iter()
            .map(|walk| walk.time.as_secs_f64() * 1e3)
            .collect();
        Self {
            name,
            moves: walks.iter().map(Walk::moves).sum(),
            percent_over: (!excesses.is_empty())
                .then(|| excesses.iter().sum::<f64>() / excesses.len() as f64),
            worst_percent_over: excesses.iter().copied().reduce(f64::max),
            plan_ms: experiment::quantile(&milliseconds, 0.5),
            failures: walks.len() - excesses.len(),
            first_failure: walks.iter().find_map(|walk| walk.failure.clone()),
        }
    }
}

impl Report {
    fn table(&self, bound_name: &str) -> String {
        let moves = |total: usize| {
            if self.boards == 1 {
                total.to_string()
            } else {
                format!("{:.1}", total as f64 / self.boards as f64)
            }
        };
        let percent = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.1}%"));
        let over = format!("Over the {bound_name}");
        let mut header = vec!["Route", "Moves", &over, "Planning, ms"];
        if self.boards > 1 {
            header.extend(["Worst over", "Failures"]);
        }
        let mut rows = vec![vec![bound_name.into(), moves(self.lower_bound)]];
        for line in &self.routes {
            let cells = [
                line.name.clone(),
                line.moves.map_or("-".into(), moves),
                percent(line.percent_over),
                format!("{:.2}", line.plan_ms),
                percent(line.worst_percent_over),
                line.failures.to_string(),
            ];
            rows.push(cells[..header.len()].to_vec());
        }
        output::table(&header, 1, rows)
    }
}
