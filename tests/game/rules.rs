//! Points, lives, levels, speeds and contact, each on a small maze.

use pacplan::files::Source;
use pacplan::game::{Ending, Game, Rules, World};
use pacplan::maze::{Cell, Maze};

use crate::{frozen, game, ghost_at, pacman_at, play, steady};

#[test]
fn the_two_mazes_are_the_arcades() {
    for (maze, pills) in World::paper().mazes().iter().zip([220, 240]) {
        assert_eq!(
            (maze.pills().len(), maze.power_pills().len()),
            (pills + 4, 4)
        );
        assert_eq!(maze.rows().concat().matches('T').count(), 4, "two tunnels");
        assert!(maze.points().any(|point| maze.cell(point) == Cell::Nest));
    }
    let game = Game::new(World::paper(), 0);
    assert_eq!(
        (
            game.state().lives(),
            game.state().ghosts().len(),
            game.world().levels()
        ),
        (3, 4, 16)
    );
    assert!(
        (101..=110).contains(&game.world().rules().ghost_speed),
        "ghosts are slightly faster"
    );
}

#[test]
fn a_pill_is_10_and_a_power_pill_50_and_each_counts_once() {
    let mut game = game(&["P.o ."], steady());
    let scores =
        ["R", "R", "LL", "RRR"].map(|moves| (play(&mut game, moves), game.state().score()).1);
    assert_eq!(scores, [10, 60, 60, 60]);
}

#[test]
fn a_tick_is_one_tile_and_pacman_may_stand_still_or_face_a_wall() {
    let mut game = game(&["%P ."], steady());
    play(&mut game, ".LU");
    assert_eq!((pacman_at(&game), game.state().ticks()), ((1, 0), 3));
    play(&mut game, "R");
    assert_eq!(pacman_at(&game), (2, 0));
}

#[test]
fn ghosts_double_in_worth_and_a_new_power_pill_starts_again() {
    let mut game = game(&["Po1234o56."], frozen());
    let points = ["R"; 8].map(|step| (play(&mut game, step), game.state().ghost_points()).1);
    assert_eq!(points, [0, 200, 600, 1400, 3000, 3000, 3200, 3600]);
}

#[test]
fn three_lives_and_no_more() {
    let mut game = game(&["P.G."], frozen());
    for lives in [2, 1, 0] {
        assert_eq!((pacman_at(&game), game.state().ending()), ((0, 0), None));
        assert!(play(&mut game, "RR").death.is_some());
        assert_eq!(
            (game.state().lives(), game.state().score()),
            (lives, 10),
            "an eaten pill stays eaten"
        );
    }
    let end = game.state().clone();
    play(&mut game, "RL");
    assert_eq!((game.state(), end.ending()), (&end, Some(Ending::Lost)));
}

#[test]
fn nobody_passes_through_anybody() {
    for speed in [50, 100, 103, 200, 400] {
        for gap in 0..6 {
            let row = format!("P{}G   .", " ".repeat(gap));
            let rules = Rules {
                ghost_speed: speed,
                blinky_fast_speed: speed,
                ..steady()
            };
            let mut game = game(&[&row], rules);
            assert!(
                (0..=gap).any(|_| play(&mut game, "R").death.is_some()),
                "speed {speed}, gap {gap}"
            );
        }
    }
}

#[test]
fn speeds_accumulate() {
    let row = format!("G{}P.", " ".repeat(200));
    for (speed, tiles) in [(45, 45), (103, 103), (150, 150)] {
        let mut game = game(
            &[&row],
            Rules {
                ghost_speed: speed,
                ..steady()
            },
        );
        play(&mut game, &".".repeat(100));
        assert_eq!(ghost_at(&game, 0), (tiles, 0));
    }
}

#[test]
fn a_tunnel_joins_the_sides_and_slows_nobody() {
    let mut game = game(&["%%%%%%%%%%%", "TP.%     GT", "%%%%%%%%%%%"], frozen());
    play(&mut game, "LL");
    assert_eq!(pacman_at(&game), (10, 1));

    let mut game = crate::game(&["%%%%%%%%%", "T   P.%GT", "%%%%%%%%%"], steady());
    let places = ["."; 4].map(|step| (play(&mut game, step), ghost_at(&game, 0).0).1);
    assert_eq!(places, [8, 0, 1, 2]);
}

#[test]
fn blinky_alone_speeds_up_after_a_share_of_the_pills() {
    let rules = Rules {
        blinky_fast_speed: 200,
        blinky_fast_after: 50,
        ..steady()
    };
    let mut game = game(
        &[
            "P....%1            %",
            "%%%%%%%%%%%%%%%%%%%",
            "%%%%%%2            %",
        ],
        rules,
    );
    play(&mut game, "R");
    assert_eq!([0, 1].map(|index| ghost_at(&game, index).0), [7, 7]);
    play(&mut game, "R..");
    assert_eq!([0, 1].map(|index| ghost_at(&game, index).0), [13, 10]);
}

#[test]
fn fright_slows_the_ghosts_and_wears_off() {
    let rules = Rules {
        fright_ticks: 4,
        frightened_speed: 50,
        ..steady()
    };
    let mut game = game(&["Po.%G          %"], rules);
    play(&mut game, "R..");
    assert!(game.state().ghosts()[0].is_edible());
    play(&mut game, ".");
    assert!(game.state().ghosts()[0].is_dangerous());
    assert_eq!(ghost_at(&game, 0), (6, 0));
}

