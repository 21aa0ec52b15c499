//! A saved state. Whatever is read is also played for a moment.
#![no_main]

use pacplan::files::Source;
use pacplan::game::Game;

mod play;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(game) = Game::from_json(&Source::decode("state", bytes)) {
        play::briefly(game, bytes.len());
    }
});
