//! Every command and the library's main calls, on small inputs, usual ones and ten times the usual.

use std::path::Path;
use std::time::Duration;

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::experiment::{Play, shortest_route};
use pacplan::files::Source;
use pacplan::game::{Game, Rules, World};
use pacplan::maze::{self, Maze};
use pacplan::pddl::{Task, validate};
use pacplan::solver::{self, Options, Outcome};

use crate::measure::{self, Measured, median, milliseconds, timed};

const LIMIT: Duration = Duration::from_secs(120);

/// Time and peak memory of every command and of the library's main calls; the default topic
#[derive(clap::Parser)]
pub struct Args {
    /// The seed of the mazes and the games
    #[arg(long, default_value_t = 700_000)]
    seed: u64,
    /// Only the commands that contain this
    #[arg(long, default_value = "")]
    only: String,
}

/// The sides of the maze, and the count of games, problems or generations in tenths of the usual.
const SIZES: [((usize, usize), u32); 3] = [((14, 13), 1), ((28, 31), 10), ((90, 97), 100)];

/// They run in order in one folder. `{size}` and `{seed}` are the maze's; `{n}` grows with the size, and `{n}0` is ten times that.
const COMMANDS: &[&str] = &[
    "generate maze --size {size} --seed {seed} --out maze.lay",
    "export --maze maze.lay --domain corridors --out corridors",
    "export --maze maze.lay --out tiles",
    "export --state tiles/state.json --domain timed --out timed",
    "solve tiles/domain.pddl tiles/problem.pddl --plan-file plan",
    "solve corridors/domain.pddl corridors/problem.pddl",
    "solve timed/domain.pddl timed/problem.pddl",
    "validate tiles/domain.pddl tiles/problem.pddl plan",
    "routes --maze maze.lay --svg routes.svg",
    "routes --samples {n}0 --seed {seed}",
    "play --maze maze.lay --levels 1 --seed {seed} --record game.json",
    "play --maze maze.lay --levels 1 --seed {seed} --agent greedy-lookahead",
    "play --maze maze.lay --levels 1 --seed {seed} --avoid perceptron",
    "play --maze maze.lay --levels 1 --seed {seed} --avoid planning",
    "play --maze maze.lay --levels 1 --seed {seed} --domain timed",
    "replay game.json",
    "replay game.json --gif game.gif --to 100",
    "compare --games {n}0 --seed {seed} --html page.html",
    "compare --agent random --games {n}000 --seed {seed} --csv rows.csv",
    "merge rows.csv --jsonl rows.jsonl",
    "check-domain tiles --maze maze.lay --samples 4 --seed {seed}",
    "generate set --count {n} --seed {seed} --out set",
    "train --generations {n} --games 1 --levels 1 --seed {seed} --out weights.json",
    "new-domain mine",
    "planners",
    "completions bash",
];
const WRITTEN_ONCE: [&str; 4] = ["rows.csv", "rows.jsonl", "set", "mine"];

pub fn run(args: Args) {
    let folders = SIZES.map(|_| tempfile::tempdir().unwrap());
    let sizes = || folders.iter().map(|folder| folder.path()).zip(SIZES);
    println!("| Command: ms, MB | Small | Usual | Ten times |\n|---|---|---|---|");
    for words in COMMANDS {
        // The first ones make the inputs of the others.
        if !words.contains(&args.only)
            && !["generate maze", "export", "solve tiles"]
                .iter()
                .any(|maker| words.starts_with(maker))
        {
            continue;
        }
        let cells = sizes().map(|(folder, ((width, height), count))| {
            let words = words
                .replace("{size}", &format!("{width}x{height}"))
                .replace("{n}", &count.to_string());
            cell(|| pacplan(folder, &words.replace("{seed}", &args.seed.to_string())))
        });
        row(&format!("`{}`", words.replace(" --seed {seed}", "")), cells);
    }
    if !args.only.is_empty() {
        return;
    }
    for encoding in ["tiles", "corridors"] {
        let files = |folder: &Path| {
            ["domain.pddl", "problem.pddl"].map(|file| folder.join(encoding).join(file))
        };
        let lama = |folder: &Path| {
            measure::process(
                &mut measure::lama_first(
                    &folder.join(encoding),
                    &files(folder)[0],
                    &files(folder)[1],
                ),
                LIMIT,
            )
        };
        row(
            &format!("Peer: `lama-first` on `{encoding}`"),
            sizes().map(|(folder, _)| cell(|| lama(folder))),
        );
    }
    let val = |folder: &Path| {
        let files = ["tiles/domain.pddl", "tiles/problem.pddl", "plan"];
        measure::process(measure::validator().args(files).current_dir(folder), LIMIT)
    };
    row(
        "Peer: VAL on `tiles`",
        sizes().map(|(folder, _)| cell(|| val(folder))),
    );

    engine(folders[0].path(), args.seed);
    hundredfold(folders[0].path(), args.seed);

    // These come last, because a child's peak memory counts from its parent's.
    println!("\n| Library call: µs | Small | Usual | Ten times |\n|---|---|---|---|");
    let columns = SIZES.map(|(size, _)| library(size, args.seed));
    for (index, (name, _)) in columns[0].iter().enumerate() {
        row(
            name,
            columns.iter().map(|column| {
                format!(
                    "{:.*}",
                    if column[index].1 < 0.001 { 2 } else { 0 },
                    1e3 * column[index].1
                )
            }),
        );
    }
}

fn row(name: &str, cells: impl Iterator<Item = String>) {
    println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
}

