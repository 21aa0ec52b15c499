//! A layout. Whatever is read is also played for a moment.
#![no_main]

use pacplan::files::Source;
use pacplan::game::{Game, Rules, World};
use pacplan::maze::Maze;

mod play;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(maze) = Maze::parse(&Source::decode("maze", bytes)) else {
        return;
    };
    play::briefly(
        Game::new(World::new(vec![maze], Rules::default(), 2).unwrap(), 0),
        bytes.len(),
    );
});
