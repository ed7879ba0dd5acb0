//! The transposition table: bounds and best moves of searched positions, shared without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Score, WIPEOUT};
use super::node::{NO_MOVE, SearchLimit};

/// A bucket is a cache line of four slots. A slot is an entry and its key XORed with it, so that
/// a slot torn by two writers matches no key.
const BUCKET_WORDS: usize = 8;

/// What a search has shown: bounds on the score, the limit that it ran to, and its best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub lower: Score,
    pub upper: Score,
    pub limit: SearchLimit,
    pub best: u8,
}

impl TableEntry {
    /// What a search within `alpha..beta` has shown by returning `score`.
    #[inline(always)]
    pub fn new(score: Score, alpha: Score, beta: Score, limit: SearchLimit, best: u8) -> Self {
        let lower = if score > alpha { score } else { -WIPEOUT };
        let upper = if score < beta { score } else { WIPEOUT };
        Self { lower, upper, limit, best }
    }

    /// The result of a search within `alpha..beta`, if this entry makes the search needless.
    #[inline(always)]
    pub fn cutoff(&self, alpha: Score, beta: Score, limit: SearchLimit) -> Option<Score> {
        if !self.limit.covers(limit) {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// The top bytes are the age and the limit, so the least valuable entry is the least number.
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let bounds = u64::from(self.lower as u16) | u64::from(self.upper as u16) << 16;
        let rest = u32::from_le_bytes([self.best, self.limit.selectivity, self.limit.depth, age]);
        bounds | u64::from(rest) << 32
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let [.., best, selectivity, depth, _] = bits.to_le_bytes();
        let lower = Score::from(bits as i16);
        let upper = Score::from((bits >> 16) as i16);
        Self { lower, upper, limit: SearchLimit { depth, selectivity }, best }
    }
}

/// A fixed-size hash table of entries. Old and shallow ones are replaced first.
pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    buckets: usize,
    age: u8,
}

impl TranspositionTable {
    /// Costs no time or memory until it is used.
    pub fn new(bytes: usize) -> Self {
        let buckets = bytes / size_of::<[u64; BUCKET_WORDS]>();
        let words: Box<[AtomicU64]> = bytemuck::zeroed_slice_box((buckets + 1) * BUCKET_WORDS);
        crate::runtime::memory::prefer_huge_pages(&words);
        let start = words.as_ptr().align_offset(size_of::<[u64; BUCKET_WORDS]>()) % BUCKET_WORDS;
        Self { words, start, buckets, age: 0 }
    }

    /// Makes the present entries the first to be replaced.
    pub fn advance_age(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.start + bucket * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::runtime::memory::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<TableEntry> {
        for [check, entry] in self.bucket(key) {
            let bits = entry.load(Relaxed);
            if check.load(Relaxed) ^ bits == key {
                return Some(TableEntry::unpack(bits));
            }
        }
        None
    }

    /// Stores `entry`, merged with what is known of the same position.
    #[inline(always)]
    pub fn put(&self, key: u64, mut entry: TableEntry) {
        let bucket = self.bucket(key);
        let mut victim = &bucket[0];
        let mut least = u64::MAX;
        for slot in bucket {
            let bits = slot[1].load(Relaxed);
            if slot[0].load(Relaxed) ^ bits == key {
                let old = TableEntry::unpack(bits);
                if old.limit > entry.limit {
                    entry = old;
                } else if old.limit == entry.limit
                    && old.lower <= entry.upper
                    && entry.lower <= old.upper
                {
                    entry.lower = entry.lower.max(old.lower);
                    entry.upper = entry.upper.min(old.upper);
                }
                if entry.best == NO_MOVE {
                    entry.best = old.best;
                }
                victim = slot;
                break;
            }
            let priority = bits.wrapping_sub(u64::from(self.age.wrapping_add(1)) << 56);
            let priority = if bits == 0 { 0 } else { priority };
            if priority < least {
                victim = slot;
                least = priority;
            }
        }
        let bits = entry.pack(self.age);
        victim[0].store(key ^ bits, Relaxed);
        victim[1].store(bits, Relaxed);
    }
}
