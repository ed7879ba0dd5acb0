//! The ten levels. The weak ones see little, and are drawn to the moves that draw beginners.

use rand::RngExt;
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::board::{Board, C_SQUARES, DISC, Score, X_SQUARES};

/// How well the computer plays, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

struct Style {
    /// How many moves ahead it looks.
    depth: u8,
    /// From this many empty squares on, it sees to the end.
    solves: u32,
    /// What it wrongly thinks a flipped disc is worth, in discs of the final margin.
    greed: f32,
    /// It misjudges each move by up to this many discs.
    doubt: f32,
}

const STYLES: [Style; 10] = [
    Style { depth: 1, solves: 1, greed: 60.0, doubt: 120.0 },
    Style { depth: 1, solves: 2, greed: 7.0, doubt: 24.0 },
    Style { depth: 1, solves: 3, greed: 3.0, doubt: 14.0 },
    Style { depth: 2, solves: 4, greed: 1.5, doubt: 9.0 },
    Style { depth: 2, solves: 6, greed: 0.7, doubt: 6.0 },
    Style { depth: 3, solves: 8, greed: 0.2, doubt: 3.5 },
    Style { depth: 4, solves: 10, greed: 0.0, doubt: 1.8 },
    Style { depth: 6, solves: 14, greed: 0.0, doubt: 0.8 },
    Style { depth: 9, solves: 16, greed: 0.0, doubt: 0.4 },
    Style { depth: 64, solves: 64, greed: 0.0, doubt: 0.0 },
];

/// A greedy player wants to get near the corners as much as it wants this many discs.
const LURE: f32 = 2.0;
/// Every level doubts this much while more than `OPENING` squares are empty, so that games vary.
const OPENING_DOUBT: f32 = 1.5;
const OPENING: u32 = 52;

impl Level {
    /// Level 10, which is limited only by time.
    pub const TOP: Self = Self(STYLES.len() as u8);

    /// The level with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::TOP.0 { Some(Self(number)) } else { None }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    fn style(self) -> &'static Style {
        &STYLES[usize::from(self.0 - 1)]
    }

    pub(super) fn depth(self, board: Board) -> u8 {
        if board.empties() <= self.style().solves { u8::MAX } else { self.style().depth }
    }

    /// What this level adds to the value of a move, given its square and its flips.
    pub(super) fn leanings(self, board: Board, seed: u64) -> impl FnMut(u32, u64) -> Score {
        let Style { greed, doubt, .. } = *self.style();
        let doubt = if board.empties() > OPENING { doubt.max(OPENING_DOUBT) } else { doubt };
        let mut rng = SmallRng::seed_from_u64(seed ^ board.hash());
        move |square, flips| {
            let lure = if (X_SQUARES | C_SQUARES) >> square & 1 == 1 { LURE } else { 0.0 };
            let appeal = greed * (flips.count_ones() as f32 + lure);
            ((appeal + doubt * rng.random_range(-1.0..1.0)) * DISC as f32) as Score
        }
    }
}
