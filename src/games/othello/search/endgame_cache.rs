//! A small transposition table for the last empty squares, which fits in one core's cache.

use super::node::NO_MOVE;

const SLOTS: usize = 1 << 14;

/// Bounds on the exact margin of a position, in discs.
#[derive(Clone, Copy)]
pub struct EndgameEntry {
    key: u64,
    pub lower: i8,
    pub upper: i8,
    pub best: u8,
}

/// One thread's direct-mapped table of endgame bounds. A new entry always replaces the old.
pub struct EndgameCache(Box<[EndgameEntry; SLOTS]>);

impl EndgameEntry {
    const fn unknown(key: u64) -> Self {
        Self { key, lower: -64, upper: 64, best: NO_MOVE }
    }
}

impl EndgameCache {
    pub fn new() -> Self {
        let slots = vec![EndgameEntry::unknown(0); SLOTS].try_into();
        Self(slots.unwrap_or_else(|_| unreachable!("the vector has as many slots as the array")))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::runtime::memory::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> EndgameEntry {
        let found = self.0[key as usize % SLOTS];
        if found.key == key { found } else { EndgameEntry::unknown(key) }
    }

    #[inline(always)]
    pub fn put(&mut self, ending: EndgameEntry) {
        self.0[ending.key as usize % SLOTS] = ending;
    }
}
