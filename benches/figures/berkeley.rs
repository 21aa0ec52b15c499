//! Berkeley's game on a folder of layouts: the planner beside A* under the `planning` layer, and the
//! `timed` domain beside both.

use std::ops::Range;
use std::path::PathBuf;

use pacplan::agent::Routing;
use pacplan::experiment::{Label, Record, summarise};
use pacplan::game::{Ending, Rules, State, World};
use pacplan::maze::Maze;

use crate::decisions::{Games, interval_text, planner_routing};

/// Games won and the share of the ceiling, on each layout against both kinds of ghosts
#[derive(clap::Args)]
pub struct Args {
    /// The layouts
    #[arg(required = true)]
    layouts: Vec<PathBuf>,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games of each strategy in each row
    #[arg(long, default_value_t = 50)]
    games: u64,
    /// Games of the timed domain in each row
    #[arg(long, default_value_t = 10)]
    timed_games: u64,
}

/// The games of one agent, in one row or in all.
#[derive(Default)]
struct Tally {
    games: Games,
    /// Each game's score over its ceiling, added up.
    shares: f64,
}

impl Tally {
    fn play(world: &World, routing: &Routing, layer: &str, seeds: Range<u64>) -> Self {
        let games = Games::play(world, routing, layer, seeds);
        let points: i64 = games.records.iter().map(|game| game.score).sum();
        let shares = points as f64 / ceiling(world) as f64;
        Self { games, shares }
    }

    /// Games are paired by seed, so those of each row get seeds of their own.
    fn add(&mut self, row: Self) {
        let first_seed = self.games.records.len() as u64;
        let renumber = |(seed, game)| Record { seed, ..game };
        let records = (first_seed..).zip(row.games.records).map(renumber);
        self.games.records.extend(records);
        self.games.times.extend(row.games.times);
        self.shares += row.shares;
    }

    fn cell(&self) -> String {
        let records = &self.games.records;
        if records.is_empty() {
            return "-".into();
        }
        let won = records
            .iter()
            .filter(|game| game.ending == Some(Ending::Won));
        let percent = |sum: f64| 100.0 * sum / records.len() as f64;
        format!(
            "{:.1}%, {:.1}%, {:.0}",
            percent(won.count() as f64),
            percent(self.shares),
            self.games.times.len() as f64 / records.len() as f64
        )
    }
}

/// The score for every pill, and every ghost on each power pill, in one move for each pill.
fn ceiling(world: &World) -> i64 {
    let start = State::new(world);
    let board = world.board(&start);
    let points = world.rules().mechanics().points;
    let ghosts = 0..start.ghosts().len();
    let hunt: u64 = ghosts.map(|earlier| points.ghost(earlier)).sum();
    let hunts = board.power_pills().count() as i64 * hunt as i64;
    let pills = i64::from(board.goal_pills_left()) * (points.pill as i64 + points.tick);
    points.level + pills + hunts
}

pub fn run(args: Args) {
    println!("Each cell has the games won, the share of the ceiling, and the moves of a game.\n");
    println!("| Layout | Ghosts | Planner | A* | Planner less A*, in points | `timed` |");
    println!("|---|---|---|---|---|---|");
    let seeds = |games| args.seed..args.seed + games;
    let mut totals: [Tally; 3] = Default::default();
    let mut label = Label::default();
    for path in &args.layouts {
        let maze = Maze::open(path.to_str().unwrap()).unwrap();
        for ghosts in ["random", "directional"] {
            let mut rules = Rules::berkeley();
            rules.set("ghosts", ghosts).unwrap();
            let world = World::new(vec![maze.clone()], rules, 1).unwrap();
            let planner = planner_routing(&world, None);
            let timed = planner_routing(&world, Some("timed"));
            let row = [
                (planner, "planning", args.games),
                (Routing::GreedyLookahead, "planning", args.games),
                (timed, "none", args.timed_games),
            ]
            .map(|(routing, layer, games)| Tally::play(&world, &routing, layer, seeds(games)));
            // An interval reads the worst score from the label's rules.
            label = Label::of_player(&world, "", "");
            print_row(&format!("`{}` | {ghosts}", maze.name()), &row, &label);
            for (total, tally) in totals.iter_mut().zip(row) {
                total.add(tally);
            }
        }
    }
    print_row("All | both", &totals, &label);
    let [planner, lookahead, timed] = totals.map(|total| total.games.mean_time());
    println!("\nMs a move: planner {planner:.3}, A* {lookahead:.3}, `timed` {timed:.3}");
}

fn print_row(name: &str, [planner, lookahead, timed]: &[Tally; 3], label: &Label) {
    let sets = [lookahead, planner].map(|tally| (label.clone(), tally.games.records.clone()));
    let difference = summarise(&sets, 0).remove(1).difference.unwrap();
    println!(
        "| {name} | {} | {} | {:+.0}, {} | {} |",
        planner.cell(),
        lookahead.cell(),
        difference.mean,
        interval_text(difference.interval),
        timed.cell()
    );
}
