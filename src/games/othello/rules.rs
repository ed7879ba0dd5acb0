//! The rules, on bitboards.

pub(super) mod bits;
mod color;
mod position;
mod square;

pub use color::Color;
pub use position::{MoveError, Position};
pub use square::{ParseSquareError, Square, Squares};

#[cfg(test)]
mod tests;
