//! A route strategy of your own, under each avoidance layer: `cargo run --release --example custom_agent`.

use pacplan::agent::{Agent, Caution, Layer, Strategy};
use pacplan::dice::Dice;
use pacplan::experiment::Play;
use pacplan::game::{Board, Game, Move, World};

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
    let (world, seed) = (World::paper(), 1);
    for layer in ["paper", "perceptron", "planning"] {
        let agent = Agent::new(
            Box::new(NearestPill),
            Layer::open(layer)?.build(),
            Game::agent_dice(seed),
        );
        println!(
            "{layer}: {} points",
            Play::with_agent(&world, agent, seed)
                .finish()
                .record()
                .score
        );
    }
    Ok(())
}
