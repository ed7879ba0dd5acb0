//! Lets libFuzzer drive the reader that `GAMEBOARD_READER` names.

#![no_main]

use std::sync::LazyLock;

use gameboard::fuzz::{READERS, Reader};

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("GAMEBOARD_READER").unwrap_or_default();
    let found = READERS.iter().copied().find(|&(name, _)| name == wanted);
    found.expect("GAMEBOARD_READER should name a folder in seeds").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READER(bytes);
});
