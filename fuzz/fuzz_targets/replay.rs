//! A replay. Whatever is read is also scrubbed through and drawn.
#![no_main]

use pacplan::experiment::Replay;
use pacplan::files::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(replay) = Replay::from_json(&Source::decode("replay", bytes)) else {
        return;
    };
    assert_eq!(replay.record().ticks, replay.ticks());
    pacplan::view::gif(&replay, 0..=replay.ticks()).unwrap();
});
