//! What the evaluation looks at: the contents of lines and corner areas, and who can move where.

use std::array;
use std::sync::LazyLock;

use super::board::{Board, X_SQUARES, squares};
use super::kernel::Kernel;

/// A group of squares, and the symmetries of the board that carry it to its other places.
struct Shape {
    squares: &'static [u8],
    places: &'static [u8],
}

const ROTATIONS: &[u8] = &[0, 3, 5, 6];
const SHAPES: [Shape; 11] = [
    Shape { squares: &[0, 1, 2, 8, 9, 10, 16, 17, 18], places: ROTATIONS },
    Shape { squares: &[9, 0, 1, 2, 3, 4, 5, 6, 7, 14], places: ROTATIONS },
    Shape { squares: &[0, 1, 2, 3, 8, 9, 10, 16, 17, 24], places: ROTATIONS },
    Shape { squares: &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12], places: &[0, 1, 2, 3, 4, 5, 6, 7] },
    Shape { squares: &[8, 9, 10, 11, 12, 13, 14, 15], places: ROTATIONS },
    Shape { squares: &[16, 17, 18, 19, 20, 21, 22, 23], places: ROTATIONS },
    Shape { squares: &[24, 25, 26, 27, 28, 29, 30, 31], places: ROTATIONS },
    Shape { squares: &[0, 9, 18, 27, 36, 45, 54, 63], places: &[0, 1] },
    Shape { squares: &[1, 10, 19, 28, 37, 46, 55], places: ROTATIONS },
    Shape { squares: &[2, 11, 20, 29, 38, 47], places: ROTATIONS },
    Shape { squares: &[3, 12, 21, 30, 39], places: ROTATIONS },
];

/// How many places the shapes have in all.
const PLACES: usize = 46;
/// The same, rounded up to whole vectors.
const LANES: usize = 48;
/// Larger numbers of moves count as one less than this.
const MOBILITIES: usize = 20;
/// How many weights add up to the value of a position.
#[cfg(feature = "othello-trainer")]
pub const FEATURES: usize = PLACES + 3;

/// For each place, where its shape's weights start and the index of its empty state among them.
const LAYOUT: ([usize; LANES], [i16; LANES], usize) = {
    let (mut starts, mut centres) = ([0; LANES], [0; LANES]);
    let (mut shape, mut lane, mut start) = (0, 0, 0);
    while shape < SHAPES.len() {
        let states = 3usize.pow(SHAPES[shape].squares.len() as u32);
        let end = lane + SHAPES[shape].places.len();
        while lane < end {
            (starts[lane], centres[lane]) = (start, (states / 2) as i16);
            lane += 1;
        }
        start += states;
        shape += 1;
    }
    (starts, centres, start)
};
const MOBILITY: usize = LAYOUT.2;
const SOLE_MOBILITY: usize = MOBILITY + MOBILITIES * MOBILITIES;
const TEMPO: usize = SOLE_MOBILITY + MOBILITIES * MOBILITIES;
/// Every index that [`Patterns::for_each_feature`] gives is below this.
pub const INDEXES: usize = TEMPO + 65;

/// Where one of the eight symmetries of the board takes a square.
fn image(square: u8, symmetry: u8) -> u8 {
    let turned = if symmetry & 4 == 0 { square } else { square % 8 * 8 + square / 8 };
    turned ^ ((symmetry & 1) * 7) ^ ((symmetry & 2) * 28)
}

/// The state of every place in balanced ternary: 1 for the mover's disc and -1 for the other's.
/// So a move is an addition, and a change of sides is a negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Patterns([i16; LANES]);

/// What each filling of each row adds to the patterns.
pub struct Digits([[Patterns; 256]; 8]);

pub static DIGITS: LazyLock<Box<Digits>> = LazyLock::new(|| {
    let mut of_square = [Patterns([0; LANES]); 64];
    let places = SHAPES.iter().flat_map(|shape| shape.places.iter().map(move |&at| (shape, at)));
    for (lane, (shape, symmetry)) in places.enumerate() {
        for (power, &square) in (0..).zip(shape.squares) {
            of_square[usize::from(image(square, symmetry))].0[lane] = 3i16.pow(power);
        }
    }
    let mut digits = Box::new(Digits([[Patterns([0; LANES]); 256]; 8]));
    for (row, fillings) in digits.0.iter_mut().enumerate() {
        for (filling, sum) in (0..).zip(fillings) {
            for column in squares(filling) {
                *sum = sum.plus(1, &of_square[8 * row + column as usize]);
            }
        }
    }
    digits
});

