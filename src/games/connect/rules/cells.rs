//! Sets of cells as the bits of an integer: a `u64` for the standard grid, a `U256` for any.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use ethnum::U256;

use super::super::bits;
use super::variant::{MAX_COLUMNS, MAX_ROWS};

/// A set of cells, column after column, each from the bottom up.
pub trait Cells:
    Copy
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;
    /// The bottom left cell.
    const FIRST: Self;
    const BOTTOM_ROW: Self;
    /// The bits that a column takes.
    const STRIDE: usize;

    /// The place of the lowest set bit.
    fn first_bit(self) -> usize;

    /// The cells, on the grid or off it, where one more disc would make a line of `length`.
    fn threats(self, length: usize) -> Self;

    /// One cell, each as likely as the next if `random` is; none if there are none. No two may
    /// share a column.
    fn pick(self, random: u32) -> Self;

    fn cell(column: usize, row: usize) -> Self {
        Self::FIRST << (Self::STRIDE * column + row)
    }

    /// The column of a single cell.
    fn column(self) -> usize {
        self.first_bit() / Self::STRIDE
    }

    /// The row of a single cell.
    fn row(self) -> usize {
        self.first_bit() % Self::STRIDE
    }

    fn above(self) -> Self {
        self << 1 & !Self::BOTTOM_ROW
    }

    fn under(self) -> Self {
        (self & !Self::BOTTOM_ROW) >> 1
    }

    /// Each cell on its own, from the left column to the right.
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (self != Self::NONE).then(|| Self::FIRST << self.first_bit())?;
            self = self ^ lowest;
            Some(lowest)
        })
    }
}

impl Cells for u64 {
    const NONE: Self = 0;
    const FIRST: Self = 1;
    const BOTTOM_ROW: Self = bits::BOTTOM;
    const STRIDE: usize = 8;

    fn first_bit(self) -> usize {
        self.trailing_zeros() as usize
    }

    #[inline]
    fn threats(self, length: usize) -> Self {
        bits::threats(self, length as u32)
    }

    #[inline]
    fn pick(self, random: u32) -> Self {
        const BYTES: u64 = u64::MAX / 0xff;
        // Playouts spend their time here, so there is no loop. Each byte counts the cells up to its
        // column, and then overflows into its top bit if that is more than are to be skipped.
        let counts = bits::columns_of(self).wrapping_mul(BYTES);
        let skipped = (u64::from(random) * (counts >> 56)) >> 32;
        let reached = (counts + (0x7f - skipped) * BYTES) & BYTES << 7;
        self & 0xff << (reached.trailing_zeros() & 56)
    }
}

/// The largest grid leaves no spare bit between columns, so steps up and down are masked.
impl Cells for U256 {
    const NONE: Self = Self::ZERO;
    const FIRST: Self = Self::ONE;
    const BOTTOM_ROW: Self = {
        let (mut words, mut column) = ([0; 2], 0);
        while column < MAX_COLUMNS {
            words[column * MAX_ROWS / 128] |= 1 << (column * MAX_ROWS % 128);
            column += 1;
        }
        Self::from_words(words[1], words[0])
    };
    const STRIDE: usize = MAX_ROWS;

    fn first_bit(self) -> usize {
        self.trailing_zeros() as usize
    }

    #[inline]
    fn threats(self, length: usize) -> Self {
        // With a constant length, the loops unroll.
        match length {
            3 => threats::<3>(self),
            4 => threats::<4>(self),
            5 => threats::<5>(self),
            _ => threats::<6>(self),
        }
    }

    #[inline]
    fn pick(self, random: u32) -> Self {
        let skipped = (u64::from(random) * u64::from(self.count_ones())) >> 32;
        let rest = (0..skipped).fold(self, |rest, _| rest & (rest - 1));
        rest & rest.wrapping_neg()
    }
}

#[inline(always)]
fn threats<const LENGTH: usize>(discs: U256) -> U256 {
    let (right, left) = (|cells: U256| cells << MAX_ROWS, |cells: U256| cells >> MAX_ROWS);
    runs::<LENGTH>(discs, U256::above)[LENGTH - 1]
        | gaps(runs::<LENGTH>(discs, right), runs(discs, left))
        | gaps(runs::<LENGTH>(discs, |it| right(it.above())), runs(discs, |it| left(it.under())))
        | gaps(runs::<LENGTH>(discs, |it| right(it.under())), runs(discs, |it| left(it.above())))
}

/// For each number, the cells that are one `step` past a run of that many discs.
#[inline(always)]
fn runs<const LENGTH: usize>(discs: U256, step: impl Fn(U256) -> U256) -> [U256; LENGTH] {
    let mut runs = [U256::MAX; LENGTH];
    for count in 1..LENGTH {
        runs[count] = step(runs[count - 1] & discs);
    }
    runs
}

/// The cells at which a run from one side and a run from the other would join into a line.
#[inline(always)]
fn gaps<const LENGTH: usize>(before: [U256; LENGTH], after: [U256; LENGTH]) -> U256 {
    (0..LENGTH).fold(U256::ZERO, |gaps, count| gaps | before[count] & after[LENGTH - 1 - count])
}
