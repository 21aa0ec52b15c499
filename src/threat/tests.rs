//! The bound on the ghosts, against games in which they really move.

use super::Danger;
use crate::dice::Dice;
use crate::files::Source;
use crate::game::{Rules, State, World};
use crate::maze::Maze;

const HORIZON: u32 = 12;
const LOOPS: &str = "Po....o..\n.%%.%%%%.\n.%%G%..%.\n.o.....G.";

/// Short frights and odd speeds, so that ghosts often recover between two tiles within the horizon.
/// Blinky changes his speed after a few pills.
fn random_world(mut rules: Rules, dice: &mut Dice) -> World {
    rules.set("ghosts", "random").unwrap();
    rules.fright_ticks = 1 + dice.below(9) as u16;
    rules.frightened_speed = [30, 50, 75, 100][dice.below(4)];
    rules.ghost_speed = [80, 100, 130][dice.below(3)];
    rules.blinky_fast_speed = [100, 200][dice.below(2)];
    rules.blinky_fast_after = 10;
    let maze = Maze::parse(&Source::new("loops", LOOPS)).unwrap();
    World::new(vec![maze], rules, 1).unwrap()
}

#[test]
fn pacman_is_never_caught_where_the_bound_calls_it_safe() {
    let mut dice = Dice::new(0);
    let mut danger = Danger::default();
    for rules in [Rules::paper(), Rules::berkeley()] {
        let mut deaths_after_fright = 0;
        let mut safe_ticks = 0;
        for _ in 0..3000 {
            let world = random_world(rules.clone(), &mut dice);
            let mut state = State::new(&world);
            let mut surveyed = None;
            while state.ending().is_none() {
                let board = world.board(&state);
                let (since, was_frightened) = *surveyed.get_or_insert_with(|| {
                    danger.survey(board, HORIZON);
                    (state.ticks(), state.fright_ticks() > 0)
                });
                let moves: Vec<_> = board.moves().collect();
                let step = moves[dice.below(moves.len())];
                let tile = board.destination(step);
                let events = state.advance(&world, step, Some(&mut dice));
                let tick = (state.ticks() - since) as u32;
                // The bound holds until Pac-Man eats a power pill or a ghost.
                let holds = !events.power_pill && events.ghosts_eaten == 0;
                if holds && events.death.is_some() {
                    assert!(!danger.is_safe(tile, tick), "{:?}", world.rules());
                    deaths_after_fright += u32::from(was_frightened);
                }
                safe_ticks += u32::from(danger.is_safe(tile, tick));
                if !holds || events.death.is_some() || tick == HORIZON {
                    surveyed = None;
                }
            }
        }
        assert!(deaths_after_fright > 100 && safe_ticks > 10_000);
    }
}
