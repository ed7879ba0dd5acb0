//! One thread's memory of positions near the end, small enough to stay in its core's cache.

use super::table::NO_MOVE;

const SLOTS: usize = 1 << 14;

/// Bounds on the exact margin of a position, in discs.
#[derive(Clone, Copy)]
pub struct Ending {
    key: u64,
    pub lower: i8,
    pub upper: i8,
    pub best: u8,
}

pub struct Endings(Box<[Ending; SLOTS]>);

impl Ending {
    const fn unknown(key: u64) -> Self {
        Self { key, lower: -64, upper: 64, best: NO_MOVE }
    }
}

impl Endings {
    pub fn new() -> Self {
        let slots = vec![Ending::unknown(0); SLOTS].try_into();
        Self(slots.unwrap_or_else(|_| unreachable!("the vector has as many slots as the array")))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::runtime::memory::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Ending {
        let found = self.0[key as usize % SLOTS];
        if found.key == key { found } else { Ending::unknown(key) }
    }

    #[inline(always)]
    pub fn put(&mut self, ending: Ending) {
        self.0[ending.key as usize % SLOTS] = ending;
    }
}
