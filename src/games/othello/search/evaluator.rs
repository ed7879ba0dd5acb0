//! The static evaluation: the pattern weights, and for full strength the network on top of them.

use super::board::{Board, DISC, Score, WIPEOUT};
use super::kernel::Kernel;
use super::network::{LEARNED_NETWORK, Network};
use super::patterns::{FEATURES, INDEXER, Patterns};
use super::weights::{LEARNED_WEIGHTS, Weights, stage};

/// Lazy evaluation: few corrections of the network are larger than this, which falls with each empty
/// square.
const FINAL_LAZY_MARGIN: Score = 11 * DISC / 2;
const LAZY_MARGIN_PER_EMPTY: Score = DISC / 17;

/// The lowest and the highest score that a search needs to tell apart.
pub type Window = (Score, Score);
pub const ANY_SCORE: Window = (-4 * WIPEOUT, 4 * WIPEOUT);

/// Judges positions without searching.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub weights: &'a Weights,
    pub network: Option<&'a Network>,
}

impl Evaluator<'static> {
    /// For the levels below the top.
    pub const PATTERNS: Self = Self { weights: &LEARNED_WEIGHTS, network: None };

    pub fn strongest() -> Self {
        Self { network: Some(&LEARNED_NETWORK), ..Self::PATTERNS }
    }
}

impl Evaluator<'_> {
    /// The expected final margin. It is a wipeout only if one has happened.
    #[inline(always)]
    pub fn evaluate(&self, kernel: impl Kernel, board: Board, patterns: &Patterns) -> Score {
        self.evaluate_near(kernel, board, patterns, ANY_SCORE)
    }

    /// The same, but without the network if the patterns alone put it far outside `window`.
    #[inline(always)]
    pub fn evaluate_near(
        &self,
        kernel: impl Kernel,
        board: Board,
        patterns: &Patterns,
        window: Window,
    ) -> Score {
        if board.own == 0 {
            return -WIPEOUT;
        }
        kernel.enter(
            #[inline(always)]
            || self.sum(kernel, board, patterns, window).clamp(DISC - WIPEOUT, WIPEOUT - DISC),
        )
    }

    #[inline(always)]
    fn sum(
        &self,
        kernel: impl Kernel,
        board: Board,
        patterns: &Patterns,
        (low, high): Window,
    ) -> Score {
        let stage = stage(board.empties());
        let weights = self.weights.of_stage(stage);
        let mut features = [0; FEATURES];
        let mut sum = 0;
        INDEXER.for_each_feature(
            kernel,
            board,
            patterns,
            #[inline(always)]
            |feature, index| {
                features[feature] = index as u32;
                sum += Score::from(weights[index]);
            },
        );
        let margin = FINAL_LAZY_MARGIN - LAZY_MARGIN_PER_EMPTY * board.empties() as Score;
        if let Some(network) = self.network
            && (low - margin..high + margin).contains(&sum)
        {
            sum += network.correction(kernel, &features, stage);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::board::squares;
    use super::super::kernel::Portable;
    use super::super::shapes::image;
    use super::super::tests::played;
    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_turned_or_mirrored_board_is_worth_the_same(seed: u64, empties in 1..60u32, symmetry in 1..8u8) {
            let board = Board::from(&played(seed, empties));
            let turn = |discs| squares(discs).map(|at| 1 << image(at as u8, symmetry)).sum();
            for evaluator in [Evaluator::PATTERNS, Evaluator::strongest()] {
                let value = |board| evaluator.evaluate(Portable, board, &INDEXER.patterns(board));
                prop_assert_eq!(value(Board { own: turn(board.own), other: turn(board.other) }), value(board));
            }
        }
    }
}