fn pacplan(folder: &Path, words: &str) -> Measured {
    // These would be resumed or refused in a second run.
    if let Some(path) = words
        .rsplit(' ')
        .next()
        .filter(|last| WRITTEN_ONCE.contains(last))
        .map(|last| folder.join(last))
    {
        let _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
    }
    measure::process(
        measure::pacplan()
            .args(words.split(' '))
            .current_dir(folder),
        LIMIT,
    )
}

/// The median of as many runs as fit in half a second, and of nine at most.
fn cell(run: impl Fn() -> Measured) -> String {
    let (mut times, mut memory) = (Vec::new(), 0);
    while times.len() < 9 && times.iter().sum::<f64>() < 500.0 {
        let measured = run();
        if measured.timed_out {
            return format!("over {} s", LIMIT.as_secs());
        }
        assert_eq!(
            measured.code,
            Some(0),
            "{}{}",
            measured.stdout,
            measured.stderr
        );
        times.push(milliseconds(measured.wall));
        memory = memory.max(measured.peak_memory >> 20);
    }
    format!(
        "{:.*}, {memory}",
        usize::from(median(&times) < 10.0),
        median(&times)
    )
}

/// Median milliseconds of each call.
fn library((width, height): (usize, usize), seed: u64) -> Vec<(&'static str, f64)> {
    fn time<T>(call: impl Fn() -> T) -> f64 {
        median(&[(); 7].map(|()| timed(&call).1))
    }
    let maze = maze::generate(width, height, seed).unwrap();
    let layout = Source::new("maze", maze.rows().join("\n"));
    let world = World::new(vec![maze], Rules::default(), 1).unwrap();
    let (game, tiles) = (
        Game::new(world.clone(), seed),
        Encoding::open("tiles").unwrap(),
    );
    let (job, saved) = (
        tiles.export(game.board()).unwrap().job,
        Source::new("state", game.to_json()),
    );
    let solve = || solver::solve(&job.task, &Options::default());
    let Outcome::Solved { plan, .. } = solve().outcome else {
        panic!("no plan")
    };
    let per_tick = |routing| {
        let recipe = Recipe {
            routing,
            layer: Layer::Paper,
        };
        let (ticks, time) = timed(|| {
            (seed..seed + 100)
                .map(|seed| {
                    Play::new(&world, &recipe, seed)
                        .finish()
                        .game()
                        .state()
                        .ticks()
                })
                .sum::<u64>()
        });
        time / ticks as f64
    };
    vec![
        ("`Maze::parse`", time(|| Maze::parse(&layout))),
        ("`Play::tick`, Random", per_tick(Routing::Random)),
        (
            "`Play::tick`, Greedy-Lookahead",
            per_tick(Routing::GreedyLookahead),
        ),
        ("`Game::to_json`", time(|| game.to_json())),
        ("`Game::from_json`", time(|| Game::from_json(&saved))),
        (
            "`Encoding::export`, `tiles`",
            time(|| tiles.export(game.board())),
        ),
        (
            "`Task::parse`",
            time(|| Task::parse(job.task.domain(), &job.problem)),
        ),
        ("`solver::solve`", time(solve)),
        ("`pddl::validate`", time(|| validate(&job.task, &plan))),
        ("`shortest_route`", timed(|| shortest_route(game.board())).1),
    ]
}

fn json(measured: &Measured) -> serde_json::Value {
    serde_json::from_str(&measured.stdout).unwrap_or_else(|_| panic!("{}", measured.stderr))
}

fn engine(folder: &Path, seed: u64) {
    const GAMES: u64 = 200_000;
    let run = |jobs| {
        let measured = pacplan(
            folder,
            &format!("compare --agent random --games {GAMES} --seed {seed} --jobs {jobs} --json"),
        );
        (
            json(&measured)["agents"][0]["ticks"].as_f64().unwrap()
                / measured.wall.as_secs_f64()
                / 1e6,
            measured.peak_memory,
        )
    };
    let pairs = [(); 5].map(|()| (run(1), run(2)));
    println!(
        "\n`compare --agent random`: {:.1} million ticks a second on one core, {:.2} times that on two, and {} bytes a game.",
        median(&pairs.map(|(one, _)| one.0)),
        median(&pairs.map(|(one, two)| two.0 / one.0)),
        pairs[0].0.1 / GAMES
    );
}

fn hundredfold(folder: &Path, seed: u64) {
    println!(
        "\n| 280 x 310 | `export`: s, MB | `solve`: s, MB | Moves | Lower bound | Gap |\n|---|---|---|---|---|---|"
    );
    pacplan(
        folder,
        &format!("generate maze --size 280x310 --seed {seed} --out huge.lay"),
    );
    for encoding in ["tiles", "corridors"] {
        let runs = [
            &format!("export --maze huge.lay --domain {encoding} --out huge"),
            "solve huge/domain.pddl huge/problem.pddl --json",
        ]
        .map(|words| pacplan(folder, words));
        let [moves, bound] =
            ["cost", "lower_bound"].map(|key| json(&runs[1])[key].as_f64().unwrap());
        let costs = runs
            .iter()
            .map(|run| format!("{:.2}, {}", run.wall.as_secs_f64(), run.peak_memory >> 20));
        row(
            &format!("`{encoding}`"),
            costs.chain([
                moves.to_string(),
                bound.to_string(),
                format!("{:.1}%", 100.0 * (moves / bound - 1.0)),
            ]),
        );
    }
}
