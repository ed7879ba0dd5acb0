//! The AVX2 kernel. Move generation has four lanes, one for each line through a square.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Board, Embedding, Kernel, OCTANTS, OutputWeights};

const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// How far apart the bits of each line are.
pub(super) const STEPS: [u64; 4] = [1, 8, 7, 9];
/// Where a run along each line may lie without wrapping.
pub(super) const INSIDE: [u64; 4] = [INNER, u64::MAX, INNER, INNER];

/// The squares seen from one square along each line, towards higher and towards lower bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rays {
    pub up: __m256i,
    pub down: __m256i,
}

pub(super) static RAYS: [Rays; 64] = {
    const fn ray(square: usize, across: i32, down: i32) -> u64 {
        let column = square as i32 % 8 + across;
        let row = square as i32 / 8 + down;
        if column < 0 || column > 7 || row < 0 || row > 7 {
            return 0;
        }
        let next = (8 * row + column) as usize;
        1 << next | ray(next, across, down)
    }
    const fn four(at: usize, way: i32) -> __m256i {
        lanes([ray(at, way, 0), ray(at, 0, way), ray(at, -way, way), ray(at, way, way)])
    }
    let mut rays = [Rays { up: lanes([0; 4]), down: lanes([0; 4]) }; 64];
    let mut square = 0;
    while square < 64 {
        rays[square] = Rays { up: four(square, 1), down: four(square, -1) };
        square += 1;
    }
    rays
};

#[inline(always)]
pub(super) const fn lanes(values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes in which every pattern is valid.
    unsafe { transmute(values) }
}

/// The AVX2 kernel. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_supported.then_some(Self(()))
    }

    /// The bits set in any lane.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

/// The runs of `$discs` that start next to `$from`, in the direction of `$shift`.
macro_rules! runs {
    ($shift:ident, $or:ident, $and:ident, $from:expr, $discs:expr, $step:expr, $double_step:expr) => {{
        let pairs = $and($discs, $shift($discs, $step));
        let mut run = $and($discs, $shift($from, $step));
        run = $or(run, $and($discs, $shift(run, $step)));
        run = $or(run, $and(pairs, $shift(run, $double_step)));
        $or(run, $and(pairs, $shift(run, $double_step)))
    }};
}
pub(super) use runs;

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the instructions exist.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        use {_mm256_and_si256 as and, _mm256_or_si256 as or};
        use {_mm256_sllv_epi64 as up, _mm256_srlv_epi64 as down};
        // SAFETY: `self` proves that the instructions exist.
        let beyond_runs = unsafe {
            let step = lanes(STEPS);
            let own = _mm256_set1_epi64x(board.own as i64);
            let double_step = _mm256_add_epi64(step, step);
            let other = and(_mm256_set1_epi64x(board.other as i64), lanes(INSIDE));
            or(
                up(runs!(up, or, and, own, other, step, double_step), step),
                down(runs!(down, or, and, own, other, step, double_step), step),
            )
        };
        self.union(beyond_runs) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        use _mm256_srlv_epi64 as down;
        use {_mm256_and_si256 as and, _mm256_andnot_si256 as without, _mm256_or_si256 as or};
        let rays = &RAYS[square as usize % 64];
        // SAFETY: `self` proves that the instructions exist.
        self.union(unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let other = _mm256_set1_epi64x(board.other as i64);
            let zero = _mm256_setzero_si256();

            // Subtracting one finds the nearest square above that ends the run.
            let ends = without(other, rays.up);
            let below_end = _mm256_add_epi64(ends, _mm256_set1_epi64x(-1));
            let closer = without(below_end, and(ends, own));
            let upward =
                without(_mm256_cmpeq_epi64(closer, zero), and(below_end, and(rays.up, other)));

            // Downwards, the squares behind an end are struck out instead.
            let step = lanes(STEPS);
            let ends = without(other, rays.down);
            let double_step = _mm256_add_epi64(step, step);
            let mut behind = or(down(ends, step), down(ends, double_step));
            behind = or(behind, down(behind, double_step));
            behind = or(behind, down(behind, double_step));
            let is_open = _mm256_cmpeq_epi64(without(behind, and(own, rays.down)), zero);
            or(upward, without(is_open, without(behind, and(other, rays.down))))
        })
    }

    #[inline(always)]
    fn add(self, sum: Embedding, embedding: &Embedding) -> Embedding {
        // SAFETY: `self` proves that the instruction exists, and any 32 bytes are an embedding.
        unsafe { transmute::<__m256i, Embedding>(_mm256_adds_epi8(units(sum), units(*embedding))) }
    }

    #[inline(always)]
    fn output(self, sums: &[Embedding; OCTANTS], weights: &OutputWeights) -> i32 {
        // SAFETY: `self` proves that the instructions exist, and any bytes are a vector.
        unsafe {
            // Unpacking works within each half of a vector, so the weights are ordered likewise.
            let [first, second] = transmute::<OutputWeights, [__m256i; 2]>(*weights);
            let low_weights = _mm256_permute2x128_si256::<0x20>(first, second);
            let high_weights = _mm256_permute2x128_si256::<0x31>(first, second);
            let zero = _mm256_setzero_si256();
            let mut total = zero;
            for &[one, other] in sums.as_chunks().0 {
                let one = _mm256_max_epi8(units(one), zero);
                let other = _mm256_max_epi8(units(other), zero);
                let low = _mm256_unpacklo_epi8(one, other);
                let high = _mm256_unpackhi_epi8(one, other);
                let low = _mm256_madd_epi16(_mm256_maddubs_epi16(low, low), low_weights);
                let high = _mm256_madd_epi16(_mm256_maddubs_epi16(high, high), high_weights);
                total = _mm256_add_epi32(total, _mm256_add_epi32(low, high));
            }
            transmute::<__m256i, [i32; 8]>(total).into_iter().sum()
        }
    }
}

#[inline(always)]
fn units(embedding: Embedding) -> __m256i {
    // SAFETY: both types are 32 bytes in which every pattern is valid.
    unsafe { transmute(embedding) }
}
