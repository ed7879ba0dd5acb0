//! The ten levels. Weak ones search less deeply, and add noise and a beginner's bias to scores.

use rand::RngExt;
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::board::{Board, C_SQUARES, DISC, Score, X_SQUARES};

/// How well the computer plays, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The depth of one level, and the errors that it makes on purpose.
struct LevelSettings {
    /// How many moves ahead it looks.
    depth: u8,
    /// From this many empty squares on, it sees to the end.
    exact_empties: u32,
    /// What it wrongly thinks a flipped disc is worth, in discs of the final margin.
    flip_bonus: f32,
    /// It misjudges each move by up to this many discs.
    noise: f32,
}

const LEVELS: [LevelSettings; 10] = [
    LevelSettings { depth: 1, exact_empties: 1, flip_bonus: 60.0, noise: 120.0 },
    LevelSettings { depth: 1, exact_empties: 2, flip_bonus: 7.0, noise: 24.0 },
    LevelSettings { depth: 1, exact_empties: 3, flip_bonus: 3.0, noise: 14.0 },
    LevelSettings { depth: 2, exact_empties: 4, flip_bonus: 1.5, noise: 9.0 },
    LevelSettings { depth: 2, exact_empties: 6, flip_bonus: 0.7, noise: 6.0 },
    LevelSettings { depth: 3, exact_empties: 8, flip_bonus: 0.2, noise: 3.5 },
    LevelSettings { depth: 4, exact_empties: 10, flip_bonus: 0.0, noise: 1.8 },
    LevelSettings { depth: 6, exact_empties: 14, flip_bonus: 0.0, noise: 0.8 },
    LevelSettings { depth: 9, exact_empties: 16, flip_bonus: 0.0, noise: 0.4 },
    LevelSettings { depth: 64, exact_empties: 64, flip_bonus: 0.0, noise: 0.0 },
];

/// A square next to a corner attracts a weak level as much as this many flips.
const NEAR_CORNER_FLIPS: f32 = 2.0;
/// The least noise while more than `OPENING_EMPTIES` squares are empty, so that games vary.
const OPENING_NOISE: f32 = 1.5;
const OPENING_EMPTIES: u32 = 52;

impl Level {
    /// Level 10, which is limited only by time.
    pub const TOP: Self = Self(LEVELS.len() as u8);

    /// The level with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::TOP.0 { Some(Self(number)) } else { None }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    fn settings(self) -> &'static LevelSettings {
        &LEVELS[usize::from(self.0 - 1)]
    }

    /// The depth to search `board` to.
    pub(super) fn depth(self, board: Board) -> u8 {
        if board.empties() <= self.settings().exact_empties {
            u8::MAX
        } else {
            self.settings().depth
        }
    }

    /// What this level adds to the value of a move, given its square and its flips.
    pub(super) fn move_bias(self, board: Board, seed: u64) -> impl FnMut(u32, u64) -> Score {
        let LevelSettings { flip_bonus, noise, .. } = *self.settings();
        let noise =
            if board.empties() > OPENING_EMPTIES { noise.max(OPENING_NOISE) } else { noise };
        let mut rng = SmallRng::seed_from_u64(seed ^ board.hash());
        move |square, flips| {
            let near_corner =
                if (X_SQUARES | C_SQUARES) >> square & 1 == 1 { NEAR_CORNER_FLIPS } else { 0.0 };
            let bonus = flip_bonus * (flips.count_ones() as f32 + near_corner);
            ((bonus + noise * rng.random_range(-1.0..1.0)) * DISC as f32) as Score
        }
    }
}
