//! Layout files and the generator.

use pacplan::files::Source;
use pacplan::game::Rules;
use pacplan::maze::{self, Maze};

use crate::game;

const CLEAN: &str = "%%%%%%\nT.P oT\n%.%G.%\n%%%%%%\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Maze, String> {
    Maze::parse(&Source::decode("my.lay", bytes.as_ref())).map_err(|error| error.to_string())
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(to_bytes).collect();
    let texts = [
        windows.clone(),
        CLEAN.replace('\n', "\r"),
        format!("\n \n{}", CLEAN.replace('\n', " \t\n\n")),
        CLEAN.trim().into(),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(read(bytes), read(CLEAN));
    }
}

#[test]
fn a_fault_is_told_with_its_row_and_column() {
    let too_many_ghosts = format!("P.{}", "G".repeat(17));
    let too_wide = format!("P.\n{}", "%".repeat(513));
    let too_high = format!("P.\n{}", "%\n".repeat(512));
    for (text, cause) in [
        ("%%%%\nP.%.\n", "unreachable pill at row 2, column 4"),
        ("%G.2%", "no Pac-Man"),
        ("P.P", "a second Pac-Man at row 1, column 3"),
        ("%%%%\nTP.%\n%%%%", "unpaired tunnel at row 2, column 1"),
        ("P.\n%é", "unknown character 'é' at row 2, column 2"),
        ("P.\n%\t%", "unknown character '\\t' at row 2, column 2"),
        ("P %N", "no pill"),
        ("P.%N", "no way out of the nest at row 1, column 4"),
        (" \n", "empty"),
        (&too_many_ghosts, "limit of 16 at row 1, column 19"),
        (&too_wide, "limit of 512 x 512 tiles at row 2, column 513"),
        (&too_high, "limit of 512 x 512 tiles at row 513, column 1"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause) && error.contains("my.lay"), "{error}");
    }
}

#[test]
fn a_nest_holds_four_ghosts_unless_the_maze_places_its_own() {
    let ghosts = |rows| game(rows, Rules::default()).state().ghosts().len();
    assert_eq!(ghosts(&["P .", "%-%", "%N%"]), 4);
    assert_eq!(ghosts(&["P .G", "%-%", "%N%"]), 1);
    assert_eq!(ghosts(&["P.%G%12"]), 3);
    assert_eq!(ghosts(&["P."]), 0);
}

#[test]
fn blanks_before_a_row_are_dropped_unless_they_draw_the_mazes_shape() {
    let rows = |text: &str| read(text).unwrap().rows().join("|");
    assert_eq!(rows("%%%%\n %P.%\n\t%%%%"), "%%%%|%P.%|%%%%");
    assert_eq!(rows("   %%\n  %P.%\n   %%"), " %%|%P.%| %%");
}

#[test]
fn a_stored_maze_keeps_the_floor_at_the_start_of_a_row() {
    let stored = r#"{"name": "old", "rows": ["%%%", " P..", "%%%"]}"#;
    let maze: Maze = serde_json::from_str(stored).unwrap();
    assert_eq!(maze.point(maze.start()).x, 1);
}

#[test]
fn a_capture_the_flag_layout_opens_as_a_raid() {
    let raid = read("%1.o 4.o%\n%3.. ..2%").unwrap();
    assert!(raid.is_raid() && !read(CLEAN).unwrap().is_raid());
    assert_eq!(raid.rows(), ["%P   4.o%", "%    ..2%"]);
    assert_eq!(read("%2..1%").unwrap().rows(), ["%2. P%"]);
}

#[test]
fn a_short_row_ends_in_walls() {
    assert_eq!(read("P...\n.\n....").unwrap().tile_count(), 9);
}

#[test]
fn generated_mazes_have_their_size_a_nest_power_pills_and_no_dead_end() {
    for seed in 0..200 {
        let (width, height) = (19 + seed as usize % 37, 15 + seed as usize * 7 % 41);
        let maze = maze::generate(width, height, seed).unwrap();
        assert_eq!((maze.width(), maze.height()), (width, height));
        assert!(
            maze.rows().concat().contains('N') && !maze.power_pills().is_empty(),
            "seed {seed}"
        );
        assert!(
            maze.tiles().all(|tile| maze.exits(tile).len() >= 2),
            "{}",
            maze.rows().join("\n")
        );
        assert_eq!(maze, maze::generate(width, height, seed).unwrap());
    }
    assert_ne!(
        maze::generate(28, 31, 0).unwrap(),
        maze::generate(28, 31, 1).unwrap()
    );
}
