//! What the maze and state targets do with a game that they could read.

use std::sync::LazyLock;

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::encoding::Encoding;
use pacplan::files::Source;
use pacplan::game::Game;

static ENCODINGS: LazyLock<[Encoding; 2]> =
    LazyLock::new(|| ["corridors", "timed"].map(|name| Encoding::open(name).unwrap()));

/// `choice` picks the agent and the encoding.
pub fn briefly(mut game: Game, choice: usize) {
    let layer = Layer::open(["paper", "perceptron", "planning:1000"][choice % 3]).unwrap();
    let mut agent = Recipe {
        routing: Routing::GreedyLookahead,
        layer,
    }
    .build(Game::agent_dice(0));
    if game.state().ending().is_none() {
        ENCODINGS[choice % 2].export(game.board()).unwrap();
    }
    for _ in 0..10 {
        if game.state().ending().is_none() {
            game.tick(agent.decide(game.board()));
        }
    }
    assert_eq!(
        Game::from_json(&Source::new("saved", game.to_json()))
            .unwrap()
            .state(),
        game.state()
    );
}
