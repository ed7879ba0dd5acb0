//! What is known of positions already searched, shared between threads without locks.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Score, WIPEOUT};

/// A bucket is a cache line of four slots. A slot is an entry and its key XORed with it, so that
/// a slot torn by two writers matches no key.
const BUCKET: usize = 8;
pub const NO_MOVE: u8 = 64;

/// How thoroughly a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    /// In moves, not counting passes. At most the number of empty squares.
    pub depth: u8,
    /// The higher, the fewer lines are dropped on the evidence of a shallow search.
    pub care: u8,
}

impl Draft {
    /// What is left after a move.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.care >= other.care
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: Score,
    pub upper: Score,
    pub draft: Draft,
    pub best: u8,
}

impl Entry {
    /// What a search within `alpha..beta` has shown by returning `score`.
    #[inline(always)]
    pub fn new(score: Score, alpha: Score, beta: Score, draft: Draft, best: u8) -> Self {
        let lower = if score > alpha { score } else { -WIPEOUT };
        let upper = if score < beta { score } else { WIPEOUT };
        Self { lower, upper, draft, best }
    }

    /// The result of a search within `alpha..beta`, if this entry makes the search needless.
    #[inline(always)]
    pub fn settles(&self, alpha: Score, beta: Score, draft: Draft) -> Option<Score> {
        if !self.draft.covers(draft) {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// The top bytes are the age and the draft, so the least valuable entry is the least number.
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let bounds = u64::from(self.lower as u16) | u64::from(self.upper as u16) << 16;
        let rest = u32::from_le_bytes([self.best, self.draft.care, self.draft.depth, age]);
        bounds | u64::from(rest) << 32
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let [.., best, care, depth, _] = bits.to_le_bytes();
        let (lower, upper) = (Score::from(bits as i16), Score::from((bits >> 16) as i16));
        Self { lower, upper, draft: Draft { depth, care }, best }
    }
}

pub struct Table {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    buckets: usize,
    age: u8,
}

impl Table {
    /// Costs no time or memory until it is used.
    pub fn new(bytes: usize) -> Self {
        let buckets = bytes / size_of::<[u64; BUCKET]>();
        // SAFETY: zero is a valid `AtomicU64`.
        let words: Box<[AtomicU64]> =
            unsafe { Box::new_zeroed_slice((buckets + 1) * BUCKET).assume_init() };
        crate::runtime::memory::prefer_huge_pages(&words);
        let start = words.as_ptr().align_offset(size_of::<[u64; BUCKET]>()) % BUCKET;
        Self { words, start, buckets, age: 0 }
    }

    /// Makes the present entries the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.start + bucket * BUCKET..][..BUCKET].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::runtime::memory::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        for [check, entry] in self.bucket(key) {
            let bits = entry.load(Relaxed);
            if check.load(Relaxed) ^ bits == key {
                return Some(Entry::unpack(bits));
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least) = (&bucket[0], u64::MAX);
        for slot in bucket {
            let bits = slot[1].load(Relaxed);
            if slot[0].load(Relaxed) ^ bits == key {
                let old = Entry::unpack(bits);
                if old.draft > entry.draft {
                    entry = old;
                } else if old.draft == entry.draft
                    && old.lower <= entry.upper
                    && entry.lower <= old.upper
                {
                    (entry.lower, entry.upper) =
                        (entry.lower.max(old.lower), entry.upper.min(old.upper));
                }
                if entry.best == NO_MOVE {
                    entry.best = old.best;
                }
                victim = slot;
                break;
            }
            let worth = bits.wrapping_sub(u64::from(self.age.wrapping_add(1)) << 56);
            let worth = if bits == 0 { 0 } else { worth };
            (victim, least) = if worth < least { (slot, worth) } else { (victim, least) };
        }
        let bits = entry.pack(self.age);
        victim[0].store(key ^ bits, Relaxed);
        victim[1].store(bits, Relaxed);
    }
}
