//! How finely land is drawn: in half blocks or in whole characters.

use super::geometry::{Cell, Point};
use crate::ui::Theme;

/// The smallest piece of land that the screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    HalfBlock,
    Character,
}

impl Resolution {
    pub fn of(theme: &Theme) -> Self {
        if theme.has_pixels() { Self::HalfBlock } else { Self::Character }
    }

    /// How many pieces are stacked in a cell.
    pub fn per_cell(self) -> i32 {
        match self {
            Self::HalfBlock => 2,
            Self::Character => 1,
        }
    }

    /// Of a piece, in pixels.
    pub fn height(self) -> f32 {
        2.0 / self.per_cell() as f32
    }

    /// The column and the row of the piece that a pixel is in.
    pub fn piece(self, pixel: Point) -> Cell {
        Cell::new(pixel.x as i32, (pixel.y / self.height()) as i32)
    }
}
