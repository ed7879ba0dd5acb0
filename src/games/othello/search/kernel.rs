//! Move generation, in portable code and in vector code that is chosen at run time.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;

use super::super::rules::bits;
use super::board::Board;

/// Generates moves with one instruction set. Having a value proves that the processor supports it.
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
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use proptest::prelude::*;

    use super::super::board::squares;
    use super::*;

    fn answers(kernel: impl Kernel, board: Board) -> (u64, (u64, u64), Vec<u64>) {
        let flips = squares(board.empty()).map(|square| kernel.flips(board, square));
        (kernel.moves(board), kernel.moves_of_both(board), flips.collect())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn each_vector_kernel_agrees_with_the_portable_one(bits: [u64; 6], has_long_runs: bool) {
            let taken = bits[0] | bits[1] | bits[2];
            let own = if has_long_runs { bits[3] & bits[4] & bits[5] } else { bits[3] };
            let board = Board { own: taken & own, other: taken & !own };
            if let Some(kernel) = avx2::Avx2::detect() {
                prop_assert_eq!(answers(kernel, board), answers(Portable, board));
            }
            if let Some(kernel) = avx512::Avx512::detect() {
                prop_assert_eq!(answers(kernel, board), answers(Portable, board));
            }
        }
    }
}
