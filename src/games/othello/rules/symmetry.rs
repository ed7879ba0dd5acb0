//! The eight ways to turn and mirror the board.

use super::{Color, Position, Square, Squares};

/// Its bits say whether to mirror the columns, to mirror the rows, and first to swap the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(pub u8);

impl Symmetry {
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// Those that leave the starting position as it is, one for each first move.
    pub const OF_START: [Self; 4] = [Self(0), Self(3), Self(4), Self(7)];

    /// Where it takes the square with this index.
    pub const fn index(self, index: u8) -> u8 {
        let turned = if self.0 & 4 == 0 { index } else { index % 8 * 8 + index / 8 };
        turned ^ ((self.0 & 1) * 7) ^ ((self.0 & 2) * 28)
    }

    pub fn square(self, square: Square) -> Square {
        let index = self.index(square.index());
        Square::new(index % 8, index / 8).unwrap_or(square)
    }

    pub fn position(self, position: &Position) -> Position {
        let [black, white] = Color::ALL.map(|color| {
            Squares(position.discs(color).map(|square| self.square(square).bit()).sum())
        });
        Position::new(black, white, position.turn()).unwrap_or(*position)
    }
}

impl Position {
    /// The same position for all eight of its images.
    pub(crate) fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().map(|symmetry| symmetry.position(self));
        images.min_by_key(|image| Color::ALL.map(|color| image.discs(color).0)).unwrap_or(*self)
    }
}
