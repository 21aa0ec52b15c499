//! The paper's state machine and its three strategies.

use std::collections::BTreeSet;

use pacplan::agent::{Layer, Mode, Recipe, Routing};
use pacplan::experiment::{PAPER_TABLE, Play};
use pacplan::game::{Rules, ThreatShape, World};

use crate::{frozen, pacman_at, world};

/// Pac-Man's place and the machine's state after each of some ticks.
fn trace(
    rows: &[&str],
    rules: Rules,
    routing: Routing,
    seed: u64,
    ticks: usize,
) -> Vec<((u16, u16), Mode)> {
    let mut play = Play::new(
        &world(rows, rules),
        &Recipe {
            routing,
            layer: Layer::Paper,
        },
        seed,
    );
    (0..ticks)
        .map(|_| (play.tick(), (pacman_at(play.game()), play.agent().mode())).1)
        .collect()
}

fn places_after(ticks: usize, rows: &[&str], routing: &Routing) -> Vec<(u16, u16)> {
    let place = |seed| trace(rows, frozen(), routing.clone(), seed, ticks)[ticks - 1].0;
    (0..60)
        .map(place)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

#[test]
fn random_takes_any_corridor_and_the_greedy_ones_the_richest() {
    let rows = ["%%%%.%%%%", "%%%%.%%%%", "%.  P...%"];
    assert_eq!(
        places_after(2, &rows, &Routing::Random),
        [(2, 2), (4, 0), (6, 2)]
    );
    assert_eq!(places_after(2, &rows, &Routing::GreedyRandom), [(6, 2)]);
    assert_eq!(places_after(2, &rows, &Routing::GreedyLookahead), [(6, 2)]);
}

#[test]
fn among_empty_corridors_only_lookahead_finds_the_nearest_pills() {
    let rows = ["%.%%%% %%%.%", "%     P    %", "% %%%%%%%% %"];
    assert_eq!(
        places_after(1, &rows, &Routing::GreedyRandom),
        [(5, 1), (6, 0), (7, 1)]
    );
    assert_eq!(places_after(5, &rows, &Routing::GreedyLookahead), [(10, 0)]);
}

#[test]
fn a_ghost_within_three_tiles_turns_pacman_back_to_the_last_node_and_he_shuns_that_corridor() {
    let rows = ["%%.%%%%%%%%", "%%P.....G.%", "%% %%%%%%%%"];
    let (collect, evade) = (Mode::Collect, Mode::Evade);
    assert_eq!(
        trace(&rows, frozen(), Routing::GreedyLookahead, 0, 7),
        [
            ((3, 1), collect),
            ((4, 1), collect),
            ((5, 1), collect),
            ((4, 1), evade),
            ((3, 1), collect),
            ((2, 1), collect),
            ((2, 0), collect)
        ]
    );
}

#[test]
fn a_ghost_behind_a_wall_is_close_only_in_a_box() {
    let rows = ["P......", "%%%%%%%", "%%%G%%%"];
    let mode = |threat_shape| {
        trace(
            &rows,
            Rules {
                threat_shape,
                ..frozen()
            },
            Routing::GreedyRandom,
            0,
            1,
        )[0]
        .1
    };
    assert_eq!(
        (mode(ThreatShape::Path), mode(ThreatShape::Box)),
        (Mode::Collect, Mode::Evade)
    );
}

#[test]
fn energised_pacman_closes_the_shorter_axis_to_the_nearest_ghost() {
    let rows = [
        "%Po           .%",
        "%%            2%",
        "%%      1      %",
        "%%             %",
        "%%%%%%%%%%%%%%%%",
    ];
    let trace = trace(&rows, frozen(), Routing::GreedyRandom, 0, 4);
    assert_eq!(
        trace[1..],
        [
            ((2, 1), Mode::Hunt),
            ((2, 2), Mode::Hunt),
            ((3, 2), Mode::Hunt)
        ]
    );
}

#[test]
fn energised_pacman_eats_pills_while_the_ghost_is_over_half_the_maze_away() {
    let modes = trace(
        &["Po................G"],
        frozen(),
        Routing::GreedyRandom,
        0,
        10,
    )
    .into_iter()
    .map(|(_, mode)| mode);
    assert_eq!(
        modes.collect::<Vec<_>>(),
        [[Mode::Collect; 9].as_slice(), &[Mode::Hunt]].concat()
    );
}

#[test]
fn in_an_open_room_pacman_turns_back_too() {
    let rows = ["%         %", "%P......G.%", "%         %"];
    let trace = trace(&rows, frozen(), Routing::GreedyRandom, 0, 5);
    assert_eq!(trace[3..], [((5, 1), Mode::Collect), ((4, 1), Mode::Evade)]);
}

#[test]
fn the_three_means_are_within_10_percent_of_table_i_and_avoiding_ghosts_pays() {
    let world = World::paper();
    let mean = |routing, layer| {
        let recipe = Recipe { routing, layer };
        let score = |seed| Play::new(&world, &recipe, seed).finish().record().score;
        (5_000_000..5_002_000).map(score).sum::<i64>() as f64 / 2000.0
    };
    let means = Routing::PAPER.map(|routing| mean(routing, Layer::Paper));
    for (ours, (name, row)) in means.into_iter().zip(PAPER_TABLE) {
        assert!((ours / row.mean - 1.0).abs() < 0.1, "{name}: {ours}");
    }
    assert!(mean(Routing::GreedyLookahead, Layer::None) < 0.8 * means[2]);
}
