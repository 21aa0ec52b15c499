//! Sets of problems in the layout of the International Planning Competition.

use serde::Serialize;

use super::routes::shortest_route;
use super::samples::sample_states;
use crate::agent::export_solvable;
use crate::diagnostic::Diagnostic;
use crate::encoding::{Encoding, FILE_NAMES};
use crate::files;
use crate::game::{Rules, State, World};
use crate::maze;

/// The size of the first maze of a set.
const SMALLEST: (usize, usize) = (9, 7);
/// For each problem of a set from play, this many boards are sampled to choose from.
const SAMPLES_PER_PROBLEM: usize = 4;

/// Where the problems of a set come from.
pub enum Origin {
    /// Full generated mazes that grow to this width and height.
    Mazes(usize, usize),
    /// Boards from games in this world, with more and more pills left.
    Play(World),
}

#[derive(Serialize)]
struct IndexRow<'a> {
    problem: &'a str,
    width: usize,
    height: usize,
    pills: u32,
    best_moves: usize,
    lower_bound: usize,
    proved: bool,
}

/// The files of a set of `count` problems of rising difficulty, by name: the domain, the problems and `index.csv`.
pub fn benchmark_set(
    encoding: &Encoding,
    origin: &Origin,
    count: usize,
    seed: u64,
) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut files = vec![(FILE_NAMES[0].to_string(), encoding.texts()[0].to_string())];
    let mut index = csv::Writer::from_writer(Vec::new());
    let digits = count.to_string().len().max(2);
    for (number, (world, state)) in (1..).zip(boards(origin, count, seed)?) {
        let board = world.board(&state);
        let name = format!("p{number:0digits$}.pddl");
        let shortest = shortest_route(board)?;
        let row = IndexRow {
            problem: &name,
            width: board.maze.width(),
            height: board.maze.height(),
            pills: state.pills_left(),
            best_moves: shortest.moves,
            lower_bound: shortest.lower_bound,
            proved: shortest.optimum().is_some(),
        };
        index.serialize(row).expect("a row is plain data");
        files.push((name, export_solvable(encoding, board)?.job.problem.text));
    }
    files.push(("index.csv".into(), files::csv_text(index)));
    Ok(files)
}

fn boards(origin: &Origin, count: usize, seed: u64) -> Result<Vec<(World, State)>, Diagnostic> {
    match origin {
        &Origin::Mazes(width, height) => {
            let size = |first: usize, last: usize, index| {
                last - last.saturating_sub(first) * (count - 1 - index) / (count - 1).max(1)
            };
            let board = |index| {
                let maze = maze::generate(
                    size(SMALLEST.0, width, index),
                    size(SMALLEST.1, height, index),
                    seed.wrapping_add(index as u64),
                )?;
                let world = World::new(vec![maze], Rules::default(), 1)?;
                Ok((world.clone(), State::new(&world)))
            };
            // The largest comes first, so that a size past the limit is refused at once.
            let mut boards = (0..count).rev().map(board).collect::<Result<Vec<_>, _>>()?;
            boards.reverse();
            Ok(boards)
        }
        Origin::Play(world) => {
            let mut states: Vec<State> = sample_states(world, seed)
                .take(count * SAMPLES_PER_PROBLEM)
                .collect();
            states.sort_by_key(State::pills_left);
            Ok(states
                .into_iter()
                .skip(SAMPLES_PER_PROBLEM / 2)
                .step_by(SAMPLES_PER_PROBLEM)
                .map(|state| (world.clone(), state))
                .collect())
        }
    }
}
