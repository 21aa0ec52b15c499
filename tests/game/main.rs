//! Mazes, rules, agents and encodings, through the library.

mod avoidance;
mod berkeley;
mod controllers;
mod encodings;
mod executor;
mod ghosts;
mod invariants;
mod mazes;
mod own_agents;
mod paper_agents;
mod rules;
mod secrecy;
mod timed;

use pacplan::files::Source;
use pacplan::game::{Events, Game, Move, Rules, World};
use pacplan::maze::{Direction, Maze};

/// Rules with no luck, under which a ghost makes one step a tick.
fn steady() -> Rules {
    Rules {
        ghost_speed: 100,
        blinky_fast_speed: 100,
        frightened_speed: 100,
        random_move: 0.0,
        ..Rules::default()
    }
}

/// Rules under which no ghost moves.
fn frozen() -> Rules {
    Rules {
        ghost_speed: 0,
        blinky_fast_speed: 0,
        frightened_speed: 0,
        ..steady()
    }
}

fn world(rows: &[&str], rules: Rules) -> World {
    World::new(
        vec![Maze::parse(&Source::new("test", rows.join("\n"))).unwrap()],
        rules,
        1,
    )
    .unwrap()
}

/// The paper's first maze alone.
fn one_level(rules: Rules) -> World {
    World::new(World::paper().mazes().to_vec(), rules, 1).unwrap()
}

fn game(rows: &[&str], rules: Rules) -> Game {
    Game::new(world(rows, rules), 0)
}

/// U, L, D or R; anything else stands still.
fn step(letter: char) -> Move {
    "ULDR".find(letter).map(|index| Direction::ALL[index])
}

/// Gives the events of the last move.
fn play(game: &mut Game, moves: &str) -> Events {
    moves
        .chars()
        .fold(Events::default(), |_, letter| game.tick(step(letter)))
}

fn pacman_at(game: &Game) -> (u16, u16) {
    let point = game.board().maze.point(game.state().pacman());
    (point.x, point.y)
}

fn ghost_at(game: &Game, index: usize) -> (u16, u16) {
    let point = game.board().maze.point(game.state().ghosts()[index].tile());
    (point.x, point.y)
}
