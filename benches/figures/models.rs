//! Pac-Man as courses model it, with ghosts, capsules and timers, beside Fast Downward on the same files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pacplan::dice::Dice;
use pacplan::encoding::Encoding;
use pacplan::experiment::{sample_states, shortest_route};
use pacplan::files::{self, Source};
use pacplan::game::{Rules, State, World};
use pacplan::maze::{self, Maze};
use pacplan::pddl::{Plan, validate};
use pacplan::planner::Job;
use pacplan::solver::{self, Options, Outcome};

use crate::measure::{self, median, milliseconds, percentile, timed};

const OUR_LIMIT: Duration = Duration::from_secs(5);
/// VAL writes out each `forall` at each step, which takes minutes on some models. Our validator then stands in.
const VAL_LIMIT: Duration = Duration::from_secs(3);
const GHOSTS: usize = 4;
/// The sizes of the generated boards, in turn. Optimal planners have a chance on the first.
const SIZES: [(usize, usize); 4] = [(15, 13), (28, 31), (28, 31), (28, 31)];
const SMALL_SIZES: [(usize, usize); 4] = [(9, 7), (11, 7), (9, 9), (11, 9)];
/// With more ghosts, few boards of those sizes have a plan.
const SMALL_GHOSTS: usize = 2;
/// Only boards whose shortest route is no longer go to an optimal planner.
const MAX_MOVES_TO_PROVE: f64 = 100.0;

/// Pac-Man with ghosts, capsules and timers, beside Fast Downward, with VAL on every plan
#[derive(clap::Args)]
pub struct Args {
    /// A folder with a folder for each model, which holds domain.pddl and problems with a `ghost` predicate
    corpus: Option<PathBuf>,
    /// Only models whose name contains one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Only write the generated boards and the replans into this folder, as MODEL/BOARD.pddl beside the domain
    #[arg(long)]
    write: Option<PathBuf>,
    /// The seed of the first board
    #[arg(long, default_value_t = 500_000)]
    seed: u64,
    /// Generated boards for each model in tests/data/models
    #[arg(long, default_value_t = 8)]
    boards: usize,
    /// Boards from games for each of those models
    #[arg(long, default_value_t = 40)]
    replans: usize,
    /// Seconds for `lama-first` on each board of the corpus, or 0 to leave it out
    #[arg(long, default_value_t = 5)]
    limit: u64,
    /// The same on each generated board
    #[arg(long, default_value_t = 1)]
    generated_limit: u64,
    /// Generate only boards that are small enough for a proof
    #[arg(long)]
    small: bool,
    /// Seconds for each prover to prove the optimum of each small board, or 0 to leave them out
    #[arg(long, default_value_t = 0)]
    prove: u64,
    /// The planners that try with `--optimal`, in turn, until one has a proof
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "embedded,symk,fast-downward"
    )]
    provers: Vec<String>,
}

/// A task, and how to compare its plans with the shortest route through the same pills with no ghosts.
struct Board {
    job: Job,
    shortest: f64,
    moves: Box<dyn Fn(&Plan) -> usize>,
}

/// What one planner did on the boards of one model.
#[derive(Default)]
struct Tally {
    proofs: usize,
    /// The plans that VAL refused.
    refused: usize,
    /// The plans that VAL had no time for.
    unchecked: usize,
    /// Of each valid plan, in percent over the shortest route.
    excess: Vec<f64>,
    /// Of the whole process.
    milliseconds: Vec<f64>,
}

pub fn run(args: Args) {
    println!(
        "| Model | Boards | Plans, proofs | Process, ms: median, most | Moves over the route with no ghosts: mean, worst | VAL: refused, too slow | Ground and solve, ms: median, most | `lama-first`: the same | Optima proved, and our worst over them |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let is_chosen = |folder: &PathBuf| {
        let path = folder.to_string_lossy();
        args.only.is_empty() || args.only.iter().any(|part| path.contains(part))
    };
    let corpus = args.corpus.iter().flat_map(|corpus| entries(corpus));
    for folder in corpus.filter(is_chosen) {
        report(
            &format!("corpus/{}", name_of(&folder)),
            &corpus_boards(&folder),
            args.limit,
            &args,
        );
    }
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/models");
    let models: Vec<(String, Encoding)> = ["tuning", "held-out"]
        .iter()
        .flat_map(|group| {
            entries(&models.join(group))
                .into_iter()
                .filter(is_chosen)
                .map(move |folder| {
                    (
                        format!("{group}/{}", name_of(&folder)),
                        Encoding::open(folder.to_str().unwrap()).unwrap(),
                    )
                })
        })
        .collect();
    let sizes = if args.small { SMALL_SIZES } else { SIZES };
    for (name, encoding) in models.iter().filter(|_| args.boards > 0) {
        let boards = (args.seed..)
            .zip(sizes.into_iter().cycle())
            .take(args.boards);
        let boards: Vec<Board> = boards
            .map(|(seed, size)| generated_board(encoding, size, seed))
            .collect();
        let Some(folder) = &args.write else {
            report(name, &boards, args.generated_limit, &args);
            continue;
        };
        for (number, board) in boards.iter().enumerate() {
            let stem = format!("board{number}-route{}", board.shortest);
            write(&board.job, &folder.join(name), &stem);
        }
    }
    if args.replans > 0 {
        println!(
            "\n| Model | Replans: plans, proofs, neither | ms: median, p90 | Of the median: ground, solve |"
        );
        println!("|---|---|---|---|");
        let states: Vec<State> = sample_states(&World::paper(), args.seed)
            .take(args.replans)
            .collect();
        for (name, encoding) in &models {
            let Some(folder) = &args.write else {
                println!("| {name} | {} |", replans(encoding, &states));
                continue;
            };
            for (number, state) in states.iter().enumerate() {
                let export = encoding.export(World::paper().board(state)).unwrap();
                write(&export.job, &folder.join(name), &format!("replan{number}"));
            }
        }
    }
}