impl Digits {
    #[inline(always)]
    fn sum(&self, discs: u64) -> Patterns {
        let mut sum = Patterns([0; LANES]);
        for (fillings, filling) in self.0.iter().zip(discs.to_le_bytes()) {
            sum = sum.plus(1, &fillings[usize::from(filling)]);
        }
        sum
    }

    #[inline(always)]
    pub fn patterns(&self, board: Board) -> Patterns {
        self.sum(board.own).plus(-1, &self.sum(board.other))
    }

    /// The patterns after a move, as the next player sees them.
    #[inline(always)]
    pub fn after(&self, before: &Patterns, square: u32, flips: u64) -> Patterns {
        let placed = &self.0[square as usize / 8 % 8][1 << (square % 8)];
        before.plus(1, placed).plus(2, &self.sum(flips)).passed()
    }
}

impl Patterns {
    #[inline(always)]
    fn plus(mut self, times: i16, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(times.wrapping_mul(other.0[lane]));
        }
        self
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self([0; LANES]).plus(-1, self)
    }

    /// Visits the index of each weight that applies to `board`, whose patterns these are.
    #[inline(always)]
    pub fn for_each_feature(
        &self,
        kernel: impl Kernel,
        board: Board,
        mut visit: impl FnMut(usize),
    ) {
        let states = self.plus(1, &Self(LAYOUT.1));
        // Reading the lanes from memory is faster than extracting them from registers.
        let states = std::hint::black_box(&states);
        // Unrolled by hand, so that each start is a constant and no bounds check is left.
        macro_rules! visit_lanes {
            ($($lane:literal)*) => {
                $(visit(LAYOUT.0[$lane] + usize::from(states.0[$lane] as u16));)*
                const { assert!([$($lane),*].len() == PLACES) };
            };
        }
        visit_lanes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45);
        let (own, other) = kernel.moves_of_both(board);
        let count = |moves: u64| (moves.count_ones() as usize).min(MOBILITIES - 1);
        visit(MOBILITY + MOBILITIES * count(own) + count(other));
        let sole = (own ^ other) & !X_SQUARES;
        visit(SOLE_MOBILITY + MOBILITIES * count(own & sole) + count(other & sole));
        visit(TEMPO + board.empties() as usize);
    }
}

/// For each index, the number of its weight. A state shares its weight with its mirror image.
pub static SHARED: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut shared: Vec<u32> = Vec::with_capacity(INDEXES);
    let mut fresh = 0..;
    for Shape { squares, .. } in SHAPES {
        let mirror = |symmetry| -> Option<Vec<usize>> {
            let digit = |&square| squares.iter().position(|&at| at == image(square, symmetry));
            squares.iter().map(digit).collect()
        };
        let digits = (1..8).rev().filter_map(mirror).find(|digits| !digits.is_sorted());
        let digits = digits.unwrap_or_else(|| (0..squares.len()).collect());
        let images = digits.iter().fold(vec![0], |lower, &digit| {
            let power = 3usize.pow(digit as u32);
            let thirds: [Vec<_>; 3] =
                array::from_fn(|disc| lower.iter().map(|image| image + disc * power).collect());
            thirds.concat()
        });
        let start = shared.len();
        for (state, image) in images.into_iter().enumerate() {
            shared.extend(if image < state { Some(shared[start + image]) } else { fresh.next() });
        }
    }
    shared.extend(fresh.take(INDEXES - MOBILITY));
    shared
});

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::kernel::Portable;
    use super::super::tests::played;
    use super::super::weights::LEARNED;
    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_move_updates_the_patterns_as_a_fresh_count_would(seed: u64, empties in 1..60u32) {
            let board = Board::from(&played(seed, empties));
            for square in squares(Portable.moves(board)) {
                let flips = Portable.flips(board, square);
                let updated = DIGITS.after(&DIGITS.patterns(board), square, flips);
                prop_assert_eq!(updated, DIGITS.patterns(board.after(square, flips)));
            }
        }

        #[test]
        fn a_turned_or_mirrored_board_is_worth_the_same(seed: u64, empties in 1..60u32, symmetry in 1..8u8) {
            let board = Board::from(&played(seed, empties));
            let turn = |discs| squares(discs).map(|at| 1 << image(at as u8, symmetry)).sum();
            let value = |board| LEARNED.evaluate(Portable, board, &DIGITS.patterns(board));
            prop_assert_eq!(value(Board { own: turn(board.own), other: turn(board.other) }), value(board));
        }
    }
}
