//! Move generation and the network's arithmetic, in portable code and in vector code that is chosen
//! at run time.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;

use super::super::rules::bits;
use super::board::Board;

/// How many units the network's hidden layer has, and how many times it is evaluated for a board.
pub const WIDTH: usize = 32;
pub const OCTANTS: usize = 8;

/// A value for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Embedding(pub [i8; WIDTH]);

impl Embedding {
    pub const ZERO: Self = Self([0; WIDTH]);
}

pub type OutputWeights = [i16; WIDTH];

/// Generates moves and runs the network with one instruction set. Having a value proves that the
/// processor supports it.
pub trait Kernel: Copy + Send + Sync {
    /// Calls `work` from a function compiled for this kernel's instructions. Whatever is inlined
    /// into `work` gets them too, which is why the search marks so much `#[inline(always)]`.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// Where the side to move may play.
    fn moves(self, board: Board) -> u64;

    /// Where the side to move may play, and where the other could.
    #[inline(always)]
    fn moves_of_both(self, board: Board) -> (u64, u64) {
        (self.moves(board), self.moves(board.passed()))
    }

    /// The discs turned by a move on an empty square.
    fn flips(self, board: Board, square: u32) -> u64;

    /// The saturating sum.
    fn add(self, sum: Embedding, embedding: &Embedding) -> Embedding;

    /// The weighted sum of the squares of all positive units.
    fn output(self, sums: &[Embedding; OCTANTS], weights: &OutputWeights) -> i32;
}

/// Evaluates `$work` with `$kernel` bound to the fastest kernel that this processor can run.
macro_rules! with_fastest_kernel {
    (|$kernel:ident| $work:expr) => {
        'chosen: {
            use $crate::games::othello::search::kernel;
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = kernel::avx512::Avx512::detect() {
                break 'chosen $work;
            } else if let Some($kernel) = kernel::avx2::Avx2::detect() {
                break 'chosen $work;
            }
            let $kernel = kernel::Portable;
            break 'chosen $work;
        }
    };
}
pub(super) use with_fastest_kernel;

/// The kernel for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(self, board: Board) -> u64 {
        bits::moves(board.own, board.other)
    }

    #[inline]
    fn flips(self, board: Board, square: u32) -> u64 {
        bits::flips(board.own, board.other, 1 << square)
    }

    #[inline]
    fn add(self, mut sum: Embedding, embedding: &Embedding) -> Embedding {
        for (sum, unit) in sum.0.iter_mut().zip(embedding.0) {
            *sum = sum.saturating_add(unit);
        }
        sum
    }

    #[inline]
    fn output(self, sums: &[Embedding; OCTANTS], weights: &OutputWeights) -> i32 {
        let mut squares = [0; WIDTH];
        for sum in sums {
            for (square, unit) in squares.iter_mut().zip(sum.0) {
                *square += i32::from(i16::from(unit.max(0)).pow(2));
            }
        }
        squares.iter().zip(weights).map(|(square, &weight)| square * i32::from(weight)).sum()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use proptest::prelude::*;

    use super::super::board::squares;
    use super::*;
    use crate::testing::{report_skip, seeded};

    fn answers(kernel: impl Kernel, board: Board) -> (u64, (u64, u64), Vec<u64>) {
        let flips = squares(board.empty()).map(|square| kernel.flips(board, square));
        (kernel.moves(board), kernel.moves_of_both(board), flips.collect())
    }

    fn network_answers(
        kernel: impl Kernel,
        sums: &[Embedding; OCTANTS],
        weights: &OutputWeights,
    ) -> (Embedding, i32) {
        (kernel.add(sums[0], &sums[1]), kernel.output(sums, weights))
    }

    fn assert_agrees_with_the_portable_kernel(kernel: Option<impl Kernel>) {
        let Some(kernel) = kernel else {
            return report_skip("this processor lacks the instructions");
        };
        proptest!(seeded(2000), |(bits: [u64; 6], has_long_runs: bool)| {
            let taken = bits[0] | bits[1] | bits[2];
            let own = if has_long_runs { bits[3] & bits[4] & bits[5] } else { bits[3] };
            let board = Board { own: taken & own, other: taken & !own };
            prop_assert_eq!(answers(kernel, board), answers(Portable, board));
        });
        let weights = prop::array::uniform32(-512..=512i16);
        proptest!(seeded(100), |(units: [[i8; WIDTH]; OCTANTS], weights in weights)| {
            let sums = units.map(Embedding);
            let expected = network_answers(Portable, &sums, &weights);
            prop_assert_eq!(network_answers(kernel, &sums, &weights), expected);
        });
    }

    #[test]
    fn avx2_agrees_with_the_portable_kernel() {
        assert_agrees_with_the_portable_kernel(avx2::Avx2::detect());
    }

    #[test]
    fn avx512_agrees_with_the_portable_kernel() {
        assert_agrees_with_the_portable_kernel(avx512::Avx512::detect());
    }
}
