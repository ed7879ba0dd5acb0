//! Cells, directions and board sizes.

mod error;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

pub use error::SnakeError;

/// A place on the board, written `x,y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    x: u16,
    y: u16,
}

impl Cell {
    /// The cell in column `x` and row `y`, counted from 0 at the top left.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// Its column.
    pub const fn x(self) -> u16 {
        self.x
    }

    /// Its row.
    pub const fn y(self) -> u16 {
        self.y
    }

    /// The steps to `other` on an open, walled board.
    pub(crate) const fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The way to a neighbour, which may lie across a wrap-around wall.
    pub(crate) fn towards(self, neighbour: Self) -> Direction {
        let gap = |from: u16, to: u16| i32::from(to) - i32::from(from);
        match (gap(self.x, neighbour.x), gap(self.y, neighbour.y)) {
            (1 | ..-1, _) => Direction::Right,
            (-1 | 2.., _) => Direction::Left,
            (_, 1 | ..-1) => Direction::Down,
            _ => Direction::Up,
        }
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Numbered in tiles of 4x4, so that cells near each other stay near in a hash table.
        let (x, y) = (u32::from(self.x), u32::from(self.y));
        state.write_u32((y / 4) << 18 | (x / 4) << 4 | (y % 4) << 2 | (x % 4));
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = SnakeError;

    fn from_str(text: &str) -> Result<Self, SnakeError> {
        let (x, y) = pair(text, &[',']).ok_or(SnakeError::NotACell)?;
        Ok(Self { x, y })
    }
}

/// A way to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The step across and down.
    pub(crate) const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// How a head that faces this way is written in text.
    pub(crate) const fn arrow(self) -> char {
        ['^', '>', 'v', '<'][self as usize]
    }

    pub(crate) const fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// The width and height of a board, written `30x20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    pub(crate) const MIN_SIDE: u16 = 2;
    pub(crate) const MAX_SIDE: u16 = 1024;

    /// A board of `width` by `height` cells.
    ///
    /// # Errors
    ///
    /// [`SnakeError::NotASize`] unless both sides are from 2 to 1024.
    pub fn new(width: u16, height: u16) -> Result<Self, SnakeError> {
        let size = Self::nearest(width, height);
        if size == (Self { width, height }) { Ok(size) } else { Err(SnakeError::NotASize) }
    }

    /// For a size that is written in the program.
    pub(crate) const fn fixed(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The allowed size that is closest to this one.
    pub(crate) fn nearest(width: u16, height: u16) -> Self {
        let side = |length: u16| length.clamp(Self::MIN_SIDE, Self::MAX_SIDE);
        Self { width: side(width), height: side(height) }
    }

    /// The number of columns.
    pub const fn width(self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u16 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The place of `cell` among [`Size::cells`].
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SnakeError;

    fn from_str(text: &str) -> Result<Self, SnakeError> {
        let (width, height) = pair(text, &['x', 'X', '×']).ok_or(SnakeError::NotASize)?;
        Self::new(width, height)
    }
}

fn pair(text: &str, separators: &[char]) -> Option<(u16, u16)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
