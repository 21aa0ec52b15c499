//! Routes and replans of the embedded planner, beside Fast Downward on the same files.

use std::path::PathBuf;
use std::time::Duration;

use pacplan::agent::{Agent, Layer, Planning, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::experiment::{Play, sample_states, shortest_route};
use pacplan::game::{Game, Rules, State, World};
use pacplan::pddl::validate;
use pacplan::planner::{self, Settings};
use pacplan::solver::{self, Aim, Options, Outcome};
use pacplan::{files, maze};

use crate::measure::{self, geometric_mean, median, milliseconds, percentile, timed};

const ROOM_SIDE: usize = 512;
/// A game is cut short after this many moves.
const MAX_TICKS: usize = 6000;
const LIMIT: Duration = Duration::from_secs(60);

/// Routes and replans of the embedded planner, beside Fast Downward on the same files
#[derive(clap::Args)]
pub struct Args {
    /// The seed of the first board
    #[arg(long, default_value_t = 500_000)]
    seed: u64,
    /// Mid-game boards on the paper's mazes; there are a quarter as many of each other kind
    #[arg(long, default_value_t = 200)]
    boards: usize,
    /// Of each kind, this many boards also go to `pacplan solve` and Fast Downward as files
    #[arg(long, default_value_t = 20)]
    processes: usize,
    /// Boards of 90 x 97; with any, also one of 280 x 310 and an open room of 512 x 512
    #[arg(long, default_value_t = 10)]
    large: usize,
    /// Games on the paper's mazes, and on mazes of 90 x 97, whose replans are timed
    #[arg(long, default_value_t = 10)]
    games: usize,
    /// Write each board here as a layout file named after its optimum, for another solver to check
    #[arg(long)]
    layouts: Option<PathBuf>,
}

type Boards = Vec<(World, State)>;

pub fn run(args: Args) {
    if args.boards > 0 {
        usual(&args);
    }
    if args.large > 0 {
        large(&args);
    }
    if args.games > 0 {
        in_games(&args);
    }
}

/// The replans of whole games. A large maze takes many lives, or no game would get far into it.
fn in_games(args: &Args) {
    let large = |seed| {
        let rules = Rules {
            lives: 99,
            ..Rules::default()
        };
        World::new(vec![maze::generate(90, 97, seed).unwrap()], rules, 1).unwrap()
    };
    let kinds: [(&str, &dyn Fn(u64) -> World); 2] =
        [("paper's mazes", &|_| World::paper()), ("90 x 97", &large)];
    println!(
        "\n| Games, with `--avoid pursuit` | Replans | ms: median, p99, most |\n|---|---|---|"
    );
    for (kind, world_of) in kinds {
        let mut times = Vec::new();
        for seed in (args.seed..).take(args.games) {
            let world = world_of(seed);
            let planner = planner::open(planner::EMBEDDED, &Settings::default()).unwrap();
            let recipe = Recipe {
                routing: Routing::Planner(Planning::fitted(planner, &world).unwrap()),
                layer: Layer::Pursuit,
            };
            let mut play = Play::new(&world, &recipe, seed);
            for _ in 0..MAX_TICKS {
                if !play.is_over() {
                    play.tick();
                }
            }
            let log = play.agent().strategy().log().unwrap();
            assert_eq!(log.first_failure, None);
            times.extend(log.times.iter().copied().map(milliseconds));
        }
        println!(
            "| {} on {kind} | {} | {:.2}, {:.2}, {:.1} |",
            args.games,
            times.len(),
            median(&times),
            percentile(&times, 99.0),
            percentile(&times, 100.0)
        );
    }
}

fn world_of(maze: maze::Maze) -> World {
    World::new(vec![maze], Rules::default(), 1).unwrap()
}

/// The board once Pac-Man has eaten all but a part of the pills, by Greedy-Lookahead's moves and with no ghosts.
fn eaten_down(world: &World, part_left: f64, seed: u64) -> State {
    let mut state = State::new(world).without_ghosts();
    let left = (state.pills_left() as f64 * part_left) as usize;
    let mut agent = Agent::new(
        Routing::GreedyLookahead.build(),
        Layer::None.build(),
        Game::agent_dice(seed),
    );
    while state.pills_left() as usize > left && state.ending().is_none() {
        let step = agent.decide(world.board(&state));
        state.advance(world, step, None);
    }
    state
}

fn large(args: &Args) {
    let generated = |width, height, seed| world_of(maze::generate(width, height, seed).unwrap());
    let boards_with = |part_left: f64| -> Boards {
        let board = |seed| {
            let world = generated(90, 97, seed);
            let state = eaten_down(&world, part_left, seed);
            (world, state)
        };
        (args.seed..).take(args.large).map(board).collect()
    };
    let full = |world: World| vec![(world.clone(), State::new(&world))];
    let wall = "%".repeat(ROOM_SIDE);
    let floor = format!("%{}%\n", ".".repeat(ROOM_SIDE - 2)).repeat(ROOM_SIDE - 2);
    let room = format!("{wall}\n{}{wall}", floor.replacen("...", "..P", 1));
    let kinds = [
        ("90 x 97, full", boards_with(1.0)),
        ("90 x 97, half eaten", boards_with(0.5)),
        ("90 x 97, a tenth left", boards_with(0.1)),
        ("280 x 310, full", full(generated(280, 310, args.seed))),
        (
            "open room of 512 x 512",
            full(world_of(
                maze::Maze::parse(&files::Source::new("room", room)).unwrap(),
            )),
        ),
    ];
    let encoding = Encoding::open("corridors").unwrap();
    println!(
        "\n| Boards | A replan's route over the proved bound: mean, worst | `shortest_route`'s | Proved shortest by it | Replan, ms: median, most | Of that, ground and route: median | `shortest_route`, ms: median |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (kind, boards) in kinds {
        let [mut costs, mut best, mut bounds] = [(); 3].map(|()| Vec::new());
        let [mut totals, mut solving, mut proving] = [(); 3].map(|()| Vec::new());
        for (world, state) in &boards {
            let ((), total) = timed(|| {
                let export = encoding.export(world.board(state)).unwrap();
                let (solution, time) = timed(|| solver::solve(&export.job.task, &as_in_games()));
                let Outcome::Solved { plan, .. } = solution.outcome else {
                    panic!("no plan for {kind}")
                };
                validate(&export.job.task, &plan).unwrap();
                costs.push(export.route(&plan).unwrap().tiles.len() as f64);
                solving.push(time);
            });
            totals.push(total);
            let (shortest, time) = timed(|| shortest_route(world.board(state)).unwrap());
            best.push(shortest.moves as f64);
            bounds.push(shortest.lower_bound as f64);
            proving.push(time);
        }
        println!(
            "| {} of {kind} | {} | {} | {} | {:.1}, {:.1} | {:.1} | {:.0} |",
            boards.len(),
            excess(&costs, &bounds),
            excess(&best, &bounds),
            best.iter()
                .zip(&bounds)
                .filter(|(best, bound)| best == bound)
                .count(),
            median(&totals),
            percentile(&totals, 100.0),
            median(&solving),
            median(&proving)
        );
    }
}

/// Games draw their route from among those that are equally short.
fn as_in_games() -> Options {
    Options {
        tie_seed: Some(0),
        ..Options::default()
    }
}

fn usual(args: &Args) {
    let start = |world: World| (world.clone(), State::new(&world));
    let generated = || {
        (args.seed..)
            .take(args.boards / 4)
            .map(|seed| (seed, world_of(maze::generate(28, 31, seed).unwrap())))
    };
    let kinds: [(&str, Boards); 4] = [
        (
            "paper's mazes, full",
            maze::SHIPPED
                .map(|name| start(world_of(maze::Maze::open(name).unwrap())))
                .to_vec(),
        ),
        (
            "paper's mazes, mid-game",
            sample_states(&World::paper(), args.seed)
                .take(args.boards)
                .map(|state| (World::paper(), state))
                .collect(),
        ),
        (
            "generated, full",
            generated().map(|(_, world)| start(world)).collect(),
        ),
        (
            "generated, mid-game",
            generated()
                .map(|(seed, world)| (world.clone(), sample_states(&world, seed).next().unwrap()))
                .collect(),
        ),
    ];
    let encodings = ["tiles", "corridors"].map(|name| Encoding::open(name).unwrap());
    let optimum = |(world, state): &(World, State)| {
        shortest_route(world.board(state))
            .unwrap()
            .optimum()
            .unwrap() as f64
    };
    let optima = kinds
        .each_ref()
        .map(|(_, boards)| boards.iter().map(optimum).collect::<Vec<f64>>());
    if let Some(folder) = &args.layouts {
        let boards = kinds
            .iter()
            .flat_map(|(_, boards)| boards)
            .zip(optima.iter().flatten());
        for (index, ((world, state), optimum)) in boards.enumerate() {
            files::write(
                folder.join(format!("{index}-{optimum}.lay")),
                world.board(&state.without_ghosts()).draw().join("\n"),
            )
            .unwrap();
        }
    }

    println!(
        "| Boards | Encoding | Over the optimum: mean, worst | Replan, ms: median, p99 | Of that: export and read, ground, route, validate | Slowest proof, ms |"
    );
    println!("|---|---|---|---|---|---|");
    for (((kind, boards), optima), encoding) in kinds
        .iter()
        .zip(&optima)
        .flat_map(|kind| encodings.iter().map(move |encoding| (kind, encoding)))
    {
        println!(
            "| {} {kind} | {} | {} |",
            boards.len(),
            encoding.name(),
            in_process(encoding, boards, optima)
        );
    }
    if args.processes == 0 {
        return;
    }
    println!(
        "\n| Boards | Encoding | `solve`, ms | `lama-first`, ms | Times faster: mean, least | `lama-first` over the optimum: mean, worst | Solved by it | Ours accepted by VAL |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (((kind, boards), optima), encoding) in kinds
        .iter()
        .zip(&optima)
        .flat_map(|kind| encodings.iter().map(move |encoding| (kind, encoding)))
    {
        let boards = &boards[..args.processes.min(boards.len())];
        println!(
            "| {} {kind} | {} | {} |",
            boards.len(),
            encoding.name(),
            as_processes(encoding, boards, optima)
        );
    }
}

fn excess(costs: &[f64], optima: &[f64]) -> String {
    let over: Vec<f64> = costs
        .iter()
        .zip(optima)
        .map(|(cost, optimum)| 100.0 * (cost / optimum - 1.0))
        .collect();
    format!(
        "{:.2}%, {:.2}%",
        over.iter().sum::<f64>() / over.len() as f64,
        percentile(&over, 100.0)
    )
}

fn in_process(encoding: &Encoding, boards: &[(World, State)], optima: &[f64]) -> String {
    let mut costs = Vec::new();
    let mut totals = Vec::new();
    let mut phases = [(); 4].map(|()| Vec::new());
    let mut slowest_proof = 0.0_f64;
    for ((world, state), &optimum) in boards.iter().zip(optima) {
        let (export, exporting) = timed(|| encoding.export(world.board(state)).unwrap());
        let task = &export.job.task;
        let (solution, solving) = timed(|| solver::solve(task, &as_in_games()));
        let Outcome::Solved { plan, .. } = solution.outcome else {
            panic!("no plan for {}", export.job.problem.text)
        };
        let ((cost, route), checking) =
            timed(|| (validate(task, &plan).unwrap(), export.route(&plan).unwrap()));
        assert_eq!(cost.0, route.tiles.len() as f64);
        let times = [
            exporting,
            solution.statistics.grounding_ms,
            solution.statistics.search_ms,
            checking,
        ];
        phases
            .iter_mut()
            .zip(times)
            .for_each(|(phase, time)| phase.push(time));
        totals.push(exporting + solving + checking);
        costs.push(cost.0);

        let (proof, proving) = timed(|| {
            solver::solve(
                task,
                &Options {
                    aim: Aim::Optimal,
                    ..Options::default()
                },
            )
        });
        assert!(
            matches!(proof.outcome, Outcome::Solved { lower_bound, .. } if lower_bound.0 == optimum)
        );
        slowest_proof = slowest_proof.max(proving);
    }
    let phases = phases
        .map(|phase| format!("{:.2}", median(&phase)))
        .join(", ");
    format!(
        "{} | {:.2}, {:.2} | {phases} | {slowest_proof:.1}",
        excess(&costs, optima),
        median(&totals),
        percentile(&totals, 99.0)
    )
}

fn as_processes(encoding: &Encoding, boards: &[(World, State)], optima: &[f64]) -> String {
    let [mut ours, mut theirs, mut costs] = [(); 3].map(|()| Vec::new());
    let mut accepted = 0;
    for (world, state) in boards {
        let folder = tempfile::tempdir().unwrap();
        let [domain, problem, our_plan, their_plan] =
            ["domain.pddl", "problem.pddl", "ours", "plan"].map(|name| folder.path().join(name));
        let job = encoding.export(world.board(state)).unwrap().job;
        files::write(&domain, &job.domain.text)
            .and_then(|()| files::write(&problem, &job.problem.text))
            .unwrap();
        let solved = measure::process(
            measure::pacplan().arg("solve").args([&domain, &problem]),
            LIMIT,
        );
        files::write(&our_plan, &solved.stdout).unwrap();
        ours.push(milliseconds(solved.wall));
        theirs.push(milliseconds(
            measure::process(
                &mut measure::lama_first(folder.path(), &domain, &problem),
                LIMIT,
            )
            .wall,
        ));
        accepted += usize::from(measure::val(&domain, &problem, &our_plan).is_some());
        costs.push(measure::val(&domain, &problem, &their_plan).unwrap_or(f64::NAN));
    }
    let ratios: Vec<f64> = theirs
        .iter()
        .zip(&ours)
        .map(|(theirs, ours)| theirs / ours)
        .collect();
    let solved = costs.iter().filter(|cost| cost.is_finite()).count();
    let speed = format!(
        "{:.1} | {:.0} | {:.0}, {:.0}",
        median(&ours),
        median(&theirs),
        geometric_mean(&ratios),
        percentile(&ratios, 0.0)
    );
    format!(
        "{speed} | {} | {solved} | {accepted}",
        excess(&costs, optima)
    )
}
