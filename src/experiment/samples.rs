//! Boards from the middle of real games.

use super::play::Play;
use crate::agent::Recipe;
use crate::dice::Dice;
use crate::game::{State, World};

/// Boards from the games of `first_seed` on, one from each, at a tick drawn evenly from the game.
/// Greedy-Lookahead plays them, so no planner has a say in which boards it is tried on.
pub fn sample_states(world: &World, first_seed: u64) -> impl Iterator<Item = State> {
    let recipe = Recipe::PAPER_LOOKAHEAD;
    (0..).map(move |offset| {
        let seed = first_seed.wrapping_add(offset);
        let whole = Play::new(world, &recipe, seed).finish();
        let length = whole.game().state().ticks();
        let mut play = Play::new(world, &recipe, seed);
        for _ in 0..Dice::new(seed).below(length as usize) {
            play.tick();
        }
        play.game().state().clone()
    })
}
