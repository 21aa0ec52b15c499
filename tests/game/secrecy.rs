//! No agent is given the ghosts' stream, nor anything that singles out the game's seed.

use pacplan::agent::{Agent, Caution, Layer, Recipe, Routing, Strategy};
use pacplan::dice::Dice;
use pacplan::game::{Board, Game, Move, Rules, World};

use crate::executor::planning;

const PAIRS: u64 = 6;
/// Added to a seed, it changes only bits that the agent's dice must not depend on.
const SECRET: u64 = 0x5eed << 40;

fn world() -> World {
    let rules = Rules {
        random_move: 0.1,
        ..Rules::default()
    };
    World::paper().with_rules(rules).unwrap()
}

/// Whether some agent decides differently in two games whose boards have been the same so far.
fn peeks(agent_of: impl Fn(u64) -> Agent) -> bool {
    (0..PAIRS).any(|seed| {
        let seeds = [seed, seed + SECRET];
        let mut games = seeds.map(|seed| Game::new(world(), seed));
        let mut agents = seeds.map(&agent_of);
        while games[0].state() == games[1].state() {
            assert_eq!(games[0].state().ending(), None, "the ghosts should differ");
            let steps = [0, 1].map(|twin| agents[twin].decide(games[twin].board()));
            if steps[0] != steps[1] {
                return true;
            }
            games.iter_mut().for_each(|game| _ = game.tick(steps[0]));
        }
        false
    })
}

/// Takes for the seed the first of its suspects that would give it its dice, and steers by that game's future.
struct Cheat {
    suspects: Vec<u64>,
}

impl Strategy for Cheat {
    fn advise(&mut self, board: Board, _: Caution, dice: &mut Dice) -> Move {
        let mut suspects = self.suspects.iter().copied();
        let seed = suspects.find(|&seed| Game::agent_dice(seed) == *dice)?;
        let mut future = Game::new(board.world.clone(), seed);
        (0..100).for_each(|_| _ = future.tick(None));
        let ghosts = future.state().ghosts().iter();
        let omen: usize = ghosts.map(|ghost| ghost.tile().index()).sum();
        let moves: Vec<Move> = board.moves().collect();
        moves[omen % moves.len()]
    }
}

fn cheat(suspects: Vec<u64>, seed: u64) -> Agent {
    let strategy = Box::new(Cheat { suspects });
    Agent::new(strategy, Layer::None.build(), Game::agent_dice(seed))
}

#[test]
fn an_agent_that_is_told_the_seed_is_found_out() {
    assert!(peeks(|seed| cheat(vec![seed], seed)));
}

#[test]
fn the_dice_do_not_tell_an_agent_which_of_two_seeds_it_plays() {
    let suspects: Vec<u64> = (0..PAIRS).flat_map(|seed| [seed, seed + SECRET]).collect();
    assert!(!peeks(|seed| cheat(suspects.clone(), seed)));
}

#[test]
fn no_shipped_agent_peeks() {
    let planner = |domain| Routing::Planner(planning(domain, &world()));
    for (routing, layer) in [
        (Routing::Random, "paper"),
        (Routing::GreedyLookahead, "perceptron"),
        (Routing::GreedyLookahead, "planning"),
        (planner("corridors"), "pursuit"),
        (planner("timed"), "none"),
    ] {
        let layer = Layer::open(layer).unwrap();
        let recipe = Recipe { routing, layer };
        assert!(!peeks(|seed| recipe.for_seed(seed)));
    }
}