#[test]
fn ghosts_leave_the_nest_in_turn_and_an_eaten_one_waits_there() {
    let rules = Rules {
        release_ticks: 10,
        nest_ticks: 5,
        ..frozen()
    };
    let mut game = game(&["Po  .", "%%%-%", "%%%N%"], rules);
    let waits = |game: &Game| {
        game.state()
            .ghosts()
            .iter()
            .map(|ghost| ghost.nest_ticks())
            .collect::<Vec<_>>()
    };
    assert_eq!(waits(&game), [0, 10, 20, 30]);
    play(&mut game, "RRRD");
    assert_eq!(
        (game.state().ghost_points(), pacman_at(&game)),
        (200, (3, 0)),
        "the door is closed to Pac-Man"
    );
    assert_eq!(waits(&game), [3, 6, 16, 26]);
    play(&mut game, "L..");
    assert!(
        game.state().ghosts()[0].is_dangerous(),
        "it comes out unafraid"
    );
    assert_eq!(ghost_at(&game, 0), (3, 0));
}

#[test]
fn a_level_needs_the_power_pills_too_and_mazes_alternate_up_to_the_last_level() {
    let mazes = ["P.o", "P."].map(|row| Maze::parse(&Source::new(row, row)).unwrap());
    let mut game = Game::new(World::new(mazes.to_vec(), steady(), 3).unwrap(), 0);
    assert!(!play(&mut game, "R").level_cleared);
    for (moves, next_maze) in [("R", "P."), ("R", "P.o")] {
        assert!(play(&mut game, moves).level_cleared);
        assert_eq!(
            (game.board().maze.name(), pacman_at(&game)),
            (next_maze, (0, 0))
        );
    }
    play(&mut game, "RR");
    assert_eq!(
        (game.state().ending(), game.state().score()),
        (Some(Ending::Won), 130)
    );
}

#[test]
fn a_level_has_a_tick_limit() {
    let mut game = game(
        &["P ."],
        Rules {
            level_ticks_per_tile: 2,
            ..steady()
        },
    );
    play(&mut game, ".....");
    assert_eq!(game.state().ending(), None);
    play(&mut game, ".");
    assert_eq!(game.state().ending(), Some(Ending::TickLimit));
}

#[test]
fn rules_are_checked_however_they_are_made() {
    let dead = Rules {
        lives: 0,
        ..Rules::default()
    };
    let wild = Rules {
        random_move: f64::NAN,
        ..Rules::default()
    };
    let paper = pacplan::game::World::paper();
    for (rules, key) in [(dead, "`lives`"), (wild, "`random_move`")] {
        let made = pacplan::game::World::new(paper.mazes().to_vec(), rules.clone(), 1);
        assert!(made.unwrap_err().message().contains(key));
        assert!(paper.with_rules(rules).unwrap_err().message().contains(key));
    }
}

#[test]
fn a_rule_is_set_by_name_from_text() {
    let mut rules = Rules::berkeley();
    for (key, value) in [
        ("fright_ticks", "25.0"),
        ("ghosts", "Paper"),
        ("random_move", "0.5"),
        ("ghost_count", " 3"),
    ] {
        rules.set(key, value).unwrap();
    }
    let file = "ghost_count = 3\nrandom_move = 0.5\nghosts = 'paper'\nfright_ticks = 25\nbase = 'berkeley'";
    assert_eq!(Rules::parse(&Source::new("file", file)).unwrap(), rules);
    assert_eq!((rules.fright_ticks, rules.lives), (25, 1));
    let stored = serde_json::to_string(&rules).unwrap();
    assert_eq!(serde_json::from_str::<Rules>(&stored).unwrap(), rules);
    assert_eq!(game(&["P.G"], rules.clone()).state().ghosts().len(), 3);
    for (key, value, cause) in [
        ("live", "2", "did you mean `lives`"),
        ("lives", "two", "from 1 to 99"),
        ("ghosts", "2", "`ghost_count`"),
        ("ghosts", "randm", "did you mean `random`"),
    ] {
        let error = rules.set(key, value).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn faster_ghosts_bring_a_faster_blinky_unless_his_speed_is_given() {
    let read = |text| Rules::parse(&Source::new("rules.toml", text)).unwrap();
    let lead = |rules: Rules| i32::from(rules.blinky_fast_speed) - i32::from(rules.ghost_speed);
    assert_eq!(lead(read("ghost_speed = 150")), lead(Rules::default()));
    assert_eq!(
        lead(read("blinky_fast_speed = 106\nghost_speed = 150")),
        -44
    );
}

#[test]
fn rules_are_read_from_toml_and_checked() {
    let read =
        |text| Rules::parse(&Source::new("rules.toml", text)).map_err(|error| error.to_string());
    assert_eq!(
        read("lives = 5\nrandom_move = 1"),
        Ok(Rules {
            lives: 5,
            random_move: 1.0,
            ..Rules::default()
        })
    );
    for (text, cause) in [
        ("\nlives = 0", "from 1 to 99"),
        ("\nlifes = 3", "lifes"),
        ("\nrandom_move = nan", "from 0 to 1"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("rules.toml:2"),
            "{error}"
        );
    }
}
