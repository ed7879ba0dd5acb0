//! The bitboards that the search works on, and the unit of its scores.

use super::super::rules::Position;

/// A disc margin for the side to move, in fixed point: see [`DISC`].
pub type Score = i32;
/// The score of a margin of one disc.
pub const DISC: Score = 128;
/// The highest score: a win by 64 discs.
pub const WIPEOUT: Score = 64 * DISC;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The squares diagonally next to the corners.
pub const X_SQUARES: u64 = 0x0042_0000_0000_4200;
/// The edge squares next to the corners.
pub const C_SQUARES: u64 = 0x4281_0000_0000_8142;
pub const EDGES: u64 = 0xff81_8181_8181_81ff;
const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// A position without colours: the discs of the side to move, and those of its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub own: u64,
    pub other: u64,
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        Self { own: position.discs(position.turn()).0, other: position.discs(!position.turn()).0 }
    }
}

impl Board {
    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    /// The number of empty squares.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ 1 << square }
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The margin in discs if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    /// The quadrants with an odd number of empty squares, where the mover may also move last.
    #[inline(always)]
    pub fn odd_quadrants(self) -> u64 {
        let if_odd = |area: u64| area * u64::from((self.empty() & area).count_ones() & 1);
        QUADRANTS.into_iter().map(if_odd).sum()
    }

    /// The key of this position in the transposition table and the endgame cache.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let fold = |bits: u64, by: u64| {
            let product = u128::from(bits) * u128::from(by);
            product as u64 ^ (product >> 64) as u64
        };
        let own = fold(self.own ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        fold(own ^ self.other, 0xd6e8_feb8_6659_fd93)
    }
}

/// The 4x4 quarter of the board that holds `square`.
#[inline(always)]
pub fn quadrant(square: u32) -> u64 {
    QUADRANTS[0] << (square & 0b100_100)
}

/// The indexes of the set bits, lowest first.
#[inline(always)]
pub fn squares(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(first)
    })
}
