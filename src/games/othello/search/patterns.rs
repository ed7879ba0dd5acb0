//! Computes the index of every evaluation pattern on a board, all at once in vectors.

use std::hint::black_box;
use std::sync::LazyLock;

use super::board::{Board, X_SQUARES, squares};
use super::kernel::Kernel;
use super::shapes::{
    ACCESS, DISCS, MOBILITIES, MOBILITY, PatternLayout, SOLE_MOBILITY, TEMPO, image,
};

/// How many weights add up to the value of a position.
pub const FEATURES: usize = DISCS.instances + ACCESS.instances + 3;

/// The index of each of those weights.
pub type Features = [u32; FEATURES];

/// One pattern index in each vector lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct PatternIndexes<const LANES: usize>([i16; LANES]);

/// The index of every disc pattern, in balanced ternary: 1 for the mover's disc and -1 for the
/// other's. So a move is an addition, and a change of sides is a negation.
pub type Patterns = PatternIndexes<48>;

impl<const LANES: usize> PatternIndexes<LANES> {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn plus(mut self, times: i16, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(times.wrapping_mul(other.0[lane]));
        }
        self
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self::ZERO.plus(-1, self)
    }
}

/// For each row and each set of squares in it, what they add to the indexes as the digit 1.
struct RowTable<const LANES: usize>(Box<[[PatternIndexes<LANES>; 256]; 8]>);

impl<const LANES: usize> RowTable<LANES> {
    fn new(layout: &PatternLayout<LANES>) -> Self {
        let mut of_square = [PatternIndexes::ZERO; 64];
        let instances = layout
            .shapes
            .iter()
            .flat_map(|shape| shape.instances.iter().map(move |&at| (shape, at)));
        for (lane, (shape, symmetry)) in instances.enumerate() {
            for (power, &square) in (0..).zip(shape.squares) {
                of_square[usize::from(image(square, symmetry))].0[lane] =
                    shape.base.pow(power) as i16;
            }
        }
        let mut rows = Box::new([[PatternIndexes::ZERO; 256]; 8]);
        for (row, sums) in rows.iter_mut().enumerate() {
            for (columns, sum) in (0..).zip(sums) {
                for column in squares(columns) {
                    *sum = sum.plus(1, &of_square[8 * row + column as usize]);
                }
            }
        }
        Self(rows)
    }

    #[inline(always)]
    fn sum(&self, squares: u64) -> PatternIndexes<LANES> {
        let mut sum = PatternIndexes::ZERO;
        for (sums, columns) in self.0.iter().zip(squares.to_le_bytes()) {
            sum = sum.plus(1, &sums[usize::from(columns)]);
        }
        sum
    }
}

/// Look-up tables that turn bitboards into pattern indexes.
pub struct PatternIndexer {
    discs: RowTable<48>,
    access: RowTable<16>,
}

pub static INDEXER: LazyLock<PatternIndexer> = LazyLock::new(|| PatternIndexer {
    discs: RowTable::new(&DISCS),
    access: RowTable::new(&ACCESS),
});

impl PatternIndexer {
    #[inline(always)]
    pub fn patterns(&self, board: Board) -> Patterns {
        self.discs.sum(board.own).plus(-1, &self.discs.sum(board.other))
    }

    /// The patterns after a move, as the next player sees them.
    #[inline(always)]
    pub fn after(&self, before: &Patterns, square: u32, flips: u64) -> Patterns {
        let placed = &self.discs.0[square as usize / 8 % 8][1 << (square % 8)];
        before.plus(1, placed).plus(2, &self.discs.sum(flips)).passed()
    }

    #[cfg(any(test, feature = "othello-trainer"))]
    pub fn features(&self, kernel: impl Kernel, board: Board) -> Features {
        let mut features = [0; FEATURES];
        kernel.enter(
            #[inline(always)]
            || {
                self.for_each_feature(kernel, board, &self.patterns(board), |feature, index| {
                    features[feature] = index as u32;
                });
            },
        );
        features
    }

    /// Visits the number and the index of each feature of `board`, whose patterns are given.
    #[inline(always)]
    pub fn for_each_feature(
        &self,
        kernel: impl Kernel,
        board: Board,
        patterns: &Patterns,
        mut visit: impl FnMut(usize, usize),
    ) {
        // Unrolled by hand, so that each start is a constant and no bounds check is left. Reading
        // the lanes from memory is faster than extracting them from registers.
        macro_rules! visit_lanes {
            ($layout:ident, $first:expr, $states:expr, $($lane:literal)*) => {
                let states = $states;
                let states = black_box(&states);
                $(visit($first + $lane, $layout.starts[$lane] + usize::from(states.0[$lane] as u16));)*
                const { assert!([$($lane),*].len() == $layout.instances) };
            };
        }
        let (own, other) = kernel.moves_of_both(board);
        visit_lanes!(DISCS, 0, patterns.plus(1, &PatternIndexes(DISCS.centres)),
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
            32 33 34 35 36 37 38 39 40 41 42 43 44 45);
        visit_lanes!(ACCESS, DISCS.instances, self.access.sum(own).plus(2, &self.access.sum(other)),
            0 1 2 3 4 5 6 7 8 9 10 11);
        let count = |moves: u64| (moves.count_ones() as usize).min(MOBILITIES - 1);
        visit(FEATURES - 3, MOBILITY + MOBILITIES * count(own) + count(other));
        let sole = (own ^ other) & !X_SQUARES;
        visit(FEATURES - 2, SOLE_MOBILITY + MOBILITIES * count(own & sole) + count(other & sole));
        visit(FEATURES - 1, TEMPO + board.empties() as usize);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::kernel::Portable;
    use super::super::tests::played;
    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_move_updates_the_patterns_as_a_fresh_count_would(seed: u64, empties in 1..60u32) {
            let board = Board::from(&played(seed, empties));
            for square in squares(Portable.moves(board)) {
                let flips = Portable.flips(board, square);
                let updated = INDEXER.after(&INDEXER.patterns(board), square, flips);
                prop_assert_eq!(updated, INDEXER.patterns(board.after(square, flips)));
            }
        }
    }
}
