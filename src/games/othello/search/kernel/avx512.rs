//! Adds leading-zero counts, masks and eight lanes to the AVX2 kernel.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{Avx2, INSIDE, RAYS, STEPS, lanes, runs};
use super::{Board, Embedding, Kernel, OCTANTS, OutputWeights};

/// The AVX-512 kernel. Only [`Avx512::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq");
        Avx2::detect().filter(|_| is_supported).map(Self)
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512vl,avx512cd,avx512bw,avx512dq")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the instructions exist.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn moves_of_both(self, board: Board) -> (u64, u64) {
        use {_mm512_and_si512 as and, _mm512_or_si512 as or};
        use {_mm512_sllv_epi64 as up, _mm512_srlv_epi64 as down};
        // SAFETY: `self` proves that the instructions exist.
        let halves = unsafe {
            let own = _mm512_set1_epi64(board.own as i64);
            let other = _mm512_set1_epi64(board.other as i64);
            let step = _mm512_broadcast_i64x4(lanes(STEPS));
            let double_step = _mm512_add_epi64(step, step);
            let movers = _mm512_mask_blend_epi64(0xf0, own, other);
            let opponents = _mm512_mask_blend_epi64(0xf0, other, own);
            let opponents = and(opponents, _mm512_broadcast_i64x4(lanes(INSIDE)));
            let beyond_runs = or(
                up(runs!(up, or, and, movers, opponents, step, double_step), step),
                down(runs!(down, or, and, movers, opponents, step, double_step), step),
            );
            (_mm512_castsi512_si256(beyond_runs), _mm512_extracti64x4_epi64::<1>(beyond_runs))
        };
        (self.0.union(halves.0) & board.empty(), self.0.union(halves.1) & board.empty())
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        use {_mm256_and_si256 as and, _mm256_andnot_si256 as without};
        let rays = &RAYS[square as usize % 64];
        // SAFETY: `self` proves that the instructions exist.
        self.0.union(unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let other = _mm256_set1_epi64x(board.other as i64);

            let ends = without(other, rays.up);
            let below_end = _mm256_add_epi64(ends, _mm256_set1_epi64x(-1));
            let is_closed = _mm256_test_epi64_mask(without(below_end, ends), own);
            let upward = _mm256_maskz_and_epi64(is_closed, below_end, and(rays.up, other));

            let distance = _mm256_lzcnt_epi64(without(other, rays.down));
            let closer = and(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), distance), own);
            let from_closer_up = _mm256_sub_epi64(_mm256_setzero_si256(), closer);
            _mm256_or_si256(upward, and(from_closer_up, and(rays.down, other)))
        })
    }

    #[inline(always)]
    fn add(self, sum: Embedding, embedding: &Embedding) -> Embedding {
        self.0.add(sum, embedding)
    }

    #[inline(always)]
    fn output(self, sums: &[Embedding; OCTANTS], weights: &OutputWeights) -> i32 {
        self.0.output(sums, weights)
    }
}
