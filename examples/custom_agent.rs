//! A route strategy of your own, under each avoidance layer: `cargo run --release --example custom_agent`.

use pacplan::agent::{Caution, Layer, Recipe, Routing, Strategy};
use pacplan::dice::Dice;
use pacplan::experiment::Play;
use pacplan::game::{Board, Move, World};

/// Walks to the nearest pill, and keeps out of a corridor that it has just fled.
struct NearestPill;

impl Strategy for NearestPill {
    fn advise(&mut self, board: Board, caution: Caution, _: &mut Dice) -> Move {
        let (maze, here) = (board.maze, board.state.pacman());
        let to_pills = maze.distances_from(board.state.pills());
        let ways = maze.exits(here).preferably_without(caution.fled);
        ways.iter()
            .min_by_key(|&way| to_pills[maze.step(here, way).index()])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::paper();
    let seed = 1;
    for layer in ["paper", "pursuit", "perceptron", "planning"] {
        // A recipe makes a fresh agent for each game, so it can enter a `Batch` too.
        let recipe = Recipe {
            routing: Routing::custom("nearest-pill", || Ok(NearestPill)),
            layer: Layer::open(layer)?,
        };
        let record = Play::new(&world, &recipe, seed).finish().record();
        println!("{layer}: {} points", record.score);
    }
    Ok(())
}
