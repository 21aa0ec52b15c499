//! What holds in every game, on seeded random mazes, rules and moves.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use pacplan::agent::{Layer, Recipe, Routing};
use pacplan::dice::Dice;
use pacplan::files::Source;
use pacplan::game::{Game, Rules, World};
use pacplan::maze;

fn random_world(dice: &mut Dice) -> World {
    let mut up_to = |most: usize| dice.below(most + 1) as u16;
    let rules = Rules {
        ghost_speed: up_to(250),
        frightened_speed: up_to(150),
        fright_ticks: up_to(120),
        nest_ticks: 1 + up_to(40),
        random_move: f64::from(up_to(10)) / 10.0,
        ..Rules::default()
    };
    let mazes = [(); 2]
        .map(|()| maze::generate(12 + dice.below(20), 12 + dice.below(20), dice.seed()).unwrap());
    World::new(mazes.to_vec(), rules, 3).unwrap()
}

fn agent(seed: u64) -> pacplan::agent::Agent {
    Recipe {
        routing: Routing::PAPER[seed as usize % 3].clone(),
        layer: Layer::Paper,
    }
    .build(Game::agent_dice(seed))
}

#[test]
fn nobody_is_in_a_wall_and_the_score_adds_up() {
    let (mut levels, mut ghost_points) = (0, 0);
    for seed in 0..300 {
        let (mut game, mut agent) = (
            Game::new(random_world(&mut Dice::new(seed)), seed),
            agent(seed),
        );
        let (mut pill_points, mut deaths) = (0, 0);
        while game.state().ending().is_none() {
            let step = agent.decide(game.board());
            let (board, before) = (game.board(), game.state().ghost_points());
            let next = board.destination(step);
            pill_points += [0, 10, 50]
                [usize::from(board.state.has_pill(next)) + usize::from(board.has_power_pill(next))];
            let events = game.tick(step);
            deaths += u16::from(events.death.is_some());

            let (maze, state) = (game.board().maze, game.state());
            for tile in state
                .ghosts()
                .iter()
                .map(|ghost| ghost.tile())
                .chain([state.pacman()])
            {
                let point = maze.point(tile);
                assert!(
                    !b"%#N-".contains(
                        &maze.rows()[usize::from(point.y)].as_bytes()[usize::from(point.x)]
                    )
                );
            }
            assert_eq!(
                state.score(),
                pill_points + state.ghost_points() as i64,
                "seed {seed}"
            );
            assert_eq!((state.ghost_points() - before) % 200, 0);
            assert_eq!(
                (state.lives() + deaths, state.pills().count() as u32),
                (3, state.pills_left())
            );
            if events.death.is_none() && !events.level_cleared {
                assert_eq!(state.pacman(), next);
                assert!(
                    state
                        .ghosts()
                        .iter()
                        .all(|ghost| !ghost.is_out() || ghost.tile() != next),
                    "seed {seed}"
                );
            }
        }
        (levels, ghost_points) = (
            levels + game.state().levels_cleared(),
            ghost_points + game.state().ghost_points(),
        );
    }
    assert!(
        levels > 20 && ghost_points > 20_000,
        "the games are too dull to test anything"
    );
}

#[test]
fn a_saved_state_continues_as_the_original_does() {
    for seed in 0..100 {
        let mut dice = Dice::new(seed);
        let (mut game, mut agent) = (Game::new(random_world(&mut dice), seed), agent(seed));
        (0..dice.below(300)).for_each(|_| _ = game.tick(agent.decide(game.board())));
        let mut restored = Game::from_json(&Source::new("state", game.to_json())).unwrap();
        while game.state().ending().is_none() {
            let step = agent.decide(game.board());
            assert_eq!(game.tick(step), restored.tick(step), "seed {seed}");
        }
        assert_eq!(game.state(), restored.state(), "seed {seed}");
    }
}

#[test]
fn the_random_stream_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
    // The two algorithms as their authors define them.
    let mut counter = 7_u64;
    let mut words = [(); 4].map(|()| {
        counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (counter ^ counter >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    });
    let mut dice = Dice::new(7);
    for _ in 0..20 {
        let [a, b, c, d] = words;
        assert_eq!(
            dice.seed(),
            a.wrapping_add(d).rotate_left(23).wrapping_add(a)
        );
        words = [
            a ^ b ^ d,
            a ^ b ^ c,
            a ^ c ^ b << 17,
            (b ^ d).rotate_left(45),
        ];
    }
}

struct Counting;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_tick_allocates_nothing() {
    let world = World::paper()
        .with_rules(Rules {
            lives: 99,
            ..Rules::default()
        })
        .unwrap();
    let (mut game, mut agent) = (Game::new(world, 0), agent(2));
    assert!(ALLOCATIONS.get() > 0);
    while game.state().ending().is_none() {
        let (step, before) = (agent.decide(game.board()), ALLOCATIONS.get());
        game.tick(step);
        assert_eq!(ALLOCATIONS.get(), before);
    }
    assert!(game.state().levels_cleared() >= 2);
}
