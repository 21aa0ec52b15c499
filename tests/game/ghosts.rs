//! Where each ghost heads.

use pacplan::game::{Game, Rules};
use pacplan::maze::Direction::{self, Down, Left, Right, Up};

use crate::{game, ghost_at, play, steady, world};

fn heading(game: &Game, index: usize) -> Direction {
    game.state().ghosts()[index].heading().unwrap()
}

/// An open room of 21 x 15 tiles with some symbols in it. The ghosts that are not `placed` sit in cells of their own.
fn room(placed: &[(usize, usize, char)]) -> Vec<String> {
    let mut rows = vec![vec![' '; 21]; 15];
    rows.extend(["%%%%%%%%%%%%%%%%%%%%%", "1%2%3%4%"].map(|row| row.chars().collect()));
    for &(x, y, symbol) in placed {
        rows[16]
            .iter_mut()
            .filter(|cell| **cell == symbol && symbol != '%')
            .for_each(|cell| *cell = '%');
        rows[y][x] = symbol;
    }
    rows[0][10] = '.';
    rows.iter()
        .map(|row| row.iter().chain(&['%']).collect())
        .collect()
}

fn after(moves: &str, placed: &[(usize, usize, char)], rules: Rules) -> Game {
    let mut game = game(
        &room(placed).iter().map(String::as_str).collect::<Vec<_>>(),
        rules,
    );
    play(&mut game, moves);
    game
}

#[test]
fn blinky_closes_the_longer_axis() {
    for (x, y, way) in [(15, 9, Right), (5, 5, Left), (12, 13, Down), (8, 1, Up)] {
        assert_eq!(
            heading(&after(".", &[(10, 7, '1'), (x, y, 'P')], steady()), 0),
            way
        );
    }
}

#[test]
fn pinky_heads_for_the_junction_ahead_of_pacman() {
    let mut rows = vec![
        "%%%%%%%%%%%%%%%%%%",
        "%  P            .%",
        "% %%%%%%%%%% %%%%%",
        "%     2      %%%%%",
    ];
    rows.extend(["%%%%%%%%%%%%%%%%%%", "%1%"]);
    let pinky = |moves| {
        let mut game = game(&rows, steady());
        play(&mut game, moves);
        heading(&game, 1)
    };
    assert_eq!(
        (pinky("R"), pinky(".")),
        (Right, Left),
        "as Blinky when Pac-Man is still"
    );
}

#[test]
fn pinky_is_as_blinky_when_pacman_is_far_or_in_a_tunnel() {
    let pinky = |rows: &[&str]| {
        let mut game = game(rows, steady());
        play(&mut game, "R");
        heading(&game, 1)
    };
    let far = [
        "P                     .",
        "%%%%%%%%%%%%%%%%%%%%%%%",
        "1%%%%%%%%%%%%%  2     %",
    ];
    assert_eq!(pinky(&far), Left);
    let near = ["%%%%%%%%%%%%%P        .", far[1], far[2]];
    assert_eq!(pinky(&near), Right);
    let tunnel = [
        "%%%%%%%%%%%%%%%%%%%%%%%",
        "TP          %%%%%%%%%.T",
        "%%%%%%%%%%%%%%%%%%%%%%%",
        "1%%  2    %",
    ];
    assert_eq!(pinky(&tunnel), Left);
    assert_eq!(
        pinky(&[tunnel[0], "%P         .%%%%%%%%%%%", tunnel[2], tunnel[3]]),
        Right
    );
}

#[test]
fn inky_heads_for_the_last_known_place_unless_blinky_is_near() {
    // Pac-Man starts left of Inky, and is right of it by the time that it first moves.
    let rules = Rules {
        ghost_speed: 20,
        blinky_fast_speed: 20,
        ..steady()
    };
    let walls = [(10, 6, '%'), (10, 8, '%')];
    let inky = |blinky| {
        heading(
            &after(
                "RRRRR",
                &[(8, 1, 'P'), (10, 7, '3'), blinky, walls[0], walls[1]],
                rules.clone(),
            ),
            2,
        )
    };
    assert_eq!((inky((18, 13, '1')), inky((10, 9, '1'))), (Left, Right));
}

#[test]
fn sue_heads_for_the_power_pill_of_pacmans_quadrant() {
    let pills = [(1, 6, 'o'), (12, 1, 'o'), (9, 14, 'o'), (20, 9, 'o')];
    for (x, y, way) in [(8, 1, Left), (20, 6, Up), (1, 10, Down), (12, 14, Right)] {
        let placed = [&pills[..], &[(10, 7, '4'), (x, y, 'P')]].concat();
        assert_eq!(heading(&after(".", &placed, steady()), 3), way);
    }
}

#[test]
fn a_frightened_ghost_flees() {
    assert_eq!(
        heading(
            &after("R", &[(3, 7, 'P'), (4, 7, 'o'), (10, 7, '1')], steady()),
            0
        ),
        Right
    );
}

#[test]
fn a_ghost_reverses_only_on_a_power_pill_or_in_a_dead_end() {
    let mut game = game(&["G   %Po.", "%%%%%%%%"], steady());
    let places = "....R."
        .chars()
        .map(|step| (play(&mut game, &step.to_string()), ghost_at(&game, 0).0).1);
    assert_eq!(places.collect::<Vec<_>>(), [1, 2, 3, 2, 3, 2]);

    // Pac-Man stays behind it on a ring.
    let mut game = crate::game(&["    %%%", "G%% %P.", "    %%%"], steady());
    let start = ghost_at(&game, 0);
    assert_eq!(
        (1..).find(|_| (play(&mut game, "."), ghost_at(&game, 0)).1 == start),
        Some(10)
    );
}

#[test]
fn a_ghost_moves_at_random_at_a_junction_as_often_as_the_rules_say() {
    let world = world(
        &["%% %%%%%%", "  G    P.", "%% %%%%%%"],
        Rules {
            random_move: 0.2,
            ..steady()
        },
    );
    let strays = |&seed: &u64| {
        let mut game = Game::new(world.clone(), seed);
        play(&mut game, ".");
        heading(&game, 0) != Right
    };
    // Three of the four ways are not its own: 600 are expected, with a standard deviation of 23.
    assert!((530..670).contains(&(0..4000).filter(strays).count()));
}
