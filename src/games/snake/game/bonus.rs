//! Bonus food, which is worth less the longer it lies, and then goes.

use crate::games::snake::rules::{Cell, Size};

/// A fresh bonus is worth this many pieces of food.
pub const FULL_WORTH: u16 = 5;
/// One comes with the second meal, and then with every fourth.
const FIRST_MEAL: u32 = 2;
const MEALS_APART: u32 = 4;

/// It gives points, and no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub cell: Cell,
    steps_left: u16,
    lifetime: u16,
}

impl Bonus {
    pub fn comes_with(meal: u32) -> bool {
        meal % MEALS_APART == FIRST_MEAL
    }

    /// It lasts long enough to cross the board from corner to corner.
    pub fn new(cell: Cell, board: Size) -> Self {
        let lifetime = board.width() + board.height();
        Self { cell, steps_left: lifetime, lifetime }
    }

    /// In pieces of food, from [`FULL_WORTH`] down to 1.
    pub fn worth(self) -> u16 {
        (FULL_WORTH * self.steps_left).div_ceil(self.lifetime)
    }

    /// What is left of it a step later.
    pub fn faded(self) -> Option<Self> {
        (self.steps_left > 1).then_some(Self { steps_left: self.steps_left - 1, ..self })
    }
}
