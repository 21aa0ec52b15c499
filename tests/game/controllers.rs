//! Ghosts that a library user brings or steers.

use std::sync::{Arc, Mutex};

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::dice::Dice;
use pacplan::experiment::{Decision, Play, Recorder, Replay, Trace};
use pacplan::files::Source;
use pacplan::game::{Board, Game, GhostController, Move, World};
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

/// Draws from a stream of its own, so it never answers alike twice.
#[derive(Debug)]
struct Fickle(Mutex<Dice>);

impl GhostController for Fickle {
    fn name(&self) -> &str {
        "fickle"
    }

    fn choose(&self, _: Board, _: usize, options: Exits, _: Option<&mut Dice>) -> Move {
        self.0.lock().unwrap().pick(options.iter())
    }
}

#[test]
fn a_replay_and_a_trace_hold_what_a_users_ghosts_really_did() {
    let world = World::paper().with_ghosts(Arc::new(Fickle(Mutex::new(Dice::new(0)))));
    let recipe = Recipe {
        routing: Routing::GreedyLookahead,
        layer: Layer::None,
    };
    let mut play = Play::new(&world, &recipe, 0);
    let mut recorder = Recorder::new(&world, 0, "greedy-lookahead", "none");
    let mut trace = Trace::new(play.game().clone()).unwrap();
    while !play.is_over() {
        let (step, _) = play.tick();
        let decision = Decision::of(&play, step);
        recorder.push_decision(&decision);
        trace.push(&decision).unwrap();
    }

    let replay = Replay::from_json(&Source::new("replay", recorder.replay().to_json())).unwrap();
    let mut frame = replay.start();
    replay.seek(&mut frame, replay.ticks());
    assert_eq!(frame.game.state(), play.game().state());
    assert_eq!(replay.record().deaths, play.record().deaths);

    let file = tempfile::NamedTempFile::new().unwrap();
    trace.save(file.path()).unwrap();
    let lines = std::fs::read_to_string(file.path()).unwrap();
    let reward = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["reward"].as_i64();
    let score: Option<i64> = lines.lines().map(reward).sum();
    assert_eq!(score, Some(play.game().state().score()));
}
