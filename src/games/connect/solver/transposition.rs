//! The transposition table: bounds on the scores of positions, shared by threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::runtime::memory;

/// A size of table that stays in the second-level cache.
pub const CACHED_BYTES: usize = 512 << 10;

/// What is known of a score: it lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreBounds {
    pub lower: i32,
    pub upper: i32,
}

impl ScoreBounds {
    pub const UNKNOWN: Self = Self { lower: -32, upper: 31 };

    /// What the answer of a null-window search says.
    #[inline(always)]
    pub fn from_search(score: i32, target: i32) -> Self {
        if score >= target {
            Self { lower: score, ..Self::UNKNOWN }
        } else {
            Self { upper: score, ..Self::UNKNOWN }
        }
    }

    /// The answer to a null-window search, if these bounds give it.
    pub fn cutoff(self, target: i32) -> Option<i32> {
        (self.lower >= target).then_some(self.lower).or((self.upper < target).then_some(self.upper))
    }
}

/// A key scrambled without loss. The top bits choose the bucket and an entry keeps the rest, so
/// two positions are never confused.
#[derive(Clone, Copy)]
pub struct PositionHash(u64);

impl PositionHash {
    #[inline(always)]
    pub fn of(key: u64) -> Self {
        Self((key << 8).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 << MIN_INDEX_BITS
    }
}

const MIN_INDEX_BITS: u32 = 12;
/// Under the tag an entry has 8 bits of effort and 6 for each bound. Zero means "nothing known".
const TAG_MASK: u64 = !0 << (8 + MIN_INDEX_BITS);

/// `effort` is the logarithm of the number of nodes that the bounds took to find.
#[inline(always)]
fn pack(hash: PositionHash, bounds: ScoreBounds, effort: u64) -> u64 {
    hash.tag() | effort << 12 | ((bounds.lower + 32) as u64) << 6 | (31 - bounds.upper) as u64
}

#[inline(always)]
fn bounds_of(entry: u64) -> ScoreBounds {
    ScoreBounds { lower: (entry >> 6 & 63) as i32 - 32, upper: 31 - (entry & 63) as i32 }
}

#[inline(always)]
fn effort_of(entry: u64) -> u64 {
    entry >> 12 & 0xff
}

/// Two-tier replacement: the entry that took most nodes to find, and the latest.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU64; 2]);

/// A fixed-size hash table from positions to bounds.
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
}

impl TranspositionTable {
    /// The largest table that fits in `bytes`, but no smaller than 64 kB.
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(1 << MIN_INDEX_BITS);
        Self { buckets: memory::on_huge_pages(buckets) }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
    }

    #[inline(always)]
    fn bucket(&self, hash: PositionHash) -> &[AtomicU64; 2] {
        let index = (u128::from(hash.0) * self.buckets.len() as u128) >> 64;
        &self.buckets[index as usize].0
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: PositionHash) {
        memory::prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn get(&self, hash: PositionHash) -> ScoreBounds {
        let [costly, latest] = self.bucket(hash);
        let costly = costly.load(Relaxed);
        let latest = latest.load(Relaxed);
        let matching = |entry: u64, otherwise| {
            std::hint::select_unpredictable(entry & TAG_MASK == hash.tag(), entry, otherwise)
        };
        bounds_of(matching(costly, matching(latest, 0)))
    }

    /// Records bounds that took `nodes` to find, on top of what is known already.
    #[inline(always)]
    pub fn put(&self, hash: PositionHash, bounds: ScoreBounds, nodes: u64) {
        let known = self.get(hash);
        let bounds = ScoreBounds {
            lower: bounds.lower.max(known.lower),
            upper: bounds.upper.min(known.upper),
        };
        let effort = u64::from((nodes | 1).ilog2());
        let [costly, latest] = self.bucket(hash);
        let held = costly.load(Relaxed);
        if held & TAG_MASK == hash.tag() {
            costly.store(pack(hash, bounds, effort.max(effort_of(held))), Relaxed);
        } else if effort >= effort_of(held) {
            latest.store(held, Relaxed);
            costly.store(pack(hash, bounds, effort), Relaxed);
        } else {
            latest.store(pack(hash, bounds, effort), Relaxed);
        }
    }
}