fn write(job: &Job, folder: &Path, stem: &str) {
    std::fs::create_dir_all(folder).unwrap();
    files::write(folder.join("domain.pddl"), &job.domain.text).unwrap();
    files::write(folder.join(format!("{stem}.pddl")), &job.problem.text).unwrap();
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    entries.sort();
    entries
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// A step is a move if it has two cells. The other objects are counts, such as `n3`.
/// The shortest route is the bound of the task without its ghosts.
fn corpus_boards(folder: &Path) -> Vec<Board> {
    let domain = || Source::read(folder.join("domain.pddl")).unwrap();
    let board = |path: PathBuf| {
        let problem = Source::read(path).unwrap();
        let mut text = problem.text.clone();
        for (opening, closing) in [("(not (ghost ", "))"), ("(ghost ", ")")] {
            while let Some(start) = text.find(opening) {
                let length = text[start..].find(closing).unwrap() + closing.len();
                text.replace_range(start..start + length, "");
            }
        }
        let calm = Job::parse(domain(), Source::new("calm", text)).unwrap();
        let Outcome::Solved { lower_bound, .. } =
            solver::solve(&calm.task, &Options::default()).outcome
        else {
            panic!("{} has no plan even without ghosts", problem.name);
        };
        let job = Job::parse(domain(), problem).unwrap();
        let task = Job::parse(domain(), Source::new("copy", &job.problem.text))
            .unwrap()
            .task;
        let is_move = move |step: &&pacplan::pddl::Step| {
            step.args
                .iter()
                .filter(|&&object| !task.object_name(object).starts_with('n'))
                .count()
                > 1
        };
        Board {
            job,
            shortest: lower_bound.0,
            moves: Box::new(move |plan| plan.steps.iter().filter(&is_move).count()),
        }
    };
    entries(folder)
        .into_iter()
        .filter(|path| name_of(path) != "domain.pddl")
        .map(board)
        .collect()
}

/// A full maze with no nest, where the ghosts stand on tiles of pills.
fn generated_board(encoding: &Encoding, (width, height): (usize, usize), seed: u64) -> Board {
    let world_of = |maze| World::new(vec![maze], Rules::default(), 1).unwrap();
    let plain = world_of(maze::generate(width, height, seed).unwrap());
    let drawing = plain
        .board(&State::new(&plain).without_ghosts())
        .draw()
        .join("\n");
    let mut layout = drawing.replace(['N', '-'], "%").into_bytes();
    let mut pills: Vec<usize> = (0..layout.len())
        .filter(|&index| layout[index] == b'.')
        .collect();
    Dice::new(seed).shuffle(&mut pills);
    let is_small = SMALL_SIZES.contains(&(width, height));
    pills[..if is_small { SMALL_GHOSTS } else { GHOSTS }]
        .iter()
        .for_each(|&index| layout[index] = b'G');
    let world =
        world_of(Maze::parse(&Source::new("board", String::from_utf8(layout).unwrap())).unwrap());
    let state = State::new(&world);
    let board = world.board(&state);
    let export = encoding.export(board).unwrap();
    Board {
        job: encoding.export(board).unwrap().job,
        shortest: shortest_route(board).unwrap().optimum().unwrap() as f64,
        moves: Box::new(move |plan| export.route(plan).unwrap().tiles.len()),
    }
}

fn report(name: &str, boards: &[Board], their_limit: u64, args: &Args) {
    let mut ours = Tally::default();
    let mut theirs = Tally::default();
    let mut over_optima = Vec::new();
    let mut solving = Vec::new();
    for board in boards {
        let folder = tempfile::tempdir().unwrap();
        let [domain, problem, plan] =
            ["domain.pddl", "problem.pddl", "plan"].map(|name| folder.path().join(name));
        files::write(&domain, &board.job.domain.text).unwrap();
        files::write(&problem, &board.job.problem.text).unwrap();
        // Takes the plan file, if there is one, and gives its cost.
        let judge = |tally: &mut Tally, is_proof: bool, wall: Duration| {
            tally.milliseconds.push(milliseconds(wall));
            tally.proofs += usize::from(is_proof);
            let steps = Plan::parse(&board.job.task, &Source::read(&plan).ok()?).unwrap();
            let files = [&domain, &problem, &plan];
            let val = measure::process(measure::validator().args(files), VAL_LIMIT);
            tally.unchecked += usize::from(val.timed_out);
            let cost = if val.timed_out {
                Some(validate(&board.job.task, &steps).unwrap().0)
            } else {
                measure::val_cost(&val.stdout)
            };
            std::fs::remove_file(&plan).unwrap();
            tally.refused += usize::from(cost.is_none());
            tally.excess.extend(
                cost.map(|_| 100.0 * ((board.moves)(&steps) as f64 / board.shortest - 1.0)),
            );
            cost
        };

        let run = measure::process(
            measure::pacplan().arg("solve").args([&domain, &problem]),
            2 * OUR_LIMIT,
        );
        if run.code == Some(0) {
            files::write(&plan, &run.stdout).unwrap();
        }
        // The process also looks for an explanation after a proof.
        let options = Options {
            time_limit: Some(OUR_LIMIT),
            ..Options::default()
        };
        solving.push(timed(|| solver::solve(&board.job.task, &options)).1);
        let is_unsolvable = run.code == Some(1);
        let cost = judge(&mut ours, is_unsolvable, run.wall);
        if their_limit > 0 {
            let run = measure::process(
                &mut measure::lama_first(folder.path(), &domain, &problem),
                Duration::from_secs(their_limit),
            );
            let cost = judge(&mut theirs, matches!(run.code, Some(10..=12)), run.wall);
            assert!(
                cost.is_none() || !is_unsolvable,
                "a wrong proof for {}",
                board.job.problem.text
            );
        }
        if let Some(cost) = cost.filter(|_| args.prove > 0 && board.shortest <= MAX_MOVES_TO_PROVE)
        {
            let optimum = args.provers.iter().find_map(|prover| {
                let mut command = measure::pacplan();
                command
                    .arg("solve")
                    .args([&domain, &problem])
                    .args(["--optimal", "--planner", prover])
                    .env("PACPLAN_PYTHON", measure::python());
                let run = measure::process(&mut command, Duration::from_secs(args.prove));
                if run.code == Some(0) {
                    files::write(&plan, &run.stdout).unwrap();
                }
                judge(&mut Tally::default(), false, run.wall)
            });
            assert!(
                optimum.is_none_or(|optimum| optimum <= cost),
                "a wrong optimum"
            );
            over_optima.extend(optimum.map(|optimum| 100.0 * (cost / optimum - 1.0)));
        }
    }
    let optima = match over_optima.len() {
        0 => String::new(),
        count => format!("{count}, {:.1}%", percentile(&over_optima, 100.0)),
    };
    let theirs = if their_limit > 0 {
        theirs.cells().join("; ")
    } else {
        String::new()
    };
    println!(
        "| {name} | {} | {} | {:.0}, {:.0} | {theirs} | {optima} |",
        boards.len(),
        ours.cells().join(" | "),
        median(&solving),
        percentile(&solving, 100.0)
    );
}

impl Tally {
    fn cells(&self) -> [String; 4] {
        let excess = match self.excess.len() {
            0 => String::new(),
            count => format!(
                "{:.1}%, {:.1}%",
                self.excess.iter().sum::<f64>() / count as f64,
                percentile(&self.excess, 100.0)
            ),
        };
        [
            format!("{}, {}", self.excess.len(), self.proofs),
            format!(
                "{:.0}, {:.0}",
                median(&self.milliseconds),
                percentile(&self.milliseconds, 100.0)
            ),
            excess,
            format!("{}, {}", self.refused, self.unchecked),
        ]
    }
}

/// Export, solve, validate and read the route, as a game does, under a work limit of about a second.
fn replans(encoding: &Encoding, states: &[State]) -> String {
    let world = World::paper();
    let options = Options {
        work_limit: Some(300_000_000),
        tie_seed: Some(0),
        ..Options::default()
    };
    let mut endings = [0; 3];
    let [mut totals, mut grounding, mut solving] = [(); 3].map(|()| Vec::new());
    for state in states {
        let (statistics, time) = timed(|| {
            let export = encoding.export(world.board(state)).unwrap();
            let solution = solver::solve(&export.job.task, &options);
            match solution.outcome {
                Outcome::Solved { plan, .. } => {
                    validate(&export.job.task, &plan).unwrap();
                    export.route(&plan).unwrap();
                    endings[0] += 1;
                }
                Outcome::Unsolvable => endings[1] += 1,
                _ => endings[2] += 1,
            }
            solution.statistics
        });
        totals.push(time);
        grounding.push(statistics.grounding_ms);
        solving.push(statistics.search_ms);
    }
    let [plans, proofs, neither] = endings;
    format!(
        "{plans}, {proofs}, {neither} | {:.1}, {:.1} | {:.1}, {:.1}",
        median(&totals),
        percentile(&totals, 90.0),
        median(&grounding),
        median(&solving)
    )
}
