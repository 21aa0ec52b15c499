//! Ghosts that a library user brings or steers.

use std::sync::Arc;

use pacplan::dice::Dice;
use pacplan::files::Source;
use pacplan::game::{Board, Game, GhostController, Move};
use pacplan::maze::{Direction, Exits};

use crate::{game, ghost_at, play, steady, world};

const ROOM: [&str; 3] = ["P.    ", "   G %", "%    %"];

#[derive(Debug)]
struct Always(Direction);

impl GhostController for Always {
    fn name(&self) -> &str {
        "always"
    }

    fn choose(&self, _: Board, _: usize, _: Exits, _: Option<&mut Dice>) -> Move {
        Some(self.0)
    }
}

#[test]
fn a_users_controller_moves_the_ghosts_but_cannot_break_the_rules() {
    let world = world(&ROOM, steady()).with_ghosts(Arc::new(Always(Direction::Down)));
    let mut game = Game::new(world, 0);
    play(&mut game, ".");
    assert_eq!(ghost_at(&game, 0), (3, 2));
    play(&mut game, ".");
    assert_eq!(ghost_at(&game, 0), (2, 2));
    let reopened = Game::from_json(&Source::new("state", game.to_json()));
    assert!(reopened.unwrap_err().message().contains("`always`"));
}

#[test]
fn a_caller_steers_a_ghost_for_a_tick() {
    let mut game = game(&ROOM, steady());
    game.tick_steering(None, &[Some(Direction::Right)]).unwrap();
    assert_eq!(ghost_at(&game, 0), (4, 1));

    let before = game.to_json();
    for ghost_moves in [&[Some(Direction::Left)][..], &[None, None]] {
        assert!(game.tick_steering(None, ghost_moves).is_err());
        assert_eq!(game.to_json(), before);
    }

    let mut unsteered = game.clone();
    assert_eq!(game.tick_steering(None, &[None]), Ok(unsteered.tick(None)));
    assert_eq!(game.to_json(), unsteered.to_json());
}
