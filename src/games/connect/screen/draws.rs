//! Which games mostly end in a draw, and what to play instead.
//!
//! The sizes come from games between `medium` players: `cargo bench --bench connect -- draws`.

use super::super::rules::{GridSize, Rules, RulesError};

/// The sizes that the dialog offers.
pub const SIZES: [GridSize; 8] = [
    GridSize::STANDARD,
    GridSize::of(8, 7),
    GridSize::of(9, 7),
    GridSize::of(10, 8),
    GridSize::of(11, 9),
    GridSize::of(12, 10),
    GridSize::of(16, 10),
    GridSize::of(20, 12),
];

/// A game that is mostly drawn on grids of fewer cells than `size`.
#[derive(Clone, Copy, PartialEq)]
pub struct Drawish {
    length: usize,
    players: usize,
    size: GridSize,
    /// The length of line to play instead. Only where no size helps is it another.
    better_length: usize,
}

pub const DRAWISH: [Drawish; 4] = [
    Drawish { length: 6, players: 2, size: GridSize::of(10, 8), better_length: 6 },
    Drawish { length: 4, players: 3, size: GridSize::of(10, 8), better_length: 4 },
    Drawish { length: 5, players: 3, size: GridSize::of(16, 10), better_length: 5 },
    Drawish { length: 6, players: 3, size: GridSize::of(16, 10), better_length: 5 },
];

impl Drawish {
    pub fn applies(self, length: usize, players: usize, size: GridSize) -> bool {
        let is_too_small = size.cells().count() < self.size.cells().count();
        (length, players) == (self.length, self.players) && (is_too_small || !self.size_helps())
    }

    pub fn offer(self) -> String {
        match self.size_helps() {
            true => format!("Most games are drawn: play on {}", self.size),
            false => {
                format!("Most are drawn: play {} in a row on {}", self.better_length, self.size)
            }
        }
    }

    pub fn better_rules(self) -> Result<Rules, RulesError> {
        Rules::new(self.better_length, self.players)?.on(self.size)
    }

    fn size_helps(self) -> bool {
        self.better_length == self.length
    }
}
